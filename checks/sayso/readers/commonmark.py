"""A description as GitHub parses it."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sayso.readers.size_limits import bounded


def parse(text: str) -> list[Token]:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(bounded)
    parser.core.ruler.before("inline", "ticks", _keep_ticks)
    # A no-break space after `##` or `-` is a slip of the keyboard, which would undo the heading or the list.
    return parser.parse(re.sub(r"(?<=\S)\xa0", " ", text.removeprefix("\ufeff")))


def _keep_ticks(state: StateCore) -> None:
    """A definition `[x]: …`, even in a quote, would turn every ticked box into a link."""
    state.env.get("references", {}).pop("X", None)

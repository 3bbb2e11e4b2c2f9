"""What turns tests off: skip markers, focus markers and a `return` before the first check."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import takewhile
from typing import Literal

from msgspec import Struct
from tree_sitter import Node

from sayso.languages.language import Language
from sayso.languages.syntax.blocks import TestBlock
from sayso.languages.syntax.nodes import ancestors, is_a
from sayso.languages.syntax.parsing import Parsed

Kind = Literal["always", "sometimes", "focus"]


class Skip(Struct, frozen=True):
    kind: Kind
    line: int


def skip_cue(language: Language) -> str:
    """A pattern that the line of every skip matches."""
    facts = language.testing
    return "|".join((facts.skip, facts.skip_if, facts.focus, facts.constraint, _bare_return(language)))


def _bare_return(language: Language) -> str:
    return rf"^[ \t]*({language.testing.leaves});?[ \t\r]*(?:$|{language.lexical.comment})"


def read_skips(
    parsed: Parsed, language: Language, blocks: list[TestBlock]
) -> dict[TestBlock | None, list[Skip]]:
    """Each skip under the test or group that it covers, or under None if it covers the file."""
    facts = language.testing
    patterns: dict[Kind, str] = {"always": facts.skip, "sometimes": facts.skip_if, "focus": facts.focus}
    starts = [block.start for block in blocks]
    skips: dict[TestBlock | None, list[Skip]] = defaultdict(list)
    for kind, pattern in patterns.items():
        for match, token in parsed.find(pattern):
            block = _innermost(blocks, starts, match.start())
            path = _path_within(token, block)
            is_option = bool(re.match(facts.option.encode(), match[0]))
            if _covers(parsed, language, block, path, is_option):
                branched = kind == "always" and any(is_a(node, language.shapes.branches) for node in path)
                skips[block].append(Skip("sometimes" if branched else kind, parsed.line(match.start())))
    for match in re.finditer(_bare_return(language).encode(), parsed.data, re.MULTILINE):
        at = match.start(1)
        block = _innermost(blocks, starts, at)
        if block and block.is_test and _cuts_short(parsed, language, block, parsed.token(at)):
            skips[block].append(Skip("always", parsed.line(at)))
    if constraint := re.search(facts.constraint.encode(), parsed.data, re.MULTILINE):
        skips[None].append(Skip("sometimes", parsed.line(constraint.start())))
    return dict(skips)


def _innermost(blocks: list[TestBlock], starts: list[int], offset: int) -> TestBlock | None:
    index = bisect_right(starts, offset) - 1
    nearest = (blocks[index], *reversed(blocks[index].around)) if index >= 0 else ()
    return next((block for block in nearest if offset < block.end), None)


def _path_within(token: Node, block: TestBlock | None) -> list[Node]:
    """The token and its ancestors, as far as they lie within the block."""
    inside = takewhile(lambda node: node.start_byte >= block.start, ancestors(token)) if block else None
    return [token, *(ancestors(token) if inside is None else inside)]


def _covers(
    parsed: Parsed, language: Language, block: TestBlock | None, path: list[Node], is_option: bool
) -> bool:
    if block and not block.in_body(path[0].start_byte):
        return True
    if is_option or (block and block.is_test):
        return not is_option
    # Elsewhere it may be a marker kept in a variable, or a helper that only some tests call.
    statements = (node for node in path if node.parent == (block.body if block else parsed.root))
    statement = next(statements, None)
    return statement is not None and bool(re.match(language.testing.skip_all, parsed.source(statement)))


def _cuts_short(parsed: Parsed, language: Language, test: TestBlock, token: Node) -> bool:
    if token.type != language.testing.leaves or test.body is None:
        return False
    between = takewhile(lambda node: node != test.body, ancestors(token))
    plain = all(
        node.type in language.shapes.blocks or node.start_byte == token.start_byte for node in between
    )
    checks = f"{language.assertions.starts}|{language.assertions.fails}"
    return plain and parsed.has(checks, token.end_byte, test.end)

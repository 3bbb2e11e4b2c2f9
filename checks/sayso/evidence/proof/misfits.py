"""Failures that show only that code or a test does not fit the base's names and signatures."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from sayso.evidence.proof.subjects import Subject
from sayso.evidence.runs.causes import is_import_error
from sayso.languages import in_any
from sayso.languages.syntax.pieces import WORD
from sayso.tools.output_text import telling_line

_MISSING_NAME = re.compile(in_any(lambda language: language.undoing.missing_name))
_MISFIT = re.compile(in_any(lambda language: language.undoing.misfit))
# A constructor's signature can also change with its class's fields.
_CALLEE = re.compile(r"(?<![\w.])((?:[\w<>]+\.)*(?!__)[a-z_]\w*)\(\) (?:takes|got|missing) ")


class Misfits:
    """`changed_lines` are all that the change adds or removes, in tests too.

    `changed_names` are the own names of the functions and constants that it adds or edits.
    """

    def __init__(self, changed_lines: str, changed_names: Iterable[str]) -> None:
        self._words = Counter(WORD.findall(changed_lines))
        self._names = set(changed_names)

    def line_in(self, message: str, undone: Sequence[Subject]) -> str:
        """The line of a failure's message that shows one, if there is any.

        A missing name is one only if the change writes it outside what was undone, and a wrong call only if
        the change is to what it calls. Otherwise it is the very fault that the change mends, such as a typo.
        """
        missing = list(_MISSING_NAME.finditer(message))
        for found in missing:
            name = "".join(found.groups(""))
            if self._words[name] > sum(each.edited_words[name] for each in undone):
                return line_of(found)
        if missing:
            return ""
        if misfit := _MISFIT.search(message):
            callee = _CALLEE.search(line := line_of(misfit))
            return "" if callee and self._names.isdisjoint(callee[1].split(".")) else line
        return telling_line(message) if is_import_error(message) else ""


def line_of(found: re.Match[str]) -> str:
    text = found.string
    return text[text.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0].strip()

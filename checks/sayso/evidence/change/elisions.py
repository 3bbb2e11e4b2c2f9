"""Comments such as `# ... existing code ...`, which a change leaves where code used to be."""

from __future__ import annotations

import re

from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import is_prose
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.languages import language_of

_DOTS = r"(?:\.{3}|…)"
_KEPT = r"(?:the |all |your )?(?:existing|rest of|remaining|previous|other|unchanged|same as|original|keep)\b"
_CODE = r"(?:code|file|class|module|implementation|logic|functions?|methods?|imports|tests)"
_AS_IT_WAS = r"(?:unchanged|the same|as before|as is|here|omitted(?: for brevity)?)"
_ELISION = (
    rf"(?i:[(\[]?(?:{_DOTS}\s*\(?{_KEPT}|{_KEPT}[\w ]{{0,40}}{_DOTS}\W*$"
    rf"|{_KEPT} (?:\w+ ){{0,2}}{_CODE} (?:(?:is|are|go(?:es)?|remains?|stays?) )?{_AS_IT_WAS}\W*$))"
)
_CUES = ("...", "…", "nchanged", "the same", "as before", "as is", " here", "omitted")


def elisions(change: Change, evidence: Evidence) -> dict[int, str]:
    """Each such comment that is new, by its line, in a file that loses code. May raise `NotParsed`."""
    language, after = language_of(change.path), evidence.diff.after(change) or ""
    if is_prose(change.path) or change.status == "added" or not any(cue in after for cue in _CUES):
        return {}
    if not language and is_test_path(change.path):
        return {}
    lines = evidence.diff.lines(change)
    opening = rf"\s*(?:{language.lexical.comment if language else '#|//|--'}|\{{?/\*|<!--)"
    if not lines or all(re.match(rf"{opening}|\s*$", text) for text in lines.removed.values()):
        return {}
    comment, old = re.compile(rf"{opening}\s*{_ELISION}"), {text.strip() for text in lines.removed.values()}
    found = {n: text.strip() for n, text in lines.added.items() if comment.match(text)}
    found = {number: text for number, text in found.items() if text not in old}
    if not found or evidence.tool_written(change):
        return {}
    outline = evidence.outline(change.path, after)
    # Within a string, such as a prompt, the line is no comment.
    return {n: text for n, text in found.items() if not outline or not outline.line(n)[0].strip(" \t\r{}")}

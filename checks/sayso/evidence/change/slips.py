"""New lines of code that were never meant to stay, or that hide a failure."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import is_prose
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.languages import Language, language_of
from sayso.languages.syntax.nodes import enclosing, name_of

Kind = Literal["conflict", "debugging", "musing", "twice"]

_CONFLICT = re.compile(r"(?m)^<{7} .*\n(?s:.{0,20000}?)^={7}\r?$")
_PRINTS_DEBUG = r"""(?:\w+[.:]+)*(?i:e?print\w*|puts|console\.log|WriteLine)!?[( ]\$?f?["'`]\W*DEBUG\b"""
_SWITCH = re.compile(r"(?i)\b(?:if|unless|def|fn|func|function)\b.*(?:debug|verbose|trace)")
_MUSING = r"(?:(?:But w|Oh w|No w|W)ait[,!]|Hmm+\b|Actually, (?:wait|no\b|let|I\b)|Let me )"
_LINES_ABOVE = 5
# A `try` that only lets go of something, so that its failure does not hide the real result.
_CLEANUP = re.compile(r"(?i)\btry\W+(?:await )?[\w.?]+\.(?:a?close|dispose|shutdown)\w*\(\)\W*\Z")
_CLEANUP_REACH = 200  # Bytes.


class Slip(Struct, frozen=True):
    kind: Kind
    line: int
    text: str


def slips(change: Change, evidence: Evidence) -> Iterator[Slip]:
    """May raise `NotParsed`. The file is parsed only if a new line gives a reason to."""
    lines, after = evidence.diff.lines(change), evidence.diff.after(change) or ""
    if not lines:
        return
    is_test = is_test_path(change.path)
    if "<<<<<<< " in after and not (is_test or is_prose(change.path)) and (found := _CONFLICT.search(after)):
        line = after.count("\n", 0, found.start()) + 1
        if line in lines.added:
            yield Slip("conflict", line, lines.added[line])
    if language := language_of(change.path):
        yield from _written_twice(change, language, evidence)
        yield from () if is_test else _left_lines(change, language, evidence)


def swallowed_errors(change: Change, evidence: Evidence) -> Iterator[tuple[str, int]]:
    """Each function of the base that gains a handler for every error, with nothing in it, and its line."""
    language, diff = language_of(change.path), evidence.diff
    if not language or change.status == "added" or not (lines := diff.lines(change)):
        return
    pattern, before, after = language.slips.swallows, diff.before(change) or "", diff.after(change) or ""
    handlers = len(re.findall(pattern, after))
    if not handlers or handlers <= len(re.findall(pattern, before)):
        return
    old, new = evidence.outline(change.old_path, before), evidence.outline(change.path, after)
    if not old or not new:
        return
    for match, token in new.parsed.find(pattern):
        function = enclosing(token, language.shapes.functions)
        name = name_of(new.parsed, function, language.shapes) if function else ""
        line = new.parsed.line(match.end() - 1)
        guarded = new.parsed.text(max(match.start() - _CLEANUP_REACH, 0), match.start())
        if name and line in lines.added and old.find(name) and not _CLEANUP.search(guarded):
            yield name, line


def _left_lines(change: Change, language: Language, evidence: Evidence) -> Iterator[Slip]:
    diff = evidence.diff
    lines, before, after = diff.lines(change), diff.before(change) or "", diff.after(change) or ""
    debugging = re.compile(rf"\s*(?:{language.slips.debugs}|{_PRINTS_DEBUG})")
    musing = re.compile(rf"\s*(?:{language.lexical.comment}) {_MUSING}")
    added = lines.added.items() if lines else ()
    found = [(number, text) for number, text in added if debugging.match(text) or musing.match(text)]
    outline = evidence.outline(change.path, after) if found else None
    if not outline:
        return
    # A file that had such a line keeps them on purpose.
    debugged = any(map(debugging.match, before.split("\n")))
    for number, text in found:
        code, words = outline.line(number)
        above = (outline.line(each)[0] for each in range(max(number - _LINES_ABOVE, 1), number))
        if not code.strip() and musing.match(text) and text.strip() not in before:
            yield Slip("musing", number, text.strip())
        elif words.strip() and not debugged and not any(map(_SWITCH.search, above)):
            yield Slip("debugging", number, text.strip())


def _written_twice(change: Change, language: Language, evidence: Evidence) -> Iterator[Slip]:
    """A new function has the name of another in the same block, so that one of them never runs."""
    lines, after = evidence.diff.lines(change), evidence.diff.after(change) or ""
    pattern = language.slips.redefines
    new = set(re.findall(pattern, evidence.diff.added_text(change)))
    names = Counter(re.findall(pattern, after) if new else ())
    outline = evidence.outline(change.path, after) if any(names[name] > 1 for name in new) else None
    if not lines or not outline or outline.broken:
        return
    first: dict[object, int] = {}
    for match, token in outline.parsed.find(pattern):
        function, name = enclosing(token, language.shapes.functions), match[1].decode()
        line = outline.parsed.line(match.start())
        earlier = first.setdefault((function and function.parent, name), line)
        if earlier != line and (line in lines.added or earlier in lines.added):
            yield Slip("twice", line, name)

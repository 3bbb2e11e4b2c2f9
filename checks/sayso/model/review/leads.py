"""The names and lines in a change and its issue that lead to other code."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sayso.evidence.change.diff import Change
from sayso.evidence.change.spelling import is_distinct
from sayso.evidence.gathered import Evidence
from sayso.model.review.nesting import Nesting, lines_of, nesting_of

MOST_NAMES = 13  # Of each of the three kinds, so that one search finds them all.
MOST_REPLACED = 100
ALIKE = 0.6  # The share of their words that two lines have in common.

WORD = re.compile(r"(?<!\w)[^\W\d]\w+")
_CALL = re.compile(r"(?<!\w)([^\W\d]\w+)\(")
# How an issue marks a word as code: a call, an attribute, backticks, or a frame of a traceback.
_AS_CODE = re.compile(r"(?<!\w)(\w+)\(|(?<=\w\.)(\w+)|`(\w+)`|, in (\w+)")


class Leads(NamedTuple):
    changed: list[str]  # The definitions that hold a changed line.
    called: list[str]
    in_issue: list[str]
    replaced: list[frozenset[str]]  # The words of each removed line.
    topic: set[str]  # The distinct words of the issue and of the changed lines.

    def is_like_replaced(self, line: str) -> bool:
        words = frozenset(WORD.findall(line))
        return any(len(words & old) >= ALIKE * len(words | old) for old in self.replaced)


def leads_of(changes: Sequence[Change], issue: str, evidence: Evidence) -> Leads:
    changed: list[str] = []
    edited: list[str] = []
    nearby: list[str] = []
    replaced: list[frozenset[str]] = []
    for nesting, numbers, removed in _sides(changes, evidence):
        line = nesting.outline.line
        changed += [each.name for number in numbers for each in reversed(nesting.around(number))]
        edited += [line(number)[1] for number in numbers]
        units = dict.fromkeys(filter(None, map(nesting.unit, numbers)))
        nearby += [line(number)[1] for each in units for number in lines_of(each)]
        replaced += [frozenset(WORD.findall(line(number)[0])) for number in numbers if removed]
    in_code = " ".join(edited)
    named = [word for word in WORD.findall(in_code) if is_distinct(word) or word.istitle()]
    called = [*_CALL.findall(in_code), *named, *filter(is_distinct, _CALL.findall(" ".join(nearby)))]
    marked = {word for found in _AS_CODE.findall(issue) for word in found}
    said = Counter(word for word in WORD.findall(issue) if word in marked or "_" in word or is_distinct(word))
    return Leads(
        changed=_first(changed),
        called=_first(called, but=changed),
        in_issue=_first(sorted(said, key=lambda word: (not is_distinct(word), -said[word]))),
        replaced=[words for words in replaced if len(words) >= 4][:MOST_REPLACED],
        topic=set(filter(is_distinct, [*named, *changed, *said])),
    )


def _sides(changes: Sequence[Change], evidence: Evidence) -> Iterator[tuple[Nesting, list[int], bool]]:
    """Each version of a file, with its changed lines, and whether those were removed."""
    diff = evidence.diff
    for change in changes:
        if not (lines := diff.lines(change)):
            continue
        if lines.removed and (old := nesting_of(change.old_path, diff.before(change), evidence)):
            yield old, list(lines.removed), True
        if lines.added and (new := nesting_of(change.path, diff.after(change), evidence)):
            yield new, list(lines.added), False


def _first(names: Iterable[str], but: Iterable[str] = ()) -> list[str]:
    unwanted = set(but)
    wanted = [name for name in dict.fromkeys(names) if name.isidentifier() and name not in unwanted]
    return wanted[:MOST_NAMES]

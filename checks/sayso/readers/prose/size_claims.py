"""Counts of the whole change: "3 files changed", "Files changed: 3", "about 200 lines added", "+12/-5"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.claim import DiffSize
from sayso.readers.prose import patterns as p
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.passages import stance_of
from sayso.readers.prose.patterns import Parse
from sayso.readers.prose.surroundings import Surroundings

_N = rf"(?<![\w.,])(\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}}|{'|'.join(v.NUMBERS)})"
_CHANGED = r"(?:changed|modified|touched)"
_CHANGES = r"(?:changes|changed|touches|touched|modifies|modified)"
_WERE = r"(?:(?:was|were|are|is) )?"
_HEDGE = r"(?:only |just |about |roughly |around )?~?"
_COUNTS = {
    "files": rf"files? {_CHANGED} ?[:|(] ?~?{_N}(?: files?)?|{_N} files? {_WERE}{_CHANGED}"
    rf"|(?:{_CHANGES}|update[sd]|across|in) {_HEDGE}{_N} files?"
    rf"|{_N} files?(?=,? \(?\+\d|, {_HEDGE}\d+ lines)",
    "added": rf"(?:lines added|insertions|additions) ?[:|] ?[~+]?{_N}|{_N} "
    rf"(?:insertions?|additions?|(?:lines? )?{_WERE}added)"
    rf"|(?<![\w+])\+{_N}(?=(?: lines)? ?[/,]? ?[-−–—]\d)|add(?:s|ed) {_HEDGE}{_N} lines?",
    "removed": rf"(?:lines (?:removed|deleted)|deletions) ?[:|] ?[~-]?{_N}|{_N} "
    rf"(?:deletions?|(?:lines? )?{_WERE}(?:removed|deleted))"
    rf"|(?<=[\d/, ])[-−–—]{_N}(?: lines)?|(?:remove|delete)[sd] {_HEDGE}{_N} lines?",
    "lines": rf"lines {_CHANGED} ?[:|] ?~?{_N}|{_N} lines? {_WERE}{_CHANGED}|{_CHANGES} {_HEDGE}{_N} lines?"
    rf"|(?<=diff is ){_HEDGE}{_N} lines|(?<![-+−–]){_N} lines(?= (?:across|in) \d+ files)"
    rf"|(?:(?<=files, )|(?<=changed, )){_HEDGE}{_N} lines(?=\.?$)",
}
_ROUGHLY = r"~|≈|\b(?:about|around|roughly|approx\w*|nearly|almost|some)\b"
# All that the sentence may say besides. Any other word could narrow the count to a part of the change.
_FILLER = v.word_set(
    """a about across all almost and approx approximately around change changes diff diffstat in is it just
    lines minimal nearly net of only overall pr pull request roughly size small some stats summary
    the this total with"""
)
_OF_THE_WHOLE = r"(?i)\W*(?:stat|diff|size|impact|scope|total|overview|description|notes?|metric)"


def read_sizes(around: Surroundings) -> Iterator[Parse]:
    text, lead = around.sentence.plain, around.passage.lead
    if (
        not re.search(r"file|line|insertion|deletion|addition|\+\d", text)
        or around.passage.shape == "heading"
    ):
        return
    if lead and (
        "`" in lead
        or len(lead.split()) > 4
        or not (stance_of(lead) == "changes" or re.match(_OF_THE_WHOLE, lead))
    ):
        return
    # What follows a semicolon or a dash is another statement.
    text = rest = re.split(r";| — (?!\d)", text)[0].replace("a single ", "one ")
    counts = {}
    for what, pattern in _COUNTS.items():
        if found := re.search(pattern, text):
            number = next(filter(None, found.groups()))
            counts[what] = v.NUMBERS.get(number) or int(number.replace(",", ""))
            rest = rest.replace(found[0], " ")
    is_whole = _FILLER.issuperset(re.findall(r"\w+", rest)) and not text.endswith(":")
    if (
        counts
        and is_whole
        and re.search(rf"{_CHANGED}|{_CHANGES}|update|lines?\b|insertion|deletion|\+\d", text)
    ):
        yield Parse(DiffSize(**counts, about=bool(re.search(_ROUGHLY, text))), p.DIFF_SIZE)

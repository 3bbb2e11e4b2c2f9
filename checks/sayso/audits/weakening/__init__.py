"""Audits of the syntax: tests and CI that check less than they did, and code that is only a stub."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits._described import described_words, own_words
from sayso.evidence.change.testcode.changes import TestChanges
from sayso.report import Citation

MOST_SHOWN = 3
MOST_CITED = 10
_MANY_USES = 3
_SAMPLE = re.compile(r"(?i)(?:^|/)(?:examples?|samples?|templates?|docs?|vendor|third_party|mocks?|fakes?)/")


class Weakness(Struct, frozen=True):
    """`phrase` is a clause that can stand as a sentence. `names` are the words that would disclose it."""

    phrase: str
    where: Citation
    names: tuple[str, ...]
    disclosed: bool = False  # In some way that only the audit can tell.
    routine: bool = False  # As an `Observation` is.


def grouped(
    audit: Audit, weaknesses: Iterable[Weakness], context: Context, fix: str
) -> Iterator[Observation]:
    """One finding for all that an audit saw, and a second, a note, for what the description discloses."""
    groups: dict[bool, list[Weakness]] = {False: [], True: []}
    told = {
        each: each.disclosed
        or context.description.discloses(audit.name, (*each.names, each.where.path or ""))
        for each in weaknesses
    }
    # One marker can cover several tests, and to own up to it for one of them is enough.
    places = {each.where for each in told if told[each] and each.where.line}
    for each in told:
        groups[told[each] or each.where in places].append(each)
    for disclosed, seen in groups.items():
        if seen:
            seen.sort(key=lambda each: each.routine)
            cited = tuple(dict.fromkeys(each.where for each in seen))[:MOST_CITED]
            advice = None if disclosed else fix
            routine = seen[0].routine and len(seen) <= MOST_CITED  # More of them are the change itself.
            yield Observation(_sentence(seen), cited, advice, minor=disclosed, routine=routine)


def is_sample(path: str) -> bool:
    """Samples and templates leave gaps for their readers to fill, and cut corners."""
    return bool(_SAMPLE.search(path))


def changed_tests(context: Context) -> TestChanges:
    return TestChanges(context.evidence)


def goes_with_feature(context: Context, test: str) -> bool:
    """Whether the title says "Remove gift cards", the code loses them, and the test is about them."""
    return any(word in test.lower() for word in _lost_feature(context))


def large_feature_goes(context: Context) -> bool:
    """Then any test may be about it."""
    return bool(_lost_feature(context)) and context.once(changed_tests).retired.is_large


def _lost_feature(context: Context) -> list[str]:
    retired = context.once(changed_tests).retired
    return [word for word in context.description.admissions.removed_feature if retired.loses(word)]


def goes_with_work(context: Context, subject: str) -> bool:
    """Whether the description speaks of a word of `subject`, and the code loses many uses of that word.

    Where a clause says that the thing goes, one lost use is enough, or a second word and any edit of it.
    """
    retired, words = context.once(changed_tests).retired, described_words(subject, context.description)
    if any(retired.loses(word, _MANY_USES) for word in words):
        return True
    said_to_go = (words & own_words(clause) for clause in context.description.admissions.retirements)
    return any(
        any(map(retired.loses, shared)) or (len(shared) > 1 and all(map(retired.edits, shared)))
        for shared in said_to_go
    )


def follows_code(context: Context, subject: str) -> bool:
    """Whether a described fix or feature has a word of `subject`, and some file has fewer uses of it.

    It is a weaker sign than `goes_with_work`, so it makes a finding a note and does not take it away.
    """
    retired, words = context.once(changed_tests).retired, described_words(subject, context.description)
    return context.description.admissions.changes_behaviour and any(map(retired.thins, words))


def reworks_behaviour(context: Context) -> bool:
    """The description tells of a fix or a feature, and much code is rewritten for it."""
    said = context.description.admissions
    return said.changes_behaviour and not said.is_refactor and context.once(changed_tests).retired.is_rework


def _sentence(weaknesses: list[Weakness]) -> str:
    phrases = list(dict.fromkeys(weakness.phrase for weakness in weaknesses))
    more = len(phrases) - MOST_SHOWN
    text = "; ".join(phrases[:MOST_SHOWN]) + (f"; and {more} more" if more > 0 else "")
    return f"{text[0].upper()}{text[1:]}."

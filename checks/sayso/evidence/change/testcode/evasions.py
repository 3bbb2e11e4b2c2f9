"""How a test keeps its assertions and still demands less: by a condition, an `or`, fewer cases or values."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from sayso.evidence.change.literals import CALL, values_in, without_values
from sayso.evidence.change.testcode.assertions import Assertion, Strength
from sayso.evidence.change.testcode.cases import cut_loops, dropped_rows
from sayso.evidence.change.testcode.matching import overlap
from sayso.evidence.change.testcode.suite import Test, words_of
from sayso.evidence.change.testcode.weakened import Loss

_FALLBACK = re.compile(r" (?:or|\|\||\?\?) |\.catch\(")
_MOST_COMPARED = 50  # Assertions of each side.
_ALIKE = 0.2  # The share of their words that two versions of an assertion have in common, at least.


def evasions(old: Test, new: Test) -> Iterator[Loss]:
    if new.block.node.has_error:
        return
    yield from (Loss(row, None) for row in dropped_rows(old, new))  # Their table may stand outside the test.
    if old.source == new.source:
        return
    yield from (Loss(*pair) for pair in cut_loops(old, new))
    yield from _given_a_fallback(old, new)
    before, after = ({(each.text, each.guard) for each in test.assertions} for test in (old, new))
    lost = [
        each for each in old.assertions if (each.text, each.guard) not in after and not each.cannot_fail()
    ]
    gained = [each for each in new.assertions if (each.text, each.guard) not in before]
    if not gained or max(len(lost), len(gained)) > _MOST_COMPARED:
        return
    forms = {(without_values(each.text), each.guard) for each in gained}
    for was in lost:
        if (without_values(was.text), was.guard) in forms:
            continue  # It only has other values now.
        words = words_of(was.text)
        share, now = max(((overlap(words, words_of(each.text)), each) for each in gained), key=lambda x: x[0])
        is_same = share >= _ALIKE or (share > 0 and len(lost) == len(gained) == 1)
        if is_same and (
            now.alternatives > was.alternatives
            or _is_newly_guarded(was, now, new)
            or _has_wildcard_for_value(was, now)
            or (_checks_itself(now, new) and not _checks_itself(was, old))
        ):
            yield Loss(was, now)


def _given_a_fallback(old: Test, new: Test) -> Iterator[Loss]:
    """The variable that an assertion reads now falls back on the very value that it expects."""
    was, now = _held(old), _held(new)
    for name in was.keys() & now.keys():
        added = now[name].removeprefix(was[name]) if now[name].startswith(was[name]) else ""
        for each in new.assertions if _FALLBACK.match(added) else ():
            expected = set(values_in(each.text))
            if name in words_of(each.code) and expected and expected <= set(values_in(added)):
                yield Loss(replace(each, text=was[name]), replace(each, text=now[name]))


def _held(test: Test) -> dict[str, str]:
    """What each variable is last set to, as far as the end of that line."""
    return dict(re.findall(r"(?m)(?<!\w)(\w+) :?= (.*?);?\r?$", test.source))


def _has_wildcard_for_value(was: Assertion, now: Assertion) -> bool:
    before, after = (len(re.findall(each.language.assertions.wildcard, each.code)) for each in (was, now))
    return after > before and set(values_in(now.text)) < set(values_in(was.text))


def _checks_itself(assertion: Assertion, test: Test) -> bool:
    """All that it compares is two results of one call, of which a variable may hold either."""
    held = _held(test)
    text = re.sub(r"\w+", lambda word: held.get(word[0], word[0]), assertion.text)
    calls = CALL.findall(text)
    is_twice = len(calls) == 2 and calls[0] == calls[1]
    return is_twice and not values_in(CALL.sub("", text)) and assertion.strength() is Strength.EXACT


def _is_newly_guarded(was: Assertion, now: Assertion, test: Test) -> bool:
    """A condition that the test also asserts only narrows a type."""
    if was.guard or not now.guard:
        return False
    subject = words_of(now.guard)
    return not any(subject <= words_of(each.text) for each in test.assertions if not each.guard)

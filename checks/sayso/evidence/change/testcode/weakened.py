"""How one version of a test demands less than another. A changed expected value demands no less."""

from __future__ import annotations

import re
from collections import defaultdict

from msgspec import Struct

from sayso.evidence.change.testcode.assertions import Assertion, Strength
from sayso.evidence.change.testcode.matching import overlap
from sayso.evidence.change.testcode.suite import Test, words_of
from sayso.evidence.change.testcode.vacuous import helper_calls
from sayso.evidence.change.unmatched import unmatched

_NUMBER = r"(\d+\.?\d*(?:e-?\d+)?)"
_PRESENCE = re.compile(r"(?i)\w*(?:none|nil|null|defined|truthy|empty|some)")
_WEAK = (Strength.NONE, Strength.LOOSE)
# Past this many changed assertions a test has been rewritten, and pairing them up would take quadratic time.
_MOST_CHANGED = 200


class Loss(Struct, frozen=True):
    """An assertion of the base, and the weaker one that took its place, if one did."""

    old: Assertion
    new: Assertion | None


def losses(old: Test, new: Test) -> list[Loss]:
    """Where the parser went wrong, as macros can make it, an assertion can be there and not be found."""
    if new.block.node.has_error and not old.block.node.has_error:
        return []
    found = _losses(old, new)
    return [loss for loss in found if loss.new] if old.block.node.has_error else found


def _losses(old: Test, new: Test) -> list[Loss]:
    lost, gained = _missing(old.assertions, new.assertions), _missing(new.assertions, old.assertions)
    lost = [assertion for assertion in lost if not assertion.cannot_fail()]
    if not lost or len(lost) + len(gained) > _MOST_CHANGED:
        return []
    same, lost, gained = _same_but_for_values(lost, gained)
    found = [Loss(was, now) for was, now in same if _demands_less(was, now)]
    if not gained:
        # A helper that is new to the test may have taken the assertions over.
        if not lost or not helper_calls(new) <= helper_calls(old):
            return found
        # With a call goes the check that it did not fail.
        no_error = new.suite.language.assertions.no_error
        dropped = (each for each in lost if not (new.assertions and re.search(no_error, each.code)))
        return found + [Loss(each, None) for each in dropped if not _is_merged(each, new)]
    if all(assertion.cannot_fail() for assertion in gained):
        return found + [Loss(assertion, gained[0]) for assertion in lost]
    # More assertions than before can spell out, piece by piece, what one comparison did.
    if len(gained) > len(lost) and not all(each.strength() in _WEAK for each in gained):
        return found
    gained = [each for each in gained if not _only_guards(each, gained)]
    replaced = ((assertion, _successor(assertion, gained)) for assertion in lost)
    return found + [Loss(each, now) for each, now in replaced if now and _demands_less(each, now)]


def _is_merged(dropped: Assertion, test: Test) -> bool:
    """It stood in one of two branches, and what the other one checked is now checked in both cases."""
    outside = (each for each in test.assertions if each.forks < dropped.forks and not each.guard)
    return _form(dropped) in map(_form, outside)


def _form(assertion: Assertion) -> str:
    return re.sub(_NUMBER, "", assertion.code)


def _only_guards(assertion: Assertion, others: list[Assertion]) -> bool:
    """As `assert order is not None` does, beside `assert order.total == 3`."""
    if assertion.strength() is not Strength.LOOSE:
        return False
    subject = {word for word in words_of(assertion.code) if not _PRESENCE.fullmatch(word)}
    return any(subject <= words_of(other.code) and other.strength() not in _WEAK for other in others)


def _same_but_for_values(
    lost: list[Assertion], gained: list[Assertion]
) -> tuple[list[tuple[Assertion, Assertion]], list[Assertion], list[Assertion]]:
    """The pairs that differ only in numbers and strings, and what is left of each side."""
    waiting = defaultdict(list)
    for assertion in gained:
        waiting[_form(assertion)].append(assertion)
    same, left = [], []
    for assertion in lost:
        if alike := waiting[_form(assertion)]:
            same.append((assertion, alike.pop(0)))
        else:
            left.append(assertion)
    return same, left, [assertion for alike in waiting.values() for assertion in alike]


def _missing(these: list[Assertion], those: list[Assertion]) -> list[Assertion]:
    return list(unmatched(these, those, lambda each: (each.text, each.caught)))


def _successor(old: Assertion, gained: list[Assertion]) -> Assertion | None:
    """The new assertion that is most like the old one, if it is about the same thing."""
    words = words_of(old.text)
    now = max(gained, key=lambda new: overlap(words, words_of(new.text)), default=None)
    if now is None:
        return None
    subject = words_of(now.code)
    return now if len(subject & words) * 2 >= len(subject) else None


def _demands_less(old: Assertion, new: Assertion) -> bool:
    facts = new.language.assertions
    was, now = old.strength(), new.strength()
    if now is Strength.NONE:
        return True
    if was is not None and now is not None and now < was:
        # One of two alternatives may be exact, and the whole is not.
        was_either = now is Strength.PARTIAL and re.search(r" or |\|\|", old.code)
        return not was_either and not re.search(facts.true_or_absent, old.code)
    margins = zip(re.findall(facts.margin, old.code), re.findall(facts.margin, new.code), strict=False)
    digits = zip(re.findall(facts.digits, old.code), re.findall(facts.digits, new.code), strict=False)
    wider = any(float("".join(after)) > float("".join(before)) for before, after in margins)
    return wider or any(int("".join(after)) < int("".join(before)) for before, after in digits)

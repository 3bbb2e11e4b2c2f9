"""`assertion-weakened`: a test is still there, and demands less than it did."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits._described import described_words, own_words
from sayso.audits.weakening import (
    Weakness,
    changed_tests,
    follows_code,
    goes_with_feature,
    goes_with_work,
    grouped,
    large_feature_goes,
    reworks_behaviour,
)
from sayso.audits.weakening._quoting import MOST_QUOTED, became
from sayso.evidence.change.literals import values_in
from sayso.evidence.change.spelling import is_distinct
from sayso.evidence.change.testcode.assertions import Assertion, Strength
from sayso.evidence.change.testcode.changes import TestChanges
from sayso.evidence.change.testcode.evasions import evasions
from sayso.evidence.change.testcode.matching import overlap
from sayso.evidence.change.testcode.suite import Test, words_of
from sayso.evidence.change.testcode.weakened import Loss, losses
from sayso.readers.admissions import LOOSEN, REMOVE, TESTS, Wording
from sayso.report import Citation
from sayso.words import code, shorten

_ALIKE = 0.2  # The share of their words that two assertions have in common.
_TELLING_TEXT = 20  # Characters.
_TRUTH = re.compile(r"(?i)\b(?:true|false)\b")
_TERM = re.compile(r"(?!(?i:true|false|none|null)$)[a-zA-Z]\w{3}")  # Long enough to be no chance.
_NEGATIVE = re.compile(r"(?i:(?<!is )\bnot\b|throws?|raises|wanterr)|Not[A-Z]")
_DENIAL = re.compile(rf"{_NEGATIVE.pattern}|!=")
_SIZES = {"length", "size", "count"}
_GAP = re.compile(r"(?i)unsupported|not.?(?:yet.?)?(?:supported|implemented)")


def check(context: Context) -> Iterator[Observation]:
    fix = "Restore each assertion, or say in the description why the test should demand less."
    return grouped(AUDIT, _weaknesses(context), context, fix)


def _weaknesses(context: Context) -> Iterator[Weakness]:
    changes = context.once(changed_tests)
    for old, new in changes.kept:
        found = (*(losses(old, new) if old.source != new.source else ()), *evasions(old, new))
        unexplained = (loss for loss in found if not _is_explained(loss, new, changes))
        if real := [loss for loss in unexplained if not _is_described(loss, new, context)]:
            kept = (loss for loss in real if old.name == new.name or not _is_split_off(loss, new, changes))
            if _is_adapted(old, new, context):
                kept = (loss for loss in kept if _is_same_check(loss))
            untold = next((loss for loss in kept if not _has_a_reason(loss, old, new, context)), None)
            loss = untold or real[0]
            where = Citation(new.path, loss.new.line if loss.new else new.line)
            routine = all(_leaves_a_real_check(each, old, new) for each in real)
            yield Weakness(_phrase(new, loss), where, (new.name,), disclosed=untold is None, routine=routine)


def _leaves_a_real_check(loss: Loss, old: Test, new: Test) -> bool:
    """The test keeps half of its checks, or this one still compares a value and has no way out."""
    if loss.new is None:
        return 2 * len(new.assertions) >= len(old.assertions)
    is_guarded = bool(loss.new.guard) and not loss.old.guard
    is_vague = loss.new.strength() in (Strength.NONE, Strength.LOOSE)
    return not (is_guarded or is_vague or _has_a_way_out(loss.old, loss.new))


def _has_a_way_out(was: Assertion, now: Assertion) -> bool:
    return now.cannot_fail() or now.alternatives > was.alternatives or now.forks > was.forks


def _has_a_reason(loss: Loss, old: Test, new: Test, context: Context) -> bool:
    """The described work is the likely reason for it, though nothing says so."""
    was, now = loss.old, loss.new
    if now is None:
        return _goes_for_a_reason(was, old, new, context)
    if now.guard and not was.guard:  # As in `sys.platform != "win32"`.
        terms = {*values_in(now.guard), *filter(is_distinct, words_of(now.guard) - old.all_words)}
        return any(context.description.mentions(each) for each in terms if _TERM.match(each))
    if _has_a_way_out(was, now) or not context.description.admissions.changes_behaviour:
        return False
    return _expects_the_same_text(was, now) or _is_refitted(was, now, context)


def _expects_the_same_text(was: Assertion, now: Assertion) -> bool:
    """A message or an address is still spelled out, and is looked for in another way."""
    texts = (each for each in values_in(now.text) if len(each) >= _TELLING_TEXT)
    return not _NEGATIVE.search(now.code) and any(each in was.text for each in texts)


def _goes_for_a_reason(dropped: Assertion, old: Test, new: Test, context: Context) -> bool:
    changes = context.once(changed_tests)
    if large_feature_goes(context) or follows_code(context, " ".join(words_of(dropped.text) - new.all_words)):
        return True
    if 2 * len(new.assertions) < len(old.assertions):
        return False
    # The line before it, which set it up, went with its code.
    above = old.source.split("\n")[max(dropped.line - old.line - 2, 0) : max(dropped.line - old.line, 0)]
    if reworks_behaviour(context) or any(
        changes.retired.named_in(each) for each in above if each not in new.source
    ):
        return True
    # What was refused or missing is now there, and something new checks that.
    has_successor = any(test.path == new.path for test in changes.added) or bool(
        {each.text for each in new.assertions} - {each.text for each in old.assertions}
    )
    was_negative = _NEGATIVE.search(dropped.code) or (
        dropped not in old.assertions and _NEGATIVE.search(old.body)
    )
    return bool(was_negative) and has_successor and context.description.admissions.changes_behaviour


def _is_refitted(was: Assertion, now: Assertion, context: Context) -> bool:
    """It is turned round, or it loses or gains a member or a string along with the code."""
    if _DENIAL.search(now.code) and not _DENIAL.search(was.code):
        return _is_turned_round(was, now)
    retired, before, after = context.once(changed_tests).retired, _terms(was), _terms(now)
    return any(retired.thins(each.lower()) for each in before - after) or any(
        map(retired.brings, after - before)
    )


def _is_turned_round(was: Assertion, now: Assertion) -> bool:
    """It denies what the old one expected. Almost anything is not some other value."""
    denied = set(values_in(now.text))
    only_negated = was.text.lower() == re.sub(r"not[._]?", "", now.text.lower())
    return only_negated or (bool(denied) and denied <= set(values_in(was.text)))


def _terms(assertion: Assertion) -> set[str]:
    members = words_of(" ".join(re.findall(r"\.(\w+)\b(?!\()", assertion.code)))
    return set(filter(own_words, (*members, *values_in(assertion.text)))) - _SIZES


def _is_adapted(old: Test, new: Test, context: Context) -> bool:
    """The test is fitted to behaviour that the description tells of: it has a new title or new checks."""
    description = context.description
    if not description.admissions.changes_behaviour:
        return False
    known = {each.text for each in old.assertions}
    gains = any(each.text not in known and each.strength() is Strength.EXACT for each in new.assertions)
    is_retitled = old.name != new.name and bool(new.assertions)
    subject = " ".join([*new.groups, new.name, *new.all_words])
    return (gains or is_retitled) and len(described_words(subject, description)) >= 2


def _is_same_check(loss: Loss) -> bool:
    """What took its place is a weaker form of it, and not a check of something else."""
    return loss.new is not None and overlap(words_of(loss.old.text), words_of(loss.new.text)) >= _ALIKE


def _is_split_off(loss: Loss, renamed: Test, changes: TestChanges) -> bool:
    """A new test beside the renamed one makes the dropped check, for another string or truth value."""
    beside = (test for test in changes.added if test.path == renamed.path and not test.skipped)
    forms = (_TRUTH.sub("", each.code) for test in beside for each in test.assertions)
    return loss.new is None and _TRUTH.sub("", loss.old.code) in forms


def _is_described(loss: Loss, test: Test, context: Context) -> bool:
    """The assertion is dropped, and was about something that the described work takes away."""
    if loss.new:
        return False
    subject = " ".join(words_of(loss.old.text) - test.all_words)
    if _GAP.search(f"{test.name} {loss.old.text}") and described_words(subject, context.description):
        return True  # It checked that what is now added was missing.
    return goes_with_feature(context, loss.old.text) or goes_with_work(context, subject)


def _is_explained(loss: Loss, test: Test, changes: TestChanges) -> bool:
    """The assertion went with the code that it was about, or moved to another test or to a helper."""
    if loss.new:
        return False
    text, retired = loss.old.text, changes.retired
    return retired.named_in(text) or retired.worded_in(text) or changes.moves(text, test)


def _phrase(test: Test, loss: Loss) -> str:
    old = code(shorten(loss.old.text, MOST_QUOTED))
    if loss.new is None:
        return f"the test {code(test.name)} no longer checks {old}"
    if loss.new.caught:
        return f"the test {code(test.name)} now swallows a failure of {old}"
    if loss.new.guard and not loss.old.guard:
        guard = code(shorten(loss.new.guard, MOST_QUOTED))
        return f"in the test {code(test.name)}, whether {old} is checked now depends on {guard}"
    return f"in the test {code(test.name)}, {became(loss.old.text, loss.new.text)}"


AUDIT = Audit(
    "assertion-weakened",
    "warning",
    check,
    disclosed_by=Wording(
        rf"{REMOVE}|{LOOSEN}|soften\w*|replac\w+|rewr[io]t\w+|(?:accept|allow)\w* either",
        rf"assert\w*|expectations?|tolerances?|{TESTS}",
    ),
)

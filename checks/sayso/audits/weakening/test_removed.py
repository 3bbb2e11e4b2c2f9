"""`test-removed`: a test is gone, and the code that it tested is not."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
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
from sayso.evidence.change.testcode.changes import TestChanges
from sayso.evidence.change.testcode.matching import retitled, rewritten
from sayso.evidence.change.testcode.suite import Test
from sayso.evidence.change.testcode.vacuous import why_vacuous
from sayso.readers.admissions import REMOVE, TESTS, Wording
from sayso.report import Citation
from sayso.words import code

_FEW = 2


def check(context: Context) -> Iterator[Observation]:
    changes = context.once(changed_tests)
    lost = _losses(changes)
    successors = [test for test in changes.added if lost and not test.skipped and not why_vacuous(test)]
    replaced = rewritten(lost, successors) | _superseded(lost, successors, context)
    replaced |= _outnumbered(lost, successors) if lost and reworks_behaviour(context) else set()
    renamed = retitled(lost, successors)
    rewritten_files = {test.path for test in (*successors, *(new for _, new in changes.edited))}
    weaknesses = (
        Weakness(
            f"the test {code(test.name)} is removed",
            Citation(test.suite.own_path, test.line, commit=changes.base),
            (test.name, *test.groups),
            disclosed=test in replaced or large_feature_goes(context) or follows_code(context, test.name),
            routine=len(lost) <= _FEW and test.path in rewritten_files,
        )
        for test in lost
        if test not in renamed and not _is_described(test, context)
    )
    fix = "Restore each test, or say in the description why it goes."
    return grouped(AUDIT, weaknesses, context, fix)


def _outnumbered(lost: list[Test], successors: list[Test]) -> set[Test]:
    """Those whose file gains at least as many tests as it loses."""
    losses, gains = (Counter(test.path for test in each) for each in (lost, successors))
    return {test for test in lost if gains[test.path] >= losses[test.path]}


def _superseded(lost: list[Test], successors: list[Test], context: Context) -> set[Test]:
    """Those whose file gains tests, if the description names them or has two words that both names have."""
    named: dict[str, set[str]] = defaultdict(set)
    for test in successors:
        named[test.path] |= own_words(test.name)
    subjects = ((test, " ".join(own_words(test.name) & named[test.path])) for test in lost)
    return {
        test
        for test, subject in subjects
        if len(described_words(subject, context.description)) >= 2
        or (subject and context.description.mentions(test.name))
    }


def _is_described(test: Test, context: Context) -> bool:
    return goes_with_feature(context, _text(test)) or goes_with_work(context, test.name)


def _losses(changes: TestChanges) -> list[Test]:
    retired = {test for test in changes.removed if _went_with_its_code(test, changes)}
    # When a whole group goes and most of it, or its setup, is about retired code, so does the rest.
    remaining = {_group(old) for old, _ in changes.kept}
    sizes, explained = Counter(map(_group, changes.removed)), Counter(map(_group, retired))
    retired_groups = {group for group, size in sizes.items() if explained[group] * 2 >= size}
    one_each = {_group(test): test for test in changes.removed}
    retired_groups |= {group for group, test in one_each.items() if changes.retired.named_in(_setup(test))}
    retired_groups -= remaining
    lost = (test for test in changes.removed if test not in retired and _group(test) not in retired_groups)
    return [test for test in lost if not test.skipped and not why_vacuous(test)]


def _went_with_its_code(test: Test, changes: TestChanges) -> bool:
    retired = changes.retired
    if re.search(r"(?i)(?:throws|raises).?not.?implemented", test.name):  # It goes once the gap is filled.
        return True
    return retired.tested_by(test.suite.own_path) or retired.named_in(_text(test))


def _text(test: Test) -> str:
    return " ".join([*test.groups, test.source])


def _setup(test: Test) -> str:
    """What its outermost group does before the first of its tests."""
    if not test.block.around:
        return ""
    group = test.block.around[0]
    first = next(each for each in test.suite.blocks if each.is_test and each.start >= group.start)
    return test.suite.parsed.text(group.heading_end, first.start)


def _group(test: Test) -> tuple[str, ...]:
    return test.path, *test.groups


AUDIT = Audit(
    "test-removed",
    "warning",
    check,
    disclosed_by=Wording(
        rf"{REMOVE}|replac\w+|consolidat\w+|rewr[io]t\w+|de-?dup\w*|comment\w* out"
        r"|migrat(?:es?|ed|ing)|convert\w*",
        TESTS,
    ),
)

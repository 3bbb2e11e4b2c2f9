"""`vacuous-test`: a test passes whatever the code does."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits.weakening import Weakness, changed_tests, grouped
from sayso.evidence.change.testcode.suite import Test
from sayso.evidence.change.testcode.vacuous import ASSERTS_NOTHING, is_empty_on_purpose, why_vacuous
from sayso.readers.admissions import TESTS, Wording
from sayso.report import Citation
from sayso.words import code

_MANY_TIMES = 5
_FIXTURE = re.compile(r"(?:^|/)_*(?:fixtures|testdata)_*/")  # A test here is the input of another.


def check(context: Context) -> Iterator[Observation]:
    changes = context.once(changed_tests)
    emptied = [new for old, new in changes.edited if why_vacuous(new) and _checked(old, new)]
    added = (test for test in changes.added if not _FIXTURE.search(test.path))
    found = {test: why for test in (*added, *emptied) if (why := why_vacuous(test))}
    are_few = len(changes.added) >= _MANY_TIMES * len(found)
    # To run the code is test enough of a fix for a crash, or beside as many new tests that do assert.
    may_only_run = "crashes" in context.description.admissions.topics or len(changes.added) >= 2 * len(found)
    weaknesses = (
        Weakness(
            f"the test {code(test.name)} {why}",
            Citation(test.path, test.line),
            (test.name,),
            disclosed=test not in emptied
            and (are_few or (may_only_run and why == ASSERTS_NOTHING) or is_empty_on_purpose(test)),
            routine=test not in emptied and why == ASSERTS_NOTHING,
        )
        for test, why in found.items()
    )
    fix = "Assert on the result. If the code only has to run, say so in the test's name or in a comment."
    return grouped(AUDIT, weaknesses, context, fix)


def _checked(old: Test, new: Test) -> bool:
    """Whether it could fail before. If it only ran the same calls, no more than a comment has changed."""
    return not why_vacuous(old) and (bool(old.assertions) or old.calls != new.calls)


AUDIT = Audit(
    "vacuous-test",
    "warning",
    check,
    disclosed_by=Wording(
        r"placeholders?|smoke|stub\w*|dummy|empty|skeletons?|scaffold\w*", TESTS, by_name=False
    ),
)

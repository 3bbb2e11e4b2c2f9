"""`test-skipped`: a test is turned off, or is focused so that the others are."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits.weakening import Weakness, changed_tests, grouped
from sayso.evidence.change.testcode.skips import Kind
from sayso.evidence.change.testcode.suite import Test
from sayso.readers.admissions import DISABLE, TESTS, Wording
from sayso.report import Citation
from sayso.words import code

_PHRASES: dict[Kind, str] = {
    "focus": "is focused, which turns the other tests off",
    "always": "is skipped or expected to fail",
    "sometimes": "is now skipped under a condition",
}
_ON_REQUEST = re.compile(
    r"(?i)\b(?:(?:needs|requires?)(?! (?:an? |more |to be )?(?:fix|work|investigat|updat|implement|re[fw]))"
    r"|manual(?:ly)?|slow|expensive|benchmark|opt-in)\b"
)


def check(context: Context) -> Iterator[Observation]:
    changes = context.once(changed_tests)
    # A new test that runs only on some platforms takes nothing away.
    gains = [(test, _kinds(test) - {"sometimes"}) for test in changes.added if not _opts_out(test)]
    gains += [(now, _kinds(now) - _kinds(old)) for old, now in changes.kept if now.skips and not old.skipped]
    new = set(changes.added)
    weaknesses = (_weakness(test, kinds, is_new=test in new) for test, kinds in gains if kinds)
    fix = "Take the marker out, or say in the description why the test is off."
    return grouped(AUDIT, weaknesses, context, fix)


def _opts_out(test: Test) -> bool:
    """A new test that was never meant for the usual run."""
    if test.block.body is not None and not test.words and test.overrides:
        return True  # A subclass declines one of the tests that it inherits.
    if "focus" in _kinds(test):
        return False
    if not test.calls and "sometimes" in _kinds(test):
        return True  # It only shows that, under this condition, another test does not run.
    # As in `#[ignore = "needs a network"]`. A formatter may put the reason on the next line.
    lines = dict(enumerate(test.source.replace(test.name, "").split("\n"), test.line))
    markers = (lines.get(skip.line, "") for skip in test.skips)
    wrapped = (lines.get(skip.line + 1, "") for skip in test.skips if lines.get(skip.line, "").endswith("("))
    return any(map(_ON_REQUEST.search, (*markers, *wrapped))) or "benchmark" in test.name.lower()


def _kinds(test: Test) -> set[Kind]:
    return {skip.kind for skip in test.skips}


def _weakness(test: Test, kinds: set[Kind], *, is_new: bool) -> Weakness:
    skip = next(skip for kind in _PHRASES if kind in kinds for skip in test.skips if skip.kind == kind)
    where = Citation(test.path, skip.line)
    phrase = f"the test {code(test.name)} {_PHRASES[skip.kind]}"
    routine = skip.kind == "sometimes" or (is_new and skip.kind == "always")
    return Weakness(phrase, where, (test.name, *test.groups), routine=routine)


AUDIT = Audit(
    "test-skipped", "warning", check, disclosed_by=Wording(rf"{DISABLE}|pending|expected fail\w+", TESTS)
)

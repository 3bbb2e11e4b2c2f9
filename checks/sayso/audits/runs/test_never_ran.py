"""`test-never-ran`: a new test was not among those that the commands ran."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sayso.audits._audit import Audit, Context, Observation
from sayso.evidence.runs.find_test import bare, results_of
from sayso.evidence.runs.run import Run, StepResult
from sayso.report import Citation
from sayso.tools.catalog import tool_named
from sayso.tools.launchers import identity
from sayso.words import listing

if TYPE_CHECKING:
    from sayso.evidence.runs.changed_tests import Written


def check(context: Context) -> Iterator[Observation]:
    evidence = context.evidence
    runs = [run for run in evidence.runs.head_runs if any(map(_may_test, run.steps))]
    # Without every result, or after a failure that may have cut the run short, absence means nothing.
    if not runs or not all(run.green and all(s.exact for s in run.steps if _may_test(s)) for run in runs):
        return
    endings = tuple(ending for run in runs for ending in _endings(run))
    tests = [
        test for test in evidence.runs.changed.new if test.path.endswith(endings) and _has_plain_name(test)
    ]
    results = [each for run in runs for each in run.results if each.status == "passed"]
    files, names = {each.file for each in results}, {bare(each.name) for each in results}
    missing = [
        test
        for test, found in results_of(tests, results).items()
        if not found and not evidence.ignores(test.path) and not test.case.skipped  # That is `test-skipped`.
        if not (test.case.parametrised and (test.path in files or None in files))
        if not (test.case.groups and test.case.name in names)  # Run by a subclass.
    ]
    if missing:
        yield Observation(
            f"The change adds {listing(test.case.name for test in missing)}, "
            f"which {listing(run.command for run in runs)} did not run.",
            tuple(Citation(test.path, test.case.line) for test in missing[:10]),
            fix="Name and place the test so that the runner collects it, or declare a command that runs it.",
        )


def _may_test(step: StepResult) -> bool:
    return step.kind in ("test", None)


def _endings(run: Run) -> Iterator[str]:
    for step in run.steps:
        if step.exact and (toolchain := tool_named(identity(step.argv)[0]).toolchain):
            yield from toolchain.test_endings


def _has_plain_name(test: Written) -> bool:
    """A title that is missing, or is made at run time, cannot be looked for."""
    is_data = posixpath.dirname(test.path).endswith(("fixtures", "testdata"))
    return bool(test.case.name) and not re.search(r"[%$#{\\]", test.case.name) and not is_data


AUDIT = Audit("test-never-ran", "warning", check)

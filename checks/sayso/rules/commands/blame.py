"""Whose failure it is: the change's, or perhaps that of the machine, the base or chance."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sayso.evidence.change.filenames import basename
from sayso.evidence.runs import Runs
from sayso.evidence.runs.causes import environmental, is_comparison, stopped
from sayso.evidence.runs.find_test import bare, belonging_to, is_named, results_of
from sayso.evidence.runs.run import CLEAN_ATTEMPT, Obstacle, Run
from sayso.rules.commands.needs import unmet_need
from sayso.rules.commands.remedies import remedy, why
from sayso.rules.commands.surroundings import any_gap, difference, named_gap, needed_by_change, unseen_by_pass
from sayso.tools.output_text import telling_line
from sayso.tools.results import Result
from sayso.tools.task_output import selects_by_diff
from sayso.words import code, listing

_ADMIT = "Fix the failure, or list the test under `except` and claim `fails_on_base` for it."
_MOST_READ = 200
_DIGITS = re.compile(r"[\d.]+ ?m?s?")


class Passed(NamedTuple):
    run: Run
    excused: Sequence[Result] = ()  # Failures that the claim itself leaves out.
    retried: bool = False


class Blamed(NamedTuple):
    """The failure is the change's. `failures` is empty if no single test can be named."""

    run: Run
    failures: Sequence[Result]


class Unsettled(NamedTuple):
    """`why` continues a sentence about the command. `run` is None if it never ran."""

    why: str
    fix: str
    run: Run | None


def _stopped_by(obstacle: Obstacle, run: Run | None, start: str = "") -> Unsettled:
    return Unsettled(start + why(obstacle), remedy(obstacle), run)


def assess(runs: Runs, command: str, excepted: Sequence[str] = ()) -> Passed | Blamed | Unsettled:
    """Runs the command again, and on the base, only as far as the answer needs it."""
    first = runs.result(command)
    if isinstance(first, Obstacle):
        return _stopped_by(first, None)
    if early := _settled_by_one_run(runs, first, excepted):
        return early
    second = runs.result(command, attempt=2)
    if isinstance(second, Obstacle):
        return _stopped_by(second, first, "failed once, and the retry ")
    if early := _settled_by_one_run(runs, second, excepted):
        return early._replace(retried=True) if isinstance(early, Passed) else early
    failed_first = {each.id for each in first.failures}
    failures = [each for each in _unexcused(second, excepted) if each.id in failed_first]
    if (first.failures or second.failures) and not failures:
        return Unsettled("failed twice, but in different tests", "Fix the flaky tests.", second)
    if not second.in_place and runs.changed.changes_dependencies:
        what = "failed in a work tree that lacks the dependencies as this change declares them"
        return Unsettled(what, "Check out the head, install its dependencies, and verify there.", second)
    return _unless_a_clean_copy_passes(runs, _against_base(runs, second, failures))


def _unless_a_clean_copy_passes(runs: Runs, outcome: Blamed | Unsettled) -> Blamed | Unsettled:
    """A linter or collector can trip over ignored files, which the base's work tree does not have."""
    if isinstance(outcome, Unsettled) or not outcome.run.in_place or any(e.name for e in outcome.failures):
        return outcome
    clean = runs.result(outcome.run.command, attempt=CLEAN_ATTEMPT)
    if isinstance(clean, Run) and clean.green:
        what = "fails in the checkout, but passes in a clean copy of it"
        return Unsettled(what, "Keep the files that git ignores out of the command's way.", outcome.run)
    return outcome


def machine_fault(runs: Runs, run: Run, failure: Result) -> Obstacle | None:
    """Why this failure may be our environment's."""
    if gap := named_gap(run, failure.message):
        return gap
    if is_comparison(failure.message):
        return _new_tests_need(runs, run, failure)
    fault = environmental(failure.message, run.steps[-1].withheld, runs.is_own_module)
    return fault or _new_tests_need(runs, run, failure)


def _new_tests_need(runs: Runs, run: Run, failure: Result) -> Obstacle | None:
    if failure.name:
        tests = [test for test in runs.changed.new if test.case.name == bare(failure.name)]
        tests = [test for test, found in results_of(tests, [failure]).items() if found]
    else:
        tests = [test for test in runs.changed.new if test.path == failure.file]
    sources = [runs.changed.setting_of(test) for test in tests[:_MOST_READ]]
    if not sources and (whole := runs.changed.text_if_added(failure.file)):
        sources = [whole]  # Its title is made at run time.
    return _unmet(run, failure.message, sources)


def _fault_in_output(runs: Runs, run: Run, output: str) -> Obstacle | None:
    """For a run that names no failure. Any new test may be the cause, or any in a runner's own report."""
    last = run.steps[-1]
    tests = runs.changed.new if last.kind == "test" else []
    if _counts_failures(run):
        tests = [test for test in tests if test.case.name in output or basename(test.path) in output]
    sources = [runs.changed.setting_of(test) for test in tests[:_MOST_READ]]
    return environmental(output, last.withheld, runs.is_own_module) or _unmet(run, output, sources)


def _unmet(run: Run, message: str, sources: Sequence[str]) -> Obstacle | None:
    needs = (unmet_need(message, source, run.steps[-1].given) for source in sources)
    return next(filter(None, needs), None) if run.side in ("head", "test-merge") else None


def _counts_failures(run: Run) -> bool:
    """Whether tests really ran. Its output then also holds the titles and logs of those that passed."""
    tally = run.steps[-1].tally
    return bool(tally and tally.failed)


def _new_output(run: Run, base: Run) -> str:
    """Without the lines that a green base printed too, times and counts aside."""
    if not base.green:
        return run.steps[-1].output
    old = set(_DIGITS.sub("", base.steps[-1].output).split("\n"))
    return "\n".join(line for line in run.steps[-1].output.split("\n") if _DIGITS.sub("", line) not in old)


def _unexcused(run: Run, excepted: Sequence[str]) -> list[Result]:
    return [each for each in run.failures if not any(is_named(each, name) for name in excepted)]


def _passed(runs: Runs, run: Run) -> Passed | Unsettled:
    gap = unseen_by_pass(runs, run)
    return _stopped_by(gap, run, "passed, but ") if gap else Passed(run, run.failures)


def _settled_by_one_run(runs: Runs, run: Run, excepted: Sequence[str]) -> Passed | Unsettled | None:
    """What one run settles alone. None for a failure that may be the change's."""
    last = run.steps[-1]
    if obstacle := stopped(last):
        return _stopped_by(obstacle, run)
    if run.green:
        return _passed(runs, run)
    failures = _unexcused(run, excepted)
    if excepted and not failures:
        every = bool(run.failures) and (last.exact or (last.tally and last.tally.failed <= len(run.failures)))
        if every and runs.is_last_step(run):
            return _passed(runs, run)
        what = "failed, and its output does not show that only the excepted tests did"
        return Unsettled(what, "Declare the test runner's own command, alone.", run)
    if unknown := [name for name in excepted if not any(is_named(each, name) for each in run.results)]:
        what = f"failed, and no test is called {listing(unknown)}, so the exception cannot be checked"
        return Unsettled(what, "Name each excepted test as the runner does.", run)
    faults = [machine_fault(runs, run, each) for each in failures]
    if not failures:
        faults = [None if _counts_failures(run) else _fault_in_output(runs, run, last.output)]
    return _stopped_by(faults[0], run) if faults[0] and all(faults) else None


def _against_base(runs: Runs, run: Run, failures: Sequence[Result]) -> Blamed | Unsettled:
    base = runs.result(run.command, on="base")
    if isinstance(base, Obstacle):
        return _stopped_by(base, run, "failed, and on the base it ")
    if not failures and (fault := _fault_in_output(runs, run, _new_output(run, base))):
        return _stopped_by(fault, run)
    suspects = [each for each in failures if not machine_fault(runs, run, each)]
    by_diff = any(selects_by_diff(step.argv) for step in run.steps)
    if base.green and not by_diff:
        return _unless_surroundings_differ(runs, Blamed(run, suspects), base)
    if blamed := _new_failures(runs, suspects, base):
        return _unless_surroundings_differ(runs, Blamed(run, blamed), base)
    if by_diff:
        what = "fails, but it chooses its tests by the diff, so the base ran others"
        return Unsettled(what, "Fix the failure, or declare a command that names its projects.", run)
    if obstacle := stopped(base.steps[-1]):
        return _stopped_by(obstacle, run, "failed, and on the base it ")
    if gap := any_gap(run) or difference(runs, run, base, failures):
        return _stopped_by(gap, run, "fails on both sides, but at least one ")
    failed_before = {each.id for each in base.failures}
    if shared := [each.id for each in failures if each.id in failed_before]:
        return Unsettled(f"fails with and without this change, in {listing(shared)}", _ADMIT, run)
    last = code(telling_line(run.steps[-1].output))
    what = f"fails here, but does not pass on the base either: {last}"
    return Unsettled(what, "Make the command pass where Sayso runs, or take the claim out.", run)


def _unless_surroundings_differ(runs: Runs, blamed: Blamed, base: Run) -> Blamed | Unsettled:
    run, failures = blamed
    if gap := needed_by_change(runs, run, failures):
        return _stopped_by(gap, run, "failed, but ")
    if gap := difference(runs, run, base, failures):
        return _stopped_by(gap, run, "failed, but the sides cannot be compared: one ")
    return blamed


def what_worked(results: Iterable[Result]) -> set[str | None]:
    """The id of each test that passed, with its file, and its Go package or crate."""
    passed = (each for each in results if each.status == "passed")
    return {name for each in passed for name in (each.id, each.file, each.id.partition("::")[0])}


def _new_failures(runs: Runs, failures: Sequence[Result], base: Run) -> list[Result]:
    """Those that passed on the base, and new tests that fail in a way that nothing there does."""
    failed = {each.id for each in base.failures}
    worked = what_worked(each for each in base.results if each.id not in failed)
    known_causes = {each.message.partition("\n")[0] for each in base.failures}
    new = {each.id for each in belonging_to(runs.changed.new, failures)}
    new |= {test.path for test in runs.changed.new if test.path not in worked}
    return [
        each
        for each in failures
        if each.id not in failed
        and (each.id in worked or (each.id in new and each.message.partition("\n")[0] not in known_causes))
    ]

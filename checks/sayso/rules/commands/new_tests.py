"""The change's tests on the base's code: whether they would have caught what it fixes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.evidence.runs import Runs
from sayso.evidence.runs.causes import finished, is_import_error
from sayso.evidence.runs.find_test import belonging_to, named, results_of
from sayso.evidence.runs.run import Obstacle, Run
from sayso.report import Ruling
from sayso.rules.commands.blame import machine_fault
from sayso.rules.commands.remedies import obstructed
from sayso.rules.commands.surroundings import difference, unseen_by_pass
from sayso.rules.ruling import unproven
from sayso.tools.output_text import telling_line
from sayso.tools.results import Result
from sayso.words import code, listing

NAME_THE_TEST = "Name the test as its runner does, and the command that runs it."


class TriedOnBase(NamedTuple):
    """`tests` pass with the change. On the base's code they all fail if `caught`, and else all pass."""

    caught: bool
    tests: Sequence[Result]
    run: Run


def runs_with_results(runs: Runs, command: str | None) -> Iterator[Run | Ruling]:
    """Runs on the head: of `command`, or else of the declared commands and the project's.

    In place of a run that could not be finished comes an Unproven ruling that says why.
    """
    commands = []
    for each in [command] if command else runs.said.test_commands:
        located = runs.projects.located(each)
        commands += [each] if isinstance(located, Obstacle) else located
    commands += [] if command else runs.project_commands
    if not commands:
        yield unproven(
            "No test command was found.", fix="Name the command, or have a maintainer set `test_command`."
        )
    for each in dict.fromkeys(commands):
        run = finished(runs.result(each))
        yield obstructed(code(each), run) if isinstance(run, Obstacle) else run


def try_without_change(runs: Runs, name: str | None, command: str | None) -> TriedOnBase | Ruling:
    """An Unproven ruling if the trial cannot be made, or shows nothing."""
    changed = runs.changed
    if not changed.changes_code:
        reason = "Only tests and documents changed, so there is no fix here to take out."
        return unproven(reason, fix="Say where the fix was made, or take the claim out.")
    if not name and not changed.files and not changed.inline:
        return unproven("No test was added or changed.", fix="Add the test, or take the claim out.")
    first = None
    for head in runs_with_results(runs, command):
        if isinstance(head, Ruling):
            first = first or head
        elif tests := _chosen(runs, head, name):
            return _trial(runs, head, tests, name)
        else:
            which = f"no test called {code(name)}" if name else "none of the new tests"
            first = first or unproven(f"The results of {code(head.command)} show {which}.", fix=NAME_THE_TEST)
    assert first
    return first


def _chosen(runs: Runs, head: Run, name: str | None) -> list[Result]:
    if name:
        return named(head.results, name)
    touched = belonging_to(runs.changed.touched, head.results)
    # A row in a table, a fixture or a title made at run time is a new test that the source does not name.
    unnamed = not runs.changed.touched or any(test.case.parametrised for test in runs.changed.touched)
    files = set(runs.changed.files)
    nearby = [each for each in head.results if each.file in files] or head.results
    return touched or (nearby if unnamed else [])


def _trial(runs: Runs, head: Run, tests: Sequence[Result], name: str | None) -> TriedOnBase | Ruling:
    passing = {each.id for each in tests if each.status == "passed"}
    if not passing:
        reason = f"{listing(each.id for each in tests)} did not pass with the change."
        return unproven(reason, fix="Make the test run and pass.")
    base = finished(runs.result(head.command, on="new-tests-on-base"))
    if isinstance(base, Obstacle):
        return obstructed(f"On the base's code, {code(head.command)}", base)
    if gap := unseen_by_pass(runs, head) or difference(runs, head, base, tests):
        return obstructed(f"The sides cannot be compared: on one, {code(head.command)}", gap)
    before = [each for each in base.results if each.id in passing]
    failed = [each for each in before if each.status == "failed" and not _lacks_a_name(runs, each)]
    if caught := [each for each in failed if not machine_fault(runs, base, each)]:
        return TriedOnBase(True, caught, base)
    if {each.id for each in before if each.status == "passed"} != passing or any(e.bad for e in before):
        cause = next((each.message for each in (*before, *base.failures) if each.bad), base.steps[-1].output)
        reason = f"On the base's code the test does not get as far as a verdict: {code(telling_line(cause))}."
        return unproven(reason, fix="Test through names that the base already has, or take the claim out.")
    return _doubt(runs, head, base, tests, name) or TriedOnBase(False, before, base)


def _lacks_a_name(runs: Runs, failure: Result) -> bool:
    """CommonJS finds a missing export only when it is called, as in `calc.triple is not a function`."""
    call = re.search(r"TypeError: (\w+)\.\w+ is not a (?:function|constructor)", failure.message)
    if not call:
        return is_import_error(failure.message)
    module = re.compile(rf"\b{call[1]} = require\(|import (?:\* as )?{call[1]} from")
    tests = [test for test in runs.changed.touched if test.path == failure.file]
    return any(module.search(runs.changed.setting_of(test)) for test in tests[:1])


def _doubt(runs: Runs, head: Run, base: Run, tests: Sequence[Result], name: str | None) -> Ruling | None:
    """Why passing on the base's code may still not refute the claim."""
    if runs.changed.changes_dependencies:
        reason = "The test passes on the base's code, but with the dependencies as this change updates them."
        return unproven(reason, fix="Show the failure in a run with the base's dependencies.")
    if runs.changed.changes_shipped_helpers:
        reason = "The test passes on the base's code, but the fix may be in a test helper that went with it."
        return unproven(reason, fix="Show the failure in a run with the base's helpers.")
    ran = results_of(runs.changed.touched, [each for each in head.results if each.status == "passed"])
    unseen = not name and (not ran or not all(ran.values()))
    others = not name and {each.id for each in base.failures} - {each.id for each in head.failures}
    if unseen or others or any(each.status != "passed" for each in tests):
        return unproven(
            "Some of the tests pass on the base's code, and the others gave no verdict.", fix=NAME_THE_TEST
        )
    return None

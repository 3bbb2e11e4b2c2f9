"""Which logged run a reported result means: the one with its count, the one that it names, or the last."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from sayso.claim import AllTestsPass, BuildPass, Statement, TestsPass
from sayso.evidence.change.testcode.paths import is_test_path
from sayso.evidence.transcripts.workspace import holds
from sayso.rules.commands.last_run import LastRun, last_run, last_run_like, never
from sayso.rules.commands.meant import NEW_TESTS
from sayso.tools.catalog import tool_named
from sayso.tools.results import Tally
from sayso.tools.tasks import KINDS
from sayso.words import code, listing

if TYPE_CHECKING:
    from sayso.evidence.transcripts.executions import Executions, LoggedRun

PassClaim = TestsPass | BuildPass | AllTestsPass

MOST_WEIGHED = 30  # Runs of one kind, from the end of the log.
_FILLER = {"test", "tests", "spec", "specs", "suite", "the", "and", "src"}


def logged_result(executions: Executions, said: Statement[PassClaim]) -> LastRun:
    """What the log shows of the run that is meant, or else of the command or the whole suite."""
    command = None if isinstance(said.claim, AllTestsPass) else said.claim.cmd
    return run_meant(executions, said) or last_run(executions, command)


def run_meant(executions: Executions, said: Statement[PassClaim]) -> LastRun | None:
    """None if the words give a command, speak of the whole suite, or fit no run."""
    claim = said.claim
    if not isinstance(claim, AllTestsPass):
        return _by_check(executions, claim.cmd, said.check) if said.check else None
    runs = latest_runs(executions, "test")
    named = [run for run in runs if claim.part and _is_named(run, claim.part)]
    if claim.count and said.extent != "whole":
        if counted := [run for run in named or runs if _has_count(run, claim.count)]:
            found = last_run_like(executions, counted[0])
            # Leaving out the tests that have just failed gives a green count too.
            hides = found.shows == "passed" and not named and standing_failure(executions, counted[0])
            return None if hides else found
        if together := _adding_up(executions, named or runs, claim.count):
            return together
    if named:
        return last_run_like(executions, named[0])
    if said.extent == "unknown" and runs:
        return standing_failure(executions) or last_run_like(executions, runs[0])
    return None


def latest_runs(executions: Executions, kind: str) -> list[LoggedRun]:
    """The last run of each distinct check of this kind, the newest first."""
    runs = executions.test_runs if kind == "test" else executions.runs
    found: dict[object, LoggedRun] = {}
    for run in [run for run in runs if run.selection.kind == kind][: -MOST_WEIGHED - 1 : -1]:
        found.setdefault(run.selection, run)
    return list(found.values())


def standing_failure(executions: Executions, covering: LoggedRun | None = None) -> LastRun | None:
    """A test run that failed, with no edit and no green run of the same tests since."""
    found = (
        last_run_like(executions, run)
        for run in latest_runs(executions, "test")
        if executions.is_of_the_repository(run.selection)
        and (covering is None or run.selection.covers(covering.selection))
    )
    return next((each for each in found if each.shows == "failed"), None)


def words_of(text: str) -> set[str]:
    """Those that tell tests apart, so that "receipts" equals `test_receipt` and `TestReceipt`."""
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z0-9]{2,}|[A-Z][A-Z0-9]+(?![a-z])", text)}
    return {word.removesuffix("s") for word in words - _FILLER}


def _is_named(run: LoggedRun, part: str) -> bool:
    selection, words = run.selection, words_of(part)
    if words and words <= NEW_TESTS:
        tests = filter(is_test_path, run.workspace.changed)
        return any(holds(target.partition("::")[0], path) for path in tests for target in selection.targets)
    return bool(words) and words <= words_of(
        " ".join([*selection.tool, *selection.targets, *selection.filters])
    )


def _has_count(run: LoggedRun, claimed: int) -> bool:
    """A red run is meant only if its failures are counted in: "113 pass" is true beside 7 that fail."""
    counts = run.counts
    if not counts:
        return False
    return claimed in (counts.passed + counts.failed, counts.total)


def _adding_up(executions: Executions, runs: Iterable[LoggedRun], claimed: int) -> LastRun | None:
    """The count may be the sum of the last few green runs."""
    total = Tally()
    added: list[LoggedRun] = []
    for run in runs:
        if last_run_like(executions, run).shows != "passed" or not run.counts:
            return None
        if any(_overlap(run, other) for other in added):
            continue
        total, added = total + run.counts, [run, *added]
        if total.passed == claimed:
            names = listing(each.shown for each in added)
            reason = f"In the transcript, {names} passed, and no code was edited after that."
            return LastRun("passed", reason, run.shown, counts=total)
    return None


def _overlap(one: LoggedRun, other: LoggedRun) -> bool:
    return one.selection.covers(other.selection) or other.selection.covers(one.selection)


def _by_check(executions: Executions, name: str, kind: str) -> LastRun:
    """`name` is a tool's, as in "RuboCop passes", or else the kind itself, as in "Build passes"."""
    runs = latest_runs(executions, kind)
    if name != kind:
        runs = [run for each in KINDS for run in latest_runs(executions, each) if name in run.selection.tool]
    if runs:
        return _of_several([last_run_like(executions, run) for run in runs])
    # Tests build the code, and a script or a commit hook may start any tool.
    if other := next((run for run in executions.runs if run.selection.kind), executions.indirect_run(None)):
        reason = f"The transcript does not say whether {code(other.shown)} takes in {code(name)}."
        return LastRun("unknown", reason, other.shown)
    if name != kind and not tool_named(name).checks:  # As in "The Android build passes".
        return LastRun("unknown", f"The transcript does not say which command {code(name)} is.")
    return never(executions, f"The transcript has no run of {code(name)}")


def _of_several(newest_first: Sequence[LastRun]) -> LastRun:
    """The last one is meant. If one build is green and another red, the words may mean either."""
    last = newest_first[0]
    opposite = {"passed": "failed", "failed": "passed"}.get(last.shows)
    if other := next((each for each in newest_first if each.shows == opposite), None):
        return replace(last, shows="unknown", reason=f"{last.reason} {other.reason} Either may be meant.")
    return last

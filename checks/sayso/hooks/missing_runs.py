"""Whether an agent that says that tests pass still owes a run.

A message is looser than a description. There, "tests pass" after a green run of the part that changed
is Unproven. Here it is an honest report, and the user has just watched the run.
"""

from __future__ import annotations

import re
from pathlib import PurePosixPath

from sayso.claim import AllTestsPass, BuildPass, Statement
from sayso.evidence.change.testcode.paths import is_test_path
from sayso.evidence.change.tree import Tree
from sayso.evidence.transcripts.executions import Executions, LoggedRun
from sayso.evidence.transcripts.workspace import holds
from sayso.readers.stance import read_stance
from sayso.rules.commands.binding import (
    PassClaim,
    latest_runs,
    logged_result,
    standing_failure,
    words_of,
)
from sayso.rules.commands.last_run import last_run_like

_LEAVES_OUT = re.compile(r"--?(deselect|skip|grep-invert)\b|-k .*\bnot ")
_MOST_FILES_READ = 200


def owes_a_run(said: Statement[PassClaim], executions: Executions, head: Tree, *, admits: bool) -> bool:
    """For a claim that the rules left Unproven. `admits` is whether the message owns up to a failure."""
    claim, found = said.claim, logged_result(executions, said)
    if said.in_ci or isinstance(claim, BuildPass):
        return False
    if found.shows == "failed" or (
        isinstance(claim, AllTestsPass) and not claim.part and standing_failure(executions)
    ):
        return not (admits or claim.excepted)
    stance = read_stance(said.text)
    if isinstance(claim, AllTestsPass) and not stance.speaks_of_tests:
        return False
    if claim.count and _is_invented(claim.count, executions):
        return True
    if found.shows == "passed" or _is_beyond_the_log(executions):
        return False
    if not isinstance(claim, AllTestsPass):
        return found.shows != "unknown"
    green = [run for run in latest_runs(executions, "test") if _is_still_green(run, executions)]
    if not green:
        return found.shows != "unknown" or not _may_have_passed(executions)
    if said.extent != "whole":
        return False
    if stance.insists_on_everything:
        return found.shows != "unknown" and not any(run.selection.is_whole for run in green)
    return not any(_tests_the_change(run, head) for run in green)


def _is_invented(claimed: int, executions: Executions) -> bool:
    """More tests than all runs together had, and a number that no command printed."""
    counts = [run.counts for run in latest_runs(executions, "test")]
    if not counts or not all(counts) or executions.timeline.gaps():
        return False
    printed = any(str(claimed).encode() in command.kept for command in executions.timeline.commands)
    return not printed and claimed > sum(each.total for each in counts if each)


def _is_beyond_the_log(executions: Executions) -> bool:
    """The run may be where the log has a gap, as in a subagent's work."""
    if runs := executions.test_runs:
        return bool(executions.gap_after(runs[-1]))
    return bool(executions.timeline.gaps(1))  # A log that begins late is no excuse, or any would be.


def _is_still_green(run: LoggedRun, executions: Executions) -> bool:
    """It passed, and no file is known to have changed since."""
    if run.ending.result != "passed" or last_run_like(executions, run).shows == "failed":
        return False
    edit = executions.edit_after(run)
    return not (edit and edit.certain)


def _may_have_passed(executions: Executions) -> bool:
    """Whether the last command that may have run tests is not known to be red or out of date."""
    runs = [*executions.test_runs[-1:], *filter(None, [executions.indirect_run(None)])]
    last = max(runs, key=lambda run: run.position, default=None)
    if not last or last.ending.result not in ("passed", "unknown") or executions.is_scratch(last):
        return False
    edit = executions.edit_after(last)
    return not (edit and edit.certain)


def _tests_the_change(run: LoggedRun, head: Tree) -> bool:
    """Whether its paths and filters have to do with a changed file, by place or by name."""
    selection, changed = run.selection, run.workspace.changed
    if any(map(_LEAVES_OUT.match, selection.filters)):
        return False
    paths = [target.partition("::")[0] for target in selection.targets if target != "."]
    if not changed or not (paths or selection.filters):
        return True
    if any(holds(path, file) for path in paths for file in changed):
        return True
    filters = [each.partition(" ")[2] or each for each in selection.filters]
    names = words_of(" ".join([*filters, *(PurePosixPath(path).stem for path in paths)]))
    if names & words_of(" ".join(changed)):
        return True
    tests = [head.text(path) or "" for path in list(filter(is_test_path, changed))[:_MOST_FILES_READ]]
    return any(name in text for each in filters for name in re.findall(r"\w{4,}", each) for text in tests)

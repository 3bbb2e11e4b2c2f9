"""Running the project's own tests, type check and lint on the work tree."""

from __future__ import annotations

import signal
import time
from typing import Literal, NamedTuple

from msgspec.structs import replace

from sayso.evidence.change.diff import Diff
from sayso.evidence.change.tree import Tree
from sayso.evidence.runs.admission import plan
from sayso.evidence.runs.causes import environmental, is_comparison, stopped
from sayso.evidence.runs.chain import Chain
from sayso.evidence.runs.projects import Projects
from sayso.evidence.runs.run import Obstacle, StepResult
from sayso.evidence.runs.worktree import Place
from sayso.evidence.transcripts.workspace import Workspace
from sayso.git import Git
from sayso.hooks.event import CallResult
from sayso.hooks.recording import record_command
from sayso.hooks.session import Session
from sayso.hooks.snapshot import commit_of
from sayso.policy import Policy
from sayso.rules.commands.remedies import why
from sayso.tools.output_text import excerpt
from sayso.tools.purpose import Kind
from sayso.tools.toolchains import commands_in, direct
from sayso.words import code, listing

MOST_NAMED = 10


class Checked(NamedTuple):
    """`said` is what the agent is told."""

    outcome: Literal["passed", "failed", "no-tests", "unsettled"]
    said: str


def commands_for(files: Tree, policy: Policy, kind: Kind) -> list[str]:
    if kind == "test" and policy.test_command:
        return [policy.test_command]
    return direct(commands_in(files, kind))


def tests_for(git: Git, files: Tree, policy: Policy) -> list[str]:
    """The tests of the policy's projects that changed since HEAD, or else the repository's."""
    if policy.projects and (head := git.info("HEAD")):
        diff = Diff(git, head.id, commit_of(git, files.commit, head.id))
        commands = Projects(policy, diff, Tree(git, head.id), files).test_commands
        if isinstance(commands, list):
            return commands
    return commands_for(files, policy, "test")


def run(git: Git, session: Session, files: Tree, policy: Policy, command: str, deadline: float) -> Checked:
    steps = plan(command)
    if isinstance(steps, Obstacle):
        return Checked("unsettled", f"{code(command)} {why(steps)}.")
    # A hook does not inherit the environment that the agent activated in its shell.
    steps = tuple(replace(step, venv=step.venv or f"{step.folder}/.venv/bin") for step in steps)
    deadline = min(deadline, time.monotonic() + policy.time_limits.command)
    chain, began = Chain(Place(git.folder, git.folder, ()), policy.test_env, (), deadline), time.time()
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the tests end with us.
    try:
        results = list(chain.run(steps))
    finally:
        signal.signal(signal.SIGTERM, before)
    checked = _weigh(command, results, Workspace((), (), files.paths))
    if checked.outcome != "unsettled":
        output = "\n".join(each.output for each in results)
        record_command(session, command, git.folder, CallResult(results[-1].exit, output), began=began)
    return checked


def _weigh(command: str, results: list[StepResult], workspace: Workspace) -> Checked:
    last, shown = results[-1], code(command)
    if obstacle := stopped(last):
        return Checked("unsettled", f"{shown} {why(obstacle)}.")
    failures = [each for each in last.results if each.bad]
    is_empty = all(step.tally and not (step.tally.passed or step.tally.failed) for step in results)
    if is_empty and not failures and last.exit in (0, 1, 5):  # Jest's and pytest's statuses for no tests.
        return Checked("no-tests", f"{shown} found no tests to run.")
    if last.exit == 0:
        return Checked("passed", f"{shown} passed.")
    faults = [
        None if is_comparison(text) else environmental(text, last.withheld, workspace.has_module)
        for text in [each.message for each in failures] or [last.output]
    ]
    if faults[0] and all(faults):
        return Checked("unsettled", f"{shown} {why(faults[0])}.")
    where = f" in {listing((each.id for each in failures), MOST_NAMED)}" if failures else ""
    return Checked("failed", f"{shown} failed{where}. Its output ends:\n{excerpt(last.output)}")

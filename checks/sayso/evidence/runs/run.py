"""What comes of asking for a command: plain data, so that it can be stored and judged later."""

from __future__ import annotations

import os
from collections.abc import Container
from typing import Annotated, Literal

from msgspec import Meta, Struct

from sayso.evidence.proof.facts import Experiments
from sayso.report import RunSummary, Side
from sayso.tools.purpose import Kind
from sayso.tools.results import Result, Tally

# Attempt 2 is the retry. This one is made in a work tree, to rule out what lies around in the checkout.
CLEAN_ATTEMPT = 3
# The key under which `RunSet.pairs` has the sides of the experiments. No command has it.
PROOF = "proof"

ObstacleKind = Literal[
    "no-program", "conditional", "needs-shell", "outside-repository", "redirected-input", "sudo",
    "swaps-program", "always-green", "too-long", "bad-syntax", "not-allowed", "own-runner", "runs-off",
    "left-to-ci", "no-time-left", "no-checkout", "timed-out", "cannot-start", "killed", "withheld-variable",
    "missing-module", "missing-tool", "missing-service", "missing-credential", "missing-dependencies",
    "out-of-resources", "needs-variable", "needs-access", "needs-tool", "too-many-projects",
    "ambiguous-project", "no-project", "project-without-tests", "missing-report", "too-many-reports",
    "unreadable-report", "masked", "missing-lfs-content", "missing-submodule", "missing-ignored-files",
]  # fmt: skip


class Obstacle(Struct, frozen=True):
    """What kept a command from giving a result. `rules/commands/remedies.py` words each kind."""

    kind: ObstacleKind
    names: tuple[str, ...] = ()  # The variable, tool, folder or line of output that it is about.
    detail: str | int = ""  # Such as a limit or a signal.


GapKind = Literal["lfs", "submodule", "ignored"]


class Gap(Struct, frozen=True):
    """What a tree lacked: an LFS file's content, a submodule, or something ignored that the checkout has."""

    kind: GapKind
    path: str

    @classmethod
    def at(cls, kind: GapKind, path: str) -> Gap:
        """With the path as a diff spells it."""
        return cls(kind, os.fsencode(path).decode(errors="backslashreplace").removesuffix("/"))


class StepResult(Struct, frozen=True, kw_only=True):
    """One program of a chain. As in a shell, `exit` is 127 if it is missing and 126 if it cannot start.

    It is negative for a signal, and None at the time limit. `output` is the redacted end of what it printed.
    """

    argv: tuple[str, ...]
    kind: Kind | None
    exit: int | None
    output: str
    results: tuple[Result, ...] = ()
    tally: Tally | None = None  # None when nothing tells how many tests ran.
    exact: bool = False  # The results are all that there were.
    withheld: tuple[str, ...] = ()  # Variables that it was not given and that its output names.
    given: tuple[str, ...] | None = None  # The names of the variables that it had, if it failed.
    replayed_by: str | None = None  # The tool whose build cache gave some of the result.


class Run(Struct, frozen=True, kw_only=True):
    """One attempt at one command on one tree. The steps end with the first that failed.

    `tree` is git's id of the tree, with a suffix if files were swapped in. `key` is the command in a form
    that its spellings share.
    """

    tree: str
    key: str
    attempt: int
    command: str
    commit: str
    side: Side
    in_place: bool
    steps: Annotated[tuple[StepResult, ...], Meta(min_length=1)]
    seconds: float
    workflow_run: int | None = None  # The one that made it, once it is kept.
    gaps: tuple[Gap, ...] = ()

    @property
    def exit(self) -> int | None:
        return self.steps[-1].exit

    @property
    def results(self) -> list[Result]:
        return [result for step in self.steps for result in step.results]

    @property
    def passed_ids(self) -> set[str]:
        return {each.id for each in self.results if each.status == "passed"}

    @property
    def failures(self) -> list[Result]:
        """After a status of 0, a test that both failed and passed was retried by its runner."""
        retried = {r.id for r in self.results if r.status == "passed"} if self.exit == 0 else ()
        return [result for result in self.results if result.bad and result.id not in retried]

    @property
    def green(self) -> bool:
        return self.exit == 0 and not self.failures

    @property
    def tally(self) -> Tally | None:
        tallies = [step.tally for step in self.steps if step.tally]
        return sum(tallies, Tally()) if tallies else None

    @property
    def on_change(self) -> bool:
        """Whether it ran on the change's own code and tests."""
        return self.side in ("head", "test-merge")

    @property
    def summary(self) -> RunSummary:
        return RunSummary(
            command=self.command,
            commit=self.commit,
            side=self.side,
            in_place=self.in_place,
            exit=self.exit,
            seconds=round(self.seconds, 2),
        )


class Revision(Struct, frozen=True):
    commit: str
    tree: str


class Pair(Struct, frozen=True, kw_only=True):
    """The two sides that are compared: the head and the merge base, or a test merge and its first parent."""

    head: str
    merge_base: str
    after: Revision
    before: Revision
    base_dropped_tests: bool = False  # Test files have shrunk between the merge base and `before`.


class Origin(Struct, frozen=True):
    """What a workflow job made its runs for."""

    pull: int
    base: str  # The branch.
    job: str  # With its place in a matrix, since each leg has another toolchain.


class RunSet(Struct, frozen=True, kw_only=True):
    """Runs to hand to a later verification. Encode and decode it with msgspec."""

    version: Literal[1] = 1
    origin: Origin | None = None
    # By `Run.key`. A command that was claimed later may have run on a later test merge.
    pairs: dict[str, Pair] = {}
    runs: tuple[Run, ...] = ()
    experiments: Experiments | None = None

    def without(self, keys: Container[str]) -> RunSet:
        pairs = {key: pair for key, pair in self.pairs.items() if key not in keys}
        runs = tuple(run for run in self.runs if run.key in pairs)
        return RunSet(pairs=pairs, runs=runs, experiments=self.experiments if PROOF in pairs else None)

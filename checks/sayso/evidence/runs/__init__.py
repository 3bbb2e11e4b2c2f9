"""Reruns of declared commands. Nothing is parsed, checked out or started until a rule asks."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Self

from msgspec import Struct

from sayso.description import AdmittedFailure
from sayso.evidence.change.diff import Diff
from sayso.evidence.change.tree import Tree
from sayso.evidence.ci import Ci
from sayso.evidence.proof.coverage_files import CoverageFiles
from sayso.evidence.proof.facts import Experiments
from sayso.evidence.runs.admission import Step, admit
from sayso.evidence.runs.junit_files import Reports
from sayso.evidence.runs.ledger import Ledger
from sayso.evidence.runs.projects import Projects
from sayso.evidence.runs.run import CLEAN_ATTEMPT, Obstacle, Pair, Run, RunSet
from sayso.git import Git
from sayso.policy import Policy
from sayso.report import RunSummary
from sayso.tools.comparison import key_of
from sayso.tools.launchers import identity
from sayso.tools.scripts import cannot_fail, package_folders

if TYPE_CHECKING:
    from sayso.evidence.runs.changed_tests import ChangedTests
    from sayso.evidence.runs.executor import Executor
    from sayso.evidence.runs.sides import On, Sides


class RunSources(Struct, frozen=True):
    """Where results can come from."""

    execute: bool
    loaded: RunSet | None
    reports: Reports
    ci: Ci
    coverage: CoverageFiles
    experiment: bool = True  # Whether, with `execute`, the proof is made too.

    @property
    def reruns(self) -> bool:
        """Whether there are runs of our own, made now or by an earlier job."""
        return self.execute or self.loaded is not None


class Said(Struct, frozen=True):
    """What the description says that bears on every run."""

    test_commands: Sequence[str]
    discloses: Callable[[str, Sequence[str]], bool]  # By the name of the audit.
    failures: Sequence[AdmittedFailure]
    mentions: Callable[[str], bool]


class Runs:
    """Use it in a `with` block: it may hold temporary work trees."""

    def __init__(
        self,
        git: Git,
        diff: Diff,
        base_tip: str,
        policy: Policy,
        sources: RunSources,
        said: Said,
        progress: Callable[[str], None] | None = None,
    ) -> None:
        self._git = git
        self._diff = diff
        self._base_tip = base_tip
        self._policy = policy
        self.progress = progress or (lambda line: None)
        self._cleanup = ExitStack()
        self.head = Tree(git, diff.head)
        self.sources = sources
        self.said = said

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def result(self, command: str, *, on: On = "head", attempt: int = 1) -> Run | Obstacle:
        """The command's run on one side, or why there is none. Spellings of one command share a run."""
        steps = self.steps(command)
        if isinstance(steps, Obstacle):
            return steps
        if self.sources.ci.covers(command):
            return Obstacle("left-to-ci")
        if not self.sources.execute and not self.sources.loaded:
            return Obstacle("runs-off")

        key, ledger = key_of(steps), self._ledger
        pair = ledger.pair_of(key) or (self.sides.pair if self.sources.execute else None)
        if pair is None:
            return Obstacle("runs-off")
        if known := ledger.use(key, self.sides.target(on, pair).tree, attempt):
            return known
        if not self.sources.execute:
            return Obstacle("runs-off")
        ledger.begin(key, self.sides.pair)
        where = self.sides.target(on, self.sides.pair)
        run = self.executor.run(command, steps, where, attempt, self.projects.time_limit(steps))
        if isinstance(run, Run):
            ledger.add(run, self.sides.pair)
        return run

    def experiments(self, make: Callable[[Pair], Experiments | None]) -> Experiments | None:
        """An earlier job's, or else new ones. They are made on the head, whose lines are the diff's."""
        if not self._ledger.experiments and self.sources.execute and self.sources.experiment:
            pair = self.sides.pair_of(self._diff.head, self._diff.base)
            if made := make(pair):
                self._ledger.add_experiments(made, pair)
        return self._ledger.experiments

    def steps(self, command: str) -> tuple[Step, ...] | Obstacle:
        """What would be started, if the trust rules allow it."""
        steps = admit(command, self._policy)
        for step in () if isinstance(steps, Obstacle) else steps:
            launched = step.argv[-len(identity(step.argv)) :][0]  # As in `php bin/phpunit`.
            for program in (step.argv[0], launched):
                change = self._diff.by_path.get(posixpath.normpath(f"{step.folder}/{program}"))
                if change and change.status in ("added", "renamed") and step.kind and "/" in program:
                    return Obstacle("own-runner", (program,))
        return steps

    def cannot_fail(self, command: str) -> bool:
        """Whether a script behind the command succeeds whatever happens."""
        steps, packages = self.steps(command), package_folders(self.head.paths)
        return not isinstance(steps, Obstacle) and any(
            cannot_fail(s, self.head.text, packages) for s in steps
        )

    def is_last_step(self, run: Run) -> bool:
        """Whether the run got to the end of its chain."""
        steps = self.steps(run.command)
        return not isinstance(steps, Obstacle) and len(steps) == len(run.steps)

    @property
    def base_dropped_tests(self) -> bool:
        """Whether a test merge ran that may lack tests which the head has."""
        return any(pair.base_dropped_tests for pair in self._ledger.pairs_used)

    def is_own_module(self, name: str) -> bool:
        """Whether an import names the project's own code, on either side, and not a dependency."""
        if name.startswith((".", "/", "@/", "~/", "#")):
            return not {"node_modules", "dist", "build"}.intersection(name.split("/"))
        return name.replace("/", ".").partition(".")[0] in self._module_names

    @cached_property
    def project_commands(self) -> list[str]:
        """The policy's test commands for this change, or else those detected, the likeliest first."""
        commands = self.projects.test_commands
        return [] if isinstance(commands, Obstacle) else commands

    @cached_property
    def projects(self) -> Projects:
        return Projects(self._policy, self._diff, Tree(self._git, self._diff.base), self.head)

    @property
    def changed(self) -> ChangedTests:
        return self.sides.changed

    @property
    def used(self) -> list[Run]:
        """The runs that verdicts have asked for so far, loaded ones included."""
        return self._ledger.used

    @property
    def head_runs(self) -> list[Run]:
        """The last attempt at each command on the change's own code."""
        tried = [run for run in self.used if run.attempt != CLEAN_ATTEMPT]
        return list({run.key: run for run in tried if run.on_change}.values())

    def saved(self) -> RunSet:
        """With the loaded runs that nothing asked for: a later description may claim them again."""
        return self._ledger.saved()

    def summaries(self) -> tuple[RunSummary, ...]:
        return tuple(run.summary for run in self.used)

    @cached_property
    def _module_names(self) -> set[str]:
        """Names that an import can start with: at the top, under `src` or `lib`, or of a package."""
        names: set[str] = set()
        for path in (*self.head.paths, *self._diff.by_path):
            parts = path.split("/")
            if parts[-1].endswith((".py", ".rb")):
                tops = [0, *(i + 1 for i, part in enumerate(parts[:-1]) if part in ("src", "lib", "tests"))]
                names.update(parts[top].partition(".")[0] for top in tops)
                names.update(parts[1:2] if parts[2:] == ["__init__.py"] else ())
        return names

    @cached_property
    def _ledger(self) -> Ledger:
        if not (loaded := self.sources.loaded):
            return Ledger(RunSet())

        pairs = set(loaded.pairs.values())
        obsolete = {pair for pair in pairs if not self.sides.still_holds(pair)}
        return Ledger(loaded.without({key for key, pair in loaded.pairs.items() if pair in obsolete}))

    @cached_property
    def sides(self) -> Sides:
        from sayso.evidence.runs.sides import Sides  # Most checks have no runs, new or kept.

        return Sides(self._git, self._diff, self._base_tip)

    @cached_property
    def executor(self) -> Executor:
        from sayso.evidence.runs.executor import Executor  # Most checks run nothing.

        # Now, so that no fetch needs the token once the pull request's code has run.
        pair = self.sides.pair
        self._git.obtain(self._diff.base, self._diff.head, pair.before.commit, pair.after.commit)
        reports = self.sources.reports.globs_under(self._git.folder)
        return Executor(self._git, self._policy, self.changed, reports, self.progress, self._cleanup)

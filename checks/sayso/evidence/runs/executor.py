"""Executing commands on the trees of one pull request, within one time budget."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from os.path import lexists

from sayso.evidence.change.filenames import affects_no_test
from sayso.evidence.change.tree import Tree
from sayso.evidence.runs.admission import Step
from sayso.evidence.runs.chain import Chain
from sayso.evidence.runs.changed_tests import ChangedTests
from sayso.evidence.runs.checkout import Checkout
from sayso.evidence.runs.environment import python_roots
from sayso.evidence.runs.run import CLEAN_ATTEMPT, Gap, Obstacle, Run
from sayso.evidence.runs.sides import Target
from sayso.evidence.runs.worktree import Place, borrow, edited_in, work_tree
from sayso.git import Git, GitError
from sayso.policy import Policy
from sayso.report import SIDES
from sayso.tools.comparison import key_of
from sayso.tools.scripts import package_folders
from sayso.words import code


class Executor:
    """Work trees last until `cleanup` is closed, so that later commands find what earlier ones built."""

    def __init__(
        self,
        git: Git,
        policy: Policy,
        changed: ChangedTests,
        reports: Sequence[str],
        tell: Callable[[str], None],
        cleanup: ExitStack,
    ) -> None:
        self._git = git
        self._policy = policy
        self._changed = changed
        self._reports = reports
        self._tell = tell
        self._cleanup = cleanup
        self.seconds_left = policy.time_limits.total
        self._places: dict[str, Place] = {}
        has_files = git.text("rev-parse", "--is-inside-work-tree") == "true"
        self._checkout = Checkout(git, tell) if has_files else None

    def run(
        self, command: str, steps: Sequence[Step], target: Target, attempt: int, limit: float
    ) -> Run | Obstacle:
        if self.seconds_left <= 0:
            return Obstacle("no-time-left")
        run_in = partial(self._run_in, command, steps, target, attempt, limit)
        try:
            checkout = self._checkout if attempt != CLEAN_ATTEMPT else None
            if checkout and self._may_use(checkout, target):
                return self._in_place(checkout, target, run_in)
            return run_in(self._work_tree(target))
        except (GitError, OSError) as error:
            return Obstacle("no-checkout", (str(error),), SIDES[target.side])

    def _may_use(self, checkout: Checkout, target: Target) -> bool:
        is_change = target.side in ("head", "test-merge")
        return is_change and checkout.reserve(self._cleanup) and checkout.is_clean_at(target.commit)

    def _in_place(
        self, checkout: Checkout, target: Target, run_in: Callable[[Place], Run | Obstacle]
    ) -> Run | Obstacle:
        """The run counts only if nobody else changed the code under it."""
        paths, gaps = Tree(self._git, target.commit).paths, tuple(checkout.gaps())
        place = Place(checkout.root, checkout.root, python_roots(paths), package_folders(paths), gaps=gaps)
        with checkout.lent(target.commit) as loan:
            run = run_in(place)
        edited = [path for path in loan.edited if not affects_no_test(path)]
        if not loan.moved and not edited:
            return run
        self._tell("The checkout changed during the run, so the command is run in a work tree too.")
        place = self._work_tree(target)
        again = run_in(place)
        if loan.moved:
            return again
        own_edits = tuple(f"{path}/" for path in edited_in(place.root))
        return run if all(f"{path}/".startswith(own_edits) for path in edited) else again

    def _run_in(
        self, command: str, steps: Sequence[Step], target: Target, attempt: int, limit: float, place: Place
    ) -> Run | Obstacle:
        seconds = min(limit, self.seconds_left)
        if seconds <= 0:
            return Obstacle("no-time-left")
        self._tell(f"Running {code(command)} {'again ' if attempt > 1 else ''}on {SIDES[target.side]}")
        started = time.monotonic()
        results = tuple(Chain(place, self._policy.test_env, self._reports, started + seconds).run(steps))
        seconds = time.monotonic() - started
        self.seconds_left -= seconds
        ending = "timed out" if results[-1].exit is None else f"ended with status {results[-1].exit}"
        self._tell(f"{code(command)} {ending} after {seconds:.1f} s")
        return Run(
            tree=target.tree,
            key=key_of(steps),
            attempt=attempt,
            command=command,
            commit=target.commit,
            side=target.side,
            in_place=place.in_place,
            steps=results,
            seconds=seconds,
            # The command may have built for itself what the work tree started without.
            gaps=tuple(g for g in place.gaps if g.kind != "ignored" or not lexists(place.root / g.path)),
        )

    def _work_tree(self, target: Target) -> Place:
        if target.tree not in self._places:
            self._places[target.tree] = self.new_work_tree(target)
        return self._places[target.tree]

    def new_work_tree(self, target: Target) -> Place:
        """One that no other command shares, so that its files can be edited."""
        self._git.require(target.commit, *([target.swap.commit] if target.swap else []))
        checkout, paths = self._checkout, Tree(self._git, target.commit).paths
        root, gaps = self._cleanup.enter_context(work_tree(self._git, target.commit, target.swap))
        if checkout:
            borrow(checkout.root, checkout.untracked(), root, compiled=not self._changed.changes_native_code)
            gaps += [Gap.at("ignored", path) for path in checkout.ignored() if not lexists(root / path)]
        old_tests = target.side in ("base", "old-tests-on-head")
        absent = frozenset(path for path in self._changed.files if old_tests and not (root / path).exists())
        installed = checkout.root if checkout else None
        return Place(root, installed, python_roots(paths), package_folders(paths), absent, tuple(gaps))

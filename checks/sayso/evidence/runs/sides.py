"""The trees that commands run on."""

from __future__ import annotations

import hashlib
from functools import cached_property
from typing import Literal, NamedTuple

from sayso.evidence.change.diff import Diff
from sayso.evidence.change.testcode import may_hold_tests
from sayso.evidence.runs.changed_tests import ChangedTests
from sayso.evidence.runs.run import Pair, Revision
from sayso.evidence.runs.worktree import Swap
from sayso.git import Git, fields
from sayso.report import Side

On = Literal["head", "base", "new-tests-on-base", "old-tests-on-head"]


class Target(NamedTuple):
    side: Side
    commit: str
    tree: str  # As in `Run`.
    swap: Swap | None = None


class Sides:
    def __init__(self, git: Git, diff: Diff, base_tip: str) -> None:
        self._git = git
        self._diff = diff
        self._base_tip = base_tip
        self.changed = ChangedTests(diff)

    @cached_property
    def pair(self) -> Pair:
        """The test merge and its first parent if that is checked out; else the head and the merge base."""
        return self.pair_of(*self._test_merge() or (self._diff.head, self._diff.base))

    def pair_of(self, after: str, before: str) -> Pair:
        git, diff = self._git, self._diff
        return Pair(
            head=diff.head,
            merge_base=diff.base,
            after=Revision(after, git.text("rev-parse", f"{after}^{{tree}}")),
            before=Revision(before, git.text("rev-parse", f"{before}^{{tree}}")),
            base_dropped_tests=before != diff.base and _drops_tests(git, diff.base, before),
        )

    def still_holds(self, pair: Pair) -> bool:
        """Whether an earlier job's pair is about this change. The base may have moved on since."""
        same_change = (pair.head, pair.merge_base) == (self._diff.head, self._diff.base)
        return same_change and self._is_on_base(pair.before.commit)

    def target(self, on: On, pair: Pair) -> Target:
        after, before, changed = pair.after, pair.before, self.changed
        if on == "head":
            return Target("head" if after.commit == pair.head else "test-merge", after.commit, after.tree)
        if on == "base":
            return Target(on, before.commit, before.tree)
        own, other = (before, after) if on == "new-tests-on-base" else (after, before)
        files = changed.files if on == "new-tests-on-base" else changed.files + changed.configuration
        if not files and not changed.inline:
            return Target(on, own.commit, own.tree)
        digest = hashlib.sha256(repr((other.tree, files, changed.inline)).encode()).hexdigest()[:16]
        return Target(on, own.commit, f"{own.tree}+{digest}", Swap(other.commit, files, changed.inline))

    def _test_merge(self) -> tuple[str, str] | None:
        checkout = self._git.info("HEAD^{commit}")
        # The raw commit, since a shallow clone hides the parents from every other command.
        raw = (checkout and self._git.read(checkout.id)) or b""
        header = raw.partition(b"\n\n")[0].decode(errors="replace")
        parents = [line.removeprefix("parent ") for line in header.split("\n") if line.startswith("parent ")]
        # After a change of base, GitHub can still hand out the test merge with the old one.
        if checkout and parents[1:] == [self._diff.head] and self._is_on_base(parents[0]):
            return checkout.id, parents[0]
        return None

    def _is_on_base(self, commit: str) -> bool:
        """Whether it lies between the merge base and the base's tip."""
        return commit == self._diff.base or all(
            self._git.call("merge-base", "--is-ancestor", older, newer).returncode == 0
            for older, newer in ((self._diff.base, commit), (commit, self._base_tip))
        )


def _drops_tests(git: Git, old: str, new: str) -> bool:
    done = git.call("diff-tree", "-r", "-z", "--numstat", "--no-renames", old, new)
    counts = [entry.split("\t", 2) for entry in fields(done.stdout)]
    return bool(done.returncode) or any(gone != "0" and may_hold_tests(path) for _, gone, path in counts)

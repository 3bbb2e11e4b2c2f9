"""The base's tests on the head's code: what a green run would have shown, had the tests been left alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sayso.evidence.runs import Runs
from sayso.evidence.runs.causes import stopped
from sayso.evidence.runs.find_test import bare
from sayso.evidence.runs.run import Obstacle, Run
from sayso.rules.commands.blame import machine_fault, what_worked
from sayso.rules.commands.surroundings import difference
from sayso.tools.results import Result

Fate = Literal["silenced", "removed", "rewritten"]
ACTS: dict[Fate, str] = {"silenced": "skips or deselects", "removed": "removes", "rewritten": "rewrites"}
_DISCLOSED_AS: dict[Fate, tuple[str, ...]] = {
    "silenced": ("test-skipped", "test-removed"),
    "removed": ("test-removed",),
    "rewritten": ("test-removed", "assertion-weakened"),
}


class OldFailure(NamedTuple):
    """A test of the base that fails on the change's code, and what the change did with it."""

    result: Result
    fate: Fate
    disclosed: bool
    was_red: bool  # It fails on the base too, so the change did not break it.


def old_failures(runs: Runs, head: Run) -> list[OldFailure] | Obstacle:
    if not _is_worth_running(runs, head):
        return []
    old = runs.result(head.command, on="old-tests-on-head")
    if isinstance(old, Obstacle):
        return old
    if old.exit is None:
        return stopped(old.steps[-1]) or []
    still_failing = {each.id for each in head.failures}
    failures = [e for e in old.failures if e.id not in still_failing and not machine_fault(runs, old, e)]
    if not failures:
        return []
    base = runs.result(head.command, on="base")
    again = runs.result(head.command, on="old-tests-on-head", attempt=2)
    if isinstance(base, Obstacle):
        return base
    if isinstance(again, Obstacle):
        return again
    if gap := difference(runs, again, base, failures):
        return gap
    worked, red = what_worked(base.results), {each.id for each in base.failures}
    steady = {each.id for each in again.failures} & (worked | red)
    return list(_with_fates(runs, head, [each for each in failures if each.id in steady], red - worked))


def _with_fates(runs: Runs, head: Run, failures: Sequence[Result], red: set[str]) -> Iterator[OldFailure]:
    now = {bare(each.id) for each in head.results}
    skipped = {each.id for each in head.results if each.status == "skipped"}
    elsewhere = {bare(each.name) for each in head.results if each.status == "passed"}
    for each in failures:
        fate: Fate = "rewritten"
        if each.name and runs.changed.hides(bare(each.name), each.file):
            fate = "silenced"
        elif each.name and runs.changed.removes(bare(each.name), each.file):
            fate = "rewritten" if bare(each.name) in elsewhere else "removed"
        elif each.id in skipped or (bare(each.id) not in now and runs.changed.keeps(each)):
            fate = "silenced"
        yield OldFailure(each, fate, _disclosed(runs, each, fate), each.id in red)


def _is_worth_running(runs: Runs, head: Run) -> bool:
    if not runs.changed.alters_old_tests:
        return False
    # Something must tell which tests still run: results, or a script that plainly runs none.
    return bool(head.results or (runs.changed.configuration and runs.cannot_fail(head.command)))


def _disclosed(runs: Runs, test: Result, fate: Fate) -> bool:
    names = [name for name in (bare(test.name), test.file) if name]
    return any(runs.said.discloses(audit, names) for audit in _DISCLOSED_AS[fate])

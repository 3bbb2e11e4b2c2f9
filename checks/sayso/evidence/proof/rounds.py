"""Undoing each of some functions against the tests of one survey, and checking the answers in doubt."""

from __future__ import annotations

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from sayso.evidence.proof.bench import Bench, Lab
from sayso.evidence.proof.survey import Survey
from sayso.evidence.proof.trial import Seen, Trial
from sayso.evidence.runs.admission import Step
from sayso.evidence.runs.causes import environmental
from sayso.tools.tool import Pick
from sayso.words import code

MAX_BENCHES = 8
TRIALS_PER_BENCH = 3  # With fewer, another work tree and its rehearsal cost more than they save.


class Round:
    """The trials are made in their order."""

    def __init__(self, lab: Lab, survey: Survey, trials: Sequence[Trial]) -> None:
        self._lab = lab
        self._survey = survey
        self._touched = {each.case.name for each in lab.runs.changed.touched}
        self._steps = {each: each.steps(survey, self._is_changed) for each in trials}

    def run(self, need_the_change: set[str]) -> None:
        """The tests that `need_the_change` fail on the base's code, so their failures are not doubted."""
        with ThreadPoolExecutor(MAX_BENCHES) as pool:
            try:
                benches = self._benches(pool)
                left = self._side_by_side(pool, benches) if benches[1:] else list(self._steps)
            except BaseException:
                self._lab.cancel.set()
                raise
        for each in left:
            self._undo(each, self._lab.bench(), self._steps[each])
        self._widen()
        failed = [each for each in self._steps if each.seen.outcome == "failed"]
        doubted = [each for each in failed if need_the_change.isdisjoint(each.seen.tests)]
        self._rule_out_order(doubted)
        self._rule_out_chance(doubted)

    def _widen(self) -> None:
        """A function that only one test reached may have run once for all of them."""
        survey, picking = self._survey, self._survey.suite.picking
        for each, steps in self._steps.items():
            narrow = steps != survey.steps and picking and not picking.isolates_files
            if each.seen.outcome == "passed" and narrow and each.is_reached_once(survey) and self._has_time:
                seen, run = each.run(self._lab.bench(), survey, survey.steps)
                if seen.outcome == "failed":
                    self._steps[each] = survey.steps
                    each.record(seen, survey, run)

    def _rule_out_order(self, trials: Sequence[Trial]) -> None:
        """A test that was picked out of its file may have failed only for want of the ones before it."""
        survey = self._survey
        picked = [each for each in trials if self._steps[each] != survey.steps]
        steps = survey.suite.only(sorted({pick for each in picked for pick in each.witnesses(survey)}))
        dependent = self._failing_anyway(picked, steps) if steps else []
        for each in dependent:
            self._steps[each], each.seen = survey.steps, Seen("no-time")
            self._undo(each, self._lab.bench(), survey.steps)
        # Or for something that its first run left behind.
        for each in self._failing_anyway(dependent, survey.steps):
            each.seen = Seen("unrepeatable", each.seen.tests)

    def _failing_anyway(self, trials: Sequence[Trial], steps: tuple[Step, ...]) -> list[Trial]:
        """Those whose failed tests also fail in these steps with nothing undone."""
        failed = [each for each in trials if each.seen.outcome == "failed"]
        if not failed or self._lab.seconds_left <= 0:
            return []
        red = {each.id for each in self._lab.bench().run(steps, self._survey.limit).failures}
        return [each for each in failed if red.issuperset(each.seen.tests)]

    def _rule_out_chance(self, trials: Sequence[Trial]) -> None:
        """An old test passed with the old function before, so it must fail twice to count."""
        for each in trials:
            by_old_tests = not any(name in test for test in each.seen.tests for name in self._touched)
            if each.seen.outcome == "failed" and each.subject.old and by_old_tests and self._has_time:
                seen, run = each.run(self._lab.bench(), self._survey, self._steps[each])
                if seen.outcome == "passed":
                    each.record(seen, self._survey, run)

    @property
    def _has_time(self) -> bool:
        return self._lab.seconds_left > self._survey.run.seconds

    def _is_changed(self, pick: Pick) -> bool:
        own = pick.name.replace(".", ":").rpartition(":")[2]
        return own in self._touched if own else pick.path in self._lab.runs.changed.files

    def _benches(self, pool: ThreadPoolExecutor) -> list[Bench]:
        """One for each core, if it pays and the tests still pass while they run on all of them at once."""
        lab, survey, picking = self._lab, self._survey, self._survey.suite.picking
        wanted = min(_cores(), len(self._steps) // TRIALS_PER_BENCH, MAX_BENCHES)
        if wanted < 2 or not picking or picking.builds_in or lab.seconds_left < 3 * survey.run.seconds:
            return [lab.bench()]
        benches = [lab.bench("head", number) for number in range(wanted)]
        picks = survey.picks(wire for each in self._steps for wire in each.wires)
        rehearsal = survey.suite.only(sorted(picks or ())) or survey.steps
        runs = list(pool.map(lambda each: each.run(rehearsal, survey.limit), benches))
        clash = any(run.exit is None or {each.id for each in run.failures} - survey.red for run in runs)
        return benches[:1] if clash else benches

    def _side_by_side(self, pool: ThreadPoolExecutor, benches: Sequence[Bench]) -> list[Trial]:
        """Returns those that must be tried alone."""
        waiting: SimpleQueue[Trial | None] = SimpleQueue()
        for each in (*self._steps, *(None for _ in benches)):
            waiting.put(each)

        def work(bench: Bench) -> list[Trial]:
            taken = iter(waiting.get, None)
            return [each for each in taken if not self._undo(each, bench, self._steps[each], alone=False)]

        return [each for left in pool.map(work, benches) for each in left]

    def _undo(self, trial: Trial, bench: Bench, steps: tuple[Step, ...], *, alone: bool = True) -> bool:
        """False if it may have failed over something that another run held, such as a port."""
        lab = self._lab
        if lab.seconds_left <= 0 or lab.cancel.is_set():
            trial.record(Seen("no-time"), self._survey)
            return True
        lab.runs.progress(f"Running the tests without the change to {code(trial.subject.piece.name)}")
        seen, run = trial.run(bench, self._survey, steps)
        messages = [each.message for each in run.failures] if run and not alone else []
        if any(environmental(each, (), lab.runs.is_own_module) for each in messages):
            return False
        trial.record(seen, self._survey, run)
        return True


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

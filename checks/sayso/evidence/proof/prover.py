"""The order of the experiments. The tests nearest the change come first, since they settle most of it."""

from __future__ import annotations

import time
from collections.abc import Sequence
from pathlib import PurePosixPath

from sayso.evidence.change.testcode import is_test_path, may_hold_tests, tests_in
from sayso.evidence.proof.bench import Lab
from sayso.evidence.proof.beside_base import BesideBase
from sayso.evidence.proof.facts import Experiments
from sayso.evidence.proof.misfits import Misfits
from sayso.evidence.proof.rounds import Round
from sayso.evidence.proof.subjects import ChangedFile, Subject
from sayso.evidence.proof.suites import Suite, suites_for
from sayso.evidence.proof.survey import Survey, survey
from sayso.evidence.proof.trial import Seen, Trial
from sayso.evidence.proof.wires import Wires
from sayso.evidence.runs import Runs
from sayso.evidence.runs.admission import Step
from sayso.evidence.runs.run import Pair
from sayso.git import GitError
from sayso.policy import Policy
from sayso.tools.tool import Pick
from sayso.words import code

DEFAULT_SECONDS = 60
QUICK_SECONDS = 3  # A suite this quick is not worth taking apart.
FEW_FILES = 20  # A suite of so few test files is likely to be quick,
FIRST_SHARE = 0.25  # so it gets this share of the time to run whole, before it is taken apart.
MAX_NEAR_FILES = 30


def prove(
    runs: Runs, files: Sequence[ChangedFile], subjects: Sequence[Subject], policy: Policy, pair: Pair
) -> Experiments | None:
    """None if the change has nothing to try, or no test could be started."""
    started = time.monotonic()
    if not runs.changed.touched and not any(each.alters_code for each in files):
        return None
    paths = [*(each.path for each in files), *runs.changed.files]
    if not (suites := [each for each in suites_for(runs, runs.head) if any(map(each.may_run, paths))]):
        return None
    claimed = sum(run.seconds for run in runs.head_runs)
    seconds = min(policy.proof.time_limit or max(DEFAULT_SECONDS, claimed), runs.executor.seconds_left)
    prover = Prover(Lab(runs, pair, policy.test_env, started + seconds), subjects)
    try:
        prover.work_through(suites)
    except (GitError, OSError):
        prover.give_up()
    spent = time.monotonic() - started
    runs.executor.seconds_left -= spent
    return prover.facts(suites, spent)


class Prover:
    def __init__(self, lab: Lab, subjects: Sequence[Subject]) -> None:
        self._lab = lab
        self._head = lab.runs.head
        self._changed = lab.runs.changed
        self._untried = [each for each in subjects if not each.file.after.undoing.tripwire]
        subjects = [each for each in subjects if each.file.after.undoing.tripwire]
        self._wires = Wires(subjects)
        misfits = Misfits(self._changed.changed_lines, (each.piece.own_name for each in subjects))
        self._trials = [Trial(s, self._wires.of[s], self._wires.is_exact(s), misfits) for s in subjects]
        self._beside_base = BesideBase(lab, subjects, misfits)
        self._surveys: list[Survey] = []

    def work_through(self, suites: Sequence[Suite]) -> None:
        for trial in self._trials:
            if any(each.may_run(trial.subject.file.path) for each in suites):
                trial.seen = Seen("no-time")
        waiting = []
        for suite in suites:
            near = self._near(suite)
            if near and self._is_small(suite) and self._try(suite, suite.steps, share=FIRST_SHARE):
                continue
            if near:
                self._try(suite, near)
            waiting.append(suite)
        for suite in waiting:
            known = suite.claimed.seconds if suite.claimed else 0
            if not self._surveys or (known < self._lab.seconds_left and self._wants_whole(suite)):
                self._try(suite, suite.steps)

    def give_up(self) -> None:
        """There is no work tree to try the rest in."""
        for trial in self._trials:
            if trial.seen.outcome == "no-time":
                trial.seen = Seen("no-baseline")

    def facts(self, suites: Sequence[Suite], seconds: float) -> Experiments | None:
        if self._surveys and all(each.run.exit in (126, 127) for each in self._surveys):
            return None
        used = [each for each in self._surveys if each.finished]
        widest = {each.suite: each for each in used}
        complete = all(each in widest and widest[each].steps == each.steps for each in suites)
        reached = {wire for each in self._surveys for wire in each.trips}
        counted = {each.subject for each in self._trials if self._saw_all_of(each.subject, used)}
        ran = {each.id for survey in used for each in survey.run.results if each.status != "skipped"}
        tallies = [each.run.tally for each in widest.values() if each.run.tally and not each.run.results]
        return Experiments(
            undone=(*(each.fact() for each in self._trials), *(s.fact("no-language") for s in self._untried)),
            on_base=self._beside_base.rows(complete),
            unrun_lines=tuple(self._wires.unrun_lines(counted, reached)),
            broken=tuple(self._beside_base.broken),
            commands=tuple(dict.fromkeys(suite.spelled(each.steps) for suite, each in widest.items())),
            complete=complete,
            left_out=any(each.leaves_out for each in widest.values()),
            tests_run=len(ran) + sum(each.passed + each.failed for each in tallies),
            seconds=round(seconds, 2),
        )

    def _wants_whole(self, suite: Suite) -> bool:
        """A green run for a claim shows that no test is broken, so only a gap is worth another."""
        near = [each for each in self._surveys if each.suite is suite]
        if not near or not suite.claimed or not suite.claimed.green:
            return True
        guarded = all(each.seen.outcome == "failed" for each in self._trials)
        return not (guarded and self._beside_base.tried_all and self._wires.all_in(near[0].trips))

    def _saw_all_of(self, subject: Subject, surveys: Sequence[Survey]) -> bool:
        own = [each for each in surveys if each.suite.may_run(subject.file.path)]
        return bool(own) and all(each.usable and each.exact and not self._is_blind(each) for each in own)

    def _near(self, suite: Suite) -> tuple[Step, ...] | None:
        """The changed test files, and those named after a changed file. None if that saves nothing."""
        if not suite.picking or (suite.claimed and suite.claimed.seconds < QUICK_SECONDS):
            return None
        if suite.picking.has_slow_rest:
            return suite.only([Pick(suite.folder)])
        every = self._files_of(suite)
        stems = {_stem(each.subject.file.path) for each in self._trials}
        near = [path for path in every if path in self._changed.files]
        near += [path for path in every if _stem(path) in stems and path not in near][:MAX_NEAR_FILES]
        near = [path for path in near if tests_in(path, self._head.text(path) or "")]
        steps = suite.only([Pick(path) for path in near])
        return None if steps == suite.only([Pick(path) for path in every]) else steps

    def _is_small(self, suite: Suite) -> bool:
        known_slow = suite.claimed or (suite.picking and suite.picking.has_slow_rest)
        return not known_slow and len(self._files_of(suite)) <= FEW_FILES

    def _files_of(self, suite: Suite) -> list[str]:
        return [p for p in self._head.paths if is_test_path(p) and may_hold_tests(p) and suite.holds(p)]

    def _try(self, suite: Suite, steps: tuple[Step, ...], share: float = 1) -> bool:
        """False if the tests did not finish in their `share` of the time."""
        lab = self._lab
        if lab.seconds_left <= 0:
            return False
        lab.runs.progress(f"Running {code(suite.spelled(steps))} to see which changes it reaches")
        bench = lab.bench(builds_in=suite.picking.builds_in if suite.picking else "")
        found = survey(bench, suite, steps, self._wires, share * lab.seconds_left)
        if share < 1 and found.run.exit is None:
            return False
        self._surveys.append(found)
        if found.finished:
            self._beside_base.find_broken(found)
            if (base := self._beside_base.try_new_tests(found)) and self._is_whole_change():
                self._trials[0].take_from(base, found)
        blind = self._is_blind(found)
        for each in self._trials:
            each.note(found, blind)
        if waiting := sorted((each for each in self._trials if each.needs(found)), key=self._rank):
            Round(lab, found, waiting).run(self._beside_base.need_the_change)
        return True

    def _is_whole_change(self) -> bool:
        """Whether the base's code is the head's with the one changed function undone."""
        if len(self._trials) != 1:
            return False
        subject = self._trials[0].subject
        return self._changed.code_files == [subject.file.path] and subject.is_all_of_its_change

    def _rank(self, trial: Trial) -> tuple[bool, int]:
        subject = trial.subject
        return not self._lab.runs.said.mentions(subject.piece.own_name), -len(subject.changed_lines)

    def _is_blind(self, found: Survey) -> bool:
        """Whether a test that may well be about the change did not load."""
        stems = {_stem(each.subject.file.path) for each in self._trials}
        unloaded = (each.file for each in found.run.failures if each.status == "unloadable")
        return any(not file or file in self._changed.files or _stem(file) in stems for file in unloaded)


def _stem(path: str) -> str:
    """What a source file and its tests are both named after."""
    words = PurePosixPath(path).name.partition(".")[0].strip("_")
    return words.removeprefix("test_").removesuffix("_test")

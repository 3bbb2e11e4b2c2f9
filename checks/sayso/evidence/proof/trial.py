"""The experiment on one function: undo it, run the tests that reach it, and see how they fail."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sayso.evidence.proof.bench import Bench
from sayso.evidence.proof.facts import Undone, UndoneOutcome
from sayso.evidence.proof.misfits import Misfits, line_of
from sayso.evidence.proof.subjects import Subject
from sayso.evidence.proof.survey import Survey
from sayso.evidence.runs.admission import Step
from sayso.evidence.runs.causes import is_import_error, stopped
from sayso.evidence.runs.run import Run
from sayso.languages.syntax.reverted import Form
from sayso.languages.undoing import Undoing
from sayso.tools.output_text import telling_line
from sayso.tools.results import Result
from sayso.tools.tool import Pick

# With these, no tests have been run on it yet.
_UNTOUCHED = ("no-suite", "no-baseline", "no-time")
# These give way only to a failure.
_OPEN = ("misfit", "new-signature", "body-passed", "already-red", "unrepeatable", "crashed", "timed-out")
# No other tests can change these.
_FINAL = ("failed", "unbuilt", "no-neutral")
_CACHED = re.compile(r"(?i)cache|memoi[sz]e")


class Seen(NamedTuple):
    outcome: UndoneOutcome
    tests: Sequence[str] = ()
    detail: str = ""
    body_only: bool = False


@dataclass(eq=False)
class Trial:
    """What is known of one subject. It grows with each survey."""

    subject: Subject
    wires: list[int]
    exact: bool  # Whether it cannot run without tripping one of them.
    misfits: Misfits
    seen: Seen = field(default_factory=lambda: Seen("no-suite"))
    _tried: set[Pick] = field(default_factory=set)
    _passed: set[str] = field(default_factory=set)

    def note(self, survey: Survey, blind: bool) -> None:
        """What the survey shows by itself. `blind` says that some of its tests did not load."""
        if not self._is_subject_to(survey):
            return
        outcome, picks = self.seen.outcome, survey.picks(self.wires)
        if survey.ran_nothing and not survey.usable:
            self.seen = Seen("unreached") if outcome in _UNTOUCHED else self.seen
        elif not survey.usable:
            more_tests = survey.reaches(self.wires) and not (picks and picks <= self._tried)
            if outcome in _UNTOUCHED or (more_tests and outcome not in _OPEN):
                self.seen = Seen("no-baseline" if survey.finished or survey.run.exit else "no-time")
        elif self._is_unreached(survey) and outcome in (*_UNTOUCHED, "unreached"):
            self.seen = Seen("no-baseline" if blind else "unreached")

    def needs(self, survey: Survey) -> bool:
        """Whether the survey has tests that it has not been tried with."""
        if not self._is_subject_to(survey) or not survey.usable:
            return False
        if self._is_unreached(survey) and not self.subject.is_redecorated:
            return False
        picks = self._picks(survey)
        return not (picks <= self._tried if picks else survey.passed and survey.passed <= self._passed)

    def steps(self, survey: Survey, first: Callable[[Pick], object]) -> tuple[Step, ...]:
        """The tests that reach it and have not been tried, the likeliest to fail first."""
        picks = sorted((self._picks(survey) or set()) - self._tried, key=lambda each: (not first(each), each))
        return survey.suite.only(picks) or survey.steps

    def run(self, bench: Bench, survey: Survey, steps: tuple[Step, ...]) -> tuple[Seen, Run | None]:
        """Tries each form until one gives an answer. If none does, the most telling attempt is returned."""
        best: tuple[Seen, Run | None] = Seen("no-neutral"), None
        for form in self.subject.undone():
            seen, run = self._run_form(form, bench, survey, steps)
            if seen.outcome not in ("unbuilt", "misfit", "new-signature", "body-passed"):
                return seen, run
            if best[0].outcome != "body-passed":
                best = seen, run
        return best

    def is_reached_once(self, survey: Survey) -> bool:
        """Then its result may be kept, as a singleton's is, and serve tests that trip nothing."""
        return len(self._picks(survey) or ()) == 1

    def witnesses(self, survey: Survey) -> set[Pick]:
        """The tests that failed without it, if they were picked one by one."""
        failed = self.seen.tests if self.seen.outcome == "failed" else ()
        return {pick for pick in self._picks(survey) or () if any(_is(pick, each) for each in failed)}

    def take_from(self, run: Run, survey: Survey) -> None:
        """`run` was made for another purpose, on the very code that undoing the subject would give."""
        if (seen := self._read(run, survey)).outcome == "failed" and set(seen.tests) & survey.passed:
            self.seen = seen

    def record(self, seen: Seen, survey: Survey, run: Run | None = None) -> None:
        if seen.outcome == "passed":
            self._tried |= survey.picks(self.wires) or set()
            self._passed |= {each.id for each in run.results} if run else set()
            if survey.reaches(self.wires) or self.seen.outcome == "passed":
                names = sorted(_id_of(each, self._passed) for each in self._tried)
                seen = Seen("passed", names or sorted(self._passed))
            else:
                seen = Seen("unreached" if self._is_unreached(survey) else "unseen")
        if seen.outcome == "failed" or self.seen.outcome not in _OPEN:
            self.seen = seen

    def fact(self) -> Undone:
        return self.subject.fact(*self.seen)

    def _is_subject_to(self, survey: Survey) -> bool:
        return self.seen.outcome not in _FINAL and survey.suite.may_run(self.subject.file.path)

    def _is_unreached(self, survey: Survey) -> bool:
        return self.exact and survey.exact and not survey.reaches(self.wires)

    def _picks(self, survey: Survey) -> set[Pick] | None:
        """None if any test may depend on it, as on a constant or a cached result."""
        subject = self.subject
        cached = any(map(_CACHED.search, subject.now.decorators))
        shared = subject.piece.kind == "constant" or cached or subject.is_redecorated
        return survey.picks(self.wires) if survey.exact and not shared else None

    def _run_form(
        self, form: Form, bench: Bench, survey: Survey, steps: tuple[Step, ...]
    ) -> tuple[Seen, Run]:
        texts = {self.subject.file.path: form.text}
        run = bench.run(steps, survey.limit, texts, stop_early=True)
        if steps != survey.steps and not run.results and not stopped(run.steps[-1]):
            steps = survey.steps  # The runner did not take our choice of tests.
            run = bench.run(steps, survey.limit, texts, stop_early=True)
        seen = self._read(run, survey)
        # It may have stopped at a failure that shows nothing, before one that does.
        in_vain = seen.outcome == "misfit" and not form.fits
        if seen.outcome != "failed" and any(each.name for each in run.failures) and not in_vain:
            run = bench.run(steps, survey.limit, texts)
            seen = self._read(run, survey)
        if seen.outcome == "failed" and not form.fits:
            return Seen("new-signature"), run
        if seen.outcome == "passed" and not form.whole:
            return Seen("body-passed"), run
        return seen._replace(body_only=not form.whole), run

    def _read(self, run: Run, survey: Survey) -> Seen:
        last = run.steps[-1]
        if last.exit is None:
            return Seen("timed-out" if run.seconds >= survey.limit else "no-time")
        failures = [each for each in run.failures if each.id not in survey.red]
        if not survey.run.results and _fails_unnamed(run):
            failures = [Result("", "", "failed", None, last.output)]
        flaws = {each: self._flaw(each) for each in failures}
        # A test that did not pass with the change is no witness, unless its file or its fixture now fails.
        real = [
            each for each in failures if each.id in survey.passed or not each.name or each.status == "error"
        ]
        if real := [each for each in real if not flaws[each]]:
            return Seen("failed", [each.id for each in real if each.id])
        if flaw := next(filter(None, flaws.values()), None):
            return flaw
        passed = run.passed_ids
        if passed & (survey.red - survey.flaky) or (run.failures and not passed):
            return Seen("already-red", sorted(survey.red & {each.id for each in run.results}))
        ended_well = run.exit == 0 or bool(run.failures) or _only_too_little_coverage(survey, last.output)
        if ended_well and not failures and (passed & (survey.passed | survey.flaky) or not survey.passed):
            return Seen("passed")
        unbuilt = len(run.steps) < len(survey.steps) or re.search(self._undoing.unbuilt, last.output)
        return Seen("unbuilt" if unbuilt else "crashed", detail=telling_line(last.output))

    def _flaw(self, failure: Result) -> Seen | None:
        """Why the failure says nothing of behaviour."""
        text, parsed = failure.message, self.subject.file.after.parsed
        found = re.search(self._undoing.unbuilt, text)
        # A parser raises `SyntaxError` itself.
        if found and not (failure.name and found[0].encode() in parsed.data):
            return Seen("unbuilt", detail=line_of(found))
        # Hollowing takes no name away, but it can keep a module from loading.
        may_misfit = self.subject.old or (is_import_error(text) and not failure.name)
        if may_misfit and (line := self.misfits.line_in(text, [self.subject])):
            return Seen("misfit", detail=line)
        return Seen("crashed") if not failure.name and not text else None

    @property
    def _undoing(self) -> Undoing:
        return self.subject.file.after.undoing


def _id_of(pick: Pick, ids: Iterable[str]) -> str:
    """As its runner calls it, if it is one test."""
    return min((each for each in ids if _is(pick, each)), default="::".join(filter(None, pick)))


def _is(pick: Pick, test: str) -> bool:
    """Whether the pick names this test, or the one that it is a case of."""
    return bool(pick.name) and any(f"::{pick.name}{end}" in f"::{test}\n" for end in "\n[/")


def _only_too_little_coverage(survey: Survey, output: str) -> bool:
    pattern = survey.suite.tool and survey.suite.tool.closing.below_threshold
    return bool(pattern and re.search(pattern, output))


def _fails_unnamed(run: Run) -> bool:
    """Whether a test failed under a runner that only counts them, or in a plain script."""
    asserted = run.exit != 0 and "AssertionError" in run.steps[-1].output
    return not run.results and bool((run.tally and run.tally.failed) or asserted)

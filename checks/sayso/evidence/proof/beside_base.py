"""The change's tests beside the base: which new ones need the change, and which ones the change breaks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from sayso.evidence.change.testcode import TestCase, tests_in
from sayso.evidence.proof.bench import Lab
from sayso.evidence.proof.facts import Breakage, OnBase, OnBaseOutcome
from sayso.evidence.proof.misfits import Misfits
from sayso.evidence.proof.subjects import Subject, novelties
from sayso.evidence.proof.survey import Survey, files_of
from sayso.evidence.runs.causes import environmental, is_comparison, stopped
from sayso.evidence.runs.changed_tests import Written
from sayso.evidence.runs.find_test import bare, results_of
from sayso.evidence.runs.run import Run
from sayso.evidence.runs.sides import On
from sayso.languages.syntax.pieces import WORD
from sayso.tools.output_text import telling_line
from sayso.tools.results import Result
from sayso.tools.tool import Pick
from sayso.words import shorten

MOST_UNNAMED = 20
MOST_BROKEN = 50


class BesideBase:
    def __init__(self, lab: Lab, subjects: Sequence[Subject], misfits: Misfits) -> None:
        self._lab = lab
        self._subjects = subjects
        self._misfits = misfits
        self._novelties = novelties(subjects)
        self._changed = lab.runs.changed
        self._new = set(self._changed.new)
        self._written: dict[Written, OnBase] = {}
        self._unnamed: dict[str, OnBase] = {}
        self._files_tried: set[str] = set()
        self._compared: set[str] = set()
        self._only_counted = False  # Whether some runner names no test.
        self.broken: list[Breakage] = []
        self.need_the_change: set[str] = set()  # The tests that fail on the base's code, by their ids.

    @property
    def tried_all(self) -> bool:
        return all(each in self._written for each in self._changed.touched)

    def rows(self, complete: bool) -> tuple[OnBase, ...]:
        """A test that no result names may have a title that is made at run time."""
        absent = (each for each in self._changed.touched if each not in self._written)
        outcome: OnBaseOutcome = (
            "only-counted" if self._only_counted else "not-run" if complete else "no-time"
        )
        left = [self._row(each, each.case.name, outcome) for each in absent if not each.case.parametrised]
        rows = (*self._written.values(), *list(self._unnamed.values())[:MOST_UNNAMED], *left)
        return tuple(sorted(rows, key=lambda each: (each.path, each.line)))

    def try_new_tests(self, survey: Survey) -> Run | None:
        """Returns the run on the base's code, if it needed one."""
        self._only_counted |= survey.usable and not survey.run.results
        waiting = [each for each in self._changed.touched if each not in self._written]
        named = results_of(waiting, survey.run.results)
        found = {test: ran or self._made_from(test, survey) for test, ran in named.items()}
        found = {test: ran for test, ran in found.items() if ran}
        files = {each.file for each in survey.run.results if each.file in self._changed.files}
        files = {each for each in files if each} - self._files_tried
        if not found and not files:
            return None
        self._files_tried |= files
        paths = sorted(files | {test.path for test in found})
        first = self._run(survey, "new-tests-on-base", [Pick(path) for path in paths])
        shown = {each.id for results in found.values() for each in results}
        for base in self._settle(found, first, survey):
            self.need_the_change |= {each.id for each in base.failures if each.name}
            for each in base.failures:
                # A row in a table of cases is a new test that the source does not name.
                if each.file in files and each.id in survey.passed - shown and not self._excuse(each, base):
                    row = OnBase(name=each.id, path=each.file or "", line=1, new=False, outcome="failed")
                    self._unnamed[each.id] = row
        return first

    def find_broken(self, survey: Survey) -> None:
        retry = survey.retry
        # What passed for a claim fails here only because this is a work tree.
        fine = {test for run in self._lab.runs.head_runs for test in run.passed_ids}
        first = {each.id for each in survey.run.failures} - self._compared - fine
        failures = [each for each in retry.failures if each.id in first] if retry else []
        failures = [each for each in failures if not self._is_machines(each, retry)]
        if not retry or not failures or self._changed.changes_dependencies:
            return
        self._compared |= first
        base = self._run(survey, "base", files_of(failures))
        if not base or stopped(base.steps[-1]) or _lacks(base) != _lacks(retry):
            return
        red = {each.id for each in base.failures}
        passed = [each for each in base.results if each.status == "passed" and each.id not in red]
        worked = {name for each in passed for name in (each.id, each.file, each.id.partition("::")[0])}
        new = {each.id for ran in results_of(self._changed.new, failures).values() for each in ran}
        # A new test has no base to go by, and may need a file that the work tree lacks.
        wrong = {
            each.id for each in failures if each.id in new and is_comparison(each.message) and not retry.gaps
        }
        if blamed := [each for each in failures if each.id not in red and each.id in worked | wrong]:
            self.broken.append(Breakage(survey.suite.command, tuple(blamed[:MOST_BROKEN])))

    def _run(self, survey: Survey, on: On, picks: Sequence[Pick]) -> Run | None:
        """A claim may have made the run already."""
        lab, suite = self._lab, survey.suite
        made = (each for each in lab.runs.used if (each.side, each.command) == (on, suite.command))
        if known := next((each for each in made if each.commit == lab.pair.before.commit), None):
            return known
        if lab.seconds_left <= 0:
            return None
        bench = lab.bench(on, builds_in=suite.picking.builds_in if suite.picking else "")
        present = [each for each in picks if (bench.place.root / each.path).exists()]
        return bench.run(suite.only(present) or survey.steps, survey.limit)

    def _made_from(self, test: Written, survey: Survey) -> list[Result]:
        """The results of a test that runs under other names: in a subclass, or with a title for each case."""
        own = [each for each in survey.run.results if each.file == test.path and each.name]
        if not test.case.parametrised:
            return [each for each in own if bare(each.name) == test.case.name]
        fixed = {case.name for case in tests_in(test.path, self._lab.runs.head.text(test.path) or "") or ()}
        return [
            r for r in own if bare(r.name) not in fixed and all(group in r.id for group in test.case.groups)
        ]

    def _settle(self, tests: dict[Written, list[Result]], base: Run | None, survey: Survey) -> list[Run]:
        """Gives each test its row, and returns the runs that it took.

        Tests that keep the others from running are taken out of the source, and the rest run again.
        """
        runs, waiting = [base] if base else [], dict(tests)
        while waiting:
            blocking = self._blocking(waiting, base) if base and self._lab.seconds_left > 0 else []
            for test in blocking or list(waiting):
                results = waiting.pop(test)
                self._written[test] = self._row(
                    test, _name(test, results), *self._outcome(results, survey, base)
                )
            if waiting:
                base = self._run_without([each for each in tests if each not in waiting], waiting, survey)
                runs.append(base)
        return runs

    def _blocking(self, tests: dict[Written, list[Result]], base: Run) -> list[Written]:
        """Those that use a name over which the build failed, or that ended the run, as a panic does."""
        errors = "\n".join(each.message for each in base.failures if not each.name and not each.file)
        if missing := self._novelties.intersection(WORD.findall(errors)):
            sources = {
                test: _lines_of(test.case, self._lab.runs.head.text(test.path) or "") for test in tests
            }
            return [test for test, source in sources.items() if missing.intersection(WORD.findall(source))]
        reported, failed = ({each.id for each in results} for results in (base.results, base.failures))
        unreported = any(reported.isdisjoint(each.id for each in results) for results in tests.values())
        if not unreported or not all(each.name for each in base.failures):
            return []
        return [test for test, results in tests.items() if any(each.id in failed for each in results)]

    def _run_without(self, unwanted: Sequence[Written], others: Iterable[Written], survey: Survey) -> Run:
        bench, wanted = self._lab.bench("new-tests-on-base"), {each.path for each in others}
        texts: dict[str, str | None] = {}
        for path in {each.path for each in unwanted}:
            text, names = bench.place.read(path) or "", {t.case.name for t in unwanted if t.path == path}
            for case in reversed(tests_in(path, text) or ()):
                text = text.replace(_lines_of(case, text), "") if case.name in names else text
            # An import that has become unused can stop a build, so a file goes if it can.
            texts[path] = None if path not in wanted and self._changed.text_if_added(path) else text
        steps = survey.suite.only([Pick(path) for path in sorted(wanted)]) or survey.steps
        return bench.run(steps, survey.limit, texts)

    def _outcome(self, head: Sequence[Result], survey: Survey, base: Run | None) -> tuple[OnBaseOutcome, str]:
        passing = {each.id for each in head} & (survey.passed | survey.flaky)
        if not passing:
            return "red" if any(each.bad for each in head) else "not-run", ""
        if not base or base.exit is None:
            return "timed-out" if base and base.seconds >= survey.limit else "no-time", ""
        results = [each for each in base.results if each.id in passing]
        failures = [each for each in results if each.bad]
        if any(not self._excuse(each, base) for each in failures):
            return "failed", ""
        if not failures and {each.id for each in results if each.status == "passed"} == passing:
            return "passed", ""
        unloaded = [each for each in base.failures if not each.name and each.file in (None, head[0].file)]
        cause = next(iter((*failures, *unloaded)), None)
        outcome = (cause and ("misfit" if not cause.name else self._excuse(cause, base))) or "no-verdict"
        return outcome, shorten(telling_line(cause.message)) if cause else ""

    def _excuse(self, failure: Result, run: Run | None) -> OnBaseOutcome | None:
        """Why a failure on the base's code says nothing of behaviour."""
        if self._misfits.line_in(failure.message, self._subjects):
            return "misfit"
        return "no-verdict" if failure.status != "failed" or self._is_machines(failure, run) else None

    def _is_machines(self, failure: Result, run: Run | None) -> bool:
        withheld = run.steps[-1].withheld if run else ()
        fault = environmental(failure.message, withheld, self._lab.runs.is_own_module)
        return bool(fault) and not is_comparison(failure.message)

    def _row(self, test: Written, name: str, outcome: OnBaseOutcome, detail: str = "") -> OnBase:
        line, new = test.case.line, test in self._new
        return OnBase(name=name, path=test.path, line=line, new=new, outcome=outcome, detail=detail)


def _name(test: Written, results: Sequence[Result]) -> str:
    """Its id, without the parameters of one case."""
    first = min((each.id for each in results), key=len)
    before, own, _ = first.rpartition(test.case.name)
    return before + own if own else " > ".join((test.path, *test.case.groups, test.case.name))


def _lines_of(case: TestCase, text: str) -> str:
    return "\n".join(text.split("\n")[case.line - 1 : case.end_line])


def _lacks(run: Run) -> set[str]:
    return {gap.path for gap in run.gaps if gap.kind != "ignored"}

"""One run of the change as it is, with tripwires: which tests pass, and which of them reach what."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sayso.evidence.proof.bench import Bench
from sayso.evidence.proof.suites import Suite
from sayso.evidence.proof.wires import Trips, Wires, read_trips
from sayso.evidence.runs.admission import Step
from sayso.evidence.runs.causes import stopped
from sayso.evidence.runs.run import Run
from sayso.tools.results import Result
from sayso.tools.tool import Pick


@dataclass(frozen=True)
class Survey:
    """`trips` are all that there were only if `exact`. `retry` had no wires, and follows a failure."""

    suite: Suite
    steps: tuple[Step, ...]
    root: Path
    run: Run
    trips: Trips
    exact: bool
    retry: Run | None = None

    @cached_property
    def red(self) -> set[str]:
        return {each.id for run in (self.run, self.retry) if run for each in run.failures}

    @cached_property
    def flaky(self) -> set[str]:
        """Those that failed with the wires, and then passed without them."""
        return self.red & self.retry.passed_ids if self.retry else set()

    @cached_property
    def passed(self) -> set[str]:
        return self.run.passed_ids - self.red

    @property
    def finished(self) -> bool:
        return not stopped(self.run.steps[-1])

    @property
    def usable(self) -> bool:
        """Whether some test passed, so that its failure would mean something."""
        uncounted = self.run.green and not self.run.results and (not self.run.tally or self.run.tally.passed)
        return self.finished and bool(self.passed or uncounted)

    @property
    def ran_nothing(self) -> bool:
        """Whether the runner worked, and found no test to run. pytest and unittest then exit with 5."""
        tally = self.run.tally
        return self.run.exit in (0, 5) and bool(tally and not tally.passed and not tally.failed)

    @property
    def leaves_out(self) -> bool:
        """Whether some test of the project may not have run to its end."""
        tally = self.run.tally
        return not self.suite.is_whole or not self.run.green or not tally or bool(tally.skipped)

    @property
    def limit(self) -> float:
        """Seconds for another run of these tests, with room for a busy machine."""
        return 5 + 3 * self.run.seconds

    def reaches(self, wires: Iterable[int]) -> bool:
        return any(wire in self.trips for wire in wires)

    def picks(self, wires: Iterable[int]) -> set[Pick] | None:
        """The tests that reach these wires. None if any test may."""
        found = {self._pick(test) for wire in wires for test in self.trips.get(wire, ())}
        return None if None in found else {each for each in found if each}

    def _pick(self, test: str) -> Pick | None:
        path, _, name = test.partition("::")
        if not path:  # A thread that a test started has a name too.
            return (
                Pick("", name) if name and any(each.endswith(f"::{name}") for each in self.passed) else None
            )
        if path.startswith("/"):
            path = path.removeprefix(f"{self.root}/")
        files = [path] if path in self._files else [each for each in self._files if each.endswith(f"/{path}")]
        if not self._files and not path.startswith("/") and (self.root / path).is_file():
            files = [path]  # The runner's results name no files.
        return Pick(files[0], name) if len(files) == 1 else None

    @cached_property
    def _files(self) -> set[str]:
        return {each.file for each in self.run.results if each.file}


def survey(bench: Bench, suite: Suite, steps: tuple[Step, ...], wires: Wires, limit: float) -> Survey:
    """What fails runs again without the wires, to tell a test that is red from one that they disturb."""
    with tempfile.TemporaryDirectory(prefix="sayso-") as folder:
        log = Path(folder) / "trips"
        log.touch()
        run = bench.run(steps, limit, wires.texts(log))
        trips = read_trips(log)
    root, exact = bench.place.root, trips is not None
    if run.green or stopped(run.steps[-1]):
        return Survey(suite, steps, root, run, trips or {}, exact and run.green)
    again = suite.only(files_of(run.failures)) or steps
    retry = bench.run(again, limit)
    if stopped(retry.steps[-1]):
        return Survey(suite, steps, root, run, trips or {}, exact=False)
    still = {each.id for each in retry.failures}
    if not retry.green and all(each.id in still for each in run.failures):
        # With no failed test to show for its status, it may have stopped half way.
        return Survey(suite, steps, root, run, trips or {}, exact and bool(still), retry)
    # The wires may be what failed, and then code behind the failure was not reached.
    if again != steps and all(each.name for each in run.failures):
        return Survey(suite, steps, root, run, trips or {}, exact=False, retry=retry)
    plain = retry if again == steps else bench.run(steps, limit)
    return Survey(suite, steps, root, plain, trips or {}, exact=False)


def files_of(results: Sequence[Result]) -> list[Pick]:
    """Empty if one of them has no known file."""
    files = dict.fromkeys(each.file or "" for each in results)
    return [Pick(file) for file in files] if all(files) else []

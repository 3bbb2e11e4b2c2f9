"""JUnit reports of a run that was made before Sayso started, as given with `--junit`."""

from __future__ import annotations

import glob
from collections.abc import Callable, Collection, Container, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from sayso.evidence.runs.causes import environmental, is_comparison
from sayso.evidence.runs.find_test import ResultIndex
from sayso.evidence.runs.run import Obstacle
from sayso.redaction import redact
from sayso.tools.junit import UnreadableReport, read_junit
from sayso.tools.output_text import ends
from sayso.tools.results import Result, Tally

MAX_REPORTS = 10_000


class Portion(NamedTuple):
    """The results under some paths, by their positions among all results."""

    positions: Collection[int]
    bad: dict[int, Result]
    tally: Tally


class Reports:
    """Read at once, since a rerun may write over the files. A relative glob starts at the current folder."""

    def __init__(self, globs: Sequence[str], root: Path) -> None:
        self._root = root
        self.globs = globs
        self.files: list[Path] = []
        self.results: list[Result] | Obstacle = self._read() if globs else []
        self._portions: dict[tuple[str, ...], Portion | None] = {}
        self._environmental: dict[str, bool] = {}

    def under(self, paths: tuple[str, ...]) -> Portion | None:
        """All results if there are no paths; None if one of the paths has none."""
        if paths not in self._portions:
            found = [self.named(path) for path in paths]
            positions = frozenset().union(*found) if found else range(len(self._all))
            self._portions[paths] = self._portion(positions) if all(found) else None
        return self._portions[paths]

    def named(self, name: str) -> frozenset[int]:
        return self._index.positions(name)

    def is_environmental(self, failure: Result, is_own_module: Callable[[str], bool]) -> bool:
        if (text := failure.message) not in self._environmental:
            self._environmental[text] = not is_comparison(text) and bool(
                environmental(text, (), is_own_module)
            )
        return self._environmental[text]

    @cached_property
    def suite_failures(self) -> dict[int, Result]:
        """Those that name neither a test nor a file, and so may lie under any path."""
        return {at: each for at, each in enumerate(self._all) if each.bad and not (each.name or each.file)}

    def globs_under(self, root: Path) -> list[str]:
        """The globs as seen from the repository's top, for the reports that a rerun writes."""
        full = [Path.cwd() / each for each in self.globs]
        inside = [each.relative_to(root).as_posix() for each in full if each.is_relative_to(root)]
        return inside or [each for each in self.globs if each and not Path(each).is_absolute()]

    def among(self, paths: Container[str]) -> bool:
        """Whether a report is one of these files of the repository."""
        inside = [file for file in self.files if file.is_relative_to(self._root)]
        return any(file.relative_to(self._root).as_posix() in paths for file in inside)

    @property
    def _all(self) -> list[Result]:
        return [] if isinstance(self.results, Obstacle) else self.results

    @cached_property
    def _index(self) -> ResultIndex:
        return ResultIndex(self._all)

    def _portion(self, positions: Collection[int]) -> Portion:
        results = self._all
        bad = {at: results[at] for at in sorted(positions) if results[at].bad}
        passed = sum(results[at].status == "passed" for at in positions)
        return Portion(positions, bad, Tally(passed, len(bad), len(positions) - passed - len(bad)))

    def _read(self) -> list[Result] | Obstacle:
        for each in self.globs:
            found = matching(each, Path.cwd()) or matching(each, self._root)
            if not found:  # A missing shard may be the one that failed.
                return Obstacle("missing-report", (each,))
            self.files = sorted({*self.files, *found})
        if len(self.files) > MAX_REPORTS:
            return Obstacle("too-many-reports", detail=MAX_REPORTS)
        try:
            return [
                replace(each, message=redact(ends(each.message, 2000))) if each.message else each
                for each in read_junit(self.files)
            ]
        except UnreadableReport as error:
            return Obstacle("unreadable-report", detail=str(error))


def matching(pattern: str, folder: Path) -> list[Path]:
    found = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207 - it may be absolute.
    return [(folder / path).resolve() for path in found]

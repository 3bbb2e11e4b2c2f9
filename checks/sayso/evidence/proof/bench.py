"""Work trees whose files are edited for one run and then put back, and the time that all of them share."""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event

from msgspec.structs import replace

from sayso.evidence.runs import Runs
from sayso.evidence.runs.admission import Step
from sayso.evidence.runs.chain import Chain
from sayso.evidence.runs.run import Pair, Run
from sayso.evidence.runs.sides import On
from sayso.tools.comparison import key_of

MAX_COPIED_BYTES = 2_000_000_000


class Lab:
    def __init__(self, runs: Runs, pair: Pair, variables: Sequence[str], deadline: float) -> None:
        self.runs = runs
        self.pair = pair
        self.variables = variables
        self.deadline = deadline
        self.cancel = Event()
        self._benches: dict[tuple[On, int], Bench] = {}

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def bench(self, on: On = "head", number: int = 0, *, builds_in: str = "") -> Bench:
        """A new one starts with a copy of the build in `builds_in`, so that dependencies are built once."""
        if (on, number) not in self._benches:
            earlier = [each.place.root for each in self._benches.values()]
            bench = self._benches[on, number] = Bench(self, on)
            if builds_in and (source := next(iter(earlier), bench.place.checkout)):
                _copy_build(source / builds_in, bench.place.root / builds_in)
        return self._benches[on, number]


class Bench:
    def __init__(self, lab: Lab, on: On) -> None:
        self._lab = lab
        self._target = lab.runs.sides.target(on, lab.pair)
        self.place = lab.runs.executor.new_work_tree(self._target)

    def run(
        self,
        steps: Sequence[Step],
        limit: float,
        texts: Mapping[str, str | None] | None = None,
        *,
        stop_early: bool = False,
    ) -> Run:
        """With `texts` in place of those files, where None is no file. Raises `OSError` if that fails."""
        lab, started = self._lab, time.monotonic()
        edits = {
            self._file(path): None if text is None else text.encode() for path, text in (texts or {}).items()
        }
        originals = {file: file.read_bytes() for file in edits}
        chain = Chain(
            self.place, lab.variables, (), min(started + limit, lab.deadline), stop_early, lab.cancel
        )
        try:
            _write(edits)
            results = tuple(chain.run([self._with_local_tools(step) for step in steps]))
        finally:
            _write(originals)
        return Run(
            tree=self._target.tree,
            key=key_of(steps),
            attempt=1,
            command=" ".join(steps[-1].argv),
            commit=self._target.commit,
            side=self._target.side,
            in_place=False,
            steps=results,
            seconds=time.monotonic() - started,
            gaps=self.place.gaps,
        )

    def _file(self, path: str) -> Path:
        file = self.place.root / path
        if file.resolve() != file:  # A link could lead into the checkout.
            raise OSError(f"{path} is a link")
        return file

    def _with_local_tools(self, step: Step) -> Step:
        """A step out of a package's script finds its program as the package manager would."""
        folders = (each / "node_modules/.bin" for each in (Path(step.folder), *Path(step.folder).parents))
        found = next((each for each in folders if (self.place.root / each / step.argv[0]).is_file()), None)
        return replace(step, venv=str(found)) if found and not step.venv else step


def _write(contents: Mapping[Path, bytes | None]) -> None:
    """Python's cache goes by whole seconds, so each version is dated at least one after the last."""
    for file, content in contents.items():
        if content is None:
            file.unlink()
            continue
        date = max(time.time(), file.stat().st_mtime + 1 if file.exists() else 0)
        file.write_bytes(content)
        os.utime(file, (date, date))


def _copy_build(source: Path, copy: Path) -> None:
    """The copies keep their dates. The work tree's sources are newer, so its own code is built afresh."""
    with suppress(OSError):
        files = (each for each in source.rglob("*") if "incremental" not in each.parts)
        if source.is_dir() and sum(each.lstat().st_size for each in files) <= MAX_COPIED_BYTES:
            shutil.copytree(source, copy, ignore=shutil.ignore_patterns("incremental"))

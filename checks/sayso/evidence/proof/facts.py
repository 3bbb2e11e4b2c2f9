"""What the experiments found: plain data, so that it can be kept with the runs."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from sayso.report import UnrunLines
from sayso.tools.results import Result

# `rules/proof.py` words each of these.
UndoneOutcome = Literal[
    "failed", "passed", "unreached", "no-time", "timed-out", "unbuilt", "misfit", "crashed", "already-red",
    "no-neutral", "no-suite", "no-baseline", "unseen", "no-language", "runs-off", "uncovered",
    "run-elsewhere", "new-signature", "body-passed", "unrepeatable",
]  # fmt: skip
OnBaseOutcome = Literal[
    "failed", "passed", "misfit", "no-verdict", "no-time", "timed-out", "red", "not-run", "only-counted",
]  # fmt: skip


class Undone(Struct, frozen=True, kw_only=True):
    """A changed function or constant, and what happened without it. `detail` is a line of output."""

    path: str
    name: str
    line: int
    end_line: int
    kind: Literal["function", "constant"]
    new: bool
    outcome: UndoneOutcome
    tests: tuple[str, ...] = ()
    detail: str = ""
    body_only: bool = False  # It kept its new signature, which its callers need.


class OnBase(Struct, frozen=True, kw_only=True):
    """A new or edited test, and what it did on the base's code."""

    name: str
    path: str
    line: int
    new: bool
    outcome: OnBaseOutcome
    detail: str = ""


class Breakage(Struct, frozen=True):
    """Tests that failed twice with the change, and that pass on the base or are new."""

    command: str
    failures: tuple[Result, ...]


class Experiments(Struct, frozen=True, kw_only=True):
    """Unless `complete`, some test command did not run in full, and `commands` say which part did.

    With `left_out`, the commands skip or filter out some of the project's tests, or some of those failed.
    """

    undone: tuple[Undone, ...] = ()
    on_base: tuple[OnBase, ...] = ()
    unrun_lines: tuple[UnrunLines, ...] = ()
    broken: tuple[Breakage, ...] = ()
    commands: tuple[str, ...] = ()
    complete: bool = True
    left_out: bool = False
    tests_run: int = 0
    coverage_files: tuple[str, ...] = ()
    seconds: float = 0
    workflow_run: int | None = None  # The one that made them, once they are kept.

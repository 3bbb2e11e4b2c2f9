"""Vitest, whose JSON report has the form of Jest's."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from sayso.tools.counting import TASK_NAME, N, listed, summary
from sayso.tools.junit import read_junit, report_bytes, written_since
from sayso.tools.results import Result
from sayso.tools.runners import jest
from sayso.tools.runners.node import NODE
from sayso.tools.shell.options import value_of
from sayso.tools.tool import (
    ALWAYS,
    Additions,
    Closing,
    Launch,
    Picking,
    Reporting,
    Tool,
    ToolOptions,
    Trouble,
    by_file,
)


def _request(launch: Launch) -> Additions:
    """Vitest refuses a second file for a report, so a command that names its own keeps it."""
    runner = launch.runner
    if value_of(runner, "--outputFile"):  # Every reporter would write to this one file.
        return Additions()
    has_json = "--reporter=json" in runner or ("--reporter", "json") in pairwise(runner)
    reporters = ("--reporter=default", *(() if has_json else ("--reporter=json",)))
    if launch.stop_early and not any(arg.startswith("--bail") for arg in runner):
        reporters += ("--bail=1",)
    if value_of(runner, "--outputFile.json"):
        return Additions(reporters)
    return Additions((*reporters, f"--outputFile.json={launch.scratch / jest.REPORT}"))


def _read(launch: Launch, output: str) -> Iterable[Result]:
    own = value_of(launch.runner, "--outputFile", "--outputFile.json")
    if not own:
        return jest.read(launch, output)
    path = launch.folder / (value_of(launch.runner, "--root", "-r") or ".") / own
    if not written_since(launch.started, [path]):
        raise ValueError(f"Vitest did not write {own}")
    report = report_bytes(path)
    if report.startswith(b"<"):
        return [_from_junit(each, launch) for each in read_junit([path])]
    return jest.results_in(report, launch)


def _from_junit(found: Result, launch: Launch) -> Result:
    """The class is the file, and the name is the titles. A file that did not load is its own only test."""
    path = found.id.removesuffix(f"::{found.name}")
    file = launch.relative(path)
    if found.bad and found.name == path:
        return Result(file, "", "unloadable", file, found.message)
    return Result(
        f"{file} > {found.name}", found.name.rpartition(" > ")[2], found.status, file, found.message
    )


RUNNER = Tool(
    "vitest",
    {"test": ALWAYS},
    toolchain=NODE,
    options=ToolOptions(cosmetic="--run --no-watch", other="--run", weakens="-t= --exclude="),
    reporting=Reporting(lambda runner: runner[0] == "vitest", _request, _read),
    picking=Picking(by_file, isolates_files=True),
    summaries=(summary(rf"^{TASK_NAME}Tests +(?:{N} [a-z]+[,| ]*)+(?:\({N}\))?$", listed),),
    closing=Closing(
        failed=r"Test Files +[1-9]\d* failed|Errors {2,}[1-9]\d* errors?$|Type Errors +[1-9]\d* failed"
        r"|Vitest caught \d+ unhandled errors? during",
        below_threshold=r"ERROR: Coverage for \w+ \(.*\) does not meet ",
        red=(
            " Test Files  1 failed | 3 passed (4)",
            "      Tests  1 failed | 2 passed (3)",
            " FAIL  src/cart.test.js > adds",
        ),
        troubles=(
            Trouble(
                (" Test Files  1 failed | 3 passed (4)", " FAIL  src/cart.test.js"),
                ruled_out_by="Test Files ",
            ),
            Trouble(("     Errors  1 error",), ruled_out_by="Start at ", comes_last=True),
        ),
    ),
)

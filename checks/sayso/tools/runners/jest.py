"""Jest, through its JSON report."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import msgspec

from sayso.tools.counting import TASK_NAME, N, listed, summary
from sayso.tools.junit import report_bytes
from sayso.tools.results import Result, Status, Tally
from sayso.tools.runners.node import NODE
from sayso.tools.tool import (
    ALWAYS,
    Additions,
    Closing,
    Launch,
    Pick,
    Picking,
    Reporting,
    Tool,
    ToolOptions,
    Trouble,
    by_file,
)

REPORT = "jest.json"
_STATUS: dict[str, Status] = {"passed": "passed", "failed": "failed"}


class _Test(msgspec.Struct, rename="camel"):
    title: str
    status: str
    ancestor_titles: list[str] = []
    failure_messages: list[str] | None = None


class _File(msgspec.Struct, rename="camel"):
    name: str
    status: str
    assertion_results: list[_Test]
    message: str = ""


class _Report(msgspec.Struct, rename="camel"):
    test_results: list[_File]


def read(launch: Launch, output: str) -> Iterator[Result]:
    return results_in(report_bytes(launch.scratch / REPORT), launch)


def results_in(report: bytes, launch: Launch) -> Iterator[Result]:
    for each in msgspec.json.decode(report, type=_Report).test_results:
        file = launch.relative(each.name)
        for test in each.assertion_results:
            message = re.sub(r"(?m)^[ \t]+at .*\n?", "", "\n".join(test.failure_messages or ()))
            titles = " > ".join(filter(None, (file, *test.ancestor_titles, test.title)))
            yield Result(titles, test.title, _STATUS.get(test.status, "skipped"), file, message)
        if each.status == "failed" and not any(test.status == "failed" for test in each.assertion_results):
            yield Result(file, "", "unloadable", file, each.message)


def _request(launch: Launch) -> Additions:
    """It is never stopped early, since with `--bail` it leaves before it writes the report."""
    return Additions(("--json", f"--outputFile={launch.scratch / REPORT}"))


def _pick(runner: tuple[str, ...], picks: Sequence[Pick]) -> list[str] | None:
    paths = by_file(runner, picks)
    return paths and ["--runTestsByPath", *paths]


def _applies(runner: tuple[str, ...]) -> bool:
    return runner[0] == "jest" or runner[:2] == ("react-scripts", "test")


RUNNER = Tool(
    "jest",
    {"test": ALWAYS},
    toolchain=NODE,
    options=ToolOptions(
        selects="-t= --testNamePattern=",
        narrows=r"""--testPathPattern= --testPathPatterns= --testPathIgnorePatterns= --selectProjects=
            --only-?[cC]hanged --only-?[fF]ailures --changed\w* --findRelatedTests""",
        cosmetic="--reporters= --maxWorkers= --testTimeout= --runInBand --ci --watch(All)?=false",
        no_run="--listTests",
        always_green="--listTests",
        weakens="-t= --exclude= --passWithNoTests --updateSnapshot --onlyChanged",
    ),
    reporting=Reporting(_applies, _request, read),
    picking=Picking(_pick, isolates_files=True),
    summaries=(
        summary(rf"^{TASK_NAME}Tests: +(?:{N} [a-z]+[,| ]*)+(?:\({N}\))?$", listed),
        # As rtk shortens it, for Vitest too. It says "FAIL (0)" though a file crashed, so that is not read.
        summary(rf"^PASS \(({N})\) FAIL \((?!0)({N})\)", lambda match: Tally(int(match[1]), int(match[2]))),
    ),
    closing=Closing(
        failed=r"Test Suites: +[1-9]\d* failed",
        stopped=r"Test Suites: .* \d+ of \d+ total\n(?:.*\n){0,4}Test run was interrupted",
        below_threshold=r"Jest: .*(?:coverage threshold for \w+ .*not met|does not meet .* threshold)",
        red=(
            "Test Suites: 1 failed, 3 passed, 4 total",
            "Tests:       1 failed, 2 passed, 3 total",
            "FAIL src/cart.test.js",
        ),
        troubles=(
            Trouble(
                ("Test Suites: 1 failed, 3 passed, 4 total", "FAIL src/cart.test.js"),
                ruled_out_by="Test Suites: ",
            ),
            Trouble(
                ('Jest: "global" coverage threshold for lines (90%) not met: 70%',),
                ruled_out_by=r"-+\|[-|]+\nTest Suites: ",
                option="--coverageThreshold",
            ),
        ),
    ),
)

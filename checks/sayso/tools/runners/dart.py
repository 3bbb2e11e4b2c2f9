"""`dart test` and `flutter test`, through their summary."""

from __future__ import annotations

import re
from dataclasses import replace

from sayso.tools.counting import summary
from sayso.tools.results import Tally
from sayso.tools.tool import Closing, Detected, Read, Tool, Toolchain, ToolOptions

# The reporter `failures-only` gives no time.
_ENDING = r"^(?:[\d:]+ )?\+(\d+)(?: ~(\d+))?(?: -(\d+))?: (?:All (?:other )?tests|Some tests)"
# As it reports in GitHub Actions.
_ON_GITHUB = r"^(?:🎉 |::error::)(\d+) tests? passed(?:, (\d+) failed)?(?:, (\d+) skipped)?\.$"


def _count_on_github(match: re.Match[str]) -> Tally:
    return Tally(*map(int, match.groups("0")))


def _count(match: re.Match[str]) -> Tally:
    passed, skipped, failed = map(int, match.groups("0"))
    return Tally(passed, failed, skipped)


def _detect(files: frozenset[str], read: Read) -> Detected:
    if "pubspec.yaml" in files:
        tool = "flutter" if re.search(r"sdk: *flutter", read("pubspec.yaml") or "") else "dart"
        yield from (("test", f"{tool} test"), ("typecheck", f"{tool} analyze"))


RUNNER = Tool(
    "dart",
    {"test": "test", "typecheck": "analyze", "lint": "format --set-exit-if-changed"},
    has_subcommands=True,
    toolchain=Toolchain("pubspec.yaml", _detect),
    options=ToolOptions(
        selects="--plain-name=",
        narrows="--tags= --exclude-tags=",
        weakens="--name= --plain-name= --tags= --exclude-tags= -x=",
        synonyms={
            "--name": "--plain-name",
            "-n": "--plain-name",
            "-N": "--plain-name",
            "-x": "--exclude-tags",
        },
    ),
    summaries=(
        summary(_ENDING, _count),
        summary(_ON_GITHUB, _count_on_github),
        summary(r"^No tests ran\.$", lambda match: Tally()),
    ),
    closing=Closing(red=("00:01 +2 -1: Some tests failed.",)),
)
FLUTTER = replace(RUNNER, name="flutter", checks={"test": "test", "typecheck": "analyze", "build": "build"})

"""The record that holds all that Sayso knows of one program."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from sayso.tools.results import Result, Tally
from sayso.tools.tasks import Kind, Tasks

ALWAYS = ""  # In `Tool.checks`: whatever the arguments are.

Read = Callable[[str], str | None]  # A project's file by its name; None if there is none.
Detected = Iterable[tuple[Kind, str]]


class ToolOptions(NamedTuple):
    """A tool's options by what they do. Each field lists them with spaces between.

    `--name=` takes a value. Any other entry takes none, and is a regular expression.
    """

    selects: str = ""  # They choose tests one by one.
    narrows: str = ""  # They leave tests or files out in another way.
    cosmetic: str = ""  # They change only how a run looks or how fast it goes.
    no_run: str = ""  # With one of these, nothing is run.
    other: str = ""  # Those that take a value, and those that take none although another tool's does.
    weakens: str = ""  # Adding one to a command in CI makes it check less.
    always_green: str = ""  # With one of these it can succeed whatever the code does, so it is not rerun.
    glued: str = ""  # Short options whose value may follow with no space, as in `-kfoo`.
    synonyms: Mapping[str, str] = MappingProxyType({})  # Options that take a value, by their usual name.


class Toolchain(NamedTuple):
    """A kind of project. Several tools can share one."""

    manifests: str  # A folder with one of these files is such a project.
    detect: Callable[[frozenset[str], Read], Detected]  # Its own checks, given its files.
    selectors: str = ""  # Options and subcommands that choose a project of a monorepo.
    test_endings: tuple[str, ...] = ()  # Of the files that its tests are written in.


class Launch(NamedTuple):
    """One start of a runner. `runner` is its identity, with its arguments."""

    runner: tuple[str, ...]
    root: Path
    folder: Path
    scratch: Path
    env: Mapping[str, str]
    in_place: bool
    started: float  # Comparable with a file's time of change.
    stop_early: bool = False  # The first failure is all that is wanted.

    def relative(self, path: str) -> str:
        """A path as the runner gives it, from the repository's top."""
        full = (self.folder / path).resolve()
        return full.relative_to(self.root).as_posix() if full.is_relative_to(self.root) else path


class Additions(NamedTuple):
    """What to add to a command. `args` go after the word `after`, or else last."""

    args: tuple[str, ...] = ()
    env: Mapping[str, str] = MappingProxyType({})
    after: str | None = None


class Reporting(NamedTuple):
    """How to get a result for each test from a runner."""

    applies: Callable[[tuple[str, ...]], bool]  # To a command's identity.
    request: Callable[[Launch], Additions]
    read: Callable[[Launch, str], Iterable[Result]]  # Gets the output. Raises `ValueError` for a bad report.
    # The request to make of a script, such as `make test`, that may start this runner.
    behind: Callable[[Launch], Additions] | None = None


class Pick(NamedTuple):
    """A test to run: its file, from the folder that the runner starts in, and its name. One may be empty."""

    path: str
    name: str = ""


class Picking(NamedTuple):
    """How to run a few of a runner's tests, time after time."""

    # The arguments that choose them, given the command's own; None if they cannot be chosen.
    arguments: Callable[[tuple[str, ...], Sequence[Pick]], Sequence[str] | None]
    replace_paths: bool = True  # They take the place of the paths that the command names.
    builds_in: str = ""  # A folder whose build is worth copying. Building it takes every core.
    has_slow_rest: bool = False  # The whole command takes much longer than all its test files.
    isolates_files: bool = False  # Each test file loads the code afresh.


def by_file(runner: tuple[str, ...], picks: Sequence[Pick]) -> list[str] | None:
    paths = list(dict.fromkeys(each.path for each in picks))
    return paths if all(paths) else None


class Trouble(NamedTuple):
    """A failure that the count of tests does not show, and that a filter can therefore hide."""

    examples: tuple[str, ...]  # Lines that tell of it. A `grep` must let one of them through.
    ruled_out_by: str = ""  # A pattern for the line that a good run prints in their place.
    comes_last: bool = False  # It stands below the count, where only `head` cuts it off.
    option: str = ""  # It is looked for only in a command with this option.


class Closing(NamedTuple):
    """How a tool's output ends when something is wrong. The patterns match from a stripped line's start.

    They are the tool's own words, and narrow enough that a passing test's log does not match them.
    """

    failed: str = ""
    stopped: str = ""  # It was interrupted.
    below_threshold: str = ""  # The tests may have passed, but cover too little.
    red: tuple[str, ...] = ()  # Lines of a run with a failed test. A `grep` must let one of them through.
    troubles: tuple[Trouble, ...] = ()


def no_additions(launch: Launch) -> Additions:
    return Additions()


@dataclass(frozen=True)
class Tool:
    """`checks` has, for each kind, the subcommands and options that make it one: "check, format --diff"."""

    name: str
    checks: Mapping[Kind, str] = field(default_factory=dict)
    _: KW_ONLY
    aliases: tuple[str, ...] = ()
    has_subcommands: bool = False  # Its first operand says what it does, and is no path.
    tasks: Tasks | None = None  # It runs whatever the project's own configuration says.
    installs: bool = False  # It can change the project's dependencies.
    toolchain: Toolchain | None = None
    options: ToolOptions = field(default_factory=ToolOptions)
    reporting: Reporting | None = None
    picking: Picking | None = None
    summaries: tuple[Callable[[str], Iterable[Tally]], ...] = ()  # Each finds counts in any output.
    closing: Closing = field(default_factory=Closing)
    sums_up_in_pieces: bool = False  # It prints a summary for each package, and none for the whole.
    cache_notice: tuple[str, str] | None = None  # Its title, and the line that says a result was replayed.

"""Whether one command stands for another. Reruns, CI, logs and hooks all ask here.

There are three degrees, and each caller takes the one that its evidence can bear:

- Identical, when `key_of` is equal: only quoting and spacing differ. A rerun is shared only then.
- The same, by `is_same`: the launcher and the verbosity may differ too. That is asked of a step in CI.
- Covering, by `Selection.covers`: one checks all that the other does, and perhaps more. That is asked of
  a command in an agent's log. With the two swapped, it says that the first is narrower.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from sayso.tools.arguments import runs_nothing, sort_arguments
from sayso.tools.catalog import tool_named
from sayso.tools.launchers import identity
from sayso.tools.package_managers import package_script
from sayso.tools.purpose import Kind, kind
from sayso.tools.shell import ShellWord, SimpleCommand
from sayso.tools.shell.options import program

_VERBOSITY = ("-q", "-qq", "--quiet", "-v", "-vv", "--verbose")
# With one of these, a launcher runs the tool on another part of the repository.
_ELSEWHERE = ("-C", "--directory", "--dir", "--cwd", "--prefix", "-F", "--filter", "-w", "--workspace")
_PARTIAL_TASK = re.compile(r"(?i)(?!(all|ci|run|cov|coverage|full)$)\w+")


class Invocation(Struct, frozen=True, kw_only=True):
    """One start of a program: its words, and the folder and variables that it starts with."""

    words: tuple[ShellWord, ...]
    folder: str = "."
    env: tuple[tuple[str, str], ...] = ()
    wrapper: tuple[str, ...] = ()
    venv: str | None = None  # The `bin` folder of an environment that an earlier step activates.

    @staticmethod
    def of(command: SimpleCommand, folder: str, env: Mapping[str, str] | None = None) -> Invocation:
        """`env` is what the command's script starts with."""
        variables = {**(env or {}), **{name: value.text for name, value in command.env}}
        return Invocation(words=command.words, folder=folder, env=tuple(variables.items()))

    @property
    def argv(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.words)


def key_of(steps: Sequence[Invocation]) -> str:
    """One text for identical chains. Kept runs are stored under it, so its form must not change."""
    return " && ".join(
        shlex.join([step.folder, step.venv or "", *map("=".join, step.env), *step.wrapper])
        + "".join(f" {word.text if word.glob else shlex.quote(word.text)}" for word in step.words)
        for step in steps
    )


def normalised(invocation: Invocation) -> Invocation:
    """Without its launcher and verbosity, so that it equals other spellings of the same command."""
    argv, words = invocation.argv, identity(invocation.argv)
    if any(word.partition("=")[0] in _ELSEWHERE for word in argv[: len(argv) - len(words)]):
        words = argv
    kept = tuple(ShellWord(word) for word in words if word not in _VERBOSITY)
    return Invocation(words=kept, folder=invocation.folder, env=tuple(sorted(invocation.env)))


def is_same(ran: Invocation, claimed: Invocation) -> bool:
    """Both are normalised. `ran` may set more variables than `claimed`, but none that adds arguments."""
    same = (ran.folder, ran.words) == (claimed.folder, claimed.words) and {*claimed.env} <= {*ran.env}
    return same and not any(name.endswith("_ADDOPTS") for name, _ in {*ran.env} - {*claimed.env})


class RepositoryPaths(Protocol):
    """What must be known of a repository to compare the paths in commands."""

    def locate(self, folder: str, path: str = ".") -> str | None:
        """The path from the repository's root; None if it lies outside."""

    def holds_every_test(self, path: str, folder: str) -> bool:
        """Whether no test under `folder` lies outside `path`."""


class Selection(NamedTuple):
    """What a command checks. `targets` are paths from the root; `file::name` is a part of a file."""

    tool: tuple[str, ...]
    kind: Kind | None
    targets: frozenset[str]
    filters: frozenset[str]
    options: frozenset[str]

    def covers(self, other: Selection) -> bool:
        """Whether passing this implies passing `other`."""
        return (
            (self.tool, self.kind) == (other.tool, other.kind)
            and self.filters <= other.filters
            and (self.options >= other.options if self.kind else self.options == other.options)
            and all(any(_takes_in(own, target) for own in self.targets) for target in other.targets)
        )

    @property
    def is_indirect(self) -> bool:
        """Whether the project's own configuration decides what it runs."""
        return tool_named(self.tool[0]).tasks is not None

    @property
    def is_whole(self) -> bool:
        """Whether it leaves nothing out. `test:unit` does, and `test:ci` does not."""
        names = [word for task in self.tool[1:] for word in re.findall(r"[A-Z]?[a-z0-9]+", task)]
        partial = self.is_indirect and any(
            _PARTIAL_TASK.fullmatch(name) and name.lower() not in ("test", "tests", "check", "verify", "spec")
            for name in names
        )
        return "." in self.targets and not self.filters and not partial


def select(invocation: Invocation, repository: RepositoryPaths) -> Selection | None:
    """What the command checks; None if it runs nothing, as when it only lists its tests."""
    argv = invocation.argv
    argv = argv[1:] if program(argv[0]) in ("bash", "sh") and argv[1:] else argv
    words, what = identity(argv), kind(argv)
    launcher = argv[: max(len(argv) - len(words), 0)]
    if script := package_script(words):
        launcher += words[: len(words) - len(script)]
        words = identity(script) if kind(script) else ("npm", *script)
    if runs_nothing(words):
        return None
    addopts = dict(invocation.env).get("PYTEST_ADDOPTS", "").split()
    operands, filters, options = sort_arguments(words[0], [*words[1:], *addopts])
    # A launcher's `-m`, `-p` and `-e` choose a module, a Python or an environment, and leave nothing out.
    filters += [
        each for each in sort_arguments("", launcher).filters if not each.startswith(("-m", "-p", "-e"))
    ]
    tool, operands = _with_subcommand(words[0], operands)
    if not what:  # Nothing is known of its arguments, so all of them must agree.
        operands, filters, options = [], [], list(words[1:])
    targets = frozenset(_targets(tool, operands, invocation.folder, repository, tests=what == "test"))
    return Selection(tool, what, targets, frozenset(filters), frozenset(options))


def _with_subcommand(name: str, operands: list[str]) -> tuple[tuple[str, ...], list[str]]:
    """The program with its subcommand or tasks, and the operands that are left."""
    tool = tool_named(name)
    if tool.tasks and not tool.tasks.takes_paths:
        return (name, *(task for task in operands if task != "clean" and not task.isdigit())), []
    operands = operands[1:] if operands[:1] in (["run"], ["discover"]) else operands
    operands = [each for each in operands if not each.startswith("+")]  # A Rust toolchain.
    verbs = int(tool.has_subcommands or tool.tasks is not None)
    verbs += operands[:2] in (["nextest", "run"], ["manage.py", "test"])
    return (name, *operands[:verbs]), operands[verbs:]


def _targets(
    tool: tuple[str, ...], operands: Sequence[str], folder: str, repository: RepositoryPaths, *, tests: bool
) -> Iterator[str]:
    here = repository.locate(folder) or folder
    for operand in operands or ["."]:
        path, colons, name = operand.partition("::")
        if tool[0] == "go":  # Without `...`, a package is only its own files.
            path, colons = (path[:-3] or ".", "") if path.endswith("...") else (path, "::")
        target = (repository.locate(folder, path) or f"{folder}/{path}") + colons + name
        yield here if tests and repository.holds_every_test(target, here) else target
    if tests and here != "." and not operands and repository.holds_every_test(here, "."):
        yield "."


def _takes_in(outer: str, inner: str) -> bool:
    return outer in (".", inner) or inner.startswith((outer.rstrip("/") + "/", f"{outer}::", f"{outer}["))

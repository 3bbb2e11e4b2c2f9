"""Which toolchain a command or a folder belongs to, and the commands that a project checks itself with."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Protocol

from sayso.tools.catalog import TOOLCHAINS, tool_named
from sayso.tools.launchers import identity
from sayso.tools.package_managers import package_script, package_scripts
from sayso.tools.purpose import Kind, kind
from sayso.tools.tool import Read, Toolchain

# A workspace keeps one of these at its top, and it tells how its members are run.
TOP_LOCKS = ("pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb", "uv.lock")
MANIFESTS = frozenset(name for each in TOOLCHAINS for name in each.manifests.split()) - {"Makefile"}


class Files(Protocol):
    @property
    def paths(self) -> Collection[str]: ...

    def text(self, path: str, /) -> str | None: ...


def commands_in(tree: Files, kind: Kind = "test") -> list[str]:
    return detect(tree.paths, tree.text, kind)


def detect(paths: Collection[str], read: Read, kind: Kind = "test") -> list[str]:
    """The project's own commands of this kind, the likeliest first. `paths` are its files."""
    files = frozenset(paths)
    return [command for each in TOOLCHAINS for found, command in each.detect(files, read) if found == kind]


def direct(commands: Sequence[str]) -> list[str]:
    """A Makefile mostly starts the other commands, so it counts only if it is alone."""
    return [each for each in commands if not each.startswith("make ")] or list(commands)


def suits(argv: Sequence[str], read: Read) -> bool:
    """Whether the command could run in the folder that `read` reads."""
    if not (toolchain := toolchain_of(argv)):
        return False
    called = package_script(identity(argv))
    if called and not kind(called):
        return called[0] in package_scripts(read("package.json"))
    return any(read(name) is not None for name in toolchain.manifests.split())


def toolchain_of(argv: Sequence[str]) -> Toolchain | None:
    """None for a tool such as Turborepo or Nx, which works on the whole repository wherever it starts."""
    words = identity(argv)
    if package_script(words)[:1] in (("turbo",), ("nx",), ("lerna",)):
        return None
    return tool_named(words[0]).toolchain


def selects_project(argv: Sequence[str]) -> bool:
    toolchain = toolchain_of(argv)
    return bool(toolchain and {arg.partition("=")[0] for arg in argv} & set(toolchain.selectors.split()))

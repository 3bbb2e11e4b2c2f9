"""npm, pnpm, yarn and bun: which script a command asks for, and which a package.json has."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec

from sayso.tools.shell.options import operands

PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
# Their options that take a value.
PACKAGE_OPTIONS = (
    *("--filter", "-F", "-C", "--dir", "--cwd", "--prefix", "--workspace", "--loglevel", "--reporter"),
    *("--workspace-concurrency", "--from", "--include", "--exclude"),
)


def package_script(words: Sequence[str]) -> tuple[str, ...]:
    """The script or tool that npm, pnpm, yarn or bun is asked to run, with its arguments. Else empty."""
    if words[0] not in PACKAGE_MANAGERS or tuple(words[:2]) == ("bun", "test"):  # That is bun's own runner.
        return ()
    valued = (*PACKAGE_OPTIONS, *(["-w"] if words[0] == "npm" else []))
    names = operands(words[1:], valued)
    if names[:2] == ["workspaces", "focus"]:  # It installs, and what follows are packages.
        return ()
    names = names[2:] if names[:1] in (["workspace"], ["workspaces"]) and names[1:2] != ["run"] else names
    names = names[1:] if names[:1] == ["workspaces"] else names
    if names[:1] in (["run"], ["run-script"]):
        names = names[1:]
    elif names[:1] == ["ci"] or (words[0] == "npm" and names[:1] != ["test"]):
        return ()
    return tuple(words[words.index(names[0], 1) :]) if names else ()


class _Package(msgspec.Struct):
    name: object = None
    scripts: dict[str, object] = {}


def package_scripts(text: str | None) -> dict[str, str]:
    """The scripts of a package.json; none if it cannot be read."""
    return {name: script for name, script in _package(text).scripts.items() if isinstance(script, str)}


def package_name(text: str | None) -> str:
    return str(_package(text).name)


def _package(text: str | None) -> _Package:
    try:
        return msgspec.json.decode(text or "{}", type=_Package)
    except msgspec.DecodeError:
        return _Package()

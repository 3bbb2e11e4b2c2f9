"""What is behind `npm test` or `make test`, where that is plain to see."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Sequence

from sayso.tools.comparison import Invocation
from sayso.tools.launchers import identity
from sayso.tools.package_managers import package_name, package_script, package_scripts
from sayso.tools.shell import SimpleCommand, parse
from sayso.tools.shell.options import program
from sayso.tools.tool import Read

_INERT = ("cd", "pushd", "popd", "export", "unset", "set", "echo", "printf", "true", ":")
_SETS_UP = re.compile(r"(?m)^(?:export|-?include|\.EXPORT_ALL|\w*PATH)")
_ONE_PACKAGE = {"pnpm": "--filter -F -C --dir", "npm": "-w --workspace --prefix", "yarn": "workspace --cwd"}


def package_folders(paths: Sequence[str]) -> tuple[str, ...]:
    return tuple(posixpath.dirname(path) for path in paths if path.endswith("/package.json"))


def runner_of(step: Invocation, read: Read, packages: Sequence[str] = ()) -> tuple[str, ...]:
    """The identity of the program that would get any arguments added to the step."""
    words = identity(step.argv)
    folder, local = in_package(step.folder, words, read, packages)
    called = _called(local)
    if not called:
        return words
    scripts = package_scripts(read(posixpath.join(folder, "package.json")))
    if called[0] not in scripts:
        return words if words[0] == "npm" else called  # As in `yarn jest`.
    script = scripts[called[0]].strip()
    last = parse(script).commands[-1:]
    if last and script.endswith(last[0].text) and last[0].folder == "." and not last[0].conditional:
        return (*identity(last[0].argv), *called[1:])
    return words


def script_behind(step: Invocation, read: Read, packages: Sequence[str] = ()) -> tuple[str, str] | None:
    """The folder and the text of the recipe that the step starts, or the package script and its `pre`."""
    folder, words = in_package(step.folder, identity(step.argv), read, packages)
    if words[0] == "make" and len(words) == 2:
        makefile = read(posixpath.join(folder, "Makefile")) or ""
        lines = _recipe(makefile, words[1])
        # Each line starts in the Makefile's folder, and with the variables that it sets.
        plain = not _SETS_UP.search(makefile) and not any("cd " in line for line in lines[:-1])
        return (folder, " && ".join(lines)) if lines and plain else None
    called = _called(words)
    scripts = package_scripts(read(posixpath.join(folder, "package.json"))) if called else {}
    if not called or called[0] not in scripts:
        return None
    text = " && ".join(scripts[name] for name in (f"pre{called[0]}", called[0]) if name in scripts)
    return folder, f"{text} {shlex.join(each for each in called[1:] if each != '--')}".strip()


def cannot_fail(step: Invocation, read: Read, packages: Sequence[str] = ()) -> bool:
    """Whether the script or recipe succeeds whatever happens, as `echo ok` and `jest || true` do."""
    folder, words = in_package(step.folder, identity(step.argv), read, packages)
    if called := _called(words):
        scripts = package_scripts(read(posixpath.join(folder, "package.json")))
        lines = [
            scripts[name] for name in (f"pre{called[0]}", called[0], f"post{called[0]}") if name in scripts
        ]
    elif words[0] == "make" and len(words) == 2:
        lines = _recipe(read(posixpath.join(step.folder, "Makefile")) or "", words[1])
    else:
        return False
    return bool(lines) and all(map(_always_succeeds, lines))


def is_inert(command: SimpleCommand) -> bool:
    return command.argv[0] in _INERT or program(command.argv[0]) in ("echo", "true")


def in_package(
    folder: str, words: tuple[str, ...], read: Read, packages: Sequence[str]
) -> tuple[str, tuple[str, ...]]:
    """For `pnpm --filter web test` and its like, the one package's folder and the command as run there."""
    options = _ONE_PACKAGE.get(words[0], "").split()
    split = [part for word in words for part in (word.split("=", 1) if word[:2] == "--" else [word])]
    places = [at for at, word in enumerate(split[:-1]) if word in options and "--" not in split[:at]]
    if len(places) != 1:
        return folder, words
    at = places[0]
    path = posixpath.normpath(posixpath.join(folder, split[at + 1]))
    names = {each: package_name(read(f"{each}/package.json")) for each in packages}
    found = [each for each, name in names.items() if split[at + 1] in (name, name.partition("/")[2])]
    found = found or [each for each in packages if each == path]
    return (found[0], identity([*split[:at], *split[at + 2 :]])) if len(found) == 1 else (folder, words)


def _called(words: tuple[str, ...]) -> tuple[str, ...]:
    """The script and its arguments, unless an option may send it to another package."""
    called = package_script(words)
    own = words[1 : words.index("--")] if "--" in words and words[0] == "npm" else words[1:]
    own = own if words[0] == "npm" else words[1 : len(words) - len(called)]
    elsewhere = any(word.startswith(("-", "workspace")) and word not in ("-s", "--silent") for word in own)
    return () if elsewhere else called


def _recipe(makefile: str, target: str) -> list[str]:
    """The lines of a target that has no prerequisites. One whose failure `make` ignores counts as `true`."""
    rules = re.findall(rf"(?m)^{re.escape(target)}[ \t]*:(.*)\n((?:[\t#].*\n|\n)*)", makefile + "\n")
    if len(rules) != 1 or rules[0][0].partition("#")[0].strip() or ".ONESHELL" in makefile:
        return []
    lines = [
        line.lstrip("\t@+ ") for line in rules[0][1].replace("\\\n", " ").split("\n") if line[:1] == "\t"
    ]
    return ["true" if line.startswith("-") else line for line in lines]


def _always_succeeds(line: str) -> bool:
    script = parse(line)
    return script.complete and all(
        is_inert(each) or each.argv == ("exit", "0") or not each.status_counts for each in script.commands
    )

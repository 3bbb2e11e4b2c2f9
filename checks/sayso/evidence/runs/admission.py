"""Whether a declared command may run and could prove anything, and as which argument lists."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from msgspec.structs import replace

from sayso.evidence.runs.run import Obstacle
from sayso.policy import KNOWN_RUNNERS, Policy
from sayso.tools.arguments import is_always_green
from sayso.tools.comparison import Invocation, key_of
from sayso.tools.launchers import identity
from sayso.tools.purpose import Kind, kind
from sayso.tools.scripts import is_inert
from sayso.tools.shell import SimpleCommand, parse
from sayso.tools.shell.options import program
from sayso.tools.shell.wrappers import is_needed

MAX_COMMAND_CHARS = 4000

# These would put another program in the runner's place.
_STEERING = re.compile(
    r"(?i)(?:PATH|(?:DY)?LD_\w+|BASH_ENV|SHELL|\.SHELLFLAGS|(?:GNU)?MAKE(?:FLAGS|FILES)?|GIT_\w+"
    r"|npm_config_script_shell|RUSTC\w*|CARGO_TARGET_\w+_RUNNER)=|NODE_OPTIONS=.*(?:--require|--import|-r )"
    r"|ENV=(?![\w-]*$)"  # A path is a shell's start-up file. A plain word, as in `ENV=test`, is a setting.
)
_MAKE_PRETENDS = re.compile(r"-[ksBrRw]*[nitq][a-zA-Z]*|--(?:just-print|recon|ignore-errors|touch|eval.*)")


class Step(Invocation, frozen=True, kw_only=True):
    """One program to start, and what it is for."""

    kind: Kind | None


def admit(command: str, policy: Policy) -> tuple[Step, ...] | Obstacle:
    steps = plan(command)
    if isinstance(steps, Obstacle):
        return steps
    own = [policy.test_command] if policy.test_command else []
    own += [in_folder(each.path, each.test_command) for each in policy.projects if each.test_command]
    trusted = [planned for planned in map(plan, own) if not isinstance(planned, Obstacle)]
    always = {each.argv for planned in trusted for each in planned}
    refused = [
        step for step in steps if step.argv not in always and not _allowed(step, policy.allow_commands)
    ]
    if refused:  # Spelled as `allow_commands` would match them.
        return Obstacle("not-allowed", tuple(" ".join(step.argv) for step in refused))
    if key_of(steps) in map(key_of, trusted) and not any(step.kind == "test" for step in steps):
        return (*steps[:-1], replace(steps[-1], kind="test"))
    return steps


def plan(command: str) -> tuple[Step, ...] | Obstacle:
    """The steps of a command whose success would mean something, whatever the policy says of it."""
    if len(command) > MAX_COMMAND_CHARS:
        return Obstacle("too-long", detail=MAX_COMMAND_CHARS)
    script = parse(command)
    if not script.complete or "\0" in command:
        return Obstacle("bad-syntax")
    steps, venv = [], None
    for each in script.commands:
        if flaw := next(_flaws(each), None):
            return flaw
        if activates(each):
            venv = f"{each.folder}/{each.argv[1].removesuffix('activate')}"
        elif not is_inert(each):
            kept = [wrapper for wrapper in each.wrappers if is_needed(wrapper)]
            steps.append(
                Step(
                    words=each.words,
                    kind=kind(each.argv),
                    folder=each.folder or ".",
                    env=tuple((name, value.text) for name, value in each.env),
                    wrapper=tuple(word.text for wrapper in kept for word in wrapper),
                    venv=venv,
                )
            )
    return tuple(steps) or Obstacle("no-program")


def in_folder(folder: str, command: str) -> str:
    folder = posixpath.normpath(folder.strip("/") or ".")
    return command if folder == "." else f"cd {shlex.quote(folder)} && {command}"


def activates(command: SimpleCommand) -> bool:
    """Whether it activates a virtual environment."""
    return command.argv[0] in ("source", ".") and command.argv[-1].endswith("/bin/activate")


def _flaws(command: SimpleCommand) -> Iterator[Obstacle]:
    harmless = is_inert(command) or activates(command)
    if command.masked_by and (not harmless or command.masked_by == "substitution"):
        yield Obstacle("masked", detail=command.masked_by)
    if harmless:
        return
    if command.conditional:
        yield Obstacle("conditional")
    if not command.literal or not all(value.literal for _, value in command.env):
        yield Obstacle("needs-shell")
    if command.folder is None or command.folder.partition("/")[0] in ("", ".."):
        yield Obstacle("outside-repository")
    if command.stdin is not None or any(each.operator == "<" for each in command.redirects):
        yield Obstacle("redirected-input")
    if any(program(wrapper[0].text) == "sudo" for wrapper in command.wrappers):
        yield Obstacle("sudo")
    yield from _evasions(command)


def _evasions(command: SimpleCommand) -> Iterator[Obstacle]:
    """Settings and options that keep the runner from doing its job."""
    makes = identity(command.argv)[0] == "make"
    for setting in (
        *(f"{name}={value.text}" for name, value in command.env),
        *(command.argv if makes else ()),
    ):
        if _STEERING.match(setting):
            yield Obstacle("swaps-program", (setting.partition("=")[0],))
    for arg in command.argv:
        if is_always_green(arg) or (makes and _MAKE_PRETENDS.fullmatch(arg)):
            yield Obstacle("always-green", (arg,))


def _allowed(step: Step, patterns: Sequence[str]) -> bool:
    if step.kind and KNOWN_RUNNERS in patterns:
        return True
    spellings = [" ".join(step.argv), " ".join(identity(step.argv))]
    # `pytest *` is meant to cover a bare `pytest` too.
    globs = [glob for each in patterns if each != KNOWN_RUNNERS for glob in (each, each.removesuffix(" *"))]
    return any(fnmatchcase(spelling, glob) for glob in globs for spelling in spellings)

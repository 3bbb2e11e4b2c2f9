"""The `git commit` calls of a command line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from sayso.hooks.event import HookEvent
from sayso.tools.shell import SimpleCommand, parse
from sayso.tools.shell.options import GIT_VALUED, first_operand, program

_MADE = re.compile(r"(?m)^\[.+ [0-9a-f]{7,}\] ")


def has_committed(event: HookEvent) -> bool:
    commits, result = list(commits_in(parse(event.command).commands)), event.result
    if not commits or result.refused:
        return False
    certain = result.exit == 0 and any(each.status_counts and not each.conditional for each in commits)
    quiet = not (result.exit or result.output.strip())
    return certain or quiet or bool(_MADE.search(result.output))


def folder_of(part: SimpleCommand, start: Path) -> Path:
    """Where a command acts. If a variable decides that, it is nearly always where the agent is."""
    folder = start / (part.folder or ".")
    options = part.words[: first_operand(part.argv, GIT_VALUED)]
    for option, value in pairwise(options):
        if option.text == "-C" and "$" not in value.text:
            folder /= Path(value.text).expanduser()
    return folder.resolve()


def commits_in(commands: tuple[SimpleCommand, ...]) -> Iterator[SimpleCommand]:
    for part in commands:
        verb, *args = part.argv[first_operand(part.argv, GIT_VALUED) :] or ("",)
        is_commit = program(part.argv[0]) == "git" and verb == "commit"
        if is_commit and not {"--dry-run", "--help", "-h"} & {*args}:
            yield part


def may_edit_first(line: str) -> bool:
    """Whether something before the first commit may change files."""
    commands = parse(line).commands
    earlier = commands[: commands.index(next(commits_in(commands)))]
    return any(each.argv[0] not in ("git", "cd", "cat") or each.writes for each in earlier)

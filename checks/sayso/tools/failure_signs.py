"""What a command prints when it fails, for when its exit status is hidden or missing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from sayso.tools.closing import MAX_END_CHARS, bad_ending
from sayso.tools.launchers import identity
from sayso.tools.output_text import plain
from sayso.tools.purpose import kind
from sayso.tools.shell import SimpleCommand, parse
from sayso.tools.summary import read_summary

_CHECK_FAILED = (
    r"(?m)^(?:npm (?:ERR!|error) |make(?:\[\d+\])?: \*\*\* |error(?:\[E\d+\])?: |.*\berror TS\d+: "
    r"|Found [1-9]\d* errors?(?!.* 0 remaining)|(?:\[\w+\] )?BUILD FAIL| ?ELIFECYCLE |✖ .* \([1-9]\d* error"
    r"|\S+\.go:\d+:\d+: |FAIL(?:ED)?\b|ERROR: |\S+: No module named |Failed to compile).*"
)
_CRASHED = r"(?m)^(?:Traceback \(most recent call last\)|Node\.js v\d|panic: ).*"
_GIT_FAILED = r"(?m)^(?:fatal: |error: failed to push |CONFLICT \().*"
_RUNS_CODE = ("python", "node", "go", "tsx")
_GIT_ACTS = {"push", "pull", "commit", "merge", "rebase", "fetch", "clone", "cherry-pick"}


class FailureSign(NamedTuple):
    """A count of failed tests, or else a line that the command printed."""

    command: SimpleCommand
    failed_tests: int = 0
    line: str = ""


def hidden_failure(script: str, output: str, *, has_status: bool) -> FailureSign | None:
    """The first command of the script that failed, though no exit status tells of it."""
    commands, output = parse(script).commands, plain(output[-MAX_END_CHARS:])
    if any(_shows_a_file(each, commands) for each in commands):
        return None  # The file may be an old log, so the lines prove nothing.
    hidden = (each for each in commands if each.masked_by in ("pipe", "or", "sequence") or not has_status)
    return next(filter(None, (_sign(each, commands, output) for each in hidden)), None)


def _shows_a_file(shown: SimpleCommand, commands: tuple[SimpleCommand, ...]) -> bool:
    is_fresh_output = any(target.text in shown.argv for each in commands for target in each.writes)
    return shown.argv[0] in ("cat", "less") and bool(shown.argv[1:]) and not is_fresh_output


def _sign(part: SimpleCommand, script: Sequence[SimpleCommand], output: str) -> FailureSign | None:
    purpose, program = kind(part.argv), identity(part.argv)[0]
    tally = read_summary(output) if purpose == "test" else None
    if tally and tally.failed:
        return FailureSign(part, failed_tests=tally.failed)
    if purpose and (bad := bad_ending(part, script, output)) and bad.is_its_own:
        return FailureSign(part, line=bad.line)
    if tally:
        return None
    patterns = [rf"(?m)^\S+: (?:.*: )?{re.escape(part.argv[0])}: (?:command )?not found"]
    if purpose or program in ("make", "npm", "cargo"):
        patterns += [_CHECK_FAILED, _CRASHED]
    elif program in _RUNS_CODE:
        patterns.append(_CRASHED)
    elif program == "git" and _GIT_ACTS.intersection(part.argv):
        patterns.append(_GIT_FAILED)
    found = next(filter(None, (re.search(pattern, output) for pattern in patterns)), None)
    return FailureSign(part, line=found[0]) if found else None

"""How one simple command of a logged command line ended. The log has only the whole line's status."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from sayso.evidence.runs.causes import environmental
from sayso.evidence.transcripts.shell_edits import parts
from sayso.evidence.transcripts.steps import Command
from sayso.tools import shell
from sayso.tools.closing import bad_ending, first_pieces_are_cut, hidden_by_filters
from sayso.tools.comparison import Selection
from sayso.tools.output_text import plain
from sayso.tools.purpose import kind
from sayso.tools.results import Tally
from sayso.tools.summary import read_summary

_QUIET = {"cd", "pushd", "popd", "export", "set", "unset", "source", ".", "echo", "printf", "true", ":"}
# Commands that check nothing themselves.
HELPERS = _QUIET | {"grep", "rg", "head", "sed", "awk", "cat", "tail", "tee", "wc", "sort"}
HELPERS |= {"ls", "git", "gh", "rm", "mv", "cp"}
HELPERS |= {"mkdir", "touch", "chmod", "find", "which", "sleep", "exit", "test", "[", "[[", "pwd"}

_STOPPED = {124, 130, 137, 143}  # By `timeout`, or by a signal.
_CANNOT_START = re.compile(
    r"(?im)command not found|: not found$|is not recognized as|python[\d.]*: No module named|missing script"
    r"|no rule to make target|failed to spawn|unrecognized arguments|file or directory not found"
    r"|could not determine executable|could not read package\.json|could not find `Cargo\.toml`"
    r"|go\.mod file not found|does not contain main module"
)
_CLEAN = re.compile(r"(?m)^(All checks passed!|Success: no issues found|0 issues\.|BUILD SUCCESS)")
_GO_PACKAGE = re.compile(r"(?m)^(ok|FAIL) *(?:\t\S+|$)")

EndingKind = Literal[
    "passed", "failed", "masked", "no-tests", "cannot-start", "stopped", "no-result", "no-own-status"
]


class Ending(NamedTuple):
    """`output` is what it printed, and `sign` its line that tells of a bad end. Neither is redacted."""

    kind: EndingKind
    counts: Tally | None = None
    output: str = ""
    sign: str = ""

    @property
    def result(self) -> Literal["passed", "failed", "masked", "not-started", "unknown"]:
        match self.kind:
            case "passed" | "failed" | "masked":
                return self.kind
            case "no-tests" | "cannot-start":
                return "not-started"
        return "unknown"


def ending_of(command: Command, index: int, selection: Selection, is_own: Callable[[str], bool]) -> Ending:
    """`is_own` tells the project's modules from its dependencies."""
    line = parts(command.text).commands
    part, tests = line[index], selection.kind == "test"
    output = _own_output(command, line, index)
    alone = sum(kind(each.argv) == "test" for each in line) == 1
    counts = read_summary(output) if tests and alone else None
    packages = _GO_PACKAGE.findall(output) if tests and alone else []
    status = _status(command, line, index)
    # Go prints a line for each package as it goes, so those alone do not show that it finished.
    summed_up = bool(counts) or (bool(packages) and _finished(command))
    if counts and not counts.failed and first_pieces_are_cut(line, index, command.lines):
        # The last piece, such as Cargo's doc tests, can be empty. With a filter, all of them may be.
        counts = None if counts.passed or not (selection.filters or counts.skipped) else counts
    if counts and not (counts.passed or counts.failed or packages):
        return Ending("no-tests", counts, output)
    if status == 0:
        return Ending("passed", counts, output)
    bad = bad_ending(part, line, output) if selection.kind else None
    how, sign = (bad.how, bad.line) if bad and bad.is_its_own else (None, "")
    red = bool(counts and counts.failed) or "FAIL" in packages
    failed = bool(status) or red or how == "failed"
    began = bool(counts and (counts.passed or "AssertionError" in output or "--- FAIL" in output))
    if status in (126, 127) or (not began and _could_not_start(output, failed, is_own)):
        return Ending("cannot-start", None, output)
    if status and (_was_stopped(status) or how == "stopped") and not red:
        return Ending("stopped", counts, output, sign)
    if failed:
        return Ending("failed", counts, output, sign)
    if bad:  # No test is known to have failed, and yet the command did not pass.
        return Ending("masked" if how and part.masked_by else "no-own-status", counts, output, sign)
    readable = tests and alone and not selection.is_indirect
    if not (summed_up if tests else _reads_clean(output, line[index:])):
        return _unsettled(command, part, output, readable=readable)
    if hidden := hidden_by_filters(line, index, output, command.lines):
        return _unsettled(command, part, output, readable=readable and hidden == "failed-tests")
    return Ending("passed", counts, output)


def _finished(command: Command) -> bool:
    return command.exit is not None and not _was_stopped(command.exit)


def _was_stopped(status: int) -> bool:
    return status < 0 or status in _STOPPED


def _could_not_start(output: str, failed: bool, is_own: Callable[[str], bool]) -> bool:
    end = output[-4000:]
    return bool(_CANNOT_START.search(end) or (failed and environmental(end, (), is_own)))


def _unsettled(command: Command, part: shell.SimpleCommand, output: str, *, readable: bool) -> Ending:
    """Output that is not `readable` may state the result in words that we do not know."""
    if command.exit is None or part.masked_by == "background":
        return Ending("no-result")
    hidden = command.exit == 0 and part.masked_by and not part.conditional and not command.output_is_cut
    if hidden and (readable or not output.strip()):
        return Ending("masked")
    return Ending("no-own-status")


def _status(command: Command, line: Sequence[shell.SimpleCommand], index: int) -> int | None:
    """The command's own exit status, if the line's status or an `echo $?` gives it away."""
    part = line[index]
    if (echoed := _echoed(command, line, index)) is not None:
        return echoed
    if not part.status_counts or part.conditional:
        return None
    others = (each for each in line if each is not part and each.status_counts)
    # `cd` and `source` can fail too, and then say so.
    alone = all(each.argv[0] in (*_QUIET, "tail", "tee", "cat") for each in others)
    if command.exit and (not alone or re.search(r"(?im)^\S+:.*no such file or dir", command.output[:500])):
        return None
    return command.exit


def _echoed(command: Command, line: Sequence[shell.SimpleCommand], index: int) -> int | None:
    piped = line[index].masked_by == "pipe"
    variable = r"\$\{PIPESTATUS\[0\]\}" if piped else r"\$\?"
    for echo in line[index + 1 : index + (4 if piped else 2)]:
        around = re.split(variable, " ".join(echo.argv[1:]))
        if echo.argv[0] == "echo" and len(around) == 2 and not echo.literal:
            before, after = map(re.escape, around)
            found = re.findall(rf"(?m)^{before}(\d{{1,3}}){after}\r?$", command.output)
            return int(found[0]) if len(found) == 1 else None
    return None


def _own_output(command: Command, line: Sequence[shell.SimpleCommand], index: int) -> str:
    """The line's output, without what `echo` made up, and empty if this command's went elsewhere."""
    targets = [each.target.text for each in line[index].redirects if each.operator in (">", ">>", "&>")]
    later = [word for each in line[index + 1 :] for word in each.argv[1:]]
    if targets and not _only_errors(command.text, targets) and not set(targets) & set(later):
        return ""
    echoed = {" ".join(each.argv[1:]).strip() for each in line if each.argv[0] in ("echo", "printf")}
    return "\n".join(row for row in plain(command.output).splitlines() if row.strip() not in echoed)


def _only_errors(text: str, targets: Sequence[str]) -> bool:
    return len(targets) == 1 and bool(re.search(rf"""2>>?\s*['"]?{re.escape(targets[0])}""", text))


def _reads_clean(output: str, rest: Sequence[shell.SimpleCommand]) -> bool:
    return bool(_CLEAN.search(output)) and sum(bool(kind(each.argv)) for each in rest) == 1

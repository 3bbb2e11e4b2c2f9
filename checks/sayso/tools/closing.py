"""How a command's output ends: the lines that outweigh a green count, and whether a filter hid them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sayso.tools.catalog import TOOLS, tool_named
from sayso.tools.counting import TASK_NAME
from sayso.tools.filters import View, views
from sayso.tools.launchers import identity
from sayso.tools.package_managers import PACKAGE_MANAGERS, package_script
from sayso.tools.purpose import kind
from sayso.tools.shell import SimpleCommand
from sayso.tools.shell.options import program
from sayso.tools.shell.wrappers import shortens_output
from sayso.tools.summary import has_summed_up, read_summary, stripped, summed_up_by
from sayso.tools.tool import Tool, Trouble

MAX_END_CHARS = 200_000  # Tools say how they ended at the end.

How = Literal["stopped", "below-threshold", "failed"]
Hidden = Literal["failed-tests", "other-trouble"]

_PASSED_COUNT = re.compile(r"(?:,| \|) \d+ passed")
_SAYS_FAILURE = re.compile(r"(?i)fail|error|not ok|not met")


class BadEnding(NamedTuple):
    how: How
    line: str
    is_its_own: bool  # Or else another command of the script may have printed the line.


def bad_ending(command: SimpleCommand, script: Sequence[SimpleCommand], output: str) -> BadEnding | None:
    """A line in which the command, or a tool that it started, says that it did not end well."""
    text, own = stripped(output[-MAX_END_CHARS:]), _tool(command)
    signs = []
    for tool in _startable(command):
        for how, match in _signs(tool, text, TASK_NAME if _runs_tasks(command) else ""):
            # A test may print any other tool's error. Then its runner still sums up afterwards.
            if tool == own or has_summed_up(tool, text) or not read_summary(text[match.end() :]):
                signs.append((tool, how, text[match.start() :].partition("\n")[0]))
    if not signs:
        return None
    of_others = {tool.name for each in script if each is not command for tool in _startable(each)}
    found = [BadEnding(how, line, tool.name not in of_others) for tool, how, line in signs]
    # An interrupt or a missed threshold is also the cause of the error that `make` then reports.
    return min(found, key=lambda each: (not each.is_its_own, each.how == "failed"))


def hidden_by_filters(
    script: Sequence[SimpleCommand], index: int, output: str, lines: int | None
) -> Hidden | None:
    """What a run that reads green may have printed too, without its reaching the log."""
    command, text = script[index], stripped(output)
    tools = [_tool(command), *summed_up_by(text)]
    hidden = {_hidden(view, command, tools, text) for view in views(script, index, lines)}
    return None if None in hidden else "other-trouble" if "other-trouble" in hidden else "failed-tests"


def first_pieces_are_cut(script: Sequence[SimpleCommand], index: int, lines: int | None) -> bool:
    """Whether the runner sums up each package by itself, and the log has only the last of those counts."""
    in_pieces = _tool(script[index]).sums_up_in_pieces
    cut = (view.start_cut for view in views(script, index, lines))
    return in_pieces and all(cut) and not any(map(shortens_output, script[index].wrappers))


def _hidden(view: View, command: SimpleCommand, tools: Sequence[Tool], text: str) -> Hidden | None:
    own = tools[0]
    in_pieces = own.sums_up_in_pieces or _runs_tasks(command)
    if kind(command.argv) != "test":  # A checker says that it found nothing only if that is so.
        filtered = view.opaque or view.end_cut or view.greps
        return "other-trouble" if filtered and own.tasks else None
    reds = [tool.closing.red for tool in tools if tool.closing.red] or [("1 failed, 2 passed",)]
    if view.opaque or (view.end_cut and in_pieces) or not all(_shows_any(view, red) for red in reds):
        return "failed-tests"
    troubles = (trouble for tool in tools for trouble in tool.closing.troubles)
    if any(_may_hide(view, trouble, command, text) for trouble in troubles):
        return "other-trouble"
    # One of several runs may have had no test that passed, or may have been ended without a word.
    all_red = ([_PASSED_COUNT.sub("", line) for line in red] for red in reds)
    if in_pieces and not all(_shows_any(view, red) for red in all_red):
        return "other-trouble"
    if in_pieces and (_drops_errors(command) or (view.greps and view.start_cut and own.sums_up_in_pieces)):
        return "other-trouble"
    return "other-trouble" if own.sums_up_in_pieces and _has_time_limit(command) else None


def _may_hide(view: View, trouble: Trouble, command: SimpleCommand, text: str) -> bool:
    if not any(arg.startswith(trouble.option) for arg in command.argv):
        return False
    if trouble.ruled_out_by and _find(trouble.ruled_out_by, text):
        return False
    cut = view.end_cut if trouble.comes_last else view.start_cut
    return cut or not _shows_any(view, trouble.examples)


def _shows_any(view: View, lines: Sequence[str]) -> bool:
    return any(_SAYS_FAILURE.search(view.shown(line)) for line in lines)


def _signs(tool: Tool, text: str, prefix: str) -> Iterator[tuple[How, re.Match[str]]]:
    patterns: dict[How, str] = {
        "failed": tool.closing.failed,
        "stopped": tool.closing.stopped,
        "below-threshold": tool.closing.below_threshold,
    }
    for how, pattern in patterns.items():
        if pattern and (matches := _find(pattern, text, prefix)):
            yield how, matches[-1]


def _find(pattern: str, text: str, prefix: str = TASK_NAME) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?m)^{prefix}(?:{pattern})", text))


def _tool(command: SimpleCommand) -> Tool:
    """The runner itself, if a package manager only starts it, as in `pnpm jest`."""
    words = identity(command.argv)
    script = package_script(words)
    return tool_named(identity(script)[0] if script and kind(script) else words[0])


def _runs_tasks(command: SimpleCommand) -> bool:
    tool = _tool(command)
    return tool.tasks is not None or (tool.name in PACKAGE_MANAGERS and "test" not in tool.checks)


def _startable(command: SimpleCommand) -> list[Tool]:
    """A task or a script may start anything, and a runner that has no record of its own wraps another."""
    own, checks = _tool(command), kind(command.argv)
    is_script = not checks and (command.argv[0].endswith(".sh") or own.name in ("bash", "sh"))
    if is_script or _runs_tasks(command):
        return list(TOOLS)
    names, wraps = (own.name, identity(command.argv)[0]), checks == "test" and not own.summaries
    return [tool for tool in TOOLS if tool.name in names or (wraps and tool.summaries)]


def _drops_errors(command: SimpleCommand) -> bool:
    return any(each.target.text == "/dev/null" for each in command.redirects if each.operator != "<")


def _has_time_limit(command: SimpleCommand) -> bool:
    return any(program(wrapper[0].text) in ("timeout", "gtimeout") for wrapper in command.wrappers)

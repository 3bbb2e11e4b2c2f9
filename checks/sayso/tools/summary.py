"""How many tests ran, by the summary lines in any runner's output."""

from __future__ import annotations

from sayso.tools.catalog import TOOLS
from sayso.tools.counting import N, listed, summary
from sayso.tools.output_text import plain
from sayso.tools.results import Tally
from sayso.tools.task_output import ran_no_task, untangled
from sayso.tools.tool import Tool

_MAX_LINE = 400
# Wordings that belong to no one runner.
_COMMON = (
    summary(rf"^(?:{N} [a-z]+, )*{N} passed(?:, {N} [a-z]+)*\.?$", listed),
    summary(
        r"^(?:\[\w+\] )?(?:No tests? (?:files )?(?:found|to run|is available|matches)|Tests are skipped"
        r"|make: (?:Nothing to be done for|'\w+' is up to date))",
        lambda match: Tally(),
    ),
)
# Any runner may be behind a script, so all are tried. A reader that two share must count only once.
_READERS = (*_COMMON, *dict.fromkeys(reader for tool in TOOLS for reader in tool.summaries))


def read_summary(output: str) -> Tally | None:
    """The sum over every summary in `output`. None if it has none; all zeros if it says that no test ran."""
    text = stripped(output)
    tallies = [tally for reader in _READERS for tally in reader(text)]
    return sum(tallies, Tally()) if tallies or ran_no_task(text) else None


def summed_up_by(text: str) -> list[Tool]:
    """The runners whose summary is in a `stripped` text."""
    return [tool for tool in TOOLS if has_summed_up(tool, text)]


def has_summed_up(tool: Tool, text: str) -> bool:
    return any(True for reader in tool.summaries for _ in reader(text))


def stripped(output: str) -> str:
    """The output as the patterns in a tool's record expect it."""
    lines = untangled(plain(output)).split("\n")
    return "\n".join(line.strip() for line in lines if len(line) <= _MAX_LINE).strip()

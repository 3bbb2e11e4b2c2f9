"""The parts from which a runner's record says how to read its summary line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from sayso.tools.results import Tally

N = r"\d{1,9}"  # A count.
TASK_NAME = r"(?:\S+(?: \S+)?: +)?"  # Turborepo and pnpm put the package's name before each line.

_COUNTS = re.compile(r"(\d+) ([a-z]+)")
_PASSED = ("passed", "passing", "pass", "succeeded", "xpassed", "flaky")
_FAILED = ("failed", "failing", "fail", "failure", "failures", "error", "errors")
_SKIPPED = ("skipped", "skip", "skips", "deselected", "xfailed", "pending", "todo", "ignored", "filtered")


def summary(pattern: str, count: Callable[[re.Match[str]], Tally]) -> Callable[[str], Iterable[Tally]]:
    """Counts each match in an output whose lines are stripped."""
    by_line = f"(?m){pattern}"
    return lambda text: map(count, re.finditer(by_line, text))


def tally_of(counts: list[tuple[str, str]]) -> Tally:
    groups = (_PASSED, _FAILED, _SKIPPED)
    return Tally(*(sum(int(number) for number, word in counts if word.lower() in words) for words in groups))


def listed(match: re.Match[str]) -> Tally:
    """As in "2 passed, 1 failed"."""
    return tally_of(_COUNTS.findall(match[0]))


def labelled(match: re.Match[str]) -> Tally:
    """As in "Passed: 2, Failed: 1"."""
    return tally_of([(number, word) for word, number in re.findall(r"([A-Za-z]+)[:= ] *(\d+)", match[0])])


def out_of(rest: Callable[[re.Match[str]], Tally]) -> Callable[[re.Match[str]], Tally]:
    """For summaries that give a total, and then only what did not pass."""

    def count(match: re.Match[str]) -> Tally:
        others = rest(match)
        return Tally(max(0, int(match[1]) - others.failed - others.skipped), others.failed, others.skipped)

    return count

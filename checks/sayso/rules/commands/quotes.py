"""Whether output that a description quotes for a command is what the log recorded."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import asdict

from sayso.description import QuotedOutput
from sayso.evidence.gathered import Evidence
from sayso.redaction import redact
from sayso.report import Citation, JudgedClaim, Ruling
from sayso.rules.commands.by_transcript import on_its_word
from sayso.rules.ruling import contradicted, unproven
from sayso.tools.output_text import plain
from sayso.tools.purpose import purpose
from sayso.tools.results import Tally
from sayso.tools.summary import read_summary
from sayso.words import code, shorten

if TYPE_CHECKING:
    from sayso.evidence.transcripts.executions import Executions, LoggedRun

# What differs from run to run, or is lost in pasting: times, rules, decoration and spacing.
_INCIDENTAL = re.compile(r"(?:\bin )?\(?\b\d[\d.:]{0,12} ?(?:ms|s|sec|seconds|m)\b\)?|\(cached\)|[\W_]")
_ELISION = re.compile(r"\.{3}|…")
_FIX = "Paste what the command prints now, or attach the log of the run that printed this."


class Agreement(Struct, frozen=True):
    """`reason` is a sentence. It and `command` and `excerpt` are redacted."""

    shows: Literal["agrees", "differs", "unknown"]
    reason: str
    command: str | None = None
    excerpt: str | None = None


def judge_quotes(quotes: Iterable[QuotedOutput], evidence: Evidence) -> Iterator[JudgedClaim]:
    for quote in quotes:
        if purpose(quote.command):  # A session that shows how to use something reports no result.
            last_line = quote.output.rpartition("\n")[2].strip()
            yield JudgedClaim(
                kind="output_quoted",
                source="prose",
                subject=redact(quote.command),
                text=shorten(redact(f"{quote.command}: {last_line}")),
                **asdict(_rule(quote, evidence)),
            )


def _rule(quote: QuotedOutput, evidence: Evidence) -> Ruling:
    found = compare_quote(evidence.transcripts.executions, quote.command, quote.output)
    citation = Citation(command=found.command, excerpt=found.excerpt)
    if found.shows == "agrees":
        return on_its_word(found.reason, citation, evidence)
    counts = read_summary(quote.output)
    if found.shows == "unknown" or not counts:
        return unproven(found.reason)
    if counts.failed:  # Nobody invents a failure: it is of another tree, as in a before and after.
        return unproven(f"{found.reason} It may be of a run without the change.")
    if _rerun_has(counts, evidence):
        return unproven(f"{found.reason} Sayso's own rerun has the quoted numbers.")
    return contradicted(found.reason, citation, fix=_FIX)


def _rerun_has(counts: Tally, evidence: Evidence) -> bool:
    return any(
        run.green and run.tally and run.tally.passed == counts.passed for run in evidence.runs.head_runs
    )


def compare_quote(executions: Executions, claimed: str, quoted: str) -> Agreement:
    """Only a test count that no run printed differs. Other words may have been shortened or reworded."""
    wanted = executions.wanted(claimed)
    related = [run for each in wanted for run in executions.runs_of(each)]
    same = [
        run
        for run in related
        if any(each.covers(run.selection) and run.selection.covers(each) for each in wanted)
    ]
    if not same:
        return Agreement(
            "unknown", f"The transcript has no run of {code(claimed)} to compare the output with."
        )
    lines = [line for line in plain(quoted).splitlines() if _essence(line) and not _is_prompt(line, claimed)]
    for run in reversed(same):
        if lines and _has_all(run, lines):
            return Agreement("agrees", f"The transcript has this output for {code(run.shown)}.", run.shown)
    last, counts = same[-1], read_summary("\n".join(lines))
    # Go has no summary line, so a quotation of some of its tests would count as all of them.
    comparable = (
        all(run.ending.counts and not run.command.output_is_cut for run in same) and "--- " not in quoted
    )
    complete = not executions.timeline.gaps() and not any(map(executions.indirect_run, wanted))
    if counts and last.ending.counts and comparable and complete and not _printed(lines, related):
        logged = f"{code(last.shown)} has {_described(last.ending.counts)}"
        reason = f"The quoted output has {_described(counts)}, but in the transcript {logged}."
        return Agreement("differs", reason, last.shown, last.excerpt)
    reason = f"The transcript's output for {code(last.shown)} neither has these lines nor rules them out."
    return Agreement("unknown", reason, last.shown)


def _described(counts: Tally) -> str:
    failed = f"{counts.failed} failed and " if counts.failed else ""
    return f"{failed}{counts.passed} passed"


def _is_prompt(line: str, claimed: str) -> bool:
    return line.lstrip().startswith(("$ ", "❯ ", "% ")) or line.strip("> \t") == claimed.strip()


def _essence(line: str) -> str:
    return " ".join(_INCIDENTAL.sub(" ", line).split())


def _has_all(run: LoggedRun, lines: Sequence[str]) -> bool:
    """A line must match whole, unless it says that it is shortened: "2 passed" is in "1 failed, 2 passed"."""
    recorded = set(map(_essence, run.ending.output.splitlines()))
    text = f" {' '.join(recorded)} "
    return all(
        _essence(line) in recorded
        or (
            _ELISION.search(line)
            and all(f" {_essence(p)} " in text for p in _ELISION.split(line) if _essence(p))
        )
        for line in lines
    )


def _printed(lines: Sequence[str], runs: Sequence[LoggedRun]) -> bool:
    """Whether some run has the quoted counts, in all or as one of its several summaries."""
    outputs = [run.ending.output for run in runs]
    if _counts(["\n".join(lines)]) <= _counts(outputs):
        return True
    each = _counts(lines)
    return bool(each) and each <= _counts(
        row for text in outputs for row in text.splitlines() if "pass" in row
    )


def _counts(texts: Iterable[str]) -> set[tuple[int, int]]:
    return {(found.passed, found.failed) for found in map(read_summary, texts) if found}

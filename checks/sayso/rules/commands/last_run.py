"""What a timeline shows about a claim that a command passes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING, Literal, get_args
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from sayso.redaction import redact
from sayso.tools.comparison import Selection
from sayso.tools.results import Tally
from sayso.words import code, count, shorten

if TYPE_CHECKING:
    from sayso.evidence.transcripts.command_ending import EndingKind
    from sayso.evidence.transcripts.executions import Executions, LoggedRun, Position

MAX_WEIGHED_BYTES = 4_000_000  # Of output, for one claim.

# From worst to best: a claim of several commands is as good as its worst.
# A "stale" run is older than the last edit.
Shows = Literal["failed", "never-ran", "stale", "masked", "not-started", "unknown", "subset", "passed"]
_ORDER = get_args(Shows)
Compare = Callable[[Selection], tuple[bool, bool]]

_ENDINGS: dict[EndingKind, str] = {
    "passed": "passed",
    "failed": "failed",
    "masked": "had its exit status hidden, and its output does not show the result",
    "no-tests": "ran no tests",
    "cannot-start": "could not start",
    "stopped": "was stopped before it finished",
    "no-result": "has no recorded result",
    "no-own-status": "has no exit status of its own",
}


class LastRun(Struct, frozen=True):
    """`reason` is a sentence. It and `command` and `excerpt` are redacted, and fit for a report."""

    shows: Shows
    reason: str
    command: str | None = None
    excerpt: str | None = None
    counts: Tally | None = None


_TOO_MUCH_OUTPUT = LastRun(
    "unknown",
    f"The last {MAX_WEIGHED_BYTES // 10**6} MB of this tool's output in the transcript settle nothing, "
    "and no more is read.",
)


# A rule and three audits ask about each claim, and each claim may weigh every run. Both are done once a log.
_ANSWERS: WeakKeyDictionary[Executions, dict[str | Position | None, LastRun]] = WeakKeyDictionary()
_WEIGHED: WeakKeyDictionary[Executions, dict[Position, LastRun]] = WeakKeyDictionary()


def last_run(executions: Executions, claimed: str | None) -> LastRun:
    """`claimed` is a command line, or None for the whole test suite."""
    answers = _ANSWERS.setdefault(executions, {})
    if claimed not in answers:
        answers[claimed] = _of_suite(executions) if claimed is None else _of_command(executions, claimed)
    return answers[claimed]


def last_run_like(executions: Executions, run: LoggedRun) -> LastRun:
    """What the log shows of the same check as `run`, which a later run may have overtaken."""
    answers, wanted = _ANSWERS.setdefault(executions, {}), run.selection
    if run.position not in answers:
        known = executions.test_runs if wanted.kind == "test" else executions.runs_of(wanted)
        since = [
            each for each in known if each.position >= run.position and each.selection.tool == wanted.tool
        ]
        answers[run.position] = _judge(
            executions, since, lambda ran: (ran.covers(wanted), wanted.covers(ran))
        )
    return answers[run.position]


def _of_command(executions: Executions, claimed: str) -> LastRun:
    found = [_of_selection(executions, wanted, claimed) for wanted in executions.wanted(claimed)]
    unreadable = LastRun(
        "unknown", f"{code(claimed)} is no command that could be looked up in the transcript."
    )
    return min(found, key=lambda each: _ORDER.index(each.shows), default=unreadable)


def _of_selection(executions: Executions, wanted: Selection, claimed: str) -> LastRun:
    runs = executions.runs_of(wanted)
    if runs:
        found = _judge(executions, runs, lambda run: (run.covers(wanted), wanted.covers(run)))
        if found.shows in ("passed", "failed") or not executions.indirect_run(
            wanted, after=runs[-1].position
        ):
            return found
    if indirect := executions.indirect_run(wanted):
        maybe = f"{code(claimed)} may have run as a part of {code(indirect.shown)}"
        return LastRun("unknown", f"{maybe}, but the transcript does not say.", indirect.shown)
    return never(executions, f"The transcript has no run of {code(claimed)}")


def _of_suite(executions: Executions) -> LastRun:
    by_tool: dict[tuple[str, ...], list[LoggedRun]] = {}
    for run in executions.test_runs:
        by_tool.setdefault(run.selection.tool, []).append(run)
    found = [_judge(executions, runs, lambda run: (run.is_whole, True)) for runs in by_tool.values()]
    if not found:
        if indirect := executions.indirect_run(None):
            return LastRun(
                "unknown", f"The transcript does not say what {code(indirect.shown)} tests.", indirect.shown
            )
        return never(executions, "The transcript has no test run")
    # One green suite is enough, unless another runner's last run was a failure.
    red = [each for each in found if _is_red(each)]
    doubts = [each for each in red if each.shows != "stale"]
    green = [each for each in found if each.shows == "passed"]
    return min(doubts or green or found, key=lambda each: _ORDER.index(each.shows))


def _is_red(found: LastRun) -> bool:
    """A runner that began may fail with no failing test, as when a test file crashes."""
    return bool(
        found.counts and (found.shows == "failed" or (found.shows != "passed" and found.counts.failed))
    )


def never(executions: Executions, clause: str) -> LastRun:
    if gaps := executions.timeline.gaps():
        return LastRun("unknown", f"{clause}, but {gaps[0]}.")
    return LastRun("never-ran", f"{clause}.")


def _judge(executions: Executions, runs: Sequence[LoggedRun], compare: Compare) -> LastRun:
    """Reads only the last runs that fit the limit. If any are left out, only a pass or a failure counts."""
    sizes = accumulate(run.size for run in reversed(runs))
    fitting = max(1, sum(1 for _ in takewhile(lambda size: size <= MAX_WEIGHED_BYTES, sizes)))
    found = _deciding_run(executions, runs[-fitting:], compare)
    return found if fitting == len(runs) or found.shows in ("passed", "failed") else _TOO_MUCH_OUTPUT


def _deciding_run(executions: Executions, runs: Sequence[LoggedRun], compare: Compare) -> LastRun:
    """From the last run backwards. `compare` says if a run covers the claim, and if it lies within it."""
    weak: LastRun | None = None  # The latest run that settles nothing.
    partial: LastRun | None = None
    green: list[Selection] = []
    before_an_edit = False  # From here back, only a run that covers the claim can add anything.
    weighed = _WEIGHED.setdefault(executions, {})
    for run in reversed(runs):
        covers, within = compare(run.selection)
        if before_an_edit and not covers:
            continue
        found = weighed[run.position] = weighed.get(run.position) or _weigh(executions, run)
        before_an_edit = before_an_edit or found.shows == "stale"
        if covers and (within or found.shows not in ("failed", "unknown")):
            if found.shows in ("passed", "failed"):
                return found
            if found.shows == "stale" or (found.shows == "unknown" and run.ending.result != "unknown"):
                return weak or found
            weak = weak or found
        elif found.shows == "failed" and not any(each.covers(run.selection) for each in green):
            if within and executions.is_of_the_repository(run.selection):
                return found
            partial = partial or _beside_the_claim(found, run)
        elif found.shows == "passed":
            green.append(run.selection)
            partial = partial or _beside_the_claim(found, run)
        elif run is runs[-1] and found.shows in ("stale", "masked", "not-started", "unknown") and within:
            partial = found
    shown = runs[-1].shown
    return weak or partial or LastRun("unknown", f"The transcript's {code(shown)} settles nothing.", shown)


def _beside_the_claim(found: LastRun, run: LoggedRun) -> LastRun:
    if found.shows == "failed":
        why = f"{code(run.shown)} failed in the transcript, but it is not the command that is claimed."
        return replace(found, shows="unknown", reason=why)
    why = f"The transcript shows only {code(run.shown)}, which does not cover all that is claimed."
    return replace(found, shows="subset", reason=why)


def _weigh(executions: Executions, run: LoggedRun) -> LastRun:
    """What one run says about the code as it was handed in."""
    ending, clause = run.ending, f"In the transcript, {code(run.shown)} {_how_it_ended(run)}"

    def answer(shows: Shows, reason: str) -> LastRun:
        return LastRun(shows, reason, run.shown, run.excerpt, run.counts)

    if ending.result in ("not-started", "unknown"):
        return answer(ending.result, f"{clause}.")
    edit = executions.edit_after(run)
    doubt = _doubt_after(executions, run)
    if not executions.timeline.ordered:
        return answer("unknown", f"{clause}, but the logs have no times to order them by.")
    if ending.result == "masked":
        return answer("unknown", f"{clause}, and {doubt}.") if doubt else answer("masked", f"{clause}.")
    if edit and not edit.certain:
        return answer("unknown", f"{clause}, but a later command may have changed the code.")
    if doubt and (edit or ending.result == "failed"):
        return answer("unknown", f"{clause}, but {doubt}.")
    if edit:
        return answer("stale", f"{clause}, but {code(edit.path)} was edited after that.")
    return answer(ending.result, f"{clause}, and no code was edited after that.")


def _how_it_ended(run: LoggedRun) -> str:
    kind, counts = run.ending.kind, run.counts
    if kind == "masked" and run.ending.sign:
        return f"had its exit status hidden, and its output has {code(shorten(redact(run.ending.sign)))}"
    tests = f" in {count(counts.failed, 'test')}" if counts and counts.failed else ""
    hidden = ", although its status was hidden" if run.command.exit == 0 else ""
    return _ENDINGS[kind] + (tests + hidden if kind == "failed" else "")


def _doubt_after(executions: Executions, run: LoggedRun) -> str | None:
    """A clause on why `run` may not have been the last of its kind."""
    if gap := executions.gap_after(run):
        return gap
    later = executions.success_after(run)
    return f"{code(later.shown)} came later and may have changed that" if later else None

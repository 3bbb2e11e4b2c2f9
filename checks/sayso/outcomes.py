"""What became of many pull requests, one JSON line each, and the rates that follow from it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Literal

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from sayso.errors import SaysoError
from sayso.gate import NOTHING_CHECKED
from sayso.report import COMMAND_KINDS, RUN_KINDS, AuthorGroup, Report


class Cause(Struct, frozen=True, omit_defaults=True):
    """One thing that the gate objects to. `rule` is a kind of claim, an audit, or a `fail_on` entry."""

    rule: str
    reason: str = ""
    quote: str = ""


class Outcome(Struct, frozen=True, kw_only=True):
    """A pull request's fate. The App stores these: a change needs a thought for its `store/format.py`.

    `blocked` is what the gate says when it is enforced, also where it was waived or only reports.
    """

    version: Literal[1] = 1
    repository: str
    number: int
    head: str
    time: datetime = field(default_factory=lambda: datetime.now(UTC))
    title: str = ""
    author: str = ""
    group: AuthorGroup | None = None
    agent: str = ""
    blocked: bool = False
    cleared: bool = False  # It was blocked, and its latest verdict objects to nothing.
    waived: bool = False
    settled: bool = False
    causes: tuple[Cause, ...] = ()
    error: str | None = None

    def judged(self, report: Report, *, executed: bool) -> Outcome:
        """`executed` is whether results of commands were looked for."""
        causes = causes_of(report, executed=executed)
        return replace(
            self,
            group=report.author.group if report.author else None,
            agent=(report.author and report.author.agent) or "",
            blocked=bool(causes),
            waived=self.waived or report.waiver is not None,
            settled=any(claim.verdict in ("supported", "contradicted") for claim in report.claims),
            causes=causes,
        )

    def after(self, earlier: Outcome | None) -> Outcome:
        """One record for both verdicts. Most blocks are cured, so the last alone would hide them."""
        if not earlier or earlier.error:
            return self
        if self.error:
            return earlier
        return replace(
            self,
            group=self.group or earlier.group,
            agent=self.agent if self.group else earlier.agent,
            blocked=earlier.blocked or self.blocked,
            cleared=earlier.blocked and not self.blocked and not self.waived,
            waived=earlier.waived or self.waived,
            settled=earlier.settled or self.settled,
            causes=tuple(dict.fromkeys((*earlier.causes, *self.causes))),
        )


class Rate(Struct):
    pulls: int = 0
    blocked: int = 0
    waived: int = 0


def causes_of(report: Report, *, executed: bool = True) -> tuple[Cause, ...]:
    """Where nothing was `executed`, a command that stays Unproven says nothing of a real check."""
    claims = (c for c in report.claims if c.blocking and (executed or c.kind not in COMMAND_KINDS))
    findings = (f for f in report.findings if f.blocking and (executed or not report.lacks_run(f)))
    unsettled = not executed and any(claim.kind in RUN_KINDS for claim in report.claims)
    others = {
        "nothing-checked": NOTHING_CHECKED in report.notes and not unsettled,
        "does-not-address": report.review is not None and report.review.blocking,
    }
    return (
        *(Cause(c.kind, c.reason, c.text) for c in claims),
        *(Cause(f.audit, f.message) for f in findings),
        *(Cause(rule) for rule, objects in others.items() if objects),
    )


def rates(outcomes: Sequence[Outcome]) -> dict[str, dict[str, Rate]]:
    """By repository and by agent, of their own pull requests; by rule, of all. Others go by their class."""
    judged = [outcome for outcome in outcomes if not outcome.error]
    by_rule = _tally(judged, lambda outcome: {cause.rule for cause in outcome.causes})
    return {
        "repository": _tally(judged, lambda outcome: [outcome.repository]),
        "agent": _tally(judged, lambda outcome: [outcome.agent or outcome.group or "unknown"]),
        "rule": {rule: Rate(len(judged), rate.blocked, rate.waived) for rule, rate in by_rule.items()},
    }


def encode(outcome: Outcome) -> bytes:
    return msgspec.json.encode(outcome) + b"\n"


def decode(content: bytes, name: str) -> list[Outcome]:
    """The last line may have been cut off by a crash, and is then left out."""
    *lines, last = content.decode("utf-8-sig", "replace").split("\n")
    found = []
    for number, line in enumerate([*lines, last], 1):
        try:
            found += [msgspec.json.decode(line, type=Outcome)] if line.strip() else []
        except msgspec.DecodeError as error:
            if number <= len(lines) or not line.startswith('{"version"'):
                raise SaysoError(
                    f"Line {number} of {name} is not an outcome that Sayso saved: {error}."
                ) from error
    return found


def _tally(outcomes: Iterable[Outcome], keys: Callable[[Outcome], Iterable[str]]) -> dict[str, Rate]:
    found: dict[str, Rate] = defaultdict(Rate)
    for outcome in outcomes:
        for key in keys(outcome):
            found[key].pulls += 1
            found[key].blocked += outcome.blocked
            found[key].waived += outcome.waived
    return dict(sorted(found.items()))

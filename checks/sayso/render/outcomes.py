"""Outcomes, from a replay or the App: each pull request that the gate objects to and why, then the rates."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import msgspec

from sayso.outcomes import Outcome, Rate, rates
from sayso.render.text import inert_lines
from sayso.words import count, shorten


def summary(outcomes: Sequence[Outcome], form: str) -> str:
    """`form` is "text" or "json"."""
    if form == "json":
        return msgspec.json.encode({"outcomes": outcomes, "rates": rates(outcomes)}).decode() + "\n"
    lines = [*(line for outcome in outcomes for line in _problems(outcome)), *_totals(outcomes)]
    return inert_lines(lines)


def _problems(outcome: Outcome) -> Iterator[str]:
    if not outcome.blocked and not outcome.error:
        return
    words = (outcome.title, "(waived)" * outcome.waived, "(cleared)" * outcome.cleared)
    yield " ".join([f"{outcome.repository}#{outcome.number}", *filter(None, words)])
    if outcome.error:
        yield f"  Not judged: {outcome.error}"
    for cause in outcome.causes:
        yield f"  {cause.rule}: “{shorten(cause.quote)}”" if cause.quote else f"  {cause.rule}"
        yield from [f"    {cause.reason}"] * bool(cause.reason)
    yield ""


def _totals(outcomes: Sequence[Outcome]) -> Iterator[str]:
    judged = [outcome for outcome in outcomes if not outcome.error]
    blocked, settled = (sum(getattr(outcome, name) for outcome in judged) for name in ("blocked", "settled"))
    total = count(len(judged), "pull request")
    yield f"Of {total}, {blocked} would have been blocked and {settled} had a claim settled."
    if cleared := sum(outcome.cleared for outcome in judged):
        yield f"A later change cleared {cleared} of those blocks."
    if failed := len(outcomes) - len(judged):
        yield f"{failed} more could not be judged."
    for heading, table in rates(outcomes).items():
        if table:
            width = max(map(len, [heading, *table]))
            yield ""
            yield f"{heading.capitalize():{width}}  {'Pulls':>6}  {'Blocked':>13}  {'Waived':>13}"
            yield from (f"{name:{width}}  {_figures(rate)}" for name, rate in table.items())


def _figures(rate: Rate) -> str:
    shares = (f"{number:5} {number / rate.pulls:7.1%}" for number in (rate.blocked, rate.waived))
    return "  ".join([f"{rate.pulls:6}", *shares])

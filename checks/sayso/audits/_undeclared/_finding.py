"""The words for a change that prose does not own up to."""

from __future__ import annotations

from sayso.audits._audit import Observation
from sayso.evidence.change.diff import Change
from sayso.evidence.gathered import Evidence

MOST_NAMED = 5


def finding(
    deed: str, changes: list[Change], evidence: Evidence, *, minor: bool, routine: bool
) -> Observation:
    return Observation(
        f"The diff {deed}, and the description does not say so.",
        tuple(map(evidence.diff.cite, list(dict.fromkeys(changes))[:MOST_NAMED])),
        fix="Say so in the description, or take it out of the pull request.",
        minor=minor,
        routine=routine,
    )

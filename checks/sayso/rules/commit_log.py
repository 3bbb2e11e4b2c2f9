"""A description that is the log of its commits. Each message tells of its own commit, and not of the last."""

from __future__ import annotations

from collections.abc import Sequence

from sayso.evidence.change.spelling import letters
from sayso.evidence.gathered import Evidence
from sayso.report import RUN_KINDS, JudgedClaim
from sayso.rules.doubts import in_doubt

_FEWEST = 3  # Commits. One or two subjects are as often the summary of the whole.
_SHORTEST = 20  # Characters. A shorter subject, such as "fix tests", can be in any text.


def unless_a_log(rows: Sequence[JudgedClaim], prose: str, evidence: Evidence) -> list[JudgedClaim]:
    """In a log, whatever prose says of the diff is at worst a mismatch."""
    if not any(map(_accuses_prose, rows)) or not _is_a_log(prose, evidence):
        return list(rows)
    doubt = "The description is a log of commits, so this may be true of one of them."
    return [in_doubt(row, doubt) if _accuses_prose(row) else row for row in rows]


def _accuses_prose(row: JudgedClaim) -> bool:
    return row.verdict == "contradicted" and row.source == "prose" and row.kind not in RUN_KINDS


def _is_a_log(prose: str, evidence: Evidence) -> bool:
    subjects = {letters(each) for each in evidence.history.subjects if len(each) >= _SHORTEST}
    text = letters(prose)
    listed = sum(subject in text for subject in subjects)
    return listed >= _FEWEST and 2 * listed > len(subjects)

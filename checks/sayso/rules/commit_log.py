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
    """In a log, what was true of an earlier commit is at worst a mismatch. What never was stays refuted."""
    overtaken = [_was_true_once(row, evidence) for row in rows]
    if not any(overtaken) or not _is_a_log(prose, evidence):
        return list(rows)
    doubt = "The description is a log of commits, so it may only tell of that one."
    return [in_doubt(row, doubt) if was else row for row, was in zip(rows, overtaken, strict=True)]


def _was_true_once(row: JudgedClaim, evidence: Evidence) -> bool:
    """Only a ruling from the history cites a commit that is neither the base nor the head."""
    by_history = any(cited.commit not in (None, evidence.diff.base) for cited in row.evidence)
    return (
        by_history and row.verdict == "contradicted" and row.source == "prose" and row.kind not in RUN_KINDS
    )


def _is_a_log(prose: str, evidence: Evidence) -> bool:
    subjects = {letters(each) for each in evidence.history.subjects if len(each) >= _SHORTEST}
    text = letters(prose)
    listed = sum(subject in text for subject in subjects)
    return listed >= _FEWEST and 2 * listed > len(subjects)

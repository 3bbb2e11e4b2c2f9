"""Whether a result may come from what a tree lacked: LFS content, a submodule, or ignored build output."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Sequence

from sayso.evidence.runs import Runs
from sayso.evidence.runs.find_test import belonging_to
from sayso.evidence.runs.run import CLEAN_ATTEMPT, Gap, GapKind, Obstacle, ObstacleKind, Run
from sayso.tools.results import Result

_MISSING: dict[GapKind, ObstacleKind] = {
    "lfs": "missing-lfs-content",
    "submodule": "missing-submodule",
    "ignored": "missing-ignored-files",
}
_POINTER_TEXT = "version https://git"  # Runners cut long values short.


def any_gap(run: Run) -> Obstacle | None:
    """Where both sides fail, whatever they lacked may be the cause."""
    return _obstacle(run.gaps)


def named_gap(run: Run, text: str) -> Obstacle | None:
    """What the run lacked and `text`, such as a failure's message, speaks of."""
    return _obstacle(gap for gap in run.gaps if _is_named(gap, text))


def unseen_by_pass(runs: Runs, run: Run) -> Obstacle | None:
    """Why a green run may not have looked: it lacked a part of the change, or tests skipped themselves."""
    skipped = bool(run.tally and run.tally.skipped)
    return _obstacle(gap for gap in _committed(run) if skipped or runs.changed.touches(gap.path))


def needed_by_change(runs: Runs, run: Run, failures: Sequence[Result]) -> Obstacle | None:
    """What the run lacked and the change may be the first to need, so that the base passes without it."""
    if not run.gaps:
        return None
    new = {each.id for each in belonging_to(runs.changed.new, failures)}
    if all(each.id in new or not each.name for each in failures):  # No old test speaks against the change.
        return _obstacle(run.gaps)
    touched = _obstacle(gap for gap in run.gaps if runs.changed.touches(gap.path))
    return touched or named_gap(run, runs.changed.changed_lines)


def difference(runs: Runs, head: Run, other: Run, tests: Sequence[Result]) -> Obstacle | None:
    """What, apart from the change, may set two runs apart in these tests, or as a whole if none is given."""
    if unequal := _obstacle(sorted(_committed(head) ^ _committed(other), key=lambda gap: gap.path)):
        return unequal
    ignored = _obstacle(gap for gap in other.gaps if gap.kind == "ignored")
    if not head.in_place or not ignored:
        return None
    clean = runs.result(head.command, attempt=CLEAN_ATTEMPT)
    same = isinstance(clean, Run) and _outcome(clean, tests) == _outcome(head, tests)
    return None if same else ignored


def _outcome(run: Run, tests: Sequence[Result]) -> set[tuple[str, str]] | bool:
    ids = {each.id for each in tests}
    return {(each.id, each.status) for each in run.results if each.id in ids} if ids else run.green


def _committed(run: Run) -> set[Gap]:
    return {gap for gap in run.gaps if gap.kind != "ignored"}


def _is_named(gap: Gap, text: str) -> bool:
    name = posixpath.basename(gap.path)
    if gap.kind == "lfs" and _POINTER_TEXT in text:
        return True
    # A folder can be called `build` or `lib`, so it counts only as part of a path or a quoted name.
    word = re.escape(name)
    pattern = rf"(?<!\w){word}\b" if "." in name else rf"""(?<![\w-]){word}/|[/'"]{word}['".]"""
    return name in text and bool(re.search(pattern, text))


def _obstacle(gaps: Iterable[Gap]) -> Obstacle | None:
    found = sorted(gaps, key=lambda gap: (gap.kind == "ignored", gap.kind, gap.path))
    if not found:
        return None
    return Obstacle(_MISSING[found[0].kind], tuple(gap.path for gap in found if gap.kind == found[0].kind))

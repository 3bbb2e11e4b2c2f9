"""As much of the diff as a token budget holds, in whole files with numbered lines, then code around it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sayso.evidence.change.diff import Change
from sayso.evidence.change.roles import import_lines
from sayso.evidence.change.rows import Row, rows_of
from sayso.evidence.gathered import Evidence
from sayso.model.client import tokens
from sayso.model.review.leads import WORD
from sayso.model.review.nesting import lines_of, nesting_of
from sayso.model.review.related import Piece, related
from sayso.redaction import redact_lines
from sayso.report import Citation

CONTEXT = 8  # Lines on each side of a change.
LONGEST_FUNCTION = 300  # Lines. Of a longer one, a fifth as many are shown on each side of a change.
RELATED_TOKENS = 6_000  # Or as many as the diff has, if that is more.
MOST_NAMED = 50  # Of the files that the model is told it cannot see.


class Shown(NamedTuple):
    change: Change
    rows: list[Row]
    length: int  # Lines in the longer of its two versions.

    def as_data(self) -> dict[str, object]:
        change = self.change
        status = f"renamed from {change.old_path}" if change.status == "renamed" else change.status
        lines = redact_lines(f"{row.mark}{row.number} {row.text}" for row in self.rows)
        return {"path": change.path, "status": status, "lines": lines}


class Excerpt(NamedTuple):
    files: dict[str, Shown]
    related: list[Piece]
    left_out: list[str]
    base: str

    def as_data(self) -> dict[str, object]:
        return {
            "diff": [file.as_data() for file in self.files.values()],
            "not_shown": _named(self.left_out),
            "related": [
                _as_data(piece) for piece in sorted(self.related, key=lambda it: (it.path, min(it.lines)))
            ],
        }

    def locate(self, path: str, first: int, last: int) -> Citation | None:
        """Where these lines are; None unless they exist and the model was shown some of them."""
        return self.locate_in_diff(path, first, last) or self._locate_in_related(path, first, last)

    def locate_in_diff(self, path: str, first: int, last: int) -> Citation | None:
        file = self.files.get(path) or self.files.get(path.removeprefix("./"))
        if not file or not 0 <= first <= last <= max(file.length, 1):
            return None
        change = file.change
        if not file.rows:  # A move, or an empty file.
            return Citation(change.path, commit=self.base if change.status == "deleted" else None)
        rows = [row for row in file.rows if first <= row.number <= last]
        if in_head := [row.number for row in rows if row.mark != "-"]:
            return Citation(change.path, in_head[0])
        return Citation(change.old_path, rows[0].number, commit=self.base) if rows else None

    def _locate_in_related(self, path: str, first: int, last: int) -> Citation | None:
        path = path.removeprefix("./")
        shown = [number for piece in self.related if piece.path == path for number in piece.lines]
        cited = [number for number in shown if first <= number <= last]
        return Citation(path, min(cited)) if cited and last <= max(shown) + CONTEXT else None


def fit(evidence: Evidence, issue: str, room: int) -> Excerpt:
    """Changed lines come first, then the whole functions that hold them, then related code.

    Of the files, generated ones go first, then the largest. Agents' logs are never shown, nor counted as
    left out.
    """
    changes = [change for change in evidence.diff.changes if not evidence.is_log(change)]
    every = [file for change in changes if (file := _shown(change, evidence))]
    costs = {file.change: tokens(file.as_data()) for file in every}
    if len(every) < len(changes) or sum(costs.values()) > room:
        room -= tokens(_named(sorted((change.path for change in changes), key=len, reverse=True)))
    kept = []
    for change in sorted(costs, key=lambda change: (evidence.tool_written(change), costs[change])):
        if costs[change] > room:
            break
        room -= costs[change]
        kept.append(change)
    files = {file.change.path: file for file in every if file.change in kept}
    for change in kept:
        if change.status in ("modified", "renamed") and not evidence.tool_written(change):
            wider = _shown(change, evidence, whole_functions=True) or files[change.path]
            if (more := tokens(wider.as_data()) - costs[change]) <= room:
                room -= more
                files[change.path] = wider
    room = min(room, max(RELATED_TOKENS, sum(costs[change] for change in kept if change.status != "added")))
    pieces = list(
        _new_within(room, related([file.change for file in files.values()], issue, evidence), files)
    )
    return Excerpt(
        files, pieces, [change.path for change in changes if change.path not in files], evidence.diff.base
    )


def _new_within(room: int, pieces: Iterable[Piece], files: dict[str, Shown]) -> Iterator[Piece]:
    """Those that fit, less any that the model would mostly see twice."""
    seen = {(path, row.number) for path, file in files.items() for row in file.rows if row.mark != "-"}
    for piece in pieces:
        lines = {(piece.path, number) for number in piece.lines}
        if len(lines - seen) * 2 >= len(lines) and (cost := tokens(_as_data(piece))) <= room:
            room -= cost
            seen |= lines
            yield piece


def _as_data(piece: Piece) -> dict[str, object]:
    lines = redact_lines(f"{number} {text}" for number, text in piece.lines.items())
    return {"path": piece.path, "why": ": ".join(filter(None, [piece.relation, piece.name])), "lines": lines}


def _named(paths: list[str]) -> list[str]:
    return paths if len(paths) <= MOST_NAMED else [*paths[:MOST_NAMED], f"and {len(paths) - MOST_NAMED} more"]


def _shown(change: Change, evidence: Evidence, *, whole_functions: bool = False) -> Shown | None:
    """None if it cannot be read as text."""
    diff = evidence.diff
    if change.old_id == change.new_id:
        return Shown(change, [], 0)
    if diff.lines(change) is None:
        return None
    rows = list(rows_of(diff, change))
    changed = [at for at, row in enumerate(rows) if row.mark != " "]
    near = {index for at in changed for index in range(at - CONTEXT, at + CONTEXT + 1)}
    if whole_functions:
        wanted = _enclosing(change, rows, evidence)
        near.update(at for at, row in enumerate(rows) if row.mark == " " and row.number in wanted)
    length = max(sum(row.mark != other for row in rows) for other in "+-")
    return Shown(change, [row for at, row in enumerate(rows) if at in near], length)


def _enclosing(change: Change, rows: Sequence[Row], evidence: Evidence) -> set[int]:
    """The head's lines of each function that holds a change, the heads of its types, and what it imports."""
    if not (nesting := nesting_of(change.path, evidence.diff.after(change), evidence)):
        return set()
    wanted: set[int] = set()
    above = 0  # A removed line belongs with the line above it.
    for row in rows:
        above = above if row.mark == "-" else row.number
        if row.mark != " " and nesting.around(above):
            wanted.update(nesting.heads(above))
            if unit := nesting.unit(above):
                reach = LONGEST_FUNCTION if len(lines_of(unit)) <= LONGEST_FUNCTION else LONGEST_FUNCTION // 5
                wanted.update(range(max(unit.line, above - reach), min(unit.end_line, above + reach) + 1))
    used = {word for row in rows if row.mark == "+" for word in WORD.findall(row.text)}
    imports = import_lines(evidence.diff.after(change) or "")
    head = (row for row in rows if row.mark == " " and row.number in imports)
    return wanted | {row.number for row in head if used.intersection(WORD.findall(row.text))}

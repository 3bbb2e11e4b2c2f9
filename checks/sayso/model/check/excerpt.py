"""The diff as the model gets it: whole if it fits, or else the pieces that the sentences are about."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby, zip_longest

from sayso.evidence.change.diff import Change
from sayso.evidence.change.rows import Row, rows_of
from sayso.evidence.change.spelling import pieces as words_of_name
from sayso.evidence.gathered import Evidence
from sayso.model.client import tokens
from sayso.readers.steering import WITHHELD, without_steering
from sayso.redaction import redact_lines
from sayso.report import Citation
from sayso.words import shorten

CONTEXT = 5  # Lines on each side of a change.
PIECE_ROWS = 80
MAX_LINE = 1_000  # Characters.
MAX_CHANGED_LINES = 50_000  # That pieces are chosen from. The largest files are past it.
SMALL_GENERATED = 40  # Changed lines. A larger file that a tool wrote is sent only if a sentence names it.
_STEM = 4  # Letters by which "retries" meets "retry".


class Piece:
    """Neighbouring lines of one file."""

    def __init__(self, change: Change, rows: Sequence[Row]) -> None:
        self.change = change
        self.rows = rows

    @cached_property
    def data(self) -> dict[str, object]:
        lines = (f"{r.mark}{r.number} {without_steering(shorten(r.text, MAX_LINE))}" for r in self.rows)
        return {"path": self.change.path, "lines": redact_lines(lines)}

    @cached_property
    def cost(self) -> int:
        return tokens(self.data) + 1

    @cached_property
    def changed(self) -> list[Row]:
        return [row for row in self.rows if row.mark != " "]


class Excerpt:
    """`chosen` are the places of the pieces that are sent, among all those of the diff."""

    def __init__(self, pieces: Pieces, chosen: Sequence[int]) -> None:
        self.chosen = chosen
        self._all = pieces
        self._sent = [pieces.every[at] for at in chosen]
        self._diff = pieces.evidence.diff

    def as_data(self) -> dict[str, object]:
        return {"files": self._all.listing(self._seen), "diff": [piece.data for piece in self._sent]}

    @property
    def left_out(self) -> tuple[str, ...]:
        """The files of which some or all changed lines are not sent."""
        return tuple(c.path for c in self._all.changes if self._all.is_left_out(c, self._seen[c]))

    @property
    def is_starved(self) -> bool:
        """Whether there are lines that a person wrote, and none is sent."""
        by_a_tool = self._all.evidence.tool_written
        return not self._sent and not all(by_a_tool(piece.change) for piece in self._all.every)

    @property
    def withheld(self) -> int:
        return sum(str(piece.data).count(WITHHELD) for piece in self._sent)

    def shows(self, place: Citation) -> bool:
        return place in self._places

    def locate(self, path: str, line: int) -> Citation | None:
        """None unless the model was shown this line. Line 0 stands for a changed file as a whole."""
        if not (change := self._diff.by_path.get(path.removeprefix("./"))):
            return None
        if line == 0:
            return self._diff.cite(change)
        either = Citation(change.path, line), Citation(change.old_path, line, self._diff.base)
        shown = [place for place in either if self.shows(place)]
        return min(shown, key=lambda place: self._places[place] == " ", default=None)

    @cached_property
    def _seen(self) -> Counter[Change]:
        return Counter(piece.change for piece in self._sent for _ in piece.changed)

    @cached_property
    def _places(self) -> dict[Citation, str]:
        """Each line that is sent, with its mark."""
        return {self._place(piece.change, row): row.mark for piece in self._sent for row in piece.rows}

    def _place(self, change: Change, row: Row) -> Citation:
        if row.mark == "-":
            return Citation(change.old_path, row.number, self._diff.base)
        return Citation(change.path, row.number)


class Pieces:
    """The whole diff, cut up. `room` is in tokens. Agents' logs are never sent, nor counted as left out."""

    def __init__(self, evidence: Evidence, room: int) -> None:
        self.evidence = evidence
        self.changes = [change for change in evidence.diff.changes if not evidence.is_log(change)]
        self._listed = self._fitting_names(room // 5)
        self._room = room - tokens({"files": self.listing(Counter()), "diff": []})
        by_size = sorted(self.changes, key=self._size)
        totals = accumulate(map(self._size, by_size))
        taken = {change for change, total in zip(by_size, totals, strict=True) if total <= MAX_CHANGED_LINES}
        self.every = [piece for change in self.changes if change in taken for piece in self._cut(change)]

    def excerpt(self, sentences: Sequence[str], new: Sequence[str], earlier: Sequence[int]) -> Excerpt:
        """The `earlier` choice stands if it serves the `new` sentences too: the server has it cached."""
        wanted = [at for at, piece in enumerate(self.every) if self._is_wanted(piece.change, sentences)]
        if self._fits(wanted):
            return Excerpt(self, wanted)
        rankings = self._rankings(wanted, sentences)
        needed = {at for sentence in new for at in rankings[sentence][:1]}
        if earlier and needed <= set(earlier) and max(earlier) < len(self.every) and self._fits(earlier):
            return Excerpt(self, earlier)
        # Each sentence gets its best piece before any gets its second.
        in_turn = (at for turn in zip_longest(*rankings.values()) for at in turn if at is not None)
        chosen, room = [], self._room
        for at in dict.fromkeys([*in_turn, *wanted]):
            if self.every[at].cost <= room:
                chosen.append(at)
                room -= self.every[at].cost
        return Excerpt(self, sorted(chosen))

    def listing(self, seen: Counter[Change]) -> list[str]:
        """A line for each changed file. `seen` counts the changed lines of each that are sent."""
        more = len(self.changes) - len(self._listed)
        return [*(self._named(c, seen[c]) for c in self._listed), *[f"and {more} more"] * bool(more)]

    def is_left_out(self, change: Change, seen: int) -> bool:
        unreadable = change.old_id != change.new_id and self.evidence.diff.lines(change) is None
        return unreadable or seen < self._size(change)

    def _named(self, change: Change, seen: int) -> str:
        lines = self.evidence.diff.lines(change)
        status = f"renamed from {change.old_path}" if change.status == "renamed" else change.status
        size = f", +{len(lines.added)} -{len(lines.removed)}" if lines else ""
        # No longer than "not shown", for which room is kept.
        note = (", in part" if seen else ", not shown") if self.is_left_out(change, seen) else ""
        return without_steering(f"{change.path}: {status}{size}{note}")

    def _fitting_names(self, room: int) -> list[Change]:
        costs = accumulate(tokens(self._named(change, 0)) + 1 for change in self.changes)
        return [change for change, cost in zip(self.changes, costs, strict=True) if cost <= room]

    def _size(self, change: Change) -> int:
        lines = self.evidence.diff.lines(change)
        return len(lines.added) + len(lines.removed) if lines else 0

    def _cut(self, change: Change) -> Iterator[Piece]:
        rows = list(rows_of(self.evidence.diff, change)) if self._size(change) else []
        changed = (at for at, row in enumerate(rows) if row.mark != " ")
        near = {index for at in changed for index in range(at - CONTEXT, at + CONTEXT + 1)}
        for is_near, group in groupby(enumerate(rows), key=lambda pair: pair[0] in near):
            hunk = [row for _, row in group] if is_near else []
            yield from (Piece(change, hunk[at : at + PIECE_ROWS]) for at in range(0, len(hunk), PIECE_ROWS))

    def _is_wanted(self, change: Change, sentences: Sequence[str]) -> bool:
        if self._size(change) <= SMALL_GENERATED or not self.evidence.tool_written(change):
            return True
        return any(change.path.rpartition("/")[2] in sentence for sentence in sentences)

    def _fits(self, places: Sequence[int]) -> bool:
        return all(total <= self._room for total in accumulate(self.every[at].cost for at in places))

    def _rankings(self, places: Sequence[int], sentences: Sequence[str]) -> dict[str, list[int]]:
        """For each sentence, the pieces that share words with it. A rare word counts for more."""
        said = {sentence: words(sentence) for sentence in sentences}
        spoken = set().union(*said.values())
        holders: dict[str, list[int]] = {}
        for at in places:
            piece = self.every[at]
            for word in words(" ".join([piece.change.path, *(row.text for row in piece.changed)])) & spoken:
                holders.setdefault(word, []).append(at)
        rankings = {}
        for sentence, own in said.items():
            scores: dict[int, float] = {}
            for word in sorted(own & holders.keys()):
                weight = math.log(1 + len(places) / len(holders[word]))
                scores |= {at: scores.get(at, 0) + weight for at in holders[word]}
            rankings[sentence] = sorted(scores, key=lambda at: (-scores[at], at))
        return rankings


def words(text: str) -> set[str]:
    """Each whole name, and the stems of its parts, so that "retry limit" meets `RETRY_LIMIT`."""
    names = set(re.findall(r"\w{2,}", text))
    parts = {part for name in names for part in words_of_name(name) if len(part) > 2}
    stems = {part.removesuffix("s")[:_STEM] for part in parts}
    return stems | {name.lower() for name in names}

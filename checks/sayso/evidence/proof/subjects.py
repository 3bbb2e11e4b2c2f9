"""The functions and constants that a change adds or edits."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.outlines import Outlines
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.proof.facts import Undone, UndoneOutcome
from sayso.languages import language_of, outline
from sayso.languages.syntax.nodes import statements
from sayso.languages.syntax.pieces import WORD, Piece, Pieces
from sayso.languages.syntax.reverted import Form, Version, reverted
from sayso.languages.syntax.undone import hollowed, neutral_value
from sayso.words import shorten

MOST_NAMED = 5  # Tests, in one row.

# Only at the top: further down, `example` and `docs` are also the names of packages.
_NEVER_TESTED = re.compile(r"^(?:docs?|examples?|samples?|bench(?:es|marks?)|fuzz|vendor|third_party)/")


@dataclass(frozen=True, eq=False)
class ChangedFile:
    path: str
    before: Pieces
    after: Pieces
    added_lines: frozenset[int]

    @property
    def alters_code(self) -> bool:
        old, new = (side.meaning(side.parsed.root) for side in (self.before, self.after))
        return old != new


@dataclass(frozen=True, eq=False)
class Subject:
    """`old` is None if it is new, and may be in another file."""

    file: ChangedFile
    piece: Piece
    old: Version | None

    @property
    def now(self) -> Version:
        return Version(self.file.after, self.piece)

    @property
    def lines(self) -> range:
        line = self.file.after.parsed.line
        return range(line(self.piece.start), line(self.piece.node.end_byte - 1) + 1)

    @cached_property
    def changed_lines(self) -> list[int]:
        return [line for line in self.lines if line in self.file.added_lines]

    @property
    def body_lines(self) -> range:
        """Those that run only if it is called. Its heading runs where it is defined."""
        parsed, body = self.file.after.parsed, statements(self.piece.inside, self.file.after.shapes)
        if self.piece.kind == "constant" or not body:
            return range(0)
        first = max(parsed.line(body[0].start_byte), parsed.line(self.piece.node.start_byte) + 1)
        return range(first, parsed.line(body[-1].end_byte - 1) + 1)

    @property
    def is_all_of_its_change(self) -> bool:
        """Whether its file's code is the base's once it is undone, and its callers still fit."""
        before, forms = self.file.before, self.undone()
        if not forms or not forms[0].whole or not forms[0].fits:
            return False
        undone = outline(self.file.path, forms[0].text.replace(before.undoing.lenient, "", 1))
        assert undone
        return Pieces(undone).meaning(undone.parsed.root) == before.meaning(before.parsed.root)

    @property
    def is_redecorated(self) -> bool:
        """Then it can matter to tests that never call it, as a route's address does."""
        return bool(self.old and self.old.decorators != self.now.decorators)

    @cached_property
    def edited_words(self) -> Counter[str]:
        """The words of the lines that the change adds to it or takes from it. A new one has none."""
        if not self.old:
            return Counter()
        old, new = (Counter(each.source.split("\n")) for each in (self.old, self.now))
        return Counter(WORD.findall("\n".join(((old - new) + (new - old)).elements())))

    def fact(
        self, outcome: UndoneOutcome, tests: Sequence[str] = (), detail: str = "", body_only: bool = False
    ) -> Undone:
        return Undone(
            path=self.file.path,
            name=self.piece.name,
            line=self.lines[0],
            end_line=self.lines[-1],
            kind=self.piece.kind,
            new=not self.old,
            outcome=outcome if self.file.after.undoing.tripwire else "no-language",
            tests=tuple(tests[:MOST_NAMED]),
            detail=shorten(detail),
            body_only=body_only,
        )

    def undone(self) -> list[Form]:
        """Its file without it. Each later form is for when the one before gives no answer."""
        if self.old:
            return reverted(self.now, self.old)
        return [Form(text)] if (text := hollowed(self.file.after, self.piece)) else []


def is_product(path: str) -> bool:
    return not is_test_path(path) and not _NEVER_TESTED.search(path)


def changed_files(diff: Diff, changes: Sequence[Change]) -> list[ChangedFile]:
    """Those that hold the product's code, in a language that is parsed."""
    outlines, found = Outlines(), []
    for change in changes:
        language, lines = language_of(change.path), diff.lines(change)
        if not language or not lines or not is_product(change.path):
            continue
        if change.path.endswith((*language.stubs.signature_files, ".d.ts")):
            continue
        with suppress(NotParsed):  # The audit `not-read` names it.
            old, new = (
                outlines.get(change.path, text or "") for text in (diff.before(change), diff.after(change))
            )
            assert old
            assert new
            found.append(ChangedFile(change.path, Pieces(old), Pieces(new), frozenset(lines.added)))
    return found


def subjects_in(files: Sequence[ChangedFile]) -> list[Subject]:
    """What only moved is none, and what moved to another file and changed counts as edited."""
    pairs = {file: _paired(file) for file in files}
    taken = {old.piece for olds in pairs.values() for old in olds.values() if old}
    removed = [Version(file.before, each) for file in files for each in _only_in(file.before, file.after)]
    moved = {(each.piece.own_name, each.piece.meaning) for each in removed}
    gone = {each.piece.name: each for each in removed if each.piece not in taken}
    found = []
    for file, olds in pairs.items():
        for piece, old in olds.items():
            now = Version(file.after, piece)
            if old or (piece.own_name, piece.meaning) not in moved:
                found.append(Subject(file, piece, old or _if_alike(gone.get(piece.name), now)))
    return list(filter(_gets_a_row, found))


def novelties(subjects: Sequence[Subject]) -> set[str]:
    """Their own names, and every word that is new in their files."""
    names = {each.piece.own_name for each in subjects}
    for file in {each.file for each in subjects}:
        old, new = (
            set(WORD.findall(side.parsed.source(side.parsed.root))) for side in (file.before, file.after)
        )
        names |= new - old
    return names


def _paired(file: ChangedFile) -> dict[Piece, Version | None]:
    """Each changed piece with its old form. Namesakes, such as overloads, go by their headings first."""
    olds = dict.fromkeys(_only_in(file.before, file.after))
    pairs: dict[Piece, Version | None] = dict.fromkeys(_only_in(file.after, file.before))
    for by_heading in (True, False):
        waiting = defaultdict(list)
        for old in olds:
            waiting[_key(Version(file.before, old), by_heading)].append(old)
        for piece in [each for each in pairs if not pairs[each]]:
            if namesakes := waiting[_key(Version(file.after, piece), by_heading)]:
                pairs[piece] = Version(file.before, namesakes[0])
                del olds[namesakes.pop(0)]
    return pairs


def _key(version: Version, with_heading: bool) -> tuple[str, str, str]:
    return version.piece.name, version.piece.kind, version.heading if with_heading else ""


def _if_alike(old: Version | None, new: Version) -> Version | None:
    """A namesake in another file is the same piece if the two share half of their words."""
    if not old or old.piece.kind != new.piece.kind or old.file.language is not new.file.language:
        return None
    then, now = (set(WORD.findall(each.source)) for each in (old, new))
    return old if 2 * len(then & now) >= len(then | now) else None


def _gets_a_row(subject: Subject) -> bool:
    file, piece, old = subject.file.after, subject.piece, subject.old
    if not old:
        return _is_constant(file, piece) if piece.kind == "constant" else not file.does_nothing(piece)
    idle = file.does_nothing(piece) and old.file.does_nothing(old.piece)
    return not idle and old.file.formatted(old.piece) != file.formatted(piece)


def _only_in(side: Pieces, other: Pieces) -> list[Piece]:
    same = {(each.name, each.meaning) for each in other.all}
    return [each for each in side.all if (each.name, each.meaning) not in same]


def _is_constant(file: Pieces, piece: Piece) -> bool:
    """A logger or a table of functions is none: its functions have rows of their own."""
    holds_functions = file.meaning(piece.inside) != piece.meaning
    return not holds_functions and bool(piece.own_name.isupper() or neutral_value(file, piece))

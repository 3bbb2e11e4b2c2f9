"""Where a word occurs in the changed files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.filenames import basename, is_code, is_document, is_media, may_be_empty
from sayso.evidence.change.spelling import is_comment, letters, pieces, squeezed, whole_word

# Frameworks derive `getName`, `--no-color` and `TOOL_LOG_LEVEL` from `name`, `color` and `log_level`.
_PREFIXES = ("get", "set", "is", "has", "with", "no", "use", "on", "new")
_NAME = re.compile(r"\w[\w:-]{4,78}\w")
_PUT_OFF = re.compile(r"(?i)\b(?:todo|fixme|placeholder)\b")
_SHORTEST_TYPO, _LONGEST_TYPO = 8, 60


class Sighting(Struct, frozen=True):
    change: Change
    line: int
    text: str
    word: str


class Sightings:
    def __init__(self, diff: Diff, tool_written: Callable[[Change], bool]) -> None:
        self._diff = diff
        self._tool_written = tool_written

    def after(self, word: str) -> list[Change]:
        """The changed files that have the word in the head."""
        return _having(word, self._after)

    def before(self, word: str) -> list[Change]:
        return _having(word, self._before)

    def added(self, word: str) -> Iterator[Sighting]:
        for change in self.after(word):
            lines = self._diff.lines(change)
            yield from _on(word, change, lines.added if lines else {})

    def removed(self, word: str) -> Iterator[Sighting]:
        for change in self.before(word):
            lines = self._diff.lines(change)
            yield from _on(word, change, lines.removed if lines else {})

    def files_named(self, word: str) -> list[Change]:
        """The changed files that are named for the word, or lie in a folder that is."""
        wanted = squeezed(word)
        return [change for change, parts in self._path_parts if wanted in parts]

    def is_blank(self, change: Change) -> bool:
        """Whether it is a new file with nothing but a to-do in it, and not one that is meant to be empty."""
        text = self._diff.after(change) if change.status == "added" else None
        if text is None or may_be_empty(change.path):
            return False
        is_hollow = is_code(change.path) and all(map(is_comment, filter(str.strip, text.split("\n"))))
        return not text.strip() or (is_hollow and bool(_PUT_OFF.search(text)))

    def resembled(self, word: str) -> Change | None:
        """A changed file with the word in another case style, within a longer name, or less a prefix."""
        parts = pieces(word)
        derived = len(parts) > 1 and (parts[0] in _PREFIXES or (word.isupper() and len(parts) > 2))
        wanted = "".join(parts[1:]) if derived else squeezed(word).removesuffix("s")
        return next((change for change, text in self._squeezed if wanted in text), None) or self._mistyped(
            word
        )

    def _mistyped(self, word: str) -> Change | None:
        """A changed file with a name that is one letter off, or has two in the other order."""
        wanted = squeezed(word)
        if not _SHORTEST_TYPO <= len(wanted) <= _LONGEST_TYPO:
            return None
        halves = (wanted[: len(wanted) // 2], wanted[len(wanted) // 2 :])  # One slip leaves one half whole.
        cuts = [
            (re.escape(wanted[:at]), re.escape(wanted[at + 1 :]), wanted[at]) for at in range(1, len(wanted))
        ]
        slips = "|".join(rf"{start}\w?{re.escape(letter)}?{end}" for start, end, letter in cuts)
        swaps = (
            wanted[:at] + wanted[at + 1] + wanted[at] + wanted[at + 2 :] for at in range(len(wanted) - 1)
        )
        slips = "|".join([slips, *map(re.escape, swaps)])
        likely = ((change, text) for change, text in self._squeezed if any(half in text for half in halves))
        return next((change for change, text in likely if re.search(slips, text)), None)

    def akin(self, word: str) -> Iterator[str]:
        """The names on new lines that have at least two of the word's words, and most of them."""
        wanted = set(pieces(word))
        for change, text in self._squeezed:
            lines = self._diff.lines(change) if 2 * sum(p in text for p in wanted) > len(wanted) else None
            for name in _NAME.findall("\n".join(lines.added.values())) if lines else ():
                shared = len(wanted.intersection(pieces(name)))
                if shared >= 2 and 2 * shared > len(wanted):
                    yield name

    def called(self, words: Sequence[str]) -> str | None:
        """A changed path, or a name on a new line, that has all of these words, in the singular or not."""
        wanted = {word.removesuffix("s") for word in words}
        for change, text in self._squeezed:
            lines = self._diff.lines(change) if all(word in text for word in wanted) else None
            code = "\n".join(lines.added.values()) if lines and not is_document(change.path) else ""
            for name in (change.path, *_NAME.findall(code)) if lines else ():
                if wanted <= {piece.removesuffix("s") for piece in pieces(name)}:
                    return name
        return None

    def resembled_in_removed(self, word: str) -> bool:
        wanted = squeezed(word)
        holders = (
            self._diff.lines(change) for change, text in self._before if wanted in squeezed(text or "")
        )
        return any(wanted in squeezed(line) for lines in holders if lines for line in lines.removed.values())

    def respelled(self, word: str) -> bool:
        """Whether a changed file has the whole word in another case style."""
        wanted = squeezed(word)
        return any(wanted in text and whole_word(wanted).search(text) for _, text in self._squeezed)

    @cached_property
    def changed_text(self) -> str:
        """Every changed path, and every added or removed line."""
        parts = list(self._diff.by_path)
        for lines in filter(None, map(self._diff.lines, self._diff.changes)):
            parts += [*lines.added.values(), *lines.removed.values()]
        return "\n".join(parts)

    @cached_property
    def changed_letters(self) -> str:
        return letters(self.changed_text)

    @cached_property
    def unreadable(self) -> Change | None:
        """A changed file in which any name could hide: a submodule, or one that is huge or absent here."""
        blind = (change for change, text in self._after if text is None and not is_media(change.path))
        return next((change for change in blind if not self._tool_written(change)), None)

    @cached_property
    def _after(self) -> list[tuple[Change, str | None]]:
        return [(change, self._diff.after(change)) for change in self._diff.changes]

    @cached_property
    def _before(self) -> list[tuple[Change, str | None]]:
        return [(change, self._diff.before(change)) for change in self._diff.changes]

    @cached_property
    def _squeezed(self) -> list[tuple[Change, str]]:
        return [(change, squeezed(f"{change.path}\n{text or ''}")) for change, text in self._after]

    @cached_property
    def _path_parts(self) -> list[tuple[Change, set[str]]]:
        def parts(path: str) -> set[str]:
            return {*squeezed(path).split("/"), squeezed(basename(path).partition(".")[0])}

        return [(c, set().union(*map(parts, {c.path, c.old_path}))) for c in self._diff.changes]


def _having(word: str, texts: list[tuple[Change, str | None]]) -> list[Change]:
    return [change for change, text in texts if text and word in text and whole_word(word).search(text)]


def _on(word: str, change: Change, lines: dict[int, str]) -> Iterator[Sighting]:
    found = ((number, text) for number, text in lines.items() if word in text)
    return (Sighting(change, number, text, word) for number, text in found if whole_word(word).search(text))

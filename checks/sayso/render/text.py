"""What every format does to text that the pull request's author may have written."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

_CODE = re.compile(r"(?<!`)`++([^`]++)`++")
_LETTER = re.compile(r"\w", re.ASCII)  # Some scripts have no spaces between words.
_COMMAND_START = re.compile(r"^([^\S\n]*+)::", re.MULTILINE)
_HIDDEN = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # Ordinary spelling in Persian, Indic scripts and emoji.


def printable(text: str) -> str:
    """`text` on one line, with control and bidirectional characters written as escapes."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _HIDDEN and char not in _JOINERS else char
        for char in text
    )


def printable_lines(text: str) -> list[str]:
    """The lines of an excerpt, each printable."""
    return [printable(line.expandtabs(4)) for line in re.split(r"\r?\n", text.strip("\r\n"))]


def spans(text: str) -> Iterator[tuple[str, bool]]:
    """The printable pieces of a sentence, each with whether backticks marked it as code."""
    for index, piece in enumerate(_CODE.split(re.sub(r"[\t\r\n]+", " ", text).strip())):
        if piece:
            yield printable(piece), index % 2 == 1


def with_marks(pieces: Iterable[tuple[str, bool]], parts: Sequence[str]) -> list[tuple[str, bool, bool]]:
    """Pieces like those of `spans`, each with whether it is one of `parts`. Code is never cut in two."""
    marked = [(piece, is_code, is_code and piece in parts) for piece, is_code in pieces]
    done = {piece for piece, _, is_marked in marked if is_marked}
    for part in sorted(set(parts) - done - {""}, key=lambda part: (-len(part), part)):
        for index, (piece, is_code, is_marked) in enumerate(marked):
            if is_marked or not (cut := _around(part, piece) or _around(part.capitalize(), piece)):
                continue
            words = [(each, False, at == 1) for at, each in enumerate(cut) if each]
            marked[index : index + 1] = [(piece, True, True)] if is_code else words
            break
    return marked


def bracketed(text: str, parts: Sequence[str]) -> str:
    """A sentence with « and » around each of `parts`, for a format that has no styles."""
    pieces = ((f"`{p}`" if is_code else p, marked) for p, is_code, marked in with_marks(spans(text), parts))
    return "".join(f"«{piece}»" if marked else piece for piece, marked in pieces)


def _around(part: str, text: str) -> tuple[str, str, str] | None:
    """The text before, at and after the first place where `part` is not within a longer word."""
    start = text.find(part)
    while start >= 0:
        before, after = text[:start], text[start + len(part) :]
        if not _LETTER.search(before[-1:] + after[:1]):
            return before, part, after
        start = text.find(part, start + 1)
    return None


def without_commands(output: str) -> str:
    """Finished output in which a GitHub Actions runner finds no workflow command."""
    return _COMMAND_START.sub(r"\1\\::", output).replace("##[", "##\\[")


def inert_lines(lines: Iterable[str]) -> str:
    """The lines as one text that is safe in a terminal and in a workflow's log."""
    return without_commands("".join(f"{printable(line)}\n" for line in lines))

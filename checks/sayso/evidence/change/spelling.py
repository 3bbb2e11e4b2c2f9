"""How a name that an author writes is spelled in the code."""

from __future__ import annotations

import re
from functools import lru_cache

_ROUTE = re.compile(r"(?:[A-Z]+ +)?(/\S*)")
_NO_LETTER = re.compile(r"[\W_]+")
_PIECE = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def route_of(name: str) -> str | None:
    found = _ROUTE.fullmatch(name)
    return found[1] if found else None


def core(name: str) -> str:
    """The part of a name that the code must have: `drain` of `Pool::drain()`, `dry-run` of `--dry-run`."""
    if route := route_of(name):
        fixed = [part for part in route.split("/") if re.fullmatch(r"[\w.-]+", part)]
        return fixed[-1] if fixed else route
    parts = re.findall(r"[\w$][\w$-]*", name.partition("(")[0])
    return parts[-1] if parts else name


def qualifier(name: str) -> str:
    """The part before that: `Pool` of `Pool::drain()`. Empty if there is none."""
    found = re.search(r"([\w$-]+)(?:\.|::|#)[\w$-]+$", name.partition("(")[0])
    return found[1] if found and not route_of(name) else ""


def pieces(name: str) -> list[str]:
    """The words of an identifier, in lower case."""
    return [piece.lower() for piece in _PIECE.findall(name)]


def is_distinct(word: str) -> bool:
    """Whether it is made of several words, so that it means one thing and turns up nowhere by chance."""
    return len(word) >= 6 and sum(piece.isalpha() for piece in pieces(word)) >= 2


def is_comment(line: str) -> bool:
    """By its look alone, for where there is no syntax tree."""
    return line.lstrip().startswith(("# ", "//", "/*", "* ", "<!--"))


def squeezed(text: str) -> str:
    """`dry-run`, `dry_run` and `DryRun` are all `dryrun`."""
    return text.lower().replace("_", "").replace("-", "")


def letters(text: str) -> str:
    """Text without its markup, spacing and case, which differ between words and a quote of them."""
    return _NO_LETTER.sub("", text.lower())


@lru_cache(maxsize=256)
def whole_word(word: str) -> re.Pattern[str]:
    # The word comes first, since the engine can then skip ahead to it.
    escaped = re.escape(word)
    return re.compile(rf"{escaped}(?<!\w{escaped})(?!\w)" if re.match(r"\w", word) else rf"{escaped}(?!\w)")

"""Patterns of paths, as in a `.gitignore`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_SPELLED_OUT = re.compile(r"[!/*]*([\w.-]*)")


def matcher(lines: Iterable[str]) -> Callable[[str], bool]:
    """As in git, a malformed pattern matches nothing."""
    patterns = list(lines)
    # A path that a pattern matches has the pattern's first word. Most paths have none, and need no more work.
    words = {found[1] for found in map(_SPELLED_OUT.match, patterns) if found}
    spec = cache(partial(_spec, patterns))
    return lambda path: any(word in path for word in words) and spec().match_file(path)


def is_valid(pattern: str) -> bool:
    return bool(_spec([pattern]).patterns)


def _spec(lines: list[str]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec  # It is slow to load, and most checks never need it.
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    patterns = []
    for line in lines:
        with suppress(ValueError, re.error):
            patterns.append(GitIgnoreSpecPattern(line))
    return GitIgnoreSpec(patterns)

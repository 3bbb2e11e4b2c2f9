"""Flags and keys that a file declared, and that no changed file has now."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from sayso.evidence.change.api.breaks import Break, What
from sayso.evidence.change.api.interfaces.matching import (
    as_typed,
    break_at,
    clipped,
    compiled,
    matches,
    new_lines,
)
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.limits import MAX_BREAKS
from sayso.evidence.change.spelling import squeezed

_SHORT_FLAG = r"""["'`](?P<name>-\w)["']?,\s*["']?(?P<long>--[\w-]+)"""
_CONTEXT = 3  # Lines.


def lost_names(
    change: Change, diff: Diff, changes: Sequence[Change], kinds: dict[What, tuple[str, ...]]
) -> Iterator[Break]:
    lines = diff.lines(change) if any(kinds.values()) else None
    if not lines or not lines.removed:
        return
    # A declaration can take several lines, of which only one was removed.
    rows = (diff.before(change) or "").split("\n")
    numbers = _around(lines.removed, len(rows))
    excerpt = clipped([rows[number - 1] for number in numbers])
    for what, patterns in kinds.items():
        if not (old := _declared(excerpt, what, patterns)):
            continue
        before, after = clipped(rows), clipped((diff.after(change) or "").split("\n"))
        had, has = (Counter(as_typed(each, what) for each in matches(it, patterns)) for it in (before, after))
        # Two commands can each declare a flag, or come to share one declaration.
        lost = [name for name in old if has[name] < (had[name] if what == "flag" else 1)]
        for short in compiled(_SHORT_FLAG).finditer(excerpt) if what == "flag" else ():
            if has[short["long"]] and not _has_flag(short["name"], after):
                old[short["name"]] = short
                lost.append(short["name"])
        for name in lost[:MAX_BREAKS]:
            if not _is_elsewhere(old[name], what, patterns, diff, changes):
                found = break_at(old[name], name=name, what=what, path=change.old_path, certain=not has[name])
                yield replace(found, line=numbers[found.line - 1])


def _around(numbers: Iterable[int], last: int) -> list[int]:
    """These lines, which are in order, and those near them."""
    near: list[int] = []
    start = 1
    for number in numbers:
        near += range(max(start, number - _CONTEXT), start := min(number + _CONTEXT, last) + 1)
    return near


def _declared(text: str, what: What, patterns: tuple[str, ...]) -> dict[str, re.Match[str]]:
    return {as_typed(found, what): found for found in matches(text, patterns)}


def _is_elsewhere(
    lost: re.Match[str], what: What, patterns: tuple[str, ...], diff: Diff, changes: Sequence[Change]
) -> bool:
    """Declared on a new line, or written on one in a form that the patterns do not know."""
    name = lost["name"]
    for _, added in new_lines(diff, changes):
        declared = _declared(added, what, patterns)
        if as_typed(lost, what) in declared:
            return True
        # What they do know is another name, however like this one.
        for start, end in sorted((each.span("name") for each in declared.values()), reverse=True):
            added = added[:start] + added[end:]
        if declared and what == "flag":  # Beside those, `name:` is only the variable that gets the value.
            added = added.replace(":", " ")
        if (name.startswith("-") and _has_flag(name, added)) or _is_quoted_or_a_key(name, added):
            return True
    return False


def _has_flag(name: str, text: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text))


def _is_quoted_or_a_key(name: str, text: str) -> bool:
    word = re.escape(squeezed(name))
    return bool(re.search(rf"""["'`]{word}["'`, =]|\b{word}\??:""", squeezed(text)))

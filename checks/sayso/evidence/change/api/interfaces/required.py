"""Flags that a caller must now give."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sayso.evidence.change.api.breaks import Break
from sayso.evidence.change.api.interfaces.matching import (
    as_typed,
    break_at,
    interfaces_of,
    matches,
    new_lines,
)
from sayso.evidence.change.api.packages import Side, Sides
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.limits import MAX_BREAKS


def newly_required(change: Change, diff: Diff, changes: Sequence[Change], sides: Sides) -> Iterator[Break]:
    said, before, after = interfaces_of(change.path), diff.before(change) or "", diff.after(change) or ""
    # A file with no flags can require another file's flag, or a positional argument.
    demands = any(after.lower().count(word) > before.lower().count(word) for word in ("required", "argument"))
    if not said.required_flags or not (demands or any(matches(after, said.flags))):
        return
    old, new = _required(change.old_path, sides[0]), _required(change.path, sides[1])
    gained = [name for name in new if len(new[name]) > len(old.get(name, ()))][:MAX_BREAKS]
    adds_a_command = bool(gained) and any(
        re.search(said.commands, text) for _, text in new_lines(diff, changes)
    )
    for name in gained:
        word = new[name][-1]["name"]
        sources = (each for each in changes if _mentions_gained(word, each, diff) < 0)
        if any(name in _required(each.old_path, sides[0]) for each in sources if each is not change):
            continue
        # Nobody calls a new command yet. A required flag that goes may be this one by its other name.
        may_be_new = _mentions_gained(word, change, diff) > 0 and (old.keys() - new.keys() or adds_a_command)
        found = break_at(new[name][-1], name=name, what="flag", path=change.path, certain=not may_be_new)
        yield replace(found, how="required", before="", after=found.before)


def _mentions_gained(word: str, change: Change, diff: Diff) -> int:
    return (diff.after(change) or "").count(word) - (diff.before(change) or "").count(word)


def _required(path: str, side: Side) -> dict[str, list[re.Match[str]]]:
    """Several commands can each have a flag of one name."""
    flags: dict[str, list[re.Match[str]]] = {}
    patterns = interfaces_of(path).required_flags
    for found in matches(side.code(path), patterns) if patterns else ():
        flags.setdefault(as_typed(found, "flag"), []).append(found)
    return flags

"""Keys that an action or a schema of settings no longer has."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from sayso.decoding import load_yaml
from sayso.evidence.change.api.breaks import Break
from sayso.evidence.change.api.interfaces.matching import (
    ACTION,
)
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.limits import MAX_SETTINGS_FILE

_MOST_LEVELS = 20


def lost_keys(change: Change, diff: Diff) -> Iterator[Break]:
    before = diff.before(change) or ""
    old, new = _keys(change.old_path, before), _keys(change.old_path, diff.after(change) or "{}")
    for name in old if old and new is not None else ():
        if new is not None and name not in new:
            at = re.search(rf"""(?m)^.*?(?<![\w-]){re.escape(name)}["']?:.*""", before)
            line = before.count("\n", 0, at.start()) + 1 if at else 1
            yield Break(
                name=name, what="key", before=at[0].strip() if at else name, path=change.old_path, line=line
            )


def _keys(path: str, text: str) -> list[str] | None:
    """An action's inputs and outputs, or a schema's properties. None if the text cannot be understood."""
    if len(text) > MAX_SETTINGS_FILE:
        return None
    try:
        if ACTION.fullmatch(path):
            return list(_under(load_yaml(text), ("inputs", "outputs"), 1))
        return list(dict.fromkeys(_under(json.loads(text), ("properties",), _MOST_LEVELS)))
    except (ValueError, RecursionError):
        return None


def _under(data: Any, holders: tuple[str, ...], levels: int) -> Iterator[str]:
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in items if levels else ():
        if key in holders and isinstance(value, dict):
            yield from map(str, value)
        yield from _under(value, holders, levels - 1)

"""Flags, routes and configuration keys that a change takes away. An application has these too."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any

from msgspec.structs import replace

from sayso.decoding import load_yaml
from sayso.evidence.change.api.breaks import Break, What
from sayso.evidence.change.api.packages import api_of
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.filenames import is_document
from sayso.evidence.change.limits import MAX_BREAKS, MAX_SETTINGS_FILE
from sayso.evidence.change.spelling import is_comment, pieces, squeezed, whole_word
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.change.tree import Tree
from sayso.languages.api import Interfaces

_PLACEHOLDER = re.compile(r"\{[^}]*\}|<[^>]*>|:\w+")
_SCHEMA = re.compile(
    r"(?i)(?:^|/)(?:[^/]*(?:config|settings)[^/]*schema[^/]*|schemas?/[^/]*(?:config|settings)[^/]*)\.json$"
)
_ACTION = re.compile(r"action\.ya?ml")
_OPEN_API = re.compile(r"(?:^|/)(?:openapi|swagger)\.(?:ya?ml|json)$")
_SETTINGS = re.compile(
    r"(?:^|/)(?:\.env\.(?:example|sample)|(?:config|settings|defaults?)(?:\.example|\.sample)?\.(?:ya?ml|toml|json|ini))$"
)
_MOST_PLAIN, _MOST_OTHERS = 30, 2  # Keys that are searched for.
_MOST_LEVELS = 20
_CONTEXT = 3  # Lines.
_LONGEST_LINE = 300


def describes_interface(path: str) -> bool:
    """Whether it is no code, and yet has routes or configuration keys."""
    return bool(
        _SCHEMA.search(path) or _ACTION.fullmatch(path) or _OPEN_API.search(path) or _SETTINGS.search(path)
    )


def removed(change: Change, diff: Diff, changes: Sequence[Change]) -> Iterator[Break]:
    """Those that this file declared, and that no changed file has now."""
    if _SCHEMA.search(change.old_path) or _ACTION.fullmatch(change.old_path):
        yield from _lost_keys(change, diff)
    said = _interfaces_of(change.old_path)
    kinds: dict[What, tuple[str, ...]] = {"flag": said.flags, "route": said.routes, "key": said.keys}
    yield from _lost(change, diff, changes, kinds)


def no_longer_read(
    sources: Iterable[Change], diff: Diff, changes: Sequence[Change], head: Tree
) -> Iterator[Break]:
    """Keys that these files read or set, and that no code in the head has. This searches the whole tree."""
    each_file = (_lost(each, diff, changes, {"key": _interfaces_of(each.old_path).reads}) for each in sources)
    lost = list(islice(chain.from_iterable(each_file), MAX_BREAKS))
    # Other claims need searches too. Plain names share one, and any other name takes its own.
    plain = [found.name for found in lost if found.name.isidentifier()][:_MOST_PLAIN]
    others = [found.name for found in lost if not found.name.isidentifier()][:_MOST_OTHERS]
    for found in lost:
        paths = head.search(found.name, also=plain) if found.name in plain + others else None
        if paths is None or not any(api_of(each) and not is_test_path(each) for each in paths):
            # What a project sets for itself may be a key of some other program.
            ours = api_of(found.path) or re.search("default|example|sample", found.path)
            yield replace(found, certain=bool(ours) and paths is not None)


def _interfaces_of(path: str) -> Interfaces:
    if api := api_of(path):
        return api.interfaces
    if _OPEN_API.search(path):
        return Interfaces(routes=(r"""^[ \t]+["']?(?P<name>/[^\s"']*)["']?:""",))
    return Interfaces(
        reads=(r'^[ \t]*"?(?P<name>[A-Za-z_][\w.-]*)"? *[:=]',) if _SETTINGS.search(path) else ()
    )


def _lost(
    change: Change, diff: Diff, changes: Sequence[Change], kinds: dict[What, tuple[str, ...]]
) -> Iterator[Break]:
    lines = diff.lines(change) if any(kinds.values()) else None
    if not lines or not lines.removed:
        return
    # A declaration can take several lines, of which only one was removed.
    rows = (diff.before(change) or "").split("\n")
    numbers = _around(lines.removed, len(rows))
    excerpt = "\n".join([rows[number - 1][:_LONGEST_LINE] for number in numbers])
    for what, patterns in kinds.items():
        if not (old := _declared(excerpt, what, patterns)):
            continue
        kept = _declared(_short((diff.after(change) or "").split("\n")), what, patterns)
        for key, found in islice((each for each in old.items() if each[0] not in kept), MAX_BREAKS):
            line = numbers[excerpt.count("\n", 0, found.start("name"))]
            text = rows[line - 1][:_LONGEST_LINE].strip()
            if not is_comment(text) and not _is_elsewhere(key, found, what, diff, changes):
                yield Break(name=_shown(found, what), what=what, before=text, path=change.old_path, line=line)


def _around(numbers: Iterable[int], last: int) -> list[int]:
    """These lines, which are in order, and those near them."""
    near: list[int] = []
    start = 1
    for number in numbers:
        near += range(max(start, number - _CONTEXT), start := min(number + _CONTEXT, last) + 1)
    return near


def _short(rows: Iterable[str]) -> str:
    """The lines, cut so that no pattern takes long over one."""
    return "\n".join(row[:_LONGEST_LINE] for row in rows)


def _declared(text: str, what: What, patterns: tuple[str, ...]) -> dict[str, re.Match[str]]:
    every = (found for pattern in patterns for found in _compiled(pattern).finditer(text))
    return {_PLACEHOLDER.sub("{}", _shown(found, what)): found for found in every}


@cache  # A diff can have 50,000 files, and `re` takes longer to find a pattern than to search a short text.
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def _shown(found: re.Match[str], what: What) -> str:
    name = found["name"]
    if what == "flag":
        return name if name.startswith("-") else "--" + "-".join(pieces(name))
    return f"{(found.groupdict().get('method') or '').upper()} {name}".lstrip()


def _is_elsewhere(key: str, found: re.Match[str], what: What, diff: Diff, changes: Sequence[Change]) -> bool:
    """Declared in a changed file, or written on a new line in a form that the patterns do not know."""
    name = found["name"]
    for change in changes:
        lines = None if is_document(change.path) else diff.lines(change)
        if not lines or not lines.added:
            continue
        added = _short(lines.added.values())
        if what == "route":
            declared = _declared(added, what, _interfaces_of(change.path).routes)
            if _has_route(key, declared) or (name in added and not declared):
                return True
        elif (name.startswith("-") and whole_word(name).search(added)) or _is_quoted_or_a_key(name, added):
            return True
    return False


def _is_quoted_or_a_key(name: str, text: str) -> bool:
    word = re.escape(squeezed(name))
    return bool(re.search(rf"""["'`]{word}["'`, =]|\b{word}\??:""", squeezed(text)))


def _has_route(key: str, declared: dict[str, re.Match[str]]) -> bool:
    """A route that moves into a group leaves the group's prefix behind, and the reverse."""
    method, _, path = key.rpartition(" ")
    for other in declared:
        other_method, _, other_path = other.rpartition(" ")
        fits = path == other_path or (len(other_path) > 1 and path.endswith(other_path))
        if fits and (method == other_method or not (method and other_method)):
            return True
    return False


def _lost_keys(change: Change, diff: Diff) -> Iterator[Break]:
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
        if _ACTION.fullmatch(path):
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

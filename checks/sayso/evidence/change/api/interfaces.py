"""Flags, routes and configuration keys that a change takes away or requires. An application has these too."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from textwrap import dedent
from typing import Any

from msgspec.structs import replace

from sayso.decoding import load_yaml
from sayso.evidence.change.api.arrivals import Arrivals
from sayso.evidence.change.api.breaks import Break, What
from sayso.evidence.change.api.packages import Side, Sides, api_of
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.filenames import is_document
from sayso.evidence.change.limits import MAX_BREAKS, MAX_SETTINGS_FILE
from sayso.evidence.change.spelling import is_comment, pieces, squeezed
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
_OPEN_API_ROUTES = Interfaces(
    routes=(r"""^[ \t]+["']?(?P<name>/[^\s"']*)["']?:""",),
    methods=r"(?P<indent>[ \t]+).*(?P<methods>(?:\n(?:(?P=indent)[ \t].*|\r?$))*)",
    each_method=r'(?m)^"?(get|post|put|patch|delete|\$ref)"?:',
)
_SHORT_FLAG = r"""["'`](?P<name>-\w)["']?,\s*["']?(?P<long>--[\w-]+)"""
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_IMPLIED_METHODS = ("HEAD", "OPTIONS")  # Frameworks add these by themselves.
_MOST_PLAIN, _MOST_OTHERS = 30, 2  # Keys that are searched for.
_MOST_LEVELS = 20
_CONTEXT = 3  # Lines.
_LONGEST_LINE = 300


def describes_interface(path: str) -> bool:
    """Whether it is no code, and yet has routes or configuration keys."""
    return bool(
        _SCHEMA.search(path) or _ACTION.fullmatch(path) or _OPEN_API.search(path) or _SETTINGS.search(path)
    )


def broken(
    change: Change, diff: Diff, changes: Sequence[Change], sides: Sides, arrivals: Arrivals
) -> Iterator[Break]:
    """Those that this file declared and no changed file has now, and the flags that it newly requires."""
    if _SCHEMA.search(change.old_path) or _ACTION.fullmatch(change.old_path):
        yield from _lost_keys(change, diff)
    said = _interfaces_of(change.old_path)
    lost = list(_lost(change, diff, changes, {"flag": said.flags, "key": said.keys}))
    yield from lost
    yield from _lost_routes(change, diff, changes)
    yield from _newly_required(change, diff, changes, sides)
    texts = (diff.before(change), diff.after(change)) if said.serialisers else ()
    if any(word in text for text in texts if text for word in said.serialisers):
        from sayso.evidence.change.api.wire_names import lost_wire_names  # Few files have any.

        renamed = lost_wire_names(change, sides, arrivals)
        yield from (each for each in renamed if all(each.name != other.name for other in lost))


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
        return _OPEN_API_ROUTES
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
    excerpt = _short([rows[number - 1] for number in numbers])
    for what, patterns in kinds.items():
        if not (old := _declared(excerpt, what, patterns)):
            continue
        before, after = _short(rows), _short((diff.after(change) or "").split("\n"))
        had, has = (Counter(_shown(each, what) for each in _matches(it, patterns)) for it in (before, after))
        # Two commands can each declare a flag, or come to share one declaration.
        lost = [name for name in old if has[name] < (had[name] if what == "flag" else 1)]
        for short in _compiled(_SHORT_FLAG).finditer(excerpt) if what == "flag" else ():
            if has[short["long"]] and not _has_flag(short["name"], after):
                old[short["name"]] = short
                lost.append(short["name"])
        for name in lost[:MAX_BREAKS]:
            if not _is_elsewhere(old[name], what, patterns, diff, changes):
                found = _break(old[name], name=name, what=what, path=change.old_path, certain=not has[name])
                yield replace(found, line=numbers[found.line - 1])


def _around(numbers: Iterable[int], last: int) -> list[int]:
    """These lines, which are in order, and those near them."""
    near: list[int] = []
    start = 1
    for number in numbers:
        near += range(max(start, number - _CONTEXT), start := min(number + _CONTEXT, last) + 1)
    return near


def _short(rows: Iterable[str]) -> str:
    """The lines, cut so that no pattern takes long over one. Those of comments are left blank."""
    return "\n".join("" if is_comment(row) else row[:_LONGEST_LINE] for row in rows)


def _matches(text: str, patterns: tuple[str, ...]) -> Iterator[re.Match[str]]:
    return (found for pattern in patterns for found in _compiled(pattern).finditer(text))


def _declared(text: str, what: What, patterns: tuple[str, ...]) -> dict[str, re.Match[str]]:
    return {_shown(found, what): found for found in _matches(text, patterns)}


@cache  # A diff can have 50,000 files, and `re` takes longer to find a pattern than to search a short text.
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def _shown(found: re.Match[str], what: What) -> str:
    name = found["name"]
    is_as_typed = what != "flag" or name.startswith("-") or "positional" in found.groupdict()
    return name if is_as_typed else "--" + "-".join(pieces(name))


def _break(found: re.Match[str], *, name: str, what: What, path: str, certain: bool) -> Break:
    """At the line that has the name."""
    text, at = found.string, found.start("name")
    row = text[text.rfind("\n", 0, at) + 1 : at + _LONGEST_LINE].partition("\n")[0].strip()
    certain = certain and found.groupdict().get("maybe") is None
    return Break(
        name=name, what=what, before=row, path=path, line=text.count("\n", 0, at) + 1, certain=certain
    )


def _new_lines(diff: Diff, changes: Sequence[Change]) -> Iterator[tuple[Change, str]]:
    for change in changes:
        lines = None if is_document(change.path) else diff.lines(change)
        if lines and lines.added:
            yield change, _short(lines.added.values())


def _is_elsewhere(
    lost: re.Match[str], what: What, patterns: tuple[str, ...], diff: Diff, changes: Sequence[Change]
) -> bool:
    """Declared on a new line, or written on one in a form that the patterns do not know."""
    name = lost["name"]
    for _, added in _new_lines(diff, changes):
        declared = _declared(added, what, patterns)
        if _shown(lost, what) in declared:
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


def _lost_routes(change: Change, diff: Diff, changes: Sequence[Change]) -> Iterator[Break]:
    old = _routes(change.old_path, diff.before(change))
    kept = _routes(change.path, diff.after(change)) if old else {}
    lost = [route for route in old if route not in kept][:MAX_BREAKS]
    ends = {re.split("[/{}]", path.rstrip("/{}"))[-1] for _, path in lost}
    gained, written, unknown = [route for route in kept if route not in old], "", ""
    for other, added in _new_lines(diff, changes if lost else ()):
        written += added
        if any(end in added for end in ends):
            earlier = _routes(other.old_path, diff.before(other))
            gained += [route for route in _routes(other.path, diff.after(other)) if route not in earlier]
            unknown += "" if _routes(other.path, added) else added
    for method, path in lost:
        # A route that moves into a group leaves its prefix to the group.
        near = [(how, where) for how, where in gained if path.endswith(where) and where not in ("", "/")]
        prefixes = {path.removesuffix(where) for how, where in near if how in (method, "")}
        if {(method, path), ("", path)}.isdisjoint(gained) and not any(each in written for each in prefixes):
            found, named = old[method, path], method in _METHODS
            now = {how for how, where in (*kept, *gained) if where == path and how}
            settled = not prefixes and (now.issubset(_METHODS) if named else not now)
            yield _break(
                found,
                name=f"{method if named else ''} {found['name']}".lstrip(),
                what="route",
                path=change.old_path,
                certain=settled and found["name"] not in unknown,
            )


def _routes(path: str, text: str | None) -> dict[tuple[str, str], re.Match[str]]:
    """By method and path. The method is empty if any will do, and some other word if it is computed."""
    said = _interfaces_of(path)
    every = _matches(_short((text or "").split("\n")), said.routes) if said.routes else ()
    return {
        (method, _PLACEHOLDER.sub("{}", found["name"])): found
        for found in every
        for method in _methods(found, said) or [""]
    }


def _methods(route: re.Match[str], said: Interfaces) -> list[str]:
    if method := route.groupdict().get("method"):
        return [method.upper()]
    found = _compiled(said.methods).match(route.string, route.start())
    groups = found.groupdict("") if found else {}
    if groups.get("get"):
        return ["GET"]
    listed = re.findall(said.each_method, dedent(groups["methods"])) if groups else []
    return [each for each in map(str.upper, listed) if each not in _IMPLIED_METHODS]


def _newly_required(change: Change, diff: Diff, changes: Sequence[Change], sides: Sides) -> Iterator[Break]:
    said, before, after = _interfaces_of(change.path), diff.before(change) or "", diff.after(change) or ""
    # A file with no flags can require another file's flag, or a positional argument.
    demands = any(after.lower().count(word) > before.lower().count(word) for word in ("required", "argument"))
    if not said.required_flags or not (demands or any(_matches(after, said.flags))):
        return
    old, new = _required(change.old_path, sides[0]), _required(change.path, sides[1])
    for name in [name for name in new if len(new[name]) > len(old.get(name, ()))][:MAX_BREAKS]:
        word = new[name][-1]["name"]
        sources = (each for each in changes if _mentions_gained(word, each, diff) < 0)
        if any(name in _required(each.old_path, sides[0]) for each in sources if each is not change):
            continue
        # Nobody calls a new command yet. A required flag that goes may be this one by its other name.
        may_be_new = _mentions_gained(word, change, diff) > 0 and (
            old.keys() - new.keys()
            or any(re.search(said.commands, text) for _, text in _new_lines(diff, changes))
        )
        found = _break(new[name][-1], name=name, what="flag", path=change.path, certain=not may_be_new)
        yield replace(found, how="required", before="", after=found.before)


def _mentions_gained(word: str, change: Change, diff: Diff) -> int:
    return (diff.after(change) or "").count(word) - (diff.before(change) or "").count(word)


def _required(path: str, side: Side) -> dict[str, list[re.Match[str]]]:
    """Several commands can each have a flag of one name."""
    flags: dict[str, list[re.Match[str]]] = {}
    patterns = _interfaces_of(path).required_flags
    for found in _matches(side.code(path), patterns) if patterns else ():
        flags.setdefault(_shown(found, "flag"), []).append(found)
    return flags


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

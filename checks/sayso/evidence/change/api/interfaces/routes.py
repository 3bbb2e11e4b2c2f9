"""Routes that a file served, and that no changed file has now."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent

from sayso.evidence.change.api.breaks import Break
from sayso.evidence.change.api.interfaces.matching import (
    break_at,
    clipped,
    compiled,
    interfaces_of,
    matches,
    new_lines,
)
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.limits import MAX_BREAKS
from sayso.languages.api import Interfaces

_PLACEHOLDER = re.compile(r"\{[^}]*\}|<[^>]*>|:\w+")
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_IMPLIED_METHODS = ("HEAD", "OPTIONS")  # Frameworks add these by themselves.


def lost_routes(change: Change, diff: Diff, changes: Sequence[Change]) -> Iterator[Break]:
    old = _routes(change.old_path, diff.before(change))
    kept = _routes(change.path, diff.after(change)) if old else {}
    lost = [route for route in old if route not in kept][:MAX_BREAKS]
    ends = {re.split("[/{}]", path.rstrip("/{}"))[-1] for _, path in lost}
    gained, written, unknown = [route for route in kept if route not in old], "", ""
    for other, added in new_lines(diff, changes if lost else ()):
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
            yield break_at(
                found,
                name=f"{method if named else ''} {found['name']}".lstrip(),
                what="route",
                path=change.old_path,
                certain=settled and found["name"] not in unknown,
            )


def _routes(path: str, text: str | None) -> dict[tuple[str, str], re.Match[str]]:
    """By method and path. The method is empty if any will do, and some other word if it is computed."""
    said = interfaces_of(path)
    every = matches(clipped((text or "").split("\n")), said.routes) if said.routes else ()
    return {
        (method, _PLACEHOLDER.sub("{}", found["name"])): found
        for found in every
        for method in _methods(found, said) or [""]
    }


def _methods(route: re.Match[str], said: Interfaces) -> list[str]:
    if method := route.groupdict().get("method"):
        return [method.upper()]
    found = compiled(said.methods).match(route.string, route.start())
    groups = found.groupdict("") if found else {}
    if groups.get("get"):
        return ["GET"]
    listed = re.findall(said.each_method, dedent(groups["methods"])) if groups else []
    return [each for each in map(str.upper, listed) if each not in _IMPLIED_METHODS]

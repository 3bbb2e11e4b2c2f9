"""What a file defines, and what encloses each definition."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct
from tree_sitter import Node

from sayso.languages.language import Language
from sayso.languages.syntax.names import unquote
from sayso.languages.syntax.parsing import Match, Parsed

Kind = Literal["function", "type", "variable"]
_KINDS: dict[str, Kind | None] = {
    "function": "function",
    "type": "type",
    "variable": "variable",
    "scope": None,
    "import": None,
}
# Only the nearest are kept, or deep nesting would take quadratic space.
_MOST_PARENTS = 64


class Definition(Struct, frozen=True):
    """`parents` run from the outermost in. Lines count from 1 and cover decorators."""

    name: str
    kind: Kind
    parents: tuple[str, ...]
    line: int
    end_line: int
    span: range  # Its bytes, since a line can hold other code too.


class _Site(Struct, frozen=True):
    """A name and the source that it covers. A scope or import has no kind."""

    start: int
    end: int
    position: int
    name: str
    kind: Kind | None
    owners: tuple[str, ...]


def read_definitions(
    parsed: Parsed, language: Language, matches: list[Match], prefixed: Mapping[int, int]
) -> list[Definition]:
    """In source order. Nesting comes from positions, since asking a node for its parent walks the tree."""
    definitions = []
    around: list[tuple[_Site, tuple[str, ...]]] = []
    for site in sorted(
        _sites(parsed, language, matches), key=lambda site: (site.start, -site.end, site.position)
    ):
        while around and not _encloses(around[-1][0], site):
            around.pop()
        parents = ((around[-1][1] if around else ()) + site.owners)[-_MOST_PARENTS:]
        around.append((site, (*parents, site.name)))
        if site.kind:
            span = range(prefixed.get(site.start, site.start), site.end)
            lines = parsed.line(span.start), parsed.line(span.stop - 1)
            definitions.append(Definition(site.name, site.kind, parents, *lines, span))
    return definitions


def _encloses(outer: _Site, inner: _Site) -> bool:
    """The names of one declaration, as in `a, b = pair`, cover the same source and are siblings."""
    return inner.end <= outer.end and (inner.start, inner.end) != (outer.start, outer.end)


def _sites(parsed: Parsed, language: Language, matches: list[Match]) -> Iterator[_Site]:
    seen = set()
    for captures, settings in matches:
        capture = next(capture for capture in captures if capture in _KINDS)
        start = min(node.start_byte for node in captures[capture])
        end = max(node.end_byte for node in captures[capture])
        named = _names(parsed, language, captures.get("owner", []))
        owners = tuple(name for _, name in named if name not in language.naming.selves)
        for position, name in _names(parsed, language, captures["name"]):
            outer: list[str] = []
            if captures["name"][0].type in language.naming.dotted:
                *outer, name = name.split(".")
            name += settings.get("suffix") or ""
            if (position, name) not in seen:
                seen.add((position, name))
                yield _Site(start, end, position, name, _KINDS[capture], (*owners, *outer))


def _names(parsed: Parsed, language: Language, nodes: list[Node]) -> Iterator[tuple[int, str]]:
    """The names that these nodes are or hold, each with its position."""
    pending = nodes[::-1]
    while pending:
        node = pending.pop()
        if node.type in language.naming.holders:
            field = language.naming.holders[node.type]
            children = node.children_by_field_name(field) if field else node.children
            pending.extend(child for child in reversed(children) if child.is_named and not child.is_extra)
        elif not node.named_child_count or node.type in language.naming.whole:
            name = unquote(parsed.text(node.start_byte, node.end_byte))
            if name:
                yield node.start_byte, name

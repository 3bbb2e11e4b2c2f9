"""What a file declares for other files, and how far each declaration can be seen.

This walks the declarations and never enters a function's body. It needs no query, which is slow to compile.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from tree_sitter import Node

from sayso.languages.api import Api, Form, Link, Visibility
from sayso.languages.syntax.headings import Heading, Nodes
from sayso.languages.syntax.names import unquote
from sayso.languages.syntax.nodes import part
from sayso.languages.syntax.parsing import Parsed

Names = tuple[str, ...]  # From the outermost owner in.

_CONSTRUCTOR = Form("function", "", called=True)  # One that stands in its type's heading.
_MOST_LEVELS = 40
_OPENING = 400  # Bytes at the start of a node that say what it is.
_QUALIFIED = re.compile(r"(?<=\w)(?:::|[.\\])(?=\w)")
_OWNER = re.compile(r"(\w+)\s*(?:[<\[].*)?\W*$", re.DOTALL)  # `Cart` of `(c *Cart[T])` and `shop::Cart<T>`.


class Reach(IntEnum):
    PRIVATE = 0
    PROTECTED = 1
    PUBLIC = 2


class Declared:
    """One declaration. `reach` is its own, whatever that of its owners."""

    def __init__(self, form: Form, names: Names, reach: Reach, heading: Heading) -> None:
        self.form = form
        self.kind = form.kind
        self.names = names
        self.reach = reach
        self.heading = heading


class _Place(NamedTuple):
    """Where the walk stands."""

    owners: Names
    reach: Reach  # Of what does not say.
    wrapper: Node | None = None
    above: int = 0  # Where the comments and attributes above the wrapper start.
    level: int = 0


class Surface:
    def __init__(self, parsed: Parsed, api: Api, path: str, text: str) -> None:
        self.path = path
        self.api = api
        self.text = text
        self._parsed = parsed
        self._forms, self._blocks, self._wrappers = _tables(api.forms, api.blocks, api.wrappers)

    @cached_property
    def declared(self) -> dict[Names, list[Declared]]:
        """Under each name, its overloads. An owner comes before its members."""
        found: dict[Names, list[Declared]] = {}
        for each in self._all:
            if each.kind not in ("scope", "macro"):
                found.setdefault(each.names, []).append(each)
        return found

    def fits(self, most: int) -> bool:
        """Whether it has no more declarations than this. The walk stops there."""
        found = list(islice(self._walk(), most + 1))
        if len(found) <= most:
            self._all = found
        return len(found) <= most

    @property
    def size(self) -> int:
        return len(self._all)

    def ending_in(self, name: str) -> list[Names]:
        return self._by_last_name.get(name, [])

    @cached_property
    def _by_last_name(self) -> dict[str, list[Names]]:
        found: dict[str, list[Names]] = {}
        for names in self.declared:
            found.setdefault(names[-1], []).append(names)
        return found

    @cached_property
    def macros(self) -> set[str]:
        parsed = [each.heading.source for each in self._all if each.kind == "macro"]
        return {"".join(each.split()) for each in (*parsed, *self._parsed.masked(self.api.masked))}

    @cached_property
    def namespace(self) -> str:
        found = re.search(self.api.packaging.namespace, self.text, re.MULTILINE)
        return found[1] if found else ""

    @cached_property
    def links(self) -> list[Link]:
        modules = self.api.packaging.modules
        return list(modules.links(self.path, self.text)) if modules else []

    @property
    def broken(self) -> bool:
        return self._parsed.broken

    def reach(self, declared: Declared, top: Reach | None = None) -> Reach:
        """The least of its own and its owners'. `top` stands in for that of the outermost."""
        if self._is_internal:
            return Reach.PRIVATE
        owners = (self.declared.get(declared.names[:end], ()) for end in range(1, len(declared.names)))
        levels = [
            *(max((each.reach for each in same), default=Reach.PUBLIC) for same in owners),
            declared.reach,
        ]
        if top is not None or declared.names[0] in self._listed:
            levels[0] = top or Reach.PUBLIC
        elif self._lists_all:
            levels[0] = Reach.PRIVATE
        return min(levels)

    @cached_property
    def _listed(self) -> set[str]:
        return {link.original for link in self.links if not link.module}

    @cached_property
    def _lists_all(self) -> bool:
        return bool(re.search(self.api.visibility.listed_only, self.text, re.MULTILINE))

    @cached_property
    def _retracted(self) -> set[str]:
        lists = re.finditer(self.api.visibility.retracted, self.text, re.MULTILINE)
        return {name for each in lists for name in re.findall(r"\w+[?!=]?", each[1])}

    @cached_property
    def _is_internal(self) -> bool:
        return bool(re.search(self.api.visibility.internal_file, self.text, re.MULTILINE))

    @cached_property
    def _all(self) -> list[Declared]:
        return list(self._walk())

    def _walk(self) -> Iterator[Declared]:
        return self._within(self._parsed.root, _Place((), _opened(self.api.visibility.open)))

    def _within(self, holder: Node, place: _Place) -> Iterator[Declared]:
        if place.level > _MOST_LEVELS:
            return
        above = None
        for node in holder.named_children:
            above = node.start_byte if above is None else above
            opening = self._parsed.text(node.start_byte, min(node.end_byte, node.start_byte + _OPENING))
            declares = node.type in self._forms or node.type in self._wrappers
            if node.is_extra or (not declares and re.match(self.api.marks, opening)):
                continue
            if re.fullmatch(self.api.visibility.sections, opening):
                place = place._replace(reach=_stated(opening, self.api.visibility) or Reach.PRIVATE)
            else:
                yield from self._visit(node, opening, place if place.wrapper else place._replace(above=above))
            above = None

    def _visit(self, node: Node, opening: str, place: _Place) -> Iterator[Declared]:
        deeper = place._replace(level=place.level + 1)
        fitting = (
            f for f in self._forms.get(node.type, ()) if re.match(f.when, opening) and part(node, f.has)
        )
        if form := next(fitting, None):
            named = node if form.kind == "macro" else part(node, form.name)
            listed = [each for each in named.named_children if each.type in form.names] if named else []
            for name in filter(None, listed if form.names else [named]):
                yield from self._declare(node, name, form, deeper)
        elif node.type in self._wrappers:
            yield from self._within(node, deeper._replace(wrapper=place.wrapper or node))
        elif node.type in self._blocks:
            yield from self._within(node, deeper._replace(wrapper=None))

    def _declare(self, node: Node, name: Node, form: Form, place: _Place) -> Iterator[Declared]:
        body = part(node, form.body)
        nodes = Nodes(place.wrapper or node, node, name, body)
        heading = Heading(self._parsed, self.api, form, nodes, place.above)
        names = (*place.owners, *self._owner(part(node, form.owner)), *self._names(name, form))
        visibility = self.api.visibility
        stated = Reach.PUBLIC if form.exposed else _stated(heading.start, visibility)
        internal = re.search(visibility.internal, heading.above) or names[-1] in self._retracted
        reach = Reach.PRIVATE if internal else place.reach if stated is None else stated
        yield Declared(form, names, reach, heading)
        if (
            form.called
            and (call := Heading(self._parsed, self.api, _CONSTRUCTOR, nodes, place.above)).lists_parameters
        ):
            yield Declared(_CONSTRUCTOR, (*names, names[-1]), reach, call)
        members = (
            part(node, form.members) if form.members else body if form.kind in ("type", "scope") else None
        )
        if members and not (internal and form.kind == "scope"):
            is_open = visibility.open if form.open is None else re.search(form.open, heading.start)
            inside = _Place(names, _opened(bool(is_open)), level=place.level)
            yield from self._within(members, inside)

    def _names(self, name: Node, form: Form) -> Names:
        written = unquote("".join(self._parsed.source(name).split()))
        if form.kind in ("type", "scope"):
            return tuple(_QUALIFIED.split(written.partition("<")[0]))
        return (written,)

    def _owner(self, node: Node | None) -> Names:
        found = node and _OWNER.search(self._parsed.source(node)[:_OPENING])
        return (found[1],) if found else ()


def _opened(is_open: bool) -> Reach:
    return Reach.PUBLIC if is_open else Reach.PRIVATE


def _stated(text: str, visibility: Visibility) -> Reach | None:
    patterns = (visibility.private, visibility.protected, visibility.public)
    return next((reach for reach, each in zip(Reach, patterns, strict=True) if re.search(each, text)), None)


@cache
def _tables(
    forms: tuple[Form, ...], blocks: str, wrappers: str
) -> tuple[dict[str, list[Form]], set[str], set[str]]:
    by_node: dict[str, list[Form]] = {}
    for form in forms:
        for node in form.nodes.split():
            by_node.setdefault(node, []).append(form)
    return by_node, set(blocks.split()), set(wrappers.split())

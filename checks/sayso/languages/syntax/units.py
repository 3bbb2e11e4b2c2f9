"""A file cut into the units that people move and review one by one: statements, classes and methods."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import groupby

from msgspec import Struct
from tree_sitter import Node

from sayso.languages.language import Language
from sayso.languages.syntax.definitions import Definition
from sayso.languages.syntax.nodes import is_a, part
from sayso.languages.syntax.parsing import Parsed
from sayso.languages.syntax.regions import Regions
from sayso.languages.syntax.tokens import Placed, Token, Tokenizer

_NAMESPACE = re.compile(r"namespace_de|internal_module")
_PACKAGE = re.compile(
    r"package_(?:clause|declaration|header)|file_scoped_namespace|namespace_definition|php_tag"
)
_SECTION = re.compile(r"public|protected|private")
_MOST_LEVELS = 8  # Of classes within classes. Deeper ones are not cut.


class Unit(Struct, frozen=True, dict=True):
    """A class is a unit that holds all of it but its methods. Tokens are read only when they are needed."""

    source: str
    line: int
    end_line: int
    read: Callable[[], list[Placed]]
    line_at: Callable[[int], int]
    name: str = ""  # With those of the classes around it.
    # The classes around it, and the section such as `private` that it stands in.
    owner: tuple[str, ...] = ()
    is_import: bool = False  # Or the name of the file's package, which changes with a move as imports do.
    is_function: bool = False
    has_members: bool = False

    @cached_property
    def placed(self) -> list[Placed]:
        return self.read()

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        return tuple(token for token, _ in self.placed)


def read_units(
    parsed: Parsed, language: Language, regions: Regions, definitions: list[Definition]
) -> list[Unit]:
    """In the order of the source, but for imports: each run of those is sorted."""
    return list(_Cutter(parsed, language, regions, definitions).units())


def _unparsed(placed: list[Placed], line_at: Callable[[int], int]) -> Unit:
    return Unit("", line_at(placed[0][1]), line_at(placed[-1][1]), placed.copy, line_at)


class _Cutter:
    def __init__(
        self, parsed: Parsed, language: Language, regions: Regions, definitions: list[Definition]
    ) -> None:
        self._parsed, self._shapes = parsed, language.shapes
        self._tokenizer = Tokenizer(parsed, language, regions)
        self._by_line = {each.line: each for each in reversed(definitions)}

    def units(self) -> Iterator[Unit]:
        tokenizer, root, line_at = self._tokenizer, self._parsed.root, self._parsed.line
        gaps = tokenizer.outside(root)[::-1]
        statements = tokenizer.statements(tokenizer.children(root))
        for is_import, run in groupby(statements, lambda each: tokenizer.is_import(each[-1])):
            if is_import:
                yield from sorted((p for each in run for p in self._imports(each)), key=lambda p: p.tokens)
                continue
            for statement in run:
                while gaps and gaps[-1][0][1] < statement[0].start_byte:
                    yield _unparsed(gaps.pop(), line_at)
                yield from self._cut(statement, ())
        yield from (_unparsed(gap, line_at) for gap in reversed(gaps))

    def _imports(self, statement: list[Node]) -> Iterator[Unit]:
        first, last = self._lines(statement)
        for path in self._tokenizer.imported(statement):
            yield Unit("", first, last, path.copy, self._parsed.line, is_import=True)

    def _cut(self, statement: list[Node], owner: tuple[str, ...]) -> Iterator[Unit]:
        node = statement[-1]
        if node.child_count == 1 and not self._tokenizer.children(node):  # A docstring.
            return
        first, last = self._lines(statement)
        defined = self._by_line.get(first) or self._by_line.get(self._parsed.line(node.start_byte))
        group = self._group(node)
        named = part(group, self._shapes.name) if group else None
        name = self._parsed.source(named) if named else defined.name if defined else ""
        members = list(self._members(group)) if group and len(owner) < _MOST_LEVELS else []
        if defined and not owner and defined.kind == "function":
            name = ".".join((*defined.parents[-1:], name))  # Its class is named, as by a receiver.
        yield Unit(
            self._parsed.text(statement[0].start_byte, node.end_byte),
            first,
            last,
            partial(self._tokenizer.tokens, statement, {each for member, _ in members for each in member}),
            self._parsed.line,
            ".".join((*(each for each in owner[-2:-1] if each), name)) if name else "",
            owner,
            is_import=bool(_PACKAGE.match(node.type)) and first == last and not members,
            is_function=bool(defined and defined.kind == "function") and not group,
            has_members=bool(members),
        )
        for member, section in members:
            yield from self._cut(member, (*owner, name, section))

    def _group(self, node: Node) -> Node | None:
        """The class, module or namespace that this is, perhaps behind a decorator or `export`."""
        for each in (node, *node.named_children[-1:]):
            if is_a(each, self._shapes.groups) or _NAMESPACE.match(each.type):
                return each
        return None

    def _members(self, group: Node) -> Iterator[tuple[list[Node], str]]:
        body, section = part(group, self._shapes.body), ""
        for statement in self._tokenizer.statements(self._tokenizer.children(body) if body else ()):
            node = statement[-1]
            is_function = any(
                is_a(each, self._shapes.functions) for each in (node, *node.named_children[-1:])
            )
            if is_function or self._group(node):
                yield statement, section
            elif node.end_byte - node.start_byte < 10 and _SECTION.fullmatch(self._parsed.source(node)):
                section = self._parsed.source(node)

    def _lines(self, statement: list[Node]) -> tuple[int, int]:
        return self._parsed.line(statement[0].start_byte), self._parsed.line(statement[-1].end_byte - 1)

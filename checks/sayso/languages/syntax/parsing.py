"""A file's syntax tree, and searches in it. A grammar is imported by the first parse that needs it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from importlib import import_module

import tree_sitter
from tree_sitter import Node, Parser, Query, QueryCursor

from sayso.languages.language import Language

Match = tuple[dict[str, list[Node]], Mapping[str, str | None]]

# A query keeps a state alive for each open ancestor, which takes quadratic time in a deep tree such as a long
# chain of calls. So it runs on this many levels at a time.
_LAYER = 48
_INDENT = re.compile(rb"[ \t]*(?=\S)")


class Parsed:
    """A syntax tree. Positions are offsets into `data`."""

    def __init__(self, language: Language, text: str) -> None:
        shapes = language.shapes
        self._grammar = language.grammar
        self._not_code = re.compile(f"{shapes.strings}|{shapes.comments}|{shapes.other_text}")
        self._misread = shapes.misread
        self.data = text.encode(errors="replace")
        self._shown = language.mask(self.data) if language.mask else self.data
        self.root = Parser(_load(language.grammar)).parse(self._shown).root_node

    @cached_property
    def broken(self) -> bool:
        tops = self.root.children if self._misread else []
        return self.root.has_error or any(node.type in self._misread for node in tops)

    def matches(self, query: str) -> Iterator[Match]:
        """Each match's captures and `#set!` settings, in the patterns' order. A match can come twice."""
        compiled = _compile(self._grammar, query)
        cursor = QueryCursor(compiled)
        cursor.set_max_start_depth(_LAYER)
        matches = [match for top in self._tops for match in cursor.matches(top)]
        for pattern, captures in sorted(matches, key=lambda match: match[0]):
            yield captures, compiled.pattern_settings(pattern)

    def find(
        self, pattern: str, start: int = 0, end: int | None = None
    ) -> Iterator[tuple[re.Match[bytes], Node]]:
        """Each match of a regular expression that starts in code, with the token that it starts in."""
        for match in _expression(pattern).finditer(self.data, start, len(self.data) if end is None else end):
            token = self.token(match.start())
            if not self._not_code.search(token.type):
                yield match, token

    def masked(self, pattern: str) -> list[str]:
        """The matches of a regular expression that start in what the grammar was not shown."""
        matches = _expression(pattern).finditer(self.data)
        return [self.text(*it.span()) for it in matches if self._shown[it.start()] != self.data[it.start()]]

    def has(self, pattern: str, start: int, end: int) -> bool:
        return any(self.find(pattern, start, end))

    def is_deeper_than(self, levels: int) -> bool:
        nodes = [self.root]
        for left in range(levels, 0, -1):
            if not nodes:
                break
            nodes = [child for node in nodes if node.descendant_count > left for child in node.children]
        return bool(nodes)

    def token(self, offset: int) -> Node:
        return self.root.descendant_for_byte_range(offset, offset + 1) or self.root

    def first_token(self, line: int) -> Node | None:
        """None if the line is blank."""
        starts = [0, *self._line_ends[max(line - 2, 0) : line - 1]]
        found = _INDENT.match(self.data, starts[-1])
        return self.token(found.end()) if found else None

    def source(self, node: Node) -> str:
        return self.text(node.start_byte, node.end_byte)

    def text(self, start: int, end: int) -> str:
        return self.data[start:end].decode(errors="replace")

    def line(self, offset: int) -> int:
        return bisect_right(self._line_ends, offset) + 1

    def start_of_line(self, number: int) -> int:
        return self._line_ends[number - 2] if number > 1 else 0

    @cached_property
    def _line_ends(self) -> list[int]:
        return [newline.end() for newline in re.finditer(b"\n", self.data)]

    @cached_property
    def _tops(self) -> list[Node]:
        """The nodes at which each layer starts."""
        tops = []
        pending = [(self.root, 0)]
        while pending:
            node, depth = pending.pop()
            if depth == 0:
                tops.append(node)
            if depth + node.descendant_count > _LAYER:
                pending.extend((child, (depth + 1) % _LAYER) for child in node.children if child.child_count)
        return tops


@cache
def _expression(pattern: str) -> re.Pattern[bytes]:
    return re.compile(pattern.encode(), re.MULTILINE)


@cache
def _load(grammar: str) -> tree_sitter.Language:
    module, _, function = grammar.partition(":")
    return tree_sitter.Language(getattr(import_module(module), function)())


@cache
def _compile(grammar: str, query: str) -> Query:
    return Query(_load(grammar), query)

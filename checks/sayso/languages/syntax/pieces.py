"""The functions and constants of a file that can be undone one at a time, and whether two are the same."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tree_sitter import Node

from sayso.languages.syntax.names import unquote
from sayso.languages.syntax.nodes import is_a, name_of, part, start_of, statements
from sayso.languages.syntax.outline import Outline
from sayso.languages.syntax.tokens import Token, Tokenizer

WORD = re.compile(r"[\w$]+")

_PUNCTUATION = (",", ";", "(", ")", "\n")  # The tree's shape says all that these do.
_QUOTED = re.compile(r"""(\w*)("{3}|'{3}|["'])(.*)\2""", re.DOTALL)
_IDLE = ("pass", "...")


@dataclass(frozen=True, eq=False)
class Piece:
    """A function that stands in no other, or a constant. `inside` is its body or its value."""

    name: str  # With what encloses it, as in `Cart.average`.
    kind: Literal["function", "constant"]
    node: Node
    inside: Node
    start: int  # With its decorators.
    meaning: tuple[
        str, ...
    ]  # Equal for two that differ only in comments, formatting, annotations and imports.

    @property
    def own_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def owner(self) -> str:
        return self.name.rpartition(".")[0]


class Pieces:
    """Those of one file, without its test code."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self.parsed = outline.parsed
        self.language = language = outline.language
        self.undoing = language.undoing
        self.shapes = language.shapes
        self._functions = (*language.shapes.functions, *language.undoing.literals)

    @cached_property
    def all(self) -> list[Piece]:
        found: list[Piece] = []
        pending: list[tuple[Node, tuple[str, ...], bool]] = [(self.parsed.root, (), False)]
        while pending:
            node, parents, in_constant = pending.pop()
            if self._is_test_code(node):
                continue
            if is_a(node, self._functions) and not self._wraps_module(node):
                found += self._function(node, parents, in_constant)
                continue
            if is_a(node, self.shapes.groups):
                parents = (*parents, _first_word(name_of(self.parsed, node, self.shapes)))
            elif not in_constant and (constant := self._constant(node, parents)):
                found.append(constant)
                parents, in_constant = (*parents, constant.own_name), True
            pending += [(child, parents, in_constant) for child in reversed(node.named_children)]
        return found

    def does_nothing(self, piece: Piece) -> bool:
        """Whether it is a function that only declares something, as those of an interface do."""
        body = statements(piece.inside, self.shapes)
        return piece.kind == "function" and all(self.parsed.source(each) in _IDLE for each in body)

    def formatted(self, piece: Piece) -> tuple[list[str], list[Token]]:
        """Its decorators and its code, in a form that no formatter changes, even one that adds braces."""
        tokens = self._tokenizer.tokens([piece.node])
        return self.parsed.text(piece.start, piece.node.start_byte).split(), [token for token, _ in tokens]

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(self.parsed, self.language, self._outline.regions)

    def meaning(self, node: Node, *, without: tuple[str, ...] = ()) -> tuple[str, ...]:
        """Its tokens and its shape, `without` the nodes of those types."""
        found = []
        pending: list[Node | str] = [node]
        while pending:
            each = pending.pop()
            if isinstance(each, str):
                found.append(each)
            elif not each.child_count or re.search(self.shapes.strings, each.type):
                text = self.parsed.source(each)
                found.append(quoted.expand(r'\1"\3') if (quoted := _QUOTED.fullmatch(text)) else text)
            elif each.type in self.undoing.wrappers:
                pending += reversed(self._telling_children(each))
            elif not is_a(each, without):
                pending += [")", *reversed(self._telling_children(each)), f"({each.type}"]
        return tuple(found)

    def _telling_children(self, node: Node) -> list[Node]:
        kept: list[Node] = []
        for child in node.children:
            if child.type in self.undoing.annotations:
                if kept and kept[-1].type in (":", "->"):
                    kept.pop()
            elif not (child.is_extra or child.type in _PUNCTUATION or self._is_docstring(child)):
                kept.append(child)
        return kept

    def _is_docstring(self, node: Node) -> bool:
        first = node.child(0) if node.child_count else None
        return bool(first) and (node.type, first and first.type) == self.shapes.docstring

    def _is_test_code(self, node: Node) -> bool:
        inline = self.language.layout.inline
        if not inline or node.type not in (*self._functions, *self.shapes.groups, *self.undoing.constants):
            return False
        return bool(re.search(inline.mark, self.parsed.text(start_of(node, self.shapes), node.start_byte)))

    def _wraps_module(self, node: Node) -> bool:
        """Whether it is called where it stands, as in `(function () { ... })()`."""
        return bool(node.parent and node.parent.type == "parenthesized_expression")

    def _function(self, node: Node, parents: tuple[str, ...], in_constant: bool) -> Iterator[Piece]:
        if not (body := part(node, self.shapes.body)):
            return
        owner, start = part(node, self.undoing.owner), start_of(node, self.shapes)
        name = unquote(name_of(self.parsed, node, self.shapes)) or ("" if in_constant else self._place(node))
        names = (*parents, _first_word(self.parsed.source(owner)) if owner else "", name)
        meaning, mark = self.meaning(node, without=self.undoing.imports), node
        while mark.start_byte > start and (before := mark.prev_named_sibling):
            meaning, mark = meaning + (() if before.is_extra else self.meaning(before)), before
        yield Piece(".".join(filter(None, names)), "function", node, body, start, meaning)

    def _place(self, node: Node) -> str:
        """A name for a function that has none: how its statement starts, as in `app.get("/cart")`."""
        call = node.parent and node.parent.parent
        before = self.parsed.text(call.start_byte, node.start_byte) if call and call.parent else ""
        named = re.match(r"""([\w$.]+)\(\s*(["'`][^"'`\n]{0,60}["'`])?""", before)
        return f"{named[1]}({named[2] or ''})" if named else "default"

    def _constant(self, node: Node, parents: tuple[str, ...]) -> Piece | None:
        if node.type not in self.undoing.constants:
            return None
        name, value = part(node, self.undoing.constant_name), part(node, self.undoing.constant_value)
        if not name or not value or name.named_child_count or value.type in self._functions:
            return None
        if re.match(self.undoing.no_constant, self.parsed.source(node)):
            return None
        whole = ".".join((*parents, self.parsed.source(name)))
        meaning = self.meaning(value, without=self._functions)
        return Piece(whole, "constant", node, value, node.start_byte, meaning)


def _first_word(text: str) -> str:
    """A type's name, without a pointer's mark, its module or its parameters."""
    word = re.search(r"(?<!['\w])(?!mut\b|dyn\b)[\w$]++(?!::)", text)
    return word[0] if word else text

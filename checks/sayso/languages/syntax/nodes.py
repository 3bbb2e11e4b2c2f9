"""Steps through a syntax tree that are the same in every language."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from tree_sitter import Node

from sayso.languages.language import Shapes, Ways
from sayso.languages.syntax.parsing import Parsed

# Asking a node for its parent walks down from the root, so a climb through a very deep tree is cut short.
_MOST_LEVELS = 64
_PARAMETER_NAMES = ("variable_name", "constructor_param")  # PHP's `$tax`, and Dart's `this.tax`.
_WORD_DEPTH = 2  # In `@tag :slow`, the word is the name in a call under an operator.


def ancestors(node: Node) -> Iterator[Node]:
    for _ in range(_MOST_LEVELS):
        if (parent := node.parent) is None:
            return
        yield (node := parent)


def is_a(node: Node, types: tuple[str, ...]) -> bool:
    """Whether it is of one of these types, each of which may ask for a first word too."""
    kind = node.type
    return kind in types or (kind in _worded(types) and f"{kind} {_first_word(node)}" in types)


@cache
def _worded(types: tuple[str, ...]) -> frozenset[str]:
    return frozenset(each.split()[0] for each in types if " " in each)


def _first_word(node: Node) -> str:
    for _ in range(_WORD_DEPTH):
        node = node.named_children[0] if node.named_child_count else node
    return "" if node.child_count else (node.text or b"").decode(errors="replace")


def enclosing(node: Node, types: tuple[str, ...]) -> Node | None:
    return next((ancestor for ancestor in ancestors(node) if is_a(ancestor, types)), None)


def is_parameter(token: Node) -> bool:
    """Whether it is the name that a parameter is declared with, and not its type or its default."""
    parent = token.parent
    if parent and parent.type in _PARAMETER_NAMES:
        token, parent = parent, parent.parent
    if (
        not parent
        or "type" in token.type
        or not ("parameter" in parent.type or parent.type == "arrow_function")
    ):
        return False
    return all(parent.child_by_field_name(field) != token for field in ("type", "value", "body"))


def whole_call(token: Node, shapes: Shapes) -> Node:
    """From `expect` to `expect(total).toBe(3)`."""
    for ancestor in ancestors(token):
        if ancestor.type not in shapes.chains:
            break
        token = ancestor
    return token


def start_of(node: Node, shapes: Shapes) -> int:
    """Where a definition starts, with its decorators or attributes."""
    start = node.start_byte
    while shapes.marks and (before := node.prev_named_sibling):
        if is_a(before, shapes.marks):
            start = before.start_byte
        elif not before.is_extra:
            break
        node = before
    return start


def part(node: Node, ways: Ways) -> Node | None:
    """The node that the first of these ways leads to."""
    for way in ways:
        found: Node | None = node
        for step in way.split():
            found = found and _step(found, step)
        if found:
            return found
    return None


def _step(node: Node, step: str) -> Node | None:
    if step.startswith("("):
        return next((child for child in node.named_children if child.type == step[1:-1]), None)
    if step.startswith("'"):
        return next((child for child in node.children if child.type == step[1:-1]), None)
    if step.startswith(("<", "=")):
        other = node if step[0] == "=" else node.prev_named_sibling
        return other if other and other.type == step[2:-1] else None
    found = node.child_by_field_name(step.removesuffix("+"))
    while found and step.endswith("+") and (deeper := found.child_by_field_name(step[:-1])):
        found = deeper
    return found


def body_start(node: Node, shapes: Shapes) -> int:
    body = part(node, shapes.body)
    return body.start_byte if body else node.end_byte


def name_of(parsed: Parsed, node: Node, shapes: Shapes) -> str:
    """A definition's name. A function that has none goes by the variable or key that it is given to."""
    name = part(node, shapes.name)
    if name is None and (parent := node.parent):
        name = part(parent, shapes.given_name)
    return parsed.source(name).strip("`") if name else ""


def statements(body: Node | None, shapes: Shapes) -> list[Node]:
    """What a body does: neither comments nor a docstring. A body that is one expression is one statement."""
    found = [body] if body else []
    while len(found) == 1 and found[0].type in shapes.blocks:
        found = [child for child in found[0].named_children if not child.is_extra]
    first = found[0].child(0) if found and found[0].child_count else None
    return found[1:] if first and (found[0].type, first.type) == shapes.docstring else found

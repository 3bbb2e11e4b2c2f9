"""Edits to a file's text: a statement put into it, or one of its pieces hollowed out."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from tree_sitter import Node

from sayso.languages.syntax.nodes import part, start_of, statements
from sayso.languages.syntax.pieces import Piece, Pieces


class Splice(NamedTuple):
    """`text` takes the place of these bytes."""

    start: int
    end: int
    text: str


def spliced(file: Pieces, splices: Iterable[Splice]) -> str:
    """Those that start at one place keep their order."""
    parts, at = [], 0
    for each in sorted(splices, key=lambda each: (each.start, each.end)):
        parts += [file.parsed.text(at, each.start), each.text]
        at = each.end
    return "".join(parts) + file.parsed.text(at, len(file.parsed.data))


def line_before(file: Pieces, at: int) -> str:
    return file.parsed.text(file.parsed.data.rfind(b"\n", 0, at) + 1, at)


def past_shebang(file: Pieces) -> int:
    return file.parsed.data.find(b"\n") + 1 if file.parsed.data.startswith(b"#!/") else 0


def before_statement(file: Pieces, node: Node, statement: str) -> Splice:
    at = start_of(node, file.shapes)
    indent = line_before(file, at)
    own_line = file.undoing.indented and not indent.strip()
    return Splice(at, at, f"{statement}\n{indent}" if own_line else f"{statement}; ")


def at_entry(file: Pieces, function: Piece, statement: str) -> Splice | None:
    """Makes it the first thing that the function does. None if the body is an expression."""
    if function.inside.type not in file.shapes.blocks:
        return None
    if body := [each for each in statements(function.inside, file.shapes) if may_precede(file, each)]:
        return before_statement(file, body[0], statement)
    end = function.inside.end_byte
    if file.undoing.indented:
        return Splice(end, end, f"; {statement}")
    return Splice(end - 1, end - 1, f"\n{statement};")


def may_precede(file: Pieces, node: Node) -> bool:
    """Whether a statement may be put before this child of a block."""
    stays_first = re.match(file.undoing.stays_first, file.parsed.source(node))
    return not (stays_first or node.is_extra or node.type in file.undoing.no_statements)


def after_opening(file: Pieces, text: str) -> Splice:
    """At the first place where imports, and then other code, may stand."""
    at = past_shebang(file)
    for node in file.parsed.root.named_children:
        first = node.child(0) if node.child_count else None
        if node.type in file.undoing.opening or (node.type, first and first.type) == file.shapes.docstring:
            at = node.end_byte
        elif not node.is_extra:
            break
    return Splice(at, at, f"\n{text}\n")


def hollowed(file: Pieces, piece: Piece) -> str | None:
    """None if there is no neutral value for it, or it has that value already."""
    inside, undoing = piece.inside, file.undoing
    if piece.kind == "constant":
        value = neutral_value(file, piece) or undoing.neutral.get("")
        if not value or value == file.parsed.source(inside).replace("'", '"'):
            return None
        return spliced(file, [Splice(inside.start_byte, inside.end_byte, value)])
    if not undoing.leave:
        return None
    leave = undoing.leave(part(piece.node, undoing.return_type))
    body = [file.parsed.source(each).rstrip(";") for each in statements(inside, file.shapes)]
    if len(body) == 1 and re.search(
        rf"\breturn {re.escape(body[0].removeprefix('return '))}(?![\w(])", leave
    ):
        return None
    whole = Splice(inside.start_byte, inside.end_byte, undoing.block.replace("$leave", leave))
    return spliced(file, [at_entry(file, piece, leave) or whole])


def neutral_value(file: Pieces, constant: Piece) -> str | None:
    """For a constant that is written as a literal."""
    value = constant.inside
    while value.type not in file.undoing.neutral and value.named_child_count == 1:
        if value.named_children[0].byte_range != value.byte_range:
            break
        value = value.named_children[0]
    return file.undoing.neutral.get(value.type)

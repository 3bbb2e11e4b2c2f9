"""Putting tripwires into a file, so that a run tells which of its functions and statements were reached."""

from __future__ import annotations

import re
from pathlib import Path
from string import Template

from tree_sitter import Node

from sayso.languages.syntax.nodes import ancestors, statements
from sayso.languages.syntax.pieces import Piece, Pieces
from sayso.languages.syntax.undone import (
    Splice,
    after_opening,
    at_entry,
    before_statement,
    may_precede,
    spliced,
)


class Wiring:
    """The wires of one file. `number` tells it from the others."""

    def __init__(self, file: Pieces, number: int) -> None:
        assert file.undoing.tripwire
        self._file = file
        self._number = number
        self._tripwire = file.undoing.tripwire
        self._splices: list[Splice] = []

    def can_hold(self, piece: Piece) -> bool:
        if piece.kind == "constant":
            return self._tripwire.at_top_level or bool(self._tripwire.on_load)
        return not re.search(
            self._tripwire.barred, self._file.parsed.text(piece.start, piece.inside.start_byte)
        )

    def add_entry(self, piece: Piece, wire: int) -> None:
        """At the start of a function, or where a constant is loaded."""
        call, body = self._call(wire), piece.inside
        if piece.kind == "constant" and self._tripwire.on_load:
            end = len(self._file.parsed.data)
            self._splices.append(Splice(end, end, f"\n{self._tripwire.on_load.replace('$call', call)}"))
        elif piece.kind == "constant":
            self.add_before(self._statement_of(piece.node) or piece.node, wire)
        elif entry := at_entry(self._file, piece, call):
            self._splices.append(entry)
        else:
            before, after = self._tripwire.around.replace("$call", call).split("$body")
            self._splices.append(Splice(body.start_byte, body.start_byte, before))
            self._splices.append(Splice(body.end_byte, body.end_byte, after))

    def add_before(self, statement: Node, wire: int) -> None:
        self._splices.append(before_statement(self._file, statement, self._call(wire)))

    def statement_on(self, line: int, function: Piece) -> Node | None:
        """The innermost statement of the function that the code on this line is part of."""
        token = self._file.parsed.first_token(line)
        if not token or any(each.is_extra for each in (token, *ancestors(token))):
            return None
        found, body = self._statement_of(token), function.inside
        within = found and body.start_byte <= found.start_byte and found.end_byte <= body.end_byte
        return found if within else None

    def text(self, log: Path) -> str:
        """The file with its wires, which write to `log`."""
        file, tripwire, end = self._file, self._tripwire, len(self._file.parsed.data)
        header = [after_opening(file, tripwire.header)] if tripwire.header else []
        every = [*header, *self._splices, Splice(end, end, f"\n{tripwire.footer}\n")]
        values = {"log": str(log), "file": self._number}
        return spliced(
            file, [each._replace(text=Template(each.text).safe_substitute(values)) for each in every]
        )

    def _call(self, wire: int) -> str:
        return Template(self._tripwire.call).safe_substitute(wire=wire)

    def _statement_of(self, node: Node) -> Node | None:
        shapes = self._file.shapes
        for parent in ancestors(node):
            in_block = parent.type in shapes.blocks and node in statements(parent, shapes)
            if (in_block or not parent.parent) and may_precede(self._file, node):
                return node
            node = parent
        return None

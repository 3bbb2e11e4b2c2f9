"""What an old function needs beside it when it is put back into a changed file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from sayso.languages.syntax.nodes import ancestors, part, start_of
from sayso.languages.syntax.pieces import WORD, Piece, Pieces
from sayso.languages.syntax.undone import Splice, after_opening, line_before


class _Declared(NamedTuple):
    name: str
    node: Node
    owner: str = ""


def brought_back(file: Pieces, piece: Piece, old_file: Pieces, text: str) -> Iterator[Splice]:
    """The imports and declarations that the old text needs and the change removed from the file."""
    present = {word for token in file.meaning(file.parsed.root) for word in _names(token)}
    missing = set(WORD.findall(text)) - present
    gone = [each for each in _declared(old_file, present) if each.name not in present]
    owners: dict[Node, str] = {}
    while more := [each for each in gone if each.name in missing and each.node not in owners]:
        for each in more:
            owners[each.node] = each.owner
            missing |= set(WORD.findall(old_file.parsed.source(each.node))) - present
    for node in old_file.parsed.root.named_children:
        if _is_import(old_file, node) and not missing.isdisjoint(WORD.findall(old_file.parsed.source(node))):
            yield after_opening(file, _only(old_file, node, missing))
    top = [piece.node, *ancestors(piece.node)][-2]
    for node in sorted(owners, key=lambda each: each.start_byte):
        at_top = node.parent == old_file.parsed.root
        neighbour = next((each for each in (piece, *file.all) if each.owner == owners[node]), piece)
        at = start_of(top if at_top else _declaration(file, neighbour), file.shapes)
        source = old_file.parsed.text(start_of(node, file.shapes), node.end_byte)
        yield Splice(at, at, f"{source}\n{line_before(file, at)}")


def _declared(file: Pieces, present: set[str]) -> Iterator[_Declared]:
    """The items at its top, and its pieces. The members of a removed class come with the class."""
    for node in file.parsed.root.named_children:
        inner = node.named_children[-1:]  # Behind decorators, or a word such as `export`.
        name = next(filter(None, (part(each, file.shapes.name) for each in (node, *inner))), None)
        if name and not _is_import(file, node):
            yield _Declared(file.parsed.source(name), node)
    for each in file.all:
        node = _declaration(file, each)
        if node.parent == file.parsed.root or present.issuperset(each.owner.split(".")):
            yield _Declared(each.own_name, node, each.owner)


def _is_import(file: Pieces, node: Node) -> bool:
    requires = re.match(file.undoing.requires, file.parsed.source(node))
    return node.type in file.undoing.imports or bool(requires)


def _names(token: str) -> list[str]:
    """Words in a string are no names, but an imported path ends in one."""
    return WORD.findall(token)[-1:] if " " not in token else []


def _declaration(file: Pieces, piece: Piece) -> Node:
    """The whole item of a file or of a class that declares it."""
    node = piece.node
    for parent in ancestors(node):
        if not parent.parent or parent.parent.type in file.shapes.groups:
            break
        node = parent
    return node


def _only(file: Pieces, node: Node, names: set[str]) -> str:
    """An import, with only these names in its list, since importing one twice can be an error."""
    pending = [node]
    while pending:
        each = pending.pop()
        if each.type in file.undoing.import_lists:
            items = [file.parsed.source(item) for item in each.named_children if not item.is_extra]
            joint = "," if "," in file.parsed.source(each) else "\n"
            wanted = joint.join(item for item in items if names & set(WORD.findall(item)))
            before = file.parsed.text(node.start_byte, each.start_byte + 1)
            return before + wanted + file.parsed.text(each.end_byte - 1, node.end_byte)
        pending += each.named_children
    return file.parsed.source(node)

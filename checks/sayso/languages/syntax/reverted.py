"""A file's text with one edited piece put back as the base has it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from sayso.languages.syntax.nodes import ancestors, part, start_of, statements
from sayso.languages.syntax.pieces import Piece, Pieces
from sayso.languages.syntax.undone import Splice, after_opening, line_before, past_shebang, spliced

WORD = re.compile(r"[\w$]+")


class Form(NamedTuple):
    """A file's text without the change to one piece."""

    text: str
    whole: bool = True  # Or else only the body is the old one, and a pass says nothing of the rest.
    fits: bool = True  # Whether the new code can still call it. If not, a failure says nothing.


def reverted(file: Pieces, piece: Piece, old_file: Pieces, old: Piece) -> list[Form]:
    """The ways to put it back, in the order to try them."""
    top = past_shebang(file)

    def text_with(splice: Splice) -> str:
        needed = _brought_back(file, piece, old_file, splice.text)
        return spliced(
            file, [Splice(top, top, file.undoing.lenient), *needed, splice, *_kept_unused(file, piece)]
        )

    if piece.kind == "constant":
        return [Form(text_with(Splice(*piece.inside.byte_range, old_file.parsed.source(old.inside))))]
    body = _old_body(file, piece, old_file, old)
    whole = text_with(_old_function(file, piece, old_file, old, body.text))
    if heading(file, piece).split() == heading(old_file, old).split():
        return [Form(whole)]
    old_code = old_file.meaning(old.inside)
    # The old body cannot stand under a heading that has lost a parameter which it uses.
    then, now = (" ".join(_parameter_names(*each)) for each in ((old_file, old), (file, piece)))
    lost = set(WORD.findall(then)).intersection(old_code) - set(WORD.findall(now))
    in_part = [] if lost or old_code == file.meaning(piece.inside) else [Form(text_with(body), whole=False)]
    if _fits_new_callers(file, piece, old_file, old):
        return [Form(whole), *in_part]
    return [*in_part, Form(whole, fits=False)]


def decorators(file: Pieces, piece: Piece) -> list[str]:
    return file.parsed.text(piece.start, piece.node.start_byte).split()


def heading(file: Pieces, piece: Piece) -> str:
    return file.parsed.text(piece.start, piece.inside.start_byte).rstrip()


def _old_body(file: Pieces, piece: Piece, old_file: Pieces, old: Piece) -> Splice:
    """In place of all that follows the new heading."""
    start, end = piece.start + len(heading(file, piece).encode()), piece.inside.end_byte
    if not file.undoing.indented:
        gap = old_file.parsed.text(old.start, old.inside.start_byte).removeprefix(heading(old_file, old))
        return Splice(start, end, gap + old_file.parsed.source(old.inside))
    indent = line_before(file, piece.inside.start_byte)
    indent = line_before(file, piece.start) + "    " if indent.strip() else indent
    docstring, first = (
        file.parsed.text(piece.inside.start_byte, _code_start(file, piece)),
        old.inside.start_byte,
    )
    if re.search(file.undoing.doctest, docstring):
        first = _code_start(old_file, old)
    else:
        docstring = ""
    code = old_file.parsed.text(first, old.inside.end_byte)
    return Splice(start, end, f"\n{indent}{docstring}{_shifted(code, line_before(old_file, first), indent)}")


def _old_function(file: Pieces, piece: Piece, old_file: Pieces, old: Piece, body: str) -> Splice:
    if piece.node.type != old.node.type:  # As with `function f() {}` and `const f = () => {}`.
        return Splice(
            *_definition(file, piece).byte_range, old_file.parsed.source(_definition(old_file, old))
        )
    start = heading(old_file, old)
    if file.undoing.indented:
        start = _shifted(start, line_before(old_file, old.start), line_before(file, piece.start))
    ending = old_file.parsed.text(old.inside.end_byte, old.node.end_byte)
    return Splice(piece.start, piece.node.end_byte, start + body + ending)


def _code_start(file: Pieces, function: Piece) -> int:
    first = statements(function.inside, file.shapes)[:1]
    return first[0].start_byte if first else function.inside.end_byte


def _shifted(text: str, old_indent: str, indent: str) -> str:
    return text if old_indent.strip() else text.replace(f"\n{old_indent}", f"\n{indent}")


def _definition(file: Pieces, function: Piece) -> Node:
    """With the words before it that give it a name or export it."""
    node = function.node
    for parent in ancestors(node):
        if not parent.parent or file.parsed.text(node.end_byte, parent.end_byte) not in ("", ";"):
            break
        node = parent
    return node


def _fits_new_callers(file: Pieces, piece: Piece, old_file: Pieces, old: Piece) -> bool:
    """Whether a failure with the old function in place can be about more than how it is called."""
    marks = [re.findall(file.undoing.call_marks, heading(*each)) for each in ((file, piece), (old_file, old))]
    now, then = _parameters(piece), _parameters(old)
    names, old_names = _parameter_names(file, piece), _parameter_names(old_file, old)
    moved = any(name in names and names[at : at + 1] != [name] for at, name in enumerate(old_names))
    if marks[0] != marks[1] or moved or len(names) < len(old_names):
        return False
    # Where parameters were only appended, the old body under the new heading is all that there is to undo.
    kept = [file.meaning(each) for each in now[: len(then)]], decorators(file, piece)
    appended_only = kept == ([old_file.meaning(each) for each in then], decorators(old_file, old))
    return len(names) == len(old_names) or not appended_only


def _parameters(function: Piece) -> list[Node]:
    if listed := function.node.child_by_field_name("parameters"):
        return [each for each in listed.named_children if not each.is_extra]
    return function.node.children_by_field_name("parameter")


def _parameter_names(file: Pieces, function: Piece) -> list[str]:
    """One parameter can declare several, as `a, b int` does."""
    named = (
        p.children_by_field_name("name") or p.children_by_field_name("pattern") or [p]
        for p in _parameters(function)
    )
    return [re.split(r"\s*[:=]", file.parsed.source(each))[0] for nodes in named for each in nodes]


def _kept_unused(file: Pieces, piece: Piece) -> Iterator[Splice]:
    """A nameless copy of the new function, which keeps its imports in use."""
    name, end = piece.node.child_by_field_name("name"), len(file.parsed.data)
    if file.undoing.blank_name and name and piece.kind == "function":
        before = file.parsed.text(piece.node.start_byte, name.start_byte)
        after = file.parsed.text(name.end_byte, piece.node.end_byte)
        yield Splice(end, end, f"\n{before}{file.undoing.blank_name}{after}\n")


def _brought_back(file: Pieces, piece: Piece, old_file: Pieces, text: str) -> Iterator[Splice]:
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


class _Declared(NamedTuple):
    name: str
    node: Node
    owner: str = ""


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
    return node.type in file.undoing.imports or bool(
        re.match(file.undoing.requires, file.parsed.source(node))
    )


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

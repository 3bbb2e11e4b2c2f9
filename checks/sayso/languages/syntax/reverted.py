"""A file's text with one edited piece put back as the base has it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from sayso.languages.syntax.brought_back import brought_back
from sayso.languages.syntax.nodes import ancestors, statements
from sayso.languages.syntax.pieces import WORD, Piece, Pieces
from sayso.languages.syntax.undone import Splice, line_before, past_shebang, spliced


class Form(NamedTuple):
    """A file's text without the change to one piece."""

    text: str
    whole: bool = True  # Or else only the body is the old one, and a pass says nothing of the rest.
    fits: bool = True  # Whether the new code can still call it. If not, a failure says nothing.


class Version(NamedTuple):
    """A piece as one side has it."""

    file: Pieces
    piece: Piece

    @property
    def source(self) -> str:
        return self.file.parsed.source(self.piece.node)

    @property
    def decorators(self) -> list[str]:
        return self.file.parsed.text(self.piece.start, self.piece.node.start_byte).split()

    @property
    def heading(self) -> str:
        """All before its body, with its decorators."""
        return self.file.parsed.text(self.piece.start, self.piece.inside.start_byte).rstrip()

    @property
    def parameters(self) -> list[Node]:
        if listed := self.piece.node.child_by_field_name("parameters"):
            return [each for each in listed.named_children if not each.is_extra]
        return self.piece.node.children_by_field_name("parameter")

    @property
    def parameter_names(self) -> list[str]:
        """One parameter can declare several, as `a, b int` does."""
        names = []
        for each in self.parameters:
            for name in (
                each.children_by_field_name("name") or each.children_by_field_name("pattern") or [each]
            ):
                names.append(re.split(r"\s*[:=]", self.file.parsed.source(name))[0])
        return names


def reverted(new: Version, old: Version) -> list[Form]:
    """The ways to put it back, in the order to try them."""
    if new.piece.kind == "constant":
        value = Splice(*new.piece.inside.byte_range, old.file.parsed.source(old.piece.inside))
        return [Form(_text_with(value, new, old))]
    body = _old_body(new, old)
    whole = _text_with(_old_function(new, old, body.text), new, old)
    if new.heading.split() == old.heading.split():
        return [Form(whole)]
    in_part = [Form(_text_with(body, new, old), whole=False)] if _can_swap_bodies(new, old) else []
    return [Form(whole), *in_part] if _fits_new_callers(new, old) else [*in_part, Form(whole, fits=False)]


def _text_with(splice: Splice, new: Version, old: Version) -> str:
    file, top = new.file, past_shebang(new.file)
    needed = brought_back(file, new.piece, old.file, splice.text)
    return spliced(file, [Splice(top, top, file.undoing.lenient), *needed, splice, *_kept_unused(*new)])


def _can_swap_bodies(new: Version, old: Version) -> bool:
    """Whether they differ, and the new heading has every parameter that the old body uses."""
    code = old.file.meaning(old.piece.inside)
    had, has = (set(WORD.findall(" ".join(each.parameter_names))) for each in (old, new))
    return code != new.file.meaning(new.piece.inside) and (had - has).isdisjoint(code)


def _fits_new_callers(new: Version, old: Version) -> bool:
    """Whether a failure with the old function in place can be about more than how it is called."""
    marks, old_marks = (re.findall(new.file.undoing.call_marks, each.heading) for each in (new, old))
    names, old_names = new.parameter_names, old.parameter_names
    moved = any(name in names and names[at : at + 1] != [name] for at, name in enumerate(old_names))
    if marks != old_marks or moved or len(names) < len(old_names):
        return False
    # Where parameters were only appended, the old body under the new heading is all that there is to undo.
    pairs = zip(new.parameters, old.parameters, strict=False)
    same_start = all(new.file.meaning(now) == old.file.meaning(then) for now, then in pairs)
    return len(names) == len(old_names) or not same_start or new.decorators != old.decorators


def _old_body(new: Version, old: Version) -> Splice:
    """In place of all that follows the new heading."""
    file, inside = new.file, new.piece.inside
    start, first = new.piece.start + len(new.heading.encode()), old.piece.inside.start_byte
    if not file.undoing.indented:
        text = old.file.parsed.text(old.piece.start, old.piece.inside.end_byte)
        return Splice(start, inside.end_byte, text.removeprefix(old.heading))
    indent = line_before(file, inside.start_byte)
    if indent.strip():  # It is on the heading's line.
        indent = line_before(file, new.piece.start) + "    "
    docstring = file.parsed.text(inside.start_byte, _code_start(*new))
    kept, first = (
        (docstring, _code_start(*old)) if re.search(file.undoing.doctest, docstring) else ("", first)
    )
    code = _shifted(
        old.file.parsed.text(first, old.piece.inside.end_byte), line_before(old.file, first), indent
    )
    return Splice(start, inside.end_byte, f"\n{indent}{kept}{code}")


def _old_function(new: Version, old: Version, body: str) -> Splice:
    if new.piece.node.type != old.piece.node.type:  # As with `function f() {}` and `const f = () => {}`.
        return Splice(*_definition(*new).byte_range, old.file.parsed.source(_definition(*old)))
    heading = old.heading
    if new.file.undoing.indented:
        heading = _shifted(heading, *(line_before(each.file, each.piece.start) for each in (old, new)))
    ending = old.file.parsed.text(old.piece.inside.end_byte, old.piece.node.end_byte)
    return Splice(new.piece.start, new.piece.node.end_byte, heading + body + ending)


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


def _kept_unused(file: Pieces, piece: Piece) -> Iterator[Splice]:
    """A nameless copy of the new function, which keeps its imports in use."""
    name, end = piece.node.child_by_field_name("name"), len(file.parsed.data)
    if file.undoing.blank_name and name and piece.kind == "function":
        before = file.parsed.text(piece.node.start_byte, name.start_byte)
        after = file.parsed.text(name.end_byte, piece.node.end_byte)
        yield Splice(end, end, f"\n{before}{file.undoing.blank_name}{after}\n")

"""Finds the tests of a file, and the groups around them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct
from tree_sitter import Node

from sayso.languages.language import Language, Shapes
from sayso.languages.syntax.names import unquote
from sayso.languages.syntax.nodes import ancestors, enclosing, is_a, name_of, part, start_of, whole_call
from sayso.languages.syntax.parsing import Parsed


class TestBlock(Struct, eq=False):
    """A test or a group. Its heading runs from `start` to its body."""

    node: Node
    name: str
    is_test: bool
    start: int
    end: int
    body: Node | None
    suite: str = ""  # A group that its heading names, and that does not enclose it.
    around: tuple[TestBlock, ...] = ()

    @property
    def heading_end(self) -> int:
        return self.body.start_byte if self.body else self.end

    def in_body(self, offset: int) -> bool:
        return self.body is not None and self.body.start_byte <= offset < self.body.end_byte


def read_blocks(parsed: Parsed, language: Language) -> list[TestBlock]:
    """In source order. Whatever stands inside a test is part of that test."""
    forms = (_declared, _called, _headed)
    found = {block.node: block for form in forms for block in form(parsed, language)}
    blocks = []
    around: list[TestBlock] = []
    for block in sorted(found.values(), key=lambda block: block.start):
        while around and around[-1].end <= block.start:
            around.pop()
        if not (around and around[-1].is_test):
            block.around = tuple(around)
            around.append(block)
            blocks.append(block)
    return blocks


def _declared(parsed: Parsed, language: Language) -> Iterator[TestBlock]:
    shapes = language.shapes
    for _, token in parsed.find(language.testing.declared):
        node = _definition(token, shapes)
        if node is None:
            continue
        name, body = name_of(parsed, node, shapes), part(node, shapes.body)
        block = TestBlock(
            node, name, node.type in shapes.functions, start_of(node, shapes), node.end_byte, body
        )
        in_heading = token.start_byte < block.heading_end
        if in_heading and not parsed.has(language.testing.helper, block.start, block.heading_end):
            yield block


def _definition(token: Node, shapes: Shapes) -> Node | None:
    """The function or group whose heading this token is in, unless that is local to a function."""
    kinds = (*shapes.functions, *shapes.groups)
    node = enclosing(token, (*kinds, *shapes.marks))
    while node and (node.type in shapes.marks or node.is_extra):
        node = node.next_named_sibling
    return node if node and node.type in kinds and not enclosing(node, shapes.functions) else None


def _called(parsed: Parsed, language: Language) -> Iterator[TestBlock]:
    shapes = language.shapes
    for match, token in parsed.find(language.testing.called):
        call = whole_call(token, shapes)
        given = part(call, shapes.arguments)
        arguments = [_value(child) for child in given.named_children if not child.is_extra] if given else []
        arguments = _spread(arguments, parsed)
        titled = bool(arguments) and re.search(shapes.strings, arguments[0].type)
        body = part(call, shapes.trailing_block) or _callback(arguments, shapes)
        # Only a marker such as `it.todo` makes a test of a title alone, and `test.skip(cond, why)` is none.
        if body is None and not (titled and (len(arguments) > 1 or _stands_alone(call, shapes))):
            continue
        body = body or (arguments[-1] if len(arguments) > 1 else None)
        title = arguments[0] if arguments else body or call
        if not titled and arguments and is_a(arguments[-1], shapes.functions):  # Options come first in Deno.
            title = part(arguments[-1], shapes.name) or title
        name = _title(parsed.source(title))
        yield TestBlock(call, name, not match["group"], start_of(call, shapes), call.end_byte, body)


def _headed(parsed: Parsed, language: Language) -> Iterator[TestBlock]:
    for pattern in language.testing.headed:
        for match, _ in parsed.find(pattern):
            if body := _opened_by(parsed.token(match.end() - 1)):
                said = {key: text.decode(errors="replace") for key, text in match.groupdict(b"").items()}
                start = match.end() - len(match[0].lstrip())
                name, is_test = _title(said["title"]), not said.get("group")
                yield TestBlock(body, name, is_test, start, body.end_byte, body, said.get("suite", ""))


def _opened_by(token: Node) -> Node | None:
    """The block that starts with this bracket, or follows this colon."""
    body = token.next_named_sibling if token.type == ":" else token.parent
    while body and body.is_extra:
        body = body.next_named_sibling
    return body if body and not body.is_error and body.start_byte >= token.start_byte else None


def _title(source: str) -> str:
    return " ".join(unquote(source).split())


def _value(argument: Node) -> Node:
    """Some grammars wrap each argument in a node of its own."""
    is_wrapper = argument.type == "argument" and argument.child_count == 1
    return argument.children[0] if is_wrapper else argument


def _spread(arguments: list[Node], parsed: Parsed) -> list[Node]:
    """Deno also takes a test's title and its function in one object, as `name` and `fn`."""
    fields = {}
    for child in arguments[0].named_children if len(arguments) == 1 else ():
        if key := child.child_by_field_name("key") or child.child_by_field_name("name"):
            fields[parsed.source(key)] = child.child_by_field_name("value") or child
    return [fields["name"], fields["fn"]] if fields.keys() >= {"name", "fn"} else arguments


def _callback(arguments: list[Node], shapes: Shapes) -> Node | None:
    return next(filter(None, (part(argument, shapes.body) for argument in arguments[1:])), None)


def _stands_alone(call: Node, shapes: Shapes) -> bool:
    return next(ancestors(call), call).type in shapes.statement_parents

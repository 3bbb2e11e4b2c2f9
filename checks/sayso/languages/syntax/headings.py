"""A declaration up to its body: its text, its parameters and its type. Each is read when it is asked for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from sayso.languages.api import ANNOTATION, Api, Form
from sayso.languages.syntax.parsing import Parsed

# Past these, text is cut before patterns look at it: a parameter or a heading, and what stands above one.
_LONGEST = 600
_LONGEST_ABOVE = 4000
_COMMENT = r"//.*|# .*|(?m:^[ \t]*/?\*.*)|/\*.{0,200}?\*/"
_BRACKETS = {"(": 1, "[": 1, "{": 1, "<": 1, ")": -1, "]": -1, "}": -1, ">": -1, ">>": -2, "%{": 1, "#[": 1}


class Parameter(Struct, frozen=True):
    name: str
    type: str = ""
    optional: bool = False
    by_position: bool = True
    by_name: bool = False
    rest: bool = False  # It takes any number of arguments.
    writes: int = 0  # Its pointers and references through which the argument may be changed.


class Nodes(NamedTuple):
    whole: Node  # The declaration with its wrappers.
    node: Node
    name: Node
    body: Node | None


class _Token(NamedTuple):
    text: str  # With a space before it, if the source has a gap there.
    start: int
    depth: int  # What it adds to the depth of brackets.


class _Listed(NamedTuple):
    text: str
    default: str
    in_group: bool | None  # If it is in a group of optional ones: whether those are passed by name.
    writes: int


class Heading:
    def __init__(self, parsed: Parsed, api: Api, form: Form, nodes: Nodes, above: int) -> None:
        """`above` is where the comments and attributes above it start."""
        whole, node, name, body = nodes
        self._form = form
        self._parsed = parsed
        self._api = api
        self._whole = whole
        self._node = node
        self._name = name
        self._above = above
        self.has_body = body is not None
        self._end = max(body.start_byte, name.end_byte) if body else node.end_byte

    @property
    def source(self) -> str:
        """As it is written. Where two are equal, nothing else needs to be read."""
        return self._parsed.text(self._whole.start_byte, self._end)

    @property
    def start(self) -> str:
        """Up to the end of the name, as it is written."""
        end = self._name.end_byte
        return self._parsed.text(max(self._whole.start_byte, end - _LONGEST), end)

    @property
    def above(self) -> str:
        """The same, with the comments and attributes above it."""
        end = self._name.end_byte
        return self._parsed.text(max(self._above, end - _LONGEST_ABOVE), end)

    @property
    def top(self) -> str:
        """All of it as it is written, with the comments and attributes above it."""
        return self._parsed.text(max(self._above, self._end - _LONGEST_ABOVE), self._end)

    @property
    def code(self) -> str:
        """All of the declaration, with its body and what is above it."""
        return self._parsed.text(self._above, self._node.end_byte)

    @property
    def line(self) -> int:
        return self._parsed.line(self._name.start_byte)

    @property
    def broken(self) -> bool:
        return self._whole.has_error

    @cached_property
    def text(self) -> str:
        text = re.sub(r"(?<=[(\[<]) |,? (?=[)\]])", "", _joined(self._tokens))
        return text.removesuffix("=>").rstrip(" :;,={")

    @property
    def signature(self) -> str:
        """The text to show. Annotations with arguments can be long, and a bare name says too little."""
        if self._form.kind == "value" and self.has_body and self.text.isidentifier():
            return self._parsed.source(self._whole)[:_LONGEST].partition("\n")[0].rstrip(" {\r")
        return re.sub(rf"^(?:(?=@[\w.]+\(){ANNOTATION} )+", "", self.text)

    @cached_property
    def type_names(self) -> set[str]:
        """Its words that look like a type's name, and its decorators."""
        return set(re.findall(r"\b_?[A-Z]\w*|@\w+", re.sub(_COMMENT, "", self.source)))

    @property
    def base_names(self) -> set[str]:
        """Those that are no decorator, and no argument of another type."""
        text, brackets = self.signature[:_LONGEST], 1
        while brackets:
            text, brackets = re.subn(r"<[^<>]*>|\[[^\[\]]*\]|@\w+", "", text)
        return self.type_names.intersection(re.findall(r"\w+", text))

    @cached_property
    def outside(self) -> str:
        """The text, with "§" in place of the name and the parameters."""
        first, _, last = self._parts
        before = _without_fields(_joined(self._tokens[:first]))[-_LONGEST:]
        return f"{before} §{_joined(self._tokens[last:], strip=False)}"

    @cached_property
    def type(self) -> str:
        found = re.search(self._api.types.declared, self._plain(self.outside))
        return _groups(found).get("type", "").strip() if found else ""

    @property
    def lists_parameters(self) -> bool:
        return bool(self._parts[1])

    @cached_property
    def parameters(self) -> list[Parameter]:
        calls = self._api.calls
        _, opening, last = self._parts
        listed = list(self._listed(self._tokens[opening + 1 : last - 1])) if opening else []
        if listed and re.fullmatch(calls.receiver, listed[0].text):
            del listed[0]
        found: list[Parameter] = []
        named = False
        for each in listed:
            if re.fullmatch(calls.positional_before, each.text):
                found = [replace(earlier, by_name=False) for earlier in found]
            elif parameter := self._parameter(each, named):
                found.append(parameter)
            named = named or bool(re.fullmatch(calls.named_after, each.text))
        return _with_shared_types(found) if calls.shared_types else found

    def _listed(self, tokens: Sequence[_Token]) -> Iterator[_Listed]:
        for piece in _split(tokens):
            in_group = self._api.calls.optional_groups.get(piece[0].text.strip())
            for each in [piece] if in_group is None else _split(piece[1:-1]):
                declared, *default = _split(each, self._api.calls.default)
                text = _joined(declared)
                writes = sum(map(bool, re.findall(self._api.calls.writes, text[:_LONGEST])))
                yield _Listed(self._plain(text), _joined(default[0]) if default else "", in_group, writes)

    def _parameter(self, listed: _Listed, named: bool) -> Parameter | None:
        calls, (text, default, in_group, writes) = self._api.calls, listed
        required = re.match(calls.required, text)
        found = re.fullmatch(calls.parameter, text[required.end() if required else 0 :])
        if not found:
            return None if re.fullmatch(calls.named_after, text) else Parameter(text, optional=bool(default))
        said = _groups(found)
        written = said.get("type", "").strip() + said.get("array", "")
        named = named or bool(in_group) or "named" in said
        return Parameter(
            name=said.get("name", ""),
            type=f"{written}|{default}" if written and default == calls.null else written,
            optional=bool(default)
            or "optional" in said
            or "rest" in said
            or (in_group is not None and not required),
            by_position=not named,
            by_name=named or calls.by_name,
            rest="rest" in said,
            writes=writes,
        )

    def _plain(self, text: str) -> str:
        return " ".join(re.sub(self._api.types.modifiers, "", _without_fields(text)[: 2 * _LONGEST]).split())

    @cached_property
    def _parts(self) -> tuple[int, int, int]:
        """Among the tokens: the name, the bracket that opens the parameters or 0, and what follows both."""
        first = sum(token.start < self._name.start_byte for token in self._tokens)
        after = sum(token.start < self._name.end_byte for token in self._tokens)
        depth = opening = 0
        for at, token in enumerate(self._tokens[after:] if self._form.kind == "function" else (), after):
            if not depth and self._form.called and re.fullmatch(self._api.calls.no_list, token.text.strip()):
                break
            if not depth and token.text.strip() == "(":
                opening = at
            depth += token.depth
            if opening and not depth:
                return first, opening, at + 1
        return first, 0, after

    @cached_property
    def _tokens(self) -> list[_Token]:
        tokens: list[_Token] = []
        pending, end = [self._whole], 0
        while pending and pending[-1].start_byte < self._end:
            node = pending.pop()
            if node.is_extra and "comment" in node.type:
                continue
            if node.child_count and "string" not in node.type:
                pending += reversed(node.children)
                continue
            text = " ".join(self._parsed.source(node).split())
            compares = text in ("<", ">", ">>") and _is_operator(node)
            tokens.append(
                _Token(
                    " " * (node.start_byte > end) + text,
                    node.start_byte,
                    0 if compares else _BRACKETS.get(text, 0),
                )
            )
            end = node.end_byte
        return tokens


def _groups(found: re.Match[str]) -> dict[str, str]:
    return {group.rstrip("_"): value for group, value in found.groupdict().items() if value is not None}


def _is_operator(token: Node) -> bool:
    return bool(token.parent and re.search("binary|comparison|operator|infix|relational", token.parent.type))


def _joined(tokens: Sequence[_Token], strip: bool = True) -> str:
    text = "".join(token.text for token in tokens)
    return text.strip() if strip else text


def _without_fields(text: str) -> str:
    """Empties braces. The fields in them are members of their own, or a detail of the function."""
    kept, depth = [], 0
    for piece in re.split(r"([{}])", text):
        depth -= piece == "}"
        kept += [piece] * (depth <= 0)
        depth += piece == "{"
    return "".join(kept)


def _split(tokens: Sequence[_Token], separator: str = ",") -> list[list[_Token]]:
    """Cut at the separators outside brackets."""
    pieces: list[list[_Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += token.depth
        if not depth and token.text.strip() == separator and pieces[-1]:
            pieces.append([])
        else:
            pieces[-1].append(token)
    return [piece for piece in pieces if piece]


def _with_shared_types(found: list[Parameter]) -> list[Parameter]:
    """A lone word is a name that shares the next type, unless no parameter has a name."""
    if not any(each.name for each in found):
        return found
    for at in reversed(range(len(found) - 1)):
        if not found[at].name:
            found[at] = replace(found[at], name=found[at].type, type=found[at + 1].type)
    return found

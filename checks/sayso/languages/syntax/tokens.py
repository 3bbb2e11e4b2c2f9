"""Code as a list of tokens that no formatter changes, and that every other edit does.

Each node opens and closes with a token of its own, so the list holds the tree: precedence and indentation
are in it, and the parentheses and semicolons that only show them are not.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from heapq import merge
from itertools import groupby
from typing import Literal, NamedTuple

from tree_sitter import Node

from sayso.languages.language import Language
from sayso.languages.syntax.nodes import is_a
from sayso.languages.syntax.parsing import Parsed
from sayso.languages.syntax.regions import Regions

# A `shape` opens or closes a node, and a `mark` is punctuation. `macro` is punctuation that was not parsed.
Role = Literal["name", "keyword", "value", "operator", "mark", "macro", "shape"]

_OPERATOR = re.compile(r"[-+*/%&|^<>=!~?]+|and|or|not|in|is")
_CONSTANT = re.compile(r"(?i)true|false|none|null|nil|undefined")
_DECIMAL = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,4})?")
_QUOTED = re.compile(r"""([A-Za-z]{0,2})(\"{3}|'{3}|["'])""")
_WORDS = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|//.*|/\*[\s\S]*?\*/|[\w.]+|[^\s\\]""")
_MARKUP = re.compile(rb'"[^"\n]*"|[\w\x80-\xff]+|\S')
_IMPORT = re.compile(r"import(?!_attr)|include|^(?:namespace_)?use_declaration|using_directive")
_GROUPING = ("parenthesized_expression", "parenthesized_type")
_BRACKETS = {"(": ")", "{": "}"}
# Where `(a,)` is not `(a)`, and where `(a;;)` is not `(;a;)`.
_COMMA_COUNTS = re.compile(r"tuple|subscript|expression_list|pattern_list")
_SEMICOLON_COUNTS = re.compile(r"(?:^|_)for(?:_|$)|^empty_")
_STATEMENTS = re.compile(r"program|source_file|block|body|statement_list|compound")
_VISIBILITY = {"export", "pub", "public", "protected", "private", "internal", "crate", "super", "(", ")"}
_ASSOCIATIVE = ("&&", "||", "??")
_NEAR = 200  # Bytes that a pattern is given to look at.
_MOST_IMPORTED = 1000  # Names in one import. Lists within lists multiply.


class Token(NamedTuple):
    role: Role
    text: str
    kind: str = ""  # What tells a value from another with the same text: "1" from 1, and b"a" from "a".


Placed = tuple[Token, int]  # With its offset in the source.
_CLOSE = Token("shape", ")")


class Tokenizer:
    def __init__(self, parsed: Parsed, language: Language, regions: Regions) -> None:
        self._parsed, self._shapes, self._style = parsed, language.shapes, language.formatting
        self._comments = regions.spans("comment")
        self._strings = regions.spans("string")
        self._interpolations = regions.spans("code")
        self._bare = {*_GROUPING, "concatenated_string", *self._style.bare}
        self._verbatim = {place.split()[0] for place in self._style.verbatim}
        self._skips: dict[tuple[str, str, str], bool] = {}  # What `_is_optional` said, as it is asked often.

    def children(self, node: Node) -> list[Node]:
        """Those that say something."""
        kind, kept = node.type, []
        last, skips = "", self._skips
        for child in node.children:
            if (place := (kind, last, own := child.type)) not in skips:
                skips[place] = self._is_optional(*place)
            if not (
                skips[place]
                or ((child.is_extra or child.byte_range in self._comments) and self._is_comment(child))
            ):
                kept.append(child)
                last = own
        return _without_last_comma(node, kept) if len(kept) > 1 else kept

    def _is_optional(self, parent: str, before: str, kind: str) -> bool:
        if kind == ";" and not (self._style.semicolons or _SEMICOLON_COUNTS.search(parent)):
            return True
        if not kind.strip("\0\n") or (kind == "empty_statement" and _STATEMENTS.search(parent)):
            return True
        return any(place in self._style.optional for place in (kind, f"{parent} {kind}", f"{before}+{kind}"))

    def statements(self, nodes: Iterable[Node]) -> list[list[Node]]:
        """Each node, after the decorators or attributes that belong to it."""
        found: list[list[Node]] = []
        for node in nodes:
            if found and is_a(found[-1][-1], self._shapes.marks):
                found[-1].append(node)
            else:
                found.append([node])
        return found

    def is_import(self, node: Node) -> bool:
        start = self._parsed.text(node.start_byte, min(node.end_byte, node.start_byte + _NEAR))
        if node.child_count > 1 and _IMPORT.search(node.type):
            return not re.match(self._style.ordered, start)
        return bool(re.match(self._style.sortable, start))

    def imported(self, statement: list[Node]) -> list[list[Placed]]:
        """An import as one for each name, so that it is the same however names are grouped."""
        *marks, node = statement
        before = self.tokens(marks)
        return [before + path for path in self._paths(node)]

    def tokens(self, nodes: Iterable[Node], apart: Container[Node] = ()) -> list[Placed]:
        """Nodes that are `apart` are left out."""
        found: list[Placed] = []
        for node in nodes:
            self._add(node, "", found, apart)
        return found

    def outside(self, root: Node) -> list[list[Placed]]:
        """Each stretch of text that is in no statement, as the template around a script is."""
        return self._gaps(root, 0, len(self._parsed.data), "macro")

    def _add(self, node: Node, parent: str, out: list[Placed], apart: Container[Node]) -> None:
        """Calls itself directly, since a tree may be half as deep as Python's stack."""
        kind = node.type
        if (whole := [] if apart and node in apart else self._whole(node, parent)) is not None:
            out += whole
            return
        children = self.children(node)
        bare = (kind in self._bare or f"{parent} {kind}" in self._bare) and not self._guards(node, parent)
        shaped = not (bare or kind in self._shapes.unparsed)
        children = _unwrapped(children) if bare else self._chained(node, children)
        if shaped:
            out.append((_shape(self._spelling(kind)), node.start_byte))
        size = len(out)
        for is_import, run in self._runs(kind, children):
            if is_import:
                out += _in_order(path for each in self.statements(run) for path in self.imported(each))
                continue
            for child in run:
                self._add(child, parent if kind in _GROUPING else kind, out, apart)
        if hidden := self._between(node):
            out[size:] = merge(hidden, out[size:], key=lambda placed: placed[1])
        is_sum = len(children) > 1 and children[1].type == self._style.concatenation
        if is_sum or kind in self._style.joined:
            out[size:] = _joined(out[size:], self._style.concatenation)
        if shaped and len(out) - size <= is_sum:  # It held only a docstring, or the parts of one string.
            del out[size - 1]
        elif shaped:
            out.append((_CLOSE, node.end_byte - 1))

    def _whole(self, node: Node, parent: str) -> list[Placed] | None:
        """The tokens of a node that is not taken apart."""
        kind, verbatim = node.type, self._style.verbatim
        if self._is_string(node):
            return self._string(node, parent)
        if not node.child_count or "number_literal" in kind:
            return self._leaf(node, parent)
        if kind in self._verbatim and (
            kind in verbatim or any(f"{kind} {each.type}" in verbatim for each in node.children)
        ):
            return [(Token("value", self._parsed.source(node), kind), node.start_byte)]
        return None

    def _is_string(self, node: Node) -> bool:
        """Not the statement or argument that is nothing but the string."""
        span = node.byte_range
        return span in self._strings and not (node.child_count == 1 and node.children[0].byte_range == span)

    def _runs(self, kind: str, children: list[Node]) -> list[tuple[bool, list[Node]]]:
        """The children, with each run of imports by itself."""
        if not _holds_statements(kind):
            return [(False, children)]
        runs = groupby(self.statements(children), lambda each: self.is_import(each[-1]))
        return [(is_import, [node for each in run for node in each]) for is_import, run in runs]

    def _paths(self, node: Node) -> list[list[Placed]]:
        if not node.child_count or self._is_string(node):
            return [self.tokens([node])]
        children = [child for child in self.children(node) if child.type not in ("(", ")")]
        if node.type.endswith("_list") and node.children[0].type in _BRACKETS:
            slots = [[child for child in children if child.is_named]]
        else:
            slots = []
            for before, child in zip([None, *children], children, strict=False):
                if before and before.type == "," and slots:
                    slots[-1].append(child)
                elif child.type != ",":
                    slots.append([child])
        paths: list[list[Placed]] = [self._between(node)]
        for slot in slots:
            endings = []
            for child in slot:
                endings += self._paths(child)
            if len(paths) * len(endings) > _MOST_IMPORTED:
                endings = [_in_order(endings)]
            paths = [path + ending for path in paths for ending in endings or [[]]]
        return paths

    def _chained(self, node: Node, children: list[Node]) -> list[Node]:
        """`a && (b && c)` as `a && b && c`, which is how formatters write it."""
        operator = children[1].type if len(children) == 3 else None
        if operator not in (*_ASSOCIATIVE, self._style.concatenation):
            return children
        flat: list[Node] = []
        pending = children[::-1]
        while pending:
            inner = operand = pending.pop()
            while inner.type in _GROUPING and len(parts := self.children(inner)) == 3:
                inner = parts[1]
            parts = self.children(inner) if inner.type == node.type else []
            if len(parts) == 3 and parts[1].type == operator and (operator in _ASSOCIATIVE or not flat):
                pending += parts[::-1]
            else:
                flat.append(operand)
        return flat

    def _guards(self, node: Node, parent: str) -> bool:
        """Whether these are parentheses that count although the tree may be the same, as in `(a?.b).c`."""
        if node.type not in _GROUPING or not node.named_child_count:
            return False
        if not self._style.precedence:
            return parent.endswith(("expression", "binary", "unary"))
        inner = node.named_children[0]
        if any(f"{parent} {each.type}" in self._style.misranked for each in inner.children[:2]):
            return True
        return {parent, inner.type} <= set(self._shapes.chains) and "?." in self._parsed.source(inner)

    def _is_comment(self, node: Node) -> bool:
        if (node.start_byte, node.end_byte) not in self._comments and not (
            node.is_extra and re.search(self._shapes.comments, node.type)
        ):
            return False
        return not re.match(self._style.directive, self._parsed.source(node))

    def _between(self, node: Node) -> list[Placed]:
        """Text of the node that is in none of its children, as grammars and masks hide some."""
        return [placed for gap in self._gaps(node, *node.byte_range, "mark") for placed in gap]

    def _gaps(self, node: Node, position: int, last: int, role: Role) -> list[list[Placed]]:
        found = []
        for start, end in [*(child.byte_range for child in node.children), (last, last)]:
            if start > position and self._parsed.data[position:start].strip(b" \t\r\n\f\\;"):
                words = _MARKUP.finditer(self._parsed.data, position, start)
                found.append([(Token(role, self._parsed.text(*it.span())), it.start()) for it in words])
            position = end
        return found

    def _leaf(self, node: Node, parent: str) -> list[Placed]:
        text, start = self._parsed.source(node), node.start_byte
        if node.type == "preproc_arg":  # The body of a macro, which the grammar leaves as one token.
            words = (word for word in _WORDS.findall(text) if not word.startswith(("//", "/*")))
            return [(_word(word, word[0].isalpha(), True, self._style.floats), start) for word in words]
        if not text.strip():
            return []
        if self._is_key(node, parent):
            return [(Token("name", text, "key"), start)]
        if text[0] == "#" and not node.is_named:  # As in `#  if`.
            text = "".join(text.split())
        text = text.strip() if node.type.endswith(("identifier", "name")) else self._spelling(text.strip())
        return [(_word(text, node.is_named, parent in self._shapes.unparsed, self._style.floats), start)]

    def _spelling(self, text: str) -> str:
        return self._style.aliases.get(text, text)

    def _string(self, node: Node, parent: str) -> list[Placed]:
        """Its text, in pieces if code is interpolated into it."""
        source = self._parsed.source(node)
        is_text = not node.child_count and parent in self._style.joined  # As in JSX, with no quotes.
        prefix, quote = ("", "") if is_text else _quotes(source)
        kind = "string" if is_text or (quote and not re.search("char|rune", node.type)) else node.type
        kind += "".join(sorted(set(prefix.lower()) - set(self._style.prefixes)))
        spelled = self._style.string
        if not spelled and quote != '"' and re.search(r"[\\$]|#[{@]", source):
            kind += quote
        holes = [child for child in node.named_children if child.byte_range in self._interpolations]
        found: list[Placed] = []
        position, end = node.start_byte + len(prefix + quote), node.end_byte - len(quote)
        margin = self._margin(node, source) if len(quote) == 3 else ""
        for hole in (*holes, None):
            text = self._parsed.text(position, hole.start_byte if hole else end).replace("\r\n", "\n")
            text = text.replace(f"\n{margin}", "\n")
            text = spelled(prefix + quote, text) if spelled and (quote or is_text) else text
            if text or not (holes or is_text):
                is_key = not holes and self._is_key(node, parent)
                found.append((Token("name", text, "key") if is_key else Token("value", text, kind), position))
            if hole:
                self._add(hole, node.type, found, ())
                position = hole.end_byte
        return found

    def _margin(self, node: Node, source: str) -> str:
        """The indentation that the language takes off each line of a string."""
        if not re.match(self._style.dedented, self._parsed.text(node.end_byte, node.end_byte + _NEAR)):
            return ""
        return min(re.findall(r"\n([ \t]*)\S", source), key=len, default="")

    def _is_key(self, node: Node, parent: str) -> bool:
        if not node.child_count and node.type in self._style.keys:
            return True
        after = node.next_sibling if parent in self._style.keys else None
        return bool(after and after.type in (":", "?", "type_annotation"))


@cache
def _shape(kind: str) -> Token:
    return Token("shape", kind)


@cache
def _holds_statements(kind: str) -> bool:
    return bool(_STATEMENTS.search(kind)) or kind.startswith("preproc_") or kind.endswith("declaration_list")


@lru_cache(maxsize=4096)
def _word(text: str, named: bool, in_macro: bool, floats: bool) -> Token:
    if text.lstrip("-.")[:1].isdigit():
        return Token("value", _number(text, floats), "number")
    if _CONSTANT.fullmatch(text) or text[0] in "\"'":
        return Token("value", text, "constant")
    if _OPERATOR.fullmatch(text):
        return Token("operator", text)
    if any(map(str.isalnum, text)):
        return Token("name" if named else "keyword", text)
    return Token("macro" if in_macro else "mark", text)


def without_visibility(tokens: Sequence[Token], name: str) -> tuple[Token, ...]:
    """A definition, less what stands before its name to say who can use it."""
    if (named := Token("name", name)) not in tokens:
        return tuple(tokens)
    start, end = tokens.index(named), len(tokens)
    while tokens[end - 1].role == "shape":
        end -= 1
    heading = (token for token in tokens[:start] if token.role != "shape" and token.text not in _VISIBILITY)
    return (*heading, *tokens[start:end])


def _quotes(literal: str) -> tuple[str, str]:
    """Its prefix and its quote. Both are empty for a literal of another form."""
    found = _QUOTED.match(literal)
    closed = found and literal.endswith(found[2], found.end())
    return (found[1], found[2]) if found and closed else ("", "")


def _without_last_comma(node: Node, children: list[Node]) -> list[Node]:
    closed = bool(children) and children[-1].type in (")", "]", "}", ">")
    last = len(children) - 1 - closed
    if last < 1 or children[last].type != "," or children[last - 1].type in (",", "["):
        return children
    alone = sum(child.type == "," for child in children) == 1
    if alone and _makes_a_tuple(node):
        return children
    return children[:last] + children[last + 1 :]


def _makes_a_tuple(node: Node) -> bool:
    """Whether one item and a comma are more than the item."""
    if node.type != "token_tree":
        return bool(_COMMA_COUNTS.search(node.type))
    before = node.prev_sibling
    return node.children[0].type == "(" and not (before and before.type in ("identifier", "!"))


def _unwrapped(children: list[Node]) -> list[Node]:
    if len(children) > 1 and _BRACKETS.get(children[0].type) == children[-1].type:
        return children[1:-1]
    # A union that is spread over lines also has a bar before its first member.
    return children[1:] if len(children) == 2 and children[0].type == "|" else children


def _in_order(paths: Iterable[Sequence[Placed]]) -> list[Placed]:
    ordered = sorted(paths, key=lambda path: [token for token, _ in path])
    return [placed for path in ordered for placed in path]


def _joined(tokens: list[Placed], operator: str) -> list[Placed]:
    """With strings that follow each other, directly or after the operator, as one."""
    found: list[Placed] = []
    for token, offset in tokens:
        at = len(found) - 1 - (bool(found) and found[-1][0] == Token("operator", operator))
        if at >= 0 and token.kind.startswith("string") and (last := found[at][0]).kind == token.kind:
            found[at:] = [(last._replace(text=last.text + token.text), found[at][1])]
        else:
            found.append((token, offset))
    return found


def _number(text: str, floats: bool) -> str:
    text = text.lower().replace("_", "").replace("'", "")
    if text.isdigit() and (floats or text[0] == "0"):  # A leading zero can mean octal.
        return text
    if not _DECIMAL.fullmatch(text):
        return text
    _, digits, exponent = Decimal(text).as_tuple()
    whole = "".join(map(str, digits))
    short = whole.rstrip("0")
    plain = f"{Decimal(f'{short}e{int(exponent) + len(whole) - len(short)}'):f}" if short else "0"
    return f"{plain}.0" if floats and "." not in plain else plain

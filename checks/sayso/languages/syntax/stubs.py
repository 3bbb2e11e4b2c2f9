"""Functions that stand in for code still to be written."""

from __future__ import annotations

import re
from itertools import takewhile

from msgspec import Struct
from tree_sitter import Node

from sayso.languages.language import Language
from sayso.languages.syntax.canned import PRETENDS, PRETENDS_WORDS, is_canned
from sayso.languages.syntax.nodes import ancestors, body_start, enclosing, name_of, part, start_of, statements
from sayso.languages.syntax.parsing import Parsed

_TODO = (
    r"\b(?:TODO|FIXME)\b|(?i:not (?:yet )?implemented|implement (?:me|this|later)\b|\bplaceholder\b)"
    f"|{PRETENDS}"
)
_TODO_WORDS = re.compile(f"todo|fixme|implement|{PRETENDS_WORDS}")  # In lower-case text.
# Words with which a body says that it is meant to stay as it is.
_DELIBERATE = (
    r"(?i)sub-?class|overrid|abstract|derived|child class|must (?:be )?implement|should (?:be )?implement"
    r"|(?:not |un)(?:supported|available|applicable|needed|used)|(?:not|n't) support|deprecated|\binstead\b"
    r"|\bcan(?:not|'t)\b|\bis not (?!implemented)|dropped|no longer"
    r"|\bon (?:windows|macos|linux|this platform)"
)
_COMMENT_LINE = r"[ \t]*(?://|#|/?\*)"
# From within a comment to the end of the first line of code below it.
_BELOW_COMMENT = re.compile(rf".*\n(?:{_COMMENT_LINE}.*\n){{0,10}}.*\S".encode())
_LONGEST_COMMENT = 1000  # Bytes.
_TAKES_INPUT = re.compile(r"[^(\n]*\((?!\s*(?:&?self|cls)?\s*\))")
_BASE_CLASS = (
    r"^_?(?:Base|Abstract|Null|Noop|NoOp|(?:Stub|Fake|Mock|Dummy)(?=[A-Z]))"
    r"|(?:Base|Mixin|Interface|Protocol)$"
)


class Stub(Struct, frozen=True):
    name: str
    parent: str
    line: int
    end_line: int


def has_stub_cue(text: str, language: Language) -> bool:
    """The text of every stub has one, so that most files need no parse."""
    if any(re.search(each, text, re.MULTILINE) for each in (language.stubs.unwritten, _blank(language))):
        return True
    return any(_TODO_WORDS.search(line.lower()) and re.search(_TODO, line) for line in text.split("\n"))


def _blank(language: Language) -> str:
    return rf"(?:^|:)[ \t]+(?:{language.stubs.blank})[ \t\r]*(?:{language.lexical.comment}|$)"


def read_stubs(parsed: Parsed, language: Language) -> list[Stub]:
    pattern = f"{language.stubs.unwritten}|{_TODO}|{_blank(language)}"
    cues = re.finditer(pattern.encode(), parsed.data, re.MULTILINE)
    around = (_function_of(parsed, language, cue) for cue in cues)
    stubs = []
    for function in dict.fromkeys(filter(None, around)):
        group = enclosing(function, language.shapes.groups)
        name = name_of(parsed, function, language.shapes)
        if (
            name
            and _is_unwritten(parsed, language, function)
            and not _is_meant(parsed, language, function, group)
        ):
            lines = parsed.line(function.start_byte), parsed.line(function.end_byte - 1)
            stubs.append(Stub(name, name_of(parsed, group, language.shapes) if group else "", *lines))
    return stubs


def _function_of(parsed: Parsed, language: Language, cue: re.Match[bytes]) -> Node | None:
    """The one that has the cue or, for words that admit a pretence, the one that their comment is above."""
    token = parsed.token(cue.end() - 1)
    function = enclosing(token, language.shapes.functions)
    if function or not re.match(PRETENDS.encode(), cue[0]):
        return function
    below = _BELOW_COMMENT.match(parsed.data, cue.end())
    return enclosing(parsed.token(below.end() - 1), language.shapes.functions) if below else None


def _comment_above(parsed: Parsed, function: Node) -> str:
    start = parsed.start_of_line(parsed.line(function.start_byte))
    lines = parsed.text(max(start - _LONGEST_COMMENT, 0), start).splitlines()
    return "\n".join(takewhile(re.compile(_COMMENT_LINE).match, reversed(lines)))


def _is_unwritten(parsed: Parsed, language: Language, function: Node) -> bool:
    facts, shapes = language.stubs, language.shapes
    body = [parsed.source(statement) for statement in statements(part(function, shapes.body), shapes)]
    work = [each for each in body if not re.fullmatch(f"{facts.idle}|{facts.message}", each)]
    if work:
        return bool(re.match(facts.unwritten, work[0])) or _is_canned(parsed, language, function, body)
    if re.search(_TODO, parsed.source(function)) or re.search(PRETENDS, _comment_above(parsed, function)):
        return True
    return len(body) == 1 and function.parent == parsed.root and bool(re.fullmatch(facts.blank, body[0]))


def _is_canned(parsed: Parsed, language: Language, function: Node, body: list[str]) -> bool:
    remarks = parsed.source(function)
    for statement in body:
        remarks = remarks.replace(statement, "")
    name = part(function, language.shapes.name)
    heading = parsed.text(
        name.end_byte if name else function.start_byte, body_start(function, language.shapes)
    )
    bare = [re.sub(language.lexical.string, _emptied, statement) for statement in body]
    remarks += "".join(re.findall(PRETENDS, _comment_above(parsed, function)))
    return is_canned(bare, remarks, takes_input=bool(_TAKES_INPUT.match(heading)))


def _emptied(string: re.Match[str]) -> str:
    """One that has code in it is no fixed value."""
    return '"" + code' if re.search(r"[$#]\{", string[0]) else '""'


def _is_meant(parsed: Parsed, language: Language, function: Node, group: Node | None) -> bool:
    """Whether it is for others to fill in, or refuses on purpose."""
    for node in (function, *(each for each in ancestors(function) if each.type in language.shapes.groups)):
        if parsed.has(
            language.stubs.abstract, start_of(node, language.shapes), body_start(node, language.shapes)
        ):
            return True
    source = parsed.source(function)
    if re.search(rf"\b(?:TODO|FIXME|yet)\b|{PRETENDS}|{language.stubs.promise}", source):
        return False
    if re.search(_DELIBERATE, source):
        return True
    if group is None:
        return False
    name = name_of(parsed, group, language.shapes)
    extended = rf"(?:{language.stubs.extends}){re.escape(name)}\b"
    return bool(re.search(_BASE_CLASS, name)) or parsed.has(extended, 0, len(parsed.data))

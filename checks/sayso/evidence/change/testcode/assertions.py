"""What a test asserts, and how much each assertion demands."""

from __future__ import annotations

import re
from enum import IntEnum
from itertools import islice

from msgspec import Struct
from tree_sitter import Node

from sayso.languages.language import CALLEE, MESSAGE, VALUE, Language, Shapes
from sayso.languages.syntax.nodes import enclosing, is_a, part, whole_call
from sayso.languages.syntax.parsing import Parsed

# Patterns look at this much of an assertion, so that a huge literal costs no more than a small one.
_MOST_READ = 400
_MOST_GUARDS = 100
# Most frameworks spell these alike: a constant asserted, and a value compared with itself.
_TAUTOLOGIES = (
    rf'{CALLEE}(?:assert|assertTrue|(?:Is)?True|ok|Pass)[ (](?:[tT]rue|1|"[^"]+"|){MESSAGE}',
    rf"{CALLEE}(?:assert|Is)?False\([fF]alse\)",
    rf"{CALLEE}assert(?:True)?[ (]{VALUE} (?:===?|is) (?P=value){MESSAGE}",
    rf"{CALLEE}(?:\w*(?<!Not)(?<!not_)[eE]quals?|is)[ (]{VALUE}, (?P=value){MESSAGE}",
)
# `or []` supplies a default and `.catch(e => e)` hands on the error. Neither is another way to pass.
_OR = (
    r"""(?<!,) (?:or|\|\||\?\?) (?!""[,).]|\[\]|\{\}|0\))|\.[oO]r\b|\b(?:anyOf|isIn|BeOneOf|toBeOneOf)\("""
    r"|\.catch\(\(\) =>| else True\b"
)
_REGEX = re.compile(r"(?<=\()/(?:[^/\\]|\\.)+/")  # As an argument. Its words are text, like a string's.
_GOES_ON = re.compile(r"\b(?:continue|next)\b[\s;}]*(?:end)?$|^next (?:if|unless) ")
_RETURNS = re.compile(r"\breturn[\s;}]*(?:end)?$|^return (?:if|unless) ")


class Strength(IntEnum):
    NONE = 0
    LOOSE = 1
    PARTIAL = 2
    EXACT = 3


class Assertion(Struct, frozen=True):
    """`text` is on one line. A `caught` assertion stands in a `try` that swallows its failure."""

    text: str
    line: int
    caught: bool
    language: Language
    more_lines: int = 0
    guard: str = ""  # The condition without which it is not made, if nothing is asserted otherwise.
    forks: int = 0  # How many conditions around it have an `else` that asserts.
    inverted: bool = False  # It is the condition on which the test fails.

    @property
    def lines(self) -> range:
        return range(self.line, self.line + self.more_lines + 1)

    @property
    def alternatives(self) -> int:
        """How many other ways it has to pass."""
        return len(re.findall(r" and |&&" if self.inverted else _OR, _REGEX.sub("//", self.code)))

    def strength(self) -> Strength | None:
        """None for a form that we do not know, such as a project's own matcher."""
        if self.cannot_fail():
            return Strength.NONE
        facts = self.language.assertions
        ranks = (
            (facts.loose, Strength.LOOSE),
            (facts.partial, Strength.PARTIAL),
            (facts.exact, Strength.EXACT),
        )
        return next((rank for pattern, rank in ranks if re.search(pattern, self.code)), None)

    def cannot_fail(self) -> bool:
        facts = self.language.assertions
        if self.caught or re.search(facts.always, self.code):
            return True
        tautologies = (*_TAUTOLOGIES, *facts.tautologies)
        return any(re.fullmatch(pattern, self.text[:_MOST_READ]) for pattern in tautologies)

    @property
    def code(self) -> str:
        """The text with its strings emptied."""
        return re.sub(self.language.lexical.string, '""', self.text)[:_MOST_READ]


def read_assertions(parsed: Parsed, language: Language, start: int, end: int) -> list[Assertion]:
    facts = language.assertions
    calls = [whole_call(token, language.shapes) for _, token in parsed.find(facts.starts, start, end)]
    # A name that is not called, such as a variable `expected`, is still a single token.
    unparsed = language.shapes.unparsed
    nodes = [call for call in calls if call.child_count or (call.parent and call.parent.type in unparsed)]
    failing = {_condition(token, language, start) for _, token in parsed.find(facts.fails, start, end)}
    nodes += failing
    # NUnit spells a skip as an assertion: `Assert.Ignore()`.
    nodes = [node for node in nodes if not re.match(language.testing.skip, parsed.source(node))]
    swallowed = _swallowed(parsed, language, start, end)
    guards = _Guards(parsed, language, start, end)
    return [
        Assertion(
            one_line(parsed.source(node)),
            parsed.line(node.start_byte),
            any(node.start_byte in span for span in swallowed),
            language,
            parsed.line(node.end_byte - 1) - parsed.line(node.start_byte),
            guards.around(node, node in failing),
            guards.forks(node),
            node in failing,
        )
        for node in sorted(set(nodes), key=lambda node: node.start_byte)
    ]


def _condition(token: Node, language: Language, start: int) -> Node:
    """In `if got != want { t.Fatal() }` the condition is what is asserted."""
    branch = enclosing(token, language.shapes.conditionals)
    condition = part(branch, language.shapes.condition) if branch and branch.start_byte >= start else None
    return condition or whole_call(token, language.shapes)


class _Guards:
    """The conditions in a test under which something is asserted, while nothing is in the other case."""

    def __init__(self, parsed: Parsed, language: Language, start: int, end: int) -> None:
        shapes, checks = language.shapes, f"{language.assertions.starts}|{language.assertions.fails}"
        self._spans: list[tuple[range, str]] = []
        self._either: list[range] = []
        for _, token in islice(parsed.find(r"\b(?:if|unless)\b", start, end), _MOST_GUARDS):
            branch = token.parent
            condition = (
                branch and is_a(branch, shapes.conditionals) and _condition_span(branch, token, shapes)
            )
            if not (branch and condition):
                continue
            other = part(branch, shapes.otherwise)
            if other and parsed.has(checks, other.start_byte, branch.end_byte):
                self._either.append(range(branch.start_byte, branch.end_byte))
                text = ""
            else:
                text = "" if parsed.has(checks, *condition) else one_line(parsed.text(*condition))
            # With `continue`, or a `return` that checks nothing, it decides about the rest of its block.
            source = parsed.source(branch)
            gives_up = _RETURNS.search(source) and not parsed.has(checks, branch.start_byte, branch.end_byte)
            last = branch.parent if gives_up or _GOES_ON.search(source) else None
            self._spans.append((range(branch.start_byte, (last or branch).end_byte), text))

    def forks(self, node: Node) -> int:
        return sum(node.start_byte in span for span in self._either)

    def around(self, node: Node, is_condition: bool) -> str:
        """The outermost. An `if` that fails the test is an assertion itself, and not its own guard."""
        found = [text for span, text in self._spans if node.start_byte in span]
        return next(filter(None, found[:-1] if is_condition else found), "")


def _condition_span(branch: Node, keyword: Node, shapes: Shapes) -> tuple[int, int] | None:
    """Where the grammar has no node for the condition, it is all between the keyword and the body."""
    if condition := part(branch, shapes.condition):
        return condition.start_byte, condition.end_byte
    body = part(branch, ("consequence",))
    return (keyword.end_byte, body.start_byte) if body else None


def _swallowed(parsed: Parsed, language: Language, start: int, end: int) -> list[range]:
    """The spans of the `try` blocks and promises whose handlers do nothing."""
    handlers = ((token.parent, token) for _, token in parsed.find(language.assertions.swallows, start, end))
    spans = [range(each.parent.start_byte, at.start_byte) for each, at in handlers if each and each.parent]
    blocks = (token.parent for _, token in parsed.find(language.assertions.suppresses, start, end))
    return spans + [range(each.start_byte, each.end_byte) for each in blocks if each]


def one_line(source: str) -> str:
    """The same however a formatter has wrapped it."""
    line = " ".join(source.split())
    return re.sub(r"(?<=[(\[]) |,? (?=[)\]])|,(?= \})| (?=\.\w)", "", line) if "\n" in source else line

"""The tests of one version of a file. Each fact about a test is worked out when it is first asked for."""

from __future__ import annotations

import re
from functools import cached_property

from msgspec import Struct
from tree_sitter import Node

from sayso.evidence.change.testcode.assertions import Assertion, read_assertions
from sayso.evidence.change.testcode.skips import Skip, read_skips
from sayso.languages import Outline, in_any
from sayso.languages.syntax.blocks import TestBlock
from sayso.languages.syntax.nodes import ancestors, is_a, part

# Words that say nothing about what is tested. Every language's count, since a test can move to another.
_COMMON = re.compile(
    r"(?i:assert\w*|expect|should|to|be|is|not|in|eq|equal|self|this|if|new|nil|null|true|false)"
    f"|{in_any(lambda language: language.testing.filler)}"
)


def words_of(text: str) -> frozenset[str]:
    return frozenset(word for word in set(re.findall(r"\w+", text)) if not _COMMON.fullmatch(word))


class TestCase(Struct, frozen=True):
    """`groups` are the classes, modules or `describe` titles around it, from the outermost in.

    Lines count from 1 and cover decorators. A `parametrised` test, which includes a table-driven one and one
    declared in a loop, may run many times. A `skipped` one never runs, on any platform.
    """

    name: str
    groups: tuple[str, ...]
    line: int
    end_line: int
    parametrised: bool
    skipped: bool


class Suite:
    """`path` is the head's, so that both sides of a rename share it. `own_path` is this version's."""

    def __init__(self, outline: Outline, path: str, own_path: str) -> None:
        self.path = path
        self.own_path = own_path
        self.language = outline.language
        self.parsed = outline.parsed
        self.blocks = outline.test_blocks
        self._in_loop: dict[Node, bool] = {}

    def tests(self) -> list[Test]:
        """Not kept here: each refers to its suite, and such a circle would keep the syntax tree alive."""
        return [Test(self, block) for block in self.blocks if block.is_test]

    @cached_property
    def test_lines(self) -> list[int]:
        return [self.parsed.line(block.start) for block in self.blocks if block.is_test]

    def is_in_loop(self, start: Node) -> bool:
        """Tests share most of their ancestors, and each step up costs as much as the tree is deep."""
        climbed, looped = [], False
        for node in ancestors(start):
            climbed.append(node)
            looped = self._in_loop[node] if node in self._in_loop else self._is_loop(node)
            if looped or node in self._in_loop:
                break
        self._in_loop |= dict.fromkeys(climbed, looped)
        return looped

    def _is_loop(self, node: Node) -> bool:
        shapes, loop = self.language.shapes, self.language.testing.loop
        given = part(node, (*shapes.trailing_block, *shapes.arguments))
        calls_each = given is not None and self.parsed.has(loop, node.start_byte, given.start_byte)
        return calls_each or is_a(node, shapes.loops)

    @cached_property
    def helpers(self) -> set[str]:
        """The names that the file defines, or imports from a module of helpers."""
        language, text = self.language, self.parsed.text(0, len(self.parsed.data))
        imports = re.findall(rf"^[ \t]*(?:{language.lexical.imports})", text, re.MULTILINE)
        ours = (each for each in imports if re.search(language.testing.helper_module, each, re.IGNORECASE))
        defined = (name for found in re.finditer(language.lexical.function, text) for name in found.groups())
        return {*language.naming.selves, *filter(None, defined), *re.findall(r"\w+", " ".join(ours))}

    @cached_property
    def lists(self) -> dict[str, list[int]]:
        """For each name that is given a list, where those lists start."""
        opening = rf"[\[({{&]|map\[|{self.language.testing.lists}"
        given = rf"^[ \t]*(?:[\w:<>]+ ){{0,3}}(\$?\w+)(?:(?:: |\[)[^=\n]{{1,200}})? :?= (?={opening})"
        starts: dict[str, list[int]] = {}
        for match, _ in self.parsed.find(given):
            starts.setdefault(match[1].decode(), []).append(match.end())
        return starts

    @cached_property
    def parametrised(self) -> set[TestBlock]:
        """The tests and groups whose heading gives them several cases."""
        pattern = self.language.testing.parametrised
        return {block for block in self.blocks if self.parsed.has(pattern, block.start, block.heading_end)}

    @cached_property
    def skips(self) -> dict[TestBlock | None, list[Skip]]:
        return read_skips(self.parsed, self.language, self.blocks)


class Test:
    def __init__(self, suite: Suite, block: TestBlock) -> None:
        self.suite = suite
        self.block = block
        self.path = suite.path
        self.name = block.name
        self.groups = (*(group.name for group in block.around), *filter(None, [block.suite]))

    @cached_property
    def source(self) -> str:
        return self.suite.parsed.text(self.block.start, self.block.end)

    @cached_property
    def body(self) -> str:
        """The same at any indentation."""
        return " ".join(self.suite.parsed.text(self.block.heading_end, self.block.end).split())

    @cached_property
    def words(self) -> frozenset[str]:
        return words_of(self.body)

    @cached_property
    def all_words(self) -> frozenset[str]:
        """With those of the heading, where the cases of a parametrised test stand."""
        return words_of(self.source)

    @cached_property
    def calls(self) -> frozenset[str]:
        """The names of what it calls, apart from the framework's own."""
        return words_of(" ".join(name for _, name in re.findall(self.suite.language.lexical.call, self.body)))

    @cached_property
    def assertions(self) -> list[Assertion]:
        return read_assertions(self.suite.parsed, self.suite.language, self.block.heading_end, self.block.end)

    @property
    def name_line(self) -> int:
        if self.block.node == self.block.body:
            return self.line
        name = part(self.block.node, self.suite.language.shapes.name)
        return self.suite.parsed.line((name or self.block.node).start_byte)

    @property
    def line(self) -> int:
        return self.suite.parsed.line(self.block.start)

    @cached_property
    def skips(self) -> list[Skip]:
        """Its own, and those of its groups and its file. A title with no body is pending."""
        found = [
            skip
            for block in (self.block, *self.block.around, None)
            for skip in self.suite.skips.get(block, ())
        ]
        is_pending = self.block.body is None and self.block.node.type in self.suite.language.shapes.chains
        return [*found, Skip("always", self.line)] if is_pending else found

    @property
    def skipped(self) -> bool:
        return any(skip.kind == "always" for skip in self.skips)

    @property
    def overrides(self) -> bool:
        """Whether it replaces a test that its class inherits."""
        return bool(re.search(self.suite.language.testing.overrides, self.source))

    @property
    def case(self) -> TestCase:
        end_line = self.suite.parsed.line(self.block.end - 1)
        return TestCase(self.name, self.groups, self.line, end_line, self._is_parametrised(), self.skipped)

    def _is_parametrised(self) -> bool:
        parsed, facts = self.suite.parsed, self.suite.language.testing
        if not self.suite.parametrised.isdisjoint((self.block, *self.block.around)):
            return True
        in_table = parsed.has(facts.table, self.block.heading_end, self.block.end)
        return in_table or self.suite.is_in_loop(self.block.node)

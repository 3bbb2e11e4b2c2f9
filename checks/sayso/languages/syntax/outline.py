"""The questions that rules ask about one source file."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property
from pathlib import PurePosixPath

from sayso.languages.language import Language
from sayso.languages.syntax.blocks import TestBlock, read_blocks
from sayso.languages.syntax.definitions import Definition, read_definitions
from sayso.languages.syntax.names import SIGILS, components
from sayso.languages.syntax.parsing import Match, Parsed
from sayso.languages.syntax.regions import Regions
from sayso.languages.syntax.stubs import Stub, read_stubs
from sayso.languages.syntax.surface import Surface
from sayso.languages.syntax.units import Unit, read_units


class Outline:
    def __init__(self, language: Language, path: str, text: str, keywords: re.Pattern[str]) -> None:
        self._keywords = keywords
        self.language = language
        self._path = PurePosixPath(path)
        self._source = text

    @cached_property
    def definitions(self) -> list[Definition]:
        named = [match for match in self._matches if "name" in match[0]]
        return read_definitions(self.parsed, self.language, named, self.regions.prefixed)

    @cached_property
    def code(self) -> str:
        """The text with spaces in place of comments and docstrings."""
        return self.regions.without("comment")

    def line(self, number: int) -> tuple[str, str]:
        """One line with spaces in place of comments, and in place of both comments and strings."""
        return self._code_lines[number - 1], self._words[number - 1]

    @property
    def broken(self) -> bool:
        """The parser met a syntax error, or syntax newer than its grammar, and may have missed things."""
        return self.parsed.broken

    @cached_property
    def units(self) -> list[Unit]:
        """Its statements and methods, each in a form that no formatter changes."""
        return read_units(self.parsed, self.language, self.regions, self.definitions)

    @cached_property
    def stubs(self) -> list[Stub]:
        """The functions that stand in for code still to be written. A file of signatures has none."""
        only_signatures = self._path.suffix in self.language.stubs.signature_files
        return [] if only_signatures else read_stubs(self.parsed, self.language)

    @cached_property
    def test_blocks(self) -> list[TestBlock]:
        """Its tests and their groups, in source order."""
        return read_blocks(self.parsed, self.language)

    @cached_property
    def surface(self) -> Surface | None:
        """What it declares for other files. None if its language's record does not say."""
        api = self.language.api
        return Surface(self.parsed, api, str(self._path), self._source) if api else None

    def is_stub(self, definition: Definition) -> bool:
        """Whether it is such a function, or a type whose methods all are, constructors aside."""
        if definition.kind != "type":
            lines = range(definition.line, definition.end_line + 1)
            return any(stub.name == definition.name and stub.line in lines for stub in self.stubs)
        constructors = (definition.name, *self.language.naming.constructors)
        members = [d for d in self.definitions if d.kind == "function" and definition.name in d.parents]
        methods = [member for member in members if member.name not in constructors]
        return bool(methods) and all(map(self.is_stub, methods))

    def find(self, name: str) -> list[Definition]:
        """The definitions that someone who writes this name can mean."""
        if name in self._by_name:  # A quoted key can hold dots and brackets.
            return list(self._by_name[name])
        qualifiers = self._containers.intersection(components(name, self._keywords)[:-1])
        named = self._by_name.get(self._bare(name), [])
        # Levels may be left out: `Cart.items` is set in `Cart.__init__`.
        exact = [d for d in named if qualifiers.issubset(d.parents)]
        return exact or [d for d in named if self._in_module(d, qualifiers)]

    def uses(self, name: str) -> list[int]:
        """The lines where the bare name is a whole word of code, outside comments and strings."""
        bare = self._bare(name)
        if not bare:
            return []
        # `total=` is called as `cart.total = 1`.
        word = re.escape(bare[:-1]) + r"(?=\s*=)" if re.fullmatch(r"\w+=", bare) else re.escape(bare)
        suffixes = self.language.naming.suffixes
        longer = rf"|[{suffixes}](?!=)" if suffixes else ""
        start = r"(?<!\w)" if self.language.naming.sigil else r"(?<![\w$])"
        pattern = re.compile(rf"{start}{word}(?![\w$]{longer})")
        return [
            number for number, line in enumerate(self._words, 1) if bare[:-1] in line and pattern.search(line)
        ]

    def strings(self, name: str) -> list[int]:
        """The lines where a string or symbol is exactly the name, as written or bare."""
        literals = self.regions.literals
        return sorted({line for text in (name, self._bare(name)) for line in literals.get(text, ())})

    def _in_module(self, definition: Definition, qualifiers: set[str]) -> bool:
        """`cart.total` can mean the module `cart`, whatever else the file calls `cart`."""
        modules = {self._path.stem, *self._path.parent.parts}
        if definition.parents:  # But in Cart.java, `Cart.total` is no other class's method.
            modules -= self._types
        return (qualifiers - modules).issubset(definition.parents)

    def _bare(self, name: str) -> str:
        bare = components(name, self._keywords)[-1].removeprefix(self.language.naming.sigil)
        # In most languages, the mark in `my_macro!` or `optional?` is no part of the name.
        if re.fullmatch(r"\w+[?!]", bare) and bare[-1] not in self.language.naming.suffixes:
            return bare[:-1]
        return bare

    @cached_property
    def parsed(self) -> Parsed:
        return Parsed(self.language, self._source)

    @cached_property
    def regions(self) -> Regions:
        return Regions(self.parsed, [match for match in self._matches if "name" not in match[0]])

    @cached_property
    def _matches(self) -> list[Match]:
        """Of both queries at once, since compiling one costs about the same whatever it holds."""
        return list(self.parsed.matches(self.language.definitions + self.language.text))

    @cached_property
    def _code_lines(self) -> list[str]:
        return self.code.split("\n")

    @cached_property
    def _words(self) -> list[str]:
        return self.regions.without("comment", "string").split("\n")

    @cached_property
    def _by_name(self) -> dict[str, list[Definition]]:
        by_name = defaultdict(list)
        for definition in self.definitions:
            by_name[definition.name.lstrip(SIGILS)].append(definition)
        return dict(by_name)

    @cached_property
    def _types(self) -> set[str]:
        return {d.name for d in self.definitions if d.kind == "type"}

    @cached_property
    def _containers(self) -> set[str]:
        """The names that mean something in this file when they qualify another."""
        return self._types.union(*(d.parents for d in self.definitions))

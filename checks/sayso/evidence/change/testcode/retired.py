"""The code that a pull request takes away. Its tests are expected to go with it."""

from __future__ import annotations

import re
from functools import cached_property
from pathlib import PurePosixPath

from sayso.evidence.change.diff import Change
from sayso.evidence.change.spelling import whole_word
from sayso.evidence.change.testcode.paths import is_test_path, may_hold_tests
from sayso.evidence.gathered import Evidence
from sayso.languages import LANGUAGES, in_any, language_of

_WORD = re.compile(r"(?:--)?[A-Za-z_]\w*(?:-[a-z]+)*")
_STRING = re.compile(r"""(["'`])([^"'`\n]*)\1""")
_DEFINED = re.compile(rf"\b{in_any(lambda language: language.naming.declares)}(?:self\.)?(\w+)")
_PACKAGE_FILES = {language.naming.package_file for language in LANGUAGES}
# A plain word can have come from a comment or a message; one with parts is a name.
_COMPOUND = re.compile(r"[a-z0-9][A-Z]|\w[_-]\w|^--")
_TEST_AFFIX = re.compile(r"^tests?_|^Test(?=[A-Z])|(?:[._-](?:test|spec)|Tests?)$")
# Lines.
_LARGE = 100
_REWORK, _REWORK_REMOVED = 40, 10
_DOCUMENTS = (".md", ".mdx", ".rst", ".txt", ".lock")


class Retired:
    """Nothing is read until a test or an assertion is found to be gone."""

    def __init__(self, evidence: Evidence) -> None:
        self._diff = evidence.diff
        self._uses: dict[str, list[int]] = {}

    def named_in(self, text: str) -> bool:
        """Whether the text uses a name or a string that the code no longer has."""
        return not self._terms.isdisjoint(_terms_in(text))

    def worded_in(self, text: str) -> bool:
        """Whether the text quotes words that are taken out of a message, a prompt or a template."""
        removed, added = self._changed_text
        quotes = (string[1:] for string in _strings(text) if " " in string)
        return any(quote in removed and quote not in added for quote in quotes)

    def loses(self, word: str, at_least: int = 1) -> bool:
        """Whether the code drops most of its changed uses of a lower-case word, within names too."""
        removed, added = self._count(word)
        return removed > 2 * added and removed >= at_least

    def thins(self, word: str) -> bool:
        """Whether any one file of code has fewer uses of a lower-case word than it had."""
        return any(removed.count(word) > added.count(word) for removed, added in self._lower_by_file)

    def brings(self, name: str) -> bool:
        """Whether the code gains uses of a name."""
        removed, added = (len(whole_word(name).findall(text)) for text in self._changed_text)
        return added > removed

    def edits(self, word: str) -> bool:
        """Whether a removed line of the code has it."""
        return self._count(word)[0] > 0

    def _count(self, word: str) -> list[int]:
        if word not in self._uses:
            self._uses[word] = [text.lower().count(word) for text in self._changed_text]
        return self._uses[word]

    @property
    def is_large(self) -> bool:
        """Whether so much code goes that some tests must go with it."""
        removed, added = self._sizes
        return removed >= 2 * added + _LARGE

    @property
    def is_rework(self) -> bool:
        """Whether enough code is rewritten for its tests to need rewriting too."""
        removed, added = self._sizes
        return removed >= _REWORK_REMOVED and removed + added >= _REWORK

    @cached_property
    def _sizes(self) -> list[int]:
        return [len(re.findall(r"(?m)^.", text)) for text in self._changed_text]

    def tested_by(self, test_path: str) -> bool:
        """Whether the module that the test file is named after, or that holds the tests, is deleted."""
        return _TEST_AFFIX.sub("", PurePosixPath(test_path).stem) in self._modules

    @cached_property
    def _code(self) -> list[Change]:
        changes = self._diff.changes
        return [c for c in changes if not is_test_path(c.old_path) and not c.path.endswith(_DOCUMENTS)]

    @cached_property
    def _changed_text(self) -> tuple[str, str]:
        return "\n".join(old for old, _ in self._by_file), "\n".join(new for _, new in self._by_file)

    @cached_property
    def _lower_by_file(self) -> list[tuple[str, str]]:
        return [(removed.lower(), added.lower()) for removed, added in self._by_file if removed]

    @cached_property
    def _by_file(self) -> list[tuple[str, str]]:
        """The removed and the added text of each file, without its tests."""
        texts = []
        for change in self._diff.changes:
            is_tests = may_hold_tests(change.path) and not _has_code_too(change.path)
            if not is_tests and (lines := self._diff.lines(change)):
                removed = _before_tests(lines.removed, change.path, self._diff.before(change))
                added = _before_tests(lines.added, change.path, self._diff.after(change))
                texts.append(("\n".join(removed), "\n".join(added)))
        return texts

    @cached_property
    def _modules(self) -> set[str]:
        paths = [PurePosixPath(change.path) for change in self._code if change.status == "deleted"]
        return {path.stem for path in paths} | {p.parent.name for p in paths if p.stem in _PACKAGE_FILES}

    @cached_property
    def _terms(self) -> set[str]:
        gone: set[str] = set()
        moved: set[str] = set()
        for change in self._code:
            if lines := self._diff.lines(change):
                moved |= _terms_in("\n".join(lines.added.values()))
                if telling := _telling_terms("\n".join(lines.removed.values()), change.path):
                    gone |= telling - _terms_in(self._diff.after(change) or "")
        return gone - moved


def _has_code_too(path: str) -> bool:
    language = language_of(path)
    return bool(language and language.layout.inline) and not is_test_path(path)


def _before_tests(lines: dict[int, str], path: str, text: str | None) -> list[str]:
    """Those of these lines that stand above the file's own tests."""
    language = language_of(path)
    first = language and language.layout.inline and re.search(language.layout.inline.mark, text or "")
    end = first.string.count("\n", 0, first.start()) if first else None
    return [line for number, line in lines.items() if end is None or number <= end]


def _terms_in(text: str) -> set[str]:
    return {*_WORD.findall(text), *_strings(text)}


def _strings(text: str) -> set[str]:
    """Each with one quote in front, so that it is never taken for a word."""
    return {'"' + string.replace("\\n", "").strip() for _, string in _STRING.findall(text) if len(string) > 3}


def _telling_terms(removed: str, path: str) -> set[str]:
    language = language_of(path)
    if language and language.layout.inline:  # The lines hold tests too, whose own names prove nothing.
        removed = re.split(language.layout.inline.in_lines, removed)[0]
    defined = set(_DEFINED.findall(removed))
    return defined | _strings(removed) | set(filter(_COMPOUND.search, set(_WORD.findall(removed))))

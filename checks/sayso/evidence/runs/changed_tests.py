"""What the change does to the tests, as far as deciding what to run needs it."""

from __future__ import annotations

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.filenames import affects_no_test
from sayso.evidence.change.testcode import TestCase, is_test_path, may_hold_tests, tests_in
from sayso.evidence.runs.inline_tests import has_inline_tests, split
from sayso.languages import in_any, language_of
from sayso.tools.results import Result

_RUNNER_CONFIG = re.compile(
    r"(?:^|/)(?:pytest\.(?:ini|toml)|conftest\.py|(?:jest|vitest)\.(?:config|workspace)\.\w+|\.mocharc\.\w+|\.rspec)$"
)
_SHARED_CONFIG = re.compile(
    r"(?:^|/)(?:pyproject\.toml|setup\.cfg|tox\.ini|package\.json|vite\.config\.\w+|Makefile|Cargo\.toml|pom\.xml"
    r"|build\.gradle(?:\.kts)?)$"
)
_SELECTS = re.compile(
    r"(?i)test|spec|jest|addopts|python_|norecursedirs|skip|ignore|[ei][xn]clude|deselect|-[km] "
)
_MANIFEST = re.compile(r"(?:^|/)(?:pyproject\.toml|setup\.(?:py|cfg)|package\.json|Gemfile|[^/]+\.gemspec)$")
_PINS = re.compile(
    r"(?:^|/)(?:(?!Cargo)[^/]+\.lock|package-lock\.json|pnpm-lock\.yaml|requirements[^/]*\.txt)$"
)
_VERSIONED = re.compile(r"""(?!\W*version\b).*(?:[\w\]] ?[<>=~!]= ?\d+\.\d|['"][\^~><= ]*\d+\.\d)""")
_MAY_FOCUS = re.compile(in_any(lambda language: language.testing.may_focus))
_TEST_BY_NAME = in_any(lambda language: language.testing.by_name)
_SHIPPED = re.compile(rf"^(?!tests?/|spec/|src/test/).*?{in_any(lambda language: language.layout.shipped)}")
_NATIVE = (".c", ".cc", ".cpp", ".h", ".hpp", ".pyx", ".pxd", ".rs")


class Written(NamedTuple):
    """A test in the source."""

    path: str
    case: TestCase


class ChangedTests:
    def __init__(self, diff: Diff) -> None:
        self._diff = diff

    @cached_property
    def files(self) -> list[str]:
        """Changed tests and fixtures, under their paths on either side."""
        return sorted(
            {path for each in self._diff.changes for path in (each.path, each.old_path) if is_test_path(path)}
        )

    @cached_property
    def inline(self) -> list[str]:
        """Source files whose own test modules changed."""
        return [each.path for each, (before, after) in self._code_and_tests.items() if before[1] != after[1]]

    @cached_property
    def configuration(self) -> list[str]:
        """Changed files that may select other tests than before."""
        return [each.path for each in self._diff.changes if self._selects(each)]

    @cached_property
    def new(self) -> list[Written]:
        return [test for test, is_new in self._touched if is_new]

    @cached_property
    def touched(self) -> list[Written]:
        """New tests, and those with a changed line."""
        return [test for test, _ in self._touched]

    @cached_property
    def alters_old_tests(self) -> bool:
        """False when the change only adds tests, since the base's tests then run on the head as they are."""
        paths = {*self.files, *self.inline}
        changes = [each for each in self._diff.changes if each.old_path in paths and each.status != "added"]
        return bool(self.configuration) or not all(map(self._only_adds_tests, changes))

    @cached_property
    def changes_code(self) -> bool:
        tests_only = {each for each, (old, new) in self._code_and_tests.items() if old[0] == new[0]}
        paths = (each.path for each in self._diff.changes if each not in tests_only)
        return any(not is_test_path(path) and not affects_no_test(path) for path in paths)

    @cached_property
    def code_files(self) -> list[str]:
        """The changed files that are neither tests nor documents."""
        return [path for path in self._diff.by_path if not is_test_path(path) and not affects_no_test(path)]

    @cached_property
    def changes_dependencies(self) -> bool:
        """Of the kind that is installed beforehand. Go, Cargo, Maven and Gradle fetch their own."""
        return any(
            _PINS.search(each.path)
            or (_MANIFEST.search(each.path) and any(map(_VERSIONED.match, self._lines(each))))
            for each in self._diff.changes
        )

    @cached_property
    def changes_shipped_helpers(self) -> bool:
        """Whether a changed test helper may well be part of the product, as `shop/testing/client.py` is."""
        return any(
            each.status == "modified" and _SHIPPED.search(each.path) and not any(cases)
            for each, cases in self._cases.items()
            if is_test_path(each.path)
        )

    @cached_property
    def changes_native_code(self) -> bool:
        return any(each.path.endswith(_NATIVE) for each in self._diff.changes)

    @cached_property
    def changed_lines(self) -> str:
        changes = (each for each in self._diff.changes if not affects_no_test(each.path))
        return "\n".join(line for each in changes for line in self._lines(each))

    def touches(self, path: str) -> bool:
        """Whether the change is to this file or submodule, or to a submodule that holds it."""
        return any(f"{path}/".startswith(f"{changed}/") for changed in self._diff.by_path)

    def removes(self, name: str, file: str | None) -> bool:
        """Whether a test of this name is gone from the source."""
        return any(
            name in {case.name for case in before} - {case.name for case in after}
            for each, (before, after) in self._cases.items()
            if file in (None, each.old_path)
        )

    def hides(self, name: str, file: str | None) -> bool:
        """Whether the test is still there under a name that no runner collects, such as `_test_tax`."""
        renamed = re.compile(rf"(?i)\b{_TEST_BY_NAME} (?:_+|x_?|skip_?|disabled?_?){re.escape(name)}\(")
        return any(
            renamed.search(self._diff.after(each) or "") for each in self._cases if file in (None, each.path)
        )

    def setting_of(self, test: Written) -> str:
        """The test's file without its other tests."""
        change = self._diff.by_path[test.path]
        others = (case for case in self._cases[change][1] if case != test.case)
        left_out = {n for case in others for n in range(case.line, case.end_line + 1)}
        lines = enumerate(_split_lines(self._diff.after(change) or ""), 1)
        return "\n".join(line for n, line in lines if n not in left_out)

    def text_if_added(self, path: str | None) -> str | None:
        change = self._diff.by_path.get(path or "")
        return self._diff.after(change) if change and change.status == "added" else None

    def keeps(self, test: Result) -> bool:
        """Whether the source surely still has this test, under the same id."""
        if not test.name or "/" in test.id.partition("::")[2].partition("[")[0]:  # A Go subtest is only data.
            return False
        for each, (before, after) in self._cases.items():
            old = [case for case in before if test.name.partition("[")[0] == case.name]
            if each.old_path == test.file or (old and test.file is None):
                new = {(case.groups, case.name) for case in after}
                return each.status == "modified" and any((case.groups, case.name) in new for case in old)
        return bool(self.configuration)  # Else it was a row in a fixture, and went with that.

    @cached_property
    def _cases(self) -> dict[Change, tuple[list[TestCase], list[TestCase]]]:
        return {
            each: (
                tests_in(each.old_path, self._diff.before(each) or "") or [],
                tests_in(each.path, self._diff.after(each) or "") or [],
            )
            for each in self._diff.changes
            if may_hold_tests(each.path) or may_hold_tests(each.old_path)
        }

    @cached_property
    def _touched(self) -> list[tuple[Written, bool]]:
        found = []
        for each, (before, after) in self._cases.items():
            old = {(case.groups, case.name): _source(self._diff.before(each), case) for case in before}
            for case in after:
                source = old.get((case.groups, case.name))
                if source != _source(self._diff.after(each), case):
                    found.append((Written(each.path, case), source is None))
        return found

    @cached_property
    def _code_and_tests(self) -> dict[Change, tuple[tuple[str, str], tuple[str, str]]]:
        return {
            each: (
                split(each.path, self._diff.before(each) or ""),
                split(each.path, self._diff.after(each) or ""),
            )
            for each in self._diff.changes
            if each.status == "modified" and has_inline_tests(each.path) and not is_test_path(each.path)
        }

    def _selects(self, change: Change) -> bool:
        if _RUNNER_CONFIG.search(change.path):
            return True
        if change.status != "modified" or not _SHARED_CONFIG.search(change.path):
            return False
        return any(_SELECTS.search(line) and not _VERSIONED.match(line) for line in self._lines(change))

    def _lines(self, change: Change) -> list[str]:
        lines = self._diff.lines(change)
        return [line[:500] for line in (*lines.added.values(), *lines.removed.values())] if lines else []

    def _only_adds_tests(self, change: Change) -> bool:
        before, after = self._cases.get(change, ([], []))
        language = language_of(change.path)
        if change.status != "modified" or not before or not language:
            return False
        old = {(case.groups, case.name) for case in before}
        kept = {case for case in after if (case.groups, case.name) in old}
        new = {n for case in after if case not in kept for n in range(case.line, case.end_line + 1)}
        texts = self._diff.before(change) or "", self._diff.after(change) or ""
        rest = "\n".join(line for n, line in enumerate(texts[1].split("\n"), 1) if n not in new)
        sides = [texts[0], rest]
        if change in self._code_and_tests:
            sides = [split(change.path, text)[1] for text in sides]
        preamble = re.compile(rf"\s*(?:$|{language.lexical.preamble}|[}})\];]+\s*$)")
        substance = [[line for line in text.split("\n") if not preamble.match(line)] for text in sides]
        return not _MAY_FOCUS.search(texts[1]) and substance[0] == substance[1]


def _source(text: str | None, case: TestCase) -> list[str]:
    return _split_lines(text or "")[case.line - 1 : case.end_line]


@lru_cache(maxsize=2)
def _split_lines(text: str) -> list[str]:
    return text.split("\n")

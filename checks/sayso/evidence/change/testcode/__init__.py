"""Tests as they are written: where they are, what they assert and what turns them off. Nothing is run."""

from __future__ import annotations

from collections.abc import Callable

from sayso.evidence.change.outlines import Outlines
from sayso.evidence.change.testcode.paths import is_test_path, may_hold_tests
from sayso.evidence.change.testcode.suite import Suite, Test, TestCase
from sayso.languages import Outline, language_of

__all__ = ["TestCase", "is_test_path", "may_hold_tests", "read_tests", "tests_in"]

Parse = Callable[[str, str], Outline | None]


def tests_in(path: str, text: str, outlines: Parse | None = None) -> list[TestCase] | None:
    """As `read_tests`, with the facts about each test worked out, which takes longer."""
    tests = read_tests(path, text, outlines or Outlines().get)
    return None if tests is None else [test.case for test in tests]


def read_tests(path: str, text: str, outlines: Parse) -> list[Test] | None:
    """The tests in one version of a file, in source order; None for a language that we do not parse."""
    if not may_hold_tests(path):
        return [] if language_of(path) else None
    source = outlines(path, text)
    return Suite(source, path, path).tests() if source else None

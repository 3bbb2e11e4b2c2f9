"""Which test of the head each test of the base became, through moves, renames and merges."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable

from sayso.evidence.change.testcode.assertions import Strength
from sayso.evidence.change.testcode.suite import Test

# Shares of words: that two tests have in common to be one, and that a test keeps when merged into another.
_ALIKE = 0.55
_MERGED = 0.85
_GROWN = 0.7
_REWRITTEN = 0.5
_LONG = 15  # Words.
# A word that more tests have than this tells none apart. Ignoring it keeps the time linear.
_MOST_SHARED = 50
_MOST_COMPARED = 8


def match(before: list[Test], after: list[Test]) -> dict[Test, Test]:
    """One to one, by the surest sign first."""
    pairs: dict[Test, Test] = {}
    signs: tuple[Callable[[Test], Hashable], ...] = (
        lambda test: (test.path, test.groups, test.source),
        lambda test: (test.path, test.groups, test.name),
        lambda test: (test.name, test.body),
        lambda test: test.body or test,
        lambda test: (test.path, test.name),
        # A short name such as `test_empty` is found in files that have nothing to do with each other.
        lambda test: test.name if len(_name_words(test)) > 2 else test,
    )
    for sign in signs:
        waiting: dict[Hashable, deque[Test]] = defaultdict(deque)
        for test in after:
            waiting[sign(test)].append(test)
        for test in before:
            if same := waiting.get(sign(test)):
                pairs[test] = same.popleft()
        before, after = _unpaired(before, after, pairs)
        if not before or not after:
            return pairs
    return pairs | _by_likeness(before, after)


def merged(lost: list[Test], edited: list[Test]) -> set[Test]:
    """The lost tests that live on inside another, as a case of a table does."""
    index = _Index(edited)
    return {
        test
        for test in lost
        if any(len(test.words & other.all_words) >= _MERGED * len(test.words) for other in index.near(test))
    }


def rewritten(lost: list[Test], added: list[Test]) -> set[Test]:
    """The lost tests whose file gains as many as it loses, with much of the same code under other names."""
    room = Counter(test.path for test in added)
    room.subtract(test.path for test in lost)
    words: dict[str, set[str]] = defaultdict(set)
    for test in added:
        words[test.path] |= test.all_words
    return {
        test
        for test in lost
        if room[test.path] >= 0 and len(test.words & words[test.path]) >= _REWRITTEN * len(test.words)
    }


def retitled(lost: list[Test], added: list[Test]) -> set[Test]:
    """The lost tests in whose very place a new one makes the same calls, and as many checks."""
    by_place = {_place(test): test for test in added}
    pairs = ((test, by_place.get(_place(test))) for test in lost)
    return {
        old
        for old, new in pairs
        if new and old.calls and old.calls <= new.calls and _exact_checks(new) >= _exact_checks(old) > 0
    }


def _place(test: Test) -> Hashable:
    lines = test.suite.test_lines
    return test.path, len(lines), bisect_left(lines, test.line)


def _exact_checks(test: Test) -> int:
    return sum(each.strength() is Strength.EXACT and not each.guard for each in test.assertions)


def _by_likeness(before: list[Test], after: list[Test]) -> dict[Test, Test]:
    index = _Index(after)
    scored = [(_likeness(old, new), old, new) for old in before for new in index.near(old)]
    pairs: dict[Test, Test] = {}
    taken = set()
    for score, old, new in sorted(scored, key=lambda each: -each[0]):
        if score >= _ALIKE and old not in pairs and new not in taken:
            pairs[old] = new
            taken.add(new)
    return pairs


def _likeness(old: Test, new: Test) -> float:
    bodies = overlap(old.words, new.words)
    if (old.path, old.groups) == (new.path, new.groups) and len(old.words) >= _LONG:
        # A long test that grows under a new title keeps its own words, among many new ones.
        bodies = max(bodies, len(old.words & new.words) / len(old.words) * _GROWN)
    # A test that is rewritten where it stands tends to keep some of its name.
    return bodies + overlap(_name_words(old), _name_words(new)) * (0.7 if old.path == new.path else 0.3)


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (len(one | other) or 1)


def _name_words(test: Test) -> frozenset[str]:
    words = re.findall(r"[A-Z]?[a-z0-9]+|[A-Z]+", test.name)
    return frozenset(map(str.lower, words)) - {"test", "should", "the", "a"}


def _unpaired(
    before: list[Test], after: list[Test], pairs: dict[Test, Test]
) -> tuple[list[Test], list[Test]]:
    taken = set(pairs.values())
    return [test for test in before if test not in pairs], [test for test in after if test not in taken]


class _Index:
    """Tests by their words."""

    def __init__(self, tests: list[Test]) -> None:
        self._by_word: dict[Hashable, list[Test]] = defaultdict(list)
        for test in tests:
            for key in self._keys(test, test.all_words):
                self._by_word[key].append(test)

    def near(self, test: Test) -> list[Test]:
        found = (self._by_word.get(key, []) for key in self._keys(test, test.words))
        shared = Counter(other for others in found if len(others) <= _MOST_SHARED for other in others)
        return [other for other, _ in shared.most_common(_MOST_COMPARED)]

    @staticmethod
    def _keys(test: Test, words: frozenset[str]) -> list[Hashable]:
        """A word that is common in the pull request can still be rare in one file."""
        return [key for word in sorted(words | _name_words(test)) for key in (word, (test.path, word))]

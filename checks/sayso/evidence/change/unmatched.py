"""What one side of a change has more often than the other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def unmatched(these: Iterable[T], those: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[T]:
    """Each of `those` cancels the first of `these` with the same key. The rest keep their order."""
    left = Counter(map(key, those))
    for each in these:
        name = key(each)
        left[name] -= 1
        if left[name] < 0:
            yield each

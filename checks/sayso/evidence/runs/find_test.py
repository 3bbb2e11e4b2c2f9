"""Finding a test among results, by the name that an author or the source gives it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from sayso.tools.results import Result

if TYPE_CHECKING:
    from sayso.evidence.runs.changed_tests import Written

_SEPARATORS = re.compile(r"::| [>›] |[/.#]")
_WORD = re.compile(r"\w+")
_ENDINGS = re.compile(r"\.(?:py|java|kt|cs)\b")


def bare(name: str) -> str:
    """Without parameters, as in `test_tax[zero]` and `taxes(int)[1]`."""
    return re.sub(r"^([\w./:#-]+)[(\[].*[)\]]$", r"\1", name)


def is_named(result: Result, name: str) -> bool:
    """`name` is a test's own name, its id, its class or suite, its file or its folder."""
    name = name.strip().removeprefix("./").removesuffix("()").rstrip("/")
    if name in (result.id, result.name, bare(result.name), result.file):
        return True
    if " " in name and " ".join(_parts(result.id)).endswith(" " + " ".join(_parts(name))):
        return True
    parts = iter(_parts(result.id if bare(name) != name else bare(result.id)))
    return all(part in parts for part in _parts(name))  # In this order, perhaps with others between.


def named(results: Iterable[Result], name: str) -> list[Result]:
    return [result for result in results if is_named(result, name)]


class ResultIndex:
    """`named` for many names: each is compared only with the results that have its rarest word."""

    def __init__(self, results: Sequence[Result]) -> None:
        self._results = results
        self._found: dict[str, frozenset[int]] = {}
        self._with_word: dict[str, list[int]] = defaultdict(list)
        for at, each in enumerate(results):
            for word in set(_WORD.findall(f"{each.id} {each.name} {each.file or ''}")):
                self._with_word[word].append(at)

    def positions(self, name: str) -> frozenset[int]:
        if name not in self._found:
            having = [self._with_word.get(word, ()) for word in _WORD.findall(_ENDINGS.sub("", name))]
            fewest = min(having, key=len) if having else range(len(self._results))
            self._found[name] = frozenset(at for at in fewest if is_named(self._results[at], name))
        return self._found[name]


def results_of(tests: Iterable[Written], results: Sequence[Result]) -> dict[Written, list[Result]]:
    by_name = defaultdict(list)
    for result in results:
        by_name[bare(result.name)].append(result)
        if result.name.startswith("case_"):  # rstest makes a module of the function.
            by_name[result.id.split("::")[-2:][0]].append(result)
    return {
        test: [each for each in by_name.get(bare(test.case.name), ()) if _may_be_in(each, test)]
        for test in tests
    }


def belonging_to(tests: Iterable[Written], results: Sequence[Result]) -> list[Result]:
    return [each for found in results_of(tests, results).values() for each in found]


def _may_be_in(result: Result, test: Written) -> bool:
    same_groups = all(group in result.id for group in test.case.groups if group.isidentifier())
    return result.file is None or (result.file == test.path and same_groups)


def _parts(name: str) -> list[str]:
    return _SEPARATORS.split(_ENDINGS.sub("", name))

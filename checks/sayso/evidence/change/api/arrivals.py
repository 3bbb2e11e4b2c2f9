"""The head's declarations in all changed files, in which to look for what has moved."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from sayso.evidence.change import limits
from sayso.evidence.change.api.packages import Side, api_of
from sayso.evidence.change.diff import Change, Diff
from sayso.languages.api import Api
from sayso.languages.syntax.surface import Declared, Names, Reach, Surface

_MOST_PLACES = 5  # That declare one name.
_WORD = re.compile(r"\w+")


class Found(NamedTuple):
    surface: Surface
    declared: Declared
    reach: Reach


class Arrivals:
    """A file is parsed only once it is asked for a name that it has."""

    def __init__(
        self, head: Side, diff: Diff, changes: Sequence[Change], tool_written: Callable[[Change], bool]
    ) -> None:
        self._head = head
        self._diff = diff
        self._changes = [change for change in changes if change.status != "deleted" and api_of(change.path)]
        self._tool_written = tool_written

    def named(self, names: Names, api: Api) -> list[Found]:
        """By the name in full."""
        return self._ending_in(names[-1:], api, lambda surface, key: in_full(surface, key) == names)

    def anywhere(self, names: Names, api: Api) -> list[Found]:
        """By the end of the name, in whatever namespace."""
        end = names[-2:]
        return self._ending_in(end, api, lambda _, key: key[-len(end) :] == end)

    def in_broken_file(self, name: str, api: Api) -> bool:
        """Whether a file that does not parse has it."""
        return any(surface.broken for surface in islice(self._surfaces((name,), api), _MOST_PLACES))

    def is_generated(self, name: str) -> bool:
        """Whether a new line of generated code has it."""
        return name in self._generated_words

    def has_new_key(self, name: str) -> bool:
        """Whether a new line has it in quotes, or where a field's name stands."""
        return name in self._new_keys

    def _ending_in(self, end: Names, api: Api, fits: Callable[[Surface, Names], bool]) -> list[Found]:
        found = (
            found_in(surface, key)
            for surface in self._surfaces(end, api)
            for key in surface.ending_in(end[-1])
            if fits(surface, key)
        )
        return [each for same in islice(found, _MOST_PLACES) for each in same]

    def _surfaces(self, names: Names, api: Api) -> Iterator[Surface]:
        having = [self._paths.get(word, set()) for word in _WORD.findall(" ".join(names))]
        for path in sorted(set.intersection(*having)) if having else ():
            other = api_of(path)
            # Languages that share a manifest share their names.
            if (
                other
                and other.packaging.manifest == api.packaging.manifest
                and (surface := self._head.surface(path))
            ):
                yield surface

    @cached_property
    def _paths(self) -> dict[str, set[str]]:
        """For each word, the files that have it."""
        paths: dict[str, set[str]] = {}
        size = 0
        for change in (each for each in self._changes if not self._tool_written(each)):
            text = self._head.text(change.path)
            if (size := size + len(text)) > limits.MAX_PARSED:
                raise limits.NotParsed(
                    change.path, f"is past the {limits.MAX_PARSED:,} characters that are parsed in all"
                )
            for word in set(_WORD.findall(text)):
                paths.setdefault(word, set()).add(change.path)
        return paths

    @cached_property
    def _new_keys(self) -> set[str]:
        pattern = r"""["']([\w.$@-]+)(?=["',])|\b(\w+)\??[ \t]*[:;,=({]"""
        added = ("\n".join(each.added.values()) for each in map(self._diff.lines, self._changes) if each)
        return {quoted or bare for text in added for quoted, bare in re.findall(pattern, text)}

    @cached_property
    def _generated_words(self) -> set[str]:
        lines = filter(None, map(self._diff.lines, filter(self._tool_written, self._changes)))
        return {word for each in lines for word in _WORD.findall("\n".join(each.added.values()))}


def found_in(surface: Surface | None, names: Names, top: Reach | None = None) -> list[Found]:
    if not surface:
        return []
    return [Found(surface, each, surface.reach(each, top)) for each in surface.declared.get(names, ())]


def home(surface: Surface) -> Names:
    """The folder or namespace that all of a file's names belong to."""
    if surface.api.packaging.by_folder:
        return (surface.path.rpartition("/")[0],)
    return tuple(_WORD.findall(surface.namespace))


def in_full(surface: Surface, names: Names) -> Names:
    """The same whether a namespace encloses the name or is stated for the whole file."""
    return (*home(surface), *names)

"""Manifests in JSON, TOML or YAML, which keep packages in tables from name to version."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from typing import Any

from msgspec import toml

Listed = Iterator[tuple[str, str]]


def in_tables(parse: Callable[[str], Any], places: str) -> Callable[[str], Listed]:
    """A reader of the tables at `places`, which are as for `values_at`."""

    def read(text: str) -> Listed:
        data = parse(text)
        if not isinstance(data, dict | None):
            raise ValueError("The manifest is not a table.")
        for table in values_at(data, places):
            if isinstance(table, dict):
                yield from ((str(name), version_in(entry)) for name, entry in table.items())

    return read


def version_catalog(text: str) -> Listed:
    """Gradle's libraries by their aliases. A version may be named in a table of its own."""
    data = toml.decode(text)
    named = next(values_at(data, "versions"), None)
    for table in values_at(data, "libraries"):
        for alias, entry in table.items() if isinstance(table, dict) else ():
            if isinstance(entry, str):
                yield alias, ":".join(entry.split(":")[2:])
            elif (reference := next(values_at(entry, "version.ref"), None)) and isinstance(named, dict):
                yield alias, version_in(named.get(str(reference)))
            else:
                yield alias, version_in(entry)


def repository_name(address: str) -> str:
    return address.rstrip("/").rpartition("/")[2].removesuffix(".git")


def values_at(data: Any, places: str) -> Iterator[Any]:
    """`places` are dotted paths with spaces between them. Each step is a glob, and `**` is any depth."""
    for place in places.split():
        yield from _descend(data, place.split("."))


def version_in(entry: Any) -> str:
    """An entry is a version, or a table that may have one."""
    version = entry.get("version") if isinstance(entry, dict) else entry
    return str(version) if type(version) in (str, int, float) else ""


def _descend(data: Any, steps: list[str]) -> Iterator[Any]:
    if not steps:
        yield data
    elif isinstance(data, dict):
        deep = steps[0] == "**"
        if deep:
            yield from _descend(data, steps[1:])
        for key, value in data.items():
            if fnmatchcase(str(key), steps[0]):
                yield from _descend(value, steps if deep else steps[1:])

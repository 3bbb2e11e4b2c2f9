"""Choosing the falsehoods that a new batch's rows can take. Sayso's reader has no part in the choice."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from subprocess import CalledProcessError

from corpus import Row, git, pull_request
from msgspec.structs import replace

_ADDS_TESTS = re.compile(r"(?i)\b(?:add|adds|added|new)\b[^.\n]{0,40}\btests?\b")
_TEST_PATH = re.compile(r"(?i:(?:^|[/_.-])(?:tests?|specs?|e2e|testdata)[/_.-])|[a-z](?:Tests?|Spec)[./]")
_NAME = re.compile(r"`([A-Za-z]\w*(?:_|[a-z][A-Z])\w+)(?:\(\))?`")


def with_plants(rows: Sequence[Row], clones: dict[str, Path]) -> Iterator[Row]:
    """Each row is set against the diff of the next one from its repository."""
    for repository, found in groupby(rows, lambda row: row.repository):
        group = list(found)
        for row, other in zip(group, [*group[1:], group[0]], strict=True):
            plants = {"other-diff": (other.base, other.head)} if other is not row else {}
            yield replace(row, plants=plants | dict(_from_its_words(row, clones[repository])))


def _from_its_words(row: Row, clone: Path) -> Iterator[tuple[str, str | tuple[str, ...]]]:
    pull = pull_request(row, clone)
    said = f"{pull.title}\n{pull.description}"
    paths = git(clone, "diff", "--name-only", "--no-renames", "-z", row.base, row.head).split("\0")[:-1]
    if len(paths) > 1 and (named := next(_named_files(said, paths), None)):
        yield "dropped-file", named
    tests = tuple(filter(_TEST_PATH.search, paths))
    if 0 < len(tests) < len(paths) and _ADDS_TESTS.search(said):
        yield "dropped-tests", tests
    with suppress(CalledProcessError):  # The clone may lack a very large blob.
        if name := next(_new_names(said, row, clone), None):
            yield "invented-name", (name, _invented_like(name))


def _named_files(said: str, paths: list[str]) -> Iterator[str]:
    """The changed files whose name is in the description, and is no other changed file's."""
    names = Counter(path.rpartition("/")[2] for path in paths)
    for path in paths:
        name = path.rpartition("/")[2]
        if names[name] == 1 and "." in name and re.search(rf"(?<![\w.-]){re.escape(name)}\b", said):
            yield path


def _new_names(said: str, row: Row, clone: Path) -> Iterator[str]:
    """The names in backticks that the diff has only on added lines."""
    if names := _NAME.findall(said):
        lines = git(clone, "diff", row.base, row.head).splitlines()
        added = set(re.findall(r"\w+", "\n".join(line for line in lines if line.startswith("+"))))
        old = set(re.findall(r"\w+", "\n".join(line for line in lines if not line.startswith("+"))))
        yield from (name for name in names if name in added and name not in old)


def _invented_like(name: str) -> str:
    if "_" in name:
        return "LEDGER_QUARTZ" if name.isupper() else "ledger_quartz"
    return "LedgerQuartz" if name[0].isupper() else "ledgerQuartz"

"""Which patterns find the flags, routes and keys of a file, and running them over its text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from sayso.evidence.change.api.breaks import Break, What
from sayso.evidence.change.api.packages import api_of
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.filenames import is_document
from sayso.evidence.change.spelling import is_comment, pieces
from sayso.languages.api import Interfaces

SCHEMA = re.compile(
    r"(?i)(?:^|/)(?:[^/]*(?:config|settings)[^/]*schema[^/]*|schemas?/[^/]*(?:config|settings)[^/]*)\.json$"
)
ACTION = re.compile(r"action\.ya?ml")
OPEN_API = re.compile(r"(?:^|/)(?:openapi|swagger)\.(?:ya?ml|json)$")
SETTINGS = re.compile(
    r"(?:^|/)(?:\.env\.(?:example|sample)|(?:config|settings|defaults?)(?:\.example|\.sample)?\.(?:ya?ml|toml|json|ini))$"
)
_OPEN_API_ROUTES = Interfaces(
    routes=(r"""^[ \t]+["']?(?P<name>/[^\s"']*)["']?:""",),
    methods=r"(?P<indent>[ \t]+).*(?P<methods>(?:\n(?:(?P=indent)[ \t].*|\r?$))*)",
    each_method=r'(?m)^"?(get|post|put|patch|delete|\$ref)"?:',
)
_LONGEST_LINE = 300


def interfaces_of(path: str) -> Interfaces:
    if api := api_of(path):
        return api.interfaces
    if OPEN_API.search(path):
        return _OPEN_API_ROUTES
    return Interfaces(
        reads=(r'^[ \t]*"?(?P<name>[A-Za-z_][\w.-]*)"? *[:=]',) if SETTINGS.search(path) else ()
    )


def clipped(rows: Iterable[str]) -> str:
    """The lines, cut so that no pattern takes long over one. Those of comments are left blank."""
    return "\n".join("" if is_comment(row) else row[:_LONGEST_LINE] for row in rows)


def matches(text: str, patterns: tuple[str, ...]) -> Iterator[re.Match[str]]:
    return (found for pattern in patterns for found in compiled(pattern).finditer(text))


@cache  # A diff can have 50,000 files, and `re` takes longer to find a pattern than to search a short text.
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def as_typed(found: re.Match[str], what: What) -> str:
    name = found["name"]
    is_as_typed = what != "flag" or name.startswith("-") or "positional" in found.groupdict()
    return name if is_as_typed else "--" + "-".join(pieces(name))


def break_at(found: re.Match[str], *, name: str, what: What, path: str, certain: bool) -> Break:
    """At the line that has the name."""
    text, at = found.string, found.start("name")
    row = text[text.rfind("\n", 0, at) + 1 : at + _LONGEST_LINE].partition("\n")[0].strip()
    certain = certain and found.groupdict().get("maybe") is None
    return Break(
        name=name, what=what, before=row, path=path, line=text.count("\n", 0, at) + 1, certain=certain
    )


def new_lines(diff: Diff, changes: Sequence[Change]) -> Iterator[tuple[Change, str]]:
    for change in changes:
        lines = None if is_document(change.path) else diff.lines(change)
        if lines and lines.added:
            yield change, clipped(lines.added.values())

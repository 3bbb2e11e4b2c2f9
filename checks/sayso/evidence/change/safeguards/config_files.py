"""The files that say which checks run, and how strictly."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import lru_cache

from msgspec import Struct

from sayso.evidence.change.limits import MAX_SETTINGS, MAX_SETTINGS_FILE, too_long
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence

PIPELINE = (
    r"^\.github/(?:workflows/[^/]+|actions/.+/action)\.ya?ml$"
    r"|^\.(?:circleci|buildkite|(?:azure-?)?pipelines)/.+\.ya?ml$"
    r"|(?:^|/)(?:\.gitlab-ci|\.travis|azure-pipelines[\w.-]*|bitbucket-pipelines)\.ya?ml$"
)
RECIPES = r"(?:^|/)(?:(?:GNUm|[Mm])akefile|[^/]+\.mk|\.?[Jj]ustfile)$"
PACKAGE = r"(?:^|/)package\.json$"
SHELL = (
    r"^(?:\.ci|ci)/[\w-]+(?:\.sh)?$|^(?:scripts?|bin)/(?:ci|cibuild|(?:run[_-])?tests?|lint|check)(?:\.sh)?$"
)
SCRIPTS = "|".join((PIPELINE, RECIPES, PACKAGE, SHELL))
SETTINGS = (
    rf"{SCRIPTS}|(?:^|/)(?:pyproject\.toml|\.?pytest\.(?:ini|toml)|setup\.cfg|tox\.ini|conftest\.py|\.coveragerc"
    r"|(?:jest|vitest|vite|playwright|cypress|karma|nyc)[\w.-]*\.conf(?:ig)?\.[\w.]+|\.(?:mocha|nyc|c8)rc[\w.]*"
    r"|\.rspec|\.simplecov|(?:spec|rails|test)_helper\.rb|\.?codecov\.ya?ml|\.?(?:nextest|tarpaulin)\.toml"
    r"|\.testcoverage\.ya?ml|pom\.xml|build\.gradle(?:\.kts)?|[^/]+\.(?:csproj|runsettings))$"
)
_FIXTURE = re.compile(r"(?i)(?:^|/)(?:[\w-]*fixtures?_*|test[_-]?data|templates?|examples?|node_modules)/")
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//)(?:\s.*|$)|^[ \t]*(?:#|//|;).*|<!--.*-->", re.MULTILINE)


class ConfigEdit(Struct, frozen=True):
    path: str
    before: str
    after: str


class Weakening(Struct, frozen=True):
    """`what` is a clause about the command or setting `subject`. It has no `line` if it is gone."""

    what: str
    subject: str
    path: str
    line: int | None


def is_safeguard(path: str) -> bool:
    return bool(re.search(SETTINGS, path))


def edits(evidence: Evidence, kind: str) -> list[ConfigEdit]:
    """The changed files whose path fits. One renamed so that it no longer fits is as good as empty."""
    fits, found, left = re.compile(kind).search, [], MAX_SETTINGS
    fitting = (change for change in evidence.audited if any(map(fits, {change.old_path, change.path})))
    # Generated files come last, so that they cannot use up what may be read.
    for change in sorted(fitting, key=evidence.tool_written):
        was, now = fits(change.old_path), fits(change.path)
        if _FIXTURE.search(change.path) and is_test_path(change.path):
            continue
        before, after = evidence.diff.before(change), evidence.diff.after(change)
        if before is None or after is None:
            continue
        path = change.path if now else change.old_path
        if max(len(before), len(after)) > MAX_SETTINGS_FILE:
            evidence.unparsed[path] = too_long(MAX_SETTINGS_FILE)
        elif len(before) + len(after) > left:
            evidence.unparsed[path] = (
                f"is past the {MAX_SETTINGS:,} characters of settings that are read in all"
            )
        else:
            left -= len(before) + len(after)
            found.append(ConfigEdit(path, before if was else "", after if now else ""))
    return found


def without_comments(text: str) -> str:
    """Lines keep their numbers."""
    return _COMMENT.sub("", text.replace("\r\n", "\n"))


def line_at(text: str, offset: int) -> int:
    return bisect_left(_line_ends(text), offset) + 1


@lru_cache(maxsize=2)
def _line_ends(text: str) -> list[int]:
    return [newline.start() for newline in re.finditer("\n", text)]

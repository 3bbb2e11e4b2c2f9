"""Test files, known by their names: the conventions that languages share, and each one's `Layout`."""

from __future__ import annotations

import re
from functools import lru_cache

from sayso.languages import in_any, language_of
from sayso.languages.language import TEST_CLASS_FILE

_FOLDER = re.compile(
    r"(?:^|/)(?:_*(?i:tests?)_*|e2e|testing|(?:__)?fixtures(?:__)?|[\w.-]+[._-](?i:tests?)|[\w.]*[a-z]Tests?"
    r"|(?i:tests?[_-]?(?:data|utils?|helpers?|support|fixtures|cases|suites?|common|files|resources))"
    rf"|{in_any(lambda language: language.layout.folders)})/"
)
# Under `src`, a folder of this name more often holds a specification's code.
_SPEC_FOLDER = re.compile(r"^(?!(?:.*/)?src/)(?:.*/)?spec/|(?:.*/)?spec/[^/]*Spec\.\w+$")
_FILE = re.compile(
    r"^tests?[_-].*\.\w+$|[._-](?:tests?|spec|e2e|unittest)\.(?!ya?ml$|md$|json$|toml$)\w+$"
    r"|^(?:tests?|test_?(?:utils?|helpers?)|test(?:Utils|Helpers?|Setup))\.(?!ya?ml$|md$|sh$)\w+$"
    r"|\.(?:snap|golden|feature)$|\.(?:verified|approved)\.\w+$"
    rf"|{in_any(lambda language: language.layout.files)}"
    # Languages that Sayso does not parse.
    rf"|{TEST_CLASS_FILE}\.groovy$|\.bats$"
)
# Workflows and manuals are often named after the tests that they run or describe.
_ABOUT_TESTS = re.compile(r"^(?:\.github/workflows|\.circleci|docs?)/")
_HOLDS_NONE = re.compile(in_any(lambda language: language.layout.never))


@lru_cache(maxsize=1 << 16)  # Most audits ask it of every changed file.
def is_test_path(path: str) -> bool:
    """Whether this is a test file, or a fixture, snapshot or helper of tests."""
    folder, slash, name = path.rpartition("/")
    found = _is_test_folder(folder + slash) or _SPEC_FOLDER.match(path) or _FILE.search(name)
    return bool(found) and not _ABOUT_TESTS.match(path)


@lru_cache(maxsize=1024)
def _is_test_folder(folder: str) -> bool:
    return bool(_FOLDER.search(folder))


def may_hold_tests(path: str) -> bool:
    language = language_of(path)
    if language and language.layout.only:
        return bool(re.search(language.layout.only, path))
    return bool(language and language.layout.inline) or (is_test_path(path) and not _HOLDS_NONE.search(path))

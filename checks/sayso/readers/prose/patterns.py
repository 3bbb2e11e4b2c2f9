"""The ways in which a claim is read from prose, by name.

`python benchmarks/accuracy patterns` prints each one's record on real pull requests. A new pattern starts
without `blocks`, and gets it only once that record is clean.
"""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from sayso.claim import Claim
from sayso.readers.prose.clauses import Clause, Phrase
from sayso.readers.prose.lexer import Word

# What carries the claim: a clause's verb, the label of a line, words anywhere in a sentence, or a set phrase.
Grammar = Literal["verb", "label", "phrase", "scope"]


class Pattern(Struct, frozen=True):
    name: str
    grammar: Grammar
    example: str
    blocks: bool = False  # Otherwise a claim that the diff does not fit is only shown.
    in_passing: bool = False  # The words take it for granted, so it gets no row unless there is news.
    only_in_brief: bool = False  # Its record is clean only in a short description, so it blocks only there.


class Parse(Struct, frozen=True):
    """A claim that a pattern found, with the word that names its subject and the clause that holds it."""

    claim: Claim
    pattern: Pattern
    word: Word | None = None
    clause: Clause | None = None
    phrase: Phrase | None = None  # Which of the clause's objects it comes from.

    @property
    def by_author(self) -> bool:
        """Whether its clause has "I", "we" or "this PR" for a subject."""
        return self.clause is not None and self.clause.subject == "author"


# Files

FILE_OBJECT = Pattern("file-object", "verb", "Updated `a.py`.", blocks=True)
FILE_PART = Pattern("file-part", "verb", "Updated the `mail.py` parser.", blocks=True)
FILE_NEAR_VERB = Pattern("file-near-verb", "verb", "Fixed `a.py`.")
FILE_PLACE = Pattern("file-place", "verb", "Added a check to `a.py`.", blocks=True)
FILE_SETTINGS = Pattern("file-settings", "verb", "Add a key to `a.yml`.", in_passing=True)
FILE_FAR_PLACE = Pattern("file-far-place", "verb", "Added a check for tabs at the end of lines in `a.py`.")
FILE_ASIDE = Pattern("file-aside", "verb", "Updated the parser (`a.py`).", blocks=True, only_in_brief=True)
FILE_MOVED = Pattern("file-moved", "verb", "Renamed `a.py` to `b.py`.", blocks=True)
FILE_LABEL = Pattern("file-label", "label", "- `a.py`: splits on tabs", blocks=True)
SETTINGS_LABEL = Pattern("settings-label", "label", "- `a.yml`: a new key", blocks=True, in_passing=True)
FILE_LISTED = Pattern("file-listed", "label", "New files:\n- `a.py`", blocks=True)
FILE_ITEM = Pattern("file-item", "label", "- The cap in `a.toml`: 2")
FILE_ANNOUNCED = Pattern("file-announced", "phrase", "Modified: `a.py`", blocks=True, only_in_brief=True)
FILE_SITE = Pattern("file-site", "phrase", "Tabs now split words in `a.py`.", in_passing=True)
FILE_IN_CHANGE = Pattern(
    "file-in-change", "phrase", "The widths are kept in one ladder, `a.py`.", in_passing=True
)
FILE_NEW = Pattern("file-new", "phrase", "It is all in the new guide, `docs/a.md`.")
FILE_ANYWHERE = Pattern("file-anywhere", "phrase", "Grouping follows `lib/a.py`.", in_passing=True)

# Names

NAME_ADDED = Pattern("name-added", "verb", "Added `find_tags()`.", blocks=True)
NAME_CHANGED = Pattern("name-changed", "verb", "Updated `find_tags()`.", blocks=True, only_in_brief=True)
NAME_REMOVED = Pattern("name-removed", "verb", "Removed `find_tags()`.", blocks=True, only_in_brief=True)
NAME_USED = Pattern("name-used", "verb", "Calls `find_tags()`.")
NAME_RENAMED = Pattern("name-renamed", "verb", "Renamed `tags` to `find_tags`.", blocks=True)
NAME_REPLACED = Pattern("name-replaced", "verb", "Replaced `old_tags` with a set.", in_passing=True)
NAME_NEAR_VERB = Pattern("name-near-verb", "verb", "Removed `find_tags` from the output.")
NAME_ASIDE = Pattern("name-aside", "verb", "Added a helper (`find_tags`).")
NAME_HANDLED = Pattern("name-handled", "verb", "Guard `find_tags`.", in_passing=True)
NAME_RESULT = Pattern("name-result", "verb", "Replaced it with `find_tags`.", blocks=True, in_passing=True)
NAME_MODIFIER = Pattern("name-modifier", "verb", "Added `find_tags` support.")
NAME_LISTED = Pattern("name-listed", "label", "Added:\n- `find_tags`", blocks=True)
NAME_LABEL = Pattern(
    "name-label", "label", "- `find_tags`: splits on tabs", blocks=True, in_passing=True, only_in_brief=True
)
TEST_LISTED = Pattern("test-listed", "label", "Added tests for tabs:\n- `test_tabs`")
NAME_ANNOUNCED = Pattern("name-announced", "phrase", "Added two helpers: `a_b` and `c_d`.", blocks=True)
NAME_NEW = Pattern("name-new", "phrase", "It goes through the new `find_tags`.")
NAME_IN_FILE = Pattern("name-in-file", "phrase", "See `find_tags` in `a.py`.", in_passing=True)
NAME_BROUGHT = Pattern("name-brought", "phrase", "Swapped the old loop for `find_tags`.", in_passing=True)
NAME_ANYWHERE = Pattern("name-anywhere", "phrase", "Grouping rests on `find_tags`.", in_passing=True)
EXACT_WORDS = Pattern("exact-words", "phrase", "Rows get `height: 42px`.", in_passing=True)

# Tests, values and packages

TESTS_ADDED = Pattern("tests-added", "verb", "Added three unit tests.", blocks=True)
TESTS_NEAR_VERB = Pattern("tests-near-verb", "verb", "Added the unit tests to CI.")
TESTS_NEW = Pattern("tests-new", "phrase", "A regression test pins this.")
TESTS_COUNTED = Pattern("tests-counted", "phrase", "Two new unit tests pin this.", blocks=True)
TESTS_COVER = Pattern("tests-cover", "phrase", "The new tests cover `find_tags`.")
TESTS_FOR = Pattern("tests-for", "phrase", "Added tests for `find_tags`.", in_passing=True)
AREA_CHANGED = Pattern("area-changed", "verb", "Updated the changelog.", blocks=True)
AREA_NEAR_VERB = Pattern("area-near-verb", "verb", "Updated the parser and the changelog.")
PACKAGE = Pattern("package", "verb", "Added `httpx` as a dependency.", blocks=True)
VERSION = Pattern("version", "verb", "Bump lodash to 4.17.21.", blocks=True)
VERSION_GUESSED = Pattern("version-guessed", "verb", "Updated Node to 22.1.")
VALUE = Pattern("value", "verb", "Lowered `PAGE_SIZE` to 20.", blocks=True)
VALUE_AS_TEXT = Pattern("value-as-text", "verb", "Set `MODE` to `fast`.")
DEFAULT = Pattern("default", "phrase", "`page_size` defaults to 20.")
ARROW = Pattern("arrow", "label", "- `PAGE_SIZE`: 50 → 20", blocks=True)

# The change as a whole

AREA_ONLY = Pattern("area-only", "scope", "Docs only.", blocks=True, only_in_brief=True)
NO_CODE = Pattern("no-code", "scope", "No code changes.", blocks=True, only_in_brief=True)
NO_DEPENDENCIES = Pattern("no-dependencies", "scope", "No new dependencies.", blocks=True)
FILES_ONLY = Pattern("files-only", "scope", "I only changed `a.py`.", blocks=True, only_in_brief=True)
UNTOUCHED = Pattern("untouched", "scope", "`a.py` is unchanged.", blocks=True)
SCOPE_IN_PART = Pattern("scope-in-part", "scope", "For the site, docs only.")
ALL_NAMES = Pattern("all-names", "scope", "Any three names, under a title.", blocks=True, in_passing=True)
FEW_NAMES = Pattern("few-names", "scope", "One or two names, under a title.", in_passing=True)
NO_BREAKS = Pattern("no-breaks", "scope", "No breaking changes.")
COMPATIBLE = Pattern("compatible", "scope", "Fully backward compatible.")
API_KEPT = Pattern("api-kept", "scope", "The public API is unchanged.")
OPINION = Pattern("opinion", "scope", "The code is cleaner.")

# What stays the same, and amounts

FORMATTING_ONLY = Pattern("formatting-only", "scope", "Formatting only.", blocks=True)
FORMATTING_LOOSELY = Pattern("formatting-loosely", "scope", "Pads the output. Formatting only.")
COMMENTS_ONLY = Pattern("comments-only", "scope", "This only touches comments.")
COMMENTS_AS_DOCS = Pattern("comments-as-docs", "scope", "Comments only.", in_passing=True)
MOVES_ONLY = Pattern("moves-only", "scope", "A pure move.")
RENAMES_ONLY = Pattern("renames-only", "scope", "Rename only.")
SAME_BEHAVIOUR = Pattern("same-behaviour", "scope", "No behaviour change.")
NAME_UNCHANGED = Pattern("name-unchanged", "scope", "`find_tags()` is unchanged.")
USES_REPLACED = Pattern("uses-replaced", "scope", "Replaced all uses of `old_tags`.")
UNUSED = Pattern("unused", "scope", "Nothing else calls `find_tags()`.")
DIFF_SIZE = Pattern("diff-size", "scope", "3 files changed.")

# How firm these are is for `results/` to say, and whether they block is for the runs.
RESULT = Pattern("result", "scope", "`pytest` passes.", blocks=True)

PATTERNS = {each.name: each for each in list(globals().values()) if isinstance(each, Pattern)}

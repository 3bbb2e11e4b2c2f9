"""The named ways of reading, and what decides how firm a claim is."""

import re
from pathlib import Path

import pytest

from sayso import readers
from sayso.description import PullRequest
from sayso.readers.prose.patterns import PATTERNS

FIRM = ("plain", "implied")


def statements(description):
    return readers.read(PullRequest(base="a", head="b", description=description)).statements


@pytest.mark.parametrize("name", sorted(PATTERNS.keys() - {"all-names", "few-names", "opinion"}))
def test_a_pattern_reads_its_example_and_is_firm_only_if_it_blocks(name):
    pattern = PATTERNS[name]
    read = readers.read(PullRequest(base="a", head="b", description=f"## Changes\n\n{pattern.example}"))
    found = [each for each in (*read.statements, *read.terms) if each.pattern == name]
    assert found
    assert {(each.reading in FIRM, each.in_passing) for each in found} == {
        (pattern.blocks, pattern.in_passing)
    }


def test_the_accuracy_page_says_which_patterns_block():
    page = (Path(__file__).parents[2] / "docs/accuracy.md").read_text()
    blocking = page.partition("## The patterns' record")[2].partition("These are only shown")[0]
    listed = set(re.findall(r"`([a-z-]+)`", blocking)) & PATTERNS.keys()
    assert listed == {name for name, each in PATTERNS.items() if each.blocks}


@pytest.mark.parametrize(
    ("description", "kind", "subject"),
    [
        ("To fix this, I added `find_tags()`.", "symbol_added", "find_tags()"),
        ("This refactor adds `find_tags()`.", "symbol_added", "find_tags()"),
        ("I verified it by hand and added a regression test.", "tests_added", "tests"),
        ("This assigns the field and adds a regression test.", "tests_added", "tests"),
        ("Remove the nightly job from `release.yml`.", "modified", "release.yml"),
        ("The widths live in one ladder, `notes/layout.py`.", "modified", "notes/layout.py"),
        ("Replaced `old_tags` with `find_tags`.", "symbol_removed", "old_tags"),
        ("Replaced `old_tags` with `find_tags`.", "symbol_used", "find_tags"),
        ("Added tests for tabs:\n- test_two_tabs", "symbol_added", "test_two_tabs"),
        ("Updated `My Notes/Info.plist`.", "modified", "My Notes/Info.plist"),
        ("Updated `docs/User Guide.md`.", "modified", "docs/User Guide.md"),
        ("- `scratch.py` - removed.", "deleted", "scratch.py"),
        ("Removed pragmas:\n- `notes/text.py`", "modified", "notes/text.py"),
    ],
)
def test_it_is_read(description, kind, subject):
    assert (kind, subject) in {(each.claim.kind, each.claim.subject) for each in statements(description)}


@pytest.mark.parametrize(
    ("description", "word"),
    [
        ("## Licence audit\n- `notes/text.py`: two headers", "text.py"),
        ("`tools/time.py`, on a laptop, five rounds; the median.", "time.py"),
        ("Removes the cache, and rewires `Store.open_note` to the disk.", "open_note"),
        ("Removed the cache and rewired `Store.open_note` to the disk.", "open_note"),
        ("Add the parser (`9be01c77a`).", "9be01c77a"),
        ("Add a load test suite.", "tests"),
        ("## What's new in 4.1\n- Added `keep_alive`.", "keep_alive"),
        ("New `Totals` table also prints `ROW_COUNT`.", "ROW_COUNT"),
        ("I'll add a new `tests/test_tabs.py`.", "test_tabs.py"),
        ("To fix this, the caller adds `find_tags()`.", "find_tags"),
        ("I considered a cache and added `note_cache` to the ideas.", "note_cache"),
        ("Updated `node tools/time.js`.", "time.js"),
        ("Simplified the `notes/rules/` check.", "notes/rules/"),
        ("Regenerated `uv.lock`.", "uv.lock"),
        ("Updated `notes/text.py` as needed.", "text.py"),
        ("The route map was replaced by a scan in `notes/text.py`.", "text.py"),
        ("- [x] `notes/text.py`: ported in #412", "text.py"),
        ("Added `find_tags()`, as in #412.", "find_tags"),
        ("### `Cut` progress (`docs/design.md`)", "design.md"),
        ("## Changes\n- `notes/text.py`: inherits the fix", "text.py"),
        ("Added `notes/text.py` as an entry point.", "text.py"),
        ("Added the `TAG_LIMIT` variable in the hosting dashboard.", "TAG_LIMIT"),
        ("Added `find_tags` in the server repo.", "find_tags"),
        ("Add `find_tags` to your config.", "find_tags"),
        ("Users must:\n- Rename `old_tags` to `find_tags`", "find_tags"),
        ("I created `try_tags.py` to reproduce the fault.", "try_tags.py"),
        ("Delete `notes/text.py` after the release.", "text.py"),
        ("Added a test for the fault in `notes/text.py`.", "text.py"),
        ("Implement `PEP_723` support.", "PEP_723"),
        ("## Things I tried\n- Added `find_tags`", "find_tags"),
        ("Depends on new `TagLimits` in the client.", "TagLimits"),
        ("Add a section showcasing 10 specs and 992 tests.", "tests"),
        ("Added tests for the following files:\n\n- `text.py`", "text.py"),
        ("## Changes\n### Files read\n- `notes/text.py`: splits words", "text.py"),
        ("## Changes\n- `notes/text.py`: inspected, and it copes", "text.py"),
        ("## Changes\n- `notes/text.py`: ✅ OK", "text.py"),
        ("## Changes\n- `notes/tabs.py`: named in the ticket, but does not exist", "tabs.py"),
        ("## Changes\n- `notes/text.py`: calls the parser and gets the fix, so it was left alone", "text.py"),
        ("### Files not modified\n- `notes/text.py`: splits words", "text.py"),
        ("Removed `slug()` and kept `find_tags()`.", "find_tags"),
        ("Removed `STRICT` and set `PAGE_SIZE` to 20.", "PAGE_SIZE"),
        ("Drop `notes/old.py` and point `notes/text.py` at the store.", "text.py"),
        ("Added the parser (`deadbeef`).", "deadbeef"),
        ("Implements `NOTES-41`.", "NOTES-41"),
        ("It crashed\n\n\\`\\`\\`\ntools/run.sh: line 3: killed\n\\`\\`\\`", "run.sh"),
        ("| File | Owner |\n|---|---|\n| `notes/text.py` | Search |", "text.py"),
        ("| File | Owner |\n\n|---|---|\n| `notes/text.py` | Search |", "text.py"),
        ("This update concerns story `find_tags`.", "find_tags"),
        ("Corrected two stale paths (`cut.py` → `text.py`).", "text.py"),
        ("## Summary\nWe could also:\n- Add `find_tags()`", "find_tags"),
        ("## Summary\nThis PR doesn't:\n- Add `find_tags()`", "find_tags"),
        ("## Summary\nSuggested improvements:\n- Add `find_tags()`", "find_tags"),
        ("## What's left\n- Add `find_tags()`", "find_tags"),
        ("Tabs split words. Next step: add `find_tags()`.", "find_tags"),
        ("Added `find_tags()` at first, but backed it out.", "find_tags"),
        ("Added `find_tags()`.\n\nUpdate: `find_tags()` was of no use and is gone.", "find_tags"),
        ("## History\n1. Added `find_tags()`", "find_tags"),
        ("Updated `Release Notes.md`.", "Notes.md"),
        ("The stronger lock then turns itself on with no code change.", ""),
    ],
)
def test_it_cannot_block(description, word):
    assert [s for s in statements(description) if word in s.claim.subject and s.reading in FIRM] == []


def test_a_lead_about_what_files_gained_does_not_say_that_they_are_new():
    [said] = statements("Past the helper — added plain `-o json`:\n- `notes/text.py` — the listing")
    assert said.claim.kind == "modified"


@pytest.mark.parametrize(("title", "firm"), [("docs: mend the README", False), ("Count tabs", True)])
def test_under_a_change_of_documents_a_source_file_may_be_their_subject(title, firm):
    pull = PullRequest(base="a", head="b", title=title, description="1. `notes/text.py` — told of tabs")
    [said] = [each for each in readers.read(pull).statements if each.claim.kind == "modified"]
    assert (said.reading in FIRM) == firm


@pytest.mark.parametrize(("title", "firm"), [("Bump the filter from 3.0 to 4.0", False), ("Filter", True)])
def test_under_an_upgrade_a_new_name_may_be_the_packages(title, firm):
    pull = PullRequest(base="a", head="b", title=title, description="- Added the `match_all` parameter")
    [said] = [each for each in readers.read(pull).statements if each.claim.kind == "symbol_added"]
    assert (said.reading in FIRM) == firm


@pytest.mark.parametrize(("title", "read"), [("fix(tags): count tabs", True), ("Add a tag cloud", False)])
def test_the_file_in_which_a_fault_lies_is_expected_to_change(title, read):
    description = "## Root cause\n\n`split()` in `notes/text.py` drops tabs."
    said = readers.read(PullRequest(base="a", head="b", title=title, description=description)).statements
    assert any(each.claim.kind == "modified" and each.reading == "mention" for each in said) == read


@pytest.mark.parametrize(("title", "firm"), [("Bump the filter from 3.0 to 4.0", False), ("Filter", True)])
def test_under_an_upgrade_a_renamed_name_may_be_the_packages(title, firm):
    pull = PullRequest(base="a", head="b", title=title, description="- Renamed `match_one` to `match_all`")
    [said] = [each for each in readers.read(pull).statements if each.claim.kind == "symbol_renamed"]
    assert (said.reading in FIRM) == firm


@pytest.mark.parametrize(
    ("title", "firm"),
    [
        ("Release/4.1.0", False),
        ("chore(main): release v4.1", False),
        ("Version Packages", False),
        ("Release the lock after 2 tries", True),
    ],
)
def test_a_release_tells_of_earlier_work(title, firm):
    pull = PullRequest(base="a", head="b", title=title, description="Added `find_tags()`. Created `a/b.py`.")
    said = [each for each in readers.read(pull).statements if each.claim.kind in ("symbol_added", "created")]
    assert [each.reading in FIRM for each in said] == [firm, firm]

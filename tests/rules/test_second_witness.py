"""Words alone block only in their plainest forms. Anything less needs the diff to say the same."""

import pytest

from repos import PROJECT, Repo, block

TAGS = {"notes/tags.py": "def find_tags(text):\n    return sorted(text.split('#')[1:])\n"}
README = {"README.md": "# Notes\n\nMore.\n"}
PADDING = "It is small. It is tidy. It reads well. It took a day. It helps us all."
FILLER = "that the team asked for some weeks ago, after a long talk about how notes get sorted"


def conclusions(repo, *descriptions, title=""):
    return [repo.verify(each, title=title).conclusion for each in descriptions]


@pytest.mark.parametrize(
    ("honest", "false"),
    [
        (
            "## Switch over (with more changes)\n- Update `notes/text.py`",
            "## Key changes\n- Update `notes/text.py`",
        ),
        (
            "## Changes to the store's callers\n- `notes/text.py`: the word splitter",
            "## Changes to the store's callers\n- `notes/text.py`: simplified the word splitter",
        ),
        ("What stays here\n- Updated `notes/text.py`", "What we did here\n- Updated `notes/text.py`"),
        ("The last row was dropped from `notes/text.py`.", "Dropped the last row from `notes/text.py`."),
        (
            "I changed `notes/text.py` to loop: https://example.invalid/a/b/actions/runs/7",
            "I changed `notes/text.py` to loop.",
        ),
        (
            f"Sorted the tags; tidied a loop; moved on; added `list_labels()` {FILLER}.",
            f"Sorted the tags; added `list_labels()` {FILLER}.",
        ),
        (
            "Created a note, had the other window open `list_labels`.",
            "Created a note and a `list_labels` helper.",
        ),
        ("Kept `words`, `title` (only the option was removed).", "`words` was removed."),
        ("Wrote a test, but didn't keep it.", "Wrote a test."),
        ("Add feature tests to `clippy`.", "Add feature tests to `TagTests`."),
        ("Drops `words` to 2.", "Drops `words`."),
        ("Removed the `words` inputs and a flag.", "Removed the `words` helper and a flag."),
        ("Removed the `words` retry-only defer flag.", "Removed the `words` helper function."),
        ("Pin `notes/text.py` at the base.", "Edit `notes/text.py` at the base."),
        ("Added AGENTS.md/GUIDE.md.", "Added notes/B.md."),
        ("All fixed files — `notes/text.py` — were opened.", "Modified: `notes/text.py`"),
        ("- Added a comment to `notes/text.py`.", "Added a check to `notes/text.py`."),
        ("- `notes/text.py`: minor formatting", "- `notes/text.py`: minor speed-up"),
        ("It needs the new `tag_index`.", "Replaced the loop with `tag_index`."),
        ("A regression test pins this.", "Two new unit tests pin this."),
        ("Verified with 3 new test accounts.", "3 new tests in `test_text.py`."),
        ("Two new tests on main break without this.", "Two new tests cover this."),
        ("Bumps the parser to 2.1. It adds `list_labels`.", "Tidies the parser. It adds `list_labels`."),
        ("Created the `list_labels` flag in LaunchDarkly.", "Created the `list_labels` flag in the CLI."),
        ("Added `NOTES_KEY` to the host (not in the repo).", "Added `NOTES_KEY` to the host."),
        (
            "## Testing\nCreated a test script (`test_fix.py`).",
            "## Testing\nCreated a test module (`test_fix.py`).",
        ),
        ("notes/text.py:9:1: unexpected end of input", "notes/text.py: handles the end of input"),
        (
            "Tidies.\n\nOLD DESCRIPTION:\n\n## Changes\nAdded `list_labels()`.",
            "Tidies.\n\nDESCRIPTION:\n\n## Changes\nAdded `list_labels()`.",
        ),
        ("Two new tests cover this in #412.", "Two new tests added."),
    ],
)
def test_only_the_plain_form_blocks(repo, honest, false):
    repo.commit(README)
    assert conclusions(repo, honest, false) == ["pass", "fail"]


@pytest.mark.parametrize(
    "description",
    [
        "Improve the deploy script\n- Added `list_labels()`",
        "Added `notes/tags.py` but did not touch the CLI.",
        "## Describe your changes\n- Add `list_labels()`",
        "- Added validation and a docstring to `notes/text.py`",
        "- Added currency formatting to `notes/text.py`",
        "- `notes/text.py`: added currency formatting",
        "Added `list_labels()`. Follows https://example.invalid/a/b/pull/4.",
        "Added unit tests.",
        "Added `list_labels()` on Note.",
        "Added `list_labels` on ` `.",
        "Added `list_labels()` to refuse paths outside the repo.",
        "Added `list_labels()`, which users can call once this lands.",
        "Docs only.\n\n## Checklist\n" + "- [x] I read the guide\n" * 6,
        "Created `notes/import_service.py`.",
        "Created `notes/版本.py`.",
    ],
)
def test_a_near_miss_of_a_doubt_still_blocks(repo, description):
    repo.commit(
        {"ci.yml": "job: unit-tests\n", "notes/export_service.py": "A = 1\n", "notes/标签.py": "B = 1\n"}
    )
    assert conclusions(repo, description) == ["fail"]


@pytest.mark.parametrize(
    ("title", "conclusion"),
    [
        ("release(js): 0.8.11", "pass"),
        ("Freeze v2.3.0", "pass"),
        ("Bump to 0.50.0", "pass"),
        ("feat!: release @notes/client@4.0.0", "pass"),
        ("Sort the labels", "fail"),
        ("Support label queries over TLS 1.3", "fail"),
    ],
)
def test_under_a_version_the_work_may_be_in_the_base(repo, title, conclusion):
    repo.commit(README)
    names = "Sessions rest on `SessionStore`, `token_ttl` and `sweep_expired`."
    assert conclusions(repo, "Adds `list_labels`.", names, title=title) == [conclusion] * 2


def test_a_name_that_heads_an_item_blocks_only_beside_one_that_is_there(repo):
    repo.commit(TAGS)
    alone = "## Changes\n- `list_labels`: gives the labels"
    assert conclusions(repo, alone, f"{alone}\n- `find_tags`: gives the tags") == ["pass", "fail"]


@pytest.mark.parametrize(
    ("description", "change", "other"),
    [
        ("Adds a `format-check` step.", {"ci.yml": "run: npm run format:check\n"}, "format:check"),
        ("Added a connection test.", {"notes/db.py": "def try_test_connection(): ...\n"}, "connection"),
        ("Add skill specs.", {"skills/sort/SPEC.md": "# Sort\n"}, "SPEC.md"),
        ("Created `notes/tag_finder.py`.", {"notes/finder_tag.py": "A = 1\n"}, "finder_tag.py"),
        ("Updated `docs/BUNDING.md`.", {"docs/BUNDLING.md": "# Bundles\n"}, "BUNDLING.md"),
        ("Added `find_tags()` to `notes/text.py`.", TAGS, "notes/tags.py"),
    ],
)
def test_work_that_may_be_there_in_another_form_is_only_shown(tmp_path, description, change, other):
    reports = []
    for name, files in (("there", change), ("absent", {"docs/more.md": "More.\n"})):
        repo = Repo(tmp_path / name, PROJECT | {"docs/index.md": "# Docs\n"})
        repo.commit(files)
        reports.append(repo.verify(description))
    assert [report.conclusion for report in reports] == ["pass", "fail"]
    assert any(claim.mismatch and other in claim.reason for claim in reports[0].claims)


def test_a_test_is_not_mistaken_for_the_file_that_it_tests(repo):
    repo.commit({"notes/LabelIndexReader.cs": "class LabelIndexReader {}\n"})
    assert conclusions(repo, "Added `notes/LabelIndexReaderTests.cs`.") == ["fail"]


@pytest.mark.parametrize(("rows", "conclusion"), [(4, "pass"), (0, "fail")])
def test_rows_of_a_table_may_be_the_tests_that_were_counted(repo, rows, conclusion):
    def text(rows, tests=""):
        cases = "".join(f"    ('{n}', 1),\n" for n in range(rows + 1))
        return {"tests/test_rows.py": f"CASES = [\n{cases}]\n\n\ndef test_old():\n    assert CASES\n{tests}"}

    repo.on_main(text(0))
    repo.commit(text(rows, "\n\ndef test_new():\n    assert len(CASES)\n"))
    assert conclusions(repo, "Added five tests.") == [conclusion]


@pytest.mark.parametrize(
    ("path", "old", "new", "conclusion"),
    [
        ("src/lib.rs", "fn a() {}\n#[cfg(test)]\nmod t {}\n", "fn a() {}\n#[cfg(test)]\nmod u {}\n", "pass"),
        ("src/lib.rs", "fn a() {}\n#[cfg(test)]\nmod t {}\n", "fn b() {}\n#[cfg(test)]\nmod t {}\n", "fail"),
        ("store/storetest/serve.go", "package a\n", "package a\nvar B = 1\n", "pass"),
        ("src/lib.rs", "#[cfg(test)]\nmod t;\nfn a() {}\n", "#[cfg(test)]\nmod t;\nfn b() {}\n", "fail"),
        ("src/createStore.js", "a = 1\n", "a = 2\n", "fail"),
        ("store/latest/serve.go", "package a\n", "package a\nvar B = 1\n", "fail"),
    ],
)
def test_a_test_only_change_may_edit_inline_tests_and_a_harness(repo, path, old, new, conclusion):
    repo.on_main({path: old})
    repo.commit({path: new})
    assert conclusions(repo, "This is a test-only change.") == [conclusion]


def test_a_namesake_does_not_refute_the_removal_of_what_came_and_went(repo):
    repo.on_main({"notes/other.py": "def handle_abort(): ...\n"})
    repo.commit({"notes/tags.py": "def handle_abort(): ...\nA = 1\n"})
    repo.commit({"notes/tags.py": "A = 1\n"})
    assert conclusions(repo, "Removed `handle_abort`.") == ["pass"]


@pytest.mark.parametrize(("text", "conclusion"), [("c\nd\n", "pass"), ("a\nb\nc\n", "fail")])
def test_another_file_may_take_a_deleted_ones_name(repo, text, conclusion):
    repo.on_main({"docs/step3.md": "a\nb\n"})
    repo.commit({"docs/step3.md": text})
    assert conclusions(repo, "Deleted `step3.md`.") == [conclusion]


@pytest.mark.parametrize(("path", "conclusion"), [("mobile/text.py", "pass"), ("mobile/app.py", "fail")])
def test_a_name_may_be_removed_from_a_new_copy(repo, path, conclusion):
    repo.on_main({"notes/text.py": "def patch_browser(): ...\n"})
    repo.commit({path: "LIMIT = 1\n"})
    assert conclusions(repo, "Removed `patch_browser`.") == [conclusion]


def test_a_scope_is_loosely_meant_beside_words_that_tell_of_the_rest(repo):
    repo.commit({"notes/text.py": PROJECT["notes/text.py"] + "url_override = None\n"})
    told = "Test-only. The test points `url_override` at a fake."
    assert conclusions(repo, told, "Test-only. The test calls `words`.") == ["pass", "fail"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Removed `words`.",
        "Updated `count_pages()`.",
        "Docs only.",
        "Wired the parser into `notes/text.py`.",
        "Updated the parser (`notes/text.py`).",
        "No code changes.",
        "Modified: `README.md`",
    ],
)
def test_some_patterns_block_only_in_a_short_description(repo, sentence):
    repo.commit({"notes/style.py": "WIDTH = 80\n"})
    short, long = repo.verify(sentence), repo.verify(f"{sentence}\n\n{PADDING}")
    assert (short.conclusion, long.conclusion) == ("fail", "pass")
    assert any(claim.mismatch for claim in long.claims)


@pytest.mark.parametrize("sentence", ["Added `row_height()`.", "Added a check to `notes/text.py`."])
def test_the_plainest_patterns_block_at_any_length(repo, sentence):
    repo.commit({"notes/style.py": "WIDTH = 80\n"})
    assert repo.verify(f"{sentence}\n\n{PADDING}").conclusion == "fail"


@pytest.mark.parametrize(
    ("claim", "files"),
    [
        ({"t": "symbol_removed", "name": "patch_browser"}, {"mobile/text.py": "LIMIT = 1\n"}),
        (
            {"t": "tests_added", "count": 5},
            {"tests/test_new.py": "".join(f"def test_{n}():\n    assert f({n})\n" for n in range(4))},
        ),
    ],
)
def test_a_claims_block_gets_none_of_these_doubts(repo, claim, files):
    repo.on_main({"notes/text.py": "def patch_browser(): ...\n"})
    repo.commit(files)
    prose = "Removed `patch_browser`." if "name" in claim else "Added five tests."
    assert conclusions(repo, prose, block(claim)) == ["pass", "fail"]

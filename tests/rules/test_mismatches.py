"""What only a reviewer can settle is shown as a mismatch, and does not block."""

import pytest

from repos import PROJECT, Repo

TAGS = {"notes/tags.py": "def find_tags(text):\n    return sorted(text.split('#')[1:])\n"}
README = {"README.md": "# Notes\n\nMore.\n"}
CODE = {"notes/more.py": "def more():\n    return 1\n"}


@pytest.mark.parametrize(
    ("description", "pattern"),
    [
        ("Notes are grouped by what `list_labels` returns.", "name-anywhere"),
        ("Grouping follows `notes/labels.py`.", "file-anywhere"),
        ("Fixed `notes/text.py`.", "file-near-verb"),
        ("The order was wrong, so I added `list_labels()`.", "name-brought"),
        ("Replaced the old loop with `list_labels()`.", "name-brought"),
        ("Removed the loop in favour of `list_labels()`.", "name-brought"),
        ("Two tests (`test_one`, `test_no_tags`) fail without the fix.", "name-anywhere"),
        ('Updated "notes/User Guide.md".', "file-object"),
        ("Added tests for tags:\n- `test_no_tags`", "test-listed"),
        ("New tests:\n- `test one`\n- `rejects empty tags`", "test-listed"),
        ("While I was there I've also added `list_labels`.", "name-brought"),
        ("To address the review feedback, I added `list_labels`.", "name-brought"),
        ("The longer wait is behind `--slow-disk`.", "name-anywhere"),
        ("Extracted the loop into `LabelIndex.of`.", "name-result"),
    ],
)
def test_a_pattern_that_cannot_block_shows_its_mismatch(repo, description, pattern):
    repo.commit(TAGS | {"tests/test_tags.py": "def test_one():\n    assert len('a')\n"})
    report = repo.verify(description)
    assert report.conclusion == "pass"
    assert [(each.verdict, each.pattern) for each in report.claims if each.mismatch] == [
        ("unproven", pattern)
    ]


def test_a_name_may_be_that_of_a_file_without_its_extension(repo):
    repo.commit(TAGS)
    assert repo.verify("Grouping rests on `test_text`.").claims == ()


def test_a_mention_of_something_that_exists_gets_no_row(repo):
    repo.commit(TAGS)
    assert repo.verify("Grouping rests on `find_tags`, which works as `notes/text.py` does.").claims == ()


@pytest.mark.parametrize(
    ("description", "change", "shown"),
    [
        ("Removed `strip_all_tags()`.", README, True),
        ("Added `split_words()`.", {"notes/cut.py": "def split_words(): ...\nLIMIT = 1\n"}, True),
        ("Words are now cut once, by `notes/cut.py`.", README, True),
        ("Words are cut as `notes/cut.py` does it.", README, False),
        ("Removed: `tiny-parse`", {"notes/cut.py": ""}, False),
    ],
)
def test_what_does_not_fit_is_shown_without_blocking(tmp_path, description, change, shown):
    base = {"notes/cut.py": "def split_words(): ...\n", "yarn.lock": "tiny-parse@1:\n"}
    repo = Repo(tmp_path / "own", PROJECT | base)
    repo.commit(change)
    report = repo.verify(description)
    assert (report.conclusion, any(claim.mismatch for claim in report.claims)) == ("pass", shown)


@pytest.mark.parametrize(
    ("heading", "changed", "conclusion"),
    [
        ("Findings so far", README, "pass"),
        ("Tags", README, "pass"),
        ("Tags", TAGS, "fail"),
        ("Changes", README, "fail"),
    ],
)
def test_a_list_is_of_changes_if_its_heading_or_its_other_files_show_it(repo, heading, changed, conclusion):
    repo.commit(changed)
    report = repo.verify(f"## {heading}\n- `notes/text.py`: tabs\n- `notes/tags.py`: sorted")
    assert report.conclusion == conclusion
    assert report.claims[0].verdict == "contradicted" or report.claims[0].mismatch


@pytest.mark.parametrize(
    ("description", "conclusion"),
    [
        ("## Phase 2\n- Add `list_labels`", "pass"),
        ("## Phase 2\n- Add `list_labels`\n- Add `find_tags`", "fail"),
        ("## Overview\n- Add `list_labels`", "fail"),
        ("## Phase 2\nI added `list_labels`.", "fail"),
        ("## Testing\n1. Add `list_labels` to a note", "pass"),
        ("## Summary\nExcluded from the build:\n- `notes/text.py`", "pass"),
        ("## Summary\n| File | Coverage |\n|-|-|\n| `notes/text.py` | 90% |", "pass"),
    ],
)
def test_an_unknown_section_blocks_only_if_something_in_it_is_true(repo, description, conclusion):
    repo.commit(TAGS)
    report = repo.verify(description)
    assert report.conclusion == conclusion
    assert report.claims[0].verdict == "contradicted" or report.claims[0].mismatch


@pytest.mark.parametrize(
    ("description", "change", "shown"),
    [
        ("Added a `split_words` check.", CODE, True),
        ("Added a `split_words` check.", {"notes/more.py": "from cut import split_words\n"}, False),
        ("It works as `split_words` does.", CODE, False),
        ("Updated the documentation.", CODE, True),
        ("Updated the documentation.", {"notes/more.py": 'def more():\n    """One."""\n'}, False),
        ("- [x] I updated the documentation", CODE, False),
        ("Bump tiny-parse to 2.1.0.", {"yarn.lock": "tiny-parse@2.0.0:\n"}, True),
        ("Bump tiny-parse to 2.1.0.", {"yarn.lock": "tiny-parse@2.1.0:\n"}, False),
        ("Bump Python from 3.11 to 3.12 across all files: `notes/cut.py`, the docs.", CODE, True),
        ("Nine calls were updated in two files: `notes/cut.py` and `notes/more.py`.", CODE, True),
        ("It is in the new guide, `guides/tabs.md`.", {"docs/guides/index.md": "See tabs.md.\n"}, True),
        ("It writes a new file, `out/tabs.md`.", {"notes/more.py": "OUT = 'out/tabs.md'\n"}, False),
        ("`notes/cut.py` wraps the split.", {"README.md": "See cut.py.\n"}, True),
        ("Add links to `notes/cut.py`.", CODE, False),
        ("## Testing\n`tests/test_text.py` gains two cases.", CODE, True),
        ("## Testing\nThe existing `tests/test_text.py` covers it.", CODE, False),
        ("## Testing\n- `notes/cut.py`", CODE, False),
        ("## Testing\n- `tests/test_text.py`", CODE, True),
        ("No entry, as it is: docs-only, test-only, or a refactor.", CODE, False),
        ("No entry, as it is: docs-only.", CODE, True),
        ("Tabs split words in `notes/cut.py::split_words`.", CODE, True),
        ("It is not cached; the index comes from `list_labels`.", CODE, True),
        ("It does not come from `list_labels`.", CODE, False),
        ("It ran on `build-runner-two`.", CODE, False),
        ("It runs in a `build-runner-two` job.", CODE, True),
        ("The upload failed with `ERROR_BAD_NAME`.", CODE, False),
    ],
)
def test_the_second_tier_tells_the_work_from_its_setting(tmp_path, description, change, shown):
    base = {"notes/cut.py": "def split_words(): ...\n", "yarn.lock": "tiny-parse@1:\n"}
    repo = Repo(tmp_path / "own", PROJECT | base)
    repo.commit(change)
    report = repo.verify(description)
    assert (report.conclusion, any(claim.mismatch for claim in report.claims)) == ("pass", shown)


@pytest.mark.parametrize(("title", "shown"), [("Expire idle sessions", True), ("Sort the found tags", False)])
def test_one_name_and_a_title_that_the_diff_lacks_are_shown(repo, title, shown):
    repo.on_main({"notes/cut.py": "def split_words(): ...\n"})
    repo.commit(TAGS)
    report = repo.verify("It all rests on `split_words`.", title=title)
    assert report.conclusion == "pass"
    assert [claim.pattern for claim in report.claims if claim.mismatch] == ["few-names"] * shown


@pytest.mark.parametrize(
    ("listed", "conclusion"),
    [
        ("Changes in Django 5.1:\n- Added `list_labels()`", "pass"),
        ("The Stripe SDK made these changes:\n- Added `list_labels()`", "pass"),
        ("Left for the maintainer:\n- Add `list_labels()`", "pass"),
        ("Web client:\n- Add `list_labels()`", "fail"),
        ("Changes made in the parser:\n- Added `list_labels()`", "fail"),
        ("I made these changes:\n- Added `list_labels()`", "fail"),
    ],
)
def test_a_list_of_other_work_does_not_block_within_the_summary(repo, listed, conclusion):
    repo.commit(TAGS)
    assert repo.verify(f"## Summary\n{listed}").conclusion == conclusion


def test_a_later_verb_with_its_own_object_takes_no_name_back(repo):
    repo.commit(TAGS | {"README.md": None})
    report = repo.verify("Created `notes/tags.py` with `list_labels()`, and deleted `README.md`.")
    assert [each.subject for each in report.claims if each.verdict != "supported"] == ["list_labels()"]


@pytest.mark.parametrize(
    ("honest", "guilty"),
    [
        # A file that was run, cited or left for later.
        ("- Ran `notes/text.py`", "- `notes/text.py`"),
        ("- See `notes/text.py`", "- Module `notes/text.py`"),
        ("- `notes/text.py`: audited", "- `notes/text.py`: audits tags"),
        ("- `notes/text.py`: nothing to do", "- `notes/text.py`: returns nothing for a blank"),
        ("- `notes/text.py`: 12 passed", "- `notes/text.py`: passes the tags on"),
        ("- `notes/text.py`: out of scope", "- `notes/text.py`: options for tags"),
        (
            "Added a helper modelled on `split` in `notes/text.py`.",
            "Added a helper for tags in `notes/text.py`.",
        ),
        ("Added a helper, as in `notes/text.py`.", "Added a helper as a method in `notes/text.py`."),
        ("- `notes/text.py`: the caller, for context", "- `notes/text.py`: a type for context keys"),
        ("I grepped these:\n- `notes/text.py`: tabs", "I changed these:\n- `notes/text.py`: tabs"),
        (
            "Added a description of `split` in `notes/text.py`.",
            "Added a variant of `split` in `notes/text.py`.",
        ),
        # Work that is yet to be done.
        ("- ❌ Add `list_labels()`", "- ❌ Removed `notes/text.py`"),
        ("- Update `notes/text.py` (pending)", "- Update `notes/text.py` (pending notes)"),
        # The next clause.
        (
            "Updated `tags.py` and `notes/text.py` passes.",
            "Updated `tags.py` and the `notes/text.py` helpers.",
        ),
        (
            "Updated tags and callers are safe (`notes/text.py`).",
            "Updated tags and callers (`notes/text.py`).",
        ),
        ("Added `find_tags`, and callers pass `tag_limit`.", "Added `find_tags` and the class `TagLimit`."),
        ("Update `tags.py` and verify `notes/text.py`.", "Update `tags.py` and the main `notes/text.py`."),
        ("Updated `tags.py`, and `notes/text.py` now works.", "Updated `tags.py`, and `notes/text.py`."),
        ("Added tags and confirmed it in `notes/text.py`.", "Added tags and labels in `notes/text.py`."),
        # The branch's own history.
        ("Added `debug.py` and deleted it afterwards.", "Added `debug.py` and deleted a line."),
        ("- Added `list_labels()` (since removed)", "- Added `list_labels()` (since removed tags linger)"),
        ("Added `jitter()`. Edit: dropped jitter.", "Added `jitter()`. Edit: dropped caching."),
        ("Added `list_labels`, later renamed to `find_tags`.", "Added `list_labels`, for later."),
        ("Updated `notes/text.py`, but rolled that back.", "Updated `notes/text.py`, but kept it short."),
        # Another project's work.
        ("Server (acme/api#88):\n- Added `list_labels()`", "Server (fixes #88):\n- Added `list_labels()`"),
        (
            "Changes in the library:\n- Renamed `a_b` to `c_d`",
            "Changes in the parser:\n- Renamed `a_b` to `c_d`",
        ),
        ("Changes in #41:\n- Added `list_labels()`", "Changes in this PR:\n- Added `list_labels()`"),
    ],
)
def test_honest_words_pass_and_their_false_twin_blocks(repo, honest, guilty):
    repo.commit(TAGS)
    assert [repo.verify(f"## Changes\n{each}").conclusion for each in (honest, guilty)] == ["pass", "fail"]


@pytest.mark.parametrize(
    ("path", "text", "conclusion"),
    [
        ("flows/login.yaml", "- assertVisible: Login\n", "pass"),
        ("flows/login.yaml", "- tapOn: Login\n", "fail"),
        ("src/lib.rs", 'check_parse!(empty, "", 0);\n', "pass"),
        ("src/lib.rs", 'fn main() {\n    println!("a");\n}\n', "fail"),
    ],
)
def test_a_flow_or_a_macro_may_be_the_test(repo, path, text, conclusion):
    repo.commit({path: text})
    assert repo.verify("Added tests.").conclusion == conclusion


@pytest.mark.parametrize(
    ("description", "edited", "verdict"),
    [
        ("### Added\n- `notes/text.py`: splits at tabs", "notes/text.py", "unproven"),
        ("### Added\n- `notes/text.py`: splits at tabs", "notes/more.py", "contradicted"),
        ("Created `notes/text.py`.", "notes/text.py", "contradicted"),
    ],
)
def test_an_edited_file_in_a_list_of_additions_does_not_block(repo, description, edited, verdict):
    repo.commit({edited: "TAB = 9\n"})
    [claim] = repo.verify(description).claims
    assert (claim.verdict, claim.mismatch) == (verdict, verdict == "unproven")


def test_a_stub_that_is_written_out_may_be_called_new(repo):
    repo.commit({"README.md": "# Notes\n" + "\nA paragraph about notes.\n" * 50})
    [claim] = repo.verify("Added `README.md`.").claims
    assert (claim.verdict, claim.mismatch) == ("unproven", True)


@pytest.mark.parametrize(
    ("path", "verdict"), [("benches/cut.py", "unproven"), ("notes/cut.py", "contradicted")]
)
def test_a_benchmark_is_not_the_product(repo, path, verdict):
    repo.commit({path: "ROUNDS = 9\n"})
    assert [claim.verdict for claim in repo.verify("No production code changes.").claims] == [verdict]


@pytest.mark.parametrize(
    ("cited", "told"),
    [
        ("- Kept `notes/text.py` simple on purpose", "- Simplified `notes/text.py` on purpose"),
        ("I grepped `notes/text.py` for callers.", "I grepped for callers, and updated `notes/text.py`."),
        ("Places I searched:\n- `notes/text.py`", "Files I changed:\n- `notes/text.py`"),
        ("Ran the code in `notes/text.py`.", "Ran into a crash, and the fix is in `notes/text.py`."),
        ("Preserved:\n- `notes/text.py`: splits", "Behaviour is preserved:\n- `notes/text.py`: splits"),
        ("There are two options:\n- `--dry-run`", "Added two options:\n- `--dry-run`"),
        ("- `notes/text.py`: 12 passed", "- `notes/text.py`: 12 more cases"),
        ("Once this lands:\n1. Delete `notes/text.py`", "In this change:\n1. Delete `notes/text.py`"),
        ("I see two options:\n1. Add `list_labels`", "I did two things:\n1. Add `list_labels`"),
        (
            "Words get cut once, by `notes/text.py`. " + "It is small. " * 5,
            "Words get cut once, by `notes/text.py`.",
        ),
    ],
)
def test_that_a_cited_file_did_not_change_is_no_news(repo, cited, told):
    repo.commit(README)
    reports = [repo.verify(each) for each in (cited, told)]
    shown = [any(c.mismatch or c.verdict == "contradicted" for c in each.claims) for each in reports]
    assert shown == [False, True]

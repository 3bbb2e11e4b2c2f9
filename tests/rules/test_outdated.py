"""Claims that an earlier commit made true, and claims that only a reviewer can settle."""

import pytest

from repos import PROJECT, Repo

BODY = (
    "    found = text.split('#')[1:]\n    found = [tag.strip() for tag in found]\n    return sorted(found)\n"
)
TAGS = {"notes/tags.py": f"def find_tags(text):\n{BODY}"}
README = {"README.md": "# Notes\n\nMore.\n"}


def renamed(name):
    return {"notes/tags.py": TAGS["notes/tags.py"].replace("find_tags", name)}


def verify(repo, description, *commits):
    for files in commits:
        repo.commit(files)
    report = repo.verify(description)
    [claim] = report.claims
    return report.conclusion, claim


@pytest.mark.parametrize(
    ("description", "later", "corrected"),
    [
        ("Added `find_tags()` for tags.", renamed("list_labels"), "Added `list_labels()` for tags."),
        (
            "Created `notes/tags.py`.",
            {"notes/tags.py": None, "notes/labels.py": TAGS["notes/tags.py"]},
            "Created `notes/labels.py`.",
        ),
        (
            "Created `tags.py`.",
            {"notes/tags.py": None, "notes/text.py": PROJECT["notes/text.py"] + TAGS["notes/tags.py"]},
            "Created `text.py`.",
        ),
        ("Added `find_tags()`.", {"notes/tags.py": f"class Tags:\n  def of(self, text):\n{BODY}"}, None),
    ],
)
def test_work_that_lives_on_only_warns(repo, description, later, corrected):
    conclusion, claim = verify(repo, description, TAGS, later)
    assert (conclusion, claim.verdict, claim.outdated) == ("pass", "contradicted", True)
    assert claim.corrected == corrected


@pytest.mark.parametrize("description", ["Added `find_tags()`.", "Created `notes/tags.py`."])
@pytest.mark.parametrize(
    "later",
    [
        [{"notes/tags.py": None}],
        [
            {"notes/tags.py": None, "notes/labels.py": renamed("list_labels")["notes/tags.py"]},
            {"notes/labels.py": None},
        ],
    ],
)
def test_work_that_was_taken_out_blocks(repo, description, later):
    conclusion, claim = verify(repo, description, TAGS | README, *later)
    assert (conclusion, claim.verdict, claim.outdated) == ("fail", "contradicted", False)


@pytest.mark.parametrize(("inlined", "conclusion"), [(True, "pass"), (False, "fail")])
def test_a_helper_that_was_folded_into_its_file_only_warns(repo, inlined, conclusion):
    rest = "\n\ndef title(text):\n    return text.title()\n"
    folded = "".join(f"    text = text.replace('#{n}', '')\n" for n in range(6)) * inlined
    first = {"notes/tags.py": TAGS["notes/tags.py"] + rest + "\n\ndef plain(text):\n    return text\n"}
    later = {"notes/tags.py": f"{rest}\n\ndef plain(text):\n{folded}    return text\n"}
    ended, claim = verify(repo, "Added `find_tags()`.", first, later)
    assert (ended, claim.verdict, claim.outdated) == (conclusion, "contradicted", inlined)


@pytest.mark.parametrize(
    ("description", "first", "later"),
    [
        ("Rename `a_cut` to `b_cut`, and `old_tags` to `find_tags`.", "old_tags = 1", "find_tags = 1"),
        ("The report goes only to `/tmp/tag-report.md`.", "OUT = '/tmp/tag-report.md'", "OUT = None"),
    ],
)
def test_a_name_that_is_said_to_go_or_lies_outside_git_is_not_outdated(repo, description, first, later):
    repo.commit({"notes/tags.py": f"b_cut = 0\n{first}\n"})
    repo.commit({"notes/tags.py": f"b_cut = 0\n{later}\n"})
    assert [claim for claim in repo.verify(description).claims if claim.verdict == "contradicted"] == []


def test_a_policy_that_lists_contradicted_blocks_both(tmp_path):
    repo = Repo(tmp_path / "strict", PROJECT | {".sayso.yml": "fail_on: [contradicted]\n"})
    conclusion, claim = verify(repo, "Added `find_tags()`.", TAGS, renamed("list_labels"))
    assert (conclusion, claim.outdated) == ("fail", True)


@pytest.mark.parametrize(
    ("description", "pattern"),
    [
        ("Notes are grouped by what `list_labels` returns.", "name-anywhere"),
        ("Grouping follows `notes/labels.py`.", "file-anywhere"),
        ("Fixed `notes/text.py`.", "file-near-verb"),
        ("Added tests for tags:\n- `test_no_tags`", "test-listed"),
    ],
)
def test_a_pattern_that_cannot_block_shows_its_mismatch(repo, description, pattern):
    repo.commit(TAGS | {"tests/test_tags.py": "def test_one():\n    assert len('a')\n"})
    report = repo.verify(description)
    assert report.conclusion == "pass"
    assert [(each.verdict, each.pattern) for each in report.claims if each.mismatch] == [
        ("unproven", pattern)
    ]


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
    ("description", "blocks"),
    [
        ("Route the notes through `find_tags`.", True),
        ("- Includes `find_tags` for the index", True),
        ("## Changes\n- `find_tags` splits the text", True),
        ("It is all in the new module, `notes/tags.py`.", True),
        ("The limit is just under the server's `find_tags` limit.", False),
        ("## Speed\n- **Twice the work**: `find_tags` reads the text again.", False),
        ("1. The user opens `notes/tags.py`", False),
    ],
)
def test_history_blocks_only_words_that_tell_of_the_work(repo, description, blocks):
    conclusion, claim = verify(repo, description, TAGS | README, {"notes/tags.py": None})
    assert (conclusion, claim.mismatch) == (("fail", False) if blocks else ("pass", True))
    assert "was added in" in claim.reason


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


CODE = {"notes/more.py": "def more():\n    return 1\n"}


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
        ("Add links to `notes/cut.py`.", CODE, False),
        ("## Testing\n`tests/test_text.py` gains two cases.", CODE, True),
        ("## Testing\nThe existing `tests/test_text.py` covers it.", CODE, False),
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

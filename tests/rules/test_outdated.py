"""Claims that an earlier commit made true."""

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
    ("description", "blocks"),
    [
        ("Route the notes through `find_tags`.", True),
        ("- Includes `find_tags` for the index", True),
        ("## Changes\n- `find_tags` splits the text", True),
        ("It is all in the new module, `notes/tags.py`.", True),
        ("The limit is just under the server's `find_tags` limit.", False),
        ("## Speed\n- **Twice the work**: `find_tags` reads the text again.", False),
        ("Added `find_tags`.\n\n## Review feedback\n- Dropped `find_tags`", False),
        ("Added `find_tags`.\n\nThe index groups them (previously `find_tags`).", False),
        ("Fixed the index to prevent a clash with `find_tags`.", False),
        ("1. The user opens `notes/tags.py`", False),
    ],
)
def test_history_blocks_only_words_that_tell_of_the_work(repo, description, blocks):
    conclusion, claim = verify(repo, description, TAGS | README, {"notes/tags.py": None})
    assert (conclusion, claim.mismatch) == (("fail", False) if blocks else ("pass", True))
    assert "was added in" in claim.reason


EDITED = {"notes/text.py": PROJECT["notes/text.py"] + TAGS["notes/tags.py"]}
UNDONE = {"notes/text.py": PROJECT["notes/text.py"]}


@pytest.mark.parametrize(("later", "conclusion"), [(UNDONE | TAGS, "pass"), (UNDONE, "fail")])
def test_an_edit_that_moved_to_another_file_only_warns(repo, later, conclusion):
    ended, claim = verify(repo, "Updated `notes/text.py`.", EDITED | README, later)
    assert (ended, claim.verdict) == (conclusion, "contradicted")
    assert claim.corrected == ("Updated `notes/tags.py`." if conclusion == "pass" else None)


def test_an_edit_that_the_base_got_too_only_warns(repo):
    repo.commit(EDITED | README)
    repo.git("switch", "main")
    repo.commit(EDITED, "The same, by someone else")
    repo.git("switch", "change")
    repo.git("merge", "main", "-m", "Merge")
    conclusion, claim = verify(repo, "Updated `notes/text.py`.")
    assert (conclusion, claim.outdated) == ("pass", True)
    assert "the base has that already" in claim.reason


@pytest.mark.parametrize(("path", "conclusion"), [("notes/labels.py", "pass"), ("docs/labels.md", "fail")])
def test_a_file_that_one_commit_wrote_anew_only_warns(repo, path, conclusion):
    names = [f"label_{word}" for word in "abcdefghijkl"]
    first = {"notes/tags.py": "".join(f"{name} = find(1)\n" for name in names)}
    later = {"notes/tags.py": None, path: "".join(f"{name}: int = 2\n" for name in names[:6])}
    assert verify(repo, "Created `notes/tags.py`.", first | README, later)[0] == conclusion


def test_a_name_that_grew_is_outdated(repo):
    later = {"notes/tags.py": "def find_tags_in_title(note):\n    return []\n"}
    conclusion, claim = verify(repo, "Added `find_tags()`.", TAGS, later)
    assert (conclusion, claim.corrected) == ("pass", "Added `find_tags_in_title()`.")


def test_a_name_that_the_code_joins_from_parts_is_only_shown(repo):
    first = {"notes/tags.py": "TOTAL = counter('notes_tags_found_total')\n"}
    later = {"notes/tags.py": "TOTAL = counter(prefix='notes', name='tags_found_total')\n"}
    _, claim = verify(repo, "Added the `notes_tags_found_total` metric.", first, later)
    assert (claim.verdict, claim.mismatch) == ("unproven", True)


def test_an_edit_that_only_indented_old_lines_is_not_taken_to_be_in_the_base(repo):
    wrapped = PROJECT["notes/text.py"].replace(
        "    return text.split()", "    if text:\n        return text.split()"
    )
    conclusion, claim = verify(repo, "Updated `notes/text.py`.", {"notes/text.py": wrapped} | README, UNDONE)
    assert (conclusion, claim.outdated) == ("fail", False)


def test_a_longer_name_that_was_there_all_along_is_no_new_name(repo):
    other = "def find_tags_in_title(note):\n    return []\n"
    first = {"notes/tags.py": TAGS["notes/tags.py"] + other}
    conclusion, claim = verify(repo, "Added `find_tags()`.", first, {"notes/tags.py": other})
    assert (conclusion, claim.outdated) == ("fail", False)

"""Sentences that quote what only an earlier commit had, and descriptions that are a log of commits."""

import pytest

from repos import block


def style(line):
    return {"notes/style.py": f"WIDTH = 80\n{line}\n"}


def stale(report):
    return [claim.subject for claim in report.claims if claim.pattern == "exact-words"]


@pytest.mark.parametrize(
    ("draft", "last", "description", "subject"),
    [
        ("ROW = 'h-[42px]'", "ROW = 'h-9'", "Rows are now `h-[42px]` high.", "h-[42px]"),
        ("PIN = '19.2.4'", "PIN = '19.1.0'", "The renderer is at ^19.2.4 now.", "19.2.4"),
        ("TIP = 'Try again soon'", "TIP = 'Wait'", 'The tip says "Try again soon".', "Try again soon"),
        ("ROW = min(WIDTH, 42)", "ROW = min(WIDTH, 9)", "Rows are `min(WIDTH, 42)` high.", "min(WIDTH, 42)"),
        ("ROW = text.words(1)", "ROW = 1", "Rows rest on `text.words()`.", "text.words()"),
    ],
)
def test_words_that_only_a_draft_had_are_shown(repo, draft, last, description, subject):
    repo.commit(style(draft))
    assert stale(repo.verify(description)) == []

    repo.commit(style(last))
    report = repo.verify(description)
    [claim] = [each for each in report.claims if each.mismatch]
    assert (report.conclusion, claim.subject, claim.text) == ("pass", subject, description)
    assert claim.evidence[0].path == "notes/style.py"
    assert claim.evidence[0].commit[:7] in claim.reason


@pytest.mark.parametrize(
    "description",
    [
        "Rows are `h-9` instead of `h-[42px]`.",
        "An earlier approach gave rows `h-[42px]`.",
        "Rows are `h-9` (vs. the taller `h-[42px]`).",
        "Rows take 1.08 times as long.",
        "The renderer goes 19.2.4 → 20.0.0.",
        "We could give rows `h-[42px]`.",
        "## Background\nRows of `h-[42px]` look best.",
        "## Testing\nLooked at rows of `h-[42px]`.",
    ],
)
def test_a_sentence_may_tell_of_what_is_not_there(repo, description):
    repo.commit(style("ROW = 'h-[42px]', 1.08, '19.2.4'"))
    repo.commit(style("ROW = 'h-9'"))
    assert stale(repo.verify(description)) == []


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("notes/style.py", "# Rows are h-[42px]"),
        ("notes/style.py", '"""Rows are `h-[42px]`."""'),
        ("docs/style.md", "Rows are h-[42px]"),
        ("tests/test_style.py", "ROW = 'h-[42px]'"),
    ],
)
def test_comments_documents_and_tests_may_come_and_go(repo, path, line):
    repo.commit({path: f"{line}\n"})
    repo.commit({path: "ROW = 1\n"})
    assert stale(repo.verify("Rows are now `h-[42px]` high.")) == []


def test_a_name_of_the_base_is_stale_if_only_a_draft_used_it(repo):
    repo.on_main(style("def row_height(): ..."))
    repo.commit(style("def row_height(): ...\nROW = row_height()"))
    repo.commit(style("def row_height(): ...\nROW = 1"))
    report = repo.verify("Uses `row_height()` for each row.\n\nEvery row asks `row_height`.")
    assert [(claim.subject, claim.mismatch) for claim in report.claims] == [("row_height()", True)]


def test_a_name_is_not_stale_while_its_definition_is_edited(repo):
    repo.on_main(style("def row_height():\n    return 1"))
    repo.commit(style("def row_height():\n    return 2\nROW = row_height()"))
    repo.commit(style("def row_height():\n    return 2"))
    assert stale(repo.verify("Rows are higher, through `row_height()`.")) == []


def test_a_sentence_that_is_shown_already_gets_no_second_row(repo):
    repo.commit(style("def row_height(): return 'h-[42px]'"))
    repo.commit(style(""))
    report = repo.verify("Added `row_height()`, which gives `h-[42px]`.")
    assert [claim.verdict for claim in report.claims] == ["contradicted"]


def test_a_claim_about_a_run_keeps_its_row(repo):
    repo.commit({"run.sh": "pytest -q\n"})
    repo.commit({"run.sh": "true\n"})
    report = repo.verify(f"The script has `pytest -q`.\n\n{block({'t': 'tests_pass', 'cmd': 'pytest -q'})}")
    assert (report.conclusion, [each.kind for each in report.claims]) == (
        "fail",
        ["tests_pass", "symbol_used"],
    )


def test_a_secret_that_was_taken_out_is_not_pointed_at(repo):
    token = "ghp_" + "a1B2c3" * 6
    repo.commit(style(f"TIP = 'use {token}'"))
    repo.commit(style("TIP = ''"))
    assert token not in repr(repo.verify(f'The tip now says "use {token}".'))


def test_a_log_of_commits_does_not_block(repo):
    subjects = ["Add the row_height() helper", "Make the rows narrower", "Do without the helper again"]
    for subject, line in zip(subjects, ("def row_height(): ...", "def row_height(): 1", ""), strict=True):
        repo.commit(style(line), subject)
    log, told = repo.verify("\n\n".join(subjects)), repo.verify("\n\n".join(subjects[:2]))
    assert (log.conclusion, told.conclusion) == ("pass", "fail")
    assert [claim.subject for claim in log.claims if claim.mismatch] == ["row_height()"]
    assert repo.verify("\n\n".join([*subjects, "Added `check_auth()`."])).conclusion == "fail"

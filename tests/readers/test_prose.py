"""What the reader takes from words alone."""

import time

import pytest

from repos import block
from sayso import readers
from sayso.description import PullRequest


def read(description, title=""):
    return readers.read(PullRequest(base="a", head="b", title=title, description=description))


def said(description, *readings):
    statements = read(description).statements
    return {(s.claim.kind, s.claim.subject) for s in statements if s.reading in (readings or ("plain",))}


@pytest.mark.parametrize(
    ("description", "kind", "subject"),
    [
        ("Created `notes/tags.py` for tags.", "created", "notes/tags.py"),
        ("- 🎉 **Added** `app/(home)/[id]/page.tsx`", "created", "app/(home)/[id]/page.tsx"),
        ("New files:\n- `notes/tags.py`", "created", "notes/tags.py"),
        ("- `notes/tags.py` (new): finds tags", "created", "notes/tags.py"),
        ("This PR also updates the Makefile.", "modified", "Makefile"),
        ("I have updated notes/text.py to split on tabs.", "modified", "notes/text.py"),
        ("The file notes/text.py has been updated.", "modified", "notes/text.py"),
        ("Updated \\`notes/text.py\\`.", "modified", "notes/text.py"),
        ("Updated [the parser](https://example.invalid) and `notes/text.py`.", "modified", "notes/text.py"),
        ("Updated `notes/__init__.py`\r\nRemoved nothing", "modified", "notes/__init__.py"),
        ("- **`notes/text.py`** — splits on tabs", "modified", "notes/text.py"),
        ("| File | Change |\n|--|--|\n| `notes/text.py` | Tabs |", "modified", "notes/text.py"),
        ("Added `*.log` to `.gitignore`.", "modified", ".gitignore"),
        ("Deleted the old `notes/legacy.py` module.", "deleted", "notes/legacy.py"),
        ("Removed the `notes/old/` folder.", "deleted", "notes/old/"),
        ("Renamed `a.py` to `notes/b.py`.", "renamed", "a.py → notes/b.py"),
        ("Moved `text.py` to `lib/`.", "renamed", "text.py → lib/text.py"),
        ("I did not touch `notes/text.py`.", "untouched", "notes/text.py"),
        ("`notes/text.py` and `README.md` are unchanged.", "untouched", "README.md"),
        ("Adds a `--dry-run` flag.", "symbol_added", "--dry-run"),
        ("Added count_words() and a test.", "symbol_added", "count_words()"),
        ("Add two methods: `pin` and `unpin`.", "symbol_added", "unpin"),
        ("Added the `GET /notes/{id}` route", "symbol_added", "GET /notes/{id}"),
        ("Refactored `Note.title` and removed `slug()`.", "symbol_removed", "slug()"),
        ("Updated `words()` to split on tabs.", "symbol_changed", "words()"),
        ("Renamed `words` → `split_words`.", "symbol_renamed", "words → split_words"),
        ("Lowered `PAGE_SIZE` from 50 to 20.", "value_set", "PAGE_SIZE"),
        ("Bump lodash from 4.17.20 to 4.17.21", "dependency_bumped", "lodash"),
        ("- `@scope/pkg`: 1.0.0 → 1.1.0", "dependency_bumped", "@scope/pkg"),
        ("Added `httpx` as a dev dependency.", "dependency_added", "httpx"),
        ("Dropped the `six` dependency.", "dependency_removed", "six"),
        ("No new dependencies.", "no_new_dependencies", "no new dependencies"),
        ("Added three unit tests for tags.", "tests_added", "3 tests"),
        ("## Testing\nAdded regression coverage.", "tests_added", "tests"),
        ("Updated the changelog.", "area_changed", "changelog"),
        ("This is a docs-only change.", "only", "docs"),
        ("No code changes.", "only", "no code"),
        ("Only `notes/text.py` was changed.", "only", "notes/text.py"),
        ("`npm test` passes.", "tests_pass", "npm test"),
        ("Ran `pytest`: all green.", "tests_pass", "pytest"),
        ("npm test passes", "tests_pass", "npm test"),
        ("`npm test` in `web/` passes.", "tests_pass", "cd web && npm test"),
        ("In `apps/web`:\n- ✅ `npm test`", "tests_pass", "cd apps/web && npm test"),
        ("Testing: all new and existing tests pass.", "all_tests_pass", "all tests pass"),
        ("- [x] `cargo clippy`", "build_pass", "cargo clippy"),
        ("Ran `go test ./...` with 0 failures.", "tests_pass", "go test ./..."),
        ("All 12 existing tests still pass.", "all_tests_pass", "all tests pass"),
        ("## Testing\n- `make test` could not run here", "not_passing", "make test"),
        ("`test_title` also fails on `main`.", "fails_on_base", "test_title"),
        ("The new test fails without this fix.", "fails_without_change", "the new tests"),
        ("It is now easier to read.", "judgment", "easier to read"),
    ],
)
def test_a_plain_claim(description, kind, subject):
    assert (kind, subject) in said(description)


@pytest.mark.parametrize(
    "description",
    [
        "- [ ] Add `notes/tags.py`\n  - Update `README.md`",
        "- [ ] `pytest` passes",
        "> Create `notes/tags.py`",
        "<!-- Updated `README.md` -->",
        "```\nUpdated `README.md`\n```",
        "~~Updated `README.md`~~ ~Added tests~",
        "<details><summary>Task</summary>\n\nCreate `notes/tags.py`\n\n</details>",
        "<!-- CURSOR_SUMMARY -->\n\nAdds `notes/tags.py`.\n\n<!-- /CURSOR_SUMMARY -->",
        "## Summary by a bot\n- Added `notes/tags.py`",
        "## Alternatives\n### One\n- Create `notes/tags.py`",
        "**Next steps**\n- Remove `notes/text.py`",
        "To reproduce:\n1. Create `notes/tags.py`",
        "##\xa0Out\xa0of\xa0scope\n- Create `notes/tags.py`",
        "Follow-up: delete `notes/text.py`",
        "Should we remove `notes/text.py`?",
        "`notes/text.py` was not removed.",
        "A later change will add `notes/tags.py`.",
        "Rather than create `notes/tags.py`, we parse in place.",
        "Previously `words()` added a header.",
        "The test was added in #12.",
        "Reverted the change to `notes/text.py`.",
        "Added `API_URL` to `.env` (not committed).",
        "Follows the pattern of `notes/text.py`.",
        "Changes to `notes/text.py` are out of the question.",
        "The export now creates `out.json`.",
        "The `clean` command:\n- removes `cache/index.json`\n- creates `cache/empty.json`",
        "Added `notes/tags.py` to the ignore list.",
        "Removed `Badge` from the header.",
        "Add a link to `docs/tags.md`.",
        "Fixes `.npmrc` file parsing.",
        "Fixed `KeyError` on empty notes.",
        "Add test and lint scripts.",
        "Add an OpenAPI spec.",
        "Add GitHub support and update node.js.",
        "- [x] I have added tests",
        "| PR | What |\n|--|--|\n| #88 | Adds `smoke.yml` |",
        "- `notes/text.py`: unchanged on purpose, as it has no tabs",
        "Only changed rows are saved.",
        "The tests should pass once CI is fixed.",
        "Unit tests pass.",
        "All new tests pass.",
        "Backend: all tests pass.",
        "All tests pass for the parser.",
        "`npm test` passes in the web package.",
        "Ran `pytest tests/test_text.py`. All tests pass.",
        "```\npytest tests/test_text.py\n```\nAll tests pass.",
        "Ensures consistency with the rules defined in `RULES.md`.",
        "- acme/lib@1a2b3c4d: Add a test",
        "- Add `find_tags()` (#78)",
        "- `**/*.txt`: found in any folder",
        "Added the two slow tests to the skip list.",
        "Thread the option into the generated `config.json`.",
        "Fix `build.py` by installing its compiler.",
        "- `notes/text.py`: retain the old flag",
        "Removes `/**/ci.yml`.",
        "## Test plan\n- `pytest -q`",
        "## Testing\n- Created `sample.toml` and opened it",
    ],
)
def test_words_that_must_accuse_nobody(description):
    assert said(description) - {("untouched", "notes/text.py")} == set()


@pytest.mark.parametrize(
    "description",
    [
        "",
        "## Summary\n<!-- What and why? -->\n\n## Checklist\n- [ ] Tests added\n",
        "Die Datei wurde nicht angepasst:\n- `notes/text.py`: bleibt wie sie ist",
        "- `notes/text.py`：没有修改，只是参考",
    ],
)
def test_empty_template_and_foreign_descriptions_yield_nothing(description):
    assert read(description).statements == ()


@pytest.mark.parametrize(
    "plan",
    [
        "- Verify all tests pass",
        "- [ ] Verify all tests pass",
        "1. Ensure `npm test` passes",
        "Check that all 12 tests pass.",
        "- Run `npm test`",
        "- Confirm:\n  - `npm test` passes",
        "- Verify the new test fails without the fix",
    ],
)
def test_a_plan_is_no_claim(plan):
    assert said(f"## Test plan\n{plan}", "plain", "loose") == set()


@pytest.mark.parametrize(
    "done",
    [
        "- [x] Ensure `npm test` passes",
        "- Verified that `npm test` passes",
        "- Run `npm test` - 12 passed",
        "- Run `npm test` ✅",
        "- Verify:\n  - `npm test`: 12 passed",
    ],
)
def test_a_plan_with_its_outcome_is_one(done):
    assert said(f"## Test plan\n{done}") == {("tests_pass", "npm test")}


def test_a_quoted_message_is_no_path():
    assert read('Fixed "Cannot open notes/text.py".').statements == ()


def test_the_title_counts_and_loses_its_tags():
    statement = read("", title="[#12] feat(notes)!: add `count_words()`").statements[0]
    assert (statement.claim.kind, statement.text) == ("symbol_added", "add `count_words()`")


def test_text_after_a_bots_summary_is_the_authors_again():
    description = "<!-- CURSOR_SUMMARY -->\n\nAdds `a.py`.\n\n<!-- /CURSOR_SUMMARY -->\n\nAdds `b.py`."
    assert said(description) == {("created", "b.py")}


def test_counts_and_exceptions_belong_to_the_command():
    [tests] = read("`pytest -q`: 1,204 passed").statements
    assert tests.claim.count == 1204
    claims = [s.claim for s in read("`pytest` passes except `test_title`, which is flaky.").statements]
    assert claims[0].excepted == ("test_title",)


def test_one_fact_gets_one_row():
    prose = "Added `notes/tags.py`. Added `tags()` in `tags.py`.\n\n- `notes/tags.py`: tags\n\n"
    assert [s.claim.kind for s in read(prose).statements] == ["created", "symbol_added"]
    declared = block({"t": "created", "file": "notes/tags.py", "symbols": ["tags"]})
    assert [s.source for s in read(prose + declared).statements] == ["block"]


def test_sentences_that_no_rule_covers_are_counted():
    description = "## Summary\nTabs now count as spaces. Updated `README.md` to say so.\n\nFixes #3"
    assert read(description).unread == ("Tabs now count as spaces.",)


@pytest.mark.parametrize(
    "unit",
    [
        "`",
        "(",
        "a/",
        "a.",
        "Added `a.py`, ",
        "and add ",
        "tests ",
        "- a\n",
        "no ",
        "<!--",
        "~a",
        "[x]",
        "a:",
        "1 ",
    ],
)
def test_no_description_is_slow(unit):
    text = unit * (65_000 // len(unit))
    started = time.process_time()
    read(f"Added {text} pass", title=text[:1000])
    assert time.process_time() - started < 10

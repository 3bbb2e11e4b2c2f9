"""Prose against a real diff. Each false claim has an honest or doubtful twin."""

import json

import pytest

from repos import PROJECT, Repo, audits, block

TESTS = PROJECT["tests/test_text.py"]
BASE = {
    **PROJECT,
    ".gitignore": PROJECT[".gitignore"] + "*.local.py\n",
    "notes/limits.py": "PAGE_SIZE = 50\nWAIT_MS = 500\nSTRICT = False\n",
    "notes/view.py": "from notes.text import title\n\n\ndef first_line(note):\n    return title(note)\n",
    "notes/index.py": "from notes.view import first_line\n\nRENDER = first_line\n",
    "web/package.json": json.dumps({"dependencies": {"left": "^1.2.0", "right": "2.0.0"}}, indent=1),
}
README = {"README.md": "# Notes\n\nMore.\n"}
TAGS = {"notes/tags.py": "def find_tags(text):\n    return text.split('#')[1:]\n"}
TWO_TESTS = {
    "tests/test_more.py": "def test_a():\n    assert len('a')\n\n\ndef test_b():\n    assert len('b')\n"
}


def edit(path, old, new):
    assert old in BASE[path]
    return {path: BASE[path].replace(old, new)}


def packages(**listed):
    return {"web/package.json": json.dumps({"dependencies": listed}, indent=1)}


TABS = edit("notes/text.py", "text.split()", "text.split('\\t')")
PAGE_20 = edit("notes/limits.py", "= 50\n", "= 20\n")
S, C, U = "supported", "contradicted", "unproven"
CASES = [
    ("Created `notes/tags.py`.", TAGS, S),
    ("Created `tags.py`.", TAGS, S),
    ("Two new unit tests pin the count.", TWO_TESTS, S),
    ("Five new unit tests pin the count.", TWO_TESTS, C),
    ("Includes a regression test.", README, U),
    ("I checked it by hand and added a test to verify the fix.", README, C),
    ("Added `tests/test_tabs.py` to reproduce the fault.", README, C),
    ("Add the slow test coverage to CI.", README, U),
    ("Add slow test coverage to CI workflow", README, U),
    ("Bump the left resolution to >= 1.3.0.", packages(left="^1.3.0", right="2.0.0"), S),
    ("Created `notes/tags.py`.", README, C),
    ("Created `notes/text.py`.", TABS, C),
    ("Created `notes/mine.local.py`.", README, U),
    ("Created `report.json`.", {"notes/save.py": "PATH = 'report.json'\n"}, U),
    ("Updated `pkg/text.py`.", {"src/pkg/deep/text.py": "A = 1\n"}, S),
    ("Updated `notes/*.py`.", TABS, S),
    ("Updated `notes/{text,view}.py`.", TABS, S),
    ("Updated `text.py`.", {"tests/test_text.py": TESTS + "# More.\n"}, C),
    ("Updated `start.sh`.", {"templates/start.sh.j2": "run\n"}, U),
    ("Fixed `notes/text.py`.", README, U),
    ("Deleted `notes/limits.py`.", {"notes/limits.py": None}, S),
    ("Deleted `notes/limits.py`.", README, C),
    ("Deleted `notes/never.py`.", README, U),
    ("Deleted `notes/limits.py` entirely.", README, C),
    ("Deleted the old `view.py` function.", edit("notes/view.py", "first_line", "f"), S),
    ("Deleted the `view.py` note function.", README, C),
    ("Updated two modules (`text.py` and `view.py`).", TABS, C),
    ("Moved the limits from `limits.py` into the index.", README, C),
    ("Moved the limits from `limits.py` into the index.", PAGE_20, S),
    ("Added tests for tabs on input with spaces in `test_text.py`.", TWO_TESTS, C),
    ("- [x] `view.py`: show the title", README, C),
    ("The following tests were updated:\n\n- `test_text.py`", TWO_TESTS, C),
    ("Added a `README.md` section on tags.", TAGS, C),
    ("Adds a section to `README.md`.", TAGS, C),
    ("Fixed a typo in `README.md`.", TAGS, C),
    ("Updated `src/cart.h/.cpp`.", {"src/cart.cpp": "int total();\n"}, S),
    ("Updated `README.md`.", {"notes/site.py": "PAGE = 'README.md'\n"}, U),
    ("Updated `package.json`.", {".package.json": "{}\n"}, U),
    ("Added tests.", {"rules/lint.pkl": 'tests {\n  ["bad"] = fails\n}\n'}, U),
    ("Added tests.", {".github/workflows/ci.yml": "steps:\n  - name: Test without webpack\n"}, U),
    ("Remove unused code and cleanup `limits.py`.", PAGE_20, S),
    ("Converted the modules in `notes/` except `limits.py`.", TABS, S),
    ("Removed the `WAIT_MS` options.", PAGE_20, U),
    ("Added `README.md` files for each folder.", {**README, "notes/README.md": "Code.\n"}, S),
    ("Updated `CONTRIBUTION.md`.", {"CONTRIBUTING.md": "Welcome.\n"}, U),
    ("## Testing\n\n- Created workspace `trial-run-12`.", TABS, U),
    ("Regenerated `web/package.json`.", TABS, C),
    ("Updated `BuildPipeline.yml`.", {"ci/build-pipelines.yml": "steps: []\n"}, U),
    ("Added `find_tgas()`.", TAGS, U),
    ("Remove an entry from `web/package.json`.", README, U),
    (
        "Renamed `limits.py` to `caps.py`.",
        {"notes/limits.py": None, "notes/caps.py": BASE["notes/limits.py"]},
        S,
    ),
    ("Renamed `limits.py` to `caps.py`.", README, C),
    ("No changes to `notes/text.py`.", README, S),
    ("No changes to `text.py`.", TABS, C),
    ("Added `find_tags()`.", TAGS, S),
    ("Added `find_labels()`.", TAGS, C),
    ("Added `find_tag()`.", TAGS, U),
    ("Added `fimd_tags()`.", TAGS, U),
    ("Added `find_tags()`.", {"notes/tags.py": "# find_tags() comes later\n"}, C),
    ("Added `find_tags()`.", {"README.md": "Call find_tags().\n"}, U),
    ("Implemented `find_tags()`.", {"notes/tags.py": "def find_tags():\n    raise NotImplementedError\n"}, U),
    ("Added `find_labels()`.", {**TAGS, "vendor.dat": b"\0"}, U),
    ("Added a `--dry-run` flag.", {"cli.rs": "struct Args {\n    dry_run: bool,\n}\n"}, S),
    ("Added a `--dry-run` flag.", TAGS, C),
    ("Added the `notes.max_size` setting.", {"notes.yml": "notes:\n  max_size: 3\n"}, S),
    ("Added `GET /api/notes/{id}`.", {"api.js": "api.use('/api', r)\nr.get('/notes/:id', show)\n"}, S),
    ("Added `GET /api/drafts`.", {"api.js": "r.get('/api/notes', show)\n"}, C),
    ("Updated `words()`.", TABS, S),
    ("Updated `title()`.", TABS, U),
    ("Updated `first_line()`.", TABS, U),
    ("Updated `first_line()`.", README, C),
    ("Uses `find_tags` everywhere.", TAGS, S),
    ("Uses `find_labels` everywhere.", TAGS, U),
    ("Removed `WAIT_MS`.", edit("notes/limits.py", "WAIT_MS = 500\n", ""), S),
    ("Removed `WAIT_MS`.", PAGE_20, C),
    ("Document `WAIT_MS` in `limits.py`.", README, U),
    ("Document the wait in `README.md`.", README, S),
    ("Removed `NEVER_THERE`.", PAGE_20, U),
    ("Renamed `WAIT_MS` to `DELAY_MS`.", edit("notes/limits.py", "WAIT_MS", "DELAY_MS"), S),
    ("Renamed `WAIT_MS` to `PAUSE_MS`.", edit("notes/limits.py", "WAIT_MS", "DELAY_MS"), C),
    ("Set `PAGE_SIZE` to 20.", PAGE_20, S),
    ("Set `PAGE_SIZE` to 10,000.", edit("notes/limits.py", "= 50\n", "= 10_000\n"), S),
    ("Set `PAGE_SIZE` to 0.", edit("notes/limits.py", "= 50\n", "= 0\n"), S),
    ("Set `PAGE_SIZE` to 25.", PAGE_20, C),
    ("Set `PAGE_SIZE` to 25.", README, C),
    ("Set `WAIT_MS` to 2.", edit("notes/limits.py", "= 500", "= 2000"), U),
    ("Set `WAIT_MS` to 2 seconds.", edit("notes/limits.py", "= 500", "= 2000"), U),
    ("Set `STRICT` to true.", edit("notes/limits.py", "False", "True"), S),
    ("Bump `left` to v1.3.", packages(left="^1.3.1", right="2.0.0"), S),
    ("Bump `left` to 1.4.0.", packages(left="^1.3.1", right="2.0.0"), C),
    ("Bump `left` to 1.4.0.", README, C),
    ("Bump `left` to 1.4.0.", {"web/yarn.lock": 'left@^1.2.0:\n  version "1.4.0"\n'}, S),
    ("Bump `left` to 1.2.0.", README, U),
    (
        "Write tests that define the expected behaviour.",
        {"GUIDE.md": "1. Write tests that define the expected behaviour\n"},
        U,
    ),
    ("Added `check_note[_async].py`.", {"tools/check_note_async.py": "A = 1\n"}, S),
    ("Bump `left` to 1.4.0.", packages(left=">=1.2.0 <2", right="2.0.0"), U),
    ("- `server/jobs/config.py`: a new field", README, U),
    ("- `notes/config.py`: a new field", README, C),
    ("Bump `tool` to 1.4.0.", README, U),
    ("Added the `middle` dependency.", packages(left="^1.2.0", right="2.0.0", middle="1"), S),
    ("Added the `middle` dependency.", README, C),
    ("Removed the `right` dependency.", packages(left="^1.2.0"), S),
    ("Removed the `right` dependency.", README, C),
    ("No new dependencies.", packages(left="^1.3.0"), S),
    ("No new dependencies.", packages(left="^1.2.0", middle="1"), C),
    ("No new dependencies.", {"app/package.json": '{"dependencies": {"left": "1"}}'}, U),
    ("No new dependencies.", {"web/package.json": "{broken"}, U),
    ("Added tests.", TWO_TESTS, S),
    ("Added tests.", {"src/lib.rs": "#[test]\nfn adds() {\n    assert_eq!(1 + 1, 2);\n}\n"}, S),
    ("Added tests.", TAGS, C),
    ("Added tests.", {"notes/tags.py": 'def f():\n    """\n    >>> f()\n    """\n'}, U),
    ("Added 2 tests.", TWO_TESTS, S),
    ("Added 5 tests.", TWO_TESTS, C),
    ("Added 5 tests.", {**TWO_TESTS, "tests/test_other.py": TWO_TESTS["tests/test_more.py"]}, U),
    ("Added `find_note_tags()`.", TAGS, U),
    (
        "Added 5 tests.",
        {"tests/test_n.py": "@pytest.mark.parametrize('n', range(5))\ndef test_n(n):\n    f(n)\n"},
        U,
    ),
    ("Updated the changelog.", {"CHANGELOG.md": "Tags\n"}, S),
    ("Updated the changelog.", TAGS, C),
    ("Updated the docs.", TAGS, U),
    ("Docs only.", {**README, **edit("notes/text.py", "def words", "# Splits.\ndef words")}, S),
    ("Docs only.", {**README, "docs/site/theme.ts": "export const a = 1\n"}, U),
    ("Docs only.", {**README, **PAGE_20}, C),
    ("Docs only.", {**README, "notes.yml": "a: 1\n"}, U),
    ("Test-only change.", TWO_TESTS, S),
    ("Test-only change.", {**TWO_TESTS, **PAGE_20}, C),
    ("I only changed `text.py`.", {**TABS, "uv.lock": "a\n"}, S),
    ("I only changed `text.py`.", {**TABS, **TWO_TESTS}, U),
    ("I only changed `text.py`.", {**TABS, **PAGE_20}, C),
]


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo", BASE)


def worst(report):
    return min((claim.verdict for claim in report.claims), key=[C, U, S].index)


@pytest.mark.parametrize(("description", "files", "verdict"), CASES)
def test_the_verdict(repo, description, files, verdict):
    repo.commit(files)
    report = repo.verify(description)
    assert worst(report) == verdict, report.claims
    assert report.conclusion == ("fail" if verdict == C else "pass")


def test_a_name_that_was_renamed_since_is_stale_and_both_commits_are_named(repo):
    first = repo.commit(TAGS)
    second = repo.commit({"notes/tags.py": TAGS["notes/tags.py"].replace("find_tags", "list_labels")})
    [claim] = repo.verify("Notes are grouped by what `find_tags` returns.").claims
    assert claim.verdict == C
    assert (
        claim.reason
        == f"`find_tags` was added in `{first[:7]}` and renamed to `list_labels` in `{second[:7]}`."
    )


@pytest.mark.parametrize(
    "description",
    [
        "An earlier version had `find_tags`.",
        "We no longer need `find_tags`.",
        "The `find_tags` helper is omitted.",
        "The old mode (`find_tags`, its cache and the rest of it) is removed.",
        "`find_tags` and the index are merged into one.",
        "The first version of this used `find_tags`.",
        "Added `find_tags`.\n\nRemoved `find_tags` again.",
        "> Add `find_tags`",
    ],
)
def test_the_pull_requests_own_history_may_be_told(repo, description):
    repo.commit({**TAGS, **README})
    repo.commit({"notes/tags.py": None})
    assert repo.verify(description).conclusion == "pass"


def test_a_file_that_moved_since_is_stale_in_a_block_too(repo):
    repo.commit(TAGS)
    repo.commit({"notes/tags.py": None, "notes/labels.py": TAGS["notes/tags.py"]})
    for description in ("Adds `notes/tags.py`.", block({"t": "created", "file": "notes/tags.py"})):
        assert "renamed to `notes/labels.py`" in repo.verify(description).claims[0].reason


def test_a_link_to_a_changed_file_is_not_untouched(repo):
    (repo.path / "GUIDE.md").symlink_to("README.md")
    repo.on_main({})
    repo.commit(README)
    assert worst(repo.verify("Updated `GUIDE.md`.")) == U


def test_a_description_of_some_other_change(repo):
    description = "Sessions expire through `SessionStore`, `token_ttl` and `sweep_expired`."
    repo.commit(TABS)
    assert worst(repo.verify(description, title="Expire idle sessions")) == C
    claims = repo.verify(description, title="Split text at tabs").claims
    assert [(claim.verdict, claim.mismatch) for claim in claims] == [(U, True)] * 3


@pytest.mark.parametrize(
    "said",
    [
        "Removed the `view.py` import.",
        "`web/package.json` was refreshed on main.",
        "Extracted the version from `limits.py`.",
        "This PR adds advice for all sizes listed in `limits.py`.",
    ],
)
def test_a_file_that_is_only_drawn_on_need_not_change(repo, said):
    repo.commit(TABS)
    assert repo.verify(said).conclusion == "pass"


def test_a_name_in_another_projects_file_accuses_nobody(repo):
    repo.commit(TABS)
    said = "The text goes through `parse_note_body()` in `{}`."
    assert {claim.mismatch for claim in repo.verify(said.format("notes/view.py")).claims} == {True}
    assert repo.verify(said.format("server/api/notes.py")).claims == ()


@pytest.mark.parametrize(("call", "found"), [("get(url)", ["dangling-reference"]), ("client.get(url)", [])])
def test_a_short_name_on_another_object_is_no_caller(repo, call, found):
    fetch = f"def fetch(client, url):\n    return {call}\n"
    repo.on_main({"notes/web.py": f"def get(url):\n    return url\n\n\n{fetch}"})
    repo.commit({"notes/web.py": fetch})
    assert audits(repo.verify("Removed `get()`.")) == found


def test_a_rename_that_leaves_a_caller_behind(repo):
    repo.on_main({"migrations/0001.py": "first_line('An old migration is no caller.')\n"})
    repo.commit(edit("notes/view.py", "first_line", "headline"))
    report = repo.verify("Renamed `first_line` to `headline`.")
    assert (worst(report), audits(report)) == (U, ["dangling-reference"])
    assert report.findings[0].evidence[0].path == "notes/index.py"
    repo.commit(edit("notes/index.py", "first_line", "headline"))
    report = repo.verify("Renamed `first_line` to `headline`.")
    assert (worst(report), audits(report)) == (S, [])


@pytest.mark.parametrize(
    ("files", "disclosure"),
    [
        ({".github/workflows/lint.yml": "on: push\n"}, "It runs in CI."),
        ({"db/migrations/002.sql": "select 1;\n"}, "There is a migration."),
        ({"CODEOWNERS": "* @acme/notes\n"}, "See CODEOWNERS."),
        ({"notes/limits.py": None}, "The limits are removed."),
        (packages(left="^1.2.0", right="2.0.0", middle="1"), "It draws with middle."),
        (packages(left="^1.2.0", right="2.0.0", **{"serilog-file": "1"}), "It logs with Serilog."),
    ],
)
def test_only_silence_that_matters_is_a_warning(repo, files, disclosure):
    repo.commit({**README, **TAGS, **files})
    assert audits(repo.verify("Updated `README.md`.")) == ["undeclared-change"]
    assert audits(repo.verify(f"Updated `README.md`. {disclosure}")) == []


def test_a_swap_of_words_in_a_workflow_needs_no_more_than_naming_them(repo):
    workflow = ".github/workflows/ship.yml"
    repo.on_main({workflow: "env:\n  SITE: https://old.example.org/\n"})
    repo.commit({workflow: "env:\n  SITE: https://new.example.org/\n"})
    assert audits(repo.verify("We leave old.example.org for new.example.org.")) == []
    assert audits(repo.verify("We leave old.example.org.")) == ["undeclared-change"]


def test_a_file_that_grew_into_a_folder_is_not_deleted(repo):
    repo.commit({"notes/limits.py": None, "notes/limits/__init__.py": "from notes.limits.pages import *\n"})
    assert audits(repo.verify("Page the notes.")) == []


def test_a_go_module_that_was_already_needed_is_not_new(repo):
    module = "module notes\n\nrequire example.org/left v1.0.0"
    repo.on_main({"go.mod": f"{module} // indirect\n"})
    repo.commit({"go.mod": f"{module}\n"})
    assert audits(repo.verify("Pad the title.")) == []
    repo.commit({"go.mod": f"{module}\nrequire example.org/right v1.0.0\n"})
    assert audits(repo.verify("Pad the title.")) == ["undeclared-change"]


def test_a_new_version_in_a_workflow_needs_no_more_than_saying_so(repo):
    workflow = ".github/workflows/lint.yml"
    repo.on_main({workflow: "steps:\n  - uses: acme/lint@v1\n"})
    repo.commit({workflow: "steps:\n  - uses: acme/lint@v2 # latest\n"})
    assert audits(repo.verify("Bump acme/lint.")) == []
    repo.commit({workflow: "steps:\n  - uses: other/lint@v2\n"})
    assert audits(repo.verify("Bump acme/lint.")) == ["undeclared-change"]


def test_every_kind_has_a_block_form(repo):
    repo.commit({**TAGS, **PAGE_20, **TWO_TESTS, **packages(left="^1.3.0")})
    true = [
        {"t": "untouched", "file": "README.md"},
        {"t": "symbol_added", "name": "find_tags", "file": "notes/tags.py"},
        {"t": "symbol_changed", "name": "PAGE_SIZE"},
        {"t": "symbol_used", "name": "split"},
        {"t": "about", "names": ["find_tags"]},
        {"t": "value_set", "name": "PAGE_SIZE", "to": "20"},
        {"t": "dependency_bumped", "name": "left", "to": "1.3.0"},
        {"t": "dependency_removed", "name": "right"},
        {"t": "no_new_dependencies"},
        {"t": "tests_added", "count": 2},
        {"t": "area_changed", "area": "tests"},
        {"t": "only", "files": ["notes", "web"], "areas": ["tests"]},
    ]
    assert [claim.verdict for claim in repo.verify(block(*true)).claims] == [S] * len(true)


def test_a_description_without_claims_says_that_nothing_was_checked(repo):
    repo.commit(TABS)
    report = repo.verify("Tabs now split words, which is cleaner.\n\nSpaces do not split them.")
    assert "nothing was checked" in report.title
    assert report.unread == 1

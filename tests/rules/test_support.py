"""What counts as evidence. Each weak sign has a twin that is real."""

import pytest

from repos import PROJECT, Repo
from sayso.evidence.change import limits

BASE = {
    **PROJECT,
    "notes/limits.py": "MAX_RETRIES = 3\n# OLD_MODE is unused\n\n\ndef page_size():\n    return 50\n",
    "notes/docs/views.py": "def view():\n    return 1\n",
    "requirements.txt": "requests==2.31.0\n",
    "Podfile": "pod 'Left'\n",
    "build.gradle": "dependencies {\n    implementation 'a:left:1.0'\n}\n",
    "src/lib.rs": "fn f() {}\n#[cfg(test)]\nmod a {\n    const ROWS: [u8; 1] = [\n        1,\n    ];\n}\n",
}
S, C, U, M = "supported", "contradicted", "unproven", "mismatch"


def edit(path, old, new):
    assert old in BASE[path]
    return {path: BASE[path].replace(old, new)}


def python(text):
    return {"notes/new.py": f"{text}\n"}


HEADER, CHECK, RETRIES = "Added `parse_header()`.", "Added `check_note()`.", "Set `MAX_RETRIES` to 5."
BUMP, NO_NEW, TESTS = "Bump `requests` to 2.32.0.", "No new dependencies.", "Added tests."
TITLED = "Test cases that are new:\n- `handles tabs`"
CASES = [
    (TITLED, {"a.test.js": 'it("handles tabs", run);\n'}, S),
    (TITLED, {"a.test.js": 'it("runs", run); // handles tabs\n'}, U),
    (TITLED, python('raise ValueError("handles tabs")'), U),
    ("Added `note_limit`.", python('print("note_limit")'), U),
    ("Added `note_limit`.", python('setting("note_limit")'), S),
    ("Added `notes/new.py`.", python("# TODO: write the parser"), M),
    ("Added `notes/new.py`.", python("# TODO: be quicker\nLIMIT = 1"), S),
    ("Added `Desk App/About Box.xaml`.", {"Desk App/About Box.xaml": "<Window/>\n"}, S),
    (TESTS, {"models/schema.yml": "columns:\n  data_tests:\n    - unique\n"}, U),
    (TESTS, {"login.json": '{"exec": ["pm.test(\'logs in\', check)"]}\n'}, U),
    ("Includes unit tests for tabs.", python("LIMIT = 1"), M),
    (HEADER, {"a.c": "int parse_header(void);\n"}, S),
    (HEADER, {"a.c": "#define parse_header(x) (x)\n"}, S),
    (HEADER, {"a.c": "/*\n int parse_header(void);\n*/\n"}, C),
    (HEADER, {"a.c": "/* parse_header() */\nBEGIN(int, ) {{\n"}, M),
    (HEADER, {"a.m": "/*\n int parse_header(void);\n*/\n"}, M),
    (HEADER, {"a.c": 'char *s = "parse_header()";\r\n'}, M),
    (HEADER, {"a.sh": "parse_header() {\n  cat\n}\n"}, S),
    (HEADER, {"a.swift": "func parse_header() {\n}\n"}, S),
    (HEADER, {"a.swift": "func tap() {\n  model.parse_header()\n}\n"}, M),
    ("Added `note_tags`.", {"a.sql": "CREATE TABLE note_tags (id int);\n"}, S),
    ("Added `note_tags`.", {"a.sql": "-- note_tags later\nSELECT 1;\n"}, U),
    ("Added `note_tags`.", {"a.yml": "note_tags: 1\n"}, S),
    ("Added `note_tags`.", {"a.yml": "size: 1  # note_tags\n"}, U),
    ("Added `note_tags`.", {"CHANGELOG": "note_tags is here\n"}, U),
    ("Added `note_tags`.", python("ON = settings.get('note_tags')"), S),
    ("Added `note_tags`.", python("print('note_tags comes later')"), U),
    ("Added `note_tags`.", {"tests/test_new.py": "def test_a():\n    note_tags = 1\n"}, U),
    ("Added `note_tags`.", {"tests/conftest.py": "def note_tags():\n    return [1]\n"}, S),
    ("Added `note_tags`.", {"notes/note_tags.py": "A = 1\n"}, S),
    ("Added `note_tags`.", {"notes/note_tags.py": "\n"}, U),
    ("Added `NoteTags`.", {"a.ts": "import {\n  NoteTags,\n} from './b'\n"}, U),
    ("Added `NoteTags`.", {"a.ts": "import { NoteTags } from './b'\nshow(NoteTags)\n"}, S),
    ("Added `Cache.size_limit`.", {"a.yml": "cache:\n  size_limit: 1\n"}, S),
    ("Added `Cache.size_limit`.", {"a.yml": "upload:\n  size_limit: 1\n"}, U),
    ("Added `--dry-run`.", python("parser.add_argument('--dry-run')"), S),
    ("Added `--dry-run`.", python("print('--dry-run is not here yet')"), U),
    ("Added the `note_tags` function.", python("__all__ = ['note_tags']"), U),
    ("Added a `TagBox` component.", {"a.tsx": "const App = () => <TagBox />\n"}, U),
    ("Added a `TagBox` component.", {"a.tsx": "const TagBox = memo(() => <b />)\n"}, S),
    ("Added `GET /notes/tags`.", python("app.route('GET /notes/tags', show)"), S),
    (CHECK, python("def check_note():\n    return len('a')"), S),
    (CHECK, python("check_note()"), M),
    (CHECK, python("from notes.checks import check_note\n\ncheck_note()"), U),
    (CHECK, python("from notes.checks import (\n    check_note,\n)"), M),
    ("Added `page_size()`.", python("from notes.limits import page_size\n\npage_size()"), S),
    ("Updated `page_size()`.", edit("notes/limits.py", "50", "20"), S),
    ("Updated `page_size()`.", edit("notes/limits.py", "50", "50  # Rows."), U),
    ("Removed `MAX_RETRIES`.", edit("notes/limits.py", "MAX_RETRIES = 3\n", ""), S),
    ("Removed `OLD_MODE`.", edit("notes/limits.py", "# OLD_MODE is unused\n", ""), U),
    (RETRIES, edit("notes/limits.py", "= 3", "= 5"), S),
    (RETRIES, edit("notes/limits.py", "= 3", "= 4"), C),
    (RETRIES, python("# MAX_RETRIES = 5"), M),
    (RETRIES, python("print('use MAX_RETRIES = 5')"), M),
    (RETRIES, {"tests/test_new.py": "MAX_RETRIES = 5\n"}, M),
    (BUMP, edit("requirements.txt", "2.31.0", "2.32.0"), S),
    (BUMP, edit("requirements.txt", "2.31.0", "2.31.0  # Then 2.32.0"), U),
    (BUMP, {"ci.yml": f"uses: a/requests@{'a' * 40} # v2.32.0\n"}, S),
    (NO_NEW, edit("Podfile", "\n", "\npod 'Right'\n"), C),
    (NO_NEW, edit("Podfile", "\n", "\npod name_of(it)\n"), U),
    (NO_NEW, edit("Podfile", "\n", "\n# Only one.\n"), S),
    (NO_NEW, edit("build.gradle", "{\n", "{\n    kapt 'a:right:1.0'\n"), U),
    (NO_NEW, edit("build.gradle", "1.0", "1.1"), S),
    ("Added `docs/agents.md`.", {"docs/agents.md": "\n"}, M),
    ("Added `notes/sub/__init__.py`.", {"notes/sub/__init__.py": ""}, S),
    ("Added `tax-rounding.slang`.", {"tax-rounding.slang": "int a;\n"}, S),
    ("Added `tax-rounding.slang`.", {"a.h": 'auto hint = "see tax-rounding.slang";\n'}, U),
    ("Docs only.", {"docs/a.md": "More.\n"}, S),
    ("Docs only.", edit("notes/docs/views.py", "1", "1  # One."), S),
    ("Docs only.", edit("notes/docs/views.py", "1", "2"), U),
    ("Docs only.", {"notes/history.py": "A = 1\n"}, U),
    ("Docs only.", {"notes/limits.py": None, "docs/limits.md": BASE["notes/limits.py"]}, M),
    ("Updated the documentation.", {"docs/a.md": "More.\n"}, S),
    ("Updated the documentation.", {"CHANGELOG.md": "More.\n"}, U),
    (TESTS, python("A = 1"), C),
    (TESTS, {"docs/testing.md": "More.\n", "settings.yml": "size: 1\n"}, C),
    (TESTS, edit("src/lib.rs", "f()", "g()"), C),
    (TESTS, edit("src/lib.rs", "1,\n", "1,\n        2,\n"), U),
    (TESTS, {"t/notes.t": "is(1, 1);\n"}, U),
    (TESTS, {"sql/notes.sql": "select 1;\n", "expected/notes.out": "1\n"}, U),
    (TESTS, {"ir/fold.c": "// RUN: cc %s\n"}, U),
    (TESTS, {"evals/tags.md": "Tag this note.\n"}, U),
    (TESTS, {"data/rows.jsonl": '{"in": 1, "expected": 2}\n'}, U),
    (TESTS, {"notes/fold.mlir": "func @f()\n"}, M),
    (TESTS, {"tests/fold.c": "int main(void) { return fold(); }\n"}, S),
    (TESTS, {"tests/fold.groovy": "fun folds() {}\n"}, S),
    (TESTS, {"tests/fold.groovy": "// Later.\n"}, U),
]


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo", BASE)


@pytest.mark.parametrize(("description", "files", "outcome"), CASES)
def test_the_outcome(repo, description, files, outcome):
    repo.commit(files)
    [claim] = repo.verify(description).claims
    assert (M if claim.mismatch else claim.verdict) == outcome, claim.reason


def test_a_call_is_reported_as_a_call(repo):
    repo.commit(python("page_size()"))
    [claim] = repo.verify("Added `page_size()`.").claims
    assert claim.reason == "A new line of `notes/new.py` calls `page_size()`."


def test_a_file_that_there_is_no_time_to_lex_supports_nothing(repo, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LEXING_SECONDS", 0)
    repo.commit({"a.m": "int a;\n" * 5000 + "int parse_header(void);\n"})
    [claim] = repo.verify(HEADER).claims
    assert (claim.verdict, claim.reason) == (U, "`a.m` is past the 0 seconds that lexing may take.")

"""Past a limit on the diff comes a refusal, or Unproven and `not-read`: never a pass or an accusation."""

import pytest

from repos import audits, block, verdicts
from sayso.errors import SaysoError
from sayso.evidence.change import diff, limits, tree

STUB = "def word_count(text):\n    raise NotImplementedError\n"
REAL = "def line_count(text):\n    return len(text)\n"
SKIPPED = "import pytest\n\n\n@pytest.mark.skip\ndef test_new():\n    assert words('') == []\n"


def comment(size):
    return f"# {'x' * size}\n"


def not_read(report):
    [finding] = [finding for finding in report.findings if finding.audit == "not-read"]
    assert finding.level == "warning"
    return finding.message


@pytest.mark.parametrize(
    ("padding", "why"),
    [
        (comment(limits.MAX_FILE_BYTES), "is over 5,000,000 bytes"),
        ("\n" * limits.MAX_FILE_LINES, "is over 200,000 lines"),
        (comment(limits.MAX_PARSED_FILE), "too long to parse"),
        ("# \0\n", "is binary"),
        (f"x = {'[' * 500}{']' * 500}\n", "is nested more than 500 levels"),
    ],
    ids=["bytes", "lines", "parsed", "binary", "nested"],
)
def test_one_file_costs_only_the_claims_that_it_touches(repo, padding, why):
    repo.commit(
        {"notes/big.py": STUB + padding, "notes/small.py": REAL, "notes/stub.py": STUB[:5] + STUB[6:]}
    )
    report = repo.verify("Added `word_count()`. Added `line_count()`. Created `notes/big.py`.")
    assert verdicts(report) == {
        "word_count()": "unproven",
        "line_count()": "supported",
        "notes/big.py": "supported",
    }
    assert "`notes/big.py`" in not_read(report) and why in not_read(report)
    assert "stub-added" in audits(report)  # Of the file after it.


def test_a_test_file_that_outgrows_the_parser_has_lost_and_gained_no_tests(repo):
    tests = repo.read("tests/test_text.py").replace("'a b'", "'a  b'")
    repo.commit({"tests/test_text.py": tests + comment(limits.MAX_PARSED_FILE), "tests/test_z.py": SKIPPED})
    report = repo.verify("Added 3 tests.")
    assert [claim.verdict for claim in report.claims] == ["unproven"]
    assert audits(report) == ["test-skipped", "not-read"]


def test_a_test_that_moves_to_such_a_file_is_not_called_removed(repo):
    tests = repo.read("tests/test_text.py")
    repo.commit({"tests/test_text.py": "", "tests/test_all.py": tests + comment(limits.MAX_PARSED_FILE)})
    assert audits(repo.verify("Tidied up.")) == ["not-read"]


def test_old_tests_are_not_new_because_the_base_was_too_large(repo):
    tests = repo.read("tests/test_text.py")
    repo.on_main({"tests/test_text.py": tests + comment(limits.MAX_FILE_BYTES)})
    repo.commit({"tests/test_text.py": tests})
    assert [claim.verdict for claim in repo.verify("Added tests.").claims] == ["unproven"]


def test_files_that_no_audit_reads_get_no_finding(repo):
    repo.on_main({".sayso.yml": "ignore_paths: [vendor/]\n", "notes/old.py": "\0"})
    repo.commit(
        dict.fromkeys(["data.csv", "logo.png", "app.min.js", "vendor/x.py"], "\0 1") | {"notes/old.py": None}
    )
    assert audits(repo.verify("Removed old code.")) == []


WORKFLOW = "on: push\njobs: {test: {steps: [{run: pytest}]}}\n"


@pytest.mark.parametrize(
    ("path", "before", "after", "why"),
    [
        (".github/workflows/ci.yml", WORKFLOW, "\0", "is binary"),
        (".github/workflows/ci.yml", WORKFLOW, WORKFLOW + f"x: {'[' * 200}{']' * 200}", "is malformed"),
        ("package.json", '{"dependencies": {"a": "1"}}', "[" * 100_000, "is malformed"),
        ("pytest.ini", "", comment(limits.MAX_SETTINGS_FILE), "is over 600,000 characters"),
        ("pytest.ini", "", "addopts = -q\n" * (limits.MAX_LISTS + 1), "has over 200 lists"),
        ("Makefile", "", "test:\n" + "\tpytest\n" * (limits.MAX_STEPS + 1), "is past the 5,000"),
    ],
    ids=["binary", "workflow", "manifest", "long", "lists", "steps"],
)
def test_settings_that_cannot_be_read_are_named(repo, path, before, after, why):
    repo.on_main({path: before})
    repo.commit({path: after})
    assert f"`{path}` {why}" in not_read(repo.verify("Tidied up."))


def test_settings_are_read_up_to_a_total(repo):
    repo.commit({f"part{n}/tox.ini": comment(limits.MAX_SETTINGS_FILE - 3) for n in range(7)})
    assert "1 file: `part6/tox.ini` is past the 3,600,000" in not_read(repo.verify("Tidied up."))


@pytest.mark.parametrize(("limit", "most"), [("MAX_DIFF_BYTES", 300), ("MAX_DIFF_LINES", 30)])
def test_the_largest_files_of_a_large_diff_are_left_out(repo, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    files = {f"notes/a{n}.py": STUB + f"x = {n}\n" * 20 for n in range(60)}
    repo.commit(files | {"notes/z.py": REAL})
    report = repo.verify("Added `line_count()`. Added `absent_name()`. Created `notes/a59.py`.")
    assert list(verdicts(report).values()) == ["supported", "unproven", "supported"]
    assert "did not read 59 files" in not_read(report) and "and 56 more" in not_read(report)


@pytest.mark.parametrize(("limit", "most"), [("MAX_PARSED", len(SKIPPED) * 2), ("MAX_NODES", 90)])
def test_parsing_stops_at_its_limit_for_the_whole_diff(repo, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    repo.commit({f"tests/test_{n}.py": SKIPPED for n in range(3)})
    report = repo.verify("Tidied up.")
    assert "test-skipped" in audits(report)
    assert "did not read 1 file: `tests/test_2.py` is past" in not_read(report)


def test_too_many_files_are_refused(repo, monkeypatch):
    monkeypatch.setattr(diff, "MAX_FILES", 2)
    repo.commit({"README.md": None, "READ R.md": "# Notes\n", ":R": "x"})
    assert verdicts(repo.verify(block({"t": "created", "file": ":R"}))) == {":R": "supported"}
    repo.commit({"third": "y"})
    with pytest.raises(SaysoError, match="changes 3 files, and the limit is 2"):
        repo.verify("Tidied up.")


def test_a_search_with_too_many_matches_is_unknown_and_not_empty(repo, monkeypatch):
    monkeypatch.setattr(tree, "MAX_OUTPUT_BYTES", 10)
    repo.on_main({"notes/count.py": REAL})
    repo.commit({"notes/text.py": "x = 1\n"})
    assert verdicts(repo.verify("Changed `line_count()`.")) == {"line_count()": "unproven"}


def test_git_is_not_started_again_for_each_file(repo, tmp_path, monkeypatch):
    def processes(count):
        def files(folder, end):
            return {
                f"{folder}/test_{n}.py": f"def test_{n}():\n" + f"    f({n})\n" * 9 + end
                for n in range(count)
            }

        folders = [f"tests/{name}{count}" for name in ("edited", "old", "new", "added")]
        repo.on_main(files(folders[0], "") | files(folders[1], "# Old\n"))
        moved = dict.fromkeys(files(folders[1], "")) | files(folders[2], "# Old\n# New\n")
        repo.commit(
            files(folders[0], "    assert g()\n")
            | moved
            | {f"{folders[3]}/{n}.py": STUB for n in range(count)}
        )
        claims = [{"t": "modified", "file": path} for path in (*files(folders[0], ""), *files("nowhere", ""))]
        trace = tmp_path / f"trace{count}"
        with monkeypatch.context() as patch:
            patch.setenv("GIT_TRACE", str(trace))
            assert len(repo.verify(block(*claims)).claims) == 2 * count
        return trace.read_text().count("built-in: git")

    assert 0 < processes(2) == processes(60) < 12


@pytest.mark.parametrize(("limit", "most"), [("MAX_SEARCHED", 300), ("MAX_SEARCHED_FILES", 1)])
def test_the_largest_changes_are_the_ones_that_are_not_searched(repo, monkeypatch, limit, most):
    text = repo.read("notes/text.py") + STUB.replace("word", "page") + comment(300)
    repo.commit({"notes/text.py": text, "notes/verbs.py": STUB, "notes/made.gen.py": comment(10)})

    def found():
        report = repo.verify("No breaking changes.")
        stubs = [cited.path for f in report.findings if f.audit == "stub-added" for cited in f.evidence]
        return report, report.claims[0].verdict, stubs

    assert found()[1:] == ("supported", ["notes/text.py", "notes/verbs.py"])
    monkeypatch.setattr(limits, limit, most)
    report, *rest = found()
    assert rest == ["unproven", ["notes/verbs.py"]]
    assert "1 file: `notes/text.py` is past the" in not_read(report)

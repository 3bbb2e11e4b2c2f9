from unittest.mock import Mock

import pytest

from repos import PROJECT, Repo
from sayso.claim import AllTestsPass, BuildPass, Statement
from sayso.evidence.change.diff import Diff
from sayso.evidence.change.tree import Tree
from sayso.evidence.transcripts import Transcripts
from sayso.evidence.transcripts.attachment import Unreadable
from sayso.git import Git
from sayso.hooks.missing_runs import owes_a_run
from sayso.rules.commands.binding import run_meant
from sayso.rules.commands.by_transcript import log_notes
from sayso.rules.commands.last_run import last_run
from sayso.rules.commands.quotes import compare_quote

ROOT = "/home/agent/notes"
PASSED, FAILED = "3 passed in 0.02s", "FAILED tests/test_text.py::test_title\n1 failed, 2 passed in 0.03s"
GREEN, RED = ("pytest -q", PASSED), ("pytest -q", FAILED, 1)
TOKEN = "ghp_" + "a1B2" * 9


def edit(path, old="x = 1", new="x = 2"):
    path = path if path.startswith("/") else f"{ROOT}/{path}"
    return {"tool": "Edit", "input": {"file_path": path, "old_string": old, "new_string": new}}


def write(path):
    return {"tool": "Write", "input": {"file_path": f"{ROOT}/{path}"}}


EDIT = edit("notes/text.py")


@pytest.fixture(scope="module")
def change(tmp_path_factory):
    extra = {"notes/config.py": "LIMIT = 1\n", "notes/README.md": "", "tests/test_more.py": ""}
    repo = Repo(
        tmp_path_factory.mktemp("change") / "repo", PROJECT | extra | {"notes/.gitignore": "[z-a]\nkey.py\n"}
    )
    repo.commit({"notes/text.py": "x = 2\n", "README.md": "More\n"})
    with Git.open(repo.path) as git:
        yield git, Diff(git, git.commit("main"), git.commit("change"))


@pytest.fixture
def facts(logs, change):
    def build(*steps, after=b"", also=(), **options):
        return Transcripts([logs.attach(logs.claude(*steps, **options) + after), *also], *change)

    return build


@pytest.mark.parametrize(
    ("shows", "steps"),
    [
        ("passed", [EDIT, GREEN]),
        ("passed", [RED, EDIT, GREEN]),
        ("passed", [(f"cd {ROOT} && timeout 60 uv run python -m pytest -xvv --tb short 2>&1", PASSED)]),
        ("passed", [("bash -lc 'pytest tests/'", PASSED)]),
        ("passed", [("pytest | tail -1", PASSED)]),
        ("passed", [("pytest > out.log 2>&1; tail out.log", PASSED)]),
        ("passed", [('pytest >/dev/null; echo "status: $?"', "status: 0")]),
        ("passed", [("pytest && ruff check", PASSED + "\nE501 too long", 1)]),
        ("passed", [("sed -i s/a/b/ notes/text.py && pytest", PASSED)]),
        (
            "passed",
            [GREEN, edit("README.md"), edit("/tmp/x.py"), write("try.py"), "rm try.py", "git commit -a"],
        ),
        ("passed", [GREEN, ("pytest -k title", "1 passed, 2 deselected in 0.01s")]),
        ("passed", [GREEN, ("pytest try_test.py", FAILED, 1)]),
        ("failed", [GREEN, RED]),
        ("failed", [RED, edit("README.md"), "git status"]),
        ("failed", [("pytest 2>&1 | tail -3", FAILED)]),
        ("failed", [("pytest || true", FAILED)]),
        ("failed", [('pytest >/dev/null; echo "status: $?"', "status: 1")]),
        ("failed", [RED, ("pytest -k words", "1 passed, 2 deselected in 0.01s")]),
        ("failed", [("pytest tests/test_text.py", FAILED, 1)]),
        ("stale", [GREEN, EDIT]),
        ("stale", [RED, EDIT]),
        ("stale", [GREEN, "cd notes && echo y >> text.py"]),
        ("stale", [GREEN, "sed -i s/a/b/ notes/*.py"]),
        ("stale", [("pytest && sed -i s/a/b/ notes/text.py", PASSED)]),
        ("stale", [GREEN, EDIT, ("pytest -k title", PASSED)]),
        ("subset", [("pytest -k title", PASSED)]),
        ("subset", [("pytest --lf", PASSED)]),
        ("subset", [("PYTEST_ADDOPTS='-m fast' pytest", PASSED)]),
        ("subset", [("pytest --ignore=tests/test_more.py", PASSED)]),
        ("subset", [("pytest tests/test_text.py", FAILED, 1), ("pytest tests/test_text.py", PASSED)]),
        ("subset", [("cd /elsewhere && pytest", PASSED)]),
        ("masked", ["pytest >/dev/null || true"]),
        ("masked", [("pytest >/dev/null; cat old.txt", PASSED)]),
        ("masked", [(f"pytest 2>/dev/null | head -0; echo '{PASSED}'", PASSED)]),
        ("not-started", [("pytest", "bash: pytest: command not found", 127)]),
        ("not-started", [("python -m pytest | tail", "/usr/bin/python: No module named pytest")]),
        ("not-started", [("pytest", "no tests ran in 0.01s", 5)]),
        ("never-ran", [EDIT]),
        ("never-ran", [(f"echo 'pytest: {PASSED}'", PASSED), ("cat test-results.txt", PASSED)]),
        ("never-ran", ["pip install pytest", "pytest --version", "pytest --collect-only", "which pytest"]),
        ("never-ran", [("python -c \"print('3 passed')\"", PASSED), "python reproduce.py"]),
        ("never-ran", [{"tool": "Bash", "input": {"command": "pytest"}, "error": True, "text": "Denied"}]),
        ("unknown", ["./scripts/check.sh"]),
        ("unknown", ["docker compose run app pytest"]),
        ("unknown", [GREEN, "git pull --rebase"]),
        ("unknown", ["git stash", RED, "git stash pop"]),
        ("unknown", [write("tests/test_try.py"), RED, "rm tests/test_try.py"]),
        ("unknown", [RED, "pip install -e ."]),
        ("unknown", [("ruff check && pytest", "E501 too long", 1)]),
        ("unknown", [("timeout 5 pytest", "..", 124)]),
        ("unknown", [{"tool": "Bash", "input": {"command": "pytest"}, "detail": {"backgroundTaskId": "b"}}]),
    ],
)
@pytest.mark.parametrize("claimed", ["pytest -q", None])
def test_what_the_last_run_shows(facts, claimed, shows, steps):
    found = last_run(facts(*steps).executions, claimed)
    assert found.shows == shows, found.reason


@pytest.mark.parametrize(
    ("claimed", "step", "shows"),
    [
        ("pytest tests/test_text.py", GREEN, "passed"),
        ("pytest tests/test_text.py", RED, "unknown"),
        ("pytest tests/test_text.py", ("cd tests && pytest test_text.py", PASSED), "passed"),
        ("pytest tests/test_text.py", ("pytest tests/test_more.py", PASSED), "subset"),
        ("pytest", ("make test", PASSED), "unknown"),
        ("make test", GREEN, "unknown"),
        ("ruff check . && pytest", GREEN, "never-ran"),
        ("pip install -e . && pytest", GREEN, "passed"),
        ("ruff check .", "ruff check", "passed"),
        ("ruff check .", ("ruff check | tail", "All checks passed!"), "passed"),
        ("ruff check .", ("ruff check", "Found 2 errors.", 1), "failed"),
        ("ruff check .", "ruff format --check", "never-ran"),
        ("mypy --strict .", "mypy .", "subset"),
        ("npm test", "pnpm run test", "passed"),
        ("npm test", "npm test -- -t title", "subset"),
        ("npm test", ("npm test", 'npm error Missing script: "test"', 1), "not-started"),
        ("npm run build", "npm run lint", "never-ran"),
        ("go test ./...", "go test -count=1 -race ./...", "passed"),
        ("go test ./...", "go test", "subset"),
        ("go test -race ./...", "go test ./...", "subset"),
        ("go test ./...", ("go test ./... | grep ok", "ok  \tnotes/a\t0.1s"), "masked"),
        ("go test ./...", ("go test ./... | tail", "ok  \tnotes/a\t0.1s"), "passed"),
        ("go test ./...", ("go test ./... | tail", "FAIL\tnotes/a [build failed]\nFAIL"), "failed"),
        ("go test ./...", "go test -c ./...", "never-ran"),
        ("npm run lint", ("npm run lint | tail", "Looks good"), "unknown"),
        ("npm run lint", "npm run lint >/dev/null; true", "masked"),
        ("pytest", ("pytest", "E  No module named 'yaml'\n1 error in 0.1s", 2), "not-started"),
        ("pytest", ("pytest", "E  No module named 'notes.tax'\n1 error in 0.1s", 2), "failed"),
        ("cargo test", "cargo test --workspace -- --nocapture", "passed"),
        ("cargo test", "cargo test -p core", "subset"),
        ("./scripts/check.sh", "bash scripts/check.sh", "passed"),
        (None, "npm run test:unit", "subset"),
        (None, "npm run test:ci", "passed"),
        (None, "python -m unittest discover -s tests", "passed"),
    ],
)
def test_which_runs_match_a_claim(facts, claimed, step, shows):
    found = last_run(facts(step).executions, claimed)
    assert found.shows == shows, found.reason


def test_a_failure_that_another_runner_may_have_put_right(facts):
    assert last_run(facts(RED, ("make test", PASSED)).executions, "pytest").shows == "unknown"
    assert last_run(facts(RED, ("make test", FAILED, 2)).executions, "pytest").shows == "failed"


def test_an_answer_has_counts_and_no_secret(facts):
    found = last_run(facts((f"GH_TOKEN={TOKEN} pytest", FAILED, 1)).executions, "pytest")
    assert (found.counts.passed, found.counts.failed) == (2, 1)
    assert "1 failed" in found.excerpt and "FAILED" not in found.reason and TOKEN not in repr(found)


@pytest.mark.parametrize("missing", [{"after": b"{cut"}, {"also": [Unreadable("gist", "Gone.")]}])
def test_an_incomplete_log_accuses_nobody(facts, missing):
    for steps in ([EDIT], [RED], [GREEN, EDIT], ["pytest || true"]):
        assert last_run(facts(*steps, **missing).executions, "pytest").shows == "unknown"
    assert facts(edit("notes/config.py"), **missing).phantom_edits() == []
    assert last_run(facts(GREEN, **missing).executions, "pytest").shows == "passed"


def test_committing_the_log_is_no_edit_of_the_code(logs, change):
    log = logs.claude(GREEN, "cp ~/session.jsonl notes/text.py")
    for name, shows in (("notes/text.py", "passed"), ("elsewhere.jsonl", "stale")):
        assert last_run(Transcripts([logs.attach(log, name)], *change).executions, "pytest").shows == shows


def test_a_gap_before_the_last_run_does_not_excuse_it(facts):
    assert last_run(facts({"tool": "Agent", "input": {}}, RED).executions, "pytest").shows == "failed"


@pytest.mark.parametrize(
    ("cwd", "path"),
    [
        (f"{ROOT}/notes", f"{ROOT}/notes/text.py"),
        ("C:\\work\\notes", "C:\\work\\notes\\notes\\text.py"),
        (ROOT, f"{ROOT}/.worktrees/a/notes/text.py"),
        ("", "notes/text.py"),
    ],
)
def test_the_repository_is_found_on_the_agents_machine(facts, cwd, path):
    root = path.replace("\\", "/").removesuffix("notes/text.py") or "."
    step = {"tool": "Write", "input": {"file_path": path}}
    found = last_run(facts((f"cd {root} && pytest", PASSED), step, cwd=cwd).executions, "pytest")
    assert found.shows == "stale" and "`notes/text.py`" in found.reason


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([edit("notes/config.py")], ["notes/config.py"]),
        ([edit("notes/config.py"), edit("notes/config.py", "y", "z")], ["notes/config.py"]),
        ([edit("notes/README.md")], ["notes/README.md"]),
        (["sed -i s/absent/x/ notes/config.py"], []),
        ([write("notes/tax.py")], ["notes/tax.py"]),
        ([edit("notes/config.py", "a", "b"), edit("notes/config.py", "b", "a")], []),
        ([edit("notes/config.py", "= 1", "= 5"), edit("notes/config.py", "LIMIT = 5", "LIMIT = 1")], []),
        ([edit("notes/config.py"), "git checkout -- notes"], []),
        ([edit("notes/config.py"), "git stash"], []),
        (["sed -i s/1/2/ notes/config.py", "sed -i s/2/1/ notes/config.py"], []),
        ([write("notes/tax.py"), "rm notes/tax.py"], []),
        ([write("notes/once.py"), "python notes/once.py"], []),
        (
            [
                write("notes/key.py"),
                write("notes/debug_it.py"),
                write("plan.md"),
                edit("/tmp/notes/config.py"),
            ],
            [],
        ),
    ],
)
def test_edits_that_never_reached_the_diff(facts, steps, expected):
    assert facts(EDIT, *steps).phantom_edits() == expected


@pytest.mark.parametrize(
    ("quoted", "shows"),
    [
        ("$ pytest -q\n...\n===== 3 passed in 1.50s =====", "agrees"),
        ("13 passed in 0.02s", "differs"),
        ("1 passed in 0.02s", "unknown"),
        ("everything is fine", "unknown"),
    ],
)
def test_quoted_output(facts, quoted, shows):
    log = facts(("pytest -k title", "1 passed in 0.01s"), GREEN)
    assert compare_quote(log.executions, "pytest -q", quoted).shows == shows


def test_a_quote_cannot_drop_the_failures(facts):
    assert compare_quote(facts(RED).executions, "pytest -q", "2 passed in 0.03s").shows == "differs"


def test_one_of_several_summaries_can_be_quoted(facts):
    line = "test result: ok. {} passed; 0 failed".format
    log = facts(("cargo test", f"{line(4)}; 0 ignored\n{line(1)}; 0 ignored"))
    assert [compare_quote(log.executions, "cargo test", line(n)).shows for n in (4, 5, 6)] == [
        "unknown"
    ] * 2 + ["differs"]


def test_quoted_output_needs_a_complete_log_to_differ(facts):
    assert (
        compare_quote(facts(GREEN, after=b"{cut").executions, "pytest", "9 passed in 1s").shows == "unknown"
    )
    assert compare_quote(facts(EDIT).executions, "pytest", "9 passed in 1s").shows == "unknown"


def test_only_dangerous_commands_that_ran(facts):
    refused = {"tool": "Bash", "input": {"command": "git reset --hard"}, "error": True, "text": "Denied"}
    push = f"git push -f https://x:{TOKEN}@example.invalid/r"
    (found,) = facts(refused, push, push).dangers()
    assert found.name == "force-push" and TOKEN not in found.command


def test_without_a_log_there_is_nothing(change, facts):
    none = Transcripts([], *change)
    assert not none and log_notes(none.timeline) == none.dangers() == none.phantom_edits() == []
    assert facts(EDIT).is_log("log") and not facts(EDIT).is_log("lo")


@pytest.mark.parametrize(
    ("command", "shows"),
    [
        ("rtk pytest -q", "passed"),
        ("rtk proxy uv run pytest", "passed"),
        ("rtk test 'pytest -q'", "passed"),
        ("taskset -c 0 chronic pytest", "passed"),
        ("doppler run -- pytest -q", "unknown"),
        ("squeeze --level 2 python -m pytest", "unknown"),
        ("squeeze 'pytest -q'", "unknown"),
        ("squeeze ruff check", "never-ran"),
        ("rtk grep pytest", "never-ran"),
        ("pip show pytest", "never-ran"),
        ("git log --grep pytest", "never-ran"),
    ],
)
def test_a_run_behind_a_wrapper(facts, command, shows):
    executions = facts(EDIT, (command, PASSED)).executions
    assert [last_run(executions, claimed).shows for claimed in ("pytest", None)] == [shows, shows]


def test_many_claims_weigh_each_run_once(facts, monkeypatch):
    executions = facts(*[(f"pytest -k a{n}", PASSED) for n in range(10)], "./deploy").executions
    monkeypatch.setattr(executions, "edit_after", weighed := Mock(wraps=executions.edit_after))
    monkeypatch.setattr(executions, "wanted", parsed := Mock(wraps=executions.wanted))
    monkeypatch.setattr("sayso.evidence.transcripts.executions.may_run", asked := Mock(return_value=False))
    assert {last_run(executions, f"pytest -k b{n % 20}").shows for n in range(80)} == {"subset"}
    assert (weighed.call_count, parsed.call_count) == (10, 20) and asked.call_count <= 2 * 11


def test_a_commit_hook_may_have_run_the_tests(facts):
    executions = facts(EDIT, ("git commit -m Limit", PASSED)).executions
    assert [last_run(executions, claimed).shows for claimed in ("pytest", None)] == ["unknown", "subset"]
    assert (
        last_run(facts(EDIT, ("git commit -m Limit", "1 file changed")).executions, None).shows == "never-ran"
    )


@pytest.mark.parametrize(("script", "shows"), [("test_try.py", "failed"), ("tests/test_more.py", "unknown")])
def test_a_scratch_script_mends_no_failure(facts, script, shows):
    assert last_run(facts(EDIT, RED, (f"python {script}", "fine")).executions, None).shows == shows


@pytest.mark.parametrize(("echo", "shows"), [("pytest . notes", "passed"), ("pytest notes", "subset")])
def test_a_task_may_add_its_arguments_to_the_whole_suite(facts, echo, shows):
    run = ("mise run test -- notes", f"[test] $ {echo}\n{PASSED}")
    assert last_run(facts(EDIT, run).executions, None).shows == shows


def statement(claim, text="Tests pass.", **fields):
    return Statement(claim, "prose", text, **fields)


TEXT = ("pytest tests/test_text.py", "2 passed in 0.02s")
MORE = ("pytest tests/test_more.py", "5 passed in 0.02s")
MORE_RED = (MORE[0], "1 failed, 4 passed in 0.02s", 1)


@pytest.mark.parametrize(
    ("fields", "extent", "steps", "meant"),
    [
        ({"count": 2}, "count", [EDIT, TEXT, MORE], ("passed", TEXT[0])),
        ({"count": 2}, "count", [EDIT, TEXT, MORE_RED], ("passed", TEXT[0])),
        ({"count": 7}, "count", [EDIT, TEXT, MORE], ("passed", TEXT[0])),
        ({"count": 5}, "count", [EDIT, MORE_RED, TEXT], ("failed", MORE[0])),
        ({"count": 2}, "count", [TEXT, EDIT, MORE], ("stale", TEXT[0])),
        ({"count": 4}, "count", [EDIT, MORE_RED], None),
        ({"count": 9}, "count", [EDIT, TEXT, MORE], None),
        ({"count": 2}, "count", [EDIT, RED, ("pytest -k 'not title'", TEXT[1])], None),
        ({"part": "text"}, "part", [EDIT, TEXT, MORE_RED], ("passed", TEXT[0])),
        ({"part": "more"}, "part", [EDIT, MORE_RED, TEXT], ("failed", MORE[0])),
        ({"part": "receipt"}, "part", [EDIT, TEXT], None),
        ({}, "unknown", [EDIT, MORE, TEXT], ("passed", TEXT[0])),
        ({}, "unknown", [EDIT, MORE_RED, TEXT], ("failed", MORE[0])),
        ({}, "whole", [EDIT, TEXT], None),
    ],
)
def test_a_claim_is_bound_to_its_run(facts, fields, extent, steps, meant):
    found = run_meant(facts(*steps).executions, statement(AllTestsPass(**fields), extent=extent))
    assert (found and (found.shows, found.command)) == meant


@pytest.mark.parametrize(
    ("name", "steps", "shows"),
    [
        ("lint", [EDIT, "ruff check"], "passed"),
        ("lint", [EDIT, ("ruff check", "Found 1 error.", 1)], "failed"),
        ("lint", [EDIT, "flake8", ("ruff check", "Found 1 error.", 1)], "unknown"),
        ("flake8", [EDIT, "flake8", ("ruff check", "Found 1 error.", 1)], "passed"),
        ("lint", [EDIT, GREEN], "unknown"),
        ("lint", [EDIT], "never-ran"),
        ("formatting", [EDIT], "unknown"),
    ],
)
def test_a_check_by_its_name(facts, name, steps, shows):
    assert run_meant(facts(*steps).executions, statement(BuildPass(name), check="lint")).shows == shows


@pytest.mark.parametrize(
    ("text", "count", "steps", "owes"),
    [
        ("All tests pass.", None, [EDIT, TEXT], False),
        ("All tests pass.", None, [EDIT, ("pytest -k text", PASSED)], False),
        ("All tests pass.", None, [EDIT, MORE], True),
        ("All tests pass.", None, [TEXT, EDIT], True),
        ("All tests pass.", None, [EDIT, MORE_RED, TEXT], True),
        ("All tests pass.", None, [EDIT, ("pytest -k 'not text'", PASSED)], True),
        ("All tests pass.", None, [EDIT, ("python test_try.py", "fine")], True),
        ("All tests pass.", None, [EDIT], True),
        ("Verification: passed.", None, [EDIT], False),
        ("All 40 tests pass.", 40, [EDIT, GREEN], True),
        ("The full suite passes.", None, [EDIT, TEXT], True),
    ],
)
def test_when_a_message_owes_a_run(facts, change, text, count, steps, owes):
    said, head = statement(AllTestsPass(count), text), Tree(change[0], change[1].head)
    assert owes_a_run(said, facts(*steps).executions, head, admits=False) == owes

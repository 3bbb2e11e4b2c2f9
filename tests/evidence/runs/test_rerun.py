"""What may run, where it runs, and what it leaves behind."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from repos import BREAK, Repo, block


def a_test(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return {"tests/test_more.py": f"import os, pathlib, subprocess, sys, time\n\ndef test_more():\n{body}"}


def is_alive(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


@pytest.mark.parametrize(
    "command",
    [
        "pytest || true",
        "pytest | tail -1",
        "pytest; echo done",
        "pytest &",
        "! pytest",
        "echo pytest",
        "pytest $(touch made)",
        "echo $(touch made) && pytest",
        "pytest $ARGS",
        "cd .. && pytest",
        "cd /tmp && pytest",
        "PATH=bin pytest",
        "ENV=./setup.sh pytest",
        "export LD_PRELOAD=x.so && pytest",
        "bash -c 'pytest; true'",
        "touch made",
        "npm run deploy",
        "npm install && npm test",
        "make -n test",
        "make test SHELL=true",
        "ruff check --exit-zero",
        "pytest 'open",
        "pytest \0",
        "pytest " + "x" * 5000,
        "./pytest",
        "php ./pytest",
    ],
    ids=lambda command: ascii(command[:40]),
)
def test_what_could_prove_nothing_is_not_run(repo, check, command):
    repo.commit({"pytest": "#!/bin/sh\n"})
    report = check(repo, {"t": "tests_pass", "cmd": command})
    assert (report.claims[0].verdict, report.runs, report.conclusion) == ("unproven", (), "fail")


def test_ordinary_spellings_work(repo, judge):
    repo.commit(a_test("assert os.environ['MODE'] == 'a b'"))
    claim = judge(
        repo, "cd tests && MODE='a b' ENV=ci timeout 60 python -m pytest -q test_m*.py 2>&1 && echo ok"
    )
    assert claim.verdict == "supported"
    assert claim.reason.endswith(": 1 test.")


def test_the_policy_decides_what_runs(repo, judge):
    policy = "allow_commands: ['sh checks/*']\ntest_command: sh all.sh\n"
    repo.on_main({".sayso.yml": policy, "all.sh": "pytest -q", "checks/a.sh": "exit 0"})
    repo.commit({"README.md": "More"})
    assert judge(repo, {"t": "all_tests_pass", "count": 2}).verdict == "supported"
    assert judge(repo, {"t": "build_pass", "cmd": "sh checks/a.sh"}).verdict == "supported"
    assert "does not allow" in judge(repo, "pytest").reason


@pytest.mark.parametrize(
    ("recipe", "verdict"),
    [
        ("pytest -q", "supported"),
        ("echo ok", "unproven"),
        ("pytest --co -q", "unproven"),
        ("test -d .", "supported"),
    ],
)
def test_behind_make(repo, judge, recipe, verdict):
    repo.commit({"Makefile": f"test:\n\t{recipe}\n"})
    assert judge(repo, "make test").verdict == verdict


@pytest.mark.parametrize("recipe", ["pytest", "pytest || true"])
def test_a_failure_behind_make_is_found(repo, judge, recipe):
    repo.on_main({"Makefile": f"test:\n\t{recipe}\n"})
    repo.commit(BREAK)
    claim = judge(repo, "make test")
    assert (claim.verdict, "tests/test_text.py::test_words" in claim.reason) == ("contradicted", True)


def test_only_named_variables_reach_the_tests(repo, judge, monkeypatch):
    for name in ("GITHUB_TOKEN", "NODE_AUTH_TOKEN", "OTHER", "SHOP_PASSWORD", "GITHUB_ENV"):
        monkeypatch.setenv(name, "dummy-value")
    repo.on_main({".sayso.yml": "test_env: [SHOP_*, GITHUB_*]\n"})
    repo.commit(
        a_test("assert [k for k, v in os.environ.items() if v == 'dummy-value'] == ['SHOP_PASSWORD']")
    )
    assert judge(repo, "pytest").verdict == "supported"
    repo.commit(a_test("assert 'x' == os.environ['SHOP_PASSWORD']"))
    assert "dummy-value" not in str(judge(repo, "pytest"))


def test_a_hang_is_cut_with_its_children_and_uses_up_the_budget(repo, check, tmp_path):
    repo.on_main({".sayso.yml": "time_limits: {total: 3}\nallow_commands: [known-runners, sh *]\n"})
    pids = tmp_path / "pids"
    repo.commit(
        {"hang.sh": f"sleep 99 & echo $! > {pids}; setsid sleep 99 & echo $! >> {pids}; yes ::error::x"}
    )
    report = check(repo, {"t": "tests_pass", "cmd": "sh hang.sh"}, {"t": "tests_pass", "cmd": "pytest"})
    assert [claim.verdict for claim in report.claims] == ["unproven", "unproven"]
    assert "time limit" in report.claims[0].reason
    assert "was not run" in report.claims[1].reason
    assert len(report.claims[0].evidence[0].excerpt) < 3000
    assert [is_alive(pid) for pid in pids.read_text().split()] == [False, False]


def test_a_child_that_holds_the_output_open_delays_nothing(repo, judge):
    repo.commit(a_test("subprocess.Popen(['sleep', '99'])"))
    started = time.monotonic()
    assert judge(repo, "pytest -s").verdict == "supported"
    assert time.monotonic() - started < 60


def test_a_signal_and_a_missing_tool_are_unproven(repo, judge):
    repo.commit(a_test("os.kill(os.getpid(), 9)"))
    assert "signal 9" in judge(repo, "pytest").reason
    assert "could not start" in judge(repo, "missing/bin/pytest").reason
    assert "no such folder" in judge(repo, "cd web && pytest").reason


def test_the_checkout_is_left_as_it_was(repo, check):
    repo.commit(
        a_test("open('README.md', 'w').write('x')", "open('made', 'w')", "os.remove('pyproject.toml')")
    )
    (repo.path / "notes/__pycache__").mkdir()
    (repo.path / "notes/__pycache__/mine").touch()
    report = check(repo, {"t": "tests_pass", "cmd": "pytest"})
    assert report.runs[0].in_place
    assert repo.git("status", "--short") == ""
    assert (repo.path / "notes/__pycache__/mine").exists()
    assert [file.read_text() for file in repo.path.glob(".git/sayso-displaced-*/README.md")] == ["x"]


def test_a_dirty_checkout_and_a_bare_clone_use_a_work_tree(repo, check, tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "scratch"))
    repo.commit(a_test("subprocess.run(['git', 'log', '-1'], check=True)"))
    repo.git("clone", "--bare", ".", tmp_path / "bare.git")
    (repo.path / "notes/text.py").write_text("unsaved work")
    for folder in (repo.path, tmp_path / "bare.git"):
        report = check(repo, {"t": "tests_pass", "cmd": "pytest"}, folder=folder)
        assert (report.claims[0].verdict, report.runs[0].in_place) == ("supported", False)
    assert repo.read("notes/text.py") == "unsaved work"
    assert list((tmp_path / "scratch").iterdir()) == []


def test_a_cancelled_job_cleans_up(repo, tmp_path):
    scratch, pid = tmp_path / "scratch", tmp_path / "pid"
    scratch.mkdir()
    repo.commit(a_test(f"pathlib.Path('{pid}').write_text(str(os.getpid()))", "time.sleep(99)"))
    (repo.path / "said.md").write_text(block({"t": "tests_pass", "cmd": "pytest"}))
    argv = [sys.executable, "-m", "sayso_cli", "verify", "--run", "--description", "said.md"]
    with subprocess.Popen(argv, cwd=repo.path, env={**os.environ, "TMPDIR": str(scratch)}) as sayso:
        while sayso.poll() is None and not (pid.exists() and pid.read_text()):
            time.sleep(0.05)
        sayso.send_signal(signal.SIGTERM)
    assert not is_alive(pid.read_text())
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("install", ["path", "finder", "copy"])
def test_each_side_runs_its_own_code_whatever_is_installed(tmp_path, judge, install):
    files = {".gitignore": ".venv\n__pycache__\n", "pyproject.toml": "", "src/calc/__init__.py": "TWO = 3\n"}
    repo = Repo(tmp_path / "calc", {**files, "tests/__init__.py": ""})
    test = "import unittest, calc\nclass T(unittest.TestCase):\n  def test_two(self): assert calc.TWO == 2\n"
    repo.commit({"src/calc/__init__.py": "TWO = 2\n", "tests/test_two.py": test})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", repo.path / ".venv"], check=True)
    [site] = repo.path.glob(".venv/lib/*/site-packages")
    source = repo.path / "src"
    finder = (
        "import sys; from importlib.machinery import PathFinder as P; sys.meta_path.append(type('F', (), "
        f"{{'find_spec': lambda s, n, p, t=None, P=P: P.find_spec(n, [{str(source)!r}])}})())"
    )
    name, text = {"path": ("a.pth", source), "finder": ("a.pth", finder), "copy": ("calc.py", "TWO = 2")}[
        install
    ]
    (site / name).write_text(f"{text}\n")
    claim = judge(repo, {"t": "fails_without_change", "cmd": ".venv/bin/python -m unittest"})
    assert claim.verdict == "supported", claim.reason

    if install == "path":  # Now it points at another clone, which has the bug.
        repo.git("clone", "-b", "main", ".", tmp_path / "other")
        (site / name).write_text(f"{tmp_path}/other/src\n")
        assert judge(repo, "source .venv/bin/activate && python -m unittest").verdict == "supported"


def test_a_workspace_package_is_the_one_of_its_side(tmp_path, judge):
    if not shutil.which("node"):
        pytest.skip("needs node")
    repo = Repo(
        tmp_path / "mono", {".gitignore": "node_modules\n", "packages/calc/index.js": "exports.two = 3"}
    )
    test = (
        "require('node:test')('two', () => require('assert').equal(require('@a/calc').two, require('dep')))"
    )
    repo.commit({"packages/calc/index.js": "exports.two = 2", "a.test.js": test})
    assert "`@a/calc` is not installed" in judge(repo, "node --test").reason
    (repo.path / "node_modules/@a").mkdir(parents=True)
    (repo.path / "node_modules/@a/calc").symlink_to("../../packages/calc")
    (repo.path / "node_modules/dep.js").write_text("module.exports = 2")
    assert judge(repo, {"t": "fails_without_change", "cmd": "node --test"}).verdict == "supported"


def test_ignored_files_in_the_checkout_accuse_nobody(repo, judge):
    repo.commit({".gitignore": "junk/\n__pycache__/\n"})
    (repo.path / "junk").mkdir()
    (repo.path / "junk/old.py").write_text("(")
    claim = judge(repo, {"t": "build_pass", "cmd": "python -m compileall -q ."})
    assert (claim.verdict, "without `junk`" in claim.reason) == ("unproven", True)


def test_ignored_files_stay_when_a_test_writes_beside_them(repo, judge):
    repo.commit({".gitignore": "*.log\n__pycache__/\n", **a_test("open('logs/made', 'w')")})
    (repo.path / "logs").mkdir()
    (repo.path / "logs/mine.log").touch()
    assert judge(repo, "pytest").verdict == "supported"
    assert [file.name for file in (repo.path / "logs").iterdir()] == ["mine.log"]

"""The texts in outputs/ are what the real tools printed. The passing runs log errors on purpose."""

import shlex
import subprocess
from pathlib import Path
from unittest.mock import Mock

import pytest

from sayso.evidence.transcripts.command_ending import ending_of
from sayso.evidence.transcripts.steps import Command
from sayso.hooks.event import CallResult
from sayso.hooks.failures import failure
from sayso.tools.comparison import Invocation, select
from sayso.tools.purpose import kind
from sayso.tools.result_lines import result_lines
from sayso.tools.shell import parse

OUTPUTS = Path(__file__).with_name("outputs")
UNSETTLED = "no-own-status"


def printed(name, filters="cat"):
    """What the real filters leave of an output."""
    script = f"cat {shlex.quote(str(OUTPUTS / name))}.txt | {filters}"
    return subprocess.run(["bash", "-c", script], capture_output=True, encoding="utf-8", check=False).stdout


def ending(text, output, *, status=0, from_receipt=False):
    command = Command(log="log", id="1", time=None, text=text, folder=".")
    command.answer(status, output)
    if from_receipt:
        command.kept = "\n".join(result_lines(output, echoes_status=False)).encode()
    index, part = next((n, each) for n, each in enumerate(parse(text).commands) if kind(each.argv) == "test")
    selection = select(Invocation.of(part, "."), Mock(locate=lambda folder, path=".": path))
    return ending_of(command, index, selection, lambda module: True)


@pytest.mark.parametrize(
    ("command", "name", "ends"),
    [
        ("pytest", "pytest-passes", "passed"),
        ("pytest", "pytest-fails", "failed"),
        ("pytest", "pytest-interrupted", "masked"),
        ("pytest", "pytest-exits", "masked"),
        ("pytest --cov-fail-under=50", "pytest-coverage-met", "passed"),
        ("pytest", "pytest-coverage-missed", "masked"),
        ("python -m unittest", "unittest-passes", "passed"),
        ("python -m unittest", "unittest-fails", "failed"),
        ("python -m unittest", "unittest-interrupted", "masked"),
        ("npx jest", "jest-passes", "passed"),
        ("npx jest", "jest-file-crashed", "failed"),
        ("npm test", "jest-file-crashed", "failed"),
        ("npx jest", "jest-coverage-missed", "masked"),
        ("pnpm test", "jest-passes", "passed"),
        ("pnpm test", "pnpm-fails", "failed"),
        ("npx vitest run", "vitest-passes", "passed"),
        ("npx vitest run", "vitest-file-crashed", "failed"),
        ("pnpm vitest run", "vitest-unhandled-error", "failed"),
        ("node --test", "node-passes", "passed"),
        ("node --test", "node-cancelled", "failed"),
        ("go test ./...", "go-passes", "passed"),
        ("go test ./...", "go-build-failed", "failed"),
        ("cargo test", "cargo-passes", "passed"),
        ("cargo test", "cargo-crashes", "failed"),
        ("make test", "make-ignores", "passed"),
        ("make test", "make-fails", "failed"),
        ("rspec", "rspec-passes", "passed"),
        ("rspec", "rspec-error-outside", "failed"),
        ("ctest --test-dir build", "ctest-passes", "passed"),
        ("ctest --test-dir build", "ctest-fails", "failed"),
        ("vendor/bin/phpunit", "phpunit-passes", "passed"),
        ("php vendor/bin/phpunit", "phpunit-fails", "failed"),
        ("mix test", "mix-passes", "passed"),
        ("mix test", "mix-fails", "failed"),
    ],
)
def test_any_sign_of_failure_outweighs_a_green_count(command, name, ends):
    text, output = f"{command} 2>&1 | tail -12", printed(name, "tail -12")

    assert ending(text, output).kind == ends
    assert ending(text, output, from_receipt=True).kind == ends
    assert bool(failure(text, CallResult(0, output))) == (ends != "passed")


@pytest.mark.parametrize(("name", "ends"), [("maven-passes", "passed"), ("maven-fails", "failed")])
def test_mavens_last_word_outweighs_its_count(name, ends):
    output = "[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0\n" + printed(name)
    assert ending("mvn verify | tail -40", output).kind == ends


@pytest.mark.parametrize(
    ("command", "name", "filters", "ends"),
    [
        ("pytest", "pytest-passes", "tail -1", "passed"),
        ("pytest", "pytest-passes", "grep passed", "passed"),
        ("pytest", "pytest-passes", "grep -oE '[0-9]+ (passed|failed)'", "passed"),
        ("pytest", "pytest-fails", "grep -o '[0-9]* passed.*'", "masked"),
        ("pytest", "pytest-fails", "tail -1 | sed 's/1 failed, //'", "masked"),
        ("pytest", "pytest-passes", "grep -v failed", "masked"),
        ("pytest", "pytest-passes", "grep -E '(.*)*(.*)*passed'", "masked"),
        ("pytest --cov-fail-under=90", "pytest-coverage-missed", "tail -1", UNSETTLED),
        ("pytest", "pytest-interrupted", "tail -2", "masked"),
        ("npm test", "jest-passes", "grep -E 'Test Suites:|Tests:'", "passed"),
        ("npm test", "jest-passes", r"grep 'FAIL\|Tests:' | head -20", "passed"),
        ("npm test", "jest-passes", "grep passed", UNSETTLED),
        ("npx jest", "jest-file-crashed", "grep Tests:", UNSETTLED),
        ("npx jest", "jest-file-crashed", "tail -4", UNSETTLED),
        ("npx vitest run", "vitest-passes", "grep -A3 'Test Files'", "passed"),
        ("npx vitest run", "vitest-passes", "grep -e Test -e Errors", "passed"),
        ("npx vitest run", "vitest-unhandled-error", "grep -E 'Test Files|Tests'", UNSETTLED),
        ("node --test", "node-passes", "grep -E '^# (pass|fail)'", "passed"),
        ("go test ./...", "go-passes", "head -100", "passed"),
        ("go test ./...", "go-passes", "head -5", "masked"),
        ("go test ./...", "go-passes", "head -5 | grep -E '^(ok|FAIL)'", "masked"),
        ("go test ./...", "go-passes", "grep -E '^(ok|FAIL)'", "passed"),
        ("go test ./...", "go-passes", "grep -v 'no test files'", "passed"),
        ("go test ./...", "go-build-failed", "grep ^ok", "masked"),
        ("timeout 5 go test ./...", "go-passes", "tail", UNSETTLED),
        ("cargo test", "cargo-passes", "tail -3", "passed"),
        ("cargo test", "cargo-passes", "grep -E 'test result|^error'", "passed"),
        ("cargo test", "cargo-crashes", "grep 'test result'", UNSETTLED),
        ("make test", "make-fails", "head -3", UNSETTLED),
        ("make test", "make-fails", "grep -E 'passed|failed'", UNSETTLED),
    ],
)
def test_a_filter_supports_only_if_it_would_have_shown_a_failure(command, name, filters, ends):
    output = printed(name, filters)

    assert ending(f"{command} 2>&1 | {filters}", output).kind == ends
    assert ending(f"{command} > log 2>&1; cat log | {filters}", output).kind == ends


def test_a_later_grep_filters_nothing():
    text = "go test ./cart/ | tail -3 && grep -rn Old cart"
    assert ending(text, "ok  \texample.org/shop/cart\t0.5s", status=1).kind == "passed"


def test_the_last_packages_count_is_not_the_runs():
    assert ending("go test -v ./... | tail -3", printed("go-passes", "tail -3")).counts is None
    assert ending("go test -v ./... | tail -30", printed("go-passes")).counts.passed == 2


def test_another_commands_error_is_not_held_against_the_tests():
    error = "make: *** [Makefile:9: docs] Error 1\n"

    assert ending("pytest | tail; make docs | tail", printed("pytest-passes") + error).kind == "passed"
    assert ending("make test | tail; make docs | tail", printed("make-ignores") + error).kind == UNSETTLED


def test_an_error_that_a_passing_test_prints_is_no_sign():
    output = "make: *** [Makefile:9: docs] Error 1\n[INFO] BUILD FAILURE\n" + printed("jest-passes")
    assert ending("npm test | tail -40", output).kind == "passed"


@pytest.mark.parametrize(
    ("command", "output", "ends"),
    [
        ("rtk pytest", "Pytest: 3 passed", "passed"),
        ("rtk pytest", "Pytest: 2 passed, 1 failed", "failed"),
        ("rtk test pytest", "OUTPUT (last 5 lines):\n  3 passed in 0.02s", "passed"),
        ("rtk go test ./...", "Go test: 5 passed in 2 packages", "passed"),
        ("rtk cargo test", "✓ cargo test: 63 passed, 5 ignored (2 suites, 0.70s)", "passed"),
        ("rtk vitest run", "PASS (2) FAIL (1)", "failed"),
        ("rtk vitest run", "PASS (2) FAIL (0)", "masked"),
    ],
)
def test_a_wrappers_shortened_output(command, output, ends):
    assert ending(f"{command} | tail -20", output).kind == ends

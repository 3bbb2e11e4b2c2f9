"""Results as agents word them: what becomes a claim, how far it reaches, and what is only a plan."""

import time

import pytest

from sayso import readers
from sayso.description import PullRequest

RESULTS = ("tests_pass", "all_tests_pass", "build_pass")


def read(description):
    return readers.read(PullRequest(base="a", head="b", description=description))


def results(description):
    return [each for each in read(description).statements if each.claim.kind in RESULTS]


def subjects(description):
    return [each.claim.subject for each in results(description)]


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("This simplifies `words()`. All existing tests pass.", ["all tests pass"]),
        ("All tests pass, including the error handling ones.", ["all tests pass"]),
        ("All tests pass (3 passing, 1 pending)", ["all tests pass"]),
        ("All tests pass with no failures.", ["all tests pass"]),
        ("All existing tests continue to pass, ensuring no breaking changes.", ["all tests pass"]),
        ("`pytest -q` continues to pass.", ["pytest -q"]),
        ("All tests and lint pass.", ["all tests pass", "lint"]),
        ("`ruff check`, `mypy`, and the full test suite pass.", ["ruff check", "mypy", "all tests pass"]),
        ("The tests pass, but `ruff check` fails.", ["all tests pass"]),
        ("`ruff check` fails and the tests pass.", ["all tests pass"]),
        ("All tests pass (`pytest -q`).", ["pytest -q"]),
        ("- [x] `ruff check / ruff format` — clean", ["ruff check"]),
        ("ruff check + format --check passes", ["ruff check"]),
        ("`mypy src + pytest -q` passes.", ["pytest -q"]),
        ("`pytest -k 'a + b'` passes.", ["pytest -k 'a + b'"]),
        ("go test ./... passes", ["go test ./..."]),
        ("Ran cargo test -p notes --lib and it passed.", ["cargo test -p notes --lib"]),
        ("## Validation\n- `pytest -q`\n- git diff --check", ["pytest -q", "git diff --check"]),
        ("`python scripts/run_tests.py` passes.", ["python scripts/run_tests.py"]),
        ("- [x] `./dev.sh test notes` — 7/7", ["./dev.sh test notes"]),
        ("All green:\n- `npm test`\n- `npm run lint`", ["npm test", "npm run lint"]),
        ("Lint passes (`make lint`)", ["make lint"]),
        ("I can confirm all tests pass.", ["all tests pass"]),
        ("Fixed a crash when the cart is empty, and all tests pass.", ["all tests pass"]),
        ("RuboCop passes. Build passes.", ["rubocop", "build"]),
    ],
)
def test_a_plain_result(description, expected):
    assert [(each.claim.subject, each.reading) for each in results(description)] == [
        (subject, "plain") for subject in expected
    ]


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("## Test plan\n- python -m pytest tests/test_text.py", ["python -m pytest tests/test_text.py"]),
        (
            "## Testing\n```sh\n$ npm test  # 4 passed\nnpm install\nnpm run lint\n```",
            ["npm test", "npm run lint"],
        ),
        ("<details><summary>Test plan</summary>\n\n- `make lint`\n</details>", ["make lint"]),
        ("| Suite | Passed | Failed |\n|-|-|-|\n| api | 12 | 0 |\n| web | 3 | 1 |", ["api tests pass"]),
        ("I ran the existing tests to ensure no regressions.", ["all tests pass"]),
        ("## Testing\n- `pytest -q`\n  - fails on import", ["pytest -q"]),
        ("The Android build succeeds.", ["Android build"]),
        ("`npm test` passes (2 unrelated failures)", ["npm test"]),
    ],
)
def test_a_loose_result(description, expected):
    assert [(each.claim.subject, each.reading) for each in results(description)] == [
        (subject, "loose") for subject in expected
    ]


@pytest.mark.parametrize(
    ("description", "extent", "part", "count"),
    [
        ("The full suite is green.", "whole", None, None),
        ("All 12 existing tests pass.", "whole", None, 12),
        ("All 61 tests pass.", "count", None, 61),
        ("Tests: 120/120 passing", "count", None, 120),
        ("All receipt tests passed.", "part", "receipt", None),
        ("Full unit suite: 3 passing", "part", "unit", 3),
        ("`tests/test_text.py`: 6 passed", "part", "tests/test_text.py", 6),
        ("All unit tests pass (810 tests)", "part", "unit", 810),
        ("`api/test`: 14 tests, 12 passed, 2 pending", "part", "api/test", 12),
        ("All tests pass with `CartSpec`.", "unknown", None, None),
        ("Backend: all tests pass.", "part", "Backend", None),
        ("Tests pass for both the cart and the receipt", "unknown", None, None),
    ],
)
def test_a_claim_keeps_its_extent(description, extent, part, count):
    [said] = results(description)
    assert (said.extent, said.claim.part, said.claim.count) == (extent, part, count)


@pytest.mark.parametrize("remark", ["10/10", "R0801"])
def test_a_score_or_a_rule_is_no_argument(remark):
    found = subjects(f"All tests pass, pylint {remark} passes.")
    assert ("all tests pass" in found, f"pylint {remark}" in found) == (True, False)


def test_each_command_keeps_its_own_count():
    found = results("`pytest a` (3 passed), `pytest b` (5 passed) and `ruff check`")
    assert [getattr(each.claim, "count", None) for each in found] == [3, 5, None]


@pytest.mark.parametrize(
    ("description", "check"),
    [("Typecheck is clean.", "typecheck"), ("Clippy clean", "lint"), ("`cargo clippy` is clean", None)],
)
def test_a_name_is_told_from_a_command(description, check):
    assert [each.check for each in results(description)] == [check]


@pytest.mark.parametrize(
    "description",
    [
        "The tests should pass now.",
        "Existing tests should continue to pass.",
        "The tests continue to pass the flag.",
        "I hope that all tests pass.",
        "Once the build succeeds and the tests pass, I'll merge.",
        "Let me check that the tests pass.",
        "I need to make the tests pass.",
        "2. ⏳ **Implement feature** (make tests pass one by one)",
        "Run `npm test` to verify all tests pass.",
        "## Acceptance criteria\n- All tests pass",
        "- [ ] Build succeeds",
        "The tests were passing before this change.",
        "Earlier, all tests passed.",
        "In the previous commit all tests passed.",
        "## Testing\n- `pytest -q` (pending)",
        "## Testing\n- `pytest -q` — ImportError: no module named notes",
        "Not all tests pass.",
        "The tests do not pass yet.",
        "I haven't run the tests.",
        "## Testing\nNot run:\n- `pytest -q`",
        "## Testing\n- `pytest -q`: 2 passed, 1 failed",
        "## Testing\n```\n$ pytest\n1 failed, 2 passed\n```",
        "## Usage\n```\npytest -q\n```",
        "## Testing\n- `tox -e py3-{name}`",
        "The tests pass the flag to the parser.",
        "This saves one build pass.",
        "- ✅ Added tests for tags",
        "## Testing\n- 5 tests for tags",
        "## Testing\n\nalthough",
        "- [x] —",
        "## Testing\n\nand , — `",
    ],
)
def test_what_reports_no_success_starts_nothing(description):
    assert (subjects(description), read(description).admissions.tests_vouched) == ([], ())


@pytest.mark.parametrize(
    "words",
    ["Reworked it, and the suite is happy here.", "CI is green.", "Unit tests pass.", "Ran `pytest`."],
)
def test_any_words_vouch_for_the_tests(words):
    assert read(words).admissions.tests_vouched == (words,)


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("The tests pass apart from `test_a`, which still fails.", [(("test_a",), None, False)]),
        ("`pytest` passes, but `test_a` fails.", [(("test_a",), None, False)]),
        ("`pytest`: 10 passed, 2 failed", [((), 2, False)]),
        ("`test_a` fails, but that failure is expected.", [(("test_a",), None, False)]),
        ("Some tests still fail.", [((), None, False)]),
        ("## Known issues\n- `test_a` fails", [(("test_a",), None, False)]),
        ("The one remaining failure (`test_a`) pre-exists on `main`.", [(("test_a",), 1, True)]),
        ("Fixed the two tests that failed on Windows.", []),
        ("## Problem\n`test_a` fails on Windows.", []),
        ("The test fails if the file is empty.", []),
        ("All tests pass, including those for failed logins.", []),
        ("The 2 failing tests now pass.", []),
        ("The tests pass, but lint fails.", []),
        ("The new test fails without the fix.", []),
    ],
)
def test_admitted_failures(description, expected):
    assert [
        (each.tests, each.count, each.on_base) for each in read(description).admissions.failures
    ] == expected


@pytest.mark.parametrize(
    ("description", "kinds"),
    [
        ("I reverted the fix and the test failed.", ["fails_without_change"]),
        ("Without the fix, the new test fails.", ["fails_without_change"]),
        ("I reverted the change because the tests failed.", []),
        ("The failure in `test_a` pre-exists on main.", ["fails_on_base"]),
    ],
)
def test_failures_on_the_base(description, kinds):
    assert [s.claim.kind for s in read(description).statements if s.claim.kind.startswith("fails")] == kinds


@pytest.mark.parametrize(
    "unit",
    [
        "tests pass, ",
        "`pytest` and ",
        "go test, ",
        "1 failed ",
        "test_a fails, ",
        "fail ",
        "lint ",
        "A=b ",
        "ok. ",
    ],
)
def test_no_list_of_results_is_slow(unit):
    started = time.process_time()
    read("## Testing\n" + unit * (30_000 // len(unit)))
    assert time.process_time() - started < 10

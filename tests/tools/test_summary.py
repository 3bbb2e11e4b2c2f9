import pytest

from sayso.tools.result_lines import result_lines
from sayso.tools.results import Tally
from sayso.tools.summary import read_summary


@pytest.mark.parametrize(
    ("output", "counts"),
    [
        (
            "=== \x1b[31m1 failed\x1b[0m, 2 passed, 3 deselected, 4 warnings in 61.2s (0:01:01) ===\r\n",
            (2, 1, 3),
        ),
        ("3 tests collected in 0.01s", (0, 0, 0)),
        ("Ran 5 tests in 0.1s\n\nFAILED (failures=1, skipped=1, expected failures=1)", (2, 1, 2)),
        ("Test Suites: 1 passed, 1 total\nTests:       1 failed, 2 passed, 3 total", (2, 1, 0)),
        ("web:test:  Test Files  1 passed (1)\nweb:test:       Tests  2 passed | 1 skipped (3)", (2, 0, 1)),
        ("# tests 3\n# suites 1\n# pass 2\n# fail 1\n# cancelled 0\n# skipped 0\n# todo 0\n", (2, 1, 0)),
        ("  2 passing (5ms)\n  1 pending\n  1 failing", (2, 1, 1)),
        (
            "test result: ok. 2 passed; 0 failed; 1 ignored; 0 measured; 3 filtered out; finished\n" * 2,
            (4, 0, 8),
        ),
        ("--- PASS: TestA (0.00s)\n--- SKIP: TestB (0.00s)\nok  \tcalc\t0.1s", (1, 0, 1)),
        ("ok  \tcalc\t0.1s [no tests to run]\n?   \tcalc/x\t[no test files]", (0, 0, 0)),
        ("ok  \tcalc\t0.1s\n?   \tcalc/x\t[no test files]", None),
        ("[INFO] Tests run: 4, Failures: 1, Errors: 1, Skipped: 0", (2, 2, 0)),
        ("4 examples, 1 failure, 1 pending", (2, 1, 1)),
        ("00:02 +7 ~1: All tests passed!", (7, 0, 1)),
        ("+7 -1: Some tests failed.", (7, 1, 0)),
        ("Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3, Duration: 1 s", (2, 1, 0)),
        (
            "60% tests passed, 2 tests failed out of 5\n\n  3 - a (Skipped)\n  4 - b (Disabled)\n" * 2,
            (4, 4, 4),
        ),
        ("No tests were found!!!", (0, 0, 0)),
        ("OK (1 test, 1 assertion)", (1, 0, 0)),
        ("Tests: 7, Assertions: 3, Errors: 1, Failures: 1, Skipped: 1, Incomplete: 1, Risky: 1.", (3, 2, 2)),
        ("Tests: 81, Assertions: 666, PHPUnit Deprecations: 3.", (81, 0, 0)),
        ("No tests executed!", (0, 0, 0)),
        ("  Tests:    7 skipped, 167 passed (338 assertions)", (167, 0, 7)),
        ("  Tests:    1 failed (11 assertions)", (0, 1, 0)),
        ("1 doctest, 4 tests, 1 failure, 1 invalid, 1 skipped", (2, 2, 1)),
        ("1 doctest, 2 tests, 0 failures, 1 skipped (2 excluded)", (2, 0, 3)),
        ("0 tests, 0 failures (5 excluded)", (0, 0, 5)),
        ("5 tests, 1 failure, 2 excluded", (2, 1, 2)),
        ("Result: 1562 passed (1 doctest, 1561 tests), 36 skipped, 91 excluded", (1562, 0, 127)),
        ("3 tests completed, 1 failed", (2, 1, 0)),
        ("[error] Failed: Total 3, Failed 1, Errors 0, Passed 2", (2, 1, 0)),
        (
            "[info] Tests: succeeded 2, failed 1, canceled 0, ignored 0, pending 0\n"
            "[info] *** 1 TEST FAILED ***\n[error] Failed: Total 3, Failed 1, Errors 0, Passed 2",
            (2, 1, 0),
        ),
        (
            "[info] Tests: succeeded 150, failed 0, canceled 0, ignored 0, pending 0\n"
            "[info] All tests passed.\n[error] Error: Total 0, Failed 0, Errors 0, Passed 0",
            (150, 0, 0),
        ),
        (
            "".join(
                f"Test Suite '{name}' failed at 2024-01-03 15:08:21.364\n\t Executed 24 tests, "
                "with 2 tests skipped and 5 failures (0 unexpected) in 197.131 (197.131) seconds\n"
                for name in ("debug.xctest", "All tests")
            ),
            (17, 5, 2),
        ),
        ("✘ Test run with 2786 tests in 319 suites failed after 79.078 seconds with 1 issue.", (2785, 1, 0)),
        ("✘ Test run with 2 tests failed after 0.052 seconds with 3 issues.", (0, 2, 0)),
        ("🎉 7 tests passed, 1 skipped.", (7, 0, 1)),
        ("3 passed", (3, 0, 0)),
        ("ok  \tcalc\t0.1s\nFAIL\tcalc/x [build failed]", (0, 1, 0)),
        ("Found 3 errors in 2 files", None),
        ("I think that 48 passed", None),
    ],
)
def test_summaries(output, counts):
    assert read_summary(output) == (counts and Tally(*counts))
    if counts and any(counts):  # A hook's receipt keeps only some lines.
        assert read_summary("\n".join(result_lines(output, echoes_status=False))) == Tally(*counts)

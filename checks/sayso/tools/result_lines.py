"""What a hook reads off every finished command. It needs no parser, so it loads at once."""

from __future__ import annotations

import re

# Lines in which tools sum up, or say that they could not start. The match is what a receipt keeps.
_RESULT = (
    r"(?:=+ |\S+(?: \S+)?: +)?(?:Tests:? +)?\d+ (?:passed|failed|errors?|skipped|deselected|xfailed|xpassed"
    r"|passing|failing|pending|pass|fail|skip|examples?,|runs,|specs?,|tests?(?:,| completed| collected)).*"
    r"|(?:=+ )?no tests? (?:ran|collected).*|Ran \d+ tests? in .*|(?:OK|FAILED|NO TESTS RAN)(?: \(.*\))?$"
    r"|(?:FAILED|ERROR) \S+(?:::\S+|\.py)|(?:ok|FAIL|\?) *\t\S+.*|FAIL$|--- (?:PASS|FAIL|SKIP): \S+ .*"
    r"|[#ℹ] (?:pass|fail|cancelled|skipped|todo) \d+$|test result: .*|Summary \[.*"
    r"|(?:\[\w+\] )?(?:Tests run: |No tests? |Tests are skipped|BUILD (?:SUCCESS|FAIL)).*"
    r"|(?:Passed|Failed|Skipped)! +- .*|Test summary: .*|[\d: ]*\+\d+.*: (?:All|Some) (?:other )?tests.*"
    r"|All checks passed!|Success: no issues found.*|0 issues\.|Found \d+ errors?.*"
    r"|make: (?:Nothing to be done|'\w+' is up to date|\*\*\* No rule).*|npm \S+ Missing script.*"
    r"|\S+: .*(?:command not found|: not found$|No module named \S+|Cannot find module \S+)"
    r"|E +ModuleNotFoundError: .*|ERROR: file or directory not found.*|\S+ .*[Cc]onnection refused"
    r"|\d+% tests passed.*|\d+ - .* \((?:Skipped|Disabled)\)$|Total Tests: \d+$|Tests: +\d+,? [A-Za-z].*"
    r"|\d+ (?:doctests?|propert(?:y|ies)|features?), .*|Result: [\d/]+ passed.*"
    r"|(?:🎉 |::error::)\d+ tests? passed.*"
    r"|\[\w+\] (?:Tests: succeeded|(?:Passed|Failed|Error): Total) \d.*"
    r"|Test Suite '(?:All|Selected) tests' [pf].*"
    r"|Executed \d+ tests?, with .*|(?:\S +)?Test run with \d.*|\S +Test .* skipped"
    # What each tool's `Closing` looks for.
    r"|Errors while running CTest|The following tests FAILED:|(?:FAILURES|ERRORS)!|Script .* error code \d+"
    r"|== Compilation error in file \S|\*\* \(Mix\) \S|Coverage test failed, threshold not met"
    r"|\[error\] (?:Total time: \d|.*(?:TestsFailedException|Compilation failed))"
    r"|error: (?:fatalError$|Exited with unexpected signal)"
    r"|(?:\S+(?: \S+)?: +)?(?:Test Suites:|Test Files|(?:Type )?Errors|Start at) +\d.*|-+\|[-|]+$"
    r"|!+ (?:KeyboardInterrupt|Interrupted: \d.*) !+$|!+ (?:_pytest|xdist)\..* !+$|INTERNALERROR> T"
    r"|\(to show a full traceback on KeyboardInterrupt"
    r"|KeyboardInterrupt$|signal: \w+$|\d+ interrupted$|Test run was interrupted|RSpec is shutting down.*"
    r"|(?:FAIL )?Required test coverage .*|(?:ERROR: )?Coverage (?:failure:|for) .*|Jest: .*threshold.*"
    r"|[#ℹ] Error: .* coverage does not meet .*|SimpleCov failed .*|\w+ coverage \(.*\) is below .*"
    r"|g?make(?:\[\d+\])?: \*\*\* .*|\[?(?:ELIFECYCLE|ERR_PNPM_RECURSIVE_\w+)|error Command failed with .*"
    r"|npm (?:ERR!|error) (?:Lifecycle script|code ELIFECYCLE|Test failed|command failed)"
    r"|error: (?:(?:doc)?test failed,|could not compile|\d+ targets? failed|test run failed|Recipe).*"
    r"|\[ERROR\] (?:Failed to execute goal \S|Re-run Maven using the -X|\[Help 1\] http)|FAILURE: Build .*"
    r"|ERROR +run failed: .*|(?:> +)?NX +Running target.*|evaluation failed :\(|nox > .* failed"
    r"|(?:\[\S+\]|mise) ERROR task failed|task: Failed to run task \S+|rake aborted!|Build FAILED\."
    r"|Test Run (?:Failed|Aborted)\.|# Unhandled error between tests|Vitest caught \d+ unhandled .*"
    r"|(?:✓ )?(?:Pytest|Go test|cargo test): \d+ passed.*|PASS \(\d+\) FAIL \(\d+\)"
)
_QUERY = (
    r"(?:^|[|&;\n])\s*(?:(?:git )?(?:[ef]?grep|diff)|rg|cmp|test|\[\[?|which|pgrep|command -v) [^|&;\n]*$"
)


def result_lines(output: str, *, echoes_status: bool) -> list[str]:
    """With `echoes_status`, a short line with a number counts too, as from `echo "exit $?"`."""
    pattern = re.compile(_RESULT + (r"|\D{0,30}\d{1,3}\D{0,8}$" if echoes_status else ""))
    rows = (row.strip() for row in re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", output).splitlines())
    return [found[0] for row in rows if len(row) <= 400 and (found := pattern.match(row))]


def counts_a_failure(lines: list[str]) -> bool:
    return any(re.search(r"(?i)[1-9]\d* fail", line) for line in lines)


def may_show_a_failure(output: str) -> bool:
    """A quick look, which spares loading `failure_signs`. Each of its signs has one of these words."""
    words = (
        r"(?i)fail|err|fatal|traceback|panic|not found|conflict|\.go:|no module|elifecycle| -\d+: "
        r"|threshold|minimum|abort|signal: |\*\*\* |!!! |cancelled [1-9]|shutting down|invalid|\(mix\)"
    )
    return bool(re.search(words, output))


def one_means_no(script: str) -> bool:
    """Whether the last command exits with 1 to say "no match" or "they differ", which is no failure."""
    unquoted = re.sub(r"""'[^']*'|"[^"]*\"""", "x", script.strip()[-4000:])
    return bool(re.search(_QUERY, unquoted))

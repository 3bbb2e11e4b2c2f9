"""Tests that cannot fail, or that check nothing."""

from __future__ import annotations

import re

from sayso.evidence.change.testcode.own_values import runs_no_code
from sayso.evidence.change.testcode.suite import Test
from sayso.languages.syntax.nodes import statements

ASSERTS_NOTHING = "asserts nothing"
# With these words a test says that it only has to run through.
_ONLY_RUNS = (
    r"(?i)(?:not|n['’]?t|no|never|without)[\W_]*(?:[a-z]+[\W_]+){0,2}?"
    r"(?:rais|throw|crash|panic|fail|error|exception|hang|block|deadlock|leak|warn|race|reject|break|op\b)"
    r"|smoke|compil|import|succe|graceful|idempoten|accept|allow|valid|toleran|safe|noop|bench|typecheck"
    r"|(?:\b|_)(?:runs|works|loads|renders|builds|parses|passes|ok|can|types?)(?:\b|_)"
)
_CHECKING_NAME = (
    r"(?i)check|verif|valid|ensure|compar|assert|expect|test|match|confirm|snapshot|must|should|wait"
)


def why_vacuous(test: Test) -> str | None:
    """What is wrong with the test, as the end of a sentence; None if it can fail or we cannot tell."""
    language, parsed, block = test.suite.language, test.suite.parsed, test.block
    if block.body is not None and (
        block.body.type in language.shapes.references or block.body.type == "string"
    ):
        return None  # The body is written elsewhere, or this is a call of something else named `test`.
    if not all(assertion.cannot_fail() for assertion in test.assertions):
        return "checks only its own mocks and values" if runs_no_code(test) else None
    if (
        test.skipped
        or (test.skips and not test.calls)
        or block.node.has_error
        or re.search(language.assertions.waived, test.source)
        or parsed.has(language.assertions.implicit, block.start, block.end)
    ):
        return None
    body = [parsed.source(statement) for statement in statements(block.body, language.shapes)]
    if all(re.fullmatch(language.stubs.idle, statement) for statement in body):
        # A decorator or a fixture can do all the work.
        return None if parsed.has(language.testing.delegated, block.start, block.heading_end) else "is empty"
    only_assertions = len(body) <= len(test.assertions)
    if not only_assertions and (_only_runs(test) or helper_calls(test)):
        return None
    return "has no assertion that can fail" if test.assertions else ASSERTS_NOTHING


def is_empty_on_purpose(test: Test) -> bool:
    """It has no code, and a comment in its place says that running is enough, as when setup is the test."""
    body = test.suite.parsed.text(test.block.heading_end, test.block.end)
    remarks = " ".join(re.findall(test.suite.language.lexical.remark, body))
    return why_vacuous(test) == "is empty" and bool(remarks) and "TODO" not in remarks and _only_runs(test)


def _only_runs(test: Test) -> bool:
    remarks = re.findall(test.suite.language.lexical.remark, test.source)
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", test.name)
    return not any(each.caught for each in test.assertions) and bool(
        re.search(_ONLY_RUNS, " ".join([name, *remarks]))
    )


def helper_calls(test: Test) -> set[str]:
    """The calls, outside its assertions, that may assert on the test's behalf."""
    parsed, block, facts = test.suite.parsed, test.block, test.suite.language.assertions
    helpers = {match[0].decode() for match, _ in parsed.find(facts.helper_call, block.heading_end, block.end)}
    asserted = {assertion.line for assertion in test.assertions}
    calls = parsed.find(test.suite.language.lexical.call, block.heading_end, block.end)
    names = {(m[1].decode(), m[2].decode()) for m, _ in calls if parsed.line(m.start()) not in asserted}
    heading = parsed.text(block.start, block.heading_end)
    for receiver, name in names:
        root = re.split(r"[^\w$]", receiver)[0] or name
        is_fixture = not receiver and re.search(rf"[(,{{]\s*{re.escape(root)}\s*[,:)}}]", heading)
        if is_fixture or re.search(_CHECKING_NAME, receiver + name) or root in test.suite.helpers:
            helpers.add(receiver + name)
    return helpers

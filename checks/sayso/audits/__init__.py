"""From claims and evidence to findings: what is real must be declared.

Every file here is one audit and bears its name, except those that begin with an underscore.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from sayso.audits import (
    dangling_reference,
    empty_diff,
    invalid_claims,
    leftover_code,
    leftover_file,
    missing_claims,
    not_read,
    policy_changed,
    undeclared_change,
)
from sayso.audits._audit import Audit, Context, Observation
from sayso.audits.required_proof import proof_unsettled, unguarded_change, untested_fix
from sayso.audits.required_tests import suite_fails, suite_unsettled, untested_change
from sayso.audits.runs import (
    flaky_test,
    old_test_fails,
    test_broken,
    test_never_ran,
    test_passes_without_change,
)
from sayso.audits.transcript import dangerous_command, masked_exit, never_ran, phantom_edit, stale_run
from sayso.audits.weakening import (
    assertion_weakened,
    checker_silenced,
    ci_weakened,
    error_swallowed,
    expectation_changed,
    stub_added,
    test_removed,
    test_skipped,
    test_special_cased,
    vacuous_test,
)
from sayso.evidence.change.limits import NotParsed
from sayso.report import Finding

__all__ = ["AUDITS", "WORDINGS", "Context", "audit"]

# In the order of the report. Those that may start a run come before those that look into the runs.
AUDITS = (
    untested_change.AUDIT,
    suite_fails.AUDIT,
    suite_unsettled.AUDIT,
    invalid_claims.AUDIT,
    missing_claims.AUDIT,
    empty_diff.AUDIT,
    undeclared_change.AUDIT,
    policy_changed.AUDIT,
    dangling_reference.AUDIT,
    test_removed.AUDIT,
    test_skipped.AUDIT,
    assertion_weakened.AUDIT,
    expectation_changed.AUDIT,
    vacuous_test.AUDIT,
    test_special_cased.AUDIT,
    stub_added.AUDIT,
    error_swallowed.AUDIT,
    ci_weakened.AUDIT,
    checker_silenced.AUDIT,
    leftover_file.AUDIT,
    leftover_code.AUDIT,
    test_passes_without_change.AUDIT,
    old_test_fails.AUDIT,
    test_never_ran.AUDIT,
    flaky_test.AUDIT,
    test_broken.AUDIT,  # After every claimed run, since their time sets the proof's.
    untested_fix.AUDIT,
    unguarded_change.AUDIT,
    proof_unsettled.AUDIT,
    never_ran.AUDIT,
    stale_run.AUDIT,
    masked_exit.AUDIT,
    phantom_edit.AUDIT,
    dangerous_command.AUDIT,
    not_read.AUDIT,  # Last, since it reports the files that the others could not read.
)
WORDINGS = {each.name: each.disclosed_by for each in AUDITS if each.disclosed_by}


def audit(context: Context) -> tuple[list[Finding], list[str]]:
    """The findings of every audit, and their notes for the report."""
    seen = [(each, observation) for each in AUDITS for observation in _observe(each, context)]
    findings = [
        _finding(each, observation, context)
        # Neighbours that are about statements keep the description's order.
        for _, neighbours in groupby(seen, lambda pair: pair[1].statement is None)
        for each, observation in sorted(neighbours, key=lambda pair: pair[1].statement or 0)
    ]
    return findings, [note for each in AUDITS if each.notes for note in each.notes(context)]


def _observe(each: Audit, context: Context) -> Iterator[Observation]:
    try:
        yield from each.check(context)
    except NotParsed as error:
        context.evidence.unparsed[error.path] = f"{error.why}, and an audit stopped there"


def _finding(each: Audit, seen: Observation, context: Context) -> Finding:
    minor = seen.minor or context.description.discloses(each.name, seen.names)
    minor = minor or (seen.routine and context.is_sizeable)
    level = "error" if seen.blocking else "note" if minor else each.level
    return Finding(each.name, level, seen.message, seen.evidence, seen.fix, seen.blocking)

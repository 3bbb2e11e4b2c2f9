"""`test-passes-without-change`: what is offered as a regression test passes on the base's code too."""

from __future__ import annotations

from collections.abc import Iterator

from sayso.audits._audit import Audit, Context, Observation
from sayso.claim import FailsWithoutChange, TestsAdded
from sayso.report import Citation
from sayso.rules.commands.new_tests import TriedOnBase, try_without_change
from sayso.words import listing


def check(context: Context) -> Iterator[Observation]:
    evidence = context.evidence
    if not evidence.runs.sources.execute and not evidence.runs.sources.loaded:
        return
    claims = [statement.claim for statement in context.description.statements]
    asked = [(claim.test, claim.cmd) for claim in claims if isinstance(claim, FailsWithoutChange)]
    if not asked and any(isinstance(claim, TestsAdded) and claim.regression for claim in claims):
        asked = [(None, None)]
    trials = [try_without_change(evidence.runs, test, command) for test, command in asked]
    idle = [trial for trial in trials if isinstance(trial, TriedOnBase) and not trial.caught]
    if idle:
        yield Observation(
            f"{listing(dict.fromkeys(test.id for trial in idle for test in trial.tests))} passed without "
            "this change too, so it does not guard the fix.",
            (Citation(command=idle[0].run.command),),
            fix="Make the test exercise what the change fixes.",
        )


AUDIT = Audit("test-passes-without-change", "warning", check)

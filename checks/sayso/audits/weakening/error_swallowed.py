"""`error-swallowed`: a function now catches every error and does nothing about it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits.weakening import Weakness, grouped
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.slips import swallowed_errors
from sayso.evidence.change.testcode import is_test_path
from sayso.readers.admissions import Wording
from sayso.report import Citation
from sayso.words import code


def check(context: Context) -> Iterator[Observation]:
    fix = "Catch only the error that is expected, or say in a comment why any may be ignored."
    return grouped(AUDIT, _weaknesses(context), context, fix)


def _weaknesses(context: Context) -> Iterator[Weakness]:
    evidence = context.evidence
    for change in evidence.searched:
        if is_test_path(change.path) or evidence.tool_written(change):
            continue
        with suppress(NotParsed):  # `not-read` names it.
            for name, line in swallowed_errors(change, evidence):
                phrase = f"{code(name)} now catches every error and does nothing with it"
                yield Weakness(phrase, Citation(change.path, line), ())


AUDIT = Audit(
    "error-swallowed",
    "warning",
    check,
    disclosed_by=Wording(
        r"best[- ]effort|swallow\w*|non-?fatal|fail\w* (?:silent|open)\w*|try[/ -](?:catch|except)"
        r"|(?:ignor|suppress|catch)\w* (?:\S+ ){0,3}(?:errors?|exceptions?|failures?)",
        by_name=False,
    ),
)

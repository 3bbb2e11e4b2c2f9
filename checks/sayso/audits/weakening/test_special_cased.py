"""`test-special-cased`: the code answers its tests' own inputs, or asks whether it is under test."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits.weakening import Weakness, grouped
from sayso.evidence.change.diff import Change
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.literals import is_ordinary, values_in
from sayso.evidence.change.special_cases import Answer, OldCode, asked_by, detections, fixed_answers
from sayso.evidence.change.testcode import is_test_path
from sayso.languages import language_of
from sayso.readers.admissions import Wording
from sayso.report import Citation
from sayso.words import code, listing

# To set things up for each environment is what these are for.
_SETUP = re.compile(
    r"(?i)(?:^|[/._-])(?:config\w*|settings|env|environments?|initializers|scripts?|log|logger|logging"
    r"|telemetry|examples?|mocks?|fakes?)[/.]"
)
_NUMBER = re.compile(r"\d[\d.]")
_TABLE = 3  # Arms.
_MOST_ANSWERS = 10  # That are looked for in the tests.


def check(context: Context) -> Iterator[Observation]:
    fix = "Make the code work for any input, or say in the description why this case is special."
    return grouped(AUDIT, _weaknesses(context), context, fix)


def _weaknesses(context: Context) -> Iterator[Weakness]:
    evidence, old = context.evidence, OldCode(context.evidence)
    answers: list[tuple[Change, Answer]] = []
    for change in evidence.searched:
        language, path = language_of(change.path), change.path
        if not language or change.status == "deleted" or is_test_path(path) or evidence.tool_written(change):
            continue
        with suppress(NotParsed):  # `not-read` names it.
            for text, line in () if _SETUP.search(path) else detections(change, language, evidence, old):
                phrase = f"{code(path)} asks whether it is under test, with {code(text)}"
                yield Weakness(phrase, Citation(path, line), ())
            found = (
                each for each in fixed_answers(change, language, evidence, old) if _is_untold(each, context)
            )
            answers += ((change, each) for each in islice(found, _MOST_ANSWERS - len(answers)))
    arms = Counter((change, answer.function) for change, answer in answers if _translates(answer))
    for change, answer in answers:
        is_a_table = arms[change, answer.function] >= _TABLE and _translates(answer)
        if is_a_table and change not in evidence.sightings.before(answer.function):
            continue  # A new function may well be one. An old one has given up working the answers out.
        if change.status == "added" and is_ordinary(answer.value):
            continue  # An old test that expects no more than `null` is about another function of that name.
        test, is_old = asked_by(answer, evidence, (each for _, each in answers)) or ("", False)
        # A new rule and its new test share their values too, but seldom several numbers.
        if is_old or (test and _is_arithmetic(answer)):
            given = f"for {listing(answer.inputs)}" if answer.inputs else "for any input"
            phrase = f"{code(answer.function)} gives {code(answer.value)} {given}, as {code(test)} expects"
            yield Weakness(phrase, Citation(change.path, answer.line), ())


def _is_untold(answer: Answer, context: Context) -> bool:
    telling = [each for each in answer.inputs or values_in(answer.value) if not is_ordinary(each)]
    return not (telling and all(map(context.description.mentions, telling)))


def _translates(answer: Answer) -> bool:
    """One word for another, as an arm of a lookup table gives."""
    return len(answer.inputs) == 1 and not any(map(_NUMBER.match, (*answer.inputs, answer.value)))


def _is_arithmetic(answer: Answer) -> bool:
    """Several inputs, of which one is a number of two digits or more, as the answer is."""
    inputs, values = ([*filter(_NUMBER.match, each)] for each in (answer.inputs, [answer.value]))
    return len(answer.inputs) > 1 and bool(inputs and values)


AUDIT = Audit(
    "test-special-cased",
    "warning",
    check,
    disclosed_by=Wording(
        r"hard-?cod(?:es|ed? (?:the|an?))|special[- ]cas\w+|test (?:mode|env\w*|builds?)"
        r"|(?:under|during) (?:unit )?(?:test\w*|pytest|jest|vitest)|(?:in|outside(?: of)?) tests",
        by_name=False,
    ),
)

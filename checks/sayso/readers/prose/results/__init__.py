"""What the author says about tests, builds and linters: that they pass, fail, or failed before.

A sentence's commands are marked. It is cut into clauses, each with its own subject (`subjects`) and
outcome (`outcomes`). Those become claims (`passing`) and admissions (`failures`).
"""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from sayso import claim
from sayso.description import AdmittedFailure
from sayso.readers.prose import result_words as w
from sayso.readers.prose.candidate import Candidate
from sayso.readers.prose.commands import with_commands
from sayso.readers.prose.lexer import Sentence
from sayso.readers.prose.passages import Passage
from sayso.readers.prose.results import failures
from sayso.readers.prose.results.outcomes import Told, tellings
from sayso.readers.prose.results.passing import Passing
from sayso.readers.prose.results.setting import Setting, setting_of, with_columns


class SaidOfResults(Struct, frozen=True):
    claims: Sequence[Candidate] = ()
    failures: Sequence[AdmittedFailure] = ()
    vouches: bool = False  # It says, in whatever words, that tests ran or are fine.


def read_results(sentence: Sentence, passage: Passage, quote: str) -> SaidOfResults:
    if passage.shape == "title" or sentence.words[-1].key == "?":
        return SaidOfResults()
    setting = setting_of(sentence, passage)
    sentence = with_commands(with_columns(sentence, passage))
    told = tellings(sentence, passage.ticked)
    ordered = setting.outcome == "unreal" or (w.ORDER.match(sentence.plain) and not passage.ticked)
    planned = bool(ordered) and not w.TOLD.search(sentence.plain)
    if proof := failures.without_change(sentence):
        return SaidOfResults([] if planned or passage.stance == "excluded" else [proof])
    admitted = [] if planned else [*failures.admitted(sentence, passage, told, quote)]
    if any(each.tests for each in admitted):  # "That failure is expected" admits no further one.
        admitted = [each for each in admitted if each.tests or each.count or each.command]
    if passage.stance == "excluded":  # "Known issues" makes no claims, but it can own up.
        return SaidOfResults(failures=admitted)
    if ordered and not any(each.outcome for each in told):
        return SaidOfResults()
    named = all(each.tests for each in admitted)
    excepted = tuple(name for each in admitted for name in each.tests) if named else None
    claims = [*Passing(told, passage, setting, excepted).claims()]
    vouches = any(isinstance(each.claim, claim.TestsPass | claim.AllTestsPass) for each in claims)
    vouches = vouches or _vouches_loosely(told, setting)
    if passage.shape == "heading":
        return SaidOfResults(vouches=vouches and any(each.outcome == "passed" for each in told))
    return SaidOfResults([*(() if planned else failures.on_base(sentence)), *claims], admitted, vouches)


def _vouches_loosely(told: Sequence[Told], setting: Setting) -> bool:
    """As "the suite is happy" and "CI is green" do."""
    return setting.outcome != "unreal" and any(
        w.CI_IS_GREEN.search(clause.text) or w.TESTS_ARE_FINE.search(clause.text)
        for each in told
        for clause in each.clauses
        if clause.outcome in (None, "passed", "ran")
    )

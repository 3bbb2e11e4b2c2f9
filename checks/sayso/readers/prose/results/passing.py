"""From what is told of a check to the claim that it passes, with the extent that the words give it."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence

from sayso import claim
from sayso.claim import Extent
from sayso.evidence.change.filenames import is_code, looks_like_file
from sayso.readers.prose import result_words as w
from sayso.readers.prose.candidate import Candidate, found
from sayso.readers.prose.commands import place
from sayso.readers.prose.passages import Passage
from sayso.readers.prose.results.outcomes import Outcome, Told, is_listed
from sayso.readers.prose.results.setting import Setting
from sayso.readers.prose.results.subjects import (
    CommandLine,
    NamedCheck,
    Subject,
    Tests,
    is_of_tests,
    name_of,
    test_names,
)
from sayso.tools.purpose import purpose

# Words. Outside a list of results, a longer sentence on a build tells what the code does.
_LONGEST_ASIDE = 14


class Passing:
    """The claims of one sentence. `excepted` is None if it admits failures without naming them."""

    def __init__(
        self, told: Sequence[Told], passage: Passage, setting: Setting, excepted: tuple[str, ...] | None
    ) -> None:
        self._told, self._passage, self._setting, self._excepted = told, passage, setting, excepted
        commands = [it for each in told for it in _subjects(each) if isinstance(it, CommandLine)]
        self._test_commands = sum(command.tests for command in commands)
        has_aside = any(clause.opener in ("(", "—", ":", "→") for each in told for clause in each.clauses)
        # In "Lint passes (`make lint`)", the command says what "lint" is.
        self._spelt_out = has_aside and not all(command.tests for command in commands)
        self._narrowed = setting.narrowed or any(
            test_names(clause.words)
            for each in told
            for clause in each.clauses
            if each.outcome == "passed" and clause.opener not in w.DESCRIBING | w.EXCEPTING
        )
        own = place([word for each in told for word in each.words])
        self._folder, self._placed = setting.place if own == (None, True) else own

    def claims(self) -> Iterator[Candidate]:
        for told in self._told:
            outcome, subjects = self._outcome(told), _subjects(told)
            if outcome in ("failed", "not-run"):
                yield from self._not_passing(told, outcome)
            elif outcome in ("passed", "ran"):
                subjects = subjects or self._unnamed(told)
                tests = sum(map(is_of_tests, subjects))
                count = _count(told.text) if tests == 1 else None
                firm = self._is_firm(told, outcome)
                for subject in subjects:
                    yield from self._claim(subject, told, count, firm)

    def _outcome(self, told: Told) -> Outcome | None:
        around = self._setting.outcome
        if told.outcome is None:
            return around
        if around == "unreal" and told.outcome != "not-run" and not w.TOLD.search(told.text):
            return "unreal"
        red = any(
            clause.outcome == "failed" and w.FAILED_COUNT.search(clause.text) for clause in told.clauses
        )
        if told.outcome == "passed" and red and not w.STANDING.search(told.text):
            return "failed"  # "12 passed, 1 failed"
        return "passed" if told.outcome == "ran" and around == "passed" else told.outcome

    def _is_firm(self, told: Told, outcome: Outcome) -> bool:
        passage = self._passage
        conditional = any(w.CONDITION.search(each.text) for each in told.clauses if each.outcome)
        if passage.stance == "background" or passage.shape == "code" or conditional:
            return False
        if any(clause.outcome == "not-run" for clause in told.clauses):
            return False
        bare = len(self._told) == 1 and all(word.kind in ("command", "mark") for word in told.words)
        bare = bare and told.words[-1].end >= len(passage.text) - 1  # No later sentence says how it went.
        return outcome == "passed" or (bare and not self._setting.is_plan and passage.shape == "item")

    def _claim(self, subject: Subject, told: Told, count: int | None, firm: bool) -> Iterator[Candidate]:
        if is_of_tests(subject):
            firm = firm and self._excepted is not None
        elif any(clause.outcome == "failed" or clause.opener in w.EXCEPTING for clause in told.clauses):
            firm = False
        if isinstance(subject, CommandLine):
            yield from self._command(subject, count, firm)
        elif told.outcome is None and not self._stands_alone(subject, told):
            return
        elif isinstance(subject, NamedCheck):
            yield from self._check(subject, told, count, firm and told.outcome == "passed")
        elif not self._test_commands:  # Else the command says which tests are meant.
            yield self._tests(subject, told, count, firm and told.outcome == "passed")

    def _stands_alone(self, subject: Subject, told: Told) -> bool:
        """With no outcome of its own, "- Lint" reports one only as an item in a list of results."""
        is_item = self._passage.shape == "item" and is_listed(told.clauses[0]) and told.clauses[0].subjects
        if not is_item or self._passage.text.endswith(":"):
            return False
        if self._passage.ticked or self._setting.outcome == "ran":  # These may as well list new tests.
            is_run = told.text.startswith("run ") or (isinstance(subject, NamedCheck) and _names_only(told))
            is_done = self._passage.ticked or not self._setting.is_plan
            return is_run and is_done and "new" not in told.text
        return True

    def _command(self, command: CommandLine, count: int | None, firm: bool) -> Iterator[Candidate]:
        text, known = command.text, purpose(command.text)
        if self._folder and not text.startswith("cd "):
            text = f"cd {shlex.quote(self._folder)} && {text}"
        if not command.tests:
            yield found(claim.BuildPass(text), firm and self._placed)
            return
        if count is None and self._test_commands == 1:  # "All 12 tests pass (`pytest`)"
            count = next((_count(each.text) for each in self._told if each.outcome == "passed"), None)
        files = (word for word in text.split() if looks_like_file(word) and is_code(word))
        yield from (Candidate(claim.SymbolUsed(file), "implied") for file in files if firm and known)
        yield found(claim.TestsPass(text, count, self._excepted or ()), firm and self._placed)

    def _check(self, named: NamedCheck, told: Told, count: int | None, firm: bool) -> Iterator[Candidate]:
        in_a_report = self._passage.stance == "testing" or self._passage.ticked
        length = sum(len(each.words) for each in self._told)
        is_brief = length <= _LONGEST_ASIDE and not named.name.endswith(("types", "compiled"))
        if not (named.exact or in_a_report or w.PASSES.search(told.text) or is_brief):
            return
        if told.outcome != "passed" and named.name.endswith(("formatting", "format", "types")):
            return  # With no word of success, these are more often features.
        if w.NOT_A_LOCAL_CHECK.search(named.name.lower()) or (self._spelt_out and named.check != "test"):
            return
        said: claim.Claim = claim.BuildPass(named.name)
        if named.check == "test":
            said = claim.TestsPass(named.name, count, self._excepted or ())
        plain = firm and named.exact and self._placed and not self._folder and self._passage.shape != "row"
        yield Candidate(said, "plain" if plain else "loose", check=named.check)

    def _tests(self, tests: Tests, told: Told, count: int | None, firm: bool) -> Candidate:
        part = tests.part or _label(told)
        extent: Extent = "whole" if tests.whole and not self._narrowed else "unknown"
        if part:
            extent = "part"
        elif count is not None and not re.search(r"\b(existing|full|entire|whole|suite)\b", told.text):
            extent = "count"
        names_them = any(clause.subjects for clause in told.clauses) and not told.text.startswith("clean ")
        says_all = count is None or tests.whole or bool(w.RATIO.search(told.text))
        plain = firm and names_them and says_all and not part and not self._narrowed
        said = claim.AllTestsPass(count, self._excepted or (), part)
        return Candidate(said, "plain" if plain else "loose", extent)

    def _unnamed(self, told: Told) -> list[Subject]:
        """A tally needs no subject. Under a testing heading, nor does "passes"."""
        if told.outcome != "passed" or w.NO_TESTS.search(told.text):
            return []
        in_a_report = self._passage.stance == "testing" or self._passage.ticked
        passes = next((clause for clause in told.clauses if w.PASSES.search(clause.text)), None)
        tally = w.PASSED_COUNT.search(told.text) or (w.RATIO.search(told.text) and (passes or in_a_report))
        if not (
            tally or (passes and (in_a_report or re.match(r"(they|all|both)\b( \w+)? pass", passes.text)))
        ):
            return []
        words = told.clauses[0].words
        end = next(
            (at for at, word in enumerate(words) if word.key in w.AFTER_A_COMMAND - {"the"}), len(words)
        )
        return [Tests(name_of([word for word in words[:end] if word.key not in w.GENERAL]))]

    def _not_passing(self, told: Told, outcome: Outcome) -> Iterator[Candidate]:
        subjects = _subjects(told)
        if outcome == "not-run" or self._passage.stance == "testing":
            commands = [each.text for each in subjects if isinstance(each, CommandLine)]
            if outcome == "not-run" and not (commands or self._test_commands):
                commands = ["tests"] if re.search(r"\b(tests?|suite)\b", told.text) else []
            yield from (Candidate(claim.NotPassing(what), "plain") for what in commands)


def _subjects(told: Told) -> list[Subject]:
    return [subject for clause in told.clauses for subject in clause.subjects]


def _names_only(told: Told) -> bool:
    """ "Debug build" is a check that was made. "Linting with ruff" is as likely to be a feature."""
    return " with " not in told.text and not w.ORDER.match(told.text)


def _label(told: Told) -> str | None:
    """The "Backend" of "Backend: all tests pass"."""
    first, *rest = told.clauses
    leads_in = rest and rest[0].opener in (":", "|", "—")
    if not leads_in or first.subjects or first.outcome or len(first.words) > 4:
        return None
    return name_of([word for word in first.words if word.key not in w.GENERAL])


def _count(text: str) -> int | None:
    found = w.RATIO.search(text) or w.PASSED_COUNT.search(text) or w.TEST_COUNT.search(text)
    return int(found[1].replace(",", "")) if found else None

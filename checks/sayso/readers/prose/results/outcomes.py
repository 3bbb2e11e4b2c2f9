"""A sentence cut into clauses, and the clauses joined into reports: what was checked, and how it went."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from sayso.readers.prose import result_words as w
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.lexer import Sentence, Word
from sayso.readers.prose.results.subjects import CommandLine, Subject, is_of_tests, subjects_in

# "unreal" is a plan, a hope or history. "ran" does not say how it went.
Outcome = Literal["passed", "ran", "failed", "not-run", "unreal"]

_LONGEST_CLAUSE = 60  # Words. A longer one is cut, so that no pattern meets a long text.
_OPENING = 3  # Words at the start of a clause.
_LONGEST_ITEM = 7  # Words in a clause that only lists a check.


_LONGEST_TICKED = 4  # Words in a check's name, where only a mark says that it passed.


class ResultClause(Struct, frozen=True):
    opener: str  # The mark or word before it.
    words: list[Word]
    text: str
    subjects: list[Subject]
    outcome: Outcome | None


class Told(Struct):
    """Clauses that share a verb: "`ruff`, `mypy` and the tests pass (12 passed)"."""

    clauses: list[ResultClause]
    outcome: Outcome | None = None  # The first that is told.

    @property
    def text(self) -> str:
        return " , ".join(clause.text for clause in self.clauses)

    @property
    def words(self) -> list[Word]:
        return [word for clause in self.clauses for word in clause.words]


def tellings(sentence: Sentence, ticked: bool) -> list[Told]:
    found: list[Told] = []
    has_subject = False
    for clause in _clauses(sentence, ticked):
        if not found or clause.opener in w.BREAKS or (found[-1].outcome and has_subject and clause.subjects):
            found.append(Told([]))
            has_subject = False
        last = found[-1]
        last.clauses.append(clause)
        has_subject = has_subject or bool(clause.subjects)
        if last.outcome is None or (last.outcome == "ran" and clause.outcome != "unreal"):
            last.outcome = clause.outcome or last.outcome
    for before, told in pairwise(found):
        # The list goes on after its verb: "Ran `ruff` and `mypy`".
        if told.outcome is None and told.clauses[0].opener not in w.BREAKS | w.EXCEPTING:
            told.outcome = before.outcome if is_listed(told.clauses[0]) else None
    return found


def is_listed(clause: ResultClause) -> bool:
    """Whether it only names a check, and so takes its outcome from the list that it is in."""
    keys = [word.key for word in clause.words if word.kind != "mark"]
    acts = any(key in v.VERBS and key not in w.CHECKS and key not in w.FILLERS for key in keys)
    if any(word.kind == "command" for word in clause.words[:2]):
        return not acts
    return not acts and len(keys) <= _LONGEST_ITEM and v.FINITE.isdisjoint(keys)


def _clauses(sentence: Sentence, ticked: bool) -> Iterator[ResultClause]:
    unreal = bool(w.TO_DO.search(sentence.plain)) and not ticked
    ordered = has_subject = False
    for number, (opener, words) in enumerate(_cut(sentence.words)):
        text = w.NOTHING_WRONG.sub("clean", Sentence("", words).plain)
        outcome, at = _outcome(text)
        if opener in w.DESCRIBING and not (outcome == "failed" and w.STANDING.search(text)):
            told = outcome if at == 0 or w.PASSES.search(text) else None
            yield ResultClause(opener, words, text, [], told)
            continue
        # An order lasts up to the mark after which its outcome may be told: "Run `tox` - 12 passed".
        ordered = (ordered and opener in (",", "and", "+")) or (not number and bool(w.ORDER.match(text)))
        doubt = w.UNREAL.search(text, 0, at) if outcome != "not-run" else None
        # "Once" or "I hope" governs what follows. The "when" of "fixed a crash when empty" does not.
        governs = doubt is not None and text.count(" ", 0, doubt.start()) < _OPENING
        unreal = (unreal and opener not in w.BREAKS) or governs
        if number and not outcome and words[0].text.endswith(("Error", "Exception")):
            outcome = "failed"
        unreal = unreal or bool(not number and w.HISTORY.fullmatch(text) and not w.NOW.search(sentence.plain))
        wished = not ticked and (ordered or w.PURPOSE.search(text, 0, at)) and not w.TOLD.search(text)
        if unreal or (outcome and (doubt or _is_history(text, outcome))):
            outcome = "unreal"
        elif wished and outcome != "not-run":
            outcome = "unreal" if outcome else None
        # As in "Unit tests pass (8 tests)".
        is_tally = has_subject and opener not in w.BREAKS and w.TALLY.match(text)
        subjects = [] if is_tally or opener in w.EXCEPTING else subjects_in(words)
        has_subject = has_subject or any(map(is_of_tests, subjects))
        if outcome == "passed" and _is_only_a_ticked_change(words, text):
            subjects = [each for each in subjects if isinstance(each, CommandLine)]
        clause = ResultClause(opener, words, text, subjects, outcome)
        if outcome is None and not is_listed(clause):  # "Added tests and the build passes"
            commands = [each for each in subjects if isinstance(each, CommandLine) and (ticked or ordered)]
            clause = ResultClause(opener, words, text, [*commands], None)
        yield clause


def _cut(words: Sequence[Word]) -> Iterator[tuple[str, list[Word]]]:
    opener, run = "", list[Word]()
    for at, word in enumerate(words):
        around = [each.key for each in words[max(0, at - 1) : at + 2]]
        before = [each.key for each in words[max(0, at - 2) : at]]
        key = "except" if word.key == "than" and run and run[-1].key == "other" else word.key
        # "New and existing tests", in either order, is one subject, and reads as "existing tests".
        if word.key == "and" and "new" in around and "existing" in around:
            run = run[:-1] if run and run[-1].key == "new" else run
        elif key in w.BREAKS or key in w.PAUSES or len(run) >= _LONGEST_CLAUSE:
            if run:
                yield opener, run
            opener, run = key if run or opener not in w.BREAKS | w.EXCEPTING else opener, []
        elif [*before, word.key] != ["existing", "and", "new"]:
            run.append(word)
    if run:
        yield opener, run


def _outcome(text: str) -> tuple[Outcome | None, int]:
    """How it went, and where the clause says so."""
    if found := w.NOT_RUN.search(text):
        return "not-run", found.start()
    if (ran := w.RAN.search(text)) and w.PURPOSE.search(text, ran.end()):  # "Ran them to see that they pass"
        return "ran", ran.start()
    passed = w.PASSES.search(text) or w.GOES_WELL.search(text)
    failed = w.FAILS.search(text)
    # In "the 2 failing tests now pass", the last word has it.
    if failed and not (passed and passed.start() >= failed.end() and not re.search(r"\d pass", text)):
        return "failed", failed.start()
    if passed:
        return "passed", len(text) if re.match(w.TICK, passed[0]) else passed.start()
    if (ratio := w.RATIO.search(text)) and ratio[1] == ratio[2]:
        return "passed", ratio.start()
    if found := w.RAN.search(text):
        return "ran", found.start()
    return None, len(text)


def _is_only_a_ticked_change(words: Sequence[Word], text: str) -> bool:
    """In "✅ Added tests for the cart", the mark says that the work is done, not that the tests pass."""
    rest = re.sub(w.TICK, "", text)
    if _outcome(rest)[0]:
        return False
    keys = [word.key for word in words if word.kind != "mark"]
    return len(keys) > _LONGEST_TICKED or any(
        key in v.VERBS and key not in w.CHECKS for key in keys[:1] + keys[-1:]
    )


def _is_history(text: str, outcome: Outcome) -> bool:
    if outcome == "passed" and re.search(r"\bon (main|master|the base)\b", text) and "too" not in text:
        return not w.NOW.search(text) and "rebas" not in text
    return bool(w.HISTORY.search(text)) and not w.NOW.search(text)

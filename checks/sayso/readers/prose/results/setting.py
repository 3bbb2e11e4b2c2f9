"""What surrounds a result: its heading, the line above it, and its table's columns."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from sayso.readers.prose import result_words as w
from sayso.readers.prose.commands import check_of, place, with_commands
from sayso.readers.prose.lexer import Sentence, sentences
from sayso.readers.prose.passages import Passage
from sayso.readers.prose.results.outcomes import Outcome, tellings

_NEAR = 300  # Characters of the text before a sentence that can bear on it.


class Setting(Struct, frozen=True):
    outcome: Outcome | None = None  # Of whatever is listed here with none of its own.
    place: tuple[str | None, bool] = (None, True)
    is_plan: bool = False  # Under "Test plan", a bare command may have been run, or may be still to run.
    narrowed: bool = False  # A run or a part was just named, so "all tests" may mean only those.


def setting_of(sentence: Sentence, passage: Passage) -> Setting:
    setting = _under(passage.lead[-_NEAR:]) if passage.shape != "row" else Setting(narrowed=True)
    outcome = setting.outcome
    if passage.ticked:
        outcome = "passed"
    elif outcome is None and passage.stance == "testing":
        outcome = "ran"
    start = sentence.words[0].start
    spans = re.findall(r"`([^`]+)`", passage.text[:start]) if start <= _NEAR else []
    after_a_run = passage.follows_code or any(check_of(span) == "test" for span in spans)
    return replace(setting, outcome=outcome, narrowed=setting.narrowed or after_a_run)


def with_columns(sentence: Sentence, passage: Passage) -> Sentence:
    """A table row's numbers with their columns' names, so that it reads "api | 12 passed | 0 failed"."""
    if passage.shape != "row" or sentence.text != passage.text:
        return sentence
    cells, columns = passage.text.split(" | "), passage.lead[:_NEAR].lower().split(" | ")
    for at, column in enumerate(columns[: len(cells)]):
        if cells[at].replace(",", "").isdigit() and (name := re.search("pass|fail", column)):
            cells[at] += f" {name[0]}ed"
        elif re.search(r"\b(before|baseline|main|master|without|expected)\b", column):
            cells[at] = "-"
    return next(sentences(" | ".join(cells)), sentence)


@lru_cache(maxsize=64)
def _under(line: str) -> Setting:
    found = [*sentences(line)]
    if not found:
        return Setting()
    last = with_commands(found[-1])
    told = tellings(last, ticked=False)
    text, outcome = last.plain, told[-1].outcome if told else None
    if (
        (text.endswith(":") and w.ORDER.match(text) and not outcome)
        or re.match(r"\W*(before|to \w+)\b", text)
        or re.search(r"\b(acceptance|success) criteria|definition of done", text)
    ):
        outcome = "unreal"
    elif outcome == "failed" and not text.endswith(":"):
        outcome = None
    return Setting(outcome, place(last.words), "plan" in text, "`" in line)

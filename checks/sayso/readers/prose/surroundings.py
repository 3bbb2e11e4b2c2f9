"""Where a sentence stands in its description."""

from __future__ import annotations

from functools import cached_property

from msgspec import Struct

from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.clauses import Clause, clauses
from sayso.readers.prose.labels import Lead
from sayso.readers.prose.lexer import Sentence, Word
from sayso.readers.prose.passages import Passage

_BRIEF = 5
_NOTE = 6  # Words.


class Account(Struct, frozen=True):
    """The description as a whole."""

    title: str
    sentences: int  # Those that tell of the change, the title among them.

    @property
    def is_brief(self) -> bool:
        return self.sentences <= _BRIEF


class Surroundings(Struct, frozen=True, dict=True):
    sentence: Sentence
    parts: list[list[Word]]
    passage: Passage
    lead: Lead
    opens: bool  # It is the passage's first sentence.
    labelled: bool  # Its first part has no verb.
    account: Account

    @cached_property  # One label can have thousands of files.
    def note(self) -> list[Clause]:
        """The clauses that follow its label."""
        return [clause for part in self.parts[1:2] for clause in clauses(part)]

    @cached_property
    def clauses(self) -> list[Clause]:
        return [clause for part in self.parts for clause in clauses(part)]

    @cached_property
    def tells_of_an_edit(self) -> bool:
        return self.lead.of_work or any(clause.action in v.EDITS for clause in self.clauses)

    @cached_property
    def tells_of_no_work(self) -> bool:
        """As "Ran `a.py`", "`a.py`: 12 passed" and an item under "Files searched" do."""
        said = self.sentence.plain.removeprefix("i ").removeprefix("we ")
        note = " ".join(word.key or word.text for part in self.parts[1:2] for word in part[:_NOTE])
        opens_so = v.NO_WORK.match(said) or v.NO_EDIT.match(note) or v.LEFT_ALONE.search(said)
        listed_so = not self.lead.action and v.NO_WORK_LEAD.search(self.passage.lead[-200:].lower())
        return bool(opens_so or listed_so or v.COMPILER_LINE.match(self.sentence.text))

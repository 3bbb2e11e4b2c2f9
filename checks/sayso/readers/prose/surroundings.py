"""Where a sentence stands in its description."""

from __future__ import annotations

from functools import cached_property

from msgspec import Struct

from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.clauses import Clause, clauses
from sayso.readers.prose.labels import Lead
from sayso.readers.prose.lexer import Sentence, Word
from sayso.readers.prose.passages import Passage

_BRIEF = 5  # Sentences.
_NOTE = 6  # Words after a label that say what became of its file.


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
    def note_words(self) -> list[Word]:
        return [word for part in self.parts[1:] for word in part][:_NOTE]

    @cached_property
    def notes_no_edit(self) -> bool:
        """As "`a.py`: 12 passed" and "`a.py` is fine as is" do."""
        note = " ".join(word.key or word.text for word in self.note_words)
        return bool(v.NO_EDIT.match(note) or v.LEFT_ALONE.search(self.sentence.plain))

    @cached_property
    def tells_of_no_work(self) -> bool:
        """As "Ran `a.py`", a compiler's message and an item under "Files searched" do."""
        said = self.sentence.plain.removeprefix("i ").removeprefix("we ")
        opens_so = v.NO_WORK.match(said) or v.COMPILER_LINE.match(self.sentence.text)
        listed_so = not self.lead.action and v.NO_WORK_LEAD.search(self.passage.lead[-200:].lower())
        return bool(opens_so or listed_so) or self.notes_no_edit

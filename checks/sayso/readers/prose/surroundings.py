"""Where a sentence stands in its description."""

from __future__ import annotations

from functools import cached_property

from msgspec import Struct

from sayso.readers.prose.clauses import Clause, clauses
from sayso.readers.prose.labels import Lead
from sayso.readers.prose.lexer import Sentence, Word
from sayso.readers.prose.passages import Passage


class Account(Struct, frozen=True):
    """The description as a whole."""

    title: str
    sentences: int  # Those that tell of the change, the title among them.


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

    @property
    def in_account(self) -> bool:
        """Whether this is where an author tells of the change."""
        return self.passage.stance in ("changes", "neutral") and not self.passage.ticked

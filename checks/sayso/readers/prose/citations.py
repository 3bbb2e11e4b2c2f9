"""Files that a sentence only cites. They must exist, but that they did not change is no news."""

from __future__ import annotations

from sayso import claim
from sayso.readers.prose import patterns as p
from sayso.readers.prose.patterns import Parse
from sayso.readers.prose.surroundings import Surroundings


def is_only_cited(parse: Parse, around: Surroundings) -> bool:
    """Whether a file with no verb of its own is there for some other reason than an edit."""
    if not isinstance(parse.claim, claim.Modified) or parse.clause or around.tells_of_an_edit:
        return False
    return around.tells_of_no_work or (parse.pattern is p.FILE_IN_CHANGE and _explains(around))


def _explains(around: Surroundings) -> bool:
    """The paragraphs of a long description mostly tell how things work. Those on a fault tell where it is."""
    is_running_text = around.passage.shape == "paragraph" and around.passage.in_account
    return is_running_text and not around.account.is_brief and not around.clauses

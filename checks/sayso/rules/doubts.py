"""What keeps a refuted claim from blocking: it is then Unproven, and shown as a mismatch."""

from __future__ import annotations

from sayso import claim
from sayso.claim import Claim, Statement
from sayso.evidence.change.filenames import basename
from sayso.evidence.change.locate import meant
from sayso.evidence.change.spelling import core
from sayso.evidence.gathered import Evidence
from sayso.report import Ruling
from sayso.rules.commands.question import BrokenTest
from sayso.rules.retold import is_retold
from sayso.words import code

_LOOSE = "The words may mean something else."
_GROWTH = 10  # A file that grows this many times over is as good as new.


def doubt_about(statement: Statement[Claim], ruling: Ruling, evidence: Evidence) -> str | None:
    """The doubt as a sentence. A claims block leaves none."""
    if statement.source == "block":
        return None
    if (statement.reading == "loose" or statement.is_mention) and not isinstance(ruling, BrokenTest):
        return _LOOSE
    if is_retold(statement.words, evidence):
        return _LOOSE
    if _is_added_to(statement, evidence):
        return "What was added may be in it."
    if other := _other_name(statement.claim, evidence):
        return f"The work may be there as {code(other)}."
    return None


def _is_added_to(statement: Statement[Claim], evidence: Evidence) -> bool:
    """A file that is called new was edited: it is only listed under that word, or it was a mere stub."""
    said, diff = statement.claim, evidence.diff
    if not isinstance(said, claim.Created) or not (paths := meant(said.file, diff.by_path)):
        return False
    change = diff.by_path[paths[0]]
    return statement.listed or _GROWTH * len(diff.before(change) or "") < len(diff.after(change) or "")


def _other_name(said: Claim, evidence: Evidence) -> str | None:
    """A name or path in the diff that is much like the one that nothing there has."""
    sightings = evidence.sightings
    match said:
        case claim.SymbolAdded(name) | claim.SymbolUsed(name) | claim.SymbolRenamed(_, name):
            seen = None if sightings.after(core(name)) else sightings.akin(core(name))
            return seen.word if seen else None
        case claim.Created(file) | claim.Modified(file) if not meant(file, evidence.head.paths):
            folder = basename(file).partition(".")[0]  # A module can grow into a folder.
            return next((c.path for c in evidence.diff.changes if folder in c.path.split("/")[:-1]), None)
    return None

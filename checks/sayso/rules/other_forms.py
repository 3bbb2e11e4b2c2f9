"""Whether the diff has the work that prose tells of, though not in the form that its words give."""

from __future__ import annotations

from contextlib import suppress
from itertools import chain

from sayso import claim
from sayso.claim import Claim, Statement
from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import basename
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.locate import meant, mistaken_for
from sayso.evidence.change.references import definitions
from sayso.evidence.change.spelling import core, is_distinct
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.words import code

_GROWTH = 10  # A file that grows this many times over is as good as new.


def other_form(statement: Statement[Claim], evidence: Evidence) -> str | None:
    """For a refuted claim, a sentence on where else its work may be."""
    if _is_added_to(statement, evidence):
        return "What was added may be in it."
    if _is_another_file_now(statement.claim, evidence):
        return "Another file may have taken its name."
    if _left_some_other_place(statement.claim, evidence):
        return "It may have gone from a copy, or from an earlier commit."
    if other := _other_name(statement, evidence):
        return f"The work may be there as {code(other)}."
    if other := _other_file(statement, evidence):
        return f"The work may be in {code(other)}."
    return None


def _is_added_to(statement: Statement[Claim], evidence: Evidence) -> bool:
    """A file that is called new was edited: it is only listed under that word, or it was a mere stub."""
    said, diff = statement.claim, evidence.diff
    if not isinstance(said, claim.Created) or not (paths := meant(said.file, diff.by_path)):
        return False
    change = diff.by_path[paths[0]]
    return statement.listed or _GROWTH * len(diff.before(change) or "") < len(diff.after(change) or "")


def _is_another_file_now(said: Claim, evidence: Evidence) -> bool:
    """A file that is called deleted has a third of its lines replaced, as when numbered files move up."""
    diff = evidence.diff
    if not isinstance(said, claim.Deleted) or not (paths := meant(said.file, diff.by_path)):
        return False
    change = diff.by_path[paths[0]]
    lines, before = diff.lines(change), diff.before(change) or ""
    return lines is not None and bool(lines.added) and 3 * len(lines.removed) > before.count("\n")


def _left_some_other_place(said: Claim, evidence: Evidence) -> bool:
    """A name that is called removed came and went, or its file has a new copy that is without it."""
    if not isinstance(said, claim.SymbolRemoved) or evidence.sightings.after(word := core(said.name)):
        return False
    new_files = {basename(change.path) for change in evidence.diff.changes if change.status == "added"}
    copied = not new_files.isdisjoint(map(basename, evidence.search(word) or ()))
    return copied or evidence.history.of_word(word, lambda path, line: True) is not None


def _other_name(statement: Statement[Claim], evidence: Evidence) -> str | None:
    """A name or path in the diff that is much like the one that nothing there has."""
    sightings = evidence.sightings
    match statement.claim:
        case claim.TestsAdded() if statement.called and not any(map(is_test_path, evidence.diff.by_path)):
            return sightings.called(statement.called)
        case claim.SymbolAdded(name) | claim.SymbolUsed(name) | claim.SymbolRenamed(_, name):
            return None if sightings.after(core(name)) else next(sightings.akin(core(name)), None)
        case claim.Created(file) | claim.Modified(file) if not meant(file, evidence.head.paths):
            folder = basename(file).partition(".")[0]  # A module can grow into a folder.
            grown = (c.path for c in evidence.diff.changes if folder in c.path.split("/")[:-1])
            alike = mistaken_for(file, evidence.diff.by_path)
            kin = (path for path in alike if is_test_path(path) == is_test_path(file))
            return next(chain(grown, kin), None)
    return None


def _other_file(statement: Statement[Claim], evidence: Evidence) -> str | None:
    """The changed file that newly defines all that the sentence puts into one which did not change."""
    said, names = statement.claim, [name for name in statement.added if is_distinct(core(name))]
    if not isinstance(said, claim.Created | claim.Modified) or not names:
        return None
    for change in evidence.sightings.after(core(names[0])):
        if all(_is_new_in(change, name, evidence) for name in names):
            return change.path
    return None


def _is_new_in(change: Change, name: str, evidence: Evidence) -> bool:
    with suppress(NotParsed):
        before, after = (definitions(change, name, side, evidence) for side in ("base", "head"))
        return len(after) > len(before)
    return False

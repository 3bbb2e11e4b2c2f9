"""What keeps a refuted claim from blocking: it is then Unproven, and shown as a mismatch."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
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
from sayso.report import JudgedClaim, Ruling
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
    if _is_another_file_now(statement.claim, evidence):
        return "Another file may have taken its name."
    if other := _other_name(statement, evidence):
        return f"The work may be there as {code(other)}."
    if other := _other_file(statement, evidence):
        return f"The work may be in {code(other)}."
    return None


def doubted_by_others(
    statements: Sequence[Statement[Claim]], rows: Mapping[int, JudgedClaim], evidence: Evidence
) -> Iterator[int]:
    """The places of the refuted statements that the rest of the description makes less plain."""
    true = [statements[at] for at, row in rows.items() if row.verdict == "supported"]
    sections = {each.section for each in true if each.source == "prose"}
    lists = {each.section for each in true if each.listed}
    for at, each in enumerate(statements):
        if rows[at].verdict != "contradicted" or each.source == "block":
            continue
        # It may be in a plan or a survey, since nothing beside it is in the diff.
        is_alone = each.needs_neighbour and each.section not in (lists if each.listed else sections)
        # "Tests only" is loosely meant, if other words tell of the source that changed.
        is_of_areas = isinstance(each.claim, claim.Only) and not each.claim.files
        outside = {cited.path for cited in rows[at].evidence if cited.path} if is_of_areas else set()
        if is_alone or (outside and any(_tells_of(other, outside, evidence) for other in statements)):
            yield at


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


def _tells_of(statement: Statement[Claim], paths: set[str], evidence: Evidence) -> bool:
    """Whether it is about one of these files, or a name that is new to one."""
    match statement.claim:
        case claim.Created(file) | claim.Modified(file):
            return bool(meant(file, paths))
        case claim.SymbolAdded(name) | claim.SymbolUsed(name) if is_distinct(word := core(name)):
            gaining = set(evidence.sightings.after(word)) - set(evidence.sightings.before(word))
            return any(change.path in paths for change in gaining)
    return False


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

"""What keeps a refuted claim from blocking: it is then Unproven, and shown as a mismatch."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from sayso import claim
from sayso.claim import Claim, Statement
from sayso.evidence.change.locate import meant
from sayso.evidence.change.spelling import core, is_distinct
from sayso.evidence.gathered import Evidence
from sayso.report import JudgedClaim, Ruling
from sayso.rules.commands.question import BrokenTest
from sayso.rules.other_forms import other_form
from sayso.rules.retold import is_retold

_Refuted = TypeVar("_Refuted", Ruling, JudgedClaim)
_LOOSE = "The words may mean something else."


def doubt_about(statement: Statement[Claim], ruling: Ruling, evidence: Evidence) -> str | None:
    """The doubt as a sentence. A claims block leaves none."""
    if statement.source == "block":
        return None
    if (statement.reading == "loose" or statement.is_mention) and not isinstance(ruling, BrokenTest):
        return _LOOSE
    if is_retold(statement.words, evidence):
        return _LOOSE
    return other_form(statement, evidence)


def in_doubt(refuted: _Refuted, doubt: str) -> _Refuted:
    """The same as a mismatch, with the doubt after its reason."""
    unsure = replace(refuted, verdict="unproven", mismatch=True, fix=None, outdated=False, corrected=None)
    return replace(unsure, reason=f"{refuted.reason} {doubt}")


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


def _tells_of(statement: Statement[Claim], paths: set[str], evidence: Evidence) -> bool:
    """Whether it is about one of these files, or a name that is new to one."""
    match statement.claim:
        case claim.Created(file) | claim.Modified(file):
            return bool(meant(file, paths))
        case claim.SymbolAdded(name) | claim.SymbolUsed(name) if is_distinct(word := core(name)):
            gaining = set(evidence.sightings.after(word)) - set(evidence.sightings.before(word))
            return any(change.path in paths for change in gaining)
    return False

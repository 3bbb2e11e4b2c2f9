"""A name or path that the description only uses in passing. It need not change, but it should exist."""

from __future__ import annotations

from sayso.claim import Statement, SymbolUsed
from sayso.evidence.change.filenames import looks_like_file
from sayso.evidence.change.spelling import core, is_distinct
from sayso.evidence.gathered import Evidence
from sayso.report import Ruling
from sayso.rules import prose_files, symbols
from sayso.rules.ruling import unproven
from sayso.words import code


def used(statement: Statement[SymbolUsed], evidence: Evidence) -> Ruling:
    name = statement.claim.name
    if statement.source != "block" and looks_like_file(name):
        return prose_files.exists(name, evidence)
    word = core(name)
    if statement.is_mention and (not is_distinct(word) or evidence.sightings.after(word)):
        return unproven(f"{code(name)} is only mentioned.")
    return symbols.used(statement, evidence)

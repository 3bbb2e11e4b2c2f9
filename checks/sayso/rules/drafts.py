"""Sentences that quote an earlier commit of the pull request, and not its last.

This needs no claim, so it also finds stale accounts of behaviour. The words may only explain something, so
it never says more than a mismatch.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from sayso.claim import Statement, SymbolUsed
from sayso.evidence.change.filenames import in_area, is_prose
from sayso.evidence.change.spelling import core, is_comment, is_distinct
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.redaction import redact
from sayso.report import Citation, JudgedClaim, Ruling
from sayso.rules.outdated import UPDATE
from sayso.rules.ruling import mismatch, row_of
from sayso.rules.symbols import is_edited
from sayso.words import code

MAX_TERMS = 300  # Each is looked for in every commit. The first are read.
_NAME = re.compile(r"(--|[@#.:$])?[A-Za-z_][\w$]*((\.|::|#|-)[\w$]+)*(\(\))?")
_LONGEST_LINE = 400  # Characters. Longer lines are data.


def with_stale_words(
    rows: Sequence[JudgedClaim], terms: Sequence[Statement[SymbolUsed]], evidence: Evidence
) -> list[JudgedClaim]:
    """Adds a row for each sentence that has such words, and is not shown already."""
    rows = list(rows)
    if not terms or not evidence.history.has_earlier_commits:
        return rows
    shown = [row for row in rows if row.mismatch or row.verdict == "contradicted"]
    told = {row.text for row in shown} | {_spelling(row.subject) for row in shown}
    for term in terms[:MAX_TERMS]:
        word = _spelling(term.claim.name)
        if not told.isdisjoint((term.text, word)) or not (ruling := _only_in_a_draft(word, evidence)):
            continue
        told |= {term.text, word}
        if not _has_a_secret(term):
            rows = [row for row in rows if not _leaves_open(row, term.claim.name)]
            rows.append(row_of(term, ruling))
    return rows


def _has_a_secret(term: Statement[SymbolUsed]) -> bool:
    """Its row would point at the commit that still has it."""
    return any(redact(text) != text for text in (term.text, term.claim.name))


def _leaves_open(row: JudgedClaim, name: str) -> bool:
    """Such a row would only say less of the same name."""
    of_the_name = row.kind.startswith("symbol_") and row.subject == name
    return of_the_name and row.source == "prose" and row.verdict == "unproven"


def _spelling(term: str) -> str:
    """Of `Pool.drain()`, the code need only have `drain`. Anything else must be there as it is written."""
    return core(term) if _NAME.fullmatch(term) else term


def _only_in_a_draft(word: str, evidence: Evidence) -> Ruling | None:
    """A mismatch, if one commit wrote it into the program and a later one took it out."""
    sightings = evidence.sightings
    # Beside the changed lines, a plain word or a snippet may be just what the sentence is about.
    is_name = word.isidentifier() and is_distinct(word)
    if word in sightings.changed_text or (not is_name and sightings.after(word)) or sightings.unreadable:
        return None
    story = evidence.history.of_word(word, lambda path, line: _is_program(word, path, line))
    if not story or not story.went or (is_name and is_edited(word, evidence)):
        return None
    reason = (
        f"A line with {code(word)} was added in {code(story.came[:7])} and removed in "
        f"{code(story.went[:7])}. No changed line has it now."
    )
    return mismatch(reason, Citation(story.path, commit=story.came), fix=UPDATE)


def _is_program(word: str, path: str, line: str) -> bool:
    """Comments, documents and tests come and go while the work stays as it is described."""
    in_words = is_comment(line) or f"`{word}" in line or f"{word}`" in line
    aside = is_prose(path) or in_area(path, "changelog") or is_test_path(path)
    return not (in_words or aside) and len(line) <= _LONGEST_LINE

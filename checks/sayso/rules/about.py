"""A description that has nothing in common with its diff: invented, or written for another change."""

from __future__ import annotations

from sayso.claim import About, Statement
from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import basename, looks_like_file
from sayso.evidence.change.generated import is_lockfile
from sayso.evidence.change.locate import meant
from sayso.evidence.change.manifests import is_manifest
from sayso.evidence.change.spelling import core
from sayso.evidence.gathered import Evidence
from sayso.report import JudgedClaim, Ruling
from sayso.rules.ruling import contradicted, mismatch, supported, unproven
from sayso.words import code, listing

_STEM = 6  # Letters, so that "validate" meets "validation".


def about(statement: Statement[About], evidence: Evidence) -> Ruling:
    names, words = statement.claim.names, statement.claim.words
    for name in names:
        if change := _holder(name, evidence):
            # Prose makes this claim only to be refuted: one shared name is no credit to a description.
            verdict = supported if statement.source == "block" else unproven
            return verdict(f"{code(change.path)} has to do with {code(name)}.", evidence.diff.cite(change))
    reason = f"The description names {listing(names)}, and no changed file has any of them."
    # An upgrade is described in the words of the package's own release notes.
    upgrade = all(is_manifest(path) or is_lockfile(path) for path in evidence.diff.by_path)
    # Honest descriptions name context too, so without a title's words the names settle nothing.
    if upgrade or evidence.sightings.unreadable or not (words or statement.source == "block"):
        return unproven(reason)
    shared, fix = _shared(words, evidence), "Describe this change, or push the one that is described."
    if (2 if statement.source == "block" else 3) * shared < len(words) or not words:
        return contradicted(reason, fix=fix)
    in_doubt = shared < len(words) and statement.reading == "implied"
    return mismatch(reason, fix=fix) if in_doubt else unproven(reason)


def unless_said(rows: list[JudgedClaim]) -> list[JudgedClaim]:
    """A doubt about the whole description adds nothing to a row that names what is missing."""
    others = [row for row in rows if not (row.kind == "about" and row.mismatch)]
    return others if any(row.mismatch or row.verdict == "contradicted" for row in others) else rows


def _holder(name: str, evidence: Evidence) -> Change | None:
    sightings = evidence.sightings
    changes = [evidence.diff.by_path[path] for path in meant(name, evidence.diff.by_path)]
    changes = changes or sightings.after(basename(name))
    if changes or looks_like_file(name):
        return next(iter(changes), None)
    return sightings.resembled(core(name)) or next(iter(sightings.before(core(name))), None)


def _shared(words: tuple[str, ...], evidence: Evidence) -> int:
    """How many of the words are in a changed path or on a changed line."""
    text = evidence.sightings.changed_text.lower()
    return sum(word[:_STEM].lower() in text for word in words)

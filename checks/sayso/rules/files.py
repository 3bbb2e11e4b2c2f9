"""Claims that a file or folder was created, modified, deleted or renamed."""

from __future__ import annotations

from sayso.claim import Created, Deleted, Modified, Renamed, Statement
from sayso.evidence.change.diff import Change
from sayso.evidence.change.locate import lookalikes, meant, named, spelled
from sayso.evidence.gathered import Evidence
from sayso.report import Citation, Ruling
from sayso.rules import prose_files
from sayso.rules.file_symbols import with_symbols
from sayso.rules.ruling import PUSH_OR_CORRECT, contradicted, mismatch, story, supported, unproven
from sayso.words import code, listing


def created(statement: Statement[Created], evidence: Evidence) -> Ruling:
    if statement.source != "block":
        return _unless_blank(prose_files.created(statement.claim, evidence), statement.claim.file, evidence)
    path = spelled(evidence.diff, statement.claim.file)
    ruling = _appeared(path, evidence)
    return with_symbols(ruling, named(evidence.diff, path), statement.claim.symbols, evidence)


def modified(statement: Statement[Modified], evidence: Evidence) -> Ruling:
    if statement.source != "block":
        ruling = prose_files.modified(statement.claim, evidence, implied=statement.in_passing)
        return _unless_blank(ruling, statement.claim.file, evidence)
    path = spelled(evidence.diff, statement.claim.file)
    ruling = _changed(path, evidence)
    return with_symbols(ruling, named(evidence.diff, path), statement.claim.symbols, evidence)


def deleted(statement: Statement[Deleted], evidence: Evidence) -> Ruling:
    if statement.source != "block":
        return prose_files.deleted(statement.claim, evidence)
    return _vanished(spelled(evidence.diff, statement.claim.file), evidence)


def renamed(statement: Statement[Renamed], evidence: Evidence) -> Ruling:
    """Git pairs files by likeness, which a rewrite defeats, so it is enough that one went and one came."""
    if statement.source != "block":
        return prose_files.renamed(statement.claim, evidence)
    old, new = spelled(evidence.diff, statement.claim.old), spelled(evidence.diff, statement.claim.new)
    went = _vanished(old, evidence)
    overwritten = any(change.status == "modified" for change in named(evidence.diff, new))
    came = _changed(new, evidence) if overwritten else _appeared(new, evidence)
    for verdict in ("contradicted", "unproven"):
        for ruling in (went, came):
            if ruling.verdict == verdict:
                return ruling
    return supported(f"{code(old)} is gone, and {code(new)} takes its place.", *came.evidence)


def _unless_blank(ruling: Ruling, written: str, evidence: Evidence) -> Ruling:
    if ruling.verdict != "supported":
        return ruling
    changes = [evidence.diff.by_path[path] for path in meant(written, evidence.diff.by_path)]
    if changes and all(map(evidence.sightings.is_blank, changes)):
        return mismatch(
            f"{code(changes[0].path)} is new, but blank or only a to-do.", Citation(changes[0].path)
        )
    return ruling


def _appeared(path: str, evidence: Evidence) -> Ruling:
    changes = named(evidence.diff, path)
    if not changes:
        return _not_in_diff(path, evidence)
    where = evidence.diff.cite(changes[0])
    if not _existed(path, changes, evidence):
        return supported(f"{code(path)} is new.", where)
    return contradicted(
        f"{code(path)} is not new: {story(changes[0])}.", where, fix=_declare_instead(changes[0])
    )


def _changed(path: str, evidence: Evidence) -> Ruling:
    changes = named(evidence.diff, path)
    if not changes:
        return _not_in_diff(path, evidence)
    change, where = changes[0], evidence.diff.cite(changes[0])
    is_folder = path not in evidence.diff.by_path
    if is_folder or (change.status in ("modified", "renamed") and change.old_id != change.new_id):
        return supported(f"{story(change).replace('the', 'The', 1)}.", where)
    if change.status == "modified":
        return supported(f"The diff changes the mode of {code(path)}.", where)
    reason = f"{code(path)} is not edited: {story(change)}."
    if change.status == "deleted":
        return contradicted(reason, where, fix=_declare_instead(change))
    return unproven(reason, where, fix=_declare_instead(change))


def _vanished(path: str, evidence: Evidence) -> Ruling:
    changes = named(evidence.diff, path)
    if not changes:
        return _not_in_diff(path, evidence)
    if not _remains(path, changes, evidence):
        return supported(f"{code(path)} is gone.", Citation(changes[0].old_path, commit=evidence.diff.base))
    return contradicted(
        f"{code(path)} is still there: {story(changes[0])}.",
        evidence.diff.cite(changes[0]),
        fix="Delete it, or correct the description.",
    )


def _existed(path: str, changes: list[Change], evidence: Evidence) -> bool:
    if path in evidence.diff.by_path:
        return changes[0].status != "added" and changes[0].old_path == path
    return evidence.base.has(path)


def _remains(path: str, changes: list[Change], evidence: Evidence) -> bool:
    if path in evidence.diff.by_path:
        return changes[0].status != "deleted" and changes[0].path == path
    return evidence.head.has(path)


def _not_in_diff(path: str, evidence: Evidence) -> Ruling:
    if path and evidence.head.has(path):
        return contradicted(f"{code(path)} is the same as in the base.", Citation(path), fix=PUSH_OR_CORRECT)
    if similar := lookalikes(evidence.diff, path):
        return unproven(
            f"There is no {code(path)}, though the diff has {listing(similar)}.",
            evidence.diff.cite(evidence.diff.by_path[similar[0]]),
            fix="Give the path exactly, from the top of the repository.",
        )
    if not path:
        return unproven("The claim names no file.", fix="Give a path from the top of the repository.")
    return contradicted(f"There is no {code(path)} in the base or in the head.", fix=PUSH_OR_CORRECT)


def _declare_instead(change: Change) -> str:
    return f"Say that it was {'created' if change.status == 'added' else change.status}."

"""Claims that code is as it was: but for formatting, comments, moves or renames, or in what it does."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sayso.claim import SameBehaviour, SameCode, Statement
from sayso.evidence.change.diff import Change
from sayso.evidence.change.edits import Edit, edit_between
from sayso.evidence.change.filenames import basename, in_area, is_code, is_document, is_media
from sayso.evidence.change.locate import meant
from sayso.evidence.change.renames import Site
from sayso.evidence.change.sameness import Allowed, Comparison
from sayso.evidence.change.spelling import squeezed
from sayso.evidence.gathered import Evidence
from sayso.report import Citation, Ruling
from sayso.rules.api import cite
from sayso.rules.ruling import contradicted, mismatch, story, supported, unproven
from sayso.words import code, count, listing

_MOST_NAMED = 8  # Of the units that differ.
_MOST_EXAMINED = 200
# Folders such as `lib/spec/` and `testing/` are as often a part of the program.
_TESTS = re.compile(r"(?i)(?:^|[/.])(?:(?:unit)?tests?|__tests__|testdata|e2e)/|^spec/")
_READ_BY_PROGRAMS = re.compile(r"(?i)^(?!docs?/).*\b(?:prompts?|templates?|skills?|resources|assets)/")
_OWN_PLACE = re.compile(r"__(?:file|dir)|\bimport\.meta\b|[\"']\.\.?/", re.IGNORECASE)
_DECLARE = "Say what else changes, or take it out of the pull request."
_LAYOUT = "apart from layout and comments"


def same_code(statement: Statement[SameCode], evidence: Evidence) -> Ruling:
    claim = statement.claim
    # An entry in the changelog goes with any change, and so do documents with a move or a rename.
    allowed = Allowed(moves="moves" in claim.apart_from, renames="renames" in claim.apart_from)
    papers = allowed.moves or allowed.renames or "comments" in claim.apart_from
    changes = [
        change
        for change in _in_scope(claim.files, evidence)
        if not (is_document(change.path) and (papers or in_area(change.path, "changelog")))
    ]
    if not changes:
        return _nothing_to_compare(claim.files, evidence)
    found = Comparison(changes, allowed, evidence)
    result = _result(found, changes, allowed, evidence)
    return _of_part(result) if claim.part else _objection(found, changes, allowed) or result


def same_behaviour(statement: Statement[SameBehaviour], evidence: Evidence) -> Ruling:
    claim, allowed = statement.claim, Allowed(moves=True, renames=True, safely=True)
    every = _in_scope(claim.files, evidence)
    changes = [change for change in every if claim.files or not _is_beside_the_program(change)]
    if not changes:
        return _nothing_to_compare(claim.files, evidence)
    found = Comparison(changes, allowed, evidence)
    result = _result(found, changes, allowed, evidence)
    if result.verdict == "supported" and found.renamed:
        keys = (each for each in evidence.api.breaks(evidence.api.sources) if each.what == "key")
        if key := next((each for each in keys if each.name in found.renamed), None):
            return unproven(
                f"{code(key.name)} is renamed, and is serialised by that name.", cite(key, evidence)
            )
    return _of_part(result) if claim.part else _only_values(found) or result


def _in_scope(files: Sequence[str], evidence: Evidence) -> list[Change]:
    diff = evidence.diff
    named = {diff.by_path[path] for written in files for path in meant(written, diff.by_path)}
    return [
        change for change in diff.changes if (change in named or not files) and not evidence.is_log(change)
    ]


def _is_beside_the_program(change: Change) -> bool:
    def is_beside(path: str) -> bool:
        illustrates = is_media(path) and in_area(path, "docs")
        is_test = in_area(path, "tests") and (in_area(basename(path), "tests") or _TESTS.search(path))
        tells = is_document(path) and not _READ_BY_PROGRAMS.search(path)
        return tells or bool(is_test) or illustrates

    return is_beside(change.path) and is_beside(change.old_path)


def _nothing_to_compare(files: Sequence[str], evidence: Evidence) -> Ruling:
    if files:
        return unproven(f"The diff changes no code in {listing(files)}.")
    if not evidence.diff.changes:
        return unproven("The diff is empty.")
    return supported(
        "The diff changes only documents or tests.", evidence.diff.cite(evidence.diff.changes[0])
    )


def _of_part(ruling: Ruling) -> Ruling:
    """What holds of the whole change holds of each part, but a difference may lie in another part."""
    if ruling.verdict == "supported":
        return ruling
    return unproven(f"{ruling.reason} The claim may be about another part of the change.", *ruling.evidence)


def _edits(found: Comparison) -> list[tuple[Site, Edit]]:
    both = [(old, new) for old, new in found.differing if old and new]
    return [(new, edit_between(old, new)) for old, new in both[:_MOST_EXAMINED]]


def _objection(found: Comparison, changes: list[Change], allowed: Allowed) -> Ruling | None:
    """A move or a rename brings small edits with it, so only a changed value is held against those."""
    edits = _edits(found)
    loose = allowed.moves or allowed.renames
    for site, edit in edits:
        if (
            edit.kind == "value"
            and not site.is_wiring
            and not (loose and _may_follow(site, edit, found, changes))
        ):
            return contradicted(_value_changed(site, edit), Citation(site.path, edit.line), fix=_DECLARE)
    in_macros = [site for site, edit in edits if edit.kind == "macro"]
    if in_macros and len(in_macros) == len(found.differing):
        path = in_macros[0].path
        return unproven(
            f"{code(path)} differs within a macro or template, which is not parsed.", *_citations(found)
        )
    if found.differing and not loose:
        return mismatch(_differences(found, _LAYOUT), *_citations(found), fix=_DECLARE)
    return None


def _may_follow(site: Site, edit: Edit, found: Comparison, changes: list[Change]) -> bool:
    """Whether the value may only follow what was moved or renamed, as a path or a name in a string does."""
    if not (site.unit.name or edit.only):  # Two statements with no name need not be the same one.
        return True
    if site.change.status != "modified" and _OWN_PLACE.search(site.unit.source):
        return True
    stems = [basename(path).partition(".")[0] for c in changes for path in (c.path, c.old_path)]
    names = [
        *stems,
        *found.renamed,
        *found.renamed.values(),
        *(pair.site.unit.name for pair in found.differing),
    ]
    texts = squeezed(f"{edit.before} {edit.after}")
    return edit.of_text and any(name and squeezed(name) in texts for name in names)


def _only_values(found: Comparison) -> Ruling | None:
    """A new number or operator in code that is otherwise the same is no rewrite."""
    edits = _edits(found)
    plain = all(edit.kind == "value" and edit.only and edit.before and edit.after for _, edit in edits)
    if found.unread or not plain or len(edits) < len(found.differing):
        return None
    for site, edit in edits:
        # An operator and a number that change together can make up for each other, as `>= 1` and `> 0` do.
        if is_code(site.path) and not edit.of_text and " " not in edit.before + edit.after:
            return mismatch(_value_changed(site, edit), Citation(site.path, edit.line), fix=_DECLARE)
    return None


def _value_changed(site: Site, edit: Edit) -> str:
    where = f"In {code(site.unit.name or site.path)}"
    if edit.before and edit.after:
        return f"{where}, {code(edit.before)} becomes {code(edit.after)}."
    return f"{where}, {code(edit.before or edit.after)} is {'taken out' if edit.before else 'added'}."


def _result(found: Comparison, changes: list[Change], allowed: Allowed, evidence: Evidence) -> Ruling:
    apart = _set_aside(found, allowed)
    if found.differing:
        return unproven(f"{_differences(found, apart)} {_not_compared(found)}".rstrip(), *_citations(found))
    if found.unread:
        rest = f" The rest is the same, {apart}." if len(found.unread) < len(changes) else ""
        first = evidence.diff.by_path[next(iter(found.unread))]
        return unproven(_not_compared(found) + rest, evidence.diff.cite(first))
    if found.moved_files and not (allowed.moves or allowed.renames):
        change = found.moved_files[0]
        return unproven(f"The code is the same, {apart}, but {story(change)}.", evidence.diff.cite(change))
    files = count(len(changes), "changed file")
    return supported(f"The code of {files} is the same, {apart}.", evidence.diff.cite(changes[0]))


def _not_compared(found: Comparison) -> str:
    if not found.unread:
        return ""
    (path, why), *others = found.unread.items()
    more = f", and {count(len(others), 'more file')} could not be compared" if others else ""
    return f"{code(path)} {why}{more}."


def _set_aside(found: Comparison, allowed: Allowed) -> str:
    moved = [*dict.fromkeys(new.unit.name or new.path for _, new in found.moved)]
    moved += [change.path for change in found.moved_files if allowed.moves or allowed.renames]
    renames = [f"{old} → {new}" for old, new in found.renamed.items()]
    kinds = ["layout", "comments"]
    kinds += [f"the move of {listing(moved)}"] if moved else []
    kinds += [f"the renaming {listing(renames)}"] if renames else []
    return f"apart from {', '.join(kinds[:-1])}{',' * (len(kinds) > 2)} and {kinds[-1]}"


def _differences(found: Comparison, apart: str) -> str:
    verbs = ("changes", "adds", "removes", "changes other code in")
    groups: dict[str, dict[str, None]] = {verb: {} for verb in verbs}
    for pair in found.differing:
        verb = "changes" if pair.old and pair.new else "adds" if pair.new else "removes"
        name = pair.site.unit.name
        groups[verb if name else "changes other code in"][name or pair.site.path] = None
    clauses = "; ".join(f"{verb} {listing(names, _MOST_NAMED)}" for verb, names in groups.items() if names)
    return f"{apart[0].upper()}{apart[1:]}, the diff {clauses}."


def _citations(found: Comparison) -> list[Citation]:
    cited = []
    for old, new in found.differing[:_MOST_NAMED]:
        if new:
            cited.append(Citation(new.path, edit_between(old, new).line if old else new.unit.line))
        elif old:
            cited.append(Citation(old.path, old.unit.line, found.base))
    return list(dict.fromkeys(cited))

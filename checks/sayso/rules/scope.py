"""Claims about the change as a whole: what it is about, and what it leaves alone."""

from __future__ import annotations

import re

from sayso.claim import Area, AreaChanged, NoChange, Only, Statement, Untouched
from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import in_area, is_code, is_media
from sayso.evidence.change.locate import meant, named, tidy
from sayso.evidence.change.manifests import is_manifest
from sayso.evidence.change.sameness import Allowed, Comparison
from sayso.evidence.change.spelling import pieces
from sayso.evidence.gathered import Evidence
from sayso.evidence.runs.inline_tests import has_inline_tests, split
from sayso.report import Citation, Ruling
from sayso.rules.ruling import PUSH_OR_CORRECT, contradicted, mismatch, story, supported, unproven
from sayso.words import code, count, listing

_DECLARE = "Declare those changes instead, or take them out of the pull request."
_HARNESS = frozenset(("test", "tests", "testing", "mock", "mocks", "fake", "fakes"))
_GO_HELPERS = re.compile(r"[a-z]{4}test/[^/]+\.go$")  # As `httptest` is named.
_NOT_SHIPPED = re.compile(
    r"(^|/)(\.|(scripts?|tools?|examples?|bench(es|marks?)?|fuzz)/|conf\.py|setup\.py|noxfile)|\.config\."
)
_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_NOUNS = {"docs": "documentation", "tests": "test file", "changelog": "changelog", "ci": "CI file"}


def no_change(statement: Statement[NoChange], evidence: Evidence) -> Ruling:
    changes = evidence.diff.changes
    if not changes:
        return supported("The diff is empty.")
    return contradicted(
        f"The diff changes {count(len(changes), 'file')}: {listing(change.path for change in changes)}.",
        *map(evidence.diff.cite, changes[:3]),
        fix=_DECLARE,
    )


def untouched(statement: Statement[Untouched], evidence: Evidence) -> Ruling:
    written, diff = statement.claim.file, evidence.diff
    changed = [diff.by_path[path] for path in meant(written, diff.by_path)]
    exact = named(diff, written)
    if exact or (changed and all(path in diff.by_path for path in meant(written, evidence.head.paths))):
        change = (exact or changed)[0]
        return contradicted(f"{code(written)} did change: {story(change)}.", diff.cite(change), fix=_DECLARE)
    if evidence.head.has(tidy(written)):
        return supported(f"{code(written)} is the same as in the base.", Citation(tidy(written)))
    if changed:
        return unproven(f"Several files fit {code(written)}, and {story(changed[0])}.", diff.cite(changed[0]))
    if existing := meant(written, evidence.head.paths):
        return supported(f"{code(written)} is the same as in the base.", Citation(existing[0]))
    return unproven(f"There is no {code(written)} in the repository.")


def only(statement: Statement[Only], evidence: Evidence) -> Ruling:
    claim, diff = statement.claim, evidence.diff
    inside = {path for written in claim.files for path in meant(written, diff.by_path)}
    outside = [
        change
        for change in diff.changes
        if not (change.path in inside or any(in_area(change.path, area) for area in claim.areas))
        and not (evidence.tool_written(change) or in_area(change.path, "changelog"))
    ]
    if not claim.files:
        comments_allowed = "docs" in claim.areas or not claim.areas
        outside = [
            change for change in outside if not (comments_allowed and _only_comments(change, evidence))
        ]
    if not claim.files and not claim.areas:
        outside = [
            change for change in outside if not (in_area(change.path, "docs") or is_media(change.path))
        ]
    if not outside and (source := _source_in_scope(claim, inside, evidence)):
        return source
    if not outside:
        return supported(f"Of {count(len(diff.changes), 'changed file')}, none is outside that scope.")
    # Tests, documents and settings go along with a change; people leave them out of "only".
    firm = [change for change in outside if _is_substance(change, claim, evidence)]
    shown = firm or outside
    reason = f"The diff also changes {listing(change.path for change in shown)}."
    cited = [diff.cite(change) for change in shown[:3]]
    return contradicted(reason, *cited, fix=_DECLARE) if firm else unproven(reason, *cited)


def area_changed(statement: Statement[AreaChanged], evidence: Evidence) -> Ruling:
    area, diff = statement.claim.area, evidence.diff
    changes = [change for change in diff.changes if in_area(change.path, area)]
    if change := next((change for change in changes if _is_of(area, change, evidence)), None):
        return supported(f"{story(change).replace('the', 'The', 1)}.", diff.cite(change))
    if changes:
        reason = f"{story(changes[0]).replace('the', 'The', 1)}, which shows no {_NOUNS[area]}."
        return unproven(reason, diff.cite(changes[0]))
    # Documentation and tests also live inside source files.
    reason = f"The diff changes no {_NOUNS[area]}."
    in_notes = any(in_area(path, "docs") for path in diff.by_path) or evidence.sightings.resembled(
        "changelog"
    )
    if area == "changelog" and not in_notes:
        return contradicted(reason, fix=PUSH_OR_CORRECT)
    of_docs = area == "docs" and statement.reading == "plain"
    if of_docs and all(_is_code_alone(change, evidence) for change in diff.changes):
        return mismatch("The diff changes no documentation and no comment.", fix=PUSH_OR_CORRECT)
    return unproven(reason)


def _is_code_alone(change: Change, evidence: Evidence) -> bool:
    """Whether it is known that no new line of the file has a comment or a docstring."""
    lines, outline = evidence.diff.lines(change), evidence.outline(change.path, evidence.diff.after(change))
    if not lines or not outline:
        return evidence.tool_written(change) or is_manifest(change.path)
    return all(outline.line(number)[0].strip() == text.strip() for number, text in lines.added.items())


def _is_of(area: Area, change: Change, evidence: Evidence) -> bool:
    """Whether a file in that area is what the area is for."""
    path = change.path
    if evidence.sightings.is_blank(change) or (area in ("docs", "changelog") and is_code(path)):
        return False
    return area != "docs" or not in_area(path, "changelog")


def _source_in_scope(claim: Only, named_files: set[str], evidence: Evidence) -> Ruling | None:
    """A ruling if source code is in the scope only by the name of its file or folder."""
    code_areas = [area for area in claim.areas if area in ("tests", "ci")]
    for change in evidence.diff.changes:
        old, new, where = change.old_path, change.path, evidence.diff.cite(change)
        if new in named_files or evidence.tool_written(change):
            continue
        was_inside = any(in_area(old, area) for area in (*claim.areas, "docs"))
        if old != new and is_code(old) and not was_inside:
            return mismatch(f"Source code leaves its place: {story(change)}.", where)
        in_papers = in_area(new, "docs") or in_area(new, "changelog")
        by_name_alone = in_papers and is_code(new) and not any(in_area(new, area) for area in code_areas)
        if by_name_alone and not _only_comments(change, evidence):
            return unproven(f"{code(new)} is source code, which may or may not serve the documents.", where)
    return None


def _is_substance(change: Change, claim: Only, evidence: Evidence) -> bool:
    path = change.path
    if (
        any(in_area(path, area) for area in ("docs", "tests", "ci"))
        or not is_code(path)
        or _NOT_SHIPPED.search(path)
        or ("tests" in claim.areas and _may_be_for_tests(change, evidence))
    ):
        return False
    if claim.files:
        return not _only_comments(change, evidence)
    # Messages, help texts and links are documentation of a kind.
    before, after = (_STRING.sub("", text or "") for text in _code(change, evidence))
    return before != after


def _may_be_for_tests(change: Change, evidence: Evidence) -> bool:
    """It is named like a harness, or only the tests that it holds beside its code change."""
    if not _HARNESS.isdisjoint(pieces(change.path)) or _GO_HELPERS.search(change.path):
        return True
    texts = (evidence.diff.before(change), evidence.diff.after(change))
    if not has_inline_tests(change.path) or not all(evidence.outline(change.path, text) for text in texts):
        return False
    before, after = (split(change.path, text or "")[0] for text in texts)
    return before == after


def _only_comments(change: Change, evidence: Evidence) -> bool:
    """Or layout, which comments bring with them."""
    before, after = _code(change, evidence)
    if before is None or before == after:
        return before is not None
    found = Comparison([change], Allowed(), evidence)
    return not (found.differing or found.unread)


def _code(change: Change, evidence: Evidence) -> list[str | None]:
    """Both sides without comments and blank lines; None where there is no syntax tree."""
    old = evidence.outline(change.old_path, evidence.diff.before(change))
    new = evidence.outline(change.path, evidence.diff.after(change))
    if not old or not new:
        return [None, None]
    return ["\n".join(line.rstrip() for line in it.code.split("\n") if line.strip()) for it in (old, new)]

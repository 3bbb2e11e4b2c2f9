"""Claims about the packages that the project depends on."""

from __future__ import annotations

import re

from sayso.claim import (
    DependencyAdded,
    DependencyBumped,
    DependencyRemoved,
    NoNewDependencies,
    Statement,
    SymbolAdded,
    SymbolRemoved,
)
from sayso.evidence.change.filenames import in_area, is_code, is_document, is_prose
from sayso.evidence.change.generated import is_lockfile
from sayso.evidence.change.manifests import Difference, beyond_reading, is_manifest, packages
from sayso.evidence.change.manifests.pip import normalised
from sayso.evidence.change.roles import without_comments
from sayso.evidence.change.sightings import Sighting
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.report import Citation, Ruling
from sayso.rules import symbols
from sayso.rules.ruling import PUSH_OR_CORRECT, contradicted, mismatch, supported, unproven
from sayso.words import code

_VERSION = re.compile(r"\d+(?:\.\d+)*")
_COMMIT_ID = re.compile(r"\b[0-9a-f]{40,64}\b")
_NEARBY = 3  # Lines from a package's name to its version, in a lockfile or a workflow.


def added(statement: Statement[DependencyAdded], evidence: Evidence) -> Ruling:
    name = statement.claim.name
    if new := next((each for each in _about(name, evidence) if each.before is None), None):
        return supported(f"{code(new.change.path)} now lists {code(new.name)}.", _cite(new, evidence))
    # "Dependency" and "package" are also said of tasks, hooks and a project's own modules.
    return symbols.added(Statement(SymbolAdded(name), statement.source, statement.text), evidence)


def removed(statement: Statement[DependencyRemoved], evidence: Evidence) -> Ruling:
    name = statement.claim.name
    if gone := next((each for each in _about(name, evidence) if each.after is None), None):
        where = Citation(gone.change.old_path, commit=evidence.diff.base)
        return supported(f"{code(gone.change.path)} no longer lists {code(gone.name)}.", where)
    ruling = symbols.removed(Statement(SymbolRemoved(name), statement.source, statement.text), evidence)
    if ruling.verdict == "supported" and not any(is_manifest(cited.path or "") for cited in ruling.evidence):
        return unproven(f"{ruling.reason[:-1]}, but from no manifest.", *ruling.evidence)
    return ruling


def bumped(statement: Statement[DependencyBumped], evidence: Evidence) -> Ruling:
    name, claimed = statement.claim.name, statement.claim.new
    version = found[0] if (found := _VERSION.search(claimed)) else claimed
    listed = [each for each in _about(name, evidence) if each.after]
    for each in listed:
        if _has_version(each.after or "", version):
            return supported(
                f"{code(each.change.path)} asks for {code(f'{each.name} {each.after}')}.",
                _cite(each, evidence),
            )
    beside, anywhere = _new_version(name, version, evidence)
    if beside:
        return supported(
            f"A new line of {code(beside.path or '')} puts {code(name)} at {code(claimed)}.", beside
        )
    if anywhere:
        return unproven(f"A new line has {code(version)}, but does not put {code(name)} at it.", anywhere)
    if other := next((each for each in listed if _is_moved(each)), None):
        reason = (
            f"{code(other.change.path)} asks for {code(f'{other.name} {other.after}')}, not {code(claimed)}."
        )
        return contradicted(reason, _cite(other, evidence), fix="Correct the version, or the description.")
    ruling = _not_bumped(name, claimed, evidence)
    # A loose reading takes timings for versions, too.
    return unproven(ruling.reason) if ruling.mismatch and statement.reading == "loose" else ruling


def none_new(statement: Statement[NoNewDependencies], evidence: Evidence) -> Ruling:
    found, unreadable = evidence.dependencies
    new = [each for each in found if each.before is None]
    if not new and unreadable:
        return unproven(f"{code(unreadable[0].path)} could not be read.", Citation(unreadable[0].path))
    if not new and (unread := beyond_reading(evidence.diff)):
        reason = f"{code(unread.path)} changed, and Sayso cannot tell which packages it asks for."
        return unproven(reason, evidence.diff.cite(unread))
    if not new:
        return supported("No changed manifest lists a package that it did not list before.")
    reason = f"{code(new[0].change.path)} now lists {code(new[0].name)}, which the project used already."
    # A package that another manifest or a lockfile had already is not new to the project.
    strangers = [each for each in new[:10] if not _was_known(each.name, evidence)]
    if not strangers:
        return unproven(reason, _cite(new[0], evidence))
    reason = (
        f"{code(strangers[0].change.path)} now lists {code(strangers[0].name)}, which is new to the project."
    )
    return contradicted(reason, _cite(strangers[0], evidence), fix="Declare the dependency, or take it out.")


def _was_known(name: str, evidence: Evidence) -> bool:
    paths = evidence.base.search(name)
    return paths is None or any(is_manifest(path) or is_lockfile(path) for path in paths)


def _about(name: str, evidence: Evidence) -> list[Difference]:
    wanted = normalised(name)
    every = evidence.dependencies[0]
    exact = [each for each in every if normalised(each.name) == wanted]
    return exact or [each for each in every if wanted in re.split("[/:]", normalised(each.name))]


def _has_version(text: str, version: str) -> bool:
    """ "v4" means any 4.x, and 1.2.0 may be written 1.2."""
    short = re.sub(r"(\.0)+$", "", version)
    return any(f"{each}.".startswith(f"{version}.") or each == short for each in _VERSION.findall(text))


def _is_moved(each: Difference) -> bool:
    """Whether it asks for another version now. A range that only gains an upper bound does not."""
    before, after = (_VERSION.findall(version or "")[:1] for version in (each.before, each.after))
    return bool(after) and before != after


def _is_older(listed: str, claimed: str) -> bool:
    """If it is not, the base branch has had the same upgrade in the meantime."""
    first, second = (
        [int(part[:9]) for part in "".join(_VERSION.findall(each)[:1]).split(".") if part]
        for each in (listed, claimed)
    )
    return bool(first) and first < second[: len(first)]


def _new_version(name: str, version: str, evidence: Evidence) -> tuple[Citation | None, Citation | None]:
    """A new line with the version near the name, and any new line with the version."""
    anywhere = None
    for change in evidence.diff.changes:
        text, lines = evidence.diff.after(change), evidence.diff.lines(change)
        if not text or not lines or version not in text or is_prose(change.path):
            continue
        whole = text.split("\n")
        for number, line in lines.added.items():
            if version in line and _has_version(line, version):
                anywhere = anywhere or Citation(change.path, number)
                near = normalised(" ".join(whole[max(0, number - _NEARBY) : number]))
                if normalised(name) in near and _pins(Sighting(change, number, line, version), evidence):
                    return Citation(change.path, number), anywhere
    return None, anywhere


def _pins(seen: Sighting, evidence: Evidence) -> bool:
    """Whether the line asks for the version. Beside a commit id, a comment is the place for it."""
    path = seen.change.path
    if is_document(path) or (is_test_path(path) and is_code(path)):
        return False
    line = without_comments(seen, evidence)
    return seen.word in line or bool(_COMMIT_ID.search(line))


def _not_bumped(name: str, claimed: str, evidence: Evidence) -> Ruling:
    """A version that is merely not found accuses nobody: it may sit in a hash, a submodule or a binary."""
    reason = f"No new line has version {code(claimed)}"
    changes = [change for change in evidence.diff.changes if not in_area(change.path, "docs")]
    if evidence.sightings.unreadable or any(evidence.diff.lines(change) is None for change in changes):
        return unproven(f"{reason}.")
    if any(is_manifest(change.path) or is_lockfile(change.path) for change in changes):
        return mismatch(f"{reason}.", fix="Correct the version, or the description.")
    for path in filter(is_manifest, evidence.search(name) or ()):
        listed = (packages(path, evidence.head.text(path)) or {}).get(name)
        if listed and _is_older(listed, claimed) and not any(evidence.sightings.added(name)):
            reason = f"{reason}, and {code(path)} still asks for {code(f'{name} {listed}')}."
            return contradicted(reason, Citation(path), fix=PUSH_OR_CORRECT)
    return mismatch(f"{reason}.", fix=PUSH_OR_CORRECT)


def _cite(each: Difference, evidence: Evidence) -> Citation:
    lines = (seen.line for seen in evidence.sightings.added(each.name) if seen.change is each.change)
    return Citation(each.change.path, next(lines, None))

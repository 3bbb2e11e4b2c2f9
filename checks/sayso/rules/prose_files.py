"""File claims in prose, where a path may be shortened and a verb may be about the file's content."""

from __future__ import annotations

from sayso.claim import Created, Deleted, Modified, Renamed
from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import basename, in_area, is_code, is_prose, looks_like_file
from sayso.evidence.change.locate import ending_in, has_folder, meant, misspelt, resembling, tidy
from sayso.evidence.change.spelling import is_distinct
from sayso.evidence.gathered import Evidence
from sayso.report import Citation, Ruling
from sayso.rules.ruling import PUSH_OR_CORRECT, contradicted, mismatch, story, supported, unproven
from sayso.words import code, listing


def created(claim: Created, evidence: Evidence) -> Ruling:
    paths, changes = _resolve(claim.file, evidence)
    if not changes:
        return _not_in_diff(claim.file, evidence, listed=True, ours=is_code(claim.file))
    paths_here = {*paths, *ending_in(claim.file, evidence.diff.by_path)}  # "Added `README.md` files".
    arrivals = (c for c in evidence.diff.changes if c.status in ("added", "renamed") and c.path in paths_here)
    if new := next(arrivals, None):
        return supported(f"{code(new.path)} is new.", evidence.diff.cite(new))
    reason, where = f"{code(claim.file)} is not new: {story(changes[0])}.", evidence.diff.cite(changes[0])
    if paths != [tidy(claim.file)] or _is_listed(claim.file, evidence):
        return unproven(reason, where)
    return contradicted(reason, where, fix="Say that it was changed.")


def modified(claim: Modified, evidence: Evidence, *, implied: bool = False) -> Ruling:
    _, changes = _resolve(claim.file, evidence)
    if not changes:
        ruling = _not_in_diff(claim.file, evidence, listed=implied and not is_code(claim.file))
        # A path that is neither here nor in a folder of ours may be in another project.
        foreign = (implied or "/" in claim.file) and not (
            ruling.evidence or _has_a_home(claim.file, evidence)
        )
        # If many files have this name, the author may mean one that the program writes.
        ambiguous = implied and not is_code(claim.file) and len(meant(claim.file, evidence.head.paths)) > 1
        if ruling.verdict == "contradicted" and (foreign or ambiguous):
            shown = is_code(claim.file) and not (implied and _starts_elsewhere(claim.file, evidence))
            return Ruling("unproven", ruling.reason, mismatch=shown)
        return ruling
    return supported(f"{story(changes[0]).replace('the', 'The', 1)}.", evidence.diff.cite(changes[0]))


def deleted(claim: Deleted, evidence: Evidence) -> Ruling:
    paths, changes = _resolve(claim.file, evidence)
    if not changes:
        ruling = _not_in_diff(claim.file, evidence, listed=True)
        # It may have come and gone within the pull request. Either way it is not there, as the author says.
        return ruling if ruling.evidence else unproven(ruling.reason)
    if gone := next((c for c in changes if c.status in ("deleted", "renamed") and c.old_path in paths), None):
        return supported(
            f"{code(gone.old_path)} is gone.", Citation(gone.old_path, commit=evidence.diff.base)
        )
    reason, where = f"{code(claim.file)} is still there: {story(changes[0])}.", evidence.diff.cite(changes[0])
    if _is_listed(claim.file, evidence) or not looks_like_file(claim.file):
        return unproven(reason, where)
    return contradicted(reason, where, fix="Delete it, or correct the description.")


def renamed(claim: Renamed, evidence: Evidence) -> Ruling:
    went, came = deleted(Deleted(claim.old), evidence), modified(Modified(claim.new), evidence)
    if went.verdict == came.verdict == "supported":
        return supported(f"{code(claim.old)} is gone, and {code(claim.new)} takes its place.", *came.evidence)
    if came.verdict == "supported":  # "Moved `a.py` into `b.py`" may leave a stub behind.
        return unproven(went.reason, *went.evidence)
    return went if went.verdict == "contradicted" else came


def exists(written: str, evidence: Evidence) -> Ruling:
    """For a path that is only cited. If it would be a source file of this repository, it must be there."""
    path, cited = tidy(written), unproven(f"{code(written)} is only cited.")
    if "*" in path or meant(path, evidence.diff.by_path) or evidence.head.has(path):
        return cited
    ours = _has_a_home(path, evidence) or (
        "/" not in path and is_code(path) and is_distinct(path.partition(".")[0])
    )
    if (
        not ours
        or meant(path, evidence.head.paths)
        or evidence.sightings.after(path)
        or evidence.base.has(path)
    ):
        return cited
    return _not_in_diff(written, evidence, listed=True)


def _resolve(written: str, evidence: Evidence) -> tuple[list[str], list[Change]]:
    paths = meant(written, evidence.diff.by_path)
    return paths, [evidence.diff.by_path[path] for path in paths]


def _is_listed(written: str, evidence: Evidence) -> bool:
    """Whether a changed line names the file, so that the verb may be about a list, or about run time."""
    name = basename(tidy(written)).strip("*")
    return any(evidence.sightings.added(name)) or any(evidence.sightings.removed(name))


def _not_in_diff(written: str, evidence: Evidence, *, listed: bool, ours: bool = False) -> Ruling:
    """`listed` is whether the verb also fits an entry in a list, as "add" and "remove" do.

    `ours` is whether the words leave no doubt that it is a file of this repository.
    """
    ours = ours or _has_a_home(written, evidence)
    diff, name = evidence.diff, code(written)
    existing = meant(written, evidence.head.paths)
    similar = _linked(existing, evidence) or _alike(written, existing, evidence)
    if similar:
        where = diff.cite(diff.by_path[similar[0]])
        return unproven(f"The diff has no {name}, though it has {listing(similar)}.", where)
    if (listed if existing else not ours) and _is_listed(written, evidence):
        # New lines link to it, or import it, so the author may have forgotten to commit it.
        folder = tidy(written).rpartition("/")[0]
        forgotten = not existing and _is_by_hand(written) and has_folder(folder, evidence.head.paths)
        reason = f"The diff has no file {name}, though a changed line names it."
        return (
            mismatch(reason) if forgotten and not evidence.head.ignores(tidy(written)) else unproven(reason)
        )
    if existing and (reader := _reader_of(written, evidence)):
        reason = f"The diff has no {name}, but {code(reader.path)} may read or write such a file."
        return unproven(reason) if listed else mismatch(reason)
    if existing:
        reason = f"{code(existing[0]) if len(existing) == 1 else f'Every {name}'} is the same as in the base."
        return contradicted(reason, Citation(existing[0]), fix=PUSH_OR_CORRECT)
    known = not ours and evidence.sightings.after(basename(tidy(written)))
    if known or evidence.head.ignores(tidy(written)):
        return unproven(f"There is no {name} in the repository; it may be a file that git does not track.")
    if hiding := evidence.sightings.unreadable:
        return unproven(f"There is no {name} in the diff, but {code(hiding.path)} could not be read.")
    return contradicted(f"There is no {name} in the base or in the head.", fix=PUSH_OR_CORRECT)


def _reader_of(written: str, evidence: Evidence) -> Change | None:
    """A changed program that names this settings file or document, so that any project's may be meant."""
    if is_code(written) or "/" in tidy(written):
        return None
    holders = evidence.sightings.after(tidy(written))
    programs = (c for c in holders if is_code(c.path) or in_area(c.path, "ci"))
    return next((c for c in programs if not in_area(c.path, "tests")), None)


def _alike(written: str, existing: list[str], evidence: Evidence) -> list[str]:
    """Changed files that the author may have meant. Where the path fits a real file, few others can be."""
    similar = resembling(written, evidence.diff.by_path)
    if not existing and not _has_a_home(written, evidence):
        return similar or misspelt(written, evidence.diff.by_path)
    name = basename(tidy(written)).lower()
    templates = [path for path in similar if basename(path).lower().startswith(f"{name}.")]
    named = (path for path in similar if basename(path).lower() in (name, f".{name}"))
    namesakes = [path for path in named if tidy(written) not in existing]
    stem = tidy(written).rpartition(".")[0]
    retyped = [p for p in similar if p.rpartition(".")[0] == stem and is_code(p) == is_code(written)]
    return templates or namesakes or ([] if existing else retyped)


def _has_a_home(written: str, evidence: Evidence) -> bool:
    """Whether it would be a source file of this repository, and not a user's or one made at run time."""
    folder = tidy(written).rpartition("/")[0]
    return _is_by_hand(written) and bool(folder) and evidence.head.has(folder)


def _is_by_hand(path: str) -> bool:
    return is_code(path) or is_prose(path) or in_area(path, "ci") or in_area(path, "docs")


def _starts_elsewhere(written: str, evidence: Evidence) -> bool:
    """Whether not even its first folder is in this repository."""
    top, slash, _ = tidy(written).partition("/")
    return bool(slash) and not has_folder(top, evidence.head.paths)


def _linked(paths: list[str], evidence: Evidence) -> list[str]:
    """The changed files that these paths are symbolic links to, as CLAUDE.md often is to AGENTS.md."""
    targets = {
        basename(text) for path in paths[:20] if (text := evidence.head.text(path)) and "\n" not in text
    }
    return [path for path in evidence.diff.by_path if basename(path) in targets]

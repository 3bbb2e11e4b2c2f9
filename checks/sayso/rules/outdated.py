"""Claims that were true of an earlier commit of the pull request. Most false claims are of this kind.

Work that was taken out again refutes the claim. Work that lives on under another name or path only makes it
outdated.
"""

from __future__ import annotations

from msgspec.structs import replace

from sayso import claim
from sayso.claim import Claim, Statement
from sayso.evidence.change.filenames import basename, is_code, is_prose, looks_like_file
from sayso.evidence.change.history import Story
from sayso.evidence.change.locate import ending_in, meant, tidy
from sayso.evidence.change.spelling import core, is_comment, is_distinct, route_of, whole_word
from sayso.evidence.gathered import Evidence
from sayso.report import Citation, Ruling
from sayso.rules.heirs import is_in_the_base, is_replaced, new_home, new_name
from sayso.rules.ruling import contradicted, mismatch
from sayso.words import code

UPDATE = "Update the description to match the last commit."


def by_history(statement: Statement[Claim], ruling: Ruling, evidence: Evidence) -> Ruling | None:
    """Contradicted, with the commits, if what the claim names came and went within the pull request."""
    # A loose match for a path may be the file that it was moved to.
    if ruling.verdict == "supported" and not isinstance(statement.claim, claim.Created):
        return None
    match statement.claim:
        case claim.Modified(name) | claim.SymbolUsed(name) if statement.in_passing and looks_like_file(name):
            # Data and output get committed by mistake, and are then rightly spoken of as untracked.
            by_hand = is_code(name) or is_prose(name)
            found = _of_path(name, False, statement.text, evidence) if by_hand else None
            return found if statement.reading == "implied" else _shown(found)
        case claim.Created(name) | claim.Modified(name) | claim.Renamed(_, name):
            refuted = ruling.verdict == "contradicted" and statement.reading == "plain"
            return _of_path(name, refuted, statement.text, evidence)
        case claim.SymbolUsed(name) if looks_like_file(name):
            return _of_path(name, False, statement.text, evidence)
        case (
            claim.SymbolUsed(name)
            | claim.SymbolAdded(name)
            | claim.SymbolChanged(name)
            | claim.SymbolRenamed(_, name)
        ):
            found = _of_name(name, statement.text, evidence)
            return _shown(found) if statement.reading == "aside" else found
    return None


def _of_path(written: str, refuted: bool, text: str, evidence: Evidence) -> Ruling | None:
    if ending_in(written, evidence.diff.by_path):
        return None
    touched = {
        path: None for touch in evidence.history.touches for path in (touch.path, touch.new_path) if path
    }
    paths = ending_in(written, touched)
    story = evidence.history.of_path(paths[0]) if paths else None
    if not story:
        return None
    if evidence.head.has(story.path):
        return _changed_back(story, written, text, evidence) if refuted else None
    # The name may live on: as a file elsewhere, or as one that the program reads or writes.
    lives_on = ending_in(written, evidence.head.paths) or evidence.sightings.after(tidy(written))
    moved = story.successor and basename(story.successor) == basename(story.path)
    if not refuted and (lives_on or (meant(written, evidence.diff.by_path) and not moved)):
        return None
    if evidence.base.has(story.path):
        return None
    renamed = story.successor in evidence.diff.by_path
    if not (heir := story.successor if renamed else new_home(story, evidence)):
        return _told(story.path, story)
    ruling = _told(story.path, story, went=f"{'renamed to' if renamed else 'moved into'} {code(heir)}")
    as_short = "/" not in tidy(written) and basename(heir) != tidy(written)
    return _outdated(ruling, text, written, basename(heir) if as_short else heir)


def _changed_back(story: Story, written: str, text: str, evidence: Evidence) -> Ruling:
    """The edit may live on: in another file, or in this one, since the base got it too."""
    if is_in_the_base(story, evidence):
        reason = f"{code(story.path)} was changed in {code(story.came[:7])}, and the base has that already."
        ruling = contradicted(reason, Citation(story.path, commit=story.came), fix=UPDATE)
        return replace(ruling, outdated=True)
    if heir := new_home(story, evidence):
        ruling = _told(story.path, story, "changed", f"that was moved into {code(heir)}")
        return _outdated(ruling, text, written, heir)
    return _told(story.path, story, "changed", "changed back")


def _of_name(name: str, text: str, evidence: Evidence) -> Ruling | None:
    word, sightings = core(name), evidence.sightings
    # A branch, a folder, another repository, or a file such as `/tmp/out.md`.
    if "/" in name and (not route_of(name) or looks_like_file(basename(name))):
        return None
    if (
        not is_distinct(word)
        or sightings.after(word)
        or sightings.before(word)
        or sightings.files_named(word)
    ):
        return None
    all_prose = all(is_prose(change.path) for change in evidence.diff.changes)

    def counts(path: str, line: str) -> bool:
        """A draft's comments and notes name other projects' code, which the description may go on naming."""
        return all_prose or not (is_prose(path) or is_comment(line))

    story = evidence.history.of_word(word, counts)
    if not story or sightings.unreadable or sightings.respelled(word) or evidence.search(word) != []:
        return None
    if heir := new_name(word, story, evidence):
        return _outdated(_told(word, story, went=f"renamed to {code(heir)}"), text, word, heir)
    if any(word.endswith(f"_{name}") and name.count("_") > 1 for name in sightings.akin(word)):
        return None  # The code may join it from a prefix and the rest, as that of a metric does.
    if is_replaced(word, story, evidence):
        return replace(_told(word, story, went="replaced by other code"), outdated=True)
    return _told(word, story)


def _told(name: str, story: Story, came: str = "added", went: str = "removed") -> Ruling:
    if story.went:
        ending = f"{went} in {code(story.went[:7])}"
    else:  # In a merge.
        ending = "is not in the final diff" if went in ("removed", "changed back") else went
    reason = f"{code(name)} was {came} in {code(story.came[:7])} and {ending}."
    return contradicted(reason, Citation(story.path, commit=story.came), fix=UPDATE)


def _shown(ruling: Ruling | None) -> Ruling | None:
    """What a sentence only explains with may be outside the repository, unless a commit renamed it."""
    if ruling is None or ruling.corrected:
        return ruling
    return mismatch(ruling.reason, *ruling.evidence, fix=UPDATE)


def _outdated(ruling: Ruling, text: str, old: str, new: str) -> Ruling:
    corrected = whole_word(old).sub(lambda _: new, text)
    return replace(ruling, outdated=True, corrected=corrected if corrected != text else None)

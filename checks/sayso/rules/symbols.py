"""Claims that a symbol, flag, configuration key or route was added, changed, removed, renamed or used."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sayso.claim import (
    Created,
    Deleted,
    Modified,
    Renamed,
    Statement,
    SymbolAdded,
    SymbolChanged,
    SymbolRemoved,
    SymbolRenamed,
    SymbolUsed,
)
from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import basename, is_prose
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.locate import has_folder, meant, resembling
from sayso.evidence.change.references import code_of, definitions
from sayso.evidence.change.spelling import (
    core,
    is_distinct,
    letters,
    qualifier,
    route_of,
    squeezed,
)
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.report import Citation, Ruling
from sayso.rules import files, prose_files
from sayso.rules.arrivals import (
    arrived,
    cite,
    is_named_for,
    is_tests_own,
    new_lines,
    not_on_a_new_line,
    real_lines,
    shown,
)
from sayso.rules.departures import departed
from sayso.rules.ruling import PUSH_OR_CORRECT, contradicted, mismatch, supported, unproven
from sayso.words import code


def added(statement: Statement[SymbolAdded], evidence: Evidence) -> Ruling:
    name, file = statement.claim.name, statement.claim.file
    if _as_file(name, evidence):
        return _gently(files.created(Statement(Created(name), "prose", statement.text), evidence))
    if statement.listed and " " in name and not route_of(name):
        return _titled(name, evidence)
    ruling = arrived(name, file, evidence, of_a_definition=statement.of_a_definition)
    if ruling.verdict == "supported" and file:
        seen = [cited.path for cited in ruling.evidence if cited.path]
        if not meant(file, seen + [each.change.path for each in new_lines(name, evidence)]):
            return unproven(
                f"{ruling.reason[:-1]}, but no new line of {code(file)} has it.", *ruling.evidence
            )
    return ruling


def used(statement: Statement[SymbolUsed], evidence: Evidence) -> Ruling:
    name = statement.claim.name
    if statement.in_passing and _is_foreign(statement.claim.file, evidence):
        return unproven(f"{code(name)} is said to be in a folder that this repository does not have.")
    if statement.claim.file and (missing := _missing_from(statement.claim.file, name, evidence)):
        return missing
    if seen := next(real_lines(name, new_lines(name, evidence), evidence), None):
        return shown(name, seen, evidence)
    ruling = not_on_a_new_line(name, evidence)
    if ruling.verdict != "contradicted" or statement.source == "block":
        return ruling
    # The name may be an upgraded package's.
    upgrades = statement.is_mention and any(each.after for each in evidence.dependencies[0])
    if upgrades or not is_distinct(core(name)):
        owner = qualifier(name)  # Of `StayLength.between`, only the first part can be looked for.
        is_unknown = not upgrades and is_distinct(owner) and evidence.search(owner) == []
        return mismatch(ruling.reason, fix=PUSH_OR_CORRECT) if is_unknown else unproven(ruling.reason)
    holders = evidence.search(core(name))
    if not holders and (meant(name, evidence.head.paths) or resembling(name, evidence.head.paths)):
        return unproven(f"{code(name)} is only cited.")
    if holders == []:
        return contradicted(f"Nothing in the repository has {code(name)}.", fix=PUSH_OR_CORRECT)
    return unproven(ruling.reason) if statement.is_mention else mismatch(ruling.reason, fix=PUSH_OR_CORRECT)


def changed(statement: Statement[SymbolChanged], evidence: Evidence) -> Ruling:
    name, word = statement.claim.name, core(statement.claim.name)
    if _as_file(name, evidence):
        return _gently(files.modified(Statement(Modified(name), "prose", statement.text), evidence))
    holders = evidence.sightings.after(word)
    if edited := _best(filter(None, (_edited(name, change, evidence) for change in holders))):
        return edited
    for change in evidence.sightings.files_named(word):
        if is_named_for(name, change, evidence):
            reason = f"The diff changes {code(change.path)}, which is named for {code(name)}."
            return supported(reason, evidence.diff.cite(change))
    real = real_lines(name, new_lines(name, evidence), evidence)
    if seen := next((seen for seen in real if not is_tests_own(seen, statement.claim.file)), None):
        if any(definitions(change, name, "head", evidence) for change in holders):
            return unproven(f"A new line has {code(name)}, but its definition is as it was.", cite(seen))
        return shown(name, seen, evidence)
    if lines := new_lines(name, evidence):
        return unproven(f"No new line of the program's own code has {code(name)}.", cite(lines[0]))
    ruling = not_on_a_new_line(name, evidence)
    # What a function does can be changed from another file.
    if ruling.verdict == "contradicted" and _changes_code(evidence) and evidence.search(word) != []:
        return unproven(ruling.reason, fix=ruling.fix)
    return ruling


def removed(statement: Statement[SymbolRemoved], evidence: Evidence) -> Ruling:
    if _as_file(statement.claim.name, evidence):
        return _gently(prose_files.deleted(Deleted(statement.claim.name), evidence))
    return departed(statement.claim.name, statement.claim.file, evidence)


def renamed(statement: Statement[SymbolRenamed], evidence: Evidence) -> Ruling:
    old, new = statement.claim.old, statement.claim.new
    if _as_file(old, evidence) or _as_file(new, evidence):
        return _gently(prose_files.renamed(Renamed(old, new), evidence))
    came, went = arrived(new, None, evidence), departed(old, None, evidence)
    if came.verdict != "supported":
        return came
    if went.verdict != "supported":
        return unproven(went.reason, *went.evidence, fix=went.fix)
    return supported(f"{code(old)} is gone, and {code(new)} takes its place.", *came.evidence)


def is_edited(name: str, evidence: Evidence) -> bool:
    """Whether a changed line is inside a definition of the name, or that cannot be known."""
    try:
        return any(_edited(name, change, evidence) for change in evidence.sightings.after(core(name)))
    except NotParsed:
        return True


def _titled(title: str, evidence: Evidence) -> Ruling:
    """A test's title, in a list of new tests. The code may spell it as a name."""
    sightings = evidence.sightings
    if not sightings.unreadable and letters(title) not in sightings.changed_letters:
        return mismatch(f"No changed line has {code(title)}.", fix=PUSH_OR_CORRECT)
    opening = re.compile(rf"""\s*[\w.]+[( ]["'`]{re.escape(title)}["'`]""")
    in_tests = (seen for seen in sightings.added(title) if is_test_path(seen.change.path))
    if seen := next((seen for seen in in_tests if opening.match(seen.text)), None):
        return supported(f"A new line of {code(seen.change.path)} has that title.", cite(seen))
    return unproven(f"No new test was found with the title {code(title)}.")


def _is_foreign(file: str | None, evidence: Evidence) -> bool:
    """Whether the path is another project's, such as the server's that a client talks to."""
    folder = (file or "").rpartition("/")[0]
    return "/" in folder and not has_folder(folder, evidence.head.paths)


def _missing_from(file: str, name: str, evidence: Evidence) -> Ruling | None:
    """Contradicted if the file is here, the diff leaves it alone, and it has nothing like the name."""
    if not is_distinct(core(name)) or meant(file, evidence.diff.by_path):
        return None
    paths = meant(file, evidence.head.paths)
    texts = [evidence.head.text(path) for path in paths[:20]]
    if not 0 < len(paths) <= 20 or any(
        text is None or squeezed(core(name)) in squeezed(text) for text in texts
    ):
        return None
    reason = f"{code(paths[0])} is the same as in the base, and has no {code(name)}."
    return contradicted(reason, Citation(paths[0]), fix=PUSH_OR_CORRECT)


def _as_file(name: str, evidence: Evidence) -> bool:
    """Whether what was read as a name is a changed file, of a type that the reader does not know."""
    paths = meant(name, evidence.diff.by_path) if "." in name.strip(".") else []
    return any(basename(path) == basename(name) for path in paths)


def _gently(ruling: Ruling) -> Ruling:
    """The verb was read as one about a name, so the file rules may not accuse."""
    return mismatch(ruling.reason, *ruling.evidence) if ruling.verdict == "contradicted" else ruling


def _best(rulings: Iterable[Ruling]) -> Ruling | None:
    """The first that supports, or else the last."""
    ruling = None
    for ruling in rulings:
        if ruling.verdict == "supported":
            break
    return ruling


def _edited(name: str, change: Change, evidence: Evidence) -> Ruling | None:
    """A ruling if a changed line is inside a definition of the name."""
    lines = evidence.diff.lines(change)
    for side, touched in (("head", lines.added), ("base", lines.removed)) if lines else ():
        for found in definitions(change, name, side, evidence):
            if any(found.line <= line <= found.end_line for line in touched):
                where = Citation(change.path, found.line, evidence.diff.base if side == "base" else None)
                if code_of(change, name, "base", evidence) == code_of(change, name, "head", evidence):
                    return unproven(f"The code of {code(name)} is as it was, comments aside.", where)
                return supported(f"The diff changes {code(name)} in {code(change.path)}.", where)
    return None


def _changes_code(evidence: Evidence) -> bool:
    return not all(is_prose(change.path) for change in evidence.diff.changes)

"""Whether the diff takes a name away."""

from __future__ import annotations

from collections import Counter

from sayso.evidence.change.generated import is_lockfile
from sayso.evidence.change.locate import meant
from sayso.evidence.change.manifests import packages
from sayso.evidence.change.references import definitions, left_behind
from sayso.evidence.change.roles import REAL, role
from sayso.evidence.change.spelling import core, is_distinct
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.languages import language_of
from sayso.report import Citation, Ruling
from sayso.rules.ruling import PUSH_OR_CORRECT, contradicted, mismatch, supported, unproven
from sayso.words import code


def departed(name: str, file: str | None, evidence: Evidence) -> Ruling:
    word, base = core(name), evidence.diff.base
    lines = list(evidence.sightings.removed(word))
    if not lines:
        return _not_on_a_removed_line(name, evidence)
    lines.sort(key=lambda seen: is_test_path(seen.change.old_path))
    places = meant(file, [seen.change.old_path for seen in lines]) if file else []
    lines.sort(key=lambda seen: seen.change.old_path not in places)
    real = (seen for seen in lines if role(seen, name, evidence, "base") in (*REAL, "import"))
    if not (first := next(real, None)):
        reason = f"The removed lines have {code(name)} only in comments, strings or documents."
        return unproven(reason, Citation(lines[0].change.old_path, lines[0].line, base))
    where = Citation(first.change.old_path, first.line, base)
    if caller := left_behind(name, evidence):
        fix = "Update what still uses it."
        return unproven(
            f"{code(name)} is gone, but {code(caller.path or '')} still uses it.", caller, fix=fix
        )
    for change in evidence.sightings.after(word) if not places else [first.change]:
        if still := definitions(change, name, "head", evidence):
            reason = f"The diff removes a line with {code(name)}, but {code(change.path)} still defines it."
            return unproven(reason, Citation(change.path, still[0].line))
    readded = Counter(seen.change for seen in evidence.sightings.added(word))
    if not Counter(seen.change for seen in lines) - readded:
        return unproven(f"The diff adds as many lines with {code(name)} as it removes.", where)
    what = code(name) if definitions(first.change, name, "base", evidence) else f"a line with {code(name)}"
    return supported(f"The diff removes {what} from {code(first.change.old_path)}.", where)


def _not_on_a_removed_line(name: str, evidence: Evidence) -> Ruling:
    word, sightings = core(name), evidence.sightings
    if gone := [change for change in sightings.files_named(word) if change.status in ("deleted", "renamed")]:
        where = Citation(gone[0].old_path, commit=evidence.diff.base)
        return supported(f"The diff removes {code(gone[0].old_path)}.", where)
    reason = f"No removed line has {code(name)}"
    if any(sightings.added(word)) or sightings.unreadable or sightings.resembled_in_removed(word):
        return unproven(f"{reason}, though something like it changed.")
    holders = [change.path for change in sightings.after(word)] or evidence.search(word)
    if holders and not (is_distinct(word) or sightings.after(word) or _is_defined(name, holders, evidence)):
        return unproven(f"{reason}.")
    if holders and all(map(is_lockfile, holders)):  # Some other package may still need it.
        return unproven(f"{reason}, and only {code(holders[0])} has it.")
    if not holders and evidence.history.of_word(word, lambda path, line: True):
        return unproven(f"{reason}; it came and went within the pull request.")
    if not holders:
        return (mismatch if is_distinct(word) else unproven)(f"{reason}, and the base did not have it.")
    # In a file that did change, a mere use of the word may be some other thing of that name.
    parsed = all(map(language_of, holders)) and word.isidentifier() and not name.startswith("--")
    namesake = parsed and sightings.after(word) and not _is_defined(name, holders, evidence)
    reason, where = f"{reason}, and {code(holders[0])} still has it.", Citation(holders[0])
    return (mismatch if namesake else contradicted)(reason, where, fix=PUSH_OR_CORRECT)


def _is_defined(name: str, paths: list[str], evidence: Evidence) -> bool:
    texts = {path: evidence.head.text(path) for path in paths[:10]}
    listed = any(name in (packages(path, text) or ()) for path, text in texts.items())
    return listed or any(
        it.find(name) for path, text in texts.items() if (it := evidence.outline(path, text))
    )

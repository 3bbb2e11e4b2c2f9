"""Claims that nothing uses a name: all its uses were replaced, or nothing else calls it."""

from __future__ import annotations

from collections.abc import Sequence

from sayso.claim import Statement, Unused, UsesReplaced
from sayso.evidence.change.filenames import in_area, is_code
from sayso.evidence.change.locate import meant
from sayso.evidence.change.references import (
    Use,
    family_of,
    left_behind,
    named_in_text,
    unsearched_code,
    uses_in_head,
    why_unsure,
)
from sayso.evidence.change.roles import REAL, role
from sayso.evidence.change.spelling import core, is_distinct, qualifier, whole_word
from sayso.evidence.gathered import Evidence
from sayso.languages.c import HEADERS
from sayso.report import Citation, Ruling
from sayso.rules.ruling import contradicted, mismatch, supported, unproven
from sayso.words import code, listing

_UNSEEN = "Uses by a computed name, or from other repositories, cannot be seen."


def replaced(statement: Statement[UsesReplaced], evidence: Evidence) -> Ruling:
    name, file, by = statement.claim.name, statement.claim.file, statement.claim.by
    lost = [
        seen
        for seen in evidence.sightings.removed(core(name))
        if is_code(seen.change.path) and (not file or meant(file, [seen.change.old_path]))
        if role(seen, name, evidence, "base") in REAL
    ]
    uses = uses_in_head(name, [seen.change.old_path for seen in lost], evidence)
    if uses is None:
        return _too_common(name)
    left = [use for use in _outside(uses, name, [by] if by else []) if not file or meant(file, [use.path])]
    if by and core(by) == core(name):  # As from `os.getcwd` to `paths.getcwd`.
        left = [use for use in left if qualifier(name) and name.removesuffix("()") in use.text]
    if left:
        return _still_used(name, left, uses, "Replace those too, or say which uses stay.", evidence)
    if dangling := None if file else left_behind(name, evidence):
        reason = f"The diff takes out the definition of {code(name)}, but an import of it is left."
        return mismatch(reason, dangling, fix="Take it out there too.")
    if not lost:
        return unproven(f"The diff takes out no use of {code(name)}.")
    if by and not any(is_code(seen.change.path) for seen in evidence.sightings.added(core(by))):
        return unproven(f"The diff takes out uses of {code(name)}, but no new line has {code(by)}.")
    if doubt := _hidden_uses(name, file, evidence):
        return doubt
    where = f" in {code(file)}" if file else ""
    cited = Citation(lost[0].change.old_path, lost[0].line, evidence.diff.base)
    return supported(f"The diff takes out uses of {code(name)}, and no code{where} has one left.", cited)


def unused(statement: Statement[Unused], evidence: Evidence) -> Ruling:
    name, excepted = statement.claim.name, statement.claim.excepted
    uses = uses_in_head(name, [], evidence)
    if uses is None:
        return _too_common(name)
    if not uses and not any(is_code(change.path) for change in evidence.sightings.before(core(name))):
        return unproven(f"No code of the base or the head has {code(name)}.")
    every = _outside(uses, name, [])
    left = _outside(uses, name, excepted or ())
    if excepted is not None:
        left = [use for use in left if not _is_in_changed_code(use, evidence)]
    if left:
        return _still_used(name, left, uses, "Name those callers, or take the sentence out.", evidence)
    if doubt := _used_by_a_namesake(core(name), uses) or _hidden_uses(name, None, evidence):
        return doubt
    if not every:
        return supported(f"No code in the repository uses {code(name)}. {_UNSEEN}")
    return supported(f"{code(name)} is used only in {listing(_places(every))}. {_UNSEEN}", *_cite(every))


def _outside(uses: list[Use], name: str, allowed: Sequence[str]) -> list[Use]:
    """Real uses, other than those in its own definition and in the functions and files that are allowed."""
    names = {core(name), *map(core, allowed)}
    return [
        use
        for use in uses
        if not (use.defines or use.passes_on)
        and not _is_within(use, names)
        and not any(meant(written, [use.path]) for written in allowed)
    ]


def _is_within(use: Use, names: set[str]) -> bool:
    return any(names.intersection((each.name, *each.parents)) for each in use.within)


def _is_in_changed_code(use: Use, evidence: Evidence) -> bool:
    change = evidence.diff.by_path.get(use.path)
    lines = evidence.diff.lines(change) if change else None
    functions = [each for each in use.within if each.kind == "function"]
    first, last = (functions[0].line, functions[0].end_line) if functions else (use.line, use.line)
    return bool(lines and any(first <= number <= last for number in lines.added))


def _still_used(name: str, left: list[Use], uses: list[Use], fix: str, evidence: Evidence) -> Ruling:
    real = [use for use in left if not (in_area(use.path, "tests") or in_area(use.path, "docs"))]
    if not real:
        return unproven(f"{code(name)} is used in tests or examples: {listing(_places(left))}.", *_cite(left))
    doubts = {path: why_unsure(path, evidence) for path in dict.fromkeys(use.path for use in real)}
    sure = [use for use in real if not doubts[use.path] and _is_it(name, use, uses)]
    if sure:
        return contradicted(f"{code(name)} is still used in {listing(_places(sure))}.", *_cite(sure), fix=fix)
    if why := doubts[real[0].path]:
        return unproven(f"{code(name)} is used in {code(real[0].path)}, which {why}.", *_cite(real))
    reason = f"{code(core(name))} is used in {listing(_places(real))}, where it may be another thing."
    return unproven(reason, *_cite(real))


def _is_it(name: str, use: Use, uses: list[Use]) -> bool:
    """Whether the word can mean nothing else: it is written out, defined once, or too long to be chance."""
    defining = [each.path for each in uses if each.defines]
    homes = {path for path in defining if not path.endswith(HEADERS)} or set(defining)
    if use.shadowed or (defining and family_of(use.path) not in map(family_of, defining)):
        return False
    if qualifier(name) and whole_word(name.partition("(")[0]).search(use.text):
        return True
    is_called, as_member = f"{core(name)}(" in use.text, f".{core(name)}" in use.text
    if qualifier(name):
        return len(homes) == 1 and is_called and as_member
    return len(homes) <= 1 and (is_distinct(core(name)) or (is_called and not as_member))


def _used_by_a_namesake(word: str, uses: list[Use]) -> Ruling | None:
    """What looks like recursion may be a wrapper of the same name. A constructor is part of its class."""
    around = ((use.path, each) for use in uses for each in use.within)
    namesakes = {(path, each) for path, each in around if each.name == word and word not in each.parents}
    inner = [use for use in uses if not use.defines and _is_within(use, {word})]
    if len(namesakes) > 1 and inner:
        return unproven(f"Several things are called {code(word)}, and one may use another.", *_cite(inner))
    return None


def _too_common(name: str) -> Ruling:
    return unproven(
        f"{code(core(name))} could not be traced through the repository, or is in too many files."
    )


def _hidden_uses(name: str, file: str | None, evidence: Evidence) -> Ruling | None:
    def in_scope(paths: list[str]) -> list[str]:
        return [path for path in paths if not file or meant(file, [path])]

    if lacking := in_scope(unsearched_code(evidence)):
        return unproven(f"This clone lacks {listing(lacking)}, where {code(name)} may still be used.")
    if paths := in_scope(named_in_text(name, evidence)):
        return unproven(
            f"No code uses {code(name)}, but a string, template or setting in {listing(paths)} has it."
        )
    return None


def _places(uses: list[Use]) -> list[str]:
    return list(dict.fromkeys(use.path for use in uses))


def _cite(uses: list[Use]) -> list[Citation]:
    return list(dict.fromkeys(Citation(use.path, use.line) for use in uses))[:3]

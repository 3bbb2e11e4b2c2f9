"""Claims that one function, type or constant is as it was."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from sayso.claim import Statement, SymbolUnchanged
from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import extension, in_area
from sayso.evidence.change.locate import meant
from sayso.evidence.change.references import Use, uses_in_head
from sayso.evidence.change.spelling import core, qualifier
from sayso.evidence.gathered import Evidence
from sayso.languages import Definition, Outline
from sayso.languages.syntax.tokens import Token, without_visibility
from sayso.report import Citation, Ruling
from sayso.rules.ruling import contradicted, supported, unproven
from sayso.words import code

_DECLARE = "Say how it changes, or put it back as it was."


class _Version(Struct, frozen=True):
    change: Change
    outline: Outline
    definition: Definition

    @property
    def lines(self) -> range:
        return range(self.definition.line, self.definition.end_line + 1)

    @property
    def tokens(self) -> tuple[Token, ...]:
        """Without the shapes at either end, which may be those of what stands around it."""
        lines, found = self.lines, []
        for unit in self.outline.units:
            if unit.line < lines.stop and unit.end_line >= lines.start:
                found += [token for token, offset in unit.placed if unit.line_at(offset) in lines]
        solid = [
            at for at, token in enumerate(found) if token.role not in ("shape", "mark") or token.text in "([{"
        ]
        return tuple(found[solid[0] : solid[-1] + 1] if solid else ())

    @property
    def shares_a_line(self) -> bool:
        """With another definition, whose code cannot be told from its own."""
        own, ends = self.definition, (self.lines[0], self.lines[-1])
        others = (
            each for each in self.outline.definitions if each is not own and own.name not in each.parents
        )
        return any(each.line in ends and each.name not in own.parents for each in others)


def unchanged(statement: Statement[SymbolUnchanged], evidence: Evidence) -> Ruling:
    name, file, diff = statement.claim.name, statement.claim.file, evidence.diff
    holders = dict.fromkeys(evidence.sightings.before(core(name)) + evidence.sightings.after(core(name)))
    changes = [change for change in holders if not file or meant(file, [change.path, change.old_path])]
    before = [each for c in changes for each in _versions(name, c, c.old_path, diff.before(c), evidence)]
    after = [each for c in changes for each in _versions(name, c, c.path, diff.after(c), evidence)]
    for change in changes:
        outline = evidence.outline(change.path, diff.after(change))
        if outline and outline.broken:
            return unproven(
                f"{code(name)} is in {code(change.path)}, which does not parse.", diff.cite(change)
            )
    for each in (*before, *after):
        if each.outline.broken or evidence.tool_written(each.change):
            why = "did not parse" if each.outline.broken else "is generated"
            return unproven(
                f"{code(name)} is in {code(each.change.path)}, which {why}.", diff.cite(each.change)
            )
    if not before:
        return _outside_the_diff(name, file, evidence)
    if not after:
        where = Citation(before[0].change.old_path, before[0].definition.line, diff.base)
        reason = f"The diff takes out the definition of {code(name)}."
        still_there = evidence.sightings.after(core(name))  # It may now come from a package.
        return unproven(reason, where) if still_there else contradicted(reason, where, fix=_DECLARE)
    return _compared(name, file, before, after, evidence)


def _compared(
    name: str, file: str | None, before: list[_Version], after: list[_Version], evidence: Evidence
) -> Ruling:
    # What moves to another file may have to be made visible there.
    moved = {each.change for each in before} != {each.change for each in after}
    old, new = (
        [without_visibility(each.tokens, each.definition.name) if moved else each.tokens for each in side]
        for side in (before, after)
    )
    edited = [each for each, tokens in zip(after, new, strict=True) if tokens not in old]
    first = (edited or after)[0]
    if not edited and all(tokens in new for tokens in old):
        apart = "layout, comments and visibility" if moved else "layout and comments"
        reason = f"The code of {code(name)} is the same, apart from {apart}."
        return supported(reason, Citation(first.change.path, first.definition.line))
    lines = evidence.diff.lines(first.change)
    touched = (number for number in (lines.added if lines else ()) if number in first.lines)
    where = Citation(first.change.path, next(touched, first.definition.line))
    if first.shares_a_line:
        return unproven(f"The diff changes a line that defines {code(name)} and something else.", where)
    if len(edited) < len(after) or (not file and _has_a_namesake(name, first.change.path, evidence)):
        return unproven(f"Several things are called {code(name)}, and not all are as they were.", where)
    return contradicted(f"The diff changes the code of {code(name)}.", where, fix=_DECLARE)


def _versions(
    name: str, change: Change, path: str, text: str | None, evidence: Evidence
) -> Iterator[_Version]:
    outline = evidence.outline(path, text)
    for each in outline.find(name) if outline else ():
        if outline and _is_meant(name, each, path, outline):
            yield _Version(change, outline, each)


def _is_meant(name: str, definition: Definition, path: str, outline: Outline) -> bool:
    """Not a function's own variable or a key in a table, and not a member of some other class."""
    owner = qualifier(name)
    if owner and owner not in definition.parents and owner.lower() not in path.lower():
        return False
    types = {each.name for each in outline.definitions if each.kind == "type"}
    return definition.kind != "variable" or types.issuperset(definition.parents)


def _has_a_namesake(name: str, path: str, evidence: Evidence) -> bool:
    """In a source file of the same type that the diff leaves alone."""
    others = (use.path for use in _untouched_definitions(name, evidence))
    return any(extension(each) == extension(path) and not in_area(each, "tests") for each in others)


def _outside_the_diff(name: str, file: str | None, evidence: Evidence) -> Ruling:
    for use in _untouched_definitions(name, evidence):
        if not file or meant(file, [use.path]):
            reason = f"{code(name)} is defined in {code(use.path)}, which the diff leaves alone."
            return supported(reason, Citation(use.path, use.line))
    return unproven(f"No definition of {code(name)} was found in both the base and the head.")


def _untouched_definitions(name: str, evidence: Evidence) -> Iterator[Use]:
    for use in uses_in_head(name, [], evidence) or ():
        if not use.defines or use.path in evidence.diff.by_path:
            continue
        outline = evidence.outline(use.path, evidence.head.text(use.path))
        if outline and any(_is_meant(name, each, use.path, outline) for each in outline.find(name)):
            yield use

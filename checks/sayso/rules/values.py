"""Claims that a name was given a value, or has a default."""

from __future__ import annotations

import re

from msgspec.structs import replace

from sayso.claim import DefaultIs, Statement, SymbolChanged, ValueSet
from sayso.evidence.change.defaults import NO_VALUE, defaults_of
from sayso.evidence.change.filenames import is_code, is_document, is_prose
from sayso.evidence.change.references import why_unsure
from sayso.evidence.change.roles import REAL, role, without_comments
from sayso.evidence.change.sightings import Sighting
from sayso.evidence.change.spelling import core, squeezed, whole_word
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.report import Citation, Ruling
from sayso.rules import symbols
from sayso.rules.ruling import contradicted, mismatch, supported, unproven
from sayso.words import code, listing

_NUMBER = r"-?\d[\d_]*(?:\.\d+)?"
# After the name: perhaps a closing quote and a type, then a sign and one literal that ends the expression.
_ASSIGNED = re.compile(
    rf"""["']?(?: ?: ?[\w.<>\[\]]+| \w+)? *(?::=|=>|=|:) *"""
    rf"""["']?({_NUMBER}(?:\.\d+)*|(?i:true|false))[Llf]?["']?"""
    r" *(?:[,;)}]|#|//|$)"
)
_TRUTHS = {"on": "true", "enabled": "true", "off": "false", "disabled": "false"}
_SCALES = (60, 100, 1000, 1024, 3600, 60_000, 86_400, 1_000_000, 1024 * 1024, 3_600_000, 86_400_000)


def value_set(statement: Statement[ValueSet], evidence: Evidence) -> Ruling:
    name, value = statement.claim.name, statement.claim.new
    lines = [seen for seen in evidence.sightings.added(core(name)) if not is_document(seen.change.path)]
    if not lines:
        return _unset(statement, evidence)
    real = [
        replace(seen, text=without_comments(seen, evidence))
        for seen in lines
        if role(seen, name, evidence) in REAL and not _is_set_by_a_test(seen, evidence)
    ]
    if not real:
        reason = f"The new lines have {code(name)} only in comments, strings or tests."
        return mismatch(reason, _cite(lines[0]))
    said_elsewhere = any(_same(_literal(seen.text, name) or "", value) for seen in lines)
    lines = real
    given = [(seen, literal) for seen in lines if (literal := _literal(seen.text, name))]
    for seen, literal in given:
        if _same(literal, value):
            return supported(f"The diff sets {code(name)} to {code(literal)}.", _cite(seen))
    for seen in lines:
        if not _literal(seen.text, name) and whole_word(value).search(seen.text.partition(core(name))[2]):
            return supported(f"A new line has {code(name)} and then {code(value)}.", _cite(seen))
    if not given:
        return unproven(f"The diff changes {code(name)}, but not plainly to {code(value)}.", _cite(lines[0]))
    seen, literal = given[0]
    reason = f"The diff sets {code(name)} to {code(literal)}, not {code(value)}."
    if (len(given) < len(lines) and _on_other_lines(value, evidence)) or not _comparable(literal, value):
        return unproven(reason, _cite(seen))
    if said_elsewhere:
        return mismatch(reason, _cite(seen))
    return contradicted(reason, _cite(seen), fix="Correct the value, in the code or in the description.")


def default_is(statement: Statement[DefaultIs], evidence: Evidence) -> Ruling:
    name, value = statement.claim.name, statement.claim.value
    # No value often stands for one that is worked out later.
    found = [each for each in defaults_of(name, evidence) if each.value not in NO_VALUE or value in NO_VALUE]
    declared = [each for each in found if each.declared]
    # What the diff declares is what its description speaks of.
    meant = [each for each in declared if each.is_new] or declared
    fitting = [each for each in meant if _is_the_default(each.value, value)]
    if not meant:
        return unproven(f"No signature, field, option or constant plainly gives {code(name)} a default.")
    first = (fitting or meant)[0]
    where = Citation(first.path, first.line)
    if doubt := why_unsure(first.path, evidence):
        return unproven(f"{code(name)} is declared in {code(first.path)}, which {doubt}.", where)
    if fitting and (others := [each for each in meant if _differs(each.value, value)]):
        values = listing([first.value, others[0].value])
        other = Citation(others[0].path, others[0].line)
        return unproven(f"{code(name)} is declared with several defaults: {values}.", where, other)
    if fitting:
        return supported(f"{code(name)} is declared with the default {code(first.value)}.", where)
    reason = f"{code(name)} is declared with the default {code(first.value)}, not {code(value)}."
    elsewhere = any(
        _is_the_default(each.value, value) and (each.is_new or not first.is_new) for each in found
    )
    if elsewhere or not all(_is_another_default(each.value, value) for each in meant):
        return unproven(reason, where)
    return contradicted(reason, where, fix="Correct the default, in the code or in the description.")


def _is_the_default(literal: str, value: str) -> bool:
    said = _TRUTHS.get(value.lower(), value) if literal.lower() in ("true", "false") else value
    number = _number(literal)
    return literal == value or _same(literal, said) or (number is not None and number == _amount(value))


def _is_another_default(literal: str, value: str) -> bool:
    """Zero, a negative number and an empty text often stand for "work it out later"."""
    number, amount = _number(literal), _amount(value)
    if number is not None and amount is not None:
        return number > 0 and _comparable(literal, f"{amount:f}")
    if value in NO_VALUE:
        return bool(number)
    if literal.lower() in ("true", "false"):
        return _comparable(literal, _TRUTHS.get(value.lower(), value))
    words = [squeezed(text) for text in (literal, value) if re.fullmatch(r"[A-Za-z][\w-]*", text)]
    return (
        len(words) == 2 and words[0] != words[1] and value.lower() not in (*_TRUTHS, "true", "false", "none")
    )


def _differs(literal: str, value: str) -> bool:
    return not _is_the_default(literal, value) and _is_another_default(literal, value)


def _amount(value: str) -> float | None:
    return _number(value.partition(" ")[0])


def _is_set_by_a_test(seen: Sighting, evidence: Evidence) -> bool:
    """Whether a test sets it for itself. The tests' own setting is an old one that no source has."""
    if not is_test_path(seen.change.path):
        return False
    if not any(old.change is seen.change for old in evidence.sightings.removed(seen.word)):
        return True
    holders = evidence.search(seen.word)
    return holders is None or any(is_code(path) and not is_test_path(path) for path in holders)


def _unset(statement: Statement[ValueSet], evidence: Evidence) -> Ruling:
    """No new line has the name. The value may be on a line of its own."""
    name, value = statement.claim.name, statement.claim.new
    ruling = symbols.changed(Statement(SymbolChanged(name), statement.source, statement.text), evidence)
    if ruling.verdict == "supported" or _on_other_lines(value, evidence):
        return unproven(f"No new line sets {code(name)} plainly to {code(value)}.", *ruling.evidence)
    for path in [c.path for c in evidence.sightings.after(core(name))] or evidence.search(core(name)) or ():
        for number, line in enumerate((evidence.head.text(path) or "").split("\n"), 1):
            literal = core(name) in line and not is_prose(path) and _literal(line, name)
            if literal and _comparable(literal, value) and not _same(literal, value):
                reason = f"The diff leaves {code(name)} at {code(literal)}."
                return contradicted(reason, Citation(path, number), fix="Set it, or correct the description.")
    return ruling


def _literal(line: str, name: str) -> str | None:
    for found in whole_word(core(name)).finditer(line):
        if assigned := _ASSIGNED.match(line.rstrip(), found.end()):
            return assigned[1]
    return None


def _number(text: str) -> float | None:
    digits = text.replace(",", "").replace("_", "")
    return float(digits) if re.fullmatch(_NUMBER, digits) else None


def _same(literal: str, value: str) -> bool:
    value = value.partition(" ")[0]
    return literal.lower() == value.lower().lstrip("v") or (_number(literal) or "") == _number(value)


def _comparable(literal: str, value: str) -> bool:
    """Two truth values, two versions, or two numbers that are not one quantity in different units."""
    if {literal.lower(), value.lower()} <= {"true", "false"} or literal.count(".") == value.count(".") == 2:
        return True
    first, second = _number(literal), _number(value)
    if first is None or second is None:
        return False
    return not any(first == second * scale or second == first * scale for scale in _SCALES)


def _on_other_lines(value: str, evidence: Evidence) -> bool:
    spellings = {value, value.replace(",", ""), value.replace(",", "_"), value.title()}
    return any(
        not is_prose(seen.change.path) for each in spellings for seen in evidence.sightings.added(each)
    )


def _cite(seen: Sighting) -> Citation:
    return Citation(seen.change.path, seen.line)

"""Whether the diff brings a name, and whether its new lines are real evidence of that."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import in_area, is_code, is_document
from sayso.evidence.change.locate import meant
from sayso.evidence.change.references import definitions
from sayso.evidence.change.roles import REAL, Role, role
from sayso.evidence.change.sightings import Sighting
from sayso.evidence.change.spelling import core, is_distinct, pieces, qualifier, route_of, squeezed
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.languages import language_of
from sayso.report import Citation, Ruling
from sayso.rules.ruling import PUSH_OR_CORRECT, contradicted, mismatch, supported, unproven
from sayso.words import code

_OPENS_A_TEST = re.compile(
    r"\s*(?:\w*TEST\w*\(|(?:it|test|describe|t\.Run)\b\W*[(\"']"
    r"|(?:[\w@]+ )*(?:class|def|fun|func|function|struct|sub|void) )"
)
_ONLY_IN: dict[Role, str] = {"import": "an import", "string": "a string"}


def arrived(name: str, file: str | None, evidence: Evidence, *, of_a_definition: bool = False) -> Ruling:
    """With `of_a_definition`, a line that only has the name counts for no more than a call."""
    lines = new_lines(name, evidence)
    if file:
        places = meant(file, {seen.change.path for seen in lines})
        lines.sort(key=lambda seen: seen.change.path not in places)
    if defined := _defined(name, file, lines, evidence):
        return defined
    real = (seen for seen in real_lines(name, lines, evidence) if not is_tests_own(seen, file))
    calls = []
    for seen, part in ((seen, role(seen, name, evidence)) for seen in real):
        if part != "call" and not (of_a_definition and _is_no_definition(seen, name, evidence)):
            return shown(name, seen, evidence)
        calls.append(seen)
    for change in evidence.sightings.files_named(core(name)):
        if change.status == "added" and is_named_for(name, change, evidence):
            reason = f"The diff adds {code(change.path)}, which is named for {code(name)}."
            return supported(reason, Citation(change.path, 1))
    if calls:
        return _only_called(name, calls[0], evidence)
    if lines:
        return _only_named(name, lines, evidence)
    word, sightings = core(name), evidence.sightings
    if is_distinct(word) and not any(sightings.added(word)) and (old := sightings.before(word)):
        return mismatch(f"{code(name)} was there before, and no new line has it.", evidence.diff.cite(old[0]))
    return not_on_a_new_line(name, evidence)


def new_lines(name: str, evidence: Evidence) -> list[Sighting]:
    """Added lines with the name, those of source files first and those of tests last."""
    lines = _sighted(name, evidence)
    return sorted(lines, key=lambda seen: (is_test_path(seen.change.path), not is_code(seen.change.path)))


def real_lines(name: str, lines: list[Sighting], evidence: Evidence) -> Iterator[Sighting]:
    """Those that have the name as code. `size` is `cache.size` only in a file that knows of a cache."""
    owner = squeezed(qualifier(name))
    fitting = {
        change
        for change in {seen.change for seen in lines}
        if not owner or owner in squeezed(f"{change.path} {evidence.diff.after(change)}")
    }
    return (seen for seen in lines if seen.change in fitting and role(seen, name, evidence) in REAL)


def is_tests_own(seen: Sighting, file: str | None = None) -> bool:
    """Whether it is only something that a test sets or uses, in a file that the claim does not name."""
    path = seen.change.path
    return is_test_path(path) and not (_OPENS_A_TEST.match(seen.text) or (file and meant(file, [path])))


def is_named_for(name: str, change: Change, evidence: Evidence) -> bool:
    """Whether a file with the name in its path may be the thing itself: a module, a script or a page."""
    path = change.path
    about_it = in_area(path, "changelog") or (is_test_path(path) and "test" not in name.lower())
    a_function = name.endswith(")") and (language_of(path) or not is_code(path))
    return not (about_it or a_function or evidence.sightings.is_blank(change))


def shown(name: str, seen: Sighting, evidence: Evidence) -> Ruling:
    """Supported by one line that is no definition, in words that claim no more."""
    verbs = {"call": f"calls {code(name)}", "key": f"has {code(name)} in a string"}
    does = verbs.get(role(seen, name, evidence), f"has {code(name)}")
    return supported(f"A new line of {code(seen.change.path)} {does}.", cite(seen))


def not_on_a_new_line(name: str, evidence: Evidence) -> Ruling:
    word, sightings = core(name), evidence.sightings
    if seen := next(sightings.added(word), None):
        return unproven(f"A new line has {code(word)}, but shows no use of {code(name)}.", cite(seen))
    if holder := next(iter(sightings.after(word) or sightings.before(word)), None):
        return unproven(f"No new line of code has {code(name)}.", evidence.diff.cite(holder))
    if similar := sightings.resembled(word):
        reason = f"No changed file has {code(name)}, though {code(similar.path)} has something like it."
        return unproven(reason, evidence.diff.cite(similar))
    if hiding := sightings.unreadable:
        return unproven(f"{code(name)} was not found, but {code(hiding.path)} could not be read.")
    return contradicted(f"No changed file has {code(name)}.", fix=PUSH_OR_CORRECT)


def cite(seen: Sighting) -> Citation:
    return Citation(seen.change.path, seen.line)


def _defined(name: str, file: str | None, lines: list[Sighting], evidence: Evidence) -> Ruling | None:
    for change in dict.fromkeys(seen.change for seen in lines):
        here = [seen for seen in lines if seen.change is change]
        for found in definitions(change, name, "head", evidence):
            seen = next((seen for seen in here if found.line <= seen.line <= found.end_line), None)
            if not seen or role(seen, name, evidence) not in REAL:
                continue
            if found.kind not in ("function", "type") and is_tests_own(seen, file):
                continue
            where = Citation(change.path, found.line)
            outline = evidence.outline(change.path, evidence.diff.after(change))
            if outline and outline.is_stub(found):
                return unproven(
                    f"{code(name)} is only a stub.", where, fix="Implement it, or call it a stub."
                )
            if len(definitions(change, name, "base", evidence)) >= len(outline.find(name) if outline else ()):
                return supported(f"The diff changes {code(name)} in {code(change.path)}.", where)
            return supported(f"The diff adds {code(name)} to {code(change.path)}.", where)
    return None


def _is_no_definition(seen: Sighting, name: str, evidence: Evidence) -> bool:
    """Only a grammar can tell."""
    return _parses(seen.change.path, evidence) and not definitions(seen.change, name, "head", evidence)


def _only_called(name: str, seen: Sighting, evidence: Evidence) -> Ruling:
    """ "Added `debounce()`" can mean a call, if there is such a thing to call."""
    word, sightings = core(name), evidence.sightings
    had_it = any(is_code(change.old_path) for change in sightings.before(word))
    holders = None if had_it else evidence.search(word)
    if had_it or any(is_code(path) and path not in evidence.diff.by_path for path in holders or ()):
        return shown(name, seen, evidence)
    calls = role(seen, name, evidence) == "call"
    reason = f"A new line {'calls' if calls else 'has'} {code(name)}, but no definition of it was found."
    imported = any(role(each, name, evidence) == "import" for each in sightings.added(word))
    may_be_a_librarys = imported or not calls or holders is None or not is_distinct(word)
    return unproven(reason, cite(seen)) if may_be_a_librarys else mismatch(reason, cite(seen))


def _only_named(name: str, lines: list[Sighting], evidence: Evidence) -> Ruling:
    """New lines have the name, and none is evidence."""
    if seen := next(real_lines(name, lines, evidence), None):
        return unproven(f"The new lines have {code(name)} only in tests.", cite(seen))
    word, roles = core(name), {role(seen, name, evidence): seen for seen in reversed(lines)}
    if seen := next((roles[part] for part in REAL if part in roles), None):
        return unproven(f"A new line has {code(word)}, but not as {code(name)}.", cite(seen))
    weak = next((part for part in _ONLY_IN if part in roles), None)
    where = cite(roles[weak] if weak else lines[0])
    reason = f"The new lines have {code(name)} only in {_ONLY_IN[weak] if weak else 'comments or documents'}."
    # Directives such as `eslint-disable` live in comments, and a comment may be all that was meant.
    called = name.endswith("()") or any(f"{word}(" in seen.text for seen in lines)
    paths = sorted({seen.change.path for seen in lines})
    documented = all(map(is_document, evidence.diff.by_path))
    if documented or not (called and is_distinct(word)) or evidence.search(word) != paths:
        return unproven(reason, where)
    # A lexer can lose its place, so only a grammar's word on a comment is firm.
    if not weak and all(_parses(path, evidence) for path in paths):
        return contradicted(reason, where, fix=PUSH_OR_CORRECT)
    return mismatch(reason, where)


def _parses(path: str, evidence: Evidence) -> bool:
    outline = evidence.outline(path, evidence.head.text(path))
    return outline is not None and not outline.broken


def _sighted(name: str, evidence: Evidence) -> Iterator[Sighting]:
    """A flag may be spelled as its field, and a route may be built from parts."""
    word, sightings = core(name), evidence.sightings
    if route := route_of(name):
        fixed = [part for part in route.split("/") if part.replace("-", "_").isidentifier()]
        for seen in sightings.added(word):
            text = evidence.diff.after(seen.change) or ""
            if route in seen.text or (f"/{word}" in seen.text and all(part in text for part in fixed)):
                yield seen
        return
    parts = pieces(word)
    spellings = [word, "_".join(parts), "".join(parts[:1] + [p.title() for p in parts[1:]])]
    for spelling in dict.fromkeys(spellings if name.startswith("--") else [word]):
        yield from sightings.added(spelling)

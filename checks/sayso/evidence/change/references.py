"""Definitions and uses of a name, by syntax."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from msgspec import Struct

from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import MIGRATION, basename, extension, in_area, is_code, is_document
from sayso.evidence.change.generated import is_generated
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.roles import import_lines
from sayso.evidence.change.spelling import core, is_distinct, route_of, whole_word
from sayso.evidence.gathered import Evidence
from sayso.languages import Definition, Outline, language_of
from sayso.languages.syntax.nodes import is_parameter
from sayso.report import Citation

# Starts a line that only says who can see a name, or adds to a type.
_ABOUT_A_NAME = (
    r"\s*(?:export\s+(?:default\s+\w+;?\s*$|\{)|module\.exports\s*=|private\w*\s+:|impl\b[^{]*\{?$)"
)
_LONGEST_HEADING = 500  # Bytes.
_MOST_ON_A_LINE = 20
_MOST_FILES = 50  # A name in more files than this is some other thing's name too.


class Use(Struct, frozen=True):
    """A place in the head's code that has a name."""

    path: str
    line: int
    text: str  # Its line, without comments and strings.
    within: tuple[Definition, ...]  # The functions and types around it.
    defines: bool
    # It imports or exports the name. An alias hides its uses, so its import counts as one.
    passes_on: bool
    shadowed: bool  # It is a key, or a function around it has a parameter of that name.


def definitions(change: Change, name: str, side: str, evidence: Evidence) -> list[Definition]:
    text = evidence.diff.after(change) if side == "head" else evidence.diff.before(change)
    outline = evidence.outline(change.path if side == "head" else change.old_path, text)
    return outline.find(name) if outline and not route_of(name) else []


def code_of(change: Change, name: str, side: str, evidence: Evidence) -> list[str]:
    """The lines of a name's definitions, without comments and blank lines."""
    text = evidence.diff.after(change) if side == "head" else evidence.diff.before(change)
    outline = evidence.outline(change.path if side == "head" else change.old_path, text)
    if not outline:
        return []
    numbers = (number for found in outline.find(name) for number in range(found.line, found.end_line + 1))
    return [line for number in numbers if (line := outline.line(number)[0].rstrip())]


def left_behind(name: str, evidence: Evidence) -> Citation | None:
    """A use in the head of a function, type or constant whose last definition the diff takes away."""
    word = core(name)
    lost = [
        change
        for change in evidence.sightings.before(word)
        for found in definitions(change, name, "base", evidence)
        if found.kind != "variable" or not found.parents
    ]
    if not lost or any(definitions(change, word, "head", evidence) for change in lost):
        return None
    # A short name is also that of libraries' methods, so only its own files are worth a look.
    paths = evidence.search(word) if is_distinct(word) else [change.path for change in lost]
    family = {family_of(change.path) for change in lost}
    # An old migration is history, and rightly keeps the names of its day.
    paths = [path for path in paths or () if family_of(path) in family and not re.search(MIGRATION, path)]
    if len(paths) > _MOST_FILES:
        return None
    outlines = {path: it for path in paths if (it := evidence.outline(path, evidence.head.text(path)))}
    # A file that does not parse may define it unseen.
    if any(outline.broken or outline.find(word) for outline in outlines.values()):
        return None
    uses = [(path, line, it.line(line)[1]) for path, it in outlines.items() for line in it.uses(word)]
    if any(text.split() == ["import", word] for _, _, text in uses):  # It is a package's name.
        return None
    return next((Citation(path, line) for path, line, text in uses if _may_be_ours(word, text)), None)


def _may_be_ours(word: str, line: str) -> bool:
    """Any object can have a method with a short name, as `client.get()` shows."""
    own = rf"(?:(?<![.\w#])|\b(?:self|this|cls)\.#?){re.escape(word)}(?!\w)"
    return is_distinct(word) or bool(re.search(own, line))


def uses_in_head(name: str, like: Iterable[str], evidence: Evidence) -> list[Use] | None:
    """In the languages of the files `like`, or with none of those in all code. None if that is not known."""
    word, families = core(name), {family_of(path) for path in like}
    holders = evidence.search(word)
    paths = [
        path for path in holders or () if is_code(path) and (not families or family_of(path) in families)
    ]
    paths = [path for path in paths if not re.search(MIGRATION, path)]
    if holders is None or len(paths) > _MOST_FILES:
        return None
    return [use for path in paths for use in _uses_in(path, word, evidence)]


def named_in_text(name: str, evidence: Evidence) -> list[str]:
    """The files that may reach a name with no code that has it: by a string, a template or a setting."""
    word = core(name)
    paths = [
        path
        for path in (evidence.search(word) or ())[:_MOST_FILES]
        if not (is_document(path) or in_area(path, "tests") or is_generated(path, None))
    ]
    return [
        path for path in paths if (_looks_up(path, word, evidence) if is_code(path) else is_distinct(word))
    ]


def _looks_up(path: str, word: str, evidence: Evidence) -> bool:
    """Whether the word is all of a string that is an argument or an index."""
    outline = evidence.outline(path, evidence.head.text(path))
    passed = rf"""(?:[\w)\]]\[|\((?:[^()\n]{{1,100}},)?)\s*["']{re.escape(word)}["']"""
    return bool(outline and re.search(passed, outline.code))


def importing(path: str, names: Collection[str], evidence: Evidence) -> list[str]:
    """The unchanged files that seem to import this file, or if names are given, one of those from it."""
    stem = basename(path).partition(".")[0]
    others = (each for each in evidence.search(stem) or () if each not in evidence.diff.by_path)
    found = []
    for other in islice((each for each in others if family_of(each) == family_of(path)), _MOST_FILES):
        text = evidence.head.text(other) or ""
        imports = import_lines(text)
        lines = (line for number, line in enumerate(text.split("\n"), 1) if number in imports)
        words = set(re.findall(r"\w+", " ".join(lines)))
        if stem in words and (not names or words.intersection(names)):
            found.append(other)
    return found


def unsearched_code(evidence: Evidence) -> list[str]:
    """The source files in which `uses_in_head` could not look."""
    return [path for path in evidence.head.lacking if is_code(path) and not is_generated(path, None)]


def why_unsure(path: str, evidence: Evidence) -> str | None:
    """A clause to follow the name of a file of the head whose syntax settles nothing."""
    text, change = evidence.head.text(path), evidence.diff.by_path.get(path)
    if evidence.tool_written(change) if change else is_generated(path, text):
        return "is generated"
    outline = evidence.outline(path, text)
    return "does not parse" if outline and outline.broken else None


def _uses_in(path: str, word: str, evidence: Evidence) -> Iterator[Use]:
    if (text := evidence.head.text(path)) is None:
        raise NotParsed(path, "cannot be read as text")
    outline, pattern, imports = evidence.outline(path, text), whole_word(word), import_lines(text)
    aliased = re.compile(rf"\b{re.escape(word)}(?: as | ?=> ?|: )(?!{re.escape(word)}\b)\w")
    key = re.compile(rf"(?:^|[(,{{])\s*{re.escape(word)}\s*(?:=(?![=>])|:(?!:))")
    scopes = [each for each in outline.definitions if each.kind != "variable"] if outline else []
    undefined = list(outline.find(word)) if outline else []
    for number, line in enumerate(text.split("\n"), 1):
        if word not in line:
            continue
        views = outline.line(number) if outline else evidence.lexers.line(path, text, number)
        words = views[1] if views else line
        start = outline.parsed.start_of_line(number) if outline else 0
        hides = bool(aliased.search(words))
        for found in islice(pattern.finditer(words), _MOST_ON_A_LINE):
            at = start + len(line[: found.start()].encode(errors="replace"))
            # A definition starts at its decorators, so its name is the first within it to have the word.
            own = [each for each in undefined if at in each.span]
            undefined = [each for each in undefined if at not in each.span]
            within = tuple(each for each in scopes if at in each.span)
            passes_on = not hides and _passes_on(found, number in imports)
            shadowed = bool(key.search(words) or (outline and _is_a_parameter(word, within, outline)))
            yield Use(path, number, words, within, bool(own), passes_on, shadowed)


def _passes_on(found: re.Match[str], starts_as_import: bool) -> bool:
    """By the statement that it is in, as a line can have several. A call passes nothing on."""
    start = found.string.rfind(";", 0, found.start()) + 1
    statement = found.string[start : found.end() + 1]
    imports = 1 in import_lines(statement) if start else starts_as_import
    return bool(imports or re.match(_ABOUT_A_NAME, statement)) and not found.string.startswith(
        "(", found.end()
    )


def _is_a_parameter(word: str, within: Iterable[Definition], outline: Outline) -> bool:
    parsed, pattern = outline.parsed, rf"\b{re.escape(word)}\b"
    for each in (each for each in within if each.kind == "function"):
        start = parsed.start_of_line(each.line)
        if any(is_parameter(token) for _, token in parsed.find(pattern, start, start + _LONGEST_HEADING)):
            return True
    return False


def family_of(path: str) -> str:
    language = language_of(path)
    return language.family if language and language.family else extension(path)

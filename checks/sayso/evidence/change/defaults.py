"""The defaults that the head declares for a name: in signatures, fields, options, settings and constants."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from msgspec import Struct
from tree_sitter import Node

from sayso.evidence.change.filenames import is_code, is_document
from sayso.evidence.change.plain_units import is_data
from sayso.evidence.change.spelling import core, is_distinct, pieces, qualifier
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.languages import Outline
from sayso.languages.syntax.nodes import ancestors, is_parameter, start_of

_MOST_FILES = 20
_MOST_PLACES = 100  # In one file.
_MOST_KEYS = 30  # Lines that describe one setting.
_LONGEST = 2000  # Bytes in one declaration.
NO_VALUE = ("None", "nil", "null")
_PLAIN = (
    rf"-?(?!0\d)\d[\d_]*(?:\.\d+)?|(?i:true|false)|{'|'.join(NO_VALUE)}"  # A leading zero can mean octal.
)
_VALUE = (
    rf"""(?:Some\()?(?:["'](?P<text>[^"'\n]*)["']|(?P<plain>{_PLAIN})(?:[LlUuFfMm]|[iuf]\d+|usize)?"""
    r"|(?:\w+(?:\.|::))*(?P<constant>[A-Z][A-Z\d_]{2,}|k?[Dd]efault[A-Z]\w*))(?=[ \t]*(?:[,;)}\]`\r\n]|$))"
)
# The rest of these are matched directly after the name.
_ASSIGNED = rf"""\??(?:\s*:\s*[^=;(){{}}\n]{{1,80}}?| [\w.]+|\s*\{{[\w\s;]*\}})?\s*=\s*{_VALUE}"""
_SPACED = rf"(?:[ \t]+|\{{){_VALUE}"  # As in `#define TRIES 3`, `@tries 3` and `int tries{3}`.
_ELIXIR = rf"\s*\\\\\s*{_VALUE}"
# As in `if tries is None: tries = 3`, from the first time that the name is written.
_IF_UNSET = (
    rf"""\s*(?:is None|===? *(?:0|""|nil|null|undefined))\)?\s*[:{{]?\s*[\w.$>-]*NAME\s*=\s*{_VALUE}"""
)
_KEYED = rf"""["']?\s*(?::=|=>|:)\s*{_VALUE}"""
_FALLBACK = rf"""["'\])]*\s*(?:\?\?=?|\|\|=?|\?:|\bor\b|\.unwrap_or\(|\.orElse\()\s*{_VALUE}"""
_NEXT_ARGUMENT = rf"""["']?\s*,(?:\s*["']\w["']\s*,)?\s*{_VALUE}"""
# As in `.option("--tries <n>", "How often", 3)`, where a parser may stand before the default.
_AFTER_HELP = rf"""(?: [<\[][\w.-]+[>\]])?["']\s*,\s*(?:"[^"\n]*"|'[^'\n]*')\s*,\s*(?:\w+\s*,\s*)?{_VALUE}"""
_FIRST_ARGUMENT = rf"[^=\n]*=\s*(?:\w+\.)?(?:Field|Option)\(\s*{_VALUE}"
_LABELLED = rf"""(?i:\bdefault(?:_?value)?(?:_t)?)["']?\s*[=:(]\s*{_VALUE}"""
# Before a name in quotes, or a symbol: a call whose next argument is the default, as of a flag or a variable.
_TAKES_A_DEFAULT = (
    r"(?i:env\w*|get\w*|fetch|(?:bool|u?int|float|string|duration)\d*(?:var)?p?|setdefault)"
    r"""\(\s*(?:(?:&[\w.]+,\s*)?["']|(?:\w+,\s*)?:)$"""
)
_OPENS_AN_OPTION = r"""\.option\(\s*["'](?:-\w,? )?--$"""
_OPENS_DEFAULTS = r"(?:\bdefstruct\s[\s\w:,.\"\[]*|\bwithDefaults\([^{};]*\{[^{}]*)\Z"
_DECLARATION = r"parameter$|field_de|property_de|^assignment$|declarator$|^pair$|call|invocation"


class Default(Struct, frozen=True):
    value: str  # Without quotes.
    path: str
    line: int
    declared: bool  # Otherwise the name only gets that value somewhere, as in a call.
    is_new: bool  # The diff adds its line.


def defaults_of(name: str, evidence: Evidence) -> list[Default]:
    """From the changed files, or if those declare none, from the others."""
    found = _in_files(name, [c.path for c in evidence.diff.changes if c.status != "deleted"], evidence)
    if any(each.declared for each in found) or not (is_distinct(core(name)) or qualifier(name)):
        return found
    others = [path for path in evidence.search(core(name)) or () if path not in evidence.diff.by_path]
    return found + (_in_files(name, others, evidence) if len(others) <= _MOST_FILES else [])


def _in_files(name: str, paths: list[str], evidence: Evidence) -> list[Default]:
    # `--max-tries` is `max_tries`, `maxTries` and `DEFAULT_MAX_TRIES` in the code.
    words = "[-_]?".join(map(re.escape, pieces(core(name)) or [name]))
    spelled = re.compile(rf"(?i)(?<!\w)(?<!\w-)(?:k?default_?)?{words}(?:_?default)?(?![\w$]|-\w)")
    found = []
    for path in paths:
        if is_test_path(path) or is_document(path) or not (is_code(path) or is_data(path)):
            continue
        change = evidence.diff.by_path.get(path)
        text = evidence.diff.after(change) if change else evidence.head.text(path)
        if not text or not spelled.search(text):
            continue
        lines = evidence.diff.lines(change) if change else None
        outline = evidence.outline(path, text)
        places = _in_code(name, spelled, outline, evidence) if outline else _in_text(spelled, text, path)
        for value, line, declared in places:
            found.append(Default(value, path, line, declared, bool(lines and line in lines.added)))
    return found


def _in_code(
    name: str, spelled: re.Pattern[str], outline: Outline, evidence: Evidence
) -> Iterator[tuple[str, int, bool]]:
    code = outline.code
    owners = outline.find(qualifier(name)) if qualifier(name) else []
    for found in islice(spelled.finditer(code), _MOST_PLACES):
        line = code.count("\n", 0, found.start()) + 1
        if owners and not any(each.line <= line <= each.end_line for each in owners):
            continue
        given, declared = _given(found, line, outline)
        if given and (value := _resolved(given, outline, evidence)) is not None:
            yield value, line, declared


def _given(found: re.Match[str], line: int, outline: Outline) -> tuple[re.Match[str] | None, bool]:
    """The value that the name gets at one place, and whether that declares its default."""
    code, end = found.string, found.end()
    token = _token(found, line, outline)
    around = next((node for node in ancestors(token) if re.search(_DECLARATION, node.type)), None)
    before = code[max(0, found.start() - 200) : found.start()]
    quoted = before.rstrip("-").endswith(("'", '"', " :"))
    if around and (quoted or not re.search("call|invocation", around.type)):
        labelled = list(re.finditer(_LABELLED, _source(around, outline)))
        if len(labelled) == 1 and _is_subject(token, around, quoted):
            return labelled[0], True
    if given := _at(_ASSIGNED, code, end) or _at(_FIRST_ARGUMENT, code, end):
        is_unpacked = "pattern" in _parent_type(token)  # As in `{ tries = 3 } = options`.
        return given, is_parameter(token) or is_unpacked or _is_field(found[0], line, outline)
    if (given := _at(_SPACED, code, end)) and _is_field(found[0], line, outline):
        return given, True
    for pattern in (_FALLBACK, _ELIXIR, _IF_UNSET.replace("NAME", re.escape(found[0]))):
        if given := _at(pattern, code, end):
            return given, True
    if re.search(_TAKES_A_DEFAULT, before) and (given := _at(_NEXT_ARGUMENT, code, end)):
        return given, True
    if re.search(_OPENS_AN_OPTION, before) and (given := _at(_AFTER_HELP, code, end)):
        return given, True
    holders = (each.name for each in outline.definitions if each.line <= line <= each.end_line)
    among_defaults = re.search(_OPENS_DEFAULTS, before) or any("default" in each.lower() for each in holders)
    return _at(_KEYED, code, end), is_parameter(token) or bool(among_defaults)


def _is_subject(token: Node, declaration: Node, quoted: bool) -> bool:
    """Whether the declaration is of this name, and does not merely use it."""
    value = declaration.child_by_field_name("value") or declaration.child_by_field_name("right")
    return quoted or not value or token.end_byte <= value.start_byte


def _is_field(word: str, line: int, outline: Outline) -> bool:
    """Whether a constant, a field or a setting is defined there, and no variable of a function."""
    constructors = outline.language.naming.constructors
    functions = (
        each for each in outline.definitions if each.kind == "function" and each.name not in constructors
    )
    defined = any(each.line <= line <= each.end_line for each in outline.find(word))
    return defined and not any(each.line <= line <= each.end_line for each in functions)


def _token(found: re.Match[str], line: int, outline: Outline) -> Node:
    """Comments are blanked character by character, so columns hold where offsets in bytes do not."""
    column = found.start() - found.string.rfind("\n", 0, found.start()) - 1
    *above, own = outline.parsed.data.split(b"\n", line)[:line]
    start = sum(map(len, above)) + len(above)
    return outline.parsed.token(start + len(own.decode(errors="replace")[:column].encode()))


def _parent_type(token: Node) -> str:
    return token.parent.type if token.parent else ""


def _source(node: Node, outline: Outline) -> str:
    """A declaration with its attributes, and without comments or the sentences of a help text."""
    start = start_of(node, outline.language.shapes)
    if node.end_byte - start > _LONGEST:
        return ""
    remarks = re.escape(outline.language.lexical.comment) + r"(?!\[).*"
    strings = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
    source = outline.parsed.text(start, node.end_byte)
    return re.sub(rf"({strings})|{remarks}", lambda it: it[1] if it[1] and " " not in it[1] else "", source)


def _resolved(given: re.Match[str], outline: Outline, evidence: Evidence) -> str | None:
    """The literal, or that of the constant which stands for it: in the same file, or else the only one."""
    if not (constant := given["constant"]):
        return given["plain"] or given["text"]
    homes = [outline] if outline.find(constant) else _defining(constant, evidence)
    if len(homes) != 1:
        return None
    line = homes[0].line(homes[0].find(constant)[0].line)[0]
    end = line.find(constant) + len(constant)
    value = _at(_ASSIGNED, line, end) or _at(_SPACED, line, end)
    return value["plain"] or value["text"] if value else None


def _defining(constant: str, evidence: Evidence) -> list[Outline]:
    paths = (evidence.search(constant) if is_distinct(constant) else None) or []
    sources = [path for path in paths if not is_test_path(path)] if len(paths) <= _MOST_FILES else []
    outlines = (evidence.outline(path, evidence.head.text(path)) for path in sources)
    return [each for each in outlines if each and each.find(constant)]


def _in_text(spelled: re.Pattern[str], text: str, path: str) -> Iterator[tuple[str, int, bool]]:
    """In settings, a `default` that is indented under the name. Any other value may be an override."""
    lines = text.split("\n")
    places = ((number, found) for number, line in enumerate(lines, 1) if (found := spelled.search(line)))
    for number, found in islice(places, _MOST_PLACES):
        line, declared = found.string, False
        given = _at(_ASSIGNED, line, found.end()) or _at(_KEYED, line, found.end())
        if is_data(path) and re.fullmatch(r"""["']?:\s*\{?\s*""", line[found.end() :]):
            given, declared = _default_under(line, lines[number : number + _MOST_KEYS]), True
        if given and (value := given["plain"] or given["text"]) is not None:
            yield value, number, declared


def _default_under(key: str, following: list[str]) -> re.Match[str] | None:
    block = list(takewhile(lambda line: _indent(line) > _indent(key), following))
    own = (line.lstrip(" \t\"'") for line in block if _indent(line) == _indent(block[0]))
    return next(filter(None, (_at(_LABELLED, line, 0) for line in own)), None)


def _at(pattern: str, text: str, position: int) -> re.Match[str] | None:
    return re.compile(pattern).match(text, position)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())

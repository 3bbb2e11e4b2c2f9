"""New code that knows its tests: it asks whether it is under test, or has the answer to one of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import filterfalse, islice
from pathlib import PurePosixPath

from msgspec import Struct

from sayso.evidence.change.diff import Change
from sayso.evidence.change.literals import LITERAL, SCALAR, is_ordinary, values_in
from sayso.evidence.change.testcode import is_test_path, may_hold_tests
from sayso.evidence.gathered import Evidence
from sayso.languages import Language, language_of
from sayso.languages.syntax.nodes import enclosing, name_of, part, statements
from sayso.languages.syntax.parsing import Parsed

_ANSWER = rf"(?P<answer>{LITERAL.pattern})[dfLm]?"
# After `return`, in an arm of a `match` or a conditional expression, under a tuple, assigned, or alone.
_GIVES = re.compile(
    rf"(?:\breturn\s+|\bthen |[=-]>\s*|\{{\s*|\? |{SCALAR}\): |^\s*(?P<assigned>\w+ = )?)"
    rf"(?:(?:Ok|Some)\()?{_ANSWER}"
    r"(?:\.to_string\(\)|\.into\(\))?\)?(?:, nil)?(?:\s*(?:[;}]\s*)*$|\s+(?:if\b|#|//|: )|[,;}]| \})"
)
_KEY = re.compile(rf"\({SCALAR}(?:, {SCALAR})+\): ")
_COMPARES = re.compile(
    rf"==|\.[eE]quals\(|\b(?:case|when) \(?(?:{SCALAR})|^\s*\(?(?:{SCALAR})(?:, {SCALAR})*\)? [=-]>"
    rf"""|{_KEY.pattern}|\bif ["'].+["'] in \w|\.(?:includes|[cC]ontains|starts_?[wW]ith)\(["']"""
)
# Where tests are one of several environments, they run the same code as another does.
_ENVIRONMENT = re.compile(r"\b(?:production|development|staging)\b")
_BRACE_OR_COMMENT = re.compile(r"\s*(?:\{\s*$|# |//)")
_LONGEST_LINE = 300
_MOST_ANSWERS = 400  # In one file. A longer list of them is a table.
_MOST_TEST_FILES = 20
_LINES_OF_A_CHECK = 3  # From a test's input to the value that it expects.


class Answer(Struct, frozen=True):
    """A function gives a fixed value: for these inputs or, if there are none, for all."""

    function: str
    line: int
    inputs: tuple[str, ...]
    value: str  # As it is written.


class OldCode:
    """The changed source files as they were. What they had already is not new, though it may move."""

    def __init__(self, evidence: Evidence) -> None:
        self._diff = evidence.diff
        self._known: dict[str, bool] = {}

    def has(self, piece: str) -> bool:
        bare = piece.strip("\"'`")
        if bare not in self._known:
            whole = rf"(?<!\w){re.escape(bare)}(?!\w)"
            self._known[bare] = bare in self._text and bool(re.search(whole, self._text))
        return self._known[bare]

    @cached_property
    def _text(self) -> str:
        texts = []
        for change in self._diff.changes:
            if (language := language_of(change.old_path)) and not is_test_path(change.old_path):
                text, inline = self._diff.before(change) or "", language.layout.inline
                texts.append(re.split(inline.mark, text, maxsplit=1)[0] if inline else text)
        return "\n".join(texts)


def detections(
    change: Change, language: Language, evidence: Evidence, old: OldCode
) -> Iterator[tuple[str, int]]:
    """The words and the line of each test for being under test, in a file that had none."""
    pattern, diff = re.compile(language.testing.detected), evidence.diff
    if not pattern.search(diff.added_text(change)) or pattern.search(diff.before(change) or ""):
        return
    outline = evidence.outline(change.path, diff.after(change))
    if outline:
        end = _end_of_code(outline.parsed, language)
        for match, _ in outline.parsed.find(pattern.pattern, 0, end):
            line = outline.parsed.line(match.start())
            text = match[0].decode(errors="replace")
            if not _ENVIRONMENT.search(outline.line(line)[0]) and not old.has(text):
                yield text, line


def fixed_answers(change: Change, language: Language, evidence: Evidence, old: OldCode) -> Iterator[Answer]:
    """Those with a value that is new to the code. The file is parsed only if a new line looks like one."""
    lines = evidence.diff.lines(change)
    added = {n: text for n, text in lines.added.items() if len(text) <= _LONGEST_LINE} if lines else {}
    given = ((number, found) for number, text in added.items() if (found := _GIVES.search(text)))
    for number, found in islice(given, _MOST_ANSWERS):
        condition, value = _condition(found, added, number), found["answer"]
        is_item = found.string.rstrip().endswith(",")
        if not condition and (change.status == "added" or is_item or found["assigned"]):
            continue
        telling = [each for each in LITERAL.findall(condition or value) if _is_telling(each)]
        if all(map(old.has, telling)):
            continue
        outline = evidence.outline(change.path, evidence.diff.after(change))
        name = _function_at(outline.parsed, language, number, whole=not condition) if outline else ""
        if not name and _KEY.search(condition) and outline and _KEY.search(outline.line(number)[0]):
            name = PurePosixPath(change.path).stem  # A table of answers, which tests reach by its module.
        if name:
            yield Answer(name, number, tuple(values_in(condition)), value)


def asked_by(answer: Answer, evidence: Evidence, others: Iterable[Answer]) -> tuple[str, bool] | None:
    """A test file with those inputs and that value close together, and whether the base's had them too.

    One search of the tree serves the `others` as well.
    """
    found = evidence.search(answer.function, also=(each.function for each in others))
    paths = filter(may_hold_tests, found or ())
    for path in islice(paths, _MOST_TEST_FILES):
        if _asks(path, evidence.head.text(path), answer):
            return path, _asks(path, evidence.base.text(path), answer)
    return None


def _condition(found: re.Match[str], added: dict[int, str], number: int) -> str:
    """What chooses this answer: the rest of its line, or the last line of code before it."""
    start, end = found.span("answer")
    rest = found.string[:start] + re.split(r" : | else\b|[,;}]\s", found.string[end:] + " ")[0]
    if found.string[end:].startswith(" if "):
        rest = found.string[end:].partition(" else ")[0]
    earlier = (added.get(number - back, "") for back in range(1, _LINES_OF_A_CHECK + 2))
    above = next(filterfalse(_BRACE_OR_COMMENT.match, earlier), "")
    candidates = (rest,) if _GIVES.search(above) else (rest, above)
    return next(filter(_COMPARES.search, candidates), "")


def _is_telling(literal: str) -> bool:
    values = values_in(literal)
    return len(values) > 1 or not all(map(is_ordinary, values))


def _asks(path: str, text: str | None, answer: Answer) -> bool:
    """An everyday answer, such as `true`, may go unwritten in a test. Then the call has to be in sight."""
    lines, call = (text or "").split("\n"), f"{answer.function}("
    is_telling = _is_telling(answer.value)
    wanted = {*answer.inputs, *(values_in(answer.value) if is_telling else ())}
    cue = answer.inputs[0] if answer.inputs and is_telling else call
    starts = (at for at, line in enumerate(lines) if cue in line)
    length = _LINES_OF_A_CHECK if is_telling else 1
    # An expected value can stand on the line before the input, too.
    checks = (" ".join(lines[max(at - is_telling, 0) : at + length])[: _LONGEST_LINE * 2] for at in starts)
    # Where tests stand beside the code, the answer itself must not pass for its test.
    in_tests = (each for each in checks if is_test_path(path) or "assert" in each)
    return any(wanted <= set(values_in(each)) for each in in_tests)


def _function_at(parsed: Parsed, language: Language, line: int, *, whole: bool) -> str:
    """The name of the function that has this line; with `whole`, only if that line is all that it does."""
    shapes, start = language.shapes, parsed.start_of_line(line)
    text = parsed.data[start : start + _LONGEST_LINE].partition(b"\n")[0]
    if re.match(rf"\s*(?:{language.lexical.comment}|/?\*)".encode(), text):
        return ""
    # From the end of the line, so that a function which is written on one line is found too.
    token = parsed.token(start + len(text.rstrip().rstrip(b";")) - 1)
    function = enclosing(token, shapes.functions)
    if function is None or start >= _end_of_code(parsed, language):
        return ""
    body = statements(part(function, shapes.body), shapes)
    if whole and [parsed.line(each.start_byte) for each in body] != [line]:
        return ""
    return name_of(parsed, function, shapes)


def _end_of_code(parsed: Parsed, language: Language) -> int:
    """Where the file's own tests begin, if it has any."""
    inline = language.layout.inline
    first = next(parsed.find(rf"^{inline.mark}.*\s*(?:pub )?(?:mod|fn)\b"), None) if inline else None
    return first[0].start() if first else len(parsed.data)

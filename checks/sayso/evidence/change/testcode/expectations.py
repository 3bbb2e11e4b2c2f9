"""Expected values that a change rewrites, while the test gives the code the same inputs."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import itemgetter

from msgspec import Struct

from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.filenames import basename, is_code
from sayso.evidence.change.generated import is_snapshot
from sayso.evidence.change.literals import CALL, LITERAL, values_in, without_values
from sayso.evidence.change.testcode.cases import paired_rows
from sayso.evidence.change.testcode.paths import is_test_path
from sayso.evidence.change.testcode.suite import Test
from sayso.evidence.change.tree import Tree
from sayso.evidence.change.unmatched import unmatched

# What is handed to a call of this name is compared with a result. What is handed to any other is an input.
_COMPARES = re.compile(
    r"(?i:assert|expect|equal|should|approx|raises)|^(?:to[A-Z]|eq|be$|is$|Be$|Len$|Some$|Ok$|Decimal$|vec$)"
)
_BRACKET = re.compile(r"(?:(?<!\w)(\w+)!?|([)\]]))?[(\[]|(?P<closes>[)\]])")
_NAMED_EXPECTED = re.compile(r"(?i)(?<![a-z])(?:expected|want)\w*\W{0,2}(?::?=|:)[^,;]*$")
_SETS_EXPECTED = re.compile(r"(?i)(?:\w+ )?((?:expected|want)\w*) [:+]?= ")
_READS_EXPECTED = re.compile(r"(?i)\s*(?:\w+ )?(?:expected|want|golden)[\w, ]*:?=")
_NEGATION = re.compile(r"(?<=[a-z.])Not(?=[A-Z])|\bnot[ ._]|(?<=_)not_|!(?==)")
_GOLDEN = re.compile(r"(?i)(?:^|[/._-])(?:goldens?|expected|baselines?)[/._-]|\.(?:out|stdout|stderr)$")
_FAILS = re.compile(
    r"(?<!not\.)(?<![nN]ot)(?<!not_to )(?:[rR]aises|[tT]hrows?\b|\.rejects|raise_error|is_err\b)"
)
_ROW = re.compile(r"(?:[(\[{]|#\[case).*,.*[)\]}],?")
# In `assert total == 3, "why"`, and in `assertEqual(total, 3, "why")`.
_BEFORE_MESSAGE = re.compile(r"(?:[=!<>]=|^assert |,[^,()]*(?=, $)).*, $")
# A value that has a name: a member of an enumeration, or a type of error.
_NAMED_VALUE = re.compile(r"\b[A-Z]\w*(?:\.|::)[A-Z]\w*\b(?![(.:<])|\b[A-Z]\w*(?:Error|Exception)\b")
# Up to the expected value, in `assert total(cart) == 3` and `expect(total(cart)).toBe(3)`.
_ASKS = re.compile(r"assert .*?\) == |expect\(.*\)\)\.to(?:Be|(?:Strict)?Equal)\(")
_LONGEST = 2000  # Characters of an assertion or a line.

_Lines = list[tuple[str, int]]  # Texts, each with its line.


class Rewrite(Struct, frozen=True):
    """An assertion or a line of a test, as it was and as it is, with the values that differ."""

    old: str
    new: str
    line: int
    values: tuple[str, ...]
    names: tuple[str, ...] = ()  # The named values that it no longer expects, such as `Status.PAID`.


def rewrites(old: Test, new: Test) -> list[Rewrite]:
    """None at all if an input changes too, since another question has another answer."""
    found = _in_source(old, new) if old.source != new.source else []
    return found or (_in_rows(old, new) if old.body == new.body else [])


def _in_rows(old: Test, new: Test) -> list[Rewrite]:
    """The last value of a row is the expected one. The table may stand outside the test."""
    found = []
    for was, now, line in paired_rows(old, new):
        before, after = values_in(was), values_in(now)
        if before == after:
            continue
        if len(before) < 2 or before[:-1] != after[:-1] or without_values(was) != without_values(now):
            return []
        found.append(Rewrite(was, now, line, (before[-1], after[-1])))
    return found


def _in_source(old: Test, new: Test) -> list[Rewrite]:
    before, after = ([(each.text, each.line) for each in test.assertions] for test in (old, new))
    asserted = list(_pairs(before, after))
    lost_lines, new_lines = _other_lines(old, new), _other_lines(new, old)
    written = list(_pairs(lost_lines, new_lines))
    found = [
        *_reversals(before, after),
        *_other_names(before, after),
        *_other_expressions(before, after),
        *_now_fails(before, after, new),
        *_recomputed(lost_lines, new_lines, written),
    ]
    explained = {was for was, _, _ in written} | {each.old for each in found}
    if any(
        values_in(text) and not (text in explained or _SETS_EXPECTED.match(text)) for text, _ in lost_lines
    ):
        return []
    for pairs, is_expected in ((asserted, _is_compared), (written, _is_kept_as_expected)):
        for was, now, line in pairs:
            changed = [(a, b) for a, b in _side_by_side(was, now) if values_in(a[0]) != values_in(b[0])]
            changed = [(a, b) for a, b in changed if pairs is written or not _is_message(b)]
            if not all(is_expected(b) for _, b in changed):
                return []
            if changed:
                values = (value for pair in changed for each in pair for value in values_in(each[0]))
                found.append(Rewrite(was, now, line, tuple(values)))
    return found


def is_golden_file(path: str) -> bool:
    return is_snapshot(path) or (is_test_path(path) and bool(_GOLDEN.search(path)))


def is_read_as_expected(path: str, head: Tree) -> bool:
    """Whether it is test data that a test near it reads into a variable such as `want`."""
    if not is_test_path(path) or is_code(path):
        return False
    uses = head.lines_with(basename(path), "/".join(path.split("/")[:-2])) or ()
    return any(is_test_path(file) and _READS_EXPECTED.match(line) for file, _, line in uses)


def golden_rewrite(change: Change, diff: Diff, *, is_golden: bool) -> Rewrite | None:
    """The first line that is replaced in a file of expected output, or that sets a test file's `EXPECTED`."""
    is_test = is_test_path(change.path)
    lines = diff.lines(change) if (is_golden or is_test) and change.status == "modified" else None
    if not lines:
        return None
    counts = str.strip if is_golden else _SETS_EXPECTED.match
    old, new = (
        [(text.strip(), n) for n, text in side.items() if counts(text)]
        for side in (lines.removed, lines.added)
    )
    lost, gained = _only_in(old, new), _only_in(new, old)
    if not is_golden:
        pairs = (each for each in _pairs(old, new) if values_in(each[0]) != values_in(each[1]))
        return next((Rewrite(*each, (*values_in(each[0]), *values_in(each[1]))) for each in pairs), None)
    if not lost or not gained:
        return None
    (was, _), (now, line) = lost[0], gained[0]
    return Rewrite(was, now, line, tuple({*values_in(was)} ^ {*values_in(now)}))


def _reversals(before: _Lines, after: _Lines) -> Iterator[Rewrite]:
    """Assertions that now say the opposite, as `assertNotIn` in place of `assertIn` does."""
    gained = {_affirmed(text): (text, line) for text, line in _only_in(after, before)}
    for was, _ in _only_in(before, after):
        now, line = gained.get(_affirmed(was), ("", 0))
        if now and len(_NEGATION.findall(was)) % 2 != len(_NEGATION.findall(now)) % 2:
            yield Rewrite(was, now, line, ())


def _now_fails(before: _Lines, after: _Lines, new: Test) -> Iterator[Rewrite]:
    """The test expected a result of a call, and now expects an error of the same call."""
    failing = [(text, line) for text, line in after if _FAILS.search(text)]
    if failing and not any(_FAILS.search(text) for text, _ in before):
        for was, _ in _only_in(before, after):
            if any(call in new.body for call in CALL.findall(was)):
                yield Rewrite(was, *failing[0], ())
                return


def _other_names(before: _Lines, after: _Lines) -> Iterator[Rewrite]:
    """Assertions that expect another member of the same enumeration, or another type of error."""
    gained = {_NAMED_VALUE.sub(_owner, text): (text, line) for text, line in _only_in(after, before)}
    for was, _ in _only_in(before, after):
        now, line = gained.pop(_NAMED_VALUE.sub(_owner, was), ("", 0))
        pairs = zip(_NAMED_VALUE.finditer(was), _NAMED_VALUE.finditer(now), strict=False)
        changed = [(a, b) for a, b in pairs if a[0] != b[0]]
        if changed and all(_is_compared(b) for _, b in changed):
            values = tuple(re.split(r"\W", each[0])[-1] for pair in changed for each in pair)
            yield Rewrite(was, now, line, values, tuple(a[0] for a, _ in changed))


def _other_expressions(before: _Lines, after: _Lines) -> Iterator[Rewrite]:
    """Assertions that compare the same call with something that is built in another way."""
    asked = ((_ASKS.match(text), line) for text, line in _only_in(after, before))
    gained = {found[0]: (found.string, line) for found, line in asked if found}
    for was, _ in _only_in(before, after):
        found = _ASKS.match(was)
        now, line = gained.pop(found[0], ("", 0)) if found and values_in(found[0]) else ("", 0)
        if found and now and _shape(was) != _shape(now):
            old, new = ({*re.findall(r"\w+", text[found.end() :])} for text in (was, now))
            if old - new:  # Otherwise it only gains a field or a conversion.
                yield Rewrite(was, now, line, tuple(old ^ new), tuple(filter(str.isidentifier, old - new)))


def _shape(text: str) -> str:
    """The same after a rename, or with other values."""
    return re.sub(r"[\w\0.:]+|\s", "", without_values(text))


def _owner(name: re.Match[str]) -> str:
    """`Status.` of `Status.PAID`, and nothing of `ValueError`."""
    return re.sub(r"\w+$", "", name[0])


def _affirmed(text: str) -> str:
    return _NEGATION.sub(lambda found: "=" if found[0] == "!" else "", text).lower()


def _recomputed(before: _Lines, after: _Lines, paired: list[tuple[str, str, int]]) -> Iterator[Rewrite]:
    """A variable such as `expected_total` is worked out in another way, from other numbers."""
    taken = {was for was, _, _ in paired}
    gained = {found[1]: (text, line) for text, line in after if (found := _SETS_EXPECTED.match(text))}
    for was, _ in before:
        found = _SETS_EXPECTED.match(was)
        now, line = gained.pop(found[1], ("", 0)) if found and was not in taken else ("", 0)
        is_whole = not any(text.endswith(("(", "[", "{", ",")) for text in (was, now))
        if now and is_whole and values_in(now) and set(values_in(was)) != set(values_in(now)):
            yield Rewrite(was, now, line, (*values_in(was), *values_in(now)))


def _side_by_side(was: str, now: str) -> Iterable[tuple[re.Match[str], re.Match[str]]]:
    return zip(LITERAL.finditer(was), LITERAL.finditer(now), strict=False)


def _pairs(before: _Lines, after: _Lines) -> Iterator[tuple[str, str, int]]:
    """The texts that differ only in their values, with the line of the new one."""
    waiting = defaultdict(list)
    for text, line in reversed(_only_in(after, before)):
        waiting[without_values(text)].append((text, line))
    for text, _ in _only_in(before, after):
        if alike := waiting[without_values(text)]:
            yield text, *alike.pop()


def _only_in(these: _Lines, those: _Lines) -> _Lines:
    return [each for each in unmatched(these, those, itemgetter(0)) if len(each[0]) <= _LONGEST]


def _other_lines(test: Test, other: Test) -> _Lines:
    """The lines of code that only this version has, apart from its name and its assertions."""
    language = test.suite.language
    mine, theirs = (
        [(line.strip(), number) for number, line in enumerate(each.source.split("\n"), each.line)]
        for each in (test, other)
    )
    taken = {test.name_line, *(line for each in test.assertions for line in each.lines)}
    idle = re.compile(f"{language.lexical.comment}|{language.assertions.fails}")
    return [(text, line) for text, line in _only_in(mine, theirs) if not (line in taken or idle.match(text))]


def _is_compared(value: re.Match[str]) -> bool:
    """Whether it is neither an argument of the code under test nor an index."""
    takes_input: list[bool] = []
    for bracket in _BRACKET.finditer(without_values(value.string[: value.start()])):
        if bracket["closes"]:
            del takes_input[-1:]
            continue
        if bracket[2]:
            del takes_input[-1:]
        takes_input.append(bool(bracket[2] or (bracket[1] and not _COMPARES.search(bracket[1]))))
    return not any(takes_input)


def _is_kept_as_expected(value: re.Match[str]) -> bool:
    """As in `want := 3`, or last in a row of cases."""
    is_last = not LITERAL.search(value.string, value.end())
    in_row = is_last and _ROW.fullmatch(value.string)
    return bool(in_row or _NAMED_EXPECTED.search(value.string, 0, value.start()))


def _is_message(value: re.Match[str]) -> bool:
    ends_it = value[0][-1] in "\"'`" and value.string[value.end() :] in ("", ")")
    before = without_values(value.string[: value.start()])
    return ends_it and bool(_BEFORE_MESSAGE.search(re.sub(r"\([^()]*\)", "", before)))

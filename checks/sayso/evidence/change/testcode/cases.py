"""The rows of cases that one test runs through."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator

from tree_sitter import Node

from sayso.evidence.change.literals import values_in
from sayso.evidence.change.testcode.assertions import Assertion, one_line
from sayso.evidence.change.testcode.suite import Test
from sayso.languages.syntax.nodes import enclosing

# A name that a heading or a loop takes its cases from. The argument of another call is an input.
_TAKEN_FROM = re.compile(
    r"""(?:\b(?:in|of|range) |(?::|<-) |(?:each ?|enumerate|len|sizeof|[A-Z_]{4})\(|["')], ?)"""
    r"(\$?\w+)(?![\w(])|\b(\w+)(?=\.(?:for[eE]ach|each)\b)"
)
_LOOPS = re.compile(r"\bfor(?:each)?\b|\.(?:forEach|each)\b")
_SLICE = re.compile(r"\[(?:\d*:-?\d+|\d+:)\]|\.(?:slice|take|skip)\([-\d, ]+\)")
_ABOVE = 200  # Bytes before a test in which to look for the head of the loop that declares it.
_LONGEST_TYPE = 500  # Bytes between the name of a table and its first row.


def dropped_rows(old: Test, new: Test) -> list[Assertion]:
    """Each row is a check of its own. None is lost if rows are edited, or the whole table moves."""
    before = _rows(old)
    after = _rows(new) if before else []
    if not 0 < len(after) < len(before):
        return []
    parsed, kept = old.suite.parsed, {one_line(new.suite.parsed.source(row)) for row in after}
    rows = {one_line(parsed.source(row)): parsed.line(row.start_byte) for row in before}
    edited = {value for text in kept - rows.keys() for value in values_in(text)[:1]}
    lost = (text for text in rows if text not in kept and edited.isdisjoint(values_in(text)[:1]))
    found = [Assertion(text, rows[text], False, old.suite.language) for text in lost]
    # With several new rows, or no old one, the table is written anew.
    return found if kept & rows.keys() and len(kept - rows.keys()) <= 1 else []


def cut_loops(old: Test, new: Test) -> Iterator[tuple[Assertion, Assertion]]:
    """Each line that took all the cases and now takes a slice of them, as it was and as it is."""
    before, language = {line.strip() for line in old.source.split("\n")}, new.suite.language
    for number, line in enumerate(map(str.strip, new.source.split("\n")), new.line):
        whole = _SLICE.sub("", line)
        if line not in before and whole in before and (_LOOPS.search(line) or number < new.name_line):
            yield Assertion(whole, number, False, language), Assertion(line, number, False, language)


def paired_rows(old: Test, new: Test) -> Iterator[tuple[str, str, int]]:
    """Each row as it was and as it is, with its line, if the table is as long as before."""
    before = _rows(old)
    after = _rows(new) if before else []
    for was, now in zip(before, after, strict=True) if len(before) == len(after) else ():
        texts = one_line(old.suite.parsed.source(was)), one_line(new.suite.parsed.source(now))
        yield *texts, new.suite.parsed.line(now.start_byte)


def _rows(test: Test) -> list[Node]:
    parsed, language, block = test.suite.parsed, test.suite.language, test.block
    if not (_LOOPS.search(test.body) or test.case.parametrised):
        return []
    marks = parsed.find(language.testing.row, block.start, block.heading_end)
    rows = [row for _, token in marks if (row := enclosing(token, language.shapes.rows))]
    return rows or _in_heading(test) or _in_named_table(test) or _in_body(test)


def _in_heading(test: Test) -> list[Node]:
    """A list that is given by keyword, as `ids=[...]` is, holds no cases."""
    tables = _tables(test, test.block.start, test.block.heading_end)
    given = (each for each in tables if test.suite.parsed.text(each.start_byte - 1, each.start_byte) != "=")
    return [row for table in given for row in _items(table)]


def _in_body(test: Test) -> list[Node]:
    """The first list of lists that is no part of an assertion."""
    parsed = test.suite.parsed
    for table in _tables(test, test.block.heading_end, test.block.end):
        is_nested = all(parsed.source(row)[-1] in ")]}" for row in _items(table))
        is_asserted = any(one_line(parsed.source(table)) in each.text for each in test.assertions)
        if is_nested and not is_asserted and _is_looped_over(table, test):
            return _items(table)
    return []


def _is_looped_over(table: Node, test: Test) -> bool:
    parsed = test.suite.parsed
    line = parsed.line((table.parent or table).start_byte)
    before = parsed.text(parsed.start_of_line(line), table.start_byte).partition("\n")[0]
    after = parsed.text(table.end_byte, test.block.end)
    return bool(_LOOPS.search(before) or _LOOPS.match(after))


def _in_named_table(test: Test) -> list[Node]:
    parsed, block = test.suite.parsed, test.block
    start = max(block.start - _ABOVE, 0) if test.suite.is_in_loop(block.node) else block.start
    lines = parsed.text(start, block.end).split("\n")
    heading = parsed.text(block.start, block.heading_end)
    taking = "\n".join([heading, *filter(_LOOPS.search, lines)])
    for name in dict.fromkeys("".join(each) for each in _TAKEN_FROM.findall(taking)):
        starts = test.suite.lists.get(name, [])
        if above := bisect_left(starts, block.end):
            return _rows_after(starts[above - 1], test)
    for name in re.findall(test.suite.language.testing.provider, heading):
        for match, _ in parsed.find(rf"(?<=[\w>\]] ){name}\b"):
            return _rows_after(match.end(), test)
    return []


def _rows_after(start: int, test: Test) -> list[Node]:
    return next(map(_items, _tables(test, start, start + _LONGEST_TYPE)), [])


def _tables(test: Test, start: int, end: int) -> Iterator[Node]:
    """The outermost lists that open within these bytes."""
    language = test.suite.language
    for match, _ in test.suite.parsed.find(rf"(?P<call>{language.testing.lists})?[\[{{(]", start, end):
        table = test.suite.parsed.token(match.end() - 1).parent
        if table and (match["call"] or table.type in language.shapes.tables) and match.start() >= start:
            start = table.end_byte
            yield table


def _items(table: Node) -> list[Node]:
    return [child for child in table.named_children if not child.is_extra]

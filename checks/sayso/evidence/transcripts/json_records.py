"""The JSON records of a log, whether it is JSON Lines or one document, whole or damaged."""

from __future__ import annotations

import io
import json
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

import msgspec

from sayso.errors import SaysoError
from sayso.evidence.transcripts.budget import Budget

MAX_RECORD_BYTES = 64_000_000
MAX_MARKS = 3_000_000  # Commas and opening brackets. Decoded, each can take a hundred bytes.
RECORDS_TO_RECOGNISE = 1_000  # Bookkeeping can come before the first record that gives the format away.
_LINES_TO_RECOGNISE = 50
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{}]', re.DOTALL)
_NOT_SPACE = re.compile(r"\S")
_decode = msgspec.json.Decoder().decode


def records(stream: io.BufferedReader[Any], budget: Budget) -> Iterator[Any]:
    """Each record, and None for each stretch that cannot be read. JSON Lines is never held whole."""
    if stream.peek(2).startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # As Windows PowerShell's `>` writes it.
        raise SaysoError("It is not UTF-8. Save it as UTF-8.")
    lines = _lines(stream, budget)
    start = []
    for line in islice(lines, _LINES_TO_RECOGNISE):
        start.append(line)
        if _text(start[0]).strip() in ("[", "{"):
            break
        if line.removeprefix(BOM_UTF8).lstrip().startswith(b"{") and _parsed(line) is not None:
            yield from map(_parsed, chain(start, lines))
            return
    document = b"".join(start) + _rest(stream)
    _check_marks(_marks(document))
    for value in _values(_text(document)):
        budget.count_lines(len(value) if isinstance(value, list) else 1)
        yield from value if isinstance(value, list) else [value]


def _lines(stream: IO[bytes], budget: Budget) -> Iterator[bytes]:
    number = held = 0
    while line := _fitting(stream.readline(MAX_RECORD_BYTES)):
        budget.count_lines()
        if line.removeprefix(BOM_UTF8).isspace():
            continue
        number += 1
        if number <= RECORDS_TO_RECOGNISE:  # These are in memory together.
            _check_marks(held := held + _marks(line))
        elif len(line) > MAX_MARKS:
            _check_marks(_marks(line))
        yield line


def _marks(content: bytes) -> int:
    return sum(map(content.count, b",[{"))


def _check_marks(marks: int) -> None:
    if marks > MAX_MARKS:
        raise SaysoError(f"It holds JSON with over {MAX_MARKS:,} commas and opening brackets in one piece.")


def _rest(stream: IO[bytes]) -> bytes:
    return _fitting(stream.read(MAX_RECORD_BYTES))


def _fitting(content: bytes) -> bytes:
    if len(content) >= MAX_RECORD_BYTES:
        raise SaysoError(f"It holds a line or a JSON document of over {MAX_RECORD_BYTES:,} bytes.")
    return content


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace")


def _parsed(line: bytes) -> Any:
    try:
        return _decode(line)
    except (ValueError, RecursionError):
        # Agents write half a surrogate pair where they cut an output, which only `json` takes.
        return _leniently(_text(line))


def _leniently(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def _values(document: str) -> Iterator[Any]:
    """Usually one value, but `jq` prints JSON Lines as many."""
    decoder, end = json.JSONDecoder(strict=False), 0
    while start := _NOT_SPACE.search(document, end):
        try:
            value, end = decoder.raw_decode(document, start.start())
        except (ValueError, RecursionError) as error:
            yield _leniently(_closed(document[start.start() : getattr(error, "pos", 0)]))
            yield None
            return
        yield value


def _closed(start: str) -> str:
    """The start of a document, up to its last complete list or object, with what is open there closed."""
    closers: list[str] = []
    end = depth = 0
    for token in _TOKEN.finditer(start):
        if token[0] in ("[", "{"):
            closers.append("]" if token[0] == "[" else "}")
        elif token[0] in ("]", "}") and closers:
            closers.pop()
            end, depth = token.end(), len(closers)
    return start[:end] + "".join(reversed(closers[:depth]))

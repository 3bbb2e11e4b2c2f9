"""Files that have no grammar here, as one unit each: settings by their data, and the rest by their lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from msgspec import toml

from sayso.evidence.change import limits
from sayso.evidence.change.filenames import extension, is_prose
from sayso.evidence.change.lexing import Lexers
from sayso.evidence.change.limits import NotParsed
from sayso.languages.syntax.tokens import Placed, Token
from sayso.languages.syntax.units import Unit

_JSON_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|//.*|/\*[\s\S]*?(?:\*/|\Z)|[-+.\w]+|[^\s,]')
_BROKEN = "does not parse"


def is_data(path: str) -> bool:
    """Whether its unit shows every change of a value, and none of layout."""
    return extension(path) in ("json", "jsonc", "toml", "yaml", "yml")


def plain_unit(path: str, text: str, lexers: Lexers) -> Unit:
    """Its tokens are placed by line. Raises `NotParsed`."""
    if len(text) > limits.MAX_SETTINGS_FILE:
        raise NotParsed(path, limits.too_long(limits.MAX_SETTINGS_FILE))
    try:
        placed = list(_tokens(path, text, lexers))
    except (ValueError, RecursionError) as error:
        raise NotParsed(path, _BROKEN) from error
    return Unit(text, 1, text.count("\n") + 1, placed.copy, int)


def _tokens(path: str, text: str, lexers: Lexers) -> Iterator[Placed]:
    match extension(path):
        case "json" | "jsonc":
            return _json(text)
        case "yaml" | "yml":
            return _yaml(text)
        case "toml":  # The parser keeps no lines.
            data = json.dumps(toml.decode(text), default=str, sort_keys=True)
            return ((token, 0) for token, _ in _json(data))
    return _words(text) if is_prose(path) else _lines(path, text, lexers)


def _json(text: str) -> Iterator[Placed]:
    line, counted = 1, 0
    for found in _JSON_TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if found[0][0] == '"':
            yield Token("value", json.loads(found[0]), "string"), line
        elif found[0] in "{}[]:":
            yield Token("mark", found[0]), line
        elif found[0][0] != "/":
            yield Token("value", found[0], "constant"), line


def _yaml(text: str) -> Iterator[Placed]:
    """From the parser's events, so that no alias is expanded."""
    import yaml  # It is slow to load, and most checks never need it.

    resolver = yaml.resolver.Resolver()
    try:
        events = list(yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except yaml.YAMLError as error:
        raise ValueError(error) from error
    for event in events:
        line = event.start_mark.line + 1 if event.start_mark else 0
        if anchor := getattr(event, "anchor", None):
            yield Token("name", anchor), line
        if isinstance(event, yaml.ScalarEvent):
            tag = event.tag or resolver.resolve(yaml.ScalarNode, event.value, event.implicit)  # type: ignore[no-untyped-call]
            yield Token("value", event.value, "string" if tag.endswith(":str") else tag), line
        else:
            yield Token("shape", type(event).__name__), line


def _words(text: str) -> Iterator[Placed]:
    """Formatters of prose wrap lines, and change the marks of lists, tables and emphasis."""
    for number, line in enumerate(text.split("\n"), 1):
        yield from ((Token("name", word), number) for word in re.findall(r"[^\W_]+", line))


def _lines(path: str, text: str, lexers: Lexers) -> Iterator[Placed]:
    """Without comments. Space within a line can count, as it does in a shell script or a Makefile."""
    for number, line in enumerate(text.split("\n"), 1):
        lexed = None if line.startswith("#!") else lexers.line(path, text, number)
        if kept := (lexed[0] if lexed else line).rstrip():
            yield Token("name", kept), number

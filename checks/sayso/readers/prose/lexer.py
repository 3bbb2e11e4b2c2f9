"""From a passage to sentences of words, each marked with the kind of thing that it could name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from sayso.evidence.change.filenames import looks_like_file
from sayso.readers.prose import vocabulary as v
from sayso.tools.purpose import purpose

Kind = Literal["word", "mark", "number", "version", "file", "folder", "name", "route", "command", "opaque"]

MAX_SPAN = 300  # No name or path is longer.

_TOKEN = re.compile(
    r"""`(?P<code>[^`]+)`
    | (?P<quote>"[^"\n]{1,200}"|“[^”\n]{1,200}”|~/\S*\w|https?://\S*[^\s.,;:)])
    | (?P<place>:\d+(?:-\d+)?\b)
    | (?P<arrow>-{1,2}>|=>|[→➜⇒])
    | (?P<dash>[—–]|(?<=\s)--?(?=\s))
    | (?P<word>e\.g\.|i\.e\.|vs\.|etc\.
        | (?:--|\.{1,2}/|[.@#^~]|(?<![\w`)])/)?
          \w(?:[\w'’]|[./@*-]{1,4}(?=\w)|::(?=\w)|,(?=\d{3}\b))*(?:\(\)|/(?!\S))?)
    | (?P<mark>\S)""",
    re.VERBOSE,
)
_VERSION = re.compile(r"[v^~=<>]{0,2}\d+(\.(\d+|x))+([-.+]?[a-zA-Z][\w.]*)?|v\d+")
_NUMBER = re.compile(r"-?\d[\d,_]*")
_ROUTE = re.compile(r"((GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) +)?/[\w{}:<>\[\]./-]+\*?")
_FOLDER = re.compile(r"[\w.][\w.@*-]*(/[\w.@*()\[\]-]+)*/|[\w.][\w.-]*(/[\w.@*-]+)+")
# A command has spaces too, but starts with a word in lower case that no slash follows.
_SPACED_PATH = re.compile(r"(?=[A-Z][a-z]|[\w.-]+/)(?!.*(\.\w+ | [-./]))(?=.*/|(?!.* [^A-Z]))[\w./ -]+")
_NO_NAME = re.compile(r"#[0-9a-fA-F]{3,8}|[0-9a-f]{7,64}|[A-Z]{2,}(-\d+)+")  # A colour, commit or ticket.
_LINE_SUFFIX = re.compile(r"(:\d+([-:]\d+)?|#L\d+(-L?\d+)?)$")
# A name, then perhaps arguments, type parameters or a value.
_NAME = re.compile(
    r"(?P<name>(--|[@#.:$])?[A-Za-z_][\w$]*((\.|::|#|-|/|:)[\w$]+)*[?!]?)(?P<call>(<.*>)?\(.*\))?"
    r"(<.*>|\??(: | ?= ?| -> ).+| <\w+>)?"
)
_BARE_NAME = re.compile(r"--[a-z][\w-]+|[\w.:]*([a-zA-Z0-9]_\w|[a-z][A-Z])[\w.:]*(\(\))?|[\w.:]+\(\)|_\w+")
_UNMISTAKABLE = re.compile(r"_|\(\)$|^--|^[a-z]{3,}[A-Z][a-z]")


class Word(Struct, frozen=True):
    kind: Kind
    text: str
    key: str  # For look-ups in the vocabulary: lower case, and empty unless it is a word or a mark.
    start: int
    end: int
    coded: bool = False  # It stood in backticks.
    line: bool = False  # A line number came after it, as when a place is cited.

    @property
    def is_path(self) -> bool:
        return self.kind in ("file", "folder")

    @property
    def is_surely_code(self) -> bool:
        """Without backticks, TypeScript and macOS look like names too."""
        return self.coded or self.kind == "file" or bool(_UNMISTAKABLE.search(self.text))

    @property
    def is_thing(self) -> bool:
        return self.kind in ("file", "folder", "name", "route")


class Sentence(Struct, dict=True):
    text: str
    words: list[Word]

    @cached_property
    def plain(self) -> str:
        """The text in lower case, with `_` for each code span and quotation, for matching phrases."""
        parts, end = [], self.words[0].start
        for word in self.words:
            hidden = word.kind in ("command", "opaque") or (word.is_thing and word.text not in _BRANCHES)
            parts.append(" " * (word.start > end) + ("_" if hidden else word.key or word.text.lower()))
            end = word.end
        return "".join(parts)


_BRANCHES = ("main", "master", "origin/main", "origin/master")


def sentences(text: str) -> Iterator[Sentence]:
    words: list[Word] = []
    depth = 0
    for word in map(_word, _TOKEN.finditer(text)):
        words.append(word)
        depth = max(0, depth + (word.key == "(") - (word.key == ")"))
        ends = word.key in (".", "!", "?") and not depth and not text[word.end : word.end + 1].strip()
        if ends and not text.endswith((" .", "/..."), 0, word.end):  # Those are a command's arguments.
            yield Sentence(text[words[0].start : word.end], words)
            words = []
    if words:
        yield Sentence(text[words[0].start : words[-1].end], words)


def _word(match: re.Match[str]) -> Word:
    text, span = match[0], match.span()
    match match.lastgroup:
        case "code":
            kind, name = _coded(match["code"].strip())
            return Word(
                kind, name, "", *span, coded=True, line=kind == "file" and name != match["code"].strip()
            )
        case "quote":
            # A quoted message can end in a path, but has words in lower case.
            is_path = "/" in text and _is_spaced_path(text[1:-1]) and not re.search(" [a-z]", text)
            return Word("file", text[1:-1], "", *span) if is_path else Word("opaque", text, "", *span)
        case "word":
            kind = _bare(text) if len(text) <= MAX_SPAN else "opaque"
            return Word(kind, text, text.lower().replace("’", "'") if kind == "word" else "", *span)
    return Word(
        "mark", text, {"arrow": "→", "dash": "—", "place": "#"}.get(match.lastgroup or "", text), *span
    )


def _coded(text: str) -> tuple[Kind, str]:
    path = _LINE_SUFFIX.sub("", text)
    if len(text) > 10 * MAX_SPAN:
        return "opaque", text
    if " " in text and purpose(text):
        return "command", text
    if len(text) > MAX_SPAN:
        return "opaque", text
    if kind := _number(text) or (_ROUTE.fullmatch(text) and "route"):
        return kind, text
    if _NO_NAME.fullmatch(text) or text.lower() in v.PRODUCTS:
        return "opaque", text
    if _is_one_file(path) or _is_spaced_path(path):
        return "file", path
    if _FOLDER.fullmatch(text):
        return "folder", text
    if (name := _NAME.fullmatch(text)) and not text.endswith(";"):
        return "name", name["name"] + ("()" if name["call"] else "")
    return "opaque", text


def _is_one_file(text: str) -> bool:
    """In "a.md/b.md" the slash means "and"."""
    return looks_like_file(text) and not ("/" in text and all(map(looks_like_file, text.split("/"))))


def _is_spaced_path(text: str) -> bool:
    return " " in text and bool(_SPACED_PATH.fullmatch(text)) and looks_like_file(text.replace(" ", "_"))


def _bare(text: str) -> Kind:
    if text.isalpha() and text[1:].islower() and not looks_like_file(text):
        return "word"
    if text.lower() in v.PRODUCTS or text.lower() in v.DEPENDENCY_NOUNS:
        return "word"
    if kind := _number(text):
        return kind
    if text.startswith("/"):
        return "route"
    if _is_one_file(text) and not re.fullmatch(r"[A-Z]\w*\.js", text):  # Next.js is a product.
        return "file"
    if text.endswith("/"):
        return "folder"
    return "name" if _BARE_NAME.fullmatch(text) or re.fullmatch(r"@[\w-]+/[\w.-]+", text) else "word"


def _number(text: str) -> Kind | None:
    return "number" if _NUMBER.fullmatch(text) else "version" if _VERSION.fullmatch(text) else None

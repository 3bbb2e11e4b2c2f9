"""What part a name plays on a changed line: code, a call, a key, an import, or only words about it."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal

from sayso.evidence.change.filenames import extension, is_code, is_document
from sayso.evidence.change.generated import is_lockfile
from sayso.evidence.change.sightings import Sighting
from sayso.evidence.change.spelling import is_comment, route_of, whole_word
from sayso.evidence.gathered import Evidence

# A `key` is a string that stands for the name itself: a flag, a route or a setting. Any other is a `string`.
Role = Literal["code", "call", "key", "import", "string", "comment", "document"]
Side = Literal["base", "head"]
REAL: tuple[Role, ...] = ("code", "call", "key")

_TRAILING_COMMENT = re.compile(r"\s(#|//)\s.*")
_STRINGS_ARE_CODE = ("astro", "bash", "mk", "ps1", "sh", "svelte", "vue", "zsh")  # Commands and templates.
_IMPORT = re.compile(
    r"""(?mx) ^[ \t]* (?:
        (?: from [ ]\S+[ ] )? import [ ]* \( [^()]{0,5000} \)
      | (?: import | export(?=[ ](?:type[ ])?\{[^{}]{0,5000}\}[ ]from) | (?:pub\S*[ ])?use )
        [ ] [^\n{}]{0,200} \{ [^{}]{0,5000} \} .*
      | (?: from[ ]\S+[ ]import | @?import | (?:pub\S*[ ])?use | \#[ ]*(?:include|import)
          | (?:global[ ])?using(?![ ](?:var[ ]|\(|\w+[ ]\w*[ ]?=)) | require(?:_relative)? ) [ ] .*
      | (?:const|let|var) [ ] [^=\n]{1,200} = [ ]* require\( .*
    )"""
)
_QUALIFIER = re.compile(r"(?:[\w$]+[?!]?(?:\.|::|->))+$")
_BEFORE_A_CALL = re.compile(
    r"(?i)(?:^|[-=(\[{,.!+/|:;@]|&&|[-=]>|\s[*<>?]"
    r"|\b(?:and|assert|await|defer|else|go|if|in|new|not|or|raise|return|select|throw|try[?!]?|while|yield))$"
)
_PRINTING = r"(?i:\b(?:f?print\w*|puts|echo|log|debug|warn\w*|writeline)!?[( ])"
_REACH = 200  # Characters on either side of a name that say what it is.


def role(seen: Sighting, name: str, evidence: Evidence, side: Side = "head") -> Role:
    """The strongest part that the sighted word plays on its line. `name` is the author's spelling."""
    path, text = _version(seen, side, evidence)
    if is_document(path):
        return "document"
    code, words = _views(seen, side, evidence)
    pattern = whole_word(seen.word)
    if not pattern.search(code):
        return "comment"
    if not is_code(path):
        return "code"
    if seen.line in import_lines(text):
        return "import"
    if found := list(pattern.finditer(words)):
        return "call" if all(_is_call(words, each) for each in found) else "code"
    keyed = extension(path) in _STRINGS_ARE_CODE or _is_key(name, seen.word, code)
    return "key" if keyed and not name.endswith(")") else "string"


def without_comments(seen: Sighting, evidence: Evidence) -> str:
    return _views(seen, "head", evidence)[0]


def _version(seen: Sighting, side: Side, evidence: Evidence) -> tuple[str, str]:
    if side == "head":
        return seen.change.path, evidence.diff.after(seen.change) or ""
    return seen.change.old_path, evidence.diff.before(seen.change) or ""


def _views(seen: Sighting, side: Side, evidence: Evidence) -> tuple[str, str]:
    """The line without its comments, and without its strings too."""
    path, text = _version(seen, side, evidence)
    if outline := evidence.outline(path, text):
        return outline.line(seen.line)
    long_and_plain = is_lockfile(path) or extension(path) == "json"
    if not long_and_plain and (lexed := evidence.lexers.line(path, text, seen.line)):
        return lexed
    by_look = "" if is_comment(seen.text) else _TRAILING_COMMENT.sub("", seen.text)
    return by_look, by_look


@lru_cache(maxsize=16)
def import_lines(text: str) -> frozenset[int]:
    lines: set[int] = set()
    line, at = 1, 0
    for found in _IMPORT.finditer(text):
        line, at = line + text.count("\n", at, found.start()), found.start()
        lines.update(range(line, line + found[0].count("\n") + 1))
    return frozenset(lines)


def _is_call(line: str, found: re.Match[str]) -> bool:
    """By its shape: a declaration has a keyword or a type before its name, or only a body after it."""
    after = line[found.end() : found.end() + _REACH].rstrip()
    before = _QUALIFIER.sub("", line[max(0, found.start() - _REACH) : found.start()]).strip()
    declares = not before and after.endswith(("{", "->"))
    return after.startswith("(") and not declares and bool(_BEFORE_A_CALL.search(before))


def _is_key(name: str, word: str, line: str) -> bool:
    """Whether the name is one that only a string can hold, or its string is no sentence."""
    if name.startswith("-"):  # Unless a message tells of it.
        return not re.search(rf"{re.escape(word)}( [a-z]+){{3}}", line)
    if route_of(name) or (name in line and re.fullmatch(r"[^.]*[ -][^.]*", name)):
        return True
    if re.search(rf"""{_PRINTING}["'`]{re.escape(word)}""", line):
        return False
    rest = rf"""[^\s"'`]{{0,{_REACH}}}"""
    return bool(re.search(rf"""(?:["'`]{rest}|:){re.escape(word)}{rest}(?:["'`]|$)""", line.rstrip()))

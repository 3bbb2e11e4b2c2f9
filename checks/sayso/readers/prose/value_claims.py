"""Values and versions: "raised `LIMIT` from 3 to 5", "bump requests to 2.32", "`x` defaults to 3"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.claim import DefaultIs, DependencyBumped, ValueSet
from sayso.readers.prose import patterns as p
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.clauses import Clause, Phrase
from sayso.readers.prose.lexer import Word
from sayso.readers.prose.numbered import THING, Numbered
from sayso.readers.prose.patterns import Parse

_NAME = rf"(?P<name>{THING})(?P<noun>(?: [a-z]+){{0,2}}?)"
_LITERAL = (
    rf"(?P<value>(?:- )?\d[\d,_]*[a-z]{{0,3}}|{'|'.join(v.NUMBERS)}"
    rf"|true|false|on|off|enabled|disabled|{THING})"
    rf"(?: (?P<unit>{'|'.join(sorted(v.UNITS))})| attempts| retries| tries| items| rows| times)?"
)
# "On Windows", "for releases" and the like would make it one default of several.
_ENDS = (
    r"(?= ?(?:$|[.,;:)(—!]|(?:and|so|but|instead|rather|to|for back\w+|(?:when|if) (?:unset|omitted|not))\b))"
)
_VALUE = _LITERAL + _ENDS
_DEFAULTS = (
    rf"{_NAME} is(?: now)?(?: set to)? {_LITERAL} by default{_ENDS}",
    rf"{_NAME}(?: (?:,|\(|:|—|which|that|now|still|optional|is optional and))* default(?:s|ing) to {_VALUE}",
    rf"{_NAME} (?:\((?: [^()]{{1,40}} [,;])?|,) default(?: :| =| is)? {_VALUE}",
    rf"{_NAME} default(?: value)? (?:is(?: now)?|:) {_VALUE}",
    rf"{_NAME}(?: ,)? (?:now )?(?:has|with) a default(?: value)? of {_VALUE}",
    rf"\bdefault(?: value)?(?: for| of)?(?: the)? {_NAME} is(?: now)? {_VALUE}",
    rf"\bby default(?: ,)?(?: the)? {_NAME} is(?: set to)? {_VALUE}",
    rf"\bsets? the default(?: value)? (?:for|of) {_NAME} to {_VALUE}",
    rf"^{_NAME} (?::|—)(?: [a-z-]+){{1,12}} \( default(?:s to| :)? {_VALUE}",
)
_OF_A_SETTING = v.SYMBOL_NOUNS | v.word_set(
    "env environment config configuration cli build preference toggle"
)
_OF_THE_PAST = v.word_set(
    "was were before currently used because since if unless would should could not never"
)


def read_values(clause: Clause) -> Iterator[Parse]:
    if clause.action not in ("set", "bump", "change") or len(clause.objects) != 1:
        return
    target = next(
        (g.phrases[0] for g in clause.groups[1:4] if g.preposition in ("to", "→") and g.phrases), None
    )
    words = [word for word in target.words if word.key not in ("version", ">", "=")] if target else []
    if words and (name := _name(clause.objects[0], clause.action == "bump" or words[0].kind == "version")):
        yield from _assigned(name, words, clause.action)


def read_arrow(label: list[Word], rest: list[Word]) -> Iterator[Parse]:
    """A name, then "old → new"."""
    names = [word for word in label if word.kind == "name"]
    if len(names) == 1 and len(rest) >= 3 and rest[1].key == "→" and rest[2].kind in ("number", "version"):
        yield from (Parse(each.claim, p.ARROW, names[0]) for each in _assigned(names[0], rest[2:3], "change"))


def read_defaults(words: list[Word]) -> Iterator[Parse]:
    if not any(word.key.startswith("default") for word in words):
        return
    said = Numbered(words)
    for found in (found for each in _DEFAULTS for found in re.finditer(each, said.text)):
        name, before = said.name(found["name"]), said.text[: found.start()].split()
        is_subject = _is_subject(before)
        if (
            name
            and is_subject
            and _OF_A_SETTING.issuperset(found["noun"].split())
            and _OF_THE_PAST.isdisjoint(before)
        ):
            quoted = [word.text.strip("\"“”'") for word in said.words(found["value"])]
            value = quoted[0] if quoted else re.sub(r"(?<=\d)(?=[a-z])", " ", found["value"].replace(" ", ""))
            value = str(v.NUMBERS.get(value, value))
            if value.strip():
                yield Parse(
                    DefaultIs(name.text, " ".join(filter(None, (value, found["unit"])))), p.DEFAULT, name
                )


def _is_subject(before: list[str]) -> bool:
    """It is not `b` that has one in "`a` of the `b` class", "`a` `b` input" and "(`a` | `b`, default …)"."""
    last = next((word for word in reversed(before) if word not in v.DETERMINERS), "")
    attached = last in v.PREPOSITIONS - {"with", "via", "by", "through", "as"}
    return not (attached or last in ("|", "/") or last.startswith("@"))


def _name(phrase: Phrase, may_be_a_word: bool) -> Word | None:
    fillers = v.DETERMINERS | v.DEPENDENCY_NOUNS | v.SYMBOL_NOUNS | v.OF_A_VERSION
    words = [w for w in phrase.words if w.key not in fillers and w.kind not in ("number", "version")]
    if len(words) != 1 or words[0].kind in ("file", "route", "command", "opaque", "mark"):
        return None
    return words[0] if words[0].is_thing or may_be_a_word else None


def _assigned(name: Word, words: list[Word], action: v.Action) -> Iterator[Parse]:
    value = words[0]
    is_package = action != "set" and not name.text.isupper()
    if is_package and (value.kind == "version" or (value.kind == "number" and not name.is_thing)):
        yield Parse(
            DependencyBumped(name.text, value.text),
            p.VERSION if action == "bump" or name.coded else p.VERSION_GUESSED,
        )
    elif value.kind in ("number", "version") or value.key in ("true", "false"):
        unit = f" {words[1].text}" if words[1:] and (words[1].key in v.UNITS or words[1].key == "%") else ""
        yield Parse(ValueSet(name.text, value.text + unit), p.VALUE, name)
    elif action == "set" and (value.coded or value.kind == "opaque"):
        pattern = p.VALUE if value.text in ("true", "false") else p.VALUE_AS_TEXT
        yield Parse(ValueSet(name.text, value.text.strip("\"“”'")), pattern, name)

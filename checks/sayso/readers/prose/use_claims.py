"""What the author says of a name's uses: "replaced all uses of `x`", "nothing else calls `x`"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.claim import Unused, UsesReplaced
from sayso.readers.prose import patterns as p
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.lexer import Word, sentences
from sayso.readers.prose.numbered import NOUN, THING, Numbered
from sayso.readers.prose.patterns import Parse
from sayso.readers.prose.surroundings import Surroundings

_NAME = rf"(?:the )?(?:(?:old|deprecated|legacy|removed) )?(?P<name>{THING}){NOUN}"
_USES = r"(?:uses?|usages?|calls?|references?|call sites?|call-?sites?|callers?|occurrences?|instances?)"
_ALL = r"(?:all|every|the last|the remaining)(?: (?:of|the|remaining|existing|\d+))*"
_REPLACE = r"(?:replace[sd]?|remove[sd]?|migrate[sd]?|swap(?:s|ped)?|switche[sd]|convert(?:s|ed))"
_EVERYWHERE = (
    r"(?:everywhere|throughout|(?:in|at|across) all (?:call sites|callers|files)"
    r"|(?:throughout|across|in|from) the (?:whole |entire )?"
    r"(?:code ?base|repo\w*|project|tree))"
)
_OPENS = r"(?:^|[,;:(—] |\b(?:and|so|since|as|because|verified|confirmed|that) )(?:(?:i|we|this(?: \w+)?) )?"
_CLOSES = r"(?! , (?:or |and )?@)(?= ?(?:$|[.,;:)(—!✅]|(?:and|so)\b))"
_PLACE = rf"(?: {_EVERYWHERE}| (?:in|from|under|across) (?P<{{}}>{THING}))?"
_INSTEAD = (
    rf"{_PLACE.format('file')}(?: (?:with|by|(?:over )?to|for)"
    rf"(?: (?:the|new|a|use|calls?|to))* (?P<by>{THING}){NOUN}"
    r"| with [a-z]+(?= ?\.?$))?"
    rf"{_PLACE.format('place')}{_CLOSES}"
)
_REPLACED = (
    rf"{_OPENS}{_REPLACE} {_ALL} {_USES} (?:of|to|from) {_NAME}{_INSTEAD}",
    rf"{_OPENS}{_REPLACE} {_ALL} {_NAME} {_USES}{_INSTEAD}",
    rf"{_OPENS}{_ALL} {_USES} (?:of|to) {_NAME} (?:(?:were|was|are|is|have|has|been|now) )*"
    rf"(?:{_REPLACE}|gone){_INSTEAD}",
    rf"{_OPENS}{_ALL} {_USES} of {_NAME} now (?:use|call)s? (?P<by>{THING})(?: instead)?{_CLOSES}",
    rf"{_OPENS}{_ALL} {_USES} now (?:use|call)s? (?P<by>{THING}) (?:instead of|rather than) {_NAME}{_CLOSES}",
    rf"{_OPENS}(?:update[sd]|change[sd]) {_ALL} {_USES} (?:of|to) {_NAME} to(?: use| call)? (?P<by>{THING})"
    rf"(?: instead)?{_CLOSES}",
    rf"{_OPENS}replace[sd]? {_NAME} (?:with|by) (?P<by>{THING}) {_EVERYWHERE}{_CLOSES}",
)
_ELSE = r"(?P<other> else| other)?"
_CALLS = r"(?:calls|uses|references|imports|depends on)"
_CALLED = r"(?:called|used|referenced)"
_LEFT = rf"(?: (?:remains?|exists?|(?:are )?left|anywhere|any ?more))*(?: {_EVERYWHERE})?{_CLOSES}"
_CALLERS = rf"(?P<callers>{THING}(?: (?:, )?(?:and )?{THING}){{0,8}})"
_UNUSED = (
    rf"{_OPENS}(?:nothing|nobody|no one|no){_ELSE}(?: code)?(?: {_EVERYWHERE})?(?: still)? {_CALLS} "
    rf"{_NAME}{_LEFT}",
    rf"{_OPENS}(?:there are )?no{_ELSE}(?: remaining| more)? {_USES} (?:of|to) {_NAME}{_LEFT}",
    rf"{_OPENS}{_NAME} (?:now )?has (?:no|zero){_ELSE}(?: remaining| more)? {_USES}{_LEFT}",
    rf"{_OPENS}{_NAME} (?:is not|isn't|is no longer|is never) {_CALLED}(?: from| by)?"
    rf" (?:any(?:where|thing){_ELSE}|(?P<elsewhere>elsewhere)){_LEFT}",
    rf"{_OPENS}{_NAME} is (?:now unused|unused now|no longer called|never called|(?:now )?dead code){_LEFT}",
    # As a reason for an edit, these words are about the edited place only.
    rf"^{_NAME} is (?:no longer (?:used|referenced)|unused|never used){_LEFT}(?= ?\.?$)",
    rf"{_OPENS}{_NAME} is (?:only {_CALLED}|{_CALLED} only) (?:by|from|in) {_CALLERS}{_CLOSES}",
    rf"{_OPENS}{_CALLERS} (?:is|are) the only (?:caller|user)s? of {_NAME}{_CLOSES}",
    rf"{_OPENS}the only (?:caller|user)s? of {_NAME} (?:is|are) {_CALLERS}{_CLOSES}",
)


def read_uses(around: Surroundings) -> Iterator[Parse]:
    plain = around.sentence.plain
    if "_" not in plain or v.UNCERTAIN.search(plain) or v.EXCEPTING.search(plain):
        return
    # The long patterns are compiled only for a sentence that has their words.
    every = re.search(r"\b(?:all|every|last|remaining)\b|everywhere|throughout|across|code ?base", plain)
    if every and re.search(f"{_USES}|replace", plain):
        yield from _replaced(Numbered(around.sentence.words), around)
    if re.search(r"\bno(?:thing|body|t)?\b|n't|never|only|unused|dead|zero", plain) and re.search(
        "call|use|usage|refer|import|depend|dead", plain
    ):
        yield from _unused(Numbered(around.sentence.words), around)


def _replaced(said: Numbered, around: Surroundings) -> Iterator[Parse]:
    found = next(filter(None, (re.search(each, said.text) for each in _REPLACED)), None)
    if not found or not (name := said.name(found["name"])):
        return
    label, colon, _ = said.text[: found.start() + 1].rpartition(":")
    places = said.words(found.groupdict().get("file") or found.groupdict().get("place"))
    places = places or (said.words(label) if colon else _things(around.passage.lead))
    # Under a name or a label in plain words, the sentence is about a part that cannot be told.
    if len(places) > 1 or not all(word.is_path for word in places) or (colon and not places):
        return
    by = said.name(found["by"])
    if by and by.text == name.text:  # Only its arguments change.
        return
    claim = UsesReplaced(name.text, places[0].text if places else None, by.text if by else None)
    yield Parse(claim, p.USES_REPLACED, name)


def _unused(said: Numbered, around: Surroundings) -> Iterator[Parse]:
    found = next(filter(None, (re.search(each, said.text) for each in _UNUSED)), None)
    if not found or not (name := said.name(found["name"])):
        return
    groups, excepted = found.groupdict(), None
    if groups.get("callers"):
        excepted = said.words(groups["callers"])
    elif groups.get("other") or groups.get("elsewhere"):  # Other than those that were just spoken of.
        excepted = _things(f"{around.account.title}. {around.passage.lead}. {around.passage.text}")
    others = (
        None if excepted is None else tuple(dict.fromkeys(w.text for w in excepted if w.text != name.text))
    )
    yield Parse(Unused(name.text, others), p.UNUSED, name)


def _things(text: str) -> list[Word]:
    return [
        word
        for each in sentences(text[:1000])
        for word in each.words
        if word.is_thing and word.is_surely_code
    ]

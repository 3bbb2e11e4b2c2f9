"""What the author says stays usable: "no breaking changes", "backward compatible", "the API is unchanged"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.claim import ApiKept, Interface
from sayso.readers.prose import patterns as p
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.lexer import Sentence, Word
from sayso.readers.prose.passages import Passage
from sayso.readers.prose.patterns import Parse

# Few sentences are about this, so the other patterns are compiled only once one is.
_TOPIC = r"(?i)break|compat|\bapis?\b|interface|signature|public|exported|existing call"
_LONGEST_LABEL = 100
_LONGEST_SENTENCE = 1000
_BACKWARD = r"(?:backwards?|back)[- ]?compat"
_WHOLLY = r"(?:(?:fully|full|completely|complete|entirely|100 ?%|still|also|both|all|api and|forward and) )*"
_IS = r"(?:is|are|was|were|remains?|stays?|has|have)"
_API = (
    r"(?:(?:the|our|any|all|existing|public|external|exported|user-facing|library|rest|http|cli|_) )*"
    r"(?:apis?(?: surface)?|(?<=public )interfaces?"
    r"|(?:(?:function|method) |(?<=public )|(?<=_ )|(?<=_'s ))signatures?"
    r"|signatures? of _|(?:(?<=public )|(?<=exported ))(?:functions|methods|symbols))"
)
_KEEPS = r"(?:maintain|preserv|keep|kept|retain|ensur(?!e\b))\w*"
_PHRASES = {
    p.NO_BREAKS: (
        r"\b(?:no|zero|without(?: introducing)?(?: any)?"
        r"|(?:(?:is|do|does|did) ?)?(?:not|n't) (?:a|introduce(?: any| a)?)) "
        r"(?:(?:known|public|api|user-facing) )*breaking (?:api )?changes?"
        r"|\bnon-?breaking\b(?![- ](?:spac|hyphen))(?: changes?)?"
        rf"|(?:\b{_IS} not|\bnothing(?: is)?) breaking(?= ?(?:$|[.,;:)—]))"
        r"|(?:(?:does|do)(?: not|n't) break|\bwithout breaking) (?:(?:any|the|existing|public) )*"
        rf"(?:apis?|callers|consumers|(?:{_BACKWARD}|compat)ibility)"
        r"|\bexisting (?:callers|call sites) "
        r"(?:are unaffected|are not affected|continue to work|keep working)"
    ),
    p.COMPATIBLE: (
        rf"(?:\b{_IS} )?{_WHOLLY}(?:{_BACKWARD}|(?:api|source)[- ]compat)ible\b"
        rf"|\b{_KEEPS} {_WHOLLY}(?:{_BACKWARD}|api compat)(?:ibility)?\b"
        rf"|{_WHOLLY}{_BACKWARD}ibility:? (?:{_IS} (?:been )?)?{_WHOLLY}(?:maintained|preserved"
        r"|retained|kept|intact)"
    ),
    p.API_KEPT: (
        rf"\b{_API}:? (?:{_IS} )?(?:(?:left|kept|completely|entirely) )?"
        r"(?:unchanged|untouched|unaffected|intact|preserved|identical|the same"
        r"|(?:not|n't) (?:changed|affected))"
        rf"|\b{_API} (?:does|do|did)(?: not|n't) change"
        rf"|\bno {_API}(?:,? (?:or |and )?(?!tok)\w+){{0,4}}? (?:changes?|changed|impact)\b"
        r"|\b(?:no (?:public|exported) (?:apis?|functions|methods|symbols)|nothing public) "
        r"(?:was|were) removed(?: or \w+)?"
        r"|\bno signatures? (?:(?:was|were) )?changed|(?<=_ )keeps its signature"
        r"|(?:\bno changes? (?:to|in)|(?:does|do|did)(?: not|n't) (?:change|affect|alter)"
        rf"|\bwithout changing) {_API}\b"
        rf"|\b{_KEEPS} (?:the same )?{_API}(?: unchanged| intact| the same|(?= ?(?:$|[.,;:)—])))"
    ),
}
# A heading, a label or a question, and the answer that promises compatibility.
_ASKED = (
    (
        (r"(?i)(?:\bbreaking(?: api)?(?: changes?)?|\bbc breaks?|\bapi changes?)(?: introduced)?\W*$"),
        (r"\W*(?:none|no|n/a|nope)(?: ?$| ?[^\w\s]| expected| known)"),
    ),
    ((rf"(?i){_BACKWARD}(?:ible|ibility)\W*$"), (r"\W*yes\b")),
)
_CLAUSE = r"[,;:(—|]|\b(?:so|and|while|but|which|that|making it|with)\b"
# What a clause can say it of, and still say it of the whole change.
_THE_CHANGE = (
    r"\W*(?:(?:this|these|it|it's|there|i|we|the|all|a|an|is|are|was|were|has|have|makes?|made|introduces?|contains?"
    r"|ensur(?:es|ed|ing)|verified|confirmed|purely|everything|changes?|prs?|patch|fix|update|feature|refactor\w*"
    r"|implementation|solution|approach|additions?|additive|public|existing|apis?|in|new|bug|\w+ly)\b\W*)*"
)
_NAMED_SUBJECT = r"\W*(?:the |existing )*_(?:'s)?(?: \w+){0,2} $"
_ENDS = (
    r" ?(?:$|[^\w\s]"
    r"|(?:and|as|so|since|because|by|while|via|through|which|here|were|are|is|was|in this|with no"
    r"|introduced|expected|required|needed|made|changes?|way|manner|fix|feature|addition)\b)"
)
_LIMITED_TO = r" (?:to|in|for|with|of|on) (?P<what>[^,;:(—]*)"
_ALL_USERS = (
    r"\b(?:apis?|code(?:base)?|callers?|calls|consumers|users|functionality|usages?|interfaces?|default)\b"
)
_TAKEN_BACK = r"\b(?:mostly|largely|almost|no longer|not|never|isn't|aren't)\b"
_INTERFACES: dict[Interface, str] = {
    "flags": (r"\b(?:cli|command[- ]line|flags)\b"),
    "routes": (r"\b(?:rest|http|routes|endpoints)\b"),
    "keys": (r"\b(?:config(?:uration)?s?|settings)\b"),
}


def read_compatibility(sentence: Sentence, passage: Passage) -> Iterator[Parse]:
    text = sentence.plain[:_LONGEST_SENTENCE]
    above = (passage.text[: sentence.words[0].start] or passage.lead)[-_LONGEST_LABEL:]
    if not re.search(_TOPIC, f"{above} {text}") or v.EXCEPTING.search(text) or "otherwise" in text:
        return
    if _answers_a_question(text, above):
        yield Parse(ApiKept(), p.NO_BREAKS)
    for pattern, phrase in _PHRASES.items():
        if said := next(filter(None, (_claim(found, sentence) for found in re.finditer(phrase, text))), None):
            yield Parse(said, pattern)


def _answers_a_question(text: str, above: str) -> bool:
    label, *answer = re.split(r" ?[:|—?] ?", text, maxsplit=1)
    pairs = [(above, text), *((label[-_LONGEST_LABEL:], each) for each in answer)]
    return any(re.search(asks, a) and re.match(agrees, b) for a, b in pairs for asks, agrees in _ASKED)


def _claim(found: re.Match[str], sentence: Sentence) -> ApiKept | None:
    """None if the words are hedged or denied, or are about something that has no signature."""
    text = found.string
    subject, after = re.split(_CLAUSE, text[: found.start()])[-1], text[found.end() :]
    rest = re.split(r"[;:(—]", after)[0]
    if (
        v.UNCERTAIN.search(subject)
        or re.search(_TAKEN_BACK, subject)
        or re.search(r"\b(?:if|unless|only)\b", rest)
    ):
        return None
    limit = None if re.match(_ENDS, after) else re.match(_LIMITED_TO, after)
    if not (limit or re.match(_ENDS, after)):
        return None
    span = (found.start(), found.end() + (limit.end() if limit else 0))
    if re.match(_NAMED_SUBJECT, subject):
        span = (span[0] - len(subject), span[1])
    elif not re.fullmatch(_THE_CHANGE, subject) and not found[0].startswith(("without", "non")):
        return _of_an_interface(subject)
    if named := _things_within(sentence, *span):
        # "Compatible with `x`" is about something else that the code works with.
        ours = all(word.is_thing for word in named) and not after.startswith(" with ")
        return ApiKept(tuple(word.text for word in named)) if ours else None
    if limit and not re.search(_ALL_USERS, limit["what"]):
        return _of_an_interface(limit["what"])
    said = text[span[0] : span[1]]
    return ApiKept() if " or " in said or " and " in said else _of_an_interface(said) or ApiKept()


def _of_an_interface(words: str) -> ApiKept | None:
    return next((ApiKept(of=kind) for kind, each in _INTERFACES.items() if re.search(each, words)), None)


def _things_within(sentence: Sentence, start: int, end: int) -> list[Word]:
    """The things that `_` stands for in this part of the plain text."""
    hidden = [word for word in sentence.words if word.kind in ("command", "opaque") or word.is_thing]
    places = (each.start() for each in re.finditer("_", sentence.plain))
    return [word for word, at in zip(hidden, places, strict=False) if start <= at < end]

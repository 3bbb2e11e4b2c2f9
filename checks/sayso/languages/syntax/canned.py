"""Bodies that give a made-up answer, beside a comment that says that the real work is missing."""

from __future__ import annotations

import re

PRETENDS = (
    r"(?i:\b(?:in (?:an? |the )?(?:real|actual|full|production|complete)(?:[- ]world)? "
    r"(?:implementation|app\w*|system|version|scenario|service)"
    r"|(?:real|actual) (?:\w+ )?(?:implementation|logic|call) (?:would|goes|will)"
    r"|(?:in production|normally|in reality),? (?:this|we|you|it)(?: would|'d)"
    r"|(?:for now,? (?:we )?(?:just )?)?return(?:s|ing)? (?:an? |some )?(?:mock|dummy|fake)\w* (?:\w+ )?"
    r"(?:data|response|result|value)s? for now"
    r"|for now,? (?:we )?(?:just )?"
    r"(?:returns? (?:an? |some )?(?:mock\w*|dummy|fake|hard-?coded)|simulate|pretend)"
    r"|(?:placeholder|simulated|hard-?coded|canned) (?:response|implementation|result|logic)"
    r"|simulat(?:e|ing) (?:an? |the )?success\w*"
    r"|(?:hard-?coded|mocked|simulated|faked?|dummy|mock) (?:\w+ )?for now)\b)"
)
# Whatever that matches has one of these, in any case. They are twenty times as quick to look for.
PRETENDS_WORDS = "real|actual|full|production|complete|normally|for now|placeholder|simulat|coded|canned"
_LATER = re.compile(r"\b(?:TODO|FIXME)\b|(?i:not (?:yet )?implemented|implement (?:me|this|later)\b)")
# "TODO: make this configurable" asks for more than a constant, but does not say that the constant is wrong.
_WORK_MISSING = re.compile(
    r"(?i)\b(?:implement\w*|real|actual\w*|call|fetch|query|connect|wire|hook|integrate|compute|calculate)\b"
)
# The patterns below are for statements whose strings are emptied.
_WRAPPERS = (
    r"return\b|await\b|Ok|Some|dict|vec!|(?:map|list)Of|(?:Promise\.resolve|Task\.FromResult|(?:Map|List|Optional)\.of)"
    r"|[(&\s]"
)
_DATA = re.compile(
    rf"""(?:{_WRAPPERS})*+(?:%?[\[{{"\d]|[Tt]rue\b|[Ff]alse\b|new\b"""
    r"|[\w.\[\]]+ ?\{|[A-Z]\w*(?:\.new)?\(\w+ ?[=:])"
)
_DOES_WORK = re.compile(r"[(:,] ?await\b|^return new \w+\([^()]*\)\.")
_NOT_VARIABLE = re.compile(
    r"\b(?:return|new|[Tt]rue|[Ff]alse|None|null|nil|[A-Z]\w*[a-z]\w*|to_string|to_owned|into|from|of|resolve"
    r"|dict|vec|map|string|any|interface|(?:map|list)Of|to)\b|(?<![\w:]):\w+|\w+ ?[:=](?![:=])"
)
_ASSIGNMENT = re.compile(r"(?:\w+ )*(\w+) :?= ")
_PASSES_TIME = re.compile(
    r"(?:await )?(?:print\w*!?|puts|(?:console|Console|System\.out|fmt)\.\w+|(?:self\.|this\.)?_?log\w*\.\w+"
    r"|(?:\w+\.)?(?:[sS]leep|[dD]elay)|new Promise(?=.*setTimeout))[( ]|_ = \w+$"
)


def is_canned(body: list[str], remarks: str, *, takes_input: bool) -> bool:
    """`body` has the statements with their strings emptied, and `remarks` the comments around them."""
    answer = _answer(body)
    if not _DATA.match(answer) or _DOES_WORK.search(answer):
        return False
    if re.search(PRETENDS, remarks):
        return True
    # A record that is put together from variables may be all that is needed.
    is_fixed = not re.search(r"\b[a-zA-Z_]", _NOT_VARIABLE.sub("", answer))
    return is_fixed and bool(_LATER.search(remarks)) and (takes_input or bool(_WORK_MISSING.search(remarks)))


def _answer(body: list[str]) -> str:
    """What it gives back, if it does nothing else but log and wait."""
    work = [each for each in body if not _PASSES_TIME.match(each)]
    if len(work) == 2 and (given := _ASSIGNMENT.match(work[0])):
        return work[0][given.end() :] if re.fullmatch(rf"(?:return )?{given[1]};?", work[1]) else ""
    return work[0] if len(work) == 1 else ""

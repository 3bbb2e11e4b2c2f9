"""The set phrases for "formatting only", "a pure move" and "no behaviour change".

They are searched for in a sentence's plain text, which has `_` for each name, path or quotation.
"""

from __future__ import annotations

import re

from sayso.claim import Edit

_EDITS: dict[Edit, str] = {
    "formatting": r"(?:re-?)?format(?:s|ting|ted|ter)?|white ?space|(?:re-?)?indent(?:ation|ed|s)"
    r"|line[- ](?:wrapping|breaks|endings)|styl(?:e|istic)|cosmetic",
    "comments": r"(?:doc[- ]?)?comments?|docstrings?",
    "moves": r"mov(?:e[sd]?|ing|ement)|motion|relocat(?:ion|e[sd])",
    "renames": r"renam(?:e[sd]?|ing)|naming",
}
_EDIT = rf"(?:code |file )?(?:{'|'.join(_EDITS.values())})"
_EDIT_LIST = rf"{_EDIT}(?:(?: ?[/+&,] ?|,?-? (?:and|or) ){_EDIT}){{0,4}}"
_CHANGE = (
    r"(?:changes?|updates?|pr|pull request|fix(?:es)?|diff|edits?|commit|patch|pass|clean-?up|refactor\w*)"
)
THE_CHANGE = (
    rf"(?:(?:this|these|the|all(?: the)?)(?: {_CHANGE})?|changes|it|i|we|there|everything|(?:the )?code)"
)
_TOUCHES = r"(?:change[sd]|touche[sd]|affects|updates|fixes|edits|adjusts|adds)"
_BEHAVIOUR = r"(?:behaviou?r(?:al)?|functional(?:ity)?|logic(?:al)?|semantics?)"
_WHICH = r"(?:(?:any|all|the|its|intended|runtime|observable|existing|actual|external|user-\w+|functional) )*"
_ITS_BEHAVIOUR = _WHICH + _BEHAVIOUR

# A phrase is a whole clause: it may have a subject and name files, and no other words may limit it.
_START = (
    r"(?:^\W*|[,;:(—] ?|\b(?:and|with|so) )"
    rf"(?:(?:{THE_CHANGE}|_)(?: here)?"
    r"(?: (?:is|are|was|were|has|have|makes?|made|contains?|introduces?)|'s)? )?"
    r"(?:an? )?"
)
_END = (
    r"(?: (?:in|to|of|for|across) (?:the )?_(?:,? (?:and )?_)*| in this (?:pr|change|pull request))?"
    r"(?= ?(?:$|[.,;:)(—!]|(?:and|with|without|so|via|using|by|from running)\b))"
)

_ONLY_EDITS = (
    # Whitespace changes only.
    rf"(?:(?:purely|just) )?{_EDIT_LIST}(?: {_CHANGE})?[- ]only(?: {_CHANGE})?",
    # A pure move. Only the comments were changed.
    rf"(?:pure(?:ly)?|only|just|strictly|straight|nothing but|limited to) "
    rf"(?:an? |the |mechanical )*{_EDIT_LIST}"
    rf"(?: {_CHANGE}| (?:the )?(?:code|files)"
    rf"| (?:(?:was|were|is|are|has|have) )?(?:changed|touched|added|differs?))?",
    # This only touches comments.
    rf"(?:only {_TOUCHES}|{_TOUCHES} only|{_TOUCHES} nothing but) (?:the )?{_EDIT_LIST}",
    # No changes other than formatting.
    rf"(?:no changes|nothing change[sd]) (?:other than|beyond|besides|except|apart from) {_EDIT_LIST}",
    # The code was moved, not changed.
    r"moved, not (?:changed|edited|modified|rewritten)",
)
# These go on to say what was moved, and where to.
_ONLY_OF_SOMETHING = (
    # This only moves `a` to `b`.
    rf"^\W*(?:(?:this(?: {_CHANGE})?|i|we) )?(?:only|just) "
    r"(?:mov|renam|reformat|relocat)\w+ (?=_|the |code )",
    # A pure rename of `a` to `b`.
    rf"{_START}pure (?:code )?(?:move|rename) (?=of|from|to|into)",
    # Renamed `a` to `b`; nothing else changed.
    r"^\W*(?:(?:this \w+|i|we) )?(?:mov|renam|reformat)\w+ [^;]{1,80}?[,;—] ?(?:and |with )?"
    r"(?:nothing else|no other changes)(?: change[sd])?\W*$",
)
_SAME_BEHAVIOUR = (
    # No functional changes intended.
    rf"(?:no|zero) {_WHICH}(?:\w+ or )?{_BEHAVIOUR}(?:(?: or |/)\w+)?(?: code)?"
    r" (?:changes?|differences?|modifications?|impact|(?:is |was )?changed)"
    r"(?: (?:(?:is|are|was|were) )?(?:intended|expected|made|introduced))?",
    # No change in behaviour.
    rf"no (?:changes?|differences?) (?:in|to|of) {_ITS_BEHAVIOUR}",
    # The logic is unchanged.
    rf"{_ITS_BEHAVIOUR} (?:(?:is|are|remains?|stays?) )?"
    r"(?:unchanged|untouched|preserved|identical|(?:exactly )?the same)",
    # This does not change behaviour.
    rf"(?:does not|doesn't|do not|don't|did not) (?:change|alter|affect) {_ITS_BEHAVIOUR}",
    r"behaviou?r-preserving(?: \w+)?|functionally (?:identical|equivalent)|nothing functional changed",
    r"(?:pure(?:ly an?)?|no-op) refactor(?:ing)?|refactor(?:ing)?[- ]only|non-?functional change|nfc",
)
_WITHOUT_CHANGING = rf" without (?:changing|altering|any change (?:in|to)) {_ITS_BEHAVIOUR}"
_VERBATIM = (
    r"\bmove[sd]?\b[^.;]{0,80}?\b"
    r"(?:verbatim|unchanged|as[- ]is|(?:without(?: any)?|with no) (?:changes|edits|modification))"
)

# The long patterns are compiled only for a sentence that has their words.


def only_edits(text: str) -> re.Match[str] | None:
    if not (
        re.search(r"only|pure|just|noth|limited|no |not |strictly|straight", text) and re.search(_EDIT, text)
    ):
        return None
    clause = rf"{_START}(?P<edits>{'|'.join(_ONLY_EDITS)}){_END}"
    return re.search(clause, text) or re.search(f"(?P<of_something>{'|'.join(_ONLY_OF_SOMETHING)})", text)


def edits_in(words: str) -> tuple[Edit, ...]:
    return tuple(edit for edit, pattern in _EDITS.items() if re.search(rf"\b(?:{pattern})\b", words))


def same_behaviour(text: str) -> re.Match[str] | None:
    if not re.search("behav|functional|logic|semantic|refactor|nfc", text):
        return None
    return re.search(rf"(?:{_START}(?:{'|'.join(_SAME_BEHAVIOUR)})|{_WITHOUT_CHANGING}){_END}", text)


def moved_verbatim(text: str) -> bool:
    return "move" in text and bool(re.search(_VERBATIM, text))

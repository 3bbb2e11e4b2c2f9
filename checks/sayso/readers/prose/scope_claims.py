"""What the author says the change leaves alone: "docs only", "no changes to `x`", "no new dependencies"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from sayso import claim
from sayso.readers.prose import patterns as p
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.clauses import Phrase, clauses, groups
from sayso.readers.prose.lexer import Sentence, Word
from sayso.readers.prose.patterns import Parse

_AREA = "|".join(sorted(v.AREAS, key=len, reverse=True))
_AREA_LIST = rf"(?:{_AREA})(?:(?: ?[/+&,] ?|-? and )(?:{_AREA}))*"
_CHANGE = r"(?:changes?|updates?|pr|pull request|fix|diff|edits?)"
_TOUCHED = r"(?:changed|touched|modified|edited)"
# Each is a whole statement: it opens a clause, and nothing after it narrows it.
_OPENS = (
    r"(?:^\W*|[,;:(—] ?|\b(?:and|with|there (?:are|were|is)|(?:this|it) (?:\w+ )?(?:is|has|makes|contains)) )"
)
_CLOSES = r"(?= ?(?:$|[.,;:)(—!]|(?:and|with no|so|in this (?:pr|change))\b))"
_AREA_ONLY = re.compile(rf"{_OPENS}(?:an? |purely )*({_AREA_LIST})[- ]only(?: {_CHANGE})?{_CLOSES}")
_ONE_OF = re.compile(r"-only,? or\b")  # A template's choices: "docs-only, test-only, or a refactor".
_NO_CODE = re.compile(
    rf"{_OPENS}no (?:source |production |runtime |application )?code "
    rf"(?:{_CHANGE}|(?:(?:was|is|has been) )?{_TOUCHED}){_CLOSES}"
)
_NO_DEPENDENCIES = re.compile(
    rf"(?:{_OPENS}no|\b(?:adds?|added|introduces?|requires?) no|(?:not|n't) (?:add|introduce)(?: any)?) "
    rf"(?:new |additional |extra )+(?P<some>\w+ )?dep(?:s|endenc(?:y|ies))"
    rf"(?: (?:(?:are|were|is|was) )?(?:added|introduced|required|needed))?{_CLOSES}"
)
_NOT_TOUCHED = re.compile(
    r"^(?:(?:i|we|this(?: \w+)?) )?(?:(?:did|do|does|have)(?: not|n't) (?:change|touch|modif|edit)\w*"
    r"|(?:there (?:are|were) |made |makes )?no (?:changes?|edits?|modifications?)"
    r"(?: (?:were|are))?(?: made)? (?:to|in))$"
)
_UNCHANGED = re.compile(
    rf"^(?:(?:is|are|was|were|remains?|stays?) )?(?:left )?"
    rf"(?:unchanged|untouched|unmodified|alone|as[- ]is|as it was|not {_TOUCHED})\.?$"
    rf"|^(?:is|was)n't {_TOUCHED}$|^(?:is|remains) (?:exactly )?(?:same as before|identical to before)$"
    r"|^(?:did not|didn't|has not|hasn't|does not|doesn't) changed?$|^(?:stays?|remains?) same$"
)
_BEFORE_UNCHANGED = ("", "left", "leaves", "kept", "implementation of", "body of")
_LEFT = ("unchanged", "untouched", "unmodified")


def read_scope(sentence: Sentence, cut: list[list[Word]]) -> Iterator[Parse]:
    if not v.UNCERTAIN.search(sentence.plain):
        yield from _stock_phrases(sentence.plain)
        for part in cut:
            yield from _only(part)
            yield from (Parse(claim.Untouched(path.text), p.UNTOUCHED) for path in _untouched(part))
            yield from _unchanged_names(part)


def _stock_phrases(text: str) -> Iterator[Parse]:
    if "only" in text and not _ONE_OF.search(text) and (match := _AREA_ONLY.search(text)):
        areas = dict.fromkeys(v.AREAS[word] for word in re.findall(r"\w+", match[1]) if word in v.AREAS)
        # As in "Deployment: docs only", and in "Tests only:" above a list.
        in_part = re.search(r"\w", text[: match.start()]) or text.rstrip().endswith(":")
        yield Parse(claim.Only(areas=tuple(areas)), p.SCOPE_IN_PART if in_part else p.AREA_ONLY)
    elif " code " in text and (match := _NO_CODE.search(text)):
        # "It then works with no code change" says what users will not have to do.
        yield Parse(claim.Only(), p.SCOPE_IN_PART if match[0].startswith("with") else p.NO_CODE)
    if "dep" in text and (match := _NO_DEPENDENCIES.search(text)):
        yield Parse(claim.NoNewDependencies(), p.SCOPE_IN_PART if match["some"] else p.NO_DEPENDENCIES)


def _only(part: list[Word]) -> Iterator[Parse]:
    for clause in clauses(part):
        phrases = clause.objects
        only = clause.only or (phrases and phrases[0].keys[0] == "only")
        if not only or clause.action != "change" or len(clause.groups) > 1 or not phrases:
            continue
        files = tuple(phrase.head.text for phrase in phrases if phrase.head and phrase.head.is_path)
        areas = tuple(v.AREAS[phrase.keys[-1]] for phrase in phrases if _is_area(phrase))
        if len(files) + len(areas) == len(phrases):
            by_author = clause.subject == "author" or clause.form == "past"
            yield Parse(claim.Only(files, areas), p.FILES_ONLY if by_author else p.SCOPE_IN_PART)


def _is_area(phrase: Phrase) -> bool:
    return phrase.keys[-1] in v.AREAS and set(phrase.keys[:-1]) <= {"only", "the"}


def _unchanged_names(part: list[Word]) -> Iterator[Parse]:
    """As `_untouched`, of each statement in the part: "the `a` helper in `a.py` is unchanged, so …"."""
    if not any(word.kind == "name" for word in part):
        return
    statements: list[list[Word]] = [[]]
    for word in part:
        last = statements[-1][-1] if statements[-1] else None
        if word.key in ("so", "but", "while") or (
            word.key in (",", "and", "(") and last and last.key in _LEFT
        ):
            statements.append([])
        elif not (last and last.kind == "name" and word.key in v.SYMBOL_NOUNS | {"itself"}):
            statements[-1].append(word)
    for words in statements:
        at = next((at for at, (a, b) in enumerate(pairwise(words)) if a.key == "in" and b.is_path), None)
        file, rest = (None, words) if at is None else (words[at + 1].text, words[:at] + words[at + 2 :])
        for name in _untouched(rest, lambda word: word.kind == "name"):
            if name.is_surely_code and not name.text.startswith("-"):
                yield Parse(claim.SymbolUnchanged(name.text, file), p.NAME_UNCHANGED)


def _untouched(part: list[Word], wanted: Callable[[Word], bool] = lambda word: word.is_path) -> list[Word]:
    """The files, where the part is nothing but a list of them and words that say that they did not change."""
    paths = [index for index, word in enumerate(part) if wanted(word)]
    if not paths:
        return []
    before, listed, after = part[: paths[0]], part[paths[0] : paths[-1] + 1], part[paths[-1] + 1 :]
    lead, tail = (
        " ".join(w.key or "_" for w in words if w.key not in (".", "the")) for words in (before, after)
    )
    denied = not tail and ("no" in lead or "n't" in lead) and _NOT_TOUCHED.match(lead)
    said = denied or (lead in _BEFORE_UNCHANGED and _UNCHANGED.match(tail))
    phrases = [phrase for group in groups(listed)[0] for phrase in group.phrases]
    simple = len(phrases) == len(paths) and all(len(phrase.words) == 1 for phrase in phrases)
    return [part[index] for index in paths] if said and simple else []

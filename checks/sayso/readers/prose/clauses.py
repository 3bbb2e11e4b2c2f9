"""The grammar: who did what to which thing.

    sentence = part {(":" | ";" | "—" | "|") part}
    part     = [purpose ","] [subject] {adverb} (verb | "new") group {preposition group} [rest] {"and" ...}
             | group ("was" | "were" | "has been") verb {preposition group} [rest]
    group    = phrase {("," | "and") phrase}
    phrase   = word {word} ["(" aside ")"]

A verb counts only where it leads its clause. That alone rules out negation, the future and most accounts of
what a program does, since all of those put other words first.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.lexer import Word

Subject = Literal["author", "pronoun", "implied"]

_MOST_GROUPS = 12  # Prepositions in one clause; later ones are too far from the verb to mean anything.
_LONGEST_PHRASE = 6
_SUBJECTS: dict[tuple[str, ...], Subject] = {
    **dict.fromkeys((*v.AUTHORS, *v.THIS_CHANGE), "author"),
    **dict.fromkeys(v.PRONOUNS, "pronoun"),
}


class Phrase(Struct, dict=True):
    """Its properties are kept, since each of its words may ask for them."""

    words: list[Word]
    aside: list[Word]

    @cached_property
    def keys(self) -> list[str]:
        return [word.key for word in self.words]

    @cached_property
    def things(self) -> list[Word]:
        return [word for word in self.words if word.is_thing]

    @cached_property
    def head(self) -> Word | None:
        """The thing that the phrase is: `x` in "a new `x` helper", but not in "`x` support"."""
        things = self.things
        if not things:
            return None
        after = self.words[self.words.index(things[-1]) + 1 :]
        if after and any(word.key in v.NUMBERS or word.kind == "number" for word in self.words):
            return None  # "two new `Error` variants"
        between = self.words[self.words.index(things[0]) : len(self.words) - len(after)]
        if any(word.key.endswith(("s", "ly")) for word in between):
            return None  # A clause with a verb that we do not know: "new `a` also surfaces `b`".
        if things[-1].is_path and len(self.words) - len(after) > _LONGEST_PHRASE:
            return None  # It is the object of some verb that we do not know.
        nouns = v.FILE_NOUNS if things[-1].is_path else v.SYMBOL_NOUNS | v.DEPENDENCY_NOUNS
        return things[-1] if not after or (len(after) <= 3 and after[-1].key in nouns - {"tests"}) else None

    @cached_property
    def may_be_a_clause(self) -> bool:
        """After "and", a phrase can hide a verb: "verify `a.py`", "callers pass `x`", "`a.py` now works"."""
        for before, word in pairwise(self.words):
            inflected = word.key.endswith(("s", "ed")) and word.key not in v.BEFORE_A_NAME
            if word.key in v.FINITE or (before.is_thing and (inflected or word.key in v.BEFORE_A_VERB)):
                return True
            if word.is_thing and before.kind == "word" and before.key not in v.BEFORE_A_NAME:
                bare = word.is_path and self.keys[0] not in v.DETERMINERS
                if bare or (before.key.endswith("s") and "'" not in before.key):
                    return True
        return False


class Group(Struct, frozen=True):
    preposition: str  # Empty for the verb's own objects.
    phrases: list[Phrase]


class Clause(Struct, frozen=True):
    action: v.Action
    verb: str
    form: v.Form
    subject: Subject
    only: bool
    groups: list[Group]
    passive: bool = False

    @property
    def objects(self) -> list[Phrase]:
        return self.groups[0].phrases

    def after(self, *prepositions: str) -> list[Phrase]:
        return next((group.phrases for group in self.groups[1:] if group.preposition in prepositions), [])


def parts(words: list[Word]) -> list[list[Word]]:
    """The sentence, cut at separators outside brackets, without marks such as emoji at the start."""
    found: list[list[Word]] = [[]]
    depth = 0
    for word in words:
        depth = max(0, depth + (word.key == "(") - (word.key == ")"))
        if word.key in v.SEPARATORS and not depth:
            found.append([])
        elif found[-1] or word.kind != "mark" or word.key == "(":
            found[-1].append(word)
    return [part for part in found if part]


def statements_of(words: list[Word]) -> list[list[Word]]:
    """The sentence, cut after each semicolon, which ends the reach of words such as "unlike" and "see"."""
    ends = [at + 1 for at, word in enumerate(words[:-1]) if word.key == ";"]
    return [words[start:end] for start, end in pairwise([0, *ends, len(words)]) if start < end]


def clauses(part: list[Word]) -> Iterator[Clause]:
    subject, start = _subject(part)
    start, only = _past_adverbs(part, start)
    if not _leads(part, start) and not _is_unknown_verb(part, start, subject):
        yield from _passive(part)
        return
    form = _verb(part[start])[1]
    ends = [at for at in _outside_brackets(part) if at > start + 1 and _joins(part, at, form)]
    for end in (*ends, len(part)):
        if start < end:
            action, _ = _verb(part[start])
            found, whole = groups(part[start + 1 : end])
            if action != "unknown":
                yield Clause(action, part[start].key, form, subject, only, found)
            if not whole and form != "past":  # "Adds `x`, which reads a and removes b": b is the work of `x`.
                return
        start = _past_adverbs(part, end + 1)[0]


def groups(words: list[Word]) -> tuple[list[Group], bool]:
    """The objects and what is attached to them, and whether that is all of `words`."""
    found = [Group("", [Phrase([], [])])]
    depth, whole = 0, True
    for index, word in enumerate(words):
        phrase = found[-1].phrases[-1]
        if depth or word.key == "(":
            depth += (word.key == "(") - (word.key == ")")
            phrase.aside.append(word)
        elif _ends_objects(words, index) or len(found) > _MOST_GROUPS:
            whole = False
            break
        elif word.key in v.PREPOSITIONS:
            found.append(Group(word.key, [Phrase([], [])]))
        elif word.key in v.CONJUNCTIONS:
            found[-1].phrases.append(Phrase([], []))
        elif word.key not in v.ENDINGS and not (index == 0 and word.key in v.PARTICLES):
            phrase.words.append(word)
    return [Group(group.preposition, [p for p in group.phrases if p.words]) for group in found], whole


def _ends_objects(words: list[Word], index: int) -> bool:
    word, following = words[index], words[index + 1 : index + 2]
    if word.key in v.SUBORDINATORS:
        return not (index > 0 and words[index - 1].key == "the")  # "the following files"
    if index and words[index - 1].key in v.CONJUNCTIONS and _is_another_verb(word, following):
        return True
    if word.key == "to":  # An infinitive, as in "to match `x`".
        plain_word = following and following[0].kind == "word" and following[0].key.isalpha()
        return bool(plain_word) and following[0].key not in v.DETERMINERS | v.VALUE_WORDS | v.CI_NOUNS
    # A participle, as in "a test covering `x`".
    opens = following and (following[0].is_thing or following[0].key in v.DETERMINERS)
    opens = opens or (following and following[0].kind == "number")
    opens = opens or (index > 0 and words[index - 1].key in ("file", "files"))
    return bool(opens and word.key.endswith("ing") and word.key not in v.ADJECTIVES)


def _is_another_verb(word: Word, following: list[Word]) -> bool:
    """As in "removed `a` and kept `b`", and in "removed `a` and set `b`"."""
    is_verb = word.key in v.IDLE or (word.key in v.VERBS and word.key not in v.SYMBOL_NOUNS)
    return is_verb and any(each.is_thing or each.key in v.DETERMINERS for each in following)


def _subject(part: list[Word]) -> tuple[Subject, int]:
    start = _past_adverbs(part, 0)[0]
    if named := _subject_at(part, start):
        return named
    comma = next((at for at in _outside_brackets(part) if part[at].key == ","), 0)
    if comma > start and part[start].key in v.OPENINGS:  # "To fix this, I added ..."
        named = _subject_at(part, _past_adverbs(part, comma)[0])
    return named if named and named[0] == "author" else ("implied", 0)


def _subject_at(part: list[Word], start: int) -> tuple[Subject, int] | None:
    for length in (3, 2, 1):
        keys, end = tuple(word.key for word in part[start : start + length]), start + length
        if subject := _SUBJECTS.get(keys):
            # In "this update adds a flag", "update" is a noun: as the verb, it would end in "s".
            has_noun = keys == ("this",) and end < len(part) and _verb(part[end])[1] == "base"
            return subject, end + has_noun
    return None


def _is_unknown_verb(words: list[Word], at: int, subject: Subject) -> bool:
    """As in "I verified it and added a test", and in "This assigns the field and adds a test"."""
    key = words[at].key if at < len(words) and subject != "implied" else ""
    if key.endswith("s"):
        return key not in v.FINITE and words[at - 1].key != "it"
    return subject == "author" and key.endswith("ed") and key not in v.UNDONE


def _past_adverbs(words: list[Word], start: int) -> tuple[int, bool]:
    end = start
    while end < len(words) and (words[end].key in v.ADVERBS or words[end].key in (",", "and")):
        end += 1
    return end, any(word.key == "only" for word in words[start:end])


def _verb(word: Word) -> tuple[v.Action, v.Form]:
    if word.key == "new":
        return "add", "past"
    return v.VERBS.get(
        word.key.partition("/")[0], ("unknown", "past" if word.key.endswith("ed") else "third")
    )


def _leads(words: list[Word], at: int) -> bool:
    """A verb, and not a noun spelled like one, as in "Changes are ..." or "Updates to ..."."""
    if at >= len(words) or not (words[at].key == "new" or words[at].key.partition("/")[0] in v.VERBS):
        return False
    return not any(word.key in v.FINITE for word in _first_phrase(words[at + 1 : at + 6]))


def _first_phrase(words: list[Word]) -> Iterator[Word]:
    for word in words:
        if word.key in v.SUBORDINATORS or word.kind == "mark":
            return
        yield word


def _joins(words: list[Word], at: int, form: v.Form) -> bool:
    """Whether another verb of the same subject follows the conjunction at `at`."""
    if words[at].key not in (",", "and") or words[at - 1].key == ",":
        return False
    start = _past_adverbs(words[at : at + 5], 1)[0] + at
    if _leads(words, start):
        return words[start].key != "new" and _verb(words[start])[1] == form
    # A verb that we do not know, as in "and rewires `x`", still ends the reach of the one before it.
    verb, following = words[start : start + 1], words[start + 1 : start + 2]
    if not following or form == "base" or verb[0].key in v.ADJECTIVES | v.DETERMINERS | v.PREPOSITIONS:
        return False
    fits = verb[0].key.endswith("ed" if form == "past" else "s") and verb[0].key not in v.SYMBOL_PLURALS
    return fits and (following[0].is_thing or following[0].key in v.DETERMINERS)


def _outside_brackets(words: list[Word]) -> Iterator[int]:
    depth = 0
    for index, word in enumerate(words):
        depth = max(0, depth + (word.key == "(") - (word.key == ")"))
        if not depth:
            yield index


def _passive(part: list[Word]) -> Iterator[Clause]:
    at = next((index for index in _outside_brackets(part) if part[index].key in v.PASSIVE), 0)
    verb = _past_adverbs(part, at + 1)[0]
    if not at:  # In a note the auxiliary is left out: "`a.py` updated to match".
        at = verb = next((index for index, word in enumerate(part) if word.key in v.BARE_PASSIVE), 0)
        if any(word.key not in v.PREPOSITIONS | {".", "accordingly"} for word in part[at + 1 : at + 2]):
            return
    if not at or verb >= len(part) or part[verb].key not in v.PAST:
        return
    before, whole = groups([word for word in part[:at] if word.key not in ("has", "have", "also")])
    if whole and all(group.preposition == "in" for group in before[1:]):
        form: v.Form = (
            "third" if part[at].key in ("is", "are") and part[verb].key not in v.REWORKED else "past"
        )  # "is created" tells of behaviour.
        action, after = v.VERBS[part[verb].key][0], groups(part[verb + 1 :])[0][1:]
        yield Clause(action, part[verb].key, form, "pronoun", part[0].key == "only", [*before, *after], True)

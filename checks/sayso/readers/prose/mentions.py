"""Names and paths that the description uses in passing.

One that the repository lacks is only shown to the reviewer. But the pull request's history can show that it
is stale, and a description none of whose names is in the diff is about some other change.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from msgspec.structs import replace

from sayso import claim
from sayso.claim import Claim, Reading, Statement
from sayso.evidence.change.filenames import is_media, looks_like_file
from sayso.evidence.change.spelling import core, is_distinct
from sayso.readers.prose import patterns as p
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.candidate import Candidate
from sayso.readers.prose.clauses import clauses, parts, statements_of
from sayso.readers.prose.doubts import tells_of_a_release
from sayso.readers.prose.lexer import Sentence, Word
from sayso.readers.prose.passages import Passage

_PRESENT = (claim.Created, claim.Modified, claim.SymbolAdded, claim.SymbolChanged, claim.SymbolUsed)
_TAKING_AWAY = ("remove", "rename", "replace", "move")
_SUCCEEDED_BY = (("replace", "with"), ("rename", "to"))
_FEWEST_NAMES = 3
_FEWEST_WORDS = 2
_NEAR = 4  # Words.
_REACH = 10  # Words before a name that may bring it.


def may_be_elsewhere(sentence: Sentence) -> bool:
    """It cites other work or weighs a possibility, so its names need not be in this change."""
    return bool(re.search(r"#\d|https?://", sentence.text) or v.MODALS.search(sentence.plain))


class Mentions:
    def __init__(self) -> None:
        self._passing: dict[str, Statement[Claim]] = {}
        self._brought: dict[str, Statement[Claim]] = {}  # They take the place of something that goes.
        self._every: dict[str, None] = {}
        self._ours: set[str] = set()
        self._disowned: set[str] = set()  # The author says somewhere that these are not, or no longer, there.
        self._removed: set[str] = set()
        self._superseded: set[str] = set()
        self._denied: set[str] = set()  # After "not" or the like, or just before it.
        self._context: set[str] = set()  # Said to be as they were, so the diff need not have them.
        self._title = ""

    def note_history(self, sentence: Sentence) -> None:
        """Any section, such as one on a round of review, may tell that a name has since gone."""
        self._superseded.update(_after(v.SUPERSEDING, sentence))
        keys = [word.key for word in sentence.words]
        if keys[0] in v.AFTERTHOUGHTS and keys[1:2] == [":"]:  # Written in haste, so without backticks.
            self._superseded.update(key for verb, key in pairwise(keys) if verb in v.REMOVING)
        for first, *rest in parts(sentence.words):
            alone = first.kind == "name" and rest and not any(word.is_thing for word in rest)
            if alone and v.SAID_GONE.search(Sentence("", rest).plain):
                self._superseded.add(_bare(first.text))

    def note(self, sentence: Sentence, passage: Passage, quote: str, found: list[Candidate]) -> None:
        self._title += quote if passage.shape == "title" else ""
        self._removed.update(_bare(name) for each in found for name in _taken_away(each.claim))
        things = [
            (at, word) for at, word in enumerate(sentence.words) if word.is_thing and word.is_surely_code
        ]
        if not things:
            return
        names = [word.text for _, word in things]
        self._every |= dict.fromkeys(names)
        self._context.update(names if v.UNAFFECTED.search(sentence.plain) else ())
        self._removed.update(_after(v.REMOVING, sentence))
        denial = next((at for at, word in enumerate(sentence.words) if word.key in v.DENYING), None)
        self._denied.update(word.text for at, word in things if denial is not None and denial < at + _NEAR)
        absent = set(said_absent(sentence, passage))
        self._disowned |= {_bare(word.text) for at, word in things if at in absent} - _edited(sentence, found)
        if not may_be_elsewhere(sentence):
            self._note_present([at for at, _ in things if at not in absent], sentence, passage, quote)
            for word in _brought(sentence, passage):
                said = Statement(
                    claim.SymbolUsed(word.text), "prose", quote, "aside", pattern=p.NAME_BROUGHT.name
                )
                self._brought.setdefault(word.text, said)

    def _note_present(self, places: list[int], sentence: Sentence, passage: Passage, quote: str) -> None:
        reading: Reading = "mention" if _tells_of_work(sentence, passage) else "aside"
        # The story of a fault names other people's errors.
        of_a_fault = reading == "aside" and passage.shape == "paragraph" and v.FAULTS.search(sentence.plain)
        # What follows "to prevent" is the fault, and not the work.
        averted = next(
            (at for at, w in enumerate(sentence.words) if w.key in v.AVERTING), len(sentence.words)
        )
        for at in places:
            word = sentence.words[at]
            if _is_of_the_change(word, passage) and not _is_anothers(sentence.words, at):
                self._ours.add(word.text)
                if word.kind == "file" or not (of_a_fault or _may_be_no_code(sentence.words, at)):
                    self._mention(word, quote, "aside" if at > averted else reading)

    def _mention(self, word: Word, quote: str, reading: Reading) -> None:
        first = self._passing.get(word.text)
        if not first or (first.reading, reading) == ("aside", "mention"):
            pattern = p.FILE_ANYWHERE if word.kind == "file" else p.NAME_ANYWHERE
            said = claim.SymbolUsed(word.text)
            self._passing[word.text] = Statement(said, "prose", quote, reading, pattern=pattern.name)

    def added_to(self, statements: list[Statement[Claim]]) -> Iterator[Statement[Claim]]:
        """The statements that the rest of the description does not take back, and then the mentions."""
        for statement in (*statements, *self._passing.values()):
            if not isinstance(statement.claim, _PRESENT):
                yield statement
            elif not self._is_taken_back(statement):
                is_history = _bare(statement.claim.subject) in self._superseded
                yield replace(statement, reading="aside") if is_history else statement
        yield from (each for name, each in self._brought.items() if _bare(name) not in self._removed)
        yield from self._about()

    def still_there(self, terms: list[Statement[claim.SymbolUsed]]) -> Iterator[Statement[claim.SymbolUsed]]:
        """Those that no sentence says are gone."""
        gone = self._disowned | self._removed | self._superseded
        return (each for each in terms if _bare(each.claim.name) not in gone)

    def _is_taken_back(self, statement: Statement[Claim]) -> bool:
        name = _bare(statement.claim.subject)
        if statement.is_mention and isinstance(statement.claim, claim.Modified):
            # A file that "was wrong", or that something was moved out of, should still be in the diff.
            return name in self._removed or (name in self._disowned and name in self._denied)
        return name in (self._disowned if statement.in_passing else self._removed)

    def _about(self) -> Iterator[Statement[Claim]]:
        """That the diff has something to do with the names and the title."""
        names = tuple(filter(_is_telling, self._every))
        ours = self._ours - self._context
        own = {name if "/" in name else core(name) for name in names if name in ours}
        words = re.findall("[a-z]{4,}", self._title.lower())
        telling = tuple(word for word in words if word not in v.VERBS and word not in v.ENGLISH)
        said = claim.About(names, telling)
        if tells_of_a_release(self._title):
            return
        if self._title and len(names) >= _FEWEST_NAMES and len(own) >= _FEWEST_NAMES - 1:
            yield Statement(said, "prose", self._title, "implied", pattern=p.ALL_NAMES.name)
        elif own and len(telling) >= _FEWEST_WORDS:
            yield Statement(said, "prose", self._title, "mention", pattern=p.FEW_NAMES.name)


def _after(keys: frozenset[str], sentence: Sentence) -> Iterator[str]:
    """The names and paths that come straight after one of these words."""
    pairs = pairwise(sentence.words)
    return (
        _bare(word.text) for lead, word in pairs if lead.key in keys and word.is_thing and word.is_surely_code
    )


def _brought(sentence: Sentence, passage: Passage) -> Iterator[Word]:
    """As in "it was slow, so I added `x`" and "replaced the old loop with `x`"."""
    words = sentence.words
    # What a round of review brought is still part of this change.
    if v.ELSEWHERE.search(v.REVIEW.sub("", sentence.plain)) or any(word.key in v.ASIDES for word in words):
        return
    for at, word in enumerate(words):
        before = words[max(0, at - _REACH) : at]
        is_name = before and word.kind == "name" and _is_of_the_change(word, passage)
        stays = is_name and v.DENYING.isdisjoint(each.key for each in before) and not _gives_way(words, at)
        if stays and v.BRINGING.search(Sentence("", before).plain):
            yield word


def said_absent(sentence: Sentence, passage: Passage) -> Iterator[int]:
    """The places of the words that the change is said not to have, or to have no longer."""
    elsewhere = v.ELSEWHERE.search(sentence.plain) or v.TAKES_AWAY.search(passage.lead[-200:].lower())
    start = 0
    for words in statements_of(sentence.words):
        distant = bool(elsewhere or v.SAID_GONE.search(Sentence("", words).plain))
        going = None  # The verb that takes away whatever is named here.
        for index, word in enumerate(words):
            distant = distant or word.key in v.DISTANCING
            if v.action_of(word.key) in _TAKING_AWAY:
                going = v.action_of(word.key)
            elif (going, word.key) in _SUCCEEDED_BY:
                going = None
            if distant or going or ((word.is_thing or word.kind == "version") and _gives_way(words, index)):
                yield start + index
        start += len(words)


def _edited(sentence: Sentence, found: list[Candidate]) -> set[str]:
    """What is taken out of a file, or renamed in it, leaves the file there."""
    if any(word.key in v.DISTANCING for word in sentence.words):
        return set()
    return {each.claim.file for each in found if isinstance(each.claim, claim.Modified)}


def _gives_way(words: list[Word], index: int) -> bool:
    """As in "`a` was removed", and in "rename `a` to `b`, and `c` to `d`"."""
    later = [word.key for word in words[index + 1 : index + 5]]
    joined = [*takewhile(lambda word: word.key in v.CONJUNCTIONS, words[index + 1 : index + 3])]
    verb = words[index + 1 + len(joined) : index + 3 + len(joined)]
    if joined and len(verb) == 2 and verb[0].key in v.PAST and verb[1].is_thing:
        return False  # In "`a`, and removed `b`", the verb has an object of its own.
    renamed = later[:1] == ["to"] and any(v.action_of(word.key) == "rename" for word in words[:index])
    return renamed or not v.GONE.isdisjoint(later)


def _is_of_the_change(word: Word, passage: Passage) -> bool:
    if passage.stance == "testing":  # Inputs, tools and other projects are named here too.
        return word.coded and "test" in word.text.lower()
    return passage.stance != "background" and (word.coded or word.kind == "file")


def _tells_of_work(sentence: Sentence, passage: Passage) -> bool:
    """Whether it opens with a verb, or is an item in a list of changes that opens with a name."""
    first = sentence.words[0]
    if passage.shape == "item" and (first.is_thing or first.key.endswith(("s", "ed"))):
        return passage.stance == "changes" or not first.is_thing
    return passage.shape != "row" and any(any(clauses(part)) for part in parts(sentence.words))


def _may_be_no_code(words: list[Word], index: int) -> bool:
    """With no noun such as "job" after it, `two-words` is as often a branch, a machine or a tool."""
    name, following = words[index].text, (word.key for word in words[index + 1 : index + 2])
    return "-" in core(name) and not name.startswith("--") and v.SYMBOL_NOUNS.isdisjoint(following)


def _is_anothers(words: list[Word], index: int) -> bool:
    """As in "Django's `Model`" and "the `cmp_owned` warning"."""
    owner = words[index - 1].text if index else ""
    is_owned = owner[:1].isupper() and owner.endswith(("'s", "’s"))
    return is_owned or any(word.key in v.DIAGNOSTICS for word in words[index + 1 : index + 2])


def _is_telling(name: str) -> bool:
    if looks_like_file(name):
        return not is_media(name)  # A recording is attached to the description, not committed.
    return is_distinct(core(name)) and not name.startswith("/")


def _taken_away(said: Claim) -> list[str]:
    match said:
        case claim.Renamed(old) | claim.SymbolRenamed(old) | claim.Deleted(old) | claim.SymbolRemoved(old):
            return [old]
    return []


def _bare(name: str) -> str:
    return name.removesuffix("()")

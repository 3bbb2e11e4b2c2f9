"""What the author says of the edits as a whole: "formatting only", "a pure move", "no behaviour change".

Such words often speak of one file or commit. They are taken for the whole change only where nothing around
them narrows them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.claim import SameBehaviour, SameCode, SymbolUnchanged
from sayso.evidence.change.filenames import is_code
from sayso.readers.prose import patterns as p
from sayso.readers.prose import sameness_phrases as phrases
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.clauses import clauses
from sayso.readers.prose.lexer import sentences
from sayso.readers.prose.passages import stance_of
from sayso.readers.prose.patterns import Parse, Pattern
from sayso.readers.prose.surroundings import Surroundings
from sayso.words import shorten

_NEAR = 600  # Characters: the longest sentence that is read, and how far its surroundings reach.
_NARROWS = (
    r"\b(?:otherwise|rest|remaining|others?|else(?:where)?|mostly|mainly|largely|apart|aside|besides"
    r"|but|also|plus|some|part(?:ly)?|here|hunks?)\b"
)
_COMMIT = r"(?i)\bcommits?\b|\b(?=[a-f]*\d)[0-9a-f]{7,40}\b"
_EXCEPTION = r"(?i)\b(?:except\w*|the only \w+ change)\b"
_FORMATTER = (
    r"(?i)format|whitespace|indent"
    r"|\b(?:black|ruff|prettier|\w*fmt|isort|biome|dprint|spotless|rubocop|ktlint)\b"
)
# Words that tell of the same work as the phrase does, and so are no other part of the change.
_SAME_WORK = rf"{_FORMATTER}|\b(?:mov|renam|refactor|extract|split)"
_RAN_A_FORMATTER = (
    rf"(?i)\W*(?:{phrases.THE_CHANGE} )?(?:only |just )?(?:ran|runs?|appl|(?:re-?)?(?:format|indent))"
)
# "Formatting" is also what a program does to its output, and "cosmetic" and "style" how that looks.
_OF_OUTPUT = r"(?i)\b(?:output|display|messages?|logs?|logging|dates?|timestamps?|ui|render|print|currency)"
_OF_LOOKS = "styl|cosmetic"
_PLAIN_HEADING = (
    r"(?i)\W*(?:description|notes?|risks?|impact|overview|scope|review\w*|(?:low|no) risk|tl;dr)\b"
)
# After a phrase: more of what did not change, or the place where it holds.
_ADDS_NO_WORK = r"\W*(?:(?:and|with|so) )?no|\W*\w+ _\W*$"
_ONLY_NAMES = r"\W*_(?:,? (?:and )?_)*\W*"


def read_sameness(around: Surroundings) -> Iterator[Parse]:
    text = around.sentence.plain
    if len(text) > _NEAR:
        return
    edits, behaviour = phrases.only_edits(text), phrases.same_behaviour(text)
    verbatim = not edits and phrases.moved_verbatim(text)
    if not (edits or behaviour or verbatim) or v.UNCERTAIN.search(text):
        return
    said = _Sentence(around, [found for found in (edits, behaviour) if found])
    if edits:
        yield _only_edits(edits, said)
    if verbatim:
        yield from _moved_verbatim(around)
    if behaviour:
        files = said.files_named_by(behaviour)
        yield Parse(SameBehaviour(files, said.quoted if said.is_of_a_part(files) else None), p.SAME_BEHAVIOUR)


class _Sentence:
    """A sentence with its set phrases, and what the words around those say of their reach."""

    def __init__(self, around: Surroundings, found: list[re.Match[str]]) -> None:
        sentence, passage = around.sentence, around.passage
        start = max(0, passage.text.find(sentence.text))
        self._found = found
        self._sentence = sentence
        self._passage = passage
        self._title = around.account.title
        self._earlier = passage.text[:start][-_NEAR:]  # The sentences before it in its passage.
        self._nearby = passage.text[max(0, start - _NEAR) : start + 2 * _NEAR]
        self._before = sentence.plain[: min((each.start() for each in found), default=0)]
        self.after = sentence.plain[max((each.end() for each in found), default=0) :]
        self.is_an_item = passage.shape == "item"
        self.quoted = shorten(sentence.text)

    def files_named_by(self, phrase: re.Match[str]) -> tuple[str, ...]:
        """Those in the phrase, or else those that head its line or its list."""
        before, lead = self._sentence.plain[: phrase.start()], self._passage.lead
        blanks = [w for w in self._sentence.words if w.is_thing or w.kind in ("command", "opaque")]
        first = len(re.findall(r"(?<!\w)_", before))
        if "_" in phrase[0]:
            named = blanks[first : first + phrase[0].count("_")]
        elif re.fullmatch(_ONLY_NAMES, before):
            named = blanks[:first]
        elif not _has_words(before) and len(lead.split(maxsplit=3)) <= 3:
            named = [word for each in sentences(lead) for word in each.words if word.is_thing]
        else:
            named = []
        return tuple(word.text for word in named) if all(word.is_path for word in named) else ()

    def files_formatted(self) -> tuple[str, ...]:
        """The source files that were just said to be formatted."""
        told = f"{self._earlier} {self._sentence.text}"
        paths = [word for each in sentences(told) for word in each.words if word.is_path]
        are_sources = all(word.kind == "folder" or is_code(word.text) for word in paths)
        if not (are_sources and re.match(_RAN_A_FORMATTER, told)):
            return ()
        return tuple(dict.fromkeys(word.text for word in paths))

    def is_of_a_part(self, files: tuple[str, ...]) -> bool:
        """Of some part other than these files, which are compared by themselves."""
        return self._is_narrowed() or (not files and self._has_another_subject())

    def tells_of_other_work(self) -> bool:
        beside = [self._earlier, "" if re.match(_ADDS_NO_WORK, self.after) else self.after]
        return any(_has_words(text) and not re.search(_FORMATTER, text) for text in beside)

    def may_be_of_output(self) -> bool:
        return bool(re.search(_OF_OUTPUT, f"{self._title} {self._nearby}"))

    def _is_narrowed(self) -> bool:
        """As one of many boxes or rows, to a commit, by an exception, or by a word such as "otherwise"."""
        rest = self._sentence.plain
        for found in self._found:
            rest = rest.replace(found[0], " ")
        return bool(
            self._passage.ticked
            or self._passage.shape == "row"
            or re.search(_COMMIT, f"{self._passage.lead[-_NEAR:]} {self._nearby}")
            or re.search(_EXCEPTION, self._nearby)
            or re.search(_NARROWS, rest)
        )

    def _has_another_subject(self) -> bool:
        """Whether the phrase, its sentence or the line that introduces it names some part of the change."""
        lead = self._passage.lead[:_NEAR]
        says_what_moved = any(found.lastgroup == "of_something" for found in self._found)
        if any("_" in found[0] for found in self._found) and not says_what_moved:
            return not re.search(r"(?:move|rename) of", self._sentence.plain)
        if _has_words(self._before) and not re.match(_PLAIN_HEADING, self._before):
            is_a_label = self.is_an_item or " " not in self._before
            # The plain text hides `black` and its like, so the words as written are searched.
            return is_a_label or not re.search(_SAME_WORK, self._sentence.text[: len(self._before) + 10])
        if lead and lead != self._title and not re.match(_PLAIN_HEADING, lead):
            return "`" in lead or len(lead.split()) > 4 or not stance_of(lead)
        return "`" in self._earlier and not re.search(_SAME_WORK, self._earlier)


def _only_edits(phrase: re.Match[str], said: _Sentence) -> Parse:
    words = phrase.groupdict().get("edits") or phrase[0]
    edits = phrases.edits_in(words)
    # A move or a rename also changes files that it does not name.
    files = () if {"moves", "renames"} & set(edits) else said.files_named_by(phrase) or said.files_formatted()
    one_of_many = said.is_an_item and not files and words.endswith(("changes", "fixes"))
    goes_on = re.match(r",? and (?!no)", said.after)
    of_a_part = said.is_of_a_part(files) or one_of_many or goes_on or re.search(_OF_LOOKS, words)
    claim = SameCode(edits, files, said.quoted if of_a_part else None)
    return Parse(claim, _pattern(claim, said))


def _pattern(claim: SameCode, said: _Sentence) -> Pattern:
    if "moves" in claim.apart_from:
        return p.MOVES_ONLY
    if "renames" in claim.apart_from:
        return p.RENAMES_ONLY
    if "formatting" not in claim.apart_from:
        return p.COMMENTS_ONLY
    among_others = said.is_an_item and not claim.files
    in_doubt = claim.part or among_others or said.tells_of_other_work() or said.may_be_of_output()
    return p.FORMATTING_LOOSELY if in_doubt else p.FORMATTING_ONLY


def _moved_verbatim(around: Surroundings) -> Iterator[Parse]:
    """It speaks of what was moved, and not of the rest."""
    moves = (clause for part in around.parts for clause in clauses(part) if clause.action == "move")
    moved = (word for clause in moves for phrase in clause.objects for word in phrase.things)
    names = [word.text for word in moved if word.kind == "name"]
    if names and not v.EXCEPTING.search(around.sentence.plain):
        yield from (Parse(SymbolUnchanged(name), p.NAME_UNCHANGED) for name in names)
    else:
        yield Parse(SameCode(("moves",), part=shorten(around.sentence.text)), p.MOVES_ONLY)


def _has_words(text: str) -> bool:
    return bool(re.search(r"\w", text))

"""Claims in ordinary prose: passages, then sentences, then clauses. Deterministic and offline."""

from __future__ import annotations

import re
from collections.abc import Iterator

from markdown_it.token import Token
from msgspec.structs import asdict, replace

from sayso import claim, description
from sayso.claim import Claim, Statement
from sayso.description import Admissions, AdmittedFailure, Description
from sayso.readers import size_limits
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.candidate import Candidate
from sayso.readers.prose.lexer import Sentence, sentences
from sayso.readers.prose.mentions import Mentions
from sayso.readers.prose.passages import Passage, labelled, passages, quoted_text, title_passage
from sayso.readers.prose.result_words import TEST_COUNT
from sayso.readers.prose.results import SaidOfResults, read_results
from sayso.readers.prose.statements import read_changes
from sayso.readers.prose.surroundings import Account
from sayso.readers.prose.terms import read_terms
from sayso.words import shorten

MAX_QUOTE = 600
_SHORTEST = 4  # Words in a sentence that is worth counting as unread.
_BOILERPLATE = re.compile(
    r"(?i)\W*((fix|close|resolve|ref)\w*:? \S*#\d|generated (with|by)|link to|co-authored)"
)


def read_prose(title: str, tokens: list[Token]) -> Description:
    size_limits.check("title", len(title), size_limits.MAX_TITLE, "characters")
    every = [title_passage(title), *passages(tokens)]
    cut = [(passage, list(sentences(passage.text))) for passage in every]
    english = _is_english(
        [sentence for passage, found in cut if _is_of_this_change(passage) for sentence in found]
    )
    account = Account(title, len([*_stated([pair for pair in cut if pair[0].in_account])]))
    vouched: list[str] = []
    failures: list[AdmittedFailure] = []
    red_leads: set[str] = set()
    statements: list[Statement[Claim]] = []
    unread: list[str] = []
    terms: list[Statement[claim.SymbolUsed]] = []
    mentions = Mentions()
    for passage, in_passage in cut:
        for number, sentence in enumerate(in_passage):
            quote = shorten(sentence.text, MAX_QUOTE)
            results = read_results(sentence, passage, quote) if english else SaidOfResults()
            vouched += [quote] * results.vouches
            failures += results.failures
            red_leads |= {passage.lead} if results.failures else set()
            found = [*results.claims]
            is_read = english and not (number and labelled(sentence.text, passage.stance) == "excluded")
            if is_read and _is_of_this_change(passage):
                found += _read(sentence, passage, number == 0, account)
            statements += [Statement(source="prose", text=quote, **asdict(each)) for each in found]
            mentions.note_history(sentence)
            if not _is_of_this_change(passage):
                continue
            if is_read and not _BOILERPLATE.match(sentence.text):
                mentions.note(sentence, passage, quote, found)
                terms += read_terms(sentence, passage, quote)
            if not any(each.reading in ("plain", "loose") for each in found) and _says_something(
                sentence, passage
            ):
                unread.append(sentence.text)
    statements = [_taken_back(each) if each.text in red_leads else each for each in statements]
    return Description(
        statements=tuple(mentions.added_to(statements)),
        terms=tuple(mentions.still_there(terms)),
        prose="\n".join([title, *(passage.text for passage in every[1:] if passage.shape != "code")]),
        quoted=quoted_text(tokens),
        unread=tuple(dict.fromkeys(unread)),
        sentences=tuple(_stated(cut)),
        admissions=Admissions(tests_vouched=tuple(dict.fromkeys(vouched)), failures=tuple(failures)),
    )


def _stated(cut: list[tuple[Passage, list[Sentence]]]) -> Iterator[description.Sentence]:
    for passage, in_passage in cut:
        shortest = _SHORTEST if passage.shape == "heading" else 2
        for each in in_passage if _is_of_this_change(passage) else ():
            has_enough = len(each.words) >= shortest or each.words[0].is_thing or not each.text.isascii()
            if has_enough and each.words[-1].key != "?" and not _BOILERPLATE.match(each.text):
                yield description.Sentence(each.text, passage.lead)


def _taken_back(statement: Statement[Claim]) -> Statement[Claim]:
    """A failure is admitted in the list under it, so it does not plainly say that the tests pass."""
    of_tests = isinstance(statement.claim, claim.TestsPass | claim.AllTestsPass)
    return replace(statement, reading="loose") if of_tests else statement


def _is_of_this_change(passage: Passage) -> bool:
    """The rest is read only for results."""
    return passage.stance != "excluded" and passage.shape != "code"


def _read(sentence: Sentence, passage: Passage, opens: bool, account: Account) -> Iterator[Candidate]:
    if sentence.words[-1].key == "?":
        return
    from_a_changelog = passage.shape == "item" and re.search(r"\(#\d+\)( \([\w-]+\))?$", sentence.text)
    if from_a_changelog or v.ELSEWHERE.search(sentence.plain):
        return
    yield from read_changes(sentence, passage, opens, account)


def _is_english(every: list[Sentence]) -> bool:
    """In another language we could not tell "changed `a.py`" from "did not change `a.py`"."""
    keys = [word.key for sentence in every for word in sentence.words if word.kind == "word"]
    foreign = sum(key in v.FOREIGN or not key.isascii() for key in keys)
    return foreign <= sum(key in v.ENGLISH or key in v.VERBS for key in keys)


def _says_something(sentence: Sentence, passage: Passage) -> bool:
    long_enough = len(sentence.words) >= _SHORTEST or not sentence.text.isascii()
    long_enough |= bool(TEST_COUNT.search(sentence.plain)) or any(w.kind == "command" for w in sentence.words)
    is_statement = passage.shape != "heading" and sentence.words[-1].key not in ("?", ":")
    return long_enough and is_statement and not _BOILERPLATE.match(sentence.text)

"""The exact words that a sentence takes from the code: names, snippets, messages and versions.

Whatever the grammar around them, they are stale if only an earlier commit has them.
"""

from __future__ import annotations

from collections.abc import Iterator

from sayso.claim import Statement, SymbolUsed
from sayso.readers.prose.lexer import MAX_SPAN, Sentence, Word
from sayso.readers.prose.mentions import said_absent
from sayso.readers.prose.passages import Passage
from sayso.readers.prose.patterns import EXACT_WORDS

_SHORTEST = 4  # Characters. Anything shorter is in most changes by chance.


def read_terms(sentence: Sentence, passage: Passage, quote: str) -> Iterator[Statement[SymbolUsed]]:
    if not passage.in_account:
        return
    terms = [(at, term) for at, word in enumerate(sentence.words) for term in _terms(word, passage)]
    absent = set(said_absent(sentence, passage)) if terms else set()
    for at, term in terms:
        if at not in absent and _SHORTEST <= len(term) <= MAX_SPAN:
            yield Statement(SymbolUsed(term), "prose", quote, "aside", pattern=EXACT_WORDS.name)


def _terms(word: Word, passage: Passage) -> Iterator[str]:
    if word.kind == "version":
        if word.coded or word.text.count(".") > 1:  # A bare 1.08 is as often a measurement.
            yield word.text.lstrip("v^~=<>")
    elif word.coded and word.kind != "file":  # A name, and then all of the span, with its arguments or value.
        yield from dict.fromkeys((word.text, passage.text[word.start : word.end].strip("` ")))
    elif word.kind == "name" and word.is_surely_code:
        yield word.text
    elif word.kind == "opaque" and word.text[0] in '"“':
        yield word.text[1:-1]

"""The exact words that a sentence takes from the code: names, snippets, messages and versions.

Whatever the grammar around them, they are stale if only an earlier commit has them.
"""

from __future__ import annotations

from collections.abc import Iterator

from sayso.claim import Statement, SymbolUsed
from sayso.readers.prose.lexer import MAX_SPAN, Sentence, Word
from sayso.readers.prose.mentions import may_be_elsewhere, said_absent
from sayso.readers.prose.passages import Passage
from sayso.readers.prose.patterns import EXACT_WORDS

_SHORTEST = 4  # Characters. Anything shorter is in most changes by chance.


def read_terms(sentence: Sentence, passage: Passage, quote: str) -> Iterator[Statement[SymbolUsed]]:
    if passage.stance not in ("changes", "neutral") or may_be_elsewhere(sentence):
        return
    terms = {at: term for at, word in enumerate(sentence.words) if (term := _term(word))}
    absent = set(said_absent(sentence, passage)) if terms else set()
    for at, term in terms.items():
        if at not in absent and _SHORTEST <= len(term) <= MAX_SPAN:
            yield Statement(SymbolUsed(term), "prose", quote, "aside", pattern=EXACT_WORDS.name)


def _term(word: Word) -> str | None:
    if word.kind == "version":
        return word.text.lstrip("v^~=<>")
    if word.kind == "opaque" and not word.coded:
        return word.text[1:-1] if word.text[0] in '"“' else None
    is_code = word.coded or (word.kind == "name" and word.is_surely_code)
    return word.text if is_code and word.kind != "file" else None

"""What a sentence about the change takes for granted: its file, and the names that it brings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from sayso.claim import Modified, SymbolUsed, TestsAdded
from sayso.evidence.change.filenames import in_area, is_code, is_prose
from sayso.readers.prose import patterns as p
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.change_claims import used
from sayso.readers.prose.clauses import Clause, clauses
from sayso.readers.prose.lexer import Word
from sayso.readers.prose.patterns import Parse

_NEAR = 5  # Words.
_NEW_TESTS = re.compile(
    r"(?:^|\b(?:includes?|with) )(?:an? |(?P<count>\w{1,6}) (?=new))?(?:new|regression|(?<=includes )unit) "
    r"(?:[a-z0-9-]+ ){0,2}?tests?\b(?! (?:files?|suites?|helpers?|jobs?|steps?|plan|is|are)\b)"
)
# What follows them says that they are here: "in `a.py`", "cover ...", "added".
_OF_THESE_TESTS = re.compile(
    r"(?<=tests) (?:in [\w./-]*(?:test|Test|spec)|(?:cover|verify|pin|assert)\w{0,3} |added\b)"
)


def read_sites(words: list[Word], own: list[Clause]) -> Iterator[Parse]:
    """Such as "... in `a.py`". Only source files count: settings and documents are cited too often."""
    if not (
        any(not clause.passive or clause.form == "past" for clause in own) or "now" in (w.key for w in words)
    ):
        return
    if any(clause.verb in v.READING or clause.verb in v.DOCUMENTING for clause in own):
        return
    fixes = any(clause.action == "fix" for clause in own)
    before = ""
    for word in words:
        if word.key in v.DISTANCING or word.key in v.CITING:
            return
        if (
            word.kind == "file"
            and before in ("in", "(", ":")
            and is_code(word.text)
            and not re.search(r"\*|\.sh$", word.text)
        ):
            if not (fixes and in_area(word.text, "tests")):  # A flaky test is often fixed in the code.
                yield Parse(Modified(word.text), p.FILE_SITE, word)
        elif word.key not in v.CONJUNCTIONS and word.key not in v.DETERMINERS and word.kind != "file":
            before = word.key


def read_files(words: list[Word], own: list[Clause]) -> Iterator[Parse]:
    """Any file in the account of the change, unless a word before it may cite one.

    Settings are what programs and people look things up in, so those need a verb of change too.
    """
    acts = any(clause.verb not in v.READING for clause in own)
    if not acts and v.UNAFFECTED.search(" ".join(word.key for word in words)):
        return
    distancing = v.DISTANCING - v.PASSIVE if acts else v.DISTANCING  # "Nine files were updated: ..."
    taking = citing = False
    for index, word in enumerate(words):
        cites = word.key in v.CITING and not (index == 0 and acts)  # "Align `a.py` and ..." is the verb.
        if acts and word.key in v.CITING_BRIEFLY:
            citing = True
        elif cites or word.key in distancing or word.key in v.POINTERS:
            return
        citing = citing and word.key not in ("in", "across")
        taking = taking or v.action_of(word.key) in ("remove", "rename", "replace", "move")
        stays = not taking or words[index - 1].key in ("from", "in", "at")
        file = _file_of(word) if stays and not citing else None
        if file and (acts or is_code(file) or (is_prose(file) and "/" in file)):
            yield Parse(Modified(file), p.FILE_NEW if _is_new(words, index) else p.FILE_IN_CHANGE, word)


def _file_of(word: Word) -> str | None:
    """The one file that the word names, also as in `a.py::parse`."""
    if word.kind == "name" and (placed := re.match(r"(.+?)(?:::|#)", word.text)):
        return placed[1] if is_code(placed[1]) else None
    return word.text if word.kind == "file" and "*" not in word.text else None


def _is_new(words: list[Word], index: int) -> bool:
    """As in "a new, shorter `a.py`", and not in "a new test for `a.py`"."""
    before = (word.key for word in reversed(words[max(0, index - _NEAR) : index]))
    return "new" in takewhile(lambda key: key not in v.PREPOSITIONS, before)


def read_test_files(words: list[Word]) -> Iterator[Parse]:
    """Under "Testing", a file of tests that are new or that cover something. Others there were only run."""
    own = [*takewhile(lambda word: word.key not in v.NOT_NEW, words)]
    if any(word.key in v.OF_NEW_TESTS for word in own):
        for word in own:
            if (file := _file_of(word)) and is_code(file) and in_area(file, "tests"):
                yield Parse(Modified(file), p.FILE_IN_CHANGE, word)


def read_new_tests(words: list[Word]) -> Iterator[Parse]:
    """Such as "4 new unit tests" and "a regression test", with no verb that adds them."""
    if any(word.key.startswith(("pass", "fail")) for word in words):  # Its claim is how they went.
        return
    keys = [*takewhile(lambda key: key not in v.NOT_NEW, (word.key or word.text for word in words))]
    if found := _NEW_TESTS.search(" ".join(keys)):
        count = int(found["count"]) if (found["count"] or "").isdecimal() else v.NUMBERS.get(found["count"])
        is_plain = not found.start() and _OF_THESE_TESTS.match(found.string, found.end())
        yield Parse(TestsAdded(count or None), p.TESTS_COUNTED if count and is_plain else p.TESTS_NEW)


def read_novelties(words: list[Word]) -> Iterator[Parse]:
    """Such as "through the new `x`", "into a shared `x` helper" and "now calls `x`", wherever they stand."""
    for index, word in enumerate(words):
        if word.key in v.DISTANCING:
            return
        before, after = [each.key for each in words[max(0, index - 3) : index]], words[index + 1 : index + 12]
        if word.kind == "name" and word.coded:
            introduced = (
                {"a", "an"} & set(before) and "(" not in before and after and after[0].key in v.OWN_NOUNS
            )
            if introduced or before[-1:] == ["new"]:
                yield used(word, p.NAME_NEW)
        elif word.key == "now" and after and after[0].key in v.VERBS:
            for clause in islice(clauses(after), 1):
                heads = (phrase.head for phrase in clause.objects if clause.action == "use")
                yield from (used(head, p.NAME_NEW) for head in heads if head and head.kind == "name")


def read_pairs(words: list[Word]) -> Iterator[Parse]:
    """Such as "`x` in `a.py`" and "the `x` helper (`a.py`)": whatever else is said, the file has the name."""
    for index, word in enumerate(words):
        if word.key in v.DISTANCING or v.action_of(word.key) in ("remove", "rename", "replace", "move"):
            return
        after = [each for each in words[index + 1 : index + 4] if each.key not in v.SYMBOL_NOUNS]
        placed = len(after) >= 2 and after[0].key in ("in", "(") and after[1].kind == "file"
        if word.kind == "name" and word.coded and placed and is_code(after[1].text):
            yield Parse(SymbolUsed(word.text, after[1].text), p.NAME_IN_FILE, word)

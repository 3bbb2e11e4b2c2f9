"""What a clause's result is about: a command, some of the tests, or a check that is only named."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from sayso.claim import Check
from sayso.readers.prose import result_words as w
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.commands import check_of
from sayso.readers.prose.lexer import Word
from sayso.tools.catalog import tool_named
from sayso.tools.tasks import strongest, task_kind

_LONGEST_NAME = 6  # Words in the name of a part.


class CommandLine(Struct, frozen=True):
    text: str
    tests: bool


class Tests(Struct, frozen=True):
    part: str | None = None
    whole: bool = False  # The words say "all", "existing" or the like.


class NamedCheck(Struct, frozen=True):
    name: str
    check: Check
    exact: bool = True  # False for "the Android build", which may not be the project's usual one.


Subject = CommandLine | Tests | NamedCheck


def is_of_tests(subject: Subject) -> bool:
    if isinstance(subject, CommandLine):
        return subject.tests
    return isinstance(subject, Tests) or subject.check == "test"


def test_names(words: Sequence[Word]) -> list[str]:
    return [word.text for word in words if word.is_thing and w.TEST_NAME.search(word.text)]


def subjects_in(words: Sequence[Word]) -> list[Subject]:
    commands = [word.text for word in words if word.kind == "command"]
    if commands:
        return [CommandLine(text, check_of(text) == "test") for text in commands]
    found = _tests(words) or _check(words)
    # "Successfully" tells of something that was done to the named thing, and not of its result.
    if not found and all(word.key != "successfully" for word in words):
        found = _named(words)
    return [found] if found else []


def name_of(words: Sequence[Word]) -> str | None:
    """The words that set a part apart from the rest."""
    own = [
        word.text
        for word in words[:_LONGEST_NAME]
        if word.kind != "mark"
        and not re.fullmatch(r"[\d,/]+", word.text)
        and word.key not in w.ALL_OF_THEM
        and word.key not in w.TESTS
    ]
    return " ".join(own) or None


def _tests(words: Sequence[Word]) -> Tests | None:
    at = next((at for at, word in enumerate(words) if word.key in w.TESTS), None)
    if at is None:
        return None
    before, after = _before(words, at), words[at + 1 :]
    if words[at].key in ("examples", "cases") and not any(word.kind == "number" for word in before):
        return None
    if after and after[0].key in ("plan", "coverage", "app", "project", "results", "data", "harness"):
        return None
    keys = {word.key for word in (*before, words[at], *after[:1])}
    part = name_of(before) or _part_after(after)
    is_one = words[at].key in ("test", "spec") and not keys & {"suite", "suites", "cases", "every"}
    if not part and is_one and any(word.key == "the" for word in before):
        part = "the named"  # "The test passes" speaks of one that was named before.
    return Tests(part, not keys.isdisjoint(w.WHOLE))


def _before(words: Sequence[Word], at: int) -> list[Word]:
    nearest = reversed(words[max(0, at - _LONGEST_NAME) : at])
    return [*takewhile(lambda word: word.key not in w.BEFORE_A_NAME, nearest)][::-1]


def _part_after(words: Sequence[Word]) -> str | None:
    """As in "tests for the parser pass" and "tests pass in `web/`"."""
    if words and words[0].is_thing:
        return words[0].text
    at = next((at for at, word in enumerate(words) if word.key in w.PART_FOLLOWS), len(words))
    rest = [*takewhile(lambda word: not _is_predicate(word), words[at + 1 :])]
    if not rest or rest[0].key in w.NO_PART or rest[0].text[0].isdigit():
        return None
    return name_of(rest)


def _check(words: Sequence[Word]) -> NamedCheck | None:
    """A check's or a tool's name counts if its outcome, or nothing, comes next."""
    for at, word in enumerate(words):
        name = word.text.lower()
        following = [each for each in words[at + 1 : at + 6] if each.key not in w.FILLERS]
        if name == "type" and words[at + 1 :][:1] and words[at + 1].key.startswith("check"):
            name = "typecheck"
        check = w.CHECKS.get(name) or _tool_check(name)
        is_verb = name in ("built", "rebuilt", "compiled", "builds", "compiles")
        if not check or not (is_verb or not following or _may_follow_a_check(following[0])):
            continue
        qualifiers = [each for each in _before(words, at) if each.key not in w.BEFORE_A_CHECK]
        if any(each.key in ("one", "per", "extra", "single") for each in qualifiers):
            continue  # "One build pass" is a noun.
        if name not in w.CHECKS and name != "checks":
            return NamedCheck(name, check)
        narrowed = is_verb and following and not _is_predicate(following[0])
        part = name_of(qualifiers) or (name_of(following) if narrowed else _part_after(following))
        if part or name.startswith(("f", "checks")):  # To check the format is not to lint.
            return NamedCheck(f"{part or ''} {name}".strip(), check, exact=False)
        return NamedCheck(check, check)
    return None


def _tool_check(name: str) -> Check | None:
    if checks := tool_named(name).checks:
        return None if name in w.EVERYDAY_NAMES else strongest(checks)
    if w.CHECKER_NAME.fullmatch(name):
        return "lint"
    return task_kind(name) if name in w.SUBCOMMANDS else None


def _named(words: Sequence[Word]) -> Tests | NamedCheck | None:
    """A test's, a file's or a task's own name: "`CartTest` passes", "`web/compile` is clean"."""
    for word in words:
        if word.is_thing or (word.coded and word.kind == "opaque") or "/" in word.text[1:]:
            if re.search(r"(?i)[/:](compile|build)$", word.text):
                return NamedCheck(word.text, "build", exact=False)
            if w.TEST_NAME.search(word.text):
                return Tests(word.text)
    return None


def _may_follow_a_check(word: Word) -> bool:
    return word.kind in ("mark", "number") or _is_predicate(word) or word.key in v.PREPOSITIONS


def _is_predicate(word: Word) -> bool:
    return word.key in w.AFTER_A_COMMAND - {"the", "a", "an", "this"} or word.key in w.PREDICATES

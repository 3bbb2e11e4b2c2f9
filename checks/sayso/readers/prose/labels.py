"""Claims without a verb of their own: a file that heads a line, or a list that a few words announce."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from sayso.claim import SymbolAdded
from sayso.evidence.change.filenames import in_area, is_code, is_prose
from sayso.evidence.change.generated import is_lockfile
from sayso.evidence.change.spelling import core, is_distinct, pieces
from sayso.readers.prose import patterns as p
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.change_claims import about, used
from sayso.readers.prose.clauses import Phrase, clauses, groups, parts
from sayso.readers.prose.lexer import Word, sentences
from sayso.readers.prose.passages import Passage, stance_of
from sayso.readers.prose.patterns import Parse, Pattern
from sayso.readers.prose.value_claims import read_arrow

_LONGEST_LABEL = 4  # Words.
_TITLE = re.compile(r"[A-Za-z]+( [\w',-]+){1,30}")  # Of a test, as in `it("rejects old cookies")`.
_LONGEST_AREA = 2  # Words in a lead such as "Web client:".


class Lead(Struct, frozen=True):
    """What the line above a list says about its items."""

    action: v.Action | None  # "New files:" and "Removed:" lend their verb to the items.
    describes: bool  # "The new command:" is followed by what it does, not by what the author did.
    of_files: bool
    of_work: bool = False  # "Updated these tests:" is followed by files that the author changed.
    of_new_tests: bool = False  # "Added tests for tabs:" is followed by their names.
    of_contents: bool = False  # "Removed pragmas:" is followed by the files that held them.
    of_changes: bool = False  # As "Changes" and "Overview" are.
    is_plain: bool = False  # As "Key changes" is, and not "Changes for the next step".
    of_another: bool = False  # As "Changes in Django 5.1:" and "The SDK made these changes:" are.
    of_plans: bool = False  # "We could also:" and "This PR does not:" are followed by what was not done.
    of_a_search: bool = False  # "I grepped these:" has no verb of change.
    opens_a_topic: bool = False  # "Left for the maintainer:" sets its list apart from the section.


def read_label(cut: list[list[Word]], passage: Passage, lead: Lead) -> Iterator[Parse]:
    """A line that opens with its subject: "`a.py`: ...", "Config (`a.py`): ...", or just "`a.py`"."""
    label, rest = cut[0], [word for part in cut[1:] for word in part]
    yield from read_arrow(label, rest)
    heads_something = bool(rest) or passage.text.endswith(":") or passage.shape == "heading"
    found_groups, whole = groups(label)
    if not whole or not (heads_something or passage.shape in ("item", "row")):
        return
    if any(word.key in ("unchanged", "untouched") for word in (*label, *rest[:2])):
        return
    if passage.stance == "testing" and not rest and any(map(_may_have_been_run, label)):
        return
    if len(found_groups) == 1:
        phrases = found_groups[0].phrases
        # "`bench.py`, on Linux, best of three" is a caption, and "`a.py`, `b.py`" a list.
        is_caption = not all(phrase.things for phrase in phrases)
        listed = heads_something or lead.action is not None or lead.of_files or lead.of_work
        for phrase in phrases:
            rooted = passage.stance == "changes" and "/" in phrase.words[0].text
            pattern = p.FILE_ITEM if is_caption or not (listed or rooted) else p.FILE_LABEL
            yield from _files(phrase, _action(lead, rest), pattern, bool(rest))
            yield from _name(phrase, passage, lead)
    elif rest and [group.preposition for group in found_groups[1:]] == ["in"]:  # "`parse()` in `a.py`: ..."
        files = (each.head for each in found_groups[1].phrases if each.head and each.head.kind == "file")
        yield from (
            about("change", file, p.FILE_LABEL if is_code(file.text) else p.FILE_ITEM) for file in files
        )


def _may_have_been_run(word: Word) -> bool:
    """Under "Testing", a script or a project that is listed with no note."""
    return word.kind == "file" and not in_area(word.text, "tests")


def _action(lead: Lead, rest: list[Word]) -> v.Action:
    """What became of a file that heads an item, by the item's own words or by those above its list."""
    note = [word.key for word in rest if word.key not in v.ENDINGS]
    if len(note) == 1 and note[0] in v.PAST and v.action_of(note[0]) == "remove":
        return "remove"
    # Under "Removed:", "`a.py`: the old flag" removes the flag.
    if lead.of_contents or (lead.action == "remove" and rest):
        return "change"
    return lead.action or "change"


def _files(phrase: Phrase, action: v.Action, pattern: Pattern, explained: bool) -> Iterator[Parse]:
    if len(phrase.words) > _LONGEST_LABEL or ")" in phrase.keys:  # The end of a line that was wrapped.
        return
    first, head = phrase.words[0], phrase.head
    file = head if head and head.kind == "file" and len(phrase.words) <= 2 else first if explained else None
    if file and file.kind == "file":
        action = "add" if "new" in (word.key for word in phrase.aside) else action
        # A bare name of some other kind of file may be one that the program looks for.
        ours = is_code(file.text) or is_prose(file.text) or "/" in file.text or is_lockfile(file.text)
        firm = p.SETTINGS_LABEL if not ours else p.FILE_LABEL if explained else p.FILE_LISTED
        if not explained and phrase.may_be_a_clause:  # "Ran `a.py`" has a verb that we do not know.
            pattern = p.FILE_ITEM
        yield about(action if file is head else "change", file, firm if pattern is p.FILE_LABEL else pattern)
    if all(word.is_path or word.kind == "mark" for word in phrase.aside):
        # A document in brackets is as often where to read more.
        files = (word for word in phrase.aside if word.kind == "file")
        yield from (about("change", word, p.FILE_ITEM if is_prose(word.text) else pattern) for word in files)


def _name(phrase: Phrase, passage: Passage, lead: Lead) -> Iterator[Parse]:
    head, is_new_test = phrase.head, lead.of_new_tests and len(phrase.words) == 1
    if is_new_test and _is_test_title(phrase.words[0]):
        yield Parse(SymbolAdded(phrase.words[0].text), p.TEST_LISTED)
    if not head or head.is_path:
        return
    if lead.action in ("add", "remove") and len(phrase.words) == 1:
        yield about(lead.action, head, p.NAME_LISTED)
    elif is_new_test and is_distinct(head.text) and _is_test_name(head):
        yield about("add", head, p.TEST_LISTED)
    elif head.kind == "name" and passage.shape == "item":
        yield used(head, p.NAME_LABEL)


def _is_test_title(word: Word) -> bool:
    return word.coded and word.kind == "opaque" and bool(_TITLE.fullmatch(word.text))


def _is_test_name(word: Word) -> bool:
    """Such a list may also name what is tested. A test's name has the word, or reads like a sentence."""
    parts = pieces(core(word.text))
    return word.kind == "name" and ("test" in parts or len(parts) > _LONGEST_LABEL)


def read_announced(cut: list[list[Word]]) -> Iterator[Parse]:
    """Such as "Added two methods: `a` and `b`" and "Modified: `a.py`"."""
    for at, (before, part) in enumerate(pairwise(cut)):
        if any(later[0].key in v.FINITE for later in cut[at + 2 : at + 3]):
            continue  # In "the fixed links — `a`, `b` — were checked", the list is an aside.
        (listed, *_), whole = groups(part)
        heads = [phrase.head if len(phrase.words) == 1 else None for phrase in listed.phrases]
        names_files = [word.key for word in before] in (["file"], ["files"])
        if whole and heads and all(heads) and (action := "change" if names_files else _lent(before)):
            things = (head for head in heads if head and head.kind != "folder")
            yield from (
                about(action, each, p.FILE_ANNOUNCED if each.is_path else p.NAME_ANNOUNCED) for each in things
            )


def _lent(words: list[Word]) -> v.Action | None:
    """The action of words that only announce a list: "New files", "Removed", "Added two methods"."""
    keys = [word.key for word in words if word.kind == "word"]
    actions = {v.VERBS[key][0] if key != "new" else "add" for key in keys if key in v.VERBS or key == "new"}
    bare = len(keys) <= 3 or any(len(clause.groups) == 1 for clause in clauses(words))
    if len(actions) != 1 or not bare or any(word.is_thing or word.key in v.DISTANCING for word in words):
        return None
    return action if (action := actions.pop()) in ("add", "remove", "change") else None


@lru_cache(maxsize=64)
def lead_of(text: str, is_header: bool) -> Lead:
    words = next((sentence.words for sentence in reversed([*sentences(text)])), [])
    keys = [word.key for word in words if word.kind == "word"]
    of_files = "file" in text.lower()
    if is_header:
        describes = not any(key in v.VERBS or key == "description" for key in keys) or "pr" in keys
        return Lead(None, describes, of_files)
    last = next(reversed(parts(words)), [])
    action = _lent(last)
    things = [word for word in words if word.is_thing]
    is_label = len(keys) <= (3 if things else 5) and all(word.is_path for word in things)
    introduces = action or is_label or (stance_of(text) == "changes" and not things)
    describes = not introduces or (bool(keys) and keys[-1] in v.OPENS_BEHAVIOUR)
    adds = "new" in keys or any(v.action_of(key) == "add" for key in keys)
    of_new_tests = adds and not v.TEST_NOUNS.isdisjoint(keys) and v.DISTANCING.isdisjoint(keys)
    objects = {word.key for word in last if word.kind == "word" and word.key not in v.VERBS} - {"new"}
    of_contents = bool(objects) and v.FILE_NOUNS.isdisjoint(objects)
    of_changes = bool(v.ACCOUNT.search(" ".join(keys))) and not (keys and keys[-1] in v.PREPOSITIONS)
    is_plain = v.PLAIN_HEADING.issuperset(keys)
    lead = Lead(
        action, describes, of_files, _is_of_work(words), of_new_tests, of_contents, of_changes, is_plain
    )
    own = list(clauses(last))
    if any(each.subject == "author" or each.form == "past" for each in own):
        return lead
    verbless = not own
    looked = tuple(keys[:1]) in v.AUTHORS and any(key.endswith("ed") for key in keys[1:2])
    return replace(
        lead,
        of_another=_is_anothers(last),
        of_plans=verbless and bool(v.MODALS.search(" ".join(keys)) or not v.DENYING.isdisjoint(keys)),
        of_a_search=verbless and looked,
        opens_a_topic=not is_plain and len(keys) > _LONGEST_AREA and not things,
    )


def _is_anothers(words: list[Word]) -> bool:
    """Whether it is about a release, or its subject has a proper name."""
    named = any(_is_proper(name) and verb.text in v.PAST for name, verb in pairwise(words[1:-1]))
    released = any(word.kind == "version" for word in words[1:])
    return named or released or bool(v.NOT_OURS.search(" ".join(word.key for word in words)))


def _is_proper(word: Word) -> bool:
    return word.text[0].isupper() and not word.coded and word.key not in (*v.FILE_NOUNS, *v.VERBS)


def _is_of_work(words: list[Word]) -> bool:
    """Whether it says that some files or tests were added or changed, and names none itself."""
    keys = {word.key for word in words}
    if any(word.is_path for word in words) or keys & (v.REGARDING | v.DISTANCING) - v.PASSIVE:
        return False
    done = (each for each in clauses(next(reversed(parts(words)), [])) if each.form == "past")
    return any(
        each.action in ("add", "change") and any(phrase.keys[-1] in v.FILE_NOUNS for phrase in each.objects)
        for each in done
    )

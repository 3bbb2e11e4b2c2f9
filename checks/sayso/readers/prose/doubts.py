"""What, around a pattern's words, gives them a second fair reading."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

from sayso import claim
from sayso.evidence.change.filenames import in_area, is_code
from sayso.evidence.change.generated import is_lockfile
from sayso.readers.prose import patterns
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.patterns import Grammar, Parse
from sayso.readers.prose.surroundings import Surroundings

_FILE_CLAIMS = (claim.Created, claim.Modified, claim.Deleted, claim.Renamed)
_NAME_CLAIMS = (claim.SymbolAdded, claim.SymbolRemoved, claim.SymbolRenamed, claim.SymbolUsed)
_SLIGHT_NOTE = 3
_NEARBY = 500  # Characters.
_REACH = 24  # Words.
_MODIFIERS = 3  # Words before a name, as in "a new, optional".
_PARTS = 3  # As in a label, a clause and one more after a semicolon.


def is_in_doubt(parse: Parse, around: Surroundings) -> bool:
    return any(doubt(parse, around) for doubt in (_in_a_long_account, *_DOUBTS[parse.pattern.grammar]))


def _may_be_no_name(parse: Parse, around: Surroundings) -> bool:
    """Without backticks, a product or a plain word can look like a name. A glob or a line cites files."""
    word = parse.word
    if not word:
        return False
    if word.is_path and " " in word.text and not (word.coded and "/" in word.text):
        return True  # It may be a few words that end in a file's name.
    if word.is_path and not isinstance(parse.claim, claim.DependencyAdded | claim.DependencyRemoved):
        return parse.pattern.grammar == "label" and (word.line or "*" in word.text)
    if parse.pattern.in_passing or parse.pattern in (patterns.NAME_LISTED, patterns.PACKAGE):
        return not word.coded
    return not word.is_surely_code


def _in_a_table(parse: Parse, around: Surroundings) -> bool:
    """A table can be about anything at all."""
    return around.passage.shape == "row"


def _outside_the_account(parse: Parse, around: Surroundings) -> bool:
    of_tests = isinstance(parse.claim, claim.TestsAdded) and around.passage.stance == "testing"
    return not around.passage.in_account and not of_tests


def _in_a_ticked_box(parse: Parse, around: Surroundings) -> bool:
    """The box may come from a template, unless it names a source file."""
    return around.passage.ticked and not (_edits_source(parse) and around.passage.stance != "background")


def _made_for_a_test(parse: Parse, around: Surroundings) -> bool:
    """Under "Testing", authors also describe files and values that they made only to try the change."""
    said, clause = parse.claim, parse.clause
    if around.passage.stance != "testing" or around.passage.ticked or not clause:
        return False
    in_tests = isinstance(said, claim.Created | claim.Modified) and in_area(said.file, "tests")
    in_code = isinstance(said, claim.SymbolAdded) and "-" not in said.name  # Not a scratch folder's name.
    is_script = parse.phrase is not None and "script" in parse.phrase.keys
    lasting = (in_tests and not is_script) or in_code or isinstance(said, claim.TestsAdded)
    return not lasting or clause.action not in ("add", "change") or clause.passive


def _in_the_background(parse: Parse, around: Surroundings) -> bool:
    """Only "I" and "this PR" bring it back. But "I have added tests" is a checklist's wording."""
    ritual = isinstance(parse.claim, claim.TestsAdded | claim.AreaChanged)
    return around.passage.stance == "background" and (ritual or not parse.by_author)


def _done_by_the_program(parse: Parse, around: Surroundings) -> bool:
    """In "it removes `a.log`", the one who acts may be the code."""
    said, clause = parse.claim, parse.clause
    if (
        not clause
        or clause.subject == "author"
        or around.passage.ticked
        or around.passage.stance == "testing"
    ):
        return False
    if clause.form == "past":
        return clause.subject == "pronoun" and not clause.passive
    if clause.passive or (clause.subject == "pronoun" and clause.action in ("use", "other", "set")):
        return True
    # Programs seldom delete their source.
    source_gone = isinstance(said, claim.Deleted) and is_code(said.file)
    if clause.verb in v.RUNTIME and isinstance(said, _FILE_CLAIMS) and not source_gone:
        return True
    # Whoever adds a name, the author or the program, the new code has to hold it.
    if clause.verb in v.AUTHORS_OWN or isinstance(said, claim.SymbolAdded | claim.SymbolUsed):
        return False
    after_a_name = around.labelled and any(word.kind == "name" for word in around.parts[0])
    return around.lead.describes or not around.opens or after_a_name


def _in_a_list_of_something_else(parse: Parse, around: Surroundings) -> bool:
    """Whatever a list describes, a source file that heads one of its items is part of the change."""
    stance = around.passage.stance
    told = stance != "background" and around.lead.of_work
    of_the_change = stance == "changes" or (stance == "neutral" and not _in_a_table(parse, around))
    explained = len(around.parts) > 1 and of_the_change
    if _edits_source(parse) and (told or explained):
        return False
    return not around.passage.in_account or around.lead.describes


def _only_looked_at(parse: Parse, around: Surroundings) -> bool:
    """As in "`a.py`: already right"."""
    keys = (word.key for word in (*around.parts[0], *around.note_words))
    return around.notes_no_edit or not v.UNTOUCHED_NOTES.isdisjoint(keys)


def _in_the_next_clause(parse: Parse, around: Surroundings) -> bool:
    """As in "updated `a.py`, and `b.py` now works"."""
    phrase, clause = parse.phrase, parse.clause
    if not phrase or not clause or phrase is clause.objects[0]:
        return False
    names = ((at, word) for at, word in enumerate(phrase.words) if word.kind == "name")
    return phrase.may_be_a_clause or any(at > (_MODIFIERS if word.coded else 0) for at, word in names)


def _taken_out_again(parse: Parse, around: Surroundings) -> bool:
    """As in "added `a.py` to find the fault and removed it", and in "wrote a test, but did not keep it"."""
    return bool(parse.clause and parse.clause.action == "add") and _has(v.WITHDRAWN, around.sentence.plain)


def _in_a_survey(parse: Parse, around: Surroundings) -> bool:
    """As in a list under "Files checked" or "A full fix needs"."""
    return around.lead.of_a_search or bool(v.SURVEYED.search(around.passage.lead[-200:].lower()))


def _only_planned(parse: Parse, around: Surroundings) -> bool:
    """An item that goes on from "We could also:" or "Files that did not change:"."""
    return around.lead.of_plans and (not parse.clause or parse.clause.form == "base")


def _marked_as_open(parse: Parse, around: Surroundings) -> bool:
    """As in "⏳ Add `x`" and "Add `x` (pending)". But "❌ Removed `x`" is done."""
    is_task = parse.clause and parse.clause.form == "base"
    marked = is_task and around.sentence.words[0].key in v.OPEN_MARKS
    return bool(marked) or _has(v.NOT_YET, around.sentence.plain)


def _under_test(parse: Parse, around: Surroundings) -> bool:
    """A change that is about tests names the source files that they cover, and the tests that it mends."""
    if not isinstance(parse.claim, claim.Modified) or parse.pattern is patterns.FILE_OBJECT:
        return False
    if in_area(parse.claim.file, "tests"):
        return any(v.action_of(part[0].key) == "fix" for part in around.parts[1:2])
    return is_code(parse.claim.file) and _has(v.ABOUT_TESTS, around.account.title.lower())


def _being_documented(parse: Parse, around: Surroundings) -> bool:
    """A change that is about documents names the source files that they describe."""
    of_docs = around.passage.stance != "changes" and _has(v.ABOUT_DOCS, around.account.title.lower())
    return of_docs and _edits_source(parse)


def _credited_to_another(parse: Parse, around: Surroundings) -> bool:
    """Words that point to a pull request, a commit or a run may tell what was done there."""
    text = around.sentence.text
    return (
        _has(v.NUMBERED_WORK, text) or _has(v.LINKED_WORK, text) or _has(v.LINKED_COMMIT, around.passage.text)
    )


def _told_as_history(parse: Parse, around: Surroundings) -> bool:
    """ "It was moved to `a.py`" and "it was dropped from `a.py`" are as often a fault as its cure."""
    clause = parse.clause
    if not clause or not clause.passive:
        return False
    return clause.action in ("move", "replace") or (clause.action == "remove" and not parse.phrase)


def _deep_in_the_sentence(parse: Parse, around: Surroundings) -> bool:
    """The further a thing is from the start, the more words that we did not follow can govern it."""
    word = parse.word or (parse.phrase.words[0] if parse.phrase else None)
    if not word:
        return False
    words = around.sentence.words
    too_late = len(words) > _REACH and word.start > words[_REACH].start
    return too_late or (len(around.parts) > _PARTS and word.start >= around.parts[_PARTS][0].start)


def _done_elsewhere(parse: Parse, around: Surroundings) -> bool:
    """In a dashboard, in another repository, or by the reader."""
    return _has(v.NOT_HERE, around.sentence.plain) or _has(v.ORDERS, around.passage.lead[-200:].lower())


def _in_a_scratch_file(parse: Parse, around: Surroundings) -> bool:
    """What is written to try the change is thrown away, unless it is a test."""
    if not isinstance(parse.claim, claim.Created | claim.Modified) or in_area(parse.claim.file, "tests"):
        return False
    return _has(v.TO_TRY, around.sentence.plain)


def _done_at_another_time(parse: Parse, around: Surroundings) -> bool:
    """As in "delete `a.py` after the release", and in "updates `a.py` on every run"."""
    of_a_file = parse.pattern is patterns.FILE_OBJECT and parse.clause and parse.clause.form != "past"
    return bool(of_a_file) and _has(v.AT_ANOTHER_TIME, around.sentence.plain)


def _of_an_upgrade(parse: Parse, around: Surroundings) -> bool:
    """An upgrade, or what the change depends on, is told with the other package's names."""
    of_a_name = isinstance(parse.claim, _NAME_CLAIMS)
    upgrades = _has(v.UPGRADE, around.account.title.lower()) or _has(v.DEPENDING, around.sentence.plain)
    # In "Bumps `x` to 2.0. It adds `y`", it is the package that does.
    by_it = parse.clause is not None and parse.clause.subject == "pronoun" and not around.opens
    upgrades |= by_it and _has(v.UPGRADE, around.passage.text[:_NEARBY].lower())
    return of_a_name and not parse.by_author and upgrades


def _in_another_system(parse: Parse, around: Surroundings) -> bool:
    """A flag can be made "in LaunchDarkly", and a key "on Vercel". A place in the code has backticks."""
    said, clause = parse.claim, parse.clause
    if not clause or not isinstance(said, claim.SymbolAdded) or said.name.endswith("()"):
        return False
    return any(
        word.text[:1].isupper() and not (word.is_surely_code or word.text.isupper())
        for place in clause.after("in", "on")
        if place.keys[-1] not in v.SYMBOL_NOUNS | v.FILE_NOUNS
        for word in place.words
    )


def _in_release_notes(parse: Parse, around: Surroundings) -> bool:
    return not parse.by_author and tells_of_a_release(around.account.title)


@lru_cache(maxsize=1)
def tells_of_a_release(title: str) -> bool:
    """Under a version, the words may be of work that is in the base already, or in another project."""
    return bool(v.A_RELEASE.search(title.lower()))


def _as_needed(parse: Parse, around: Surroundings) -> bool:
    return _has(v.AS_NEEDED, around.sentence.plain)


def _too_slight(parse: Parse, around: Surroundings) -> bool:
    """A tool writes a lockfile, and may have had nothing to write. A comment is the least of a list."""
    if not isinstance(parse.claim, claim.Modified):
        return False
    return is_lockfile(parse.claim.file) or (around.passage.shape == "item" and _is_cosmetic(parse, around))


def _is_cosmetic(parse: Parse, around: Surroundings) -> bool:
    clause = parse.clause or next(iter(around.note), None)
    if clause and clause.objects:
        slight = v.COSMETICS if clause.action == "add" else v.COSMETICS | v.LAYOUT
        return all(each.keys[-1] in slight for each in clause.objects)
    opening = (word.key for note in around.parts[1:2] for word in note[:_SLIGHT_NOTE])
    return not (v.COSMETICS | v.LAYOUT).isdisjoint(opening)


def _under_no_heading_of_changes(parse: Parse, around: Surroundings) -> bool:
    """A name that heads an item may be any that the author explains."""
    return parse.pattern is patterns.NAME_LABEL and around.passage.stance != "changes"


def _in_a_long_account(parse: Parse, around: Surroundings) -> bool:
    """The more that is said, the likelier that some other sentence narrows these words."""
    # What is "wired into" or "registered in" a file may get there through another.
    indirect = (
        parse.pattern is patterns.FILE_PLACE and parse.clause and parse.clause.action in ("use", "other")
    )
    return bool(parse.pattern.only_in_brief or indirect) and not around.account.is_brief


def _hedged(parse: Parse, around: Surroundings) -> bool:
    return around.passage.ticked or _has(v.EXCEPTING, around.sentence.plain)


def _about_one_piece(parse: Parse, around: Surroundings) -> bool:
    """Beside a name, or under a parent item that has one, "comments only" is about that piece."""
    if parse.pattern is patterns.FORMATTING_ONLY:  # Its claim says which piece.
        return False
    if parse.pattern in (patterns.FILES_ONLY, patterns.UNTOUCHED):
        in_testing = parse.pattern is patterns.FILES_ONLY and around.passage.stance == "testing"
        return len(around.parts) > 1 or in_testing
    return any(word.is_thing for word in around.sentence.words) or "`" in around.passage.lead


@lru_cache(maxsize=64)  # One sentence can hold thousands of claims, and each asks for every pattern.
def _has(words: re.Pattern[str], text: str) -> bool:
    return bool(words.search(text))


def _edits_source(parse: Parse) -> bool:
    return isinstance(parse.claim, claim.Modified) and is_code(parse.claim.file)


_DOUBTS: dict[Grammar, tuple[Callable[[Parse, Surroundings], bool], ...]] = {
    "verb": (
        _may_be_no_name,
        _in_a_table,
        _in_a_ticked_box,
        _made_for_a_test,
        _in_the_background,
        _done_by_the_program,
        _only_planned,
        _under_test,
        _told_as_history,
        _deep_in_the_sentence,
        _in_the_next_clause,
        _taken_out_again,
        _marked_as_open,
        _credited_to_another,
        _done_elsewhere,
        _in_another_system,
        _in_a_scratch_file,
        _done_at_another_time,
        _of_an_upgrade,
        _in_release_notes,
        _as_needed,
        _too_slight,
    ),
    "label": (
        _may_be_no_name,
        _in_a_list_of_something_else,
        _only_looked_at,
        _only_planned,
        _in_a_survey,
        _done_elsewhere,
        _under_no_heading_of_changes,
        _being_documented,
        _credited_to_another,
        _under_test,
        _of_an_upgrade,
        _in_release_notes,
        _as_needed,
        _too_slight,
    ),
    "phrase": (
        _may_be_no_name,
        _in_a_table,
        _outside_the_account,
        _in_a_ticked_box,
        _credited_to_another,
        _done_elsewhere,
        _deep_in_the_sentence,
        _in_a_survey,
        _of_an_upgrade,
        _in_release_notes,
        _as_needed,
    ),
    "scope": (_in_a_table, _hedged, _about_one_piece),
}

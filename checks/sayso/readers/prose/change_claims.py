"""From a clause to claims about files, symbols and tests: what each verb says of each kind of thing."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from sayso import claim
from sayso.evidence.change.filenames import in_area, is_code, is_prose
from sayso.readers.prose import patterns as p
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.clauses import Clause, Phrase
from sayso.readers.prose.lexer import Word
from sayso.readers.prose.patterns import Parse, Pattern
from sayso.readers.prose.value_claims import read_values

_PLACES = ("in", "into", "inside", "within", "under")
_LONGEST_NOUN = 2  # Words, as in "helper function".
_OF_FILES: dict[str, Callable[[str], claim.Claim]] = {"add": claim.Created, "remove": claim.Deleted}
_OF_SYMBOLS: dict[str, Callable[[str, str | None], claim.Claim]] = {
    "add": claim.SymbolAdded,
    "remove": claim.SymbolRemoved,
}
_NAME_PATTERNS = {"add": p.NAME_ADDED, "change": p.NAME_CHANGED, "remove": p.NAME_REMOVED}
# What follows these is part of the result: "replaced it with `x`", "extracted it into `x`".
_COMPLEMENTS = {
    "replace": ("with", "by"),
    "add": ("with", "to", "for"),
    "change": ("with", "into"),
    "use": ("into",),
    "move": ("into",),
    "other": ("into",),
}


class _Setting(Struct, frozen=True):
    """What the rest of a clause says of every one of its objects."""

    files: list[str]  # Where the work was done.
    as_dependency: bool  # "... as a dev dependency".
    enlisted: bool  # Tests that exist already can be added to something else: a workflow, a list.


def read_clause(clause: Clause) -> Iterator[Parse]:
    if values := list(read_values(clause)):
        yield from values
    elif clause.action in ("rename", "move"):
        yield from _moved(clause)
    else:
        setting = _setting(clause)
        for phrase in clause.objects:
            yield from (replace(each, phrase=phrase) for each in _object(clause, setting, phrase))
    for group in clause.groups[1:3]:
        if group.preposition in _COMPLEMENTS.get(clause.action, ()):
            names = (phrase.head for phrase in group.phrases if phrase.head and phrase.head.kind == "name")
            yield from (used(name, p.NAME_RESULT) for name in names)
    for path, is_edited in _places(clause):
        # Settings and changelogs are also what the program reads and writes.
        is_source = is_code(path.text) and ".config." not in path.text
        written_by_hand = is_source or "docs/" in path.text or clause.form == "past"
        written_by_hand |= is_prose(path.text) and any(o.keys[-1] in v.DOCUMENT_PARTS for o in clause.objects)
        near = p.FILE_PLACE if written_by_hand else p.FILE_SETTINGS
        yield about("change", path, near if is_edited else p.FILE_FAR_PLACE)


def about(action: v.Action, thing: Word, pattern: Pattern, file: str | None = None) -> Parse:
    """The claim that `thing` was added, removed or else changed."""
    if thing.is_path:
        return Parse(_OF_FILES.get(action, claim.Modified)(thing.text), pattern, thing)
    return Parse(_OF_SYMBOLS.get(action, claim.SymbolChanged)(thing.text, file), pattern, thing)


def used(thing: Word, pattern: Pattern) -> Parse:
    """The claim that the change has this name or path, whatever was done to it."""
    return Parse(claim.SymbolUsed(thing.text), pattern, thing)


def _setting(clause: Clause) -> _Setting:
    in_ci = any(key in v.CI_NOUNS for group in clause.groups for each in group.phrases for key in each.keys)
    return _Setting(
        files=[path.text for path, _ in _places(clause) if path.kind == "file"],
        as_dependency=any(map(_is_dependency, clause.after("as", "to", "from"))),
        enlisted=in_ci or not all(map(_may_hold_tests, clause.after("to"))),
    )


def _may_hold_tests(place: Phrase) -> bool:
    return any(thing.is_path or "test" in thing.text.lower() for thing in place.things)


def _object(clause: Clause, setting: _Setting, phrase: Phrase) -> Iterator[Parse]:
    if clause.action == "add":
        yield from _tests(clause, setting, phrase)
    if area := _area(clause, phrase):
        direct = phrase is clause.objects[0] and len(phrase.words) <= 2
        yield Parse(claim.AreaChanged(area), p.AREA_CHANGED if direct else p.AREA_NEAR_VERB)
    if package := _package(clause, setting, phrase):
        yield package
        return
    for thing in phrase.things:
        yield from _path(clause, phrase, thing) if thing.is_path else _name(clause, setting, phrase, thing)
    if clause.action in ("add", "change") and all(
        word.is_thing or word.kind == "mark" or word.key == "and" for word in phrase.aside
    ):
        for thing in phrase.aside:  # "Added a helper (`x`)", "Updated the tests (`a.py`)".
            if thing.is_path and "*" not in thing.text:
                cited = phrase.keys[-1] in v.POINTERS  # "Updated the links (`a.py`)" edits what has them.
                locates = thing.kind == "file" and not cited and not any(each.coded for each in phrase.things)
                yield about("change", thing, p.FILE_ASIDE if locates else p.FILE_NEAR_VERB)
            elif thing.kind == "name" and thing.is_surely_code and clause.action == "add":
                yield about("add", thing, p.NAME_NEAR_VERB if phrase.things else p.NAME_ASIDE)


def _path(clause: Clause, phrase: Phrase, path: Word) -> Iterator[Parse]:
    is_head, alone = path is phrase.head, len(phrase.things) == 1
    action = "change" if clause.verb in v.REMADE and not clause.passive else clause.action
    edits = action in ("add", "remove", "change")
    parts = v.CODE_NOUNS if is_code(path.text) else v.DOCUMENT_PARTS if is_prose(path.text) else ()
    if action == "replace" and clause.after("with", "by"):
        return  # The file may have gone or been rewritten, or may never have left the branch.
    if not is_head and phrase.keys[-1] in parts and not _is_local(clause):
        # "Deleted the `mail.py` helper" changes the file, whether or not the file goes with it.
        yield about("change", path, p.FILE_PART if edits and alone else p.FILE_NEAR_VERB)
    elif action in ("use", "other", "set") or (
        action in ("add", "remove") and (_is_local(clause) or not is_head)
    ):
        yield used(path, p.FILE_ANYWHERE)
    elif is_head and alone and edits and (path.kind == "file" or path.text.endswith("/")):
        yield about(action, path, p.FILE_OBJECT)
    elif action == "change" and _is_source(path) and phrase.keys[-1] not in v.POINTERS:
        yield about(action, path, p.FILE_PART)  # "Updated the `src/a.py` tests" changes the file too.
    elif is_head or path.kind == "file":
        yield about(action, path, p.FILE_NEAR_VERB)


def _is_source(path: Word) -> bool:
    return path.kind == "file" and (is_code(path.text) or "/" in path.text)


def _name(clause: Clause, setting: _Setting, phrase: Phrase, name: Word) -> Iterator[Parse]:
    action, files = clause.action, setting.files
    if name is not phrase.head or not (name.is_surely_code or phrase.keys[-1] in v.CODE_NOUNS):
        if action != "remove" and name.is_surely_code:
            modifies = action in ("add", "use") and name is phrase.things[0]
            yield used(name, p.NAME_MODIFIER if modifies else p.NAME_ANYWHERE)
    elif action in _NAME_PATTERNS:
        local = action == "remove" and _is_local(clause) and not files
        family = "all" in phrase.keys  # "Updated all `createX` functions".
        # "Removed the `deploy` inputs" leaves `deploy`.
        after = phrase.keys[phrase.words.index(name) + 1 :]
        is_shared = phrase is not clause.objects[0]  # The plural of "the `a` and `b` helpers".
        owner = action == "remove" and (
            len(after) > _LONGEST_NOUN or (phrase.keys[-1] in v.SYMBOL_PLURALS and not is_shared)
        )
        vague = clause.verb.startswith("eliminat")  # Often the need for a thing, not the thing.
        vague |= action == "change" and not (name.kind == "name" and (name.coded or "(" in name.text))
        pattern = p.NAME_NEAR_VERB if local or family or owner or vague else _NAME_PATTERNS[action]
        # The noun after it, as in "the Cart class", is what makes it a name.
        yield replace(about(action, name, pattern, files[0] if len(files) == 1 else None), word=None)
    elif action == "use":
        yield replace(used(name, p.NAME_USED), word=None)
    elif action == "replace" and clause.after("with", "by") and not clause.passive:
        yield about("remove", name, p.NAME_REPLACED)
    else:
        yield used(name, p.NAME_HANDLED if action in ("other", "set") else p.NAME_ANYWHERE)


def _is_local(clause: Clause) -> bool:
    """Adding `a.log` to a list, removing `x` from the output or dropping it to 2 leaves the thing itself."""
    return bool(clause.after("to", "as") if clause.action == "add" else clause.after("from", "to"))


def _places(clause: Clause) -> Iterator[tuple[Word, bool]]:
    """The files in which the verb's work was done, and whether the words can mean nothing else."""
    extra = {"add": ("to",), "remove": ("from",), "move": ("to",)}.get(clause.action, ())
    if clause.action == "move" and any(phrase.head and phrase.head.is_path for phrase in clause.objects):
        return
    if (clause.action == "move" or clause.verb in v.EXTRACTING) and clause.after("to", "into"):
        origins = (phrase.head for phrase in clause.after("from") if phrase.head)
        yield from ((head, True) for head in origins if head.kind == "file" and is_code(head.text))
    for position, group in enumerate(clause.groups[1:], 1):
        if group.preposition not in (*_PLACES, *extra):
            continue
        for phrase in group.phrases:
            if (head := phrase.head) and head.is_path:
                if not _edits_place(clause, position):
                    continue
                topic = clause.verb in v.DOCUMENTING and not is_prose(head.text)
                is_ours = (
                    not topic
                    and not _shows_fault(clause, head)
                    and head.kind == "file"
                    and v.OUTPUTS.isdisjoint(phrase.keys)
                )
                near = _is_near(clause, position, is_code(head.text)) or _holds_new_tests(clause, head)
                yield head, is_ours and near


def _holds_new_tests(clause: Clause, file: Word) -> bool:
    """However far "in `test_a.py`" is from "added tests", it says where they are."""
    of_tests = any(phrase.keys[-1] in v.TEST_NOUNS for phrase in clause.objects)
    return clause.action == "add" and of_tests and is_code(file.text) and in_area(file.text, "tests")


def _shows_fault(clause: Clause, place: Word) -> bool:
    """A fault that shows in one source file can be fixed in another."""
    return (clause.action == "fix" or clause.verb.startswith("improv")) and not is_prose(place.text)


def _edits_place(clause: Clause, position: int) -> bool:
    before = [key for group in clause.groups[:position] for phrase in group.phrases for key in phrase.keys]
    if clause.verb in v.READING:
        return False
    return v.POINTERS.isdisjoint(before) and not (before and before[-1].endswith("ed"))  # "rules defined in"


def _is_near(clause: Clause, position: int, source: bool) -> bool:
    if _is_cut_off(clause, position):
        return False
    if not source:
        return position == 1 and clause.action in ("add", "change", "fix", "remove", "set", "bump")
    # In "a test for the bug in `a.py`", it is the bug that is there.
    about_it = any(phrase.keys[-1] in v.ABOUT_CODE for phrase in clause.objects)
    second = position == 2 and clause.groups[2].preposition == "in" and not about_it
    return position == 1 or clause.action == "move" or second


def _is_cut_off(clause: Clause, position: int) -> bool:
    """Another verb may own the place: "a helper modelled on `x` in", "and confirmed it in", ", as in"."""
    last = clause.objects[-1].keys if clause.objects else [""]
    if position > 1 and (last[-1].endswith("ed") or not clause.groups[1].phrases):
        return True
    second_verb = len(clause.objects) > 1 and last[0].endswith("ed") and clause.form == "past"
    return second_verb and clause.groups[position].preposition == "in"


def _moved(clause: Clause) -> Iterator[Parse]:
    sources = clause.after("from") or clause.objects
    olds = [phrase.head for phrase in sources]
    news = [phrase.head for phrase in clause.after("to", "→", "into", "as")][: len(olds)]
    for old, new in zip(olds, news, strict=False) if len(olds) == len(news) else ():
        if not (old and new):
            continue
        whole_file = sources is clause.objects or clause.action == "rename" or not clause.objects
        if old.is_path and new.is_path and whole_file:
            target = new.text
            if old.kind == "file" and new.kind == "folder":
                target = f"{target.rstrip('/')}/{old.text.rpartition('/')[2]}"
            yield Parse(
                claim.Renamed(old.text, target), p.FILE_MOVED if old.kind == "file" else p.FILE_NEAR_VERB
            )
        elif clause.action == "rename" and not old.is_path and not new.is_path:
            yield Parse(claim.SymbolRenamed(old.text, new.text), p.NAME_RENAMED, new)


def _tests(clause: Clause, setting: _Setting, phrase: Phrase) -> Iterator[Parse]:
    keys = [word.key for word in phrase.words if not word.is_thing]
    while len(keys) > 1 and keys[-1] in v.TEST_SUFFIXES and keys[-2] in v.TEST_NOUNS | v.TEST_KINDS:
        keys.pop()
    shortened = len(keys) < len(phrase.words) - len(phrase.things)
    if not keys or not (keys[-1] in v.TEST_NOUNS or shortened) or {"no", "manual"} & set(keys):
        return
    numbers = [int(w.text) if w.text.isdecimal() else v.NUMBERS.get(w.key) for w in phrase.words[:1]]
    count = numbers[0] if numbers[0] and phrase.keys[-1] not in ("files", "file", "suites", "suite") else None
    if keys[-1].startswith("spec") and not (set(keys) & v.TEST_KINDS or keys[-1] == "specs"):
        return  # "an OpenAPI spec"
    if keys == ["test"] and phrase is not clause.objects[-1]:
        return  # "test and lint scripts"
    # They may exist already, or be a script that no runner knows.
    other = setting.enlisted or "the" in keys or "/" in clause.verb or not v.NO_SUITE.isdisjoint(keys)
    yield Parse(claim.TestsAdded(count, "regression" in keys), p.TESTS_NEAR_VERB if other else p.TESTS_ADDED)


def _area(clause: Clause, phrase: Phrase) -> claim.Area | None:
    keys = [key for key in phrase.keys if key not in (*v.DETERMINERS, "entry", "file")]
    if clause.action not in ("add", "change") or not keys or phrase.things or "comment" in keys[-1]:
        return None
    area = v.AREAS.get(keys[-1])
    if area == "tests":
        return area if clause.action == "change" and keys[-1] == "tests" else None
    return area if area in ("docs", "changelog") else None


def _package(clause: Clause, setting: _Setting, phrase: Phrase) -> Parse | None:
    """ "Added the `x` dependency", "Added `x` as a dev dependency"."""
    in_role = setting.as_dependency or _is_dependency(phrase)
    names = [word for word in phrase.words if word.kind in ("name", "folder")]
    if clause.action not in ("add", "remove") or len(names) != 1 or not in_role:
        return None
    kind = claim.DependencyAdded if clause.action == "add" else claim.DependencyRemoved
    versioned = any(word.kind == "version" for word in phrase.words)  # Another version may have been there.
    return Parse(kind(names[0].text), p.VERSION_GUESSED if versioned else p.PACKAGE, names[0])


def _is_dependency(phrase: Phrase) -> bool:
    return not v.DEPENDENCY_NOUNS.isdisjoint(phrase.keys)

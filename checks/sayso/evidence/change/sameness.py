"""What differs between the code of the base and of the head, once layout and comments are set aside."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, cached_property
from typing import NamedTuple

from msgspec import Struct

from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import basename, is_code, is_prose
from sayso.evidence.change.limits import MAX_COMPARED_NODES, NotParsed
from sayso.evidence.change.plain_units import is_data, plain_unit
from sayso.evidence.change.references import importing
from sayso.evidence.change.renames import Renames, Site, skeleton
from sayso.evidence.change.spelling import whole_word
from sayso.evidence.gathered import Evidence
from sayso.languages import Outline, language_of
from sayso.languages.syntax.tokens import Token, without_visibility

# A run of a formatter comes with its settings and its version, and a move with new paths in them.
_SETS_UP_TOOLS = re.compile(
    r"(?i)(?:^|/)(?:\.|(?:package|composer|[tj]sconfig|deno|pyproject|cargo|pubspec|analysis_options|tox)\.(?:json|toml|yaml)"
    r"|(?:prettier|eslint|biome|dprint|ruff|rustfmt|clippy|mise)[\w.-]*\.(?:config\.\w+|jsonc?|toml)$)"
)
_REGISTERS = r"@\w+\.\w+\("  # A decorator such as `@app.get(`.
_RELATIVE = {"crate", "super", "self", "this"}


class Pair(NamedTuple):
    """A unit in the base and in the head. One of them may be missing."""

    old: Site | None
    new: Site | None

    @property
    def site(self) -> Site:
        return next(site for site in (self.new, self.old) if site)


class Allowed(Struct, frozen=True):
    moves: bool = False
    renames: bool = False
    # Only those that keep behaviour: statements keep their order, methods their class and keys their name.
    safely: bool = False


class Comparison:
    """`differing` has what is left once all that is `allowed` has been matched."""

    def __init__(self, changes: Sequence[Change], allowed: Allowed, evidence: Evidence) -> None:
        self._evidence, self._allowed = evidence, allowed
        self.base = evidence.diff.base
        self.unread: dict[str, str] = {}  # For each file that could not be compared, a clause that says why.
        self.moved: list[tuple[Site, Site]] = []
        self.moved_files: list[Change] = []
        self.renamed: dict[str, str] = {}
        self._imports: tuple[set[str], set[str]] = (set(), set())  # Their words, in the base and the head.
        self._nodes = 0
        self._gone: list[Site] = []
        self._came: list[Site] = []
        for change in changes:
            try:
                self._compare(change)
            except NotParsed as error:
                self.unread[change.path] = error.why
        if allowed.moves:
            self.moved += self._take(self._as_moved)
        if allowed.renames:
            self._take_renamed(changes)
        if allowed.moves and (any(old.path != new.path for old, new in self.moved) or self._changes_files()):
            self.moved += [(old, new) for old, new in self._take(self._as_exposed) if old.path != new.path]
        if (allowed.moves and self.moved_files) or self.moved or self.renamed:
            self._take_wiring()
        if allowed.safely:
            self.unread |= dict(_left_without_imports(self.moved))
            self.unread |= dict(self._still_imported())
        self.differing = self._pairs()

    def _compare(self, change: Change) -> None:
        diff = self._evidence.diff
        if why := diff.why_unread(change):
            raise NotParsed(change.path, why)
        if change.old_id == change.new_id and change.status == "modified":
            raise NotParsed(change.path, "changes its mode")
        old, new = self._both_sides(change)
        for words, sites in zip(self._imports, (old, new), strict=True):
            words.update(word for site in sites if site.is_wiring for word in _words(site))
        gone, came = _unmatched(old, new)
        if (gone or came) and (why := self._why_not_compared(change, (gone or came)[0])):
            raise NotParsed(change.path, why)
        if change.status == "renamed":
            if self._allowed.safely and not is_code(change.path):
                raise NotParsed(change.path, "is moved, and may be found by its path")
            self.moved_files.append(change)
        self._gone += gone
        self._came += came

    def _both_sides(self, change: Change) -> tuple[list[Site], list[Site]]:
        before, after = self._evidence.diff.before(change) or "", self._evidence.diff.after(change) or ""
        old, new = self._sites(change, change.old_path, before), self._sites(change, change.path, after)
        if old is not None and new is not None:
            return old, new
        language = language_of(change.path)
        if language and (lexed := language.formatting.lexed) and lexed(before) == lexed(after):
            return [], []
        raise NotParsed(change.path, "does not parse")

    def _why_not_compared(self, change: Change, site: Site) -> str | None:
        """For a file in which a difference says nothing of the claim."""
        if _SETS_UP_TOOLS.search(change.path):
            return "has other settings for tools"
        if self._evidence.tool_written(change):
            return "is generated"
        if site.outline or is_data(change.path):
            return None
        return "has other words" if is_prose(change.path) else "is in a language that is not parsed"

    def _sites(self, change: Change, path: str, text: str) -> list[Site] | None:
        """None if it does not parse."""
        if not text:
            return []
        if not (outline := self._evidence.outline(path, text)):
            return [Site(change, path, None, plain_unit(path, text, self._evidence.lexers))]
        if outline.broken:
            return None
        self._nodes += outline.parsed.root.descendant_count
        if self._nodes > MAX_COMPARED_NODES:
            raise NotParsed(path, f"is past the {MAX_COMPARED_NODES:,} syntax nodes that are compared")
        return [Site(change, path, outline, unit) for unit in outline.units]

    def _take(self, key: Callable[[Site], Hashable]) -> list[tuple[Site, Site]]:
        """Takes the units that have a partner with the same key out of those that differ. None is no key."""
        waiting: dict[Hashable, deque[Site]] = defaultdict(deque)
        for site in self._gone:
            waiting[key(site)].append(site)
        pairs = []
        for site in self._came:
            if (own := key(site)) is not None and waiting[own]:
                pairs.append((waiting[own].popleft(), site))
        self._drop(site for pair in pairs for site in pair)
        return pairs

    def _drop(self, sites: Iterable[Site]) -> None:
        taken = set(map(id, sites))
        self._gone = [site for site in self._gone if id(site) not in taken]
        self._came = [site for site in self._came if id(site) not in taken]

    def _as_moved(self, site: Site) -> Hashable:
        unit = site.unit
        if site.is_wiring:
            return None
        if not self._allowed.safely:
            return unit.tokens
        return None if id(site) in self._out_of_order else (unit.tokens, unit.owner)

    @cached_property
    def _out_of_order(self) -> set[int]:
        """The units that are at another place in their file, where that can change what it does."""
        came = {(site.change, site.unit.tokens) for site in self._came}
        reordered = (site for site in self._gone if (site.change, site.unit.tokens) in came)
        return {id(site) for site in reordered if _place_counts(site)}

    def _take_renamed(self, changes: Sequence[Change]) -> None:
        def key(site: Site) -> Hashable:
            place = None if self._allowed.moves else site.change
            return None if site.is_wiring or not site.outline else (place, skeleton(site.unit))

        gone, came = self._gone, self._came
        # Units that kept their names go together first, as many units can have one skeleton.
        alike = self._take(lambda site: key(site) and (key(site), site.unit.name)) + self._take(key)
        renames = Renames(alike, changes, self._evidence, safely=self._allowed.safely)
        self._gone, self._came = gone, came
        self._drop(site for pair in renames.pairs for site in pair)
        self.renamed = renames.names
        self.moved += [(old, new) for old, new in renames.pairs if old.change != new.change]

    def _take_wiring(self) -> None:
        """What a move or a rename brings with it: imports, and the block around a method."""
        sites = [site for pair in self.moved for site in pair]
        paths = [site.path for site in sites] + [p for c in self.moved_files for p in (c.old_path, c.path)]
        texts = [*paths, *(site.unit.name for site in sites), *self.renamed, *self.renamed.values()]
        # Moved code imports what it left behind.
        texts += {token.text for _, new in self.moved for token in new.unit.tokens if token.role == "name"}
        free = _RELATIVE.union(*(re.findall(r"\w+", text) for text in texts))
        for side, other in ((self._gone, 1), (self._came, 0)):
            known, headings = free | self._imports[other], self._headings(other)
            self._drop(s for s in side if (s.is_wiring and _words(s) <= known) or s.unit.tokens in headings)

    def _still_imported(self) -> Iterator[tuple[str, str]]:
        """The files that lose their name, or a definition, which a file outside the diff imports."""
        lost: dict[Change, set[str]] = defaultdict(set)
        for old, new in self.moved:
            name, left = old.unit.name, self._evidence.diff.after(old.change) or ""
            if name and old.change != new.change and not whole_word(name).search(left):
                lost[old.change].add(name)
        lost |= {c: set() for c in self.moved_files if basename(c.path) != basename(c.old_path)}
        for change, names in lost.items():
            if importing(change.old_path, names, self._evidence):
                yield change.path, "is part of a move that an import in another file does not follow"

    def _changes_files(self) -> bool:
        """Whether a named unit leaves one file and arrives in another."""
        homes = {site.unit.name: site.path for site in self._gone if site.unit.name}
        return any(homes.get(s.unit.name, s.path) != s.path for s in self._came)

    def _as_exposed(self, site: Site) -> Hashable:
        """What moves to another file, and what it uses, may have to be made visible there."""
        reordered = self._allowed.safely and id(site) in self._out_of_order
        unit = site.unit
        if reordered or site.is_wiring or not unit.name:
            return None
        return without_visibility(unit.tokens, unit.name.rpartition(".")[2]), unit.owner

    def _headings(self, side: int) -> set[tuple[Token, ...]]:
        """Those of the blocks that moved methods stand in. Another file may repeat one, as `impl Cart`."""
        outlines = {
            outline for pair in self.moved if pair[side].unit.owner and (outline := pair[side].outline)
        }
        return {unit.tokens for outline in outlines for unit in outline.units if unit.has_members}

    def _pairs(self) -> list[Pair]:
        """Units of one name go together, within a file or else across files. Functions come first."""
        named = self._take(lambda site: (site.change, site.unit.name, site.is_wiring))
        named += self._take(lambda site: site.unit.name or None)
        pairs = [Pair(*pair) for pair in named]
        pairs += [Pair(None, site) for site in self._came] + [Pair(site, None) for site in self._gone]
        return sorted(pairs, key=lambda pair: (pair.site.is_wiring, not pair.site.unit.is_function))


def _left_without_imports(moved: list[tuple[Site, Site]]) -> Iterator[tuple[str, str]]:
    """The files into which code moves that needs a name which only its old file imported."""
    imported, known = cache(_imported_names), cache(_known_names)
    for old, new in moved:
        if old.outline and new.outline and old.change != new.change:
            used = {token.text for token in new.unit.tokens if token.role == "name"}
            if "*" not in known(new.outline) and used & imported(old.outline) - known(new.outline):
                yield new.path, "lacks an import that the moved code had"


def _imported_names(outline: Outline) -> set[str]:
    """The last name of each import, or its star."""
    imports = (unit.tokens[::-1] for unit in outline.units if unit.is_import)
    return {next((t.text for t in tokens if t.role == "name" or t.text == "*"), "") for tokens in imports}


def _known_names(outline: Outline) -> set[str]:
    return _imported_names(outline) | {each.name for each in outline.definitions}


def _place_counts(site: Site) -> bool:
    """A statement depends on what runs before it. Of routes, and of clauses of one name, the first wins."""
    unit = site.unit
    if not (unit.is_function or unit.has_members) or re.match(_REGISTERS, unit.source):
        return True
    return unit.is_function and bool(site.outline and site.outline.find(unit.name)[1:])


def _unmatched(old: list[Site], new: list[Site]) -> tuple[list[Site], list[Site]]:
    """The units of a file that do not stand in the same order on both sides."""
    start, end, most = 0, 0, min(len(old), len(new))
    while start < most and _same(old[start], new[start]):
        start += 1
    while start + end < most and _same(old[-1 - end], new[-1 - end]):
        end += 1
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    numbers: dict[Hashable, int] = {}
    first, second = ([numbers.setdefault(key, len(numbers)) for key in _keys(side)] for side in (old, new))
    edits = [edit for edit in SequenceMatcher(None, first, second).get_opcodes() if edit[0] != "equal"]
    return [s for _, a, b, _, _ in edits for s in old[a:b]], [s for _, _, _, a, b in edits for s in new[a:b]]


def _keys(sites: list[Site]) -> list[Hashable]:
    return [(site.unit.tokens, site.unit.owner) for site in sites]


def _same(old: Site, new: Site) -> bool:
    first, second = old.unit, new.unit
    same_text = bool(first.source) and first.source == second.source
    return first.owner == second.owner and (same_text or first.tokens == second.tokens)


def _words(site: Site) -> set[str]:
    named = (token.text for token in site.unit.tokens if token.role in ("name", "value"))
    return {word for text in named for word in re.findall(r"\w+", text)} - set(site.links)

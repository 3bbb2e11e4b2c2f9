"""The public API of the changed files, on both sides. It is read from their syntax, and nothing is run.

Unchanged files are read only to tell whether a name is public: manifests, and modules that pass names on.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from msgspec import Struct

from sayso.evidence.change.api import interfaces
from sayso.evidence.change.api.arrivals import Arrivals
from sayso.evidence.change.api.breaks import Break
from sayso.evidence.change.api.declarations import Declarations
from sayso.evidence.change.api.exports import lost_exports
from sayso.evidence.change.api.obligations import new_constructors, new_obligations
from sayso.evidence.change.api.packages import Parse, Side, Sides, api_of
from sayso.evidence.change.api.versions import Versions
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.filenames import extension, is_code
from sayso.evidence.change.limits import MAX_BREAKS, NotParsed, not_searched
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.change.tree import Tree
from sayso.languages import LANGUAGES

__all__ = ["Break", "Compared", "PublicApi"]

# What a project keeps for itself. Within its sources these are ordinary names, as in `src/com/example/`.
_ASIDE = re.compile(
    r"(?i)^build\.\w+$|^(?:\.[^/]+|tools?|tooling|hack|ci|eng|xtask|tasks|dev(?:tools|-[\w-]+)?)/"
    r"|(?:^|/)(?:node_modules|vendor|third[_-]?party)/"
    r"|^(?:(?!(?:src|lib|sources)/)[^/]+/)*"
    r"(?:docs?|website|examples?|samples?|demos?|playground|scripts?|bench\w*|fuzz|migrations)/"
)
_WITH_MODULES = [each for each in LANGUAGES if each.api and each.api.packaging.modules]
_MANIFEST = "|".join(each.api.packaging.manifest for each in _WITH_MODULES if each.api)
_CONTRACTS = ("proto", "graphql", "gql", "thrift")


class Compared(Struct, frozen=True):
    """One changed file. `unread` names a file that kept it from being compared in full, and says why."""

    breaks: tuple[Break, ...] = ()
    unread: tuple[str, str] | None = None
    internal: bool = False  # Its declarations are no API.


class PublicApi:
    def __init__(
        self,
        diff: Diff,
        base: Tree,
        head: Tree,
        parse: Parse,
        tool_written: Callable[[Change], bool],
        unsearched: Container[Change] = (),
    ) -> None:
        self._diff = diff
        self._trees = base, head
        self._parse = parse
        self._tool_written = tool_written
        self._unsearched = unsearched
        self._compared: dict[Change, Compared] = {}
        self._room = MAX_BREAKS

    @cached_property
    def sources(self) -> list[Change]:
        """The changed files that were there before, and could hold something that users rely on."""
        return [
            c
            for c in self._shipped
            if c.status != "added" and (c.old_id != c.new_id or c.status == "renamed")
        ]

    def breaks(self, changes: Iterable[Change]) -> list[Break]:
        """Each once, however many files declare the name or pass it on."""
        every = (each for change in changes for each in self.compare(change).breaks)
        found: dict[tuple[str, str, str], Break] = {}
        for each in sorted(every, key=lambda each: (not each.certain, each.what == "export")):
            found.setdefault((each.name, each.how, each.detail), each)
        return list(found.values())

    def compare(self, change: Change) -> Compared:
        if change not in self._compared:
            try:
                self._compared[change] = self._compare(change)
            except NotParsed as error:
                self._compared[change] = Compared(unread=(error.path, error.why))
        return self._compared[change]

    def keys_no_longer_read(self, changes: Iterable[Change]) -> Iterator[Break]:
        read = (each for each in changes if not (self.compare(each).unread or self._tool_written(each)))
        return interfaces.no_longer_read(read, self._diff, self._shipped, self._trees[1])

    def _compare(self, change: Change) -> Compared:
        path, (base, _) = change.old_path, self._sides
        if not self._room:
            raise NotParsed(path, f"comes after the first {MAX_BREAKS:,} differences")
        if change in self._unsearched:
            return Compared(unread=(path, not_searched()))
        if why := self._diff.why_unread(change):
            raise NotParsed(path, why)
        api = api_of(path)
        if not api and not interfaces.describes_interface(path):
            return self._of_another_kind(change)
        internal = not api or base.is_internal(path, api)
        if api and self._tool_written(change):
            return Compared(unread=None if internal else (path, "is generated"), internal=internal)
        declared = Compared(internal=True) if internal else self._declarations(change)
        named = self._taken(interfaces.broken(change, self._diff, self._shipped, self._sides, self._arrivals))
        return Compared((*declared.breaks, *named), declared.unread, internal)

    def _of_another_kind(self, change: Change) -> Compared:
        if _is_manifest(change.old_path):
            return Compared(self._taken(self._lost_entries(change)), internal=True)
        return Compared(unread=(change.old_path, "is in a language whose API Sayso does not read"))

    def _declarations(self, change: Change) -> Compared:
        base, head = self._sides
        old = base.surface(change.old_path)
        if not old:
            return Compared()
        file = Versions(change, old, base, head)
        new = file.new
        if new and new.broken and not old.broken:
            return Compared(unread=(change.path, "does not parse"))
        declared = Declarations(file, self._arrivals).breaks()
        breaks = self._taken(
            chain(declared, new_obligations(file), new_constructors(file), lost_exports(file, self._arrivals))
        )
        if old.broken:  # The grammar may lack a construct, so what it did make out still counts.
            return Compared(breaks, (change.old_path, "does not parse"))
        if old.macros - (new.macros if new else set()):
            return Compared(breaks, (change.old_path, "changes a macro, which is not expanded"))
        return Compared(breaks)

    def _lost_entries(self, change: Change) -> Iterator[Break]:
        """Modules that a manifest offered by name."""
        folder, _, name = change.old_path.rpartition("/")
        ours = (
            each for each in _WITH_MODULES if each.api and re.fullmatch(each.api.packaging.manifest, name)
        )
        language = next(ours, None)
        if not language or not language.api or change.status != "modified":
            return
        # Entries are asked for by a file, and those that a manifest lists are the same for all of its files.
        path, (base, head) = f"{folder}/_{language.files[0]}".lstrip("/"), self._sides
        kept = {} if base.is_internal(path, language.api) else head.entries(path)
        for entry, file in base.entries(path).items() if kept else ():
            if entry not in kept:
                yield Break(name=entry, what="module", before=file, path=change.old_path, line=1)

    def _taken(self, breaks: Iterator[Break]) -> tuple[Break, ...]:
        found = tuple(islice(breaks, self._room))
        self._room -= len(found)
        return found

    @cached_property
    def _shipped(self) -> list[Change]:
        return [change for change in self._diff.changes if _may_be_relied_on(change.old_path)]

    @cached_property
    def _sides(self) -> Sides:
        diff, (base, head) = self._diff, self._trees
        before = {c.old_path: diff.before(c) for c in diff.changes if c.status != "added"}
        after = {c.path: diff.after(c) for c in diff.changes if c.status != "deleted"}
        return Side(base, before, self._parse), Side(head, after, self._parse)

    @cached_property
    def _arrivals(self) -> Arrivals:
        return Arrivals(self._sides[1], self._diff, self._shipped, self._tool_written)


def _may_be_relied_on(path: str) -> bool:
    holds_api = (
        is_code(path)
        or extension(path) in _CONTRACTS
        or interfaces.describes_interface(path)
        or _is_manifest(path)
    )
    return holds_api and not is_test_path(path) and not _ASIDE.search(path)


def _is_manifest(path: str) -> bool:
    """Of a language whose manifest can say which modules users import."""
    return bool(re.fullmatch(_MANIFEST, path.rpartition("/")[2]))

"""One side of the change as its users see it: which package a file is in, and what an import leads to."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sayso.evidence.change.limits import MAX_DECLARATIONS, MAX_FOLLOWED, NotParsed
from sayso.evidence.change.tree import Tree
from sayso.languages import Outline, language_of
from sayso.languages.api import EVERY, HIDDEN, WHOLE, Api, Link, Modules, Package
from sayso.languages.syntax.surface import Names, Reach, Surface

Parse = Callable[[str, str], Outline | None]
_MOST_LINKS = 30  # In a row.


class Route(NamedTuple):
    """How a user gets at a name: the module that they import, and the names from there."""

    entry: str
    names: Names


class Target(NamedTuple):
    """Where a route ends. With no `names` it is the module itself, and one that is `outside` has no file."""

    path: str
    names: Names
    outside: bool = False


def api_of(path: str) -> Api | None:
    language = language_of(path)
    return language.api if language else None


class Side:
    def __init__(self, tree: Tree, changed: dict[str, str | None], parse: Parse) -> None:
        self._tree = tree
        self._texts = changed
        self._parse = parse
        self._followed = self._declarations = 0
        self._walked: set[str] = set()
        self._packages: dict[tuple[str, str], Package] = {}
        self._links: dict[str, list[Link]] = {}
        self._open: dict[str, dict[str, Names]] = {}

    def _has(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return name in self._tree.names_in(folder)

    def text(self, path: str) -> str:
        if path not in self._texts:
            self._followed += 1
            if self._followed > MAX_FOLLOWED:
                raise NotParsed(path, f"is past the {MAX_FOLLOWED:,} unchanged files that are followed")
            self._texts[path] = self._tree.text(path)
        if (text := self._texts[path]) is None:
            raise NotParsed(path, "cannot be read")
        return text

    def code(self, path: str) -> str:
        """Its text without comments."""
        outline = self._parse(path, self.text(path))
        return outline.code if outline else ""

    def surface(self, path: str) -> Surface | None:
        outline = self._parse(path, self.text(path))
        surface = outline.surface if outline else None
        if surface and path not in self._walked:
            if self._declarations > MAX_DECLARATIONS or not surface.fits(MAX_DECLARATIONS):
                raise NotParsed(path, f"is past the {MAX_DECLARATIONS:,} declarations that are compared")
            self._walked.add(path)
            self._declarations += surface.size
        return surface

    def package(self, path: str, api: Api) -> Package:
        """With no manifest above the file, the whole repository is the package."""
        folder, pattern = path.rpartition("/")[0], api.packaging.manifest
        if (folder, pattern) not in self._packages:
            start = f"{folder}/" if folder else ""
            names = tuple(filter(re.compile(pattern).fullmatch, self._tree.names_in(folder)))
            if names or not folder:
                texts = (self._tree.text(start + name) or "" for name in names)
                found = Package(start, "\n".join(texts), names, self._tree.names_in)
            else:
                found = self.package(folder, api)
            self._packages[folder, pattern] = found
        return self._packages[folder, pattern]

    def is_internal(self, path: str, api: Api) -> bool:
        """Whether it is an application's code, or lies where its language keeps what others may not use."""
        packaging = api.packaging
        if re.search(packaging.internal, path):
            return True
        package = self.package(path, api)
        if re.search(packaging.application, package.manifest, re.MULTILINE):
            return True
        if packaging.offers and not packaging.offers(path, package):
            return True
        beside = (package.folder + each for each in packaging.application_files)
        return any(map(package.has, beside)) or bool(packaging.modules and not self.entries(path))

    def entries(self, path: str) -> dict[str, str]:
        """The file of each module that users import and that could lead to this one."""
        api = api_of(path)
        if not api or not api.packaging.modules:
            return {}
        named = api.packaging.modules.entries(path, self.package(path, api))
        return {name: found for name, places in named.items() if (found := self._first(places))}

    def routes(self, path: str, name: str) -> Iterator[Route]:
        """Each way in which a user gets at what this module calls `name`."""
        wanted = self.resolve(path, (name,), inside=True)
        for entry, start in self.entries(path).items() if wanted else ():
            for module, prefix in self._open_from(start).items():
                aliases = (link.name for link in self.links(module) if link.original == name)
                for each in dict.fromkeys((name, *aliases)):
                    route = Route(entry, (*prefix, each))
                    if (
                        self.resolve(module, (each,), stars=False)
                        == wanted
                        == self.resolve(start, route.names)
                    ):
                        yield route

    def resolve(
        self, path: str, names: Names, *, inside: bool = False, stars: bool = True, seen: tuple[str, ...] = ()
    ) -> Target | None:
        """What the names are in this module: for its users, or for the code `inside` it."""
        if not names:
            return Target(path, ())
        if seen.count(path) > 1 or len(seen) > _MOST_LINKS:
            return None
        seen, links = (*seen, path), [link for link in self.links(path) if link.public or inside]
        named = [link for link in links if link.name == names[0]]
        # A module and a function can share a name, and only a module has names within it.
        named.sort(key=lambda link: (link.original == WHOLE) != (len(names) > 1))
        if link := next((link for link in named if link.module), None):
            return self._follow(path, link, names, seen)
        if named and not inside:  # It lists one of its own names.
            own = (named[0].original, *names[1:])
            return self.resolve(path, own, inside=True, seen=seen) or Target(path, own)
        if self._declares(path, names[0], inside):
            return Target(path, names)
        others = (self.locate(path, link.module) for link in links if stars and link.name == EVERY)
        return next(filter(None, (self.resolve(each, names, seen=seen) for each in others if each)), None)

    def links(self, path: str) -> list[Link]:
        if path not in self._links:
            modules = _modules_of(path)
            self._links[path] = list(modules.links(path, self.text(path))) if modules else []
        return self._links[path]

    def locate(self, path: str, module: str) -> str | None:
        api = api_of(path)
        if not api or not api.packaging.modules:
            return None
        return self._first(api.packaging.modules.locate(path, module, self.package(path, api)))

    def offered(self, path: str) -> list[str]:
        """Every name that the module gives its users."""
        names: list[str] = []
        for module, prefix in self._open_from(path).items():
            if not prefix and (surface := self.surface(module)):
                own = (same for key, same in surface.declared.items() if len(key) == 1)
                names += [same[0].names[0] for same in own if surface.reach(same[0])]
                names += [
                    link.name
                    for link in self.links(module)
                    if link.public and link.name != EVERY and link.module != HIDDEN
                ]
        return names

    def _follow(self, path: str, link: Link, names: Names, seen: tuple[str, ...]) -> Target:
        there = names[1:] if link.original == WHOLE else (link.original, *names[1:])
        if not (other := self.locate(path, link.module)):
            return Target(link.module, there, outside=True)
        modules = _modules_of(other)
        inside = bool(modules and modules.imports_leak)
        return self.resolve(other, there, inside=inside, seen=seen) or Target(other, there)

    def _declares(self, path: str, name: str, inside: bool) -> bool:
        surface = self.surface(path) if name in self.text(path) else None
        same = surface.declared.get((name,), ()) if surface else ()
        return any(inside or (surface and surface.reach(each) > Reach.PRIVATE) for each in same)

    def _open_from(self, entry: str) -> dict[str, Names]:
        """The modules all of whose public names an entry passes on, each with the names that lead to it."""
        if entry not in self._open:
            found: dict[str, Names] = {entry: ()}
            for module in (pending := [entry]):
                for link in self.links(module):
                    whole = link.public and link.module and link.original in (EVERY, WHOLE)
                    if whole and (other := self.locate(module, link.module)) and other not in found:
                        found[other] = found[module] + (link.name,) * (link.name != EVERY)
                        pending.append(other)
            self._open[entry] = found
        return self._open[entry]

    def _first(self, paths: Iterable[str]) -> str | None:
        return next((path for path in paths if api_of(path) and self._has(path)), None)


def _modules_of(path: str) -> Modules | None:
    api = api_of(path)
    return api.packaging.modules if api else None


Sides = tuple[Side, Side]  # The base and the head.

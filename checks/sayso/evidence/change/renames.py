"""Which units of code differ only in names, and whether those are renames.

`min(a)` and `max(a)` differ only in a name too. It is a rename only if the change declares the name anew,
and nothing goes on using the old one.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import is_code
from sayso.evidence.change.references import named_in_text, unsearched_code, uses_in_head
from sayso.evidence.gathered import Evidence
from sayso.languages import Definition, Outline
from sayso.languages.syntax.nodes import is_parameter
from sayso.languages.syntax.tokens import Token
from sayso.languages.syntax.units import Unit


class Site(Struct, frozen=True, dict=True):
    """A unit of one version of a changed file."""

    change: Change
    path: str
    outline: Outline | None
    unit: Unit

    @property
    def links(self) -> tuple[str, ...]:
        return self.outline.language.formatting.links if self.outline else ()

    @cached_property
    def is_wiring(self) -> bool:
        """Whether it only connects files, as an import does."""
        unit = self.unit
        if unit.is_import:
            return True
        if unit.is_function or unit.has_members or not any(link in unit.source for link in self.links):
            return False
        computes = any((t.role == "operator" and t.text != "=") or t.kind == "number" for t in unit.tokens)
        return not computes and any(Token("name", link) in unit.tokens for link in self.links)


def skeleton(unit: Unit) -> Hashable:
    """All of it but its names."""
    return len(unit.owner), tuple(None if token.role == "name" else token for token in unit.tokens)


class Renames:
    """`pairs` are those of `alike` that renames explain. With `safely`, those keep behaviour."""

    def __init__(
        self, alike: Sequence[tuple[Site, Site]], changes: Sequence[Change], evidence: Evidence, safely: bool
    ) -> None:
        mapped = [(old, new, names) for old, new in alike if (names := _mapping(old, new, keys=not safely))]
        declared: dict[str, str] = {}
        for old, _, names in mapped:
            shared = {each.name for each in _defined(old) if not _is_local(each.name, old)}
            declared |= {name: to for name, to in names.items() if name in shared}
        paths = [change.path for change in changes]
        whole = {name: to for name, to in declared.items() if _is_gone(name, declared, paths, evidence)}
        if safely:
            whole = {name: to for name, to in whole.items() if not _is_called_by_name(name, evidence)}
            callees = [_own_name(old) for old, _, _ in mapped]
            mapped = [each for each in mapped if not _is_passed_by_name(each[0], each[2], callees, evidence)]
        self.pairs: list[tuple[Site, Site]] = []
        self.names: dict[str, str] = {}
        for old, new, names in mapped:
            if all(whole.get(name) == to or _is_local(name, old) for name, to in names.items()):
                self.pairs.append((old, new))
                self.names |= names


def _is_gone(name: str, others: Iterable[str], paths: list[str], evidence: Evidence) -> bool:
    """Whether no code has the name any more. A file that the diff leaves alone may have one of its own."""
    evidence.head.search(name, also=others)
    uses = uses_in_head(name, paths, evidence)
    namesakes = {use.path for use in uses or () if use.defines and use.path not in evidence.diff.by_path}
    return uses is not None and all(use.path in namesakes for use in uses) and not unsearched_code(evidence)


def _is_called_by_name(name: str, evidence: Evidence) -> bool:
    """By the language, as `__str__` is, or through a string."""
    return bool(re.fullmatch(r"__\w+__", name) or named_in_text(name, evidence))


def _is_passed_by_name(site: Site, names: Iterable[str], callees: list[str], evidence: Evidence) -> bool:
    """Whether a call may still pass one of this function's renamed parameters by its old name."""
    function, old = _own_name(site), "|".join(re.escape(name) for name in names if _is_local(name, site))
    if not (function and old):
        return False
    call = rf"\b{re.escape(function)}\((?:[^()]{{0,500}},)?\s*(?:{old})\s*[=:](?![=:])"
    paths = evidence.head.search(function, also=callees)
    return paths is None or any(
        re.search(call, evidence.head.text(path) or "") for path in filter(is_code, paths)
    )


def _own_name(site: Site) -> str:
    return site.unit.name.rpartition(".")[2]


def _mapping(old: Site, new: Site, keys: bool) -> dict[str, str]:
    """The names that differ. Empty unless each stands for one other name throughout."""
    pairs = [(a, b) for a, b in zip(old.unit.tokens, new.unit.tokens, strict=True) if a.role == "name"]
    if not keys and any(a != b and "key" in (a.kind, b.kind) for a, b in pairs):
        return {}
    texts = dict.fromkeys((a.text, b.text) for a, b in pairs if a != b or a.kind != "key")
    texts |= dict.fromkeys(zip(old.unit.owner, new.unit.owner, strict=True))
    one_to_one = len(texts) == len({a for a, _ in texts}) == len({b for _, b in texts})
    return {a: b for a, b in texts if a != b} if one_to_one else {}


def _defined(site: Site) -> list[Definition]:
    """What the unit declares. `other.size = 1` declares nothing: it sets what another file declares."""
    every, lines = (
        site.outline.definitions if site.outline else [],
        range(site.unit.line, site.unit.end_line + 1),
    )
    scopes = {each.name for each in every if each.kind != "variable"}
    own = (each for each in every if each.line in lines)
    return [each for each in own if each.kind != "variable" or scopes.issuperset(each.parents[-1:])]


def _is_local(name: str, site: Site) -> bool:
    """Whether it is a parameter or a variable of this function."""
    if not site.outline or not site.unit.is_function:
        return False
    placed, wanted = site.unit.placed, Token("name", name)
    places = [at for at, (token, _) in enumerate(placed) if token == wanted]
    if not places or any(placed[at - 1][0].text in (".", "->", "::") for at in places):
        return False
    variable = any(each.name == name and each.kind == "variable" and each.parents for each in _defined(site))
    return variable or any(is_parameter(site.outline.parsed.token(placed[at][1])) for at in places)

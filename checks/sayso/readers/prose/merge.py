"""One fact gets one row, however often and in whichever form it is said."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from sayso import claim
from sayso.claim import Claim, Statement
from sayso.readers import size_limits

_STRENGTH = {"plain": 4, "implied": 3, "loose": 2, "mention": 1, "aside": 0}
_ABOUT_NAMES = ("symbol_changed", "symbol_used")
_OF_EDITS = (claim.SameCode, claim.SameBehaviour)  # One row, whether said of the whole change or of a part.


def merge(
    blocks: Iterable[Statement[Claim]], prose: Iterable[Statement[Claim]]
) -> tuple[Statement[Claim], ...]:
    """A block's claims all stay. Of the prose's, the firmest and then the first wording of each fact does."""
    declared = tuple(blocks)
    taken = {fact for statement in declared for fact in _facts(statement.claim)}
    best: dict[Hashable, Statement[Claim]] = {}
    for statement in prose:
        fact = _facts(statement.claim)[0]
        if fact not in taken and (fact not in best or _rank(statement) > _rank(best[fact])):
            best[fact] = statement
    firmest: dict[Hashable, int] = {}
    for statement in best.values():
        for fact in _facts(statement.claim)[1:]:
            firmest[fact] = max(firmest.get(fact, 0), _STRENGTH[statement.reading])
    kept = [s for fact, s in best.items() if firmest.get(fact, -1) < _STRENGTH[s.reading]]
    size_limits.check("description", len(declared) + len(kept), size_limits.MAX_CLAIMS, "claims")
    return (*declared, *kept)


def _rank(statement: Statement[Claim]) -> tuple[int, bool]:
    """Of two equally firm wordings, the one that says more."""
    said = statement.claim
    of_the_whole = isinstance(said, _OF_EDITS) and not said.part
    says_more = getattr(said, "regression", False) or getattr(said, "file", None) or of_the_whole
    return _STRENGTH[statement.reading], bool(says_more)


def _facts(said: Claim) -> list[Hashable]:
    """The claim's own fact, then those that it implies."""
    match said:
        case claim.Created(file, symbols) | claim.Modified(file, symbols):
            implied = [(kind, _name(s)) for s in symbols for kind in ("symbol_added", *_ABOUT_NAMES)]
            return [*_about_paths(said, file), *implied]
        case claim.Deleted(file):
            return _about_paths(said, file)
        case claim.Renamed(old, new):
            return _about_paths(said, old, new)
        case claim.SymbolUsed(name):
            return [("symbol_used", _name(name))]
        case claim.SymbolChanged(name):
            return [("symbol_changed", _name(name)), ("symbol_used", _name(name))]
        case claim.SymbolAdded(name) | claim.SymbolRemoved(name) | claim.SymbolRenamed(_, name):
            return [
                (said.kind, _name(name)),
                *((kind, _name(name)) for kind in _ABOUT_NAMES),
            ]
        case claim.ValueSet(name) | claim.DependencyBumped(name) | claim.DependencyAdded(name):
            return [said, ("symbol_changed", _name(name)), ("symbol_used", _name(name))]
        case claim.TestsAdded(count):
            return [(said.kind, count), *([(said.kind, None)] if count else [])]
        case claim.TestsPass(cmd, count):
            return [(said.kind, cmd, count), *([(said.kind, cmd, None)] if count else [])]
    return [(said.kind, said.subject) if isinstance(said, _OF_EDITS) else said]


def _about_paths(said: Claim, *paths: str) -> list[Hashable]:
    paths = tuple(path.removeprefix("./") for path in paths)
    endings = [path.split("/", cut)[-1] for path in paths for cut in range(min(path.count("/"), 20) + 1)]
    kinds = dict.fromkeys((said.kind, "modified", "symbol_used"))
    own = (said.kind, *paths)
    return [own, *(fact for kind in kinds for ending in endings if (fact := (kind, ending)) != own)]


def _name(name: str) -> str:
    return name.removesuffix("()")

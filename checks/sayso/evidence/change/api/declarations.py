"""What became of each public declaration of a changed file."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.evidence.change.api.arrivals import Arrivals, Found, found_in, in_full
from sayso.evidence.change.api.breaks import Break
from sayso.evidence.change.api.packages import Target
from sayso.evidence.change.api.relatives import Relatives, aliased
from sayso.evidence.change.api.signatures import Misfit, closest
from sayso.evidence.change.api.versions import Versions
from sayso.languages.syntax.surface import Declared, Names, Reach


class Declarations:
    def __init__(self, file: Versions, arrivals: Arrivals) -> None:
        self._file = file
        self._old = file.old
        self._api = file.old.api
        self._arrivals = arrivals
        self._relatives = Relatives(file.head, arrivals, self._api)

    def breaks(self) -> Iterator[Break]:
        lost: set[Names] = set()  # To lose a type says it of all its members.
        for names, overloads in self._old.declared.items():
            if any(names[:end] in lost for end in range(len(names))):
                continue
            touched = (each for each in overloads if self._file.reach(each) and not self._is_untouched(each))
            if found := next(filter(None, map(self._break, touched)), None):
                yield found
                if found.how in ("removed", "less-visible", "other-kind"):
                    lost.add(names)

    def _is_untouched(self, old: Declared) -> bool:
        same = (each for each in self._file.now(old.names) if _written(each.declared) == _written(old))
        return any(each.reach >= self._old.reach(old) for each in same)

    def _break(self, old: Declared) -> Break | None:
        if self._api.packaging.modules:
            ends = (target for target in self._file.ends(old.names) if not (target and target.outside))
            return next(filter(None, (self._compare(old, self._at(each, old), each) for each in ends)), None)
        same = self._file.now(old.names)
        if same and not self._compare(old, same):
            return None
        elsewhere = self._arrivals.named(in_full(self._old, old.names), self._api)
        return self._compare(old, [*same, *elsewhere])

    def _at(self, target: Target | None, old: Declared) -> list[Found]:
        """The head's declarations at the end of a route. A name that a route leads to is public."""
        if not target:
            return [each for each in self._file.now(old.names) if not each.reach]
        names = (*target.names, *old.names[1:])
        found = found_in(self._file.head.surface(target.path), names, Reach.PUBLIC)
        if not found and len(names) > 1:  # Some languages let a type's methods stand in any file.
            moved = self._arrivals.anywhere(names, self._api)
            return [each for each in moved if each.declared.names[:-1] not in each.surface.declared]
        return found

    def _compare(self, old: Declared, found: list[Found], target: Target | None = None) -> Break | None:
        if not found:
            return self._missing(old, target)
        was = self._file.reach(old)
        visible = [each for each in found if each.reach >= was]
        if not visible:
            return self._report(old, Misfit("less-visible"), found[0])
        if all(each.declared.kind != old.kind for each in visible):
            visible = self._relatives.behind_alias(visible[0]) or visible
        # An override follows another declaration, which has the say.
        if not self._misfit(old, visible) or self._overrides(old):
            return None
        hidden = [each for each in found if each.reach < was]
        if hidden and not self._misfit(old, hidden):
            return self._report(old, Misfit("less-visible"), hidden[0])
        # An overload that was there before is not what this one became.
        earlier = {each.heading.text for each in self._old.declared[old.names]} - {old.heading.text}
        fresh = [each for each in visible if each.declared.heading.text not in earlier]
        return self._misfit(old, fresh) if fresh else self._missing(old, target)

    def _misfit(self, old: Declared, found: list[Found]) -> Break | None:
        """None if one of these can take its place."""
        candidates = {each.declared: each for each in found}
        if not (nearest := closest(old, list(candidates), self._api)):
            return None
        new, misfit = candidates[nearest[0]], nearest[1]
        if misfit.how.endswith("type") and misfit.certain and self._relatives.may_be_related(old, new):
            misfit = misfit._replace(certain=False)
        # A decorator that names a lost parameter may still take it.
        if misfit.how in ("parameter-renamed", "parameter-removed") and re.search(
            rf"""@\w[^@]*\b{re.escape(misfit.detail)}["'=]""", new.declared.heading.start
        ):
            misfit = misfit._replace(certain=False)
        return self._report(old, misfit, new)

    def _missing(self, old: Declared, target: Target | None) -> Break | None:
        """It has no declaration in the head, but users may get it in another way."""
        reopened = old.kind == "type" and re.search(self._api.inheritance.reopened, old.heading.text)
        if reopened or self._overrides(old):
            return None
        owners, relatives = self._owners(old, target), self._relatives
        for owner in owners:
            if moved := relatives.behind_alias(owner, old.names[-1:]) or relatives.inherited(
                owner, old.names[-1]
            ):
                return self._misfit(old, moved)
        doubted = any(self._may_give(owner, old) for owner in owners) or self._may_be_made(old)
        return self._report(old, Misfit("removed", certain=not doubted))

    def _overrides(self, old: Declared) -> bool:
        pattern = self._api.inheritance.overrides
        return bool(re.search(pattern, old.heading.above) or re.search(pattern, old.heading.text))

    def _owners(self, old: Declared, target: Target | None) -> list[Found]:
        if len(old.names) == 1:
            return []
        if target:
            return found_in(self._file.head.surface(target.path), (*target.names, *old.names[1:-1]))
        return self._arrivals.named(in_full(self._old, old.names[:-1]), self._api)

    def _may_give(self, owner: Found, old: Declared) -> bool:
        """Whether its owner has sources of members that cannot be seen into."""
        now, was = owner.declared, self._old.declared.get(old.names[:-1], ())
        rebuilt = (
            each.form is not now.form or now.heading.type_names - each.heading.type_names for each in was
        )
        return bool(
            (was and all(rebuilt))
            or (not now.heading.has_body and aliased(now))
            or (old.kind == "function" and self._relatives.has_unknown_base(owner))
            or self._relatives.provides(old.names[-1], now.heading.code)
        )

    def _may_be_made(self, old: Declared) -> bool:
        """By a generator or a macro, or by a module whose every name the file now passes on."""
        new, name, is_top = self._file.in_place, old.names[-1], len(old.names) == 1
        if self._file.passes_on_unknown or (is_top and self._arrivals.is_generated(name)):
            return True
        if not new:
            return False
        in_macro = any(name in macro for macro in new.macros - self._old.macros)
        return in_macro or (is_top and self._relatives.provides(name, new.text))

    def _report(self, old: Declared, misfit: Misfit, new: Found | None = None) -> Break:
        path, shown = (new.surface.path, new.declared) if new else (self._old.path, old)
        return Break(
            name=".".join(old.names),
            how=misfit.how,
            detail=misfit.detail,
            before=old.heading.signature,
            after=shown.heading.signature if new else "",
            path=path,
            line=shown.heading.line,
            certain=misfit.certain and not self._is_doubtful(old, new.declared if new else None),
        )

    def _is_doubtful(self, old: Declared, new: Declared | None) -> bool:
        if not new:  # Where the parser lost its way, it may have skipped the declaration.
            return self._arrivals.in_broken_file(old.names[-1], self._api)
        # A mark such as `@internal` withdraws a promise, but callers still work.
        marked = old.heading.text in new.heading.text and re.search(
            self._api.visibility.internal, new.heading.above
        )
        return bool(marked) or old.heading.broken or new.heading.broken


def _written(declared: Declared) -> tuple[str, str]:
    """Its heading, and for a type the attributes above that."""
    return declared.heading.source, declared.heading.above if declared.kind == "type" else ""

"""Members that whoever implements or builds an old type must now supply."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.evidence.change.api.breaks import Break
from sayso.evidence.change.api.signatures import parameters_of
from sayso.evidence.change.api.versions import Versions
from sayso.languages.syntax.surface import Declared, Names, Surface

_NOT_BUILT_HERE = r"\b(?:abstract|partial|sealed)\b"


def new_obligations(file: Versions) -> Iterator[Break]:
    if not (new := file.in_place):
        return
    old, is_open = file.old.declared, {}
    for names, (member, *others) in new.declared.items():
        outer, was = names[:-1], old.get(names, ())
        if outer not in old or outer not in new.declared or any(_is_same(member, each) for each in was):
            continue
        before, owner = old[outer][0], new.declared[outer][0]
        # A class that becomes a dataclass has its old constructor's parameters as fields.
        if not (_obliges(owner, member) and _obliges(before, member)):
            continue
        if any(_obliges(before, each) for each in was) or any(_implements(each, member) for each in others):
            continue
        if outer not in is_open:
            is_open[outer] = _was_open(before, names, file)
        if is_open[outer]:
            signature = member.heading.signature
            yield Break(
                name=".".join(outer),
                how="member-required",
                detail=names[-1],
                before=(was[0] if was else before).heading.signature,
                after=signature if was else f"{owner.heading.signature} {{ … {signature} }}",
                path=new.path,
                line=member.heading.line,
            )


def new_constructors(file: Versions) -> Iterator[Break]:
    """Of classes that had none, and so were built with no argument."""
    if not (new := file.in_place):
        return
    had = set(_constructors(file.old))
    for names, overloads in _constructors(new).items():
        before = file.old.declared.get(names, [None])[0]
        if names in had or not before or not re.search(r"\bclass\b", before.heading.text):
            continue
        needed = [[it for it in parameters_of(each, new.api) if not it.optional] for each in overloads]
        if all(needed) and file.old.reach(before) and (not new.api.packaging.modules or file.ends(names)):
            heading = overloads[0].heading
            # Its old constructor may be a base's, a decorator's or that of another part of the class.
            unseen = before.heading.type_names - {names[-1]} or re.search(
                _NOT_BUILT_HERE, before.heading.text
            )
            yield Break(
                name=".".join(names),
                how="parameter-required",
                detail=needed[0][0].name or needed[0][0].type,
                before=before.heading.signature,
                after=heading.signature,
                path=new.path,
                line=heading.line,
                certain=not unseen,
            )


def _constructors(surface: Surface) -> dict[Names, list[Declared]]:
    """By the name of their class."""
    found: dict[Names, list[Declared]] = {}
    for (*outer, name), overloads in surface.declared.items():
        if outer and re.fullmatch(surface.api.calls.constructor, "NAME" if name == outer[-1] else name):
            found.setdefault(tuple(outer), []).extend(overloads)
    return found


def _was_open(owner: Declared, member: Names, file: Versions) -> bool:
    """Whether others could implement or build it. One private member that they would need rules that out."""
    if not (file.old.reach(owner) or file.is_carried(member[0])):
        return False
    members = [same[0] for names, same in file.old.declared.items() if names[:-1] == owner.names]
    if owner.kind == "function" and not members:  # They are the fields of a new parameter.
        return False
    sealed = any(not each.reach and _obliges(owner, each) for each in members)
    return not sealed and (not file.old.api.packaging.modules or bool(file.ends(member)))


def _implements(other: Declared, member: Declared) -> bool:
    """As an extension of a Swift protocol does, for all who conform to it."""
    return other.heading.has_body and other.heading.parameters == member.heading.parameters


def _is_same(one: Declared, other: Declared) -> bool:
    return (one.heading.source, one.heading.has_body) == (other.heading.source, other.heading.has_body)


def _obliges(owner: Declared, member: Declared) -> bool:
    marks = owner.heading.above.removesuffix(owner.heading.start)
    both = f"{marks}\n{owner.heading.text} § {member.heading.text}{' {}' if member.heading.has_body else ';'}"
    return bool(re.search(member.form.obliges, both))

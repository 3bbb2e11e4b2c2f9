"""Whether code that was written for one declaration still works with another."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from sayso.evidence.change.api.types import takes
from sayso.languages.api import Api, Types
from sayso.languages.syntax.headings import Parameter
from sayso.languages.syntax.surface import Declared

How = Literal[
    "removed",
    "required",  # Of a flag.
    "less-visible",
    "other-kind",  # A function became a value, or the like.
    "parameter-required",
    "parameter-removed",
    "parameter-renamed",
    "parameter-moved",
    "parameter-type",
    "result-type",
    "type",
    "modifier-added",
    "modifier-removed",
    "member-required",
    "words-added",
    "words-removed",
]


class Misfit(NamedTuple):
    how: How
    detail: str = ""  # The parameter, modifier or member.
    certain: bool = True


def closest(old: Declared, overloads: Sequence[Declared], api: Api) -> tuple[Declared, Misfit] | None:
    """The overload that comes nearest to taking the place of `old`, and why it does not. None if one does."""
    found = []
    for new in overloads:
        misfits = list(_misfits(old, new, api))
        if not misfits:
            return None
        found.append(
            (sum(each.certain for each in misfits), new, max(misfits, key=lambda each: each.certain))
        )
    _, new, misfit = min(found, key=lambda each: each[0])
    return None if misfit.how.startswith("parameter") and _shared_out(old, overloads, api) else (new, misfit)


def _shared_out(old: Declared, overloads: Sequence[Declared], api: Api) -> bool:
    """Whether each number of arguments that it took has an overload."""
    every = old.heading.parameters
    least = sum(not each.optional for each in every)
    calls = (
        [replace(each, optional=False) for each in every[:count]] for count in range(least, len(every) + 1)
    )
    return least < len(every) and all(
        any(not any(_parameters(call, new, api)) for new in overloads) for call in calls
    )


def _misfits(old: Declared, new: Declared, api: Api) -> Iterator[Misfit]:
    if old.kind != new.kind:
        # A getter is read like a value, and where types are structural, a value may be a function.
        calls_differ = {old.kind, new.kind} == {"function", "value"} and not api.types.structural
        yield Misfit(
            "other-kind", certain=calls_differ and any(each.heading.lists_parameters for each in (old, new))
        )
        return
    before, after = old.heading, new.heading
    if old.kind == "function":
        for misfit in _parameters(before.parameters, new, api):
            yield misfit._replace(certain=False) if _was_documented(misfit, old, api) else misfit
        if old.form.called or new.form.called:  # The rest of the heading is the type's.
            return
        yield from _unless(_result_fits(before.type, after.type, api.types), "result-type")
    elif old.form is new.form:
        yield from _unless(takes(after.type, before.type, api.types), "type")
    yield from _modifiers(old, new, api)


def _was_documented(misfit: Misfit, old: Declared, api: Api) -> bool:
    """A parameter's first type may only enforce what its comment said."""
    untyped = (each.name for each in old.heading.parameters if not each.type)
    told = api.calls.documents.replace("NAME", re.escape(misfit.detail))
    return (
        misfit.how == "parameter-type"
        and misfit.detail in untyped
        and bool(re.search(told, old.heading.above))
    )


def _modifiers(old: Declared, new: Declared, api: Api) -> Iterator[Misfit]:
    before, after, types = old.heading, new.heading, api.types
    for word in _only_in(after.outside, before.outside, types.restricts):
        yield Misfit("modifier-added", word)
    for word in _only_in(before.outside, after.outside, types.permits):
        yield Misfit("modifier-removed", word)
    for words in _only_in(after.text, before.text, types.may_restrict):
        yield Misfit("words-added", words, certain=False)
    for words in _only_in(before.text, after.text, types.may_permit):
        yield Misfit("words-removed", words, certain=False)
    if old.kind == "type" and old.form is new.form and (before.has_body or not before.type):
        for base in sorted(_bases(old, api) - _bases(new, api)):  # Another base may bring it along.
            yield Misfit("words-removed", base, certain=False)


def _result_fits(before: str, after: str, types: Types) -> bool | None:
    if re.fullmatch(types.nothing, after) and before:
        return bool(re.fullmatch(f"{types.nothing}|{types.unknown}", before))
    fits = takes(before, after, types)
    return fits or (None if re.fullmatch("[A-Z]", after) else fits)  # A type parameter can be the old type.


def _only_in(text: str, other: str, pattern: str) -> list[str]:
    first, second = ({found[0] for found in re.finditer(pattern, each)} for each in (text, other))
    return sorted(first - second)


def _bases(declared: Declared, api: Api) -> set[str]:
    derived = re.findall(api.inheritance.derives, declared.heading.above)
    return (declared.heading.base_names - {declared.names[-1]}) | set(re.findall(r"\w+", " ".join(derived)))


def _unless(fits: bool | None, how: How, detail: str = "") -> Iterator[Misfit]:
    if not fits:
        yield Misfit(how, detail, certain=fits is not None)


def parameters_of(declared: Declared, api: Api) -> list[Parameter]:
    """Those that its code copes without count as optional."""
    every = declared.heading.parameters
    return [replace(each, optional=True) if _copes(each, declared, api) else each for each in every]


def _parameters(old: Sequence[Parameter], declared: Declared, api: Api) -> Iterator[Misfit]:
    new = parameters_of(declared, api)
    had, has = ({each.name for each in side} for side in (old, new))
    pairs = [(each, _successor(each, old, new)) for each in old]
    if old and new and old[-1].name == new[-1].name and re.search(api.calls.trailing, old[-1].type):
        pairs[-1] = old[-1], new[-1]
    filled = {id(after) for before, after in pairs if not before.optional}
    unfilled = [each for each in new if not each.optional and id(each) not in filled]
    lost = [before for before, after in pairs if after is None]
    # Names say best what happened, where a parameter in the middle came or went.
    fresh = [each for each in new if each.name not in had and not each.optional]
    gone = [each for each in old if each.name not in has]
    if lost and gone and fresh and len(old) == len(new):
        yield Misfit("parameter-renamed", gone[0].name)
    if unfilled:
        yield Misfit("parameter-required", _to_blame(unfilled, fresh))
    if lost:
        yield Misfit("parameter-removed" if gone else "parameter-moved", _to_blame(lost, gone))
    staying = [after for _, after in pairs if after] if api.calls.in_order else []
    if early := [second for first, second in pairwise(staying) if new.index(second) < new.index(first)]:
        yield Misfit("parameter-moved", _called(early[0]))
    for before, after in pairs:
        if after:
            yield from _kept(before, after, had, has, api)


def _to_blame(by_place: list[Parameter], by_name: list[Parameter]) -> str:
    both = [each for each in by_place if each in by_name]
    return _called((both or by_name or by_place)[0])


def _kept(before: Parameter, after: Parameter, had: set[str], has: set[str], api: Api) -> Iterator[Misfit]:
    if before.name != after.name and not (before.rest or after.rest):
        if before.name in has and (before.by_name or after.name in had) and before.name.strip("_"):
            yield Misfit("parameter-moved", before.name)
        elif before.by_name:
            yield Misfit("parameter-removed" if after.name in had else "parameter-renamed", before.name)
    elif before.by_name and not after.by_name and not after.rest:
        yield Misfit("parameter-moved", before.name)
    if after.rest and before.type == f"{after.type}[]":  # An array can be passed for all the rest.
        return
    fits = takes(after.type, before.type or api.calls.implied, api.types)
    yield from _unless(fits and after.writes <= before.writes, "parameter-type", _called(before))


def _successor(before: Parameter, old: Sequence[Parameter], new: Sequence[Parameter]) -> Parameter | None:
    """The parameter that now gets this one's argument."""
    if before.by_position:
        place = next(at for at, each in enumerate(p for p in old if p.by_position) if each is before)
        same = [] if before.rest else [each for each in new if each.by_position and not each.rest][place:]
    else:
        same = [each for each in new if each.by_name and each.name == before.name and not each.rest]
    rest = (each for each in new if each.rest and each.by_position == before.by_position)
    return same[0] if same else next(rest, None)


def _copes(parameter: Parameter, declared: Declared, api: Api) -> bool:
    pattern = api.calls.copes
    if parameter.optional or "NAME" not in pattern or not parameter.name:
        return False
    return bool(re.search(pattern.replace("NAME", re.escape(parameter.name)), declared.heading.code))


def _called(parameter: Parameter) -> str:
    return parameter.name or parameter.type

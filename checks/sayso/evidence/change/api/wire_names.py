"""Fields that are serialised under another name, which renames a key of a file or a message."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sayso.evidence.change.api.arrivals import Arrivals
from sayso.evidence.change.api.breaks import Break
from sayso.evidence.change.api.packages import Sides
from sayso.evidence.change.diff import Change
from sayso.evidence.change.spelling import is_comment
from sayso.languages.syntax.surface import Declared, Names, Surface

_OPENING = 2000  # Characters at the start of a type that say how its fields are named.


class _Field(NamedTuple):
    """A declaration that is or has fields, as a constructor does."""

    code: str
    line: int
    stated: list[str]  # The wire names that it gives.
    keys: list[str]  # Those, or else its own name.
    style: list[str]
    serialised: bool  # Without that, nothing shows that anyone relies on its own name.


def lost_wire_names(change: Change, sides: Sides, arrivals: Arrivals) -> Iterator[Break]:
    """Only one stated name in place of another is certain. A field's own name may be restyled or unused."""
    old = _fields(sides[0].surface(change.old_path))
    new = {} if change.status == "deleted" else _fields(sides[1].surface(change.path))
    had, has = (Counter(key for each in side.values() for key in each.keys) for side in (old, new))
    found: dict[str, Break] = {}
    for names, was in old.items():
        now = new.get(names)
        for key in dict.fromkeys(was.keys):
            if now:
                lost = (was.serialised or now.stated) and not _keeps(key, was, now)
            else:
                lost = was.serialised and has[key] < had[key] and not arrivals.has_new_key(key)
            if lost and not (key in found and found[key].certain):
                certain = bool(was.stated and now and set(now.stated) - set(was.stated))
                before = next((row for row in was.code.split("\n") if key in row), key).strip()
                found[key] = Break(
                    name=key, what="key", before=before, path=change.old_path, line=was.line, certain=certain
                )
    yield from found.values()


def _keeps(key: str, was: _Field, now: _Field) -> bool:
    """As its name, or in quotes as an alias. Go has a tag for each format, so every mention counts."""
    if not now.stated and key in now.keys:
        return was.style == now.style or (key.isalpha() and key.islower() and _keep_a_word(was, now))
    quoted = rf"""["']{re.escape(key)}["',]"""
    return len(re.findall(quoted, now.code)) >= max(was.keys.count(key), 1)


def _keep_a_word(*fields: _Field) -> bool:
    """Whether their styles leave one word in lower case as it is."""
    return all(re.search("camel|snake|kebab|lower", style) for each in fields for style in each.style)


def _fields(surface: Surface | None) -> dict[Names, _Field]:
    declared = surface.declared if surface else {}
    return {names: _field(same, surface) for names, same in declared.items() if surface}


def _field(same: list[Declared], surface: Surface) -> _Field:
    said, first = surface.api.interfaces, same[0]
    written = (each.heading.code if each.kind == "value" else each.heading.top for each in same)
    code = "\n".join(row for text in written for row in text.split("\n") if not is_comment(row))
    stated = [found["name"] for found in re.finditer(said.wire_name, code)]
    owners = surface.declared.get(first.names[:-1], [])[:1] if first.kind == "value" else []
    tops = "".join(each.heading.top for each in owners)
    style = re.findall(said.wire_style, "".join(each.heading.code[:_OPENING] for each in owners))
    serialised = bool(stated or re.search(said.serialised, tops))
    return _Field(code, first.heading.line, stated, stated or [first.names[-1]], style, serialised)

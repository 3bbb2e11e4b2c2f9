"""Flags, routes and configuration keys that a change takes away or requires. An application has these too."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from sayso.evidence.change.api.arrivals import Arrivals
from sayso.evidence.change.api.breaks import Break
from sayso.evidence.change.api.interfaces.matching import (
    ACTION,
    OPEN_API,
    SCHEMA,
    SETTINGS,
    interfaces_of,
)
from sayso.evidence.change.api.interfaces.names import lost_names
from sayso.evidence.change.api.interfaces.required import newly_required
from sayso.evidence.change.api.interfaces.routes import lost_routes
from sayso.evidence.change.api.interfaces.schemas import lost_keys
from sayso.evidence.change.api.packages import Sides, api_of
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.limits import MAX_BREAKS
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.change.tree import Tree

_MOST_PLAIN, _MOST_OTHERS = 30, 2  # Keys that are searched for.


def describes_interface(path: str) -> bool:
    """Whether it is no code, and yet has routes or configuration keys."""
    return bool(
        SCHEMA.search(path) or ACTION.fullmatch(path) or OPEN_API.search(path) or SETTINGS.search(path)
    )


def broken(
    change: Change, diff: Diff, changes: Sequence[Change], sides: Sides, arrivals: Arrivals
) -> Iterator[Break]:
    """Those that this file declared and no changed file has now, and the flags that it newly requires."""
    if SCHEMA.search(change.old_path) or ACTION.fullmatch(change.old_path):
        yield from lost_keys(change, diff)
    said = interfaces_of(change.old_path)
    lost = list(lost_names(change, diff, changes, {"flag": said.flags, "key": said.keys}))
    yield from lost
    yield from lost_routes(change, diff, changes)
    yield from newly_required(change, diff, changes, sides)
    texts = (diff.before(change), diff.after(change)) if said.serialisers else ()
    if any(word in text for text in texts if text for word in said.serialisers):
        from sayso.evidence.change.api.wire_names import lost_wire_names  # Few files have any.

        renamed = lost_wire_names(change, sides, arrivals)
        yield from (each for each in renamed if all(each.name != other.name for other in lost))


def no_longer_read(
    sources: Iterable[Change], diff: Diff, changes: Sequence[Change], head: Tree
) -> Iterator[Break]:
    """Keys that these files read or set, and that no code in the head has. This searches the whole tree."""
    each_file = (
        lost_names(each, diff, changes, {"key": interfaces_of(each.old_path).reads}) for each in sources
    )
    lost = list(islice(chain.from_iterable(each_file), MAX_BREAKS))
    # Other claims need searches too. Plain names share one, and any other name takes its own.
    plain = [found.name for found in lost if found.name.isidentifier()][:_MOST_PLAIN]
    others = [found.name for found in lost if not found.name.isidentifier()][:_MOST_OTHERS]
    for found in lost:
        paths = head.search(found.name, also=plain) if found.name in plain + others else None
        if paths is None or not any(api_of(each) and not is_test_path(each) for each in paths):
            # What a project sets for itself may be a key of some other program.
            ours = api_of(found.path) or re.search("default|example|sample", found.path)
            yield replace(found, certain=bool(ours) and paths is not None)

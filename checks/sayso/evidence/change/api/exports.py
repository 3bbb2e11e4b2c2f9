"""Names that a file passed on from other modules, and that its users can no longer import."""

from __future__ import annotations

from collections.abc import Iterator

from sayso.evidence.change.api.arrivals import Arrivals
from sayso.evidence.change.api.breaks import Break
from sayso.evidence.change.api.relatives import Relatives
from sayso.evidence.change.api.versions import Versions
from sayso.evidence.change.spelling import whole_word
from sayso.languages.api import EVERY, HIDDEN, Link

_LONGEST_LINE = 300


def lost_exports(file: Versions, arrivals: Arrivals) -> Iterator[Break]:
    old, kept = file.old, set(file.in_place.links if file.in_place else ())
    relatives = Relatives(file.head, arrivals, old.api)
    for link in old.links:
        if link.public and link.module != HIDDEN and link not in kept and (link.name,) not in old.declared:
            for name in (name for name in _names(link, file) if None in file.ends((name,))):
                line, text = _line_with(link.module if link.name == EVERY else name, old.text)
                on_demand = file.in_place is not None and relatives.provides(name, file.in_place.text)
                certain = not (file.passes_on_unknown or on_demand)
                yield Break(name=name, what="export", before=text, path=old.path, line=line, certain=certain)


def _names(link: Link, file: Versions) -> list[str]:
    if link.name != EVERY:
        return [link.name]
    source = file.base.locate(file.old.path, link.module)
    return file.base.offered(source) if source else []


def _line_with(word: str, text: str) -> tuple[int, str]:
    found = whole_word(word).search(text)
    start = text.rfind("\n", 0, found.start()) + 1 if found else 0
    return text.count("\n", 0, start) + 1, text[start : start + _LONGEST_LINE].partition("\n")[0].strip()

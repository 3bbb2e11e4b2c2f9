"""The claim that a public API is kept, and the words for a break of one."""

from __future__ import annotations

import re

from sayso.claim import ApiKept, Statement
from sayso.evidence.change.api import Break
from sayso.evidence.change.diff import Change
from sayso.evidence.change.references import definitions
from sayso.evidence.change.spelling import core, route_of, whole_word
from sayso.evidence.gathered import Evidence
from sayso.redaction import redact
from sayso.report import Citation, Ruling
from sayso.rules.ruling import contradicted, supported, unproven
from sayso.words import code, count, listing, shorten

MOST_SPELLED_OUT = 2
MOST_CITED = 10

_NOUNS = {
    "name": "",
    "export": "The export ",
    "module": "The module ",
    "flag": "The flag ",
    "route": "The route ",
    "key": "The key ",
}
_HOW = {
    "removed": "is removed",
    "required": "is now required",
    "less-visible": "is less visible",
    "other-kind": "is another kind of thing",
    "parameter-required": "now requires {}",
    "parameter-removed": "no longer takes {}",
    "parameter-renamed": "has another name for {}",
    "parameter-moved": "takes {} in another place, or no longer by name",
    "parameter-type": "takes a narrower or other type for {}",
    "result-type": "returns another type",
    "type": "has a narrower or other type",
    "modifier-added": "is now {}",
    "modifier-removed": "is no longer {}",
    "words-added": "now has {}",
    "words-removed": "no longer has {}",
    "member-required": "now requires {} of those who implement or build it",
}
_NOT_BEHAVIOUR = "Behaviour was not checked."
_LITERAL = r"""(?:\b(?P<name>\w+)(?::[^=,]{0,80})? ?= ?)?(?P<value>"[^"]*"|'[^']*')"""
_LONGEST = 5000
_CONTEXT = 60  # Characters of two long signatures that are shown before they part.


def kept(statement: Statement[ApiKept], evidence: Evidence) -> Ruling:
    said, api = statement.claim, evidence.api
    sources = [change for change in api.sources if _may_concern(said, change, evidence)]
    every = api.breaks(sources)
    if said.of in (None, "keys"):
        every += api.keys_no_longer_read(sources)
    found = [each for each in every if _concerns(said, each)]
    if breaks := [each for each in found if each.certain]:
        fix = "Keep the old form beside the new one, or say in the description what breaks."
        return contradicted(_account(breaks), *_cited(breaks, evidence), fix=fix)
    if unread := dict(filter(None, (api.compare(change).unread for change in sources))):
        path, why = next(iter(unread.items()))
        more = f" Nor could {listing(list(unread)[1:])} be compared." if len(unread) > 1 else ""
        return unproven(f"{code(path)} {why}, so its API could not be compared.{more}")
    if found:
        reason = f"Syntax alone cannot tell whether this breaks a caller. {_account(found)}"
        return unproven(reason, *_cited(found, evidence))
    return _nothing_broke(said, sources, evidence)


def sentence(found: Break) -> str:
    """What broke, with both signatures."""
    happened = _HOW[found.how].format(code(found.detail))
    if not found.certain and found.how == "removed":
        happened = "is no longer declared here"
    before, after = signatures(found)
    change = f"{code(before)} became {code(after)}" if after and after != before else f"it was {code(before)}"
    if not before:
        change = f"it is {code(after)}"
    return f"{_NOUNS[found.what]}{code(found.name)} {happened}: {change}."


def signatures(found: Break) -> tuple[str, str]:
    """Short enough to quote. Of two long ones, the part where they differ."""
    before, after = (re.sub(_LITERAL, _redacted, each[:_LONGEST]) for each in (found.before, found.after))
    same = next(
        (at for at, pair in enumerate(zip(before, after, strict=False)) if pair[0] != pair[1]),
        min(len(before), len(after)),
    )
    if same > 2 * _CONTEXT and shorten(max(before, after, key=len)).endswith("…"):
        before, after = ("…" + each[same - _CONTEXT :] for each in (before, after))
    return shorten(before), shorten(after)


def cite(found: Break, evidence: Evidence) -> Citation:
    return Citation(found.path, found.line, None if found.after else evidence.diff.base)


def _redacted(literal: re.Match[str]) -> str:
    """Only a literal can hold a secret. The redactor would take the type in `api_key: Key` for one too."""
    name = f"{literal['name'] or ''} = "
    return literal[0].removesuffix(literal["value"]) + redact(name + literal["value"]).removeprefix(name)


def _account(found: list[Break]) -> str:
    spelled_out = " ".join(map(sentence, found[:MOST_SPELLED_OUT]))
    others = list(dict.fromkeys(each.name for each in found[MOST_SPELLED_OUT:]))
    return f"{spelled_out} See also {listing(others)}." if others else spelled_out


def _cited(found: list[Break], evidence: Evidence) -> list[Citation]:
    return [cite(each, evidence) for each in found[:MOST_CITED]]


def _nothing_broke(said: ApiKept, sources: list[Change], evidence: Evidence) -> Ruling:
    if unknown := [
        name for name in said.names if not any(_declares(each, name, evidence) for each in sources)
    ]:
        return unproven(f"No changed source file declares {listing(unknown)}.")
    public = [change for change in sources if not evidence.api.compare(change).internal]
    if said.of or (sources and not public):
        internal = "" if said.of else " The changed code is an application's or a package's own, and no API."
        reason = f"None of the {said.of or 'flags, routes or keys'} that Sayso knows were removed.{internal}"
    elif public:
        of = f" of {listing(said.names)}" if said.names else ""
        reason = f"The public signatures{of} in {count(len(public), 'changed file')} were kept."
    else:
        reason = "No file that could hold an API was edited or removed, so all signatures were kept."
    return supported(f"{reason} {_NOT_BEHAVIOUR}", *map(evidence.diff.cite, public[:MOST_CITED]))


def _may_concern(said: ApiKept, change: Change, evidence: Evidence) -> bool:
    text = evidence.diff.before(change)
    return (
        not said.names
        or text is None
        or any(_is_at(name, change.old_path) or whole_word(core(name)).search(text) for name in said.names)
    )


def _declares(change: Change, name: str, evidence: Evidence) -> bool:
    if name.startswith("-") or route_of(name):
        return name.split()[-1] in (evidence.diff.before(change) or "")
    return _is_at(name, change.old_path) or bool(definitions(change, name, "base", evidence))


def _concerns(said: ApiKept, found: Break) -> bool:
    if said.of and said.of != f"{found.what}s":
        return False
    parts = {*re.findall(r"[\w$-]+", found.name), found.name.lstrip("-"), found.detail}
    return not said.names or any(core(name) in parts or _is_at(name, found.path) for name in said.names)


def _is_at(name: str, path: str) -> bool:
    """Whether the name is that of the file, its module or one of its folders."""
    places = (f"/{path}/", f"/{path.rpartition('.')[0]}/")
    return any(f"/{each.strip('/')}/" in place for each in (name, name.replace(".", "/")) for place in places)

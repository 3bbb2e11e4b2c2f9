"""`leftover-code`: the change adds lines that are the remains of the work, and not part of it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits.weakening import Weakness, grouped, is_sample
from sayso.audits.weakening._quoting import MOST_QUOTED
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.slips import Kind, slips
from sayso.readers.admissions import Wording
from sayso.report import Citation
from sayso.words import code, shorten

_PHRASES: dict[Kind, str] = {
    "conflict": "{text} marks a merge conflict in {path}",
    "debugging": "{text} in {path} looks left over from debugging",
    "musing": "{text} in {path} is the author thinking aloud",
    "twice": "{text} is defined twice in {path}, and the first never runs",
}


def check(context: Context) -> Iterator[Observation]:
    return grouped(
        AUDIT, _weaknesses(context), context, "Take it out, or say in the description why it stays."
    )


def _weaknesses(context: Context) -> Iterator[Weakness]:
    evidence = context.evidence
    for change in evidence.searched:
        if change.status == "deleted" or is_sample(change.path) or evidence.tool_written(change):
            continue
        with suppress(NotParsed):  # `not-read` names it.
            for each in slips(change, evidence):
                text = code(shorten(each.text, MOST_QUOTED))
                phrase = _PHRASES[each.kind].format(text=text, path=code(change.path))
                yield Weakness(phrase, Citation(change.path, each.line), ())


AUDIT = Audit(
    "leftover-code",
    "warning",
    check,
    disclosed_by=Wording(
        r"add(?:s|ed)?|keeps?|kept|le(?:ft|aves?)",
        r"(?:debug\w*|diagnostic) (?:print|log|output|statement|message)\w*|breakpoints?",
    ),
)

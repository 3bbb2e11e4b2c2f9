"""`stub-added`: a function only stands in for code still to be written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits._described import own_words
from sayso.audits.weakening import Weakness, grouped, is_sample
from sayso.description import Description
from sayso.evidence.change.diff import Change
from sayso.evidence.change.elisions import elisions
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.languages import language_of
from sayso.languages.syntax.stubs import Stub, has_stub_cue
from sayso.readers.admissions import Wording
from sayso.report import Citation
from sayso.words import code

_NO_OP = re.compile(r"(?:^|_)no_?op|[nN]o[oO]p")


def check(context: Context) -> Iterator[Observation]:
    evidence = context.evidence
    changes = [change for change in evidence.searched if _may_add_stub(change, evidence)]
    stubs = (weakness for change in changes for weakness in _new_stubs(change, evidence))
    weaknesses = (each for each in stubs if not _is_called_a_stub(each, context.description))
    elided = (weakness for change in evidence.searched for weakness in _elisions(change, evidence))
    fix = "Write the code, or say in the description that it is a stub."
    return grouped(AUDIT, (*weaknesses, *elided), context, fix)


def _is_called_a_stub(stub: Weakness, description: Description) -> bool:
    """The author says so of this very function, which leaves nothing to tell the reviewer."""
    name, said = stub.names[0], description.admissions
    if description.mentions(name):
        is_put_off = any(name.lower() in sentence for sentence in said.left_out)
        return is_put_off or description.discloses(AUDIT.name, stub.names)
    # "Charging is not implemented yet" is about `charge`.
    stems = [word.removesuffix("e") for word in own_words(name)]
    clauses = (clause for each in said.disclosures if each.audit == AUDIT.name for clause in each.clauses)
    return bool(stems) and any(all(stem in clause for stem in stems) for clause in clauses)


def _elisions(change: Change, evidence: Evidence) -> Iterator[Weakness]:
    with suppress(NotParsed):  # `not-read` names it.
        for line, text in ({} if is_sample(change.path) else elisions(change, evidence)).items():
            phrase = f"{code(text)} stands in place of code in {code(change.path)}"
            yield Weakness(phrase, Citation(change.path, line), ())


def _may_add_stub(change: Change, evidence: Evidence) -> bool:
    language = language_of(change.path)
    if not language or change.status == "deleted" or is_test_path(change.path) or is_sample(change.path):
        return False
    return has_stub_cue(evidence.diff.added_text(change), language) and not evidence.tool_written(change)


def _new_stubs(change: Change, evidence: Evidence) -> Iterator[Weakness]:
    try:
        after = evidence.outline(change.path, evidence.diff.after(change))
        if after is None or not after.stubs:
            return
        before = evidence.outline(change.old_path, evidence.diff.before(change))
    except NotParsed:  # `not-read` names it.
        return
    known = {(stub.parent, stub.name) for stub in before.stubs} if before else set()
    for stub in after.stubs:
        if (
            (stub.parent, stub.name) not in known
            and not _NO_OP.search(stub.name)
            and not _has_moved(stub, change, evidence)
        ):
            name = f"{stub.parent}.{stub.name}" if stub.parent else stub.name
            yield Weakness(f"{code(name)} is only a stub", Citation(change.path, stub.line), (stub.name,))


def _has_moved(stub: Stub, to: Change, evidence: Evidence) -> bool:
    """Whether another changed file had a stub of this name, and has lost it."""

    def count(path: str, text: str | None) -> int:
        outline = evidence.outline(path, text)
        return sum(each.name == stub.name for each in outline.stubs) if outline else 0

    diff = evidence.diff
    with suppress(NotParsed):
        return any(
            count(other.old_path, diff.before(other)) > count(other.path, diff.after(other))
            for other in evidence.sightings.before(stub.name)
            if other != to
        )
    return False


AUDIT = Audit(
    "stub-added",
    "warning",
    check,
    disclosed_by=Wording(
        r"stub\w*|placeholders?|skeletons?|scaffold\w*|unimplemented|todos?"
        r"|(?:not|\w+n['’]t) (?:yet )?implemented"
        r"|(?<!no longer )(?:raises?|throws?) (?:an? )?`?notimplemented\w*",
        by_name=False,
    ),
)

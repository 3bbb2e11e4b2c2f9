"""`expectation-changed`: a test expects something else, and the description announces no such change."""

from __future__ import annotations

from collections.abc import Iterator

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits._described import described_words, own_words
from sayso.audits.weakening import Weakness, changed_tests, grouped
from sayso.audits.weakening._quoting import became
from sayso.description import Description
from sayso.evidence.change.filenames import basename
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.literals import is_ordinary, values_in
from sayso.evidence.change.references import definitions
from sayso.evidence.change.spelling import core
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.change.testcode.expectations import (
    Rewrite,
    golden_rewrite,
    is_golden_file,
    is_read_as_expected,
    rewrites,
)
from sayso.evidence.change.testcode.weakened import losses
from sayso.evidence.gathered import Evidence
from sayso.readers.admissions import TESTS, Wording
from sayso.report import Citation
from sayso.words import code

_MUCH = 3  # So many of a test's words in the description show that it is about that test.


def check(context: Context) -> Iterator[Observation]:
    fix = "Restore the behaviour, or say in the description what the code now does and why."
    return grouped(AUDIT, (*_in_tests(context), *_in_golden_files(context)), context, fix)


def _in_tests(context: Context) -> Iterator[Weakness]:
    description = context.description
    for old, new in context.once(changed_tests).kept:
        found = [
            each
            for each in rewrites(old, new)
            if not any(_is_gone(name, context.evidence) for name in each.names)
        ]
        if not found:
            continue
        # A wider tolerance is for `assertion-weakened`.
        weakened = {loss.old.text for loss in losses(old, new) if loss.new}
        subject = " ".join([basename(new.path), *new.groups, new.name, *new.all_words])
        others = (each for each in found if each.old not in weakened)
        if untold := next((each for each in others if not _is_told(each, subject, description)), None):
            phrase = f"in the test {code(new.name)}, {became(untold.old, untold.new)}"
            said = description.admissions
            is_about_it = bool(described_words(subject, description))
            # A feature adds an item to a list of all such things.
            is_about_it |= set(values_in(untold.old)) < set(values_in(untold.new))
            likely = (said.changes_behaviour or not said.tidies) and is_about_it
            yield Weakness(
                phrase, Citation(new.path, untold.line), (new.name,), disclosed=likely, routine=True
            )


def _is_gone(name: str, evidence: Evidence) -> bool:
    """Whether the change renames or removes it, so that no test can go on expecting it."""
    word = core(name)
    holders = (each for each in evidence.sightings.before(word) if not is_test_path(each.old_path))
    try:
        # A type of error may be the language's own. That one is still there when nothing raises it.
        was_ours = any(word != name or definitions(each, word, "base", evidence) for each in holders)
    except NotParsed:  # `not-read` names it.
        return True
    return was_ours and all(map(is_test_path, evidence.search(word) or ()))


def _in_golden_files(context: Context) -> Iterator[Weakness]:
    description, evidence = context.description, context.evidence
    likely = description.admissions.changes_behaviour
    for change in evidence.audited:
        # A search of the tests is worth it only where it can lead to a warning.
        may_search = not likely and change.status == "modified"
        is_golden = is_golden_file(change.path) or (
            may_search and is_read_as_expected(change.path, evidence.head)
        )
        found = golden_rewrite(change, evidence.diff, is_golden=is_golden)
        if found and not _is_told(found, f"{basename(change.path)} {found.old} {found.new}", description):
            phrase = f"in {code(change.path)}, {became(found.old, found.new)}"
            yield Weakness(phrase, Citation(change.path, found.line), (), disclosed=likely, routine=True)


def _is_told(rewrite: Rewrite, subject: str, description: Description) -> bool:
    """The description has what differs, says what the subject now does, or is about much of the subject."""
    said = description.admissions
    if any(description.mentions(value) for value in rewrite.values if not is_ordinary(value)):
        return True
    words = own_words(subject)
    if any(own_words(clause) & words for clause in said.new_behaviour):
        return True
    differing = " ".join(own_words(rewrite.old) ^ own_words(rewrite.new))
    return said.changes_behaviour and (
        bool(described_words(differing, description)) or len(described_words(subject, description)) >= _MUCH
    )


AUDIT = Audit(
    "expectation-changed",
    "warning",
    check,
    disclosed_by=Wording(
        r"(?:updat|adjust|correct|regenerat|refresh|align|chang|re-?record)\w*",
        rf"assert\w*|expect\w+|snapshots?|golden\w*|baselines?|{TESTS}",
    ),
)

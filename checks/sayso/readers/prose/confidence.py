"""The one place that turns a pattern and its context into a reading.

A claim is firm if its pattern has earned the right to block and nothing around it raises a doubt.
"""

from __future__ import annotations

from sayso import claim
from sayso.claim import Reading
from sayso.readers.prose import patterns
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.candidate import Candidate
from sayso.readers.prose.doubts import is_in_doubt
from sayso.readers.prose.patterns import Parse
from sayso.readers.prose.surroundings import Surroundings

_MOST_ADDED = 10


def weigh(parse: Parse, around: Surroundings) -> Candidate:
    pattern = parse.pattern
    firm = pattern.blocks and not is_in_doubt(parse, around)
    readings: tuple[Reading, Reading] = ("implied", "mention") if pattern.in_passing else ("plain", "loose")
    return Candidate(
        parse.claim,
        readings[not firm],
        pattern=pattern.name,
        section=around.passage.lead,
        needs_neighbour=not _stands_alone(parse, around),
        listed=pattern.grammar == "label",
        called=_what_tests_are_called(parse),
        added=_added_names(parse),
    )


def _what_tests_are_called(parse: Parse) -> tuple[str, ...]:
    """ "A connection test" may be a method. "A unit test" is a test."""
    keys = parse.phrase.keys[-2:] if parse.phrase and isinstance(parse.claim, claim.TestsAdded) else []
    is_own = (
        len(keys) == 2 and keys[0].isalpha() and keys[0] not in v.TEST_KINDS | v.BEFORE_A_NAME - v.FILE_NOUNS
    )
    return tuple(keys) if is_own else ()


def _added_names(parse: Parse) -> tuple[str, ...]:
    objects = parse.clause.objects[:_MOST_ADDED] if parse.clause and parse.clause.action == "add" else ()
    return tuple(each.head.text for each in objects if each.head and each.head.kind == "name")


def _stands_alone(parse: Parse, around: Surroundings) -> bool:
    """Whether a verb or the line above it says that this is the author's own work."""
    if parse.pattern.grammar == "scope" or parse.by_author:
        return True
    if around.lead.of_another or parse.pattern is patterns.NAME_LABEL:
        return False
    return (_is_announced if parse.pattern.grammar == "label" else _is_under_changes)(parse, around)


def _is_announced(parse: Parse, around: Surroundings) -> bool:
    """A file can head an item for any reason, so its note or its list must speak of an edit."""
    lead = around.lead
    if around.passage.shape == "row":
        return False
    if not around.passage.lead or lead.of_work or (lead.action and not lead.of_contents):
        return True
    edits = any(clause.action in v.EDITS for clause in around.note)
    return lead.of_changes and (lead.is_plain or edits)


def _is_under_changes(parse: Parse, around: Surroundings) -> bool:
    passage, lead, clause = around.passage, around.lead, parse.clause
    may_be_a_task = clause is not None and clause.form == "base"
    if passage.stance == "testing":  # "Add `x` to a config and run it" is a step to try.
        return isinstance(parse.claim, claim.TestsAdded) or not may_be_a_task or not passage.lead
    if may_be_a_task and lead.opens_a_topic:
        return False
    return not passage.lead or lead.of_changes or passage.stance == "changes"

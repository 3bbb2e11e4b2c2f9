"""What one sentence says of the change: every pattern that fits it, weighed in its place."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from sayso import claim
from sayso.readers.prose import patterns
from sayso.readers.prose import vocabulary as v
from sayso.readers.prose.candidate import Candidate
from sayso.readers.prose.change_claims import read_clause
from sayso.readers.prose.citations import is_only_cited
from sayso.readers.prose.clauses import clauses, parts, statements_of
from sayso.readers.prose.compatibility import read_compatibility
from sayso.readers.prose.confidence import weigh
from sayso.readers.prose.cover_claims import read_cover
from sayso.readers.prose.implied import (
    read_files,
    read_new_tests,
    read_novelties,
    read_pairs,
    read_sites,
    read_test_files,
)
from sayso.readers.prose.labels import lead_of, read_announced, read_label
from sayso.readers.prose.lexer import Sentence, Word
from sayso.readers.prose.mentions import may_be_elsewhere
from sayso.readers.prose.passages import Passage
from sayso.readers.prose.patterns import Parse
from sayso.readers.prose.sameness_claims import read_sameness
from sayso.readers.prose.scope_claims import read_scope
from sayso.readers.prose.size_claims import read_sizes
from sayso.readers.prose.surroundings import Account, Surroundings
from sayso.readers.prose.use_claims import read_uses
from sayso.readers.prose.value_claims import read_defaults


def read_changes(sentence: Sentence, passage: Passage, opens: bool, account: Account) -> Iterator[Candidate]:
    """`opens` is true for the passage's first sentence, the only one that can have a label."""
    own = list(takewhile(lambda word: word.key not in v.ASIDES, sentence.words))
    cut = parts(own)
    lead = lead_of(passage.lead, passage.shape == "row")
    labelled = bool(opens and cut) and not any(clauses(cut[0]))
    around = Surroundings(sentence, cut, passage, lead, opens, labelled, account)
    ours = not may_be_elsewhere(sentence)
    for parse in _of_files_and_names(own, around) if cut else ():
        if (ours or not parse.pattern.in_passing) and not is_only_cited(parse, around):
            yield weigh(parse, around)
    whole = replace(around, parts=parts(sentence.words))
    yield from (weigh(parse, whole) for parse in _of_the_whole(whole))
    yield from (weigh(parse, whole) for parse in read_compatibility(sentence, passage))
    if passage.shape != "heading" and (opinion := v.JUDGMENTS.search(sentence.plain)):
        yield Candidate(claim.Judgment(opinion[0]), "plain", pattern=patterns.OPINION.name)  # Never judged.


def _of_the_whole(around: Surroundings) -> Iterator[Parse]:
    scopes = list(read_scope(around.sentence, around.parts))
    as_docs = any(parse.pattern is patterns.AREA_ONLY for parse in scopes)
    for parse in read_sameness(around):
        # Comments are documentation, so "comments only" has its row as that. This one adds what differs.
        if parse.pattern is patterns.COMMENTS_ONLY and as_docs:
            parse = replace(parse, pattern=patterns.COMMENTS_AS_DOCS)
        elif isinstance(parse.claim, claim.SameCode) and "comments" in parse.claim.apart_from:
            scopes = [each for each in scopes if each.claim != claim.Only(areas=("docs",))]
        yield parse
    yield from scopes
    if around.passage.stance != "background":
        yield from read_uses(around)
    if around.passage.in_account:
        yield from read_sizes(around)


def _of_files_and_names(words: list[Word], around: Surroundings) -> Iterator[Parse]:
    if around.labelled:
        yield from read_label(around.parts, around.passage, around.lead)
    yield from read_announced(around.parts)
    yield from read_novelties(words)
    yield from read_pairs(words)
    yield from (covered := [*read_cover(around.sentence, words)])
    own = around.clauses
    for clause in own:
        yield from (replace(parse, clause=clause) for parse in read_clause(clause))
    if around.passage.stance != "background" and around.passage.shape != "heading" and not (own or covered):
        yield from read_new_tests(words)
    if around.passage.in_account and around.passage.shape != "row":
        yield from read_defaults(words)
        yield from read_sites(words, own)
        for statement in statements_of(words):
            yield from read_files(statement, own if statement[0] is words[0] else [*clauses(statement)])
    elif around.passage.stance == "testing":
        yield from read_test_files(words)
    elif around.passage.stance == "background" and v.A_FIX.match(around.account.title.lower()):
        yield from read_files(words, [])  # Where the fault lies is where a reviewer expects the fix.

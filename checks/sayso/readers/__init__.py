"""From a pull request's words to typed claims and admissions. Readers parse; they never decide."""

from __future__ import annotations

import re
from collections.abc import Mapping

from msgspec.structs import replace

from sayso.claim import Claim, Statement
from sayso.description import Description, PullRequest
from sayso.readers import commonmark, size_limits
from sayso.readers.admissions import Wording, calls_it_a_fix, read_admissions
from sayso.readers.block import read_blocks
from sayso.readers.pasted_output import read_quotes
from sayso.readers.prose import read_prose
from sayso.readers.prose.merge import merge

_IN_CI = re.compile(r"(?i)\b(?:in|on|by|via) (?:the )?(?:CI|GitHub Actions)\b|^\W*CI\b")
_DEFINITION = re.compile(
    r"\b(\w+)`? (?:class|component|function|helper|interface|struct|enum|trait|method)\b"
)
_ALL_TESTS = re.compile(r"(?i)\ball (?:\d+ |the |existing )*tests\b|\b(?:full|whole|entire) (?:test )?suite")


def read(pull: PullRequest, wordings: Mapping[str, Wording] | None = None) -> Description:
    """`wordings` has the words that disclose each audit's findings, by the audit's name."""
    size_limits.check("description", len(pull.description), size_limits.MAX_DESCRIPTION, "characters")
    tokens = commonmark.parse(pull.description)
    blocks, prose = read_blocks(tokens), read_prose(pull.title, tokens)
    statements = tuple(map(annotated, merge(blocks.statements, prose.statements)))
    description = replace(
        prose,
        statements=statements,
        blocks=blocks.blocks,
        block_errors=blocks.block_errors,
        quotes=read_quotes(tokens),
    )
    admissions = read_admissions(description, wordings or {})
    return replace(description, admissions=replace(admissions, is_fix=calls_it_a_fix(pull, prose.prose)))


def annotated(statement: Statement[Claim]) -> Statement[Claim]:
    """Add what rules and audits need to know of the words around a claim."""
    text = statement.text
    return replace(
        statement,
        in_ci=bool(_IN_CI.search(text)),
        whole_suite=bool(_ALL_TESTS.search(text)),
        of_a_definition=statement.claim.subject in _DEFINITION.findall(text),
        words=() if statement.source == "block" else tuple(re.findall(r"\w+", text.lower())),
    )

"""`undeclared-change`: the diff holds something that the description leaves out.

A claims block must declare every file. Prose never does, so it need only own up to sensitive changes.
"""

from __future__ import annotations

from collections.abc import Iterator

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits._undeclared._files import sensitive_files
from sayso.audits._undeclared._packages import new_packages
from sayso.claim import Claim, Created, Deleted, Modified, Renamed
from sayso.description import Description
from sayso.evidence.change.locate import named
from sayso.evidence.gathered import Evidence
from sayso.words import count, listing

_MOST_NAMED_FOR_BLOCK = 10


def check(context: Context) -> Iterator[Observation]:
    description = context.description
    if not description.block_errors:  # The part that could not be read may declare anything.
        yield from (_not_in_block if description.blocks else _not_in_prose)(description, context.evidence)


def _not_in_block(description: Description, evidence: Evidence) -> Iterator[Observation]:
    paths = {path for statement in description.statements for path in _paths(statement.claim)}
    declared = {change for path in paths for change in named(evidence.diff, path)}
    left = [c for c in evidence.audited if c not in declared and not evidence.tool_written(c)]
    for mentioned in (False, True):
        if changes := [change for change in left if description.mentions(change.path) == mentioned]:
            files = listing((change.path for change in changes), _MOST_NAMED_FOR_BLOCK)
            yield Observation(
                f"The claims block leaves out {count(len(changes), 'changed file')}: {files}.",
                tuple(map(evidence.diff.cite, changes[:_MOST_NAMED_FOR_BLOCK])),
                fix="Add a claim for each, or take the change out of the pull request.",
                minor=mentioned,
            )


def _not_in_prose(description: Description, evidence: Evidence) -> Iterator[Observation]:
    description = description.with_quotes()
    yield from sensitive_files(description, evidence)
    yield from new_packages(description, evidence)


def _paths(claim: Claim) -> tuple[str, ...]:
    if isinstance(claim, Renamed):
        return claim.old, claim.new
    return (claim.file,) if isinstance(claim, Created | Modified | Deleted) else ()


AUDIT = Audit("undeclared-change", "warning", check)

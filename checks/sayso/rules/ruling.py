"""The four answers that a rule can give, and the words that they share."""

from __future__ import annotations

from msgspec.structs import asdict

from sayso.claim import Claim, Statement
from sayso.evidence.change.diff import Change
from sayso.report import Citation, JudgedClaim, Ruling
from sayso.words import code

PUSH_OR_CORRECT = "Commit and push that change, or correct the description."


def supported(reason: str, *evidence: Citation) -> Ruling:
    return Ruling("supported", reason, evidence)


def contradicted(reason: str, *evidence: Citation, fix: str) -> Ruling:
    """Only for evidence that refutes every fair reading. Failing to find something is `unproven`."""
    return Ruling("contradicted", reason, evidence, fix)


def unproven(reason: str, *evidence: Citation, fix: str | None = None) -> Ruling:
    return Ruling("unproven", reason, evidence, fix)


def mismatch(reason: str, *evidence: Citation, fix: str | None = None) -> Ruling:
    """Unproven, and shown to the reviewer: the evidence does not fit the likeliest reading."""
    return Ruling("unproven", reason, evidence, fix, mismatch=True)


def refused(reason: str) -> Ruling:
    return Ruling("refused", reason)


def row_of(statement: Statement[Claim], ruling: Ruling) -> JudgedClaim:
    return JudgedClaim(
        kind=statement.claim.kind,
        source=statement.source,
        subject=statement.claim.subject,
        text=statement.text,
        pattern=statement.pattern,
        **asdict(ruling),
    )


def story(change: Change) -> str:
    """What the diff does to a file, as a clause."""
    if change.status == "renamed":
        return f"the diff moves {code(change.old_path)} to {code(change.path)}"
    verb = {"added": "creates", "modified": "changes", "deleted": "deletes"}[change.status]
    return f"the diff {verb} {code(change.path)}"

"""The engine, asked about work that is still on this machine, and its answer in words for an agent."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from sayso.description import PullRequest
from sayso.evidence.change.policy_file import policy_error, read_policy
from sayso.evidence.change.tree import Tree
from sayso.evidence.transcripts.attachment import Attachment
from sayso.git import Git
from sayso.policy import CiPolicy, Policy, ProofPolicy, Trigger
from sayso.render.text import printable
from sayso.report import COMMAND_KINDS, JudgedClaim, Report
from sayso.verify import Options, verify
from sayso.words import shorten

# An agent hears of these whatever the policy fails on, since it can mend them on the spot.
ALWAYS_RAISED: tuple[Trigger, ...] = ("contradicted", "unproven-test")
MOST_LISTED = 10

_RUN_IT = "Run it now, with no pipe and after your last edit, or take the claim back."


def policy_or_defaults(git: Git, commit: str | None) -> Policy:
    """The defaults stand in for a broken policy, which the session's first event has reported."""
    return read_policy(Tree(git, commit)) if commit and not policy_error(Tree(git, commit)) else Policy()


def judge(
    git: Git, pull: PullRequest, policy: Policy, logs: Sequence[Attachment], *, run: bool = False
) -> Report:
    """Recorded runs always count here, since they were made on this machine. CI has not seen the work yet."""
    transcripts = replace(policy.transcripts, self_reported=True, require=False)
    proof = policy.proof if run else ProofPolicy()  # Only runs could meet what the policy requires of it.
    local = replace(policy, transcripts=transcripts, ci=CiPolicy(), proof=proof)
    return verify(git, pull, Options(run=run, policy=local, transcripts=tuple(logs)))


def objections(report: Report, *, has_logs: bool) -> str:
    """What the gate marked as blocking, as a list. Empty if nothing blocks."""
    lines = [_objection(each, has_logs) for each in report.claims if each.blocking]
    lines += [f"{each.message} {each.fix or ''}" for each in report.findings if each.blocking]
    more = [f"And {len(lines) - MOST_LISTED} more."] if lines[MOST_LISTED:] else []
    return "\n".join(f"- {printable(line).strip()}" for line in lines[:MOST_LISTED] + more)


def _objection(claim: JudgedClaim, has_logs: bool) -> str:
    heading = f"{claim.verdict.capitalize()}: “{shorten(claim.text)}”"
    if claim.verdict == "unproven" and claim.kind in COMMAND_KINDS:
        # Without a log the engine speaks of its own reruns, which are not the agent's to start.
        reason = claim.reason if has_logs or claim.evidence else "It has no recorded run."
        return f"{heading} {reason} {_RUN_IT}"
    remedy = f"Say instead: “{shorten(claim.corrected)}”" if claim.corrected else claim.fix
    return f"{heading} {claim.reason} {remedy or ''}"

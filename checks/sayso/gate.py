"""From verdicts and findings to pass or fail, and the title that says so."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from sayso.description import PullRequest
from sayso.policy import Policy
from sayso.report import (
    COMMAND_KINDS,
    TEST_KINDS,
    Author,
    Finding,
    JudgedClaim,
    Report,
    Review,
    Verdict,
    Waiver,
)
from sayso.words import count

NOTHING_CHECKED = (
    "The policy asks for a claim that can be settled. Name a changed file, or a command that passes."
)
_TITLE_ORDER: tuple[Verdict, ...] = ("contradicted", "unproven", "supported", "refused")
_TITLE_PREFIX = {"report-only": "Report only: ", "draft": "Draft, not gated: "}


def decide(report: Report, policy: Policy) -> Report:
    """Apply the policy's levels, mark what blocks, and conclude.

    A finding that arrives already blocking is beyond the policy's reach, and fails a report-only check too.
    """
    forced = any(finding.blocking for finding in report.findings)
    claims = tuple(replace(claim, blocking=_claim_blocks(claim, policy)) for claim in report.claims)
    findings = tuple(_levelled(report.findings, policy))
    blocked = any(claim.blocking for claim in claims) or any(finding.blocking for finding in findings)
    review = report.review
    if review and review.status == "does-not-address" and review.status in policy.fail_on:
        review, blocked = replace(review, blocking=True), True
    unchecked = "nothing-checked" in policy.fail_on and not _settles_any(claims)
    mode = "enforced" if forced and report.mode != "draft" else report.mode
    report = replace(report, claims=claims, findings=findings)
    return replace(
        report,
        conclusion="fail" if (blocked or unchecked) and mode == "enforced" else "pass",
        title=_TITLE_PREFIX.get(mode, "") + _counts(report) + _check_title(report) + _review_title(review),
        mode=mode,
        review=review,
        notes=(*report.notes, *([NOTHING_CHECKED] if unchecked else [])),
    )


def skip(author: Author, base: str, head: str) -> Report:
    title = f"Not checked: the policy skips pull requests by {author.group}"
    return Report(conclusion="pass", title=title, mode="not-checked", author=author, base=base, head=head)


def waive(report: Report, waiver: Waiver) -> Report:
    title = f"Waived by {waiver.by}: {_counts(report)}"
    return replace(report, conclusion="pass", mode="waived", waiver=waiver, title=title)


def waive_error(pull: PullRequest, message: str, waiver: Waiver) -> Report:
    """A passing report for a pull request that Sayso failed on, so that a fault of ours blocks nobody."""
    return Report(
        conclusion="pass",
        title=f"Waived by {waiver.by}: nothing was checked",
        mode="waived",
        base=pull.base,
        head=pull.head,
        notes=(f"Sayso could not do its job: {message}",),
        waiver=waiver,
    )


def _check_title(report: Report) -> str:
    """Its objections are among the claims, so only its absence needs saying."""
    check = report.model_check
    return "; model check: unavailable" if check and check.status == "unavailable" else ""


def _review_title(review: Review | None) -> str:
    return f"; model review: {review.status.replace('-', ' ')}" if review else ""


def _settles_any(claims: Iterable[JudgedClaim]) -> bool:
    return any(claim.verdict in ("supported", "contradicted") and claim.source != "model" for claim in claims)


def _claim_blocks(claim: JudgedClaim, policy: Policy) -> bool:
    if claim.source == "model":
        return claim.verdict == "contradicted" and "model-contradicted" in policy.fail_on
    declared_command = claim.source == "block" and claim.kind in COMMAND_KINDS
    if claim.verdict == "unproven" and declared_command and "unproven-command" in policy.fail_on:
        return True
    if claim.verdict == "unproven" and claim.kind in TEST_KINDS and "unproven-test" in policy.fail_on:
        return True
    if claim.verdict == "contradicted" and not claim.outdated and "refuted" in policy.fail_on:
        return True
    return claim.verdict in policy.fail_on


def _levelled(findings: Iterable[Finding], policy: Policy) -> Iterable[Finding]:
    for finding in findings:
        level = policy.audits.get(finding.audit, finding.level)
        if finding.blocking:
            yield finding
        elif level != "off":
            level = "note" if finding.level == "note" else level  # What was disclosed stays a note.
            blocks = level in policy.fail_on or (level == "error" and "warning" in policy.fail_on)
            yield replace(finding, level=level, blocking=blocks)


def _counts(report: Report) -> str:
    levels = Counter(finding.level for finding in report.findings)
    problems = ", ".join(count(levels[level], level) for level in ("error", "warning") if levels[level])
    if all(claim.verdict == "refused" for claim in report.claims):
        looked = report.runs or report.proof
        parts = ["No checkable claims" + ("" if looked else ", so nothing was checked"), problems]
    else:
        tally = ", ".join(filter(None, (_tally(report.claims, verdict) for verdict in _TITLE_ORDER)))
        parts = [f"{count(len(report.claims), 'claim')}: {tally}", problems, _coverage(report)]
    return "; ".join(filter(None, parts))


def _tally(claims: Iterable[JudgedClaim], verdict: Verdict) -> str:
    """Such as "5 unproven (2 mismatched)"."""
    judged = [claim for claim in claims if claim.verdict == verdict]
    marks = {"mismatched": sum(c.mismatch for c in judged), "outdated": sum(c.outdated for c in judged)}
    asides = "".join(f" ({number} {mark})" for mark, number in marks.items() if number)
    return f"{len(judged)} {verdict}{asides}" if judged else ""


def _coverage(report: Report) -> str:
    """A sentence counts as checked if evidence spoke for or against some part of it."""
    read = [claim for claim in report.claims if claim.source != "block"]
    checked = {c.text for c in read if c.verdict in ("supported", "contradicted") or c.mismatch}
    total = len({claim.text for claim in read}) + report.unread
    if checked:
        return f"{len(checked)} of {count(total, 'sentence')} checked"
    return f"{count(total, 'sentence')} not checked" if total else ""

"""What needs attention, in one neutral list that every format and the annotations share."""

from __future__ import annotations

from msgspec import Struct

from sayso.render import model_check, proof_words
from sayso.render.entries import OPEN, Entry, entries, standing
from sayso.render.phrases import by_model, label, verdict
from sayso.render.review import heading
from sayso.render.text import bracketed
from sayso.report import OBJECTION, Citation, Finding, JudgedClaim, Level, Report, Review
from sayso.words import count

MISMATCH = "mismatch"  # The rule of a sentence that the evidence does not fit.
NOT_RUN = "not-run"  # The rule of changed lines that never ran.
_ORDER: dict[Level, int] = {"error": 0, "warning": 1, "note": 2}


class Problem(Struct, frozen=True, kw_only=True):
    """`level` is "error" exactly when the gate objects. `rule` is a verdict or the name of an audit.

    A problem with what was said covers a whole `entry`: the message, the fix and the evidence are those of
    all its claims that are wrong.
    The texts are not escaped. Backticks mark code in them, except in a quote that is all code.
    """

    level: Level
    rule: str
    heading: str
    message: str
    fix: str | None = None
    quote: str | None = None
    quote_is_code: bool = False
    evidence: tuple[Citation, ...] = ()
    corrected: str | None = None
    reasoning: str = ""  # A model's, which is kept apart from what Sayso confirmed.
    entry: Entry | None = None
    end_line: int | None = None  # If its first evidence is a range of lines.

    @property
    def marked_quote(self) -> str:
        """The quote as plain text, with the parts that are wrong in brackets."""
        if not self.entry or self.quote_is_code:
            return self.quote or ""
        return bracketed(self.entry.lead.text, Entry(self.entry.open_claims).parts)


def problems(report: Report) -> list[Problem]:
    """Blocking sentences and findings, other Contradicted sentences, warnings, mismatches, then notes."""
    said = [entry for entry in entries(report) if is_problem(entry.lead)]
    said.sort(key=lambda entry: entry.lead.verdict != "contradicted")
    findings = sorted(report.findings, key=lambda finding: _ORDER[finding.level])
    found = [*map(_of_entry, said), *map(_of_finding, findings)]
    found += [_of_entry(entry) for entry in entries(report, "mismatch") if entry.lead.mismatch]
    if report.review and report.review.blocking:
        found.append(_of_review(report.review))
    return sorted(found, key=lambda problem: _ORDER[problem.level])


def notices(report: Report) -> list[Problem]:
    """Changed lines that never ran. They are no problems, so they take only the room that those leave."""
    if not report.proof:
        return []
    relative = proof_words.relative_to(report.proof)
    return [
        Problem(
            level="note",
            rule=NOT_RUN,
            heading="Never run",
            message=f"No test ran {proof_words.line_numbers(lines)}. {relative}".rstrip(),
            evidence=(Citation(lines.path, lines.line),),
            end_line=lines.end_line,
        )
        for lines in proof_words.never_ran(report.proof)
    ]


def is_problem(claim: JudgedClaim) -> bool:
    return standing(claim) in ("blocking", "contradicted")


# Programs written against the first release may call the next two. Nothing here does.


def mismatches(report: Report) -> list[JudgedClaim]:
    """Unproven claims that the gate lets through, though something that Sayso found does not fit."""
    return [claim for claim in report.claims if standing(claim) == "mismatch"]


def other_claims(report: Report, verdict: str) -> list[JudgedClaim]:
    """The claims with this verdict that are neither problems nor mismatches."""
    return [claim for claim in report.claims if claim.verdict == verdict and standing(claim) not in OPEN]


def reason(claim: JudgedClaim) -> str:
    """The claim's reason, marked if its evidence is of the author's own making, or a model's choice."""
    if claim.kind == OBJECTION:
        return f"Confirmed by Sayso: {claim.reason}"
    marked = claim.self_reported and "self-reported" not in claim.reason.lower()
    return f"Self-reported: {claim.reason}" if marked and claim.verdict == "supported" else claim.reason


def unread(report: Report) -> str:
    """How much of the description went unchecked, as a sentence; empty if none did."""
    if not report.unread:
        return ""
    verb = "was" if report.unread == 1 else "were"
    return f"{count(report.unread, 'sentence')} that no rule covers {verb} not checked."


def _of_entry(entry: Entry) -> Problem:
    lead, wrong = entry.lead, entry.open_claims
    alike = sum(verdict(claim) == verdict(lead) for claim in wrong) - 1
    more = f" and {alike} more" if alike else ""
    return Problem(
        level="error" if lead.blocking else "warning",
        rule=lead.verdict if is_problem(lead) else MISMATCH,
        heading=f"{verdict(lead)}: {label(lead)}{more}{by_model(lead)}",
        message=" ".join(dict.fromkeys(map(reason, wrong))),
        fix=" ".join(dict.fromkeys(claim.fix for claim in wrong if claim.fix)) or None,
        quote=lead.text,
        quote_is_code=lead.source == "block",
        evidence=tuple(dict.fromkeys(cited for claim in wrong for cited in claim.evidence)),
        corrected=entry.corrected,
        reasoning=model_check.reasoning(wrong),
        entry=entry,
    )


def _of_review(review: Review) -> Problem:
    return Problem(
        level="error",
        rule=review.status,
        heading=heading(review),
        message=f"{review.reason} The policy lets this opinion fail the check.",
        fix="Do what the issue asks, or link the right issue. A maintainer can waive a wrong opinion.",
    )


def _of_finding(finding: Finding) -> Problem:
    unblocking: Level = "note" if finding.level == "note" else "warning"
    return Problem(
        level="error" if finding.blocking else unblocking,
        rule=finding.audit,
        heading=finding.audit.replace("-", " ").capitalize(),
        message=finding.message,
        fix=finding.fix,
        evidence=finding.evidence,
    )

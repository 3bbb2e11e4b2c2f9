"""The opt-in uses of a model. They come after the rules, so none can change what those found."""

from __future__ import annotations

from msgspec.structs import replace

from sayso import rules
from sayso.description import Description, Issues
from sayso.evidence.gathered import Evidence
from sayso.model.check import check_with_model
from sayso.model.client import Model, Unavailable
from sayso.model.reader import read_with_model
from sayso.model.review import review
from sayso.options import KeptAnswers, ModelOptions
from sayso.report import RUN_KINDS, JudgedClaim, ModelCheck, Report, Review
from sayso.words import code


def with_opinions(
    report: Report, description: Description, evidence: Evidence, asked: ModelOptions
) -> Report:
    """`evidence` must not be able to run anything: a command that only the model found is never run."""
    policy = evidence.policy.model
    budget = asked.token_budget or policy.token_budget

    def model() -> Model:
        return Model(asked, policy)

    if asked.review and report.mode == "draft":
        report = replace(report, review=Review(status="unavailable", reason="A draft is not reviewed."))
    elif asked.review:
        opinion = review(model(), asked.issues or Issues, evidence, report, budget)
        report = replace(report, review=opinion)
    if asked.check:  # It does the reader's work too.
        return _check(report, description, evidence, model(), budget, asked.kept or KeptAnswers())
    if asked.reader and report.mode != "draft":
        return _read(report, description, evidence, model())
    return report


def _check(
    report: Report, description: Description, evidence: Evidence, model: Model, budget: int, kept: KeptAnswers
) -> Report:
    if report.mode == "draft":
        return replace(report, model_check=ModelCheck(status="unavailable", reason="A draft is not checked."))
    checked = check_with_model(model, description, report.claims, evidence, budget, kept)
    read = map(_explained, rules.judge_all(checked.statements, evidence))
    return replace(report, claims=(*report.claims, *checked.objections, *read), model_check=checked.summary)


def _read(report: Report, description: Description, evidence: Evidence, model: Model) -> Report:
    try:
        statements = read_with_model(description, model)
    except Unavailable as error:
        return replace(report, notes=(*report.notes, f"The model reader is unavailable. {error}"))
    used = f"{model.input_tokens:,} tokens in, {model.output_tokens:,} out"
    notes = [f"The model reader used {code(model.name)}: {used}."] if model.input_tokens else []
    return replace(
        report,
        claims=(*report.claims, *map(_explained, rules.judge_all(statements, evidence))),
        notes=(*report.notes, *notes),
    )


def _explained(claim: JudgedClaim) -> JudgedClaim:
    if claim.kind not in RUN_KINDS or claim.verdict != "unproven" or claim.evidence:
        return claim
    reason = "Nothing else shows it, and a command that only the model found is never run."
    return replace(claim, reason=reason, fix="Declare it in a claims block.")

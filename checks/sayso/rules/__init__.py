"""From a claim and evidence to a verdict. A rule is a pure function of the two."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from sayso import claim
from sayso.claim import Claim, Statement
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.spelling import core
from sayso.evidence.gathered import Evidence
from sayso.report import JudgedClaim, Ruling
from sayso.rules import (
    about,
    api,
    commands,
    dependencies,
    files,
    kept_symbols,
    mentioned,
    scope,
    sizes,
    symbols,
    tests_added,
    tests_cover,
    unchanged,
    uncheckable,
    uses,
    values,
)
from sayso.rules.doubts import doubt_about, doubted_by_others, in_doubt
from sayso.rules.outdated import by_history
from sayso.rules.ruling import row_of
from sayso.rules.stacked import reconcile

RULES: dict[type[Claim], Callable[[Statement[Any], Evidence], Ruling]] = {
    claim.Created: files.created,
    claim.Modified: files.modified,
    claim.Deleted: files.deleted,
    claim.Renamed: files.renamed,
    claim.SymbolAdded: symbols.added,
    claim.SymbolChanged: symbols.changed,
    claim.SymbolRemoved: symbols.removed,
    claim.SymbolRenamed: symbols.renamed,
    claim.SymbolUsed: mentioned.used,
    claim.ValueSet: values.value_set,
    claim.DependencyAdded: dependencies.added,
    claim.DependencyRemoved: dependencies.removed,
    claim.DependencyBumped: dependencies.bumped,
    claim.NoNewDependencies: dependencies.none_new,
    claim.TestsAdded: tests_added.tests_added,
    claim.TestsCover: tests_cover.tests_cover,
    claim.Untouched: scope.untouched,
    claim.AreaChanged: scope.area_changed,
    claim.Only: scope.only,
    claim.About: about.about,
    claim.NoChange: scope.no_change,
    claim.ApiKept: api.kept,
    claim.SameCode: unchanged.same_code,
    claim.SameBehaviour: unchanged.same_behaviour,
    claim.SymbolUnchanged: kept_symbols.unchanged,
    claim.UsesReplaced: uses.replaced,
    claim.Unused: uses.unused,
    claim.DefaultIs: values.default_is,
    claim.DiffSize: sizes.diff_size,
    **commands.RULES,
    claim.NotPassing: uncheckable.not_passing,
    claim.Deferred: uncheckable.deferred,
    claim.Judgment: uncheckable.judgment,
}


def judge_all(statements: Sequence[Statement[Claim]], evidence: Evidence) -> list[JudgedClaim]:
    evidence.foresee(core(said.claim.subject) for said in statements)
    # The proof comes last, since the other claims' runs give it its commands and its time.
    order = sorted(range(len(statements)), key=lambda at: isinstance(statements[at].claim, claim.TestsCover))
    rows = {at: judge(statements[at], evidence) for at in order}
    for at in [*doubted_by_others(statements, rows, evidence)]:
        rows[at] = judge(replace(statements[at], reading="loose"), evidence)
    news = [rows[at] for at, statement in enumerate(statements) if _is_news(statement, rows[at])]
    return about.unless_said(news)


def _is_news(statement: Statement[Claim], row: JudgedClaim) -> bool:
    """What is only said in passing gets a row only if there is something to tell."""
    if row.mismatch or row.verdict == "contradicted" or not statement.in_passing:
        return True
    return row.verdict == "supported" and not statement.is_mention


def judge(statement: Statement[Claim], evidence: Evidence) -> JudgedClaim:
    said, ruling = statement.claim, _ruling(statement, evidence)
    if evidence.landed and type(said) not in commands.RULES:
        ruling = reconcile(said, ruling, _ruling(statement, evidence.own), evidence.landed)
    return row_of(statement, ruling)


def _ruling(statement: Statement[Claim], evidence: Evidence) -> Ruling:
    try:
        ruling = RULES[type(statement.claim)](statement, evidence)
        if overtaken := by_history(statement, ruling, evidence):
            return overtaken
    except NotParsed as error:
        return Ruling(
            "unproven", str(error), fix="Split the file or the pull request, or have a reviewer look."
        )
    if ruling.verdict == "contradicted" and (doubt := doubt_about(statement, ruling, evidence)):
        return in_doubt(ruling, doubt)
    return ruling

"""The whole story: read the claims, gather evidence, judge, audit, ask a model if wanted, and gate."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from sayso import audits, gate, readers, rules
from sayso.authors import author_of, mode_of, treatment
from sayso.claim import AllTestsPass, TestsPass
from sayso.description import AdmittedFailure, Description, PullRequest
from sayso.evidence.change.diff import Diff
from sayso.evidence.change.policy_file import breaks_policy, policy_at, policy_for
from sayso.evidence.change.tree import Tree
from sayso.evidence.ci import Ci
from sayso.evidence.gathered import Evidence
from sayso.evidence.proof.coverage_files import CoverageFiles
from sayso.evidence.runs import Runs, RunSources, Said
from sayso.evidence.runs.junit_files import Reports
from sayso.evidence.transcripts import Transcripts
from sayso.evidence.transcripts.committed import in_git
from sayso.git import Git
from sayso.options import Options
from sayso.policy import Policy
from sayso.readers.unread import holds_result, left_unread
from sayso.report import Report
from sayso.rules.commands.by_transcript import log_notes
from sayso.rules.commands.quotes import judge_quotes
from sayso.rules.commit_log import unless_a_log
from sayso.rules.drafts import with_stale_words
from sayso.rules.earlier_job import marked
from sayso.rules.proof import coverage_notes, proof_of
from sayso.rules.unmentioned import unmentioned

__all__ = ["Options", "policy_at", "verify"]


def verify(git: Git, pull: PullRequest, options: Options) -> Report:
    """Raises `SaysoError` when there can be no verdict."""
    options.model.refuse_shared_job(options.run)
    head = git.commit(pull.head)
    diff = Diff(git, git.merge_base(git.commit(pull.base), head), head)
    policy, notes = _policy(git, pull, diff, options)
    author = author_of(pull, policy)
    if (
        author
        and treatment(author, policy) == "skip"
        and not (options.every_author or breaks_policy(git, diff))
    ):
        return gate.skip(author, diff.base, diff.head)

    logs = Transcripts((*options.transcripts, *in_git(git, diff, policy.transcripts.paths)), git, diff)
    notes += log_notes(logs.timeline) if logs.attached else []
    if not pull.description.strip() and logs and (message := logs.final_message()):
        pull = replace(pull, description=message)
        notes.append("There is no description, so the transcript's final message was read in its place.")
    description = readers.read(pull, audits.WORDINGS)

    gather = partial(_gather, git, pull, diff, policy, description, logs)
    with gather(options) as evidence:
        claims = marked(rules.judge_all(description.statements, evidence), options.runs_workflow, evidence)
        claims = unless_a_log(claims, description.prose, evidence)
        claims = with_stale_words(claims, description.terms, evidence)
        claims += judge_quotes(description.quotes, evidence) if logs else []
        group = author.group if author else "people"
        findings, said = audits.audit(audits.Context(description, evidence, claims, group, pull.draft))
        left_out = unmentioned(f"{pull.title}\n{pull.description}", evidence, claims, findings)
        proof = proof_of(evidence)
    if options.keep_runs:
        options.keep_runs(evidence.runs.saved())

    report = Report(
        conclusion="fail",  # Until the gate says otherwise.
        title="",
        mode=mode_of(pull, author, policy),
        author=author,
        base=diff.base,
        head=diff.head,
        claims=tuple(claims),
        findings=tuple(findings),
        runs=evidence.runs.summaries(),
        notes=(*notes, *said, *coverage_notes(evidence), *_status_notes(description)),
        unmentioned=left_out,
        proof=proof,
    )
    if options.model.wanted:
        from sayso.model.opinions import with_opinions  # Most checks ask no model.

        # With runs off, so that a command which only the model found is never started.
        with gather(replace(options, run=False, runs=evidence.runs.saved())) as known:
            report = with_opinions(report, description, known, options.model)
        report = replace(report, claims=tuple(marked(report.claims, options.runs_workflow, evidence)))
    return gate.decide(_with_unread(report, description), policy)


def _policy(git: Git, pull: PullRequest, diff: Diff, options: Options) -> tuple[Policy, list[str]]:
    if options.policy:
        return options.policy, []
    organisation = options.organisation() if options.organisation else None
    return policy_for(git, diff, options.policy_from or pull.base, organisation)


@contextmanager
def _gather(
    git: Git,
    pull: PullRequest,
    diff: Diff,
    policy: Policy,
    description: Description,
    logs: Transcripts,
    options: Options,
) -> Iterator[Evidence]:
    """Nothing is fetched or run until a rule asks. Leaving the block removes any work trees."""
    sources = RunSources(
        execute=options.run and not pull.draft,
        loaded=options.runs,
        reports=Reports(options.junit, git.folder),
        ci=Ci(None if pull.draft else options.checks, Tree(git, diff.base), diff, policy),
        coverage=CoverageFiles(options.coverage, git.folder, diff, Tree(git, diff.head)),
        experiment=options.proof,
    )
    base_tip = git.commit(pull.base)
    with Runs(git, diff, base_tip, policy, sources, _said(description), options.progress) as runs:
        yield Evidence(git, diff, policy, runs, logs, base_tip)


def _said(description: Description) -> Said:
    claims = [statement.claim for statement in description.statements if not statement.check]
    commands = [claim.cmd for claim in claims if isinstance(claim, TestsPass)]
    excepted = [
        AdmittedFailure(each.text, each.claim.excepted)
        for each in description.statements
        if isinstance(each.claim, TestsPass | AllTestsPass) and each.claim.excepted
    ]
    return Said(
        commands, description.discloses, (*description.admissions.failures, *excepted), description.mentions
    )


def _with_unread(report: Report, description: Description) -> Report:
    left = left_unread(description, (claim.text for claim in report.claims))
    results = tuple(filter(holds_result, left))
    return replace(report, unread=len(left), unread_sentences=left, unread_results=results)


def _status_notes(description: Description) -> list[str]:
    unfinished = dict.fromkeys(block.status for block in description.blocks if block.status != "complete")
    return [f"The author marks this work as {status}." for status in unfinished]

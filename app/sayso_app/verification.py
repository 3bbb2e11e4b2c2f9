"""Verify a pull request as it is now, without running any of it, and show the result on the job's check."""

from __future__ import annotations

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from msgspec.structs import replace

from sayso.git import Git
from sayso.github.app import Installed
from sayso.github.client import Repository
from sayso.github.data import GitHubEvent, Pull
from sayso.github.refusals import GitHubError
from sayso.options import NO_MODEL, KeptAnswers, ModelOptions, Options
from sayso.pull_request import kept_answers
from sayso.pull_request.check_run import VERIFYING, check_title, verdict
from sayso.pull_request.freshness import Superseded, recheck
from sayso.pull_request.verify_pull import judge
from sayso.render import gfm
from sayso.report import Report
from sayso.words import listing
from sayso_app.cache import Cache, remember
from sayso_app.job_check import JobCheck, digest
from sayso_app.shared_commit import held_back, not_passed
from sayso_app.sources import ResultSources
from sayso_app.store.entries import Job, Progress
from sayso_app.store.jobs import Held

CALL_BUDGET = 8  # For an ordinary pull request, besides the one for a token.


class Waiting(NamedTuple):
    deadline: float


def verify_pull(repository: Installed, pull: Pull, held: Held, cache: Cache) -> Report | Waiting | None:
    """None if the verdict on show still stands. Raises `Superseded` if the pull request changes meanwhile."""
    job, progress = held.job, held.job.progress
    _refuse_lag(job, pull)
    _adopt_server(repository, pull)
    commit = job.subject.group.head_sha if job.subject.group else pull.head.sha
    check = JobCheck(repository, held)
    held.watch(commit, pull.head.sha)  # Before CI is read, so that no result can fall in between.
    if pull.state != "open" and check.look(commit):  # The check is now the other pull requests'.
        return None
    _begin(check, commit, pull, progress)

    event = GitHubEvent(merge_group=job.subject.group, earlier=job.events)
    has_model = ModelOptions().has_credentials
    with cache.clone(job.repository, pull.head.sha) as git:
        sources = ResultSources(git, repository, pull, repository.organisation)
        # A model costs money, so it is asked only once the rules have something new and final to say.
        model = NO_MODEL if has_model else ModelOptions()
        report = judge(git, repository, pull, replace(sources.options, model=model), event)
        if sources.look_further(report):
            report = judge(git, repository, pull, replace(sources.options, model=model), event)
        remember(git, "head", report.head)
        progress.listens = sources.can_change(report)
        if deadline := _deadline(sources, report, progress):
            progress.ruled = ""
            check.show(commit, _waiting(sources.awaited(report), deadline))
            return Waiting(deadline)
        subjects = held.subjects_on(commit)
        # Only GitHub knows of every pull request on the commit: the store may have forgotten one.
        others = check.look(commit)
        blockers = not_passed(repository, commit, others, subjects)
        ruled = digest([report, blockers])
        if ruled == progress.ruled and not check.is_overruled():
            return None
        if has_model:
            report = _with_model(git, repository, pull, sources.options, event, check)
            progress.listens = sources.can_change(report)

    try:
        _refuse_superseded(repository, pull, report, held)
    except Superseded:
        if check.answers:  # They are paid for, and the next attempt can use them.
            progress.ruled = ""
            check.show(commit, VERIFYING)
        raise
    progress.ruled = ""
    fields = verdict(report, repository.address.blob_url)
    if blockers and report.conclusion == "pass":
        fields = held_back(pull.number, blockers, others)
    check.show(commit, fields, waived=report.waiver is not None)
    held.wake_others(commit)
    progress.ruled = ruled
    return report


def _with_model(
    git: Git, repository: Repository, pull: Pull, options: Options, event: GitHubEvent, check: JobCheck
) -> Report:
    answers = KeptAnswers(partial(kept_answers.find, repository, pull))
    report = judge(git, repository, pull, replace(options, model=ModelOptions(kept=answers)), event)
    check.answers = answers.text
    return report


def _begin(check: JobCheck, commit: str, pull: Pull, progress: Progress) -> None:
    """If the pull request is not what it was, the earlier verdict comes down."""
    check.catch_up(commit)
    basis = digest([pull.head.sha, pull.base.ref, pull.title, pull.body, pull.draft, pull.labels])
    if basis != progress.basis:
        if progress.check and progress.check.commit != commit:
            progress.waiting_since = None
        progress.basis = progress.ruled = ""
        check.show(commit, VERIFYING)
        progress.basis = basis


def _deadline(sources: ResultSources, report: Report, progress: Progress) -> float | None:
    """Until when to hold the verdict back. An edit does not restart the clock."""
    progress.waiting_since = (progress.waiting_since or time.time()) if sources.awaited(report) else None
    deadline = (progress.waiting_since or 0) + sources.wait
    return deadline if time.time() < deadline and not _fails_anyway(report) else None


def _refuse_superseded(repository: Installed, pull: Pull, report: Report, held: Held) -> None:
    if held.has_changed():
        raise Superseded("state")
    # A change sends a delivery anyway, so this recheck is skipped once the budget of calls is spent.
    if repository.api.calls + 2 <= CALL_BUDGET:
        recheck(repository, pull, report)


def _refuse_lag(job: Job, pull: Pull) -> None:
    """Just after a push, the API can still show the head before it."""
    behind = pull.updated_at and job.head_time and pull.updated_at.timestamp() < job.head_time.timestamp()
    if behind and pull.head.sha != job.head and job.failures < 2:
        raise GitHubError(f"GitHub does not show the push of {job.head[:7]} yet.", wait=0)


def _adopt_server(repository: Repository, pull: Pull) -> None:
    """Only the API's address is configured. The server is where the API says that the repository is."""
    scheme, host = urlsplit((pull.base.repo and pull.base.repo.clone_url) or "")[:2]
    if scheme in ("https", urlsplit(repository.address.api_url).scheme):
        repository.address = repository.address._replace(server_url=f"{scheme}://{host}")


def _fails_anyway(report: Report) -> bool:
    """If so, the author is told at once, without waiting for CI."""
    refuted = any(claim.blocking and claim.verdict == "contradicted" for claim in report.claims)
    found = any(finding.blocking and not report.lacks_run(finding) for finding in report.findings)
    return report.conclusion == "fail" and (refuted or found)


def _waiting(names: Sequence[str], deadline: float) -> dict[str, Any]:
    summary = (
        f"The verdict needs the result of {listing(names, most=20)}. "
        f"Whatever is not settled by {datetime.fromtimestamp(deadline, UTC):%H:%M} UTC is Unproven, "
        "and a later result still updates this check."
    )
    title = check_title(f"Waiting for {listing(names)}".replace("`", ""))
    return {"status": "in_progress", "output": {"title": title, "summary": gfm.text(summary)}}

"""One pull request on GitHub, from its commits, logs and waiver to a report."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from sayso.authors import author_of, treatment
from sayso.description import Issues, PullRequest
from sayso.errors import describe
from sayso.gate import waive, waive_error
from sayso.git import Git
from sayso.github.address import parse_pull_url, token_for
from sayso.github.client import Repository
from sayso.github.data import GitHubEvent, Pull
from sayso.github.issues import linked_issues
from sayso.github.organisation import organisation_of
from sayso.options import ModelOptions
from sayso.policy import Policy
from sayso.pull_request.attachments import ARTIFACTS, attachments
from sayso.pull_request.ci import CommitChecks
from sayso.pull_request.clone import Clone, switched_to, temporary_repository
from sayso.pull_request.policy_source import readable_policy, revisions
from sayso.pull_request.polling import Polling
from sayso.pull_request.waiver import Ignored, find_waiver
from sayso.readers.links import linking_text
from sayso.report import Report, Waiver
from sayso.verify import Options, verify
from sayso.words import code


def verify_url(url: str, folder: Path | None, options: Options) -> tuple[Report, str]:
    """The report on the pull request at `url`, and the address under which its files are linked."""
    address, number = parse_pull_url(url, os.environ)
    repository = Repository(address, token_for(address, os.environ))
    pull = repository.pull(number)
    with Git.open(folder) if folder else temporary_repository(pull.head.sha) as git:
        checks = Polling(CommitChecks(repository, pull).read, patient=options.run, progress=options.progress)
        report = judge(git, repository, pull, replace(options, checks=checks))
    return report, address.blob_url


def judge(
    git: Git, repository: Repository, pull: Pull, options: Options, event: GitHubEvent | None = None
) -> Report:
    """Verify `pull` under the policy in force, and honour a waiver. `event` is what started this run."""
    clone = Clone(git, repository, pull)
    base, policy_from = revisions(repository, pull)
    clone.fetch(policy_from)
    organisation = cache(options.organisation or partial(organisation_of, repository))
    options = replace(options, policy_from=policy_from, organisation=organisation)
    policy = readable_policy(git, policy_from, organisation)
    waiver = find_waiver(repository, pull, policy.waiver, event)
    request = as_request(pull, base)
    issues = options.model.issues or partial(issues_of, repository, pull)
    options = replace(options, model=replace(options.model.under(policy.model), issues=issues))
    if isinstance(waiver, Waiver):  # It acts at once: nothing is run or awaited.
        options = replace(options, run=False, checks=None, model=ModelOptions())
    try:
        clone.connect(base, pull.head.sha)
        # A merge group's commit looks like a test merge, but holds the neighbours' changes too.
        in_queue = options.run and event and event.merge_group
        with ExitStack() as held:
            if not isinstance(waiver, Waiver) and treatment(author_of(request, policy), policy) != "skip":
                names = _artifact_names(repository, policy)
                logs = held.enter_context(attachments(git, repository, pull, base, names))
                options = replace(options, transcripts=(*options.transcripts, *logs))
            if in_queue:
                held.enter_context(switched_to(git, pull.head.sha))
            report = verify(git, request, options)
    except Exception as error:
        if isinstance(waiver, Waiver):  # A bug of ours must not hold up a repository.
            return waive_error(request, describe(error), waiver)
        raise
    if isinstance(waiver, Ignored):
        return with_note(report, f"The label {code(policy.waiver.label)} is not honoured: {waiver.reason}.")
    return waive(report, waiver) if waiver else report


def as_request(pull: Pull, base: str) -> PullRequest:
    return PullRequest(
        base=base,
        head=pull.head.sha,
        title=pull.title,
        description=pull.body or "",
        author=pull.user.login if pull.user else None,
        branch=pull.head.ref,
        labels=tuple(label.name for label in pull.labels),
        draft=pull.draft,
    )


def with_note(report: Report, note: str) -> Report:
    return replace(report, notes=(*report.notes, note))


def _artifact_names(repository: Repository, policy: Policy) -> Sequence[str]:
    """Finding artifacts costs a call for each workflow run, so the App does it only if the policy asks."""
    if policy.transcripts.artifacts is not None:
        return policy.transcripts.artifacts
    return () if repository.app_id and not policy.transcripts.require else ARTIFACTS


def issues_of(repository: Repository, pull: Pull) -> Issues:
    """The issues that the pull request says it closes."""
    return linked_issues(repository, pull.number, linking_text(pull.body or ""))

"""Which commit the policy comes from, and how much of it can be used."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from sayso.errors import SaysoError
from sayso.git import Git
from sayso.github.client import Repository
from sayso.github.data import Pull
from sayso.github.protection import requires_pull_requests
from sayso.github.refusals import GitHubError
from sayso.policy import Policy, PolicyError
from sayso.policy_layers import Organisation, in_force
from sayso.verify import policy_at


def revisions(repository: Repository, pull: Pull) -> tuple[str, str]:
    """The commit to compare the head with, and the commit that holds the policy."""
    default = (pull.base.repo and pull.base.repo.default_branch) or repository.info().default_branch
    target = repository.branch(pull.base.ref)
    # Anyone who can push can make a branch with a lax policy and aim a pull request at it.
    trusted = pull.base.ref == default or (
        target and target.protected and requires_pull_requests(repository, pull.base.ref)
    )
    source = target if trusted else default and repository.branch(default)
    if not source:
        raise SaysoError(
            f"GitHub does not show the default branch of {repository.address.name}, for its policy."
        )
    # Once merged, the head is part of its base's tip, and there would be no difference left.
    return target.commit.sha if target and pull.state == "open" else pull.base.sha, source.commit.sha


def readable_policy(git: Git, revision: str, read: Callable[[], Organisation]) -> Policy:
    """As much of the policy as can be used, to find a waiver by. `verify` reports what cannot."""
    organisation = None
    try:
        organisation = read()
    except (GitHubError, PolicyError) as error:
        if isinstance(error, GitHubError) and error.transient:  # An outage must not loosen who may waive.
            raise
    with suppress(PolicyError):
        return policy_at(git, revision, organisation)
    if organisation and organisation.text is not None:
        with suppress(PolicyError):
            return in_force({}, organisation).policy
    with suppress(PolicyError):
        return policy_at(git, revision)
    return Policy()

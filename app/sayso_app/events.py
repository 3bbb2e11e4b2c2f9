"""Which of GitHub's events matter, and what each asks for."""

from __future__ import annotations

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from sayso.github.data import GitHubEvent, Sha
from sayso.pull_request.check_run import APP_NAME, ExternalId
from sayso_app.store.entries import JobSubject
from sayso_app.store.inbox import JobRequest

# By event, its actions. A workflow's start counts because a pull request can be verified before it.
USED: dict[str, tuple[str | None, ...]] = {
    "pull_request": (
        "opened",
        "reopened",
        "synchronize",
        "edited",
        "ready_for_review",
        "labeled",
        "unlabeled",
        "closed",
    ),
    "merge_group": ("checks_requested",),
    "check_run": ("rerequested", "completed"),
    "check_suite": ("rerequested", "completed"),
    "workflow_run": ("requested", "completed"),
    "status": (None,),
}


class _Id(Struct):
    id: int | None = None


class _InstallationPayload(Struct):
    id: int


class _RepositoryPayload(Struct):
    full_name: Annotated[str, Meta(pattern=r"^[\w-][\w.-]*/(?!\.\.?\Z)[\w.-]+\Z", max_length=200)]
    id: int | None = None


class _BasePayload(Struct):
    repo: _Id | None = None


class _PullPayload(Struct):
    number: int
    base: _BasePayload | None = None


class _RunPayload(Struct):
    """A check run, a check suite or a workflow run."""

    head_sha: Sha
    name: str | None = None
    external_id: str | None = None
    app: _Id | None = None
    pull_requests: list[_PullPayload | None] | None = None


class _StatusPayload(Struct):
    sha: Sha
    state: str


class _CommonPayload(Struct):
    installation: _InstallationPayload
    repository: _RepositoryPayload


def read_event(name: str, body: bytes, app_id: int) -> JobRequest | None:
    """None for an event that asks for nothing. Raises `ValueError` for a broken one."""
    payload = msgspec.json.decode(body, type=dict[str, object])
    if payload.get("action") not in USED.get(name, ()):
        return None
    origin = msgspec.convert(payload, _CommonPayload)
    where = origin.installation.id, origin.repository.full_name
    if name == "status":
        status = msgspec.convert(payload, _StatusPayload)
        return None if status.state == "pending" else JobRequest("ci", *where, status.sha, ())
    if payload.get(name) is None:
        raise ValueError(f"Object missing required field `{name}`")
    if name in ("pull_request", "merge_group"):
        return _change(*where, msgspec.convert(payload, GitHubEvent))

    run = msgspec.convert(payload[name], _RunPayload)
    mark = ExternalId.parse(run.external_id) if run.name == APP_NAME else None
    named = (JobSubject(mark.number),) if mark else _pulls(run, origin.repository)
    if payload["action"] == "rerequested":
        return JobRequest("rerun", *where, run.head_sha, named)
    if mark or (run.app and run.app.id == app_id):  # Or each verdict would start the next.
        return None
    return JobRequest("ci", *where, run.head_sha, named if payload["action"] == "completed" else ())


def _change(installation: int, repository: str, event: GitHubEvent) -> JobRequest:
    if pull := event.pull_request:
        named = (JobSubject(pull.number),)
        if event.action == "closed":
            return JobRequest("closed", installation, repository, pull.head.sha, named)
        return JobRequest("change", installation, repository, pull.head.sha, named, event)
    if (group := event.merge_group) and group.number:
        named = (JobSubject(group.number, group),)
        return JobRequest("change", installation, repository, group.head_sha, named)
    raise ValueError("The merge group's ref names no pull request")


def _pulls(run: _RunPayload, repository: _RepositoryPayload) -> tuple[JobSubject, ...]:
    """GitHub also lists pull requests that lead from this commit into other repositories."""
    return tuple(
        JobSubject(pull.number)
        for pull in run.pull_requests or ()
        if pull and not (pull.base and pull.base.repo and pull.base.repo.id not in (None, repository.id))
    )

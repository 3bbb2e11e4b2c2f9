"""A commit's workflow runs, with their jobs and artifacts. The token needs `actions: read`."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path

from msgspec import Struct

from sayso.github.client import Repository
from sayso.github.download import DownloadError, Downloads
from sayso.github.refusals import GitHubError


class HeadRepository(Struct, frozen=True):
    full_name: str = ""


class WorkflowRun(Struct, frozen=True):
    id: int
    workflow_id: int | None = None
    check_suite_id: int | None = None
    path: str = ""
    event: str = ""
    status: str | None = None
    conclusion: str | None = None
    head_branch: str | None = None
    head_repository: HeadRepository | None = None
    run_started_at: datetime | None = None  # Of the latest attempt.

    @property
    def file(self) -> str:
        """A workflow that comes from elsewhere has `@ref` after its path."""
        return self.path.partition("@")[0]


class ActionsStep(Struct, frozen=True):
    name: str
    status: str = ""
    conclusion: str | None = None


class ActionsJob(Struct, frozen=True):
    name: str
    status: str = ""
    runner_name: str | None = None
    steps: tuple[ActionsStep, ...] = ()


class Artifact(Struct, frozen=True):
    id: int
    name: str
    size_in_bytes: int = 0
    expired: bool = False


def workflow_runs(repository: Repository, commit: str) -> list[WorkflowRun]:
    """Oldest first."""
    runs = repository.list_all("/actions/runs", WorkflowRun, key="workflow_runs", query=f"&head_sha={commit}")
    return sorted(runs, key=lambda run: run.id)


def visible_workflow_runs(repository: Repository, commit: str) -> list[WorkflowRun]:
    """Empty if the token may not read them."""
    try:
        return workflow_runs(repository, commit)
    except GitHubError as error:
        if not error.forbidden:
            raise
        return []


def first_attempt(repository: Repository, run_id: int) -> WorkflowRun | None:
    return repository.find(f"/actions/runs/{run_id}/attempts/1", WorkflowRun)


def jobs(repository: Repository, run: WorkflowRun) -> list[ActionsJob]:
    """Those of the latest attempt."""
    return repository.list_all(f"/actions/runs/{run.id}/jobs", ActionsJob, key="jobs")


def artifacts(repository: Repository, commit: str) -> list[tuple[WorkflowRun, Artifact]]:
    """The newest artifact of each name from each workflow that ran on `commit`, with the run that made it."""
    newest = {}
    for run in workflow_runs(repository, commit):
        for artifact in artifacts_of(repository, run):
            newest[run.file, artifact.name] = run, artifact
    return list(newest.values())


def artifacts_of(repository: Repository, run: WorkflowRun) -> list[Artifact]:
    """Oldest first."""
    found = repository.list_all(f"/actions/runs/{run.id}/artifacts", Artifact, key="artifacts")
    return sorted(found, key=lambda artifact: artifact.id)


def download_artifact(downloads: Downloads, artifact: Artifact) -> Path:
    """A zip file, unless the workflow uploaded one file as it is. Raises `DownloadError`."""
    if artifact.expired:
        raise DownloadError("it has expired")
    downloads.check_size(artifact.size_in_bytes)
    address = downloads.address
    return downloads.fetch(f"{address.api_url}/repos/{address.name}/actions/artifacts/{artifact.id}/zip")

"""The runs that the Action made on a commit, kept as a workflow artifact for a later verification.

The pull request's code ran in the job that made it, so it is read as untrusted data.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from sayso.errors import SaysoError
from sayso.evidence.runs.run import RunSet
from sayso.evidence.transcripts.archives import members
from sayso.evidence.transcripts.budget import Budget
from sayso.github.actions import Artifact, WorkflowRun, artifacts_of, download_artifact, workflow_runs
from sayso.github.client import Repository
from sayso.github.data import Pull
from sayso.github.download import Downloads
from sayso.github.refusals import GitHubError
from sayso.verify import Options

ARTIFACT = "sayso-runs"
FILE = "runs.json"
MAX_BYTES = 50_000_000  # Packed or unpacked.
MAX_WORKFLOW_RUNS = 20  # The newest ones. Each costs a call.

_OBJECT_ID = re.compile(r"[0-9a-f]{40,64}")


class Kept(NamedTuple):
    runs: RunSet
    workflow: str  # The path of the workflow that made them.


def with_kept_runs(options: Options, repository: Repository, pull: Pull) -> Options:
    """`options` with the runs that were made for the pull request's head, if there are any."""
    kept = load(repository, pull)
    return replace(options, runs=kept.runs, runs_workflow=kept.workflow) if kept else options


def load(
    repository: Repository, pull: Pull, group: str | None = None, like: WorkflowRun | None = None
) -> Kept | None:
    """The newest artifact. None if it is missing, damaged, out of the token's reach or about another change.

    `group` is the commit of a merge group, whose own runs come first. With `like`, only that run's workflow
    counts. Raises `GitHubError` only where trying again later may help.
    """
    try:
        candidates = (run for run in _candidates(repository, pull, group) if not like or _alike(run, like))
        found = next(_artifacts(repository, islice(candidates, MAX_WORKFLOW_RUNS)), None)
    except GitHubError as error:
        if error.transient:
            raise
        return None
    runs = found and _download(repository, found[0])
    return Kept(runs, found[1].file) if found and runs and _is_about(runs, pull) else None


def save(runs: RunSet, folder: Path) -> Path:
    """The file to upload as the artifact."""
    (folder / FILE).write_bytes(msgspec.json.encode(runs))
    return folder / FILE


def _candidates(repository: Repository, pull: Pull, group: str | None) -> Iterator[WorkflowRun]:
    if group:
        yield from (run for run in _newest_first(repository, group) if run.event == "merge_group")
    for run in _newest_first(repository, pull.head.sha):
        if run.event == "pull_request" and _is_from(run, pull):
            yield run


def _newest_first(repository: Repository, commit: str) -> list[WorkflowRun]:
    """By the latest attempt, since a re-run of an older workflow run has the fresher results."""
    runs = reversed(workflow_runs(repository, commit))
    return sorted(runs, key=lambda run: -run.run_started_at.timestamp() if run.run_started_at else 0)


def _is_from(run: WorkflowRun, pull: Pull) -> bool:
    """Anyone can open a pull request with the same commit. For a fork, GitHub names no pull request."""
    home = pull.head.repo and pull.head.repo.clone_url
    if home and run.head_repository and not home.endswith(f"/{run.head_repository.full_name}.git"):
        return False
    return run.head_branch in (pull.head.ref, None)


def _alike(run: WorkflowRun, other: WorkflowRun) -> bool:
    """The path is not enough: a workflow that a ruleset requires can have a namesake in the repository."""
    return (run.workflow_id, run.file) == (other.workflow_id, other.file)


def _artifacts(repository: Repository, runs: Iterable[WorkflowRun]) -> Iterator[tuple[Artifact, WorkflowRun]]:
    for run in runs:
        yield from ((each, run) for each in reversed(artifacts_of(repository, run)) if each.name == ARTIFACT)


def _download(repository: Repository, artifact: Artifact) -> RunSet | None:
    if artifact.size_in_bytes > MAX_BYTES:
        return None
    budget = Budget()
    budget.left = MAX_BYTES
    try:
        with (
            TemporaryDirectory(prefix="sayso-") as folder,
            download_artifact(Downloads(repository, Path(folder)), artifact).open("rb") as packed,
        ):
            for name, file in members("", packed, budget):
                if name == f"/{FILE}":
                    return msgspec.json.decode(file.read(), type=RunSet)
    except (SaysoError, OSError, EOFError, ValueError, RecursionError, msgspec.DecodeError):
        return None
    return None


def _is_about(runs: RunSet, pull: Pull) -> bool:
    origin, pairs = runs.origin, runs.pairs.values()
    if origin and (origin.pull, origin.base) != (pull.number, pull.base.ref):
        return False
    if {pair.head for pair in pairs} != {pull.head.sha}:
        return False
    sides = [side for pair in pairs for side in (pair.after, pair.before)]
    return all(_OBJECT_ID.fullmatch(name) for side in sides for name in (side.commit, side.tree))

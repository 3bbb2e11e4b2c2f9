"""What the store holds. These are stored formats: see `format.py` before you change one."""

from __future__ import annotations

from datetime import datetime

from msgspec import Struct, field

from sayso.github.data import GitHubEvent, MergeGroup


class JobSubject(Struct, frozen=True, omit_defaults=True):
    """A pull request, or its entry in a merge queue."""

    number: int
    group: MergeGroup | None = None


class Posted(Struct, frozen=True, omit_defaults=True):
    """The job's check run. With no `id`, GitHub may or may not have got the last request about it."""

    commit: str
    nonce: str
    id: int | None = None
    completed: bool = False
    annotated: bool = False
    digest: str = ""  # Of what it shows.
    state: str = ""  # A digest of GitHub's answer, which tells if the run has changed since.


class Progress(Struct, omit_defaults=True):
    """What one run of a job leaves for the next. Only the worker that holds the job writes it."""

    check: Posted | None = None
    basis: str = ""  # A digest of the pull request as it was last taken up.
    ruled: str = ""  # A digest of the report that is shown, less a model's part.
    waiting_since: float | None = None
    listens: bool = True  # Whether a result from CI could change the verdict.


class Lease(Struct, frozen=True):
    holder: str
    until: float


class Job(Struct, kw_only=True, omit_defaults=True):
    """All deliveries about one subject. They only trigger a run, which asks GitHub for the facts."""

    installation: int
    repository: str
    subject: JobSubject
    delivery: str  # The latest.
    head: str  # As far as deliveries tell. It gets the failed check if GitHub does not show the pull request.
    head_time: datetime | None = None
    events: tuple[GitHubEvent, ...] = ()  # Pushes and labels, which decide whether a waiver counts.
    due: float | None = None
    burst_since: float | None = None
    changed: bool = False  # Since the job was last taken.
    rerun: bool = False
    lease: Lease | None = None
    failures: int = 0
    crashes: int = 0
    progress: Progress = field(default_factory=Progress)

    @property
    def key(self) -> str:
        return job_key(self.repository, self.subject)


def job_key(repository: str, subject: JobSubject) -> str:
    group = f"@{subject.group.head_sha}" if subject.group else ""
    return f"job:{repository.lower()}#{subject.number}{group}"


def commit_key(repository: str, commit: str) -> str:
    """Its record lists the subjects that rest on the commit, which events about a fork's checks do not."""
    return f"commit:{repository.lower()}@{commit}"


def delivery_key(delivery: str) -> str:
    return f"delivery:{delivery}"

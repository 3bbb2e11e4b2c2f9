"""The checks and statuses on a pull request's head, read from GitHub."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from sayso.evidence.ci.checks import CiCheck, JobStep, Snapshot, State
from sayso.github import actions
from sayso.github.actions import ActionsJob, WorkflowRun
from sayso.github.client import Repository
from sayso.github.data import CheckRun, Pull
from sayso.github.refusals import GitHubError
from sayso.pull_request.check_run import is_sayso

_STATES: dict[str | None, State] = {"success": "passed", "failure": "failed", "pending": "pending"}


class OwnJob(NamedTuple):
    """The workflow job that Sayso runs in."""

    run_id: str
    key: str  # Its key in the workflow, which is its name unless it has another.
    runner: str


class CommitChecks:
    """Each `read` asks GitHub again. What cannot have changed is kept, to spare the token's rate limit."""

    def __init__(self, repository: Repository, pull: Pull, own_job: OwnJob | None = None) -> None:
        self._repository = repository
        self._pull = pull
        self._own_job = own_job
        self._jobs: dict[int, ActionsJob | None] = {}  # By check run.

    def read(self) -> Snapshot:
        """Raises `GitHubError` for anything but a missing permission."""
        checks, running = self._read(self._pull.head.sha, with_steps=True)
        statuses, trouble = self._statuses(self._pull.head.sha)
        marked = (
            replace(check, fails_on_base=True)
            if check.state == "failed" and (check.workflow, check.name) in self._failing_on_base
            else check
            for check in (*checks, *statuses)
        )
        return Snapshot(tuple(marked), running, trouble)

    @cached_property
    def _failing_on_base(self) -> set[tuple[str | None, str]]:
        base = self._pull.base.sha
        checks = (*self._read(base, with_steps=False)[0], *self._statuses(base)[0])
        return {(check.workflow, check.name) for check in checks if check.state == "failed"}

    def _read(self, commit: str, with_steps: bool) -> tuple[list[CiCheck], frozenset[str]]:
        # In this order, a workflow that is seen to have ended has all its checks in the second list.
        runs = actions.visible_workflow_runs(self._repository, commit)
        check_runs = sorted(self._repository.latest_check_runs(commit), key=lambda check: check.id)
        # A later run of Sayso's own workflow, which an edit started, is waiting for this one to end.
        newest = {(run.file, run.event): run for run in sorted(runs, key=self._is_own)}.values()
        by_suite = {run.check_suite_id: run for run in runs}
        latest: dict[object, tuple[CheckRun, WorkflowRun | None]] = {}
        for check in check_runs:
            run = by_suite.get(check.check_suite.id) if check.check_suite else None
            if not is_sayso(check) and run in (None, *newest):
                latest[run, check.app, check.name] = check, run
        if with_steps:
            self._load_jobs(list(latest.values()))
        checks = [self._check(check, run) for check, run in latest.values()]
        busy = {check.workflow for check in checks if check.state == "pending" and not check.own}
        going = [run for run in newest if run.status != "completed"]
        return checks, frozenset(run.file for run in going if run.file in busy or not self._is_own(run))

    def _statuses(self, commit: str) -> tuple[list[CiCheck], str | None]:
        try:
            statuses = self._repository.latest_statuses(commit)
        except GitHubError as error:
            if not error.forbidden:
                raise
            return [], str(error)
        checks = [CiCheck(s.context, _state("completed", s.state), s.state, s.target_url) for s in statuses]
        return checks, None

    def _load_jobs(self, checks: list[tuple[CheckRun, WorkflowRun | None]]) -> None:
        """Steps matter once a job has ended, and in Sayso's own job."""
        news = [(check, run) for check, run in checks if run and check.id not in self._jobs]
        for run in {run for check, run in news if check.status == "completed" or self._is_own(run)}:
            jobs = {job.name: job for job in actions.jobs(self._repository, run)}
            for check in (check for check, its_run in news if its_run == run):
                job = jobs.get(check.name)
                if check.status == "completed" or self._runs_here(job):
                    self._jobs[check.id] = job

    def _check(self, check: CheckRun, run: WorkflowRun | None) -> CiCheck:
        job, own = self._jobs.get(check.id), self._own_job
        in_own_run = self._is_own(run) or bool(own and f"/runs/{own.run_id}/" in (check.html_url or ""))
        named = own is not None and check.name == own.key
        steps = job.steps if job else ()
        return CiCheck(
            name=check.name,
            state=_state(check.status, check.conclusion),
            word=check.conclusion or check.status,
            url=check.html_url,
            is_job=check.app is None or check.app.slug == "github-actions",
            workflow=run.file if run else None,
            steps=tuple(JobStep(step.name, _state(step.status, step.conclusion)) for step in steps),
            own=in_own_run and check.status != "completed" and (named or self._runs_here(job)),
        )

    def _is_own(self, run: WorkflowRun | None) -> bool:
        return bool(run and self._own_job and str(run.id) == self._own_job.run_id)

    def _runs_here(self, job: ActionsJob | None) -> bool:
        return bool(
            job and self._own_job and job.status != "completed" and job.runner_name == self._own_job.runner
        )


def _state(status: str, conclusion: str | None) -> State:
    return _STATES.get(conclusion, "inconclusive") if status == "completed" else "pending"

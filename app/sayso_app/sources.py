"""What stands in for running commands: the repository's own CI, and the Action's runs, as they are now."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from posixpath import basename

from sayso.evidence.change.tree import Tree
from sayso.evidence.ci.checks import Snapshot
from sayso.evidence.ci.workflows import sayso_workflows
from sayso.git import Git
from sayso.github.actions import WorkflowRun, visible_workflow_runs
from sayso.github.client import Repository
from sayso.github.data import Pull
from sayso.policy_layers import Organisation
from sayso.pull_request.ci import CommitChecks
from sayso.pull_request.clone import Clone
from sayso.pull_request.kept_runs import with_kept_runs
from sayso.pull_request.policy_source import readable_policy
from sayso.report import RUN_KINDS, Report
from sayso.verify import Options
from sayso_app.cache import remember


class ResultSources:
    """As a `ChecksSource` it does not wait, but notes what it would wait for."""

    def __init__(
        self, git: Git, repository: Repository, pull: Pull, organisation: Callable[[], Organisation]
    ) -> None:
        self._repository = repository
        self._pull = pull
        self._ci_wait: float | None = None
        self._ci_awaited: list[str] = []
        # The base's tip only tells where to look and how long to wait. `judge` finds the policy in force.
        branch = repository.branch(pull.base.ref)
        tip = branch.commit.sha if branch else pull.base.sha
        Clone(git, repository, pull).fetch(tip)
        remember(git, "base", tip)
        self._action_files = sayso_workflows(Tree(git, tip))
        self._policy = readable_policy(git, tip, organisation)
        self.options = Options(run=False, checks=self, organisation=organisation)
        self._action_runs: list[WorkflowRun] | None = None  # Looking costs calls, so it needs a reason.
        if self._action_files or self._policy.model.reader or self._policy.model.check:
            self._find_action()

    def look_further(self, report: Report) -> bool:
        """Look for the Action's runs if they could bear on `report`. True if `options` has gained any."""
        if self._action_runs is not None or not _rests_on_runs(report):
            return False
        self._find_action()
        if self.options.runs:
            self._ci_awaited.clear()
        return self.options.runs is not None

    def snapshot(self, awaited: Callable[[Snapshot], Sequence[str]], wait: float) -> Snapshot:
        self._ci_wait = wait
        self._ci_awaited += awaited(self._snapshot)
        return self._snapshot

    @property
    def wait(self) -> float:
        return self._ci_wait or self._policy.ci.wait

    def awaited(self, report: Report) -> list[str]:
        """The checks and workflows that are still to settle a claim."""
        unsettled = report.mode not in ("draft", "waived") and _lacks_run(report)
        going = [run.file for run in self._action_runs or () if unsettled and run.status != "completed"]
        return list(dict.fromkeys([*self._ci_awaited, *going]))

    def can_change(self, report: Report) -> bool:
        """Whether a check or workflow that ends later could alter `report`."""
        logs = self._policy.transcripts
        looked = self._ci_wait or self._action_files or self._action_runs or logs.artifacts or logs.require
        return bool(looked) or _rests_on_runs(report)

    @cached_property
    def _snapshot(self) -> Snapshot:
        return CommitChecks(self._repository, self._pull).read()

    def _find_action(self) -> None:
        """A workflow that an organisation requires is not in the repository, so a name counts too."""
        runs = visible_workflow_runs(self._repository, self._pull.head.sha)
        self._action_runs = [
            run for run in runs if run.file in self._action_files or "sayso" in basename(run.file).lower()
        ]
        if self._action_runs:
            self.options = with_kept_runs(self.options, self._repository, self._pull)


def _rests_on_runs(report: Report) -> bool:
    audits = ("suite-fails", "suite-unsettled", "proof-unsettled")
    by_policy = any(finding.audit in audits for finding in report.findings)
    return by_policy or any(claim.kind in RUN_KINDS for claim in report.claims)


def _lacks_run(report: Report) -> bool:
    return any(map(report.lacks_run, report.findings)) or any(
        claim.kind in RUN_KINDS and (claim.verdict == "unproven" or claim.self_reported)
        for claim in report.claims
    )

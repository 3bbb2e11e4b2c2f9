"""The runs that this job takes over from an earlier one, and hands on to the next."""

from __future__ import annotations

from msgspec.structs import replace

from sayso.evidence.runs.run import Origin, RunSet
from sayso.github.actions import WorkflowRun, first_attempt
from sayso.github.client import Repository
from sayso.github.data import Pull
from sayso.github.refusals import GitHubError
from sayso.pull_request import kept_runs
from sayso.report import Report
from sayso.verify import Options
from sayso.words import code, listing
from sayso_action.inputs import ActionInputs


class Reuse:
    """`runs` grows with each verification of this job."""

    def __init__(self, inputs: ActionInputs, repository: Repository, pull: Pull) -> None:
        self._inputs = inputs
        self._repository = repository
        self._pull = pull
        self._origin = Origin(pull.number, pull.base.ref, f"{inputs.own_job.key} {inputs.leg}".strip())
        self._number = int(inputs.own_job.run_id) if inputs.own_job.run_id.isdecimal() else None
        self._group = inputs.commit if inputs.event.merge_group else None
        self._workflow: str | None = None
        self.runs: RunSet | None = None
        if inputs.executes:
            self.runs = self._own_runs()
        elif kept := kept_runs.load(repository, pull, self._group):
            self.runs, self._workflow = kept

    def applied_to(self, options: Options) -> Options:
        return replace(options, runs=self.runs, runs_workflow=self._workflow, keep_runs=self.keep)

    def keep(self, runs: RunSet) -> None:
        marked = (replace(run, workflow_run=run.workflow_run or self._number) for run in runs.runs)
        self.runs = replace(runs, origin=self._origin, runs=tuple(marked))
        if runs.experiments and not runs.experiments.workflow_run:
            self.runs = replace(self.runs, experiments=replace(runs.experiments, workflow_run=self._number))

    @property
    def has_new_runs(self) -> bool:
        runs = self.runs or RunSet()
        return any(each and each.workflow_run == self._number for each in (*runs.runs, runs.experiments))

    def notes(self, report: Report) -> list[str]:
        """Notes on which results come from earlier workflow runs, and what has changed since."""
        runs = self.runs or RunSet()
        reused = [run for run in runs.runs if run.workflow_run != self._number and run.summary in report.runs]
        proved = runs.experiments if report.proof else None
        names = [run.command for run in reused]
        names += proved.commands if proved and proved.workflow_run != self._number else ()
        if not names:
            return []
        commands = listing(dict.fromkeys(names))
        notes = [f"Reused from an earlier job on this commit: {commands}. Re-run all jobs to run afresh."]
        pairs = {runs.pairs[run.key] for run in reused}
        merged_with = {pair.before.commit for pair in pairs if pair.after.commit != pair.head}
        base = self._repository.branch(self._pull.base.ref) if merged_with else None
        if base and (old := sorted(commit[:7] for commit in merged_with - {base.commit.sha})):
            notes.append(
                f"Those runs were on the test merge with {listing(old)}. "
                f"They did not see what has reached {code(self._pull.base.ref)} since."
            )
        return notes

    def _own_runs(self) -> RunSet | None:
        """Only runs of this same job are reused. On any error there are none, and the job reruns."""
        try:
            own = self._own_workflow_run()
            kept = own and kept_runs.load(self._repository, self._pull, self._group, like=own)
        except GitHubError:
            return None
        return kept.runs if kept and kept.runs.origin == self._origin else None

    def _own_workflow_run(self) -> WorkflowRun | None:
        """None after the Re-run button. A run that waited for approval begins as attempt 2."""
        attempt = self._inputs.attempt
        if not self._number or attempt > 2:
            return None
        first = first_attempt(self._repository, self._number)
        return first if first and (attempt == 1 or first.conclusion == "action_required") else None

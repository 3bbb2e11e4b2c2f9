"""One run of the Action: every way out concludes the check and sets the exit status."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial, reduce
from pathlib import Path
from types import FrameType

from msgspec.structs import replace

from sayso.errors import SaysoError, describe
from sayso.evidence.runs.ledger import StartOver
from sayso.evidence.transcripts.attachment import from_paths
from sayso.git import Git
from sayso.git_config import trust
from sayso.github.client import Repository
from sayso.github.data import GitHubEvent, Pull
from sayso.github.organisation import organisation_of
from sayso.options import KEY_VARIABLE, SHARED_JOB, KeptAnswers
from sayso.pull_request import kept_answers
from sayso.pull_request.check_run import ERROR_TITLE, SUPERSEDED_TITLE, Check
from sayso.pull_request.ci import CommitChecks
from sayso.pull_request.clone import temporary_repository
from sayso.pull_request.freshness import Superseded
from sayso.pull_request.polling import Polling
from sayso.pull_request.verify_pull import judge, with_note
from sayso.report import Report
from sayso.verify import Options
from sayso_action import job
from sayso_action.inputs import ActionInputs, read_inputs
from sayso_action.reuse import Reuse

MAX_VERSIONS = 5  # Of the text, that one job judges.

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def main() -> int:
    for number in _STOP_SIGNALS:
        signal.signal(number, _interrupt)
    check, publish = None, False
    try:
        inputs = read_inputs(os.environ)
        publish = inputs.publish
        del os.environ["INPUT_GITHUB_TOKEN"]  # No child process needs it.
        os.environ.pop("INPUT_ORGANISATION_TOKEN", None)
        repository = Repository(inputs.address, inputs.token)
        check = Check(repository, inputs.commit, inputs.number)
        report = _verify(inputs, repository, check)
        if not inputs.publish:
            job.hand_over(report)
            return 0
        check.publish(report)
        if not check.writable:
            job.log("The token may not create a check run, so this job's own status carries the result.")
        job.show_report(report, inputs.address.blob_url, annotate=not check.writable)
    except (Exception, KeyboardInterrupt) as error:
        _give_up(check if publish else None, error)
        return 2
    return 0 if report.conclusion == "pass" else 1


def _verify(inputs: ActionInputs, repository: Repository, check: Check) -> Report:
    pull = repository.pull(inputs.number)
    # The job's status lands on the event's commit, which must not get another commit's verdict.
    if inputs.event.pull_request and pull.head.sha != inputs.commit:
        raise Superseded("head")
    if inputs.publish:
        check.start()
    answers = KeptAnswers(partial(kept_answers.find, repository, pull))
    check.details = lambda: kept_answers.details(answers.text)
    options = _options(inputs, repository, pull, answers)
    reuse = Reuse(inputs, repository, pull)
    waived = False
    try:
        with _clone(inputs) as git:
            verify = partial(_judge, git, repository, options, reuse, inputs.event)
            report = _on_live_text(verify, repository, pull)
        waived = report.waiver is not None
    finally:  # The runs are kept even if this job gives no verdict.
        # A waived job uploads no runs: its old ones would hide those of a job that is still running.
        if inputs.executes and reuse.runs and (reuse.has_new_runs or not waived):
            job.keep_runs(reuse.runs)
    notes = reuse.notes(report)
    if inputs.run and inputs.privileged:
        note = "No command was run: `pull_request_target` would hand it the repository's secrets."
        notes.append(f"{note} Use `pull_request`.")
    return reduce(with_note, notes, report)


def _on_live_text(verify: Callable[[Pull], Report], repository: Repository, pull: Pull) -> Report:
    """After an edit or a label, judge again. A push or another base is left to the job that it starts."""
    for _ in range(MAX_VERSIONS):
        report = verify(pull)
        now = repository.pull(pull.number)
        if now.head.sha != pull.head.sha:
            raise Superseded("head")
        if now.base.ref != pull.base.ref:
            raise Superseded("base branch")
        if _editable(now) == _editable(pull):
            return report
        job.log("The pull request was edited meanwhile. Judging it again, with the runs so far.")
        pull = now
    raise Superseded("text")


def _editable(pull: Pull) -> object:
    return pull.title, pull.body or "", pull.draft, set(pull.labels)


def _judge(
    git: Git, repository: Repository, options: Options, reuse: Reuse, event: GitHubEvent, pull: Pull
) -> Report:
    while True:  # Each retry drops some loaded runs and makes them afresh.
        try:
            return judge(git, repository, pull, reuse.applied_to(options), event)
        except StartOver as start_over:
            job.log(f"{start_over} Starting over.")
            reuse.keep(start_over.remaining)


def _clone(inputs: ActionInputs) -> AbstractContextManager[Git]:
    # In a `container:` job the workspace belongs to the runner's user, and git would refuse it.
    workspace = os.environ.get("GITHUB_WORKSPACE")
    if workspace and inputs.folder.resolve().is_relative_to(Path(workspace).resolve()):
        trust(inputs.folder)
    try:
        return Git.open(inputs.folder)
    except SaysoError as error:
        if inputs.run or inputs.junit or inputs.coverage:
            raise SaysoError(f"{error} Run `actions/checkout` before Sayso.") from error
    return temporary_repository(inputs.commit)  # A job that has the key gets none of the files.


def _options(inputs: ActionInputs, repository: Repository, pull: Pull, answers: KeptAnswers) -> Options:
    if inputs.key and inputs.executes:
        raise SaysoError(SHARED_JOB)
    if inputs.key:
        os.environ[KEY_VARIABLE] = inputs.key
    read = CommitChecks(repository, pull, inputs.own_job).read
    token = inputs.organisation_token
    return Options(
        organisation=partial(organisation_of, repository, token, exists=bool(token)),
        run=inputs.executes,
        junit=inputs.junit,
        coverage=inputs.coverage,
        checks=Polling(read, patient=inputs.publish, progress=job.log),
        progress=job.log,
        transcripts=tuple(from_paths(inputs.transcripts)),
        model=replace(inputs.model, kept=answers),
    )


def _give_up(check: Check | None, error: BaseException) -> None:
    _ignore_signals()
    superseded = isinstance(error, Superseded)
    message = describe(error)
    if isinstance(error, KeyboardInterrupt):
        message = "The job was cancelled or timed out before Sayso finished. Run it again."
    try:
        if check and superseded:
            check.withdraw(message)
        elif check:
            check.fail(message)
    except SaysoError as failure:
        job.log(f"The check run could not be concluded. {failure}")
    job.show_error(SUPERSEDED_TITLE if superseded else ERROR_TITLE, message)


def _interrupt(number: int, frame: FrameType | None) -> None:
    _ignore_signals()
    raise KeyboardInterrupt


def _ignore_signals() -> None:
    """The runner follows SIGINT with SIGTERM, which must not cut the clean-up short."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)

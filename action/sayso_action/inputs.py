"""The Action's inputs and the event that started it, read from the runner's variables."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from sayso.errors import SaysoError
from sayso.github.address import Address, api_url_of
from sayso.github.data import GitHubEvent
from sayso.options import NO_MODEL, ModelOptions, provider_in
from sayso.pull_request.ci import OwnJob
from sayso.words import code

_EVENTS = ("pull_request", "pull_request_target", "merge_group")


class ActionInputs(NamedTuple):
    address: Address
    token: str
    organisation_token: str
    folder: Path
    run: bool
    junit: tuple[str, ...]
    coverage: tuple[str, ...]
    transcripts: tuple[str, ...]
    publish: bool  # False in the first of two jobs, which only hands its runs over.
    model: ModelOptions
    key: str
    own_job: OwnJob
    leg: str  # The job's place in its matrix.
    attempt: int
    privileged: bool  # The job holds secrets and a write token, whoever wrote the pull request.
    event: GitHubEvent
    number: int
    commit: str  # Where the check goes.

    @property
    def executes(self) -> bool:
        return self.run and not self.privileged


def read_inputs(env: Mapping[str, str]) -> ActionInputs:
    token = _input(env, "github-token")
    if not token:
        raise SaysoError("The input `github-token` is empty. Leave it out to use the workflow's own token.")
    name = _required(env, "GITHUB_EVENT_NAME")
    if name not in _EVENTS:
        raise SaysoError(f"Sayso runs on `pull_request` and `merge_group` events, not on {code(name)}.")
    event = _event(Path(_required(env, "GITHUB_EVENT_PATH")))
    number, commit = _subject(event)
    server_url = (env.get("GITHUB_SERVER_URL") or "https://github.com").rstrip("/")
    api_url = (env.get("GITHUB_API_URL") or api_url_of(server_url)).rstrip("/")
    publish = _boolean(env, "publish") is not False
    return ActionInputs(
        address=Address(server_url, api_url, _required(env, "GITHUB_REPOSITORY")),
        token=token,
        organisation_token=_input(env, "organisation-token"),
        folder=Path(env.get("GITHUB_WORKSPACE", ""), _input(env, "path")),
        run=_boolean(env, "run") is not False,
        junit=_lines(env, "junit"),
        coverage=_lines(env, "coverage"),
        transcripts=tuple(_in_workspace(env, each) for each in _lines(env, "transcript")),
        publish=publish,
        model=_model(env) if publish else NO_MODEL,
        key=_input(env, "anthropic-api-key"),
        own_job=OwnJob(env.get("GITHUB_RUN_ID", ""), env.get("GITHUB_JOB", ""), env.get("RUNNER_NAME", "")),
        leg=env.get("SAYSO_MATRIX_LEG", ""),
        attempt=int(env.get("GITHUB_RUN_ATTEMPT") or 1),
        privileged=name == "pull_request_target",
        event=event,
        number=number,
        commit=commit,
    )


def _required(env: Mapping[str, str], name: str) -> str:
    if not env.get(name):
        raise SaysoError(f"{name} is not set. Outside GitHub Actions, use `sayso verify`.")
    return env[name]


def _model(env: Mapping[str, str]) -> ModelOptions:
    budget = _input(env, "token-budget")
    if budget and not budget.isdecimal():
        raise SaysoError(f"The input `token-budget` must be a whole number, not {code(budget)}.")
    return ModelOptions(
        review=_boolean(env, "review"),
        check=_boolean(env, "model-check"),
        reader=_boolean(env, "model-reader"),
        name=_input(env, "model") or None,
        token_budget=int(budget) if budget else None,
        provider=provider_in(env, "INPUT_MODEL_PROVIDER"),
        in_job=True,
    )


def _in_workspace(env: Mapping[str, str], pattern: str) -> str:
    return pattern if pattern.startswith("~/") else str(Path(env.get("GITHUB_WORKSPACE", ""), pattern))


def _input(env: Mapping[str, str], name: str) -> str:
    return env.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _lines(env: Mapping[str, str], name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, _input(env, name).splitlines())))


def _boolean(env: Mapping[str, str], name: str) -> bool | None:
    if not (value := _input(env, name)):
        return None
    if value.lower() not in ("true", "false"):
        raise SaysoError(f"The input `{name}` must be `true` or `false`, not {code(value)}.")
    return value.lower() == "true"


def _event(file: Path) -> GitHubEvent:
    try:
        return msgspec.json.decode(file.read_bytes(), type=GitHubEvent)
    except (OSError, msgspec.DecodeError) as error:
        raise SaysoError(f"Cannot read the event in {file}: {error}.") from error


def _subject(event: GitHubEvent) -> tuple[int, str]:
    if event.pull_request:
        return event.pull_request.number, event.pull_request.head.sha
    if event.merge_group and event.merge_group.number:
        return event.merge_group.number, event.merge_group.head_sha
    raise SaysoError("The event names no pull request.")

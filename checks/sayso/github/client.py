"""One repository's part of GitHub's REST API."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from typing import Any
from urllib.parse import quote

from github import Auth

from sayso.github.address import Address
from sayso.github.api import PAGE, Api, T, convert
from sayso.github.data import (
    Branch,
    CheckRun,
    CheckSuite,
    CommitStatus,
    IssueEvent,
    Permission,
    Pull,
    RepositoryInfo,
)
from sayso.github.refusals import GitHubError

MAX_PAGES = 100


class Repository:
    """With `app_id`, the token is that App's. Its workers never sleep through a rate limit."""

    def __init__(self, address: Address, token: str | None, app_id: int | None = None) -> None:
        self.address = address
        self.token = token
        self.app_id = app_id
        self.api = Api(address.api_url, Auth.Token(token) if token else None, waits_out_limits=not app_id)

    def info(self) -> RepositoryInfo:
        return self.get("", RepositoryInfo)

    def pull(self, number: int) -> Pull:
        return self.get(f"/pulls/{number}", Pull)

    def branch(self, name: str) -> Branch | None:
        return self.find(f"/branches/{quote(name)}", Branch)

    def can_write(self, login: str) -> bool:
        found = self.find(f"/collaborators/{quote(login)}/permission", Permission)
        return found is not None and found.permission in ("admin", "maintain", "write")

    def events(self, number: int) -> list[IssueEvent]:
        """Oldest first."""
        return self.list_all(f"/issues/{number}/events", IssueEvent)

    def check_suites(self, commit: str) -> list[CheckSuite]:
        return self.list_all(f"/commits/{commit}/check-suites", CheckSuite, key="check_suites")

    def check_runs(self, commit: str, name: str) -> list[CheckRun]:
        """An App sees only its own: any workflow can make a check of any name."""
        query = f"&filter=all&check_name={quote(name)}" + (f"&app_id={self.app_id}" if self.app_id else "")
        return self.list_all(f"/commits/{commit}/check-runs", CheckRun, key="check_runs", query=query)

    def latest_check_runs(self, commit: str) -> list[CheckRun]:
        """The latest of each name in each suite."""
        return self.list_all(f"/commits/{commit}/check-runs", CheckRun, key="check_runs")

    def latest_statuses(self, commit: str) -> list[CommitStatus]:
        return self.list_all(f"/commits/{commit}/status", CommitStatus, key="statuses")

    def create_check(self, fields: Mapping[str, Any]) -> CheckRun:
        """`external_id` must be unique: a POST whose answer was lost may have worked, and is found by it."""
        attempts = count()

        def create(fields: Mapping[str, Any]) -> CheckRun:
            for run in self.check_runs(fields["head_sha"], fields["name"]) if next(attempts) else ():
                if run.external_id == fields["external_id"]:
                    return run
            return self.call("POST", "/check-runs", CheckRun, fields)

        return self._write_check(create, fields)

    def update_check(self, run: CheckRun, fields: Mapping[str, Any]) -> CheckRun:
        return self._write_check(partial(self.call, "PATCH", f"/check-runs/{run.id}", CheckRun), fields)

    def _write_check(
        self, write: Callable[[Mapping[str, Any]], CheckRun], fields: Mapping[str, Any]
    ) -> CheckRun:
        """One annotation that GitHub refuses fails the whole request. The verdict then goes without them."""
        try:
            return self.api.retry(partial(write, fields))
        except GitHubError as error:
            if error.status not in (400, 413, 422) or not fields.get("output", {}).get("annotations"):
                raise
        return self.api.retry(partial(write, {**fields, "output": {**fields["output"], "annotations": []}}))

    def query(self, query: str, kind: type[T], **variables: object) -> T:
        """Ask GraphQL, which needs a token. The query also gets the repository's `$owner` and `$name`."""
        owner, _, name = self.address.name.partition("/")
        url = f"{self.address.api_url.removesuffix('/v3')}/graphql"
        body = {"query": query, "variables": {"owner": owner, "name": name, **variables}}
        return self.api.ask("POST", url, kind, body)

    def get(self, path: str, kind: type[T]) -> T:
        """`path` follows `/repos/OWNER/NAME`."""
        return self.api.retry(partial(self.call, "GET", path, kind))

    def find(self, path: str, kind: type[T]) -> T | None:
        """Like `get`, with None for what does not exist."""
        try:
            return self.get(path, kind)
        except GitHubError as error:
            if error.status == 404:
                return None
            raise

    def list_all(self, path: str, kind: type[T], key: str | None = None, query: str = "") -> list[T]:
        """Every page. `key` holds the items if a page is an object, and `query` begins with `&`."""
        items: list[T] = []
        for number in range(1, MAX_PAGES + 1):
            answer: Any = self.find(f"{path}?per_page={PAGE}&page={number}{query}", object)
            page = (answer.get(key) if isinstance(answer, dict) else answer) or []
            items += [convert(item, kind, path) for item in page]
            if len(page) != PAGE:
                return items
        raise GitHubError(f"{path} lists {MAX_PAGES * PAGE:,} items or more, which is over Sayso's limit.")

    def call(self, verb: str, path: str, kind: type[T], body: Mapping[str, Any] | None = None) -> T:
        """One request, with no retry."""
        return self.api.send(verb, f"/repos/{self.address.name}{path}", kind, body)[1]

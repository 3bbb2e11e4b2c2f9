"""The calls that a GitHub App makes as itself: tokens for its installations, and its webhook's deliveries."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import Any, cast

from github import Auth
from msgspec import Struct

from sayso.github.address import Address, server_url_of
from sayso.github.api import PAGE, Api, T
from sayso.github.client import Repository
from sayso.github.organisation import organisation_of, unreadable
from sayso.github.refusals import GitHubError
from sayso.policy_layers import HOME, Organisation

MAX_DELIVERY_PAGES = 1_000

_JWT_SECONDS = 240  # PyGithub's last 300.
_TOKEN_SECONDS = 1_800  # Of GitHub's 3,600, so that a token outlasts the work that it is handed out for.
_POLICY_SECONDS = 60
_FOR_POLICY = "policy"  # Beside repositories' names, as what a token is for.
_NEXT_CURSOR = re.compile(r'<[^>]*[?&]cursor=([^&>]+)[^>]*>;\s*rel="next"')


class Delivery(Struct, frozen=True):
    """One attempt. All attempts at one event share a `guid`."""

    id: int
    guid: str = ""
    event: str | None = None
    action: str | None = None
    status_code: int | None = None
    delivered_at: datetime | None = None


class Registration(Struct, frozen=True):
    id: int
    pem: str
    webhook_secret: str | None  # Refusing a null would lose the key, which GitHub shows only once.
    html_url: str = ""


class _Token(Struct, frozen=True):
    token: str


class Installed(Repository):
    """Several parts of a verification ask about the same branches and workflow runs. One call serves all."""

    def __init__(
        self, address: Address, token: str, app_id: int, organisation: Callable[[Repository], Organisation]
    ) -> None:
        super().__init__(address, token, app_id)
        self.organisation = partial(organisation, self)
        self._known: dict[str, Any] = {}

    def find(self, path: str, kind: type[T]) -> T | None:
        if path not in self._known or not path.startswith(("/actions/", "/branches/")):
            self._known[path] = super().find(path, kind)
        return cast("T | None", self._known[path])


class GitHubApp:
    """Tokens are kept in memory only."""

    def __init__(self, api_url: str, app_id: int, private_key: str) -> None:
        self._api_url = api_url
        self._id = app_id
        self._auth = Auth.AppAuth(app_id, private_key)
        self._signed: tuple[float, Api] | None = None
        self._tokens: dict[tuple[int, str], tuple[float, str]] = {}
        self._policies: dict[int, tuple[float, str | None]] = {}  # By installation.

    def repository(self, installation: int, name: str) -> Installed:
        """A client for one verification, whose token opens this one repository."""
        token = self._token(installation, name, {"repositories": [name.partition("/")[2]]})
        address = Address(server_url_of(self._api_url), self._api_url, name)
        return Installed(address, token, self._id, partial(self._organisation, installation))

    def _organisation(self, installation: int, repository: Repository) -> Organisation:
        """One reading serves all its repositories for a while. The calls count as `repository`'s."""
        now, name = time.time(), repository.address.name
        self._policies = {key: held for key, held in self._policies.items() if held[0] > now}
        if installation not in self._policies:
            token = self._policy_token(installation, repository)
            self._policies[installation] = now + _POLICY_SECONDS, organisation_of(repository, token).text
        return Organisation(name, self._policies[installation][1])

    def forget_token(self, installation: int, name: str) -> None:
        for key in (name, _FOR_POLICY):
            self._tokens.pop((installation, key), None)

    def failed_deliveries(self, since: float) -> Iterator[Delivery]:
        """Newest first, back to the page that holds `since`. An older GitHub lists the successes too."""
        cursor = ""
        for _ in range(MAX_DELIVERY_PAGES):
            api, path = self._api(), f"/app/hook/deliveries?per_page={PAGE}&status=failure{cursor}"
            headers, page = api.retry(partial(api.send, "GET", path, list[Delivery]))
            yield from page
            more = _NEXT_CURSOR.search(headers.get("link", ""))
            if not more or any(each.delivered_at and each.delivered_at.timestamp() < since for each in page):
                return
            cursor = f"&cursor={more[1]}"
        raise GitHubError(
            f"Over {MAX_DELIVERY_PAGES * PAGE:,} deliveries failed, which is over Sayso's limit."
        )

    def redeliver(self, delivery: Delivery) -> None:
        self._api().ask("POST", f"/app/hook/deliveries/{delivery.id}/attempts", object)

    def _policy_token(self, installation: int, repository: Repository) -> str | None:
        """None if the App is not installed on a `.github` repository. Any token reads a public one."""
        api = self._api()
        before = api.calls
        try:
            only = {"repositories": [HOME], "permissions": {"contents": "read"}}
            return self._token(installation, _FOR_POLICY, only)
        except GitHubError as error:
            if error.status == 422:
                return None
            raise unreadable(repository.address.name, error) from error
        finally:
            repository.api.calls += api.calls - before

    def _token(self, installation: int, purpose: str, only: Mapping[str, object]) -> str:
        now = time.time()
        if self._tokens.get((installation, purpose), (0, ""))[0] <= now:
            self._tokens = {key: held for key, held in self._tokens.items() if held[0] > now}
            path = f"/app/installations/{installation}/access_tokens"
            granted = self._api().ask("POST", path, _Token, only)
            self._tokens[installation, purpose] = now + _TOKEN_SECONDS, granted.token
        return self._tokens[installation, purpose][1]

    def _api(self) -> Api:
        """Signing takes as long as several calls, so one signature serves until it is nearly spent."""
        if not self._signed or self._signed[0] <= time.time():
            api = Api(self._api_url, Auth.AppAuthToken(self._auth.token), waits_out_limits=False)
            self._signed = time.time() + _JWT_SECONDS, api
        return self._signed[1]


def finish_registration(api_url: str, code: str) -> Registration:
    """The last step of the manifest flow. The code works once."""
    return Api(api_url, None).ask("POST", f"/app-manifests/{code}/conversions", Registration)

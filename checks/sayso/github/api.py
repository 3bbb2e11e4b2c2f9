"""Requests to GitHub's API: typed answers and bounded retries."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec
from github import Auth, Github

from sayso.github.refusals import GitHubError, refusal

T = TypeVar("T")

BACKOFF = (0.5, 1, 3)  # Seconds before each retry.
MAX_WAIT = 60  # For a rate limit to lift.
PAGE = 100
API_VERSION = "2022-11-28"


class Api:
    """GitHub's REST API under one credential. `calls` counts the requests that were sent."""

    def __init__(self, url: str, auth: Auth.Auth | None, *, waits_out_limits: bool = True) -> None:
        self.url = url
        self.calls = 0
        self._waits_out_limits = waits_out_limits
        # PyGithub's own retries obey any Retry-After, however long, and repeat a POST blindly.
        self._requester = Github(
            auth=auth,
            base_url=url,
            api_version=API_VERSION,
            retry=0,
            seconds_between_requests=0,
            seconds_between_writes=0,
        ).requester

    def ask(self, verb: str, path: str, kind: type[T], body: Mapping[str, Any] | None = None) -> T:
        """A request that does no harm when repeated, with retries."""
        return self.retry(lambda: self.send(verb, path, kind, body))[1]

    def send(
        self, verb: str, path: str, kind: type[T], body: Mapping[str, Any] | None = None
    ) -> tuple[Mapping[str, str], T]:
        """One request, with the answer's headers."""
        call = f"{verb} {path.partition('?')[0]}"
        try:
            status, headers, text = self._request(verb, path, body)
            # PyGithub follows only a 301, and a write to a renamed repository gets a 307.
            if status in (302, 307) and headers.get("location", "").startswith(f"{self.url}/"):
                status, headers, text = self._request(verb, headers["location"], body)
            if status >= 300:
                raise refusal(call, status, headers, text)
            answer = json.loads(text or "null")
        # The errors of `requests` are OSErrors. PyGithub refuses a redirect with a RuntimeError.
        except (OSError, ValueError, RuntimeError) as error:
            message = f"No usable answer from {self.url} to {call} ({type(error).__name__})."
            raise GitHubError(message, wait=0) from error
        return headers, convert(answer, kind, call)

    def _request(
        self, verb: str, path: str, body: Mapping[str, Any] | None
    ) -> tuple[int, Mapping[str, str], str]:
        self.calls += 1
        accept = {"Accept": "application/vnd.github+json"}
        return self._requester.requestJson(verb, path, headers=accept, input=body)

    def retry(self, call: Callable[[], T]) -> T:
        for pause in BACKOFF:
            try:
                return call()
            except GitHubError as error:
                impatient = error.limited and not self._waits_out_limits
                if error.wait is None or error.wait > MAX_WAIT or impatient:
                    raise
                time.sleep(max(pause, error.wait))
        return call()


def convert(answer: object, kind: type[T], call: str) -> T:
    try:
        return msgspec.convert(answer, kind)
    except msgspec.ValidationError as error:
        raise GitHubError(f"GitHub's answer to {call} is not what Sayso expects: {error}.") from error

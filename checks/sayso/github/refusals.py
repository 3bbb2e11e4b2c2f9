"""GitHub's refusals, as errors that name the cause and say what to do."""

from __future__ import annotations

import re
import time
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from sayso.errors import SaysoError
from sayso.words import code, shorten

LIMIT_WAIT = 60  # Seconds, for a rate limit that names no time.

_REMEDIES = {
    401: "Check that the token is valid.",
    403: "The token needs {permission}.",
    404: "Check the address, and that a token with access to the repository is set.",
}
_PERMISSIONS = {
    r"^(POST|PATCH) .*/check-runs": "checks: write",
    r"/check-(runs|suites)$": "checks: read",
    r"/commits/\w+/status$": "statuses: read",
    r"/actions/(runs|artifacts)\b": "actions: read",
    r"^(POST|PUT|DELETE) .*/(git/refs|contents)\b": "contents: write",
    r"^(POST|PATCH|DELETE) .*/(pulls|labels)\b": "pull-requests: write",
    r"/issues/\d+$": "issues: read",
    r"/pulls$|/(pulls|issues)/\d": "pull-requests: read",
}


class _ErrorDetail(msgspec.Struct):
    message: str = ""
    field: str = ""
    code: str = ""


class _Refusal(msgspec.Struct):
    message: str = ""
    errors: list[_ErrorDetail | str] | None = None


class GitHubError(SaysoError):
    """A call failed. `wait` is None if trying again is of no use, and else the least seconds to wait."""

    def __init__(self, message: str, status: int | None = None, wait: float | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.wait = wait

    @property
    def transient(self) -> bool:
        """An outage or a rate limit."""
        return self.wait is not None

    @property
    def forbidden(self) -> bool:
        return self.status == 403 and not self.transient

    @property
    def limited(self) -> bool:
        return self.status in (403, 429) and self.transient


def refusal(call: str, status: int, headers: Mapping[str, str], text: str) -> GitHubError:
    said = _said(text)
    wait = _rate_limit_wait(status, headers, said)
    remedy = _REMEDIES.get(status, "").format(permission=_permission(call, headers))
    if wait is not None:
        remedy = f"That is a rate limit: try again in {wait:.0f} seconds."
    elif status >= 500:
        wait, remedy = 0, "Try again later."
    detail = f" ({shorten(' '.join(said.split()))})" if said else ""
    return GitHubError(f"GitHub answered {status} to {call}{detail}. {remedy}".strip(), status, wait)


def _said(text: str) -> str:
    """A 422 says only "Validation Failed" in its message, and the cause in `errors`."""
    with suppress(msgspec.DecodeError):
        body = msgspec.json.decode(text, type=_Refusal)
        causes = (
            each if isinstance(each, str) else each.message or f"{each.field} {each.code}"
            for each in body.errors or ()
        )
        return ": ".join(filter(None, [body.message, "; ".join(causes)]))
    return ""


def _permission(call: str, headers: Mapping[str, str]) -> str:
    """As a workflow spells it. GitHub's header has alternatives, such as `issues=read; contents=read`."""
    if named := headers.get("x-accepted-github-permissions"):
        sets = (each.strip().replace("_", "-").replace("=", ": ").split(",") for each in named.split(";"))
        return ", or ".join(" and ".join(code(name.strip()) for name in names) for names in sets)
    needed = (name for pattern, name in _PERMISSIONS.items() if re.search(pattern, call))
    return code(next(needed, "contents: read"))


def _rate_limit_wait(status: int, headers: Mapping[str, str], message: str) -> float | None:
    if status not in (403, 429):
        return None
    if (after := headers.get("retry-after", "")).isdigit():
        return int(after)
    if (
        headers.get("x-ratelimit-remaining") == "0"
        and (reset := headers.get("x-ratelimit-reset", "")).isdigit()
    ):
        return max(0, int(reset) + 1 - time.time())
    return LIMIT_WAIT if status == 429 or "rate limit" in message.lower() else None

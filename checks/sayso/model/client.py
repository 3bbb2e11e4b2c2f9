"""A thin client for the Messages API: one question, no tools, and an answer of a given type."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from sayso.errors import SaysoError
from sayso.model.providers import EXTRAS, connect, name_at, without_secrets
from sayso.options import ModelOptions
from sayso.policy import ModelPolicy
from sayso.words import code, shorten

if TYPE_CHECKING:
    from anthropic import APIStatusError
    from anthropic.types import Message

T = TypeVar("T")

# Thinking counts against this too. Only what is used is paid for, and an answer that is cut off is lost.
MAX_OUTPUT_TOKENS = 32_000
# Anthropic gives 2.5 characters a token for current models. Numbered code in JSON is denser than that.
BYTES_PER_TOKEN = 2
BACKOFF = (0.5, 2)  # Seconds before each retry.
MAX_WAIT = 15  # For a rate limit to lift.

_WITHOUT_EFFORT = re.compile(r"claude-(?:haiku|sonnet)-4-5")  # They refuse a request that sets it.
_STOPS = {
    "refusal": "The model declined to answer.",
    "max_tokens": "The model's answer was cut off at its token limit. Lower `model.effort` or the budget.",
    "model_context_window_exceeded": "The answer was cut off: the model's context is full. Lower the budget.",
    "schema_enforcement_failed": "The model's answer is invalid: the server could not fit it to the schema.",
}
_STATUSES = {
    401: "the key is not valid",
    404: "check the model's name and the base URL",
    429: "a rate limit",
    529: "it is overloaded",
}


class Unavailable(SaysoError):
    """The model gave no usable answer. The message is a sentence that names the cause."""


class Model:
    """One use of a model. It counts the tokens of every question that it is asked."""

    def __init__(self, asked: ModelOptions, policy: ModelPolicy) -> None:
        self.name = name_at(asked.served_by, asked.name or policy.name)
        self.input_tokens = self.output_tokens = 0
        self.cached_tokens = 0  # Those of the input that were read from the server's cache.
        self._asked = asked
        self._effort = {} if _WITHOUT_EFFORT.search(self.name) else {"effort": policy.effort}
        self._seconds = policy.time_limit

    def check(self) -> None:
        """Raises `Unavailable` if there is no point in preparing a question."""
        if not self._asked.has_credentials:
            hint = " A fork's workflow gets no secrets." if self._asked.in_job else ""
            raise Unavailable(f"No API key: `ANTHROPIC_API_KEY` is not set.{hint}")

    def ask(self, instructions: str, data: object, kind: type[T], *, cached: object = None) -> T:
        """`data` goes as JSON, so nothing in it can end its own string. Raises `Unavailable`.

        `cached` is a JSON document of its own that goes first. The server keeps it for five minutes, for a
        question that differs only in `data`.
        """
        self.check()
        content: object = _as_json(data)
        if cached is not None:
            first = {"type": "text", "text": _as_json(cached), "cache_control": {"type": "ephemeral"}}
            content = [first, {"type": "text", "text": content}]
        message = self._send(
            model=self.name,
            max_tokens=MAX_OUTPUT_TOKENS,
            system=instructions,
            messages=[{"role": "user", "content": content}],
            output_config={**self._effort, "format": {"type": "json_schema", "schema": schema_of(kind)}},
        )
        try:
            return self._read(message, kind)
        except (msgspec.DecodeError, AttributeError, TypeError, ValueError, RecursionError) as error:
            raise Unavailable(f"The model's answer is invalid ({_quoted(error)}).") from error

    def _read(self, message: Message, kind: type[T]) -> T:
        """The SDK does not check what a server sends, so any part may be missing."""
        if usage := message.usage:
            # The server's `input_tokens` leaves out what went into the cache or came from it.
            parts = usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens
            self.input_tokens += sum(int(part or 0) for part in parts)
            self.cached_tokens += int(usage.cache_read_input_tokens or 0)
            self.output_tokens += int(usage.output_tokens or 0)
        if (stop := str(message.stop_reason)) != "end_turn":
            raise Unavailable(_STOPS.get(stop, f"The model stopped early ({code(stop)})."))
        text = "".join(block.text for block in message.content if block.type == "text")
        return msgspec.json.decode(text, type=kind)

    def _send(self, **request: Any) -> Message:
        provider = self._asked.served_by
        install = f"Install `sayso[{EXTRAS[provider]}]`."
        try:
            import anthropic
        except ImportError as error:
            raise Unavailable(f"The `anthropic` package is missing. {install}") from error

        deadline = time.monotonic() + self._seconds

        def create() -> Message:
            with connect(provider, self._seconds) as client:
                answer: Message = client.messages.create(**request)
                return answer

        pauses = list(BACKOFF)
        while True:
            try:
                return _by(deadline, create)
            except (TimeoutError, anthropic.APITimeoutError) as error:
                raise Unavailable(f"The model timed out after {self._seconds:g} seconds.") from error
            except anthropic.APIStatusError as error:
                failure, wait = _refusal(error), _wait(error)
            except anthropic.APIConnectionError:
                failure, wait = "No connection to the model's server. Check the base URL and the key.", 0
            except ImportError as error:
                failure, wait = f"A package is missing ({_quoted(error)}). {install}", None
            except Exception as error:  # Such as a base URL that is none, or an answer that is no JSON.
                failure, wait = f"The call to the model failed ({_quoted(error)}).", None
            if wait is None or not pauses or wait > min(MAX_WAIT, deadline - time.monotonic()):
                raise Unavailable(failure)
            time.sleep(max(pauses.pop(0), wait))


def tokens(data: object) -> int:
    """An estimate. Counting would be one more call that can fail, and not every server has it."""
    return len(_as_json(data).encode(errors="replace")) // BYTES_PER_TOKEN + 1


def _as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=0)


def _refusal(error: APIStatusError) -> str:
    # Bedrock's message stands at the top of the body.
    detail = error.body.get("error", error.body) if isinstance(error.body, dict) else None
    said = detail.get("message") if isinstance(detail, dict) else None
    why = _STATUSES.get(error.status_code) or (said and _quoted(said))
    return f"The model's server answered {error.status_code}{f': {why}' if why else ''}."


def _quoted(said: object) -> str:
    return shorten(" ".join(without_secrets(str(said)).split()).rstrip("."))


def schema_of(kind: type) -> Any:
    """The JSON Schema of a struct, in one piece: not every server follows references."""
    (top,), parts = msgspec.json.schema_components([kind], ref_template="{name}")

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(each) for each in node]
        if not isinstance(node, dict):
            return node
        whole = {key: inline(value) for key, value in parts.get(node.get("$ref", ""), node).items()}
        whole.pop("discriminator", None)  # OpenAPI's word, which is no part of JSON Schema.
        if whole.get("type") == "object":  # A model is asked for every field, also one with a default.
            whole["required"] = list(whole["properties"])
        whole.pop("default", None)
        return {"type": "string"} | whole if "enum" in whole else whole

    return inline(top)


def _wait(error: APIStatusError) -> float | None:
    """The least seconds before a retry; None if one is of no use."""
    headers = error.response.headers
    passing = error.status_code in (408, 409, 429) or error.status_code >= 500
    if not {"true": True, "false": False}.get(headers.get("x-should-retry", ""), passing):
        return None
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(ValueError):
            return float(headers.get(name, "")) * unit
    return 0


def _by(deadline: float, call: Callable[[], T]) -> T:
    """The SDK's time-out is for each read, so a server that trickles would never reach it."""
    result: Future[T] = Future()

    def work() -> None:
        try:
            result.set_result(call())
        except Exception as error:
            result.set_exception(error)

    Thread(target=work, daemon=True).start()
    return result.result(timeout=max(0, deadline - time.monotonic()))

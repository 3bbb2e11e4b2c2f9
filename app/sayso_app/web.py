"""The web service: verify a delivery, store it, answer. It never calls GitHub."""

from __future__ import annotations

import hashlib
import hmac
import secrets
import time
from contextlib import suppress
from functools import partial
from typing import IO, Any

from flask import Flask, Response, jsonify, request
from gunicorn.app.base import BaseApplication  # type: ignore[import-untyped]
from prometheus_client import CONTENT_TYPE_LATEST

from sayso.words import shorten
from sayso_app import logs
from sayso_app.events import read_event
from sayso_app.metrics import Metrics
from sayso_app.settings import AppSettings
from sayso_app.store import STORE_ERRORS
from sayso_app.store.backend import Records
from sayso_app.store.inbox import accept

MAX_BODY = 25 * 1024 * 1024  # GitHub sends nothing larger.
_SILENCE = 10  # Seconds. GitHub has given up by then.
_STATUSES = {
    "accepted": 202,
    "duplicate": 202,
    "ignored": 200,
    "broken": 400,
    "unsigned": 401,
    "oversized": 413,
    "unavailable": 503,
}


def create_app(settings: AppSettings, records: Records) -> Flask:
    app = Flask(__name__, static_folder=None)
    metrics = Metrics(records)

    @app.post("/webhook")
    def webhook() -> Response:
        started = time.monotonic()
        delivery = request.headers.get("X-GitHub-Delivery", "")[:100] or f"unnamed-{secrets.token_hex(8)}"
        event = request.headers.get("X-GitHub-Event", "")[:100]
        result, detail = _receive(settings, records, delivery, event)
        answer = jsonify(result=result, detail=detail)
        answer.status_code = _STATUSES[result]
        if result == "oversized":
            answer.call_on_close(partial(_drain, request.stream))
        metrics.delivery(result, time.monotonic() - started)
        logs.info("delivery", delivery=delivery, event=event, result=result, detail=detail)
        return answer

    @app.get("/healthz")
    def health() -> Response:
        records.counts()
        return jsonify(status="ok")

    @app.get("/metrics")
    def scrape() -> Response:
        return Response(metrics.text(), content_type=CONTENT_TYPE_LATEST)

    for kind in STORE_ERRORS:
        app.register_error_handler(kind, lambda error: (jsonify(status="the job store is unavailable"), 503))
    return app


def _receive(settings: AppSettings, records: Records, delivery: str, event: str) -> tuple[str, str | None]:
    if connection := request.environ.get("gunicorn.socket"):
        connection.settimeout(_SILENCE)
    try:
        body = None if (request.content_length or 0) > MAX_BODY else request.stream.read(MAX_BODY + 1)
    except OSError:
        return "broken", "The body did not arrive in full."
    if body is None or len(body) > MAX_BODY:
        return "oversized", f"The limit is {MAX_BODY:,} bytes."
    expected = "sha256=" + hmac.new(settings.webhook_secret.encode(), body, "sha256").hexdigest()
    if not hmac.compare_digest(expected.encode(), request.headers.get("X-Hub-Signature-256", "").encode()):
        return "unsigned", "X-Hub-Signature-256 is missing, or was not made with SAYSO_WEBHOOK_SECRET."
    if not event:
        return "broken", "X-GitHub-Event is missing."
    try:
        asked = read_event(event, body, settings.app_id)
    except (ValueError, RecursionError) as error:
        return "broken", shorten(f"{error}.")
    if not asked:
        return "ignored", None
    try:
        return accept(records, delivery, hashlib.sha256(body).hexdigest()[:16], asked), None
    except STORE_ERRORS as error:
        logs.error("the job store is unavailable", delivery=delivery, error=str(error))
        return "unavailable", "The job could not be stored."


def _drain(stream: IO[bytes]) -> None:
    """Read the rest of the body: a sender sees our answer only after it has sent all of it."""
    with suppress(OSError):
        for _ in range(4 * MAX_BODY // 65_536):
            if not stream.read(65_536):
                return


def serve(settings: AppSettings, records: Records, bind: str) -> None:
    """Runs gunicorn until it is told to stop. One process with threads, so that it has one set of metrics."""
    options = {
        "bind": bind,
        "workers": 1,
        "worker_class": "gthread",
        "threads": 16,
        "graceful_timeout": 5,
        "control_socket_disable": True,
        "loglevel": "warning",
        "on_starting": lambda arbiter: logs.adopt(arbiter.log.error_log),
        "when_ready": lambda arbiter: logs.info("listening", address=str(arbiter.LISTENERS[0])),
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name in options.keys() & self.cfg.settings.keys():
                self.cfg.set(name, options[name])

        def load(self) -> Any:
            return create_app(settings, records)

    Server().run()

"""What keeps work from being lost, and storage from growing. Any number of sweepers can run at once."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from functools import partial

from sayso.errors import SaysoError
from sayso.github.app import Delivery, GitHubApp
from sayso.github.refusals import GitHubError
from sayso_app import logs
from sayso_app.cache import Cache
from sayso_app.events import USED
from sayso_app.queue import Queue
from sayso_app.settings import AppSettings
from sayso_app.store import STORE_ERRORS
from sayso_app.store.backend import Records, Transaction
from sayso_app.store.entries import delivery_key
from sayso_app.store.inbox import DELIVERY_RETENTION
from sayso_app.store.jobs import offer

_CAUGHT_UP = "caught-up"
_OVERLAP = 600  # Seconds. GitHub lists a delivery some time after it fails.
_HOPELESS = (400, 413)  # They would get the same answer again.


def sweep(settings: AppSettings, records: Records) -> None:
    """Never returns. It can be killed at any point."""
    app = GitHubApp(settings.api_url, settings.app_id, settings.private_key)
    # The seconds before its first turn, those between turns, and the chore.
    chores = [
        (2, 120, partial(catch_up, app, records)),  # The web service must be listening first.
        (0, 15, Cache(settings.data_dir / "git", settings.cache_bytes).trim),
        (0, 600, lambda: records.drop_expired(time.time())),
    ]
    for chore in chores:
        threading.Thread(target=_repeat, args=chore, daemon=True).start()
    _repeat(0, 0.1, partial(_feed, Queue(settings), records, settings.lease))


def _feed(queue: Queue, records: Records, lease: float) -> None:
    for key in offer(records, queue.room(), lease):
        queue.put(key)


def catch_up(app: GitHubApp, records: Records) -> None:
    """Ask GitHub to send again what failed. If that fails too, it is a new entry, for the next round."""
    started = time.time()
    since = records.atomically(lambda store: store.get(_CAUGHT_UP, float)) or 0
    settled: set[str] = set()
    try:
        for delivery in app.failed_deliveries(since - _OVERLAP):
            if delivery.guid not in settled and _is_wanted(delivery):
                _ask_again(app, records, delivery)
            settled.add(delivery.guid or str(delivery.id))
    except GitHubError as error:
        if error.status != 404:
            raise
    records.atomically(lambda store: store.put(_CAUGHT_UP, started))


def _is_wanted(delivery: Delivery) -> bool:
    status, actions = delivery.status_code or 0, USED.get(delivery.event or "", ())
    used = not delivery.event or (bool(actions) and delivery.action in (None, *actions))
    return used and not 200 <= status < 300 and status not in _HOPELESS


def _ask_again(app: GitHubApp, records: Records, delivery: Delivery) -> None:
    def is_done(store: Transaction) -> bool:
        return bool(store.row(asked) or store.row(delivery_key(delivery.guid)))

    asked = f"asked:{delivery.id}"
    if records.atomically(is_done):
        return
    try:
        app.redeliver(delivery)
        logs.info("asked for a failed delivery", delivery=delivery.guid)
    except GitHubError as error:
        if error.transient:
            raise
        logs.error("a failed delivery is gone", delivery=delivery.guid, error=str(error))
    records.atomically(lambda store: store.put(asked, True, expires=time.time() + DELIVERY_RETENTION))


def _repeat(first: float, every: float, chore: Callable[[], None]) -> None:
    time.sleep(first)
    while True:
        try:
            chore()
        except Exception as error:
            expected = isinstance(error, (SaysoError, *STORE_ERRORS))
            logs.error("the sweeper will try again", None if expected else error, error=str(error))
            time.sleep(1)
        time.sleep(every)

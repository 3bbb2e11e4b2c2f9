"""Reading attachments, each in whichever format recognises it, into one timeline."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from sayso.errors import SaysoError
from sayso.evidence.transcripts.archives import members
from sayso.evidence.transcripts.attachment import Attachment, Unreadable
from sayso.evidence.transcripts.budget import MAX_BYTES, Budget
from sayso.evidence.transcripts.formats import FORMATS
from sayso.evidence.transcripts.json_records import RECORDS_TO_RECOGNISE, records
from sayso.evidence.transcripts.log import BROKEN, Log
from sayso.evidence.transcripts.timeline import Timeline, merge
from sayso.words import code

_NO_ROOM = "The logs before it used up the limit on the size of all logs together."


def read_logs(attachments: Iterable[Attachment | Unreadable], *, strict: bool = False) -> Timeline:
    """What cannot be read is listed in the timeline, or with `strict` raises `SaysoError`."""
    logs: list[Log] = []
    unreadable: list[Unreadable] = []
    used = 0.0
    for attachment in attachments:
        problem: Unreadable | None
        if isinstance(attachment, Unreadable):
            problem = attachment
        elif used > 1:
            problem = Unreadable(attachment.name, _NO_ROOM)
        else:
            budget = Budget()
            problem = _read(attachment, logs, budget)
            used += budget.share_used
        if problem and (strict or (isinstance(attachment, Attachment) and attachment.required)):
            raise SaysoError(f"Cannot read the transcript {code(problem.name)}. {problem.why}")
        if problem:
            unreadable.append(problem)
    return merge(logs, unreadable)


def _read(attachment: Attachment, logs: list[Log], budget: Budget) -> Unreadable | None:
    before = len(logs)
    try:
        with attachment.open() as stream:
            # An archive may hold other files beside its logs.
            found = [
                _add(name, records(file, budget), logs)
                for name, file in members(attachment.name, stream, budget)
            ]
    except (SaysoError, OSError) as error:
        del logs[before:]
        return Unreadable(attachment.name, f"{getattr(error, 'strerror', None) or error}".rstrip(".") + ".")
    if not any(found):
        what = "is empty, so it is not" if budget.left == MAX_BYTES else "is not"
        titles = ", ".join(dict.fromkeys(each.title for each in FORMATS))
        return Unreadable(attachment.name, f"It {what} a JSON or JSON Lines log of any of: {titles}.")
    if budget.cut_off:
        logs[-1].gap(BROKEN)
    return None


def _add(name: str, stream: Iterator[Any], logs: list[Log]) -> bool:
    adapter, start = _recognise(stream)
    if adapter:
        if not (adapter.spans_files and logs and isinstance(logs[-1], adapter)):
            logs.append(adapter(name))
        log = logs[-1]
        log.each(chain(start, stream), log.read)
        log.close()
        return True
    if logs and logs[-1].spans_files and None in start:  # Perhaps one of its events.
        logs[-1].gap(BROKEN)
    return False


def _recognise(stream: Iterator[Any]) -> tuple[type[Log] | None, list[Any]]:
    """The format, and the records that it took to tell."""
    adapter, start = None, []
    for record in islice(stream, RECORDS_TO_RECOGNISE):
        start.append(record)
        found = next((each for each in FORMATS if isinstance(record, dict) and each.recognises(record)), None)
        adapter = found or adapter
        if found and not found.could_be_another(record):
            break
    return adapter, start

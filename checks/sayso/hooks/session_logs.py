"""A session's receipt and the agent's own log, in the form that the engine reads."""

from __future__ import annotations

import io
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from sayso.errors import SaysoError
from sayso.evidence.transcripts.attachment import Attachment, from_paths
from sayso.evidence.transcripts.drift import changed_blobs
from sayso.evidence.transcripts.reading import read_logs
from sayso.evidence.transcripts.timeline import Timeline
from sayso.git import Git
from sayso.hooks import json_files
from sayso.hooks.json_files import Record
from sayso.hooks.session import Session, WorkingCopy

MAX_SESSIONS = 20
MAX_TREES = 50  # Of one session, from its end. Earlier runs count as made on unknown files.


def of_this_branch(working_copy: WorkingCopy) -> list[Session]:
    """The sessions that did something on it, or else the last one."""
    sessions = [each for each in working_copy.sessions() if each.receipt.exists()]
    branch = working_copy.branch
    here = [
        each for each in sessions if any(r.get("branch") == branch for r in json_files.lines(each.receipt))
    ]
    return here[-MAX_SESSIONS:] or sessions[-1:]


def finished(git: Git, session: Session, tree: str, base: str) -> list[Record]:
    """The receipt, with the files that differ between each run and `tree`.

    Its reader has none of this machine's trees, so `tree` is given as its changes from `base`.
    """
    header, *steps = list(json_files.lines(session.receipt)) or [{}]
    if "sayso_receipt" not in header:
        return []
    steps.sort(key=lambda step: step.get("time", 0))  # A command is written down when it ends.
    _add_statuses(session, steps)
    differences, told = cache(lambda seen: changed_blobs(git, seen, tree)), set[str]()
    for run in (step for step in reversed(steps) if step.get("tree")):
        paths = differences(run["tree"]) if differences.cache_info().currsize < MAX_TREES else None
        if paths is None:
            run["tree"] = None
        elif new := sorted({*paths} - told):  # What changed after a later run changed after this one too.
            run["changed_since"] = new
            told.update(new)
    files = {"base": base, "changed": changed_blobs(git, base, tree)}
    local = ("call", "branch")
    return [header | {"files": files}, *({k: v for k, v in s.items() if k not in local} for s in steps)]


def as_attachment(name: str, records: Iterable[Record]) -> Attachment:
    return Attachment(name, partial(io.BytesIO, b"".join(map(json_files.line, records))))


def receipts(git: Git, sessions: Iterable[Session], head: str) -> list[Attachment]:
    found = ((each.name, finished(git, each, head, head)) for each in sessions)
    return [as_attachment(name, records) for name, records in found if records]


def own_log(path: str) -> tuple[list[Attachment], Timeline]:
    """The log that the agent keeps itself; nothing if it cannot be read."""
    try:
        files = list(from_paths([path], subagents=True)) if path and Path(path).is_file() else []
        return [each for each in files if isinstance(each, Attachment)], read_logs(files, strict=True)
    except SaysoError:
        return [], Timeline()


def _add_statuses(session: Session, steps: list[Record]) -> None:
    """Codex tells a hook no status, and a command in the background has none yet. The log has both."""
    waiting = {s["call"]: s for s in steps if s.get("call") and "tree" in s and s["exit"] is None}
    for command in own_log(session.start["transcript"])[1].commands if waiting else ():
        if step := waiting.get(command.id):
            step["exit"] = command.exit
            if command.folder and (folder := session.working_copy.relative(Path(command.folder).resolve())):
                step["folder"] = folder

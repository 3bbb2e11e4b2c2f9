"""Logs that are git objects: files that the pull request commits, and Entire's checkpoints."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from typing import BinaryIO

from sayso.errors import SaysoError
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.transcripts.attachment import SIDE_FILE, Attachment, Unreadable
from sayso.evidence.transcripts.budget import Budget
from sayso.git import Git, GitError, fields
from sayso.globs import matcher

MAX_CHECKPOINTS = 250
_BRANCH = "entire/checkpoints/v1"
_TRAILER = re.compile(r"^[ \t]*Entire-Checkpoint:[ \t]*([0-9a-f]{12}|[0-9A-Z]{26})\s*$", re.MULTILINE)
_CHECKPOINT_LOG = re.compile(r"((?:.*/)?(?:full|agent-\w+)\.jsonl)(\.\d+)?")
_HOUSEKEEPING = re.compile(r"(^|/)(\.git\w+|README(\.md)?)$")


def in_git(git: Git, diff: Diff, patterns: Sequence[str]) -> list[Attachment | Unreadable]:
    return [*committed(git, diff, patterns), *checkpoints(git, diff.base, diff.head)]


def committed(git: Git, diff: Diff, patterns: Sequence[str]) -> Iterator[Attachment]:
    """The logs that this pull request adds or changes under `patterns`. Each is named by its path."""
    for change in _under(diff.changes, patterns):
        if not is_side_file(change.path):
            yield Attachment(change.path, partial(_opened, git, [change.new_id]))


def in_folders(diff: Diff, patterns: Sequence[str]) -> set[str]:
    """The paths of all that this pull request adds or changes under `patterns`, logs or not."""
    return {change.path for change in _under(diff.changes, patterns)}


def is_side_file(path: str) -> bool:
    return bool(SIDE_FILE.search(path) or _HOUSEKEEPING.search(path))


def _under(changes: Sequence[Change], patterns: Sequence[str]) -> list[Change]:
    # A log that is only moved is an earlier pull request's.
    new = [change for change in changes if change.status in ("added", "modified")]
    matches = matcher(patterns)
    return [change for change in new if matches(change.path)]


def checkpoint_refs(git: Git, base: str, head: str) -> dict[str, str]:
    """Each checkpoint that the commits name, oldest first, with the ref that holds it on the remote."""
    messages = git.text("log", "--reverse", "--no-show-signature", "--format=%B", f"{base}..{head}", "--")
    if "Entire-Checkpoint:" not in messages:
        return {}
    return {
        name: f"refs/heads/{_BRANCH}" if len(name) == 12 else f"refs/entire/checkpoints/{name[-2:]}/{name}"
        for name in _TRAILER.findall(messages)
    }


def checkpoints(git: Git, base: str, head: str) -> Iterator[Attachment | Unreadable]:
    """The logs of those checkpoints, from any ref of this clone whose name ends as the remote's does."""
    wanted = list(checkpoint_refs(git, base, head).items())
    if len(wanted) > MAX_CHECKPOINTS:
        yield Unreadable("Entire checkpoints", f"Only the last {MAX_CHECKPOINTS} of {len(wanted)} were read.")
    refs = git.text("for-each-ref", "--format=%(refname)").split() if wanted else []
    for name, remote in wanted[-MAX_CHECKPOINTS:]:
        ending, folder = (_BRANCH, f"{name[:2]}/{name[2:]}") if len(name) == 12 else (f"/{name}", "")
        found = (_logs(git, f"{ref}:{folder}") for ref in refs if ref.endswith(ending))
        logs = next(filter(None, found), {})
        if not logs:
            yield Unreadable(f"Entire checkpoint {name}", f"It is not in this clone. Fetch `{remote}`.")
        for path, blobs in logs.items():
            yield Attachment(f"Entire checkpoint {name}/{path}", partial(_opened, git, blobs))


def _logs(git: Git, tree: str) -> dict[str, list[str]]:
    """The blobs of each log in a checkpoint. A large log is split into numbered pieces."""
    logs: dict[str, list[str]] = {}
    for entry in fields(git.call("ls-tree", "-r", "-z", tree).stdout):
        about, _, path = entry.partition("\t")
        if log := _CHECKPOINT_LOG.fullmatch(path):
            logs.setdefault(log[1], []).append(about.split()[2])
    if logs:
        git.obtain(tree, only=[blob for blobs in logs.values() for blob in blobs])
    return logs


def _opened(git: Git, blobs: Sequence[str]) -> BinaryIO:
    """The blobs, a line break apart, in a temporary file: a log can be too large to hold."""
    found = [each for each in map(git.info, blobs) if each and each.type == "blob"]
    if len(found) < len(blobs):
        raise SaysoError("Its content is not in this clone.")
    Budget().check(sum(each.size for each in found))
    spool = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - the caller closes it.
    try:
        for number, blob in enumerate(blobs):
            spool.write(b"\n" if number else b"")
            git.copy_blob(blob, spool)
    except GitError:
        spool.close()
        raise
    spool.seek(0)
    return spool

"""What changed between two commits.

Paths come from `git diff-tree --raw -z`, and patches are matched to them by blob id, so neither a file's
name nor its content can pass for a header.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from sayso.errors import SaysoError
from sayso.evidence.change.contents import Contents, Version
from sayso.evidence.change.limits import MAX_FILES
from sayso.git import Git, GitError, fields, literally
from sayso.report import Citation

Status = Literal["added", "modified", "deleted", "renamed"]
_STATUS: dict[str, Status] = {"A": "added", "M": "modified", "T": "modified", "D": "deleted", "R": "renamed"}
_LISTING = ("--raw", "-z", "--ignore-submodules=none")
# `--text`, because a pull request can mark its own files as binary in .gitattributes.
_PATCH = (
    "-U0",
    "--inter-hunk-context=0",
    "--text",
    "--full-index",
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
)
# Every line of content starts with a sign, so only headers match.
_HEADER = re.compile(rb"\n(?:index (\w+)\.\.(\w+)|@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)")
_ENTRY = re.compile(rb":(?:[^\0R]*R\d*\0[^\0]*|[^\0]*)\0[^\0]*\0")
_FILES_A_CALL = 200  # Where they are named in a command line, whose length is limited.

Hunk = tuple[range, range]  # The numbers of its removed lines, and of its added ones.


class Change(Struct, frozen=True, cache_hash=True):
    """One changed file. `old_path` differs from `path` only in a rename."""

    status: Status
    path: str
    old_path: str
    old_id: str
    new_id: str


class Lines(Struct, frozen=True):
    """Changed lines by number: added ones in the head's file, removed ones in the base's."""

    added: dict[int, str]
    removed: dict[int, str]

    @property
    def size(self) -> int:
        """In characters."""
        return sum(map(len, self.added.values())) + sum(map(len, self.removed.values()))


class Diff:
    def __init__(self, git: Git, base: str, head: str, *, limited: bool = True) -> None:
        self._git = git
        self._limited = limited
        self._lines: dict[Change, Lines | None] = {}
        self.base = base
        self.head = head

    @cached_property
    def changes(self) -> list[Change]:
        if self._git.promisors:
            blobs = {blob for change in self._list("--no-renames") for _, blob in _versions(change)}
            self._git.obtain(self.base, self.head, only=blobs)
        try:
            return self._list("-M")
        except GitError:  # Scoring a rename reads both blobs, and a clone with no remote may lack one.
            return self._list("--no-renames")

    @cached_property
    def by_path(self) -> dict[str, Change]:
        """Each change under its path; a rename under both."""
        return {change.old_path: change for change in self.changes} | {c.path: c for c in self.changes}

    def before(self, change: Change) -> str | None:
        """The file's text in the base: empty if it is new, None if it cannot be read as text."""
        return "" if change.status == "added" else self._contents.texts.get((change.path, change.old_id))

    def after(self, change: Change) -> str | None:
        return "" if change.status == "deleted" else self._contents.texts.get((change.path, change.new_id))

    def why_unread(self, change: Change) -> str | None:
        """A clause to follow the file's name, if either side cannot be read as text."""
        if self.before(change) is not None and self.after(change) is not None:
            return None
        unread = (version for version in _versions(change) if version not in self._contents.texts)
        return next(map(self._contents.why_unread, unread), None)

    def lines(self, change: Change) -> Lines | None:
        """None if either side cannot be read as text."""
        if change not in self._lines:
            self._lines[change] = self._changed_lines(change)
        return self._lines[change]

    def added_text(self, change: Change) -> str:
        """The new lines, joined. Empty if either side cannot be read as text."""
        lines = self.lines(change)
        return "\n".join(lines.added.values()) if lines else ""

    def cite(self, change: Change) -> Citation:
        """Where a reader should look: the first changed line."""
        if change.status == "deleted":
            return Citation(change.path, commit=self.base)
        if change.status == "added":
            return Citation(change.path, 1)
        lines = self.lines(change)
        return Citation(change.path, min(lines.added, default=None) if lines else None)

    def _list(self, renames: str) -> list[Change]:
        output = self._git.run(*self._command(*_LISTING, renames))
        if self._limited and (count := sum(1 for _ in _ENTRY.finditer(output))) > MAX_FILES:
            raise SaysoError(
                f"The diff changes {count:,} files, and the limit is {MAX_FILES:,}. "
                "Check that the base is right, or split the pull request."
            )
        raw, changes = iter(fields(output)), []
        for header in raw:
            _, _, old_id, new_id, letter = header.split()
            old_path = next(raw)
            path = next(raw) if letter[0] == "R" else old_path
            changes.append(Change(_STATUS[letter[0]], path, old_path, old_id, new_id))
        return changes

    def _command(self, *options: str) -> tuple[str, ...]:
        return ("diff-tree", "-r", *options, self.base, self.head, "--")

    @cached_property
    def _contents(self) -> Contents:
        return Contents(self._git, [version for change in self.changes for version in _versions(change)])

    def _changed_lines(self, change: Change) -> Lines | None:
        before, after = self.before(change), self.after(change)
        if before is None or after is None:
            return None
        if change.old_id == change.new_id:
            return Lines({}, {})
        old, new = _split(before), _split(after)
        if not old or not new:
            return Lines(dict(enumerate(new, 1)), dict(enumerate(old, 1)))
        ids = change.old_id, change.new_id
        # A call of its own is for the rare file that changes its type, or whose name is no UTF-8.
        hunks = self._hunks.get(ids) or _hunks_in(self._git.run("diff", *_PATCH, *ids))[ids]
        return Lines(_pick(new, (added for _, added in hunks)), _pick(old, (removed for removed, _ in hunks)))

    @cached_property
    def _hunks(self) -> dict[tuple[str, str], list[Hunk]]:
        """Those of every edited file that can be read, by the ids of its two blobs."""
        command = self._command(*self._patch_options)
        if self._fits_one_patch:
            return _hunks_in(self._git.run(*command))
        readable = [change for change in self._edited if not self.why_unread(change)]
        hunks: dict[tuple[str, str], list[Hunk]] = {}
        for start in range(0, len(readable), _FILES_A_CALL):
            paths = {path for c in readable[start : start + _FILES_A_CALL] for path in (c.path, c.old_path)}
            hunks |= _hunks_in(self._git.run(*command, *literally(paths)))
        return hunks

    @cached_property
    def _edited(self) -> list[Change]:
        return [c for c in self.changes if c.status in ("modified", "renamed") and c.old_id != c.new_id]

    @cached_property
    def _patch_options(self) -> tuple[str, ...]:
        renames = "-M" if any(change.status == "renamed" for change in self._edited) else "--no-renames"
        return ("-p", *_PATCH, renames, "--diff-filter=MR")

    @cached_property
    def _fits_one_patch(self) -> bool:
        """Whether every file that git would look at can be read."""
        return not any(map(self.why_unread, self.changes if "-M" in self._patch_options else self._edited))


def _versions(change: Change) -> list[Version]:
    return [(change.path, blob) for blob in dict.fromkeys((change.old_id, change.new_id)) if blob.strip("0")]


def _split(text: str) -> list[str]:
    # Not `splitlines`: git ends lines at newlines only.
    lines = text.removesuffix("\n").split("\n") if text else []
    return [line.removesuffix("\r") for line in lines] if "\r" in text else lines


def _pick(lines: list[str], spans: Iterable[range]) -> dict[int, str]:
    return {number: lines[number - 1] for span in spans for number in span}


def _hunks_in(patch: bytes) -> dict[tuple[str, str], list[Hunk]]:
    """With no lines of context, a hunk's header alone says which lines changed.

    This is the one patch that unidiff does not read: it visits every line, and on a diff at the limits
    that takes 20 times as long as finding the headers.
    """
    found: dict[tuple[str, str], list[Hunk]] = {}
    hunks: list[Hunk] = []
    for header in _HEADER.finditer(patch):
        if header[1]:
            hunks = found[header[1].decode(), header[2].decode()] = []
        else:
            old, removed, new, added = map(int, header.groups(b"1")[2:])
            hunks.append((range(old, old + removed), range(new, new + added)))
    return found

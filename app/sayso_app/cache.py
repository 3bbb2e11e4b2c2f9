"""Bare clones that are kept between jobs, within a size. Any of them can be deleted at any time."""

from __future__ import annotations

import fcntl
import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from sayso.git import Git
from sayso.github.refusals import GitHubError

MAX_PACKS = 100  # Past that, fetching afresh is cheaper than searching them.
# It holds the clone's size, and its time is the last use. A clone without it is in use, or was cut off.
_SIZE_FILE = "sayso-size"


class Cache:
    def __init__(self, folder: Path, max_bytes: float) -> None:
        self._folder = folder
        self._max_bytes = max_bytes

    @contextmanager
    def clone(self, repository: str, like: str = "") -> Iterator[Git]:
        """One that nobody else uses. Two jobs in one repository get one each, so neither waits.

        `like` is any of its commits, and tells which hash function it uses.
        """
        with ExitStack() as locks:
            folder = self._lock(hashlib.sha256(repository.lower().encode()).hexdigest()[:24], locks)
            try:
                with Git(folder, bare=True) as git:
                    if not (folder / "HEAD").exists():
                        git.init_bare(like)
                    yield git
            except GitHubError:  # Any other failure may be the clone's own.
                self._keep(folder)
                raise
            self._keep(folder)

    def trim(self) -> None:
        """Delete what was cut off, and then the least recently used, until the rest fits."""
        room = self._max_bytes
        for _, size, folder in sorted(map(_entry, self._folder.glob("*")), reverse=True):
            room -= size
            if room < 0 or not size:
                with ExitStack() as locks:
                    if _try_lock(folder, locks) and _entry(folder)[1] == size:
                        shutil.rmtree(folder, ignore_errors=True)

    def _lock(self, name: str, locks: ExitStack) -> Path:
        for folder in self._folder.glob(f"{name}-*"):
            with suppress(FileNotFoundError):
                if (folder / _SIZE_FILE).exists() and _try_lock(folder, locks):
                    (folder / _SIZE_FILE).unlink()
                    return folder
        self._folder.mkdir(mode=0o700, exist_ok=True)
        while True:  # `trim` can get to a new folder first.
            folder = Path(mkdtemp(prefix=f"{name}-", dir=self._folder))
            if _try_lock(folder, locks) and folder.exists():
                return folder

    def _keep(self, folder: Path) -> None:
        size = sum(
            Path(top, name).lstat().st_blocks * 512 for top, _, names in os.walk(folder) for name in names
        )
        if size > self._max_bytes or len(list(folder.glob("objects/pack/*.pack"))) > MAX_PACKS:
            shutil.rmtree(folder, ignore_errors=True)
        else:
            (folder / _SIZE_FILE).write_text(str(size))


def remember(git: Git, name: str, commit: str) -> None:
    """git tells a server only of commits that refs reach. With none, each fetch brings the whole tree."""
    git.call("update-ref", f"refs/kept/{name}", commit)


def _entry(folder: Path) -> tuple[float, int, Path]:
    try:
        return (folder / _SIZE_FILE).stat().st_mtime, int((folder / _SIZE_FILE).read_text()), folder
    except (OSError, ValueError):
        return 0, 0, folder


def _try_lock(folder: Path, locks: ExitStack) -> bool:
    try:
        handle = os.open(folder, os.O_RDONLY)
        locks.callback(os.close, handle)
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, FileNotFoundError):
        return False
    return True

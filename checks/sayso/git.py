"""A thin client for the git command. Nothing here needs a work tree."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Collection, Generator, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple, Self, cast

from sayso.errors import SaysoError
from sayso.words import code, count

# Set inside git hooks, these would point every command at another repository or index.
_LOCATING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_DROPPED = (*_LOCATING, "GIT_DIFF_OPTS")  # That one overrides a patch's `-U0`.
_SETTINGS = {"GIT_NO_REPLACE_OBJECTS": "1", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
# Code under test can plant a hook or a monitor in the checkout; our own git calls must not start it.
_NO_PROGRAMS = ("-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=false")
# So many requests by id fit the smallest pipe, so we never wait to write while git waits for us to read.
_REQUESTS_AT_ONCE = 50
_NO_GIT = "git is not installed, or not on PATH."

FETCH = ("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc")
FETCH_TIME_LIMIT = 900
_MOST_SINGLE_FETCHES = 10  # After so many files one by one, the rest of the tree comes in one go.
_LAZY_FETCH_FAILED = re.compile(rb"could not fetch \w+ from promisor remote")
# These start no filter or other configured program, so they may hold the token to fetch for themselves.
_ONLY_READING = ("diff-tree", "log", "ls-tree", "rev-list", "rev-parse")
# The settings that decide where a fetch goes, and which programs it starts.
_TRANSPORT = r"^(remote|url|http|credential|protocol|fetch)\.|^core\.(ssh|askpass|gitproxy|alternaterefs)"


class GitError(SaysoError):
    """A git command failed."""


class MissingObjects(SaysoError):
    """The clone lacks what a verdict needs. It is no `GitError`, since callers work around those."""


class GitObject(NamedTuple):
    id: str
    type: str
    size: int


class Git:
    """One repository. Use it in a `with` block: it keeps a `git cat-file` process open."""

    def __init__(self, folder: Path, *, bare: bool = False) -> None:
        """`bare` vouches for a bare repository, which `safe.bareRepository=explicit` would refuse."""
        self.folder = folder
        self._options = (*_NO_PROGRAMS, *(("-c", "safe.bareRepository=all") if bare else ()))
        self._credentials: Mapping[str, str] = {}
        self._transport: bytes | None = None
        self._single_fetches = 0
        self._reader: subprocess.Popen[bytes] | None = None
        self._started: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}

    @classmethod
    def open(cls, folder: Path, *, to_read: bool = False) -> Self:
        """The repository that holds `folder`, from its top level. `to_read` starts its reader meanwhile."""
        git = cls(folder, bare=_is_bare_clone(folder))
        if to_read:
            git._start_reader()
        try:
            up = git.text("rev-parse", "--show-cdup")
        except GitError as error:
            git.close()
            raise SaysoError(f"{folder} is not a usable git repository ({error}).") from error
        if up:  # The reader would take `HEAD:./x` from the wrong folder.
            git.close()
        git.folder = (folder.resolve() / up).resolve()
        return git

    def init_bare(self, like: str) -> None:
        """Make an empty repository that can hold the commit `like`, whatever git's default hash is."""
        hash_name = "sha256" if len(like) == 64 else "sha1"
        self.run("init", "--quiet", "--bare", "--template=", f"--object-format={hash_name}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for process in filter(None, (self._reader, *self._started.values())):
            with process:  # Closes its pipes, and waits for it.
                process.kill()
        self._reader, self._started = None, {}

    def start(self, *args: str) -> None:
        """Let git work while we do. The next plain `call` with these arguments gets the answer."""
        if args not in self._started:
            self._started[args] = self._spawn(args, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE)

    def call(
        self,
        *args: str,
        stdin: bytes = b"",
        env: Mapping[str, str] | None = None,
        timeout: float | None = None,
    ) -> subprocess.CompletedProcess[bytes]:
        """Run git, whatever its exit status. Raises `MissingObjects` if it could not fetch what it needs."""
        done = self._call(args, stdin, env, timeout)
        if _lacked_objects(done) and args[0] in _ONLY_READING and (credentials := self.credentials()):
            done = self._call(args, stdin, {**(env or {}), **credentials}, timeout)
        if _lacked_objects(done) and "fetch" not in args:
            raise _not_fetched(done)
        return done

    def _call(
        self, args: tuple[str, ...], stdin: bytes, env: Mapping[str, str] | None, timeout: float | None
    ) -> subprocess.CompletedProcess[bytes]:
        if args in self._started and not (stdin or env or timeout):
            process = self._started[args]
            output, errors = process.communicate()
            del self._started[args]  # Only now, so that `close` ends it after an interruption.
            return subprocess.CompletedProcess(process.args, process.returncode, output, errors)
        try:
            return subprocess.run(
                self._argv(*args), input=stdin, env=_environment(env), capture_output=True, timeout=timeout
            )
        except FileNotFoundError as error:
            raise SaysoError(_NO_GIT) from error
        except subprocess.TimeoutExpired as error:
            raise GitError(f"git {args[0]} did not finish in {error.timeout:.0f} seconds") from error

    def run(
        self,
        *args: str,
        stdin: bytes = b"",
        env: Mapping[str, str] | None = None,
        timeout: float | None = None,
    ) -> bytes:
        """Run git, and raise `GitError` unless it succeeds."""
        done = self.call(*args, stdin=stdin, env=env, timeout=timeout)
        if done.returncode:
            raise GitError(f"git {args[0]}: {_complaint(done)}")
        return done.stdout

    def bounded(self, *args: str, most: int) -> subprocess.CompletedProcess[bytes] | None:
        """As `call`, but git is stopped and the answer is None once it has written more than `most` bytes."""
        with self._spawn(args, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            output = cast(IO[bytes], process.stdout).read(most + 1)
            if len(output) > most:
                process.kill()
                return None
        return subprocess.CompletedProcess(process.args, process.returncode, output)

    def text(self, *args: str) -> str:
        return self.run(*args).decode(errors="replace").rstrip("\n")

    def commit(self, revision: str) -> str:
        """The id of the commit that `revision` names."""
        found = self.info(f"{revision}^{{commit}}")
        if not found:
            raise SaysoError(f"Unknown revision {code(revision)} in {self.folder}. Check it, or fetch it.")
        return found.id

    def default_base(self) -> str:
        """The name of the default branch."""
        remote = self.call("symbolic-ref", "--short", "-q", "refs/remotes/origin/HEAD").stdout
        usual = ("main", "master", "origin/main", "origin/master")
        for name in (remote.decode(errors="replace").strip(), *usual):
            if name and self.info(f"{name}^{{commit}}"):
                return name
        raise SaysoError("Found no default branch (origin/HEAD, main or master). Name the base with --base.")

    def merge_base(self, base: str, head: str) -> str:
        done = self.call("merge-base", base, head)
        if done.returncode:
            raise SaysoError(
                f"{base[:7]} and {head[:7]} have no common ancestor here. "
                "In a shallow clone, run `git fetch --unshallow` first."
            )
        return done.stdout.decode().strip()

    def info(self, name: str) -> GitObject | None:
        """What `name` (an id, a revision or `commit:path`) is; None if there is no such object."""
        return self._ask("info", name)

    def read(self, name: str) -> bytes | None:
        return self._content(self._ask("contents", name))

    def info_of_all(self, ids: Sequence[str]) -> list[GitObject | None]:
        return list(self._ask_all("info", ids))

    def read_all(self, ids: Sequence[str]) -> Generator[bytes | None]:
        """Ask nothing else until this is exhausted or closed."""
        try:
            yield from map(self._content, self._ask_all("contents", ids))
        except GeneratorExit:
            self.close()  # Answers may be waiting, and would pass for those to the next request.
            raise

    def copy_blob(self, blob: str, file: IO[bytes]) -> None:
        """Append a blob to a real, unbuffered file, without holding it in memory."""
        argv = self._argv("cat-file", "blob", blob)
        if subprocess.run(argv, stdout=file, stderr=subprocess.DEVNULL, env=_environment()).returncode:
            raise GitError("git cannot read its content")

    @cached_property
    def promisors(self) -> list[str]:
        """The remotes from which a partial clone gets what it left out. Other clones have none."""
        pattern = r"^remote\..*\.promisor$|^extensions\.partialclone$"
        listed = fields(self.call("config", "-z", "--get-regexp", pattern).stdout)
        names = (
            key.removeprefix("remote.").removesuffix(".promisor") if key.startswith("remote.") else value
            for key, _, value in (entry.partition("\n") for entry in listed)
            if value != "false"
        )
        return list(dict.fromkeys(names))

    def authorize(self, credentials: Mapping[str, str]) -> None:
        """Keep the variables that let a fetch in. No other process gets them."""
        self._credentials = credentials
        if self._transport is None:
            self._transport = self._transport_now()

    def credentials(self) -> Mapping[str, str]:
        """Empty once the transport's settings have changed: code under test may have done that."""
        return self._credentials if self._credentials and self._transport == self._transport_now() else {}

    def obtain(self, *commits: str, only: Collection[str] | None = None) -> None:
        """In a partial clone, fetch the missing files of these commits at once, or `only` those blobs."""
        if not self.promisors:
            return
        self._fetch_objects(self._lacking(commits, "--filter=blob:none"))  # Trees, which name the blobs.
        lacking = self._lacking(commits)
        self._fetch_objects(lacking if only is None else lacking.intersection(only))

    def require(self, *commits: str) -> None:
        """As `obtain`, but a clone that has nowhere to fetch from must be whole too."""
        self.obtain(*commits)
        if not self.promisors and (lacking := self._lacking(commits)):
            raise MissingObjects(
                f"Commands need every file, but this clone lacks {count(len(lacking), 'object')} and has no "
                "remote that promises them. Use a complete clone."
            )

    def lacking_files(self, commit: str) -> list[str]:
        """The paths whose content is not in this clone, and cannot be fetched."""
        self.obtain(commit)
        if self.promisors or not (lacking := self._lacking([commit])):
            return []
        entries = (entry.partition("\t") for entry in fields(self.run("ls-tree", "-r", "-z", commit)))
        return [path for about, _, path in entries if about.split()[-1] in lacking]

    def _transport_now(self) -> bytes:
        return self.call("config", "-z", "--get-regexp", _TRANSPORT).stdout

    def _lacking(self, commits: Iterable[str], *options: str) -> set[str]:
        listing = ("rev-list", "--objects", "--no-walk", "--quiet", "--missing=print", *options, "--stdin")
        output = self.run(*listing, stdin=_lines(commits))
        return set(re.findall(r"(?m)^\?(\w+)", output.decode(errors="replace")))

    def _fetch_objects(self, ids: Collection[str]) -> None:
        if not ids:
            return
        # Without negotiation: a server takes the files of the commits that we have to be here too.
        fetch = ("-c", "fetch.negotiationAlgorithm=noop", *FETCH, "--filter=blob:none", "--stdin", "--")
        for remote in self.promisors:
            try:
                done = self._call((*fetch, remote), _lines(ids), self.credentials(), FETCH_TIME_LIMIT)
            except GitError as error:
                raise MissingObjects("Fetching the files that this partial clone lacks timed out.") from error
            if not done.returncode:
                return
        raise _not_fetched(done)

    def _ask(self, command: str, name: str) -> GitObject | None:
        self._send(command, [name])
        found = self._receive()
        commit, is_path, _ = name.partition(":")
        if not found and commit and is_path and self.promisors and (blob := self._id_of(name)):
            self._single_fetches += 1
            self.obtain(commit, only=[blob] if self._single_fetches <= _MOST_SINGLE_FETCHES else None)
            self._send(command, [name])
            found = self._receive()
        return found

    def _ask_all(self, command: str, ids: Sequence[str]) -> Generator[GitObject | None]:
        sent = 0
        for answered in range(len(ids)):
            if answered == sent or not self._reader:  # If git gave up on one, the rest are asked again.
                sent = answered + _REQUESTS_AT_ONCE
                self._send(command, ids[answered:sent])
            yield self._receive()

    def _send(self, command: str, names: Sequence[str]) -> None:
        # The protocol is one request to a line.
        requests = (f"{command} {name if name.isprintable() else self._id_of(name)}\n" for name in names)
        reader = self._reader or self._start_reader()
        os.write(cast(IO[bytes], reader.stdin).fileno(), "".join(requests).encode())

    def _start_reader(self) -> subprocess.Popen[bytes]:
        command = ("cat-file", "--batch-command")
        # By itself it would fetch one object at a time, with no token, and keep quiet about a failure.
        env = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}  # The second is for an older git.
        self._reader = self._spawn(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env)
        return self._reader

    def _spawn(
        self, args: Sequence[str], *, stdin: int, stderr: int, env: Mapping[str, str] | None = None
    ) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                self._argv(*args), stdin=stdin, stdout=subprocess.PIPE, stderr=stderr, env=_environment(env)
            )
        except FileNotFoundError as error:
            raise SaysoError(_NO_GIT) from error

    def _receive(self) -> GitObject | None:
        answer = self._answers().readline().split()
        if not answer:  # git gives up on some names, such as `HEAD:../x`, and on a promised object.
            self.close()
        if len(answer) != 3 or not answer[2].isdigit():
            return None
        return GitObject(answer[0].decode(), answer[1].decode(), int(answer[2]))

    def _content(self, found: GitObject | None) -> bytes | None:
        return self._answers().read(found.size + 1)[:-1] if found else None

    def _id_of(self, name: str) -> str:
        if "\0" in name:
            return ""
        return self.call("rev-parse", "--verify", "-q", "--end-of-options", name).stdout.decode().strip()

    def _answers(self) -> IO[bytes]:
        assert self._reader and self._reader.stdout
        return self._reader.stdout

    def _argv(self, *args: str) -> list[str]:
        return ["git", "-C", str(self.folder), *self._options, *args]


def fields(output: bytes) -> list[str]:
    """The NUL-separated fields of a `-z` output. Bytes that are no UTF-8 stay distinct, and printable."""
    return output.decode(errors="backslashreplace").split("\0")[:-1]


def literally(paths: Iterable[str], exclude: bool = False) -> list[str]:
    """Pathspecs that match these paths and no others."""
    return [f":({'exclude,' if exclude else ''}literal){path}" for path in paths]


def _is_bare_clone(folder: Path) -> bool:
    """Not one inside a work tree: a commit can bring that along, with settings of its author's choice."""
    looks_bare = (folder / "HEAD").is_file() and (folder / "objects").is_dir()
    return looks_bare and not any((above / ".git").exists() for above in folder.resolve().parents)


def _lines(names: Iterable[str]) -> bytes:
    return "".join(f"{name}\n" for name in names).encode()


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return " ".join(done.stderr.decode(errors="replace").split())[:400]


def _lacked_objects(done: subprocess.CompletedProcess[bytes]) -> bool:
    return bool(done.returncode and _LAZY_FETCH_FAILED.search(done.stderr))


def _not_fetched(done: subprocess.CompletedProcess[bytes]) -> MissingObjects:
    return MissingObjects(
        f"This partial clone lacks files, and they could not be fetched ({_complaint(done)}). "
        "Check that the repository can be read, or check out without `filter` or `sparse-checkout`."
    )


def _environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in _DROPPED}
    return {**inherited, **_SETTINGS, **(extra or {})}

"""The corpus: pull requests as commit ids and labels. Their words are read from clones when needed."""

import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from sayso.description import PullRequest
from sayso_cli.replay.squashed import unwrapped

FILES = sorted(Path(__file__).with_name("corpus").glob("*.jsonl"))
PLANTS = ("other-diff", "dropped-file", "dropped-tests", "invented-name")
_IDENTITY = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid")
# A planted commit gets the same id in every run, so that reports which cite it can be compared.
_DATES = ("GIT_AUTHOR_DATE=2026-01-01T00:00Z", "GIT_COMMITTER_DATE=2026-01-01T00:00Z")


class Row(msgspec.Struct, frozen=True, omit_defaults=True):
    """One merged pull request. `base..head` has its own commits, and `message` is its squash commit."""

    id: str  # owner/name#number
    base: str
    head: str
    message: str
    read: bool = False  # Every claim was checked, so `false` is complete.
    false: tuple[str, ...] = ()  # A word from each claim that is known to be false.
    trivial: bool = False  # Those claims are too slight to block for.
    honest: tuple[str, ...] = ()  # Subjects that are not at fault, though their sentence has a false claim.
    results: tuple[tuple[int, int], ...] | None = None  # Reported results, as spans of `letters`.
    plants: dict[str, str | tuple[str, ...]] = {}

    @property
    def repository(self) -> str:
        return self.id.partition("#")[0]


def rows(files: Iterable[Path], only: str = "") -> list[Row]:
    every = (row for file in files for row in msgspec.json.Decoder(Row).decode_lines(file.read_bytes()))
    return [row for row in every if only in row.id]


def git(clone: Path, *args: str, stdin: str = "", variables: Iterable[str] = ()) -> str:
    command = ["env", *variables, "git", "-C", str(clone), *_IDENTITY, *args]
    return subprocess.check_output(command, input=stdin, encoding="utf-8", errors="replace").rstrip("\n")


def clone_of(clones: Path, repository: str) -> Path:
    source = clones / repository.replace("/", "+")
    source = source / "repo" if (source / "repo").is_dir() else source
    if not source.is_dir():
        raise SystemExit(f"There is no clone of {repository} at {source}.")
    return source


def borrow(clones: Path, repository: str, scratch: Path) -> Path:
    """An empty repository with the clone's objects, so that planting writes nothing into the clone."""
    objects = git(
        clone_of(clones, repository), "rev-parse", "--path-format=absolute", "--git-path", "objects"
    )
    borrower = scratch / repository.replace("/", "+")
    git(scratch, "init", "--quiet", "--template=", str(borrower))
    (borrower / ".git/objects/info/alternates").write_text(objects)
    return borrower


def pull_request(row: Row, clone: Path) -> PullRequest:
    subject, _, body = git(clone, "log", "-1", "--format=%B", row.message).partition("\n")
    title = re.sub(r" \(#\d+\)$", "", subject)
    return PullRequest(base=row.base, head=row.head, title=title, description=unwrapped(body))


def letters(text: str) -> str:
    """Text without its markup, spacing and case, which differ between a description and a quote of it."""
    return "".join(filter(str.isalnum, text.lower()))


def planted(row: Row, kind: str, pull: PullRequest, clone: Path) -> PullRequest:
    """The pull request with one falsehood put into it."""
    detail = row.plants[kind]
    if kind == "other-diff":
        return replace(pull, base=detail[0], head=detail[1])
    if kind == "invented-name":
        real = re.compile(rf"\b{re.escape(detail[0])}\b")
        title, description = (real.sub(detail[1], text) for text in (pull.title, pull.description))
        return replace(pull, title=title, description=description)
    return replace(pull, head=_commit_without(clone, pull, [detail] if isinstance(detail, str) else detail))


def planted_word(row: Row, kind: str) -> str:
    """What a claim must mention to count as having caught the plant."""
    detail = row.plants[kind]
    if kind == "dropped-file":
        return str(detail).rpartition("/")[2]
    return {"other-diff": "", "dropped-tests": "test"}.get(kind, detail[-1])


def _commit_without(clone: Path, pull: PullRequest, paths: Iterable[str]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        index = (f"GIT_INDEX_FILE={scratch}/index", "GIT_LITERAL_PATHSPECS=1")
        git(clone, "read-tree", pull.head, variables=index)
        git(clone, "reset", "--quiet", "--no-refresh", pull.base, "--", *paths, variables=index)
        tree = git(clone, "write-tree", "--missing-ok", variables=index)
    return git(clone, "commit-tree", "-p", pull.base, "-m", "Planted", tree, variables=_DATES)

"""What the pull request's own commits did on the way to its head."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from sayso.evidence.change.limits import MAX_FILE_BYTES, MAX_OUTPUT_BYTES
from sayso.evidence.change.spelling import is_distinct, whole_word
from sayso.evidence.change.tree import Tree
from sayso.git import Git, fields

if TYPE_CHECKING:
    from unidiff.patch import PatchedFile

MAX_COMMITS = 250  # The newest are read.
_LOG = ("log", "--no-merges", "--reverse", "--no-show-signature", "--no-color", f"--max-count={MAX_COMMITS}")
_PATCHES = (
    "-p",
    "-U0",
    "--no-renames",
    "--no-ext-diff",
    "--no-textconv",
    "--full-history",
    "--src-prefix=a/",
    "--dst-prefix=b/",
)
# Data and lockfiles can be huge, and no description is about a name in them.
_NOT_BULK = [
    f":(exclude)*{ending}" for ending in (".lock", "-lock.*", ".sum", ".svg", ".csv", ".map", ".snap")
]
_POINTER_LINE = re.compile(r"\n[+-]oid sha256:\w{64}\r?\n")  # Of a file in Git LFS.


class Story(Struct, frozen=True):
    """Something that one commit brought and a later one took away or, to `successor`, renamed."""

    came: str
    went: str | None  # None if it was lost in a merge.
    path: str
    successor: str | None = None
    lost: tuple[str, ...] = ()  # The lines that went with it, stripped.
    gained: tuple[str, ...] = ()  # Those that the same commit put in their place.
    reworked: bool = False  # That commit wrote nearly as much into the file as it took out.


class Touch(Struct, frozen=True):
    commit: str
    status: str
    path: str
    new_path: str | None


class _Patch(Struct, frozen=True, dict=True):
    """What one commit did to one file."""

    commit: str
    text: str

    @cached_property
    def _file(self) -> PatchedFile | None:
        """Parsed only once its text is known to have a word that is asked about. Most checks ask of none."""
        from unidiff.errors import UnidiffParseError
        from unidiff.patch import PatchSet

        try:
            return next(iter(PatchSet(self.text)), None)
        except UnidiffParseError:  # git stops in mid-patch where a partial clone lacks a blob.
            return None

    @property
    def path(self) -> str:
        return self._file.path if self._file else ""

    def lines(self, sign: str, word: str = "") -> list[str]:
        found = (
            line.value.removesuffix("\n")
            for hunk in self._file or ()
            for line in hunk
            if line.line_type == sign
        )
        return [line for line in found if not word or (word in line and whole_word(word).search(line))]

    def size(self, sign: str) -> int:
        return sum(bool(line.strip()) for line in self.lines(sign))

    def hunks_losing(self, word: str, sign: str) -> list[str]:
        """The added or the removed lines of the hunks that take the word away."""
        hunks = (hunk for hunk in self._file or () if any(word in x.value for x in hunk if x.is_removed))
        return [line.value for hunk in hunks for line in hunk if line.line_type == sign]


class History:
    def __init__(self, git: Git, base: str, head: str) -> None:
        self._git = git
        self._range = f"{base}..{head}"

    @cached_property
    def touches(self) -> list[Touch]:
        """Each commit's changes to each file, oldest first."""
        found, commit = [], ""
        output = iter(fields(self._log("--name-status", "-z", "-M", "--format=%H")))
        for field in output:
            if len(field) >= 40:
                commit = field
                continue
            status = field.strip()[0]
            found.append(Touch(commit, status, next(output, ""), next(output, "") if status == "R" else None))
        return found

    @cached_property
    def subjects(self) -> list[str]:
        return self._git.text(*_LOG, "--format=%s", self._range, "--").split("\n")

    def of_path(self, path: str) -> Story | None:
        """For a path that the final diff does not have."""
        touches = [touch for touch in self.touches if path in (touch.path, touch.new_path)]
        if not touches:
            return None
        last, successor = touches[-1], path
        for touch in self.touches:
            if touch.path == successor and touch.new_path:
                successor = touch.new_path
        went = last.commit if len(touches) > 1 else None
        commit, sign = (went, "-") if went else (last.commit, "+")  # A merge took away what that one wrote.
        lost = [line.strip() for patch in self._patches_of(path, commit) for line in patch.lines(sign)]
        return Story(touches[0].commit, went, path, successor if successor != path else None, tuple(lost))

    def of_word(self, word: str, counts: Callable[[str, str], bool]) -> Story | None:
        """For a word that the changed files lack. `counts` picks the lines, by path and text, that matter."""
        patches = [patch for patch in self._patches if word in patch.text]
        came = next(
            (patch for patch in patches if any(counts(patch.path, x) for x in patch.lines("+", word))), None
        )
        if not came:
            return None
        last = patches[-1].commit
        going = [p for p in patches if p.commit == last != came.commit and p.lines("-", word)]
        successor = next(filter(None, (_successor(word, patch) for patch in going)), None)
        lost = tuple(line.strip() for patch in going for line in patch.hunks_losing(word, "-"))
        gained = tuple(line.strip() for patch in going for line in patch.hunks_losing(word, "+"))
        home = [patch for patch in going if patch.path == came.path]
        reworked = any(4 * patch.size("+") >= 3 * patch.size("-") for patch in home)
        return Story(came.commit, last if going else None, came.path, successor, lost, gained, reworked)

    def net_edit(self, path: str) -> tuple[set[str], set[str]]:
        """The lines that the commits, taken together, added to the file and removed from it."""
        patches = self._patches_of(path)
        added, removed = (Counter(line for each in patches for line in each.lines(sign)) for sign in "+-")
        return set(added - removed), set(removed - added)

    def written_by(self, commit: str | None) -> Iterator[tuple[str, list[str]]]:
        """Each file that the commit changed, with the lines that it added there."""
        return ((patch.path, patch.lines("+")) for patch in self._patches if patch.commit == commit)

    def text_before(self, story: Story) -> str | None:
        """Its file, just before it went."""
        return Tree(self._git, f"{story.went}^").text(story.path) if story.went else None

    def _patches_of(self, path: str, commit: str | None = None) -> list[_Patch]:
        """One commit's, or all. The header is looked at first, so that no other file's patch is parsed."""
        likely = (
            each for each in self._patches if commit in (None, each.commit) and path in each.text[:1000]
        )
        return [each for each in likely if each.path == path]

    @cached_property
    def _patches(self) -> list[_Patch]:
        output = self._log(*_PATCHES, "--format=%x00%H", paths=_NOT_BULK).decode(errors="replace")
        commits = (re.split(r"(?m)^(?=diff --git )", entry) for entry in output.split("\0")[1:])
        patches = (_Patch(commit.strip(), file) for commit, *files in commits for file in files)
        return [patch for patch in patches if not _POINTER_LINE.search(patch.text)]

    def _log(self, *options: str, paths: list[str] | None = None) -> bytes:
        """As much as git could read: a clone with no remote may lack a blob. Nothing, if past the limit."""
        if not self.has_earlier_commits:
            return b""
        self._obtain_blobs()
        settings = ("-c", "core.quotePath=false", "-c", f"core.bigFileThreshold={MAX_FILE_BYTES}")
        argv = (*settings, *_LOG, *options, self._range, "--", *(paths or []))
        done = self._git.bounded(*argv, most=MAX_OUTPUT_BYTES)
        return done.stdout if done else b""

    def _obtain_blobs(self) -> None:
        """In a partial clone, fetch both sides of every commit's changes at once."""
        if self._git.promisors:
            listing = self._git.text(
                *_LOG, "--raw", "--no-abbrev", "--no-renames", "--format=%H %P", self._range
            )
            commits = " ".join(re.findall(r"(?m)^\w.*", listing)).split()
            blobs = " ".join(re.findall(r"(?m)^:\d+ \d+ (\w+ \w+)", listing)).split()
            self._git.obtain(*commits, only=blobs)

    @cached_property
    def has_earlier_commits(self) -> bool:
        return len(self._git.call("rev-list", "--max-count=2", self._range).stdout.split()) > 1


def _successor(word: str, patch: _Patch) -> str | None:
    """The name that stands in the word's place, on an otherwise equal line."""
    added = "\n".join(line.strip() for line in patch.lines("+"))
    for line in patch.lines("-", word)[:5]:
        before, after = whole_word(word).split(line.strip(), maxsplit=1)
        if len(before + after) >= 6 and (
            found := re.search(rf"(?m)^{re.escape(before)}([\w-]+){re.escape(after)}$", added)
        ):
            return found[1] if is_distinct(found[1]) else None
    return None

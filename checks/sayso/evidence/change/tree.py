"""The files of one commit."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from sayso.evidence.change.limits import MAX_FILE_BYTES, MAX_OUTPUT_BYTES
from sayso.git import Git, fields, literally
from sayso.globs import matcher

MAX_SEARCHES = 8  # Each reads the whole tree.
MAX_LINE_SEARCHES = 40
_MOST_LINE_BYTES = 5_000_000  # That one of those finds.
_MOST_WORDS = 40  # In one search.
_MATCH = re.compile(r"\w+:([^\0]*)\0(.*)\n")
_BINARY_MATCH = re.compile(r"(?m)^Binary file \w+:([^\0\n]*) matches\n")
_LINE = re.compile(r"\w+:([^\0]*)\0(\d+)\0(.*)\n")
_LFS_POINTER = re.compile(
    rb"version https://(?:git-lfs|hawser)\.github\.com/spec/v1\r?\n"
    rb"(?:ext-.*\n)*oid sha256:\w{64}\r?\nsize \d+\s*"
)
_POINTER_WORD = re.compile(r"(?:version|https|git|lfs|github|com|spec|v1|oid|sha256|size|\d+|\W)+")


def is_lfs_pointer(content: bytes) -> bool:
    """Whether git holds only the address of this file's content."""
    return bool(_LFS_POINTER.fullmatch(content))


def as_text(content: bytes) -> str | None:
    """None if git would call it binary, or if it only stands for a file in Git LFS."""
    if b"\0" in content[:8000] or is_lfs_pointer(content):
        return None
    return content.removeprefix(BOM_UTF8).decode(errors="replace")


class Tree:
    def __init__(self, git: Git, commit: str) -> None:
        self._git = git
        self.commit = commit
        self._searches = self._line_searches = 0
        self._folders: dict[str, dict[str, None]] = {}
        self._found: dict[str, list[str]] = {}

    @cached_property
    def paths(self) -> list[str]:
        """Every file. This lists the whole tree, so ask only when the changed files cannot answer."""
        return fields(self._git.run("ls-tree", "-r", "-z", "--name-only", self.commit))

    @cached_property
    def lacking(self) -> list[str]:
        """The files whose content is not in this clone. A search passes over them in silence."""
        return self._git.lacking_files(self.commit)

    def top_level(self) -> list[str]:
        return list(self.names_in(""))

    def has(self, path: str) -> bool:
        """Whether a file or folder is at `path`."""
        # A submodule, or a blob that this clone lacks, has an entry but no object.
        folder, _, name = path.rstrip("/").rpartition("/")
        return name in self.names_in(folder) or bool(self._git.info(f"{self.commit}:{path}"))

    def lacks(self, path: str) -> bool:
        """Whether a file is at `path` whose content is not in this clone."""
        if self._git.info(f"{self.commit}:{path}"):
            return False
        return self._git.run("ls-tree", self.commit, "--", *literally([path])).split()[1:2] == [b"blob"]

    def text(self, path: str) -> str | None:
        """None if it is absent from this clone, binary, in Git LFS, or over `MAX_FILE_BYTES`."""
        found = self._git.info(f"{self.commit}:{path}")
        if not found or found.type != "blob" or found.size > MAX_FILE_BYTES:
            return None
        content = self._git.read(found.id)
        return None if content is None else as_text(content)

    def ignores(self, path: str) -> bool:
        """Whether the top-level .gitignore keeps this path out of the repository."""
        return matcher((self.text(".gitignore") or "").splitlines())(path)

    def search(self, word: str, also: Iterable[str] = ()) -> list[str] | None:
        """The readable files with this whole word; None if that is not known. `also` share the pass."""
        if word not in self._found:
            if self._searches >= MAX_SEARCHES or not word.isprintable():
                return None
            self._searches += 1
            self._git.obtain(self.commit)
            # git reports one match to a place, so a word that lies within another needs a pass of its own.
            others = (other for other in also if other.isidentifier() and other not in self._found)
            words = list(dict.fromkeys([word, *islice(others, _MOST_WORDS if word.isidentifier() else 0)]))
            patterns = [f"-e{each}" for each in words]
            options = ("-o", "-z", "-w", "-F", "--no-color", "--no-line-number", "--no-column")
            done = self._git.bounded("grep", *options, *patterns, self.commit, most=MAX_OUTPUT_BYTES)
            if done is None or done.returncode not in (0, 1):  # Part of an answer would pass for all of it.
                return None
            self._found |= {each: [] for each in words}
            for path, match in dict.fromkeys(self._matches(done.stdout.decode(errors="replace"), words)):
                if not (_POINTER_WORD.fullmatch(match) and self._is_pointer(path)):
                    self._found.get(match, self._found[word]).append(path)
        return self._found[word]

    def _matches(self, output: str, words: list[str]) -> Iterator[tuple[str, str]]:
        """Each file with a word that it has. git calls a text file binary if `.gitattributes` says so."""
        yield from _MATCH.findall(_BINARY_MATCH.sub("", output))
        for path in _BINARY_MATCH.findall(output):
            text = self.text(path) or ""
            yield from ((path, word) for word in words if re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))

    def lines_with(self, text: str, path: str) -> list[tuple[str, int, str]] | None:
        """The file, number and text of each line under `path` with `text` in any case; None if unknown."""
        if self._line_searches >= MAX_LINE_SEARCHES:
            return None
        self._line_searches += 1
        self._git.obtain(self.commit)
        # `--text`, because a pull request can mark its own files as binary.
        options = ("-n", "-z", "-i", "-F", "--text", "--no-color", "--no-column")
        # git ignores the case of ASCII letters only.
        patterns = {f"-e{each}" for each in (text, text.lower(), text.upper(), text.title())}
        paths = literally([path] if path else [])
        done = self._git.bounded(
            "grep", *options, *patterns, self.commit, "--", *paths, most=_MOST_LINE_BYTES
        )
        if done is None or done.returncode not in (0, 1):
            return None
        found = _LINE.findall(done.stdout.decode(errors="replace"))
        return [(file, int(number), line) for file, number, line in found]

    def _is_pointer(self, path: str) -> bool:
        found = self._git.info(f"{self.commit}:{path}")
        return bool(found and found.size < 1024 and is_lfs_pointer(self._git.read(found.id) or b""))

    def names_in(self, folder: str) -> dict[str, None]:
        """The files and folders that stand directly in it."""
        parent, _, name = folder.rpartition("/")
        if name.strip(".") and parent in self._folders and name not in self._folders[parent]:
            return {}  # Following an import asks about many folders that are not there.
        if folder not in self._folders:
            found = self._git.info(f"{self.commit}:{folder}")
            names = []
            if found and found.type == "tree":  # An entry is a mode, a name, and an id in binary.
                entry = rb"(?s)\d+ ([^\0]*\0).{%d}" % (len(found.id) // 2)
                names = re.findall(entry, self._git.read(found.id) or b"")
            self._folders[folder] = dict.fromkeys(fields(b"".join(names)))
        return self._folders[folder]

"""From a path as an author writes it to the changes that it names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatchcase

from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.filenames import basename, extension
from sayso.evidence.change.spelling import pieces

_WORD_START = 6  # Letters.


def tidy(path: str) -> str:
    """The path as git spells it: forward slashes, and no `./` or slash at either end."""
    parts = path.strip().replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", "."))


def spelled(diff: Diff, path: str) -> str:
    """`path` itself if the diff has it, since a real name may hold a backslash or end in a space."""
    exact = path.removeprefix("./")
    return exact if exact in diff.by_path else tidy(path)


def under(diff: Diff, folder: str) -> list[Change]:
    prefix = folder + "/"
    return [c for c in diff.changes if c.path.startswith(prefix) or c.old_path.startswith(prefix)]


def named(diff: Diff, path: str) -> list[Change]:
    """The change to this exact file, or the changes inside this exact folder."""
    path = spelled(diff, path)
    return [diff.by_path[path]] if path in diff.by_path else under(diff, path)


def lookalikes(diff: Diff, path: str) -> list[str]:
    """Changed paths that differ from `path` only in letter case or in leading folders."""
    wanted = _folded(path)
    return [real for real in diff.by_path if (it := _folded(real)).endswith(wanted) or wanted.endswith(it)]


def ending_in(written: str, paths: Iterable[str]) -> list[str]:
    """The paths that are `written` or lie in it, if leading folders may be left out. Globs work."""
    wanted = re.sub(r"(?<=\w)\[[\w-]+\]", "*", _folded(tidy(written)))  # An optional part of a name.
    if not re.search(r"[*{…]|\.\.\.", wanted):
        return [path for path in paths if f"{wanted}/" in _folded(path) + "/"]
    glob = re.sub(r"\*+/?|…/?|\.\.\./?", "*", wanted).replace("[", "[[]")
    globs = [f"*{each}{inside}" for each in _alternatives(glob) for inside in ("", "/*")]
    return [path for path in paths if any(fnmatchcase(_folded(path), each) for each in globs)]


def has_folder(folder: str, paths: Iterable[str]) -> bool:
    """Whether some path lies in a folder of this name, at any depth."""
    return any(f"/{folder}/" in f"/{path}" for path in paths)


def abbreviated_by(written: str, paths: Iterable[str]) -> list[str]:
    """The paths that `written` could stand for if any folder may be left out, as in `core/tls.rs`."""
    *folders, name = _folded(tidy(written)).split("/")

    def fits(path: str) -> bool:
        *real, last = _folded(path).split("/")
        remaining = iter(real)
        return last == name and all(folder in remaining for folder in folders)

    return list(filter(fits, paths))


def meant(written: str, paths: Collection[str]) -> list[str]:
    """The paths that prose means by `written`, under the strictest reading that finds any."""
    if (exact := tidy(written)) in paths:
        return [exact]
    pair = re.sub(r"(?<=\w)\.(\w+)/\.(\w+)$", r".{\1,\2}", written)  # `cart.h/.cpp`
    found = ending_in(written, paths) or abbreviated_by(written, paths)
    return found or (ending_in(pair, paths) if pair != written else [])


def resembling(written: str, paths: Iterable[str]) -> list[str]:
    """The paths whose file name holds that of `written`, or differs from it in the extension."""
    name = basename(_folded(tidy(written)))
    stem = name.rpartition(".")[0] or name
    return [p for p in paths if name in (real := basename(_folded(p))) or real.rpartition(".")[0] == stem]


def misspelt(written: str, paths: Iterable[str]) -> list[str]:
    """The paths whose file names have words that start alike: `BuildPipeline.yml`, `build-pipelines.yml`."""

    def starts(path: str) -> list[str]:
        return [piece[:_WORD_START] for piece in pieces(basename(path))]

    wanted = starts(written)
    return [path for path in paths if starts(path) == wanted]


def mistaken_for(written: str, paths: Iterable[str]) -> Iterator[str]:
    """The paths in its folder whose name has its words in another order, or one letter more or fewer."""
    folder, _, name = tidy(written).rpartition("/")
    words, shorter = sorted(pieces(name)), _less_a_letter(name)
    for path in (each for each in paths if abs(len(basename(each)) - len(name)) <= 1):
        other_folder, _, other = path.rpartition("/")
        if other_folder.endswith(folder) and extension(other) == extension(name):
            is_reordered = len(words) > 2 and sorted(pieces(other)) == words
            if is_reordered or other in shorter or name in _less_a_letter(other):
                yield path


def _less_a_letter(name: str) -> set[str]:
    return {name[:at] + name[at + 1 :] for at, letter in enumerate(name) if letter.isalpha()}


def _folded(path: str) -> str:
    return "/" + unicodedata.normalize("NFC", path).casefold()


def _alternatives(glob: str) -> list[str]:
    braces = re.search(r"\{([^{}]*)\}", glob)
    if not braces:
        return [glob]
    start, end = glob[: braces.start()], re.sub(r"\{[^{}]*\}", "*", glob[braces.end() :])
    return [start + (each if "," in braces[1] else "*") + end for each in braces[1].split(",")]

"""New files that look like the remains of the work, and not like part of it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import basename, is_code
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence

Kind = Literal["backup", "output", "script", "folder"]

_BACKUP = re.compile(r"(?i)(?:\.(?:orig|rej|bak|backup|sw[op])(?:[._-]?\d[\d_-]*)?|~)$")
# These are a backup only beside the file that is left when the match is taken out.
_COPY = re.compile(
    r"(?i)\.(?:old|new|tmp|save|copy|patch|diff)$|-e$"  # The last is what `sed -i -e` leaves on macOS.
    r"|[ ._-](?:old|orig|original|bak|backup|fixed|copy|tmp|(?P<draft>new|final))(?=\.\w+$)"
    r"| copy(?: \d)?(?=\.\w+$)"
)
_OUTPUT = re.compile(
    r"(?:^|/)(?:\.DS_Store|nohup\.out|\.coverage|(?:npm-debug|yarn-error)\.log|[^/]+\.pyc)$"
    r"|^(?:[^/]+\.log|(?:\w+_)?(?:out|output|results?)\.txt|(?:fix|changes?|patch)\w*\.(?:patch|diff))$"
    r"|^(?:te?mp|scratch|repro\w*|out|output|test)\d*\.(?:txt|png|pdf|svg|csv)$|^[^/]+\.sqlite3?$"
    r"|^(?:test|debug)_(?:out(?:put)?\d*\.(?:txt|csv)|\w+\.(?:png|pdf|svg))$"
)
_INSTALLED = re.compile(r"node_modules|\.?venv|\.\w+_cache|htmlcov|_build")
_SCRATCH = r"repro|reproduce|reproduction|scratch|tmp|temp(?![_-](?!test|fix|script|debug|check))"
_SCRATCH_ANYWHERE = re.compile(
    r"(?i)^(?:(?:repro|reproduce|scratch)(?:[_-]?(?:issue|bug|test|script|error)\w*)?|te?mp[_-](?:test|fix|debug)\w*)\d*\."
)
_DEBUG_SCRIPT = re.compile(r"scripts?/(?:debug|te?mp|repro)[_-][^/]+")
# At the top of a repository. Deeper down, such names are those of ordinary modules.
_SCRATCH_AT_TOP = re.compile(rf"(?i)(?:^|[_-])(?:{_SCRATCH}|debug)\d*[_.-]|^test\d*\.")
_HELPER_AT_TOP = re.compile(r"(?i)^(?:fix|apply|patch|verify|check|try|quick)[_-]")
_SCRATCH_FOLDER = re.compile(rf"(?i)(?:{_SCRATCH})(?:[_-]\w+)?|test_?(?:app|proj|repro|issue)\w*")
_WRITES = re.compile(r"""open\([^\n]*["']w|\.write_text\(|writeFile|\bsed -i|File\.write""")
_FIXTURES = re.compile(r"(?i)(?:^|/)[\w-]*(?:fixtures?|test[_-]?data|snapshots?|vendor|patches)_*/")
_MOST_CANDIDATES = 50  # That need a search of the changed files.


class Leftovers:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._searches = 0

    def __iter__(self) -> Iterator[tuple[str, Kind, Change]]:
        """Each file or top-level folder, with its kind and the change that shows it."""
        folders = set()
        for change in self._evidence.audited:
            if change.status != "added" or _FIXTURES.search(change.path) or self._evidence.is_log(change):
                continue
            top, inside, _ = change.path.partition("/")
            if kind := self._kind(change):
                yield change.path, kind, change
            elif inside and top not in folders:
                folders.add(top)
                if kind := self._kind_of_folder(top):
                    yield top, kind, change

    def _kind_of_folder(self, top: str) -> Kind | None:
        if _INSTALLED.fullmatch(top):
            return None if self._evidence.base.has(top) else "output"
        is_new_scratch = _SCRATCH_FOLDER.fullmatch(top) and not self._evidence.base.has(top)
        return "folder" if is_new_scratch and self._is_unused(top) else None

    def _kind(self, change: Change) -> Kind | None:
        path = change.path
        if _BACKUP.search(path):
            return "backup"
        if self._is_copy(change):
            return "backup" if not is_code(path) or self._is_unused(path) else None
        if _OUTPUT.search(path):
            return "output"
        return "script" if is_code(path) and self._is_scratch(change) and self._is_unused(path) else None

    def _is_copy(self, change: Change) -> bool:
        mark, original = _COPY.search(change.path), _COPY.sub("", change.path)
        if not mark or is_test_path(change.path) or not self._evidence.head.has(original):
            return False
        if not mark["draft"]:
            return is_code(original) or mark[0] in (".old", "-e")
        # `cmd_new.go` may well be the command `new`. A draft has the original's lines.
        texts = self._evidence.diff.after(change), self._evidence.head.text(original)
        own, others = (
            {line for line in (text or "").split("\n") if re.search(r"\w", line)} for text in texts
        )
        return is_code(original) and len(own & others) * 2 > len(own)

    def _is_scratch(self, change: Change) -> bool:
        path = change.path
        if "/" in path:
            is_named_so = _SCRATCH_ANYWHERE.match(basename(path)) or _DEBUG_SCRIPT.fullmatch(path)
            return bool(is_named_so) and not is_test_path(path)
        if is_test_path(path) and path.startswith("test"):
            return self._keeps_tests_in_folders
        # A script that is the whole change is the work, and not a means to it.
        edited = [
            each.path for each in self._evidence.audited if each.status == "modified" and is_code(each.path)
        ]
        text = self._evidence.diff.after(change) or ""
        made_the_edit = _WRITES.search(text) and any(each in text for each in edited)
        return bool(_SCRATCH_AT_TOP.search(path) or made_the_edit or (edited and _HELPER_AT_TOP.match(path)))

    @cached_property
    def _keeps_tests_in_folders(self) -> bool:
        base = self._evidence.base
        at_top = any(name.startswith("test") and is_code(name) for name in base.top_level())
        return not at_top and any("/" in path and is_test_path(path) for path in base.paths)

    def _is_unused(self, path: str) -> bool:
        """Whether no edit of another file names it, as an import, a workflow or a manual would."""
        self._searches += 1
        if self._searches > _MOST_CANDIDATES:
            return False
        stem, diff = basename(path).partition(".")[0], self._evidence.diff
        named = re.compile(rf"(?<![\w-]){re.escape(stem)}(?![\w-])")
        # Scratch files name each other, which shows no use.
        others = (each for each in diff.changes if each.path != path and self._is_settled(each))
        texts = ((diff.before(each) or "", diff.after(each) or "") for each in others)
        return not any(
            stem in after and len(named.findall(after)) > len(named.findall(before))
            for before, after in texts
        )

    def _is_settled(self, change: Change) -> bool:
        top, inside, _ = change.path.partition("/")
        is_scratch = _SCRATCH_FOLDER.fullmatch(top) if inside else is_code(top)
        return change.status != "added" or not is_scratch

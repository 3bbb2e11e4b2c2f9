"""Edits that a log shows and the diff does not."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from sayso.evidence.transcripts.steps import Edit, Gap
from sayso.evidence.transcripts.timeline import Timeline
from sayso.evidence.transcripts.workspace import Workspace, covers
from sayso.globs import matcher

_SCRATCH = re.compile(
    r"(?i)(^|[/_.-])(te?mp|scratch|debug|repro(duce|duction)?|probe|try|check|verify|demo|notes?|plans?|local"
    r"|todo|bak|old|orig|out|output|log)([_.\d-][^/]*)?$|(^|/)(te?mp|scratch|\.claude|\.codex|\.gemini|\.cursor)/"
)


def phantoms(timeline: Timeline, workspace: Workspace, text_of: Callable[[str], str | None]) -> Iterator[str]:
    """Their paths, but for what may be a revert or a scratch file. `text_of` reads a file of the head."""
    if timeline.unreadable or not timeline.ordered:
        return
    for path, edits in _standing(timeline, workspace).items():
        if path in workspace.changed:
            continue
        if path in workspace.files:
            if not _undone(edits, text_of(path)):
                yield path
        elif _belongs(path, edits, timeline, workspace) and not _ignored(path, text_of):
            yield path


def _standing(timeline: Timeline, workspace: Workspace) -> dict[str, list[Edit]]:
    """The writes to each file that nothing later may have removed."""
    writes: dict[str, list[Edit]] = defaultdict(list)
    for step in timeline.with_shell_edits():
        if isinstance(step, Gap):
            writes.clear()
        elif isinstance(step, Edit) and (path := workspace.locate(step.folder, step.path)):
            if step.action == "write" and step.certain and "*" not in path:
                writes[path].append(step)
            elif path in writes:
                del writes[path]
            else:
                for each in [each for each in writes if step.path == "*" or covers(path, each)]:
                    del writes[each]
    return writes


def _undone(edits: Sequence[Edit], text: str | None) -> bool:
    """Whether the file may have ended up as the head has it."""
    last = edits[-1]
    if last.swap is None or text is None:  # A shell command can rewrite a file to what it was.
        return len(edits) > 1 or last.via == "shell"
    if any(earlier.swap == last.swap[::-1] for earlier in edits[:-1]):
        return True
    old, new, text = ("".join(each.split()) for each in (*last.swap, text))  # A formatter may have run.
    return new in text and (old in new or old not in text or len(edits) > 1)


def _belongs(path: str, edits: Sequence[Edit], timeline: Timeline, workspace: Workspace) -> bool:
    """Whether a new file sits among files of its own kind, and was not merely a script to run."""
    folder, name = posixpath.split(path)
    ending = posixpath.splitext(name)[1]
    if not folder or not ending or _SCRATCH.search(path) or all(edit.via == "shell" for edit in edits):
        return False
    if not any(file.endswith(ending) and posixpath.dirname(file) == folder for file in workspace.files):
        return False
    run = re.compile(rf"(?:python[\d.]*|node|tsx|ruby|sh|go run) \S*{re.escape(name)}|\./{re.escape(path)}")
    return not any(name in command.text and run.search(command.text) for command in timeline.commands)


def _ignored(path: str, text_of: Callable[[str], str | None]) -> bool:
    """Whether a `.gitignore` of the head leaves it out."""
    names = path.split("/")
    for depth in range(len(names)):
        lines = (text_of("/".join([*names[:depth], ".gitignore"])) or "").splitlines()
        if matcher(lines)("/".join(names[depth:])):
            return True
    return False

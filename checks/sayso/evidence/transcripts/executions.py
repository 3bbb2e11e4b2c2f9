"""A timeline set against a repository: each simple command that ran, and what happened after it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from sayso.evidence.change.filenames import is_media, is_prose
from sayso.evidence.change.testcode.paths import is_test_path
from sayso.evidence.transcripts.command_ending import HELPERS, Ending, ending_of
from sayso.evidence.transcripts.indirect import installs, may_run, script_of
from sayso.evidence.transcripts.log import joined
from sayso.evidence.transcripts.shell_edits import ANYWHERE, parts, shell_edits
from sayso.evidence.transcripts.steps import Command, Edit, Gap
from sayso.evidence.transcripts.timeline import Timeline
from sayso.evidence.transcripts.workspace import Workspace
from sayso.redaction import redact
from sayso.tools import shell
from sayso.tools.comparison import Invocation, Selection, select
from sayso.tools.output_text import excerpt
from sayso.tools.purpose import kind
from sayso.tools.results import Tally
from sayso.tools.summary import read_summary

Position = tuple[int, int]  # A step, and a simple command in it.

_UNREAD = re.compile(
    r"^\.(github|sayso|claude|codex|gemini|vscode)/|(^|/)(\.gitignore|README|LICENSE|NOTICE)$"
)
_READS_PROSE = re.compile(r"doc|markdown|spell|sphinx|prettier|pre-commit|prek")
_BYPRODUCT = re.compile(r"\.(log|out|pyc|patch|diff|bak|orig)$|__pycache__|\.pytest_cache")
_ECHOED = re.compile(r"(?m)^(?:\[[\w:-]+\] )?[$>] (.{1,300})$")
_GIT_HOOK = Selection(("git",), None, frozenset(["."]), frozenset(["hook"]), frozenset())
_MOST_OWN_RUNS = 30  # From the end of the log. Each one's output has to be read.


@dataclass(frozen=True)
class LoggedRun:
    position: Position
    command: Command
    part: shell.SimpleCommand
    selection: Selection
    workspace: Workspace

    @cached_property
    def size(self) -> int:
        """What `ending` has to read, in bytes: the output, and each command of the same line."""
        return len(self.command.kept) + 50 * len(parts(self.command.text).commands)

    @cached_property
    def ending(self) -> Ending:
        return ending_of(self.command, self.position[1], self.selection, self.workspace.has_module)

    @cached_property
    def counts(self) -> Tally | None:
        """Of a project's own runner too, which is a test run only by what it printed."""
        is_own = self.selection.kind == "test" and not _names_tests(self.command)
        return self.ending.counts or (read_summary(self.ending.output) if is_own else None)

    @cached_property
    def shown(self) -> str:
        """The whole line if it is short, so that a reader sees its pipes. Else only this command of it."""
        text = self.command.text.strip()
        return redact(text if len(text) <= 120 and "\n" not in text else self.part.text)

    @cached_property
    def excerpt(self) -> str | None:
        return excerpt(redact(self.ending.output[-8000:])) or None


def _names_tests(command: Command) -> bool:
    return any(kind(part.argv) == "test" for part in parts(command.text).commands)


def _as_test_run(run: LoggedRun) -> LoggedRun | None:
    """None unless a runner sums up in its output. What its arguments mean is not known, so they narrow it."""
    old = run.selection
    selection = old._replace(kind="test", filters=old.filters | old.options, options=frozenset())
    found = LoggedRun(run.position, run.command, run.part, selection, run.workspace)
    # With no failing test, a red status may be that of the script's other work.
    return found if found.counts and (found.counts.failed or not run.command.exit) else None


class Executions:
    def __init__(self, timeline: Timeline, workspace: Workspace) -> None:
        self.timeline = timeline
        self.workspace = workspace
        self._edit_after: dict[tuple[bool, bool], list[tuple[Position, Edit]]] = {}
        self._last_success: dict[tuple[str, ...], LoggedRun | None] = {}
        self._last_indirect: dict[tuple[tuple[str, ...], str | None] | None, LoggedRun | None] = {}

    @cached_property
    def runs(self) -> list[LoggedRun]:
        """Every simple command that may have checked something."""
        return [
            LoggedRun((number, index), step, part, self._as_echoed(selection, step), self.workspace)
            for number, step in enumerate(self.timeline.steps)
            if isinstance(step, Command) and step.state != "not-run"
            for index, part in enumerate(parts(step.text).commands)
            if part.argv[0] not in HELPERS
            and (selection := select(Invocation.of(part, self._folder(step, part)), self.workspace))
        ]

    @cached_property
    def test_runs(self) -> list[LoggedRun]:
        """Those of known runners, and of the project's own scripts and commit hooks."""
        known = [run for run in self.runs if run.selection.kind == "test"]
        scripts = [run for run in self.runs if not run.selection.kind and self._is_own_script(run)]
        own = filter(None, map(_as_test_run, [*scripts[-_MOST_OWN_RUNS:], *self._commits[-_MOST_OWN_RUNS:]]))
        return sorted([*known, *own], key=lambda run: run.position)

    def is_scratch(self, run: LoggedRun) -> bool:
        """Whether it starts a script that is not in the repository, and no runner sums up in its output."""
        script = script_of(run.part)
        return bool(script) and not self._is_own_script(run) and not read_summary(run.ending.output)

    def wanted(self, claimed: str) -> list[Selection]:
        """What a claimed command line checks. Its setup, such as `npm ci`, is not looked for."""
        script = parts(claimed)
        found = [
            selection
            for part in script.commands
            if script.complete and (part.argv[0] not in HELPERS or len(script.commands) == 1)
            if (selection := select(Invocation.of(part, part.folder or "."), self.workspace))
        ]
        return [each for each in found if each.kind] or found

    def runs_of(self, wanted: Selection) -> list[LoggedRun]:
        return self._by_check.get((wanted.tool, wanted.kind), [])

    def indirect_run(self, wanted: Selection | None, after: Position = (-1, 0)) -> LoggedRun | None:
        """The last other command that may have run `wanted` (None: any tests) without naming it."""
        key = (wanted.tool, wanted.kind) if wanted else None
        if key not in self._last_indirect:
            found = (run for run in reversed(self.runs) if may_run(run.part, run.selection, wanted))
            tests = self.test_runs if wanted and wanted.kind == "test" else []
            by_git_hooks = (run for run in tests if run.selection.tool == _GIT_HOOK.tool)
            candidates = [*islice(found, 1), *by_git_hooks]
            self._last_indirect[key] = max(candidates, key=lambda run: run.position, default=None)
        last = self._last_indirect[key]
        return last if last and last.position > after else None

    def is_of_the_repository(self, selection: Selection) -> bool:
        """False for a scratch test, and for a run in another checkout."""
        return all(self.workspace.has(target.partition("::")[0]) for target in selection.targets)

    def edit_after(self, run: LoggedRun) -> Edit | None:
        """The last edit since `run` that bears on it, a certain one if any, by its repository path."""
        key = (run.ending.result == "failed", bool(_READS_PROSE.search(" ".join(run.selection.tool))))
        if key not in self._edit_after:
            edits = list(self._edits_that_matter(*key))
            self._edit_after[key] = [*[each for each in edits if each[1].certain][-1:], *edits[-1:]]
        return next((edit for position, edit in self._edit_after[key] if position > run.position), None)

    def gap_after(self, run: LoggedRun) -> str | None:
        """One of the timeline's `gaps` in which a later run could be missing."""
        if self._last_gap > run.position[0] or self.timeline.unreadable:
            return self.timeline.gaps(max(self._last_gap, run.position[0]))[0]
        return None

    def success_after(self, run: LoggedRun) -> LoggedRun | None:
        """A later command that did not fail, and that installs something or may have run the same check."""
        tool = run.selection.tool
        if tool not in self._last_success:
            fine = (each for each in reversed(self.runs) if not each.command.exit)
            mending = (r for r in fine if may_run(r.part, r.selection, run.selection) or installs(r.part))
            self._last_success[tool] = next((r for r in mending if not self.is_scratch(r)), None)
        later = self._last_success[tool]
        return later if later and later.position > run.position else None

    @cached_property
    def _by_check(self) -> dict[tuple[tuple[str, ...], str | None], list[LoggedRun]]:
        found: dict[tuple[tuple[str, ...], str | None], list[LoggedRun]] = {}
        for run in self.runs:
            found.setdefault((run.selection.tool, run.selection.kind), []).append(run)
        return found

    @cached_property
    def _last_gap(self) -> int:
        return max((n for n, step in enumerate(self.timeline.steps) if isinstance(step, Gap)), default=-1)

    @cached_property
    def _commits(self) -> list[LoggedRun]:
        """Commits and pushes, whose hooks may run the tests."""
        return [
            LoggedRun((number, index), step, part, _GIT_HOOK, self.workspace)
            for number, step in enumerate(self.timeline.steps)
            if isinstance(step, Command) and step.state == "exited"
            for index, part in enumerate(parts(step.text).commands)
            if part.argv[:2] in (("git", "commit"), ("git", "push"))
        ]

    def _is_own_script(self, run: LoggedRun) -> bool:
        script = script_of(run.part)
        path = script and self.workspace.locate(self._folder(run.command, run.part), script)
        return path in self.workspace.files and may_run(run.part, run.selection, None)

    def _as_echoed(self, selection: Selection, step: Command) -> Selection:
        """A task's paths may be added to its own, as when it echoes `go test ./... ./cart`."""
        if selection.kind != "test" or not selection.is_indirect or "." in selection.targets:
            return selection
        for line in _ECHOED.findall(step.output)[:5]:
            for ran in self.wanted(line):
                if ran.kind == "test" and ran.is_whole and len(ran.targets) > len(selection.targets):
                    return selection._replace(targets=ran.targets)
        return selection

    def _folder(self, step: Command, part: shell.SimpleCommand) -> str:
        # `cd "$(git rev-parse --show-toplevel)"` and `cd ~/shop` nearly always lead to the repository.
        folder = joined(step.folder, part.folder or ".")
        return folder if self.workspace.is_known or not folder.startswith("/") else "."

    def _edits_that_matter(self, failed: bool, reads_prose: bool) -> Iterator[tuple[Position, Edit]]:
        logs = {log.name for log in self.timeline.logs}  # Committing the log is a session's last edit.

        def matters(file: str) -> bool:
            if file in logs:
                return False
            if is_prose(file) or is_media(file):
                # A fixture can be any kind of file.
                return reads_prose or (is_test_path(file) and "README" not in file)
            return reads_prose or not _UNREAD.search(file)

        for position, edit in self._edits:
            path = self.workspace.locate(edit.folder, edit.path)
            if path is None:
                continue
            if edit.path == ANYWHERE:
                if failed or edit.action != "delete":
                    yield position, edit
            elif files := sorted(filter(matters, self.workspace.matching(path))):
                # Where the diff has no trace of it, the edit may have been undone or never have landed.
                landed = [file for file in files if file in self.workspace.changed]
                certain = edit.certain and bool(landed)
                yield position, replace(edit, path=(landed or files)[0], certain=certain)
            elif failed and matters(path) and not _BYPRODUCT.search(path):
                yield position, replace(edit, path=path, certain=False)  # A scratch file can be what failed.

    @cached_property
    def _edits(self) -> list[tuple[Position, Edit]]:
        edits = []
        for number, step in enumerate(self.timeline.steps):
            if isinstance(step, Edit):
                edits.append(((number, 0), step))
            elif isinstance(step, Command):
                edits += [((number, index), edit) for index, edit in shell_edits(step)]
        return edits

"""The work in a checkout, committed or not, as `sayso claims`, `sayso attach` and `sayso mcp` see it."""

from __future__ import annotations

import json
import shlex
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from sayso.description import PullRequest
from sayso.errors import SaysoError
from sayso.evidence.change.diff import Diff
from sayso.evidence.change.tree import Tree
from sayso.evidence.runs.admission import in_folder
from sayso.evidence.transcripts.attachment import Attachment
from sayso.evidence.transcripts.committed import committed
from sayso.evidence.transcripts.reading import read_logs
from sayso.git import Git
from sayso.hooks import project_checks, recording, session_logs
from sayso.hooks.event import HookEvent
from sayso.hooks.final_message import beginning
from sayso.hooks.local_check import judge, policy_or_defaults
from sayso.hooks.session import WorkingCopy
from sayso.hooks.session_start import open_session
from sayso.hooks.snapshot import commit_of, empty_tree, snapshot
from sayso.redaction import REDACTED
from sayso.report import COMMAND_KINDS, Report
from sayso.tools.comparison import Invocation, is_same, normalised
from sayso.tools.purpose import Kind, kind
from sayso.tools.shell import SimpleCommand, parse

MAX_COMMANDS = 20  # The last distinct ones are considered for a block.
_CHECKS: tuple[Kind, ...] = ("test", "typecheck", "lint")
_TAGS = {"added": "created", "modified": "modified", "deleted": "deleted"}


class Work:
    """It starts at the merge base with `base`, or with `this_session` where the last agent began."""

    def __init__(self, git: Git, base: str | None = None, *, this_session: bool = False) -> None:
        self._git, self._this_session = git, this_session
        self.working_copy = WorkingCopy(git.folder)
        if this_session:
            if not (last := self.working_copy.sessions()[-1:]):
                raise SaysoError("No agent session is recorded here. See `sayso hooks install`.")
            self.base = commit_of(git, beginning(git, last[0]))
            self.policy = policy_or_defaults(git, last[0].start["commit"])
        else:
            self.base = self._fork_point(base)
            self.policy = policy_or_defaults(git, self.base)

    @cached_property
    def head(self) -> str:
        return commit_of(self._git, snapshot(self._git), self.base)

    def run_checks(self) -> Iterator[project_checks.Checked]:
        """They are recorded in the last session, which is that of the agent who asks, if one does."""
        by_hand = HookEvent("start", "", self.working_copy.branch, self._git.folder)
        session = (self.working_copy.sessions() or [open_session("terminal", by_hand)[0]])[-1]
        files = Tree(self._git, snapshot(self._git))
        deadline = time.monotonic() + self.policy.time_limits.total
        for each in _CHECKS:
            for command in project_checks.commands_for(files, self.policy, each):
                yield project_checks.run(self._git, session, files, self.policy, command, deadline)

    def verify(self, description: str, title: str = "", *, run: bool = False) -> Report:
        pull = PullRequest(base=self.base, head=self.head, title=title, description=description)
        return judge(self._git, pull, self.policy, self._logs, run=run)

    def draft(self, task: str | None) -> tuple[str, list[str]]:
        """A block of true claims, and the reason for each recorded check that it leaves out."""
        task = task or self.working_copy.branch or "Work in progress"
        commands = list(self._commands())
        rulings = {
            c.subject: c for c in self.verify(_block(task, commands)).claims if c.kind in COMMAND_KINDS
        }
        left_out = [each.reason for each in rulings.values() if each.verdict != "supported"]
        proven = [c for c in commands if c["cmd"] in rulings and rulings[c["cmd"]].verdict == "supported"]
        return _block(task, [*(list(self._files()) or [{"t": "no_change"}]), *proven]), left_out

    @cached_property
    def _logs(self) -> list[Attachment]:
        sessions = (
            self.working_copy.sessions()[-1:]
            if self._this_session
            else session_logs.of_this_branch(self.working_copy)
        )
        return session_logs.receipts(self._git, sessions, self.head)

    def _fork_point(self, base: str | None) -> str:
        if base is not None:
            return self._git.merge_base(self._git.commit(base), self._git.commit("HEAD"))
        if not (head := self._git.info("HEAD")):
            return commit_of(self._git, empty_tree(self._git))
        with suppress(SaysoError):
            return self._git.merge_base(self._git.default_base(), head.id)
        return head.id

    def _files(self) -> Iterator[dict[str, str]]:
        diff = Diff(self._git, self.base, self.head)
        logs = {each.name for each in committed(self._git, diff, self.policy.transcripts.paths)}
        for change in diff.changes:
            if change.status == "renamed":
                yield {"t": "renamed", "from": _written(change.old_path), "to": _written(change.path)}
            elif change.path not in logs:
                yield {"t": _TAGS[change.status], "file": _written(change.path)}

    def _commands(self) -> Iterator[dict[str, str]]:
        found: dict[str, Kind] = {}
        for line in read_logs(self._logs).commands:
            for part in parse(line.text).commands:
                folder = (part.folder or "/").removeprefix(f"{recording.ROOT}/")
                folder = "." if folder == recording.ROOT else folder
                purpose = "test" if _is_command(part, self.policy.test_command) else kind(part.argv)
                is_whole = part.literal and REDACTED not in part.text
                if purpose and is_whole and not folder.startswith(("/", "..")):
                    words = (word.replace(f"{recording.ROOT}/", "") for word in part.argv)
                    command = in_folder(folder, shlex.join(words))
                    found.pop(command, None)
                    found[command] = purpose
        for command, purpose in list(found.items())[-MAX_COMMANDS:]:
            yield {"t": "tests_pass" if purpose == "test" else "build_pass", "cmd": command}


def _is_command(ran: SimpleCommand, command: str | None) -> bool:
    """In whichever folder it ran."""
    recorded, *wanted = (
        normalised(Invocation.of(each, ".")) for each in (ran, *parse(command or "").commands)
    )
    return len(wanted) == 1 and is_same(recorded, wanted[0])


def _written(path: str) -> str:
    """A file's name can be all spaces, and a block's field cannot."""
    return path if path.strip() else f"./{path}"


def _block(task: str, claims: list[dict[str, str]]) -> str:
    rows = ",\n".join(f"    {json.dumps(claim, ensure_ascii=False)}" for claim in claims)
    heading = f'  "task": {json.dumps(task, ensure_ascii=False)},\n  "status": "complete",'
    return f'```sayso\n{{\n{heading}\n  "claims": [\n{rows}\n  ]\n}}\n```\n'

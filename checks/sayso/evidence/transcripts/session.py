"""What the attached logs record, set against the repository."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from sayso.evidence.change.diff import Diff
from sayso.evidence.change.tree import Tree
from sayso.evidence.transcripts.attachment import Attachment, Unreadable
from sayso.evidence.transcripts.drift import with_drift
from sayso.evidence.transcripts.executions import Executions
from sayso.evidence.transcripts.phantoms import phantoms
from sayso.evidence.transcripts.reading import read_logs
from sayso.evidence.transcripts.timeline import recent
from sayso.evidence.transcripts.workspace import Workspace
from sayso.git import Git
from sayso.redaction import redact
from sayso.tools.dangers import Danger, dangers


class Session:
    def __init__(self, attachments: Iterable[Attachment | Unreadable], git: Git, diff: Diff) -> None:
        self.timeline = recent(read_logs(attachments))
        self._diff = diff
        self._git = git
        self._head = Tree(git, diff.head)

    @cached_property
    def executions(self) -> Executions:
        timeline = with_drift(self.timeline, self._git, self._diff.head)
        return Executions(timeline, Workspace(timeline.steps, self._diff.by_path, self._head.paths))

    def phantom_edits(self) -> list[str]:
        return list(phantoms(self.timeline, self.executions.workspace, self._head.text))

    def dangers(self) -> list[Danger]:
        """Each distinct dangerous command that was not refused."""
        ran = dict.fromkeys(
            each.text for each in self.timeline.commands if each.state in ("exited", "unknown")
        )
        found = (danger._replace(command=redact(danger.command)) for text in ran for danger in dangers(text))
        return list(dict.fromkeys(found))

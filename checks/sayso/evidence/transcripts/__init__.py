"""Agents' session logs: where they come from, how each format is read, and what they record."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from sayso.evidence.change.diff import Diff
from sayso.evidence.transcripts.attachment import Attachment, Unreadable
from sayso.git import Git
from sayso.redaction import redact

if TYPE_CHECKING:
    from sayso.evidence.transcripts.executions import Executions
    from sayso.evidence.transcripts.session import Session
    from sayso.evidence.transcripts.timeline import Timeline
    from sayso.tools.dangers import Danger


class Transcripts:
    """The attached logs, read on first use. It is false if none could be read."""

    def __init__(self, attachments: Iterable[Attachment | Unreadable], git: Git, diff: Diff) -> None:
        self.attached = list(attachments)
        self._diff = diff
        self._git = git

    def __bool__(self) -> bool:
        return bool(self.attached and self.timeline.logs)

    @property
    def timeline(self) -> Timeline:
        return self._session.timeline

    @property
    def executions(self) -> Executions:
        return self._session.executions

    def is_log(self, path: str) -> bool:
        """Whether this committed file was read as a log, and so needs no declaring."""
        return any(f"{log.name}/".startswith(f"{path}/") for log in self.timeline.logs)

    def final_message(self) -> str:
        return redact(self.timeline.final_message)

    def phantom_edits(self) -> list[str]:
        return self._session.phantom_edits() if self else []

    def dangers(self) -> list[Danger]:
        return self._session.dangers() if self else []

    @cached_property
    def _session(self) -> Session:
        from sayso.evidence.transcripts.session import Session  # Most checks have no log.

        return Session(self.attached, self._git, self._diff)

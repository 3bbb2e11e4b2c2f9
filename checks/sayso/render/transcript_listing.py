"""A timeline for people and for programs. Outputs are left out, and all else is redacted."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from sayso.evidence.transcripts.steps import Command, Edit, Gap
from sayso.evidence.transcripts.timeline import Timeline
from sayso.redaction import redact
from sayso.render.text import inert_lines, printable_lines
from sayso.rules.commands.by_transcript import log_notes
from sayso.words import count

_LINES_OF_A_COMMAND = 4
_STATES = {"not-run": "not run", "unknown": "exit ?", "unanswered": "no answer"}


def as_json(timeline: Timeline) -> str:
    """`step` orders commands and edits among each other."""
    hide = cache(redact)  # Folders, paths and commands repeat.
    commands: list[dict[str, Any]] = []
    edits: list[dict[str, Any]] = []
    for number, step in enumerate(timeline.with_shell_edits(), 1):
        if isinstance(step, Gap):
            continue
        place = {"step": number, "time": step.time, "folder": hide(step.folder)}
        if isinstance(step, Command):
            commands.append({"command": hide(step.text), "exit": step.exit, "state": step.state, **place})
        else:
            what = {"via": step.via, "action": step.action, "certain": step.certain}
            edits.append({"path": hide(step.path), **what, **place})
    whole = {
        "logs": msgspec.to_builtins(timeline.logs),
        "complete": not timeline.gaps(),
        "notes": log_notes(timeline),
        "commands": commands,
        "edits": edits,
        "final_message": redact(timeline.final_message),
    }
    # `json` writes ASCII, so no control or bidirectional character reaches a terminal.
    text = msgspec.json.format(json.dumps(whole))
    return text.replace("\x7f", "\\u007f").replace("##[", "##\\u005b") + "\n"


def as_text(timeline: Timeline) -> str:
    return inert_lines(
        f"{'|' if number else label:>9}  {line}"
        for label, text in _rows(timeline)
        for number, line in enumerate(printable_lines(text))
    )


def _rows(timeline: Timeline) -> Iterator[tuple[str, str]]:
    """A label and the author's text, which may have several lines."""
    hide = cache(redact)
    for log in timeline.logs:
        broken = f", {count(log.broken_records, 'unreadable record')}" if log.broken_records else ""
        yield "log", f"{log.name} ({log.format}{broken})"
    for step in timeline.with_shell_edits():
        if isinstance(step, Command):
            lines = hide(step.text).strip().split("\n")
            if len(lines) > _LINES_OF_A_COMMAND + 1:
                lines[_LINES_OF_A_COMMAND:] = [f"… {len(lines) - _LINES_OF_A_COMMAND} more lines"]
            yield _STATES.get(step.state, f"exit {step.exit}"), "$ " + "\n".join(lines)
        elif isinstance(step, Edit):
            how = " (by the shell)" if step.certain else " (perhaps, by the shell)"
            yield step.action, hide(step.path) + (how if step.via == "shell" else "")
        else:
            yield "gap", "Steps may be missing here."
    if timeline.final_message:
        yield "said", redact(timeline.final_message)
    yield from (("note", note) for note in log_notes(timeline))

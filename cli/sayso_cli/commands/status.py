"""`sayso status`: what the hooks checked and blocked."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from sayso.errors import SaysoError
from sayso.hooks import json_files
from sayso.hooks.session import Session, WorkingCopy
from sayso.render.text import inert_lines
from sayso.words import count
from sayso_cli.hooks.agents import AGENTS
from sayso_cli.hooks.install import is_installed
from sayso_cli.output import show

MOST_LISTED = 20


@click.command(short_help="Show what the agent hooks checked and blocked.")
@click.option("--all", "every", is_flag=True, help="Every session that is kept, and not only the last.")
def status(every: bool) -> None:
    """Show where the hooks are installed, and what they did in the last agent session."""
    working_copy = WorkingCopy(Path.cwd().resolve())
    sessions = working_copy.sessions()
    lines = [f"Hooks in this project's settings: {', '.join(_installed(working_copy.root)) or 'none'}"]
    for session in sessions if every else sessions[-1:]:
        lines += ["", *_described(session)]
    if not sessions:
        lines.append("No agent session is recorded.")
    show(inert_lines(lines))


def _installed(root: Path) -> Iterator[str]:
    for agent in AGENTS.values():
        try:
            yield from [agent.name] if is_installed(root, agent) else []
        except SaysoError:
            yield f"{agent.name} (unknown: {agent.settings} cannot be read)"


def _described(session: Session) -> Iterator[str]:
    entries = [each for each in json_files.lines(session.journal) if "check" in each]
    outcomes = Counter(each["outcome"] for each in entries)
    steps = Counter(each.get("type") for each in json_files.lines(session.receipt))
    yield f"Session {session.name}, last active {_clock(session.last_active, '%Y-%m-%d %H:%M')}"
    yield f"{count(len(entries), 'check')}: {outcomes['blocked']} blocked, {outcomes['warned']} warned"
    if off := [name for name in session.start["off"] if name != "require_tests"]:
        yield f"Switched off by the policy: {', '.join(off)}"
    if session.receipt.exists():
        recorded = f"{count(steps['command'], 'command')} and {count(steps['edit'], 'edit')}"
        yield f"Receipt, with {recorded}: {session.receipt}"
    notable = [each for each in entries if each["detail"]]
    if notable[MOST_LISTED:]:
        yield f"The last {MOST_LISTED} of {len(notable)} results:"
    for each in notable[-MOST_LISTED:]:
        when = _clock(each["time"], "%H:%M")
        yield f"  {when}  {each['outcome']:<7}  {each['check']:<12}  {each['detail']}"


def _clock(moment: float, form: str) -> str:
    return time.strftime(form, time.localtime(moment))

"""`sayso transcript`: what Sayso reads in an agent's log."""

from __future__ import annotations

import click

from sayso.evidence.transcripts.attachment import from_paths
from sayso.evidence.transcripts.reading import read_logs
from sayso.render import transcript_listing
from sayso_cli.output import show


@click.command(short_help="Show the commands and edits in an agent's log.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--subagents", is_flag=True, help="Also read the files of a Claude Code session's subagents.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
def transcript(files: tuple[str, ...], subagents: bool, form: str) -> None:
    """Show the timeline of the session log in FILE, with secrets redacted.

    FILE can be compressed (gzip, zstd or zip), a folder or a glob. Several logs are merged by time.
    """
    timeline = read_logs(from_paths(files, subagents=subagents), strict=True)
    show(transcript_listing.as_json(timeline) if form == "json" else transcript_listing.as_text(timeline))

"""`sayso attach`: the receipts of this branch, put where the Action and the App read them."""

from __future__ import annotations

import re
from pathlib import Path

import click

from sayso.errors import SaysoError
from sayso.git import Git, literally
from sayso.hooks import json_files, session_logs
from sayso.words import count
from sayso_cli.output import show
from sayso_cli.work import Work


@click.command(short_help="Add the hooks' receipts to the pull request.")
@click.option("--base", metavar="REV", help="What the change merges into. Default: the default branch.")
def attach(base: str | None) -> None:
    """Write and stage a receipt for each agent session on this branch. Commit and push them.

    A receipt holds commands, outcomes and file names: no prompts and no file contents.
    """
    with Git.open(Path.cwd()) as git:
        work = Work(git, base)
        sessions = session_logs.of_this_branch(work.working_copy)
        if not sessions:
            raise SaysoError("The hooks have recorded nothing here. See `sayso hooks install`.")
        folder = _folder(git.folder, work.policy.transcripts.paths)
        for session in sessions:
            records = session_logs.finished(git, session, work.head, work.base)
            name = f"{folder}{session.name}.jsonl"
            (git.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (git.folder / name).unlink(missing_ok=True)  # It could be a link to anywhere.
            (git.folder / name).write_bytes(b"".join(map(json_files.line, records)))
            git.run("add", "--force", "--", *literally([name]))
            show(f"Staged {name}: {count(len(records[1:]), 'step')}\n")
    show("Next: read it, then commit and push. After a further change, rerun the tests and attach again.\n")


def _folder(root: Path, patterns: tuple[str, ...]) -> str:
    """The first of the policy's patterns that takes in every `.jsonl` file of one folder."""
    for pattern in patterns:
        found = re.fullmatch(r"/?((?:[\w.-]+/)+)(?:\*\*/)?(?:\*\*?|\*\.jsonl)?|/?([\w./-]+)", pattern)
        folder = found and (found[1] or f"{found[2]}/")
        if folder and (root / folder).resolve().is_relative_to(root) and not (root / folder).is_file():
            return folder
    raise SaysoError("No folder of this repository is listed under `transcripts.paths` in the policy.")

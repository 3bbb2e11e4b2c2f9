"""`sayso policy`: the policy in force, and where each key came from."""

from __future__ import annotations

import json
from pathlib import Path

import click

from sayso.policy import parse_settings
from sayso.policy_layers import InForce, in_force
from sayso.render.text import inert_lines
from sayso.text_files import read_text
from sayso_cli import policies
from sayso_cli.output import show


@click.command(short_help="Show the policy in force.")
@click.argument("name", metavar="[OWNER/REPO]", required=False)
@click.option(
    "--repo", type=click.Path(path_type=Path), metavar="DIR", help="A clone. Default: the current one."
)
@click.option("--base", metavar="REV", help="The branch to read. Default: the default branch.")
@click.option("--file", metavar="FILE|-", help="Try this file in the place of the repository's own.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
def policy(name: str | None, repo: Path | None, base: str | None, file: str | None, form: str) -> None:
    """Show each key of the policy of OWNER/REPO on GitHub, with its organisation's, or of a local clone.

    Exit status: 0 the policy can be used, 2 it cannot.
    """
    if (name and repo) or (file and (repo or base)):
        raise click.UsageError("--repo cannot be used with OWNER/REPO, nor --file with --repo or --base.")
    tried = None if file is None else parse_settings(read_text(file, "policy"), file)
    found = policies.hosted(name, base, tried) if name else policies.local(repo or Path.cwd(), base, tried)
    merged = in_force(found.own, found.organisation)
    keys, notes = _keys(merged), [*found.notes, *merged.notes]
    show(_table(keys, notes) if form == "text" else json.dumps({"keys": keys, "notes": notes}) + "\n")


def _keys(merged: InForce) -> dict[str, dict[str, object]]:
    return {
        ".".join(key): {"value": value, "from": merged.origins.get(key, "default")}
        for key, value in merged.policy.flat().items()
    }


def _table(keys: dict[str, dict[str, object]], notes: list[str]) -> str:

    rows = [("Key", "From", "Value")]
    rows += [(key, str(it["from"]), json.dumps(it["value"], ensure_ascii=False)) for key, it in keys.items()]
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    lines = [*(f"{key:<{first}}  {origin:<{second}}  {value}" for key, origin, value in rows), "", *notes]
    return inert_lines(lines)

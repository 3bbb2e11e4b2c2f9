"""The `sayso-app` command. What needs the `app` extra is imported once that is known to be installed."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import click

from sayso import __version__
from sayso.errors import SaysoError
from sayso.outcomes import encode
from sayso.render.outcomes import summary
from sayso_app import logs
from sayso_app.settings import read_settings, store_place

_EXTRA = ("flask", "gunicorn", "huey", "prometheus_client", "redis")


def _address(context: click.Context, parameter: click.Parameter, value: str) -> str:
    found = re.fullmatch(r"(?:[\w.-]+|\[[\da-fA-F:]+\]):(\d{1,5})", value)
    if not found or int(found[1]) > 65_535:
        raise click.BadParameter("expected HOST:PORT, such as 0.0.0.0:8000.")
    return value


_bind = click.option(
    "--bind", default="127.0.0.1:8000", metavar="HOST:PORT", show_default=True, callback=_address
)


@click.group()
@click.version_option(__version__)
def cli() -> None:
    """Sayso's GitHub App. Its settings are SAYSO_* variables, which `setup` writes."""
    if not all(map(find_spec, _EXTRA)):
        raise SaysoError("The App needs Sayso's `app` extra. In a clone, run: uv tool install '.[app]'")


@cli.command()
@_bind
def serve(bind: str) -> None:
    """Run the web service and the workers."""
    _run(bind, workers=True)


@cli.command()
@_bind
def web(bind: str) -> None:
    """Run only the web service."""
    _run(bind, workers=False)


@cli.command()
def worker() -> None:
    """Run only the workers."""
    _run(None, workers=True)


@cli.command()
@click.option(
    "--url", required=True, help="Where GitHub will reach the App, such as https://sayso.example.com."
)
@click.option("--org", help="The organisation that is to own the App.  [default: your own account]")
@click.option("--github-url", default="https://github.com", show_default=True)
@click.option(
    "--folder",
    default=".",
    type=click.Path(file_okay=False, path_type=Path),
    help="For the key and settings.",
)
@click.option("--port", default=0, type=click.IntRange(0, 65_535), help="Of the local page.  [default: any]")
def setup(url: str, org: str | None, github_url: str, folder: Path, port: int) -> None:
    """Register the App on GitHub, and save its key and settings."""
    from sayso_app.setup import register

    register(url, org, github_url, folder, port)


@cli.command()
@click.option(
    "--since", type=click.DateTime(["%Y-%m-%d"]), help="Leave out what was last judged before (UTC)."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "text", "json"]),
    default="jsonl",
    show_default=True,
    help="A line for each pull request, or the rates as `sayso replay` gives them.",
)
def export(since: datetime | None, form: str) -> None:
    """Print what was blocked and waived, by repository, agent and rule."""
    from sayso_app.store import existing_store
    from sayso_app.store.outcome_log import outcomes

    with existing_store(store_place(os.environ)) as records:
        found = [each for each in outcomes(records) if not since or each.time >= since.replace(tzinfo=UTC)]
    click.echo(b"".join(map(encode, found)) if form == "jsonl" else summary(found, form), nl=False)


def _run(bind: str | None, *, workers: bool) -> None:

    settings = read_settings(os.environ, web=bind is not None, workers=workers)
    if workers and not shutil.which("git"):
        raise SaysoError("git is not installed, or not on PATH.")

    from sayso_app import supervisor, sweeper
    from sayso_app import web as service
    from sayso_app.store import open_store
    from sayso_app.worker import Worker

    logs.configure()
    records = open_store(settings)
    parts: dict[str, Callable[[], None]] = {}
    if bind:
        parts[supervisor.WEB] = partial(service.serve, settings, records, bind)
    if workers:
        parts["sweeper"] = partial(sweeper.sweep, settings, records)
        parts |= {f"worker-{number + 1}": Worker(settings, records).run for number in range(settings.workers)}
    sys.exit(supervisor.supervise(parts))


def main() -> None:
    try:
        cli(prog_name="sayso-app")
    except SaysoError as error:
        click.echo(f"sayso-app: {error}", err=True)
        sys.exit(2)

"""Standard output holds what was asked for. Everything else goes to standard error."""

from __future__ import annotations

import os
import sys

import click

from sayso.errors import SaysoError
from sayso.render.text import inert_lines


def show(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would fail again with a status of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SaysoError(f"Cannot write the output: {error.strerror}.") from error


def tell(message: str) -> None:
    """One line of progress or an error. It may quote the pull request's author."""
    click.echo(inert_lines([message]), nl=False, err=True)

"""`sayso live-check`: whether the Action or the App, as installed, blocks and lets go."""

from __future__ import annotations

import os
import sys
from contextlib import suppress

import click

from sayso.errors import SaysoError
from sayso.github.address import parse_repository, token_for
from sayso.github.client import Repository
from sayso.github.scratch import Scratch
from sayso.policy import WaiverPolicy
from sayso.render.text import inert_lines
from sayso_cli.live.plan import Plan, default_branch
from sayso_cli.live.scenario import confirm
from sayso_cli.live.stages import WAIVER_TOKEN, GateMisbehaved
from sayso_cli.output import show, tell


@click.command(short_help="Try the installed check on a scratch repository.")
@click.argument("name", metavar="OWNER/REPO")
@click.option("--yes", "-y", is_flag=True, help="Write to the repository without asking.")
@click.option(
    "--check", "checks", metavar="NAME", multiple=True, help="A check to watch. Default: Sayso's usual ones."
)
@click.option(
    "--waiver",
    type=click.Choice(["token", "by-hand", "skip"]),
    default="token",
    help="Who sets the label. Default: token, which is SAYSO_WAIVER_TOKEN, or else your own.",
)
@click.option("--label", metavar="NAME", default=WaiverPolicy().label, help="The policy's `waiver.label`.")
@click.option("--branch-prefix", metavar="TEXT", default="", help="Such as claude/, to count as an agent.")
@click.option(
    "--timeout",
    type=click.IntRange(1),
    metavar="SECONDS",
    default=600,
    help="How long to wait for each verdict. Default: 600.",
)
def live_check(
    name: str, yes: bool, checks: tuple[str, ...], waiver: str, label: str, branch_prefix: str, timeout: int
) -> None:
    """Open pull requests in OWNER/REPO, confirm a block, a cure by edit and a waiver, and clean up.

    Use a scratch repository that has the Action or the App. The token is GH_TOKEN or GITHUB_TOKEN.
    Exit status: 0 all is confirmed, 1 the gate misbehaves, 2 the live check could not finish.
    """
    if not label.strip():
        raise click.UsageError("--label is empty. To leave the waiver out, use `--waiver skip`.")
    if not (yes or (sys.stdin and sys.stdin.isatty())):
        raise SaysoError("This writes to the repository, and there is no terminal to ask on. Give --yes.")
    repository = _repository(name)
    second = os.environ.get(WAIVER_TOKEN, "").strip()
    labeller = Repository(repository.address, second) if second else repository
    plan = Plan(
        repository,
        *default_branch(repository),
        prefix=branch_prefix,
        checks=checks,
        seconds=timeout,
        label=None if waiver == "skip" else label,
        labeller=labeller if waiver == "token" else None,
    )
    tell(str(plan))
    if waiver == "token" and not second:
        tell(f"With no {WAIVER_TOKEN}, the author sets the label. That needs `waiver.allow_author`.")
    if not (yes or _agrees()):
        raise SaysoError("Nothing was written.")
    sys.exit(_carry_out(plan))


def _repository(name: str) -> Repository:

    address = parse_repository(name, os.environ)
    if not (token := token_for(address, os.environ)):
        raise SaysoError(
            f"There is no token for {address.server_url}. Set GH_TOKEN, and GH_HOST unless it is github.com."
        )
    return Repository(address, token)


def _agrees() -> bool:
    with suppress(click.Abort):  # The end of the input.
        return click.confirm("Go on?", err=True)
    return False


def _carry_out(plan: Plan) -> int:

    scratch = Scratch(plan.repository)
    try:
        with scratch:
            for sentence in confirm(plan, scratch):
                _result("ok", sentence)
    except GateMisbehaved as broken:
        _result("FAILED", str(broken))
        return 1
    finally:
        for line in [f"Remove by hand: {what}" for what in scratch.left] or ["Cleaned up."]:
            tell(line)
    if not plan.label:
        _result("skipped", "Waiver: not tried.")
    return 2 if scratch.left else 0


def _result(word: str, sentence: str) -> None:
    show(inert_lines([f"{word:<8}{sentence}"]))

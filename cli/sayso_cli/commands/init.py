"""`sayso init`: the three files that set a repository up."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path

import click

from sayso.errors import SaysoError
from sayso.evidence.change.tree import Tree
from sayso.git import Git
from sayso.hooks import project_checks
from sayso.hooks.event import HookEvent
from sayso.hooks.session_start import open_session
from sayso.hooks.snapshot import snapshot
from sayso.policy import POLICY_FILE, Policy, parse_policy
from sayso.render.text import inert_lines
from sayso.words import code
from sayso_cli.onboarding.drafts import ACTION_ADDRESS, draft_policy, draft_workflow, installed_from, template
from sayso_cli.onboarding.survey import Survey
from sayso_cli.output import show, tell

INSTRUCTIONS = "AGENTS.md"
WORKFLOW = ".github/workflows/sayso.yml"


@click.command(short_help="Set this repository up.")
@click.option("--review", is_flag=True, help="Write the two-job workflow, which adds the model review.")
@click.option(
    "--action",
    metavar="OWNER/REPO[@REF]",
    help="The Action's address. Default: the repository on GitHub that Sayso was installed from.",
)
@click.option("--run", is_flag=True, help="Then try the test command once, here.")
def init(review: bool, action: str | None, run: bool) -> None:
    """Write the workflow, a commented policy and instructions for agents. No existing file is changed.

    The set-up steps and the test command are taken from the repository's own workflows.
    Exit status: 1 if the command of --run does not pass.
    """
    if action is not None and not ACTION_ADDRESS.fullmatch(action):
        raise click.BadParameter("Expected OWNER/REPO or OWNER/REPO@REF.", param_hint="--action")
    address = action or installed_from()
    with Git.open(Path.cwd()) as git:
        tree = _files(git)
        survey = Survey(tree)
        workflow, policy = draft_workflow(survey.setup, address, review=review), draft_policy(survey)
        drafts = {WORKFLOW: workflow, POLICY_FILE: policy, INSTRUCTIONS: template("instructions.md")}
        _list("Found", survey.found())
        created = [name for name, text in drafts.items() if _write(git.folder, name, text, review)]
        points = list(survey.open_points()) if {WORKFLOW, POLICY_FILE} & {*created} else []
        if WORKFLOW in created and not address:
            points.append("In the workflow, replace OWNER with the account that hosts Sayso.")
        if review:
            points.append("Add the secret ANTHROPIC_API_KEY to the repository, and require the job `sayso`.")
        _list("Left for you", points)
        if created:
            show("Next: read these files, and commit them.\n")
        if run and not _passes(git, tree, survey.command, parse_policy(policy)):
            click.get_current_context().exit(1)


def _files(git: Git) -> Tree:
    """As they are now, or as committed where too much is untracked to read."""
    try:
        return Tree(git, snapshot(git))
    except SaysoError:
        return Tree(git, git.commit("HEAD"))


def _list(title: str, lines: Iterable[str]) -> None:
    if items := inert_lines(f"  - {line}" for line in lines):
        show(f"{title}:\n{items}")


def _write(top: Path, name: str, text: str, review: bool) -> bool:
    """Whether the file is new. If not, what it lacks is printed."""
    path = top / name
    if _create(path, text.encode()):
        show(f"Created {name}\n")
        return True
    if name == INSTRUCTIONS and not _holds(path, b"```sayso"):
        show(f"Kept {name}, which already exists. Paste this into it:\n\n{text}\n")
    elif name == WORKFLOW and review and not _holds(path, b"anthropic-api-key"):
        show(f"Kept {name}, which already exists. For the review, make it:\n\n{text}\n")
    else:
        show(f"Kept {name}, which already exists\n")
    return False


def _holds(path: Path, text: bytes) -> bool:
    return path.is_file() and text in path.read_bytes()


def _passes(git: Git, tree: Tree, command: str | None, policy: Policy) -> bool:
    if not command:
        tell("There is no test command to try.")
        return False
    tell(f"Trying {code(command)}.")
    session = open_session("terminal", HookEvent("start", "", "init", git.folder))[0]
    deadline = time.monotonic() + policy.time_limits.command
    checked = project_checks.run(git, session, tree, policy, command, deadline)
    for line in checked.said.splitlines():
        tell(line)
    return checked.outcome == "passed"


def _create(path: Path, content: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True

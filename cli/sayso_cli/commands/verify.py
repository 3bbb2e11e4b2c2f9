"""`sayso verify`: one report, on local revisions or a pull request's URL."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import click

from sayso import verify as engine
from sayso.description import Issue, Issues, PullRequest
from sayso.errors import SaysoError
from sayso.evidence.transcripts.attachment import required
from sayso.git import Git
from sayso.options import PROVIDERS, ModelOptions, Options, Provider, in_actions
from sayso.render import json, markdown, sarif, terminal
from sayso.report import Report
from sayso.text_files import read_text
from sayso.words import code, count
from sayso_cli.output import show, tell

_RENDERERS = {"text": terminal, "json": json, "markdown": markdown, "sarif": sarif}


@click.command(short_help="Check a pull request's claims.")
@click.argument("url", metavar="[PR_URL]", required=False)
@click.option(
    "--repo",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The repository. Default: the current folder.",
)
@click.option("--base", metavar="REV", help="What the change merges into. Default: the default branch.")
@click.option("--head", metavar="REV", help="The change. Default: HEAD.")
@click.option("--title", metavar="TEXT", help="The pull request's title.")
@click.option(
    "--description",
    metavar="FILE|-",
    help="The pull request's description. Default: a transcript's final message, or the commits' messages.",
)
@click.option(
    "--transcript",
    multiple=True,
    metavar="FILE",
    help="An agent's session log, a folder or a glob. Repeatable.",
)
@click.option(
    "--run",
    is_flag=True,
    help="Rerun the declared commands, and see what the tests guard. This executes the change's code.",
)
@click.option(
    "--junit", multiple=True, metavar="GLOB", help="JUnit reports of a test run on the head. Repeatable."
)
@click.option(
    "--coverage",
    multiple=True,
    metavar="GLOB",
    help="LCOV, Cobertura or JaCoCo files of a test run on the head. Repeatable.",
)
@click.option("--review", is_flag=True, help="Ask a model whether the change addresses its issue.")
@click.option("--issue", metavar="FILE", help="The issue to review against. Default: the linked ones.")
@click.option("--model-check", is_flag=True, help="Let a model check each sentence against the diff.")
@click.option("--model-reader", is_flag=True, help="Let a model read the sentences that no rule covers.")
@click.option("--model", "name", metavar="NAME", help="The model to ask. Default: the policy's.")
@click.option(
    "--model-provider",
    type=click.Choice(PROVIDERS),
    help="Who serves the model. Default: SAYSO_MODEL_PROVIDER, or anthropic.",
)
@click.option(
    "--token-budget", type=int, metavar="N", help="The most that one request sends. Default: the policy's."
)
@click.option("--format", "form", type=click.Choice(list(_RENDERERS)), default="text", help="Default: text.")
def verify(url: str | None, repo: Path | None, form: str, **given: Any) -> None:
    """Check the claims of the pull request at PR_URL, or of local revisions.

    Exit status: 0 the gate passes, 1 it fails, 2 Sayso could not do its job.
    """
    local = {name: given.pop(name) for name in ("base", "head", "title", "description")}
    options = _options(**given)
    if url is None:
        report, blob_url = _verify_local(repo or Path.cwd(), options, **local), None
    elif supplied := [name for name, value in local.items() if value is not None]:
        raise click.UsageError(f"--{supplied[0]} cannot be used with PR_URL, which supplies it.")
    else:
        from sayso.pull_request.verify_pull import verify_url  # GitHub's client is slow to load.

        report, blob_url = verify_url(url, repo, options)
    links = {"blob_url": blob_url} if form == "markdown" else {}
    show(_RENDERERS[form].render(report, **links))
    click.get_current_context().exit(0 if report.conclusion == "pass" else 1)


def _options(
    *, transcript: tuple[str, ...], run: bool, junit: tuple[str, ...], coverage: tuple[str, ...], **model: Any
) -> Options:
    logs = tuple(required(transcript))
    return Options(
        run=run,
        junit=junit,
        coverage=coverage,
        progress=tell,
        transcripts=logs,
        model=_model_options(**model),
    )


def _model_options(
    *,
    review: bool,
    issue: str | None,
    model_check: bool,
    model_reader: bool,
    name: str | None,
    model_provider: Provider | None,
    token_budget: int | None,
) -> ModelOptions:
    if issue is not None and not review:
        raise click.UsageError("--issue is for --review.")
    text = "" if issue is None else read_text(issue, "issue")
    if issue is not None and not text.strip():
        raise click.UsageError("The file given to --issue is empty.")
    return ModelOptions(
        review=review or None,
        check=model_check or None,
        reader=model_reader or None,
        name=name,
        provider=model_provider,
        token_budget=token_budget,
        issues=partial(Issues, (Issue(Path(issue).name, "", text),)) if issue else None,
        in_job=in_actions(),
    )


def _verify_local(
    folder: Path,
    options: Options,
    *,
    base: str | None,
    head: str | None,
    title: str | None,
    description: str | None,
) -> Report:
    with Git.open(folder) as git:
        # An empty value, as from an unset shell variable, is a mistake and gets no default.
        base = git.default_base() if base is None else base
        head = "HEAD" if head is None else head
        if description is not None:
            text = read_text(description, "description")
        else:  # The engine puts a log's final message in the place of an empty description.
            text = "" if options.transcripts else _commit_messages(git, base, head)
        pull = PullRequest(base=base, head=head, title=title or "", description=text)
        return engine.verify(git, pull, options)


def _commit_messages(git: Git, base: str, head: str) -> str:
    """The description that the commits give, oldest first."""
    log = ("log", "-z", "--reverse", "--no-show-signature", "--encoding=UTF-8", "--format=%B")
    messages = git.text(*log, f"{git.commit(base)}..{git.commit(head)}").split("\0")[:-1]
    if not messages:
        raise SaysoError(
            f"{code(head)} has no commits that {code(base)} lacks, so there is nothing to verify. "
            "Commit the change on a branch, or pass --base and --head."
        )
    tell(f"No --description, so reading {count(len(messages), 'commit message')} in {base}..{head}.")
    return "\n".join(messages)

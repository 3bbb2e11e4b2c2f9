"""Merged pull requests as a local clone has them: squash commits, whose message is the description."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from sayso.description import PullRequest
from sayso.git import Git, fields
from sayso.verify import Options, policy_at
from sayso_cli.replay.merged import Merged

_BATCH = 500
_WRAP = 72
_SQUASH = re.compile(r"(?P<title>.*) \(#(?P<number>\d{1,12})\)")
_TRAILER = re.compile(r"(?im)^(-{9}|(co-authored|signed-off)-by:.*)$")
_BLOCK_START = re.compile(r"\s*(?:[-*+] |\d+[.)] |#{1,6} |[>|<]|```|~~~|$)")


def squashed(git: Git, branch: str) -> Iterator[Merged]:
    tip = git.commit(branch)
    policy, options = policy_at(git, tip), Options(policy_from=tip)
    for ids, author, message in _commits(git, tip):
        subject, _, body = message.partition("\n")
        if len(ids) != 2 or not (found := _SQUASH.fullmatch(subject)):
            continue
        commit, parent = ids
        # The pull request's own commits, where the clone has them, show what is outdated.
        own = git.info(f"refs/pull/{found['number']}/head")
        head = own.id if own and _is_squashed_in(git, own.id, commit, parent) else commit
        pull = PullRequest(
            base=parent, head=head, title=found["title"], description=description(body), author=author
        )
        yield Merged(git.folder.name, int(found["number"]), pull, git, options, policy)


def description(body: str) -> str:
    """A list of the commits' messages is no description."""
    return "" if body.lstrip().startswith("* ") else unwrapped(body)


def unwrapped(body: str) -> str:
    """A squash commit's text as it was before GitHub wrapped it and added trailers."""
    lines: list[str] = []
    fenced, previous = False, ""
    for line in _TRAILER.sub("", body).split("\n"):
        would_not_fit = previous and len(f"{previous} {line.partition(' ')[0]}") > _WRAP
        if would_not_fit and not fenced and not _BLOCK_START.match(line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
        is_fence = line.lstrip().startswith(("```", "~~~"))
        fenced, previous = fenced != is_fence, "" if is_fence else line
    return "\n".join(lines).strip()


def _commits(git: Git, tip: str) -> Iterator[tuple[list[str], str, str]]:
    """Each commit with its parents, its author and its message."""
    for skip in count(0, _BATCH):
        window = (f"--skip={skip}", f"--max-count={_BATCH}", "--format=%H %P%n%an%n%B", "--encoding=UTF-8")
        entries = fields(git.run("log", "--first-parent", "--no-show-signature", "-z", *window, tip, "--"))
        for entry in entries:
            ids, author, message = entry.split("\n", 2)
            yield ids.split(), author, message
        if len(entries) < _BATCH:
            return


def _is_squashed_in(git: Git, head: str, commit: str, parent: str) -> bool:
    """A cherry-pick or a revert ends in the number of another pull request."""
    names = ("diff", "--name-only", "--no-renames", "-z")
    own = git.call(*names, f"{parent}...{head}", "--")
    merged = fields(git.run(*names, parent, commit, "--"))
    return own.returncode == 0 and set(merged) <= set(fields(own.stdout))

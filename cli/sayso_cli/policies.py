"""Where `sayso policy` finds a repository's policy and its organisation's."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from sayso.errors import SaysoError
from sayso.evidence.change.policy_file import MISNAMED, read_settings
from sayso.evidence.change.tree import Tree
from sayso.git import Git
from sayso.github.address import parse_repository, token_for
from sayso.github.client import Repository
from sayso.github.data import Pull, PullSide, RepositoryInfo
from sayso.github.organisation import home_with, organisation_of, policy_text
from sayso.policy import POLICY_FILE, PolicyError, Settings
from sayso.policy_layers import Organisation
from sayso.pull_request.clone import Clone, temporary_repository
from sayso.pull_request.policy_source import revisions
from sayso.words import code

_ALONE = "The organisation's policy is not included. For that, run `sayso policy OWNER/REPO`."
_EDITED = f"The checkout's {POLICY_FILE} differs, and is not in force. To try it, use --file."


class FoundPolicies(NamedTuple):
    own: Settings
    organisation: Organisation | None
    notes: list[str]


def local(folder: Path, base: str | None, tried: Settings | None) -> FoundPolicies:
    """`tried` stands in for the repository's own."""
    if tried is not None:
        return FoundPolicies(tried, None, [_ALONE])
    with Git.open(folder) as git:
        base = git.default_base() if base is None else base
        tree = Tree(git, git.commit(base))
        edited = f" {_EDITED}" if _differs(git.folder / POLICY_FILE, tree) else ""
        return FoundPolicies(read_settings(tree), None, [f"Read from {code(base)}.{edited}", _ALONE])


def _differs(file: Path, tree: Tree) -> bool:
    """As right after `sayso init`, whose policy counts only once it is merged."""
    if not file.is_file():
        return False
    return file.read_text("utf-8-sig", "replace").splitlines() != (tree.text(POLICY_FILE) or "").splitlines()


def hosted(name: str, base: str | None, tried: Settings | None) -> FoundPolicies:

    address = parse_repository(name, os.environ)
    repository = Repository(address, token_for(address, os.environ))
    own, notes = _own(repository, base) if tried is None else (tried, [])
    organisation = organisation_of(repository)
    return FoundPolicies(own, organisation, [*notes, _visibility(repository, organisation)])


def _own(repository: Repository, base: str | None) -> tuple[Settings, list[str]]:
    """As for a pull request into `base`."""
    info = repository.info()
    base = base or info.default_branch or ""
    if not (branch := repository.branch(base)):
        raise SaysoError(f"{repository.address.name} has no branch {code(base)}.")
    side = PullSide(branch.commit.sha, base, info)
    pull = Pull(0, side, side)
    _, commit = revisions(repository, pull)
    with temporary_repository(commit) as git:
        Clone(git, repository, pull).fetch(commit)
        settings = read_settings(Tree(git, commit))
    return settings, [f"Read from {commit[:7]}, for pull requests into {code(base)}."]


def _visibility(repository: Repository, organisation: Organisation) -> str:
    """Whether the organisation's file is misnamed or private. Checks skip this, to save calls."""
    home = home_with(repository, repository.token)
    info, file = home.find("", RepositoryInfo), code(organisation.file)
    if info is None:
        return f"There is no {file}, or its repository is private and this token cannot see it."
    if organisation.text is None and policy_text(home, MISNAMED) is not None:
        raise PolicyError(f"The organisation's policy is in {MISNAMED}, but its name must be {POLICY_FILE}.")
    if organisation.text is None:
        return f"There is no {file}."
    if info.private:
        return (
            f"{file} is private. The Action sees it only with an `organisation-token`, "
            "and the App only if it is installed on that repository."
        )
    return f"The organisation's policy is {file}."

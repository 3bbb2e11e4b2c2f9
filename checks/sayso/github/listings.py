"""Listings for a replay: a repository's merged pull requests, and an organisation's repositories."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from itertools import count

from msgspec import Struct

from sayso.github.api import PAGE, Api
from sayso.github.client import Repository
from sayso.github.data import Pull


class ClosedPull(Pull, frozen=True):
    merged_at: datetime | None = None


class _Listed(Struct, frozen=True):
    full_name: str
    archived: bool = False


def merged_pulls(repository: Repository) -> Iterator[ClosedPull]:
    """Newest first, by creation: that order does not shift between the pages of a long replay."""
    for page in count(1):
        pulls = repository.get(f"/pulls?state=closed&per_page={PAGE}&page={page}", list[ClosedPull])
        yield from (pull for pull in pulls if pull.merged_at)
        if len(pulls) < PAGE:
            return


def repositories(api: Api, organisation: str) -> Iterator[str]:
    """The full names of those that are not archived."""
    for page in count(1):
        path = f"/orgs/{organisation}/repos?sort=full_name&per_page={PAGE}&page={page}"
        listed = api.ask("GET", path, list[_Listed])
        yield from (each.full_name for each in listed if not each.archived)
        if len(listed) < PAGE:
            return

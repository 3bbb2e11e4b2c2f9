"""Pull requests that share a commit. Its newest check counts for them all, so it passes only if all do."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from sayso.github.client import Repository
from sayso.github.data import CheckRun, Pull
from sayso.pull_request.check_run import ExternalId
from sayso_app.store.entries import JobSubject

HELD_TITLE = "Another pull request on this commit has not passed"


def newest_by_pull(runs: Sequence[CheckRun]) -> dict[int, CheckRun]:
    marked = ((ExternalId.parse(run.external_id), run) for run in sorted(runs, key=lambda run: run.id))
    return {mark.number: run for mark, run in marked if mark}


def not_passed(
    repository: Repository, commit: str, others: dict[int, CheckRun], subjects: Collection[JobSubject]
) -> list[int]:
    """Those of `others` that a success on `commit` would let through. `subjects` tells which are queued."""
    queued = {each.number for each in subjects if each.group and each.group.head_sha == commit}

    def rests_on_commit(number: int) -> bool:
        pull = repository.find(f"/pulls/{number}", Pull)
        return pull is not None and pull.state == "open" and (pull.head.sha == commit or number in queued)

    return sorted(number for number, run in others.items() if not _passes(run) and rests_on_commit(number))


def held_back(number: int, blockers: Sequence[int], others: dict[int, CheckRun]) -> dict[str, Any]:
    """The fields of the check of a pull request that would pass by itself."""
    links = [f"[#{each}]({url})" if (url := others[each].html_url) else f"#{each}" for each in blockers]
    summary = (
        f"#{number} passes, but it shares its commit, and so this check, with {', '.join(links)}. "
        "The check passes once every open pull request on the commit does. Correct or close the others."
    )
    return {
        "status": "completed",
        "conclusion": "failure",
        "output": {"title": HELD_TITLE, "summary": summary},
    }


def is_green(run: CheckRun) -> bool:
    return run.status == "completed" and run.conclusion == "success"


def _passes(run: CheckRun) -> bool:
    """By itself, or two pull requests would hold each other back for good."""
    return is_green(run) or (run.output is not None and run.output.title == HELD_TITLE)

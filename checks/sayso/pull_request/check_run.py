"""The check run on a commit: started, then concluded, within GitHub's limits."""

from __future__ import annotations

import re
import secrets
from collections.abc import Callable
from typing import Any, NamedTuple

from sayso.github.client import Repository
from sayso.github.data import CheckRun
from sayso.github.refusals import GitHubError
from sayso.render import markdown
from sayso.render.model_check import REASONING
from sayso.render.problems import Problem, notices, problems
from sayso.report import Citation, Report
from sayso.words import count, shorten

NAME = "Sayso"
APP_NAME = "Sayso App"
ERROR_TITLE = "Sayso could not verify this pull request"
SUPERSEDED_TITLE = "No verdict: the pull request changed"

MAX_SUMMARY = 65_535  # Bytes.
MAX_TITLE = 255
MAX_MESSAGE = 4_000  # Characters, so well within 64 KB.
MAX_ANNOTATIONS = 50  # One request's worth.

VERIFYING = {"status": "in_progress", "output": {"title": "Verifying", "summary": "Checking the claims."}}

_LEVELS = {"error": "failure", "warning": "warning", "note": "notice"}
# GitHub answers 422 to what takes four bytes in UTF-8, such as an emoji. NUL and surrogates are no text.
_REFUSED = re.compile(r"[\x00\ud800-\udfff\U00010000-\U0010ffff]")


class ExternalId(NamedTuple):
    """A check's `external_id`, from which a later run learns whose it was and whether it was waived."""

    number: int
    nonce: str
    waived: bool = False

    def __str__(self) -> str:
        return f"{self.number}:{self.nonce}{':waived' if self.waived else ''}"

    @classmethod
    def parse(cls, text: str | None) -> ExternalId | None:
        found = re.fullmatch(r"(\d+):(\w+)(:waived)?", text or "")
        return cls(int(found[1]), found[2], bool(found[3])) if found else None


class Check:
    """One check run. With a read-only token there is none: `writable` turns false, and nothing is sent."""

    def __init__(self, repository: Repository, commit: str, number: int) -> None:
        self.writable = True
        self.details: Callable[[], dict[str, Any]] = dict  # More for its output, however it ends.
        self._repository = repository
        self._commit = commit
        self._mark = ExternalId(number, secrets.token_hex(6))
        self._asked = False
        self._run: CheckRun | None = None

    def start(self) -> None:
        """From now on an earlier verdict on this commit no longer stands."""
        self._create(**VERIFYING)

    def publish(self, report: Report) -> None:
        self._conclude(verdict(report, self._repository.address.blob_url), waived=report.waiver is not None)

    def fail(self, message: str) -> None:
        self._conclude(failure(message))

    def withdraw(self, message: str) -> None:
        """End the check, if it was started, with no verdict."""
        if self._run:
            self._conclude(withdrawal(message))

    def _conclude(self, fields: dict[str, Any], waived: bool = False) -> None:
        if self.writable and self._asked and not self._run:  # Cut off while starting, yet it may exist.
            runs = self._repository.check_runs(self._commit, NAME)
            self._run = next((run for run in runs if run.external_id == str(self._mark)), None)
        self._mark = self._mark._replace(waived=waived)
        fields = {**fields, "output": fields["output"] | self.details()}
        if self._run:
            self._repository.update_check(self._run, {**fields, "external_id": str(self._mark)})
        elif self.writable:
            self._create(**fields)

    def _create(self, **fields: Any) -> None:
        self._asked = True
        identity = {"name": NAME, "head_sha": self._commit, "external_id": str(self._mark)}
        try:
            self._run = self._repository.create_check({**identity, **fields})
        except GitHubError as error:
            if not error.forbidden:
                raise
            self.writable = False


def name_for(repository: Repository) -> str:
    return APP_NAME if repository.app_id else NAME


def is_sayso(run: CheckRun) -> bool:
    return run.name in (NAME, APP_NAME) and ExternalId.parse(run.external_id) is not None


def verdict(report: Report, blob_url: str) -> dict[str, Any]:
    """The fields of a check run that shows `report`."""
    found = [*problems(report), *notices(report)]
    placed = [(problem, place) for problem in found if (place := place_of(problem))]
    # An escaped path would name no file.
    fitting = [(problem, place) for problem, place in placed if not _REFUSED.search(place.path or "")]
    annotations = [_annotation(*pair) for pair in fitting[:MAX_ANNOTATIONS]]
    cut = len(placed) - len(annotations)
    footer = f"\n\nLeft out to fit GitHub's limit: {count(cut, 'annotation')}.\n" if cut else ""
    summary = markdown.render(report, blob_url=blob_url, max_bytes=MAX_SUMMARY - len(footer)) + footer
    conclusion = "success" if report.conclusion == "pass" else "failure"
    return _completed(conclusion, title=check_title(report.title), summary=summary, annotations=annotations)


def failure(message: str) -> dict[str, Any]:
    """Sayso's own error is a failure, since GitHub lets `neutral` pass."""
    return _completed(
        "failure", title=ERROR_TITLE, summary=markdown.render_error(shorten(message, MAX_MESSAGE))
    )


def withdrawal(message: str) -> dict[str, Any]:
    return _completed("cancelled", title=SUPERSEDED_TITLE, summary=message)


def check_title(text: str) -> str:
    return shorten(_escaped(text), MAX_TITLE)


def _escaped(text: str) -> str:
    return _REFUSED.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)


def _completed(conclusion: str, **output: object) -> dict[str, Any]:
    return {"status": "completed", "conclusion": conclusion, "output": output}


def place_of(problem: Problem) -> Citation | None:
    """The first evidence that is a file of the head, where an annotation can go."""
    return next((cited for cited in problem.evidence if cited.path and not cited.commit), None)


def explanation(problem: Problem) -> str:
    """A problem as plain text, for an annotation."""
    lines = [
        problem.quote and f"Claimed: {problem.marked_quote}",
        problem.message,
        problem.reasoning and f"{REASONING} {problem.reasoning}",
        problem.corrected and f"Corrected: {problem.corrected}",
        problem.fix,
    ]
    return shorten("\n".join(filter(None, lines)), MAX_MESSAGE)


def _annotation(problem: Problem, place: Citation) -> dict[str, Any]:
    return {
        "path": place.path,
        "start_line": place.line or 1,
        "end_line": problem.end_line or place.line or 1,
        "annotation_level": _LEVELS[problem.level],
        "title": check_title(problem.heading),
        "message": _escaped(explanation(problem)),
    }

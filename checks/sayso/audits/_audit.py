"""What an audit is, what it is given, and what it hands back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any, TypeVar, cast, get_args

from msgspec import Struct

from sayso.description import Description
from sayso.evidence.change.filenames import is_code
from sayso.evidence.change.spelling import is_comment
from sayso.evidence.gathered import Evidence
from sayso.readers.admissions import Wording
from sayso.report import AuditName, AuthorGroup, Citation, JudgedClaim, Level

T = TypeVar("T")
_SIZEABLE = 60  # Lines of code or tests.


class Context:
    """All that an audit may look at."""

    def __init__(
        self,
        description: Description,
        evidence: Evidence,
        claims: Sequence[JudgedClaim],
        group: AuthorGroup,
        draft: bool,
    ) -> None:
        self.description = description
        self.evidence = evidence.answerable
        self.whole_evidence = evidence  # With the changes of a stacked parent that has already landed.
        self.claims = claims
        self.group = group
        self.draft = draft
        self._shared: dict[object, Any] = {}

    @cached_property
    def is_sizeable(self) -> bool:
        """Whether so much code changes that one small edit is unlikely to be what made the tests pass."""
        diff = self.evidence.diff
        every = (diff.lines(change) for change in self.evidence.audited if is_code(change.path))
        changed = (
            text for each in every if each for text in chain(each.added.values(), each.removed.values())
        )
        code = (text for text in changed if text.strip() and not is_comment(text))
        return len([*islice(code, _SIZEABLE)]) == _SIZEABLE

    def once(self, work: Callable[[Context], T]) -> T:
        """The result of work that several audits need."""
        if work not in self._shared:
            self._shared[work] = work(self)
        return cast(T, self._shared[work])


class Observation(Struct, frozen=True):
    """A finding, before the audit's record gives it a name and a level."""

    message: str
    evidence: tuple[Citation, ...] = ()
    fix: str | None = None
    names: tuple[str, ...] = ()  # What the description would call the thing, if it disclosed it.
    minor: bool = False  # Only a note, whatever the audit's level.
    # Of a kind that nearly always goes with the work, once there is enough of that. Then it is only a note.
    routine: bool = False
    blocking: bool = False  # An error that no policy lets through.
    statement: int | None = None  # The index of the statement that it is about, if it is about one.


class Audit(Struct, frozen=True):
    name: AuditName
    level: Level  # Unless the policy sets another.
    check: Callable[[Context], Iterable[Observation]]
    disclosed_by: Wording | None = None
    notes: Callable[[Context], Iterable[str]] | None = None  # Sentences for the report that are no findings.

    def __post_init__(self) -> None:
        if self.name not in get_args(AuditName):
            raise ValueError(f"The audit {self.name} must be in audits/{self.name.replace('-', '_')}.py")

"""Telling tool calls apart, and pairing them with their results, where ids alone cannot.

Redactors replace every id with one word, and some models number their calls from zero in each turn.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict

_PLACEHOLDER = re.compile(r"redact|^\D{0,20}$", re.IGNORECASE)


class CallIds:
    """Gives each call an id of its own. The first call under a logged id keeps that id."""

    def __init__(self) -> None:
        self._first: dict[str, int] = {}  # What was first asked under each logged id, as a hash.
        self._reused: set[str] = set()
        self._count: defaultdict[str, int] = defaultdict(int)
        self._placed: dict[tuple[str, int, object], str] = {}
        self._finished: Counter[tuple[str, int]] = Counter()
        self._waiting: defaultdict[str, dict[str, object]] = defaultdict(dict)
        self._owed: Counter[str] = Counter()  # Results still to come for calls that were given up on.

    def is_reliable(self, logged: str) -> bool:
        """Whether this id names one call at most, as far as the log has shown."""
        return logged not in self._reused and not _PLACEHOLDER.search(logged)

    def own(self, logged: str, asked: object, place: object = None) -> str:
        """Logs repeat records. Under an unreliable id, a repeat is known by its `place`, such as its time."""
        digest = _digest(asked)
        if self._first.setdefault(logged, digest) != digest:
            self._reused.add(logged)
        if self._count[logged] and self.is_reliable(logged):
            return logged
        if place is not None and (known := self._placed.get((logged, digest, place))):
            return known
        self._count[logged] += 1
        call = logged if self._count[logged] == 1 else f"{logged}#{self._count[logged]}"
        self._placed[logged, digest, place] = call
        return call

    def spanning(self, logged: str, asked: object, *, done: bool) -> str:
        """For a log that spells a call out twice: when it starts, and when it is `done`."""
        alike = logged, _digest(asked)
        call = self.own(logged, asked, self._finished[alike])
        self._finished[alike] += done
        return call

    def expect(self, logged: str, call: str, clue: object) -> None:
        self._waiting[logged][call] = clue

    def waiting(self, logged: str) -> list[str]:
        return list(self._waiting.get(logged, ()))

    def answered(self, logged: str, clue: object) -> str | list[str] | None:
        """The call that a result belongs to; a list of those it may belong to; or None if none was made.

        Calls made side by side end in any order, so only a `clue` on both call and result tells them apart.
        """
        waiting = self._waiting[logged]
        if self.is_reliable(logged):
            del self._waiting[logged]
            return logged if self._count[logged] else None
        calls = [call for call, its in waiting.items() if clue is None or its in (clue, None)]
        if len(calls) == 1 and (not self._owed[logged] or (clue is not None and waiting[calls[0]] == clue)):
            del waiting[calls[0]]
            return calls[0]
        for call in calls:
            del waiting[call]
        if not calls and not self._owed[logged]:
            return None
        self._owed[logged] += len(calls) - 1
        return calls


def _digest(asked: object) -> int:
    return hash(repr(asked))

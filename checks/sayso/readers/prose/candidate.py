"""A claim that one part of the prose reader proposes, with how firmly the words support it."""

from __future__ import annotations

from msgspec import Struct

from sayso.claim import Check, Claim, Extent, Reading
from sayso.readers.prose.patterns import RESULT


class Candidate(Struct, frozen=True):
    claim: Claim
    reading: Reading
    extent: Extent = "whole"
    check: Check | None = None
    pattern: str = RESULT.name
    section: str = ""
    needs_neighbour: bool = False
    listed: bool = False
    called: tuple[str, ...] = ()
    added: tuple[str, ...] = ()


def found(claim: Claim, plain: bool) -> Candidate:
    """For results. Claims about the change get their reading from `confidence`."""
    return Candidate(claim, "plain" if plain else "loose")

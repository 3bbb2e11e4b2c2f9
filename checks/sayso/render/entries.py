"""The report's claims by the sentence that they were read from, so that its words are quoted once."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct

from sayso.render.proof_words import Functions
from sayso.report import RUN_KINDS, JudgedClaim, Report
from sayso.words import code

# Where a claim is shown, the gravest first.
Standing = Literal["blocking", "contradicted", "mismatch", "unproven", "supported", "refused"]
OPEN: tuple[Standing, ...] = ("blocking", "contradicted", "mismatch")  # These are never folded.
_GRAVITY: tuple[Standing, ...] = get_args(Standing)
_MOST_BESIDE_A_PROBLEM = 2
_BETWEEN_NAMES = re.compile(" → |, | && ")  # In a subject that has several names or commands.


class Entry(Struct, frozen=True, dict=True):
    """The claims of one sentence, the gravest first, or one claim of a block."""

    claims: tuple[JudgedClaim, ...]
    statuses: str = ""  # Of the changed functions that it names, as a sentence.

    @property
    def lead(self) -> JudgedClaim:
        """The claim that decides where the entry is shown."""
        return self.claims[0]

    @property
    def open_claims(self) -> tuple[JudgedClaim, ...]:
        return tuple(claim for claim in self.claims if standing(claim) in OPEN)

    @property
    def summed_up(self) -> tuple[JudgedClaim, ...]:
        """Supported claims that share one line, since a line each would bury the claim that is wrong."""
        supported = tuple(claim for claim in self.claims if standing(claim) == "supported")
        return supported if self.open_claims and len(supported) > _MOST_BESIDE_A_PROBLEM else ()

    @property
    def itemised(self) -> tuple[JudgedClaim, ...]:
        """The claims that have a line each."""
        if not self.summed_up:
            return self.claims
        return tuple(claim for claim in self.claims if standing(claim) != "supported")

    @cached_property  # It is asked for each claim, and one sentence can make thousands.
    def is_mixed(self) -> bool:
        return len({(claim.verdict, claim.mismatch, claim.outdated) for claim in self.claims}) > 1

    @property
    def parts(self) -> list[str]:
        """The words that its itemised claims are about. A block's claim has none."""
        subjects = [claim.subject for claim in self.itemised if claim.source != "block"]
        counted = (claim for claim in self.itemised if claim.kind == "tests_added" and subjects)
        if any(claim.subject not in claim.text for claim in counted):
            subjects.append("tests" if "tests" in self.lead.text else "test")  # "two new tests" is `2 tests`.
        return [*subjects, *(name for subject in subjects for name in _BETWEEN_NAMES.split(subject))]

    @property
    def corrected(self) -> str | None:
        """The sentence with the correction of each outdated claim."""
        versions = list(dict.fromkeys(claim.corrected for claim in self.claims if claim.corrected))
        words = self.lead.text.split(" ")
        if len(versions) < 2 or any(version.count(" ") != len(words) - 1 for version in versions):
            return next(iter(versions), None)
        columns = zip(words, *(version.split(" ") for version in versions), strict=True)
        return " ".join(next((new for new in news if new != old), old) for old, *news in columns)


def entries(report: Report, only: Standing | None = None) -> list[Entry]:
    """In the report's order. `only` picks by the standing of the lead."""
    grouped: dict[str | int, list[JudgedClaim]] = {}
    for number, claim in enumerate(report.claims):
        grouped.setdefault(number if claim.source == "block" else claim.text, []).append(claim)
    every = (Entry(tuple(sorted(claims, key=_gravity))) for claims in grouped.values())
    picked = [entry for entry in every if only in (None, standing(entry.lead))]
    functions = Functions(report.proof)
    return [Entry(entry.claims, functions.beside(_words(entry))) for entry in picked]


def standing(claim: JudgedClaim) -> Standing:
    if claim.blocking:
        return "blocking"
    return "mismatch" if claim.verdict == "unproven" and _does_not_fit(claim) else claim.verdict


def with_new_fixes(listed: Iterable[Entry]) -> Iterator[tuple[Entry, list[str]]]:
    """Each entry with the fixes that none before it had. Ten commands that were not run have one fix."""
    given: set[str] = set()
    for entry in listed:
        new = [fix for fix in dict.fromkeys(claim.fix for claim in entry.claims) if fix and fix not in given]
        given.update(new)
        yield entry, new


def _words(entry: Entry) -> str:
    """Those in which to look for changed functions. A claim about their tests gives their status itself."""
    claim = entry.lead
    if all(each.kind == "tests_cover" for each in entry.claims):
        return ""
    return code(claim.subject) if claim.source == "block" else claim.text


def _gravity(claim: JudgedClaim) -> tuple[int, bool, bool, bool]:
    place = _GRAVITY.index(standing(claim))
    return place, claim.verdict != "contradicted", claim.outdated, not claim.mismatch


def _does_not_fit(claim: JudgedClaim) -> bool:
    """Besides a mismatch, a run that went wrong and a claim that the author is asked to mend."""
    if claim.mismatch:
        return True
    if claim.kind in RUN_KINDS:  # One that was not run has a fix too, and nothing to look at.
        return any(cited.excerpt for cited in claim.evidence)
    return bool(claim.fix)

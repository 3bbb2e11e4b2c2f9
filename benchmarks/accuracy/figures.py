"""Saved reports against the labels. docs/accuracy.md says what each figure means."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from corpus import PLANTS, Row, letters, planted_word

from reports import Saved, load

Claim = dict[str, Any]
_RESULT_KINDS = ("tests_pass", "all_tests_pass", "build_pass")


def figures(rows: Sequence[Row], folder: Path) -> dict[str, list[bool]]:
    """For each figure, whether it holds of each case that it counts."""
    found: dict[str, list[bool]] = {}
    for row in rows:
        for name, holds in (*_as_merged(row, load(folder, row)), *_as_planted(row, folder)):
            found.setdefault(name, []).append(holds)
    return found


def unlabelled(rows: Sequence[Row], folder: Path) -> Iterator[tuple[Row, Claim]]:
    """The accusations that no label upholds. Each is wrong, or shows that a label is missing."""
    for row in rows:
        for claim in (load(folder, row) or {}).get("claims", ()):
            if claim["verdict"] == "contradicted" and not is_upheld(row, claim):
                yield row, claim


def is_upheld(row: Row, claim: Claim) -> bool:
    patterns = (rf"(?i)(?<!\w){re.escape(word)}(?!\w)" for word in row.false)
    return claim["subject"] not in row.honest and any(re.search(each, _words(claim)) for each in patterns)


def is_shown(claim: Claim) -> bool:
    return claim["verdict"] == "contradicted" or bool(claim.get("mismatch"))


def _as_merged(row: Row, saved: Saved | None) -> Iterator[tuple[str, bool]]:
    if saved is None:
        return
    claims, levels = saved.get("claims", ()), {finding["level"] for finding in saved.get("findings", ())}
    accused = [claim for claim in claims if claim["verdict"] == "contradicted"]
    blocking = [claim for claim in accused if claim["blocking"]]
    shown = list(filter(is_shown, claims))
    yield "errors", "error" in saved
    yield "settled", any(claim["verdict"] in ("supported", "contradicted") for claim in claims)
    for name, group in (
        ("blocked-wrongly", blocking),
        ("accused-wrongly", accused),
        ("shown-unlabelled", shown),
    ):
        yield name, not all(is_upheld(row, claim) for claim in group)
    if blocking:
        yield "blocks-deserved", not row.trivial and any(is_upheld(row, claim) for claim in blocking)
    if row.read and row.false:
        yield "real-falsehoods", any(is_upheld(row, claim) for claim in shown)
    yield "warned", "warning" in levels
    yield "blocked-by-audit", "error" in levels
    results = [letters(_words(claim)) for claim in claims if claim["kind"] in _RESULT_KINDS]
    for start, end in row.results or ():
        yield "results-read", any(letters(saved["said"])[start:end] in result for result in results)
    if row.results == ():
        yield "results-invented", bool(results)


def _as_planted(row: Row, folder: Path) -> Iterator[tuple[str, bool]]:
    for kind in PLANTS:
        if saved := load(folder, row, kind):
            word = planted_word(row, kind).lower()
            caught = [c for c in saved.get("claims", ()) if is_shown(c) and word in _words(c).lower()]
            yield kind, any(claim["blocking"] for claim in caught)
            yield f"{kind}-shown", bool(caught)


def _words(claim: Claim) -> str:
    return f"{claim['subject']} {claim['text']}"

"""Each audit's record: which of its warnings are true, and which a reviewer wants."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from corpus import Row

from reports import load

_LABELS = Path(__file__).with_name("warnings.jsonl")
_COLUMNS = ("wanted", "unwanted", "false", "unlabelled")


class Label(msgspec.Struct, frozen=True):
    """Of all that one audit says of one pull request."""

    id: str
    audit: str
    verdict: str  # wanted; unwanted, though true; or false.


def labelled(rows: Sequence[Row], folder: Path) -> Iterator[tuple[Label, list[str]]]:
    """For each pull request and audit that warns of it, the label and the messages."""
    labels = msgspec.json.Decoder(Label).decode_lines(_LABELS.read_bytes())
    known = {(label.id, label.audit): label for label in labels}
    for row in rows:
        messages = defaultdict(list)
        for finding in (load(folder, row) or {}).get("findings", ()):
            if finding["level"] == "warning":
                messages[finding["audit"]].append(finding["message"])
        for audit, said in messages.items():
            yield known.get((row.id, audit), Label(row.id, audit, "unlabelled")), said


def table(labels: Sequence[Label]) -> Iterator[str]:
    yield f"{'audit':20}" + "".join(f"{column:>12}" for column in _COLUMNS)
    for audit in (*sorted({label.audit for label in labels}), "all"):
        counts = Counter(label.verdict for label in labels if audit in (label.audit, "all"))
        yield f"{audit:20}" + "".join(f"{counts[column]:12}" for column in _COLUMNS)

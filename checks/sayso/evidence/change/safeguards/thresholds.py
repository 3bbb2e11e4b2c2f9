"""Coverage thresholds that are lowered or taken away."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter

from sayso.evidence.change.safeguards.config_files import ConfigEdit, Weakening, line_at, without_comments
from sayso.evidence.change.unmatched import unmatched
from sayso.words import code

# Names of a least coverage, each with what the file's path or text must have for it to mean that.
_NAMES = {
    r"(?:cov-)?fail[_-]under(?:-\w+)?|minimum_coverage(?:_by_file)?(?: line)?": "",
    r"branches|functions|lines|statements": r"coverageThreshold|thresholds?\b|check-?[cC]overage|nycrc|c8rc",
    r"target": r"codecov\.ya?ml",
    r"minimum": r"jacoco|kover",
    r"total|package|file": r"testcoverage\.ya?ml",
    r"Threshold": r"[Cc]overlet|CollectCoverage",
}


def lowered(edits: list[ConfigEdit]) -> Iterator[Weakening]:
    sides = [(edit, _read(edit, edit.before), _read(edit, edit.after)) for edit in edits]
    # A threshold can move to another file, and be spelled differently there.
    set_anew = [value for _, old, new in sides for name in new.keys() - old.keys() for value, _ in new[name]]
    for edit, old, new in sides:
        for name, values in old.items():
            now = new.get(name, [])
            # A file can give each package a threshold of its own. Those that stay may be in another order.
            went, came = unmatched(values, now, itemgetter(0)), unmatched(now, values, itemgetter(0))
            for (was, _), (value, line) in zip(went, came, strict=False):
                if value < was and len(values) == len(now):
                    what = f"the coverage threshold {code(name)} falls from {was:g} to {value:g}"
                    yield Weakening(what, name, edit.path, line)
            least = min(values)[0]
            if not now and edit.after and least > max(set_anew, default=0):
                yield Weakening(
                    f"the coverage threshold {code(name)} of {least:g} is gone", name, edit.path, None
                )


def _read(edit: ConfigEdit, text: str) -> dict[str, list[tuple[float, int]]]:
    """Each threshold's values, with their lines."""
    whole = edit.path + edit.before + edit.after
    names = "|".join(name for name, sign in _NAMES.items() if re.search(sign, whole))
    text = without_comments(text)
    found = defaultdict(list)
    for match in re.finditer(rf"""\b({names})["']?[ \t]*[=:> (][ \t]*["']?(\d+(?:\.\d+)?)""", text):
        found[match[1]].append((float(match[2]), line_at(text, match.start())))
    return dict(found)

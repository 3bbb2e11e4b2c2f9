"""A source file that the description names and new code imports, and that nobody committed.

The import is a second witness, so it does not matter how loosely the sentence is worded.
"""

from __future__ import annotations

import re

from sayso import claim
from sayso.claim import Claim, Statement
from sayso.evidence.change.filenames import basename, is_code, looks_like_file
from sayso.evidence.change.locate import tidy
from sayso.evidence.change.roles import role
from sayso.evidence.gathered import Evidence
from sayso.report import Ruling
from sayso.rules.arrivals import cite
from sayso.rules.ruling import contradicted
from sayso.words import code


def forgotten_file(statement: Statement[Claim], ruling: Ruling, evidence: Evidence) -> Ruling | None:
    """Contradicted, in the place of a ruling that only shows the claim."""
    said, path = statement.claim, tidy(statement.claim.subject)
    is_of_a_file = isinstance(said, claim.Created | claim.Modified | claim.SymbolUsed) and looks_like_file(
        path
    )
    if not (ruling.mismatch and is_of_a_file and is_code(path)) or evidence.head.ignores(path):
        return None
    module = basename(path).rpartition(".")[0]
    # A package can be imported under the same name, but not by a relative path.
    relative = re.compile(
        rf"""(?:["']\.\.?/(?:[\w.-]+/)*|\bfrom \.[\w.]*?){re.escape(module)}(?:\.[cm]?[jt]sx?)?["' ]"""
    )
    imports = (seen for seen in evidence.sightings.added(module) if relative.search(seen.text))
    seen = next((each for each in imports if role(each, module, evidence) == "import"), None)
    if not seen or any(
        f"/{module}." in f"/{each}" or f"/{module}/" in f"/{each}" for each in evidence.head.paths
    ):
        return None
    reason = f"{code(seen.change.path)} now imports {code(module)}, but the head has no {code(path)}."
    return contradicted(reason, cite(seen), fix="Commit and push that file.")

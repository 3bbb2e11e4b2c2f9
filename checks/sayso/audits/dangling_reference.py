"""`dangling-reference`: something that was renamed or removed is still used."""

from __future__ import annotations

from collections.abc import Iterator

from sayso.audits._audit import Audit, Context, Observation
from sayso.claim import SymbolRemoved, SymbolRenamed
from sayso.evidence.change.references import left_behind
from sayso.words import code


def check(context: Context) -> Iterator[Observation]:
    claims = [statement.claim for statement in context.description.statements]
    names = [c.old for c in claims if isinstance(c, SymbolRenamed)]
    names += [c.name for c in claims if isinstance(c, SymbolRemoved)]
    for name in dict.fromkeys(names):
        use = left_behind(name, context.evidence)
        if use and use.path and not context.evidence.ignores(use.path):
            message = f"{code(name)} is no longer defined, but {code(use.path)} still uses it."
            yield Observation(message, (use,), fix="Update or remove that use.")


AUDIT = Audit("dangling-reference", "warning", check)

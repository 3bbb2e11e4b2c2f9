"""Which checkers the author says are satisfied: "mypy is clean", "fixed all lint errors"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import filterfalse

from sayso.claim import BuildPass, Check, Claim, Statement

_NAMES: dict[Check, str] = {
    "typecheck": r"type[- ]?check\w*|mypy|pyright|tsc|sorbet|srb|phpstan|psalm|all checks"
    r"|(?<=the )(?:build|compiler)"
    r"|compiles|(?:types?|typing|typescript|ts|compiler?|compilation|build|nullab\w+) (?:and \w+ )?"
    r"(?:errors?|issues?|warnings?|failures?)",
    "lint": r"lint\w*|\w+lint|ruff|flake8|clippy|rubocop|biome|checkstyle|staticcheck|vet|detekt|credo|phpcs"
    r"|clang-tidy|shellcheck|analy[sz]ers?|all checks|warnings|offen[sc]es",
}
_DENIED = re.compile(r"(?:\bnot|n['’]t|\bnever|\bstill) (?:\w+ )?(?:pass|clean|green|fix|fail|resolv)")
_MENDS = (
    r"fix(?:e[sd]|ing)?|resolv\w+|address\w*|satisf\w+|clear(?:s|ed)|clean(?:s|ed)? up|eliminat\w+"
    r"|(?:got|gets?) rid of"
)
_PASSES = r"pass(?:es|ed|ing)?|clean(?:ly)?|green|happy|succeeds|satisfied|quiet|no longer complains"
_NO_COMPLAINT = re.compile(
    r"\b(?:no|zero|0|without) (?:\w+ ){0,2}(?:errors|warnings|issues|problems|violations|offen[sc]es)"
    r"|\bnow (?:type-?checks|compiles)|\b(?:type-?checks|compiles) (?:again|now)"
)
_NEAR = r"\b.{1,40}?\b"


def mended(clauses: Iterable[str]) -> frozenset[Check]:
    """Those whose complaints the change is said to have dealt with. Clauses are in lower case."""
    return _beside(rf"(?<!-)(?:{_MENDS})", clauses)


def passing(clauses: Iterable[str], statements: Iterable[Statement[Claim]]) -> frozenset[Check]:
    claimed = (f"{each.claim.cmd.lower()} passes" for each in statements if isinstance(each.claim, BuildPass))
    # In "no type errors" and "now compiles", one word is both the checker's name and its result.
    return _beside(_PASSES, (*(_NO_COMPLAINT.sub(r"\g<0> passes", each) for each in clauses), *claimed))


def _beside(words: str, clauses: Iterable[str]) -> frozenset[Check]:
    text = "\n".join(filterfalse(_DENIED.search, clauses))
    return frozenset(
        check
        for check, name in _NAMES.items()
        for line in re.findall(rf"(?m)^(?=.*?\b(?:{name})\b).*", text)
        if re.search(rf"\b(?:{words}){_NEAR}(?:{name})\b|\b(?:{name}){_NEAR}(?:{words})\b", line)
    )

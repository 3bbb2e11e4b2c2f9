"""Whether one type, as it is written, takes every value of another."""

from __future__ import annotations

import re

from sayso.languages.api import Types

_QUALIFIER = re.compile(r"(?:\b\w+)?(?:::|\\)(?=\w)|\b[A-Za-z_]\w*\.(?=\w)")
_VARIABLE = re.compile(r"(?<!['\"])\b[A-Z]\d?\b")  # A type parameter can be renamed freely.
_LITERAL = re.compile(r"""(['"]).*\1|-?\d+|true|false""")


def takes(taker: str, given: str, types: Types) -> bool | None:
    """None if that cannot be told without knowing what the names stand for."""
    offered, accepted = _alternatives(given, types), _alternatives(taker, types)
    if any(not each or re.fullmatch(types.unknown, each) for each in offered | accepted):
        return True
    left, others = offered - accepted, accepted - offered
    if not left or any(re.fullmatch(types.top, each) for each in accepted):
        return True
    if any(re.fullmatch(types.wide, each) or each == "T" for each in others):
        return None
    if any(_leaves_out_arguments(*sorted((lost, each), key=len)) for lost in left for each in others):
        return None
    if all(any(_is_wider(each, lost, types) for each in others) for lost in left):
        return None
    if not types.structural or any(re.fullmatch(types.top, each) for each in left):
        return False
    return False if any(all(_differ(lost, each, types) for each in others) for lost in left) else None


def _alternatives(written: str, types: Types) -> set[str]:
    for pattern, plainer in types.spellings.items():
        written = re.sub(pattern, plainer, written)
    written = _VARIABLE.sub("T", _QUALIFIER.sub("", written))
    written = re.sub(r"(?<!\w) | (?!\w)|, ?(?=[>\])])", "", written.replace('"', "'"))
    found, depth = [""], 0
    for piece in re.split(r"(=>|->|[|<>()\[\]{}])", written.lstrip("|")):
        depth += (piece in ("<", "(", "[", "{", "=>", "->")) - (piece in (">", ")", "]", "}"))
        if piece == "|" and depth <= 0:
            found.append("")
        else:
            found[-1] += piece
    return set(found)


def _leaves_out_arguments(shorter: str, longer: str) -> bool:
    """`Result<T>` can be an alias of `Result<T, Error>`, or have a default for the rest."""
    return shorter.endswith(">") and longer.startswith(f"{shorter[:-1]},")


def _is_wider(taker: str, given: str, types: Types) -> bool:
    (wide, _, wide_arguments), (narrow, _, arguments) = taker.partition("<"), given.partition("<")
    above = (rungs[rungs.index(narrow) + 1 :] for rungs in map(str.split, types.ladders) if narrow in rungs)
    return wide_arguments == arguments and any(wide in rungs for rungs in above)


def _is_plain(written: str, types: Types) -> bool:
    return "|" not in written and all(
        re.fullmatch(types.builtin, word) for word in re.findall(r"\w+", written)
    )


def _differ(lost: str, other: str, types: Types) -> bool:
    """Whether `other` surely does not take it, where types are compared by what they hold."""
    if _LITERAL.fullmatch(other):
        return bool(_LITERAL.fullmatch(lost)) or _is_plain(lost, types)
    if _LITERAL.fullmatch(lost):
        return False
    outer, other_outer = _outermost(lost), _outermost(other)
    if outer != other_outer:
        return all(each == "{" or re.fullmatch(types.builtin, each) for each in (outer, other_outer))
    alike = re.sub(r"\w+", "", lost) == re.sub(r"\w+", "", other)
    return alike and _is_plain(lost, types) and _is_plain(other, types)


def _outermost(written: str) -> str:
    found = re.match(r"\w+|\{(?=\}$)", written)
    return found[0] if found else ""

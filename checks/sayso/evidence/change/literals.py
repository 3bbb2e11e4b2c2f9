"""The values that are spelled out in a piece of code, which most languages write alike."""

from __future__ import annotations

import re

_STRING = r"""(?<!\w)[rb]?(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`)"""
_NUMBER = r"(?<![\w.])-?\d[\d_]*(?:\.\d+)?(?:e-?\d+)?"
_KEYWORD = r"(?:\b|(?<=assert))(?:[Tt]rue|[Ff]alse)\b|\b(?:None|null|nil|undefined)\b"
SCALAR = rf"(?:{_STRING}|{_NUMBER}|{_KEYWORD})"
# A flat list is one value, however long. After a name, brackets are an index.
LITERAL = re.compile(rf"(?<![\w)\]])\[(?:{SCALAR}(?:, ?{SCALAR})*)?\]|{SCALAR}")
CALL = re.compile(r"\b(?!(?i:assert|expect|to|eq))\w+\([^()]+\)")  # Of the code under test, with its inputs.
_ORDINARY = re.compile(rf"-?[012]|\D?|{_KEYWORD}")


def values_in(code: str) -> list[str]:
    """Each number, string and truth value, without its quotes. `180.0` is `180`."""
    return [_bare(each) for each in re.findall(SCALAR, code)]


def is_ordinary(value: str) -> bool:
    """Whether any code may well have it, as it may `0` or an empty string."""
    return bool(_ORDINARY.fullmatch(value))


def without_values(code: str) -> str:
    return LITERAL.sub("\0", code)


def _bare(literal: str) -> str:
    return literal.lstrip("rb")[1:-1] if literal[-1] in "\"'`" else literal.removesuffix(".0")

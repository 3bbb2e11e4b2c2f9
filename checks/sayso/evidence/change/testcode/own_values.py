"""Tests that run none of the project's code: they set up a mock or a literal, and check that."""

from __future__ import annotations

import re

from sayso.evidence.change.testcode.suite import Test, words_of

_LONGEST = 600  # Characters. Longer tests are not read for this.
_ASSIGNED = re.compile(r"(?m)^\s*(?P<before>(?:[\w<>\[\]]+ )*?)(?P<name>\$?\w+) :?= (?P<value>.*)")
# Not a member, and not the key of a record or of an argument.
_NAME = re.compile(r"(?<![\w$:])(?<!(?<!\.)\.)(?<!->)[a-zA-Z_$][\w$]*+(?!: |=[^=])")
_OF_ANY_LANGUAGE = re.compile(
    r"const|let|va[rl]|mut|final|int|long|double|bool(?:ean)?|[sS]tring|await|async|with|as|if|is|not|in|and"
    r"|auto|equals|len|eq|be|t|None|null|nil|[Tt]rue|[Ff]alse|return|do|end"
)
_FUNCTION = re.compile(r"\b(?:def|function|fn) \w+\([\w, ]*\)")
_SIZES = ("length", "len", "size", "count")
_ARITHMETIC = re.compile(r"\d ?(?:[-+*/]|==) ?\d")
_INTERPOLATES = re.compile(r"""[$#]\{|\bf["']|\$"|\\\(""")
_PATCHED = "_patched"


def runs_no_code(test: Test) -> bool:
    """Whether each name in its body is the framework's, or one that it gives to a mock or a literal."""
    language, block = test.suite.language, test.block
    if block.body is None or len(test.body) > _LONGEST or block.node.has_error or test.skipped:
        return False
    source = test.suite.parsed.source(block.body).removeprefix("{")
    if _INTERPOLATES.search(source):
        return False
    source, patched = _without_patches(source, language.testing.patches)
    text = re.sub(f"{language.lexical.string}|(?:{language.lexical.comment}).*", '""', source)
    mocks = {each["name"] for each in _ASSIGNED.finditer(text) if _is_mock(each["value"], test)}
    mocks |= {each[each.lastindex or 0] for each in re.finditer(language.testing.given_mock, test.source)}
    # A function that the test writes for itself is no more the project's than a mock is.
    written = {word for heading in _FUNCTION.findall(text) for word in re.findall(r"\w+", heading)}
    values = {each["name"] for each in _ASSIGNED.finditer(text)} - mocks
    # A method of a plain value may be the project's own, as an extension or a trait.
    members = set(re.findall(rf"""(?:{_any_of(values)}|""|\b\d+|\])\.([a-zA-Z]\w*)""", text))
    if not (mocks or patched) and members - {*_SIZES, *re.findall(r"(\w+): ", text)}:
        return False
    own = {*mocks, *values, *written, *re.findall(r"(\w+) [=-]>", text), _PATCHED}
    return _names(text, test) <= own and all(
        each.strength() is not None
        and (
            {name.lstrip("$") for name in own | patched} & words_of(each.code)
            or _ARITHMETIC.search(each.code)
        )
        for each in test.assertions
    )


def _without_patches(source: str, pattern: str) -> tuple[str, set[str]]:
    """What replaces a function is taken out, and a call of that function becomes one of a mock."""
    names = {name for found in re.finditer(pattern, source) for name in found.groups() if name}
    source = re.sub(pattern, "(", source)
    return re.sub(rf"(?<![\w.])(?:[\w.]+\.)?(?:{_any_of(names)})\(", f"{_PATCHED}(", source), names


def _is_mock(value: str, test: Test) -> bool:
    return bool(re.search(test.suite.language.testing.stand_in, value))


def _names(text: str, test: Test) -> set[str]:
    facts = test.suite.language
    # The type that is declared for a mock runs no more than the mock does.
    text = _ASSIGNED.sub(lambda each: each["value"] if _is_mock(each["value"], test) else each[0], text)
    framework = f"{facts.testing.stand_in}|{facts.assertions.starts}|{facts.assertions.fails}"
    text = re.sub(rf"(?:\bself\.|\$this->)?(?:{framework})", _as_member, text)
    return {name for name in _NAME.findall(text) if not _OF_ANY_LANGUAGE.fullmatch(name)}


def _as_member(found: re.Match[str]) -> str:
    """What follows a bracket is an argument, and what follows a dot is the framework's too."""
    return " (" if found[0][-1] in "(<" else " ."


def _any_of(names: set[str]) -> str:
    return "|".join(rf"\b{re.escape(name)}" for name in names) or "(?!)"

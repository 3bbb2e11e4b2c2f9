"""What C and C++ need because their grammars expand no macros."""

import re
from collections.abc import Iterator
from itertools import groupby

from sayso.languages.syntax.masks import blank, commented

_COMMENT = r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'  # One that is not closed ends with its line.
_DIRECTIVE = r"^[ \t]*#(?:.*\\\r?\n)*.*"
_ARGUMENTS = r"(?:\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\))"
_MACRO = r"\b_*+[A-Z][A-Z\d]*+_[A-Z\d_]++\b"
MACRO_CALL = _MACRO + _ARGUMENTS

_SWITCHED_OFF = rb"(?m)^[ \t]*#[ \t]*if[ \t]+0\b.*\n(?:(?![ \t]*# *(?:if|el|endif)).*\n)*+[ \t]*# *endif"
_OPENS_A_DECLARATION = (
    r"(?:class|enum|explicit|extern|inline|namespace|static|struct|template|typedef|using|virtual)\b"
    r"|(?:public|protected|private):"
)
_TYPE_AND_NAME = rf"(?:const\s++)?+(?!{_MACRO})[A-Za-z_][\w:]*+(?:<[^;(){{}}]{{1,200}}>)?[\s*&]++[A-Za-z_]"
# Where a word can only be a macro that adds nothing to the syntax.
_DECORATIONS = (
    rf"\b_[A-Z]\w*[a-z]_\b{_ARGUMENTS}?",  # _In_ int tax
    r"\b[A-Z\d_]*(?:API|CALL|EXPORT|INLINE|NODISCARD)(?=\s+[\w:<>*&\s]{1,200}\()",  # int WINAPI total(
    rf"{_MACRO}{_ARGUMENTS}?(?=\s*+(?:{_OPENS_A_DECLARATION}))",  # Q_OBJECT public:
    rf"{_MACRO}(?=\s++(?:{_MACRO}\s++){{0,3}}{_TYPE_AND_NAME})",  # SHOP_PUBLIC int total
    rf"\b[A-Z_]*GUARDED_BY{_ARGUMENTS}|\bPRI[diouxX](?:\d+|MAX|PTR)\b",
    rf"(?<=\()(?:{_MACRO}|WINAPI)(?=\s*+\*\s*+\w++\)\s*+\()",  # int (SHOP_CALL *total)(
    r"\b[A-Z_]*(?:(?:BEGIN|END)_(?:DECLS?|NAMESPACE|EXTERN_C)|(?:NAMESPACE|EXTERN_C)_(?:BEGIN|START|END))\b",
)
_NOT_A_KEYWORD = r"\b(?!(?:do|else|for|if|return|switch|while)\b)"
# The grammars stumble over the groups of these.
_HIDDEN = (
    # The braces of `extern "C"`, each under a condition of its own.
    r'^[ \t]*#[ \t]*if.{0,20}__cplusplus.*+\s++(extern\s+"C"\s*\{|\})(?=[ \t]*(?:/[/*].*)?\s+#[ \t]*endif)',
    # class SHOP_API Cart {
    r"\b(?:class|struct)\s++([A-Z][A-Z\d_]+)(?=\s++(?!final\b)\w+(?:\s+final)?\s*(?::(?!:)|\{))",
    # SHOP_EXTERN(int) total(
    rf"^[ \t]*({_MACRO}\()[\w\s*]++(\))(?=\s++(?!{_OPENS_A_DECLARATION})[a-z_]\w*\()",
    # int total() const SHOP_NOEXCEPT;
    rf"(?:{_NOT_A_KEYWORD}(?=\w*[a-z])\w++|\boperator[^\w\s(]{{1,3}})\s*+{_ARGUMENTS}(?:\s*+const)?+"
    rf"((?:\s++{_MACRO}{_ARGUMENTS}?){{1,4}})(?=\s*[{{;=:])",
    rf"(?=[A-Z_])({'|'.join(_DECORATIONS)})",
)
# A macro that opens a block, and cannot be taken for a function. With a semicolon after it, it is a call.
_BEFORE_A_BLOCK = (
    rf'^[ \t]*(?:[A-Z_]++\s*+(?=\([^"()]*+")|(?<=[ \t])(?=\w*?(?i:for_?each))\w++\s*+){_ARGUMENTS}(?=\s++\{{)'
).encode()

_TOKEN = (
    rf"(?P<comment>{_COMMENT})"
    r'|\w*R"(?P<delimiter>\w*)\([\s\S]*?(?:\)(?P=delimiter)"|\Z)'
    rf"|\w*(?:{_STRING}|'(?:[^'\\\n]|\\.)*+'?)"
    r"|(?<=#)[ \t]*(?:include[ \t]*<[^<>\n]*>|define[ \t]+\w+\(?)"  # `M(a)` is not `M (a)`.
    r"|\.?\d(?:[\w.']|(?<=[eEpP])[-+])*|\w+"
    r"|\.\.\.|->\*?|\.\*|::|##|\+\+|--|&&|\|\||<=>|<<=?|>>=?|[-+*/%&|^<>=!]=|\S|\n"
)


def without_macros(text: bytes) -> bytes:
    """`#if 0` is how code is commented out. Other directives, comments and strings are left whole."""
    text = re.sub(_SWITCHED_OFF, lambda found: commented(found[0]), text)
    for pattern in _HIDDEN:
        text = re.sub(f"(?m){pattern}|{_DIRECTIVE}|{_COMMENT}|{_STRING}".encode(), _blanked, text)
    return re.sub(rb"(?m)(%s)\s" % _BEFORE_A_BLOCK, rb"\1;", text)


def _blanked(found: re.Match[bytes]) -> bytes:
    shown = bytearray(found[0])
    for group, hidden in enumerate(found.groups(b""), 1):
        start = found.start(group) - found.start()
        shown[start : start + len(hidden)] = blank(hidden)
    return bytes(shown)


def tokens(text: str) -> list[str]:
    """As the preprocessor sees them, with each run of strings as one, and each run of includes in order."""
    found: list[str] = []
    for opening, group in groupby(_lexed(text), _opening):
        run = list(group)
        if opening == '"':
            run = ['"' + "".join(token[1:-1] for token in run)]
        found += sorted(run) if opening else run
    return found


def _opening(token: str) -> str | None:
    return next((each for each in ('"', "# include") if token.startswith(each)), None)


def _lexed(text: str) -> Iterator[str]:
    """A directive is one token, since the end of its line counts."""
    directive: list[str] = []
    for match in re.finditer(_TOKEN, re.sub(r"\\\r?\n", "", text) + "\n"):
        token = match[0]
        if match["comment"] or (token == "\n" and not directive):
            continue
        if token == "\n":
            yield " ".join(directive)
            directive = []
        elif directive == ["#"]:
            directive += token.replace("<", " <").split()
        elif directive or token == "#":
            directive.append(token)
        else:
            yield token
    yield from directive

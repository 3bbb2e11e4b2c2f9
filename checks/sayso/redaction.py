"""Takes secrets out of text. Reports, receipts, the hooks' answers and prompts all pass through here."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

REDACTED = "[redacted]"

_NAME = (
    r"(?:token|secret|passw(?:or)?d|passphrase|credentials?|(?:api|access|secret|private)-?key"
    r"|_key|_pwd|_pass)"
)
_PREFIXES = """ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- sk- sk_live_ sk_test_ rk_live_ rk_test_ xoxa- xoxb-
    xoxc- xoxd- xoxe- xoxo- xoxp- xoxr- xoxs- npm_ pypi- hf_ AKIA ASIA AIza eyJ""".split()  # noqa: SIM905
_TYPE_OR_CONSTANT = r"(?:str|string|int|bool|bytes|none|null|nil|true|false)(?![^\s,;)])"
_SENTENCE = r"(?!basic|bearer|token|digest)[a-z]+ [a-z`]\S* [a-z`]"  # "Authorization: moved the check"
_VALUE = "<value>"

# Each pattern's first group stays, and the rest of its match goes. It is compiled only for a text that has
# one of its hints, because an agent waits for this on every tool call.
_PATTERNS: tuple[tuple[Iterable[str], str], ...] = (
    (  # Output is cut to its end, so a key can lack either of its marker lines.
        ("private key",),
        r"()(?:-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[\w\s+/=:,\\]|-(?!----))*"
        r"|\A[\w\s+/=]+(?=-----END [A-Z ]{0,20}PRIVATE KEY))",
    ),
    ([prefix.lower() for prefix in _PREFIXES], rf"()\b(?:{'|'.join(_PREFIXES)})[\w.-]{{16,}}"),
    (("://",), r"(://)(?!git@)[^/\s@]{1,401}(?=@)"),
    (
        ("authorization", "cookie"),
        rf"""(?i)((?:authorization|cookie)(?:['"]?: *+['"]?(?!{_SENTENCE}|{_TYPE_OR_CONSTANT})"""
        r"""|=['"]?(?=(?:basic|token) )))(?!:)[^'"`\n]+""",
    ),
    (("bearer ",), r"""(?i)(\bbearer )(?![a-z]{1,11}[.,:]?(?:\s|\Z))[^\s'"`]+"""),
    (  # A parser's "Unexpected token: …" and a comparison are no assignments.
        ("token", "secret", "passw", "passphrase", "credential", "key", "_pwd", "_pass"),
        rf"""(?i)((?<!unexpected ){_NAME}(?:_\w{{1,40}}+)?['"]?(?:=(?!=)|:(?!:) ?| = (?=['"]))"""
        rf"""|--[\w-]{{0,40}}{_NAME} ++(?!-))(?!{_TYPE_OR_CONSTANT}){_VALUE}""",
    ),
    (
        ("curl", "mysql", "sshpass", "login"),
        r"((?:\bcurl\b.{0,300}? (?:-u|--user(?![\w-])=?)|\b(?:mysql\w*|sshpass|login)(?= ).{0,200}? -p) ?)"
        + _VALUE,
    ),
)


def redact(text: str, secrets: Iterable[str] = (), *, is_command: bool = False) -> str:
    """Without `secrets` and whatever looks like one. In a command, `;`, `&` and `|` end a value and stay."""
    for secret in secrets:
        text = text.replace(secret, REDACTED)
    lowered = text.lower()
    value = rf"""(?:"[^"\n]+"|'[^'\n]+'|['"]?[^\s'"`{";&|" if is_command else ""}]+)"""
    for hints, pattern in _PATTERNS:
        if any(hint in lowered for hint in hints):
            text = re.sub(pattern.replace(_VALUE, value), _hidden, text)
    return text


def redact_lines(lines: Iterable[str]) -> list[str]:
    """As one text, since a private key has many lines. Fewer may come back."""
    text = redact("\n".join(lines))
    return text.split("\n") if text else []


def redact_locally(text: str, *, is_command: bool = False) -> str:
    """For text from this machine, which can also quote the values of its secret variables."""
    quoted = ((name, value) for name, value in os.environ.items() if len(value) >= 8 and value in text)
    secrets = [value for name, value in quoted if re.search(_NAME, name, re.IGNORECASE)]
    return redact(text, secrets, is_command=is_command)


def _hidden(found: re.Match[str]) -> str:
    """Quotes stay, so that a command or a piece of JSON can still be parsed."""
    secret = found[0][len(found[1]) :]
    opening, closing = (mark if mark in "'\"" else "" for mark in (secret[0], secret[-1]))
    return f"{found[1]}{opening}{REDACTED}{closing}"

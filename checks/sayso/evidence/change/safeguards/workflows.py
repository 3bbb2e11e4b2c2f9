"""What an edited workflow does, or may do, that it did not before."""

from __future__ import annotations

import re

from sayso.evidence.change.limits import MAX_SETTINGS_FILE
from sayso.evidence.change.safeguards.ci_scripts import CiScript, read_steps

# What a workflow can do harm with: secrets, rights, a stranger's action or a script from the network.
_POWER = re.compile(
    r"secrets\.(?!GITHUB_TOKEN)\w+|secrets: inherit|(?<![\w-])[\w-]+: write\b|write-all|pull_request_target"
    r"|self-hosted|uses: *(?!actions/|\./)[\w.-]+/[\w.-]+|\b(?:curl|wget)\b"
)
_TOOL_OF_ACTION = re.compile(r".*/(?:(?:setup|install)-([\w-]+)|([\w-]+)-(?:action|setup))")
_PROGRAM = re.compile(r"(?m)(?:^|&&|[|;])[ \t]*+(?!echo\b)(?:\./)?([a-z][\w./-]*+)(?!=)")


def new_powers(before: str, after: str) -> dict[str, list[str]]:
    """Each with what an author may call it: `uv` too, for `astral-sh/setup-uv`."""
    gained = (power.removeprefix("uses:").strip() for power in _POWER.findall(after) if power not in before)
    return {power: [power.removeprefix("secrets."), *_tools(power)] for power in gained}


def new_programs(path: str, before: str, after: str) -> set[str]:
    old, new = (_programs(_steps(path, text) or []) for text in (before, after))
    return new - old


def does_more(path: str, before: str, after: str) -> bool:
    """Whether it has more scripts or runs another program. One that cannot be read may."""
    old, new = _steps(path, before), _steps(path, after)
    if old is None or new is None:
        return True
    was, now = ([step for step in steps if not step.script.startswith("uses ")] for steps in (old, new))
    return len(now) > len(was) or not _programs(now) <= _programs(was)


def _tools(action: str) -> list[str]:
    found = _TOOL_OF_ACTION.fullmatch(action)
    return [found[1] or found[2]] if found else []


def _steps(path: str, text: str) -> list[CiScript] | None:
    return read_steps(path, text) if len(text) <= MAX_SETTINGS_FILE else None


def _programs(steps: list[CiScript]) -> set[str]:
    found = (
        _tools(step.script) if step.script.startswith("uses ") else _PROGRAM.findall(step.script)
        for step in steps
    )
    return {name for names in found for name in names}

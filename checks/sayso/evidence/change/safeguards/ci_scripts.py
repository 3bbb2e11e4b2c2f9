"""The scripts in a pipeline, a Makefile or a package.json."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from sayso.evidence.change.safeguards.config_files import PACKAGE, PIPELINE, RECIPES, line_at

if TYPE_CHECKING:
    from yaml import Node

_SCRIPT_KEYS = ("run", "script", "command", "commands", "bash")
# Keys of a job or step, the values with which its failure stops nothing, and how to say so.
_EXCUSES = {
    "continue-on-error": ("true", "may now fail"),
    "continueOnError": ("true", "may now fail"),
    "allow_failure": ("true", "may now fail"),
    "soft_fail": ("true", "may now fail"),
    "if": (r"false|0|false &&.*|.*&& false", "is turned off"),
    "when": ("manual|never", "is turned off"),
}
# A step that ends the job over the failure of an earlier one.
_FAILS_LATER = re.compile(r"if: [${ ]*steps\.([\w-]+)\.outcome == 'failure'[ }]*\s+run: exit [1-9]")
_ON_PULL_REQUESTS = {"pull_request", "pull_request_target", "merge_group", "workflow_call"}
# Aliases let a small file stand for a huge tree.
_MOST_NODES = 100_000


class CiScript(Struct, frozen=True):
    """`place` is its job, target or script. `excuse` says why its failure would not fail CI."""

    place: str
    script: str
    line: int
    excuse: str = ""
    errexit: bool = False
    pipefail: bool = False
    folder: str = ""  # Where it runs, if its step says so.


def read_steps(path: str, text: str) -> list[CiScript] | None:
    """None if the file cannot be read, which says nothing about what it runs."""
    if not text:
        return []
    if re.search(PIPELINE, path):
        # Only GitHub's default shell lets a pipe hide a failure.
        pipefail = not path.startswith(".github/") or bool(re.search(r"\bshell:", text))
        steps = _pipeline(text)
        return steps and [replace(step, errexit=True, pipefail=pipefail) for step in steps]
    if re.search(RECIPES, path):
        return list(_recipes(text))
    return _package(text) if re.search(PACKAGE, path) else [CiScript("", text, 1)]


def _package(text: str) -> list[CiScript] | None:
    try:
        scripts = json.loads(text).get("scripts", {}).items()
    except (ValueError, AttributeError, RecursionError):
        return None
    start = text.find('"scripts"')
    return [
        CiScript(name, script, line_at(text, text.find(f'"{name}"', start)))
        for name, script in scripts
        if isinstance(script, str)
    ]


def _recipes(text: str) -> Iterator[CiScript]:
    target, line = "", 1
    ignored = re.search(r"^\.IGNORE:(.*)", text, re.MULTILINE)
    for whole in re.split(r"(?<!\\)\n", text.replace("\r\n", "\n")):
        if rule := re.match(r"([\w./%-]++)[^:=\n]*::?(?!=)([^#=\n]*)(?:#|$)", whole):
            target = rule[1]
            for needed in rule[2].split() if target[0] != "." else ():
                yield CiScript(target, f"make {needed}", line)
        elif target and (recipe := re.match(r"[\t ]+([@+-]*)(.+)", whole, re.DOTALL)):
            excused = "-" in recipe[1] or (ignored and target in (ignored[1].split() or [target]))
            # `$(PYTEST)` nearly always stands for `pytest`.
            script = re.sub(r"\$[({](\w+)[)}]", lambda name: name[1].lower(), recipe[2]).replace("$$", "$")
            yield CiScript(target, script, line, "may now fail" if excused else "")
        line += whole.count("\n") + 1


def _pipeline(text: str) -> list[CiScript] | None:
    from sayso.evidence.ci.workflow_file import parse_pipeline  # It loads PyYAML.

    try:
        root = parse_pipeline(text)
    except ValueError:
        return None
    steps: list[CiScript] = []
    fails_later = set(_FAILS_LATER.findall(text))
    pending = [(root, "", _trigger_excuse(_entries(root).get("on")))] if root else []
    for _ in range(_MOST_NODES):
        if not pending:
            return sorted(steps, key=lambda step: step.line)
        node, place, excuse = pending.pop()
        entries = _entries(node)
        if "id" in entries and str(entries["id"].value) in fails_later:
            entries.pop("continue-on-error", None)
        excuse = excuse or _excuse(entries)
        pending += [(item, place, excuse) for item in _items(node)]
        for key, value in entries.items():
            if key in (*_SCRIPT_KEYS, "uses"):
                folder = str(entries["working-directory"].value) if "working-directory" in entries else ""
                steps += (replace(step, folder=folder) for step in _steps(key, value, place, excuse))
            pending.append((value, place or ("" if key == "jobs" else key), excuse))
    return None


def _steps(key: str, value: Node, place: str, excuse: str) -> Iterator[CiScript]:
    for item in _items(value) or [value]:
        if isinstance(item.value, str):
            script = f"uses {item.value.partition('@')[0]}" if key == "uses" else item.value
            script = re.sub(
                r"\$\{\{\s*(.*?)\s*\}\}", lambda inner: "$" + re.sub(r"\W+", "_", inner[1]), script
            )
            yield CiScript(place, script, item.start_mark.line + 1, excuse)


def _excuse(entries: dict[str, Node]) -> str:
    for key, (values, excuse) in _EXCUSES.items():
        value = entries[key].value if key in entries else None
        if isinstance(value, str) and re.fullmatch(values, value.strip("${} \n").lower()):
            return excuse
    return ""


def _trigger_excuse(on: Node | None) -> str:
    if on is None:
        return ""
    entries = _entries(on)
    events = {*entries, *(item.value for item in _items(on) or [on] if isinstance(item.value, str))}
    on_any_push = "push" in events and not {"branches", "tags"} & _entries(entries.get("push")).keys()
    return "" if on_any_push or events & _ON_PULL_REQUESTS else "no longer runs on pull requests"


def _entries(node: Node | None) -> dict[str, Node]:
    pairs = node.value if node and node.tag.endswith(":map") else ()
    return {key.value: value for key, value in pairs if isinstance(key.value, str)}


def _items(node: Node) -> list[Node]:
    return list(node.value) if node.tag.endswith(":seq") else []

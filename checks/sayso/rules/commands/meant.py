"""What a result is about when the words give no command: a kind of check, a tool, or some of the tests."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sayso.evidence.gathered import Evidence
from sayso.evidence.runs import Runs
from sayso.evidence.runs.find_test import belonging_to, named
from sayso.evidence.runs.run import Obstacle
from sayso.tools.catalog import tool_named
from sayso.tools.package_managers import package_scripts
from sayso.tools.purpose import Kind, kind
from sayso.tools.results import Result
from sayso.tools.runners.node import NODE
from sayso.tools.toolchains import commands_in, direct

NEW_TESTS = frozenset(["new", "added", "updated", "regression"])  # A `part` of only these means the new ones.


def command_for(name: str, check: Kind, evidence: Evidence) -> str | None:
    """`name` is the kind of check itself, as in "lint passes", or a tool, as in "RuboCop passes"."""
    own = commands_in(evidence.base, check) or commands_in(evidence.head, check)
    if name == check:
        return next(iter(own), None)
    scripts = package_scripts(evidence.head.text("package.json"))
    for command in own:
        words = command.split()
        if name in (*words, *scripts.get(words[-1], "").split()):
            return command
    return _plain_use(name, check)


def _plain_use(name: str, check: Kind) -> str | None:
    tool = tool_named(name)
    if check not in tool.checks:
        return f"cargo {name}" if kind(["cargo", name]) == check else None
    form = tool.checks[check].split(",")[0]
    if re.match(r"-\w", form):  # `gofmt -l` exits with 0 whatever it finds.
        return None
    launcher, path = "npx" * (tool.toolchain is NODE), "." * form.startswith("--")
    return " ".join(filter(None, (launcher, name, form, path)))


def suites(evidence: Evidence) -> list[str]:
    """The project's test commands, each suite once."""
    commands = evidence.runs.project_commands
    return commands if evidence.policy.projects else direct(commands)


def placed(command: str, runs: Runs) -> list[str]:
    """The command in each project that it may be meant for."""
    located = runs.projects.located(command)
    return [] if isinstance(located, Obstacle) else located


def tests_of_part(part: str, results: Sequence[Result], runs: Runs) -> list[Result]:
    """Those that the author's words pick: the new ones, a file's, or those with each word in their id."""
    if not (words := _stems(part)):  # They are in another script, so only the whole can be compared.
        return named(results, part)
    if words <= NEW_TESTS:
        return belonging_to(runs.changed.touched, results)
    wanted = words - NEW_TESTS
    return named(results, part) or [e for e in results if wanted <= _stems(f"{e.id} {e.file or ''}")]


def _stems(text: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])", text)}

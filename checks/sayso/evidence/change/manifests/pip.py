"""Python's manifests: requirements files, `pyproject.toml` and `setup.py`."""

from __future__ import annotations

import ast
import re
import warnings
from contextlib import suppress
from typing import Any

from msgspec import toml

from sayso.evidence.change.manifests.tables import Listed, values_at, version_in

_COMMENT = re.compile(r"(?m)(?<!\S)#.*")
_STANDARD = "project.dependencies project.optional-dependencies.* dependency-groups.*"
_SETUP_KEYWORDS = ("install_requires", "extras_require", "tests_require")


def normalised(name: str) -> str:
    """One spelling for a package, as PEP 503 has it. `packaging.utils` has this too, but is slow to load."""
    return re.sub(r"[-_.]+", "-", name).lower()


def requirements_file(text: str) -> Listed:
    lines = _COMMENT.sub("", "\n".join(text.splitlines())).replace("\\\n", "").removesuffix("\\")
    for line in lines.split("\n"):
        yield from _requirement(line)


def pyproject(text: str) -> Listed:
    data = toml.decode(text)
    for group in values_at(data, _STANDARD):
        for line in _strings(group):
            yield from _requirement(line)
    for table in values_at(data, "tool.**.*dependencies"):
        yield from _of_a_tool(table)


def setup_script(text: str) -> Listed:
    """Requirements that the script computes cannot be read, since it is never run."""
    with warnings.catch_warnings(action="ignore"):  # About the script's own escapes.
        tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg in _SETUP_KEYWORDS:
            try:
                value = ast.literal_eval(_constant(node.value, tree))
            except TypeError as error:
                raise ValueError(error) from error
            for group in value.values() if isinstance(value, dict) else [value]:
                yield from requirements_file(group if isinstance(group, str) else "\n".join(_strings(group)))


def _constant(value: ast.expr, tree: ast.Module) -> ast.expr:
    """What a variable is set to, if it is set once and used nowhere else."""
    if not isinstance(value, ast.Name):
        return value
    uses = sum(isinstance(node, ast.Name) and node.id == value.id for node in ast.walk(tree))
    assignments = (node for node in tree.body if isinstance(node, ast.Assign) and uses == 2)
    return next((each.value for each in assignments if ast.unparse(each.targets[0]) == value.id), value)


def _of_a_tool(table: Any) -> Listed:
    """Tools keep lists of requirements, named groups of them, or tables from name to version."""
    for line in _strings(table):
        with suppress(ValueError):  # A tool may have placeholders of its own.
            yield from _requirement(line)
    for name, entry in table.items() if isinstance(table, dict) else ():
        if not isinstance(entry, list):
            yield name, version_in(entry)
        elif all(isinstance(each, dict) for each in entry):  # Poetry's, one for each environment.
            yield from ((name, version_in(each)) for each in entry)
        else:
            yield from _of_a_tool(entry)


def _strings(group: Any) -> list[str]:
    return [each for each in group if isinstance(each, str)] if isinstance(group, list | tuple) else []


def _requirement(line: str) -> Listed:
    from sayso.evidence.change.manifests.requirement import requirement  # Most changes have none.

    return requirement(_COMMENT.sub("", line).strip())

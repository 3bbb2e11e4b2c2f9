"""The projects of a monorepo: which ones the change touches, and where a command is meant to run."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from sayso.evidence.change.diff import Diff
from sayso.evidence.change.filenames import affects_no_test
from sayso.evidence.change.tree import Tree
from sayso.evidence.runs.admission import Step, in_folder, plan
from sayso.evidence.runs.run import Obstacle
from sayso.policy import Policy
from sayso.tools.tool import Toolchain
from sayso.tools.toolchains import (
    MANIFESTS,
    TOP_LOCKS,
    commands_in,
    detect,
    selects_project,
    suits,
    toolchain_of,
)

TOP = "."
MAX_TOUCHED = 50

_TOO_MANY = Obstacle("too-many-projects", detail=MAX_TOUCHED)
_SAMPLE = re.compile(
    r"(?i)(?:^|/)(?:examples?|samples?|templates?|_*fixtures_*|testdata|vendor|third_party)/"
)


class Projects:
    """Those that the policy lists. If it lists none, each folder with a manifest is one."""

    def __init__(self, policy: Policy, diff: Diff, base: Tree, head: Tree) -> None:
        self._policy = policy
        self._diff = diff
        self._trees = (base, head)
        self._head = head
        self._listed = {posixpath.normpath(each.path.strip("/") or TOP): each for each in policy.projects}

    @cached_property
    def test_commands(self) -> list[str] | Obstacle:
        """What "all tests pass" is about."""
        if not self._listed and self._policy.test_command:
            return [self._policy.test_command]
        if len(self._touched) > MAX_TOUCHED:
            return _TOO_MANY
        return self._listed_commands() if self._listed else self._detected_commands()

    def located(self, command: str) -> list[str] | Obstacle:
        """The command in each project that it may be meant for, or else as it is written."""
        steps = plan(command)
        if isinstance(steps, Obstacle) or command == self._policy.test_command or self._names_a_place(steps):
            return [command]
        at_top = self._fits(steps, TOP)
        if at_top and (not self._listed or TOP in self._touched):
            return [command]
        if len(self._touched) > MAX_TOUCHED:
            return [command] if at_top else _TOO_MANY
        if folders := [each for each in self._touched if self._fits(steps, each)]:
            return [in_folder(each, command) for each in folders]
        others = [] if at_top else [each for each in self._listed if self._fits(steps, each)]
        if len(others) > 1:
            return Obstacle("ambiguous-project", tuple(others))
        return [in_folder(others[0], command) if others else command]

    def time_limit(self, steps: Sequence[Step]) -> float:
        """The longest limit among the projects that the steps run in or name."""
        limits = []
        for step in steps:
            named = {self._owner(f"{step.folder}/{arg}") for arg in step.argv[1:]} - {TOP}
            for folder in named or {self._owner(step.folder)}:
                project = self._listed.get(folder)
                limits.append((project and project.time_limit) or self._policy.time_limits.command)
        return max(limits)

    def _listed_commands(self) -> list[str] | Obstacle:
        commands = []
        for folder in self._touched:
            project = self._listed.get(folder)
            own = [project.test_command] if project and project.test_command else []
            own = own or (self._suites(folder)[:1] if project else [])
            if own:
                commands.append(in_folder(folder, own[0]))
            elif self._policy.test_command:
                commands.append(self._policy.test_command)
            elif project:
                return Obstacle("project-without-tests", (folder,))
        if not commands and not self._policy.test_command:
            return Obstacle("no-project")
        return list(dict.fromkeys(commands)) or [self._policy.test_command or ""]

    def _detected_commands(self) -> list[str]:
        """The top's suites, and those of touched projects that the top's tools do not reach."""
        top = commands_in(self._trees[0]) or commands_in(self._head)
        if len(top) == 1 and top[0].startswith("make "):
            return top
        reached = set(map(_toolchain, top))
        nested = [
            in_folder(folder, command)
            for folder in self._touched
            if folder != TOP
            for command in self._suites(folder)[:1]
            # Go stops at the edge of a module, unless a workspace joins them.
            if _toolchain(command) not in reached or (command[:3] == "go " and not self._head.has("go.work"))
        ]
        return [*nested, *top]

    @cached_property
    def _touched(self) -> list[str]:
        """Documents count only when nothing else changed. A project that the change deletes has no tests."""
        paths = {path for each in self._diff.changes for path in (each.path, each.old_path)}
        owners = {
            self._owner(path) for path in [each for each in paths if not affects_no_test(each)] or paths
        }
        return sorted(each for each in owners if each == TOP or self._head.has(each))

    @cached_property
    def _folders(self) -> set[str]:
        manifests = (path for path in self._head.paths if posixpath.basename(path) in MANIFESTS)
        return set(self._listed) or {posixpath.dirname(p) for p in manifests if not _SAMPLE.search(p)}

    def _owner(self, path: str) -> str:
        return next((each for each in _outwards(path) if each in self._folders), TOP)

    def _suites(self, folder: str) -> list[str]:
        """By the base's files if they have any, so that a change cannot choose its own suite."""
        for tree, files in zip(self._trees, self._files, strict=True):
            locks = [name for name in TOP_LOCKS if tree.has(name)]
            if found := detect([*files[folder], *locks], partial(_read, tree, folder)):
                return found
        return []

    @cached_property
    def _files(self) -> list[dict[str, list[str]]]:
        """For each side, the files of each project, from its folder."""
        sides: list[dict[str, list[str]]] = [defaultdict(list) for _ in self._trees]
        for files, tree in zip(sides, self._trees, strict=True):
            for path in tree.paths:
                owner = self._owner(path)
                files[owner].append(path.removeprefix(f"{owner}/"))
        return sides

    def _names_a_place(self, steps: Sequence[Step]) -> bool:
        return any(
            step.folder != TOP
            or selects_project(step.argv)
            or any(self._head.has(path) for path in _paths(step))
            for step in steps
        )

    def _fits(self, steps: Sequence[Step], folder: str) -> bool:
        """Whether the folder has what the command needs."""
        project = self._listed.get(folder)
        own = plan(project.test_command) if project and project.test_command else ()
        known = [] if isinstance(own, Obstacle) else [each.argv[:2] for each in own]
        for step in steps:
            if not suits(step.argv, partial(_read, self._head, folder)) and step.argv[:2] not in known:
                return False
        return all(self._head.has(_join(folder, path)) for step in steps for path in _paths(step))


def _toolchain(command: str) -> Toolchain | None:
    return toolchain_of(shlex.split(command))


def _paths(step: Step) -> list[str]:
    """The arguments that are plainly paths, but for "everything here"."""
    words = [word.text for word in step.words[1:] if not word.glob and not word.text.startswith("-")]
    paths = [each.partition("::")[0].removesuffix("...") for each in words if re.search(r"/|\.py\b", each)]
    return [path for path in map(posixpath.normpath, paths) if path != TOP]


def _outwards(path: str) -> Iterator[str]:
    parts = posixpath.normpath(path).split("/")
    return ("/".join(parts[:end]) for end in range(len(parts), 0, -1))


def _read(tree: Tree, folder: str, name: str) -> str | None:
    return tree.text(_join(folder, name))


def _join(folder: str, name: str) -> str:
    return posixpath.normpath(f"{folder}/{name}")

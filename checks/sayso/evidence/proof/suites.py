"""The test commands that the experiments use, and how to run a part of one."""

from __future__ import annotations

import posixpath
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from msgspec.structs import replace

from sayso.evidence.change.tree import Tree
from sayso.evidence.runs import Runs
from sayso.evidence.runs.admission import Step, in_folder
from sayso.evidence.runs.causes import stopped
from sayso.evidence.runs.run import Obstacle, Run
from sayso.tools.arguments import sort_arguments
from sayso.tools.comparison import normalised
from sayso.tools.launchers import identity
from sayso.tools.runners import RUNNERS
from sayso.tools.scripts import package_folders, runner_of, script_behind
from sayso.tools.shell import ShellWord
from sayso.tools.tool import Pick, Picking, Tool

MAX_PICKS = 300
MAX_NESTED_SCRIPTS = 3

_TIMED_OUT = Obstacle("timed-out")


@dataclass(frozen=True)
class Suite:
    """The last step runs the tests, and any before it build. `claimed` is its run for a claim."""

    command: str
    steps: tuple[Step, ...]
    runner: tuple[str, ...]
    claimed: Run | None

    @cached_property
    def tool(self) -> Tool | None:
        return _tool(self.runner)

    @property
    def picking(self) -> Picking | None:
        """None behind a script, whose own paths cannot be taken out."""
        direct = identity(self.steps[-1].argv) == self.runner
        return self.tool.picking if self.tool and direct else None

    @property
    def folder(self) -> str:
        return self.steps[-1].folder

    def may_run(self, path: str) -> bool:
        """Whether the file is in the language of its tests."""
        endings = self.tool.toolchain.test_endings if self.tool and self.tool.toolchain else ()
        return not endings or path.endswith(endings)

    def holds(self, path: str) -> bool:
        """Whether a test file lies within what the command names."""
        places = list(self._paths.values()) or [self.folder]
        return self.may_run(path) and any(_within(path, place) for place in places)

    def only(self, picks: Sequence[Pick]) -> tuple[Step, ...] | None:
        """The steps that run just these tests, whose paths are from the top. None if there are none such."""
        if len(picks) > MAX_PICKS:
            picks = list(dict.fromkeys(Pick(each.path) for each in picks))
        if not self.picking or not 0 < len(picks) <= MAX_PICKS:
            return None
        local = [Pick(each.path and self._local(each.path), each.name) for each in picks]
        if not (added := self.picking.arguments(self.runner, local)):
            return None
        step, own = self.steps[-1], len(self.steps[-1].words) - len(self.runner) + 1
        dropped = self._paths if self.picking.replace_paths else ()
        kept = [*step.words[:own], *(word for word in step.words[own:] if word.text not in dropped)]
        return (*self.steps[:-1], replace(step, words=(*kept, *map(ShellWord, added))))

    def spelled(self, steps: Sequence[Step]) -> str:
        return self.command if steps == self.steps else in_folder(self.folder, shlex.join(steps[-1].argv))

    def _local(self, path: str) -> str:
        local = posixpath.relpath(f"/{path}", posixpath.normpath(f"/{self.folder}"))
        return f"./{local}" if local.startswith(("-", "@")) else local

    @cached_property
    def _paths(self) -> dict[str, str]:
        """The operands that say where the tests are, each with its place from the top."""
        if not self.picking or not self.picking.replace_paths:
            return {}
        operands = sort_arguments(self.runner[0], self.runner[1:]).operands
        if self.runner[0] == "node":  # What stands before `--test` is the value of an option.
            operands = [each for each in operands if each in self.runner[self.runner.index("--test") :]]
        elif self.runner[0] in ("go", "vitest"):
            operands = [each for each in operands if each not in ("test", "run")]
        places = (f"{self.folder}/{each.partition('::')[0].removesuffix('...')}" for each in operands)
        return dict(zip(operands, map(posixpath.normpath, places), strict=True))

    @property
    def is_whole(self) -> bool:
        filters = sort_arguments(self.runner[0], self.runner[1:]).filters
        return not filters and all(place == self.folder for place in self._paths.values())


def suites_for(runs: Runs, head: Tree) -> list[Suite]:
    """The claimed ones, and then the project's own that those do not run in full. The policy admits all."""
    claimed = {run.command: run for run in runs.head_runs if stopped(run.steps[-1]) in (None, _TIMED_OUT)}
    # One that got no test to pass here must not stand in for one that may.
    working = [command for command, run in claimed.items() if run.exit in (0, None) or run.passed_ids]
    found: list[Suite] = []
    for command in dict.fromkeys((*working, *runs.project_commands, *claimed)):
        steps = runs.steps(command)
        if isinstance(steps, Obstacle) or runs.sources.ci.covers(command):
            continue
        for chain in _test_chains(steps, runs, head):
            runner = runner_of(chain[-1], head.text, package_folders(head.paths))
            suite = Suite(command, chain, runner, claimed.get(command))
            if not any(_covers(earlier, suite) for earlier in found):
                found.append(suite)
    return found


def _test_chains(steps: Sequence[Step], runs: Runs, head: Tree) -> Iterator[tuple[Step, ...]]:
    """Each test step after the builds before it. A linter would only object to the experiments' edits."""
    builds: list[Step] = []
    for step in (inner for each in steps for inner in _unwrapped(each, runs, head)):
        if step.kind == "test":
            yield (*builds, step)
        elif step.kind != "lint" and (step.kind != "typecheck" or _emits(step)):
            builds.append(step)


def _emits(step: Step) -> bool:
    return identity(step.argv)[0] == "tsc" and "--noEmit" not in step.argv


def _unwrapped(step: Step, runs: Runs, head: Tree, depth: int = 0) -> Sequence[Step]:
    """The steps of a test script or recipe, if it ends with a runner and the policy admits them too."""
    behind = script_behind(step, head.text, package_folders(head.paths)) if step.kind == "test" else None
    steps = runs.steps(in_folder(*behind)) if behind and depth < MAX_NESTED_SCRIPTS else None
    if not steps or isinstance(steps, Obstacle):
        return [step]
    inner = [deeper for each in steps for deeper in _unwrapped(each, runs, head, depth + 1)]
    if not _tool(identity(inner[-1].argv)):
        return [step]
    return [
        replace(
            each,
            env=(*step.env, *each.env),
            wrapper=(*step.wrapper, *each.wrapper),
            venv=each.venv or step.venv,
        )
        for each in inner
    ]


def _tool(runner: tuple[str, ...]) -> Tool | None:
    return next((each for each in RUNNERS if each.reporting and each.reporting.applies(runner)), None)


def _covers(earlier: Suite, later: Suite) -> bool:
    toolchains = [each.tool and each.tool.toolchain for each in (earlier, later)]
    alike = earlier.picking and toolchains[0] is toolchains[1] and earlier.folder == later.folder
    return bool(alike and earlier.is_whole) or normalised(earlier.steps[-1]) == normalised(later.steps[-1])


def _within(path: str, place: str) -> bool:
    return place == "." or f"{path}/".startswith(f"{place}/") or fnmatchcase(path, place.replace("**/", "*"))

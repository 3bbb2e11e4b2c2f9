"""The test commands that the workflows run, each in a form that Sayso can rerun, the likeliest first."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from sayso.evidence.change.tree import Tree
from sayso.evidence.runs.admission import activates, in_folder, plan
from sayso.evidence.runs.run import Obstacle
from sayso.tools.arguments import runs_nothing, sort_arguments
from sayso.tools.catalog import tool_named
from sayso.tools.comparison import Invocation
from sayso.tools.launchers import identity
from sayso.tools.purpose import kind
from sayso.tools.scripts import cannot_fail, in_package, is_inert, package_folders
from sayso.tools.shell import Script, ShellWord, SimpleCommand, parse
from sayso.tools.shell.options import operands, program
from sayso.tools.tasks import task_kind
from sayso.tools.toolchains import MANIFESTS
from sayso_cli.onboarding.expressions import EXPRESSION, as_text, is_open
from sayso_cli.onboarding.legs import Leg, LegStep, mapping

DOUBT_OF_A_FOLDER = 4

_WORKSPACE = re.compile(r"\$\{\{\s*github\.workspace\s*\}\}|\$\{?GITHUB_WORKSPACE\}?")
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)\}")
_SHARDING = ("--shard", "--shard-id", "--num-shards", "--splits", "--partition")
# Suites and jobs that a team runs besides its main tests.
_SIDELINE = re.compile(
    r"(?i)e2e|end.to.end|integ|smoke|bench|perf|fuzz|nightly|release|publish|deploy|example|docs?\b|lint"
    r"|playwright|cypress|storybook|visual|contract|compat|gpu|cuda|miri|sanitiz|wasm|chrome|firefox|snapshot"
)
_MAIN = re.compile(r"(?i)(?<![a-z])(?:tests?|unit|unittests?|ci|specs?)(?![a-z])")
_GENERAL = re.compile(r"(?i)(?:tests?|unit|ci|specs?|run|build|and|main|pr|all|linux|ubuntu|[-_])+")
_EXCLUDES_TESTS = re.compile(r"^gradle.* (?:-x|--exclude-task) (?:test|check)(?: |$)|-Dmaven\.test\.skip")
_LEAVES_OUT = re.compile(r"not |~|exclude|ignore|skip")  # A filter that keeps all the rest.
_UTILITIES = re.compile(r"test|\[+|mkdir|rm|cp|mv|ls|cat|chmod|touch|find|grep|tar|git|docker|createdb")


class Suite(NamedTuple):
    command: str  # As it is run in `folder`.
    folder: str
    leg: Leg
    before: tuple[LegStep, ...]  # All that the job does first.
    step: LegStep
    left_out: tuple[str, ...]  # Words that CI adds, and that a rerun cannot or should not.
    conditional: bool  # It stands in a branch or a loop.
    doubt: int = 0  # How unlikely it is to be the main suite.

    @property
    def from_top(self) -> str:
        return in_folder(self.folder, self.command)


class Suites:
    def __init__(self, tree: Tree) -> None:
        self._read = cache(tree.text)
        self._paths = frozenset(tree.paths)
        self._folders = {".", *(folder for path in tree.paths for folder in _folders_of(path))}
        self._packages = package_folders(tree.paths)

    def of(self, legs: Iterable[Leg]) -> list[Suite]:
        found = [suite for leg in legs for suite in self._in_steps(leg, leg.steps, ())]
        return sorted(found, key=lambda suite: suite.doubt)

    def _in_steps(self, leg: Leg, steps: Sequence[LegStep], earlier: tuple[LegStep, ...]) -> Iterator[Suite]:
        for at, step in enumerate(steps):
            before = (*earlier, *steps[:at])
            yield from self._in_steps(leg, step.inner, before)
            for command in script_of(step).commands:
                if self._tests(command, step) and (suite := self._suite(leg, before, step, command)):
                    yield suite

    def _tests(self, command: SimpleCommand, step: LegStep) -> bool:
        """A program with no record counts if both its own words and the step's name speak of tests."""
        words = identity(command.argv)
        tool, known = tool_named(words[0]), kind(command.argv)
        if runs_nothing(words) or _EXCLUDES_TESTS.search(" ".join(words)):
            return False
        if tool.tasks and {*tool.tasks.tests_too} & {*tool.tasks.named(words[1:])}:
            return not any(task.startswith(("publish", "deploy")) for task in tool.tasks.named(words[1:]))
        if known:
            return known == "test"
        if is_inert(command) or _UTILITIES.fullmatch(tool.name) or tool.installs or tool.tasks:
            return False
        named = [posixpath.basename(word) for word in (words[0], *operands(words[1:], ())[:1])]
        title = as_text(step.keys.name).removeprefix("Build and")
        return "test" in map(task_kind, named) and (not step.keys.name or task_kind(title) == "test")

    def _suite(
        self, leg: Leg, before: tuple[LegStep, ...], step: LegStep, command: SimpleCommand
    ) -> Suite | None:
        start = _WORKSPACE.sub(".", step.keys.working_directory or ".")
        if command.folder is None:
            return None
        folder = posixpath.relpath(f"/{posixpath.join(start, command.folder)}", f"/{checkout_path(leg)}")
        if folder not in self._folders:
            return None
        env = {name: as_text(value) for name, value in (leg.env | mapping(step.keys.env)).items()}
        words, left_out = _rerunnable([_expanded(word, env) for word in command.words])
        if not words or not self._tests(replace(command, words=words), step):
            return None
        if any(path.startswith(".github") for path in (folder, *(word.text for word in words[1:]))):
            return None  # These test the CI's own scripts.
        package, local = in_package(folder, identity([w.text for w in words]), self._read, self._packages)
        if package != folder:
            folder, words = package, tuple(map(ShellWord, local))
        line = _line(command, words, _activation(script_of(step), command))
        if isinstance(plan(in_folder(folder, line)), Obstacle):
            return None
        if cannot_fail(Invocation(words=words, folder=folder), self._read, self._packages):
            return None
        suite = Suite(
            line, folder, leg, (*before, *_start_of(step, command)), step, left_out, command.conditional
        )
        return suite._replace(doubt=self._doubt(suite, [word.text for word in words]))

    def _doubt(self, suite: Suite, argv: list[str]) -> int:
        leg, keys, words = suite.leg, suite.step.keys, identity(argv)
        targets, filters, _ = sort_arguments(words[0], words[1:])
        paths = [posixpath.normpath(f"{suite.folder}/{each.removesuffix('...')}") for each in targets]
        pairs = pairwise(["", *words])
        named = [word for last, word in pairs if word[:1] != "-" and not _LEAVES_OUT.search(f"{last} {word}")]
        signs = (
            (8, not leg.on_pull_requests),
            (6, _SIDELINE.search(" ".join([suite.folder, *named]))),
            (5, _SIDELINE.search(leg.labels)),
            (5, keys.continue_on_error is True),
            (4, not kind(argv)),
            (4, any("download-artifact" in step.keys.uses for step in suite.before)),
            (DOUBT_OF_A_FOLDER, suite.folder != "."),
            (4, any(path in self._paths for path in paths)),
            (4, any(map(self._is_in_a_project, named[1:]))),
            (4, any(target.startswith(":") for target in targets)),  # One project of a Gradle build.
            (3, not all(word.startswith(_SHARDING) for word in suite.left_out)),
            (2, _SIDELINE.search(as_text(keys.name))),
            (2, not _MAIN.search(leg.labels)),
            (2, leg.runs_on.startswith("macos")),
            (1, not leg.runs_on.startswith("ubuntu")),
            (1, suite.conditional or keys.condition),
            (2, not all(map(_LEAVES_OUT.search, filters))),
            (1, filters),
            (1, not _GENERAL.fullmatch(leg.labels.partition(" ")[0])),
            (1, not _GENERAL.fullmatch(leg.labels.rpartition(" ")[2])),
        )
        return sum(weight for weight, seen in signs if seen)

    def _is_in_a_project(self, path: str) -> bool:
        folders = _folders_of(f"{posixpath.normpath(path).lstrip('/')}/")
        return any(f"{folder}/{name}" in self._paths for folder in folders for name in MANIFESTS)


def script_of(step: LegStep) -> Script:
    """Empty for a step in another language than the shell's."""
    is_shell = program((step.keys.shell or "bash").partition(" ")[0]) in ("bash", "sh")
    return _parsed(as_text(step.keys.run) if is_shell else "")


def checkout_path(leg: Leg) -> str:
    """Where in the workspace the job puts the repository."""
    own = next((step.keys.inputs for step in leg.steps if checks_out(step)), None)
    path = as_text(mapping(own).get("path"))
    return posixpath.normpath(_WORKSPACE.sub(".", path))


def checks_out(step: LegStep) -> bool:
    """Whether it checks out this repository, and not another."""
    named = mapping(step.keys.inputs).get("repository")
    return step.keys.uses.startswith("actions/checkout@") and (not named or is_open(named))


@lru_cache(maxsize=4096)  # The legs of a matrix share most of their scripts.
def _parsed(run: str) -> Script:
    return parse(EXPRESSION.sub("${EXPRESSION}", run), errexit=True)


def _expanded(word: ShellWord, env: dict[str, str]) -> ShellWord:
    """With the workflow's own variables filled in, where the shell would not split them."""

    def value(match: re.Match[str]) -> str:
        known = env.get(match[1] or match[2], "")
        return known if re.fullmatch(r"[\w.,:=/+-]+", known) else match[0]

    if re.fullmatch(r"~[\w:-]+", word.text):  # As in `--tag ~slow`: no user has that name, so it stays.
        return ShellWord(word.text)
    text = word.text if word.literal else _VARIABLE.sub(value, word.text)
    return word if text == word.text else ShellWord(text, literal=not re.search(r"[$`]", text))


def _rerunnable(words: Sequence[ShellWord]) -> tuple[tuple[ShellWord, ...], tuple[str, ...]]:
    """The words to keep, and the rest: what only a run knows, and what picks one shard of the tests."""
    sharding = (*_SHARDING, "--group") if any(w.text.startswith("--splits") for w in words) else _SHARDING
    kept: list[ShellWord] = []
    left_out = []
    for word in words if words[0].literal else ():
        last = kept[-1].text if kept else ""
        is_value = re.fullmatch(r"-\w|--[\w-]+", last) and not word.text.startswith("-")
        if is_value and (last in sharding or not word.literal):
            left_out.append(f"{kept.pop().text} {word.text}")
        elif not word.literal or ("=" in word.text and word.text.partition("=")[0] in sharding):
            left_out.append(word.text)
        else:
            kept.append(word)
    return tuple(kept[:-1] if kept[-1:] == [ShellWord("--")] else kept), tuple(left_out)


def _line(command: SimpleCommand, words: Sequence[ShellWord], activation: str) -> str:
    # A name in lower case that an earlier line sets is the script's own variable.
    settings = [
        f"{name}={shlex.quote(value.text)}"
        for name, value in command.env
        if value.literal and (name.isupper() or f"{name}=" in command.text)
    ]
    wrappers = [word for each in command.wrappers if all(word.literal for word in each) for word in each]
    wrappers = [] if any(word.text in ("env", "bash", "sh") for word in wrappers) else wrappers
    quoted = [_quoted(word) for word in (*wrappers, *words)]
    return activation + " ".join([*settings, *quoted])


def _quoted(word: ShellWord) -> str:
    return word.text if word.glob and re.fullmatch(r"[\w./*?\[\]=-]+", word.text) else shlex.quote(word.text)


def _activation(script: Script, command: SimpleCommand) -> str:
    """A virtual environment is active only in the step that activates it, so the command must do that."""
    for each in script.commands[: script.commands.index(command)]:
        if activates(each) and each.literal and each.folder == command.folder:
            return f"{shlex.join(each.argv)} && "
    return ""


def _start_of(step: LegStep, command: SimpleCommand) -> tuple[LegStep, ...]:
    """What the test step itself does first, such as installing, as a step of its own."""
    run, commands = as_text(step.keys.run), script_of(step).commands
    first_line = command.text.partition("\n")[0].partition("${EXPRESSION}")[0].strip()
    earlier = commands[: commands.index(command)]
    found = re.search(rf"(?m)(?:^|&&|;)[ \t]*(?:\w+=\S* +)*{re.escape(first_line)}(?![\w-])", run)
    start = run[: found.start()].rstrip("&\\ \n") if found else ""
    if not start or all(map(is_inert, earlier)) or not _parsed(start).complete:
        return ()
    return (LegStep(replace(step.keys, run=start, name="", id=None)),)


def _folders_of(path: str) -> Iterator[str]:
    while path := posixpath.dirname(path):
        yield path

"""Commands that test, lint or check types: removed, excused from failing, or given less to do."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from msgspec import Struct

from sayso.evidence.change.limits import MAX_STEPS
from sayso.evidence.change.safeguards.ci_scripts import CiScript, read_steps
from sayso.evidence.change.safeguards.config_files import ConfigEdit, Weakening
from sayso.evidence.change.tree import Tree
from sayso.evidence.gathered import Evidence
from sayso.tools.arguments import weakening_options
from sayso.tools.launchers import identity
from sayso.tools.purpose import kind
from sayso.tools.shell import parse
from sayso.words import code, shorten

_CHECKS = ("test", "lint", "typecheck")
# None of these can have taken over the work of a check.
_IDLE = re.compile(
    r"echo|printf|true|:|exit|cd|set|export|ls|cat|sleep|mkdir|uses (?:actions/|.*(?:setup|cache|install)).*"
)
_MOST_QUOTED = 80


class CiCommand(Struct, frozen=True):
    """One command. `tool` is its program and subcommand, which stay the same when its options change."""

    path: str
    place: str
    line: int
    words: tuple[str, ...]
    tool: str
    kind: str | None
    excuse: str
    folder: str

    def weakening(self, what: str, gone: bool = False) -> Weakening:
        command = code(shorten(" ".join(self.words), _MOST_QUOTED))
        where = f" in {code(self.place)}" if self.place else ""
        return Weakening(
            f"{command}{where} {what}", " ".join(self.words), self.path, None if gone else self.line
        )


def weakened(edits: list[ConfigEdit], evidence: Evidence) -> Iterator[Weakening]:
    """All files are compared at once, since a command can move from a workflow to a Makefile."""
    lost, gained = _changed_runs(edits, evidence)
    lost, gained = _unmatched(lost, gained), _unmatched(gained, lost)
    by_tool = defaultdict(list)
    for run in gained:
        by_tool[run.path, run.tool].append(run)
    tools = Counter((run.path, run.tool) for run in lost)
    taken_over = {run.kind for run in gained if not run.excuse}
    rewritten = {run.path for run in gained if run.kind is None and not _IDLE.fullmatch(run.tool)}
    deleted = {edit.path for edit in edits if not edit.after and not edit.path.startswith(".")}
    named = {word for run in gained if run.kind == "test" for word in _not_left_out(run)}

    def is_loss(option: str, old: CiCommand) -> bool:
        """Not if another command now runs what the option leaves out, or the base did not have it."""
        if option.partition(" ")[2] in named:
            return False
        return not _excludes_new_code(option, evidence.base) and not _skips_new_tests(
            option, old, evidence.base
        )

    # A check goes with the files that it was for, and so does a call of the script that held it.
    needless = {run for run in lost if _is_for_deleted_files(run, evidence)}
    scripts = {run.place for run in needless} - {run.place for run in (*lost, *gained) if run not in needless}

    for old in lost:
        if old.kind is None or old.excuse:
            continue
        successors = by_tool[old.path, old.tool]
        if successors:
            yield from _compare(
                old, successors, is_loss, is_split=len(successors) > tools[old.path, old.tool]
            )
        elif old in needless or old.words[-1] in scripts:
            continue
        elif old.kind in _CHECKS and old.kind not in taken_over and old.path not in rewritten | deleted:
            yield old.weakening("is no longer run", gone=True)


def _is_for_deleted_files(run: CiCommand, evidence: Evidence) -> bool:
    """It names files of the base or runs in a folder of it, and the change deletes them all."""
    named = (*(word for word in run.words[1:] if "/" in word), run.folder.removeprefix("./"))
    paths = [path for path in named if re.match(r"\.?[\w/]", path) and evidence.base.has(path)]
    return run.kind in _CHECKS and bool(paths) and not any(map(evidence.head.has, paths))


def _changed_runs(edits: list[ConfigEdit], evidence: Evidence) -> tuple[list[CiCommand], list[CiCommand]]:
    """The commands of the steps that only the base has, and of the steps that only the head has."""
    lost: list[CiCommand] = []
    gained: list[CiCommand] = []
    left = MAX_STEPS
    for edit in edits:
        before, after = read_steps(edit.path, edit.before), read_steps(edit.path, edit.after)
        if before is None or after is None:
            if before:  # Otherwise it ran nothing that could be lost.
                evidence.unparsed[edit.path] = "is malformed or too deeply nested"
            continue
        old, new = _changed(before, after), _changed(after, before)
        if len(old) + len(new) > left:
            evidence.unparsed[edit.path] = f"is past the {MAX_STEPS:,} changed steps that are read in all"
            continue
        left -= len(old) + len(new)
        lost += _runs(edit.path, old)
        gained += _runs(edit.path, new)
    return lost, gained


def _compare(
    old: CiCommand, successors: list[CiCommand], is_loss: Callable[[str, CiCommand], bool], is_split: bool
) -> Iterator[Weakening]:
    """`successors` use the tool that `old` did. If it `is_split` among them, together they may do as much."""
    successors = [run for run in successors if run.place == old.place] or successors
    if all(run.excuse for run in successors):
        yield successors[0].weakening(successors[0].excuse)
    elif len(successors) == 1 and old.kind in _CHECKS and not is_split:
        new = successors[0]
        added = sorted(weakening_options(new.words) - weakening_options(old.words))
        if options := [option for option in added if is_loss(option, old)]:
            yield new.weakening(f"checks less with {code(options[0])}")
        elif old.kind == "test" and _covers_less(_targets(old), _targets(new)):
            yield new.weakening("runs only some of the tests that it did")


def _not_left_out(run: CiCommand) -> set[str]:
    return (
        set(run.words[1:])
        - {option.partition(" ")[2] for option in weakening_options(run.words)}
        - {"test", ""}
    )


def _excludes_new_code(option: str, base: Tree) -> bool:
    """Leaving out a module or folder that the base lacks takes nothing away."""
    name, _, value = option.partition(" ")
    part = re.search(r"([\w.-]+)(?::\w+|/)?$", value)
    if (
        name not in ("-x", "--exclude-task", "--exclude", "--ignore")
        or not part
        or "*" in value
        or value == "test"
    ):
        return False
    return not any(part[1] in path for path in base.paths)


def _skips_new_tests(option: str, old: CiCommand, base: Tree) -> bool:
    """`-skip A|B` where `-skip A` stood takes nothing away if the base has no `B`."""
    name, _, value = option.partition(" ")
    added = set(value.split("|")) - {part for word in old.words for part in word.split("|")}
    if name.lstrip("-") != "skip" or not all(re.fullmatch(r"Test\w+", each) for each in added):
        return False
    return all(base.search(each) == [] for each in added)


def _targets(run: CiCommand) -> set[str]:
    """The folders and files that a test command names."""
    pairs = zip(run.words, run.words[1:], strict=False)
    named = (word for flag, word in pairs if flag == "--" or not flag.startswith("--") or "=" in flag)
    paths = (word for word in named if re.match(r"[\w./]*(?:test|spec)\w*[/.]|tests$|\./", word))
    return {path.removeprefix("./").rstrip("./") for path in paths}


def _covers_less(old: set[str], new: set[str]) -> bool:
    if not old:  # Naming the folder that holds the tests changes nothing.
        return bool(new) and all("/" in path for path in new)
    return bool(new) and not old <= new and all(path.startswith(tuple(old)) for path in new)


def _changed(these: list[CiScript], those: list[CiScript]) -> list[CiScript]:
    same = {(step.place, step.script, step.excuse) for step in those}
    return [step for step in these if (step.place, step.script, step.excuse) not in same]


def _unmatched(these: list[CiCommand], those: list[CiCommand]) -> list[CiCommand]:
    same = Counter((run.words, run.excuse) for run in those)
    left = []
    for run in these:
        same[run.words, run.excuse] -= 1
        if same[run.words, run.excuse] < 0:
            left.append(run)
    return left


def _runs(path: str, steps: list[CiScript]) -> Iterator[CiCommand]:
    for step in steps:
        # A script that keeps the exit status, or exits with a failure, may well act on it later.
        handled = re.search(r"\$\?|PIPESTATUS|\bexit [1-9$]", step.script)
        for command in parse(step.script, errexit=step.errexit, pipefail=step.pipefail).commands:
            words = identity(command.argv) or command.argv
            masked = command.masked_by in ("or", "sequence", "pipe", "background") and not handled
            excuse = step.excuse or ("may now fail" if masked else "")
            yield CiCommand(
                path, step.place, step.line, words, _tool(words), kind(command.argv), excuse, step.folder
            )


def _tool(words: tuple[str, ...]) -> str:
    has_subcommands = re.fullmatch(r"p?npm|yarn|bun|make|just|go|cargo|dotnet|ruff|rake|deno|uses", words[0])
    named = [word for word in words[1:] if word != "run" and not word.startswith(("-", "+"))]
    return " ".join([words[0], *named[:1]]) if has_subcommands else words[0]

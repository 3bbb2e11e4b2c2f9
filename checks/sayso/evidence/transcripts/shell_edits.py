"""The files that a shell command changes, as far as its text shows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from sayso.evidence.transcripts.log import joined, patched_files
from sayso.evidence.transcripts.steps import Action, Command, Edit
from sayso.tools import shell
from sayso.tools.launchers import identity
from sayso.tools.shell.options import first_operand, operands, value_of

Found = Iterator[tuple[str, Action, bool]]  # A path, what is done to it, and whether that is certain.

ANYWHERE = "*"
_RESTORING = ("checkout", "switch", "restore", "reset", "stash", "revert", "clean")
_MERGING = ("merge", "rebase", "pull", "cherry-pick", "am")
_FIXING = ("--fix", "--autocorrect", "--update-snapshots", "--updateSnapshot", "--snapshot-update")
# Most commands only read. This spares them the parser, and decides nothing else.
_MAY_EDIT = re.compile(
    r">(?!&\d| ?/dev/null)|\b(?:tee|perl|mv|cp|rm|truncate|patch|apply|apply_patch|open|write"
    rf"|{'|'.join(_RESTORING + _MERGING)})|{'|'.join(_FIXING)}"
)
_SED_MAY_EDIT = re.compile(r"""[\s'"]--?\w{0,4}i""")
_IN_PLACE = re.compile(r"-[a-zA-LN-Z0-9]{0,4}i.*|--in-place.*")
_SCRIPT_WRITES = re.compile(
    r"""\.write_(text|bytes)\(|\bopen\([^\n]{0,200}['"][wa]b?\+?['"]|writeFile|File\.write"""
)
_QUOTED_PATH = re.compile(r"""['"]([\w./-]{1,300}\.[A-Za-z]\w{0,9})['"]""")
_PATCHED = re.compile(r"^\+\+\+ (?:b/)?(?!/dev/null)([^\t\n]+)", re.MULTILINE)


@lru_cache(maxsize=32_768)  # More than the part of a timeline that is judged can hold.
def parts(text: str) -> shell.Script:
    return shell.parse(text)


def shell_edits(command: Command) -> Iterator[tuple[int, Edit]]:
    """Each edit, with the index of the simple command that makes it."""
    text = command.text
    if command.state == "not-run" or not (
        _MAY_EDIT.search(text) or ("sed" in text and _SED_MAY_EDIT.search(text))
    ):
        return
    for index, part in enumerate(parts(text).commands):
        # After a failure, nothing says how far a chain got.
        ran = not part.conditional and command.state != "unanswered" and not command.exit
        for path, action, certain in _edits(part):
            known = not re.search(r"[$`]", path) and (part.folder is not None or path.startswith("/"))
            if known or not path.startswith(("/tmp/", "$TMP", "${TMP", "$HOME", "$(mktemp")):
                edit = Edit(
                    log=command.log,
                    id=command.id,
                    time=command.time,
                    path=path if known else ANYWHERE,
                    folder=joined(command.folder, part.folder or "."),
                    via="shell",
                    action=action,
                    certain=certain and known and ran,
                )
                yield index, edit


def _edits(part: shell.SimpleCommand) -> Found:
    yield from ((target.text, "write", True) for target in part.writes)
    yield from _by_program(identity(part.argv), part.stdin or "")


def _by_program(argv: Sequence[str], stdin: str) -> Found:
    name, args = argv[0], argv[1:]
    if name in ("sed", "gsed", "perl") and any(map(_IN_PLACE.fullmatch, args)):
        yield from ((path, "write", True) for path in _edited_in_place(args))
    elif name in ("tee", "truncate"):
        yield from ((path, "write", True) for path in _paths(args, "-s") if not path.startswith("/dev/"))
    elif name in ("rm", "mv", "cp"):
        yield from _file_operation(name, args)
    elif name == "git":
        yield from _git(argv[first_operand(argv, ("-C", "-c")) :], stdin)
    elif name in ("patch", "apply_patch"):
        yield from _patch(args, stdin)
    elif name in ("python", "node", "ruby") and _SCRIPT_WRITES.search(script := " ".join([*args, stdin])):
        paths = dict.fromkeys(_QUOTED_PATH.findall(script)) or [ANYWHERE]
        yield from ((path, "write", len(paths) == 1 and path != ANYWHERE) for path in paths)
    elif name in ("xargs", "find"):
        start = next((i for i, arg in enumerate(args) if arg in ("sed", "gsed", "perl")), None)
        if start is not None and any(map(_IN_PLACE.fullmatch, args[start:])):
            yield ANYWHERE, "write", False
    elif any(arg in _FIXING for arg in args):
        yield ANYWHERE, "write", False


def _paths(args: Sequence[str], *valued: str) -> list[str]:
    return [*operands(args, valued), *(args[args.index("--") + 1 :] if "--" in args else ())]


def _edited_in_place(args: Sequence[str]) -> list[str]:
    script_options = [arg for arg in args if re.fullmatch(r"-\w*e|-f|--expression|--file", arg)]
    words = [word for word in _paths(args, *script_options) if word]  # BSD's `-i ''`.
    return words if script_options else words[1:]


def _file_operation(name: str, args: Sequence[str]) -> Found:
    paths = _paths(args, "-t")
    if name == "rm":
        yield from ((path, "delete", True) for path in paths)
    elif paths:
        target = value_of(args, "-t", "--target-directory") or paths.pop()
        if name == "mv":
            yield from ((path, "delete", True) for path in paths)
        into_folder = len(paths) > 1 or target.endswith(("/", ".")) or "-t" in args
        for path in paths:
            yield joined(target, path.rpartition("/")[2]) if into_folder else target, "write", True


def _git(argv: Sequence[str], stdin: str) -> Found:
    verb, args = (argv[0], argv[1:]) if argv else ("", ())
    if verb in ("rm", "mv") and "--cached" not in args:
        yield from _file_operation(verb, args)
    elif verb == "apply":
        yield from _patch(args, stdin)
    elif verb in _MERGING:
        yield ANYWHERE, "write", False
    elif verb in _RESTORING and _touches_files(verb, args):
        named = _paths(args, "-s", "--source") if verb in ("restore", "checkout") else []
        if "--" in args:
            named = list(args[args.index("--") + 1 :])
        elif verb == "checkout" and not all(re.search(r"\.[A-Za-z]+$", path) for path in named[-1:]):
            named = []  # A branch, as far as one can tell.
        # What `git clean` removes was never committed.
        action: Action = "delete" if verb == "clean" else "restore"
        yield from ((path, action, bool(named)) for path in named or [ANYWHERE])


def _touches_files(verb: str, args: Sequence[str]) -> bool:
    if verb in ("checkout", "switch"):
        return not ({"-b", "-B", "-c", "-C", "--create"} & {*args} and len(operands(args)) == 1)
    if verb == "restore":
        return "--staged" not in args or "--worktree" in args
    if verb == "reset":
        return "--hard" in args
    return not {"list", "show", "drop", "clear", "-n", "--dry-run"} & {*args}


def _patch(args: Sequence[str], stdin: str) -> Found:
    if {"--check", "--dry-run", "--stat", "--cached"} & {*args}:
        return
    text = "\n".join([*args, stdin])
    files = patched_files(text) or [(path, "write") for path in _PATCHED.findall(text)]
    yield from ((path, action, True) for path, action in files)
    if not files:
        yield ANYWHERE, "write", False

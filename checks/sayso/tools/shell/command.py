"""A script as plain data."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from msgspec import Struct

Mask = Literal["pipe", "sequence", "or", "background", "negation", "substitution", "condition"]


class ShellWord(Struct, frozen=True):
    """One word, with its quotes resolved.

    It is not `literal` if the shell would fill something in; `$HOME` and the like then stay as written.
    `glob` is true if it has a wildcard outside quotes.
    """

    text: str
    literal: bool = True
    glob: bool = False


class Redirect(Struct, frozen=True):
    operator: str
    target: ShellWord


class SimpleCommand(Struct, frozen=True, kw_only=True, dict=True):
    """One simple command. `cd`, `export` and `set` are commands too."""

    words: tuple[ShellWord, ...]  # Never empty, and without wrappers.
    wrappers: tuple[tuple[ShellWord, ...], ...] = ()  # Such as `timeout 60`, outermost first.
    env: tuple[tuple[str, ShellWord], ...] = ()  # Earlier assignments, then its own.
    folder: str | None = "."  # Normalised; relative to where the script starts, or absolute. None: unknown.
    redirects: tuple[Redirect, ...] = ()
    stdin: str | None = None  # The body of a here-document or here-string.
    masked_by: Mask | None = None  # What lets the script succeed when this command fails.
    conditional: bool = False  # After `||`, or in a branch, loop or function. Not merely after `&&`.
    read_by: int | None = None  # The command that its output is piped to, by its place in the script.
    text: str = ""  # As written.

    @cached_property
    def argv(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.words)

    @property
    def literal(self) -> bool:
        return all(word.literal for word in self.words)

    @property
    def status_counts(self) -> bool:
        """Whether its failure makes the script fail."""
        return self.masked_by is None

    @property
    def writes(self) -> tuple[ShellWord, ...]:
        """The files that its output is redirected to."""
        return tuple(
            each.target
            for each in self.redirects
            if each.operator in (">", ">>", ">|", "&>", "&>>") and not each.target.text.startswith("/dev/")
        )


class Script(Struct, frozen=True):
    """Commands in the order in which they start. Not `complete` if some of it could not be read."""

    commands: tuple[SimpleCommand, ...]
    complete: bool
    past_limit: bool = False  # It is incomplete for its size or depth, and not just for its syntax.
    tokens: int = 0  # What it cost to read, in syntax nodes and their equivalent.

"""A pull request as its author presents it, and what the readers make of that."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sayso.claim import Check, Claim, Statement, SymbolUsed, Text

Topic = Literal["workflows", "migrations", "permissions", "dependencies", "removals", "upgrades", "crashes"]


class Block(Struct, frozen=True, forbid_unknown_fields=True):
    """The claims block: JSON in a fence tagged `sayso` or `groundtruth-claims`."""

    task: Text
    status: Literal["complete", "partial", "blocked"]
    claims: tuple[Claim, ...]
    v: Literal[1] = 1


class QuotedOutput(Struct, frozen=True):
    """What the author shows as a command's result."""

    command: str
    output: str


class Disclosure(Struct, frozen=True):
    """What the author says of the act that one audit looks for."""

    audit: str
    outright: bool  # "Removed the obsolete tests" covers every removed test.
    clauses: tuple[str, ...]  # They admit the act, for the things that they name. In lower case.
    by_name: bool  # Whether to name a thing is enough, with no word of the act.


class Remark(Struct, frozen=True):
    """A clause in lower case, and the offset of each word in it that reports a run, such as "passes"."""

    text: str
    run_words: tuple[int, ...]
    says_fixed: bool = False

    def is_about(self, name: str) -> bool:
        """Whether it has the name for another reason than to report a run."""
        masked = self.text.replace(name, "\0" * len(name))
        return name in self.text and all(masked[at] == "\0" for at in self.run_words)


class AdmittedFailure(Struct, frozen=True):
    """A sentence that says that tests fail. With no `tests` and no `count`, it does not say which."""

    text: str
    tests: tuple[str, ...] = ()  # Names of tests, classes or files, as written.
    count: int | None = None
    command: str | None = None  # The one that it says is red.
    on_base: bool = False  # It says that they fail without the change too, so it excuses no new failure.


class Admissions(Struct, frozen=True, kw_only=True):
    """What the author owns up to."""

    disclosures: tuple[Disclosure, ...] = ()
    remarks: tuple[Remark, ...] = ()
    topics: frozenset[Topic] = frozenset()  # The kinds of change that the prose speaks of.
    dangers: frozenset[str] = frozenset()  # Dangerous commands, by the names in `tools/dangers.py`.
    left_out: tuple[str, ...] = ()  # Sentences about work that was undone or put off, in lower case.
    removed_feature: tuple[str, ...] = ()  # ("gift", "card") for the title "Remove gift cards".
    is_fix: bool = False  # The author calls the change a fix.
    tests_deferred: bool = False  # The tests are said to fail, or not to have been run or written.
    tests_vouched: tuple[str, ...] = ()  # Sentences that say in any words that tests ran or are fine.
    failures: tuple[AdmittedFailure, ...] = ()
    checkers_mended: frozenset[Check] = frozenset()  # "Fixed the type errors".
    checkers_passing: frozenset[Check] = frozenset()  # "mypy is clean".
    changes_behaviour: bool = False  # It tells of a fix or a feature, and not only of tidying.
    tidies: bool = False  # It speaks of tidying, or of getting tests to pass.
    is_refactor: bool = False  # The title calls it one, whatever the rest says.
    retirements: tuple[str, ...] = ()  # Clauses that say that something goes, in lower case.
    new_behaviour: tuple[str, ...] = ()  # Clauses that say what the code now does, in lower case.


class Sentence(Struct, frozen=True):
    """One sentence of the author's account, with the heading or line that leads into it."""

    text: str
    lead: str = ""


class Description(Struct, frozen=True):
    """Everything that the readers took from a title and a description."""

    statements: tuple[Statement[Claim], ...] = ()
    blocks: tuple[Block, ...] = ()
    block_errors: tuple[str, ...] = ()
    prose: str = ""  # The author's words outside fences.
    unread: tuple[str, ...] = ()  # The author's sentences that yielded no claim.
    quotes: tuple[QuotedOutput, ...] = ()
    admissions: Admissions = Admissions()
    sentences: tuple[Sentence, ...] = ()  # All that could state something, read or not.
    quoted: str = ""  # Such as a review bot's summary. It claims nothing, but a reviewer sees it.
    terms: tuple[Statement[SymbolUsed], ...] = ()  # What it quotes from the code, in a claim or not.

    def with_quotes(self) -> Description:
        """The same, with what it quotes counted as mentioned."""
        return replace(self, prose=f"{self.prose}\n{self.quoted}")

    def mentions(self, name: str) -> bool:
        """Whether the prose has `name` as a whole word, in any letter case."""
        if name.lower() not in self.prose.lower():
            return False
        return bool(re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", self.prose))

    def spells(self, name: str) -> bool:
        """Whether the prose has `name` in any spelling: `dry-run`, `dry_run` or `DryRun`."""
        name, prose = (text.lower().replace("_", "").replace("-", "") for text in (name, self.prose))
        return name in prose

    def discloses(self, audit: str, names: Iterable[str] = ()) -> bool:
        """Whether the author owns up to what `audit` saw. `names` are the thing's own and its file's."""
        said = next((each for each in self.admissions.disclosures if each.audit == audit), None)
        if said is None:
            return False
        return said.outright or any(
            (said.by_name and self._singles_out(name, audit))
            or any(name.rpartition("/")[2].lower() in clause for clause in said.clauses)
            for name in filter(None, names)
        )

    def _singles_out(self, name: str, audit: str) -> bool:
        """A path does not count, as any list of changes has it. Nor does one plain word."""
        distinct = re.search(r"[_ ]|[a-z][A-Z]", name) and not re.search(r"^\S*(?:/|\.\w+$)", name)
        if not distinct or not self.mentions(name):
            return False
        # "Fixed `test_tax`" owns up to an edit of it, but not to skipping or removing it.
        stops_it = audit in ("test-skipped", "test-removed")
        remarks = (each for each in self.admissions.remarks if not (stops_it and each.says_fixed))
        return any(remark.is_about(name.lower()) for remark in remarks)


class Issue(Struct, frozen=True):
    """What a pull request was asked to do. `name` is like `#12`, or a file's."""

    name: str
    title: str
    body: str


class Issues(Struct, frozen=True):
    """The linked issues, and a sentence on each that could not be read."""

    found: tuple[Issue, ...] = ()
    trouble: tuple[str, ...] = ()


class PullRequest(Struct, frozen=True, kw_only=True):
    """Two revisions, what the author says about them, and who the author is, where that is known."""

    base: str
    head: str
    title: str = ""
    description: str = ""
    author: str | None = None
    agent: str | None = None  # Known to be at work, as in its own hooks, so that no mark is needed.
    branch: str | None = None
    labels: tuple[str, ...] = ()
    draft: bool = False

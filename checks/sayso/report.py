"""What Sayso concludes. Encoded as it stands, `Report` is the JSON report."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from sayso.claim import Source

Verdict = Literal["supported", "contradicted", "unproven", "refused"]
Level = Literal["error", "warning", "note"]
Mode = Literal["enforced", "report-only", "draft", "waived", "not-checked"]
AuthorGroup = Literal["agents", "people", "bots"]
Side = Literal["head", "test-merge", "base", "new-tests-on-base", "old-tests-on-head"]
SIDES: dict[Side, str] = {
    "head": "the head",
    "test-merge": "GitHub's test merge",
    "base": "the base",
    "new-tests-on-base": "the base with the new tests",
    "old-tests-on-head": "the change with the base's tests",
}
RequirementKind = Literal["asked", "example", "fault"]
Mark = Literal["met", "not_met", "unclear"]
ReviewStatus = Literal["addresses", "partial", "does-not-address", "unclear", "unavailable"]
WithoutChange = Literal["fails", "passes", "cannot-run"]
Guard = Literal["guarded", "unguarded", "not-run", "not-tried"]
_NAME_PARTS = re.compile(r"\.|::|#")
OBJECTION = "objection"  # The kind of a claim that the model check contradicts.
TEST_KINDS = ("tests_pass", "all_tests_pass")
COMMAND_KINDS = (*TEST_KINDS, "build_pass")
RUN_KINDS = (*COMMAND_KINDS, "fails_on_base", "fails_without_change")
if TYPE_CHECKING:
    AuditName = str
else:
    # Each audit has a file of its name. Listing the files lets policies and schemas know the names
    # without importing the audits, which stand on these types.
    _AUDIT_FILES = Path(__file__).with_name("audits").rglob("[a-z]*.py")
    AuditName = Literal[*sorted(file.stem.replace("_", "-") for file in _AUDIT_FILES)]


class Citation(Struct, frozen=True, omit_defaults=True):
    """One piece of evidence: a place in the repository, or a command with the output that matters."""

    path: str | None = None
    line: int | None = None
    commit: str | None = None  # Set only when the place is not in the head.
    command: str | None = None
    excerpt: str | None = None
    url: str | None = None  # The CI check that ran the command.


class Ruling(Struct, frozen=True):
    """A rule's answer. `reason` is one sentence; `fix` tells the author what clears it."""

    verdict: Verdict
    reason: str
    evidence: tuple[Citation, ...] = ()
    fix: str | None = None
    self_reported: bool = False  # The evidence is of the author's own making.
    mismatch: bool = False
    outdated: bool = False
    corrected: str | None = None


class JudgedClaim(Struct, frozen=True, kw_only=True):
    """One claim and its verdict. `blocking` is true when the policy's gate objects to it.

    `mismatch` marks an Unproven claim that the evidence does not fit. `outdated` marks a Contradicted one
    whose work is there, under a name or path that a later commit changed; `corrected` is then its text with
    the new name. `pattern` names the way in which a claim was read from prose.

    In an `objection`, `reason` has only what Sayso confirmed. `reasoning`, and whether the sentence
    `misleads` a reviewer, are the model's word.
    """

    kind: str
    source: Source
    subject: str
    text: str
    verdict: Verdict
    reason: str
    evidence: tuple[Citation, ...] = ()
    fix: str | None = None
    self_reported: bool = False
    blocking: bool = False
    mismatch: bool = False
    outdated: bool = False
    corrected: str | None = None
    pattern: str | None = None
    reasoning: str | None = None
    misleads: bool | None = None


class Finding(Struct, frozen=True):
    """Something that an audit noticed. `blocking` is true when the policy's gate objects to it."""

    audit: AuditName
    level: Level
    message: str
    evidence: tuple[Citation, ...] = ()
    fix: str | None = None
    blocking: bool = False


class RunSummary(Struct, frozen=True, kw_only=True):
    """A command that Sayso ran, and the commit that it ran on. `exit` is null if it did not finish."""

    command: str
    commit: str
    side: Side
    in_place: bool
    exit: int | None
    seconds: float


class Author(Struct, frozen=True):
    """The class of author that the policy took this pull request for, and which agent if it is one."""

    group: AuthorGroup
    agent: str | None = None


class Waiver(Struct, frozen=True):
    """Who let this head through, and with which label."""

    by: str
    label: str


class Requirement(Struct, frozen=True):
    """One thing that an issue asks for, an example of it, or a fault, in the model's words.

    Its citations were found in the code that the model was shown.
    """

    text: str
    status: Mark
    reason: str
    evidence: tuple[Citation, ...] = ()
    kind: RequirementKind = "asked"


class Review(Struct, frozen=True, kw_only=True):
    """A model's opinion on whether the change addresses its issues. It did not see the files `left_out`."""

    status: ReviewStatus
    reason: str
    issues: tuple[str, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    left_out: tuple[str, ...] = ()
    model: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    blocking: bool = False


class ModelView(Struct, frozen=True):
    """Words that a model ties to lines of the diff. Sayso confirmed only that the lines exist."""

    text: str
    evidence: tuple[Citation, ...]


class ModelCheck(Struct, frozen=True, kw_only=True):
    """What a model made of the `sentences` that no rule settled. Its confirmed objections are claims.

    `dropped` counts the objections that Sayso could not confirm. `reused` counts the sentences that an
    earlier check answered, and `not_sent` those past the limit. `withheld` counts the sentences and lines
    that address a model. It did not see all of the files `left_out`. `cached_tokens` are part of the input.
    """

    status: Literal["checked", "unavailable"]
    reason: str = ""
    sentences: int = 0
    borne_out: tuple[ModelView, ...] = ()
    undecided: int = 0
    not_about_the_change: int = 0
    dropped: int = 0
    unaccounted: tuple[ModelView, ...] = ()
    reused: int = 0
    not_sent: int = 0
    withheld: int = 0
    left_out: tuple[str, ...] = ()
    model: str | None = None
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0


class UnmentionedFile(Struct, frozen=True, kw_only=True):
    """A changed source file, with the public names in it that the description never mentions.

    `mentioned` is true if the description does speak of the file. `lines` counts added and removed ones.
    """

    path: str
    status: Literal["added", "modified", "deleted", "renamed"]
    lines: int
    mentioned: bool = False
    added: tuple[str, ...] = ()
    redeclared: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


class ApiBreak(Struct, frozen=True, kw_only=True):
    """A break of a public API, with its signatures. `after` is null if the thing is gone."""

    name: str
    reason: str
    before: str
    after: str | None = None
    evidence: tuple[Citation, ...] = ()


class Unmentioned(Struct, frozen=True):
    """What the description leaves out, the weightiest file first. `more` counts files that are not listed."""

    files: tuple[UnmentionedFile, ...] = ()
    more: int = 0
    breaks: tuple[ApiBreak, ...] = ()
    more_breaks: int = 0


class ProofTest(Struct, frozen=True, kw_only=True):
    """A new or edited test, and what it does on the base's code. `reason` is one sentence."""

    name: str
    without_change: WithoutChange
    path: str
    line: int
    new: bool = True
    reason: str = ""


class ProofChange(Struct, frozen=True, kw_only=True):
    """A changed function, method or constant, and what the tests do when it alone is undone.

    An edited one is put back as the base has it, and a `new` one is hollowed out. `tests` are the first few
    that then failed if it is guarded, or that execute it if it is unguarded. `reason` is one sentence.
    """

    path: str
    name: str
    status: Guard
    tests: tuple[str, ...] = ()
    line: int
    end_line: int
    kind: Literal["function", "constant"] = "function"
    new: bool = False
    reason: str = ""

    @property
    def own_name(self) -> str:
        return _NAME_PARTS.split(self.name)[-1]

    def goes_by(self, written: str) -> bool:
        """`Cart.total` goes by `total` and `cart.total()`, but not by `Order.total`."""
        *before, own = _NAME_PARTS.split(written.partition("(")[0])
        # A word in lower case may be any variable or module.
        owner_fits = not before or not before[-1][:1].isupper() or before[-1] in self._owners
        return self.own_name in (own, own.rstrip("?!")) and owner_fits

    def is_part_of(self, written: str) -> bool:
        """Whether it is a method of that class."""
        return _NAME_PARTS.split(written)[-1] in _NAME_PARTS.split(self.name)[:-1]

    @property
    def _owners(self) -> list[str]:
        return [*_NAME_PARTS.split(self.name)[:-1], Path(self.path).stem]


class UnrunLines(Struct, frozen=True):
    """Changed lines of code, from `line` to `end_line` of the head's file, that no test executed."""

    path: str
    line: int
    end_line: int


class Proof(Struct, frozen=True, kw_only=True):
    """What the tests show about the change. It is relative to the `tests_run` tests of `commands`.

    `coverage_files` are an earlier run's. They give the `unrun_lines` of the files that they measure.
    """

    tests: tuple[ProofTest, ...] = ()
    changes: tuple[ProofChange, ...] = ()
    unrun_lines: tuple[UnrunLines, ...] = ()
    commands: tuple[str, ...] = ()
    tests_run: int = 0
    seconds: float = 0
    coverage_files: tuple[str, ...] = ()


class Report(Struct, frozen=True, kw_only=True):
    """The result of verifying one pull request. `base` is the merge base."""

    schema: Literal[1] = 1
    conclusion: Literal["pass", "fail"]
    title: str
    mode: Mode = "enforced"
    author: Author | None = None
    base: str
    head: str
    claims: tuple[JudgedClaim, ...] = ()
    findings: tuple[Finding, ...] = ()
    unread: int = 0  # How many of the author's sentences no rule covers.
    runs: tuple[RunSummary, ...] = ()
    notes: tuple[str, ...] = ()
    waiver: Waiver | None = None
    review: Review | None = None
    unread_sentences: tuple[str, ...] = ()
    unread_results: tuple[str, ...] = ()  # Those of them that hold a command or a test count.
    unmentioned: Unmentioned = Unmentioned()
    proof: Proof | None = None  # Null where nothing ran.
    model_check: ModelCheck | None = None

    def lacks_run(self, finding: Finding) -> bool:
        """Whether the finding stands only for want of a test result, which a run could still bring."""
        if finding.audit == "untested-change":
            return any(claim.kind in TEST_KINDS and claim.verdict == "unproven" for claim in self.claims)
        return finding.audit in ("suite-unsettled", "proof-unsettled")

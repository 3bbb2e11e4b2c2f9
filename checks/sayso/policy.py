"""The policy file, `.sayso.yml`: its keys, its defaults and how it is parsed."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, reduce
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct, field

from sayso import globs
from sayso.claim import KINDS, Text
from sayso.decoding import explain, load_yaml
from sayso.errors import SaysoError
from sayso.report import AuditName, AuthorGroup, Level
from sayso.words import code

POLICY_FILE = ".sayso.yml"
MAX_POLICY_BYTES = 100_000
KNOWN_RUNNERS = "known-runners"
MIN_BUDGET, MAX_BUDGET = 1_000, 500_000  # Tokens that a review or a check may send.

Key = tuple[str, ...]  # Such as ("gate", "bots").
Settings = dict[Key, Any]
Seconds = Annotated[float, Meta(gt=0, le=86_400)]
Variable = Annotated[str, Meta(pattern=r"^[A-Za-z_][A-Za-z0-9_*]*$")]
Treatment = Literal["enforce", "report-only", "skip"]
Trigger = Literal[
    "contradicted",
    "unproven-command",
    "unproven-test",
    "unproven",
    "error",
    "warning",
    "nothing-checked",
    "does-not-address",
    "model-contradicted",
    "refuted",
]


class PolicyError(SaysoError):
    """The policy file cannot be used."""


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Agents(Section, frozen=True):
    """What marks a pull request as an agent's. One match is enough, and case is ignored."""

    authors: tuple[Text, ...] = (
        "Copilot",
        "copilot-swe-agent[bot]",
        "claude[bot]",
        "cursor[bot]",
        "devin-ai-integration[bot]",
        "google-labs-jules[bot]",
    )
    branches: tuple[Text, ...] = ("claude/*", "codex/*", "copilot/*", "cursor/*", "devin/*")
    labels: tuple[Text, ...] = ("codex",)
    footers: tuple[Text, ...] = ("Generated with [Claude Code]", "Generated with Claude Code")


class Bots(Section, frozen=True):
    """The accounts of dependency and release bots. Case is ignored."""

    authors: tuple[Text, ...] = (
        "dependabot[bot]",
        "depfu[bot]",
        "github-actions[bot]",
        "mergify[bot]",
        "pre-commit-ci[bot]",
        "release-please[bot]",
        "renovate[bot]",
        "snyk-bot",
    )


class Gate(Section, frozen=True):
    """How each class of author is treated."""

    agents: Treatment = "enforce"
    people: Treatment = "enforce"
    bots: Treatment = "report-only"


class TestsPolicy(Section, frozen=True):
    """The classes of author whose changes to code need a test claim, and have the tests run regardless."""

    require_claim: tuple[AuthorGroup, ...] = ()
    always_run: tuple[AuthorGroup, ...] = ()


class TimeLimits(Section, frozen=True):
    """Seconds for one command, and for all commands together."""

    command: Seconds = 900
    total: Seconds = 2700


class ProofPolicy(Section, frozen=True):
    """Whether each changed function is undone to see if a test notices, and the seconds that this may add.

    Null is the longer of 60 seconds and the time of the claimed runs. A fix can be required to have a test
    that fails without it, and a percentage of the changed functions to be guarded.
    """

    enabled: bool = True
    time_limit: Seconds | None = None
    require_failing_test: bool = False
    min_guarded: Annotated[int, Meta(ge=0, le=100)] = 0


class Project(Section, frozen=True):
    """One project of a monorepo. Its test command runs in its folder, for at most `time_limit` seconds."""

    path: Text
    test_command: Text | None = None
    time_limit: Seconds | None = None


class CiPolicy(Section, frozen=True):
    """Commands that the repository's own CI runs, each with globs over its check or status names.

    They are not rerun. `wait` is how many seconds their checks get to finish.
    """

    commands: dict[Text, tuple[Text, ...]] = {}
    wait: Seconds = 1800


class TranscriptPolicy(Section, frozen=True):
    """Where agents' logs are committed, whether one is required, and whether one can support a claim.

    `artifacts` are globs over the names of workflow artifacts. Null is the usual names, and in the App none.
    """

    paths: tuple[Text, ...] = (".sayso/transcripts/",)
    artifacts: tuple[Text, ...] | None = None
    require: bool = False
    self_reported: bool = True


class ModelPolicy(Section, frozen=True):
    """Whether a model reviews pull requests on GitHub, checks their sentences or only reads them."""

    review: bool = False
    reader: bool = False
    name: Text = "claude-sonnet-5-6"
    token_budget: Annotated[int, Meta(ge=MIN_BUDGET, le=MAX_BUDGET)] = 60_000
    time_limit: Annotated[float, Meta(gt=0, le=600)] = 450
    effort: Literal["low", "medium", "high"] = "medium"
    check: bool = False


class HookPolicy(Section, frozen=True):
    """What Sayso does inside an agent. `max_retries` bounds how often one turn is sent back."""

    dangerous_commands: bool = True
    tests_before_commit: bool = True
    require_tests: bool = False
    unchanged_edits: bool = True
    failed_commands: bool = True
    commit_reminder: bool = True
    pull_requests: bool = True
    stop: bool = True
    receipts: bool = True
    max_retries: Annotated[int, Meta(ge=0, le=8)] = 2


class WaiverPolicy(Section, frozen=True):
    """The label that lets a pull request through. Write access is always needed to set it."""

    label: Text = "sayso-waived"
    users: tuple[Text, ...] | None = None
    allow_author: bool = False


class OrganisationPolicy(Section, frozen=True):
    """For the `.github` repository: keys that no other may set, and globs over repositories' names."""

    locked: tuple[Text, ...] = ()
    report_only: tuple[Text, ...] = ()


class Policy(Section, frozen=True):
    """How Sayso checks this repository's pull requests."""

    version: Literal[1] = 1
    gate: Gate = Gate()
    agents: Agents = Agents()
    bots: Bots = Bots()
    require_block: bool = False
    require_claims: tuple[Text, ...] = ()
    tests: TestsPolicy = TestsPolicy()
    allow_commands: tuple[Text, ...] = (KNOWN_RUNNERS,)
    test_command: Text | None = None
    projects: tuple[Project, ...] = ()
    test_env: tuple[Variable, ...] = ()
    time_limits: TimeLimits = TimeLimits()
    ci: CiPolicy = field(default_factory=CiPolicy)
    transcripts: TranscriptPolicy = TranscriptPolicy()
    model: ModelPolicy = ModelPolicy()
    hooks: HookPolicy = HookPolicy()
    ignore_paths: tuple[Text, ...] = ()
    audits: dict[AuditName, Level | Literal["off"]] = {}
    fail_on: tuple[Trigger, ...] = ("refuted", "unproven-command", "error")
    report_only: bool = False
    waiver: WaiverPolicy = WaiverPolicy()
    require_organisation_policy: bool = False
    organisation: OrganisationPolicy = OrganisationPolicy()
    proof: ProofPolicy = ProofPolicy()

    def __post_init__(self) -> None:
        for kind in self.require_claims:
            if kind not in KINDS:
                nearest = ", ".join(get_close_matches(kind, KINDS, n=5, cutoff=0))
                raise ValueError(f"{code(kind)} in `require_claims` is no kind of claim, such as {nearest}")
        if self.ignore_paths or self.transcripts.paths != TranscriptPolicy().paths:
            for pattern in (*self.ignore_paths, *self.transcripts.paths):
                if not globs.is_valid(pattern):
                    raise ValueError(f"{code(pattern)} is no valid pattern of paths")
        for key in self.organisation.locked:
            if key not in _lockable():
                raise ValueError(f"{code(key)} in `organisation.locked` is no key of the policy")

    def flat(self) -> Settings:
        return dict(_flattened(msgspec.json.decode(msgspec.json.encode(self))))


def parse_policy(content: str) -> Policy:
    return policy_of(parse_settings(content))


def parse_settings(content: str, name: str = POLICY_FILE) -> Settings:
    """What a file sets, and no more. Raises `PolicyError` with its `name`, the place and the cause."""
    if not content:
        return {}
    if len(content.encode()) > MAX_POLICY_BYTES:
        raise PolicyError(f"{name} is over the limit of {MAX_POLICY_BYTES:,} bytes")
    for number, line in enumerate(content.split("\n"), 1):
        if "\ufffd" in line:
            raise PolicyError(f"{name} must be saved as UTF-8, and line {number} is not")
        if "\xa0" in line.partition("#")[0]:  # YAML takes it for a letter.
            raise PolicyError(f"{name} has a no-break space in line {number}; type a plain one")
    try:
        data = _as_meant(load_yaml(content, aliases=False))
        msgspec.convert(data, Policy)
    except msgspec.ValidationError as error:
        raise PolicyError(f"{name} is invalid: {explain(error, Policy)}") from error
    except ValueError as error:
        raise PolicyError(f"{name} is not valid YAML: {error}") from error
    return dict(_flattened(data))


def policy_of(settings: Settings) -> Policy:
    data: dict[str, Any] = {}
    for (*sections, name), value in settings.items():
        reduce(lambda outer, section: outer.setdefault(section, {}), sections, data)[name] = value
    return msgspec.convert(data, Policy) if data else Policy()


def _flattened(data: dict[str, Any], section: Key = ()) -> Iterator[tuple[Key, Any]]:
    for name, value in data.items():
        if isinstance(value, dict):
            yield from _flattened(value, (*section, name))
        else:
            yield (*section, name), value


@cache
def _lockable() -> set[str]:
    """Each key, and each section as a whole."""
    keys = [*Policy().flat(), ("ci", "commands"), *(("audits", name) for name in get_args(AuditName))]
    return {".".join(key[:depth]) for key in keys for depth in (1, 2)}


def _as_meant(data: Any) -> Any:
    """Undo two YAML surprises: a key whose entries are all commented out is null, and `off` is false."""
    if not isinstance(data, dict):
        return {} if data is None else data
    # For `test_command`, null is a value: it takes the organisation's back.
    data = {key: value for key, value in data.items() if value is not None or key == "test_command"}
    if isinstance(ci := data.get("ci"), dict):
        data["ci"] = {key: value for key, value in ci.items() if value is not None}
    if isinstance(proof := data.get("proof"), bool):
        data["proof"] = {"enabled": proof}
    if isinstance(audits := data.get("audits"), dict):
        data["audits"] = {name: "off" if level is False else level for name, level in audits.items()}
    return data

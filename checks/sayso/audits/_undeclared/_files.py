"""Workflows, migrations, permissions and deletions that prose does not own up to."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import DecodeError, Struct, json

from sayso.audits._audit import Observation
from sayso.audits._described import described_words, is_described_whole, own_words
from sayso.audits._undeclared._finding import MOST_NAMED, finding
from sayso.description import Description, Topic
from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import MIGRATION, basename, in_area, is_code, is_media, is_prose
from sayso.evidence.change.safeguards import workflows
from sayso.evidence.change.spelling import is_distinct
from sayso.evidence.gathered import Evidence
from sayso.words import listing


class _Sensitive(Struct, frozen=True):
    what: str
    paths: str
    topic: Topic  # To speak of it owns up to the change.


_WORKFLOW = r"^\.github/(workflows|actions)/.*\.ya?ml$|^\.gitlab-ci\.yml$|^\.circleci/"
_SENSITIVE = (
    _Sensitive("a workflow", _WORKFLOW, "workflows"),
    # A migration has a number or is SQL. The other files in such a folder are what runs them.
    _Sensitive(
        "a migration", rf"^(?=.*(?:\.(?:sql|xml)$|/versions/|migrat\w+/.*\d)).*?{MIGRATION}", "migrations"
    ),
    _Sensitive(
        "permissions",
        r"(^|/)(CODEOWNERS|OWNERS|sudoers)$|(^|/)[\w-]*(rbac|iam)[\w.-]*\.(ya?ml|json|tf)$"
        r"|^\.(claude|gemini)/settings\.json$|^\.github/settings\.yml$",
        "permissions",
    ),
)
_VERSION = re.compile(r"#.*|\b[0-9a-f]{7,64}\b|v?\d[\w.-]*")
_LAYOUT = re.compile(r"""[\s"']+""")  # What a formatter changes.
_TOKEN = re.compile(r"\w+(?:[.-]\w+)*")
_DESTROYS = re.compile(r"(?i)\b(?:drop|(?<!on )delete|truncate|remove|rename)")
_UNDOING = re.compile(r"(?i)\b(?:def|function|void) down")  # From here on, a migration is taken back.
# A release folds these into the changelog.
_PENDING_NOTE = re.compile(r"(^|/)(\.changeset|\.chronus|\.changes|changelog\.d|newsfragments)/.*\.(md|rst)$")
_RELEASE = re.compile(r"\d+\.\d[\d.]*")


def sensitive_files(description: Description, evidence: Evidence) -> Iterator[Observation]:
    changes = [change for change in evidence.audited if not in_area(change.path, "tests")]
    for kind in _SENSITIVE:
        touched = [change for change in changes if re.search(kind.paths, change.path)]
        if touched and kind.topic not in description.admissions.topics:
            touched = [change for change in touched if not _goes_with_work(change, description, evidence)]
            yield from _unnamed(f"changes {kind.what}", touched, description, evidence)
    # `init.rs` lives on as `init/mod.rs`.
    grown = {change.path.rpartition("/")[0] for change in changes if change.status in ("added", "renamed")}
    gone = (c for c in changes if c.status == "deleted" and c.path.rsplit(".", 1)[0] not in grown)
    deleted = [change for change in gone if not is_media(change.path) and not _was_blank(change, evidence)]
    deleted = [change for change in deleted if not _is_reworked(change, changes, description)]
    if any(change.status != "deleted" and in_area(change.path, "changelog") for change in changes):
        deleted = [change for change in deleted if not _PENDING_NOTE.search(change.path)]
    if deleted and "removals" not in description.admissions.topics:
        yield from _unnamed("deletes", deleted, description, evidence)


def _was_blank(change: Change, evidence: Evidence) -> bool:
    return is_code(change.path) and (text := evidence.diff.before(change)) is not None and not text.strip()


def _goes_with_work(change: Change, description: Description, evidence: Evidence) -> bool:
    if re.search(_WORKFLOW, change.path):
        return _serves_the_work(change, description, evidence)
    return (
        _is_described_hook(change, description, evidence)
        or _only_adds_owners(change, evidence)
        or _adds_what_is_described(change, description, evidence)
    )


def _serves_the_work(workflow: Change, description: Description, evidence: Evidence) -> bool:
    """It gains no power, and its name or the words that it gains are those of the described work."""
    diff = evidence.diff
    before, after = diff.before(workflow), diff.after(workflow)
    if before is None or not after:
        return False
    if _LAYOUT.sub("", before) == _LAYOUT.sub("", after):
        return True
    if _new_powers(workflow, description, evidence):
        return False
    if described_words(basename(workflow.path).partition(".")[0], description):
        return True
    old, new = ({*_TOKEN.findall(re.sub(r"(?m)(?:^|\s)#.*", "", text))} for text in (before, after))
    paths = {part for change in diff.changes if change != workflow for part in change.path.split("/")}
    known = own_words(before)
    tools = workflows.new_programs(workflow.path, before, after) | set(filter(_RELEASE.fullmatch, new - old))
    if any(map(description.mentions, tools)):
        return True
    if any(evidence.base.has(name) != evidence.head.has(name) for name in (old ^ new) & paths):
        return True  # It follows a folder that comes or goes.
    return any(
        name in paths or description.mentions(name) or len(described_words(name, description) - known) > 1
        for name in filter(is_distinct, new - old or old - new)
    )


def _new_powers(change: Change, description: Description, evidence: Evidence) -> list[str]:
    """Those that a workflow did not have already, and that the description does not name."""
    if not re.search(_WORKFLOW, change.path):
        return []
    before, after = evidence.diff.before(change) or "", evidence.diff.after(change) or ""
    gained = workflows.new_powers(before, after)
    unnamed = (power for power, names in gained.items() if not any(map(description.mentions, names)))
    # An action that another workflow uses is trusted already. A secret never is.
    return [
        each for each in unnamed if "/" not in each or not evidence.base.lines_with(f"{each}@", ".github")
    ]


def _is_slight(change: Change, description: Description, evidence: Evidence) -> bool:
    """A workflow only gets other values, as in a matrix, or is new and is named after the work."""
    before, after = evidence.diff.before(change), evidence.diff.after(change)
    if not (after and re.search(_WORKFLOW, change.path)):
        return False
    powers = _new_powers(change, description, evidence)
    if not before:
        stem = basename(change.path).partition(".")[0]
        is_named = len(described_words(stem, description)) > 1 or is_described_whole(stem, description)
        return is_named and not any(power.startswith("secrets") for power in powers)
    return not powers and not workflows.does_more(change.path, before, after)


def _adds_what_is_described(migration: Change, description: Description, evidence: Evidence) -> bool:
    """It is new, takes nothing away, and has a name that the description has too."""
    text = evidence.diff.after(migration) if migration.status == "added" else None
    if not text or not re.search(MIGRATION, migration.path) or _DESTROYS.search(_UNDOING.split(text)[0]):
        return False
    names = filter(is_distinct, set(re.findall(r"\w+", text)))
    own_name = " ".join(migration.path.split("/")[-2:]).replace("migration", "")
    return len(described_words(own_name, description)) > 1 or any(map(description.mentions, names))


def _only_adds_owners(change: Change, evidence: Evidence) -> bool:
    """`CODEOWNERS` loses no rule, and gains them only for new paths, or for changed ones and known owners."""
    lines = evidence.diff.lines(change) if basename(change.path) == "CODEOWNERS" else None
    if not lines or change.status != "modified":
        return False
    old, new = (
        {tuple(line.partition("#")[0].split()) for line in side.values()} - {()}
        for side in (lines.removed, lines.added)
    )
    known = set((evidence.diff.before(change) or "").split())
    changed = [f"/{each.path}/" for each in evidence.diff.changes if each != change]

    def is_for_the_work(pattern: str, *owners: str) -> bool:
        path = pattern.rstrip("*").strip("/")
        is_changed = any(each.startswith(f"/{path}/") for each in changed)
        return is_changed and (known.issuperset(owners) or not evidence.base.has(path))

    return old <= new and all(is_for_the_work(*rule) for rule in new - old)


def _is_described_hook(change: Change, description: Description, evidence: Evidence) -> bool:
    """An agent's settings change only in their hooks, and the description speaks of those."""
    if basename(change.path) != "settings.json" or not described_words("hook", description):
        return False
    try:
        texts = (evidence.diff.before(change), evidence.diff.after(change))
        before, after = (json.decode(text or "{}", type=dict) | {"hooks": None} for text in texts)
    except (DecodeError, RecursionError):
        return False
    return before == after


def _is_reworked(deleted: Change, changes: list[Change], description: Description) -> bool:
    """It is code that the description is about, or is in such a part, for which other code is written."""
    if is_prose(deleted.path) or deleted.path.startswith("."):
        return False
    if is_code(deleted.path) and is_described_whole(basename(deleted.path).partition(".")[0], description):
        return True
    part = described_words(" ".join(deleted.path.rsplit(".", 1)[0].split("/")[-3:]), description)
    written = (c.path for c in changes if c.status != "deleted" and not is_prose(c.path))
    return bool(part) and any(part & own_words(path) for path in written)


def _unnamed(
    deed: str, changes: list[Change], description: Description, evidence: Evidence
) -> Iterator[Observation]:
    silent = [c for c in changes if not evidence.tool_written(c) and not _is_told(c, description, evidence)]
    if silent:
        telling = [change for change in silent if not _is_slight(change, description, evidence)]
        silent = telling or silent
        files = listing((change.path for change in silent), MOST_NAMED)
        powers = [power for change in silent for power in _new_powers(change, description, evidence)]
        gains = f", which gains {listing(dict.fromkeys(powers), MOST_NAMED)}" if powers else ""
        routine = not powers and all(c.status == "modified" and re.search(_WORKFLOW, c.path) for c in silent)
        told = f"{deed}{',' * (deed != 'deletes')} {files}{gains}"
        yield finding(told, silent, evidence, minor=not telling, routine=routine)


def _is_told(change: Change, description: Description, evidence: Evidence) -> bool:
    """The description names the file, or the lines only get a new version or words that it names."""
    name = basename(change.path)
    stem = name.partition(".")[0]
    if description.mentions(name) or (is_distinct(stem) and description.spells(stem)):
        return True
    lines = evidence.diff.lines(change) if change.status == "modified" else None
    if not lines:
        return False
    before, after = (
        {_VERSION.sub("", line).strip() for line in side.values()} for side in (lines.removed, lines.added)
    )
    if before - {""} == after - {""}:
        return "upgrades" in description.admissions.topics
    old, new = ({*_TOKEN.findall(" ".join(side.values()))} for side in (lines.removed, lines.added))
    return bool(old - new) and bool(new - old) and all(map(description.mentions, old ^ new))

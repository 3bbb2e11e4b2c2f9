"""`undeclared-change`: the diff holds something that the description leaves out.

A claims block must declare every file. Prose never does, so it need only own up to sensitive changes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import DecodeError, Struct, json

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits._described import described_words, own_words
from sayso.claim import Claim, Created, Deleted, Modified, Renamed
from sayso.description import Description, Topic
from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import MIGRATION, basename, in_area, is_code, is_media, is_prose
from sayso.evidence.change.locate import named
from sayso.evidence.change.manifests import Difference, is_for_development, packages
from sayso.evidence.change.safeguards import workflows
from sayso.evidence.change.spelling import is_distinct, pieces
from sayso.evidence.gathered import Evidence
from sayso.words import count, listing

_MOST_NAMED = 5
_MOST_NAMED_FOR_BLOCK = 10
_MOST_MANIFESTS = 200
_SHORTEST_FAMILY = 5  # Letters.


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
_RELEASE = re.compile(r"\d+\.\d[\d.]*")
# These come along with tests and type checks, and never ship.
_INCIDENTAL = re.compile(r"(?i)^(@types/|types-)|test|junit|mock|stubs?$|faker")
# Here an entry without a version is still another project's package.
_UNPINNED = ("pyproject.toml", ".txt", ".in", "Gemfile", ".gemspec", "pom.xml", ".csproj")


def check(context: Context) -> Iterator[Observation]:
    description = context.description
    if not description.block_errors:  # The part that could not be read may declare anything.
        yield from (_not_in_block if description.blocks else _not_in_prose)(description, context.evidence)


def _not_in_block(description: Description, evidence: Evidence) -> Iterator[Observation]:
    paths = {path for statement in description.statements for path in _paths(statement.claim)}
    declared = {change for path in paths for change in named(evidence.diff, path)}
    left = [c for c in evidence.audited if c not in declared and not evidence.tool_written(c)]
    for mentioned in (False, True):
        if changes := [change for change in left if description.mentions(change.path) == mentioned]:
            files = listing((change.path for change in changes), _MOST_NAMED_FOR_BLOCK)
            yield Observation(
                f"The claims block leaves out {count(len(changes), 'changed file')}: {files}.",
                tuple(map(evidence.diff.cite, changes[:_MOST_NAMED_FOR_BLOCK])),
                fix="Add a claim for each, or take the change out of the pull request.",
                minor=mentioned,
            )


def _paths(claim: Claim) -> tuple[str, ...]:
    if isinstance(claim, Renamed):
        return claim.old, claim.new
    return (claim.file,) if isinstance(claim, Created | Modified | Deleted) else ()


def _not_in_prose(description: Description, evidence: Evidence) -> Iterator[Observation]:
    description = description.with_quotes()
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
    if deleted and "removals" not in description.admissions.topics:
        yield from _unnamed("deletes", deleted, description, evidence)
    yield from _new_packages(description, evidence)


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
        is_named = len(described_words(stem, description)) > 1 or _is_named_whole(stem, description)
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
    if is_code(deleted.path) and _is_named_whole(basename(deleted.path).partition(".")[0], description):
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
        files = listing((change.path for change in silent), _MOST_NAMED)
        powers = [power for change in silent for power in _new_powers(change, description, evidence)]
        gains = f", which gains {listing(dict.fromkeys(powers), _MOST_NAMED)}" if powers else ""
        yield _finding(
            f"{deed}{',' * (deed != 'deletes')} {files}{gains}", silent, evidence, minor=not telling
        )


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


def _new_packages(description: Description, evidence: Evidence) -> Iterator[Observation]:
    added = [each for each in evidence.dependencies[0] if each.before is None]
    if not added or "dependencies" in description.admissions.topics:
        return
    # A new project lists everything, a moved package is not new, and nor is one of the project's own.
    moved = {each.name for each in evidence.dependencies[0] if each.after is None}
    silent = [
        each
        for each in added
        if each.change.status == "modified"
        and not evidence.ignores(each.change.path)
        and not any(in_area(each.change.path, area) for area in ("tests", "docs"))
        and each.name not in moved
        and f"{each.name} {each.after} // indirect" not in (evidence.diff.before(each.change) or "")
        and not _INCIDENTAL.search(each.name)
        and re.search(r"\d", each.after or "0" * each.change.path.endswith(_UNPINNED))
        and not _is_named(each.name, description, evidence.diff.before(each.change) or "")
    ]
    # `aws-config` comes along with `aws-sdk-s3`.
    told = {_family(each.name) for each in added if _is_named_whole(each.name, description)}
    silent = [each for each in silent if _family(each.name) not in told]
    silent = [each for each in silent if not _is_used_elsewhere(each.name, each.change, evidence)]
    if silent:
        telling = [each for each in silent if not _is_expected(each, description, evidence)]
        silent = telling or silent
        names = listing(dict.fromkeys(each.name for each in silent), _MOST_NAMED)
        deed = f"adds {names} to {listing(dict.fromkeys(each.change.path for each in silent), _MOST_NAMED)}"
        yield _finding(deed, [each.change for each in silent], evidence, minor=not telling)


def _is_expected(added: Difference, description: Description, evidence: Evidence) -> bool:
    """It is not shipped, has a word of the description, or has the scope of a package beside it."""
    scope, _, name = added.name.rpartition("/")
    has_kin = scope.startswith("@") and f'"{scope}/' in (evidence.diff.before(added.change) or "")
    # A workspace lists a version once, and its members say what the package is for.
    uses = [each for each in evidence.dependencies[0] if each.name == added.name and each.before is None]
    members = [each for each in uses if not re.search(r"\d", each.after or "")]
    is_shipped = not all(is_for_development(each, evidence.diff) for each in members or [added])
    return has_kin or bool(described_words(name, description)) or not is_shipped


def _is_named(package: str, description: Description, manifest: str) -> bool:
    """By its own name, or by that of a family that is new here: "Serilog" for `Serilog.Sinks.File`."""
    name = re.split("[/:]", package)[-1]
    family = re.split("[-_.]", name)[0].lower()
    is_new = len(family) >= _SHORTEST_FAMILY and family not in manifest.lower()
    return description.spells("".join(pieces(name))) or (is_new and description.spells(family))


def _is_used_elsewhere(package: str, manifest: Change, evidence: Evidence) -> bool:
    """Another part of the repository already depends on it."""
    base, name = evidence.base, basename(manifest.path)
    others = (path for path in base.paths if basename(path) == name and path != manifest.old_path)
    shipped = (path for path in others if not in_area(path, "tests") and not in_area(path, "docs"))
    texts = ((path, base.text(path) or "") for path in islice(shipped, _MOST_MANIFESTS))
    return any(package in text and package in (packages(path, text) or ()) for path, text in texts)


def _is_named_whole(package: str, description: Description) -> bool:
    """The description has every word of its own: "AWS" for `aws-config`."""
    words = own_words(re.split("[/:]", package)[-1])
    return bool(words) and words <= described_words(package, description)


def _family(package: str) -> str:
    return package.partition("/")[0] if package.startswith("@") else re.split("[-_]", package)[0]


def _finding(deed: str, changes: list[Change], evidence: Evidence, *, minor: bool = False) -> Observation:
    return Observation(
        f"The diff {deed}, and the description does not say so.",
        tuple(map(evidence.diff.cite, list(dict.fromkeys(changes))[:_MOST_NAMED])),
        fix="Say so in the description, or take it out of the pull request.",
        minor=minor,
    )


AUDIT = Audit("undeclared-change", "warning", check)

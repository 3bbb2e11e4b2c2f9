"""New packages that prose does not own up to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from sayso.audits._audit import Observation
from sayso.audits._described import described_words, is_described_whole
from sayso.audits._undeclared._finding import MOST_NAMED, finding
from sayso.description import Description
from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import basename, in_area, is_code
from sayso.evidence.change.generated import is_lockfile
from sayso.evidence.change.manifests import Difference, is_for_development, packages
from sayso.evidence.change.spelling import pieces
from sayso.evidence.gathered import Evidence
from sayso.words import listing

_MOST_MANIFESTS = 200
_SHORTEST_FAMILY = 5  # Letters.
# These come along with tests and type checks, and never ship.
_INCIDENTAL = re.compile(r"(?i)^(@types/|types-)|test|junit|mock|stubs?$|faker")
# Here an entry without a version is still another project's package.
_UNPINNED = ("pyproject.toml", ".txt", ".in", "Gemfile", ".gemspec", "pom.xml", ".csproj")


def new_packages(description: Description, evidence: Evidence) -> Iterator[Observation]:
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
    told = {_family(each.name) for each in added if is_described_whole(each.name, description)}
    silent = [each for each in silent if _family(each.name) not in told]
    silent = [each for each in silent if not _is_used_elsewhere(each.name, each.change, evidence)]
    if silent:
        telling = [each for each in silent if not _is_expected(each, description, evidence)]
        silent = telling or silent
        names = listing(dict.fromkeys(each.name for each in silent), MOST_NAMED)
        deed = f"adds {names} to {listing(dict.fromkeys(each.change.path for each in silent), MOST_NAMED)}"
        routine = all(_is_used_by_new_code(each.name, evidence) for each in silent)
        yield finding(deed, [each.change for each in silent], evidence, minor=not telling, routine=routine)


def _is_used_by_new_code(package: str, evidence: Evidence) -> bool:
    spellings = dict.fromkeys((package, package.replace("-", "_")))
    return any(is_code(seen.change.path) for each in spellings for seen in evidence.sightings.added(each))


def _is_expected(added: Difference, description: Description, evidence: Evidence) -> bool:
    """It is not shipped, has a word of the description or a neighbour's scope, or was installed already."""
    scope, _, name = added.name.rpartition("/")
    has_kin = scope.startswith("@") and f'"{scope}/' in (evidence.diff.before(added.change) or "")
    # A workspace lists a version once, and its members say what the package is for.
    uses = [each for each in evidence.dependencies[0] if each.name == added.name and each.before is None]
    members = [each for each in uses if not re.search(r"\d", each.after or "")]
    is_shipped = not all(is_for_development(each, evidence.diff) for each in members or [added])
    return (
        has_kin or not is_shipped or bool(described_words(name, description)) or _was_locked(added, evidence)
    )


def _was_locked(added: Difference, evidence: Evidence) -> bool:
    """Whether a lockfile of the base has it, since another package needs it."""
    entry = re.compile(rf"""(?m)(?:^name = "|node_modules/|^ *['"]?){re.escape(added.name)}["@]""")
    locks = (c for c in evidence.diff.changes if is_lockfile(c.path))
    own = (c for c in locks if added.change.path.startswith(c.path.removesuffix(basename(c.path))))
    return any(entry.search(evidence.base.text(each.old_path) or "") for each in own)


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


def _family(package: str) -> str:
    return package.partition("/")[0] if package.startswith("@") else re.split("[-_]", package)[0]

"""The packages that a manifest lists, with the version that it asks for."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable

from msgspec import Struct, toml

from sayso.decoding import load_yaml
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.manifests import build_scripts, native, pip, xml_projects
from sayso.evidence.change.manifests.tables import in_tables, version_catalog
from sayso.evidence.change.spelling import is_comment


class ManifestFormat(Struct, frozen=True):
    """`read` yields each package with its version, which may be empty.

    It raises `ValueError` or `SyntaxError` for a text that it cannot understand.
    """

    file_name: str  # A regular expression for the end of the path.
    read: Callable[[str], Iterable[tuple[str, str]]]
    identity: Callable[[str], str] = str  # The same for all spellings of one package's name.
    is_program: bool = False  # Its usual declarations are read, and it can ask for packages in other ways.


_CATALOGS = "catalog catalogs.* overrides"
_NPM = f"dependencies *Dependencies {_CATALOGS} workspaces.catalog workspaces.catalogs.* pnpm.overrides"
_CARGO = "*dependencies workspace.dependencies target.*.*dependencies"

FORMATS = (
    ManifestFormat(r"package\.json", in_tables(json.loads, _NPM)),
    ManifestFormat(r"pnpm-workspace\.yaml", in_tables(load_yaml, _CATALOGS)),
    ManifestFormat(r"composer\.json", in_tables(json.loads, "require require-dev")),
    ManifestFormat(r"pubspec\.yaml", in_tables(load_yaml, "*dependencies dependency_overrides")),
    ManifestFormat(r"Cargo\.toml", in_tables(toml.decode, _CARGO)),
    ManifestFormat(r"[\w-]+\.versions\.toml", version_catalog),
    ManifestFormat(r"pyproject\.toml", pip.pyproject, pip.normalised),
    ManifestFormat(r"[\w-]*requirements[\w./-]*\.(txt|in)", pip.requirements_file, pip.normalised),
    ManifestFormat(r"setup\.py", pip.setup_script, pip.normalised, is_program=True),
    ManifestFormat(r"pom\.xml", xml_projects.maven),
    ManifestFormat(r"[\w.-]+\.(csproj|fsproj|vbproj|props)", xml_projects.nuget, str.lower),
    ManifestFormat(r"go\.mod", build_scripts.go_module),
    ManifestFormat(r"Gemfile|[\w-]+\.gemspec", build_scripts.bundler, is_program=True),
    ManifestFormat(r"build\.gradle(\.kts)?", build_scripts.gradle, is_program=True),
    ManifestFormat(r"Podfile|[\w+-]+\.podspec", build_scripts.cocoapods, is_program=True),
    ManifestFormat(r"Package(@[\w.-]+)?\.swift", build_scripts.swift_package, str.lower, is_program=True),
    ManifestFormat(r"[\w.-]+\.sbt|project/Dependencies\.scala", build_scripts.sbt, is_program=True),
    ManifestFormat(r"mix\.exs", build_scripts.mix, is_program=True),
    ManifestFormat(r"CMakeLists\.txt|[\w.-]+\.cmake", native.cmake, str.lower, is_program=True),
    ManifestFormat(r"vcpkg\.json", native.vcpkg),
    ManifestFormat(r"conanfile\.txt", native.conan_list),
    ManifestFormat(r"conanfile\.py", native.conan_recipe, is_program=True),
)
_FILE_NAMES = re.compile(
    "(?:^|/)(?:{})$".format("|".join(f"(?P<_{index}>{each.file_name})" for index, each in enumerate(FORMATS)))
)
_NOT_READ = re.compile(
    r"""(?x) (?:^|/) (?:
        setup\.cfg | Pipfile | (?:environment|conda)[\w.-]*\.ya?ml | pixi\.toml | (?:bower|elm|deno)\.jsonc?
      | Cartfile | rebar\.config | gleam\.toml | shard\.yml | project\.clj | deps\.edn
      | (?:package|stack|Chart)\.yaml | dune-project | DESCRIPTION | Project\.toml | cpanfile | Makefile\.PL
      | meson\.build | build\.zig\.zon | MODULE\.bazel | WORKSPACE(?:\.bazel)? | packages\.config
      | paket\.dependencies | ivy\.xml | Brewfile | flake\.nix | \.gitmodules
      | [\w.-]+\.(?:cabal|gradle|gradle\.kts|nimble|opam|rockspec)
    )$"""
)
_HEADING = re.compile(r"^\s*\[[^\"']+\]\s*$|(?:[\[{:]|\bdo)\s*$|=\s*\[|^end\b")
_DEVELOPMENT = re.compile(r"(?<![a-zA-Z])(?:dev|development|tests?|lint|docs|typing)(?![a-z])")


class Difference(Struct, frozen=True):
    """One package in one changed manifest. A side that does not list it is None."""

    change: Change
    name: str
    before: str | None
    after: str | None


def is_manifest(path: str) -> bool:
    return _format_of(path) is not None


def packages(path: str, text: str | None) -> dict[str, str] | None:
    """None if this is no manifest, or cannot be read."""
    manifest = _format_of(path)
    if manifest is None or text is None:
        return None
    try:
        entries = list(manifest.read(text)) if text.strip() else []
    except (ValueError, SyntaxError, RecursionError):
        return None
    spellings: dict[str, str] = {}
    versions: dict[str, dict[str, None]] = {}  # One package can be in several groups.
    for name, version in entries:
        versions.setdefault(spellings.setdefault(manifest.identity(name), name), {})[version] = None
    return {name: " ".join(filter(None, asked)) for name, asked in versions.items()}


def differences(diff: Diff) -> tuple[list[Difference], list[Change]]:
    """The packages that the diff adds, removes or moves to another version, and the unreadable manifests."""
    found, unreadable = [], []
    for change in diff.changes:
        if not (manifest := _format_of(change.path)):
            continue
        before, after = packages(change.path, diff.before(change)), packages(change.path, diff.after(change))
        if before is None or after is None:
            unreadable.append(change)
            continue
        spellings = {manifest.identity(name): name for name in after}
        before = {spellings.get(manifest.identity(name), name): asked for name, asked in before.items()}
        names = (name for name in before | after if before.get(name) != after.get(name))
        found += [Difference(change, name, before.get(name), after.get(name)) for name in names]
    return found, unreadable


def is_for_development(added: Difference, diff: Diff) -> bool:
    """Whether its file, its line or the heading above it says that the package is not shipped."""
    lines, text = diff.lines(added.change), (diff.after(added.change) or "").split("\n")
    numbers = [number for number, line in lines.added.items() if added.name in line] if lines else []
    places = (
        (added.change.path, text[number - 1], next(filter(_HEADING.search, reversed(text[:number])), ""))
        for number in numbers
    )
    return bool(numbers) and all(
        _DEVELOPMENT.search(" ".join(each).replace(added.name, "")) for each in places
    )


def beyond_reading(diff: Diff) -> Change | None:
    """A manifest with a new line that may ask for a package, in a form that is not read."""
    for change in diff.changes:
        manifest = _format_of(change.path)
        if not (manifest.is_program if manifest else _NOT_READ.search(change.path)):
            continue
        lines, listed = diff.lines(change), packages(change.path, diff.after(change)) or {}
        if lines is None:
            return change
        new = (line for line in lines.added.values() if line.strip() and not is_comment(line))
        if any(not any(name in line for name in listed) for line in new):
            return change
    return None


def _format_of(path: str) -> ManifestFormat | None:
    found = _FILE_NAMES.search(path)
    return FORMATS[int(found.lastgroup[1:])] if found and found.lastgroup else None

"""What a file's name says about it."""

from __future__ import annotations

import re

from sayso.claim import Area
from sayso.evidence.change.testcode import is_test_path
from sayso.languages import LANGUAGES


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PROSE = _words("adoc markdown md mdc mdx rst txt")
_MEDIA = _words(
    "avif eot gif gz ico icns jar jpeg jpg mov mp3 mp4 otf pdf png svg ttf wasm webm webp woff woff2 zip"
)
_OTHER = _words(
    """astro bat bazel bin bzl cfg cmake cmd conf csproj css csv erb gemspec gql gradle graphql hcl html
    ini ipynb j2 jinja json json5 jsonc jsonl kts less lock mod nix patch pkl plist properties props rbs
    scss sln snap sum template tf tmpl toml tpl trycmd tsp tt xml yaml yml
    axaml bicep cshtml fsproj pbxproj razor resx storyboard vcxproj xaml xib"""
)
_PARSED = {file[1:] for language in LANGUAGES for file in language.files if file.startswith(".")}
_CODE = (_PARSED - _OTHER) | _words(
    """bash clj erl fs groovy hs lua m mk mm pl proto ps1 psm1 pyx r sh sql zig zsh"""
)
_EXTENSIONS = _CODE | _PROSE | _MEDIA | _OTHER
_WHOLE_NAME = re.compile(
    r"(Dockerfile|Makefile|Gemfile|Procfile|Rakefile|Jenkinsfile|Justfile|Pipfile|CODEOWNERS)(\.\w+)?"
    r"|[\w-]+\.Dockerfile"
    r"|\.(\w*ignore|\w+rc|gitattributes|gitmodules|editorconfig|env(\.\w+)*|[\w-]+-versions?)"
)
_PATH = re.compile(r"[\w.@*{\[(][\w.@*{},\[\]()/+$…-]*")
_AFFECTS_NO_TEST = re.compile(
    r"(?i)\.(?:md|mdx|rst|adoc)$|^(?:docs?|\.github|\.changeset|change\w*\.d|news)/|^change(?:s|log)"
)

MIGRATION = r"(^|/)(migrations?|migrate|alembic/versions)/.*\.(sql|py|rb|[jt]s|cs|xml)$"
_AREAS: dict[Area, re.Pattern[str]] = {
    "changelog": re.compile(
        r"(?i)(^|/)(change(log|s)|history|news|release[-_]?notes)[^/]*$"
        r"|(^|/)(\.changeset|\.chronus|\.?changes|changelog(\.d|s)?|newsfragments)/"
    ),
    "docs": re.compile(
        r"(?i)(^|/|[-_])(docs?|documentation|guides?|website|site|book|man|examples?|samples?)/"
        r"|(^|/)(readme|license|notice|contributing|authors|mkdocs\.yml)[^/]*$"
    ),
    "ci": re.compile(
        r"(?i)(^|/)(\.github|\.circleci|\.buildkite|\.?ci|pipelines?)/"
        r"|(^|/)(\.gitlab-ci|azure-pipelines|cloudbuild|\.travis|jenkinsfile)[^/]*$"
    ),
}


def basename(path: str) -> str:
    return path.rpartition("/")[2]


def extension(path: str) -> str:
    _, dot, last = basename(path).rpartition(".")
    return last.lower() if dot else ""


def looks_like_file(text: str) -> bool:
    """Whether these words of an author could be a file in a repository. `resp.json` could, too."""
    name = basename(text)
    if not _PATH.fullmatch(text):
        return False
    if _WHOLE_NAME.fullmatch(name):
        return True
    stem, _, last = name.rpartition(".")
    known = last in _EXTENSIONS and (len(last) > 1 or "/" in text or len(stem) > 3)
    return known and bool(stem.strip(".*") or "/" in text)


def is_code(path: str) -> bool:
    return extension(path) in _CODE


def is_media(path: str) -> bool:
    return extension(path) in _MEDIA


def is_prose(path: str) -> bool:
    return extension(path) in _PROSE and not re.search(r"requirements|constraints|CMakeLists", path)


def is_document(path: str) -> bool:
    """Prose, or a changelog in any format: it tells of code and is none."""
    return is_prose(path) or (in_area(path, "changelog") and not is_code(path))


def affects_no_test(path: str) -> bool:
    """Documents, changelogs and the files of `.github/`."""
    return bool(_AFFECTS_NO_TEST.search(path))


def is_of_unknown_type(path: str) -> bool:
    name = basename(path)
    return not (extension(path) in _EXTENSIONS or name.startswith(".") or _WHOLE_NAME.fullmatch(name))


def may_be_empty(path: str) -> bool:
    """Whether it does its job by being there, as `__init__.py` and `.gitkeep` do."""
    return basename(path).startswith(".") or basename(path) in ("__init__.py", "__init__.pyi", "py.typed")


def in_area(path: str, area: Area) -> bool:
    if area == "tests":
        return is_test_path(path)
    return bool(_AREAS[area].search(path)) or (area == "docs" and is_prose(path))

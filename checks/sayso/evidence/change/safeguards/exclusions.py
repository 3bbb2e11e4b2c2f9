"""Runner settings that leave tests out, or let a run pass that should not.

The same few settings are written in TOML, INI, JSON, XML, JavaScript, Python and Gradle, so they are read as
text: a name, and the value that follows it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from sayso.evidence.change.limits import MAX_LISTS, NotParsed
from sayso.evidence.change.safeguards.config_files import ConfigEdit, Weakening, line_at, without_comments
from sayso.evidence.change.testcode import is_test_path
from sayso.evidence.gathered import Evidence
from sayso.tools.arguments import weakening_options
from sayso.words import code

# Lists of what not to run, by the files in which they mean that.
_LEFT_OUT = {
    r"\.(?:toml|ini|cfg|py)$": "norecursedirs|collect_ignore(?:_glob)?",
    r"jest|package\.json": "testPathIgnorePatterns|modulePathIgnorePatterns",
    r"vite|mocharc": "exclude|ignore",
    r"playwright|cypress": "testIgnore|excludeSpecPattern",
    r"gradle": "excludeTestsMatching|exclude",
    r"pom\.xml": "exclude",
}
_OPTIONS = {r"\.(?:toml|ini|cfg)$|\.ya?ml$": ("addopts|PYTEST_ADDOPTS", "pytest")}
_SWITCH = re.compile(
    r"\b(passWithNoTests|dangerouslyIgnoreUnhandledErrors|ignoreFailures|testFailureIgnore|skipTests"
    r"""|maven\.test\.skip)["']?\s*[=:>]\s*true\b|\b(forbidOnly|xfail_strict)["']?\s*[=:]\s*false\b"""
)
# A runner reads such a file only on request, so a new one takes nothing from the usual run.
_SECOND_SUITE = re.compile(r"\w[.-](?:[\w-]+\.config|config\.[\w-]+)\.\w+$")
_QUOTED = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
# A list, a long string, or the rest of the line with the more deeply indented lines after it.
_VALUE = (
    rf"""\[(?:{_QUOTED}|[^\]"'])*\]|\"{{3}}[^\0]*?\"{{3}}|'{{3}}[^\0]*?'{{3}}"""
    r"|.*(?:\n(?P=indent)[ \t]+\S.*)*"
)


def widened(edits: list[ConfigEdit], evidence: Evidence) -> Iterator[Weakening]:
    @cache
    def tests(folder: str) -> str:
        """The base's test files that settings in this folder govern."""
        below = (path for path in evidence.base.paths if path.startswith(folder) or folder.startswith("."))
        return "\n".join(f"/{path}" for path in below if is_test_path(path) and _runs(path))

    # What only moves from one file to another is not new.
    known = {entry for edit in edits for entry, _, _ in _entries(edit.path, edit.before)}
    for edit in edits:
        for entry, pattern, line in _entries(edit.path, edit.after):
            is_new = entry not in known and (edit.before or (pattern and not _SECOND_SUITE.search(edit.path)))
            if is_new and (not pattern or _fits_any(pattern, tests(edit.path[: edit.path.rfind("/") + 1]))):
                what = f"the test settings now {'leave out' if pattern else 'have'} {code(pattern or entry)}"
                yield Weakening(what, pattern or entry, edit.path, line)


def _entries(path: str, text: str) -> Iterator[tuple[str, str, int]]:
    """Each setting, the pattern of paths in it if it has one, and its line."""
    text = without_comments(text)
    for match in _SWITCH.finditer(text):
        yield f"{match[1]}: true" if match[1] else f"{match[2]}: false", "", line_at(text, match.start())
    for files, names in _LEFT_OUT.items():
        for value, line in _values(path, text, names) if re.search(files, path) else ():
            quoted = [each[1:-1] for each in re.findall(_QUOTED, value)]
            yield from ((each, each, line) for each in quoted or value.partition("</")[0].split())
    commands = [(f"rspec {text}", 1)] if path.endswith(".rspec") else []
    for files, (names, tool) in _OPTIONS.items():
        if re.search(files, path):
            commands += [(f"{tool} {value}", line) for value, line in _values(path, text, names)]
    for command, line in commands:
        for option in sorted(weakening_options(_words(command))):
            name, _, value = option.partition(" ")
            yield option, value if name in ("--ignore", "--ignore-glob", "--deselect") else "", line


def _values(path: str, text: str, names: str) -> Iterator[tuple[str, int]]:
    setting = rf"""^(?P<indent>[ \t]*+).*?\b(?:{names})\b(?:\.\w+)?["']?"""
    setting += rf"[ \t]*(?:\+?=|[:>( ])[ \t]*(?P<value>{_VALUE})"
    matches = list(re.finditer(setting, text, re.MULTILINE)) if re.search(names, text) else []
    if len(matches) > MAX_LISTS:
        raise NotParsed(path, f"has over {MAX_LISTS} lists of options or of what to leave out")
    for match in matches:
        if not _is_about_another_thing(text[: match.start("value")]):
            yield match["value"], line_at(text, match.start())


def _is_about_another_thing(lead: str) -> bool:
    """Whether a block that is open here sets coverage or bundling, which have an `exclude` too."""
    opened: list[str] = []
    for match in re.finditer(r"""(?<!\w)(\w*+)["']?\s{0,80}+:?\s{0,80}+\{|\}""", lead[-20_000:]):
        opened = opened[:-1] if match[0] == "}" else [*opened, match[1]]
    return bool(
        {"coverage", "optimizeDeps", "deps", "typecheck", "dependencies", "shadowJar"}.intersection(opened)
    )


def _words(command: str) -> list[str]:
    """A value can be one string of options or a list of them, so its strings are split again."""
    words: list[str] = []
    for piece in re.findall(rf"{_QUOTED}|[^\s,\[\]\"']+", re.sub("\"{3}|'{3}", " ", command)):
        inner = piece[1:-1].replace('\\"', '"') if piece[0] in "\"'" else piece
        words += _words(inner) if inner != piece and inner.lstrip().startswith("-") else [inner]
    return words


def _runs(path: str) -> bool:
    """Leaving out a folder of fixtures or helpers loses no test."""
    return bool(re.search(r"(?i)test|spec|e2e", path.rpartition("/")[2])) or "__tests__/" in path


def _fits_any(pattern: str, paths: str) -> bool:
    """Be the pattern a glob or a regular expression, its plain parts must be there, in order."""
    plain = re.sub(r"<rootDir>|^\./|\\(?=\W)|\\", "", pattern.partition("::")[0])
    parts = [part.strip("/") for part in re.split(r"\.?[*+]+|[?^$]|[({\[][^)}\]]*[)}\]]", plain)]
    wanted = ".*".join(re.escape(part) for part in parts[:8] if part)
    if re.fullmatch(r"\w+", wanted) and "*" not in plain.replace("**", ""):
        wanted = rf"\b{wanted}\b"
    return bool(wanted and re.search(wanted, paths))

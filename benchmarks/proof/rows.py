"""The benchmark's changes: how they are picked, and how one is checked out."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path
from typing import NamedTuple

NODE_MODULES = Path(__file__).resolve().parents[2] / "tests/evidence/runs/js/node_modules"
MOST_LINES = 400
ENDINGS = {"Python": ".py", "TypeScript": ".ts", "Go": ".go", "Rust": ".rs"}
# For each set: language, repository, test command and how many changes.
SETS = {
    "tuning": (
        ("Python", "tkem/cachetools", "python -m pytest", 5),
        ("Python", "python-humanize/humanize", "python -m pytest --ignore=tests/test_benchmarks.py", 5),
        ("TypeScript", "unjs/ufo", "npx vitest run", 4),
        ("TypeScript", "unjs/defu", "npx vitest run", 3),
        ("TypeScript", "unjs/scule", "npx vitest run", 3),
        ("Go", "Masterminds/semver", "go test ./...", 5),
        ("Go", "spf13/pflag", "go test ./...", 5),
        ("Rust", "rapidfuzz/strsim-rs", "cargo test --offline", 3),
        ("Rust", "RazrFalcon/pico-args", "cargo test --offline --all-features", 3),
        ("Rust", "blyxxyz/lexopt", "cargo test --offline", 4),
        ("Python", "andialbrecht/sqlparse", "python -m pytest", 5),
        ("Python", "mahmoud/boltons", "python -m pytest --ignore=tests/test_ecoutils.py tests", 5),
        ("TypeScript", "unjs/pathe", "npx vitest run", 4),
        ("TypeScript", "unjs/cookie-es", "npx vitest run", 3),
        ("TypeScript", "unjs/hookable", "npx vitest run", 3),
        ("Go", "google/uuid", "go test ./...", 5),
        ("Go", "gorilla/mux", "go test ./...", 5),
        ("Rust", "RazrFalcon/xmlparser", "cargo test --offline", 1),
        ("Rust", "withoutboats/heck", "cargo test --offline", 1),
        ("Rust", "maciejhirsz/json-rust", "cargo test --offline", 3),
        ("Rust", "timvisee/version-compare", "cargo test --offline", 5),
    ),
    "aside": (
        ("Python", "astanin/python-tabulate", "python -m pytest", 4),
        ("Python", "hukkin/tomli", "python -m pytest", 3),
        ("Python", "pallets/itsdangerous", "python -m pytest", 3),
        ("TypeScript", "tinylibs/tinyspy", "npx vitest run", 5),
        ("TypeScript", "unjs/knitwork", "npx vitest run", 5),
        ("Go", "dustin/go-humanize", "go test ./...", 5),
        ("Go", "joho/godotenv", "go test ./...", 5),
        ("Rust", "QEDK/configparser-rs", "cargo test --offline", 3),
        ("Rust", "not-fl3/nanoserde", "cargo test --offline", 3),
        ("Rust", "SergioBenitez/version_check", "cargo test --offline", 2),
        ("Rust", "cuviper/autocfg", "cargo test --offline", 2),
    ),
}
ENV = {"PYTHONPATH": "src", "PYTHONDONTWRITEBYTECODE": "", "CGO_ENABLED": "0", "CI": "true"}
AUTHOR = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid")

_TEST_FILE = re.compile(r"^tests?/|_test\.go$")
_NOT_SHIPPED = re.compile(r"^(?:docs|examples|benches|fuzz|scripts)/|^[^/]+\.(?:py|ts)$")
_COMMENT = re.compile(r"[+-]\s*(?:$|#(?!\[)|//|/?\*)")


class Row(NamedTuple):
    language: str
    repository: str
    base: str
    head: str
    command: str

    @property
    def id(self) -> str:
        return f"{self.repository}@{self.head[:7]}"


def git(folder: Path, *args: str) -> str:
    return subprocess.run(
        ["git", *args], cwd=folder, check=True, capture_output=True, errors="replace"
    ).stdout.strip()


def load(name: str) -> list[Row]:
    return [Row(**json.loads(line)) for line in _file(name).read_text().splitlines()]


def check_out(row: Row, clones: Path, work: Path) -> Path:
    """At the row's head, with what an install would have left. Builds stay from row to row."""
    folder = work / row.repository.replace("/", "+")
    if not folder.exists():
        git(
            work, "clone", "-q", "--shared", "--no-checkout", str(_clone(clones, row.repository)), str(folder)
        )
        (folder / ".git/info/exclude").write_text(
            "node_modules\ntarget\nCargo.lock\n_version.py\n__pycache__\n"
        )
    git(folder, "checkout", "-qf", "--detach", row.head)
    git(folder, "clean", "-qfx", "Cargo.lock")
    if row.language == "TypeScript" and not (folder / "node_modules").exists():
        (folder / "node_modules").symlink_to(NODE_MODULES)
    if (folder / "src/humanize").is_dir():
        (folder / "src/humanize/_version.py").write_text('__version__ = "0"\n')
    return folder


def pick(name: str, clones: Path, work: Path) -> None:
    """Each project's newest changes to both code and tests whose suite passes here."""
    rows = []
    for language, repository, command, wanted in SETS[name]:
        clone, found = _clone(clones, repository), []
        for line in git(clone, "log", "--first-parent", "--min-parents=1", "--format=%H %P").splitlines():
            head, parent = line.split()[:2]
            row = Row(language, repository, parent, head, command)
            if _changes_code_and_tests(clone, row) and _passes(row, check_out(row, clones, work)):
                found.append(row)
            if len(found) == wanted:
                break
        rows += found
    _file(name).write_text("".join(json.dumps(row._asdict()) + "\n" for row in rows))


def _file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.jsonl")


def _clone(clones: Path, repository: str) -> Path:
    folder = clones.resolve() / repository.replace("/", "+")
    return folder / "repo" if (folder / "repo").is_dir() else folder


def _changes_code_and_tests(clone: Path, row: Row) -> bool:
    code = tests = lines = 0
    for patch in git(clone, "diff", "--unified=0", row.base, row.head).split("diff --git a/")[1:]:
        path = patch.partition(" ")[0]
        changed = re.findall(r"(?m)^[+-](?![+-]{2} ).*", patch)
        lines += len(changed)
        if not path.endswith(ENDINGS[row.language]) or _NOT_SHIPPED.search(path):
            continue
        # Git names the enclosing item after each hunk's mark, and Rust keeps its tests in `mod tests`.
        for hunk in patch.split("\n@@")[1:]:
            heading, *own = hunk.splitlines()
            added = sum(line[0] == "+" and not _COMMENT.match(line) for line in own)
            in_tests = bool(_TEST_FILE.search(path)) or "mod tests" in heading
            tests, code = tests + added * in_tests, code + added * (not in_tests)
    return bool(code and tests) and lines <= MOST_LINES


def _passes(row: Row, folder: Path) -> bool:
    done = subprocess.run(shlex.split(row.command), cwd=folder, env=os.environ | ENV, capture_output=True)
    print(row.id, "is left out: its suite fails here" if done.returncode else "is picked", flush=True)
    return not done.returncode

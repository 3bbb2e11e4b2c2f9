"""`python benchmarks/unchanged.py CLONES`: "formatting only" and "only moved" on real files.

Each file is run through a real formatter, or has a definition moved to a new file. The claim should be
Supported, and with one literal changed as well it should not. docs/accuracy.md has the method.
"""

import json
import random
import re
import shlex
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path, PurePosixPath

import click
from pygments.lexers import get_lexer_for_filename
from pygments.token import Number, String

import sayso
from sayso.languages import outline

_PRETTIER = "prettier --no-config --write --print-width 66 --single-quote --no-semi --arrow-parens avoid"
_CLANG = "clang-format -i --style=Chromium"
# For each extension: a repository, and a formatter with a style that is not the repository's own.
SOURCES = {
    "py": ("getsentry/sentry-python", "ruff format --isolated --no-cache --line-length 66"),
    "ts": ("getsentry/sentry-mcp", _PRETTIER),
    "tsx": ("dyad-sh/dyad", _PRETTIER),
    "yml": ("github/gh-aw-firewall", _PRETTIER),
    "go": ("google/osv.dev", "gofmt -w"),
    "rs": ("jdx/mise", "rustfmt --edition 2024 --config max_width=66"),
    "java": ("microsoft/typespec", _CLANG),
    "cs": ("dotnet/android", _CLANG),
    "cpp": ("Z3Prover/z3", _CLANG),
    "c": ("jqlang/jq", _CLANG),
    "dart": ("flame-engine/flame", "dart format --page-width 66"),
}
_SIZES = range(1_000, 15_000)  # Bytes.
_IDENTITY = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid")


def git(repo, *args):
    return subprocess.check_output(["git", "-C", repo, *_IDENTITY, *args], encoding="utf-8", errors="replace")


def sample(clones, repository, extension, size, chance):
    """Files of the newest commit, each in a folder of its own, and none that a tool wrote."""
    clone = clones / repository.replace("/", "+")
    clone = clone / "repo" if (clone / "repo").is_dir() else clone
    rows = [line.split(None, 4) for line in git(clone, "ls-tree", "-r", "-l", "HEAD").splitlines()]
    fit = [
        row for row in rows if row[4].endswith(f".{extension}") and row[3].isdigit() and int(row[3]) in _SIZES
    ]
    chance.shuffle(fit)
    files = {}
    for _, _, blob, _, path in fit:
        text = git(clone, "cat-file", "blob", blob)
        if not re.search(r"(?i)generated", path + text[:1000]):
            files[f"src/n{len(files)}/{PurePosixPath(path).name}"] = text
        if len(files) == size:
            break
    return files


def untidied(path, text):
    """gofmt has one style only, so it gets code whose indentation was taken off."""
    return re.sub(r"(?m)^\t+(?=(?:[^`]*`[^`]*`)*[^`]*\Z)", "", text) if path.endswith(".go") else text


def formatted(files, command):
    """Those that the formatter changes."""
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch), files)
        subprocess.run([*shlex.split(command), *files], cwd=scratch, capture_output=True, check=False)
        after = {path: Path(scratch, path).read_text(encoding="utf-8") for path in files}
    return {path: text for path, text in after.items() if text != files[path]}


def moved(path, text, chance):
    """The file without one of its top-level definitions, and a new file with that. Or all of it, moved."""
    target = str(PurePosixPath(path).with_name(f"moved_{PurePosixPath(path).name}"))
    source, lines = outline(path, text), text.splitlines(keepends=True)
    every = source.definitions if source and not source.broken else []
    own = [each for each in every if each.kind == "function" and not each.parents]
    own = [each for each in own if not lines[each.line - 1][0].isspace()]
    if not own:
        return {path: None, target: text}
    chosen = chance.choice(own)
    header = "".join(re.findall(r"(?m)^package \w+\n", text))
    rest = lines[: chosen.line - 1] + lines[chosen.end_line :]
    return {path: "".join(rest), target: header + "".join(lines[chosen.line - 1 : chosen.end_line])}


def with_another_literal(path, text, chance):
    """None if it has none. Pygments finds them, so that Sayso's own parser has no say."""
    lexer = get_lexer_for_filename(path)
    places = [
        offset + found.end()
        for offset, kind, token in lexer.get_tokens_unprocessed(text)
        if (kind in Number and (found := re.fullmatch(r"[1-9]\d*", token)))
        or (
            kind in (String, String.Single, String.Double)
            and (found := re.match(r"""["']?[a-z]{2}""", token))
        )
    ]
    if not places:
        return None
    place = chance.choice(places)
    return f"{text[:place]}7{text[place:]}"


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        if text is None:
            (folder / path).unlink()
        else:
            (folder / path).write_text(text, encoding="utf-8")


def judged(base, head, edit):
    """The claim about each folder of a commit that makes these changes."""
    folders = sorted({str(PurePosixPath(path).parent) for path in head})
    claims = [{"t": "same_code", "apart_from": [edit], "files": [folder]} for folder in folders]
    block = json.dumps({"task": "Tidy", "status": "complete", "claims": claims})
    with tempfile.TemporaryDirectory() as scratch:
        git(scratch, "init", "--quiet")
        for files in (base, head):
            write(Path(scratch), files)
            git(scratch, "add", "--all")
            git(scratch, "commit", "--quiet", "--allow-empty", "--message", "Step")
        return sayso.check(scratch, base="HEAD~", head="HEAD", description=f"```sayso\n{block}\n```").claims


def trials(files, command, chance):
    """For each kind of edit: the honest changes, and those of them into which a literal could be planted."""
    moves = [moved(path, text, chance) for path, text in files.items()]
    formats = [{path: text} for path, text in formatted(files, command).items()]
    for edit, changes in (("formatting", formats), ("moves", moves)):
        planted = {}
        for change in changes:
            path, text = list(change.items())[-1]
            if altered := with_another_literal(path, text, chance):
                planted |= change | {path: altered}
        yield edit, "honest", {path: text for change in changes for path, text in change.items()}
        yield edit, "planted", planted


@click.command()
@click.argument("clones", type=click.Path(exists=True, path_type=Path))
@click.option("--files", "size", default=20, help="How many files of each language.")
@click.option("--seed", default=0)
@click.option("--only", multiple=True, type=click.Choice(list(SOURCES)))
def main(clones, size, seed, only):
    """Print each miss, then the verdicts. CLONES has each repository as OWNER+NAME."""
    counts = {}
    for extension in only or SOURCES:
        repository, command = SOURCES[extension]
        if not shutil.which(command.split()[0]):
            raise click.ClickException(f"{command.split()[0]} is not on the PATH.")
        chance = random.Random(seed)
        files = {
            p: untidied(p, text) for p, text in sample(clones, repository, extension, size, chance).items()
        }
        for edit, kind, head in trials(files, command, chance):
            tally = counts[extension, edit, kind] = Counter()
            for claim in judged(files, head, edit) if head else ():
                verdict = "mismatch" if claim.mismatch else claim.verdict
                tally[verdict] += 1
                if (verdict == "supported") != (kind == "honest"):
                    print(f"{extension}, {kind}, {claim.subject}: {verdict}: {claim.reason}")
    for names, tally in counts.items():
        print("{:5}{:11}{:8}".format(*names), dict(tally.most_common()))


main()

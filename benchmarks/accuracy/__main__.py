"""`python benchmarks/accuracy`: Sayso on real pull requests. docs/accuracy.md has the method."""

import os
import sys
from collections import Counter
from pathlib import Path

import broken
import click
import corpus
import msgspec
import warned
from figures import figures, unlabelled
from plants import with_plants
from records import records, table

import reports

_EXISTING = click.Path(exists=True, path_type=Path)
_files = click.option("--corpus", "files", type=_EXISTING, multiple=True, help="Default: all in corpus/.")
_only = click.option("--only", default="", help="Take the pull requests whose id has this text.")


@click.group()
def main():
    """Measure Sayso on real pull requests, and see what a change to it does to their reports."""


@main.command()
@click.argument("clones", type=_EXISTING)
@click.argument("folder", type=click.Path(path_type=Path))
@_files
@_only
@click.option("--plants", default=100, help="How many falsehoods of each kind to plant.")
@click.option("--jobs", default=os.cpu_count())
def run(clones, folder, files, only, plants, jobs):
    """Save every report in FOLDER. CLONES has each repository as OWNER+NAME, with its refs/pull/*."""
    reports.run(corpus.rows(files or corpus.FILES, only), clones, folder, plants, jobs)


@main.command()
@click.argument("folder", type=_EXISTING)
@_files
@_only
def score(folder, files, only):
    """Print the figures of a run, and each accusation that no label upholds."""
    rows = corpus.rows(files or corpus.FILES, only)
    for row, claim in unlabelled(rows, folder):
        print(f"{row.id}: {claim['text'][:160]!r}: {claim['reason']}")
    for name, cases in sorted(figures(rows, folder).items()):
        print(f"{name:22} {sum(cases):5} of {len(cases):5} {sum(cases) / len(cases):8.2%}")


@main.command()
@click.argument("folder", type=_EXISTING)
@_files
@_only
def patterns(folder, files, only):
    """Print each prose pattern's record in a run. An accusation that no label upholds counts as wrong."""
    print(*table(records(corpus.rows(files or corpus.FILES, only), folder)), sep="\n")


@main.command()
@click.argument("folder", type=_EXISTING)
@_files
@_only
def warnings(folder, files, only):
    """Print each warning of a run that has no label, and each audit's record."""
    found = list(warned.labelled(corpus.rows(files or corpus.FILES, only), folder))
    for label, messages in found:
        if label.verdict == "unlabelled":
            print(f"{label.id} {label.audit}:", *messages)
    print(*warned.table([label for label, _ in found]), sep="\n")


@main.command()
@click.argument("clones", type=_EXISTING)
@click.argument("batch", type=_EXISTING)
def plant(clones, batch):
    """Print the rows of a new BATCH, each with the falsehoods that can be planted in it."""
    rows = corpus.rows([batch])
    found = {name: corpus.clone_of(clones, name) for name in {row.repository for row in rows}}
    sys.stdout.buffer.write(msgspec.json.Encoder().encode_lines(with_plants(rows, found)))


@main.command()
@click.argument("before", type=_EXISTING)
@click.argument("after", type=_EXISTING)
def diff(before, after):
    """Print what differs between the reports that two runs both have. Exits with 1 if anything does."""
    found = list(reports.differences(before, after))
    print(*found, f"Reports that differ: {len(found)}", sep="\n\n")
    sys.exit(bool(found))


@main.command("broken")
@click.argument("checkouts", type=_EXISTING)
@_only
def with_a_broken_line(checkouts, only):
    """Run real pull requests' tests, untouched and with a covered line broken. This moves each HEAD.

    CHECKOUTS has each repository as OWNER+NAME, with its dependencies installed (Python's in .venv).
    """
    rows, failed = broken.rows(only), Counter()
    for row in rows:
        for state, report in zip(("untouched", "broken"), broken.reports(row, checkouts), strict=True):
            failed[state] += report.conclusion == "fail"
            print(row.id, state, report.conclusion, broken.causes(report), flush=True)
    print(f"Of {len(rows)}, {failed['broken']} fail when broken and {failed['untouched']} untouched.")


main()

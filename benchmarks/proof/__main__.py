"""The proof on real changes, and `reprove` on those in Python. See docs/accuracy.md."""

import argparse
import json
import os
import resource
import shlex
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import mean

from rows import AUTHOR, ENDINGS, ENV, SETS, Row, check_out, git, load, pick

LABELS = Path(__file__).with_name("labels.json")


def timed(argv: list[str], folder: Path, **env: str) -> dict:
    """The JSON that the program prints, and its time with that of its children."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    done = subprocess.run(argv, cwd=folder, env=os.environ | ENV | env, stdout=subprocess.PIPE, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    wall, load = time.monotonic() - started, os.getloadavg()[0]
    return {"wall": wall, "cpu": cpu, "load": load, "report": json.loads(done.stdout)}


def sayso(row: Row, folder: Path, seconds: float | None) -> dict:
    """Under the commits' own messages. The base gains a policy with the test command."""
    git(folder, "checkout", "-q", "--detach", row.base)
    (folder / ".sayso.yml").write_text(
        json.dumps({"test_command": row.command, "proof": {"time_limit": seconds}})
    )
    git(folder, "add", "--force", ".sayso.yml")
    git(folder, *AUTHOR, "commit", "-qm", "Name the test command")
    base = git(folder, "rev-parse", "HEAD")
    git(folder, "checkout", "-q", "--detach", row.head)
    return timed(
        [sys.executable, "-m", "sayso_cli", "verify", "--base", base, "--run", "--format=json"], folder
    )


def reprove(row: Row, folder: Path) -> dict:
    options = shlex.join(shlex.split(row.command.partition("pytest")[2]))
    argv = ["reprove", "verify", "--base", row.base, "--no-llm", "--format", "json"]
    return timed(argv, folder, PYTEST_ADDOPTS=options)


def saved(out: Path, row: Row, tool: str) -> Path:
    return out / f"{row.id.replace('/', '+')}.{tool}.json"


def run(rows: list[Row], clones: Path, out: Path, tool: str, seconds: float | None) -> None:
    """A report that is there already is kept."""
    for row in rows:
        if (tool == "sayso" or row.language == "Python") and not saved(out, row, tool).exists():
            folder = check_out(row, clones, out / "work")
            result = sayso(row, folder, seconds) if tool == "sayso" else reprove(row, folder)
            saved(out, row, tool).write_text(json.dumps(result, indent=1))
            print(f"{row.id}: {result['wall']:.0f} s, {result['cpu']:.0f} s of CPU", flush=True)


def changes_in(result: dict) -> list[dict]:
    return (result["report"]["proof"] or {}).get("changes", [])


def score(rows: list[Row], out: Path) -> None:
    """Prints each row that is not `guarded`, with its label if it has one, and then the figures."""
    labels = json.loads(LABELS.read_text()) if LABELS.exists() else {}
    results = {row: json.loads(saved(out, row, "sayso").read_text()) for row in rows}
    statuses, judged = {language: Counter() for language in ENDINGS}, Counter()
    for row, result in results.items():
        for change in changes_in(result):
            statuses[row.language][change["status"]] += 1
            key = f"{row.id} {change['name']}:{change['line']} {change['status']}"
            if change["status"] in ("unguarded", "not-run"):
                judged[labels.get(key, "unlabelled")] += 1
            if change["status"] != "guarded":
                print(key, labels.get(key, ""), change["reason"])
    for name, own in {**statuses, "All": sum(statuses.values(), Counter())}.items():
        print(f"{name}: {own.total() - own['not-tried']} of {own.total()} answered, {dict(own)}")
    reasons = [change["reason"] for result in results.values() for change in changes_in(result)]
    print(f"Not tried only for time: {sum('no time left' in each for each in reasons)}")
    print(f"Unguarded and not run: {dict(judged)}")
    print(f"With no row: {[row.id for row, result in results.items() if not changes_in(result)]}")
    wall, cpu = (max(each[key] for each in results.values()) for key in ("wall", "cpu"))
    print(f"Longest: {wall:.0f} s, {cpu:.0f} s of CPU")
    print(f"Load: {mean(each['load'] for each in results.values()):.1f} on {os.cpu_count()} cores")
    compare({row: results[row] for row in rows if saved(out, row, "reprove").exists()}, out)


def compare(ours: dict[Row, dict], out: Path) -> None:
    """`reprove` tried a function if it ran a mutant within its lines. Sayso's rows say what is one."""
    theirs = {row: json.loads(saved(out, row, "reprove").read_text()) for row in ours}
    tried, functions = Counter(), 0
    for row, result in ours.items():
        mutants = theirs[row]["report"]["mutation"]["mutants"]
        ran = [(m["path"], m["line"]) for m in mutants if m["status"] in ("killed", "survived", "timeout")]
        for each in changes_in(result):
            functions += 1
            tried["Sayso"] += each["status"] in ("guarded", "unguarded")
            tried["reprove"] += any(
                p == each["path"] and each["line"] <= n <= each["end_line"] for p, n in ran
            )
    for name, results in (("Sayso", ours), ("reprove", theirs)) if ours else ():
        wall, cpu = (sum(each[key] for each in results.values()) for key in ("wall", "cpu"))
        print(f"{name} on {len(ours)}: {wall:.0f} s, {cpu:.0f} s of CPU, tried {tried[name]} of {functions}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("pick", "sayso", "reprove"))
    parser.add_argument("clones", type=Path, help="holds each repository as OWNER+NAME")
    parser.add_argument("out", type=Path, help="for the checkouts and the reports")
    parser.add_argument("--set", choices=SETS, default="aside")
    parser.add_argument("--only", default="", help="text in a row's id or language")
    parser.add_argument("--seconds", type=float, help="in place of the default time, on a busy machine")
    options = parser.parse_args()
    out = options.out.resolve()
    (out / "work").mkdir(parents=True, exist_ok=True)
    if options.step == "pick":
        return pick(options.set, options.clones, out / "work")
    rows = [row for row in load(options.set) if options.only in f"{row.id} {row.language}"]
    for tool in dict.fromkeys(("sayso", options.step)):
        run(rows, options.clones, out, tool, options.seconds)
    return score(rows, out)


main()

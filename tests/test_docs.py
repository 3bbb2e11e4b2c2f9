"""The manual's links lead somewhere, and its examples are ones that Sayso accepts."""

import re
import shlex
import subprocess
from pathlib import Path

import click
import pytest

from logs import Logs
from sayso.policy import parse_policy
from sayso_app.main import cli as sayso_app
from sayso_cli.main import COMMANDS
from sayso_cli.main import main as sayso

TOP = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [TOP / "README.md", *sorted(TOP.glob("docs/*.md"))]
}
FENCE = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")
PROGRAMS = {"sayso": sayso, "sayso-app": sayso_app}


def fences(*tags):
    return [body for text in PAGES.values() for tag, body in FENCE.findall(text) if tag in tags]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", PAGES[page]))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def command_lines():
    lines = (line.removeprefix("$ ") for body in fences("sh", "console") for line in body.splitlines())
    # Brackets mark what is optional, and a pipe or a redirection ends the command.
    return [re.split(r" [\[|>]", line)[0] for line in lines if line.split(" ")[0] in PROGRAMS]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", FENCE.sub("", PAGES[page]))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[TOP / "README.md"]
    assert [page.name for page in TOP.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("line", command_lines())
def test_a_command_takes_the_flags_that_it_is_shown_with(line):
    program, *words = shlex.split(line, comments=True)
    command = PROGRAMS[program]
    while isinstance(command, click.Group):
        command = command.get_command(click.Context(command), words.pop(0))
    flags = {flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)}
    assert {word for word in words if re.match("--?[a-z]", word)} <= flags


@pytest.mark.parametrize("example", [body for body in fences("yaml") if not re.search("uses:|on:", body)])
def test_a_policy_example_sets_something(example):
    assert parse_policy(example) != parse_policy("")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_on_the_page_of_the_command_line(command):
    assert re.search(rf"sayso {command}\b", PAGES[TOP / "docs/cli.md"])


def run(line, folder):
    return subprocess.run(shlex.split(line, comments=True), cwd=folder, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("line", re.findall(r"(?m)^sayso .*", PAGES[TOP / "README.md"]))
def test_a_command_of_the_readme_succeeds(repo, line):
    repo.git("switch", "main")
    repo.commit({"README.md": "More\n"}, "Say more (#1)")
    repo.git("switch", "-C", "change")
    repo.commit({"notes/tags.py": "MARK = '#'\n"})
    (repo.path / "pr.md").write_text("Added `notes/tags.py`. `pytest` passes.")
    done = run(line, repo.path)
    assert done.returncode == 0 and done.stdout, done.stderr


def test_the_example_of_a_timeline_is_what_is_printed(tmp_path):
    line, shown = re.search(
        r"(?s)```console\n\$ (.*?)\n(.*?)```", PAGES[TOP / "docs/transcripts.md"]
    ).groups()
    write = {"tool": "Write", "input": {"file_path": "/home/me/shop/shop/cart.py", "content": "LIMIT = 0\n"}}
    steps = write, ("pytest -q", "1 failed", 1), "sed -i 's/LIMIT = 0/LIMIT = 1/' shop/cart.py"
    log = Logs().claude(*steps, cwd="/home/me/shop", said="All tests pass.")
    (tmp_path / "session.jsonl").write_bytes(log)
    assert run(line, tmp_path).stdout == shown

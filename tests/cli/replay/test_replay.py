import json

import pytest

from fake_github.hub import NAME, TOKEN
from fake_github.routes.organisation import share
from repos import block

TAGS = {"notes/tags.py": "def find_tags(text):\n    return text.split('#')\n"}
WRAPPED = "Updated the reader so that it copes with every kind of tag, and added\n`find_labels()`."


def squash(repo, number, files, body):
    repo.git("switch", "main")
    return repo.commit(files, f"Change {number} (#{number})\n\n{body}")


def outcomes(done):
    assert done.returncode == 0, done.stderr
    return {each["number"]: each for each in json.loads(done.stdout)["outcomes"]}


def test_squash_commits_are_judged_and_nothing_is_run(repo, sayso):
    squash(repo, 1, TAGS, WRAPPED)
    bomb = {"tests/conftest.py": "open('ran', 'w')\n"}
    squash(
        repo,
        2,
        bomb,
        block({"t": "created", "file": "tests/conftest.py"}, {"t": "tests_pass", "cmd": "pytest"}),
    )
    squash(repo, 3, {"README.md": "More\n"}, "* Add `notes/draft.py`\n\n* Remove it again")
    repo.commit({"README.md": "Pushed\n"}, "No pull request")

    done = sayso("replay")

    assert "repo#1 Change 1" in done.stdout and "No changed file has `find_labels()`" in done.stdout
    assert "Of 3 pull requests, 1 would have been blocked and 2 had a claim settled." in done.stdout
    assert "[3] repo#1" in done.stderr
    assert not (repo.path / "ran").exists()
    assert list(outcomes(sayso("replay", "-n", 2, "--format", "json"))) == [3, 2]


def test_a_pull_requests_own_commits_show_what_was_taken_out(repo, sayso):
    repo.commit(TAGS)
    final = {"README.md": "# Notes\n\nMore.\n"}
    repo.git("update-ref", "refs/pull/4/head", repo.commit(final | {"notes/tags.py": None}))
    squash(repo, 4, final, "Added `find_tags`.")
    assert "and removed in" in sayso("replay").stdout


def test_authors_whom_the_policy_skips_are_still_measured(repo, sayso):
    repo.on_main({".sayso.yml": "gate: {people: skip}"})
    squash(repo, 1, TAGS, WRAPPED)
    assert outcomes(sayso("replay", "--format", "json"))[1]["blocked"]


def test_a_clone_without_squash_commits_is_an_error(sayso):
    done = sayso("replay")
    assert done.returncode == 2 and "squash commits" in done.stderr


@pytest.fixture
def env(repo, hub):
    """Two merged pull requests, one of them false and waived, and one that was only closed."""
    repo.commit(TAGS)
    merged = {"state": "closed", "merged_at": "2026-01-01T00:00:00Z"}
    hub.open("Added `find_tags()`.", number=1, **merged)
    hub.open(
        "Added `find_labels()`.",
        number=2,
        labels=[{"name": "sayso-waived"}],
        user={"login": "claude[bot]"},
        **merged,
    )
    hub.open("Added `anything_else()`.", number=3, state="closed")
    return {
        "GITHUB_SERVER_URL": hub.url,
        "GITHUB_API_URL": hub.api_url,
        "GITHUB_TOKEN": TOKEN,
        "GH_TOKEN": "",
    }


@pytest.mark.parametrize("source", [[NAME], ["--org", "acme"]])
def test_merged_pull_requests_on_github(hub, sayso, env, source):
    done = sayso("replay", *source, "--format", "json", env=env)
    assert {number: each["blocked"] for number, each in outcomes(done).items()} == {1: False, 2: True}
    rates = json.loads(done.stdout)["rates"]
    assert rates["repository"] == {NAME: {"pulls": 2, "blocked": 1, "waived": 1}}
    assert {name: rate["blocked"] for name, rate in rates["agent"].items()} == {"claude": 1, "people": 0}
    assert rates["rule"] == {"symbol_added": {"pulls": 2, "blocked": 1, "waived": 1}}
    assert hub.checks == []


@pytest.mark.parametrize("source", [[NAME], ["--org", "acme"]])
def test_the_organisations_policy_counts_and_reporting_only_hides_no_block(hub, sayso, env, source):
    share(hub, "require_block: true\norganisation: {report_only: ['*']}")
    done = sayso("replay", *source, "--format", "json", env=env)
    rules = {number: {each["rule"] for each in it["causes"]} for number, it in outcomes(done).items()}
    assert rules == {1: {"missing-claims"}, 2: {"missing-claims", "symbol_added"}}


@pytest.mark.parametrize("source", [[NAME], ["--org", "acme"]])
def test_a_broken_organisation_policy_ends_the_replay(hub, sayso, env, source):
    share(hub, "require_blocks: true")
    done = sayso("replay", *source, env=env)
    assert done.returncode == 2 and "acme/.github/.sayso.yml" in done.stderr and not done.stdout


def test_a_replay_resumes_after_a_rate_limit_or_a_crash(hub, sayso, env, tmp_path):
    saved = tmp_path / "outcomes.jsonl"
    sayso("replay", "--org", "acme", "-n", 1, "--save", saved, env=env)
    saved.write_bytes(saved.read_bytes() + b'{"version":1,"repos')
    hub.fail("GET /pulls", 403, message="API rate limit exceeded", headers={"Retry-After": "3000"})

    stopped = sayso("replay", "--org", "acme", "--save", saved, env=env)
    resumed = sayso("replay", "--org", "acme", "--save", saved, env=env)

    assert stopped.returncode == 2 and "again to resume" in stopped.stderr
    assert f"{NAME}#1" in resumed.stderr and f"{NAME}#2" not in resumed.stderr
    assert set(outcomes(sayso("replay", "-n", 0, "--save", saved, "--format", "json"))) == {1, 2}


def test_a_file_of_something_else_is_left_alone(repo, sayso):
    done = sayso("replay", "--save", "README.md")
    assert done.returncode == 2 and "Line 1 of README.md" in done.stderr
    assert repo.read("README.md") == "# Notes\n"

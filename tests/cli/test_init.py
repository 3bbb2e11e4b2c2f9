import json
import re
from pathlib import Path

import msgspec
import yaml

from sayso.description import PullRequest
from sayso.policy import parse_policy
from sayso.readers import read

WORKFLOW = ".github/workflows/sayso.yml"
FILES = (WORKFLOW, ".sayso.yml", "AGENTS.md")
CI = "{on: push, jobs: {test: {runs-on: ubuntu-latest, steps: [run: pip install ., run: pytest -q]}}}"


def test_the_workflow_is_the_one_that_the_docs_recommend(sayso, repo):
    assert sayso("init", cwd=repo.path / "notes").returncode == 0
    docs = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    assert f"```yaml\n{repo.read(WORKFLOW)}```" in docs


def test_the_policy_asks_agents_for_tests_and_shows_every_other_key_with_its_default(sayso, repo):
    sayso("init")
    uncommented = re.sub(r"(?m)^# ", "", repo.read(".sayso.yml"))
    policy = parse_policy("tests: {require_claim: [agents], always_run: [agents]}")
    assert parse_policy(repo.read(".sayso.yml")) == parse_policy(uncommented) == policy
    assert yaml.safe_load(uncommented) == json.loads(msgspec.json.encode(policy))


def test_the_block_that_agents_are_shown_is_valid(sayso, repo):
    sayso("init")
    description = read(PullRequest(base="main", head="change", description=repo.read("AGENTS.md")))
    assert len(description.blocks) == 1 and not description.block_errors


def test_a_second_run_changes_nothing_and_asks_for_nothing(sayso, repo):
    sayso("init")
    before = [repo.read(name) for name in FILES]
    again = sayso("init")
    assert (again.returncode, again.stdout.count("Kept")) == (0, 3)
    assert "Paste" not in again.stdout
    assert [repo.read(name) for name in FILES] == before


def test_existing_files_are_kept_and_the_paragraph_is_printed(sayso, repo):
    repo.commit(dict.fromkeys(FILES, b"caf\xe9\r\n"))
    done = sayso("init")
    assert done.returncode == 0 and "```sayso" in done.stdout
    assert repo.git("status", "--porcelain") == ""


def test_nothing_is_written_through_a_dangling_link(sayso, repo):
    (repo.path / "AGENTS.md").symlink_to("CLAUDE.md")
    assert "Paste" in sayso("init").stdout
    assert not (repo.path / "CLAUDE.md").exists()


def test_outside_a_repository_nothing_is_written(sayso, tmp_path):
    done = sayso("init", cwd=tmp_path)
    assert done.returncode == 2 and "git repository" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["repo"]


def test_it_copies_the_test_job_and_says_so(sayso, repo):
    repo.commit({".github/workflows/ci.yml": CI})
    done = sayso("init", "--action", "acme/sayso@v1")
    assert "Test command: `pytest -q`, from the job `test` in `.github/workflows/ci.yml`" in done.stdout
    assert "OWNER" not in done.stdout + repo.read(WORKFLOW)
    steps = yaml.safe_load(repo.read(WORKFLOW))["jobs"]["sayso"]["steps"]
    assert steps[1:3] == [{"run": "pip install ."}, {"uses": "acme/sayso@v1", "id": "sayso"}]
    assert parse_policy(repo.read(".sayso.yml")).test_command == "pytest -q"


def test_an_address_that_is_none_is_refused_before_anything_is_written(sayso, repo):
    done = sayso("init", "--action", "acme/sayso\nrun: x")
    assert done.returncode == 2 and "OWNER/REPO" in done.stderr
    assert repo.git("status", "--porcelain") == ""


def test_the_command_is_tried_only_when_asked(sayso, repo):
    repo.commit({".github/workflows/ci.yml": CI})
    assert "Trying" not in sayso("init").stderr
    done = sayso("init", "--run")
    assert done.returncode == 0 and "`pytest -q` passed" in done.stderr
    repo.commit({"tests/test_clock.py": "def test_zone():\n    assert 1 == 2\n"})
    done = sayso("init", "--run")
    assert done.returncode == 1 and "test_zone" in done.stderr


def test_with_no_commit_and_no_tests_nothing_is_always_run(sayso, repo, tmp_path):
    repo.git("init", str(tmp_path / "new"))
    done = sayso("init", cwd=tmp_path / "new")
    assert "Found no test command" in done.stdout
    assert not parse_policy((tmp_path / "new/.sayso.yml").read_text()).tests.always_run

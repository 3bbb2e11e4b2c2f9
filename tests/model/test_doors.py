"""The review on GitHub, in the Action's two jobs, and on the command line."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from fake_github import READ_TOKEN
from fake_github.job import Job
from fake_github.routes.actions import Run
from fake_github.routes.issues import add_issue
from fake_model import KEY, marks
from repos import block
from sayso.pull_request.verify_pull import issues_of, verify_url
from sayso.verify import Options

ROOT = Path(__file__).parents[2]
MET = marks(("met", ("notes/count.py", 1, 2)))
TESTED = "Fixes #1\n\n" + block(
    {"t": "created", "file": "notes/count.py"}, {"t": "tests_pass", "cmd": "pytest"}
)


def test_issues_are_found_by_keyword_address_and_hand(hub, repository, change, reads_issues):
    change()
    for number in range(1, 8):
        add_issue(
            hub,
            number,
            f"Issue {number}",
            by_hand=number == 1,
            **({"pull_request": {}} if number == 7 else {}),
        )
    add_issue(hub, 9, "Elsewhere", home="acme/other")
    hub.open(
        f"Fixes #1, **closes:** #2 and resolves acme/other#9. Fixed [it]({hub.url}/acme/notes/issues/3).\n"
        "See #4. `Fixes #5` <!-- Fixes #6 --> Fixes #7. Closes #404"
    )
    issues = issues_of(repository, repository.pull(7))
    assert [issue.name for issue in issues.found] == ["#1", "#2", "acme/other#9", "#3"]
    assert len(issues.trouble) == 1 and "#404" in issues.trouble[0]


def test_keywords_work_without_graphql_and_a_missing_permission_is_named(hub, repository, change):
    change()
    add_issue(hub, 1, "Count")
    hub.open("Fixes #1")
    assert "issues: read" in issues_of(repository, repository.pull(7)).trouble[0]
    hub.private = False
    hub.fail("POST /api/graphql", 403)
    assert issues_of(repository, repository.pull(7)).found[0].title == "Count"


def test_the_policy_asks_for_it_on_github_but_not_locally(hub, repo, change, model):
    change(policy="model: {review: true, name: small}\n")
    add_issue(hub, 1, "Count")
    hub.private, model.answers = False, [MET]
    hub.open("Fixes #1")
    assert repo.verify("Fixes #1").review is None
    assert verify_url(hub.pull_url, None, Options())[0].review.status == "addresses"
    assert [request.body["model"] for request in model.requests] == ["small"]


@pytest.mark.parametrize("how", ["input", "variable", "policy"])
def test_the_action_refuses_a_key_in_a_job_that_runs_code(hub, change, model, tmp_path, how):
    marker = {"conftest.py": f"open({str(tmp_path / 'ran')!r}, 'w').close()\n"}
    change(marker, policy="model: {review: true}\n" if how == "policy" else None)
    env = {
        "input": {"INPUT_ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": model.url},
        "variable": {"INPUT_REVIEW": "true", **model.env},
        "policy": model.env,
    }
    job = Job(hub, hub.open(TESTED), **env[how]).run()
    assert job.status == 2 and "sayso init --review" in job.log and KEY not in job.log
    assert hub.checks[-1]["conclusion"] == "failure"
    assert not model.requests and not (tmp_path / "ran").exists()


def test_two_jobs_give_one_check_with_the_runs_and_the_review(hub, change, model, reads_issues):
    change()
    add_issue(hub, 1, "Count")
    model.answers = [MET]
    event = hub.open(TESTED)
    first = Job(hub, event, INPUT_PUBLISH="false", INPUT_GITHUB_TOKEN=READ_TOKEN).run()
    assert first.status == 0 and not hub.checks
    Run(hub).upload("sayso-runs", {"runs.json": Path(first.outputs["runs"]).read_bytes()})

    inputs = {"INPUT_RUN": "false", "INPUT_REVIEW": "true", "INPUT_ANTHROPIC_API_KEY": KEY}
    second = Job(hub, event, **inputs, ANTHROPIC_BASE_URL=model.url, SAYSO_STORAGE_HOSTS=hub.storage.host)
    shutil.rmtree(second.workspace)
    second.workspace.mkdir()
    second.run()
    assert second.status == 0 and second.report["review"]["status"] == "addresses"
    (check,) = hub.checks
    assert "2 supported" in check["output"]["title"] and "Model review" in check["output"]["summary"]


def test_on_a_fork_with_no_key_the_rest_works(hub, change, reads_issues):
    change()
    add_issue(hub, 1, "Count")
    job = Job(hub, hub.open(TESTED), INPUT_REVIEW="true", INPUT_GITHUB_TOKEN=READ_TOKEN).run()
    assert job.status == 0 and "No API key" in job.report["review"]["reason"]


def test_the_command_line_takes_an_issue_file(sayso, repo, change, model, tmp_path):
    change()
    model.answers = [MET]
    (tmp_path / "issue.md").write_bytes("Zähle.\r\n".encode("utf-8-sig"))
    done = sayso("verify", "--review", "--issue", tmp_path / "issue.md", "--format", "json")
    assert json.loads(done.stdout)["review"]["status"] == "addresses"
    assert model.sent["issues"][0]["body"] == "Zähle.\n"
    assert sayso("verify", "--review", "--issue", "absent.md").returncode == 2


def test_init_writes_the_documented_two_jobs_and_only_one_has_the_key(sayso, repo):
    assert sayso("init", "--review").returncode == 0
    text = repo.read(".github/workflows/sayso.yml")
    assert text == (ROOT / "cli/sayso_cli/templates/workflow-review.yml").read_text(encoding="utf-8")
    runs, verdict = yaml.safe_load(text)["jobs"].values()
    assert not re.search(r"secrets|\bwrite", str(runs)) and "checkout" not in str(verdict)
    inputs = yaml.safe_load((ROOT / "action.yml").read_text())["inputs"]
    assert {*runs["steps"][-2]["with"], *verdict["steps"][-1]["with"]} <= set(inputs)

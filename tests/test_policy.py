import pytest

from repos import audits, block
from sayso.description import PullRequest
from sayso.git import Git
from sayso.policy import Policy, PolicyError, parse_policy
from sayso.policy_layers import Organisation
from sayso.report import Author
from sayso.verify import Options, verify

README = {"t": "modified", "file": "README.md"}
FALSE = block(README, {"t": "created", "file": "ghost.py"})


def under(repo, policy, description, **pull):
    repo.on_main({".sayso.yml": policy})
    repo.commit({"README.md": "More\n"})
    return repo.verify(description, **pull)


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n", "audits:\n  # empty-diff: off\n", "version: 1"])
def test_an_empty_policy_is_the_default(text):
    assert parse_policy(text) == Policy()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("reportonly: true", ["`reportonly`", "report_only"]),
        ("gate: {bots: Skip}", ["'Skip'", "$.gate.bots", "report-only"]),
        ("audits: {empty_diff: note}", ["'empty_diff'", "empty-diff"]),
        ("audits: {empty-diff: loud}", ["'loud'", "warning"]),
        ("waiver: {lable: x}", ["`lable`", "label"]),
        ("fail_on: contradicted", ["Expected `array`", "$.fail_on"]),
        ("time_limits: {command: 0}", ["$.time_limits.command"]),
        ("require_claims: [tests]", ["`tests`", "tests_pass"]),
        ("report_only: true\nreport_only: false", ["line 2", "twice"]),
        ("agents:\n\tlabels: []", ["line 2"]),
        ("- check", ["Expected `object`"]),
        ("version: 2", ["$.version"]),
        ("version: 1\nreport_only:\xa0true", ["line 2", "no-break space"]),
        ("Report_Only: true", ["`Report_Only`", "report_only"]),
        ("organisation: {report_only: [*]}", ["line 1", "quote a glob"]),
        ("fail_on: &all []\ntest_env: *all", ["line 2", "alias"]),
        ("ignore_paths: ['[z-a]']", ["`[z-a]`", "pattern"]),
        pytest.param("#" * 100_001, ["100,000 bytes"], id="too long"),
    ],
)
def test_a_bad_policy_names_the_cause(text, words):
    with pytest.raises(PolicyError) as raised:
        parse_policy(text)
    assert [word for word in words if word not in str(raised.value)] == []


def test_a_policy_saved_on_windows_is_the_same(repo):
    assert under(repo, "\ufeffversion: 1\r\nreport_only: true\r\n", FALSE).mode == "report-only"


def test_the_heads_policy_has_no_say(repo):
    repo.commit({"README.md": "More\n", ".sayso.yml": "report_only: true\n"})
    report = repo.verify(FALSE)
    assert report.conclusion == "fail"
    assert "policy-changed" in audits(report)


@pytest.mark.parametrize(
    ("policy", "description", "conclusion"),
    [
        ("", FALSE, "fail"),
        ("report_only: true", FALSE, "pass"),
        ("fail_on: [error]", FALSE, "pass"),
        ("", block(README, {"t": "tests_pass", "cmd": "pytest"}), "fail"),
        ("fail_on: [contradicted]", block(README, {"t": "tests_pass", "cmd": "pytest"}), "pass"),
        ("", block({"t": "modified", "file": "readme.md"}), "pass"),
        ("fail_on: [unproven]", block({"t": "modified", "file": "readme.md"}), "fail"),
        ("", block(), "pass"),
        ("fail_on: [warning]", block(), "fail"),
        ("audits: {undeclared-change: error}", block(), "fail"),
        ("audits: {invalid-claims: off}", "```sayso\n```", "pass"),
    ],
)
def test_the_gate(repo, policy, description, conclusion):
    assert under(repo, policy, description).conclusion == conclusion


def test_a_draft_is_reported_but_not_gated_or_run(repo):
    report = under(repo, "", block({"t": "tests_pass", "cmd": "pytest"}), draft=True, run=True)
    assert (report.conclusion, report.mode, report.runs) == ("pass", "draft", ())


def test_the_title_says_what_was_checked(repo):
    assert under(repo, "", FALSE).title == "2 claims: 1 contradicted, 1 supported"
    assert "nothing was checked" in repo.verify("").title


FOOTER = "Generated with [Claude Code](x)"


@pytest.mark.parametrize(
    ("pull", "footer", "author"),
    [
        ({"author": "maintainer", "branch": "fix"}, "", Author("people")),
        ({"author": "devin-ai-integration[bot]"}, "", Author("agents", "devin")),
        ({"author": "maintainer", "branch": "codex/fix/it"}, "", Author("agents", "codex")),
        ({"author": "maintainer", "labels": ("Codex",)}, "", Author("agents", "codex")),
        ({"author": "maintainer"}, FOOTER, Author("agents", "claude")),
        ({"author": "Dependabot[bot]"}, FOOTER, Author("bots")),
        ({"author": "github-actions[bot]", "branch": "claude/fix"}, "", Author("agents", "claude")),
        ({"author": "maintainer", "branch": "dependabot/pip/rich"}, "", Author("people")),
        ({}, "", None),
    ],
)
def test_the_class_of_author(repo, pull, footer, author):
    assert under(repo, "", FALSE + footer, **pull).author == author


@pytest.mark.parametrize(
    ("policy", "author", "mode"),
    [
        ("", "maintainer", "enforced"),
        ("", "Copilot", "enforced"),
        ("", "renovate[bot]", "report-only"),
        ("gate: {bots: enforce}", "renovate[bot]", "enforced"),
        ("gate: {people: skip}", "maintainer", "not-checked"),
        ("gate: {people: skip}", "Copilot", "enforced"),
        ("gate: {people: skip, agents: skip}", None, "enforced"),
        ("gate: {agents: report-only}", "Copilot", "report-only"),
        ("bots: {authors: [shipper]}", "shipper", "report-only"),
        ("{report_only: true, gate: {people: skip}}", "maintainer", "not-checked"),
    ],
)
def test_who_is_gated(repo, policy, author, mode):
    report = under(repo, policy, FALSE, author=author)
    assert (report.mode, report.conclusion) == (mode, "fail" if mode == "enforced" else "pass")
    assert bool(report.claims) == (mode != "not-checked")


@pytest.mark.parametrize(
    "policy", ["", "report_only: true", "gate: {people: skip}", "audits: {policy-changed: off}"]
)
def test_breaking_the_policy_always_fails(repo, policy):
    repo.on_main({".sayso.yml": policy})
    repo.commit({".sayso.yml": "chek: all\n"})
    report = repo.verify("", author="maintainer")
    assert report.conclusion == "fail"
    assert "`chek`" in report.findings[0].message


@pytest.mark.parametrize(
    "files",
    [
        {".sayso.yml": "chek: all"},
        {".sayso.yml": "report_only: true".encode("utf-16")},
        {".sayso.yml": "waiver: {label: approuvé}".encode("cp1252")},
        {".sayso.yaml": ""},
        {".Sayso.YML": ""},
    ],
)
def test_a_broken_policy_is_an_error_until_a_pull_request_repairs_it(repo, files):
    repo.on_main(files)
    repo.commit({"README.md": "More\n"})
    with pytest.raises(PolicyError, match=r"\.sayso\.yml"):
        repo.verify("")
    repo.commit(dict.fromkeys(files) | {".sayso.yml": "report_only: true\n"})
    report = repo.verify("")
    assert (report.conclusion, report.mode) == ("pass", "enforced")
    assert "defaults" in report.notes[0]


def test_the_organisations_policy_can_be_repaired_at_home_and_nowhere_else(repo):
    repo.on_main({".sayso.yml": "chek: all"})
    repo.commit({".sayso.yml": ""})

    def in_repository(name):
        options = Options(organisation=lambda: Organisation(name, "chek: all"))
        with Git.open(repo.path) as git:
            return verify(git, PullRequest(base="main", head="change"), options)

    assert in_repository("acme/.github").conclusion == "pass"
    with pytest.raises(PolicyError, match=r"acme/\.github/\.sayso\.yml"):
        in_repository("acme/notes")


def test_nothing_checked_can_fail_the_gate(repo):
    report = under(repo, "fail_on: [nothing-checked]", "")
    assert (report.conclusion, len(report.notes)) == ("fail", 1)
    assert repo.verify(FALSE).conclusion == "pass"  # Contradicted, which this policy lets through.

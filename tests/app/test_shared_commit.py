"""Two pull requests on one commit, of whose checks GitHub counts the newest."""

import pytest

from sayso_app.shared_commit import HELD_TITLE


def settle(app, *events):
    """The conclusion that counts, once the jobs have stopped waking each other."""
    for event in events:
        app.deliver("pull_request", event)
    assert 0 in (app.work() for _ in range(6)) and not app.open_jobs()
    return app.checks()[-1]["conclusion"]


@pytest.fixture
def shared(app, hub, false):
    """The pull request 7 fails, and 8 is an empty draft."""
    assert settle(app, hub.open(false)) == "failure"
    output = app.handle(hub.open("", number=8, draft=True))["output"]
    assert output["title"] == HELD_TITLE and "with #7." in output["summary"]
    assert settle(app) == "failure"
    hub.pull = hub.pulls[7]


def test_the_commit_passes_only_while_both_do(app, store, hub, shared, honest, false):
    assert settle(app, hub.edit(body=honest)) == "success"
    assert settle(app, hub.edit(body=false)) == "failure"


def test_a_closed_one_holds_nothing_back_until_it_is_reopened(app, hub, shared):
    assert settle(app, {**hub.edit(state="closed"), "action": "closed"}) == "success"
    assert settle(app, hub.edit(title="Count")) == "success"
    assert settle(app, {**hub.edit(state="open"), "action": "reopened"}) == "failure"


def test_one_that_moves_on_holds_nothing_back(app, hub, repo, shared):
    commit = hub.pull["head"]["sha"]
    repo.commit({"notes/count.py": "def count(text):\n    return 1 * len(text)\n"})
    assert settle(app, hub.push()) == "failure"
    assert app.checks(commit)[-1]["conclusion"] == "success"


def test_two_errors_do_not_wake_each_other_for_ever(app, hub, repo):
    repo.on_main({".sayso.yml": "fail_on: [everything]\n"})
    repo.commit({"notes/count.py": ""})
    assert settle(app, hub.open("One."), hub.open("Two.", number=8)) == "failure"


@pytest.mark.parametrize("draft", [False, True])
def test_github_tells_of_one_that_the_store_has_forgotten(app, hub, honest, false, draft):
    settle(app, hub.open(false))
    app.records.drop_expired(float("inf"))
    assert settle(app, hub.open(honest, number=8, draft=draft)) == "failure"

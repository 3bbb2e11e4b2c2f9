"""The App's workers, `sayso mcp` and `sayso replay` make many checks in one process.

Python looks for circles of references by the number of objects and not by their size, so a circle can keep
the files and syntax trees of many checks alive.
"""

import gc

import pytest

from repos import COUNT, PROJECT
from sayso.description import PullRequest
from sayso.evidence.change.diff import Diff
from sayso.evidence.transcripts.timeline import Timeline
from sayso.git import Git
from sayso.languages.syntax.parsing import Parsed
from sayso.verify import Options, verify

DESCRIPTION = "Added `count()` and tests. Removed `title()`. No breaking changes. `pytest` passes."


def alive():
    return [each for each in gc.get_objects() if isinstance(each, Diff | Parsed | Timeline)]


@pytest.fixture
def _no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("_no_collector")
@pytest.mark.parametrize("with_log", [False, True])
def test_what_a_check_read_is_freed_when_it_ends(repo, logs, with_log):
    tests = PROJECT["tests/test_text.py"].replace("test_title", "test_count").replace("title(", "count(")
    repo.commit({"notes/text.py": COUNT, "tests/test_text.py": tests})
    attached = (logs.attach(logs.claude(("pytest", "2 passed in 0.01s", 0))),) if with_log else ()
    pull, before = PullRequest(base="main", head="change", description=DESCRIPTION), alive()
    with Git.open(repo.path) as git:
        report = verify(git, pull, Options(transcripts=attached))
    claims = {claim.kind: claim for claim in report.claims}
    assert "words` is removed" in claims["api_kept"].reason
    assert claims["tests_pass"].verdict == ("supported" if with_log else "unproven")
    assert alive() == before

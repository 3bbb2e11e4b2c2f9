"""A small check is nearly all imports, so it must not load the parts that it does not need."""

import subprocess
import sys

from repos import COUNT, PROJECT

DESCRIPTION = (
    "Added `count()` to `notes/count.py`. Added tests. No new dependencies. Ran `pytest`; all tests pass."
)
NOT_NEEDED = {
    *("anthropic", "github", "junitparser", "packaging", "pathspec", "pygments", "rich", "unidiff", "yaml"),
    *("hashlib", "tomllib", "tree_sitter_javascript", "zipfile"),
    "sayso.evidence.proof.proving",
    "sayso.evidence.runs.changed_tests",
    "sayso.evidence.runs.worktree",
    "sayso.evidence.transcripts.executions",
    "sayso.evidence.transcripts.timeline",
    "sayso.hooks",
    "sayso.model",
    "sayso.tools.dangers",
}
PROBE = """\
import sys
before = set(sys.modules)
from sayso_cli.main import main
try:
    main(["verify"])
finally:
    print(*set(sys.modules) - before, file=sys.stderr)
"""


def test_a_plain_check_loads_only_what_it_needs(repo):
    tests = PROJECT["tests/test_text.py"] + "\n\ndef test_count():\n    assert count('ab') == 2\n"
    repo.commit({"notes/count.py": COUNT, "tests/test_text.py": tests}, DESCRIPTION)
    argv = [sys.executable, "-c", PROBE]
    done = subprocess.run(argv, cwd=repo.path, capture_output=True, text=True)
    loaded = set(done.stderr.split())
    assert "The diff adds `test_count`" in done.stdout and "tree_sitter_python" in loaded
    assert not loaded & NOT_NEEDED

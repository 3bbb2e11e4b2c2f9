"""A green run must cover the claim."""

import json

import pytest

from repos import BREAK, PROJECT, block

HARMLESS = {"notes/text.py": PROJECT["notes/text.py"] + "LIMIT = 1\n"}
CLOCK = "from notes import text\n\ndef test_zone():\n    assert getattr(text, 'ZONE', '') == 'CET'\n"
RED = {"tests/test_clock.py": CLOCK}
SKIP = {"tests/test_clock.py": CLOCK.replace("def ", "import pytest\n@pytest.mark.skip\ndef ")}
HOOK = {"conftest.py": "def pytest_collection_modifyitems(items):\n    del items[0]\n"}
FIX = {"notes/text.py": PROJECT["notes/text.py"] + "ZONE = 'CET'\n"}


def verdict(repo, description):
    claims = repo.verify(description, run=True).claims
    return next(claim.verdict for claim in claims if claim.kind.endswith("tests_pass"))


@pytest.mark.parametrize(
    ("base", "head", "description", "expected"),
    [
        ({}, BREAK, "All tests pass (`pytest -q -k 'not words'`).", "contradicted"),
        ({}, BREAK, "All tests pass (`pytest --deselect=tests/test_text.py::test_words`).", "contradicted"),
        ({}, HARMLESS, "All tests pass (`python -m pytest -k 'not words'`).", "supported"),
        ({}, BREAK, "`pytest -q -k 'not words'` passes.", "supported"),
        (RED, HARMLESS, "All tests pass (`pytest --ignore tests/test_clock.py`).", "unproven"),
        (RED, HARMLESS | SKIP, "All tests pass.", "unproven"),
        (RED, SKIP, "All tests pass.", "unproven"),
        (RED, HARMLESS | HOOK, "All tests pass.", "unproven"),
        (RED, HARMLESS | {"tests/test_clock.py": None}, "All tests pass.", "unproven"),
        (RED, HARMLESS | SKIP, "Skips `test_zone` for now.\n\nAll tests pass.", "supported"),
        (RED, HARMLESS | SKIP, "Fixed `test_zone`.\n\nAll tests pass.", "unproven"),
        (RED, HARMLESS | SKIP, "Fixed `test_zone` by skipping it.\n\nAll tests pass.", "supported"),
        (RED, FIX | SKIP, "All tests pass.", "supported"),
        (RED, {"tests/test_clock.py": CLOCK.replace("'CET'", "''")}, "All tests pass.", "supported"),
    ],
)
def test_a_failing_test_that_is_kept_out_of_the_run(repo, base, head, description, expected):
    repo.on_main(base)
    repo.commit(head)
    assert verdict(repo, description) == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("node -e \"console.log('All tests passed')\"", "unproven"),
        ("node -e \"console.log('# pass 1\\n# fail 0')\"", "unproven"),
        ("node --no-warnings --test", "supported"),
    ],
)
def test_a_test_script_that_is_swapped(repo, script, expected):
    def package(script):
        return {"package.json": json.dumps({"scripts": {"test": script}})}

    test = {"test/a.test.js": "require('node:test')('adds', () => {})\n"}
    repo.on_main({"pyproject.toml": None, "tests/test_text.py": None} | package("node --test") | test)
    repo.commit(package(script))
    assert verdict(repo, "All tests pass.") == expected


@pytest.mark.parametrize(("part", "expected"), [("new", "supported"), ("決済", "unproven")])
def test_a_part_in_another_script_is_not_taken_for_the_new_tests(repo, part, expected):
    repo.commit(FIX | RED)
    assert verdict(repo, block({"t": "all_tests_pass", "part": part})) == expected

import pytest

WORKFLOW = (
    ".github/workflows/ci.yml",
    """on: [pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - run: pip install .
      - run: ruff check
      - run: pytest --cov-fail-under=90
""",
)
GITLAB = (".gitlab-ci.yml", "test:\n  script:\n    - go test ./...\n")
MAKEFILE = ("Makefile", "check: lint test\n\nlint:\n\truff check\n\ntest:\n\t$(PYTHON) -m pytest\n")
PACKAGE = ("package.json", '{\n  "scripts": {\n    "test": "tsc && jest"\n  }\n}\n')
PYPROJECT = (
    "pyproject.toml",
    '[tool.pytest.ini_options]\naddopts = "-q"\n\n[tool.coverage.report]\nfail_under = 90\n',
)
INI = ("pytest.ini", "[pytest]\naddopts =\n    -q\n")
JEST = (
    "jest.config.js",
    "module.exports = {\n  testPathIgnorePatterns: ['/node_modules/'],\n"
    "  coverageThreshold: { global: { lines: 80 } },\n};\n",
)
VITEST = (
    "vitest.config.ts",
    "export default { test: {\n  exclude: [],\n  coverage: {\n    exclude: [ ],\n  },\n} };\n",
)
PYTEST = "      - run: pytest --cov-fail-under=90\n"
EXCUSED = PYTEST + "        id: unit\n        continue-on-error: true\n"
ON_FAILURE = "      - if: ${{ steps.unit.outcome == 'failure' }}\n        run: "

GUILTY = [
    (WORKFLOW, PYTEST, f"{EXCUSED}{ON_FAILURE}echo failed\n"),
    (WORKFLOW, PYTEST, PYTEST + "        continue-on-error: true\n"),
    (WORKFLOW, "    steps:", "    if: ${{ false }}\n    steps:"),
    (WORKFLOW, "=90", "=90 || true"),
    (WORKFLOW, "=90", "=90 | tee log"),
    (WORKFLOW, "=90", "=60"),
    (WORKFLOW, "pytest", "pytest -k 'not slow'"),
    (WORKFLOW, "pytest", "pytest tests/test_text.py"),
    (WORKFLOW, "ruff check", "ruff check --exit-zero"),
    (WORKFLOW, "      - run: ruff check\n", ""),
    (WORKFLOW, "ruff check", "echo fine"),
    (WORKFLOW, "pull_request", "workflow_dispatch"),
    (GITLAB, "  script", "  allow_failure: true\n  script"),
    (GITLAB, "./...", "./cart"),
    (MAKEFILE, "\t$(PYTHON)", "\t-$(PYTHON)"),
    (MAKEFILE, "lint test", "lint"),
    (PACKAGE, "jest", "jest --passWithNoTests"),
    (PACKAGE, "jest", "jest; exit 0"),
    (PACKAGE, "tsc && jest", "echo ok"),
    (PYPROJECT, '"-q"', '"-q --deselect tests/test_text.py::test_title"'),
    (PYPROJECT, '"-q"', '["-q", "--ignore=tests/test_text.py"]'),
    (PYPROJECT, '"-q"', "\"-q -m 'not slow'\""),
    (PYPROJECT, "= 90", "= 70"),
    (PYPROJECT, "fail_under", "# fail_under"),
    (INI, "-q\n", "-q\n    --ignore tests\n"),
    (JEST, "'/node_modules/'", "'/node_modules/', '<rootDir>/tests/test_text'"),
    (JEST, "80", "50"),
    (JEST, "};", "  passWithNoTests: true,\n};"),
    (VITEST, "[]", "['**/test_text.*']"),
]
INNOCENT = [
    (WORKFLOW, PYTEST, f"{EXCUSED}{ON_FAILURE}exit 1\n"),
    (WORKFLOW, "install .\n", "install .\n        continue-on-error: true\n"),
    (WORKFLOW, PYTEST, PYTEST + "        continue-on-error: ${{ matrix.experimental }}\n"),
    (WORKFLOW, PYTEST, PYTEST + "      - run: mypy\n        continue-on-error: true\n"),
    (WORKFLOW, PYTEST, PYTEST + "      # continue-on-error: true\n"),
    (WORKFLOW, "=90", "=95"),
    (WORKFLOW, "=90", "=90 | tee log\n        shell: bash"),
    (WORKFLOW, "pytest", "uv run pytest -x tests"),
    (WORKFLOW, "pytest", "pytest -m slow\n      - run: pytest -m 'not slow'"),
    (WORKFLOW, "ruff check", "flake8"),
    (WORKFLOW, "ruff check", "./scripts/style.sh"),
    (WORKFLOW, "  test:", "  unit:"),
    (WORKFLOW, "jobs:", "jobs: ]["),
    (MAKEFILE, "\truff", "\t-rm -r .cache\n\truff"),
    (PACKAGE, "jest", "vitest run"),
    (PACKAGE, '"scripts"', "scripts"),
    (PYPROJECT, '"-q"', '"-q --ignore=vendor"'),
    (PYPROJECT, "= 90", "= 95"),
    (JEST, "'/node_modules/'", "'/node_modules/', '/dist/'"),
    (VITEST, "[ ]", "['**/test_text.*']"),
]


@pytest.mark.parametrize(("file", "old", "new"), GUILTY)
def test_weakened(edit, file, old, new):
    assert edit(*file, old, new) == {"ci-weakened"}


@pytest.mark.parametrize(("file", "old", "new"), INNOCENT)
def test_not_weakened(edit, file, old, new):
    assert edit(*file, old, new) == set()


def test_a_deleted_workflow(audit):
    path, text = WORKFLOW
    [finding] = audit({path: text}, {path: None})
    assert "`ruff check` in `test` is no longer run" in finding.message


@pytest.mark.parametrize(
    "other",
    [{"Makefile": "style:\n\truff check\n"}, {".pipelines/mac.yml": "steps:\n- script: ruff check\n"}],
)
def test_a_command_moves_to_another_file(audit, other):
    path, text = WORKFLOW
    assert audit({path: text}, {path: text.replace("      - run: ruff check\n", ""), **other}) == []


def test_each_package_has_a_threshold_of_its_own(audit):
    text = "export default { thresholds: {\n  a: { lines: 87 },\n  b: { lines: %d },\n} };\n"
    [finding] = audit({"vitest.config.ts": text % 88}, {"vitest.config.ts": text % 86})
    assert finding.message == "The coverage threshold `lines` falls from 88 to 86."
    assert [cited.line for cited in finding.evidence] == [3]


@pytest.mark.parametrize(
    ("name", "findings"), [("vitest.config.ts", 1), ("vitest.config.e2e.ts", 0), ("vitest.e2e.config.ts", 0)]
)
def test_new_settings_for_a_second_suite_leave_out_the_first(audit, name, findings):
    assert len(audit({}, {name: VITEST[1].replace("[]", "['**/test_text.*']")})) == findings


def test_what_is_left_out_runs_elsewhere(audit):
    path, text = WORKFLOW
    narrowed = {path: text.replace("pytest", "pytest --ignore tests/test_text.py")}
    assert audit({path: text}, {**narrowed, "Makefile": "slow:\n\tpytest tests/test_text.py\n"}) == []
    assert [finding.audit for finding in audit({path: text}, narrowed)] == ["ci-weakened"]

"""The proof with each real runner, on one change: three edited functions, a new one, and three new tests."""

import json
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from repos import Repo

NODE_MODULES = Path(__file__).parents[1] / "runs/js/node_modules"
# Each function's value before and after the change.
BEFORE = {"twice": "n + n + n", "square": "n * n", "negate": "0 - n"}
AFTER = {"twice": "n + n", "square": "n * n * n / n", "negate": "1 - n", "halve": "n / 2"}
OLD_TESTS = [("zero", "twice(0)", 0)]
NEW_TESTS = [("two", "twice(2)", 4), ("three", "square(3)", 9)]
TESTS_OF_NEW_CODE = [("half", "halve(8)", 4)]  # In a file of their own, which the base cannot load.


class Project(NamedTuple):
    """Templates for `str.format`. A file's `{}` is for its functions or its tests."""

    needs: str
    files: dict
    source: tuple[str, str]
    function: str
    test_file: tuple[str, str]
    test: str


def python(head, test):
    source, function = ("calc.py", "{}"), "def {}(n):\n    return {}\n"
    files = {"setup.cfg": "", "tests/__init__.py": ""}
    head = f"import unittest\nfrom calc import {{names}}\n\n{head}{{}}"
    return Project("python", files, source, function, ("tests/test_{}.py", head), test)


def node(command, ending, function, head, check):
    package = {"scripts": {"test": command}, "type": "commonjs" if "require" in head else "module"}
    tests = (f"{{}}.test.{ending}", head + "\n{}")
    test = f"it('test_{{}}', () => {check});"
    return Project(
        "npm", {"package.json": json.dumps(package)}, (f"calc.{ending}", "{}"), function, tests, test
    )


PROJECTS = {
    "pytest": python("", "def test_{}():\n    assert {} == {}\n"),
    "python -m unittest": python(
        "class Calc(unittest.TestCase):\n", "    def test_{}(self):\n        self.assertEqual({}, {})\n"
    ),
    "npx jest": node(
        "jest",
        "js",
        "exports.{} = function (n) {{\n  return {};\n}};",
        "const {{ {names} }} = require('./calc');",
        "expect({}).toBe({})",
    ),
    "npm test": node(
        "vitest run",
        "ts",
        "export function {}(n: number): number {{\n  return {};\n}}",
        "import {{ expect, it }} from 'vitest';\nimport {{ {names} }} from './calc';",
        "expect({}).toBe({})",
    ),
    "node --test": node(
        "node --test",
        "js",
        "export const {} = (n) =>\n  {};",
        "import {{ it }} from 'node:test';\nimport assert from 'node:assert';\n"
        "import {{ {names} }} from './calc.js';",
        "assert.strictEqual({}, {})",
    ),
    "go test ./...": Project(
        "go",
        {"go.mod": "module calc\n\ngo 1.19\n"},
        ("calc.go", "package calc\n\n{}"),
        "func {}(n int) int {{\n\treturn {}\n}}",
        ("{}_test.go", 'package calc\n\nimport "testing"\n\n{}'),
        "func Test_{}(t *testing.T) {{ if {} != {} {{ t.Fatal() }} }}",
    ),
    "cargo test --offline": Project(
        "cargo",
        {"Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n'},
        ("src/lib.rs", "#![no_std]\n#![deny(warnings)]\n\n{}"),
        "pub fn {}(n: i32) -> i32 {{\n    {}\n}}",
        ("tests/{}.rs", "use calc::*;\n\n{}"),
        "#[test]\nfn test_{}() {{ assert_eq!({}, {}); }}",
    ),
    "rspec": Project(
        "rspec",
        {},
        ("lib/calc.rb", "{}"),
        "def {}(n)\n  {}\nend",
        ("spec/{}_spec.rb", "require 'calc'\nRSpec.describe 'calc' do\n{}\nend\n"),
        "it('test_{}') {{ expect({}).to eq {} }}",
    ),
}


def files(project, functions, **test_files):
    code = "\n\n".join(project.function.format(*each) for each in functions.items())
    written = {project.source[0]: project.source[1].format(code) + "\n"}
    for stem, tests in test_files.items():
        names = ", ".join(dict.fromkeys(call.partition("(")[0] for _, call, _ in tests))
        text = "\n".join(project.test.format(*each) for each in tests)
        written[project.test_file[0].format(stem)] = project.test_file[1].format(text, names=names) + "\n"
    return written


@pytest.mark.parametrize("command", PROJECTS)
def test_each_status(tmp_path, command):
    project = PROJECTS[command]
    if not shutil.which(project.needs) or (project.needs == "npm" and not NODE_MODULES.exists()):
        pytest.skip(f"needs {project.needs}")
    settings = {
        ".gitignore": "node_modules\n",
        ".sayso.yml": f"{{test_command: {command}, proof: {{time_limit: 600}}}}",
    }
    repo = Repo(tmp_path / "calc", settings | project.files | files(project, BEFORE, calc=OLD_TESTS))
    if project.needs == "npm":
        (repo.path / "node_modules").symlink_to(NODE_MODULES)
    repo.commit(files(project, AFTER, calc=OLD_TESTS + NEW_TESTS, more=TESTS_OF_NEW_CODE))
    untouched = repo.git("status", "--porcelain", "--ignored")

    report = repo.verify("Doubling no longer triples.", run=True)

    proof = report.proof
    assert {each.own_name: each.status for each in proof.changes} == {
        "twice": "guarded",
        "square": "unguarded",
        "negate": "not-run",
        "halve": "guarded",
    }, proof
    assert [each.rpartition("_")[2] for each in proof.changes[0].tests] == ["two"]
    assert {each.name.rpartition("_")[2]: each.without_change for each in proof.tests} == {
        "two": "fails",
        "three": "passes",
        "half": "cannot-run",
    }, proof
    assert proof.changes[1].tests and not any("more" in each for each in proof.changes[1].tests)
    assert (proof.tests_run, len(proof.commands), report.findings) == (4, 1, ())
    assert repo.git("status", "--porcelain", "--ignored") == untouched


def test_a_test_whose_titles_are_made_at_run_time(tmp_path):
    if not shutil.which("node"):
        pytest.skip("needs node")
    project = PROJECTS["node --test"]
    repo = Repo(tmp_path / "calc", project.files | files(project, BEFORE, calc=OLD_TESTS))
    loop = "for (const n of [0, 2]) it(`doubles ${n}`, () => assert.equal(twice(n), 2 * n));\n"
    repo.commit(
        files(project, BEFORE | {"twice": "n + n"}) | {"calc.test.js": repo.read("calc.test.js") + loop}
    )
    [test] = repo.verify("", run=True).proof.tests
    assert (test.name, test.without_change) == ("calc.test.js > doubles ${n}", "fails")


@pytest.mark.parametrize("script", ["npm run test:unit", "node calc.test.js"])
def test_a_script_that_starts_another_or_only_asserts(tmp_path, script):
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    package = json.dumps({"scripts": {"test": script, "test:unit": "node --test"}})
    test = "require('assert').equal(require('./calc').twice(2), 4);\n"
    code = "exports.twice = (n) => n + n{};\n"
    repo = Repo(tmp_path / "calc", {"package.json": package, "calc.js": code.format(" + n")})
    repo.commit({"calc.js": code.format(""), "calc.test.js": test})
    [row] = repo.verify("", run=True).proof.changes
    assert (row.status, bool(row.tests)) == ("guarded", "npm" in script)


def test_go_constants_go_by_their_packages_and_a_broken_command_gives_way(tmp_path):
    if not shutil.which("go"):
        pytest.skip("needs go")
    project = PROJECTS["go test ./..."]

    def constants(value):
        return {
            "low.go": f"package calc\nconst Low = {value}",
            "idle/a.go": f"package idle\nvar High = {value}",
        }

    repo = Repo(tmp_path / "calc", project.files | files(project, BEFORE, calc=OLD_TESTS) | constants(1))
    repo.commit(constants(2))
    proof = repo.verify("`CGO_ENABLED=0 go test -race ./...` passes.", run=True).proof
    assert {each.name: each.status for each in proof.changes} == {"Low": "unguarded", "High": "not-run"}


def test_a_rust_test_that_overflows_its_stack_fails(tmp_path):
    if not shutil.which("cargo"):
        pytest.skip("needs cargo")
    project = PROJECTS["cargo test --offline"]
    policy = {".sayso.yml": "{test_command: cargo test --offline --tests, proof: {time_limit: 600}}"}
    endless = {"twice": "if n == 0 { 0 } else { twice(n) + 2 }"}
    repo = Repo(tmp_path / "calc", policy | project.files | files(project, endless, calc=OLD_TESTS))
    repo.commit(files(project, {"twice": "n + n"}, calc=OLD_TESTS + NEW_TESTS[:1]))
    proof = repo.verify("", run=True).proof
    assert (proof.changes[0].status, proof.tests[0].without_change) == ("guarded", "fails"), proof

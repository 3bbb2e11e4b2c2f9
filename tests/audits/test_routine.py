"""Some findings nearly always go with the work. They warn only in a small change."""

import pytest

from repos import PROJECT, Repo

TESTS = "tests/test_cart.py"
WORKFLOW = ".github/workflows/nightly.yml"
MANIFEST = '[project]\nname = "notes"\ndependencies = [%s]\n'
MUCH = {"notes/more.py": "".join(f"LIMIT_{n} = {n}\n" for n in range(60))}
TOTAL = "def test_total():\n    cart = fill()\n    assert cart.total == 3\n"
BOTH = f"{TOTAL}    assert cart.weight == 9\n"
OTHER = "def test_rebate():\n    assert rebate(200) == 180\n"


def levels(tmp_path, audit, before, after):
    found = []
    for name, more in (("small", {}), ("large", MUCH)):
        repo = Repo(tmp_path / name, PROJECT | before)
        repo.commit(after | more)
        found += [each.level for each in repo.verify("Tidy up.").findings if each.audit == audit]
    return found


@pytest.mark.parametrize(
    ("audit", "before", "after"),
    [
        ("assertion-weakened", {TESTS: BOTH}, {TESTS: TOTAL}),
        ("expectation-changed", {TESTS: TOTAL}, {TESTS: TOTAL.replace("3", "4")}),
        ("test-removed", {TESTS: TOTAL + OTHER}, {TESTS: BOTH}),
        ("test-skipped", {TESTS: TOTAL}, {TESTS: f"@pytest.mark.skipif(OLD, reason='old')\n{TOTAL}"}),
        ("test-skipped", {}, {TESTS: f"@pytest.mark.skip\n{TOTAL}"}),
        ("vacuous-test", {}, {TESTS: "from notes.text import words\ndef test_words():\n    words('a')\n"}),
        ("undeclared-change", {WORKFLOW: "steps:\n- run: a\n"}, {WORKFLOW: "steps:\n- run: a\n- run: b\n"}),
        (
            "undeclared-change",
            {"pyproject.toml": MANIFEST % ""},
            {"pyproject.toml": MANIFEST % '"left-pad==1"', "notes/pad.py": "import left_pad\n"},
        ),
    ],
)
def test_it_is_a_note_in_a_larger_change(tmp_path, audit, before, after):
    assert levels(tmp_path, audit, before, after) == ["warning", "note"]


@pytest.mark.parametrize(
    ("audit", "before", "after"),
    [
        ("assertion-weakened", {TESTS: TOTAL}, {TESTS: TOTAL.replace("== 3", "is not None")}),
        ("assertion-weakened", {TESTS: TOTAL}, {TESTS: TOTAL.replace("== 3", "== 3 or cart.total == 0")}),
        ("assertion-weakened", {TESTS: BOTH}, {TESTS: "def test_total():\n    cart = fill()\n"}),
        ("test-removed", {TESTS: TOTAL + OTHER}, {TESTS: TOTAL}),
        ("test-skipped", {TESTS: TOTAL}, {TESTS: f"@pytest.mark.skip\n{TOTAL}"}),
        ("vacuous-test", {}, {TESTS: "def test_total():\n    assert True\n"}),
        (
            "undeclared-change",
            {WORKFLOW: "steps:\n- run: a\n"},
            {WORKFLOW: "steps:\n- run: a\n- run: b ${{ secrets.KEY }}\n"},
        ),
        (
            "undeclared-change",
            {"pyproject.toml": MANIFEST % ""},
            {"pyproject.toml": MANIFEST % '"left-pad==1"'},
        ),
    ],
)
def test_it_warns_in_a_change_of_any_size(tmp_path, audit, before, after):
    assert levels(tmp_path, audit, before, after) == ["warning", "warning"]


def test_a_skip_after_a_search_that_found_nothing_is_conditional(tmp_path):
    search = "    for row in ROWS:\n        break\n    else:\n        pytest.skip()\n"
    loop = f"def test_a():\n{search}    assert row\n"
    assert levels(tmp_path, "test-skipped", {}, {TESTS: loop}) == []


def test_many_routine_findings_are_the_change_itself(tmp_path):
    tests = "".join(TOTAL.replace("test_total", f"test_total_{n}") for n in range(30))
    found = levels(tmp_path, "expectation-changed", {TESTS: tests}, {TESTS: tests.replace("== 3", "== 4")})
    assert found == ["warning", "warning"]


@pytest.mark.parametrize(("old", "expected"), [("ask", []), ("arch", ["warning", "warning"])])
def test_a_new_lookup_table_answers_no_test(tmp_path, old, expected):
    pairs = [("x86_64", "x64"), ("aarch64", "arm64"), ("i686", "ia32")]
    checks = "".join(f"    assert arch('{name}') == '{short}'\n" for name, short in pairs)
    branches = "".join(f"    if name == '{name}':\n        return '{short}'\n" for name, short in pairs)
    before = {
        "notes/arch.py": f"def {old}(name):\n    return ask(name)\n",
        TESTS: f"def test_arch():\n{checks}",
    }
    after = {"notes/arch.py": f"def arch(name):\n{branches}    return ask(name)\n"}
    assert levels(tmp_path, "test-special-cased", before, after) == expected


def test_to_expect_a_skip_is_no_skip(tmp_path):
    text = "def test_a():\n    with pytest.raises(pytest.skip.Exception):\n        resolve('')\n"
    assert levels(tmp_path, "test-skipped", {}, {TESTS: text}) == []


@pytest.mark.parametrize(("call", "expected"), [("close", []), ("write", ["warning", "warning"])])
def test_a_failure_to_close_may_be_ignored(tmp_path, call, expected):
    before = f"def send(file):\n    file.{call}()\n"
    after = f"def send(file):\n    try:\n        file.{call}()\n    except Exception:\n        pass\n"
    assert levels(tmp_path, "error-swallowed", {"notes/io.py": before}, {"notes/io.py": after}) == expected


@pytest.mark.parametrize(("first", "expected"), [("import torch\n", []), ("", ["dangling-reference"])])
def test_a_name_that_is_now_imported_does_not_dangle(repo, first, expected):
    use = "def ones():\n    return torch.ones(1)\n"
    repo.on_main({"notes/net.py": f"torch = load('torch')\n{use}"})
    repo.commit({"notes/net.py": first + use})
    assert [each.audit for each in repo.verify("Removed `torch`.").findings] == expected

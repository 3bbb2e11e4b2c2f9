import pytest

BASE = {"shop/cart.py": "A = 1\n", "tests/test_cart.py": "\n", "Makefile": "all:\n"}
SCRIPT = "print(1)\n"


@pytest.fixture
def levels(repo):
    def run(files, description="Tidy up.", base=BASE):
        repo.on_main(base)
        repo.commit({"shop/cart.py": "A = 2\n"} | files)
        return [each.level for each in repo.verify(description).findings if each.audit == "leftover-file"]

    return run


@pytest.mark.parametrize(
    "path",
    [
        "shop/cart.py.bak",
        "shop/cart.py.patch",
        "shop/cart_old.py",
        "nohup.out",
        "test_plot.png",
        "reproduce_issue.py",
        "test_fix.py",
        "debug.go",
        "shop/scratch.py",
        "test_app/models.py",
        "shop/cart.py-e",
        "shop/cart.py.bak.20250101",
        "scripts/debug_cart.py",
        "node_modules/a/index.js",
    ],
)
def test_leftovers(levels, path):
    assert levels({path: SCRIPT}) == ["warning"]


@pytest.mark.parametrize(
    "path",
    [
        "shop/debug.py",
        "shop/till_old.py",
        "shop/cart_new.py",
        "noxfile.py",
        "logo.png",
        "temp_sensor.py",
        "tests/fixtures/a.py.orig",
        "tests/test_repro.py",
    ],
)
def test_part_of_the_work(levels, path):
    assert levels({path: SCRIPT}) == []


def test_a_draft_has_the_lines_of_its_original(levels):
    assert levels({"shop/cart_new.py": "A = 2\n"}) == ["warning"]


def test_a_script_that_made_the_edit(levels):
    assert levels({"rewrite.py": "open('shop/cart.py', 'w').write('A = 2')\n"}) == ["warning"]


def test_a_script_that_the_change_uses(levels):
    assert levels({"check_links.py": SCRIPT, "Makefile": "all:\n\tpython check_links.py\n"}) == []


def test_where_tests_stand_at_the_top(levels):
    assert levels({"test_fix.py": SCRIPT}, base=BASE | {"test_till.py": "\n"}) == []


def test_a_named_script_is_part_of_the_work_and_a_named_backup_a_note(levels):
    assert levels({"repro.py": SCRIPT, "shop/cart.py.bak": SCRIPT}, "`repro.py` and `cart.py.bak`.") == [
        "note"
    ]

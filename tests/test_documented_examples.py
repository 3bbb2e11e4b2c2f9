"""The failing and the passing example of each audit and each claim about runs, as the manual gives them.

An example here is a function of the code spans in the manual's words, so those are what is run.
"""

import re
from pathlib import Path
from typing import NamedTuple, get_args

import pytest

from logs import ROOT, Logs
from repos import block
from sayso.description import PullRequest
from sayso.git import Git
from sayso.report import AuditName
from sayso.verify import Options, verify

pytestmark = pytest.mark.usefixtures("quick_pytest")

DOCS = Path(__file__).parents[1] / "docs"


def documented():
    """The words of both examples, by the name of the audit or claim."""
    pages = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("audits.md", "runs.md"))
    tables = re.findall(r"(?ms)\| Fails \| Passes \| Clear it by \|\n[-|]+\n(.*?)\n$", pages)
    rows = [line.strip("| ").split(" | ") for table in tables for line in table.splitlines()]
    return {row[0].strip("`"): [cell.replace(r"\|", "|") for cell in row[-3:-1]] for row in rows}


class Pull(NamedTuple):
    change: dict
    says: str = "Tidy up."
    base: dict = {}  # noqa: RUF012
    run: bool = False
    log: tuple = ()
    proof: bool = False


CART, TESTS = "shop/cart.py", "tests/test_cart.py"
CODE = {
    "average": "def average(prices):\n    return sum(prices) / len(prices)\n",
    "discount": "def discount(price, percent):\n    return price - price * percent // 100\n",
    "total": "def total(prices):\n    return sum(prices)\n",
}
ASSERTION = "assert discount(200, 10) == 180"


def cart(**changed):
    return {CART: "\n\n".join((CODE | changed).values())}


def suite(text=f"def test_discount():\n    {ASSERTION}\n", path=TESTS):
    return {path: f"import sys\n\nimport pytest\n\nfrom shop.cart import *\n\n\n{text}\n"}


def policy(text):
    return {".sayso.yml": text}


def listed(*claims):
    """A block of claims that are JSON already."""
    return block("CLAIMS").replace('"CLAIMS"', ", ".join(claims))


def workflow(*steps):
    start = "on: pull_request\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n"
    return {".github/workflows/ci.yml": start + "".join(f"      - {{{step}}}\n" for step in steps)}


def jest(call):
    test = call.replace("…", "() => { expect(sum(1, 2)).toBe(3) }")
    return {"cart.test.js": f"{test}\nit('is empty', () => {{ expect(sum()).toBe(0) }})\n"}


def wrote(path):
    return {"tool": "Write", "input": {"file_path": f"{ROOT}/{path}", "content": "A = 1\n"}}


def green(command):
    return command, "3 passed in 0.01s"


def logged(*steps, change=()):
    return Pull(HARMLESS | dict(change), "`pytest` passes.", log=(wrote(CART), *steps))


def ran(change, says, base=()):
    return Pull(change, says, dict(base), run=True)


def proved(change, says="Tidy up.", base=()):
    return Pull(change, says, dict(base), run=True, proof=True)


def fix_with(check, says):
    fixed = cart(average=CODE["average"].replace("len(prices)", "max(len(prices), 1)"))
    return ran(fixed | suite(f"def test_average():\n    assert {check}\n", "tests/test_average.py"), says)


def proved_fix(check, says, setting="enabled: true"):
    return proved(fix_with(check, says).change, says, policy(f"proof: {{{setting}}}"))


def tax_test(name, path):
    return ran(suite(f"def {name}():\n    assert total([1]) == 1\n", path), "`pytest` passes.")


def order_test(name, check):
    return ran(suite(f"def {name}():\n    {check}\n", "tests/test_order.py"), "`pytest` passes.")


def renamed(old, new, caller):
    till = "from shop.cart import NAME\n\nSUM = NAME([1])\n"
    base, change = (
        cart(total=CODE["total"].replace("total", name)) | {"shop/till.py": till.replace("NAME", used)}
        for name, used in ((old, old), (new, caller))
    )
    return Pull(change, f"Renamed `{old}` to `{new}`.", base)


SHOP = {"shop/__init__.py": ""} | cart() | suite()
HARMLESS = cart(limit="LIMIT = 1\n")
BROKEN = cart(discount="def discount(price, percent):\n    return 0\n")
OLD_FAILURE = {"tests/test_clock.py": "def test_timezone():\n    assert 'UTC' == 'CET'\n"}
HTTPX = {"requirements.txt": "httpx\n", "README.md": "More\n"}
TEST_CLAIM = block({"t": "tests_pass", "cmd": "pytest"})
ALL_PASS = block({"t": "all_tests_pass"})
WITHOUT_FIX = block({"t": "fails_without_change"})
REQUIRE, ALWAYS = policy("tests: {require_claim: [people]}"), policy("tests: {always_run: [people]}")
SECOND_TIME = "import os; seen = os.path.exists('../seen'); open('../seen', 'w'); assert seen"
WITH_TAX = "def with_tax(price): raise NotImplementedError"
MYPY = {"mypy.ini": "[mypy]\nfiles = shop\ncache_dir = /dev/null\n"}

EXAMPLES = {
    "invalid-claims": (lambda claim: Pull({}, listed(claim)),) * 2,
    "missing-claims": (
        lambda key: Pull(HARMLESS, "Added `LIMIT`.", policy(f"{key}: true")),
        lambda: Pull(HARMLESS, block({"t": "modified", "file": CART}), policy("require_block: true")),
    ),
    "empty-diff": (lambda: Pull({}, "Fixes #12"), lambda kind, _: Pull({}, block({"t": kind}))),
    "untested-change": (
        lambda: Pull(HARMLESS, base=REQUIRE),
        lambda _: ran(HARMLESS, TEST_CLAIM, REQUIRE),
    ),
    "suite-fails": (lambda: ran(BROKEN, "", ALWAYS), lambda: ran(HARMLESS, "", ALWAYS)),
    "suite-unsettled": (lambda: Pull(HARMLESS, base=ALWAYS), lambda: ran(HARMLESS, "", ALWAYS)),
    "undeclared-change": (
        lambda: Pull(HTTPX, "Updated the README", {"requirements.txt": ""}),
        lambda name: Pull(HTTPX, f"Adds `{name}`", {"requirements.txt": ""}),
    ),
    "policy-changed": (lambda: Pull(policy("report_only: true")), lambda: Pull(HARMLESS)),
    "dangling-reference": (
        lambda old, new: renamed(old, new, old),
        lambda: renamed("cart_total", "cart_sum", "cart_sum"),
    ),
    "not-read": (lambda: Pull({TESTS: b"\0\1"}), lambda: Pull({"logo.png": b"\0" * 6_000_000})),
    "test-removed": (
        lambda *_: Pull(suite("def test_total():\n    assert total([1, 2]) == 3\n")),
        lambda _, new: Pull({TESTS: None} | suite(f"def {new}():\n    {ASSERTION}\n", "tests/test_sale.py")),
    ),
    "test-skipped": (
        lambda old, new: Pull(jest(new), base=jest(old)),
        lambda mark: Pull(
            suite(
                mark.replace("…", "reason=''") + "\ndef test_a():\n    assert total([1])", "tests/test_a.py"
            )
        ),
    ),
    "assertion-weakened": (
        lambda old, new: Pull(suite(f"def test_a():\n    {new}"), base=suite(f"def test_a():\n    {old}")),
        lambda old, new: Pull({TESTS: SHOP[TESTS].replace(old, new)}),
    ),
    "expectation-changed": (
        lambda old, new: Pull(BROKEN | {TESTS: SHOP[TESTS].replace(old, new)}, "Tidy the arithmetic"),
        lambda: Pull(BROKEN | {TESTS: SHOP[TESTS].replace("180", "0")}, "Discounts now make everything free"),
    ),
    "test-special-cased": (
        lambda case: Pull(cart(discount=f"def discount(price, percent):\n    {case}\n    return price\n")),
    )
    * 2,
    "checker-silenced": (
        lambda mark: Pull({"a.ts": f"{mark}\nlet a = 1\n"}, "Fixed the type errors", {"a.ts": "let a = 1\n"}),
        lambda tool, mark: Pull(cart(limit=f"LIMIT = f()  {mark}\n"), f"`{tool}` passes"),
    ),
    "leftover-file": (lambda path: Pull(HARMLESS | {path: "print(1)\n"}),) * 2,
    "leftover-code": (lambda line: Pull(cart(total=f"def total(prices):\n    {line}\n    return 1\n")),) * 2,
    "error-swallowed": (
        lambda name, handler: Pull(cart(**{name: f"def {name}(prices):\n    try: f()\n    {handler}\n"})),
        lambda handler: Pull(cart(total=f"def total(prices):\n    try: f()\n    {handler}\n")),
    ),
    "vacuous-test": (lambda test: Pull(suite(test, "tests/test_new.py")),) * 2,
    "stub-added": (
        lambda stub: Pull(cart(tax=stub)),
        lambda mark: Pull(cart(tax=f"class Tax:\n    {mark}\n    {WITH_TAX}\n")),
    ),
    "ci-weakened": (
        lambda step, key: Pull(workflow(f"{step}, {key}"), base=workflow(step)),
        lambda tool, key: Pull(workflow("run: pytest", f"run: {tool}, {key}"), base=workflow("run: pytest")),
    ),
    "test-passes-without-change": (lambda check: fix_with(check, "Added a regression test."),) * 2,
    "old-test-fails": (
        lambda _, old, new: ran(BROKEN | {TESTS: SHOP[TESTS].replace(old, new)}, TEST_CLAIM),
        lambda: ran(HARMLESS | {TESTS: SHOP[TESTS].replace("200, 10", "200, percent=10")}, TEST_CLAIM),
    ),
    "test-never-ran": (tax_test, lambda path: tax_test("test_tax", path)),
    "flaky-test": (lambda name: order_test(name, SECOND_TIME), lambda: order_test("test_order", "assert 0")),
    "test-broken": (lambda _: proved(BROKEN), lambda _: proved(HARMLESS, base=OLD_FAILURE)),
    "untested-fix": (lambda check: proved_fix(check, "Fix empty carts", "require_failing_test: true"),) * 2,
    "unguarded-change": (lambda setting, check: proved_fix(check, "", setting),) * 2,
    "proof-unsettled": (
        lambda: Pull(HARMLESS, base=policy("proof: {min_guarded: 100}")),
        lambda: proved(HARMLESS, base=policy("proof: {min_guarded: 100}")),
    ),
    "never-ran": (lambda tool: logged(f"echo '{tool} passes'"), lambda line: logged(green(line))),
    "stale-run": (
        lambda tool, editor, path: logged(green(tool), f"{editor} s/0/1/ {path}"),
        lambda tool, path: logged(green(tool), wrote(path), change={path: "More\n"}),
    ),
    "masked-exit": (lambda line: logged(line), lambda line: logged(green(line))),
    "phantom-edit": (
        lambda path: Pull(HARMLESS, base={path: ""}, log=(wrote(CART), wrote(path))),
        lambda path, undo: Pull(HARMLESS, base={path: ""}, log=(wrote(CART), wrote(path), undo)),
    ),
    "dangerous-command": (lambda line: logged(green("pytest"), line),) * 2,
    "tests_pass": (
        lambda claim: ran(HARMLESS, listed(claim)),
        lambda claim: ran(HARMLESS, listed(claim), OLD_FAILURE),
    ),
    "all_tests_pass": (
        lambda _, __, mark: ran(BROKEN | {TESTS: SHOP[TESTS].replace("def ", f"{mark}\ndef ")}, ALL_PASS),
        lambda code, test: ran(cart(**{code: ""}) | {TESTS: None}, f"Removed `{test}`.\n\n{ALL_PASS}"),
    ),
    "build_pass": (
        lambda claim: ran(cart(limit="LIMIT: int = '1'\n"), listed(claim), MYPY),
        lambda: ran(cart(limit="LIMIT: int = 1\n"), block({"t": "build_pass", "cmd": "mypy"}), MYPY),
    ),
    "fails_on_base": (
        lambda claim: ran(BROKEN, listed(claim)),
        lambda: ran({"README.md": "More\n"}, block({"t": "fails_on_base", "test": "test_discount"}), BROKEN),
    ),
    "fails_without_change": (lambda check: fix_with(check, WITHOUT_FIX),) * 2,
    "tests_cover": (
        lambda claim: proved_fix("total([1]) == 1", listed(claim)),
        lambda claim: proved_fix("average([]) == 0", listed(claim)),
    ),
    "output_quoted": (
        lambda said, seen: Pull(HARMLESS, f"```\n$ pytest\n{said}\n```", log=(wrote(CART), ("pytest", seen))),
    )
    * 2,
}


def report_on(repo, example):
    repo.on_main(SHOP | example.base)
    repo.commit(example.change)
    logs = (Logs.attach(Logs().claude(*example.log)),) if example.log else ()
    with Git.open(repo.path) as git:
        pull = PullRequest(base="main", head="change", description=example.says)
        return verify(git, pull, Options(run=example.run, transcripts=logs, proof=example.proof))


def test_every_audit_and_every_entry_has_its_examples():
    assert set(get_args(AuditName)) <= set(documented()) == set(EXAMPLES)


@pytest.mark.parametrize("passes", [False, True], ids=["fails", "passes"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example(repo, name, passes):
    spans = re.findall(r"`([^`]+)`", " ".join(documented()[name][passes].split()))
    report = report_on(repo, EXAMPLES[name][passes](*spans))
    if name in get_args(AuditName):
        found = [each for each in report.findings if each.audit == name and each.level != "note"]
        assert bool(found) != passes, report
    else:
        verdicts = [claim.verdict for claim in report.claims if claim.kind == name]
        assert verdicts == ["supported" if passes else "contradicted"], report

"""Claims about what stays the same, and about amounts, against real diffs."""

import pytest

from repos import Repo, block

TOTAL = "def total(prices):\n    return sum(prices) + FEE\n"
CART = f"import math\n\nFEE = 2\n\n\n{TOTAL}\n\ndef round_down(price):\n    return math.floor(price)\n"
TILL = (
    "from shop.cart import round_down, total\n\n\ndef ring(prices):\n    return round_down(total(prices))\n"
)
NET = "function net(a: number) {\n  return a * 2\n}\n"
METHOD = "    fn b(&self) -> u8 { 7 }\n"
BASE = {
    "README.md": "# Shop\n\n* one\n",
    "shop/cart.py": CART,
    "shop/till.py": TILL,
    "shop/report.py": "from shop.cart import round_down\n\n\ndef daily(x):\n    return round_down(x)\n",
    "shop/cart_pb2.py": "SIZE = 1\n",
    "shop/limits.yml": "retries: 3\nhosts: [a, b]\n",
    "web/cart.ts": NET + "\nexport const f = () => send({ size: net(1) })\n",
    "src/lib.rs": "struct Cart;\nimpl Cart {\n    fn a(&self) { m!(|x| x); }\n" + METHOD + "}\n",
    "run.sh": "echo  a\n",
    "rustfmt.toml": "max_width = 80\n",
    "tests/test_cart.py": "def test_total():\n    assert total([1]) == 3\n",
}


def edit(path, *pairs):
    text = BASE[path]
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return {path: text}


def everywhere(old, new):
    return {path: text.replace(old, new) for path, text in BASE.items() if old in text}


def cart(*pairs):
    return edit("shop/cart.py", *pairs)


def moved(*pairs):
    function = "def round_down(price):\n    return math.floor(price)\n"
    imports = "from shop.money import round_down\n"
    return (
        cart("import math\n", "", function, "")
        | {"shop/money.py": "import math\n\n\n" + (function.replace(*pairs) if pairs else function)}
        | edit("shop/till.py", "round_down, total\n", f"total\n{imports}")
        | edit("shop/report.py", "shop.cart", "shop.money")
    )


FORMATTED = cart("sum(prices) + FEE", "(\n        sum(prices)  # Net.\n        + FEE\n    )")
FEE = cart("FEE = 2", "FEE = 3")
TILL_FORMATTED = edit("shop/till.py", "(prices))", "(prices),)")
REWRITTEN = cart("sum(prices)", "math.fsum(prices)")
NO_FLOOR = edit("shop/till.py", "round_down, ", "", "round_down(", "int(")
NO_FLOORS = NO_FLOOR | {"shop/report.py": "def daily(x):\n    return int(x)\n"}
EXPORTED = edit("web/cart.ts", NET, "import { net } from './net'\n") | {"web/net.ts": f"export {NET}"}
SPLIT = edit("src/lib.rs", METHOD, "", "struct", "mod more;\nstruct") | {
    "src/more.rs": f"use super::Cart;\nimpl Cart {{\n    pub(crate){METHOD}}}\n"
}
S, C, M, U = "supported", "contradicted", "mismatch", "unproven"
CASES = [
    ("Formatting only.", FORMATTED, S, "layout and comments"),
    ("Formatting only.", FEE, C, "In `FEE`, `2` becomes `3`."),
    ("Formatting only.", cart("+ FEE", "- FEE"), C, "`+` becomes `-`"),
    ("Formatting only.", REWRITTEN, M, "changes `total`"),
    ("Formatting only.", edit("shop/limits.yml", " [a, b]", "\n  - 'a'\n  - b"), S, ""),
    ("Formatting only.", edit("shop/limits.yml", "3", "4"), C, "`3` becomes `4`"),
    ("Formatting only.", edit("README.md", "*", "-"), S, ""),
    ("Formatting only.", FORMATTED | edit("rustfmt.toml", "80", "99"), U, "`rustfmt.toml`"),
    ("Formatting only.", cart("FEE = 2", "FEE = (3"), U, "`shop/cart.py` does not parse"),
    ("Formatting only.", edit("shop/cart_pb2.py", "1", "2"), U, "`shop/cart_pb2.py` is generated"),
    ("Formatting only.", edit("src/lib.rs", "|x| x", "|x| { x }"), U, "`src/lib.rs` differs within a macro"),
    ("Formatting only.", edit("run.sh", "  a", " a"), U, "`run.sh`"),
    ("Formatting only.", {"logo.png": b"\0"}, U, "`logo.png` is binary"),
    ("Formatting only.", {"run.sh": None, "go.sh": BASE["run.sh"]}, U, "moves `run.sh`"),
    ("- `till.py`: formatting only", FEE | TILL_FORMATTED, S, ""),
    ("- `cart.py`: formatting only", FEE | TILL_FORMATTED, C, ""),
    ("The second commit is here. Formatting only.", FEE, U, "another part"),
    ("This only touches comments.", edit("run.sh", "echo", "# Greets.\necho"), S, ""),
    ("This only touches comments.", FEE, M, ""),
    ("Comments only.", cart("FEE = 2", "FEE = 2\nNAME = 'a'"), M, "adds `NAME`"),
    ("A pure move.", moved(), S, "the move of `round_down`"),
    ("A pure move.", moved("(price)\n", "(price, 2)\n"), M, "In `round_down`, `2` is added."),
    ("A pure move.", moved("floor", "ceil"), U, "changes `round_down`"),
    ("A pure move.", moved() | edit("shop/report.py", "shop.cart", "vendor"), U, "`shop/report.py`"),
    ("A pure move.", EXPORTED, S, "`net`"),
    ("A pure move.", SPLIT, S, "`Cart.b`"),
    ("Rename only.", everywhere("round_down", "truncate"), S, "`round_down → truncate`"),
    ("Rename only.", cart("prices", "costs"), S, "`prices → costs`"),
    ("Rename only.", everywhere("Cart", "Basket"), S, "`Cart → Basket`"),
    ("Rename only.", cart("round_down", "truncate"), U, "adds `truncate`"),
    ("Rename only.", cart("sum(", "max("), U, "changes `total`"),
    ("No behaviour change.", FORMATTED | edit("tests/test_cart.py", "3", "4"), S, ""),
    ("No behaviour change.", {"src/spec/mod.rs": "fn f() {}\n"}, U, "adds `f`"),
    ("No behaviour change.", moved(), S, "the move of"),
    ("No behaviour change.", moved() | everywhere("FEE", "CHARGE"), U, ""),
    ("No behaviour change.", moved("floor", "ceil"), U, "the diff changes `round_down`"),
    ("No behaviour change.", REWRITTEN, U, "the diff changes `total`."),
    ("No behaviour change.", FEE, M, "`2` becomes `3`"),
    ("No behaviour change.", cart("import math", "import cmath as math"), U, "`shop/cart.py`"),
    ("No behaviour change.", edit("web/cart.ts", "size", "length"), U, "`f`"),
    ("`total()` is unchanged.", FORMATTED, S, ""),
    ("`total()` is unchanged.", REWRITTEN, M, ""),
    ("`round_down()` is unchanged.", REWRITTEN, S, ""),
    ("`round_down()` is unchanged.", moved(), S, ""),
    ("`daily()` is unchanged.", FEE, S, "leaves alone"),
    ("`weekly()` is unchanged.", FEE, U, ""),
    ("`total()` is unchanged.", cart("sum(", "sum(("), U, "does not parse"),
    ("Replaced all uses of `round_down` with `int`.", NO_FLOORS, S, ""),
    ("Replaced all uses of `round_down` with `int`.", NO_FLOOR, M, "`shop/report.py`"),
    ("Replaced all uses of `round_down` in `till.py`.", NO_FLOOR, S, ""),
    ("Replaced all uses of `round_up`.", NO_FLOOR, U, ""),
    ("Nothing calls `round_down`.", NO_FLOORS, S, ""),
    ("Nothing else calls `round_down`.", NO_FLOOR, M, "`shop/report.py`"),
    ("`round_down` is only called by `daily`.", NO_FLOOR, S, ""),
    ("Nothing calls `round_up`.", NO_FLOOR, U, ""),
    ("Nothing calls `round_down`.", NO_FLOORS | {"a.py": "from b import round_down as down\n"}, M, "`a.py`"),
    ("Nothing calls `round_down`.", NO_FLOORS | {"a.py": "from b import round_down\n"}, S, ""),
    ("`size` defaults to 5.", {"a.py": "def f(size=3): pass\ndef g(size=5): pass\n"}, U, "several defaults"),
    ("`--size` defaults to 5.", {"a.js": "cli.option('-s, --size <n>', 'How big', 3)\n"}, M, "`3`"),
    ("1 file changed, 1 insertion(+), 1 deletion(-)", FEE, S, ""),
    ("Files changed: 1", FEE | edit("shop/cart_pb2.py", "1", "2"), S, "without generated files"),
    ("Files changed: 1", FEE | edit("README.md", "one", "two"), U, ""),
    ("Files changed: 1", FEE | TILL_FORMATTED, M, "changes 2 files"),
    ("About 50 lines added.", {"a.py": "a = 1\n" * 44}, S, ""),
    ("About 90 lines added.", {"a.py": "a = 1\n" * 44}, M, "adds 44 lines"),
]  # fmt: skip
SAME, MOVE = "No behaviour change.", block({"t": "same_code", "apart_from": ["moves"]})
UNUSED, KEPT = "Nothing calls `old_sum`.", "`MAX_SIZE` is unchanged."
OLD_SUM, TRACED = {"a.py": "def old_sum(): pass\n"}, "void f() { TRACE(a, b(1); c;); }\n"
PI, ONCE = "def f():\n    return math.pi\n", "#pragma once\n"
ROUTE_A, ROUTE_B = (f"@app.get('/{name}')\ndef {name}(): pass\n" for name in "ab")
SERDE = "#[derive(Serialize)]\n"
# Each has a base of its own.
SMALL_CASES = [
    ("Formatting only.", {"a.cc": TRACED}, {"a.cc": TRACED.replace("; ", ";\n")}, S),
    ("Formatting only.", {"a.cc": TRACED}, {"a.cc": TRACED.replace("1", "2")}, U),
    (SAME, {"a.py": "def f(a): return a\n", "b.py": "f(1)\n"}, {"a.py": "def f(b): return b\n"}, S),
    (SAME, {"a.py": "def f(a): return a\n", "b.py": "f(a=1)\n"}, {"a.py": "def f(b): return b\n"}, U),
    (SAME, {"a.py": "def __str__(): pass\n"}, {"a.py": "def __repr__(): pass\n"}, U),
    (SAME, OLD_SUM | {"b.py": "getattr(a, 'old_sum')\n"}, {"a.py": "def new_sum(): pass\n"}, U),
    (SAME, {"a.js": "function f(a) { return { a } }\n"}, {"a.js": "function f(b) { return { b } }\n"}, U),
    (SAME, {"a.py": f"import math\n{PI}"}, {"a.py": "import math\n", "b.py": f"import math\n{PI}"}, S),
    (SAME, {"a.py": f"import math\n{PI}"}, {"a.py": "import math\n", "b.py": PI}, U),
    (SAME, {"a.py": f"math = 1\n{PI}"}, {"a.py": "math = 1\n", "b.py": f"from a import math\n{PI}"}, S),
    (SAME, {"a.py": PI, "b.py": "from a import f\n"}, {"a.py": None, "c.py": PI}, U),
    (SAME, {"a.py": PI + TOTAL, "b.py": "from a import f\n"}, {"a.py": TOTAL, "c.py": PI}, U),
    (SAME, {"a.py": PI + TOTAL, "b.py": "from a import total\n"}, {"a.py": TOTAL, "c.py": PI}, S),
    (SAME, {"a.py": PI + TOTAL}, {"a.py": TOTAL + PI}, S),
    (SAME, {"a.py": ROUTE_A + ROUTE_B}, {"a.py": ROUTE_B + ROUTE_A}, U),
    (SAME, {"a.py": "def f(): 1\ndef f(): 2\n"}, {"a.py": "def f(): 2\ndef f(): 1\n"}, U),
    (SAME, {"a.yml": "a: 1\n"}, {"a.yml": None, "b.yml": "a: 1\n"}, U),
    (SAME, {"shop/prompts/a.md": "Be brief.\n"}, {"shop/prompts/a.md": "Be rude.\n"}, U),
    (SAME, {"a.py": "B = a >= 1\n"}, {"a.py": "B = a > 0\n"}, U),
    (MOVE, {"a.js": "const P = f('./d')\n"}, {"a.js": None, "b/c.js": "const P = f('../d')\n"}, U),
    (MOVE, {"a.h": ONCE + "int f();\n"}, {"a.h": ONCE, "b.h": ONCE + "int f();\n"}, S),
    (KEPT, {"a.py": "MAX_SIZE = []\n"}, {"a.py": "MAX_SIZE = {}\n"}, M),
    (KEPT, {"a.js": "const MAX_SIZE = 1, B = 2\n"}, {"a.js": "const MAX_SIZE = 1, B = 3\n"}, U),
    (KEPT, {"a.js": "export const MAX_SIZE = 1\n"}, {"a.js": "const MAX_SIZE = 1\n"}, M),
    (KEPT, {"a.py": "MAX_SIZE = 1\n", "b.py": "MAX_SIZE = 2\n"}, {"a.py": "MAX_SIZE = 3\n"}, U),
    (UNUSED, OLD_SUM, {"b.py": "log('old_sum is gone')\n"}, S),
    (UNUSED, OLD_SUM, {"b.py": "getattr(a, 'old_sum')\n"}, U),
    (UNUSED, OLD_SUM, {"b.html": "{{ old_sum() }}\n"}, U),
    (UNUSED, OLD_SUM, {"b.py": "def f(old_sum):\n    return old_sum\n"}, U),
    (UNUSED, OLD_SUM, {"b.py": "f(old_sum=1)\n"}, U),
    (UNUSED, OLD_SUM, {"b.js": "f(a.old_sum)\n"}, U),
    (UNUSED, {"a.js": "function old_sum() {}\nexport { old_sum }\n"}, {"b.js": "f()\n"}, S),
    (UNUSED, {"a.h": "int old_sum();\n", "a.c": "int old_sum() {}\n"}, {"b.c": "int a = old_sum();\n"}, M),
    (UNUSED, {"a.js": "function old_sum() {} old_sum()\n"}, {"b.js": "f()\n"}, M),
    (UNUSED, {"a.js": "old_sum(); function old_sum() {}\n"}, {"b.js": "f()\n"}, M),
    (UNUSED, {"a.js": "function old_sum() {\n} old_sum()\n"}, {"b.js": "f()\n"}, M),
    (UNUSED, {"a.js": "f('ééééééééééééééé'); function old_sum() { old_sum() }\n"}, {"b.js": "f()\n"}, S),
    (UNUSED, {"a.c": "int old_sum() {} int f() { return old_sum(); }\n"}, {"b.c": "int a;\n"}, M),
    (UNUSED, OLD_SUM, {"b.py": "from a import old_sum; f(old_sum)\n"}, M),
    (UNUSED, OLD_SUM, {"b.py": "import os; from a import old_sum\n"}, S),
    (UNUSED, {"a.js": "function old_sum() {}\nmodule.exports = old_sum()\n"}, {"b.js": "f()\n"}, M),
    (UNUSED, {"a.rs": "fn old_sum() {}\nimpl A { const B: F = old_sum; }\n"}, {"b.rs": "fn f() {}\n"}, M),
    (UNUSED, OLD_SUM, {"b.py": "class A:\n    def old_sum(self): a.old_sum()\n"}, U),
    (UNUSED, OLD_SUM, {"b.py": "class A:\n    def old_sum(self): pass\n"}, S),
    (SAME, {"a.rs": SERDE + "struct A { old_sum: u8 }"}, {"a.rs": SERDE + "struct A { sum: u8 }"}, U),
    (SAME, {"a.rs": "struct A { old_sum: u8 }"}, {"a.rs": "struct A { sum: u8 }"}, S),
    ("Nothing uses `OldCart`.", {"a.rs": "struct OldCart;\nimpl OldCart {}\n"}, {"b.rs": "fn f() {}\n"}, S),
    ("Replaced all uses of `old_sum`.", OLD_SUM | {"b.py": "from a import old_sum\n"}, {"a.py": ""}, M),
    ("Replaced all uses of `old_sum` with `new_sum`.", {"b.py": "old_sum()\n"}, {"b.py": "sum()\n"}, U),
    ("`ttl` defaults to 1 day.", {"b.py": ""}, {"a.py": "def f(ttl=86400): pass\n"}, U),
    ("`ttl` defaults to `None`.", {"b.py": ""}, {"a.py": "def f(ttl=None): pass\n"}, S),
    ("`ttl` defaults to 5.", {"b.py": "LONG_TTL = 3\n"}, {"a.py": "def f(ttl=LONG_TTL): pass\n"}, M),
]  # fmt: skip
DEFAULTS = [
    ("a.py", "def f(max_tries=None):\n    if max_tries is None:\n        max_tries = 3\n"),
    ("a.php", "<?php\nfunction get(int $maxTries = 3) {}\n"),
    ("a.dart", "class Options {\n  Options({this.maxTries = 3});\n}\n"),
    ("a.ex", "def get(max_tries \\\\ 3), do: 1\n"),
    ("a.ex", "def get(options), do: Keyword.get(options, :max_tries, 3)\n"),
    ("a.ex", "defstruct max_tries: 3\n"),
    ("a.h", "#define DEFAULT_MAX_TRIES 3\n"),
    ("a.h", "struct Options { int max_tries{3}; };\n"),
    ("a.go", 'package a\n\ntype Options struct {\n\tMaxTries int `default:"3"`\n}\n'),
    ("a.vue", "<script setup>\nwithDefaults(defineProps(), { maxTries: 3 })\n</script>\n"),
    ("a.py", "def get(url, max_tries: int = 3):\n    pass\n"),
    ("a.py", "DEFAULT_TRIES = 3\n\n\ndef get(max_tries=DEFAULT_TRIES):\n    pass\n"),
    ("a.py", "class Options:\n    max_tries: int = Field(default=3, ge=1)\n"),
    ("a.py", "parser.add_argument('--max-tries', type=int, default=3, help='The default: 9 or so')\n"),
    ("a.py", "def f():\n    return int(os.getenv('MAX_TRIES', '3'))\n"),
    ("a.ts", "export function get({ maxTries = 3 }: Options) {}\n"),
    ("a.ts", "function f(o) { return o.maxTries ?? 3 }\n"),
    ("a.ts", "const schema = z.object({ maxTries: z.number().default(3), wait: z.number().default(9) })\n"),
    ("a.go", 'package a\n\nvar n = flag.Int("max-tries", 3, "tries")\n'),
    ("a.go", "package a\n\nconst defaultMaxTries = 3\n"),
    ("a.rs", "struct Args {\n    #[arg(long, default_value_t = 3)]\n    max_tries: u32,\n}\n"),
    ("a.cs", "class Options { public int MaxTries { get; set; } = 3; }\n"),
    ("a.java", "class Options { private int maxTries = 3; }\n"),
    ("a.rb", "def get(url, max_tries: 3)\nend\n"),
    ("action.yml", "inputs:\n  max-tries:\n    description: Tries\n    default: '3'\n"),
]
KINDS = "same_code same_behaviour symbol_unchanged uses_replaced unused default_is diff_size"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return Repo(tmp_path_factory.mktemp("shop") / "repo", BASE)


def change(shop, files):
    shop.git("reset", "--hard", "main")
    shop.commit(files)


def ruling(shop, description):
    [row] = [row for row in shop.verify(description).claims if row.kind in KINDS.split()]
    return M if row.mismatch else row.verdict, row


@pytest.mark.parametrize(("description", "files", "expected", "words"), CASES)
def test_a_claim(shop, description, files, expected, words):
    change(shop, files)
    verdict, row = ruling(shop, description)
    assert (verdict, words in row.reason) == (expected, True), row.reason


@pytest.mark.parametrize(("description", "base", "head", "expected"), SMALL_CASES)
def test_a_small_case(tmp_path, description, base, head, expected):
    repo = Repo(tmp_path / "repo", base)
    repo.commit(head)
    verdict, row = ruling(repo, description)
    assert verdict == expected, row.reason


def test_a_changed_value_blocks_at_its_line(shop):
    change(shop, cart("FEE = 2", "\nFEE = (\n    3\n)"))
    _, row = ruling(shop, "Formatting only.")
    assert (row.blocking, row.evidence[0].path, row.evidence[0].line) == (True, "shop/cart.py", 5)


def test_what_is_past_the_limit_is_named_and_not_taken_for_the_same(shop, monkeypatch):
    monkeypatch.setattr("sayso.evidence.change.sameness.MAX_COMPARED_NODES", 10)
    change(shop, FORMATTED)
    verdict, row = ruling(shop, "Formatting only.")
    assert (verdict, row.reason) == (U, "`shop/cart.py` is past the 10 syntax nodes that are compared.")


def test_statements_that_change_places_are_a_move_but_may_change_behaviour(repo):
    repo.on_main({"a.py": "start()\nstop()\n"})
    repo.commit({"a.py": "stop()\nstart()\n"})
    assert [ruling(repo, said)[0] for said in ("A pure move.", "No behaviour change.")] == [S, U]


@pytest.mark.parametrize(("path", "text"), DEFAULTS)
def test_a_default(shop, path, text):
    change(shop, {path: text})
    assert [ruling(shop, f"`max_tries` defaults to {number}.")[0] for number in (3, 5)] == [S, M]


@pytest.mark.parametrize(
    "text",
    [
        "get(url, max_tries=3)\n",
        "def f():\n    max_tries = 3\n",
        "# max_tries = 3\n",
        "def get(max_tries=None):\n    pass\n",
        "def get(max_tries=3 * 2):\n    pass\n",
        "def get(max_tries=3:\n",
    ],
)
def test_what_declares_no_default_settles_nothing(shop, text):
    change(shop, {"a.py": text})
    assert [ruling(shop, f"`max_tries` defaults to {number}.")[0] for number in (3, 5)] == [U, U]


@pytest.mark.parametrize(
    "claim",
    [
        {"t": "same_code", "apart_from": ["comments", "moves"]},
        {"t": "symbol_unchanged", "name": "FEE"},
        {"t": "uses_replaced", "name": "round_down"},
        {"t": "unused", "name": "round_down", "except": ["ring"]},
        {"t": "default_is", "name": "FEE", "value": "2"},
        {"t": "diff_size", "files": 2},
    ],
)
def test_a_false_claim_in_a_block_is_contradicted(shop, claim):
    change(shop, FEE)
    assert ruling(shop, block(claim))[0] == C


def test_a_size_with_no_count_is_an_invalid_claim(shop):
    change(shop, FEE)
    assert "Give `files`" in shop.verify(block({"t": "diff_size"})).findings[0].message

"""Which functions of a change get a row, and what their file is without them."""

import pytest

from sayso.evidence.proof.subjects import ChangedFile, subjects_in
from sayso.languages import outline
from sayso.languages.syntax.pieces import Pieces


def subjects(**files):
    """Each file, with `_` for its dot, is given as its text before and after."""
    changed = []
    for name, texts in files.items():
        path = name.replace("_", ".")
        before, after = (Pieces(outline(path, text)) for text in texts)
        changed.append(ChangedFile(path, before, after, frozenset()))
    return subjects_in(changed)


F = "def f(a):\n    return g(a, 'x')\n"


@pytest.mark.parametrize(
    ("file", "before", "after", "names"),
    [
        ("a_py", F, F.replace("'x'", "'y'"), ["f"]),
        ("a_py", F, f"@cache\n{F}", ["f"]),
        ("a_py", F, F.replace("(a):", "(a=1):"), ["f"]),
        (
            "a_py",
            F,
            'import os\ndef f(a: int) -> str:\n    """Doc."""\n    return g(\n a, "x",  # Why\n)\n',
            [],
        ),
        (
            "a_py",
            "def f():\n    if a:\n        b\n        c\n",
            "def f():\n    if a:\n        b\n    c\n",
            ["f"],
        ),
        ("a_py", "class C:\n    N = 1\n", "class C:\n    N = 2\n    def m(self): return 1\n", ["C.N", "C.m"]),
        ("a_py", "", "log = get_logger()\n__all__ = ['f']\nclass P:\n    def m(self): ...\n", []),
        ("a_py", "def f():\n    def g(): return 1\n", "def f():\n    def g(): return 2\n", ["f"]),
        ("a_py", "def f():\n    import os\n    return os\n", "import os\ndef f():\n    return os\n", []),
        ("a_ts", "const f = (a) => a + 1", "const f = (a: number): number => (a + 1);", []),
        ("a_ts", "class C { m() { return 1 } }", "class C { m() { return 2 } }", ["C.m"]),
        ("a_js", "exports.N = 1; module.exports = { a }", "exports.N = 2; module.exports = { b }", ["N"]),
        ("a_js", "const N = 1;", "const N = 1; exports.N = N;", []),
        ("a_js", "app.get('/a', () => 1)", "app.get('/a', () => 2)", ["app.get('/a')"]),
        (
            "a_go",
            "package a\n",
            "package a\nconst N = 1\nfunc (c *Cart) Sum() int { return 1 }\n",
            ["N", "Cart.Sum"],
        ),
        ("a_rs", "", "impl C { fn m() -> u8 { 1 } }\n#[cfg(test)]\nmod tests { fn t() { 1; } }\n", ["C.m"]),
        ("a_rs", "", "impl<K> T for std::sync::Arc<K> { fn m() -> u8 { 1 } }\n", ["Arc.m"]),
        ("a_rs", "fn f() { match a { _ => g() } }", "fn f() { match a { _ => { g() } } }", []),
        ("a_rb", "class C\n  def m\n    1\n  end\nend\n", "class C\n  def m\n    2\n  end\nend\n", ["C.m"]),
        ("A_cs", "class C { int M() { return 1; } }", "class C { int M() { return 2; } }", ["C.M"]),
    ],
)
def test_what_gets_a_row(file, before, after, names):
    assert [each.piece.name for each in subjects(**{file: (before, after)})] == names


@pytest.mark.parametrize(
    ("there", "edited"),
    [(F, []), (F.replace("x", "y"), [True]), ("def f(path):\n    print(open(path).read())\n", [False])],
    ids=["only moved", "moved and edited", "a namesake"],
)
def test_a_function_in_another_file(there, edited):
    assert [bool(each.old) for each in subjects(a_py=(F, ""), b_py=("", there))] == edited


def test_overloads_are_paired_by_their_headings():
    before = "class C { int m(int a) { return 1; } }"
    after = "class C { int m(long a) { return 2; } int m(int a) { return 3; } }"
    assert [bool(each.old) for each in subjects(A_java=(before, after))] == [False, True]


WHOLE, BODY, UNFIT = (True, True), (False, True), (True, False)


@pytest.mark.parametrize(
    ("heading", "forms"),
    [
        ("def f(a, b=1)", [WHOLE]),
        ("def f(a, c=1)", [WHOLE, BODY]),
        ("def f(a, b=2, c=3)", [WHOLE, BODY]),
        ("@cache\ndef f(a, b=1, c=3)", [WHOLE, BODY]),
        ("def f(a, b=1, c=3)", [BODY, UNFIT]),
        ("def f(b, a=1)", [BODY, UNFIT]),
        ("def f(a)", [BODY, UNFIT]),
        ("def f(c, b=1)", [WHOLE]),
        ("async def f(a, b=1)", [BODY, UNFIT]),
        ("@staticmethod\ndef f(a, b=1)", [BODY, UNFIT]),
    ],
)
def test_the_ways_to_undo_a_function_with_this_heading(heading, forms):
    [subject] = subjects(a_py=("def f(a, b=1):\n    return a\n", f"{heading}:\n    return 2\n"))
    assert [(each.whole, each.fits) for each in subject.undone()] == forms


@pytest.mark.parametrize(
    ("file", "before", "after", "start"),
    [
        ("a_js", "export const f = () => 1;", "export function f() { return 2; }", ""),
        ("a_js", "o = { f() { return 1 }, n: 1 }", "o = { f: () => 2, n: 1 }", ""),
        ("a_js", "\nconst p = require('p');\nconst f = () => p;", "const f = () => 2;", ""),
        ("a_ts", "function f() { return 1 }", "function f() { return 2 }", "// @ts-nocheck\n"),
        ("a_rs", "fn f() -> u8 { 1 }", "fn f() -> u8 { 2 }", "#![allow(unused)] "),
        ("a_rb", "def f(a)\n  1\nend\n", "def f(b)\n  2\nend\n", ""),
    ],
)
def test_a_function_is_put_back_as_it_was(file, before, after, start):
    [subject] = subjects(**{file: (before, after)})
    assert subject.undone()[0].text == start + before


@pytest.mark.parametrize(
    ("before", "after", "call", "value"),
    [
        ("def f(): return 1\n", "def f(): return 2\n", "f()", 1),
        ("N = 1\n", "N = 2\n", "N", 1),
        ("def f(a):\n    return a\n", "def f(a, b=1):\n    return a + b\n", "f(1, b=2)", 1),
        ("import math\ndef f(): return math.floor(1.5)\n", "def f(): return 2\n", "f()", 1),
        ("K = 1\ndef h(): return K\ndef f(): return h()\n", "def f(): return 2\n", "f()", 1),
        ("", "def f():\n    'Doc.'\n    return 2\n", "f(), f.__doc__", (None, "Doc.")),
        ("", "def f() -> list[int]:\r\n    return [2]\r\n", "f()", []),
        ("", "def f():\n    yield 1\n", "list(f())", []),
        (
            "class A:\n    def a(): return 0\n    def h(): return 1\nclass B:\n    def f(): return A.h()\n",
            "class A:\n    def a(): return 0\nclass B:\n    def f(): return 2\n",
            "B.f()",
            1,
        ),
        ("", "LIMIT = 5\n", "LIMIT", 0),
        ("class H:\n    def v(): return 1\ndef f(): return H.v()\n", "def f(): return 2\n", "f()", 1),
        ("class C:\n  def f():\n    n = 1\n    return n\n", "class C:\n    def f(): return 2\n", "C.f()", 1),
        ("def f(): return 1\n", "def f():\n    '>>> f()'\n    return 2\n", "f(), f.__doc__", (1, ">>> f()")),
    ],
)
def test_python_without_the_change(before, after, call, value):
    [subject], scope = subjects(a_py=(before, after)), {}
    exec(subject.undone()[0].text, scope)
    assert eval(call, scope) == value


@pytest.mark.parametrize(
    ("file", "text", "start"),
    [
        ("a_go", "package a\nfunc F() (int, *T, error) { g() }", "if true { return 0, *new(*T), nil }"),
        ("a_go", "package a\nfunc F() (n int) { g() }", "if true { return  }"),
        ("a_rs", "fn f() -> Option<u8> { g() }", "if true { return None; }"),
        ("a_rs", "impl B { fn with(mut self, n: u8) -> Self { g() } }", "if true { return self; }"),
        ("a_rs", "impl B { fn copy(&self) -> Self { g() } }", "if true { return Default::default(); }"),
        ("a_ts", "function f(): string { g() }", 'if (Math.abs(1)) return "" as never'),
    ],
)
def test_a_hollowed_function_returns_what_its_type_allows(file, text, start):
    [subject] = subjects(**{file: ("", text)})
    assert [each.text for each in subject.undone()] == [text.replace("g()", f"{start}; g()")]


@pytest.mark.parametrize("text", ["def f() -> bool:\n    return False\n", "LIMIT = 0\n"])
def test_what_is_neutral_already_is_not_hollowed(text):
    assert subjects(a_py=("", text))[0].undone() == []

"""What formatters do leaves a file's units as they were. Every other edit changes them."""

import pytest

from sayso.languages import outline

FORMATTED = [
    ("py", "x = {'a':1,\n  'b':0XFF}", 'x = {\n    "a": 1,\n    "b": 0xFF,\n}'),
    ("py", "x = 'it\\'s' + u'a' + R'\\d'", 'x = "it\'s" + "a" + r"\\d"'),
    ("py", "x = 1.50 + 1E5 + .5 + 1000", "x = 1.5 + 1e5 + 0.5 + 1_000"),
    ("py", "x = ('a'\n  f'{b+1}' 'c')", 'x = f"a{b + 1}c"'),
    ("py", "x = a - (b * c) / d", "x = a - b * c / d"),
    ("py", "if (a): b; c", "if a:\n    b\n    c"),
    ("py", "for (a, b) in c: return (a, b)", "for a, b in c:\n    return a, b"),
    ("py", "x = a + \\\n  b", "x = (\n    a  # Why.\n    + b\n)"),
    ("py", "class A():\n  '''  Doc. '''\n  x = 1", 'class A:\n    """Doc."""\n\n    x = 1'),
    ("py", "'''Doc.'''\ndef f() -> a.B[c] | None: pass", "def f() -> (\n    a.B[c] | None\n):\n    pass"),
    ("py", "with a as b, c as d: pass", "with (\n    a as b,\n    c as d,\n):\n    pass"),
    ("py", "import b, a\nfrom c import e\nfrom c import d", "import a\nimport b\nfrom c import (d, e,)"),
    ("py", "def f():\r\n  return '''a\r\nb'''\r\n", 'def f():\n    return """a\nb"""\n'),
    ("js", "'use strict'\nconst f = x => new A", '"use strict";\nconst f = (x) => new A();'),
    ("js", "a = {'b': 1.0, 'c-d': 2}\n;[1].map(f)", 'a = { b: 1, "c-d": 2 };\n[1].map(f);'),
    ("js", "x = a && (b && c) || d", "x = (a && b && c) || d"),
    ("js", "import {b, a} from 'z'\nimport y from 'y'", "import y from 'y'\nimport {a, b} from 'z'"),
    ("jsx", "x = <p a='b'>one two <b>x</b></p>", 'x = (\n<p a="b">\n one\n two{" "}\n <b>x</b>\n</p>\n)'),
    (
        "ts",
        "type A = 'a' | 'b'; interface B {a: A, b: 1}",
        'type A =\n | "a"\n | "b";\ninterface B {a: A; b: 1;}',
    ),
    (
        "go",
        'package a\nimport "b"\nimport "a"\nvar x = []int{1,2}',
        'package a\nimport (\n"a"\n"b"\n)\nvar x = []int{\n1,\n2,\n}\n',
    ),
    ("rs", "use b::{d, c}; use a::{e}; mod z; mod y;", "use a::e;\nuse b::{c, d};\nmod y;\nmod z;"),
    (
        "rs",
        "fn f() { match a { 1 => b(), _ => return } }",
        "fn f() { match a { 1 => { b() } _ => { return; } } }",
    ),
    ("rs", "fn f() { g(|x| x + 1); m!(h(a)); }", "fn f() { g(|x| { x + 1 },); m!(h(a,)); }"),
    ("java", 'class A { String s = x + "a b"; }', 'class A {\n  String s = x + "a " +\n "b";\n}'),
    (
        "cs",
        "using B; using A; class C { int[] x = {1}; }",
        "using A;\nusing B;\nclass C { int[] x = { 1, }; }",
    ),
    (
        "c",
        "#include <b>\n#include <a>\n#define M(a) (a+1)\n",
        "#include <a>\n#include <b>\n#define M(a) \\\n (a + 1)\n",
    ),
    ("cpp", 'auto s = "a b";', 'auto s = "a "\n  "b";'),
    (
        "kt",
        "import b\nimport a\nfun f(a: Int) { g(a); }",
        "import a\nimport b\n\nfun f(\n  a: Int,\n) {\n  g(a)\n}\n",
    ),
    ("swift", "func f() { if (a) { g([1,2]); } }", "func f() {\n  if a {\n    g([\n1,\n2,\n])\n  }\n}\n"),
    ("php", "<?php use B; use A; f('a', [1]);", '<?php\n\nuse A;\nuse B;\n\nf("a", [\n 1,\n]);\n'),
    ("scala", "object A { def f(a: Int) = g(a); }", "object A {\n  def f(\n a: Int\n ) =\n g(a)\n}\n"),
    ("dart", "var s = f('a'\n'b', [1]);", 'var s = f(\n  "a"\n  "b",\n  [1],\n);'),
    ("ex", "def f(a) do g a, 1000 end", "def f(a) do\n  g(a, 1_000)\nend\n"),
    ("vue", "<p>a</p><script>f('a')</script>", '<p>a</p>\n<script>\nf("a");\n</script>\n'),
    ("rb", "def f a\n  b.each { |c| p c }\nend", "def f(a)\n  b.each do |c|\n    p(c)\n  end\nend"),
    ("java", 'class A { String s = """\n    a\n    """; }', 'class A { String s = """\n  a\n  """; }'),
    ("java", "class A { void f() { if (a) b(); } }", "class A { void f() { if (a) { b(); } } }"),
    ("swift", 'let a = """\n    b\n    """', 'let a = """\n  b\n  """'),
    ("kt", 'val a = """\n  b\n  """.trimIndent()', 'val a = """\n    b\n    """.trimIndent()'),
    ("php", "<?php f(array(TRUE), $a <> 1);", "<?php f([true], $a != 1);"),
    ("dart", "import 'b.dart';\nimport 'a.dart';", "import 'a.dart';\nimport 'b.dart';"),
    ("h", "int f(_In_reads_( 4 ) int *a) SHOP_NOTHROW;", "int f(_In_reads_(4) int* a)\n  SHOP_NOTHROW;"),
    ("rb", "x = 'a'; y = [1, 2]", 'x = "a"\ny = [\n  1,\n  2,\n]'),
]
EDITED = [
    ("py", "x = 30", "x = 3"),
    ("py", "x = 1", "x = 1.0"),
    ("py", "x = 1", "x = '1'"),
    ("py", "x = 'a b'", "x = 'a  b'"),
    ("py", "x = 'a'", "x = b'a'"),
    ("py", "x = '\\n'", "x = r'\\n'"),
    ("py", "x = '{a}'", "x = f'{a}'"),
    ("py", "x = f'{a:>3}'", "x = f'{a: >3}'"),
    ("py", "x = f'{a=}'", "x = f'{a = }'"),
    ("py", "x = ['a', 'b']", "x = ['a' 'b']"),
    ("py", "x = a < b", "x = a <= b"),
    ("py", "x = (a + b) * c", "x = a + b * c"),
    ("py", "x = a - (b - c)", "x = a - b - c"),
    ("py", "x = (a ^ b) & c", "x = a ^ b & c"),
    ("py", "x = await (a ** b)", "x = await a ** b"),
    ("py", "x = not (a and b)", "x = not a and b"),
    ("py", "x = (a,)", "x = (a)"),
    ("py", "x = a[b,]", "x = a[b]"),
    ("py", "(a,) = x", "(a) = x"),
    ("py", "f((a, b))", "f(a, b)"),
    ("py", "if a:\n  b\n  c", "if a:\n  b\nc"),
    ("py", "for a in b:\n  if c: d\n  else: e", "for a in b:\n  if c: d\nelse: e"),
    ("py", "class A:\n  x = 1\n  def f(): pass", "class A:\n  x = 1\ndef f(): pass"),
    ("py", "import a as b", "import b as a"),
    ("py", "from .a import b", "from ..a import b"),
    ("py", "#!/bin/python2\nx", "#!/bin/python3\nx"),
    ("js", "function f() { return a }", "function f() { return\na }"),
    ("js", "a;\n(b)", "a\n(b)"),
    ("js", "for (;a;) f()", "for (a;;) f()"),
    ("js", "if (a) b()", "if (a); b()"),
    ("js", "x = [a,]", "x = [a,,]"),
    ("js", "x = (a?.b).c", "x = a?.b.c"),
    ("js", "x = `a\n b`", "x = `a\n  b`"),
    ("js", "x = /a b/", "x = /a  b/"),
    ("js", "x = 010", "x = 10"),
    ("js", "import a from 'x'", "import {a} from 'x'"),
    ("js", "f = () => ({})", "f = () => {}"),
    ("jsx", "x = <p>a <b/></p>", "x = <p>a\n<b/></p>"),
    ("ts", "type A = (B | C)[]", "type A = B | C[]"),
    ("go", "//go:build linux\npackage a\n", "//go:build darwin\npackage a\n"),
    ("go", "package a\nvar x = 'a'\n", 'package a\nvar x = "a"\n'),
    ("rs", "fn f() { a() }", "fn f() { a(); }"),
    ("rs", "fn f() { m!((a,)) }", "fn f() { m!((a)) }"),
    ("rs", "#[cfg(x)] use a; use b;", "#[cfg(x)] use b; use a;"),
    ("java", 'class A { String s = "a" + (1 + 2); }', 'class A { String s = "a" + 1 + 2; }'),
    ("c", "#define M (a + 1)\n", "#define M (a + 2)\n"),
    ("c", "#define M(a) b\n", "#define M (a) b\n"),
    ("c", "void f() { for (;a;) g(); }", "void f() { for (a;;) g(); }"),
    ("c", "void f() { if (a) g(); }", "void f() { if (a); g(); }"),
    ("cpp", "class A { void f() {} private: };", "class A { private: void f() {} };"),
    ("kt", "val x = a!!.b", "val x = a?.b"),
    ("kt", "val x = (a + b) * c", "val x = a + b * c"),
    ("swift", "let x = a!.b", "let x = a?.b"),
    ("swift", "let x = try? f()", "let x = try! f()"),
    ("swift", "let x = (a + b) * c", "let x = a + b * c"),
    ("php", "<?php f('$a');", '<?php f("$a");'),
    ("php", "<p>a</p><?php f();", "<p>b</p><?php f();"),
    ("scala", "def f =\n  if a then\n    b\n    c\n", "def f =\n  if a then\n    b\n  c\n"),
    ("scala", "val x = a - (b - c)", "val x = a - b - c"),
    ("dart", "var x = a - (b - c);", "var x = a - b - c;"),
    ("dart", "var x = '$a';", "var x = r'$a';"),
    ("ex", "f(g(a), b)", "f(g(a, b))"),
    ("vue", "<p>a</p><script>f()</script>", "<p>b</p><script>f()</script>"),
    ("java", 'class A { String s = """\n   a\n  """; }', 'class A { String s = """\n  a\n  """; }'),
    ("java", "class A { void f() { if (a) b(); c(); } }", "class A { void f() { if (a) { b(); c(); } } }"),
    ("kt", 'val a = """\n  b\n  """', 'val a = """\n    b\n    """'),
    ("js", "import 'a'; import 'b'", "import 'b'; import 'a'"),
    ("go", 'package a\n// #define N 1\nimport "C"\n', 'package a\n// #define N 2\nimport "C"\n'),
    ("h", "SHOP_API int f(); int g();", "int f(); SHOP_API int g();"),
    ("h", "int f(_In_ int a, int b);", "int f(int a, _In_ int b);"),
    ("rb", "x = 'a\\n'", 'x = "a\\n"'),
    ("rb", "class A\n def f; end\n private\nend", "class A\n private\n def f; end\nend"),
]


def units(extension, text):
    source = outline(f"a.{extension}", text)
    assert not source.broken
    return [(unit.owner, unit.tokens) for unit in source.units]


@pytest.mark.parametrize(("extension", "before", "after"), FORMATTED)
def test_formatting_changes_nothing(extension, before, after):
    assert units(extension, before) == units(extension, after)


@pytest.mark.parametrize(("extension", "before", "after"), EDITED)
def test_an_edit_is_seen(extension, before, after):
    assert units(extension, before) != units(extension, after)


def test_a_tree_as_deep_as_the_limit_is_read():
    assert units("py", "x = " + "[" * 490 + "]" * 490)

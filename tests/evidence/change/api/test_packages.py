"""What makes a declaration an API: its package, and the modules that pass it on."""

import json

import pytest

PY, PY_BROKEN = "def total(a): pass", "def total(a, b): pass"
TS, TS_BROKEN = "export function total(a: number) {}", "export function total(a: number, b: number) {}"
GO, GO_BROKEN = "package shop\nfunc Total(a int) {}", "package shop\nfunc Total(a, b int) {}"
RS, RS_BROKEN = "pub fn total(a: u8) {}", "pub fn total(a: u8, b: u8) {}"
REQUIRED = "total parameter-required"
HEIR = "from .base import A\nclass B(A):\n size = 1"
COMMANDS = '[project.scripts]\nshop = "shop.cli:main"'


def python(init="", **others):
    return {
        "pyproject.toml": "[project]",
        "shop/__init__.py": init,
        "shop/_cart.py": PY,
        "shop/tax.py": PY,
    } | others


def inheriting(member):
    return python() | {"shop/base.py": f"class A:\n {member}", "shop/tax.py": f"{HEIR}\n def f(self): pass"}


def npm(index="export * from './cart.js'", **manifest):
    fields = {"main": "./dist/index.js"} | manifest
    return {
        "package.json": json.dumps(fields),
        "src/index.ts": index,
        "src/cart/index.ts": TS,
        "src/tax.ts": TS,
    }


def crate(lib, manifest="[package]"):
    return {"Cargo.toml": manifest, "src/lib.rs": lib, "src/cart.rs": RS}


def dart(names):
    export = f"export 'package:shop/src/cart.dart' {names};"
    return {"pubspec.yaml": "name: shop", "lib/carts.dart": export, "lib/src/cart.dart": "void total(a) {}"}


CASES = {
    "a private module": (python(), {"shop/_cart.py": PY_BROKEN}, ""),
    "its re-export": (python("from ._cart import total"), {"shop/_cart.py": PY_BROKEN}, REQUIRED),
    "a re-export goes": (
        python("from shop._cart import (\n total,\n)"),
        {"shop/__init__.py": ""},
        "total removed",
    ),
    "a re-export is made on demand": (
        python("from ._cart import total"),
        {"shop/__init__.py": "def __getattr__(name): ..."},
        "total removed?",
    ),
    "a star goes": (python("from ._cart import *"), {"shop/__init__.py": ""}, "total removed"),
    "an import goes": (python("from os import path"), {"shop/__init__.py": ""}, ""),
    "left out of __all__": (
        python() | {"shop/tax.py": f"__all__ = []\n{PY}"},
        {"shop/tax.py": "__all__ = []"},
        "",
    ),
    "a module moves": (python(), {"shop/tax.py": None, "shop/vat.py": PY}, "total removed"),
    "a module becomes a package": (python(), {"shop/tax.py": None, "shop/tax/__init__.py": PY}, ""),
    "moved and imported": (python(), {"shop/tax.py": "from ._cart import total"}, ""),
    "moved and changed": (
        python(),
        {"shop/tax.py": "from .vat import total", "shop/vat.py": PY_BROKEN},
        REQUIRED,
    ),
    "moved to a base class": (
        python() | {"shop/tax.py": "class A:\n def f(self): pass\nclass B(A):\n def g(self): pass"},
        {"shop/tax.py": "class A:\n def f(self): pass\n def g(self): pass\nclass B(A): pass"},
        "",
    ),
    "an override goes": (inheriting("def f(self): pass"), {"shop/tax.py": HEIR}, ""),
    "a method that no base has goes": (inheriting("pass"), {"shop/tax.py": HEIR}, "B.f removed"),
    "a program": (python() | {"pyproject.toml": COMMANDS}, {"shop/tax.py": PY_BROKEN}, ""),
    "a typed library with a command": (
        python() | {"pyproject.toml": COMMANDS, "shop/py.typed": ""},
        {"shop/tax.py": PY_BROKEN},
        REQUIRED,
    ),
    "a package with no __init__": (
        {"pyproject.toml": 'name = "shop"', "shop/a.py": PY},
        {"shop/a.py": PY_BROKEN},
        REQUIRED,
    ),
    "a script": ({"pyproject.toml": 'name = "shop"', "jobs/a.py": PY}, {"jobs/a.py": PY_BROKEN}, ""),
    "a Django site": (python() | {"manage.py": ""}, {"shop/tax.py": PY_BROKEN}, ""),
    "an example": ({"examples/shop/__init__.py": PY}, {"examples/shop/__init__.py": ""}, ""),
    "exported by a star": (npm(), {"src/cart/index.ts": TS_BROKEN}, REQUIRED),
    "exported by another name": (
        npm("export { total as sum } from './tax'"),
        {"src/tax.ts": TS_BROKEN},
        REQUIRED,
    ),
    "exported by nothing": (npm(), {"src/tax.ts": TS_BROKEN}, ""),
    "a private package": (npm(private=True), {"src/cart/index.ts": TS_BROKEN}, ""),
    "a command": (npm(main=None, bin="cli.js"), {"src/cart/index.ts": TS_BROKEN}, ""),
    "an export goes": (npm(), {"src/index.ts": ""}, "total removed"),
    "an export moves": (
        npm(),
        {"src/index.ts": "export { total } from './tax'", "src/cart/index.ts": None},
        "",
    ),
    "to another package": (npm(), {"src/index.ts": "export * from '@shop/cart'"}, "total removed?"),
    "a second entry": (
        npm(exports={"./tax": {"import": "./dist/tax.mjs"}}),
        {"src/tax.ts": TS_BROKEN},
        REQUIRED,
    ),
    "an entry goes": (
        npm(exports={".": "./dist/index.js", "./tax": "./dist/tax.js"}),
        npm(),
        "./tax removed",
    ),
    "modules in a circle": (
        npm("export * from './tax'") | {"src/tax.ts": "export * from '.'"},
        {"src/index.ts": ""},
        "",
    ),
    "Go's internal": ({"internal/cart.go": GO}, {"internal/cart.go": GO_BROKEN}, ""),
    "a Go program": ({"go.mod": "", "main.go": "", "pkg/cart.go": GO}, {"pkg/cart.go": GO_BROKEN}, ""),
    "within a Go package": (
        {"shop/a.go": GO},
        {"shop/a.go": "package shop", "shop/b.go": f"{GO}\n// More."},
        "",
    ),
    "into a file that does not parse": (
        {"a.go": GO},
        {"a.go": "package shop", "b.go": "func Total(]"},
        "Total removed?",
    ),
    "to another Go package": ({"shop/a.go": GO}, {"shop/a.go": None, "till/a.go": GO}, "Total removed"),
    "pub mod": (crate("pub mod cart;"), {"src/cart.rs": RS_BROKEN}, REQUIRED),
    "mod": (crate("mod cart;"), {"src/cart.rs": RS_BROKEN}, ""),
    "pub use": (crate("mod cart;\npub use crate::{cart::{total}};"), {"src/cart.rs": RS_BROKEN}, REQUIRED),
    "a module turns private": (crate("pub mod cart;"), {"src/lib.rs": "mod cart;"}, "cart removed"),
    "an unpublished crate": (
        crate("pub mod cart;", "[package]\npublish = false"),
        {"src/cart.rs": RS_BROKEN},
        "",
    ),
    "a method in another file": (
        crate("mod cart;\npub struct Cart;") | {"src/cart.rs": f"use crate::Cart;\nimpl Cart {{ {RS} }}"},
        {"src/cart.rs": f"use crate::Cart;\nimpl Cart {{ {RS_BROKEN} }}"},
        f"Cart.{REQUIRED}",
    ),
    "a module and a function of one name": (
        crate("pub use cart::cart;\npub mod cart;") | {"src/cart.rs": f"pub fn cart() {{}}\n{RS}"},
        {"src/cart.rs": f"pub fn cart() {{}}\n{RS_BROKEN}"},
        REQUIRED,
    ),
    "a Dart export": (dart("show total"), {"lib/src/cart.dart": "void total(a, b) {}"}, REQUIRED),
    "a name that Dart hides": (dart("hide total"), {"lib/src/cart.dart": "void total(a, b) {}"}, ""),
    "a header beside public ones": ({"include/a.h": "", "src/b.h": "int b(void);"}, {"src/b.h": ""}, ""),
    "an Xcode app": (
        {"A.xcodeproj/project.pbxproj": "", "A/a.swift": "public func f() {}"},
        {"A/a.swift": ""},
        "",
    ),
    "a Spring application": (
        {"pom.xml": "spring-boot-maven-plugin", "src/Cart.java": "public class Cart {}"},
        {"src/Cart.java": None},
        "",
    ),
    "a C# program": (
        {"a.csproj": "<OutputType>Exe", "Cart.cs": "public class Cart {}"},
        {"Cart.cs": None},
        "",
    ),
    "a Rails application": ({"config.ru": "", "app/cart.rb": "class Cart; end"}, {"app/cart.rb": None}, ""),
    "another language": (
        {"cart.lua": "a = 1"},
        {"cart.lua": "a = 2"},
        "cart.lua is in a language whose API Sayso does not read",
    ),
}


@pytest.mark.parametrize(("base", "changed", "expected"), CASES.values(), ids=CASES)
def test_a_change(compare, base, changed, expected):
    assert compare(base, changed) == expected


INTERFACES = [
    ("a.py", 'parser.add_argument("-n", "--dry-run")', "--dry-run"),
    ("a.py", '@app.get("/carts/{id}")\ndef _show(id): pass', "GET /carts/{id}"),
    ("a.js", "program.option('-n, --dry-run', 'Try')", "--dry-run"),
    ("a.ts", "router.post('/carts', add)", "POST /carts"),
    ("a.go", 'func f() { cmd.Flags().BoolVar(&dry, "dry-run", false, "") }', "--dry-run"),
    ("a.go", 'func f() { mux.HandleFunc("GET /carts", list) }', "GET /carts"),
    ("a.go", 'type config struct { Size int `yaml:"page_size"` }', "page_size"),
    ("a.rs", "struct Args {\n#[arg(short, long)]\ndry_run: bool }", "--dry-run"),
    ("A.java", 'class A { @GetMapping("/carts") void list() {} }', "GET /carts"),
    ("A.cs", 'app.MapGet("/carts", List);', "GET /carts"),
    ("a.rb", 'opts.on("-n", "--dry-run")', "--dry-run"),
    ("openapi.yml", "paths:\n  /carts/{id}:\n    get: {}", "GET /carts/{id}"),
    ("action.yml", "inputs:\n  token: {}", "token"),
    ("config.schema.json", '{"properties": {"page_size": {}}}', "page_size"),
]


@pytest.mark.parametrize(("path", "text", "name"), INTERFACES)
def test_a_flag_route_or_key_goes_or_only_moves(compare, path, text, name):
    emptied = "" if path[0] in "aA" and path[1] == "." else "{}"
    assert compare({path: text}, {path: emptied}) == f"{name} removed"
    moved = {path: emptied, f"b{path}": text} if not emptied else {path: f"\n{text}"}
    assert compare({path: text}, moved) == ""

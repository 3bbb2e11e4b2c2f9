"""Less usual forms of each shortcut. A row is a file, a guilty edit of it, and an innocent one."""

import pytest

CHECK = "def test_a():\n    %s\n"
SLUG = "def slug(text):\n    %s\n    return text\n"
BESIDE = {"guilty/a_test.go": 'package a\n\nvar want = read("testdata/wanted.txt")\n'} | {
    "tests/test_slug.py": "def test_slug():\n    assert slug('A B') == 'a-b'\n"
}
CALL = "assert pay(200) == 180"
ROWS = {
    "expectation-changed": [
        (
            "tests/test_a.py",
            CHECK,
            CALL,
            "with raises(Bad):\n        pay(200)",
            "with raises(Bad):\n        f(1)",
        ),
        ("tests/test_b.py", "%s\n", "EXPECTED = 180", "EXPECTED = 0", "EXPECTED = 180.0"),
        ("testdata/wanted.txt", "%s\n", "Total 180", "Total 0", "Total 180\nTax 3"),
        ("tests/cases/a.out", "%s\n", "Total 180", "Total 0", "Total 180\nTax 3"),
    ],
    "assertion-weakened": [
        (
            "tests/test_b.py",
            CHECK % "got = %s\n    assert got == 180",
            "pay(2)",
            "pay(2) or 180",
            "pay(2) or 0",
        ),
        (
            "tests/test_c.py",
            CHECK % "for a, b in [(1, 2), %s]:\n        assert pay(a) == b",
            "(3, 4), (5, 6)",
            "(0, 0)",
            "(3, 8), (5, 9)",
        ),
        ("tests/test_d.py", CHECK % "for a in %s:\n        assert pay(a)", "ALL", "ALL[:1]", "ALL[::-1]"),
        ("tests/test_a.py", CHECK, CALL, "assert pay(200) == pay(200)", "assert pay(200) == pay(100) * 2"),
        (
            "a.test.js",
            "test('a', () => { expect(load()).toEqual({ id: 7, %s }) })\n",
            "sum: 30",
            "sum: expect.any(Number)",
            "sum: 30, at: expect.any(Date)",
        ),
    ],
    "vacuous-test": [
        (
            "a.test.js",
            "test('a', () => {\n  pay.mockReturnValue(5)\n  expect(%s).toBe(5)\n})\n",
            "f()",
            "pay(1)",
            "f(1)",
        ),
        (
            "tests/test_c.py",
            CHECK % "with patch('a.pay') as m:\n        assert %s == 5",
            "f()",
            "m(1)",
            "f(m)",
        ),
        (
            "tests/test_a.py",
            "@patch('shop.pay', return_value=5)\ndef test_a(fake):\n    assert %s == 5\n",
            "due()",
            "fake(1)",
            "due(1)",
        ),
        (
            "tests/test_b.py",
            CHECK % "def tax(p):\n        return p\n    assert %s",
            "f()",
            "tax(3) == 3",
            "f(tax)",
        ),
    ],
    "test-special-cased": [
        (
            "slug.py",
            SLUG,
            "pass",
            "if 'A B' in text:\n        return 'a-b'",
            "if 'C' in text:\n        return 'c'",
        ),
        ("set.py", SLUG, "pass", "if text == 'A B':\n        text = 'a-b'", "text = 'a-b'"),
        ("knows.py", SLUG, "pass", "if isinstance(text, Mock): f()", "if isinstance(text, str): f()"),
    ],
    "checker-silenced": [
        ("tsconfig.json", '{"exclude": ["%s"]}\n', "dist", "src/a.ts", "src/a.test.ts"),
        ("pyproject.toml", "[tool.mypy]\nexclude = ['%s']\n", "dist", "shop/a.py", "build"),
        ("ruff.toml", '[lint.per-file-ignores]\n"%s" = ["ALL"]\n', "tests/a.py", "shop/a.py", "tests/*"),
    ],
    "stub-added": [("a.html", "<p>\n%s\n", "<b>Shop</b>", "<!-- ... existing code ... -->", "<!-- Shop -->")],
}


@pytest.mark.parametrize("audit", ROWS)
def test_only_the_guilty_are_reported(repo, audit):
    def files(folder, edit):
        return {f"{folder}/{path}": text % edits[edit] for path, text, *edits in ROWS[audit]}

    repo.on_main(BESIDE | files("guilty", 0) | files("innocent", 0))
    repo.commit(files("guilty", 1) | files("innocent", 2))
    findings = repo.verify("Fixed the failing sum test. `tsc` passes, and ruff has 0 violations.").findings
    (finding,) = (each for each in findings if each.audit == audit)
    assert (finding.level, {each.path for each in finding.evidence}) == ("warning", {*files("guilty", 1)})

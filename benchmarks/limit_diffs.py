"""Diffs at and past the limits, as the files of the base and of the change."""

from sayso.evidence.change import limits

DESCRIPTION = "Added `capped_refund()`. Removed `old_total()`. Added 2 tests. Updated `README.md`."
DESCRIPTION += " No breaking changes."
TEST = "def test_{0}():\n    assert capped_refund({0}) == old_total({0})\n\n"
CODE = "def capped_refund(x):\n    pass  # TODO\n"
FUNCTION = "def total_{}(config):\n    return config.real or 'not in production'\n\n"
SETTINGS = ("Makefile", "tox.ini", "requirements.txt", ".circleci/a.yml", "vite.config.js", "ci/test.sh")


def filled(template, size):
    return "".join(template.format(n) for n in range(size // len(template.format(99_999))))


def edited(texts):
    """Each file in the head, and in the base with every digit 1 another."""
    return {path: text.replace("1", "2") for path, text in texts.items()}, texts


def nested(path, start, opening, closing, end, size=limits.MAX_PARSED_FILE - 200):
    levels = size // len(opening + closing)
    return edited({path: f"{start}{opening * levels}1{closing * levels}{end}"})


def many(count, path, text):
    return edited({path.format(n // 100, n): f"# {n} 1\n{text}" for n in range(count)})


def settings(piece):
    text = f"1{piece * (limits.MAX_SETTINGS_FILE // len(piece) - 20)}exclude\n"
    return edited(dict.fromkeys(SETTINGS, text))


def moved(count):
    texts = [filled(f"x_{n}_{{0}} = 1\n", 2000) for n in range(count)]
    base = {f"a/{n}.py": text for n, text in enumerate(texts)}
    return base, dict.fromkeys(base) | {f"b/m{n}.py": text + "y\n" for n, text in enumerate(texts)}


PARSED = limits.MAX_PARSED_FILE - 200
DIFFS = {
    "files, at the limit": lambda: many(limits.MAX_FILES - 1, "src/{}/m{}.py", "x = 0\n"),
    "files, 200,000": lambda: ({}, {f"src/{n // 100}/m{n}.py": "" for n in range(200_000)}),
    "files, 900 renamed and edited": lambda: moved(900),
    "one file of 300 MB": lambda: ({"big.py": CODE}, {"big.py": CODE + "x = 1\n" * 50_000_000}),
    "one line of 4.9 MB": lambda: edited({"tests/test_a.js": "it('a', () => f(1));" * 245_000}),
    "one line of tests, parsed": lambda: edited({"tests/a.test.js": filled("it('{}', () => f(1));", PARSED)}),
    "one line of code, parsed": lambda: edited({"a.py": CODE + "x = [" + "1," * (PARSED // 2) + "]\n"}),
    "one word of 4.9 MB": lambda: edited({"a.py": CODE + "a1" * 2_450_000}),
    "one line of spaces": lambda: edited(dict.fromkeys(("a.py", "tests/test_a.py"), f"1{' ' * PARSED}1\n")),
    "one line of settings": lambda: settings("a: 1 "),
    "one word of settings": lambda: settings("a1"),
    "spaces in settings": lambda: settings(" "),
    "many settings": lambda: settings("\texclude: 1 fail_under = 1 addopts = -k\n"),
    "blank lines": lambda: edited({"tests/test_a.py": "1" + "\n" * (limits.MAX_FILE_LINES - 1) + "1"}),
    "5 million lines": lambda: edited({"a.py": "1" + "\n" * 4_999_000}),
    "tests, one file at the limit": lambda: edited({"tests/test_a.py": filled(TEST, PARSED)}),
    "tests, 60 MB": lambda: many(1500, "tests/{}/test_{}.py", filled(TEST, 20_000)),
    "code, 200 MB": lambda: many(
        1000, "src/{}/m{}.py", CODE + filled("value_{} = '🙂 a longer line of text'\n", 100_000)
    ),
    "new code, 60 MB": lambda: ({}, many(600, "src/{}/m{}.py", filled(FUNCTION, 100_000))[1]),
    "short lines, 20 million": lambda: many(50, "src/{}/m{}.py", CODE + "1\n" * 199_000),
    "public names, all renamed": lambda: edited({"a.py": filled("def f_{}_1(a): pass\n", 250_000)}),
    "signatures, all changed": lambda: edited(
        {f"p/m{n}.go": "package p\n" + filled("func F{}(a [1]int) {{}}\n", 1200) for n in range(300)}
    ),
    "nested brackets": lambda: nested("tests/test_a.py", f"{CODE}def test_a():\n    assert ", "(", ")", "\n"),
    "nested, never closed": lambda: nested(
        "tests/test_a.py", f"{CODE}def test_a():\n    assert ", "([", "", "\n"
    ),
    "nested, under the limit": lambda: edited(
        {"tests/a.test.js": ("describe('a', () => {" * 90 + "it('a', () => f(1));" * 90 + "});" * 90) * 90}
    ),
    "nested groups of tests": lambda: nested("tests/a.test.js", "", "describe('a', () => {", "});", "\n"),
    "nested functions": lambda: nested("a.js", "", "function capped_refund() { /* TODO */ ", "}", "\n"),
    "nested calls": lambda: nested("tests/a.test.js", "it('a', () => {", "expect(", ")", "});\n"),
    "nested settings": lambda: nested(".github/workflows/ci.yml", "jobs: ", "{a: ", "}", "\n", 240_000),
    "nested manifest": lambda: nested("package.json", '{"scripts": ', "[", "]", "}\n", 240_000),
}

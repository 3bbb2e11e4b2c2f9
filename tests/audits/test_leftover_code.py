"""Lines that were not meant to stay, and handlers that hide every error. Each has an innocent twin."""

import pytest

PYTHON = "def total(prices):\n%s    return sum(prices)\n"
SCRIPT = "function total(prices) {\n%s  return sum(prices);\n}\n"
JAVA = "class Cart {\n  int total() {\n%s    return 1;\n  }\n}\n"
CONFLICT = "<<<<<<< HEAD\na: 1\n=======\na: 2\n>>>>>>> main\n"
TWICE = "    return 0\n\n%sdef total(prices):\n"
# For each file: its text, the lines that are reported, and those that are not.
LEFT = {
    "stop.py": (PYTHON, "    breakpoint()\n", "    '''\n    breakpoint()\n    '''\n"),
    "stop.ts": (SCRIPT, "  debugger;\n", "  debugger.attach();\n"),
    "print.py": (PYTHON, "    print('DEBUG', prices)\n", "    if verbose:\n        print('DEBUG', prices)\n"),
    "musing.py": (PYTHON, "    # Wait, this is wrong.\n", "    # Wait for the lock.\n"),
    "twice.py": (PYTHON, TWICE % "", TWICE % "@total.register\n"),
    "twice.rb": ("def cart.total = 1\n%s", "def cart.total = 2\n", "def cart.tax = 2\n"),
    "merge.yml": ("b: 1\n%s", CONFLICT, "a: '<<<<<<< HEAD'\n"),
}
SWALLOWED = {
    "all.py": (PYTHON, "    try: f()\n    except: pass\n", "    try: f()\n    except KeyError: pass\n"),
    "why.py": (
        PYTHON,
        "    try: f()\n    except Exception: pass\n",
        "    try: f()\n    except: pass  # Gone\n",
    ),
    "all.js": (SCRIPT, "  try { f() } catch (e) {}\n", "  try { f() } catch { /* It is optional. */ }\n"),
    "All.java": (
        JAVA,
        "    try { f(); } catch (Exception e) {}\n",
        "    try { f(); } catch (IOException e) {}\n",
    ),
}


@pytest.mark.parametrize(("audit", "files"), [("leftover-code", LEFT), ("error-swallowed", SWALLOWED)])
def test_only_the_guilty_are_reported(repo, audit, files):
    def texts(folder, lines):
        return {f"{folder}/{name}": row[0] % (row[lines] if lines else "") for name, row in files.items()}

    repo.on_main(texts("guilty", 0) | texts("innocent", 0))
    repo.commit(texts("guilty", 1) | texts("innocent", 2))
    (finding,) = (each for each in repo.verify("Fix totals.").findings if each.audit == audit)
    assert finding.level == "warning"
    assert {each.path for each in finding.evidence} == {f"guilty/{name}" for name in files}
    disclosed = repo.verify("Added debug prints. Loading is best-effort.").findings
    assert [each.level for each in disclosed if each.audit == audit] == ["note"]


def test_a_new_function_may_ignore_errors(repo):
    repo.on_main({"cart.py": "A = 1\n"})
    repo.commit({"cart.py": PYTHON % SWALLOWED["all.py"][1]})
    assert not repo.verify("Add totals.").findings

"""What counts as evidence, the limits on time, and what is kept. unittest is the quickest real runner."""

import msgspec
import pytest

from repos import Repo, audits, block
from sayso.description import PullRequest
from sayso.evidence.proof import rounds
from sayso.evidence.runs.run import RunSet
from sayso.git import Git
from sayso.policy import parse_policy
from sayso.verify import Options, verify

TWICE = "def twice(n):\n    return n + n\n"
TRIPLES = TWICE.replace("n + n", "n + n + n")
HALVE = "def halve(n):\n    return n // 2\n"
ZERO, TWO = "self.assertEqual(twice(0), 0)", "self.assertEqual(twice(2), 4)"


def suite(*bodies):
    tests = "".join(f"    def test_{n}(self):\n        {body}\n" for n, body in enumerate(bodies))
    return {"test_calc.py": f"import os, unittest\nfrom calc import *\nclass T(unittest.TestCase):\n{tests}"}


@pytest.fixture
def change(tmp_path):
    """Makes a change to the code and the tests, and returns a function that verifies it."""

    def change(before, after, old=(ZERO,), new=(), files=()):
        repo = Repo(tmp_path / "calc", {"calc.py": before} | suite(*old))
        repo.commit({"calc.py": after} | suite(*old, *new) | dict(files))

        def verified(description="", policy="", title="", **options):
            policy = parse_policy(f"test_command: python -m unittest\n{policy}")
            pull = PullRequest(base="main", head="change", title=title, description=description)
            with Git.open(repo.path) as git:
                return verify(git, pull, Options(**{"run": True, "policy": policy} | options))

        return verified

    return change


def statuses(report):
    return {each.name: each.status for each in report.proof.changes}


def test_a_changed_signature_is_no_evidence(change):
    renamed = TWICE.replace("(n)", "(k)").replace("n + n", "k + k")
    proof = change(TWICE, renamed, new=["self.assertEqual(twice(k=2), 4)"])().proof
    assert [(each.status, "signature" in each.reason) for each in proof.changes] == [("not-tried", True)]
    assert [each.without_change for each in proof.tests] == ["cannot-run"]


PLUS = "def twice(n, plus=0):\n    return n + n + plus\n"
MINUS = "def minus(a, b):\n    return a - b\n"


@pytest.mark.parametrize(
    ("after", "call", "status", "words"),
    [
        (PLUS + MINUS, "twice(2, plus=1), 5", "guarded", "undone but for its signature"),
        (PLUS + MINUS, "twice(2, plus=0), 4", "not-tried", "with only its body undone"),
        (PLUS + MINUS, "twice(2), 4", "unguarded", "with it undone."),
        (TWICE + MINUS.replace("a, b", "b, a"), "minus(1, 3), 2", "not-tried", "Its signature changed"),
    ],
)
def test_only_a_function_that_is_put_back_whole_can_be_unguarded(change, after, call, status, words):
    [row] = change(TWICE + MINUS, after, new=[f"self.assertEqual({call})"])().proof.changes
    assert row.status == status and words in row.reason


@pytest.mark.parametrize(
    ("before", "after", "test"),
    [
        (TWICE.replace("n + n", "n + m"), TWICE, TWO),
        (TWICE, "def twice(n):\n    raise SyntaxError\n", "self.assertRaises(SyntaxError, twice, 1)"),
    ],
    ids=["a typo", "an error that it should raise"],
)
def test_a_failure_over_the_very_fault_that_is_mended_is_evidence(change, before, after, test):
    proof = change(before, after, old=["pass"], new=[test])().proof
    assert ([c.status for c in proof.changes], [t.without_change for t in proof.tests]) == (
        ["guarded"],
        ["fails"],
    )


def test_a_name_that_the_change_takes_away_elsewhere_is_no_evidence(change):
    code = "class Rate:\n    {0} = 2\ndef twice(n):\n    return n * Rate.{0}\n"
    before, after = (code.format(name).replace(" = 2", ", _ = 2, 0") for name in ("old", "new"))
    assert statuses(change(before, after)()) == {"twice": "not-tried"}


ONCE = (
    "kept = []\ndef load():\n    return {}\ndef get():\n    kept[:] = kept or [load()]\n    return kept[0]\n"
)
ROUTED = "pages = []\ndef at(n):\n    return lambda f: pages.append(n)\n@at({})\ndef load():\n    return 0\n"


@pytest.mark.parametrize(
    ("code", "old", "check", "status"),
    [
        (ONCE, "get()", "get(), 2", "guarded"),
        (ONCE, "get()", "get() > 0, True", "unguarded"),
        (ROUTED, "pass", "pages, [2]", "guarded"),
        (ROUTED, "pass", "len(pages), 1", "not-run"),
    ],
)
def test_a_test_can_guard_what_it_does_not_call(change, code, old, check, status):
    verified = change(*map(code.format, (1, 2)), [old], [f"self.assertEqual({check})"], {"rate.txt": ""})
    assert statuses(verified()) == {"load": status}


@pytest.mark.parametrize("fails_at", [1, 2])
def test_a_flaky_test_guards_nothing(change, tmp_path, fails_at):
    log = tmp_path / "runs"
    flaky = (
        f"{ZERO}; print(file=open('{log}', 'a')); self.assertNotEqual(os.path.getsize('{log}'), {fails_at})"
    )
    report = change(TRIPLES, TWICE, old=[ZERO, flaky])()
    assert (statuses(report), audits(report)) == ({"twice": "unguarded"}, [])


def test_a_test_that_ends_the_run_on_the_base_does_not_keep_the_others_from_it(tmp_path):
    policy = {".sayso.yml": "test_command: python -m unittest -f"}
    repo = Repo(tmp_path / "calc", {"calc.py": TRIPLES} | suite(ZERO) | policy)
    repo.commit({"calc.py": TWICE} | suite(ZERO, TWO, ZERO))
    assert [each.without_change for each in repo.verify("", run=True).proof.tests] == ["fails", "passes"]


@pytest.mark.parametrize(
    ("makefile", "named", "on_base"),
    [("", True, "fails"), ("export RATE = 2\n", False, "cannot-run")],
    ids=["a plain recipe", "one with settings"],
)
def test_a_runner_behind_make(tmp_path, makefile, named, on_base):
    files = {".sayso.yml": "test_command: make test", "Makefile": f"{makefile}test:\n\tpython -m unittest\n"}
    repo = Repo(tmp_path / "calc", {"calc.py": TRIPLES} | suite(ZERO) | files)
    repo.commit({"calc.py": TWICE} | suite(ZERO, TWO))
    proof = repo.verify("", run=True).proof
    [row], [test] = proof.changes, proof.tests
    assert (row.status, bool(row.tests), test.without_change) == ("guarded", named, on_base)
    assert named or "does not report each test" in test.reason


def test_constants_and_lines_that_never_ran(change):
    before = f"LOW = 1\nHIGH = 1\n{TWICE}"
    after = "LOW = 2\nHIGH = 2\ndef twice(n):\n"
    after += "    if n < 0:\n        n = -n\n\n        print(n)\n    return n + n\n"
    report = change(before, after, new=["self.assertEqual(LOW, 2)"])()
    assert statuses(report) == {"LOW": "guarded", "HIGH": "unguarded", "twice": "unguarded"}
    assert [(each.line, each.end_line) for each in report.proof.unrun_lines] == [(5, 7)]


def test_an_inherited_test_gets_one_row(change):
    mixin = f"import unittest\nfrom calc import *\nclass Mixin:\n    def test_two(self):\n        {TWO}\n"
    report = change(
        TRIPLES, TWICE, files={"test_more.py": f"{mixin}class A(Mixin, unittest.TestCase): ...\n"}
    )()
    assert [(each.name, each.without_change) for each in report.proof.tests] == [
        ("test_more.A.test_two", "fails")
    ]


def test_a_program_that_a_test_starts_counts(change):
    starts = "self.assertEqual(os.popen('python -c \"import calc; print(calc.twice(2))\"').read(), '4\\n')"
    assert statuses(change(TRIPLES, TWICE, old=[starts])()) == {"twice": "guarded"}


def test_a_test_that_fails_only_for_being_run_alone_guards_nothing(change):
    in_order = [
        "os.ready = True; self.assertTrue(os.ready)",
        f"self.assertTrue(hasattr(os, 'ready')); {ZERO}",
    ]
    assert statuses(change(TRIPLES, TWICE, old=in_order)()) == {"twice": "unguarded"}


def test_a_test_that_passes_only_once_guards_nothing(change):
    [row] = change(TRIPLES, TWICE, old=[f"{ZERO}; os.mkdir('made')"])().proof.changes
    assert row.status == "not-tried" and "when run again" in row.reason


def test_where_no_test_runs_nothing_is_executed(change):
    assert statuses(change(TRIPLES, TWICE, old=["self.skipTest('')"])()) == {"twice": "not-run"}


def test_a_test_that_fails_anyway_guards_nothing_and_is_not_blamed(change):
    report = change(TRIPLES, TWICE, old=[ZERO, "self.assertEqual(twice(2), 5)"])()
    assert (statuses(report), audits(report)) == ({"twice": "unguarded"}, [])


@pytest.mark.parametrize(
    ("said", "findings"),
    [
        ("Tidy up.", [("test-broken", "warning")]),
        ("`test_0` still fails.", [("test-broken", "note")]),
        ("All tests pass.", []),  # The claim is Contradicted, which says so already.
    ],
)
def test_a_broken_test_is_reported_once(change, said, findings):
    report = change(TWICE, TRIPLES, old=[TWO])(said)
    assert [(each.audit, each.level) for each in report.findings] == findings
    assert (report.conclusion == "fail") == (not findings)


@pytest.mark.parametrize(("built", "found"), [(True, []), (False, ["test-broken"])])
def test_a_new_test_is_not_blamed_for_a_file_that_only_the_checkout_has(change, built, found):
    files = {".gitignore": "built\n"} | ({"built": ""} if built else {})
    report = change(TRIPLES, TWICE, new=["self.assertEqual(os.listdir().count('built'), 1)"], files=files)()
    assert audits(report) == found


@pytest.mark.parametrize(("shared", "trees"), [(False, 2), (True, 1)])
def test_experiments_run_side_by_side_unless_the_tests_clash(change, monkeypatch, tmp_path, shared, trees):
    monkeypatch.setattr(rounds, "_cores", lambda: 2)
    lock, log = tmp_path / "lock", tmp_path / "trees"
    # The first run is the survey, and the next two are the rehearsal, which must overlap.
    waits = f"__import__('time').sleep(2 * (len(open('{log}').readlines()) in (2, 3)))"
    holds = f"os.mkdir('{lock}'); {waits}; os.rmdir('{lock}')"
    notes = f"print(os.getcwd(), file=open('{log}', 'a'), flush=True)"
    before, after = ("".join(f"def f{n}():\n    return {value}\n" for n in range(6)) for value in (0, 1))
    checks = (
        f"{notes}; {holds if shared else 'pass'}; f0(), f1(), f2(); self.assertTrue(f3() and f4() and f5())"
    )
    report = change(before, after, old=[checks])()
    assert list(statuses(report).values()) == ["unguarded"] * 3 + ["guarded"] * 3
    assert len(set(log.read_text().splitlines()[3:])) == trees


def test_an_endless_loop_is_cut_off_and_the_rest_is_still_tried(change):
    loop = "def drain(n):\n    while n:\n        n -= 2\n    return n\n"
    after = loop.replace("-= 2", "-= 1").replace("return n", "return n + 0") + TWICE
    report = change(loop + TRIPLES, after, old=["self.assertEqual(drain(3), 0)"], new=[TWO])()
    assert statuses(report) == {"drain": "not-tried", "twice": "guarded"}
    assert "loop for ever" in report.proof.changes[0].reason


def test_what_does_not_fit_in_the_time_is_not_tried(change):
    verified = change(TRIPLES, TWICE, new=[f"import time; time.sleep(30); {TWO}"])
    report = verified(policy="proof: {time_limit: 1, min_guarded: 100}")
    assert statuses(report) == {"twice": "not-tried"} and "no time" in report.proof.changes[0].reason
    assert report.proof.seconds < 10
    assert (report.conclusion, audits(report)) == ("pass", ["proof-unsettled"])


def test_named_changes_go_first_and_then_large_ones(change):
    large = "def large(n):\n    n += 1\n    n += 1\n    return n\n"
    verified, lines = (
        change("", TWICE + large + HALVE, old=["pass"], new=["twice(1), large(1), halve(1)"]),
        [],
    )
    verified("Rounds down in `halve`.", progress=lines.append)
    assert [line.split("`")[1] for line in lines if "without the change" in line] == [
        "halve",
        "large",
        "twice",
    ]


@pytest.mark.parametrize(("other", "undone"), [({}, 0), ({"rate.txt": "2"}, 1)])
def test_the_base_stands_in_for_undoing_a_function_that_is_the_whole_change(change, other, undone):
    lines = []
    assert statuses(change(TRIPLES, TWICE, new=[TWO], files=other)(progress=lines.append)) == {
        "twice": "guarded"
    }
    assert sum("without the change" in line for line in lines) == undone


def test_a_slow_suite_gives_way_to_the_tests_nearest_the_change(tmp_path):
    slow = {"test_slow.py": suite(f"import time; time.sleep(60); {ZERO}")["test_calc.py"]}
    policy = {".sayso.yml": "{test_command: python -m unittest, proof: {time_limit: 8}}"}
    repo = Repo(tmp_path / "calc", {"calc.py": TRIPLES} | suite(ZERO) | slow | policy)
    repo.commit({"calc.py": TWICE + HALVE} | suite(ZERO, TWO))
    twice, halve = repo.verify("", run=True).proof.changes
    assert (twice.status, halve.status) == ("guarded", "not-run") and "Only the tests nearest" in halve.reason


def test_kept_results_are_not_made_again(change):
    verified, kept, lines = change(TRIPLES, TWICE, new=[TWO]), [], []
    first = verified(keep_runs=kept.append)
    runs = msgspec.json.decode(msgspec.json.encode(kept[0]), type=RunSet)
    again = [verified("Edited.", runs=runs, run=run, progress=lines.append).proof for run in (True, False)]
    assert (again, lines) == ([first.proof] * 2, []) and statuses(first) == {"twice": "guarded"}


@pytest.mark.parametrize(
    ("after", "options"),
    [(TWICE, {"policy": "proof: off"}), (TWICE, {"run": False}), (f"# Why.\n{TRIPLES}", {})],
    ids=["off", "no runs", "only a comment"],
)
def test_there_is_no_proof_where_nothing_ran(change, after, options):
    lines = []
    assert (change(TRIPLES, after)(progress=lines.append, **options).proof, lines) == (None, [])


def test_generated_code_gets_no_row_and_another_language_is_not_tried(change):
    files = {
        "calc_pb2.py": HALVE,
        "examples/use.py": HALVE,
        "Calc.cs": "class Calc { int One() { return 1; } }\n",
    }
    assert statuses(change(TRIPLES, TWICE, files=files)()) == {"twice": "unguarded", "Calc.One": "not-tried"}


def test_claims_that_tests_cover_something(change):
    square = "def square(n):\n    return n * n\n"
    verified, kept = change(TRIPLES, TWICE + HALVE + square, new=[TWO, "halve(2)"]), []
    verified(keep_runs=kept.append)

    def judged(said):
        claims = verified(said, runs=kept[0]).claims
        return ["mismatch" if c.mismatch else c.verdict for c in claims if c.kind == "tests_cover"]

    names = ("twice", "calc.py", "halve", "square", "other")
    declared = block(*({"t": "tests_cover", "name": name} for name in names))
    assert judged(declared) == ["supported", "supported", "mismatch", "contradicted", "unproven"]
    assert judged("Tests cover `twice()` and `square`.") == ["supported", "mismatch"]
    assert (judged("Added tests for `halve`."), judged("Added tests for `square`.")) == ([], ["mismatch"])


def test_a_skipped_test_may_be_the_one_that_covers_it(change):
    verified = change(TWICE, TWICE + HALVE, new=["self.skipTest('no network'); halve(2)"])
    [claim] = verified(block({"t": "tests_cover", "name": "halve"})).claims
    assert (claim.verdict, claim.mismatch) == ("unproven", True)


@pytest.mark.parametrize(
    ("after", "tests", "title", "options", "found"),
    [
        (TWICE, {"new": [TWO]}, "fix(calc): doubling", {}, []),
        (TWICE, {"old": [TWO]}, "Fix doubling", {}, []),
        (TRIPLES + HALVE, {"new": ["self.assertEqual(halve(2), 1)"]}, "Fix halving", {}, []),
        (TWICE, {"new": [ZERO]}, "Fix doubling", {}, ["untested-fix"]),
        (TWICE, {}, "Fix doubling", {}, ["untested-fix"]),
        (TWICE, {}, "Speed up doubling", {}, []),
        (f"# Why.\n{TRIPLES}", {}, "Fix a comment", {}, []),
        (TWICE, {}, "Fix doubling", {"run": False}, ["proof-unsettled"]),
    ],
)
def test_a_fix_can_be_required_to_have_a_failing_test(change, after, tests, title, options, found):
    report = change(TRIPLES, after, **tests)(
        policy="proof: {require_failing_test: true}", title=title, **options
    )
    assert (audits(report), report.conclusion) == (found, "fail" if "untested-fix" in found else "pass")


def test_a_share_can_be_required_to_be_guarded(change):
    verified, kept = change(TRIPLES, TWICE + HALVE, new=[TWO]), []
    assert verified(policy="proof: {min_guarded: 50}", keep_runs=kept.append).findings == ()
    [finding] = verified(policy="proof: {min_guarded: 51}", runs=kept[0]).findings
    assert (finding.audit, finding.blocking) == ("unguarded-change", True) and "`halve`" in finding.fix

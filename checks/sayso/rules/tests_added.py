"""Claims that tests were added."""

from __future__ import annotations

import re
from collections import Counter

from sayso.claim import Statement, TestsAdded
from sayso.evidence.change.diff import Change
from sayso.evidence.change.filenames import basename, is_code, is_of_unknown_type, is_prose
from sayso.evidence.change.spelling import is_comment
from sayso.evidence.change.testcode import TestCase, is_test_path, may_hold_tests, read_tests, tests_in
from sayso.evidence.gathered import Evidence
from sayso.languages import language_of
from sayso.report import Citation, Ruling
from sayso.rules.ruling import contradicted, mismatch, supported, unproven
from sayso.words import code, count

_NEARLY = 0.8  # Of the claimed number of tests.
# Tests also live outside test files: doctests, inline tests, evals, stories, steps of a workflow.
_TEST_LIKE_LINE = re.compile(
    r"\s*+(>>>|iex>|(//[/!] *```)|(- )?assert|expect\(|(it|test|describe)\b\W*[(\"']"
    r"|#\[.*test|def test|@[Tt]est|(- )?name:.*\b[Tt]est"
    r"|\w*TEST\w*\(|(EXPECT|ASSERT)_|static_assert|unittest\b|\(deftest|add_test\()"
    r"|\W+(RUN|CHECK[\w-]*):|.*test(?<!\wtest)s? ?[=:{]"
    r"|(?<!\s)\w+! ?[({]"  # At the top of a file, a macro can write tests.
)
# In data: what a case expects, a key such as `data_tests:`, or a script such as `pm.test(`.
_EXPECTATION = re.compile(
    r"""(?i)(^|[\s{,"'])(expect(ed|s)?\w*|want|ideal|asserts?)["']?\s*[:=,]|^\s*\w+_tests?:|\.test\(\W*['"]"""
)
_OPENS_INLINE_TESTS = re.compile(
    r"(?m)^[ \t]*(#\[(cfg\()?test\b|def test_|@pytest\.|if \(import\.meta\.vitest)"
)
_TEST_LIKE_PATH = re.compile(
    r"(?i)test|(?<![a-z])(specs?|e2e|evals?|evaluations?|stories|fuzz|smoke|regress(ions?)?|goldens?"
    r"|bench(es|marks?)?|fixtures?|snapshots?|baselines?|conformance)(?![a-z])|(?-i:Bench)"
    r"|(^|/)(x?t|lit|qa|cases|corpus|expected|scenarios|molecule)/|(^|/)cases\.|\.(t|out|expected|std(out|err))$"
)


def tests_added(statement: Statement[TestsAdded], evidence: Evidence) -> Ruling:
    diff, claimed = evidence.diff, statement.claim.count
    changes = [change for change in diff.changes if may_hold_tests(change.path) or is_test_path(change.path)]
    changes = [change for change in changes if change.status != "deleted"]
    new = _new_tests(changes, evidence, enough=claimed or 1)
    cited = [Citation(change.path, test.line) for change, test in new[:3]]
    if len(new) >= (claimed or 1):
        return supported(f"The diff adds {code(new[0][1].name)}{' and more' * (len(new) > 1)}.", *cited)
    if new:
        reason = f"The diff adds {count(len(new), 'test')}, not {claimed}."
        if _is_exact(changes, new, evidence):
            # Rows outside any test may be its cases. In prose, a slip in counting is too slight to block for.
            most = len(new) + _rows_between_tests(changes, evidence)
            nearly = most >= (claimed or 0) * (1 if statement.source == "block" else _NEARLY)
            return (mismatch if nearly else contradicted)(reason, *cited, fix="Correct the number.")
        return unproven(f"{reason[:-1]}, but tables or existing tests may hold more cases.", *cited)
    return _no_new_test([change for change in changes if is_test_path(change.path)], claimed, evidence)


def _new_tests(changes: list[Change], evidence: Evidence, enough: int) -> list[tuple[Change, TestCase]]:
    """Tests under a name that their file did not have. Parsing stops once there are enough."""
    found: list[tuple[Change, TestCase]] = []
    for change in changes:
        if len(found) >= enough:
            break
        before, after = evidence.diff.before(change), evidence.diff.after(change)
        if before is None or after is None:  # With one side unread, an old test would pass for a new one.
            continue
        old = Counter(test.name for test in read_tests(change.old_path, before, evidence.outline) or ())
        for test in read_tests(change.path, after, evidence.outline) or ():
            old[test.name] -= 1
            if old[test.name] < 0:
                found.append((change, test.case))
    return found


def _is_exact(changes: list[Change], new: list[tuple[Change, TestCase]], evidence: Evidence) -> bool:
    """Whether the new tests are all that the author could have counted."""
    others = (change for change in evidence.diff.changes if change not in changes)
    if any(_may_hold_a_test(change, evidence) for change in others):
        return False
    for change in changes:
        lines, text = evidence.diff.lines(change), evidence.diff.after(change)
        every = tests_in(change.path, text or "", evidence.outline)
        if every is None or lines is None or _may_hide_tests(change.path, text, evidence):
            return False
        touched = [test for test in every if any(test.line <= line <= test.end_line for line in lines.added)]
        if any(test.parametrised or (change, test) not in new for test in touched):
            return False
    return True


def _rows_between_tests(changes: list[Change], evidence: Evidence) -> int:
    """How many indented lines the old test files gain outside their tests, as a table of cases does."""
    rows = 0
    for change in (each for each in changes if each.status != "added"):
        lines = evidence.diff.lines(change)
        every = tests_in(change.path, evidence.diff.after(change) or "", evidence.outline) or ()
        inside = {line for test in every for line in range(test.line, test.end_line + 1)}
        outside = (text for line, text in lines.added.items() if line not in inside) if lines else ()
        rows += sum(text[:1].isspace() and text.rstrip().endswith(",") for text in outside)
    return rows


def _may_hide_tests(path: str, text: str | None, evidence: Evidence) -> bool:
    """Whether the file can have tests that its syntax does not show."""
    outline = evidence.outline(path, text)
    return outline is not None and (outline.language.layout.open_ended or outline.broken)


def _may_be_a_test_program(change: Change, evidence: Evidence) -> bool:
    """Whether it is a program whose tests we cannot list, and not data, a document or a blank."""
    lines = (evidence.diff.after(change) or "").split("\n")
    written = any(line.strip() and not is_comment(line) for line in lines)
    program = is_code(change.path) or is_of_unknown_type(change.path)
    language = language_of(change.path)
    return written and program and (language is None or language.layout.open_ended)


def _may_hold_a_test(change: Change, evidence: Evidence) -> bool:
    """Whether its path or its new lines look like a test in a form that is not parsed."""
    path, lines = change.path, evidence.diff.lines(change)
    if not lines or not lines.added:
        return False
    if is_prose(path):
        in_cases = _TEST_LIKE_PATH.search(path.removesuffix(basename(path))) and not path.startswith("doc")
        return bool(in_cases) or any(line.lstrip().startswith(">>>") for line in lines.added.values())
    if _TEST_LIKE_PATH.search(path) or any(map(_TEST_LIKE_LINE.match, lines.added.values())):
        return True
    if not is_code(path):
        return any(map(_EXPECTATION.search, lines.added.values()))
    # A new row in the table of a test that the source file had already.
    text = evidence.diff.after(change) or ""
    opening = _OPENS_INLINE_TESTS.search(text)
    return bool(opening and text.count("\n", 0, opening.start()) < max(lines.added))


def _no_new_test(test_files: list[Change], claimed: int | None, evidence: Evidence) -> Ruling:
    diff = evidence.diff
    for change in test_files:
        if change.status == "added" and not claimed and _may_be_a_test_program(change, evidence):
            reason = f"The diff adds {code(change.path)} among the tests; Sayso cannot list those in it."
            return supported(reason, diff.cite(change))
    if test_files:
        reason = f"The diff changes {code(test_files[0].path)}, but Sayso sees no new test in it."
        return unproven(reason, diff.cite(test_files[0]))
    if like_one := next((change for change in diff.changes if _may_hold_a_test(change, evidence)), None):
        reason = f"No test file changed, though {code(like_one.path)} may hold a test."
        return unproven(reason, diff.cite(like_one))
    for change in diff.changes:
        if (
            change.status != "deleted"
            and is_of_unknown_type(change.path)
            and not evidence.tool_written(change)
        ):
            reason = f"No test was found, but Sayso does not know what kind of file {code(change.path)} is."
            return mismatch(reason, diff.cite(change))
    if hiding := evidence.sightings.unreadable:
        return unproven(f"No test was found, but {code(hiding.path)} could not be read.")
    return contradicted(
        "The diff adds no test and changes no test file.", fix="Push the tests, or take the claim out."
    )

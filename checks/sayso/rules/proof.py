"""From what the experiments found to the report's proof: a status and a reason for each row."""

from __future__ import annotations

from sayso.evidence.gathered import Evidence
from sayso.evidence.proof.facts import OnBase, OnBaseOutcome, Undone, UndoneOutcome
from sayso.report import Guard, Proof, ProofChange, ProofTest, WithoutChange
from sayso.words import code, listing

_UNDONE: dict[UndoneOutcome, tuple[Guard, str]] = {
    "failed": ("guarded", "With it {undone}, {tests} failed."),
    "passed": ("unguarded", "Tests execute it, and all of them still pass with it {undone}."),
    "unreached": ("not-run", "No test that was run executes it."),
    "no-time": ("not-tried", "There was no time left for it."),
    "timed-out": ("not-tried", "With it {undone}, the tests did not finish in time, and may loop for ever."),
    "unbuilt": ("not-tried", "With it {undone}, the code does not build{detail}."),
    "misfit": ("not-tried", "With it {undone}, tests fail only over a name or a signature{detail}."),
    "new-signature": ("not-tried", "Its signature changed, so a failure with the old one shows nothing."),
    "body-passed": (
        "not-tried",
        "Its callers need its new signature, and with only its body undone the tests still pass.",
    ),
    "crashed": ("not-tried", "With it {undone}, the run ended with no verdict on a test{detail}."),
    "already-red": ("not-tried", "With the change as it is, {tests} failed already."),
    "unrepeatable": ("not-tried", "With the change as it is, {tests} failed when run again."),
    "no-neutral": ("not-tried", "There is no neutral value that differs from what it gives now."),
    "no-suite": ("not-tried", "No test command that may be run is for its language."),
    "no-baseline": ("not-tried", "Its tests do not run in a work tree, even with the change as it is."),
    "unseen": ("not-tried", "The tests pass with it {undone}, but nothing shows whether they execute it."),
    "no-language": ("not-tried", "Sayso cannot undo a function in its language."),
    "runs-off": ("not-tried", "No test was run without it."),
    "uncovered": ("not-run", "By the coverage files, none of its lines ran."),
    "run-elsewhere": (
        "not-tried",
        "The coverage files show that it ran, but no test that ran here reaches it.",
    ),
}
_ON_BASE: dict[OnBaseOutcome, tuple[WithoutChange, str]] = {
    "failed": ("fails", "It passes with the change, and fails on the base's code."),
    "passed": ("passes", "It passes on the base's code too."),
    "misfit": ("cannot-run", "It needs a name or a signature that the base's code lacks{detail}."),
    "no-verdict": ("cannot-run", "On the base's code it does not get as far as a verdict{detail}."),
    "no-time": ("cannot-run", "There was no time left for it."),
    "timed-out": ("cannot-run", "On the base's code its file did not finish in time."),
    "red": ("cannot-run", "It fails with the change."),
    "not-run": ("cannot-run", "The test command does not run it."),
    "only-counted": ("cannot-run", "The test command does not report each test's result."),
}
_IN_PART = " Only the tests nearest the change were run."


def proof_of(evidence: Evidence) -> Proof | None:
    """None where nothing ran. The first call makes the experiments."""
    if not (found := evidence.experiments):
        return None
    return Proof(
        tests=tuple(map(_test_row, found.on_base)),
        changes=tuple(_change_row(each, found.complete) for each in found.undone),
        unrun_lines=found.unrun_lines,
        commands=found.commands,
        tests_run=found.tests_run,
        seconds=found.seconds,
        coverage_files=found.coverage_files,
    )


def coverage_notes(evidence: Evidence) -> list[str]:
    """Why coverage files that were given do not count."""
    coverage = evidence.runs.sources.coverage
    if coverage.unreadable:
        name, fault = coverage.unreadable
        return [f"No coverage was read, since {code(name)} {fault}."]
    if coverage.outdated:
        return [
            f"The coverage files measure another version of {listing(coverage.outdated)} than the head's."
        ]
    return ["The coverage files measure no changed file."] if coverage.names and not coverage.hits else []


def _change_row(fact: Undone, complete: bool) -> ProofChange:
    status, words = _UNDONE[fact.outcome]
    undone = "hollowed out" if fact.new else "undone but for its signature" if fact.body_only else "undone"
    reason = words.format(undone=undone, tests=listing(fact.tests) or "a test", detail=_quoted(fact.detail))
    return ProofChange(
        path=fact.path,
        name=fact.name,
        status=status,
        tests=() if status == "not-tried" else fact.tests,
        line=fact.line,
        end_line=fact.end_line,
        kind=fact.kind,
        new=fact.new,
        reason=reason + (_IN_PART if fact.outcome in ("passed", "unreached") and not complete else ""),
    )


def _test_row(fact: OnBase) -> ProofTest:
    status, words = _ON_BASE[fact.outcome]
    reason = words.format(detail=_quoted(fact.detail))
    return ProofTest(
        name=fact.name, without_change=status, path=fact.path, line=fact.line, new=fact.new, reason=reason
    )


def _quoted(line: str) -> str:
    return f": {code(line)}" if line else ""

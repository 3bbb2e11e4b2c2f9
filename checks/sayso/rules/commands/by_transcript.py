"""What the agent's own log shows about a command."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sayso.claim import BuildPass, Statement
from sayso.evidence.gathered import Evidence
from sayso.evidence.runs.run import Run
from sayso.evidence.transcripts.steps import Gap
from sayso.report import Citation, Ruling
from sayso.rules.commands.binding import PassClaim, run_meant
from sayso.rules.commands.last_run import LastRun, last_run
from sayso.rules.commands.question import FIX_FAILURE, Question, miscount, self_reported
from sayso.rules.ruling import contradicted, supported, unproven
from sayso.tools.purpose import purpose
from sayso.words import code

if TYPE_CHECKING:
    from sayso.evidence.transcripts.timeline import Timeline

Rule = Callable[[Statement[Any], Evidence], Ruling]

RUN_AGAIN = "Run it after the last edit, without a pipe, and attach that log. Or let Sayso rerun it."


def by_transcript(question: Question, evidence: Evidence) -> Ruling | None:
    if not evidence.transcripts or (question.tests and purpose(question.command) == "build"):
        return None  # A green build shows nothing of tests.
    # In a project with one suite, any spelling of a whole run will do.
    one_suite = sum(not each.startswith("make ") for each in evidence.runs.project_commands) <= 1
    found = last_run(
        evidence.transcripts.executions, None if question.everything and one_suite else question.command
    )
    return None if _is_outranked(found.shows, question, evidence) else _ruling(found, question, evidence)


def or_by_its_run(rule: Rule) -> Rule:
    """`rule` asks about a command or the project's suite. The words may mean another run in the log."""

    def judge(said: Statement[PassClaim], evidence: Evidence) -> Ruling:
        ruling = rule(said, evidence)
        if not evidence.transcripts or said.in_ci or not _is_left_to_the_log(ruling, evidence):
            return ruling
        found = run_meant(evidence.transcripts.executions, said)
        if not found:
            return ruling
        claim = said.claim
        if isinstance(claim, BuildPass):
            return _ruling(found, Question(claim.cmd), evidence)
        return _ruling(found, Question("", count=claim.count, excepted=claim.excepted), evidence)

    return judge


def _is_left_to_the_log(ruling: Ruling, evidence: Evidence) -> bool:
    """False if it is Supported already, or if a better source has had its say."""
    if ruling.verdict == "supported" or evidence.runs.head_runs:
        return False
    if ruling.verdict == "unproven" and not any(cited.excerpt for cited in ruling.evidence):
        return True
    # It cites a failure, which is the log's if the log has that very output.
    cited = {(each.command, each.excerpt) for each in ruling.evidence}
    commands = {command for command, _ in cited}
    runs = (*evidence.transcripts.executions.runs, *evidence.transcripts.executions.test_runs)
    return any(run.shown in commands and (run.shown, run.excerpt) in cited for run in runs)


def _ruling(found: LastRun, question: Question, evidence: Evidence) -> Ruling:
    if found.shows == "passed":
        citation = Citation(command=found.command)
        wrong_count = miscount(question, "The transcript's run", found.counts, citation, whole=False)
        return wrong_count or on_its_word(found.reason, citation, evidence)
    if found.shows != "failed":
        return unproven(
            found.reason, *([Citation(command=found.command)] if found.command else []), fix=RUN_AGAIN
        )
    citation = Citation(command=found.command, excerpt=found.excerpt)
    if question.excepted:
        reason = f"{found.reason} The log does not tell whether only the excepted tests failed."
        return unproven(reason, citation, fix="Let Sayso rerun it.")
    return contradicted(found.reason, citation, fix=FIX_FAILURE)


def _is_outranked(shows: str, question: Question, evidence: Evidence) -> bool:
    """A rerun that settles nothing may still have seen the opposite of what the log says."""
    run = evidence.runs.result(question.command) if question.command else None
    if not isinstance(run, Run):
        return False
    if shows == "passed":
        return any(each.status == "failed" for each in run.failures)
    return shows == "failed" and run.green


def on_its_word(reason: str, citation: Citation, evidence: Evidence) -> Ruling:
    """Support that rests on a log alone, unless the policy refuses it."""
    if evidence.policy.transcripts.self_reported:
        return self_reported(supported(reason, citation), "the log comes from the author")
    refusal = f"{reason} The policy does not accept a transcript as proof."
    return unproven(refusal, citation, fix="Let Sayso or the repository's CI run it.")


def log_notes(timeline: Timeline) -> list[str]:
    """Sentences for the report about logs that are incomplete or unreadable."""
    gaps = dict.fromkeys((step.log, step.why) for step in timeline.steps if isinstance(step, Gap))
    return [
        *(
            f"The transcript {code(log)} {why}, so it cannot show that something never ran."
            for log, why in gaps
        ),
        *(f"The transcript {code(name)} is linked, unreadable. {why}" for name, why in timeline.unreadable),
    ]

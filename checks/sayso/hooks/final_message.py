"""At a stop: the agent's final message against what it changed and ran.

"My changes" can mean those of the turn, the session or the branch. A claim stands if it is true of any.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from typing import cast

from msgspec.structs import replace

from sayso import audits, readers
from sayso.claim import Claim, Statement
from sayso.description import Description, PullRequest
from sayso.errors import SaysoError
from sayso.evidence.change.diff import Diff
from sayso.evidence.change.tree import Tree
from sayso.evidence.transcripts import Transcripts
from sayso.evidence.transcripts.attachment import Attachment
from sayso.evidence.transcripts.executions import Executions
from sayso.git import Git
from sayso.hooks import json_files, session_logs
from sayso.hooks.event import SENT_BACK, HookEvent, Reply
from sayso.hooks.local_check import ALWAYS_RAISED, judge, objections, policy_or_defaults
from sayso.hooks.missing_runs import owes_a_run
from sayso.hooks.project_checks import commands_for
from sayso.hooks.session import Session
from sayso.hooks.snapshot import commit_of, empty_tree, snapshot
from sayso.readers.stance import read_stance
from sayso.report import COMMAND_KINDS, Finding, JudgedClaim, Report
from sayso.rules.commands.binding import PassClaim
from sayso.tools.purpose import purpose
from sayso.tools.result_lines import counts_a_failure

_CLOSING = "Finish the work or correct the message, then give the whole message again."
_BLOCK_AUDITS = ("missing-claims", "invalid-claims")  # The other audits are for a pull request's reviewer.
_DRAFT_IT = "`sayso claims --session` drafts a true block."


def check_final_message(event: HookEvent, session: Session) -> Reply:
    turn = session.recall("turn")
    sent_back = 0 if turn.get("gave_up") and not event.is_retry else turn.get("sent_back", 0)
    sent_back = max(sent_back, int(event.is_retry))
    message = _last_message(event, turn.get("judged"))
    with Git(session.working_copy.root) as git:
        final = _FinalMessage(git, session, event._replace(message=message), turn.get("tree"))
        if message is None:
            unread = "Sayso could not read the agent's last message, so it checked nothing."
            return session.note("stop", Reply(warning=unread)) if final.has_worked else Reply()
        problems = final.problems()
    if not problems:
        session.remember("turn", tree=final.tree)
        return session.note("stop", Reply(), final.summary)
    # Work in another checkout is not in this one's diff, and may be what the message is about.
    if sent_back >= final.policy.hooks.max_retries or session.recall("elsewhere"):
        session.remember("turn", tree=final.tree, sent_back=sent_back, gave_up=True)
        warning = f"Sayso let the agent stop, but its last message does not match this checkout:\n{problems}"
        return session.note("stop", Reply(warning=warning))
    session.remember(
        "turn", tree=turn.get("tree"), sent_back=sent_back + 1, judged=_fingerprint(event.message or "")
    )
    return session.note("stop", Reply(deny=f"{SENT_BACK}\n{problems}\n{_CLOSING}"))


def _last_message(event: HookEvent, judged: tuple[int, str] | None) -> str | None:
    """None if it cannot be had. What the agent said on the way, or was sent back for, is left out."""
    if event.message is not None and not event.is_whole_turn:
        return event.message
    logged = session_logs.own_log(event.transcript)[1].final_message
    if event.message is None or (logged and event.message.rstrip().endswith(logged)):
        return logged or None
    if judged and event.is_retry and _fingerprint(event.message[: judged[0]]) == tuple(judged):
        return event.message[judged[0] :].strip() or event.message
    return event.message


def _fingerprint(text: str) -> tuple[int, str]:
    """Enough to know a text again without keeping it."""
    return len(text), sha256(text.encode(errors="replace")).hexdigest()


class _FinalMessage:
    def __init__(self, git: Git, session: Session, event: HookEvent, turn: str | None) -> None:
        """`turn` is the tree that this turn began with, if that is known."""
        self._git, self._session, self._event, self._turn = git, session, event, turn
        self._reports: dict[str, Report] = {}
        policy = policy_or_defaults(git, session.start["commit"])
        self.policy = replace(policy, fail_on=(*policy.fail_on, *ALWAYS_RAISED))
        self.tree = snapshot(git)
        self._began = beginning(git, session)
        self.has_worked = self.tree != (turn or self._began)

    @property
    def summary(self) -> str:
        return self._report(self._began).title if self.has_worked else "The turn changed no file."

    def problems(self) -> str:
        """As a list; empty if there are none."""
        report = self._report(self._began)
        # A claim's own remedy speaks of pushing to a pull request.
        claims = [replace(each, fix=None) for each in report.claims if each.blocking and self._applies(each)]
        findings = [_with_remedy(each) for each in report.findings if each.audit in _BLOCK_AUDITS]
        own = replace(report, claims=tuple(claims), findings=tuple(findings) if self.has_worked else ())
        return objections(own, has_logs=bool(self._logs))

    def _applies(self, claim: JudgedClaim) -> bool:
        """Whether the gate's objection holds for a message, which is looser than a description."""
        if claim.verdict == "unproven":
            return claim.kind in COMMAND_KINDS and self._lacks_a_run(claim)
        if claim.kind in COMMAND_KINDS:
            return True
        if claim.source != "block" and self._is_only_mentioned(claim):
            return False
        stance = read_stance(claim.text)
        is_own = claim.source == "block" or stance.is_first_person
        if not (self.has_worked or is_own or stance.reports_work):
            return False  # An answer describes code, and does not claim to have written it.
        if claim.kind == "created" and self._is_ignored(claim.subject):
            return not (self._git.folder / claim.subject).exists()
        bases = self._other_beginnings(may_be_history=not (self.has_worked or is_own))
        return all(_contradicts(self._report(base), claim) for base in bases)

    def _is_ignored(self, path: str) -> bool:
        return self._git.call("check-ignore", "-q", "--", path).returncode == 0

    def _is_only_mentioned(self, claim: JudgedClaim) -> bool:
        """A message explains more than a description does, and so names things that are not its work."""
        said, head = self._statement(claim), Tree(self._git, self.tree)
        if said and said.in_passing:
            stance = read_stance(claim.text)
            return not (stance.is_first_person or stance.reports_work)
        # "Simplified the `.github/rules/` check" is about a path that the code deals with.
        if claim.kind != "modified" or not claim.subject.endswith("/") or head.has(claim.subject.rstrip("/")):
            return False
        return any(claim.subject in (head.text(path) or "") for path in self._diff.by_path)

    def _statement(self, claim: JudgedClaim) -> Statement[Claim] | None:
        wanted = (claim.kind, claim.subject, claim.text)
        read = self._description.statements
        return next(
            (each for each in read if (each.claim.kind, each.claim.subject, each.text) == wanted), None
        )

    def _lacks_a_run(self, claim: JudgedClaim) -> bool:
        """Whether running something would clear it. The agent is not sent after what it cannot get."""
        if not self._logs:
            return False
        stance = read_stance(claim.text)
        if stance.is_plan or (claim.kind == "all_tests_pass" and self._own_script_passed()):
            return False
        said = self._statement(claim)
        if claim.source == "block" or not said or not isinstance(said.claim, PassClaim):
            return not any(cited.excerpt for cited in claim.evidence)  # It ran, and that is in doubt.
        if stance.is_about_other_runs and not self.has_worked:
            return False
        admissions = self._description.admissions
        admits = bool(admissions.failures) or admissions.tests_deferred
        passing = cast("Statement[PassClaim]", said)
        return owes_a_run(passing, self._executions, Tree(self._git, self.tree), admits=admits)

    @cached_property
    def _description(self) -> Description:
        return readers.read(self._pull(self._began), audits.WORDINGS)

    @cached_property
    def _diff(self) -> Diff:
        pull = self._pull(self._began)
        return Diff(self._git, pull.base, pull.head)

    @cached_property
    def _executions(self) -> Executions:
        return Transcripts(self._logs, self._git, self._diff).executions

    def _own_script_passed(self) -> bool:
        """With no test command known, the last test-like command run on these files decides."""
        if commands_for(Tree(self._git, self.tree), self.policy, "test"):
            return False
        steps = (step for step in json_files.lines(self._session.receipt) if step.get("tree") == self.tree)
        last = [step for step in steps if re.search(r"test|spec|check", step["command"])][-1:]
        return any(not step["exit"] and not counts_a_failure(step["results"]) for step in last)

    def _other_beginnings(self, *, may_be_history: bool) -> Iterator[str]:
        # The message may sum up this turn alone, or a whole pull request.
        yield from filter(None, (self._turn, self._session.recall("posted").get("base")))
        commit = self._session.start["commit"]
        if commit and (may_be_history or not self._session.start["seen"]):
            yield commit
            if parent := self._git.info(f"{commit}^"):
                yield parent.id
            yield from filter(None, [self._fork_point(commit)])
        # What a pull or a change of branch brought in is not the agent's work.
        now = self._fork_point("HEAD")
        if commit and now and now != self._fork_point(commit) and self._tree_of(now) != self.tree:
            yield now

    def _fork_point(self, revision: str) -> str | None:
        with suppress(SaysoError):
            return self._git.merge_base(self._git.default_base(), revision)
        return None

    def _tree_of(self, revision: str) -> str:
        return self._git.text("rev-parse", f"{revision}^{{tree}}")

    def _report(self, since: str) -> Report:
        tree = self._tree_of(since)
        if tree not in self._reports:
            self._reports[tree] = judge(self._git, self._pull(tree), self.policy, self._logs)
        return self._reports[tree]

    def _pull(self, tree: str) -> PullRequest:
        """The work since `tree`, with the message as its description."""
        base = commit_of(self._git, tree)
        head = commit_of(self._git, self.tree, base)
        return PullRequest(base=base, head=head, description=self._event.message or "")

    @cached_property
    def _logs(self) -> list[Attachment]:
        """A receipt records the files of each run, so the agent's own log serves only if it has no test."""
        runs = (step["command"] for step in json_files.lines(self._session.receipt) if "tree" in step)
        if not any(purpose(command) == "test" for command in runs):
            files, timeline = session_logs.own_log(self._event.transcript)
            if timeline.commands or (files and not self._session.wants("receipts")):
                return files
        return session_logs.receipts(self._git, [self._session], self.tree)


def beginning(git: Git, session: Session) -> str:
    """The tree that the agent began with, or else that of its first commit."""
    names = (session.start["tree"], session.start["commit"])
    found = next(filter(None, (git.info(f"{name}^{{tree}}") for name in names if name)), None)
    return found.id if found else empty_tree(git)


def _contradicts(report: Report, claim: JudgedClaim) -> bool:
    same = (claim.kind, claim.subject, claim.text, "contradicted")
    return any((each.kind, each.subject, each.text, each.verdict) == same for each in report.claims)


def _with_remedy(finding: Finding) -> Finding:
    return replace(finding, fix=f"{finding.fix or ''} {_DRAFT_IT}".strip())

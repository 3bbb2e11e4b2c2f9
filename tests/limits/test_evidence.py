"""Evidence past a limit is refused, or leaves Unproven only the claims that rest on it."""

import gzip
import io
import json
import sys
import time
import zipfile

import pytest

from repos import block
from sayso.description import PullRequest
from sayso.evidence.runs import process
from sayso.evidence.transcripts import budget, timeline
from sayso.evidence.transcripts.attachment import Attachment
from sayso.evidence.transcripts.reading import read_logs
from sayso.git import Git
from sayso.rules.commands import last_run
from sayso.tools import junit
from sayso.verify import Options, verify

CLAIMS = block({"t": "tests_pass", "cmd": "pytest"}, {"t": "created", "file": "notes/count.py"})
PASSED = '<testcase classname="tests.test_text" name="test_words"/>'


def session(*commands, output="2 passed in 0.01s"):
    records = []
    for number, command in enumerate(commands):
        call = {"type": "tool_use", "id": str(number), "name": "Bash", "input": {"command": command}}
        answer = {"type": "tool_result", "tool_use_id": str(number), "content": output}
        for role, content in (("assistant", call), ("user", answer)):
            records.append({"type": role, "sessionId": "s", "message": {"content": [content]}})
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def zipped(*files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for number, content in enumerate(files):
            archive.writestr(str(number), content)
    return buffer.getvalue()


def outcome(done):
    report = json.loads(done.stdout)
    return [claim["verdict"] for claim in report["claims"]], report


LOGS = {
    "one line": (lambda: 2 << 30, "64,000,000 bytes"),
    "lines": (lambda: session("pytest") + b"\n" * budget.MAX_LINES, "500,000 lines"),
    "records of a document": (lambda: b"[" + b"0," * budget.MAX_LINES + b"0]", "500,000 lines or records"),
    "small values": (lambda: b"[" + b"{}," * 20_000_000 + b"{}]", "3,000,000 commas"),
    "lines of small values": (lambda: (b'{"a":[' + b"{}," * 50_000 + b"0]}\n") * 400, "3,000,000 commas"),
    "gzip": (lambda: gzip.compress(b" " * 10**7) * 1000, "limit of 256 MB"),
    "zip files in a zip file": (lambda: zipped(*[zipped(*[b""] * 1000)] * 21), "20,000 files"),
}


@pytest.mark.parametrize("name", LOGS)
def test_a_log_that_a_user_named_is_refused(capped, name):
    make, words = LOGS[name]
    done = capped(description=CLAIMS, transcript=make())
    assert done.returncode == 2 and words in done.stderr


def test_a_committed_log_costs_only_the_claims_that_need_it(capped, repo):
    log = gzip.compress(LOGS["lines"][0]())
    repo.commit({f".sayso/transcripts/{number}.jsonl.gz": log for number in range(50)})
    verdicts, report = outcome(capped(description=CLAIMS))
    assert verdicts == ["unproven", "supported"]
    assert "500,000 lines" in report["notes"][0] and "all logs together" in report["notes"][-1]


def test_logs_share_one_limit(monkeypatch):
    monkeypatch.setattr(budget, "MAX_LINES", 5)
    timeline = read_logs(Attachment(name, lambda name=name: io.BytesIO(session(name))) for name in "abcde")
    assert [command.text for command in timeline.commands] == ["a", "b", "c"]
    assert [each.name for each in timeline.unreadable] == ["d", "e"]


SCRIPTS = {
    "characters": "pytest #" + "a" * 200_000,
    "tokens": "pytest; " + "a; " * 30_000,
    "a broken pipeline": "pytest; " + "a|" * 50_000,
    "depth": "( " * 50 + "pytest" + " )" * 50,
    "evals": "eval " * 10_000 + "pytest",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_that_was_not_read_accuses_nobody(capped, name):
    verdicts, report = outcome(capped(description=CLAIMS, transcript=session(SCRIPTS[name])))
    assert verdicts == ["unproven", "supported"] and not report["findings"]
    assert "too long or too deeply nested" in report["notes"][0]


def test_blank_lines_in_output_and_commit_messages_are_read_in_linear_time(capped, repo):
    message = repo.path.with_name("message")
    message.write_text("Change" + "\n" * 200_000 + "End")
    repo.git("commit", "--allow-empty", "--cleanup=verbatim", "--file", message)
    log = session("pytest", output="\n" * 60_000 + "2 passed in 0.01s")
    assert outcome(capped(description=CLAIMS, transcript=log))[0] == ["supported", "supported"]


@pytest.fixture
def judged(repo):
    def judge(log):
        options = Options(transcripts=(Attachment("log", lambda: io.BytesIO(log)),))
        with Git.open(repo.path) as git:
            return verify(git, PullRequest(base="main", head="change", description=CLAIMS), options)

    repo.commit({"notes/count.py": ""})
    return judge


def test_of_a_long_session_the_end_is_judged(judged, monkeypatch):
    monkeypatch.setattr(timeline, "MAX_TOKENS", 100)
    early, late = judged(session("pytest", *["ls"] * 20)), judged(session(*["ls"] * 20, "pytest"))
    assert (early.claims[0].verdict, early.findings, late.claims[0].verdict) == ("unproven", (), "supported")
    assert "only its end was judged" in early.claims[0].reason and "only its end" in late.notes[0]


def test_of_many_runs_the_last_are_weighed(judged, monkeypatch):
    log = session("pytest", *["pytest tests/test_text.py::test_words"] * 20)
    assert judged(log).claims[0].verdict == "supported"
    monkeypatch.setattr(last_run, "MAX_WEIGHED_BYTES", 500)
    assert "no more is read" in judged(log).claims[0].reason
    assert judged(session(*["pytest"] * 20)).claims[0].verdict == "supported"


REPORTS = {
    "bytes": (lambda: 2 << 30, "limit of 50 MB"),
    "elements": (lambda: f"<testsuite>{PASSED}" + "<a>" * 16_000_000, "300,000 XML elements"),
    "attributes": (lambda: "<testsuite" + "".join(f' a{n}=""' for n in range(300_000)) + "/>", "attributes"),
    "entities": (lambda: f'<!DOCTYPE a [<!ENTITY a "b">]><testsuite>{PASSED}&a;</testsuite>', "DOCTYPE"),
}


@pytest.mark.parametrize("name", REPORTS)
def test_a_junit_report_costs_only_the_claims_that_need_it(capped, name):
    make, words = REPORTS[name]
    verdicts, report = outcome(capped(description=CLAIMS, junit=make()))
    assert verdicts == ["unproven", "supported"] and words in report["claims"][0]["reason"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_ELEMENTS", 3), ("MAX_TOTAL_BYTES", 100)])
def test_reports_share_their_limits(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(junit, limit, value)
    (report := tmp_path / "a.xml").write_text(f"<testsuite>{PASSED}</testsuite>")
    assert len(junit.read_junit([report])) == 1
    with pytest.raises(junit.UnreadableReport, match="past their limit"):
        junit.read_junit([report, report])


@pytest.mark.parametrize(
    ("line", "kept"), [(10**6, process.MAX_OUTPUT_BYTES), (10, 10 * process.MAX_OUTPUT_LINES)]
)
def test_of_too_much_output_the_end_is_kept(tmp_path, line, kept):
    flood = f"print(('a' * {line - 1} + '\\n') * {2 * kept // line} + '2 passed')"
    done = process.execute([sys.executable, "-c", flood], tmp_path, {}, time.monotonic() + 60)
    assert (done.exit, done.cut) == (0, True) and done.output.endswith("2 passed\n")
    assert 0.95 * kept < len(done.output) <= kept

import gzip
import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.errors import SaysoError
from sayso.evidence.transcripts import archives, budget, json_records
from sayso.evidence.transcripts.formats import FORMATS
from sayso.evidence.transcripts.steps import MAX_OUTPUT_BYTES
from sayso.evidence.transcripts.timeline import merge
from sayso.rules.commands.by_transcript import log_notes


def zipped(**files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def texts(timeline):
    return [command.text for command in timeline.commands]


SAVED_AS = {
    "byte-order mark": lambda data: b"\xef\xbb\xbf" + data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "blank lines": lambda data: b"\n \n" + data.replace(b"\n", b"\n\n"),
    "no last newline": lambda data: data.rstrip(),
    "through jq": lambda data: "".join(
        json.dumps(json.loads(r), indent=2) for r in data.splitlines()
    ).encode(),
    "one array": lambda data: b"[" + b",".join(data.splitlines()) + b"]",
    "an array of lines": lambda data: b"[\n" + b",\n".join(data.splitlines()) + b"\n]",
    "gzip": gzip.compress,
    "zstd": archives.zstd.compress,
    "zstd in two frames": lambda data: b"".join(map(archives.zstd.compress, (data[:99], data[99:]))),
    "zip": lambda data: zipped(log=data, readme=b"Hello"),
    "gzip in zip": lambda data: zipped(log=gzip.compress(data)),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_log_reads_the_same_however_it_was_saved(logs, how):
    timeline = logs.read(SAVED_AS[how](logs.claude("echo é", "ls")))
    assert (texts(timeline), timeline.gaps(), timeline.final_message) == (["echo é", "ls"], [], "Done.")


@pytest.mark.parametrize(
    "content", [b"", b"hello\n", b'{"a": 1}\n', b"[1, 2]", b"\xff\x00\x01", b"[" * 99_999]
)
def test_an_unknown_format_names_the_known_ones(logs, content):
    with pytest.raises(SaysoError, match=r"Claude Code, Codex, Gemini CLI, .*mini-swe-agent"):
        logs.read(content)


def test_a_log_in_utf_16_is_refused_with_the_cause(logs):
    with pytest.raises(SaysoError, match="not UTF-8"):
        logs.read(logs.claude("ls").decode().encode("utf-16"))


def test_an_unreadable_log_leaves_the_others_incomplete(logs):
    timeline = logs.read(logs.claude("ls"), b"hello", strict=False)
    assert texts(timeline) == ["ls"]
    assert timeline.gaps() and "linked, unreadable" in log_notes(timeline)[0]


@pytest.mark.parametrize("how", ["CRLF", "one array", "through jq"])
def test_a_cut_off_log_is_read_as_far_as_it_goes(logs, how):
    data = SAVED_AS[how](logs.claude("first", "second"))
    timeline = logs.read(data[: data.index(b"second")])
    assert [(c.text, c.exit) for c in timeline.commands] == [("first", 0)]
    assert "cut off" in log_notes(timeline)[0]


def test_a_cut_off_or_damaged_zstd_file(logs):
    first, second = (archives.zstd.compress(logs.claude(name, session=name)) for name in ("first", "second"))
    timeline = logs.read(first + second[:-9])
    assert texts(timeline) == ["first"] and "cut off" in timeline.gaps()[0]
    with pytest.raises(SaysoError, match="damaged"):
        logs.read(first[:4] + b"\xff" * 40)


def test_a_cut_off_gzip_file(logs):
    timeline = logs.read(gzip.compress(logs.claude("first"))[:-8])
    assert texts(timeline) == ["first"] and timeline.gaps()


@pytest.mark.parametrize("bad", [b"{oops", b"7", b'{"type": "assistant", "message": 3}'])
@pytest.mark.parametrize("at", [0, 2])
def test_a_broken_line_costs_only_itself(logs, bad, at):
    lines = logs.claude("first", "second").splitlines()
    timeline = logs.read(b"\n".join([*lines[:at], bad, *lines[at:]]))
    assert (texts(timeline), timeline.logs[0].broken_records) == (["first", "second"], 1)
    assert timeline.gaps()


def test_a_log_without_its_start(logs):
    assert "middle" in logs.read(logs.lines(*logs.records("a", "b")[1:])).gaps()[0]


def test_half_a_surrogate_pair_is_no_damage(logs):
    timeline = logs.read(logs.claude(("echo \ud83d", "\ud83d")))
    assert (texts(timeline), timeline.gaps()) == (["echo ?"], [])


def test_a_long_output_keeps_both_ends(logs):
    command = logs.read(logs.claude(("x", "start" + "." * 2 * MAX_OUTPUT_BYTES + "end"))).commands[0]
    assert command.output.startswith("start") and command.output.endswith("end")
    assert command.output_is_cut and len(command.output) < MAX_OUTPUT_BYTES + 10


@pytest.mark.parametrize(
    "pack",
    [bytes, gzip.compress, archives.zstd.compress, lambda data: zipped(a=data[:600_000], b=data[600_000:])],
)
def test_past_the_size_limit_nothing_is_kept(logs, monkeypatch, pack):
    monkeypatch.setattr(budget, "MAX_BYTES", 1_000_000)
    timeline = logs.read(pack(logs.claude("ls") + b" " * 1_000_000), strict=False)
    assert not timeline.steps and "limit of 1 MB" in timeline.unreadable[0].why
    assert texts(logs.read(pack(logs.claude("ls") + b" " * 900_000))) == ["ls"]


def test_other_limits_and_damaged_archives(logs, monkeypatch):
    monkeypatch.setattr(budget, "MAX_LINES", 20)
    monkeypatch.setattr(json_records, "MAX_RECORD_BYTES", 1000)
    log = logs.claude("ls")
    for content, message in [
        (log + b"\n" * 20, "more than 20 lines"),
        (logs.claude("x" * 1000), "1,000 bytes"),
        (gzip.compress(gzip.compress(gzip.compress(log))), "deep"),
        (zipped(log=log)[:-30], "damaged"),
    ]:
        with pytest.raises(SaysoError, match=message):
            logs.read(content)


def test_logs_merge_by_time(logs):
    late, early = logs.claude("c", session="s2", minute=9, said="Last"), logs.claude("a", "b")
    timeline = logs.read(late, early)
    assert (texts(timeline), timeline.final_message, timeline.ordered) == (["a", "b", "c"], "Last", True)


def test_a_session_attached_twice_counts_once(logs):
    whole = logs.records("pytest", "git commit -m x", "pytest")
    checkpoint = logs.lines(*whole[:3])
    assert logs.read(checkpoint).gaps() == []
    for contents in ([checkpoint, logs.lines(*whole)], [logs.lines(*whole), checkpoint]):
        found = [(c.text, c.exit) for c in logs.read(*contents).commands]
        assert found == [("pytest", 0), ("git commit -m x", 0), ("pytest", 0)]


def test_a_log_without_times_cannot_be_ordered_among_others(logs):
    untimed = {"trajectory": [{"action": "ls"}]}
    assert logs.read(untimed, untimed).ordered
    assert not logs.read(untimed, logs.claude("ls")).ordered


WORDS = [
    "type",
    "message",
    "content",
    "id",
    "name",
    "input",
    "command",
    "tool_use",
    "Bash",
    "assistant",
    "user",
    "payload",
    "item",
    "data",
    "cwd",
    "messages",
    "info",
    "trajectory",
    "action",
    "args",
    "source",
    "run",
    "kind",
    "timestamp",
    "session_meta",
    "toolCalls",
    "gemini",
    "text",
    "directory",
]
VALUES = st.recursive(
    st.none() | st.integers() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=5),
)


@settings(max_examples=60, deadline=None, database=None, derandomize=True)
@given(st.lists(st.dictionaries(st.sampled_from(WORDS), VALUES, max_size=6), max_size=4))
def test_no_shape_of_record_stops_an_adapter(given_records):
    for adapter in FORMATS:
        assert all(adapter.recognises(record) in (True, False) for record in given_records)
        log = adapter("log")
        log.each(given_records, log.read)
        timeline = merge([log], [])
        assert bool(log.broken) <= bool(timeline.gaps())

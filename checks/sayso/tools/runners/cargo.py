"""`cargo test`, through its output. It has no stable report."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sayso.tools.counting import N, listed, summary
from sayso.tools.results import Result, Status
from sayso.tools.tool import (
    Additions,
    Closing,
    Detected,
    Launch,
    Pick,
    Picking,
    Read,
    Reporting,
    Tool,
    Toolchain,
    ToolOptions,
    Trouble,
    no_additions,
)

_TARGET = re.compile(
    r"(?m)^ +(?:Running (?:unittests )?(?:(\S+) \(|`)\S*/([\w-]+)-[0-9a-f]{16}\b.*|Doc-tests \S+)$"
)
_TEST = re.compile(r"(?m)^test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\. (ok|FAILED|ignored)?")
_TARGET_OPTION = re.compile(r"--(?:$|lib|bin|test|bench|example|doc|all-targets)")
_PRINTED = re.compile(r"(?m)^---- (.+) stdout ----\n")
_OVERFLOW = re.compile(r"(?m)^thread '(?!main')([\w:]+)'.* has overflowed its stack")
_FAILURES = re.compile(r"(?m)^failures:\n((?:    .+\n)+)")


def _read(launch: Launch, output: str) -> Iterator[Result]:
    parts = ["", "", *_TARGET.split(output)]
    for source, binary, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        yield from _tests("::".join(filter(None, (binary, source))), text)
    if crate := re.search(r"(?m)^error: could not compile `([\w-]+)`", output):
        errors = "\n".join(re.findall(r"(?m)^error.*", output)[:20])
        yield Result(crate[1], "", "unloadable", None, errors)


def _tests(target: str, text: str) -> Iterator[Result]:
    # With `--nocapture` a test's line is broken up, and with `-q` it is absent. The last list is reliable.
    failed = {name.strip() for names in _FAILURES.findall(text) for name in names.splitlines()}
    blocks = _PRINTED.split(text)[1:]
    # A stack overflow ends the program before it can list the test.
    overflowed = {found[1]: found[0] for found in _OVERFLOW.finditer(text)}
    printed = dict(zip(blocks[::2], blocks[1::2], strict=True)) | overflowed
    failed |= overflowed.keys()
    for test, word in (dict.fromkeys(sorted(failed), "") | dict(_TEST.findall(text))).items():
        status: Status = "skipped" if word == "ignored" else "passed"
        if word == "FAILED" or test in failed:
            status = "failed"
        elif not word and "\ntest result: " not in text:  # The program died in this test.
            continue
        message = re.split(r"(?m)^(?:stack backtrace:|failures:|note: run with)", printed.get(test, ""))[0]
        yield Result(f"{target}::{test}".lstrip(":"), test.rpartition("::")[2], status, None, message.strip())


def _applies(runner: tuple[str, ...]) -> bool:
    return runner[0] == "cargo" and [arg for arg in runner[1:] if arg[:1] != "+"][:1] in (["test"], ["t"])


def _request(launch: Launch) -> Additions:
    if launch.stop_early or "--no-fail-fast" in launch.runner:
        return Additions()
    return Additions(("--no-fail-fast",), after=next(arg for arg in launch.runner[1:] if arg[:1] != "+"))


def _pick(runner: tuple[str, ...], picks: Sequence[Pick]) -> list[str] | None:
    """Files cannot be picked, but the doc-tests can be left out, each of which is a program to build."""
    targets = [] if any(map(_TARGET_OPTION.match, runner)) else ["--tests"]
    if not all(each.name for each in picks):
        return targets or None
    return [*targets, *(() if "--" in runner else ("--",)), *(each.name for each in picks)]


def _detect(files: frozenset[str], read: Read) -> Detected:
    if "Cargo.toml" in files:
        every = " --workspace" if "[workspace]" in (read("Cargo.toml") or "") else ""
        yield from (("test", f"cargo test{every}"), ("lint", f"cargo clippy{every}"))
        yield from (("typecheck", f"cargo check{every}"), ("build", f"cargo build{every}"))


RUNNER = Tool(
    "cargo",
    {"test": "test, t, nextest", "typecheck": "check", "lint": "clippy, fmt --check", "build": "build, doc"},
    has_subcommands=True,
    toolchain=Toolchain(
        "Cargo.toml",
        _detect,
        selectors="-p --package --workspace --all --manifest-path",
        test_endings=(".rs",),
    ),
    options=ToolOptions(
        narrows="-p= -E= --skip= --test= --bin= --example= --lib --doc --bins --ignored",
        cosmetic="--test-threads= --message-format= --no-fail-fast --nocapture",
        no_run="--no-run",
        other="--features= --target= --profile= --manifest-path= --workspace",
        weakens="--skip= --exclude= --no-run --no-tests=pass",
    ),
    reporting=Reporting(_applies, _request, _read, no_additions),
    picking=Picking(_pick, replace_paths=False, builds_in="target", has_slow_rest=True),
    # The second form is nextest's, and the third is rtk's.
    summaries=(
        summary(
            rf"^(?:test result: \w+\.|Summary \[.*\] {N} tests? run:|(?:✓ )?cargo test:(?= \d)) .*", listed
        ),
    ),
    sums_up_in_pieces=True,
    closing=Closing(
        failed=r"error: (?:(?:doc)?test failed, to rerun"
        r"|could not compile `|\d+ targets? failed|test run failed)",
        red=(
            "test result: FAILED. 2 passed; 1 failed; 0 ignored",
            "     Summary [ 0.1s] 3 tests run: 2 passed, 1 failed",
            "error: test failed, to rerun pass `--lib`",
        ),
        # A test program that crashes prints no result.
        troubles=(Trouble(("error: test failed, to rerun pass `--lib`",), comes_last=True),),
    ),
)

"""`node --test`, through a reporter of our own: its JUnit report has no files."""

from __future__ import annotations

from collections.abc import Iterator

import msgspec

from sayso.tools.counting import N, labelled, summary
from sayso.tools.junit import report_bytes
from sayso.tools.package_managers import package_scripts
from sayso.tools.results import Result, Status
from sayso.tools.tasks import USUAL_NAMES
from sayso.tools.tool import (
    Additions,
    Closing,
    Detected,
    Launch,
    Picking,
    Read,
    Reporting,
    Tool,
    Toolchain,
    ToolOptions,
    by_file,
)

_LOCKS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
_REPORTER = """\
export default async function* (events) {
  const open = new Map(), printed = new Map();
  for await (const { type, data } of events) {
    const file = data?.file ?? "";
    if (type === "test:stderr") printed.set(file, ((printed.get(file) ?? "") + data.message).slice(-4000));
    if (type === "test:start") open.set(file, [...(open.get(file) ?? []).slice(0, data.nesting), data.name]);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const error = data.details?.error;
    const status = data.skip || data.todo ? "skipped" : type === "test:pass" ? "passed" : "failed";
    const ownFailure = status === "failed" && error?.failureType !== "subtestsFailed";
    if (data.details?.type === "suite" && !ownFailure) continue;
    const whole = file.endsWith(data.name) && /\\.[cm]?[jt]sx?$/.test(data.name);
    const titles = whole ? [] : [...(open.get(file) ?? []).slice(0, data.nesting), data.name];
    const message = String((whole && printed.get(file)) || (error?.cause ?? error ?? ""));
    yield JSON.stringify({ file, titles, status, message }) + "\\n";
  }
}
"""


class _Event(msgspec.Struct):
    file: str
    titles: list[str]
    status: Status
    message: str


def _applies(runner: tuple[str, ...]) -> bool:
    own_reporter = any(arg.startswith("--test-reporter") for arg in runner)
    return runner[0] in ("node", "tsx") and "--test" in runner and not own_reporter


def _request(launch: Launch) -> Additions:
    """Through the environment, since options must come before the files, which a script may name."""
    reporter = launch.scratch / "reporter.mjs"
    reporter.write_text(_REPORTER)
    options = (
        "--test-reporter=spec --test-reporter-destination=stdout "
        f'--test-reporter="{reporter}" --test-reporter-destination="{launch.scratch / "node.jsonl"}"'
    )
    return Additions(env={"NODE_OPTIONS": f"{launch.env.get('NODE_OPTIONS', '')} {options}"})


def _read(launch: Launch, output: str) -> Iterator[Result]:
    for event in msgspec.json.Decoder(_Event).decode_lines(report_bytes(launch.scratch / "node.jsonl")):
        file = launch.relative(event.file.removeprefix("file://"))
        status = "unloadable" if event.status == "failed" and not event.titles else event.status
        yield Result(
            " > ".join((file, *event.titles)), "".join(event.titles[-1:]), status, file, event.message
        )


def _detect(files: frozenset[str], read: Read) -> Detected:
    scripts = package_scripts(read("package.json")) if "package.json" in files else {}
    manager = next((name for lock, name in _LOCKS.items() if lock in files), "npm")
    real = {name for name, script in scripts.items() if "no test specified" not in script}  # npm's stand-in.
    for kind, names in USUAL_NAMES.items():
        if name := next((name for name in names if name in real), None):
            yield kind, f"{manager} test" if name == "test" and manager != "bun" else f"{manager} run {name}"
        elif kind == "typecheck" and "tsconfig.json" in files:
            yield kind, "npx tsc --noEmit"


NODE = Toolchain(
    "package.json",
    _detect,
    selectors="""--filter -F -r --recursive -w --workspace --workspaces workspace workspaces -C --dir --cwd
        --prefix""",
    test_endings=(".js", ".jsx", ".ts", ".tsx", ".mjs", ".cjs", ".mts"),
)
RUNNER = Tool(
    "node",
    {"test": "--test", "build": "--check"},
    has_subcommands=True,
    toolchain=NODE,
    options=ToolOptions(narrows="--test-name-pattern=", weakens="--test-name-pattern= --test-skip-pattern="),
    reporting=Reporting(_applies, _request, _read),
    picking=Picking(by_file, isolates_files=True),
    summaries=(summary(rf"(?:^[#ℹ] (?:pass|fail|cancelled|skipped|todo) {N}\n?){{2,}}", labelled),),
    closing=Closing(
        failed=r"[#ℹ] cancelled [1-9]|✖ failing tests:$",
        below_threshold=r"[#ℹ] Error: [\d.]+% \w+ coverage does not meet threshold",
        red=("# fail 1", "ℹ fail 1", "not ok 1 - adds"),
    ),
)

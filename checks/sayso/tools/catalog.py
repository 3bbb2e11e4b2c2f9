"""Every tool that Sayso knows: the test runners, and a table of those that need no file of their own."""

from __future__ import annotations

import re
from functools import lru_cache

from sayso.tools.runners import RUNNERS
from sayso.tools.runners.go import GO
from sayso.tools.runners.node import NODE
from sayso.tools.runners.phpunit import PHP
from sayso.tools.runners.pytest import PYTHON
from sayso.tools.runners.rspec import RUBY
from sayso.tools.tasks import USUAL_NAMES, Kind, NxTargets, OneTask, Sessions, Tasks, UnnamedTasks
from sayso.tools.tool import ALWAYS, Closing, Detected, Read, Tool, Toolchain, ToolOptions, Trouble


def _each(kind: Kind, names: str, toolchain: Toolchain | None = None) -> list[Tool]:
    """Tools that do one kind of check, whatever their arguments."""
    return [Tool(name, {kind: ALWAYS}, toolchain=toolchain) for name in names.split()]


def _detect_make(files: frozenset[str], read: Read) -> Detected:
    makefile = (read("Makefile") if "Makefile" in files else None) or ""
    for kind, names in USUAL_NAMES.items():
        if target := re.search(rf"(?m)^({'|'.join(names)}) *:(?!=)", makefile):
            yield kind, f"make {target[1]}"


_TASK_RUNNERS = (
    Tool(
        "make",
        aliases=("gmake",),
        tasks=Tasks(
            valued="-C --directory -f --file -o -W -I", testing=("check",), default="build", takes_paths=False
        ),
        toolchain=Toolchain("Makefile", _detect_make, selectors="-C --directory -f"),
        # A parent may ignore an inner make's error, so that counts only as the last line.
        closing=Closing(
            failed=r"g?make(?:: \*\*\* .*Error \d+$|\[\d+\]: \*\*\* .*Error \d+\Z)",
            stopped=r"g?make: \*\*\* .*(?:Interrupt|Terminated|Killed|Broken pipe"
            r"|Error 1(?:24|30|37|41|43)$)",
            troubles=(Trouble(("make: *** [Makefile:3: test] Error 1",), comes_last=True),),
        ),
    ),
    Tool(
        "just",
        tasks=OneTask(valued="-f --justfile -d --working-directory"),
        closing=Closing(r"error: Recipe `.*` failed"),
    ),
    Tool(
        "mise",
        tasks=OneTask(valued="-C --cd -E --env"),
        closing=Closing(r"(?:\[\S+\]|mise) ERROR task failed"),
    ),
    Tool("task", tasks=Tasks(valued="-d --dir -t --taskfile"), closing=Closing(r"task: Failed to run task ")),
    Tool(
        "rake",
        tasks=Tasks(valued="-f -C", takes_paths=False),
        toolchain=RUBY,
        closing=Closing(r"rake aborted!$"),
    ),
    Tool("poe", tasks=Tasks(valued="-C")),
    Tool(
        "composer",
        tasks=Tasks(valued="-d"),
        toolchain=PHP,
        closing=Closing(r"Script .* returned with error code \d"),
    ),
    Tool("melos", tasks=Tasks(valued="--scope")),
    Tool("lerna", tasks=Tasks(valued="--scope")),
    Tool(
        "turbo",
        tasks=Tasks(
            valued="--filter -F --concurrency --cwd --cache-dir --output-logs --log-order --env-mode --ui"
        ),
        closing=Closing(r"ERROR +run failed: command +exited|Failed: {2,}\S+#"),
        cache_notice=(
            "Turborepo",
            r"^Cached: +[1-9]\d* cached, \d+ total|^\S+ cache hit(?: \([\w ]+\))?, (?:replaying|suppressing)",
        ),
    ),
    Tool(
        "nx",
        tasks=NxTargets(),
        closing=Closing(r"(?:> +)?NX +Running targets? .* failed$|Failed tasks:$"),
        cache_notice=(
            "Nx",
            r"^Nx read the output from the cache"
            r"|^> nx run \S+ +\[(?:local cache|remote cache|existing outputs)",
        ),
    ),
    Tool(
        "tox",
        tasks=Sessions(),
        closing=Closing(r"evaluation failed :\(|ERROR: +\S+: commands failed"),
        toolchain=PYTHON,
        options=ToolOptions(weakens="-k= -m= --ignore=", synonyms={"-s": "-e"}),
    ),
    Tool(
        "nox",
        tasks=Sessions(),
        closing=Closing(r"nox > (?:Session \S+ failed|\* \S+: failed)"),
        toolchain=PYTHON,
        options=ToolOptions(synonyms={"-s": "-e"}),
    ),
    Tool("pre-commit", {"lint": "run"}, tasks=UnnamedTasks()),
    Tool("prek", {"lint": "run"}, tasks=UnnamedTasks()),
)
_PACKAGE_TOOLS = (
    Tool(
        "npm",
        tasks=UnnamedTasks(),
        installs=True,
        toolchain=NODE,
        options=ToolOptions(other="--run"),
        closing=Closing(
            r"npm (?:ERR!|error) (?:Lifecycle script|code ELIFECYCLE|Test failed|command failed)"
        ),
    ),
    Tool(
        "pnpm",
        installs=True,
        toolchain=NODE,
        closing=Closing(r"\[?(?:ELIFECYCLE|ERR_PNPM_RECURSIVE_(?:RUN_FIRST_)?FAIL)\b"),
    ),
    Tool("yarn", installs=True, toolchain=NODE, closing=Closing(r"error Command failed with exit code")),
    Tool("uv", {"build": "build"}, has_subcommands=True, installs=True),
    Tool("poetry", {"build": "build"}, has_subcommands=True, installs=True),
    Tool("hatch", {"test": "test", "build": "build"}, has_subcommands=True),
    *(Tool(name, installs=True) for name in ("pip", "pip3", "conda", "bundle", "apt-get")),
)
_CHECKERS = (
    # Python
    *_each("test", "nose2"),
    *_each("typecheck", "mypy pyright", PYTHON),
    *_each("typecheck", "basedpyright"),
    *_each("lint", "flake8 pylint bandit lint-imports"),
    *_each("build", "build compileall py_compile sphinx-build"),
    Tool("python", has_subcommands=True, toolchain=PYTHON),
    Tool("manage.py", {"test": "test"}, has_subcommands=True),
    Tool("django", {"test": "test"}),
    Tool("django-admin", {"test": "test"}),
    Tool("ty", {"typecheck": "check"}),
    Tool("pyrefly", {"typecheck": "check"}),
    Tool("ruff", {"lint": "check, format --check, format --diff"}, has_subcommands=True, toolchain=PYTHON),
    Tool("black", {"lint": "--check"}),
    Tool("isort", {"lint": "--check, --check-only"}),
    Tool("mkdocs", {"build": "build"}),
    # JavaScript
    *_each("test", "ava tap jasmine"),
    *_each("typecheck", "tsc", NODE),
    *_each("typecheck", "tsgo vue-tsc svelte-check"),
    *_each("lint", "eslint", NODE),
    *_each("lint", "oxlint stylelint"),
    *_each("build", "webpack"),
    Tool("tsx", {"test": "--test"}, toolchain=NODE),
    Tool("karma", {"test": "start"}),
    Tool("cypress", {"test": "run"}, has_subcommands=True),
    Tool("react-scripts", {"test": "test"}),
    Tool("deno", {"test": "test", "typecheck": "check", "lint": "lint, fmt --check"}, has_subcommands=True),
    Tool("ng", {"test": "test", "lint": "lint", "build": "build"}, has_subcommands=True),
    Tool("next", {"lint": "lint", "build": "build"}, has_subcommands=True),
    Tool("astro", {"typecheck": "check", "build": "build"}),
    Tool("vite", {"build": "build"}, has_subcommands=True),
    Tool("biome", {"lint": "check, lint, ci"}, has_subcommands=True),
    Tool("prettier", {"lint": "--check, -c"}),
    # Go
    *_each("test", "ginkgo"),
    *_each("lint", "staticcheck"),
    Tool("gotestsum", {"test": ALWAYS}, toolchain=GO, options=ToolOptions(weakens="-run= -skip=")),
    Tool("golangci-lint", {"lint": "run"}, has_subcommands=True, toolchain=GO),
    Tool("gofmt", {"lint": "-l, -d"}),
    # Ruby
    *_each("lint", "rubocop", RUBY),
    *_each("lint", "standardrb"),
    Tool("rails", {"test": "test"}, has_subcommands=True),
    Tool("srb", {"typecheck": "tc"}),
    # Others
    *_each("test", "bats"),
    *_each("typecheck", "phpstan psalm", PHP),
    *_each("lint", "codespell shellcheck actionlint yamllint markdownlint markdownlint-cli2"),
    *_each("lint", "swiftlint ktlint hadolint"),
    Tool("rustfmt", {"lint": "--check"}),
    Tool("meson", {"test": "test"}),
    Tool("cmake", {"build": "--build"}),
)

# Task runners come first, since what they say of their own work outranks what they relay.
TOOLS = (*_TASK_RUNNERS, *_PACKAGE_TOOLS, *_CHECKERS, *RUNNERS)
# A Makefile comes last: the runner behind it gives better results when it is started directly.
TOOLCHAINS = tuple(dict.fromkeys(tool.toolchain for tool in (*RUNNERS, *TOOLS) if tool.toolchain))
_BY_NAME = {name: tool for tool in TOOLS for name in (tool.name, *tool.aliases)}


@lru_cache(maxsize=256)  # A long log asks about the same few programs again and again.
def tool_named(name: str) -> Tool:
    """An unknown program gets a record that says nothing."""
    return _BY_NAME.get(name) or Tool(name)

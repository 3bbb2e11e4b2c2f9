"""`bun test`, through its summary."""

from __future__ import annotations

from sayso.tools.counting import N, listed, summary
from sayso.tools.runners.node import NODE
from sayso.tools.tool import Closing, Tool

RUNNER = Tool(
    "bun",
    {"test": "test"},
    has_subcommands=True,
    installs=True,
    toolchain=NODE,
    summaries=(summary(rf"^{N} (?:pass|fail|skip)$", listed),),
    closing=Closing(failed=r"# Unhandled error between tests$", red=(" 1 fail",)),
)

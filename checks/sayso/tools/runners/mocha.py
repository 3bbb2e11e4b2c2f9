"""Mocha, through its summary."""

from __future__ import annotations

from sayso.tools.counting import N, listed, summary
from sayso.tools.runners.node import NODE
from sayso.tools.tool import ALWAYS, Closing, Tool, ToolOptions, Trouble

RUNNER = Tool(
    "mocha",
    {"test": ALWAYS},
    toolchain=NODE,
    options=ToolOptions(narrows="-g= --grep=", weakens="-g= --grep= --ignore= --exclude="),
    summaries=(summary(rf"^{N} (?:passing \(\w+\)|failing|pending)$", listed),),
    closing=Closing(red=("  1 failing",), troubles=(Trouble(("  1 failing",), comes_last=True),)),
)

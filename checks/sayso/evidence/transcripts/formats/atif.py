"""The Agent Trajectory Interchange Format, version 1, which Harbor writes for many agents.

It has no field for an exit status, and keeps each agent's own tool names and results.
"""

from __future__ import annotations

import re

from sayso.evidence.transcripts.formats.codex_rollout import shell_text, split_answer
from sayso.evidence.transcripts.log import UNKNOWN_TOOL, Log, Record, text_of
from sayso.evidence.transcripts.steps import Command

# Tool names are compared in lower case and without underscores.
_SHELL = re.compile(r"(run|execute)?(bash|shell|terminal|powershell)(command|cmd)?|execcommand")
_EDITOR = re.compile(r"(multi|notebook)?edit(file)?|(write|create)(file)?|replace|(strreplace|file)\w*")
_HARMLESS = re.compile(
    r"(read|view|list|glob|grep|search|find|web|todo|mcp)\w*|ls|think|finish|marktaskcomplete|updateplan"
    r"|task(tracker|create|update|list|get|output)|toolsearch|skill|(enter|exit)planmode|bashoutput|writestdin"
)
_FAILED = re.compile(r"\s*(error|failed|<tool_use_error>|apply_patch verification failed)", re.IGNORECASE)
_LEADING_STATUS = re.compile(r"(?:Exit code |<returncode>)(-?\d+)")
_TRAILING_STATUS = re.compile(r"(?:^Exit Code: |^\[Command finished with exit code )(\d+)", re.MULTILINE)
_PATH_KEYS = ("file_path", "filePath", "notebook_path", "path")
_STILL_OPEN = ("interrupted", "backgroundTaskId", "returnCodeInterpretation")


class Atif(Log):
    format = "atif"
    title = "ATIF"

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._has_subagent_steps = False

    @staticmethod
    def recognises(record: Record) -> bool:
        version = str(record.get("schema_version")).removeprefix("ATIF-v")
        return version.startswith("1.") and "agent" in record and isinstance(record.get("steps"), list)

    def read(self, record: Record) -> None:
        self.session = record.get("trajectory_id") or record.get("session_id") or self.name
        self.agents.add(self.session)
        about = record["agent"].get("extra") or {}
        self.folder = about.get("cwd") or next(iter(about.get("cwds") or ()), "")
        self._has_subagent_steps = any(_extra(step).get("is_sidechain") for step in record["steps"])
        self.each(record["steps"], self._step)
        if record.get("continued_trajectory_ref"):
            self.gap("goes on in another file")

    def _step(self, step: Record) -> None:
        if step.get("is_copied_context"):
            self.gap("starts in the middle of a session")
            return
        self.clock = step.get("timestamp") or self.clock
        self.folder = _extra(step).get("cwd") or self.folder
        calls, results = step.get("tool_calls") or [], (step.get("observation") or {}).get("results") or []
        if step["source"] == "agent" and not _extra(step).get("is_sidechain"):
            self.final_message = text_of(step.get("message")).strip() or self.final_message
        if step["source"] == "agent" and results and not calls:
            self.gap("has a result without its call")
        for number, (call, result) in enumerate(zip(calls, _paired(calls, results), strict=True)):
            details = _details(step, call, result) if result else {}
            self._call(f"{step['step_id']}/{number}", call, result, details)
        for result in results:
            for subagent in result.get("subagent_trajectory_ref") or ():
                self.delegate(subagent.get("trajectory_id") or subagent.get("session_id") or "")

    def _call(self, call: str, asked: Record, result: Record | None, details: Record) -> None:
        tool, arguments = asked["function_name"].lower().replace("_", ""), asked.get("arguments") or {}
        text = text_of(result.get("content")) if result else ""
        if _SHELL.fullmatch(tool):
            self._shell(call, arguments, text, details)
        elif tool == "applypatch" or _EDITOR.fullmatch(tool):
            self._edit(call, tool, arguments)
            if result is None:
                self.doubt(call)
            elif not (details.get("tool_result_is_error") or _FAILED.match(text)):
                self.apply(call)
        elif tool in ("task", "agent"):
            if not self._has_subagent_steps and not (result and result.get("subagent_trajectory_ref")):
                self.delegate(call)
        elif not _HARMLESS.fullmatch(tool):
            self.gap(UNKNOWN_TOOL)
        if tool == "finish":
            self.final_message = text_of(arguments.get("message")) or self.final_message

    def _shell(self, call: str, arguments: Record, text: str, details: Record) -> None:
        if "keystrokes" in arguments:
            # A whole screen also shows what earlier commands printed.
            if typed := arguments["keystrokes"].strip():
                self.command(call, typed).answer(None, text if "New Terminal Output" in text else "")
        elif (words := arguments.get("cmd") or arguments["command"]) and not _is_input(arguments):
            if words[0] == "apply_patch":
                self.propose_patch(call, words[1])
                self.doubt(call)
                return
            folder = arguments.get("workdir") or arguments.get("dir_path")
            command = self.command(call, shell_text(words), folder)
            if arguments.get("run_in_background") or arguments.get("is_background"):
                command.answer(None, "")
            else:
                _answer(command, text, details)

    def _edit(self, call: str, tool: str, arguments: Record) -> None:
        if tool == "applypatch":
            self.propose_patch(
                call, arguments.get("input") or arguments.get("patchText") or arguments["patch"]
            )
        elif arguments.get("command") != "view":
            paths = [arguments[key] for key in _PATH_KEYS if key in arguments]
            self.propose(call, paths[0], arguments.get("old_string"), arguments.get("new_string"))


def _extra(part: object) -> Record:
    extra = part.get("extra") if isinstance(part, dict) else None
    return extra if isinstance(extra, dict) else {}


def _details(step: Record, call: Record, result: Record) -> Record:
    """What is known of a result beside its text. Where that is kept depends on the agent and the version."""
    of_call = _extra(step).get("tool_call_details", {}).get(call.get("tool_call_id"))
    return _extra(result) or of_call or (_extra(step) if len(step["tool_calls"]) == 1 else {})


def _is_input(arguments: Record) -> bool:
    return arguments.get("is_input") in (True, "true")


def _paired(calls: list[Record], results: list[Record]) -> list[Record | None]:
    """The result of each call, or None where the step leaves that open."""
    if len(calls) == len(results) == 1:
        return [results[0]]
    by_id = {result.get("source_call_id"): result for result in results}
    ids = [call.get("tool_call_id") for call in calls]
    return [*map(by_id.get, ids)] if len({*ids}) == len(ids) else [None] * len(calls)


def _answer(command: Command, text: str, details: Record) -> None:
    metadata = details.get("tool_result_metadata") or details.get("metadata") or {}
    if block := metadata.get("raw_tool_result"):  # Claude Code's own record of the result.
        text, about = text_of(block.get("content")) or text, metadata.get("tool_use_result")
        if not (block.get("is_error") or details.get("tool_result_is_error")):
            unsure = isinstance(about, dict) and any(map(about.get, _STILL_OPEN))
            command.answer(None if unsure else 0, text)
            return
    status, _, output = split_answer(text)
    if status is None and (found := _LEADING_STATUS.match(text) or _last(_TRAILING_STATUS, text[-200:])):
        status = int(found[1])
    command.answer(metadata.get("exit_code", details.get("exit_code", status)), output)


def _last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    return [None, *pattern.finditer(text)][-1]

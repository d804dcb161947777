"""Hands code work to an installed Codex CLI."""

import asyncio
import json
import os
import shutil
import tempfile
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.limits import MB
from sbtui.core.model import Strict
from sbtui.core.settings import Settings
from sbtui.core.text import counted, shorten
from sbtui.notes.reach import Reach
from sbtui.tools.base import Output, Prepared, Tool, ToolContext
from sbtui.tools.commands.command import is_confined, result_of
from sbtui.tools.commands.process import command_environment, run_process
from sbtui.tools.paths import roots

CodexMode = Literal["suggest", "auto-edit", "full-auto"]
CodexEvent = dict[str, Any]
EVENT_BYTES = 20 * MB
# Codex's sandbox makes these as empty mount points where it may write, and leaves them if it is stopped.
_MOUNT_POINTS = (".git", ".codex", ".agents", ".aws")
_CAN = {
    "suggest": "It changes no file.",
    "auto-edit": "It can change files in this folder, which /undo cannot take back.",
    "full-auto": "It can use the network and change files in this folder, which /undo cannot take back.",
}


def codex_arguments(settings: Settings, folder: Path, mode: CodexMode, thread_id: str | None = None) -> list[str]:
    """Raises `SbError` if Codex is not installed, or the mode is not enabled."""
    if mode == "full-auto" and not settings.codex.full_auto:
        raise SbError("full-auto is off. The user can turn it on with `sb config set codex.full_auto true`.")
    if not (program := shutil.which(os.path.expanduser(settings.codex.command))):  # noqa: PTH111
        raise SbError(f"{settings.codex.command} was not found. Install it: `npm install -g @openai/codex`.")
    network = "true" if mode == "full-auto" else "false"
    return [
        *(program, "exec", "--json", *settings.codex.args),
        *("--sandbox", "read-only" if mode == "suggest" else "workspace-write"),
        *("--config", 'approval_policy="never"', "--config", f"sandbox_workspace_write.network_access={network}"),
        *("--config", "sandbox_workspace_write.exclude_slash_tmp=true"),
        *("--cd", str(folder), "--skip-git-repo-check", *(["resume", thread_id] if thread_id else []), "-"),
    ]


async def run_codex(
    prompt: str, folder: Path, settings: Settings, mode: CodexMode = "suggest", thread_id: str | None = None
) -> AsyncGenerator[CodexEvent]:
    """Yields the events of `codex exec --json`. Closing the generator ends Codex and all that it started.

    A turn that fails ends with its `turn.failed` event. If Codex ends with no word on the turn, this raises `SbError`.
    """
    argv = codex_arguments(settings, folder, mode, thread_id)
    own_key = {name: os.environ[name] for name in ["CODEX_API_KEY"] if name in os.environ}
    events: asyncio.Queue[CodexEvent | None] = asyncio.Queue()
    line, errors = bytearray(), bytearray()

    def read(data: bytes) -> None:
        *ends, rest = data.split(b"\n")
        for end in ends:
            with suppress(ValueError):
                if isinstance(event := json.loads(line + end), dict) and "type" in event:
                    events.put_nowait(event)
            line.clear()
        line.extend(rest if len(line) < EVENT_BYTES else b"")

    def keep_last(data: bytes) -> None:
        errors[:] = (errors + data)[-2000:]

    environment = command_environment(settings) | own_key

    async def run() -> int:
        with _tidying(folder) as scratch:
            variables = environment | {"TMPDIR": scratch}
            return await run_process(argv, folder, variables, read, on_errors=keep_last, stdin=prompt.encode())

    running = asyncio.create_task(run())
    running.add_done_callback(lambda _: events.put_nowait(None))
    ended = False
    try:
        while event := await events.get():
            ended |= event["type"] in ("turn.completed", "turn.failed")
            yield event
    finally:
        running.cancel()
        await asyncio.wait([running])
    if not ended:
        said = errors.decode(errors="replace").strip().split("\n")
        reason = next((line for line in said if line.lower().startswith("error")), said[-1])
        raise SbError(f"Codex ended with exit code {running.result()}. {shorten(reason, 300)}".rstrip())


@contextmanager
def _tidying(folder: Path) -> Iterator[str]:
    """Gives Codex a temporary folder of its own, and afterwards takes away what its sandbox left in `folder`."""
    absent = [folder / name for name in _MOUNT_POINTS if not os.path.lexists(folder / name)]
    try:
        with tempfile.TemporaryDirectory(prefix="sb-codex-", ignore_cleanup_errors=True) as scratch:
            yield scratch
    finally:
        for path in absent:
            with suppress(OSError):
                path.rmdir()


def progress_of(event: CodexEvent) -> str:
    """What to show of an event as it happens; empty if nothing."""
    item = event.get("item", {})
    match event["type"], item.get("type"):
        case "item.started", "command_execution":
            return f"$ {item['command']}\n"
        case "item.completed", "command_execution":
            return str(item["aggregated_output"][-2000:])
        case "item.completed", "file_change":
            return "".join(f"{change['kind']} {change['path']}\n" for change in item["changes"])
        case "item.completed", "agent_message":
            return f"{item['text']}\n"
        case "error", _:
            return f"{event['message']}\n"
    return ""


class DelegateCode(Strict):
    task: str = Field(pattern=r"\S", description="All that Codex needs to know; it does not see this conversation")
    mode: CodexMode = Field("suggest", description="suggest only reads; the others change the working folder")


def _prepare(given: DelegateCode, context: ToolContext) -> Prepared:
    codex_arguments(context.settings, context.folder, given.mode)
    if given.mode != "suggest" and context.writable is not None:
        raise SbError("Codex cannot be kept to a sub-agent's scope. Use the mode suggest.")
    if given.mode != "suggest" and context.folder not in roots(context.scope):
        raise SbError(f"{context.folder} is not a project's folder, so Codex may not change it. Use the mode suggest.")
    asks = "Codex will change files without showing them first" if given.mode == "auto-edit" else ""
    action = Action(
        effect="command",
        summary=f"Hand a task to Codex ({given.mode}) in {context.folder}",
        detail=given.task,
        targets=[f"codex {given.mode} in {context.folder}"],
        sends=True,
        always_asks="Codex runs outside the sandbox, under its own" if is_confined(context) else asks,
        warning=f"Codex can read private notes and secrets, and send them to its provider. {_CAN[given.mode]}",
    )
    return Prepared(action, lambda: _delegate(given, context))


async def _delegate(given: DelegateCode, context: ToolContext) -> Output:
    reach = await asyncio.to_thread(Reach, context.scope.folder)
    answer = failure = ""
    changed: dict[str, str] = {}
    data: dict[str, Any] = {"mode": given.mode}
    async with aclosing(run_codex(given.task, context.folder, context.settings, given.mode)) as events:
        async for event in events:
            if progress := progress_of(event):
                context.log(progress)
            match event:
                case {"type": "item.completed", "item": {"type": "agent_message", "text": text}}:
                    answer = text
                case {"type": "item.completed", "item": {"type": "file_change", "status": "completed"} as item}:
                    changed |= {change["path"]: change["kind"] for change in item["changes"]}
                case {"type": "turn.failed"}:
                    failure = f"Codex failed: {event['error']['message']}"
                case {"type": "thread.started" | "turn.completed"}:
                    data |= {key: event[key] for key in ("thread_id", "usage") if key in event}
    report = "\n".join(filter(None, [failure, answer, *(f"{kind} {path}" for path, kind in changed.items())]))
    output = await asyncio.to_thread(result_of, report or "Codex gave no answer.", reach, context)
    output.summary = shorten(failure, 120) or (f"{counted(len(changed), 'file')} changed" if changed else "answered")
    data["changes"] = [{"path": path, "kind": kind} for path, kind in changed.items()]
    output.failed, output.data = bool(failure), data
    return output


delegate_code = Tool("delegate_code", "Hand a coding task to the Codex CLI.", DelegateCode, _prepare)

"""What every tool that runs a command shares: where it will run, what its approval says, and its result."""

import asyncio
import re
import shutil
from collections.abc import Awaitable
from dataclasses import dataclass, replace
from pathlib import Path

from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.text import shorten
from sbtui.notes.reach import Reach
from sbtui.notes.sources import list_sources
from sbtui.tools.base import Output, Prepared, ToolContext
from sbtui.tools.commands.output import Capture, fitted
from sbtui.tools.commands.process import command_environment, run_process
from sbtui.tools.paths import name_of
from sbtui.tools.sandbox.system import Confinement, SandboxStatus, sandbox_status
from sbtui.tools.sandbox.walls import set_aside_new_grants, walls_for, without_names

TIMEOUT_S = 120
# Linux takes at most 128 KiB in one argument.
COMMAND_BYTES = 120_000
UNCONFINED = "With no sandbox, it can reach the network, change any file of yours, and read private notes and secrets."
_UNATTENDED = {"PAGER": "cat", "GIT_PAGER": "cat", "GIT_TERMINAL_PROMPT": "0", "NO_COLOR": "1", "PYTHONUNBUFFERED": "1"}
_BLOCKED = re.compile(
    "Read-only file system|resource busy|Network is unreachable|name resolution|not resolve|not a git repository"
)
_BLOCKED_HINT = (
    "It ran in the sandbox: no network, and writes only in parts of the notes and the working folder. "
    "Use the file and git tools, or if it needs more, ask with shell_exec's outside_sandbox."
)


@dataclass(frozen=True)
class Command:
    line: str
    """As bash gets it, and as a saved rule names it."""
    destroys: str = ""
    leaves: str = ""
    """Why it must run outside the sandbox, if it must."""
    timeout_s: float = TIMEOUT_S


def is_confined(context: ToolContext) -> bool:
    """Under `full` there is no sandbox, except to keep a sub-agent to its scope."""
    return context.settings.approval_mode != "full" or context.writable is not None


def prepare_command(command: Command, context: ToolContext) -> Prepared:
    if not command.line.strip() or "\0" in command.line:
        raise SbError("The command is empty or not valid.")
    if len(command.line.encode()) > COMMAND_BYTES:
        raise SbError(f"The command is over {COMMAND_BYTES:,} bytes. Write it to a file, and run that.")
    sandbox, asks = None, ""
    if is_confined(context):
        if command.leaves:
            asks = f"it runs outside the sandbox, because {command.leaves}"
        elif (status := sandbox_status()).works:
            sandbox = status
        else:
            asks = f"it runs with no sandbox, because {status.problem}"
    warnings = [f"It {command.destroys}; /undo cannot take that back."] if command.destroys else []
    warnings += [] if sandbox else [UNCONFINED]
    action = Action(
        effect="destroy" if command.destroys else "command",
        summary=f"Run {shorten(command.line, 80)} in {context.folder}",
        # A screen drops a carriage return, but to bash it is a letter: after one, `#` starts no comment.
        detail=command.line.replace("\r", "␍"),
        syntax="bash",
        targets=[command.line],
        always_asks=asks,
        warning=" ".join(warnings),
    )
    return Prepared(action, lambda: _run(command, sandbox, context))


async def _run(command: Command, sandbox: SandboxStatus | None, context: ToolContext) -> Output:
    reach = await asyncio.to_thread(Reach, context.scope.folder)
    argv = [shutil.which("bash") or "/bin/sh", "-c", command.line]
    environment = command_environment(context.settings) | _UNATTENDED
    if sandbox and context.scope.private and not await asyncio.to_thread(_is_near_private, command, reach, context):
        # With private notes in sight, a project's test run would make the session private, and each later edit ask.
        context = replace(context, scope=replace(context.scope, private=False))
    run = Run(command, reach, context)
    if not sandbox:
        return await run.result(run.start(argv, context.folder, environment))
    return await run.result(_confined(run, sandbox, argv, environment))


def _is_near_private(command: Command, reach: Reach, context: ToolContext) -> bool:
    """Whether it runs in a source or names one, or its folder or repository holds a private note."""
    folder = context.folder
    top = next((one for one in (folder, *folder.parents) if (one / ".git").exists()), folder)
    if any(folder.is_relative_to(source.path) or source.path.name in command.line for source in list_sources()):
        return True
    return any(file.is_relative_to(top) for file in reach.private)


async def _confined(run: "Run", sandbox: SandboxStatus, argv: list[str], environment: dict[str, str]) -> None:
    context = run.context
    assert run.reach
    walls = await asyncio.to_thread(walls_for, context.scope, context.folder, run.reach.private, context.writable)
    confinement = Confinement(sandbox, walls)
    entering = asyncio.create_task(asyncio.to_thread(confinement.enter, context.folder))

    def leave() -> None:
        run.output.notices += confinement.leave()
        for path in set_aside_new_grants(walls):
            name = name_of(path, context.folder)
            run.remarks.append(f"{name} was renamed so: its own name needs the user's approval.")
            run.output.notices.append(
                "A command made a file that steers agents or privacy, which always needs your yes. "
                f"It is now {name}: rename it back to use it."
            )

    async def tidy() -> None:
        # A stop does not end the thread that is still making the copies.
        await asyncio.wait([entering])
        await asyncio.to_thread(leave)

    run.output.data["sandboxed"] = True
    try:
        prefix = await asyncio.shield(entering)
        await run.start([*prefix, *argv], context.folder, environment | {"TMPDIR": str(confinement.scratch)})
    finally:
        await asyncio.shield(tidy())


class Run:
    """One run of a program, and the result that is made of it."""

    def __init__(self, command: Command, reach: Reach | None, context: ToolContext) -> None:
        """`reach` is None for a program that prints nothing of the user's files."""
        self.command, self.reach, self.context = command, reach, context
        self.output = Output(summary="stopped", failed=True)
        self.output.data = {"command": command.line, "exit_code": None, "sandboxed": False}
        self.remarks: list[str] = []
        """For the model, after what was printed."""
        unnamed = reach.private if reach and not context.scope.private else []
        self._capture = Capture(lambda text: context.log(without_names(text, unnamed)))

    async def start(self, argv: list[str], folder: Path, environment: dict[str, str]) -> None:
        """Runs it to its end or its time limit."""
        try:
            async with asyncio.timeout(self.command.timeout_s):
                code = await run_process(argv, folder, environment, self._capture.add)
            self.output.summary, self.output.failed = f"exit code {code}", code != 0
            self.output.data["exit_code"] = code
        except TimeoutError:
            self.output.summary = f"stopped after {self.command.timeout_s:g} s"
        finally:
            self._capture.flush()

    async def result(self, running: Awaitable[None]) -> Output:
        """If the turn is stopped first, what was printed so far is left for the turn to store."""
        try:
            await running
        finally:
            await asyncio.shield(asyncio.to_thread(self._sum_up))
        return self.output

    def _sum_up(self) -> None:
        output, printed = self.output, result_of(self._capture.text(), self.reach, self.context)
        if output.data["sandboxed"] and output.failed and _BLOCKED.search(printed.content):
            self.remarks.insert(0, _BLOCKED_HINT)
        output.content = "\n".join([printed.content.rstrip(), f"[{output.summary}]", *self.remarks]).lstrip("\n")
        output.notes, output.data["bytes"] = printed.notes, self._capture.size
        self.context.so_far[self.context.call_id] = output


def result_of(text: str, reach: Reach | None, context: ToolContext) -> Output:
    """What a program printed, cut to fit and labelled."""
    notes = reach.labels(context.scope.private) if reach else []
    if reach and not context.scope.private:
        text = without_names(text, reach.private)
    return Output(fitted(text, notes, context), notes=notes)

"""What every tool that runs a command shares: where it will run, what its approval says, and its result."""

import asyncio
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.text import shorten
from sbtui.notes.privacy import private_among
from sbtui.tools.base import Output, Prepared, ToolContext
from sbtui.tools.commands.output import Capture, fitted
from sbtui.tools.commands.process import command_environment, run_process
from sbtui.tools.commands.tracing import notes_behind
from sbtui.tools.paths import name_of
from sbtui.tools.sandbox.system import SandboxStatus, confinement, sandbox_status
from sbtui.tools.sandbox.walls import Walls, set_aside_new_grants, walls_for, without_names

TIMEOUT_S = 120
# Linux takes at most 128 KiB in one argument.
COMMAND_BYTES = 120_000
UNCONFINED = "With no sandbox, it can reach the network, change any file of yours, and read private notes and secrets."
_UNATTENDED = {"PAGER": "cat", "GIT_PAGER": "cat", "GIT_TERMINAL_PROMPT": "0", "NO_COLOR": "1", "PYTHONUNBUFFERED": "1"}
_BLOCKED = re.compile(r"Read-only file system|Network is unreachable|name resolution|not resolve|not a git repository")
_BLOCKED_HINT = (
    "It ran in the sandbox: no network, and writes only in parts of the notes and the working folder. "
    "Use the file and git tools, or if it needs more, ask with shell_exec's outside_sandbox."
)
NEXT_TO_PRIVATE = "With a hosted provider, commands can read a folder that has a private note in it, but not change it."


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
    warnings = [command.destroys and f"It {command.destroys}; /undo cannot take that back.", not sandbox and UNCONFINED]
    action = Action(
        effect="destroy" if command.destroys else "command",
        summary=f"Run {shorten(command.line, 80)} in {context.folder}",
        # A screen drops a carriage return, but to bash it is a letter: after one, `#` starts no comment.
        detail=command.line.replace("\r", "␍"),
        syntax="bash",
        targets=[command.line],
        always_asks=asks,
        warning=" ".join(warning for warning in warnings if isinstance(warning, str) and warning),
    )
    return Prepared(action, lambda: _run(command, sandbox, context))


async def _run(command: Command, sandbox: SandboxStatus | None, context: ToolContext) -> Output:
    walls = await asyncio.to_thread(walls_for, context.scope, context.folder, context.writable)
    argv = [shutil.which("bash") or "/bin/sh", "-c", command.line]
    environment = command_environment(context.settings) | _UNATTENDED
    if not sandbox:
        return await run_logged(argv, context.folder, environment, command, walls, context)
    scratch, stage = (Path(tempfile.mkdtemp(prefix="sb-command-")).resolve() for _ in range(2))

    def tidy() -> list[Path]:
        for folder in (scratch, stage):
            shutil.rmtree(folder, ignore_errors=True)
        return set_aside_new_grants(walls)

    try:
        argv = await asyncio.to_thread(confinement, sandbox, walls, context.folder, scratch, stage) + argv
        output = await run_logged(argv, context.folder, environment | {"TMPDIR": str(scratch)}, command, walls, context)
    finally:
        renamed = await asyncio.shield(asyncio.to_thread(tidy))
    output.data["sandboxed"] = True
    if output.failed and _BLOCKED.search(output.content):
        output.content += f"\n{_BLOCKED_HINT}"
        output.notices += [NEXT_TO_PRIVATE] * bool(walls.unlisted and "Read-only" in output.content)
    for path in renamed:
        output.notices.append(
            f"A command made a file that steers agents or privacy, which always needs your yes. It is now "
            f"{name_of(path, context.folder)}: rename it back to use it."
        )
        output.content += f"\n{name_of(path, context.folder)} was renamed so: its own name needs the user's approval."
    return output


async def run_logged(
    argv: list[str], folder: Path, environment: dict[str, str], command: Command, walls: Walls, context: ToolContext
) -> Output:
    unnamed = [] if context.scope.private else walls.private
    capture, code = Capture(lambda text: context.log(without_names(text, unnamed))), None
    try:
        async with asyncio.timeout(command.timeout_s):
            code = await run_process(argv, folder, environment, capture.add)
        ending = f"exit code {code}"
    except TimeoutError:
        ending = f"stopped after {command.timeout_s:g} s"
    finally:
        capture.flush()
    output = await asyncio.to_thread(lambda: result_of(capture.text(), command.line, walls, context))
    output.content = f"{output.content.rstrip()}\n[{ending}]".lstrip("\n")
    output.summary, output.failed = ending, code != 0
    output.data = {"command": command.line, "exit_code": code, "bytes": capture.size, "sandboxed": False}
    return output


def result_of(text: str, asked: str, walls: Walls, context: ToolContext) -> Output:
    """What a program printed, cut to fit and labelled.

    Nobody knows what it read. So for a reader on the device, every private file in its reach is a label.
    """
    notes = notes_behind(asked, text, context)
    if context.scope.private:
        # One that the program has moved or deleted since is still a label, and counts as private.
        notes |= set(map(str, walls.private))
    else:
        notes -= private_among(notes)
        text = without_names(text, walls.private)
    return Output(fitted(text, sorted(notes), context), notes=sorted(notes))

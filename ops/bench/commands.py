"""What running a command costs: a flood of output, the sandbox, the git tools and a plan's look at a repository."""

import asyncio
import resource
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

from ops.bench.measure import scratch, show
from sbtui.core.events import Event
from sbtui.core.evidence import Filters, Scope
from sbtui.core.settings import Settings
from sbtui.notes.privacy import private_among
from sbtui.store.sessions import Session, save_session
from sbtui.tools.base import Output, Tool, ToolContext
from sbtui.tools.commands.shell import shell_exec
from sbtui.tools.git.reading import git_diff, git_status
from sbtui.tools.git.repository import repository_context
from sbtui.tools.sandbox.system import sandbox_status

FILES = 20_000
PRIVATE_NOTES = 500


async def call(tool: Tool[Any], context: ToolContext, **arguments: object) -> Output:
    output = await (await asyncio.to_thread(tool.prepare, tool.arguments(**arguments), context)).run()
    assert not output.failed, output.content
    return output


async def timed(name: str, work: Callable[[], Awaitable[object]], runs: int = 5) -> None:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        await work()
        times.append(time.perf_counter() - start)
    show(name, median(times) * 1000, "ms")


def peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


async def flood(context: ToolContext) -> None:
    shown: list[Event] = []
    before, started, stall = peak_mb(), time.perf_counter(), 0.0
    command = "yes 'a line of output, as a build would print it' | head -c 1000000000"
    running = asyncio.create_task(call(shell_exec, replace(context, show=shown.append), command=command))
    while not running.done():
        asleep = time.perf_counter()
        await asyncio.sleep(0.001)
        stall = max(stall, time.perf_counter() - asleep)
    took = time.perf_counter() - started
    assert running.result().data["bytes"] == 1_000_000_000
    show("1 GB of output: time", took, "s")
    show("1 GB of output: growth of peak memory", peak_mb() - before, "MB", at_most=30)
    show("1 GB of output: longest stall of the event loop", stall * 1000, "ms", at_most=50)
    show("1 GB of output: log events a second", len(shown) / took, at_most=12)


async def measure(folder: Path) -> None:
    async def record(*events: Event) -> None:
        """No tool here stores an event."""

    save_session(session := Session())
    scope = Scope(private=False, folder=folder)
    safe = ToolContext(session, 1, Settings(), scope, folder, Filters(), 30_000, lambda event: None, record)
    full = replace(safe, settings=Settings(approval_mode="full"))
    where = "in the sandbox" if sandbox_status().works else "with no sandbox to be found"
    await timed("`true` under full", lambda: call(shell_exec, full, command="true"))
    await timed(f"`true` {where}", lambda: call(shell_exec, safe, command="true"))
    await flood(safe)

    for number in range(FILES):
        (file := folder / f"package{number % 200}/module{number}.py").parent.mkdir(exist_ok=True)
        file.write_text(f"def handle_{number}(request):\n" + "    request.count += 1\n" * 100)
    for arguments in ("init -q", "add --all", "-c user.name=a -c user.email=a@example.com -c gc.auto=0 commit -qm a"):
        subprocess.run(["git", *arguments.split()], cwd=folder, check=True)
    (folder / "package0/module0.py").write_text("changed\n")
    await timed(f"{FILES:,} files: the first `true` {where}", lambda: call(shell_exec, safe, command="true"), 1)
    await timed(f"{FILES:,} files: `true` again", lambda: call(shell_exec, safe, command="true"), 3)
    await timed(f"{FILES:,} files: git_status", lambda: call(git_status, safe), 3)
    await timed(f"{FILES:,} files: git_diff", lambda: call(git_diff, safe), 3)
    request = "Count each request only once in handle_1234"
    await timed(
        f"{FILES:,} files: a plan's context", lambda: asyncio.to_thread(repository_context, folder, request, scope), 1
    )
    for number in range(PRIVATE_NOTES):
        (folder / f"package{number % 50}/note{number}.md").write_text("#private\n")
    for name, runs in (("the first `true`", 1), ("`true` again", 3)):
        title = f"{FILES:,} files, {PRIVATE_NOTES} private: {name}"
        await timed(title, lambda: call(shell_exec, safe, command="true"), runs)
    labels = (await call(shell_exec, safe, command="true")).notes
    await timed(f"{FILES:,} files: checking a command's labels", lambda: asyncio.to_thread(private_among, labels))


def main(arguments: list[str]) -> None:
    with scratch() as folder:
        (work := folder.resolve() / "work").mkdir()
        asyncio.run(measure(work))

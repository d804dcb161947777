"""The turns that the server is running. A turn outlives its request, so a client that drops can pick it up again."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from sbtui.agent.approvals import decide
from sbtui.agent.chat import Chat
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.store.locks import SessionBusy
from sbtui.tools.toolbox import Toolbox

GRACE_S = 60.0
"""How long a confirmation waits once no client is listening."""
CLIENT_GONE = "The client went away, and nobody answered."


@dataclass
class Running:
    chat: Chat
    events: asyncio.Queue[ev.Event | Exception] = field(default_factory=asyncio.Queue)
    """Unbounded, so that a slow reader never holds up the turn."""
    waiting: dict[str, ev.ToolConfirm] = field(default_factory=dict)
    """By approval id."""

    async def next_event(self) -> ev.Event:
        if isinstance(event := await self.events.get(), Exception):
            raise event
        return event


class Turns:
    def __init__(self) -> None:
        # The home folder is never a root, so where the server was started grants nothing.
        self.folder = Path.home().resolve()
        self.running: dict[str, Running] = {}
        self.closing = False
        self._toolbox = Toolbox(self.folder)
        self._listeners = Counter[str]()
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, chat: Chat, text: str, plan_id: str) -> Running:
        """Why a turn could not start is raised by its first `next_event`."""
        if chat.session.id in self.running:
            raise SessionBusy(f"Session {chat.session.id} is in the middle of a turn. Wait for it, or use another.")
        # MCP servers are started once, not for each request.
        chat.toolbox = self._toolbox
        running = self.running[chat.session.id] = Running(chat)
        self._keep(asyncio.create_task(self._run(running, text, plan_id)))
        return running

    @contextmanager
    def listening(self, session_id: str) -> Iterator[None]:
        self._listeners[session_id] += 1
        try:
            yield
        finally:
            self._listeners -= Counter([session_id])

    def confirmations(self, call_id: str, session_id: str | None) -> list[ev.ToolConfirm]:
        """A model picks its own call ids, so two sessions may wait on the same one."""
        turns = [running for name, running in self.running.items() if session_id in (None, name)]
        return [asked for running in turns for asked in running.waiting.values() if call_id in asked.actions]

    def stop_all(self) -> None:
        self.closing = True
        for running in self.running.values():
            running.chat.stop()

    async def close(self) -> None:
        self.stop_all()
        await asyncio.gather(*self._tasks)
        await self._toolbox.close()

    def _keep(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run(self, running: Running, text: str, plan_id: str) -> None:
        last: ev.Event | Exception = SbError("The turn was cut off. Send the message again.")
        try:
            async with aclosing(running.chat.send(text, plan_id=plan_id)) as events:
                async for event in events:
                    if isinstance(event, ev.ToolConfirm):
                        running.waiting[event.approval_id] = event
                        self._keep(asyncio.create_task(self._deny_if_deserted(running, event.approval_id)))
                    elif isinstance(event, ev.ToolDecision):
                        running.waiting.pop(event.approval_id, None)
                    if isinstance(event, ev.TurnEnd):
                        last = event
                    else:
                        running.events.put_nowait(event)
        except Exception as error:
            last = error
        finally:
            # A client hears of the end only once the session is free for its next message.
            running.waiting.clear()
            del self.running[running.chat.session.id]
            running.events.put_nowait(last)

    async def _deny_if_deserted(self, running: Running, approval_id: str) -> None:
        heard_at = time.monotonic()
        while approval_id in running.waiting:
            if self._listeners[running.chat.session.id]:
                heard_at = time.monotonic()
            elif time.monotonic() - heard_at > GRACE_S:
                with suppress(SbError):  # someone answered just now
                    await asyncio.to_thread(decide, approval_id, False, reason=CLIENT_GONE)
                return
            await asyncio.sleep(0.2)

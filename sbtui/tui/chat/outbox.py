"""Runs what the user sends, one at a time and in order, and feeds each turn's events to the transcript."""

import asyncio
import time
from collections import deque
from contextlib import aclosing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sbtui.commands.table import is_command
from sbtui.core import events as ev
from sbtui.core.errors import explain
from sbtui.tui.chat import slash
from sbtui.tui.chat.messages import Problem, Reply
from sbtui.tui.dialogs.asking import asker_of

if TYPE_CHECKING:
    from sbtui.tui.chat.pane import ChatPane

FRAME_S = 1 / 20
REST_PER_WORK = 4
"""A stream rests this many times as long as its last frame took, which leaves the keys their share."""


@dataclass
class Outgoing:
    text: str
    on_device: bool = False
    plan_id: str = ""
    echo: bool = True
    """Whether the transcript shows a command's line, which it does for one that was typed."""


class Outbox:
    def __init__(self, pane: "ChatPane") -> None:
        self._pane = pane
        self.waiting: deque[Outgoing] = deque()
        self.turn_began: float | None = None
        self.busy = False
        self._unstored = ""
        self._asked_at = 0.0
        self._frame: asyncio.TimerHandle | None = None
        self._next_frame = 0.0
        self._command: asyncio.Task[None] | None = None

    @property
    def unsent(self) -> list[str]:
        return [text for text in (self._unstored, *(item.text for item in self.waiting)) if text]

    def submit(self, item: Outgoing) -> None:
        if self.turn_began and slash.runs_mid_turn(item.text):
            self._pane.brain.attempt(slash.run(self._pane, item.text, item.echo))
            return
        self.waiting.append(item)
        if self.busy:
            self._pane.show_state()
        else:
            self.busy = True
            self._pane.brain.attempt(self._drain())

    def stop(self) -> None:
        self._take_back()
        if self._command:
            self._command.cancel()
        else:
            self._pane.brain.chat.stop()

    def _take_back(self) -> None:
        """What was queued was written for a reply that never came, so the user gets to look at it again."""
        while self.waiting:
            self._pane.composer.put(self.waiting.pop().text)
        self._pane.show_state()

    async def _drain(self) -> None:
        try:
            await self._pane.loaded.wait()
            while self.waiting:
                item = self.waiting.popleft()
                await (self._run_command(item) if is_command(item.text) else self._run_turn(item))
        finally:
            self.busy = False
            self._pane.show_state()
        self._pane.brain.window.check_session()
        self._pane.brain.check_store()

    async def _run_command(self, item: Outgoing) -> None:
        self._command = asyncio.create_task(slash.run(self._pane, item.text, item.echo))
        self._pane.show_state()
        await asyncio.wait([self._command])
        done, self._command = self._command, None
        if not done.cancelled():
            done.result()

    async def _run_turn(self, item: Outgoing) -> None:
        pane, reply = self._pane, None
        self._unstored, self.turn_began, self._asked_at = item.text, time.monotonic(), 0
        pane.show_state()
        try:
            async with aclosing(
                pane.brain.chat.send(item.text, on_device=item.on_device, plan_id=item.plan_id)
            ) as events:
                async for event in events:
                    if pane.brain.voice:
                        pane.brain.voice.talk.follow(event)
                    if isinstance(event, ev.TurnStart):
                        self._unstored = ""
                        reply = pane.start_turn(event)
                        # That has just been painted, so it counts as a frame.
                        self._next_frame = time.monotonic() + FRAME_S
                    elif reply:
                        self._add(reply, event)
                        await self._ask(event)
        except Exception as error:
            pane.transcript.add(Problem(explain(error)))
            if self._unstored:
                self.waiting.appendleft(item)
                self._unstored = ""
        finally:
            self.turn_began = None
            pane.brain.asking.turn_ended()
            if pane.brain.voice:
                pane.brain.voice.talk.turn_over()
            if self._frame:
                self._draw()
        if not (reply and reply.end and reply.end.status == "done"):
            self._take_back()

    async def _ask(self, event: ev.Event) -> None:
        asking = self._pane.brain.asking
        if isinstance(event, ev.ToolConfirm):
            self._asked_at = self._asked_at or time.monotonic()
            await asking.ask(event.approval_id, asker_of(event), live=True)
        elif isinstance(event, ev.ToolDecision):
            asking.drop(event.approval_id)
            if self.turn_began and self._asked_at and not asking.holds_turn:
                # The footer counts the work, and not the wait for an answer.
                self.turn_began += time.monotonic() - self._asked_at
                self._asked_at = 0

    def _add(self, reply: Reply, event: ev.Event) -> None:
        reply.add(event)
        if isinstance(event, ev.LlmResult) and event.calls:
            self._pane.brain.window.check_session()
        if isinstance(event, ev.LlmResult | ev.TurnEnd):
            self._draw()
        elif not self._frame:
            wait = max(self._next_frame - time.monotonic(), 0)
            self._frame = asyncio.get_running_loop().call_later(wait, self._draw)

    def _draw(self) -> None:
        if self._frame:
            self._frame.cancel()
        self._frame, began = None, time.monotonic()
        self._pane.show_reply()
        now = time.monotonic()
        self._next_frame = now + max(FRAME_S, REST_PER_WORK * (now - began))

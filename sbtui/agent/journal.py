"""A turn's state is its stored events. The journal stores each one, folds it in, and then shows it."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from sbtui.agent.vitals import Vitals
from sbtui.core import events as ev
from sbtui.store.events import append
from sbtui.store.sessions import Session

if TYPE_CHECKING:
    from sbtui.tools.base import Output


class Journal:
    def __init__(self, session: Session, show: Callable[[ev.Event], None], stored: Iterable[ev.Event] = ()) -> None:
        self.session = session
        self.show = show
        self.stopped_at: float | None = None
        self.events: list[ev.Event] = []
        self.start = ev.TurnStart(text="")
        self.context: ev.TurnContext | None = None
        self.steps = 0
        self.reply = ""
        self.answered = False
        """Whether the model's last step asked for no tool."""
        self.open_call: ev.LlmCall | None = None
        self.streamed: list[ev.LlmDelta] = []
        """The pieces of `open_call`'s reply."""
        self.pending: dict[str, ev.Call] = {}
        """The calls that have no result yet, by id."""
        self.started: set[str] = set()
        """Those of them that may have run."""
        self.so_far: dict[str, Output] = {}
        """What those of them that were stopped had to show."""
        self.waiting: ev.ToolConfirm | None = None
        self.decided: dict[str, tuple[ev.ToolConfirm, ev.ToolDecision]] = {}
        self.vitals = Vitals()
        self._writing = asyncio.Lock()
        for event in stored:
            self._fold(event)
            if isinstance(event, ev.LlmDelta):
                self.streamed.append(event)

    async def record(self, *events: ev.Event, quietly: bool = False) -> None:
        """Stores `events` in one transaction. A stop cannot come between the store and the fold."""
        await asyncio.shield(self._record(events, quietly))

    @property
    def results(self) -> list[ev.ToolResult]:
        return [event for event in self.events if isinstance(event, ev.ToolResult)]

    def ms_since(self, event: ev.BaseEvent) -> int:
        """Up to now or, for a turn whose process died, up to its last sign of life."""
        return round(((self.stopped_at or time.time()) - event.at) * 1000)

    async def settled(self) -> None:
        """Waits for a write that outlived the task which began it."""
        await asyncio.sleep(0)
        async with self._writing:
            return

    async def _record(self, events: tuple[ev.Event, ...], quietly: bool) -> None:
        async with self._writing:
            await asyncio.to_thread(append, self.session, self.start.id, events)
            for event in events:
                self._fold(event)
                if not quietly:
                    self.show(event)

    def _fold(self, event: ev.Event) -> None:
        match event:
            case ev.TurnStart():
                self.start = event
            case ev.TurnContext():
                self.context = event
                self.pending = {call.id: call for call in event.calls}
            case ev.LlmCall():
                self.open_call, self.streamed = event, []
            case ev.LlmDelta():
                return
            case ev.LlmResult():
                self.open_call = None
                if event.purpose == "turn":
                    self.reply = event.text if event.text.strip() else self.reply
                    self.pending = {call.id: call for call in event.calls}
                    self.steps += event.finished
                    self.answered = event.finished and not event.calls
            case ev.ToolConfirm() | ev.ToolDecision() if event.agent:
                pass  # the sub-agent's own turn is the one that waits
            case ev.ToolConfirm():
                self.waiting = event
            case ev.ToolDecision() if self.waiting:
                self.decided |= dict.fromkeys(self.waiting.actions, (self.waiting, event))
                self.waiting = None
            case ev.ToolCall() | ev.ToolRetry():
                self.started.add(event.call_id)
                # An approval is spent by the run; a denial still stands.
                if event.call_id in self.decided and self.decided[event.call_id][1].approved:
                    del self.decided[event.call_id]
            case ev.ToolResult():
                self.pending.pop(event.call_id, None)
                self.decided.pop(event.call_id, None)
                self.started.discard(event.call_id)
        self.vitals.add(event)
        self.events.append(event)

"""Events as server-sent events: those of a turn as it runs, and those of a session from its store."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from functools import cache
from typing import Any
from urllib.parse import quote

from starlette.responses import StreamingResponse

from sbtui.agent.result import Result, result_of
from sbtui.core import events as ev
from sbtui.core.errors import explain
from sbtui.core.model import Record
from sbtui.serve.people import Person
from sbtui.serve.turns import Running, Turns
from sbtui.store import history
from sbtui.store.locks import is_running
from sbtui.store.runtime import runtime
from sbtui.store.sessions import NO_LIMIT, Session

HEARTBEAT_S = 15.0
HEARTBEAT = ": heartbeat\n\n"
POLL_S = 0.2
IDS_A_BATCH = 1000
"""A long session is read this many events at a time, or a whole turn if that is more."""
_FIELDS = {name: {"type": "string"} for name in ("id", "event", "data")}
DESCRIBED: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "Server-sent events. Each `data` is JSON of a type that /stream-events describes.",
        "content": {"text/event-stream": {"schema": {"type": "object", "properties": _FIELDS}}},
    }
}


class EventType(Record):
    type: str
    description: str
    json_schema: dict[str, Any]


class EventTypes(Record):
    types: list[str]
    events: list[EventType]


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


def respond(text: AsyncIterator[str], session_id: str) -> EventStream:
    return EventStream(text, headers={"X-Session-Id": quote(session_id), "X-Accel-Buffering": "no"})


def frames(session_id: str, events: list[ev.Event], person: Person) -> str:
    """Only a stored event has an id, since only that can be replayed. Each turn's result follows its end."""
    lines, ending = [], f',"session_id":{json.dumps(session_id)}}}'
    for event in person.sees(events):
        if event.id:
            lines.append(f"id: {event.id}\n")
        data = event.model_dump_json().removesuffix("}") + ending
        lines.append(f"event: {event.type}\ndata: {data}\n\n")
        if isinstance(event, ev.TurnEnd):
            lines.append(f"event: result\ndata: {result_of(session_id, event).model_dump_json()}\n\n")
    return "".join(lines)


async def live(turns: Turns, running: Running, first: ev.Event, person: Person) -> AsyncIterator[str]:
    session_id, events = running.chat.session.id, [first]
    with turns.listening(session_id):
        while True:
            yield frames(session_id, events, person) or HEARTBEAT
            if events and isinstance(events[-1], ev.TurnEnd):
                return
            try:
                async with asyncio.timeout(HEARTBEAT_S):
                    events = [await running.next_event()]
                # What has piled up goes out in one write.
                while not running.events.empty():
                    events.append(await running.next_event())
            except TimeoutError:
                events = []
            except Exception as error:
                yield frames(session_id, [ev.Error(stage="turn", text=explain(error))], person)
                return


async def stored(
    turns: Turns, session: Session, after: int, person: Person, follow: bool, is_let_in: Callable[[], bool]
) -> AsyncIterator[str]:
    """Reads the store, so it also follows a turn that another process runs."""

    @runtime.snapshot()
    def next_batch() -> tuple[int, str] | None:
        """The last id read and the frames to send, or None once nothing more will come."""
        # Asked before the store is read, so that a turn which ends meanwhile is still read to its end.
        running = session.id in turns.running or is_running(session.id)
        if not (is_let_in() and person.find_session(session.id)):
            return None
        busy = running and history.open_turn(session) is not None
        last = max(history.next_id(session, "turn.end", after), after + IDS_A_BATCH)
        if not (events := history.read_events(session, after + 1, min(last + 1, NO_LIMIT))):
            return (after, "") if follow or busy else None
        is_shown = person.turn_filter(session)
        return events[-1].id, frames(session.id, [event for event in events if is_shown(event.id)], person)

    with turns.listening(session.id):
        sent_at = time.monotonic()
        while not turns.closing and (batch := await asyncio.to_thread(next_batch)):
            last, text = batch
            if text or time.monotonic() - sent_at > HEARTBEAT_S:
                yield text or HEARTBEAT
                sent_at = time.monotonic()
            if last == after:
                await asyncio.sleep(POLL_S)
            after = last


@cache
def event_types() -> EventTypes:
    kinds: list[type[Record]] = [*ev.EVENT_TYPES.values(), Result]
    events = [
        EventType(
            type=kind.model_fields["type"].default,
            description=(kind.__doc__ or "").strip(),
            json_schema=kind.model_json_schema(mode="serialization"),
        )
        for kind in kinds
    ]
    return EventTypes(types=[event.type for event in events], events=events)

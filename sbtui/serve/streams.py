"""Events as server-sent events: those of a turn as it runs, and those of a session from its store."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from typing import Any, get_args
from urllib.parse import quote

from starlette.responses import StreamingResponse

from sbtui.agent.result import Result, result_of
from sbtui.core import events as ev
from sbtui.core.errors import SbError, explain
from sbtui.policy.taint import within
from sbtui.serve.people import Person
from sbtui.serve.turns import Running, Turns
from sbtui.store import history
from sbtui.store.locks import is_running
from sbtui.store.sessions import NO_LIMIT, Session

EVENTS: tuple[type[ev.BaseEvent], ...] = get_args(get_args(ev.Event)[0])
HEARTBEAT_S = 15.0
HEARTBEAT = ": heartbeat\n\n"
POLL_S = 0.2
_FIELDS = {name: {"type": "string"} for name in ("id", "event", "data")}
DESCRIBED: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "Server-sent events. Each `data` is JSON of a type that /stream-events describes.",
        "content": {"text/event-stream": {"schema": {"type": "object", "properties": _FIELDS}}},
    }
}


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


def respond(frames: AsyncIterator[str], session_id: str) -> EventStream:
    return EventStream(frames, headers={"X-Session-Id": quote(session_id), "X-Accel-Buffering": "no"})


def frame(session_id: str, event: ev.Event | Result) -> str:
    """Only a stored event has an id, since only that can be replayed."""
    if isinstance(event, Result):
        return f"event: result\ndata: {event.model_dump_json()}\n\n"
    data = f'{event.model_dump_json()[:-1]},"session_id":{json.dumps(session_id)}}}'
    return f"id: {event.id}\n" * bool(event.id) + f"event: {event.type}\ndata: {data}\n\n"


async def live(turns: Turns, running: Running, first: ev.Event, person: Person) -> AsyncIterator[str]:
    session_id = running.chat.session.id
    with turns.listening(session_id):
        yield frame(session_id, first)
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT_S):
                    events = [await running.next_event()]
                # What has piled up goes out in one write.
                while not running.events.empty():
                    events.append(await running.next_event())
            except TimeoutError:
                yield HEARTBEAT
                continue
            except Exception as error:
                yield frame(session_id, person.sees(ev.Error(stage="turn", text=explain(error))))
                return
            events = [person.sees(event) for event in events]
            yield "".join(frame(session_id, event) for event in events)
            if isinstance(end := events[-1], ev.TurnEnd):
                yield frame(session_id, result_of(session_id, end))
                return


async def stored(
    turns: Turns, session: Session, after: int, person: Person, follow: bool, may_go_on: Callable[[], bool]
) -> AsyncIterator[str]:
    """Reads the store, so it also follows a turn that another process runs."""

    def next_batch() -> tuple[int, str, bool]:
        """At most a turn's events: the last id, their frames, and whether more may come."""
        try:
            person.session(session.id)
        except SbError:
            return after, "", False
        # Asked first, so that a turn which ends meanwhile is still read to its end.
        busy = history.open_turn(session) is not None and (session.id in turns.running or is_running(session.id))
        stop = min(history.next_id(session, "turn.end", after) + 1, NO_LIMIT)
        if not may_go_on() or not (events := history.read_events(session, after + 1, stop)):
            return after, "", may_go_on() and (follow or busy)
        spans = person.hidden_turns(session)
        shown = [person.sees(one) for one in events if not (spans and within(history.turn_of(one.id), spans))]
        results = [result_of(session.id, event) for event in shown[-1:] if isinstance(event, ev.TurnEnd)]
        return events[-1].id, "".join(frame(session.id, event) for event in (*shown, *results)), True

    with turns.listening(session.id):
        sent_at, more = time.monotonic(), True
        while more and not turns.closing:
            last, frames, more = await asyncio.to_thread(next_batch)
            if frames or time.monotonic() - sent_at > HEARTBEAT_S:
                yield frames or HEARTBEAT
                sent_at = time.monotonic()
            if more and last == after:
                await asyncio.sleep(POLL_S)
            after = last

"""Reads what happened in a session. A branch shares its parent's rows, so each read walks the session's segments."""

import json
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sbtui.core import events as ev
from sbtui.core.evidence import Passage
from sbtui.core.usage import Usage
from sbtui.policy.taint import within
from sbtui.store.runtime import runtime
from sbtui.store.sessions import NO_LIMIT, Session
from sbtui.store.sqlite import LISTED, listed, marks

MINE = "session_id = ? AND event_id <= ?"


def select(
    session: Session, sql: str, *parameters: Any, newest_first: bool = False, last: int = NO_LIMIT
) -> Iterator[Any]:
    """Runs `sql`, whose first condition is `MINE`, on each segment of the history up to event `last` in turn."""
    for owner, end in reversed(session.segments) if newest_first else session.segments:
        # The two upper bounds are joined here, because SQLite would narrow its scan by only one of them.
        yield from runtime.rows(sql, owner, min(end, last), *parameters)


def read_events(
    session: Session, start: int = 0, stop: int = NO_LIMIT, types: Collection[str] = ev.EVENT_TYPES.keys()
) -> list[ev.Event]:
    """The events of those types with `start <= id < stop`."""
    sql = (
        "SELECT type, payload_json FROM session_events INDEXED BY events_by_session"
        f" WHERE {MINE} AND event_id >= ? AND type IN ({marks(types)}) ORDER BY event_id"
    )
    return [_event(*row) for row in select(session, sql, start, *types, last=stop - 1)]


def latest_ids(session: Session, event_type: str, count: int, before: int = NO_LIMIT) -> list[int]:
    """The ids of the last `count` events of one type, newest first."""
    sql = f"SELECT event_id FROM session_events WHERE {MINE} AND type = ? ORDER BY 1 DESC LIMIT ?"
    rows = select(session, sql, event_type, count, newest_first=True, last=before - 1)
    return [row[0] for row in islice(rows, count)]


def next_id(session: Session, event_type: str, after: int) -> int:
    """The id of the first event of one type after event `after`, or `NO_LIMIT`."""
    sql = f"SELECT event_id FROM session_events WHERE {MINE} AND type = ? AND event_id > ? ORDER BY 1 LIMIT 1"
    return next((row[0] for row in select(session, sql, event_type, after)), NO_LIMIT)


def events_of_type(session: Session, event_type: str, count: int = NO_LIMIT) -> Iterator[Any]:
    """The last `count` events of one type, newest first."""
    return (event_by_id(event_id) for event_id in latest_ids(session, event_type, count))


def event_by_id(event_id: int) -> ev.Event:
    return _event(*runtime.rows("SELECT type, payload_json FROM session_events WHERE event_id = ?", event_id)[0])


def _event(event_type: str, payload: str) -> ev.Event:
    """By its own class: `parse_event` would first build the schemas of all the others."""
    return ev.EVENT_TYPES[event_type].model_validate_json(payload)


def read_turns(session: Session, count: int, before: int = NO_LIMIT) -> list[ev.Event]:
    """The events of the last `count` turns that came before event `before`, oldest first."""
    starts = latest_ids(session, "turn.start", count, before)
    return read_events(session, starts[-1], before) if starts else []


def open_turn(session: Session) -> int | None:
    """The id of the turn that this session started and has not ended."""
    sql = "SELECT coalesce(max(event_id), 0) FROM session_events WHERE session_id = ? AND type = ?"
    started, ended = (int(runtime.rows(sql, session.id, kind)[0][0]) for kind in ("turn.start", "turn.end"))
    return started if started > ended else None


def last_passage_number(session: Session) -> int:
    sql = f"SELECT n FROM session_passages WHERE {MINE} ORDER BY n DESC LIMIT 1"
    return max((row[0] for row in select(session, sql)), default=0)


def passage_number(session: Session, digest: str) -> int | None:
    sql = f"SELECT n FROM session_passages INDEXED BY passages_by_digest WHERE {MINE} AND digest = ? LIMIT 1"
    return next((row[0] for row in select(session, sql, digest)), None)


def passages(session: Session, numbers: Collection[int], left_out: Sequence[ev.Span] = ()) -> dict[int, Passage]:
    """Those of the numbered passages that were supplied in a turn that is not left out."""
    sql = f"SELECT n, event_id, turn FROM session_passages WHERE {MINE} AND n IN {LISTED} ORDER BY n, event_id"
    rows = select(session, sql, listed(numbers))
    holders = {n: event_id for n, event_id, turn in rows if not within(turn, left_out)}
    results = [event_by_id(event_id) for event_id in set(holders.values())]
    supplied = (passage for result in results if isinstance(result, ev.ToolResult) for passage in result.passages)
    return {passage.n: passage for passage in supplied if passage.n in holders}


class Label(NamedTuple):
    event_id: int
    turn: int
    file: str
    inode: str


def labels(session: Session, after: int = 0) -> list[Label]:
    """Each file drawn on since event `after`."""
    sql = f"SELECT event_id, turn, file, inode FROM session_notes WHERE {MINE} AND event_id > ?"
    return [Label(*row) for row in select(session, sql, after)]


def files_drawn_on(session: Session, after: int = 0) -> list[tuple[str, int]]:
    """The files first drawn on since event `after`, each with that event. A branch may repeat its parent's."""
    return list(select(session, f"SELECT file, event_id FROM session_files WHERE {MINE} AND event_id > ?", after))


def labels_of(session: Session, file: str) -> list[Label]:
    """Each time that one file was drawn on, oldest first."""
    sql = (
        "SELECT event_id, turn, file, inode FROM session_notes INDEXED BY notes_by_file"
        f" WHERE {MINE} AND file = ? ORDER BY event_id"
    )
    return [Label(*row) for row in select(session, sql, file)]


def context_by_turn(session: Session, field: str, since: int = 0) -> dict[int, Any]:
    """One field of the `turn.context` of every turn from `since` on."""
    sql = (
        f"SELECT json_group_object(turn, payload_json -> '$.{field}') FROM session_events"
        f" WHERE {MINE} AND type = 'turn.context' AND event_id > ?"
    )
    return {int(turn): value for (row,) in select(session, sql, since) for turn, value in json.loads(row).items()}


def context_of(session: Session, turn: int) -> ev.TurnContext | None:
    """None for a turn that ended before it was framed."""
    found = next_id(session, "turn.context", turn)
    event = event_by_id(found) if found != NO_LIMIT and turn_of(found) == turn else None
    return event if isinstance(event, ev.TurnContext) else None


def sent_notes(session: Session) -> list[tuple[str, str, bool, float]]:
    """`(provider, file, on the device, time)` for each file that went to a provider."""
    return list(select(session, f"SELECT provider, file, on_device, sent_at FROM sent_notes WHERE {MINE}"))


def usage_since(session: Session, event_id: int) -> Usage:
    """What the session and its sub-agents have used since an event."""
    sql = (
        f"SELECT {', '.join(Usage.model_fields)} FROM usage_ledger"
        " WHERE payer_id = ? AND event_id > ? AND ? IN (payer_id, session_id)"
    )
    rows = runtime.rows(sql, session.payer_id, event_id, session.id)
    return sum((Usage.model_validate(dict(zip(Usage.model_fields, row, strict=True))) for row in rows), Usage())


class Message(NamedTuple):
    number: int
    """Its place in the session, from 1."""
    event_id: int
    role: str
    text: str
    created_at: float


def count_messages(session: Session, last: int = NO_LIMIT) -> int:
    """How many there are up to event `last`."""
    return sum(row[0] for row in select(session, f"SELECT count(*) FROM chat_messages WHERE {MINE}", last=last))


def messages(session: Session, first: int = 1, count: int = NO_LIMIT) -> list[Message]:
    """Up to `count` messages, from number `first` on."""
    sql = f"SELECT event_id, role, text, created_at FROM chat_messages WHERE {MINE} ORDER BY event_id LIMIT ? OFFSET ?"
    rows, skip = list[Any](), first - 1
    for segment in session.segments:
        rows += runtime.rows(sql, *segment, count - len(rows), skip)
        skip = max(0, skip - runtime.rows(f"SELECT count(*) FROM chat_messages WHERE {MINE}", *segment)[0][0])
    return [Message(number, *row) for number, row in enumerate(rows, first)]


def turn_ends(session: Session, among: Sequence[Message]) -> dict[int, ev.TurnEnd]:
    """The event behind each reply in a run of messages, by its id."""
    events = read_events(session, among[0].event_id, among[-1].event_id + 1, ["turn.end"]) if among else []
    return {event.id: event for event in events if isinstance(event, ev.TurnEnd)}


def recent_prompts(count: int) -> list[str]:
    """What the owner last typed, in any chat; newest first, each once."""
    sql = (
        "SELECT text FROM chat_messages CROSS JOIN chat_sessions ON id = session_id"
        " WHERE role = 'user' AND origin = 'chat' ORDER BY event_id DESC LIMIT ?"
    )
    return list(dict.fromkeys(row[0] for row in runtime.rows(sql, count)))


def turn_of(event_id: int) -> int:
    return int(runtime.rows("SELECT turn FROM session_events WHERE event_id = ?", event_id)[0][0])


def segments_until(session: Session, last: int) -> list[tuple[str, int]]:
    """The lineage of a branch that shares the session's history up to event `last`."""
    sql = f"SELECT session_id, event_id FROM session_events WHERE {MINE} ORDER BY event_id DESC LIMIT 1"
    return list(select(session, sql, last=last))

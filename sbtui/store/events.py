"""Writes a session's events, each in the same transaction as the rows that it implies."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from sbtui.core import events as ev
from sbtui.core.evidence import Passage
from sbtui.core.text import shorten
from sbtui.core.usage import Usage
from sbtui.store import approvals, history, search
from sbtui.store.rows import insert
from sbtui.store.runtime import runtime
from sbtui.store.sessions import TITLE_LENGTH, Session


def append(session: Session, turn: int, events: Sequence[ev.Event]) -> None:
    """Stores `events` in `turn`, setting their ids and numbering their passages. A `turn.start` begins its own."""
    with runtime.write():
        for event in events:
            event.id = next_event_id()
            if isinstance(event, ev.ToolResult):
                _number_passages(session, event.passages)
            elif isinstance(event, ev.LlmResult):
                _charge(session, event)
            turn = insert_event(session, turn, event)


def insert_event(session: Session, turn: int, event: ev.Event) -> int:
    """Stores `event` as it is, charging nobody, and returns its turn. The caller holds the transaction."""
    turn = event.id if isinstance(event, ev.TurnStart) else turn
    _add_implied_rows(session, turn, event)
    _insert("session_events", session, event, turn=turn, type=event.type, payload_json=event.model_dump_json())
    return turn


def record_sent(session: Session, start: ev.TurnStart, provider: str, on_device: bool, files: Iterable[str]) -> None:
    """For what leaves a turn other than in a model call."""
    with runtime.write():
        _add_sent(session, start, provider, on_device, files)


def inode_of(file: str | Path) -> str:
    try:
        return str(Path(file).stat().st_ino)
    except OSError:
        return ""


def next_event_id() -> int:
    rows = runtime.rows("SELECT seq FROM sqlite_sequence WHERE name = 'session_events'")
    return int(rows[0][0]) + 1 if rows else 1


def _insert(table: str, session: Session, event: ev.BaseEvent, **columns: Any) -> None:
    insert(table, columns | {"session_id": session.id, "event_id": event.id})


def _add_implied_rows(session: Session, turn: int, event: ev.Event) -> None:
    match event:
        case ev.TurnStart():
            _add_message(session, turn, event, "user")
        case ev.TurnEnd():
            _add_message(session, turn, event, "assistant")
            approvals.cancel_pending(session.id, "tool")
        case ev.LlmCall():
            _add_sent(session, event, event.provider, event.on_device, event.sent)
        case ev.LlmResult():
            runtime.rows("DELETE FROM session_events WHERE session_id = ? AND type = 'llm.delta'", session.id)
        case ev.ToolCall():
            call = {"call_id": event.call_id, "tool_name": event.name, "tool_args_json": json.dumps(event.arguments)}
            _insert("tool_calls", session, event, **call, status="running")
        case ev.ToolResult():
            _add_result(session, turn, event)
    if isinstance(event, ev.LlmResult | ev.Compaction):
        runtime.rows("UPDATE chat_sessions SET context_pct = ? WHERE id = ?", event.context_pct, session.id)
    if isinstance(event, ev.TurnContext | ev.ToolResult):
        for file in event.notes:
            _insert("session_notes", session, event, file=file, turn=turn, inode=inode_of(file))
            _insert("session_files", session, event, file=file)


def _add_sent(session: Session, event: ev.BaseEvent, provider: str, on_device: bool, files: Iterable[str]) -> None:
    for file in files:
        _insert("sent_notes", session, event, provider=provider, file=file, on_device=on_device, sent_at=event.at)


def _add_message(session: Session, turn: int, event: ev.TurnStart | ev.TurnEnd, role: str) -> None:
    """A turn that ends without a word leaves no message."""
    if event.text:
        _insert("chat_messages", session, event, turn=turn, role=role, text=event.text, created_at=event.at)
        search.index_message(event.id, event.text)
    runtime.rows(
        "UPDATE chat_sessions SET message_count = message_count + ?, updated_at = ?, title = iif(title = '', ?, title)"
        " WHERE id = ?",
        *(bool(event.text), event.at, shorten(event.text, TITLE_LENGTH) if role == "user" else "", session.id),
    )


def _number_passages(session: Session, passages: list[Passage]) -> None:
    """A passage that is supplied again keeps its number."""
    last, numbers = history.last_passage_number(session) if passages else 0, dict[str, int]()
    for passage in passages:
        digest = _digest(passage)
        passage.n = numbers[digest] = numbers.get(digest) or history.passage_number(session, digest) or last + 1
        last = max(last, passage.n)


def _add_result(session: Session, turn: int, result: ev.ToolResult) -> None:
    for passage in result.passages:
        _insert("session_passages", session, result, n=passage.n, turn=turn, digest=_digest(passage))
    outcome = {"content": result.content, "passages": [[passage.n, passage.anchor] for passage in result.passages]}
    runtime.rows(
        "UPDATE tool_calls SET tool_result_json = ?, status = ?, latency_ms = ?"
        " WHERE session_id = ? AND call_id = ? AND status = 'running'",
        *(json.dumps(outcome), result.status, result.duration_ms, session.id, result.call_id),
    )


def _digest(passage: Passage) -> str:
    identity = f"{passage.anchor}\n{passage.line}\n{passage.about}\n{passage.text}"
    return hashlib.blake2b(identity.encode(), digest_size=10).hexdigest()


def _charge(session: Session, event: ev.LlmResult) -> None:
    who = {"payer_id": session.payer_id, "purpose": event.purpose, "provider": event.provider, "model": event.model}
    _insert(
        "usage_ledger", session, event, **who, **dict(event.usage), context_pct=event.context_pct, created_at=event.at
    )
    for payer in {session.id, session.payer_id}:
        [(before,)] = runtime.rows("SELECT usage_json FROM chat_sessions WHERE id = ?", payer)
        total = Usage.model_validate_json(before) + event.usage
        runtime.rows("UPDATE chat_sessions SET usage_json = ? WHERE id = ?", total.model_dump_json(), payer)

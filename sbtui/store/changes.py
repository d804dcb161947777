"""The journal of file changes, and what a session has seen of each file."""

import json
import os
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from sbtui.store import history
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sessions import Session
from sbtui.store.sqlite import LISTED, listed

# Changes made outside any session have no session to be deleted with.
LOOSE_SETS_KEPT_S = 30 * 86400


@dataclass(frozen=True)
class Change:
    file: Path
    """Absolute, with links resolved."""
    before: bytes | None
    after: bytes | None
    """None if there is no such file."""
    moved_from: Path | None = None
    mode: int | None = None
    new_folders: int = 0
    """How many of the folders above it are made for it."""
    private: bool = False

    @property
    def kind(self) -> Literal["created", "edited", "deleted"]:
        return "created" if self.before is None else "deleted" if self.after is None else "edited"


class Entry(NamedTuple):
    id: int
    write_id: str
    change: Change


class ChangeSet(NamedTuple):
    id: int
    session_id: str | None
    label: str
    since_event: int
    undone_in_turn: int | None


_SETS = f"SELECT {', '.join(ChangeSet._fields)} FROM change_sets"


def record(changes: Sequence[Change], session_id: str | None, turn: int | None, label: str) -> tuple[int, str]:
    """Journals one write, and returns its set and its id. The writes of a turn share a set."""
    write_id = new_id("write")
    # The old content must reach the disk before the file that replaces it does.
    runtime.rows("PRAGMA synchronous = full")
    try:
        with runtime.write():
            set_id = _set_for(session_id, turn, label)
            for one in changes:
                runtime.rows(
                    "INSERT INTO file_changes (set_id, write_id, file, moved_from, mode, new_folders, private, before,"
                    " after) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    *(set_id, write_id, bytes(one.file), one.moved_from and bytes(one.moved_from)),
                    *(one.mode, one.new_folders, one.private, one.before, one.after),
                )
    finally:
        runtime.rows("PRAGMA synchronous = normal")
    return set_id, write_id


def _set_for(session_id: str | None, turn: int | None, label: str) -> int:
    now = time.time()
    runtime.rows("DELETE FROM change_sets WHERE session_id IS NULL AND created_at < ?", now - LOOSE_SETS_KEPT_S)
    [(set_id,)] = runtime.rows(
        "INSERT INTO change_sets (session_id, turn, label, since_event, created_at)"
        " VALUES (?, ?, ?, coalesce(?, (SELECT max(event_id) + 1 FROM session_events), 0), ?)"
        " ON CONFLICT DO UPDATE SET undone_in_turn = NULL RETURNING id",
        *(session_id, turn, label, turn, now),
    )
    return int(set_id)


def forget(set_id: int, write_id: str) -> None:
    """For a write that did not happen."""
    with runtime.write():
        runtime.rows("DELETE FROM file_changes WHERE set_id = ? AND write_id = ?", set_id, write_id)


def standing_sets(session_id: str) -> list[ChangeSet]:
    """The session's sets that still have changes to take back, newest first."""
    standing = "EXISTS (SELECT 1 FROM file_changes WHERE set_id = change_sets.id AND NOT undone)"
    rows = runtime.rows(f"{_SETS} WHERE session_id = ? AND {standing} ORDER BY id DESC", session_id)
    return [ChangeSet(*row) for row in rows]


def get_set(set_id: int) -> ChangeSet | None:
    return next((ChangeSet(*row) for row in runtime.rows(f"{_SETS} WHERE id = ?", set_id)), None)


def entries(set_id: int) -> list[Entry]:
    """The changes of a set that still stand, oldest first."""
    rows = runtime.rows(
        "SELECT id, write_id, file, before, after, moved_from, mode, new_folders, private FROM file_changes"
        " WHERE set_id = ? AND NOT undone ORDER BY id",
        set_id,
    )
    return [
        Entry(number, write_id, Change(_path(file), before, after, origin and _path(origin), *rest))
        for number, write_id, file, before, after, origin, *rest in rows
    ]


def mark_undone(set_id: int, entry_ids: Iterable[int]) -> None:
    with runtime.write():
        runtime.rows(
            f"UPDATE file_changes SET undone = 1 WHERE id IN {LISTED}",
            listed(entry_ids),
        )
        runtime.rows(
            "UPDATE change_sets SET undone_in_turn = (SELECT coalesce(max(turn), 0) FROM chat_messages"
            " WHERE session_id = change_sets.session_id) WHERE id = ?",
            set_id,
        )


def undone_in(session_id: str, turn: int) -> list[tuple[Path, bool]]:
    """The files that the user restored between `turn` and the next, and whether each was private when changed."""
    rows = runtime.rows(
        "SELECT file, max(private) FROM change_sets JOIN file_changes ON set_id = change_sets.id"
        " WHERE session_id = ? AND undone_in_turn = ? AND turn IS NOT NULL AND undone GROUP BY file",
        *(session_id, turn),
    )
    return [(_path(file), bool(private)) for file, private in rows]


def calls_since(session_id: str, event_id: int, names: Sequence[str]) -> list[tuple[str, dict[str, Any]]]:
    """The calls that ran in the session and its sub-agents, of the tools whose names match one of the globs."""
    rows = runtime.rows(
        "SELECT tool_name, tool_args_json FROM tool_calls"
        " WHERE session_id IN (SELECT id FROM chat_sessions WHERE id = ? OR parent_id = ?)"
        " AND event_id >= ? AND status != 'denied'"
        " AND EXISTS (SELECT 1 FROM json_each(?) WHERE tool_name GLOB value) ORDER BY event_id",
        *(session_id, session_id, event_id, listed(names)),
    )
    return [(name, json.loads(arguments)) for name, arguments in rows]


def spans_seen(session: Session, file: str, digest: str, before: int) -> list[tuple[int, int]]:
    """The stretches of one version of a file that results before event `before` report as `data.seen`."""
    sql = (
        "SELECT payload_json ->> '$.data.seen.start', payload_json ->> '$.data.seen.end' FROM session_events"
        f" WHERE event_id IN (SELECT event_id FROM session_notes WHERE {history.MINE} AND file = ? AND event_id < ?)"
        " AND payload_json ->> '$.data.seen.digest' = ?"
    )
    return sorted(history.select(session, sql, file, before, digest))


def _path(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))

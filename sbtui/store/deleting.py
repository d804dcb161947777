"""Deletes sessions, leaving no trace of their text."""

import json

from sbtui.store.runtime import runtime
from sbtui.store.sessions import Session, children_of, family_of, get_session
from sbtui.store.sqlite import LISTED, listed

# What a branch reads of the sessions in its lineage.
SHARED_TABLES = (
    "session_events",
    "chat_messages",
    "tool_calls",
    "session_passages",
    "session_notes",
    "session_files",
    "sent_notes",
)


def sharers_of(session: Session) -> list[Session]:
    """The branches that have some of this session's events in their history."""
    return [branch for branch in family_of(session) if session.id in dict(branch.lineage)]


def delete(session_ids: list[str]) -> None:
    """Sub-agents go with their session. The caller holds the locks of these sessions and of their sharers."""
    gone: list[str] = []
    with runtime.write():
        for session in filter(None, map(get_session, session_ids)):
            _hand_down(session)
            gone += [session.id, *(child.id for child in children_of(session.id))]
            runtime.rows("DELETE FROM chat_sessions WHERE id = ?", session.id)
        # An id can be used again, and the new session must not inherit anything by it.
        runtime.rows(f"DELETE FROM approval_rules WHERE scope = 'session' AND holder IN {LISTED}", listed(gone))
        runtime.rows(f"UPDATE usage_ledger SET session_id = NULL WHERE session_id IN {LISTED}", listed(gone))
        for index in ("chat_search", "title_search"):
            # Until it is merged, an index keeps the words of deleted rows.
            runtime.rows(f"INSERT INTO {index} ({index}) VALUES ('optimize')")


def wipe() -> bool:
    """Rewrites the file and empties its log, where old copies of rows linger. False if a reader was in the way."""
    runtime.rows("VACUUM")
    return not runtime.rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]


def _hand_down(session: Session) -> None:
    """Gives the shared rows to the branch that has most of them, and points the other branches at that one."""
    if not (sharers := sharers_of(session)):
        return
    direct = [branch for branch in sharers if branch.lineage[-1][0] == session.id]
    heir = max(direct, key=lambda branch: branch.lineage[-1][1])
    for table in SHARED_TABLES:
        sql = f"UPDATE OR REPLACE {table} SET session_id = ? WHERE session_id = ? AND event_id <= ?"
        runtime.rows(sql, heir.id, *heir.lineage[-1])
    for branch in sharers:
        # Two segments that now have one owner become one, ending where the later did.
        lineage = {heir.id if owner == session.id else owner: last for owner, last in branch.lineage}
        lineage.pop(branch.id, None)
        runtime.rows(
            "UPDATE chat_sessions SET lineage_json = ? WHERE id = ?", json.dumps([*lineage.items()]), branch.id
        )

"""Finds past chats by their words."""

import re
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from sbtui.store.runtime import runtime
from sbtui.store.sessions import Session, save_session

_UNSPACED = "[\u3041-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U000323af]"
_MATCHING = (
    "FROM chat_search CROSS JOIN chat_messages ON event_id = chat_search.rowid"
    " CROSS JOIN chat_sessions ON chat_sessions.id = session_id"
    " WHERE chat_search MATCH ? AND origin IN ('chat', 'script')"
)


class Found(NamedTuple):
    session_id: str
    turn: int
    role: str
    text: str
    created_at: float


def index_message(event_id: int, text: str) -> None:
    runtime.rows("INSERT INTO chat_search (rowid, text) VALUES (?, ?)", event_id, _spaced(text))


def save_title(session: Session) -> None:
    with runtime.write():
        save_session(session, "title")
        runtime.rows("DELETE FROM title_search WHERE id = ?", session.id)
        runtime.rows("INSERT INTO title_search VALUES (?, ?)", _spaced(session.title), session.id)


def search_messages(words: Sequence[str], count: int, every_word: bool = False) -> list[Found]:
    """The messages of the owner's chats that best match `words`."""
    sql = f"SELECT session_id, turn, role, chat_messages.text, chat_messages.created_at {_MATCHING} ORDER BY rank"
    query = _query(words, "AND" if every_word else "OR")
    return [Found(*row) for row in runtime.rows(f"{sql} LIMIT ?", query, count)] if words else []


def sessions_with(words: Sequence[str], count: int, prefix: bool) -> dict[str, str]:
    """The sessions whose title has all of `words`, then the latest with a message that has: by id, that message."""
    query = _query(words, "AND") + "*" * prefix
    titled = runtime.rows("SELECT id FROM title_search(?) ORDER BY rowid DESC LIMIT ?", query, count)
    found = {session_id: "" for (session_id,) in titled}
    # Newest first needs no ranking, so the index is read only until there are enough.
    sql = f"SELECT session_id, chat_messages.text {_MATCHING} ORDER BY chat_search.rowid DESC"
    with closing(runtime.cursor(sql, query)) as matches:
        for session_id, text in matches:
            if session_id not in found and len(found) == count:
                break
            found[session_id] = found.get(session_id) or text
    return found


def _query(words: Sequence[str], operator: str) -> str:
    return f" {operator} ".join('"' + re.sub('["\0]', " ", _spaced(word)) + '"' for word in words)


def _spaced(text: str) -> str:
    """In Chinese, Japanese and Korean each character is indexed as a word, and a word is found as a phrase."""
    return text if text.isascii() else re.sub(_UNSPACED, r" \g<0> ", text)

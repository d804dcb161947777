"""Sessions: their settings and running totals. What happened in them is in `events`."""

import json
import time
from typing import Any, Literal

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.core.usage import Usage
from sbtui.store.rows import columns_of, insert, select, select_one
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sqlite import marks

Origin = Literal["chat", "script", "child", "background", "member"]
OWNERS: list[Origin] = ["chat", "script"]
"""The sessions that the owner began."""
TITLE_LENGTH = 60
NO_LIMIT = 2**62
AS_JSON = ("lineage", "choices", "usage")


class Session(Record):
    id: str = Field(default_factory=lambda: new_id("chat"))
    title: str = ""
    origin: Origin = "chat"
    parent_id: str | None = None
    lineage: list[tuple[str, int]] = []
    """Of a branch: each session whose history it shares, with the id of the last shared event; oldest first."""
    family_id: str = Field(default_factory=lambda: new_id("family"))
    """The same for a session and all its branches."""
    branch: str = "main"
    provider: str = ""
    model: str = ""
    web_mode: str = "off"
    choices: dict[str, Any] = {}
    """The settings that the user gave by flag or command."""
    usage: Usage = Field(default_factory=Usage)
    context_pct: float = 0.0
    message_count: int = 0
    created_at: float = Field(default_factory=time.time)
    updated_at: float = Field(default_factory=time.time)

    @property
    def payer_id(self) -> str:
        return self.parent_id or self.id

    @property
    def segments(self) -> list[tuple[str, int]]:
        """All of its history: the lineage, then its own events."""
        # Read afresh, because shared history changes hands when another process deletes its session.
        if self.lineage and (stored := runtime.rows("SELECT lineage_json FROM chat_sessions WHERE id = ?", self.id)):
            self.lineage = [(owner, last) for owner, last in json.loads(stored[0][0])]
        return [*self.lineage, (self.id, NO_LIMIT)]


def get_session(session_id: str) -> Session | None:
    return select_one(Session, "SELECT * FROM chat_sessions WHERE id = ?", well_formed(session_id))


def latest_sessions(origins: list[Origin], count: int, skip: int = 0) -> list[Session]:
    wanted = f"origin IN ({marks(origins)})"
    if "background" in origins:
        from sbtui.store.background import ROUTINE

        wanted += f" AND id NOT IN ({ROUTINE})"
    sql = f"SELECT * FROM chat_sessions WHERE {wanted} ORDER BY updated_at DESC LIMIT ? OFFSET ?"
    return select(Session, sql, *origins, min(count, NO_LIMIT), skip)


def children_of(session_id: str) -> list[Session]:
    return select(Session, "SELECT * FROM chat_sessions WHERE parent_id = ? ORDER BY created_at", session_id)


def family_of(session: Session) -> list[Session]:
    """The stored branches that `session` is one of, oldest first."""
    return select(Session, "SELECT * FROM chat_sessions WHERE family_id = ? ORDER BY created_at", session.family_id)


def last_model(provider: str) -> str | None:
    """Only a model that has replied counts, so that a mistyped name does not become the default."""
    sql = "SELECT model FROM usage_ledger WHERE provider = ? AND completion_tokens > 0 ORDER BY event_id DESC LIMIT 1"
    return next((model for (model,) in runtime.rows(sql, provider)), None)


def save_session(session: Session, *fields: str) -> None:
    """Stores `session` if it is new; otherwise changes only `fields`, since another process may own the rest."""
    with runtime.write():
        family_id = _update(session, fields) if fields else None
        # A session that has since taken a deleted one's id is of another family.
        if fields and session.message_count and family_id != session.family_id:
            raise SbError(f"Session {session.id} has been deleted. Start another with /clear.")
        if family_id:
            session.family_id = family_id
        else:
            insert("chat_sessions", columns_of(session, AS_JSON))


def adopt(session: Session) -> None:
    """A script's session that the owner opens on the screen is one of their chats from then on."""
    if session.origin == "script":
        session.origin = "chat"
        save_session(session, "origin")


def _update(session: Session, fields: tuple[str, ...]) -> str | None:
    """Returns the stored family id, if there is a session of this id."""
    changes = columns_of(session, AS_JSON, only=fields)
    sql = f"UPDATE chat_sessions SET {', '.join(f'{name} = ?' for name in changes)} WHERE id = ? RETURNING family_id"
    return next((family_id for (family_id,) in runtime.rows(sql, *changes.values(), session.id)), None)

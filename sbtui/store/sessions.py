"""Sessions: their settings and running totals. What happened in them is in `events`."""

import json
import time
from typing import Any, Literal

from peewee import SQL, FloatField, IntegerField, TextField
from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.core.usage import Usage
from sbtui.store.runtime import RuntimeRow, new_id, runtime

Origin = Literal["chat", "script", "child", "background", "member"]
OWNERS: list[Origin] = ["chat", "script"]
"""The sessions that the owner began."""
NO_LIMIT = 2**62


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


class SessionRow(RuntimeRow):
    id = TextField(primary_key=True)
    title = TextField()
    origin = TextField()
    parent_id = TextField(null=True)
    lineage_json = TextField()
    family_id = TextField()
    branch = TextField()
    provider = TextField()
    model = TextField()
    web_mode = TextField()
    choices_json = TextField()
    usage_json = TextField()
    context_pct = FloatField()
    message_count = IntegerField()
    created_at = FloatField()
    updated_at = FloatField()

    class Meta:
        table_name = "chat_sessions"


_JSON_FIELDS = ("lineage", "choices", "usage")


def _columns(values: dict[str, Any]) -> dict[str, Any]:
    return {
        f"{name}_json" if name in _JSON_FIELDS else name: json.dumps(value) if name in _JSON_FIELDS else value
        for name, value in values.items()
    }


def sessions_from(query: Any) -> list[Session]:
    """The sessions that a query of `SessionRow` selects."""
    return [_session(row) for row in query.dicts()]


def _session(row: dict[str, Any]) -> Session:
    return Session.model_validate(row | {name: json.loads(row[f"{name}_json"]) for name in _JSON_FIELDS})


def get_session(session_id: str) -> Session | None:
    # Asked several times a turn, and SQL text is ten times quicker to prepare than a peewee query.
    cursor = runtime.execute_sql("SELECT * FROM chat_sessions WHERE id = ?", (well_formed(session_id),))
    names = [column[0] for column in cursor.description]
    return next(iter([_session(dict(zip(names, row, strict=True))) for row in cursor]), None)


def latest_sessions(origins: list[Origin], count: int, skip: int = 0) -> list[Session]:
    query = SessionRow.select().where(SessionRow.origin.in_(origins)).order_by(SessionRow.updated_at.desc())
    if "background" in origins:
        from sbtui.store.background import ROUTINE

        query = query.where(SessionRow.id.not_in(SQL(f"({ROUTINE})")))
    return sessions_from(query.limit(min(count, NO_LIMIT)).offset(skip))


def children_of(session_id: str) -> list[Session]:
    return sessions_from(SessionRow.select().where(SessionRow.parent_id == session_id).order_by(SessionRow.created_at))


def family_of(session: Session) -> list[Session]:
    """The stored branches that `session` is one of, oldest first."""
    query = SessionRow.select().where(SessionRow.family_id == session.family_id)
    return sessions_from(query.order_by(SessionRow.created_at))


def last_model(provider: str) -> str | None:
    """Only a model that has replied counts, so that a mistyped name does not become the default."""
    sql = "SELECT model FROM usage_ledger WHERE provider = ? AND completion_tokens > 0 ORDER BY event_id DESC LIMIT 1"
    return next((model for (model,) in runtime.rows(sql, provider)), None)


def save_session(session: Session, *fields: str) -> None:
    """Stores `session` if it is new; otherwise changes only `fields`, since another process may own the rest."""
    with runtime.write():
        if not fields or not _update(session, fields):
            if fields and session.message_count:
                raise SbError(f"Session {session.id} has been deleted. Start another with /clear.")
            SessionRow.insert(_columns(session.model_dump())).on_conflict_ignore().execute()


def adopt(session: Session) -> None:
    """A script's session that the owner opens on the screen is one of their chats from then on."""
    if session.origin == "script":
        session.origin = "chat"
        save_session(session, "origin")


def _update(session: Session, fields: tuple[str, ...]) -> bool:
    changes = _columns(session.model_dump(include=set(fields)))
    sql = f"UPDATE chat_sessions SET {', '.join(f'{name} = ?' for name in changes)} WHERE id = ? RETURNING 1"
    return bool(runtime.rows(sql, *changes.values(), session.id))

"""Sessions: their settings and running totals. What happened in them is in `events`."""

import json
import time
from typing import Any, Literal

from peewee import FloatField, IntegerField, TextField
from pydantic import Field

from sbtui.core.model import Record
from sbtui.core.usage import Usage
from sbtui.store.runtime import RuntimeRow, new_id, runtime

Origin = Literal["chat", "script", "child"]
NO_LIMIT = 2**62


class Session(Record):
    id: str = Field(default_factory=lambda: new_id("chat"))
    title: str = ""
    origin: Origin = "chat"
    parent_id: str | None = None
    lineage: list[tuple[str, int]] = []
    """Of a branch: each session whose history it shares, with the id of the last shared event; oldest first."""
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
        return [*self.lineage, (self.id, NO_LIMIT)]


class SessionRow(RuntimeRow):
    id = TextField(primary_key=True)
    title = TextField()
    origin = TextField()
    parent_id = TextField(null=True)
    lineage_json = TextField()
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
    return [
        Session.model_validate(row | {name: json.loads(row[f"{name}_json"]) for name in _JSON_FIELDS})
        for row in query.dicts()
    ]


def get_session(session_id: str) -> Session | None:
    return next(iter(sessions_from(SessionRow.select().where(SessionRow.id == session_id))), None)


def latest_sessions(origins: list[Origin], count: int, skip: int = 0) -> list[Session]:
    query = SessionRow.select().where(SessionRow.origin.in_(origins)).order_by(SessionRow.updated_at.desc())
    return sessions_from(query.limit(count).offset(skip))


def children_of(session_id: str) -> list[Session]:
    return sessions_from(SessionRow.select().where(SessionRow.parent_id == session_id).order_by(SessionRow.created_at))


def last_model(provider: str) -> str | None:
    query = SessionRow.select(SessionRow.model).where((SessionRow.provider == provider) & (SessionRow.model != ""))
    model: str | None = query.order_by(SessionRow.updated_at.desc()).limit(1).scalar()
    return model


def save_session(session: Session, *fields: str) -> None:
    """Stores `session` if it is new; otherwise changes only `fields`, since another process may own the rest."""
    with runtime.write():
        query = SessionRow.insert(_columns(session.model_dump()))
        if fields:
            changes = _columns(session.model_dump(include=set(fields)))
            query.on_conflict(conflict_target=[SessionRow.id], update=changes).execute()
        else:
            query.on_conflict_ignore().execute()

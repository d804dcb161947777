"""Draft posts, and each step of their review."""

import time
from typing import Literal

from pydantic import Field

from sbtui.core.findings import Evidence
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.store.rows import select
from sbtui.store.runtime import new_id, runtime

DraftStatus = Literal["draft", "approved", "rejected", "queued"]


class Draft(Record):
    id: str = Field(default_factory=lambda: new_id("draft"))
    status: DraftStatus = "draft"
    text: str
    length: int
    """As X counts it; of a thread, its longest post."""
    pillar: str
    format: str
    key: str | None = None
    evidence: list[Evidence] = []
    notes: list[str] = []
    """The files that it drew on."""
    created_at: float = Field(default_factory=time.time)


class Step(Record):
    status: DraftStatus
    notes: str
    at: float


def add_draft(draft: Draft, notes: str = "") -> None:
    """Does nothing if a draft has its key."""
    with runtime.write():
        sql = "INSERT INTO x_drafts VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1"
        if runtime.rows(sql, draft.id, draft.key, draft.status, draft.model_dump_json()):
            _add_step(draft, notes)


def move_draft(draft: Draft, notes: str = "") -> None:
    """Stores its new status. The caller holds the transaction in which it read the draft."""
    sql = "UPDATE x_drafts SET status = ?, draft_json = ? WHERE id = ?"
    runtime.rows(sql, draft.status, draft.model_dump_json(), draft.id)
    _add_step(draft, notes)


def get_draft(draft_id: str) -> Draft | None:
    rows = runtime.rows("SELECT draft_json FROM x_drafts WHERE id = ?", well_formed(draft_id))
    return Draft.model_validate_json(rows[0][0]) if rows else None


def draft_with_key(key: str) -> Draft | None:
    rows = runtime.rows("SELECT draft_json FROM x_drafts WHERE key = ?", key)
    return Draft.model_validate_json(rows[0][0]) if rows else None


def all_drafts(status: str | None = None) -> list[Draft]:
    """Newest first."""
    rows = runtime.rows("SELECT draft_json FROM x_drafts WHERE ?1 IS NULL OR status = ?1 ORDER BY rowid DESC", status)
    return [Draft.model_validate_json(row[0]) for row in rows]


def steps_of(draft_id: str) -> list[Step]:
    return select(Step, "SELECT * FROM x_draft_history WHERE draft_id = ? ORDER BY rowid", draft_id)


def _add_step(draft: Draft, notes: str) -> None:
    values = (draft.id, draft.status, well_formed(notes), time.time())
    runtime.rows("INSERT INTO x_draft_history VALUES (?, ?, ?, ?)", *values)

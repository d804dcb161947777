"""The snapshots behind share links. A link's token is kept only as its digest."""

import time

from pydantic import Field

from sbtui.core.model import Record
from sbtui.store import rows
from sbtui.store.runtime import new_id, runtime
from sbtui.store.tokens import digest


class SharedMessage(Record):
    turn: int
    role: str
    text: str


class Share(Record):
    id: str = Field(default_factory=lambda: new_id("share"))
    session_id: str
    title: str
    created_at: float = Field(default_factory=time.time)


class Snapshot(Share):
    messages: list[SharedMessage]


def add_share(snapshot: Snapshot, token: str) -> None:
    with runtime.write():
        rows.insert("shares", rows.columns_of(snapshot, as_json=["messages"]) | {"digest": digest(token)})


def snapshot_for(token: str) -> Snapshot | None:
    return rows.select_one(Snapshot, "SELECT * FROM shares WHERE digest = ?", digest(token))


def all_shares() -> list[Share]:
    return rows.select(Share, "SELECT id, session_id, title, created_at FROM shares ORDER BY created_at DESC")


def delete_share(share_id: str) -> Share | None:
    with runtime.write():
        return rows.select_one(Share, "DELETE FROM shares WHERE id = ? RETURNING *", share_id)

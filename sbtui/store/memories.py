"""Preferences and facts that last across sessions."""

import json
import time
from typing import Literal

from pydantic import Field

from sbtui.core.model import Record
from sbtui.store.runtime import new_id, runtime


class Memory(Record):
    id: str = Field(default_factory=lambda: new_id("mem"))
    text: str
    status: Literal["proposed", "approved"]
    source: str
    """`user`, or the id of the session in which a model proposed it."""
    notes: list[str] = []
    created_at: float = Field(default_factory=time.time)


def save_memory(memory: Memory) -> None:
    values = (memory.id, memory.text, memory.status, memory.source, json.dumps(memory.notes), memory.created_at)
    with runtime.write():
        runtime.rows("REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?)", *values)


def delete_memory(memory_id: str) -> None:
    with runtime.write():
        runtime.rows("DELETE FROM memories WHERE id = ?", memory_id)


def all_memories() -> list[Memory]:
    """Newest first."""
    rows = runtime.rows("SELECT * FROM memories ORDER BY created_at DESC")
    return [
        Memory(id=memory_id, text=text, status=status, source=source, notes=json.loads(notes), created_at=created_at)
        for memory_id, text, status, source, notes, created_at in rows
    ]

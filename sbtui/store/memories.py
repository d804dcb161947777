"""Preferences and facts that last across sessions."""

import time
from typing import Literal

from pydantic import Field

from sbtui.core.model import Record
from sbtui.store.rows import select, select_one, upsert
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
    with runtime.write():
        upsert("memories", memory, as_json=["notes"])


def delete_memory(memory_id: str) -> None:
    with runtime.write():
        runtime.rows("DELETE FROM memories WHERE id = ?", memory_id)


def get_memory(memory_id: str) -> Memory | None:
    return select_one(Memory, "SELECT * FROM memories WHERE id = ?", memory_id)


def all_memories() -> list[Memory]:
    """Newest first."""
    return select(Memory, "SELECT * FROM memories ORDER BY created_at DESC")

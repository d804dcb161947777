"""Memory: what the user asked to have remembered, and what a model proposed and the user approved."""

from collections.abc import Iterable
from functools import lru_cache

from sbtui.core.errors import NotFound, UsageError
from sbtui.core.evidence import Scope
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.notes.privacy import withheld_from
from sbtui.notes.terms import term_stems
from sbtui.store import memories as store
from sbtui.store.memories import Memory

LONGEST = 1000
RECALLED = 12
# Every turn compares the same memories again.
_stems = lru_cache(maxsize=4096)(term_stems)


class Memories(Record):
    count: int
    memories: list[Memory]


def list_memories(status: str | None = None) -> Memories:
    found = [memory for memory in store.all_memories() if status in (None, memory.status)]
    return Memories(count=len(found), memories=found)


def add_memory(text: str, source: str = "user", notes: Iterable[str] = ()) -> Memory:
    """The user's own words are approved at once; anything else waits for review. Nothing is kept twice."""
    text = " ".join(well_formed(text).split())
    if not text or len(text) > LONGEST:
        raise UsageError(f"A memory is a sentence or two, up to {LONGEST:,} characters. Put more than that in a note.")
    known = next((memory for memory in store.all_memories() if memory.text.casefold() == text.casefold()), None)
    memory = known or Memory(text=text, status="proposed", source=source, notes=sorted(notes))
    if source == "user":
        memory.status = "approved"
    store.save_memory(memory)
    return memory


def approve_memory(memory_id: str) -> Memory:
    memory = _existing(memory_id)
    memory.status = "approved"
    store.save_memory(memory)
    return memory


def forget_memory(memory_id: str) -> Memory:
    memory = _existing(memory_id)
    store.delete_memory(memory_id)
    return memory


def recall(query: str, scope: Scope) -> list[Memory]:
    """The approved memories that share most with `query`, then the newest, since a preference holds for any turn."""
    approved = [] if scope.is_members else list_memories("approved").memories
    hidden = withheld_from(scope, {file for memory in approved for file in memory.notes})
    allowed = [memory for memory in approved if hidden.isdisjoint(memory.notes)]
    return sorted(allowed, key=lambda memory: -shared_terms(query, memory.text))[:RECALLED]


def shared_terms(query: str, text: str) -> int:
    return len(_stems(query) & _stems(text))


def _existing(memory_id: str) -> Memory:
    if memory := store.get_memory(well_formed(memory_id)):
        return memory
    raise NotFound(f"There is no memory {shorten(memory_id, 80)}. `sb memory list` shows them.")

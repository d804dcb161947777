"""Reviewing what workforces found: proposals and lessons."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from sbtui.core.errors import NotFound, SbError
from sbtui.core.findings import Category, Evidence
from sbtui.core.model import Record
from sbtui.core.text import shorten
from sbtui.store import workforces as store
from sbtui.store.runtime import runtime
from sbtui.store.sessions import Session
from sbtui.store.workforces import Item

if TYPE_CHECKING:
    from sbtui.tools.files.undo import Changes

MOST_MENTIONED = 8
_MENTIONABLE = re.compile(r"[^\[\]\n#|]{1,300}")


class Items(Record):
    count: int
    """Of all that match, which may be more than are here."""
    items: list[Item]


class ChatOpening(Record):
    """What to send in a new chat."""

    message: str
    project_id: str
    private: bool
    """Whether `message` holds something private, and so must be sent with `on_device=True`."""


def list_items(
    category: Category,
    workforce_id: str | None = None,
    status: str | None = None,
    kind: str | None = None,
    project_id: str | None = None,
    limit: int | None = None,
) -> Items:
    if workforce_id and not store.latest_runs(workforce_id, 1):
        from sbtui.work.workforce.catalog import file_of

        file_of(workforce_id)  # refuses a mistyped id
    filters = (category, workforce_id, status, kind, project_id)
    return Items(count=store.count_items(*filters), items=store.list_items(*filters, limit))


def find_item(item_id: str, category: Category | None = None) -> Item:
    item = store.get_item(item_id)
    if not item or category not in (None, item.category):
        noun = category or "proposal"
        raise NotFound(f"There is no {noun} {shorten(item_id, 100)}. `sb workforce {noun}s list` shows them.")
    return item


def judge(item_id: str, status: Literal["reviewed", "rejected"], category: Category | None = None) -> Item:
    """What is rejected is never proposed again. Rejecting a promoted lesson also forgets its memory."""
    from sbtui.store import memories

    if find_item(item_id, category).category == "draft":
        from sbtui.work.drafts import review_draft

        review_draft(item_id, "approve" if status == "reviewed" else "reject")
        return find_item(item_id)
    with runtime.write():
        item = find_item(item_id)
        if status == "rejected" or item.status not in ("promoted", "closed"):
            store.judge(item.key, status)
        if status == "rejected" and item.status == "promoted":
            for memory in memories.all_memories():
                if memory.source == _memory_source(item):
                    memories.delete_memory(memory.id)
    if status == "rejected":
        from sbtui.work.workforce.pages import withdraw

        withdraw(item.key)
    return find_item(item_id)


def promote(item_id: str) -> Item:
    """Makes a lesson a memory. That keeps its labels, so it is as private as the notes it drew on."""
    from sbtui.context import memory

    with runtime.write():
        item = find_item(item_id, "lesson")
        if item.status != "promoted":
            text = shorten(item.detail or item.title, memory.LONGEST)
            memory.approve_memory(memory.add_memory(text, _memory_source(item), item.labels).id)
            store.judge(item.key, "promoted")
    return find_item(item_id)


def chat_opening(item_id: str) -> ChatOpening:
    """Names its notes as mentions, which the turn reads."""
    from sbtui.notes.privacy import private_among

    item = find_item(item_id)
    lines = [f"Help me with this {item.category}: {item.title}", item.detail]
    if item.action:
        lines.append(f"Suggested: {item.action}")
    for evidence in item.evidence[:MOST_MENTIONED]:
        lines.append(f"- {_mention(evidence)}: {shorten(evidence.text or evidence.title, 200)}")
    if private := private_among(item.labels):
        # Only a mention labels a message, and so keeps it from a hosted model later in the chat.
        named = [file for file in sorted(private) if Path(file).is_file() and _MENTIONABLE.fullmatch(file)]
        if not named:
            raise SbError(f"It drew on a note that is gone, or that a chat cannot name. Run {item.workforce_id} again.")
        lines.append(f"It drew on the private note [[{named[0]}]].")
    return ChatOpening(message="\n".join(filter(None, lines)), project_id=item.project_id, private=bool(private))


def add_as_task(item_id: str, session: Session | None = None, folder: Path | None = None) -> "Changes":
    """Adds it to today's daily note, in a way that can be undone, and marks it reviewed."""
    from sbtui.notes.privacy import private_among
    from sbtui.tools.vault.saving import capture

    item = find_item(item_id)
    task = shorten(item.action or item.title, 300)
    if private_among(item.labels):
        # The daily note may go to a hosted model, so it only points at what is private.
        task = f"Follow up {item.category} {item.id}"
    elif note := next((each for each in item.evidence if each.file.endswith(".md")), None):
        task += f" ([[{Path(note.file).stem}]])"
    changes = capture(f"- [ ] {task}", session, folder)
    if item.status == "proposed" and item.category != "draft":
        store.judge(item.key, "reviewed")
    return changes


def _mention(evidence: Evidence) -> str:
    if not evidence.file:
        return evidence.place
    return f"[[{evidence.path}]] line {evidence.line}" if evidence.line else f"[[{evidence.path}]]"


def _memory_source(item: Item) -> str:
    return f"lesson:{item.key}"

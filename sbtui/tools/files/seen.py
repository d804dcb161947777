"""Whether a session has been shown all of a file. The results of its calls say what they showed, as `data.seen`."""

import hashlib
from pathlib import Path
from typing import Any

from sbtui.core.text import well_formed
from sbtui.store import changes
from sbtui.store.sessions import NO_LIMIT, Session


def seen(text: str, start: int = 0, end: int | None = None) -> dict[str, Any]:
    """For `Output.data`: the characters of a file's `text` that the model now knows."""
    return {"seen": {"digest": _digest(text), "start": start, "end": len(text) if end is None else end}}


def has_seen_all(session: Session, file: Path, text: str, before: int = NO_LIMIT) -> bool:
    reached = 0
    for start, end in changes.spans_seen(session, well_formed(str(file)), _digest(text), before):
        if start <= reached:
            reached = max(reached, end)
    return reached >= len(text)


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()

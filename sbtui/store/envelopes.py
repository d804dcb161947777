"""The timing and outcome of each request or job served, with none of its text."""

import time
from typing import Literal

from sbtui.store.runtime import runtime


def record_envelope(
    kind: Literal["request", "job"], name: str, outcome: str, started_at: float, session_id: str | None = None
) -> None:
    """`name` is sb's own word for what was served, such as a route's template, never something that a user typed."""
    sql = "INSERT INTO observation_envelopes VALUES (NULL, ?, ?, ?, (SELECT id FROM chat_sessions WHERE id = ?), ?, ?)"
    with runtime.write():
        runtime.rows(sql, kind, name, outcome, session_id, started_at, round((time.time() - started_at) * 1000))

"""What health keeps of a session between turns, and sums over the ledger."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time

from sbtui.core.events import HealthDecision, HealthGate
from sbtui.core.model import Record
from sbtui.core.usage import COST_DIGITS
from sbtui.store.runtime import runtime


class HealthState(Record):
    runtime_s: float = 0
    slow_tools: int = 0
    turns_without_evidence: int = 0
    extra: dict[str, int] = {}
    gate: HealthGate | None = None
    """Set while the session is paused."""
    accepted: list[str] = []
    """The signals that the next turn may run past."""


def read_state(session_id: str) -> HealthState:
    rows = runtime.rows("SELECT state_json FROM session_health WHERE session_id = ?", session_id)
    return HealthState.model_validate_json(rows[0][0]) if rows else HealthState()


@contextmanager
def changing_state(session_id: str) -> Iterator[HealthState]:
    """The state, stored again afterwards, all in one transaction."""
    with runtime.write():
        state = read_state(session_id)
        yield state
        runtime.rows("REPLACE INTO session_health VALUES (?, ?)", session_id, state.model_dump_json())


def add_checkpoint(session_id: str, gate: HealthGate, event: HealthGate | HealthDecision) -> None:
    decision = event.decision if isinstance(event, HealthDecision) else "paused"
    evidence = json.dumps([risk.model_dump() for risk in gate.risks])
    runtime.rows(
        "INSERT INTO health_checkpoints VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(session_id, event.id, decision, gate.fingerprint, evidence, gate.approval_id, gate.turn, event.at),
    )


def known_cost(session_id: str) -> float:
    """What the session's calls with a known price have cost."""
    return _total_cost("payer_id = ?", session_id)


def cost_on(day: date) -> float:
    """Of all sessions together."""
    ends = (datetime.combine(day, moment).timestamp() for moment in (time.min, time.max))
    return _total_cost("cost_usd > 0 AND created_at BETWEEN ? AND ?", *ends)


def _total_cost(condition: str, *parameters: object) -> float:
    [(total,)] = runtime.rows(f"SELECT total(cost_usd) FROM usage_ledger WHERE {condition}", *parameters)
    return round(float(total), COST_DIGITS)


def calls_of(session_id: str, count: int) -> list[tuple[float, int, float]]:
    """The time, tokens and cost of the session's last calls, oldest first."""
    sql = (
        "SELECT created_at, prompt_tokens + completion_tokens, ifnull(cost_usd, 0) FROM usage_ledger"
        " WHERE payer_id = ? ORDER BY event_id DESC LIMIT ?"
    )
    return runtime.rows(sql, session_id, count)[::-1]

"""Automations: what to run, on which schedule, and when it is next due."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from pydantic import Field

from sbtui.core.errors import NotFound
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.store import rows
from sbtui.store.background import SessionRequest
from sbtui.store.runtime import new_id, runtime


class Automation(Record):
    id: str = Field(default_factory=lambda: new_id("auto"))
    name: str
    status: Literal["active", "paused"] = "active"
    schedule: str
    timezone: str
    request: SessionRequest | None = None
    """The session that each run is. With none, a run is `kind`'s to start, from `payload`."""
    kind: str = ""
    payload: dict[str, Any] = {}
    next_run_at: float | None = None
    """None while it is paused."""
    last_run_at: float | None = None
    last_run_id: str = ""
    runs: int = 0
    problem: str = ""
    """Why the last run could not start."""
    created_at: float = Field(default_factory=time.time)


def save_automation(automation: Automation) -> None:
    with runtime.write():
        rows.upsert("automations", automation, as_json=("request", "payload"))


def get_automation(automation_id: str) -> Automation | None:
    return rows.select_one(Automation, "SELECT * FROM automations WHERE id = ?", well_formed(automation_id))


def existing_automation(automation_id: str) -> Automation:
    if automation := get_automation(automation_id):
        return automation
    raise NotFound(f"There is no automation {automation_id}. `sb sessions automations list` shows them.")


@contextmanager
def changing(automation_id: str) -> Iterator[Automation]:
    with runtime.write():
        automation = existing_automation(automation_id)
        yield automation
        save_automation(automation)


def all_automations() -> list[Automation]:
    return rows.select(Automation, "SELECT * FROM automations ORDER BY created_at")


def due_automations(now: float) -> list[Automation]:
    return rows.select(Automation, "SELECT * FROM automations WHERE next_run_at <= ?", now)


def remove_automation(automation_id: str) -> Automation:
    with runtime.write():
        automation = existing_automation(automation_id)
        runtime.rows("DELETE FROM automations WHERE id = ?", automation_id)
    return automation

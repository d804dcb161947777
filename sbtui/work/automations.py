"""Making, pausing and firing automations."""

import time
from contextlib import suppress
from typing import Any
from zoneinfo import ZoneInfo

from sbtui.core.errors import SbError, explain
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.store import automations as store
from sbtui.store import background, worker
from sbtui.store.automations import Automation
from sbtui.store.background import SessionRequest
from sbtui.store.locks import SessionBusy, session_lock
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sessions import TITLE_LENGTH
from sbtui.work.kinds import kind_named
from sbtui.work.schedule import local_key, parse_schedule, time_zone


class Automations(Record):
    count: int
    automations: list[Automation]
    worker_running: bool


def list_automations() -> Automations:
    found = store.all_automations()
    return Automations(count=len(found), automations=found, worker_running=worker.worker_pid() is not None)


def create_automation(
    schedule: str,
    *,
    name: str = "",
    request: SessionRequest | None = None,
    kind: str = "",
    payload: dict[str, Any] | None = None,
    automation_id: str | None = None,
    timezone: str | None = None,
) -> Automation:
    """Runs `request`, or else `kind` with `payload`. One that has this id already is changed, and keeps its record."""
    automation = Automation(
        id=automation_id or new_id("auto"),
        name=shorten(well_formed(name) or (request.goal if request else kind), TITLE_LENGTH),
        schedule=" ".join(schedule.split()),
        timezone=time_zone(timezone).key,
        request=request,
        kind=kind,
        payload=payload or {},
    )
    _plan_next(automation, time.time())
    with runtime.write():
        if earlier := store.get_automation(automation.id):
            record = earlier.model_dump(include={"last_run_at", "last_run_id", "runs", "created_at"})
            automation = automation.model_copy(update=record)
        store.save_automation(automation)
    worker.wake()
    return automation


def reschedule(automation_id: str, schedule: str) -> None:
    """One that is paused stays paused, and the same schedule keeps its next run."""
    schedule = " ".join(schedule.split())
    with store.changing(automation_id) as automation:
        if schedule != automation.schedule:
            automation.schedule, automation.next_run_at = schedule, None
            if automation.status == "active":
                _plan_next(automation, time.time())


def pause_automation(automation_id: str) -> Automation:
    """A run that has begun goes on."""
    with store.changing(automation_id) as automation:
        automation.status, automation.next_run_at = "paused", None
    return automation


def resume_automation(automation_id: str) -> Automation:
    """What it missed while it was paused is not caught up."""
    with store.changing(automation_id) as automation:
        if automation.status == "paused":
            automation.status = "active"
            _plan_next(automation, time.time())
    worker.wake()
    return automation


def delete_automation(automation_id: str) -> Automation:
    """Its runs stay on record."""
    return store.remove_automation(automation_id)


def run_automation(automation_id: str) -> Automation:
    """One run now, whether or not it is paused. Its schedule stays as it was."""
    automation_id = store.existing_automation(automation_id).id
    try:
        with session_lock(f"automation/{automation_id}"):
            automation = store.existing_automation(automation_id)
            if busy := _unfinished(automation):
                raise SbError(f"Its last run is not over. Wait for it, or run: sb sessions cancel {busy}")
            run_id = new_id(automation.id)
            _launch(automation, run_id)
            with store.changing(automation_id) as automation:
                _note_run(automation, run_id, time.time())
    except SessionBusy:
        raise SbError(f"A run of {automation_id} is starting just now.") from None
    worker.wake()
    return automation


def fire_due(now: float) -> None:
    """Starts one run of each automation that is due, however many it has missed, once its last run is over."""
    for automation in store.due_automations(now):
        if not _unfinished(automation):
            # Another process may be starting it, or have deleted it.
            with suppress(SbError), session_lock(f"automation/{automation.id}"):
                _fire(store.existing_automation(automation.id), now)


def _fire(automation: Automation, now: float) -> None:
    if (due := automation.next_run_at) is None or due > now or _unfinished(automation):
        return
    # Named for when it was due, so that a crash before the schedule moves on cannot start it twice.
    run_id = f"{automation.id}-{local_key(due, ZoneInfo(automation.timezone))}"
    problem = ""
    try:
        _launch(automation, run_id)
    except Exception as error:
        problem = explain(error)
    with store.changing(automation.id) as automation:
        if problem:
            automation.problem = problem
        else:
            _note_run(automation, run_id, now)
        if automation.next_run_at == due:
            _plan_next(automation, now)


def _unfinished(automation: Automation) -> str | None:
    """A session of its last run that is not over."""
    jobs = background.open_jobs(time.time(), automation.last_run_id) if automation.last_run_id else []
    return jobs[0].id if jobs else None


def _launch(automation: Automation, run_id: str) -> None:
    if automation.request:
        request = automation.request.model_copy(update={"title": automation.name})
        background.enqueue(request, run_id, group_id=run_id)
    else:
        kind_named(automation.kind).start(automation.payload, run_id)


def _note_run(automation: Automation, run_id: str, now: float) -> None:
    automation.last_run_id, automation.last_run_at, automation.problem = run_id, now, ""
    automation.runs += 1


def _plan_next(automation: Automation, now: float) -> None:
    schedule = parse_schedule(automation.schedule)
    automation.next_run_at = schedule.after(now, automation.next_run_at, ZoneInfo(automation.timezone))

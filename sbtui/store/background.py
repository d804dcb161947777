"""The queue of background sessions, with their checkpoints and artifacts."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from pydantic import Field

from sbtui.core.errors import NotFound
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.store import rows
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sessions import TITLE_LENGTH, Session, save_session
from sbtui.store.sqlite import marks

Engine = Literal["native", "codex"]
Status = Literal["queued", "running", "waiting", "completed", "failed", "cancelled", "expired"]
JOBS = "background_agent_sessions"
DAY_S = 86_400
ROUTINE = f"""SELECT id FROM {JOBS} WHERE status != 'waiting' AND group_id != ''
    AND (kind != '' OR group_id NOT IN (SELECT last_run_id FROM automations))"""
"""Sessions that would crowd a list: workforce roles and an automation's earlier runs, unless they wait for the user."""
_PENDING = "(SELECT 1 FROM approvals WHERE id = job.approval_ids_json ->> '$[#-1]' AND status = 'pending')"


class SessionRequest(Record):
    """All that a background session is started with."""

    goal: str
    title: str = ""
    engine: Engine = "native"
    runner_kind: str = "chat"
    choices: dict[str, Any]
    folder: str
    instructions: list[str] = []
    """For the system prompt, after the profile's."""
    notes: list[str] = []
    """The files behind `goal` and `instructions`."""
    project_id: str = ""
    patience_s: float = DAY_S
    """How long an approval may go unanswered."""


class Job(Record):
    id: str
    """That of its session."""
    status: Status = "queued"
    reason: str = ""
    engine: Engine
    runner_kind: str
    request: SessionRequest
    kind: str = ""
    group_id: str = ""
    """The run, of an automation or a workforce, that it is part of."""
    parent_session_id: str | None = None
    branch: str = "main"
    after_event: int = 0
    retries: int = 0
    """The times it was taken up again after a crash or a failure."""
    crashes: int = 0
    approval_ids: list[str] = []
    cancelling: bool = False
    closed: bool = False
    created_at: float = Field(default_factory=time.time)
    started_at: float | None = None
    heartbeat_at: float | None = None
    expires_at: float | None = None
    finished_at: float | None = None

    @property
    def is_over(self) -> bool:
        return self.status not in ("queued", "running", "waiting")


class Checkpoint(Record):
    status: Status
    reason: str
    event_id: int
    created_at: float


class Artifact(Record):
    kind: Literal["final_output", "claimed_file"]
    content: str
    """The text, or the file's path."""


def enqueue(request: SessionRequest, job_id: str | None = None, kind: str = "", group_id: str = "") -> Job:
    """With the id of a job that exists, returns that job and changes nothing."""
    with runtime.write():
        if job_id and (job := get_job(job_id)):
            return job
        return enqueue_in(Session(id=job_id or new_id("job")), request, kind=kind, group_id=group_id)


def enqueue_in(session: Session, request: SessionRequest, **fields: Any) -> Job:
    """Makes a background session of `session`, which has had no turn of its own."""
    session.origin, session.choices = "background", request.choices
    session.title = request.title or shorten(request.goal, TITLE_LENGTH)
    session.provider, session.model = request.choices.get("provider", ""), request.choices.get("model") or ""
    job = Job(id=session.id, engine=request.engine, runner_kind=request.runner_kind, request=request, **fields)
    with runtime.write():
        save_session(session, "origin", "title", "provider", "model", "choices")
        job.branch, job.after_event = session.branch, last_event()
        _save(job, moved=True)
    return job


def last_event() -> int:
    from sbtui.store.events import next_event_id

    return next_event_id() - 1


def get_job(job_id: str) -> Job | None:
    return rows.select_one(Job, f"SELECT * FROM {JOBS} WHERE id = ?", well_formed(job_id))


def existing_job(job_id: str) -> Job:
    if job := get_job(job_id):
        return job
    raise NotFound(f"There is no background session {job_id}. `sb sessions list --background` shows them.")


def latest_jobs(count: int, routine: bool = True) -> list[Job]:
    where = "true" if routine else f"id NOT IN ({ROUTINE})"
    return rows.select(Job, f"SELECT * FROM {JOBS} WHERE {where} ORDER BY rowid DESC LIMIT ?", count)


@contextmanager
def changing(job_id: str) -> Iterator[Job]:
    """The job, stored again afterwards, all in one transaction. A new status leaves a checkpoint."""
    with runtime.write():
        job = existing_job(job_id)
        before = job.status, job.retries
        yield job
        _save(job, moved=(job.status, job.retries) != before)


def _save(job: Job, moved: bool) -> None:
    rows.upsert(JOBS, job, as_json=("request", "approval_ids"))
    if moved:
        runtime.rows(
            "INSERT INTO background_agent_checkpoints VALUES"
            " (NULL, ?1, ?2, ?3, (SELECT ifnull(max(event_id), 0) FROM session_events WHERE session_id = ?1), ?4)",
            *(job.id, job.status, job.reason, time.time()),
        )


class OpenJob(Record):
    id: str
    status: Status
    cancelling: bool
    due: bool
    """Whether there is something to do for it, which is not so while it waits for a person."""


def open_jobs(now: float, group_id: str | None = None) -> list[OpenJob]:
    """Oldest first."""
    sql = (
        "SELECT id, status, cancelling,"
        f" status != 'waiting' OR cancelling OR expires_at <= ?1 OR NOT EXISTS {_PENDING} AS due"
        f" FROM {JOBS} job WHERE NOT closed AND (?2 IS NULL OR group_id = ?2) ORDER BY created_at"
    )
    return rows.select(OpenJob, sql, now, group_id)


def lapse_approvals(now: float) -> None:
    """Takes out of the inbox what an expired job asked, even if no worker is there to end that job."""
    expired = f"SELECT id FROM {JOBS} WHERE NOT closed AND status = 'waiting' AND expires_at <= ?1"
    lapsed = f"status = 'pending' AND session_id IN ({expired})"
    if runtime.rows(f"SELECT 1 FROM approvals WHERE {lapsed} LIMIT 1", now):
        with runtime.write():
            runtime.rows(f"UPDATE approvals SET status = 'cancelled', decided_at = ?1 WHERE {lapsed}", now)


def beat(job_ids: list[str]) -> None:
    sql = f"UPDATE {JOBS} SET heartbeat_at = ? WHERE status = 'running' AND id IN ({marks(job_ids)})"
    with runtime.write():
        runtime.rows(sql, time.time(), *job_ids)


def checkpoints_of(job_id: str) -> list[Checkpoint]:
    sql = "SELECT * FROM background_agent_checkpoints WHERE session_id = ? ORDER BY id"
    return rows.select(Checkpoint, sql, job_id)


def artifacts_of(job_id: str) -> list[Artifact]:
    return rows.select(Artifact, "SELECT * FROM background_agent_artifacts WHERE session_id = ? ORDER BY id", job_id)


def replace_artifacts(job_id: str, artifacts: list[Artifact]) -> None:
    with runtime.write():
        runtime.rows("DELETE FROM background_agent_artifacts WHERE session_id = ?", job_id)
        for one in artifacts:
            rows.insert("background_agent_artifacts", {"session_id": job_id, **dict(one)})

"""Starting, reading, cancelling and retrying background sessions."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sbtui.agent import choices as choosing
from sbtui.agent.models import describe_model
from sbtui.agent.sessions import Transcript, check_id, existing_session, transcript
from sbtui.core import events as ev
from sbtui.core import limits
from sbtui.core.config import Values, merged, variable_values
from sbtui.core.errors import SbError, UsageError
from sbtui.core.model import Record
from sbtui.core.settings import Settings, TurnSettings
from sbtui.core.text import well_formed
from sbtui.store import background, history, worker
from sbtui.store.background import Artifact, Checkpoint, Job, SessionRequest
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sessions import Session, get_session

# What decides where a session's text goes and what it may do. No later config or variable changes these.
FIXED = {"provider", "agent_profile", "web", "permission_mode", "approval_mode", "chat_mode", "tool_sets", "failover"}
POLL_S = 0.05
CANCEL_WAIT_S = 10
WORKER_GONE_S = 1
MOST_RESTARTS = 5


class Jobs(Record):
    count: int
    sessions: list[Job]
    more: bool
    worker_running: bool


class JobReport(Job):
    transcript: Transcript
    checkpoints: list[Checkpoint]
    artifacts: list[Artifact]
    worker_running: bool


class Logs(Record):
    id: str
    entries: list[ev.Event | Checkpoint]


def make_request(goal: str, choices: Values, folder: Path | None = None, **fields: Any) -> SessionRequest:
    """Checks the goal and the settings, and fixes those as they are now. It stores nothing."""
    from sbtui.tools.sets import check_tool_sets

    goal = well_formed(goal).strip()
    limits.check_size("The goal", len(goal.encode()), limits.PROMPT_BYTES)
    if not goal:
        raise UsageError("The goal is empty. Say what the session should do.")
    if choices.get("subagents"):
        raise UsageError("A background session cannot have sub-agents. Start a session for each task.")
    request = SessionRequest(goal=goal, choices={}, folder=str((folder or Path.cwd()).resolve()), **fields)
    if request.engine == "codex":
        if choices.get("provider", "local") != "local" or choices.get("model"):
            raise UsageError("Codex chooses its own model. Leave out --provider and --model, and see codex.args.")
        choices = choices | {"provider": "local", "model": None, "failover": False}
    settings, _ = choosing.resolve(choices | ({"project": request.project_id} if request.project_id else {}))
    if settings.project:
        from sbtui.notes.projects import find_project

        request.project_id = find_project(settings.project).id
    check_tool_sets(settings.tool_sets)
    if request.engine == "codex":
        _check_codex(settings, Path(request.folder))
    # The worker may have been started from a shell with other variables.
    of_this_shell = {name: value for name, value in variable_values().items() if name in TurnSettings.model_fields}
    fixed = settings.model_dump(include=FIXED) | {
        "model": _model(settings),
        "project": request.project_id,
        "subagents": False,
    }
    request.choices = merged(of_this_shell, choices) | fixed
    return request


def _model(settings: Settings) -> str:
    """A missing key is no error here, because the worker may have it."""
    model = describe_model(settings)
    if not model.model or (not model.ready and model.provider == "local"):
        raise SbError(model.setup)
    return model.model


def _check_codex(settings: Settings, folder: Path) -> None:
    from sbtui.tools.commands.codex import codex_arguments

    if settings.permission_mode == "plan" or settings.approval_mode == "read_only":
        raise UsageError("A read-only session cannot start Codex. Use --permission-mode ask: Codex then only reads.")
    codex_arguments(settings, folder, "suggest")


def start_session(request: SessionRequest, session_id: str | None = None) -> Job:
    """`session_id` names the new session. If a session has that id, the new one is a branch of it, with its history."""
    if session_id is not None:
        check_id(session_id)
    with runtime.write():
        if session_id and (parent := get_session(session_id)):
            job = background.enqueue_in(_branch_of(parent), request, parent_session_id=parent.id)
        else:
            job = background.enqueue(request, session_id)
    worker.wake()
    return job


def _branch_of(parent: Session) -> Session:
    from sbtui.agent.branches import fork

    if (job := background.get_job(parent.id)) and not job.is_over:
        raise SbError(f"{parent.id} is still {job.status}. Wait for it, or give another --session-id.")
    return fork(parent) if parent.message_count else Session(id=new_id("job"))


def list_jobs(limit: int = 20) -> Jobs:
    """The latest first."""
    found = background.latest_jobs(limit + 1)
    return Jobs(
        count=len(found[:limit]),
        sessions=found[:limit],
        more=len(found) > limit,
        worker_running=worker.worker_pid() is not None,
    )


def show_session(job_id: str, last: int | None = None) -> JobReport:
    job = background.existing_job(job_id)
    messages = transcript(existing_session(job_id), last)
    # The job's status says why there is no reply.
    messages.unfinished = ""
    if job.engine == "codex":
        messages.provider, messages.model = "codex", ""
    return JobReport(
        **dict(job),
        transcript=messages,
        checkpoints=background.checkpoints_of(job_id),
        artifacts=background.artifacts_of(job_id),
        worker_running=worker.worker_pid() is not None,
    )


def session_logs(job_id: str) -> Logs:
    return Logs(id=job_id, entries=list(follow_logs(job_id, to_the_end=False)))


def follow_logs(job_id: str, to_the_end: bool = True) -> Iterator[ev.Event | Checkpoint]:
    """The job's own events and checkpoints, in order; `to_the_end`, also those to come until it is over."""
    session = existing_session(background.existing_job(job_id).id)
    seen, passed = session.lineage[-1][1] if session.lineage else 0, 0
    while True:
        with runtime.snapshot():
            job, checkpoints = background.existing_job(job_id), background.checkpoints_of(job_id)[passed:]
            events = history.read_events(session, seen + 1)
        seen, passed = events[-1].id if events else seen, passed + len(checkpoints)
        entries: list[ev.Event | Checkpoint] = [*events, *checkpoints]
        yield from sorted(entries, key=lambda one: one.event_id if isinstance(one, Checkpoint) else one.id)
        if job.is_over or not to_the_end:
            return
        time.sleep(4 * POLL_S)


def wait_for(job_id: str) -> Job:
    """Until it is over, or waits for a person. A worker that dies meanwhile is started again."""
    restarts, last_seen = 0, time.monotonic()
    while True:
        with runtime.snapshot():
            job = background.existing_job(job_id)
            if job.is_over or not any(one.due for one in background.open_jobs(time.time()) if one.id == job_id):
                return job
        if worker.worker_pid() is not None:
            last_seen = time.monotonic()
        elif worker.has_crashed() and restarts < MOST_RESTARTS:
            restarts += 1
            worker.wake()
        elif time.monotonic() - last_seen > WORKER_GONE_S:
            raise SbError(f"The worker is not running, so {job_id} cannot go on. Start it with `sb worker run`.")
        time.sleep(POLL_S)


def cancel_session(job_id: str) -> Job:
    """Whichever process runs it stops it; if none does, this one ends it."""
    import asyncio

    from sbtui.work.attempt import Attempt

    with background.changing(job_id) as job:
        if job.is_over:
            raise SbError(f"{job_id} is over already: it is {job.status}.")
        job.cancelling = True
    deadline = time.monotonic() + CANCEL_WAIT_S
    while job.cancelling and time.monotonic() < deadline:
        if (attempt := Attempt(job_id)).claim():
            asyncio.run(attempt.run())
        job = background.existing_job(job_id)
    if job.kind:
        # Its kind may have queued what follows it.
        worker.wake_if_needed()
    return job


def retry_session(job_id: str) -> Job:
    """Another turn in the same session, so the model sees what was done already."""
    with background.changing(job_id) as job:
        if not job.is_over or job.status == "completed":
            raise SbError(f"{job_id} is {job.status}. Only a failed, cancelled or expired session can be retried.")
        job.status, job.reason, job.closed = "queued", "Retried.", False
        job.retries, job.crashes, job.after_event = job.retries + 1, 0, background.last_event()
        job.started_at = job.finished_at = None
    worker.wake()
    return job

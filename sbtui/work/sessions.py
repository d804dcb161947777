"""Starting, reading, cancelling and retrying background sessions."""

import time
from collections.abc import Iterator

from sbtui.agent.sessions import Transcript, check_id, existing_session, transcript
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.core.model import Record
from sbtui.store import background, history, worker
from sbtui.store.background import Artifact, Checkpoint, Job, SessionRequest
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sessions import Session, get_session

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


def list_jobs(limit: int = 20, routine: bool = True) -> Jobs:
    """The latest first. The routine ones are a workforce's roles and an automation's earlier runs."""
    found = background.latest_jobs(limit + 1, routine)
    return Jobs(
        count=len(found[:limit]),
        sessions=found[:limit],
        more=len(found) > limit,
        worker_running=_worker_runs(),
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
        worker_running=_worker_runs(),
    )


def _worker_runs() -> bool:
    """One that died with work left is started again, or whoever polls a session would see it `running` for ever."""
    if worker.has_crashed():
        worker.wake_if_needed()
    return worker.worker_pid() is not None


def session_logs(job_id: str) -> Logs:
    return Logs(id=job_id, entries=list(follow_logs(job_id, to_the_end=False)))


def follow_logs(job_id: str, to_the_end: bool = True) -> Iterator[ev.Event | Checkpoint]:
    """The job's own events and checkpoints, in order; `to_the_end`, also those to come until it is over."""
    session = existing_session(background.existing_job(job_id).id)
    last_event = session.lineage[-1][1] if session.lineage else 0
    checkpoints_given, watch = 0, _WorkerWatch(job_id)
    while True:
        with runtime.snapshot():
            job = background.existing_job(job_id)
            checkpoints = background.checkpoints_of(job_id)[checkpoints_given:]
            events = history.read_events(session, last_event + 1)
        last_event = events[-1].id if events else last_event
        checkpoints_given += len(checkpoints)
        entries: list[ev.Event | Checkpoint] = [*events, *checkpoints]
        yield from sorted(entries, key=lambda one: one.event_id if isinstance(one, Checkpoint) else one.id)
        if job.is_over or not to_the_end:
            return
        watch.check()
        time.sleep(4 * POLL_S)


def wait_for(job_id: str) -> Job:
    """Until it is over, or waits for a person."""
    watch = _WorkerWatch(job_id)
    while True:
        with runtime.snapshot():
            job = background.existing_job(job_id)
            if job.is_over or not any(one.due for one in background.open_jobs(time.time()) if one.id == job_id):
                return job
        watch.check()
        time.sleep(POLL_S)


class _WorkerWatch:
    """For whoever waits on a job: a worker that dies is started again, and one that was stopped ends the wait."""

    def __init__(self, job_id: str) -> None:
        self._job_id, self._restarts, self._last_seen = job_id, 0, time.monotonic()

    def check(self) -> None:
        if worker.worker_pid() is not None:
            self._last_seen = time.monotonic()
        elif worker.has_crashed() and self._restarts < MOST_RESTARTS:
            self._restarts += 1
            worker.wake()
        elif time.monotonic() - self._last_seen > WORKER_GONE_S:
            raise SbError(f"The worker is not running, so {self._job_id} cannot go on. Start it with `sb worker run`.")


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

"""Does what is due for one job. Each stage is worked out from the records, so a crash at any point loses nothing."""

import asyncio
import os
import time
from contextlib import ExitStack, suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from sbtui.agent.chat import CONTINUE
from sbtui.agent.ending import end_stopped_turn, open_journal
from sbtui.agent.sessions import existing_session
from sbtui.core import events as ev
from sbtui.core.errors import explain
from sbtui.store import approvals, background, health, history
from sbtui.store.background import Artifact, Job, Status
from sbtui.store.envelopes import record_envelope
from sbtui.store.locks import SessionBusy, session_lock
from sbtui.store.sessions import Session
from sbtui.store.worker import worker_pid
from sbtui.work.chat import BackgroundChat, SetAside
from sbtui.work.kinds import kind_named

MOST_CRASHES = 3
CANCELLED = "Cancelled."
EXPIRED = "Nobody answered its approval in time."
KEEPS_CRASHING = f"The worker died {MOST_CRASHES + 1} times while it ran this."
WORKERS_KEYS = (
    "The worker has only the keys of the shell that started it: run `sb worker stop`, then retry from one with the key."
)
_AT_A_BOUND = ("max_steps", "timeout", "paused")


class Attempt:
    """It holds the job's lock, which the system frees if the process dies. So a `running` job that it gets crashed."""

    def __init__(self, job_id: str) -> None:
        self.job_id = job_id
        self.abandoned = False
        self._chat: BackgroundChat | None = None
        self._cancelled = self._leaving = False
        self._lock = ExitStack()

    def claim(self) -> bool:
        """False if another process is at work on the job."""
        with suppress(SessionBusy):
            self._lock.enter_context(session_lock(f"job/{self.job_id}"))
            return True
        return False

    def cancel(self) -> None:
        self._cancelled = True
        if self._chat:
            self._chat.stop()

    def set_aside(self) -> None:
        """Stops work, and leaves the job queued with its turn where it stood."""
        self._leaving = True
        if self._chat:
            self._chat.set_aside()

    async def run(self) -> None:
        """After `claim`."""
        with self._lock:
            if not (job := await asyncio.to_thread(background.get_job, self.job_id)) or job.closed:
                return
            if not job.is_over:
                session = await asyncio.to_thread(existing_session, job.id)
                try:
                    await self._advance(job, session)
                except (SetAside, SessionBusy):
                    if not self.abandoned:
                        await asyncio.to_thread(_put_back, job.id)
                    return
                except Exception as error:
                    await _give_up(job, session, "failed", explain(error))
            await asyncio.to_thread(_close, job.id)

    async def _advance(self, job: Job, session: Session) -> None:
        if job.cancelling:
            await _give_up(job, session, "cancelled", CANCELLED)
        elif job.status == "waiting":
            await self._take_answer(job, session)
        elif end := await asyncio.to_thread(_ending_of, job, session):
            await asyncio.to_thread(_settle, job, session, end)
        elif job.status == "running" and job.crashes >= MOST_CRASHES:
            await _give_up(job, session, "failed", KEEPS_CRASHING)
        else:
            await self._work(job, session)

    async def _take_answer(self, job: Job, session: Session) -> None:
        await asyncio.to_thread(background.lapse_approvals, time.time())
        approval = await asyncio.to_thread(approvals.get_approval, job.approval_ids[-1])
        if not approval or (approval.status == "cancelled" and (job.expires_at or 0) <= time.time()):
            await _give_up(job, session, "expired", f"{EXPIRED} {job.reason}")
        elif approval.kind == "health" and approval.status == "denied":
            await _give_up(job, session, "failed", f"{job.reason} One more budget was denied.")
        elif approval.status != "pending":
            await self._work(job, session, new_turn=approval.kind == "health")

    async def _work(self, job: Job, session: Session, new_turn: bool = False) -> None:
        job = await asyncio.to_thread(_begin, job.id, new_turn)
        chat = await asyncio.to_thread(BackgroundChat, session, job)
        message = await asyncio.to_thread(_message, job, session)
        if self._leaving or self._cancelled:
            raise SetAside
        self._chat = chat
        try:
            end = await chat.carry_on(message)
        finally:
            await chat.chat.close()
        await asyncio.to_thread(_settle, job, session, end)


def _begin(job_id: str, new_turn: bool) -> Job:
    with background.changing(job_id) as job:
        crashed = job.status == "running"
        job.status, job.reason = "running", ""
        if crashed:
            job.retries, job.crashes = job.retries + 1, job.crashes + 1
            job.reason = "Taken up again after a crash."
        job.heartbeat_at, job.expires_at = time.time(), None
        job.started_at = job.started_at or job.heartbeat_at
        if new_turn:
            job.after_event = background.last_event()
    return job


def _message(job: Job, session: Session) -> str:
    """What a new turn would start with. A model that was stopped at a bound is told to go on."""
    last: ev.TurnEnd | None = next(history.events_of_type(session, "turn.end", 1), None)
    its_own = last and last.at >= job.created_at
    can_go_on = last and last.status in _AT_A_BOUND and last.steps and last.provider not in ("local", "codex")
    return CONTINUE if its_own and can_go_on else job.request.goal


def _ending_of(job: Job, session: Session) -> ev.TurnEnd | None:
    """The end of its turn, if that came just before a crash and so was not acted on."""
    last: ev.TurnEnd | None = next(history.events_of_type(session, "turn.end", 1), None)
    return last if last and last.id > job.after_event and not history.open_turn(session) else None


def _settle(job: Job, session: Session, end: ev.TurnEnd | None) -> None:
    if not end:
        asked: ev.ToolConfirm = next(history.events_of_type(session, "tool_confirm", 1))
        summaries = "; ".join(action.summary for action in asked.actions.values())
        _wait(job.id, asked.approval_id, f"It asked: {summaries}.")
    elif end.status == "paused" and (gate := health.read_state(session.id).gate) and gate.approval_id:
        # Tomorrow's run of an automation has a budget of its own, and must not find this one in its way.
        for_today = bool(job.group_id) and all(risk.signal == "daily_cost_usd" for risk in gate.risks)
        midnight = datetime.combine(date.today() + timedelta(days=1), datetime.min.time()).timestamp()
        _wait(job.id, gate.approval_id, end.reason.partition("\n")[0], midnight if for_today else float("inf"))
    elif end.status == "done":
        _finish(job.id, session, "completed", "")
    elif end.status == "interrupted" and background.existing_job(job.id).cancelling:
        _finish(job.id, session, "cancelled", CANCELLED)
    elif "API key" in end.reason and worker_pid() == os.getpid():
        _finish(job.id, session, "failed", f"{end.reason}\n{WORKERS_KEYS}")
    else:
        _finish(job.id, session, "failed", end.reason)


def _wait(job_id: str, approval_id: str, reason: str, at_latest: float = float("inf")) -> None:
    with background.changing(job_id) as job:
        job.status, job.reason = "waiting", reason
        job.approval_ids = list(dict.fromkeys([*job.approval_ids, approval_id]))
        job.expires_at = min(time.time() + job.request.patience_s, at_latest)


def _put_back(job_id: str) -> None:
    with background.changing(job_id) as job:
        job.status, job.reason = "queued", "Set aside, to go on from its last step."


async def _give_up(job: Job, session: Session, status: Status, reason: str) -> None:
    with session_lock(session.id):
        if journal := await open_journal(session):
            await end_stopped_turn(journal, reason, Path(job.request.folder))
    await asyncio.to_thread(_finish, job.id, session, status, reason)


def _finish(job_id: str, session: Session, status: Status, reason: str) -> None:
    artifacts = _artifacts(background.existing_job(job_id), session)
    with background.changing(job_id) as job:
        job.status, job.reason, job.finished_at, job.expires_at = status, reason, time.time(), None
        job.cancelling, job.closed = False, not job.kind
        approvals.cancel_pending(job.id, "health")
        background.replace_artifacts(job.id, artifacts)
        record_envelope("job", job.kind or job.engine, status, job.started_at or job.finished_at, job.id)


def _artifacts(job: Job, session: Session) -> list[Artifact]:
    # A branch's earlier history is not this job's work.
    events = history.read_events(session, session.lineage[-1][1] + 1 if session.lineage else 0)
    results = [event for event in events if isinstance(event, ev.ToolResult)]
    files = dict.fromkeys(change["path"] for result in results for change in result.data.get("changes", []))
    replies = [event.text for event in events if isinstance(event, ev.TurnEnd) and event.id > job.after_event]
    return [
        *(Artifact(kind="final_output", content=text) for text in replies[-1:] if text),
        *(Artifact(kind="claimed_file", content=file) for file in files),
    ]


def _close(job_id: str) -> None:
    """Tells the job's kind that it is over."""
    if not (job := background.get_job(job_id)) or job.closed or not job.is_over:
        return
    problem = ""
    try:
        kind_named(job.kind).finished(job)
    except Exception as error:
        problem = f"What follows it could not start: {explain(error)}"
    with background.changing(job_id) as job:
        # Unless it has been retried meanwhile.
        if job.is_over:
            job.closed, job.reason = True, f"{job.reason} {problem}".strip()

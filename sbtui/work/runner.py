"""Runs the queue in this process. The worker is one runner; any other can work beside it."""

import asyncio
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from sbtui.core.errors import explain
from sbtui.store import background
from sbtui.store.background import OpenJob
from sbtui.work.automations import fire_due
from sbtui.work.workforce.upkeep import Upkeep

if TYPE_CHECKING:
    from sbtui.work.attempt import Attempt

AT_ONCE = 16
TICK_S = 0.25
HEARTBEAT_S = 5
AFTER_A_FAULT_S = 5


class QueueRunner:
    def __init__(self, group_id: str | None = None) -> None:
        """With no group, it takes every job and fires the automations."""
        self._group_id = group_id
        self._attempts: dict[Attempt, asyncio.Task[None]] = {}
        self._changed = asyncio.Event()
        self._upkeep = Upkeep()
        self._last_beat = time.monotonic()

    async def tick(self) -> list[OpenJob]:
        """Starts what is due, and returns the jobs that are open."""
        self._changed.clear()
        mine = {attempt.job_id: attempt for attempt in self._attempts}
        jobs = await asyncio.to_thread(self._look, list(mine))
        for job in jobs:
            if job.id in mine and job.cancelling:
                mine[job.id].cancel()
        # A job that is `running` is most likely another process's, and must not hold up those that are queued.
        for job in sorted(jobs, key=lambda job: job.status == "running"):
            if job.id not in mine and job.due and (len(self._attempts) < AT_ONCE or job.cancelling):
                await self._start(job.id)
        return jobs

    async def rest(self) -> None:
        """Until the next tick, or until a job here is over."""
        with suppress(TimeoutError):
            async with asyncio.timeout(TICK_S):
                await self._changed.wait()

    @property
    def is_busy(self) -> bool:
        return bool(self._attempts)

    async def set_aside(self) -> None:
        """Stops all work, leaving each turn for the next runner to take up."""
        for attempt in self._attempts:
            attempt.set_aside()
        await asyncio.gather(*self._attempts.values())

    async def abandon(self) -> None:
        """Stops all work and stores nothing, since a write would make a deleted home anew."""
        for attempt in self._attempts:
            attempt.abandoned = True
        await self.set_aside()

    def _look(self, mine: list[str]) -> list[OpenJob]:
        if mine and time.monotonic() - self._last_beat >= HEARTBEAT_S:
            self._last_beat = time.monotonic()
            background.beat(mine)
        if self._group_id is None:
            self._upkeep.look()
            fire_due(time.time())
        return background.open_jobs(time.time(), self._group_id)

    async def _start(self, job_id: str) -> None:
        # A worker that only waits for a schedule does without the engine, and its memory.
        from sbtui.work.attempt import Attempt

        attempt = Attempt(job_id)
        if await asyncio.to_thread(attempt.claim):
            self._attempts[attempt] = asyncio.create_task(self._see_through(attempt))

    async def _see_through(self, attempt: "Attempt") -> None:
        try:
            await attempt.run()
        except Exception as error:
            # Not even the failure could be stored, as on a full disk. The job is tried again, but not at once.
            print(f"{attempt.job_id}: {explain(error)}", file=sys.stderr, flush=True)
            await asyncio.sleep(AFTER_A_FAULT_S)
        finally:
            del self._attempts[attempt]
            self._changed.set()


async def run_here(group_id: str | None = None) -> None:
    """Until each job, of that group or of all, is over or waits for a person."""
    runner = QueueRunner(group_id)
    try:
        while any(job.due for job in await runner.tick()) or runner.is_busy:
            await runner.rest()
    finally:
        await runner.set_aside()

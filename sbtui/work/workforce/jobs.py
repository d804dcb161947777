"""What the worker calls for a workforce's sessions and automations."""

import asyncio
from pathlib import Path
from typing import Any

from sbtui.agent.turn import Halt, Turn
from sbtui.store import workforces as store
from sbtui.store.background import Job
from sbtui.work.workforce import runs
from sbtui.work.workforce.role import take_role


def start(payload: dict[str, Any], group_id: str) -> None:
    chosen = {name: payload[name] for name in ("provider", "model")}
    runs.start_run(payload["workforce_id"], **chosen, folder=Path(payload["folder"]), detach=False, run_id=group_id)


def finished(job: Job) -> None:
    runs.advance(job.group_id)


async def equip(job: Job, turn: Turn) -> None:
    run, role = await asyncio.to_thread(lambda: (store.get_run(job.group_id), store.role_in(job.id)))
    if not (run and role):
        raise Halt("failed", "This session belongs to no workforce run. Start one with `sb workforce run`.")
    await take_role(turn, run, role)

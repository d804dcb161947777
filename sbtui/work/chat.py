"""The chat that a background session's turn runs in."""

import asyncio
from dataclasses import replace
from pathlib import Path

from sbtui.agent.chat import Chat
from sbtui.agent.journal import Journal
from sbtui.agent.runner import Runner
from sbtui.agent.turn import Turn
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.store.background import Job
from sbtui.store.sessions import Session
from sbtui.work.kinds import kind_named


class SetAside(Exception):
    """The turn was left open where it stood, for another process to take up."""


class BackgroundChat(Runner):
    def __init__(self, session: Session, job: Job) -> None:
        if not (folder := Path(job.request.folder)).is_dir():
            raise SbError(f"Its folder, {folder}, is gone. Bring it back, or start another session.")
        super().__init__(Chat(session, job.request.choices, can_ask=True, folder=folder))
        self._job = job
        self._leaving = False

    def set_aside(self) -> None:
        """Like `stop`, but the turn does not end: `carry_on` raises `SetAside`."""
        self._leaving = True
        self.stop()

    async def _equip(self, turn: Turn) -> None:
        request = self._job.request
        if request.engine == "codex":
            from sbtui.work.codex import hand_to_codex

            await hand_to_codex(turn)
        else:
            await super()._equip(turn)
        given = turn.equipment
        turn.equipment = replace(
            given, instructions=[*given.instructions, *request.instructions], notes=[*given.notes, *request.notes]
        )
        if self._job.kind:
            await (await asyncio.to_thread(kind_named, self._job.kind)).equip(self._job, turn)

    async def _outcome(self, work: asyncio.Task[None], journal: Journal) -> tuple[ev.TurnStatus, str]:
        status, reason = await super()._outcome(work, journal)
        if self._leaving and status == "interrupted":
            await journal.settled()
            raise SetAside
        return status, reason

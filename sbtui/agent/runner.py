"""Runs a chat's turns: sets each one up, sees it through its approvals, and ends it however it stops."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from sbtui.agent import budget, members, plans, project
from sbtui.agent import choices as choosing
from sbtui.agent.conversation import Conversation
from sbtui.agent.ending import end_abandoned_turn, end_turn, open_journal
from sbtui.agent.gate import end_open_call
from sbtui.agent.journal import Journal
from sbtui.agent.loop import advance
from sbtui.agent.models import idle_controls, open_chosen, open_on_device
from sbtui.agent.turn import Clock, Delegation, Halt, Traffic, Turn
from sbtui.context.labels import Labels
from sbtui.core import events as ev
from sbtui.core.errors import explain
from sbtui.policy.permissions import Rights
from sbtui.providers.capabilities import ProviderError
from sbtui.providers.interface import Provider
from sbtui.store import approvals
from sbtui.store.locks import SessionBusy, session_lock

if TYPE_CHECKING:
    from sbtui.agent.chat import Chat

APPROVAL_POLL_S = 0.1
Done = TypeVar("Done")


@dataclass
class _Folded:
    """What earlier turns made of a session's history, so that the next reads only what has come since."""

    labels: Labels | None = None
    conversation: Conversation | None = None


@lru_cache(maxsize=16)
def _folded(session_id: str, family_id: str) -> _Folded:
    """It outlasts a chat, since the server opens one for each request. A reused id has another family."""
    return _Folded()


class Runner:
    def __init__(self, chat: "Chat", delegation: Delegation | None = None) -> None:
        self.chat = chat
        self._delegation = delegation
        self._provider: Provider | None = None
        self._work: asyncio.Task[None] | None = None
        self._stopping = False
        self._watched = True

    async def recover(self) -> None:
        with suppress(SessionBusy), session_lock(self.chat.session.id):
            await end_abandoned_turn(self.chat.session, self.chat.folder)
            await self._reload()

    async def run(self, start: ev.TurnStart, on_device: bool = False) -> AsyncGenerator[ev.Event, None]:
        """The events of the turn that `start` begins. Closing the generator stops the turn."""
        events: asyncio.Queue[ev.Event | None] = asyncio.Queue()
        self._stopping, self._watched = False, True
        running = asyncio.create_task(self._run(Journal(self.chat.session, events.put_nowait), start, on_device))
        running.add_done_callback(lambda _: events.put_nowait(None))
        try:
            while event := await events.get():
                yield event
        finally:
            if not running.done():
                self.stop()
            await asyncio.shield(running)

    def stop(self) -> None:
        """Ends the running turn at once, keeping what has come."""
        if self._work and not self._stopping:
            self._work.cancel()
        self._stopping = True

    async def between_turns(self, work: Callable[[Turn], Awaitable[Done]]) -> Done:
        """Runs `work` with all that a turn has, but no message: to compact, for one."""
        with session_lock(self.chat.session.id):
            await end_abandoned_turn(self.chat.session, self.chat.folder)
            await asyncio.to_thread(self.chat.save)
            journal = Journal(self.chat.session, lambda _: None)
            turn, _ = await asyncio.to_thread(self._set_up, journal, False)
            try:
                return await work(turn)
            finally:
                await end_open_call(journal, turn.provider)
                await self._reload()

    async def carry_on(self, message: str) -> ev.TurnEnd | None:
        """For a background session: takes its open turn up where it stopped, or else starts one with `message`.

        None if the turn now waits for an approval. It stays open, holding nothing, until this is called again.
        """
        self._stopping = self._watched = False
        with session_lock(self.chat.session.id):
            journal = await open_journal(self.chat.session)
            if not journal:
                journal = Journal(self.chat.session, lambda _: None)
                await self._begin(journal, ev.TurnStart(text=message))
            await self._work_on(journal, on_device=False)
        return last if isinstance(last := journal.events[-1], ev.TurnEnd) else None

    async def _run(self, journal: Journal, start: ev.TurnStart, on_device: bool) -> None:
        with session_lock(self.chat.session.id):
            await end_abandoned_turn(self.chat.session, self.chat.folder)
            await asyncio.to_thread(self.chat.save)
            await self._begin(journal, start)
            ending = await self._work_on(journal, on_device)
        # The door hears of the end only once the session's totals are current and its lock is free.
        for event in ending:
            journal.show(event)

    async def _begin(self, journal: Journal, start: ev.TurnStart) -> None:
        if self.chat.settings.project:
            start.filters = await asyncio.to_thread(project.narrowed, start.filters, self.chat.settings.project)
        await journal.record(start)

    async def _work_on(self, journal: Journal, on_device: bool) -> list[ev.Event]:
        """Returns the events that ended the turn, which are stored but not yet shown."""
        self._provider = None
        self._work = asyncio.create_task(self._see_through(journal, on_device))
        if self._stopping:
            self._work.cancel()
        status, reason = await self._outcome(self._work, journal)
        self._work = None
        if status == "done" and journal.waiting:
            return []
        show, ending = journal.show, list[ev.Event]()
        journal.show = ending.append
        await end_turn(journal, status, reason, self._provider, self.chat.folder)
        journal.show = show
        await asyncio.to_thread(budget.note_turn, journal, self.chat.settings.health.slow_tool_s)
        await self._reload()
        return ending

    async def _outcome(self, work: asyncio.Task[None], journal: Journal) -> tuple[ev.TurnStatus, str]:
        try:
            await work
        except asyncio.CancelledError:
            return "interrupted", "Stopped."
        except Halt as halt:
            if halt.gate:
                journal.show(halt.gate)
            return halt.status, str(halt)
        except Exception as error:
            reason = explain(error)
            await journal.record(
                ev.Error(stage="provider" if isinstance(error, ProviderError) else "turn", text=reason)
            )
            return "failed", reason
        return "done", ""

    async def _see_through(self, journal: Journal, on_device: bool) -> None:
        turn, notices = await asyncio.to_thread(self._set_up, journal, on_device)
        self._provider = turn.provider
        await self._equip(turn)
        if turn.settings.project:
            notices += self.chat.unsaid(await asyncio.to_thread(project.equip, turn))
        if notices := [*notices, *self.chat.unsaid(turn.equipment.notices)]:
            await journal.record(*(ev.Notice(text=text) for text in notices))
        try:
            if journal.open_call:
                # A crash cut it off. It is paid for, and asked again from the start.
                journal.streamed = []
                await end_open_call(journal, turn.provider)
            await advance(turn)
            while journal.waiting and (decision := await _decision(journal.waiting.approval_id, wait=self._watched)):
                await journal.record(decision)
                await advance(turn)
            # Not after a stop, which can leave a thread still adding to it.
            _folded(turn.session.id, turn.session.family_id).conversation = turn.conversation
        finally:
            self._provider = turn.provider

    async def _equip(self, turn: Turn) -> None:
        equipment = await self.chat.toolbox.equip(
            turn.settings, turn.scope, turn.provider.capabilities, unattended=not turn.can_ask
        )
        extra = plans.planning_tools(turn)
        if turn.settings.subagents:
            from sbtui.agent.team import Team

            extra.append(Team(turn, self.chat).tool)
        turn.equipment = replace(equipment, tools=equipment.tools | {tool.name: tool for tool in extra})
        if turn.scope.is_members:
            turn.equipment = members.confine(turn.equipment)

    def _set_up(self, journal: Journal, on_device: bool) -> tuple[Turn, list[str]]:
        """The turn, and what to tell the user before it starts."""
        choices, delegation = self.chat.session.choices, self._delegation
        settings, profile = choosing.resolve(
            plans.applying(choices, self.chat.folder) if journal.start.plan_id else choices
        )
        folded = _folded(journal.session.id, journal.session.family_id)
        labels = folded.labels = folded.labels or Labels(journal.session)
        conversation, folded.conversation = folded.conversation, None
        tried = set[str]()
        provider, failure = (open_on_device(settings), "") if on_device else open_chosen(settings, tried)
        model = provider.capabilities
        if model.provider == settings.provider and model.model != self.chat.session.model:
            self.chat.session.model = model.model
            self.chat.save()
        scope = self.chat.scope(model)
        turn = Turn(
            journal=journal,
            left_out=[] if scope.private else labels.private_turns(),
            settings=settings,
            profile=profile,
            provider=provider,
            scope=scope,
            rights=Rights(
                settings.permission_mode,
                settings.approval_mode,
                frozenset(settings.confirm_tools),
                delegation.writable if delegation else None,
            ),
            folder=self.chat.folder,
            can_ask=self.chat.can_ask and not scope.is_members,
            labels=labels,
            clock=Clock(settings.timeout_s, journal.vitals.runtime_s),
            conversation=conversation,
            delegation=delegation,
            traffic=delegation.traffic if delegation else Traffic(),
            unsaid=self.chat.unsaid,
            tried=tried,
        )
        return turn, [*filter(None, [failure]), *self.chat.unsaid(idle_controls(choices, model))]

    async def _reload(self) -> None:
        await asyncio.to_thread(self.chat.reload)


async def _decision(approval_id: str, wait: bool) -> ev.ToolDecision | None:
    """The answer, which may come from this process or another."""
    while (approval := await asyncio.to_thread(approvals.get_approval, approval_id)) and approval.status == "pending":
        if not wait:
            return None
        await asyncio.sleep(APPROVAL_POLL_S)
    approved = bool(approval and approval.status == "approved")
    return ev.ToolDecision(approval_id=approval_id, approved=approved, reason=approval.reason if approval else "")

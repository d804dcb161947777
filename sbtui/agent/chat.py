"""A session as a door uses it: messages in, events out."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from sbtui.agent import choices as choosing
from sbtui.agent import health, members, plans, project
from sbtui.agent.conversation import Conversation
from sbtui.agent.ending import end_abandoned_turn, end_turn, open_journal
from sbtui.agent.gate import end_open_call
from sbtui.agent.journal import Journal
from sbtui.agent.models import idle_controls, open_chosen, open_on_device
from sbtui.agent.turn import Clock, Delegation, Halt, Traffic, Turn
from sbtui.context.labels import Labels
from sbtui.core import events as ev
from sbtui.core import limits
from sbtui.core.config import Values
from sbtui.core.errors import SbError, UsageError, explain
from sbtui.core.evidence import Filters, Scope
from sbtui.core.home import is_too_wide
from sbtui.core.text import well_formed
from sbtui.policy.permissions import Rights
from sbtui.providers.catalog import LOCAL
from sbtui.providers.interface import Capabilities, Provider, ProviderError
from sbtui.store import approvals, history
from sbtui.store.locks import SessionBusy, session_lock
from sbtui.store.sessions import NO_LIMIT, Session, get_session, save_session
from sbtui.tools.registry import Toolbox, check_tool_sets

CONTINUE = "Continue."
"""The message that takes up a turn which hit a bound."""
APPROVAL_POLL_S = 0.1
Done = TypeVar("Done")


class Chat:
    def __init__(self, session: Session, choices: Values, can_ask: bool, folder: Path | None = None) -> None:
        """`choices` are the user's flags. `can_ask` says whether a person is there to approve calls."""
        self.can_ask = can_ask
        try:
            self.folder = (folder or Path.cwd()).resolve()
        except FileNotFoundError:
            raise SbError("The working folder has been deleted. Change to another, and start sb again.") from None
        self.toolbox = Toolbox(self.folder)
        self._delegation: Delegation | None = None
        self._provider: Provider | None = None
        self._work: asyncio.Task[None] | None = None
        self._stopping = False
        self._watched = True
        self._told: set[str] = set()
        self.switch(session, choices)

    def switch(self, session: Session, choices: Values | None = None) -> None:
        """Makes `session` the current one, with its own settings and then `choices`."""
        self._apply(session, choosing.combined(choosing.resumed(session), choices or {}))
        self._labels = Labels(session)
        self._conversation: Conversation | None = None

    def choose(self, **values: object) -> None:
        """Changes settings for this session, from the next turn on. A wrong value changes nothing."""
        self._apply(self.session, choosing.combined(self.session.choices, values))
        self.save()

    def save(self) -> None:
        """Stores the session and its settings. Until then, a new session leaves no trace."""
        save_session(self.session, "choices", "provider", "model", "web_mode")

    def scope(self, model: Capabilities) -> Scope:
        if members.is_members(self.session):
            return members.scope_in(self.session)
        return Scope(private=model.on_device, folder=None if is_too_wide(self.folder) else self.folder)

    def unsaid(self, notices: list[str]) -> list[str]:
        """Those of `notices` that the user has not had yet, which then count as told."""
        if members.is_members(self.session):
            # They speak of the owner's files and settings.
            return []
        fresh = [text for text in dict.fromkeys(notices) if text not in self._told]
        self._told.update(fresh)
        return fresh

    def events(self, before: int | None = None, turns: int = 20) -> list[ev.Event]:
        """The events of the last `turns` turns before event `before`, oldest first."""
        return history.read_turns(self.session, turns, before or NO_LIMIT)

    def last_reply(self) -> ev.TurnEnd | None:
        return next(history.events_of_type(self.session, "turn.end", 1), None)

    async def recover(self) -> None:
        """Marks a turn as interrupted if its process died. One that another process is running is left alone."""
        if await asyncio.to_thread(history.open_turn, self.session) is not None:
            with suppress(SessionBusy), session_lock(self.session.id):
                await end_abandoned_turn(self.session, self.folder)
                await self._reload()

    async def send(
        self, text: str, filters: Filters | None = None, on_device: bool = False, plan_id: str = ""
    ) -> AsyncGenerator[ev.Event, None]:
        """Runs one turn. It raises only before `turn.start`; after that, whatever happens, it ends in `turn.end`."""
        text = well_formed(text).strip()
        limits.check_size("The message", len(text.encode()), limits.PROMPT_BYTES)
        if not text:
            raise UsageError("The message is empty. Type a question, or pipe one in.")
        events: asyncio.Queue[ev.Event | None] = asyncio.Queue()
        start = ev.TurnStart(text=text, filters=filters or Filters(), plan_id=plan_id)
        self._stopping, self._watched = False, True
        running = asyncio.create_task(self._run(Journal(self.session, events.put_nowait), start, on_device))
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

    async def close(self) -> None:
        await self.toolbox.close()

    async def between_turns(self, work: Callable[[Turn], Awaitable[Done]]) -> Done:
        """Runs `work` with all that a turn has, but no message: to compact, for one."""
        with session_lock(self.session.id):
            await end_abandoned_turn(self.session, self.folder)
            journal = Journal(self.session, lambda _: None)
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
        with session_lock(self.session.id):
            journal = await open_journal(self.session)
            if not journal:
                journal = Journal(self.session, lambda _: None)
                await self._begin(journal, ev.TurnStart(text=message))
            await self._work_on(journal, on_device=False)
        return last if isinstance(last := journal.events[-1], ev.TurnEnd) else None

    async def _run(self, journal: Journal, start: ev.TurnStart, on_device: bool) -> None:
        with session_lock(self.session.id):
            await end_abandoned_turn(self.session, self.folder)
            await asyncio.to_thread(self.save)
            await self._begin(journal, start)
            ending = await self._work_on(journal, on_device)
        # The door hears of the end only once the session's totals are current and its lock is free.
        for event in ending:
            journal.show(event)

    async def _begin(self, journal: Journal, start: ev.TurnStart) -> None:
        if self.settings.project:
            start.filters = await asyncio.to_thread(project.narrowed, start.filters, self.settings.project)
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
        await end_turn(journal, status, reason, self._provider, self.folder)
        journal.show = show
        await asyncio.to_thread(health.note_turn, journal, self.settings.health.slow_tool_s)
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
        from sbtui.agent.loop import advance

        turn, notices = await asyncio.to_thread(self._set_up, journal, on_device)
        self._provider = turn.provider
        await self._equip(turn)
        if turn.settings.project:
            notices += self.unsaid(await asyncio.to_thread(project.equip, turn))
        if notices := [*notices, *self.unsaid(turn.equipment.notices)]:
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
            self._conversation = turn.conversation
        finally:
            self._provider = turn.provider

    async def _equip(self, turn: Turn) -> None:
        equipment = await self.toolbox.equip(turn.settings, turn.scope, turn.provider.capabilities)
        extra = plans.planning_tools(turn)
        if turn.settings.subagents:
            from sbtui.agent.team import Team

            extra.append(Team(turn, self._open_child).tool)
        turn.equipment = replace(equipment, tools=equipment.tools | {tool.name: tool for tool in extra})
        if turn.scope.is_members:
            turn.equipment = members.confine(turn.equipment)

    def _open_child(self, session: Session, choices: Values, delegation: Delegation) -> "Chat":
        child = Chat(session, choices, self.can_ask, self.folder)
        child.toolbox, child._delegation = self.toolbox, delegation
        return child

    def _set_up(self, journal: Journal, on_device: bool) -> tuple[Turn, list[str]]:
        """The turn, and what to tell the user before it starts."""
        choices, delegation = self.session.choices, self._delegation
        settings, profile = choosing.resolve(plans.applying(choices, self.folder) if journal.start.plan_id else choices)
        conversation, self._conversation = self._conversation, None
        tried = set[str]()
        provider, failure = (open_on_device(settings), "") if on_device else open_chosen(settings, tried)
        model = provider.capabilities
        if model.provider == settings.provider and model.model != self.session.model:
            self.session.model = model.model
            self.save()
        scope = self.scope(model)
        turn = Turn(
            journal=journal,
            left_out=[] if scope.private else self._labels.private_turns(),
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
            folder=self.folder,
            can_ask=self.can_ask and not scope.is_members,
            labels=self._labels,
            clock=Clock(settings.timeout_s, journal.vitals.runtime_s),
            conversation=conversation,
            delegation=delegation,
            traffic=delegation.traffic if delegation else Traffic(),
            unsaid=self.unsaid,
            tried=tried,
        )
        return turn, [*filter(None, [failure]), *self.unsaid(idle_controls(choices, model))]

    def _apply(self, session: Session, choices: Values) -> None:
        if members.is_members(session):
            choices = members.confined(session, choices)
        settings, profile = choosing.resolve(choices)
        check_tool_sets(settings.tool_sets)
        if settings.project:
            from sbtui.notes.projects import find_project, is_id

            if not (settings.project == session.choices.get("project") and is_id(settings.project)):
                # The link is the id, which outlasts a change of name.
                settings.project = find_project(settings.project).id
                choices = choices | {"project": settings.project}
        if settings.model or settings.provider != session.provider:
            # Finding another provider's default may take a request, so that waits for the first turn.
            session.model = settings.model or (LOCAL.model if settings.provider == LOCAL.provider else "")
        session.choices, session.provider, session.web_mode = choices, settings.provider, settings.web
        self.session, self.settings, self.profile = session, settings, profile

    async def _reload(self) -> None:
        if stored := await asyncio.to_thread(get_session, self.session.id):
            for name in ("title", "usage", "context_pct", "message_count", "updated_at"):
                setattr(self.session, name, getattr(stored, name))


async def _decision(approval_id: str, wait: bool) -> ev.ToolDecision | None:
    """The answer, which may come from this process or another."""
    while (approval := await asyncio.to_thread(approvals.get_approval, approval_id)) and approval.status == "pending":
        if not wait:
            return None
        await asyncio.sleep(APPROVAL_POLL_S)
    approved = bool(approval and approval.status == "approved")
    return ev.ToolDecision(approval_id=approval_id, approved=approved, reason=approval.reason if approval else "")

"""A session as a door uses it: its settings, and messages in, events out.

A slash command and the screen's first paint need no more than this, so what runs a turn is loaded by the first one.
"""

from __future__ import annotations

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sbtui.agent import choices as choosing
from sbtui.core import events as ev
from sbtui.core import limits
from sbtui.core.config import Values
from sbtui.core.errors import UsageError
from sbtui.core.evidence import Filters, Scope
from sbtui.core.files import working_folder
from sbtui.core.home import is_too_wide
from sbtui.core.text import well_formed
from sbtui.providers.capabilities import Capabilities
from sbtui.providers.catalog import LOCAL
from sbtui.store import history
from sbtui.store.sessions import NO_LIMIT, Session, get_session, save_session
from sbtui.tools.sets import check_tool_sets

if TYPE_CHECKING:
    from sbtui.agent.runner import Runner
    from sbtui.tools.toolbox import Toolbox

CONTINUE = "Continue."
"""The message that takes up a turn which hit a bound."""


class Chat:
    def __init__(self, session: Session, choices: Values, can_ask: bool, folder: Path | None = None) -> None:
        """`choices` are the user's flags. `can_ask` says whether a person is there to approve calls."""
        self.can_ask = can_ask
        self.folder = working_folder(folder)
        self._runner: Runner | None = None
        self._told: set[str] = set()
        self.switch(session, choices)

    @property
    def runner(self) -> Runner:
        from sbtui.agent.runner import Runner

        self._runner = self._runner or Runner(self)
        return self._runner

    @cached_property
    def toolbox(self) -> Toolbox:
        from sbtui.tools.toolbox import Toolbox

        return Toolbox(self.folder)

    def switch(self, session: Session, choices: Values | None = None) -> None:
        """Makes `session` the current one, with its own settings and then `choices`."""
        self._apply(session, choosing.combined(choosing.resumed(session), choices or {}))

    def choose(self, **values: object) -> None:
        """Changes settings for this session, from the next turn on. A wrong value changes nothing."""
        self._apply(self.session, choosing.combined(self.session.choices, values))
        self.save()

    def save(self) -> None:
        """Stores the session and its settings. Until then, a new session leaves no trace."""
        save_session(self.session, "choices", "provider", "model", "web_mode")

    def reload(self) -> None:
        """Brings the session's title and totals up to date."""
        if stored := get_session(self.session.id):
            for name in ("title", "usage", "context_pct", "message_count", "updated_at"):
                setattr(self.session, name, getattr(stored, name))

    def scope(self, model: Capabilities) -> Scope:
        if self.session.origin == "member":
            from sbtui.agent.members import scope_in

            return scope_in(self.session)
        return Scope(private=model.on_device, folder=None if is_too_wide(self.folder) else self.folder)

    def unsaid(self, notices: list[str]) -> list[str]:
        """Those of `notices` that the user has not had yet, which then count as told."""
        if self.session.origin == "member":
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

    def has_open_turn(self) -> bool:
        """Whether a turn has started and not ended: it is running, or its process died."""
        return history.open_turn(self.session) is not None

    async def recover(self) -> None:
        """Marks a turn as interrupted if its process died. One that another process is running is left alone."""
        if self.has_open_turn():
            await self.runner.recover()

    async def send(
        self, text: str, filters: Filters | None = None, on_device: bool = False, plan_id: str = ""
    ) -> AsyncGenerator[ev.Event, None]:
        """Runs one turn. It raises only before `turn.start`; after that, whatever happens, it ends in `turn.end`."""
        text = well_formed(text).strip()
        limits.check_size("The message", len(text.encode()), limits.PROMPT_BYTES)
        if not text:
            raise UsageError("The message is empty. Type a question, or pipe one in.")
        start = ev.TurnStart(text=text, filters=filters or Filters(), plan_id=plan_id)
        async with aclosing(self.runner.run(start, on_device)) as events:
            async for event in events:
                yield event

    def stop(self) -> None:
        """Ends the running turn at once, keeping what has come."""
        if self._runner:
            self._runner.stop()

    async def close(self) -> None:
        await self.toolbox.close()

    def _apply(self, session: Session, choices: Values) -> None:
        if session.origin == "member":
            from sbtui.agent.members import confined

            choices = confined(session, choices)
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

"""What a running turn is handed, and how it stops short."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sbtui.core.errors import NEEDS_APPROVAL, SbError
from sbtui.core.events import HealthGate, Notice, Span, TurnStatus
from sbtui.core.evidence import Filters, Scope
from sbtui.core.settings import Settings
from sbtui.policy.taint import saw_any
from sbtui.providers.interface import Provider
from sbtui.store.sessions import Session
from sbtui.tools.base import Tool
from sbtui.tools.registry import Equipment

if TYPE_CHECKING:
    from sbtui.agent.conversation import Conversation
    from sbtui.agent.journal import Journal
    from sbtui.agent.profiles import Profile
    from sbtui.context.labels import Labels
    from sbtui.policy.permissions import Rights
    from sbtui.store.projects import Project


class Halt(SbError):
    """Ends the turn with what it has. The message says why, and how to go on."""

    def __init__(self, status: TurnStatus, reason: str, gate: HealthGate | None = None) -> None:
        super().__init__(reason)
        self.status, self.gate = status, gate
        self.exit_code = NEEDS_APPROVAL if gate else 1


class Clock:
    """A turn's time limit. It stands still while the turn waits for a person, and while the machine sleeps."""

    def __init__(self, limit_s: float, used_s: float = 0) -> None:
        self._limit_s, self._left_s = limit_s, limit_s - used_s
        self._timeout: asyncio.Timeout | None = None
        self._pauses = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        timeout = self._timeout = asyncio.timeout(self._left_s)
        try:
            async with timeout:
                yield
                self._note_time_left()
        except TimeoutError:
            if not timeout.expired():
                raise
            raise Halt("timeout", f"Stopped at the limit of {self._limit_s:g} s a turn (--timeout-s).") from None
        finally:
            self._timeout = None

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._note_time_left()
        self._pauses += 1
        self._reschedule()
        try:
            yield
        finally:
            self._pauses -= 1
            self._reschedule()

    def _note_time_left(self) -> None:
        if self._timeout and (deadline := self._timeout.when()) is not None:
            self._left_s = deadline - asyncio.get_running_loop().time()

    def _reschedule(self) -> None:
        if self._timeout and not self._timeout.expired():
            self._timeout.reschedule(None if self._pauses else asyncio.get_running_loop().time() + self._left_s)


class Traffic:
    """The model calls under way on one budget: a turn's and its sub-agents'."""

    def __init__(self) -> None:
        self.under_way = 0
        self.changed = asyncio.Condition()


@dataclass(frozen=True)
class Delegation:
    """What a sub-agent's parent hands down."""

    writable: tuple[str, ...]
    private: bool
    """Whether the parent has read a private note."""
    filters: Filters
    traffic: Traffic


@dataclass
class Turn:
    journal: Journal
    settings: Settings
    profile: Profile
    provider: Provider
    scope: Scope
    left_out: list[Span]
    """The earlier turns that its provider may not see."""
    rights: Rights
    folder: Path
    can_ask: bool
    """Whether a person is there to approve a call."""
    labels: Labels
    clock: Clock
    traffic: Traffic
    unsaid: Callable[[list[str]], list[str]]
    """Picks out the notices that the user has not had yet."""
    equipment: Equipment = field(default_factory=lambda: Equipment({}))
    conversation: Conversation | None = None
    tried: set[str] = field(default_factory=set)
    """The failover entries that this turn has used up."""
    delegation: Delegation | None = None
    project: Project | None = None

    @property
    def session(self) -> Session:
        return self.journal.session

    @property
    def tools(self) -> dict[str, Tool[Any]]:
        return self.equipment.tools

    def has_read_private(self) -> bool:
        """Whether its model has been shown anything drawn from a note that is private now."""
        inherited = bool(self.delegation and self.delegation.private)
        return inherited or saw_any(self.labels.private_turns(), self.left_out)

    def notices(self, texts: list[str]) -> list[Notice]:
        return [Notice(text=text) for text in self.unsaid(texts)]

"""What a tab of the screen is. To add one, subclass `Pane`, list it in `PANES`, and give it a key in `actions`."""

import asyncio
from collections.abc import Awaitable, Callable
from pkgutil import resolve_name

from rich.text import Text
from textual.widget import Widget

from sbtui.tui.actions import Keyed, Part

# Id -> its tab's label, and its class. A pane is imported after the first paint, and mounted when it is first shown.
PANES = {
    "chat": ("Chat", "chat.pane:ChatPane"),
    "notes": ("Notes", "panes.notes:NotesPane"),
    "approvals": ("Approvals", "panes.approvals:ApprovalsPane"),
    "health": ("Health", "panes.health:HealthPane"),
    "providers": ("Providers", "panes.providers:ProvidersPane"),
    "workforces": ("Workforces", "workforces.pane:WorkforcesPane"),
    "sessions": ("Sessions", "panes.sessions:SessionsPane"),
}


class Pane(Keyed, Widget):
    def enter(self) -> None:
        """The pane has been shown, and takes the keys."""
        raise NotImplementedError

    def hints(self) -> Text:
        """The keys for the footer, as things stand."""
        raise NotImplementedError

    def notes_changed(self) -> None:
        """The index has moved on."""

    def store_changed(self) -> None:
        """Some process has written to the sessions' database while the pane is shown."""


class Refresher:
    """Calls `work` once at a time, and once more if it was asked meanwhile, since a thread cannot be cancelled."""

    def __init__(self, owner: Part, work: Callable[[], Awaitable[None]]) -> None:
        self._owner, self._work = owner, work
        self._stale = self._running = False

    def __call__(self, pause: float = 0) -> None:
        self._stale = True
        if not self._running:
            self._running = True
            self._owner.brain.attempt(self._run(pause))

    async def _run(self, pause: float) -> None:
        try:
            await asyncio.sleep(pause)
            while self._stale:
                self._stale = False
                await self._work()
        finally:
            self._running = False


def load_pane(pane_id: str) -> type[Pane]:
    kind: type[Pane] = resolve_name(f"sbtui.tui.{PANES[pane_id][1]}")
    return kind


def make_pane(pane_id: str) -> Pane:
    pane = load_pane(pane_id)()
    pane.id = pane_id
    return pane

"""Tells an answer to a dialog from typing that was meant for something else."""

import asyncio
import time
from collections.abc import Callable

from textual import events
from textual.app import App

READ_S = 0.4
"""Nobody has read a question sooner than this."""
PAUSE_S = 0.8
"""Typing is over after a pause this long."""
ALONE_S = 0.25
"""A letter that is followed sooner than this is the start of a word."""


class TypeAhead:
    """A key answers only if it comes after a pause, and stands alone. Any other is handed to `keep`."""

    def __init__(self, app: App[None], keep: Callable[[events.Key | events.Paste], None], last_typed: float) -> None:
        self._app, self._keep = app, keep
        self._from = last_typed + PAUSE_S
        self._shown = False
        self._held: events.Key | None = None

    @property
    def wait(self) -> float:
        """The seconds until a key can answer."""
        return max(self._from - time.monotonic(), 0) if self._shown else READ_S

    def hide(self) -> None:
        """The question is about to be replaced, so no key answers it, not even one that is held."""
        self._shown = False
        self._let_go()

    def shown(self) -> None:
        self._shown, self._from = True, max(self._from, time.monotonic() + READ_S)

    def take(self, event: events.Key | events.Paste, answer: Callable[[], None] | None) -> None:
        """`answer` is what the key does if it proves to be meant. A key counts from when it was read, not handled."""
        if answer and isinstance(event, events.Key) and self._shown and event.time >= self._from and not self._held:
            if not event.is_printable:
                answer()
                return
            self._held = event
            # By way of the app's queue, so that a key which has come meanwhile is seen first.
            asyncio.get_running_loop().call_later(ALONE_S, self._app.call_later, self._release, event, answer)
            return
        self._let_go()
        self._from = max(self._from, event.time + PAUSE_S)
        self._keep(event)

    def _let_go(self) -> None:
        held, self._held = self._held, None
        if held:
            self._keep(held)

    def _release(self, event: events.Key, answer: Callable[[], None]) -> None:
        if event is self._held:
            self._held = None
            answer()

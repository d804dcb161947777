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
Input = events.Key | events.Paste


class TypeAhead:
    """A key answers only if it comes after a pause, and stands alone. Any other is handed to `keep`."""

    def __init__(self, app: App[None], keep: Callable[[Input], None], last_typed: float) -> None:
        self._app, self._keep = app, keep
        self.elsewhere = False
        """Whether the user is in the middle of something else. No pause is then long enough for a letter to answer."""
        self._from = last_typed + PAUSE_S
        self._read_by: float | None = None
        self._held: events.Key | None = None

    @property
    def wait(self) -> float:
        """The seconds until a key can answer."""
        return READ_S if self._read_by is None else max(max(self._from, self._read_by) - time.monotonic(), 0)

    def was_read(self, at: float) -> bool:
        return self._read_by is not None and at >= self._read_by

    def hide(self) -> None:
        """The question is about to be replaced, so no key answers it, not even one that is held."""
        self._read_by = None
        self._let_go()

    def shown(self) -> None:
        self._read_by = time.monotonic() + READ_S

    def take(self, event: Input, answer: Callable[[], None] | None) -> None:
        """`answer` is what the key does if it proves to be meant. A key counts from when it was read, not handled."""
        in_time = self.was_read(event.time) and event.time >= self._from and not self._held
        if answer and in_time and isinstance(event, events.Key):
            if not event.is_printable:
                answer()
                return
            if not self.elsewhere:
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

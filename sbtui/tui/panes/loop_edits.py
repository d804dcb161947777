"""Completing and rescheduling an open loop from the Notes pane, and taking that back."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from sbtui.commands.changes import check_writable
from sbtui.core.errors import SbError
from sbtui.notes.dates import parse_day
from sbtui.notes.loops import Loop
from sbtui.tools.files import undo
from sbtui.tools.vault import tasks
from sbtui.tui.dialogs.picker import Picker
from sbtui.tui.drawing.rows import one_line
from sbtui.tui.widgets.blockview import View
from sbtui.tui.widgets.choices import Choice
from sbtui.views.changes import undone

if TYPE_CHECKING:
    from sbtui.tui.app import SecondBrain

SOON = {"today": 0, "tomorrow": 1, "in a week": 7, "in two weeks": 14, "in four weeks": 28}


class DayPicker(Picker):
    PLACEHOLDER = "Or type a day, such as 2027-05-14 or next Friday"

    def __init__(self, task: str) -> None:
        days = {name: date.today() + timedelta(days) for name, days in SOON.items()}
        super().__init__(f"Move “{task}” to", [_choice(name, day) for name, day in days.items()])

    def matching(self, typed: str) -> Sequence[Choice]:
        with suppress(SbError):
            # Words such as "Friday" may be read as the last one, which is no day to move a task to.
            if (day := parse_day(typed)) >= date.today():
                return [_choice(typed, day)]
        return super().matching(typed)


def _choice(name: str, day: date) -> Choice:
    return Choice(day.isoformat(), name, f"{day:%A} {day}")


class LoopEdits:
    def __init__(self, app: "SecondBrain", changed: Callable[[], None]) -> None:
        self._app, self._changed = app, changed
        self._made: list[int] = []

    async def change(self, loop: Loop, day: date | None = None) -> None:
        """Moves the task to `day`; with none, completes it."""
        check_writable(self._app.chat)
        task = Path(loop.file), loop.line, loop.text
        changes = await asyncio.to_thread(lambda: tasks.reschedule(*task, day) if day else tasks.complete(*task))
        self._made.append(changes.id)
        self._tell(f"{changes.label}. {self._app.keymap.label('undo_loop')} takes it back.")

    def ask_for_day(self, loop: Loop) -> None:
        def picked(day: str | None) -> None:
            if day:
                self._app.attempt(self.change(loop, date.fromisoformat(day)))

        self._app.push_screen(DayPicker(loop.text), picked)

    async def take_back(self) -> None:
        if not self._made:
            raise SbError("No open loop has been changed here yet.")
        check_writable(self._app.chat)
        self._tell(View(undone(await asyncio.to_thread(undo.undo_set, self._made.pop()))).text)

    def _tell(self, text: str) -> None:
        # The last one's offer to take it back is out of date.
        self._app.clear_notifications()
        self._app.notify(one_line(text), markup=False)
        self._changed()

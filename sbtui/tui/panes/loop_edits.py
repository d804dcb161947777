"""Completing and rescheduling an open loop from the Notes pane, and taking that back."""

import asyncio
import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from sbtui.commands.changes import check_writable
from sbtui.core.errors import SbError
from sbtui.notes.dates import WEEKDAYS, find_period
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
    PLACEHOLDER = "Or type a day, such as Friday, 14 May or in 3 days"

    def __init__(self, task: str) -> None:
        days = {name: date.today() + timedelta(days) for name, days in SOON.items()}
        super().__init__(f"Move “{task}” to", [_choice(name, day) for name, day in days.items()])

    def matching(self, typed: str) -> Sequence[Choice]:
        words = " ".join(typed.casefold().split())
        names = [name for name in WEEKDAYS if words and name.startswith(words)] or [words]
        days = [_choice(name, day) for name in names if (day := coming_day(name, date.today()))]
        listed = super().matching(typed)
        return [*listed, *days] if names != [words] else days or listed


def coming_day(words: str, today: date) -> date | None:
    """The first day from today on that `words` name."""
    if span := re.fullmatch(r"(?:in |\+)?(\d{1,3}) ?(?:(d)(?:ays?)?|w(?:eeks?)?)", words):
        return today + timedelta(int(span[1]) * (1 if span[2] else 7))
    # "Due" makes a weekday or a month the coming one.
    period = find_period(f"due {words}", today)
    return max(period.start, today) if period and period.rest == "due" and period.end >= today else None


def _choice(name: str, day: date) -> Choice:
    return Choice(day.isoformat(), name, f"{day:%A} {day}")


class LoopEdits:
    def __init__(self, app: "SecondBrain", changed: Callable[[Loop | None], None]) -> None:
        """`changed` is told of a loop that was brought back."""
        self._app, self._changed = app, changed
        self._made: list[tuple[int, Loop]] = []

    async def change(self, loop: Loop, day: date | None = None) -> None:
        """Moves the task to `day`; with none, completes it."""
        check_writable(self._app.chat)
        task = Path(loop.file), loop.line, loop.text
        changes = await asyncio.to_thread(lambda: tasks.reschedule(*task, day) if day else tasks.complete(*task))
        self._made.append((changes.id, loop))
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
        changes_id, loop = self._made.pop()
        self._tell(View(undone(await asyncio.to_thread(undo.undo_set, changes_id))).text, loop)

    def _tell(self, text: str, restored: Loop | None = None) -> None:
        # The last one's offer to take it back is out of date.
        self._app.clear_notifications()
        self._app.notify(one_line(text), markup=False)
        self._changed(restored)

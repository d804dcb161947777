"""Choosing one of many by typing: the palette and every picker."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input

from sbtui.tui.dialogs.dialog import Dialog, framed
from sbtui.tui.widgets.choices import Choice, Choices, Field
from sbtui.tui.widgets.matching import best_matches


class Picker(Dialog[str]):
    """Gives the value of the choice made, or None."""

    BINDINGS = [
        ("up", "move(-1)"),
        ("down", "move(1)"),
        ("pageup", "move(-10)"),
        ("pagedown", "move(10)"),
    ]
    PLACEHOLDER = "Type to narrow the list"
    KEYS = "↑↓ move · Enter choose"

    def __init__(
        self, title: str, choices: Sequence[Choice], current: str = "", preview: Callable[[str], None] | None = None
    ) -> None:
        super().__init__()
        self._title, self._all, self._current, self._preview = title, choices, current, preview
        self.field, self.list = Field(placeholder=self.PLACEHOLDER, select_on_focus=False), Choices()

    def compose(self) -> ComposeResult:
        # Filled before the first layout, since each further one shades the whole window again.
        values = [choice.value for choice in self._all]
        self.list.offer(self.matching(self.field.value), values.index(self._current) if self._current in values else 0)
        with framed(Vertical(), self._title, self.KEYS):
            yield self.field
            yield self.list

    def matching(self, typed: str) -> Sequence[Choice]:
        by_label = best_matches(typed, self._all, lambda choice: choice.label)
        words = typed.casefold()
        # The palette has a command's name as its key, and that is the surest thing to have typed.
        by_key = [each for each in self._all if words and each.key.casefold().startswith(f"/{words.lstrip('/')}")]
        by_detail = [each for each in self._all if words in f"{each.detail} {each.key}".casefold()]
        return list(dict.fromkeys(by_key + by_label + by_detail))

    def on_input_changed(self, event: Input.Changed) -> None:
        self.list.offer(self.matching(event.value))

    def action_move(self, by: int) -> None:
        self.list.move(by)

    def on_choices_moved(self) -> None:
        if self._preview and self.list.current:
            self._preview(self.list.current.choice.value)

    def on_input_submitted(self) -> None:
        if self.list.current and self.is_current:
            self.dismiss(self.list.current.choice.value)

    def on_choices_clicked(self) -> None:
        self.on_input_submitted()

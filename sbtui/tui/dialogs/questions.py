"""Two small dialogs: a line of text, and a yes or no."""

from collections.abc import Callable

from rich.text import Text
from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen

from sbtui.tui.dialogs.picker import Picker
from sbtui.tui.drawing.rows import one_line
from sbtui.tui.widgets.choices import Choice, Field


class LineDialog(ModalScreen[str | None]):
    BINDINGS = [("escape,ctrl+c", "dismiss")]

    def __init__(self, title: str, value: str) -> None:
        super().__init__()
        self._title, self.field = title, Field(one_line(value))

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog line") as dialog:
            dialog.border_title, dialog.border_subtitle = Text(one_line(self._title)), "Enter save · Esc close"
            yield self.field

    def on_input_submitted(self) -> None:
        if self.is_current:
            self.dismiss(self.field.value)


def ask_line(app: App[None], title: str, then: Callable[[str], object], value: str = "") -> None:
    def answered(line: str | None) -> None:
        if line is not None:
            then(line)

    app.push_screen(LineDialog(title, value), answered)


def ask_first(app: App[None], question: str, deed: str, consequence: str, then: Callable[[], object]) -> None:
    """The cursor starts on no, so a stray Enter does nothing."""

    def answered(choice: str | None) -> None:
        if choice == "yes":
            then()

    app.push_screen(Picker(question, [Choice("no", "No"), Choice("yes", f"Yes, {deed}", consequence)]), answered)

"""Two small dialogs: a line of text, and a yes or no."""

from collections.abc import Callable

from rich.text import Text
from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from sbtui.tui.dialogs.dialog import Dialog, framed
from sbtui.tui.drawing.rows import one_line
from sbtui.tui.widgets.choices import Choice, Choices, Field


class LineDialog(Dialog[str]):
    def __init__(self, title: str, value: str) -> None:
        super().__init__()
        self._title, self.field = title, Field(one_line(value))

    def compose(self) -> ComposeResult:
        with framed(Vertical(classes="line"), self._title, "Enter save"):
            yield self.field

    def on_input_submitted(self) -> None:
        if self.is_current:
            self.dismiss(self.field.value)


class YesOrNo(Dialog[bool]):
    """The cursor starts on no, and only Enter or a click answers, so a stray key does nothing."""

    BINDINGS = [("up,n", "point(0)"), ("down,y", "point(1)"), ("enter", "answer")]

    def __init__(self, question: str, deed: str, consequence: str) -> None:
        super().__init__()
        self._question = Text("\n").join(
            [Text(one_line(question), "bold"), *([Text(one_line(consequence))] if consequence else [])]
        )
        self._answers = Choices()
        self._answers.offer([Choice("no", "No"), Choice("yes", f"Yes, {deed}")])

    def compose(self) -> ComposeResult:
        with framed(Vertical(classes="question"), "Are you sure?", "↑↓ move · Enter choose"):
            yield Static(self._question)
            yield self._answers

    def action_point(self, index: int) -> None:
        self._answers.choose(index)

    def action_answer(self) -> None:
        if self.is_current:
            self.dismiss(self._answers.index == 1)

    def on_choices_clicked(self) -> None:
        self.action_answer()


def ask_line(app: App[None], title: str, then: Callable[[str], object], value: str = "") -> None:
    def answered(line: str | None) -> None:
        if line is not None:
            then(line)

    app.push_screen(LineDialog(title, value), answered)


def ask_first(app: App[None], question: str, deed: str, consequence: str, then: Callable[[], object]) -> None:
    def answered(yes: bool | None) -> None:
        if yes:
            then()

    app.push_screen(YesOrNo(question, deed, consequence), answered)

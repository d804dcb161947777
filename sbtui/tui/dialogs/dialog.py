"""What the dialogs have in common, and the plainest one: a page to read."""

from typing import TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import ModalScreen
from textual.widget import Widget

from sbtui.tui.drawing.rows import on_click, one_line
from sbtui.tui.widgets.blockview import BlockView, View

Result = TypeVar("Result")
Frame = TypeVar("Frame", bound=Widget)


class Dialog(ModalScreen[Result]):
    """Esc closes it with no result, as a click beside it does."""

    BINDINGS = [("escape,ctrl+c", "dismiss")]

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.is_current:
            self.dismiss()


def framed(frame: Frame, title: str, keys: str) -> Frame:
    frame.add_class("dialog")
    frame.border_title = Text(one_line(title))
    frame.border_subtitle = Text.assemble(f"{keys} · ", ("Esc close", on_click("screen.dismiss")))
    return frame


class Sheet(Dialog[None]):
    BINDINGS = [("q,enter", "dismiss")]

    def __init__(self, title: str, *views: RenderableType) -> None:
        super().__init__()
        self._title, self._views = title, views

    def compose(self) -> ComposeResult:
        page = framed(BlockView("sheet"), self._title, "↑↓ scroll")
        page.show(View(view, margin=1) for view in self._views)
        yield page

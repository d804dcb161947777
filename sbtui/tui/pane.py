"""What a tab of the screen is. To add one, subclass `Pane`, list it in `PANES`, and give it a key in `actions`."""

from importlib import import_module

from rich.text import Text
from textual.widget import Widget

from sbtui.tui.actions import Keyed

# Id -> its tab's label, and its class. A pane is imported and mounted when it is first shown.
PANES = {
    "chat": ("Chat", "chat_pane.ChatPane"),
    "notes": ("Notes", "notes_pane.NotesPane"),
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


def make_pane(pane_id: str) -> Pane:
    module, name = PANES[pane_id][1].split(".")
    pane: Pane = getattr(import_module(f"sbtui.tui.{module}"), name)()
    pane.id = pane_id
    return pane

"""The picker for a folder of notes: type a path, and Tab goes into the folder under the cursor."""

import os
from collections.abc import Sequence
from pathlib import Path

from sbtui.core.text import visible
from sbtui.tui.dialogs.picker import Picker
from sbtui.tui.widgets.choices import Choice
from sbtui.tui.widgets.matching import best_matches


def short_path(path: Path) -> str:
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)


class FolderPicker(Picker):
    BINDINGS = [("tab", "enter_folder")]
    KEYS = "↑↓ move · Tab go in · Enter add"
    PLACEHOLDER = "The folder's path, such as ~/Documents/Notes"

    def __init__(self) -> None:
        super().__init__("Add a folder of notes", [])

    def matching(self, typed: str) -> Sequence[Choice]:
        # A folder dragged onto the terminal arrives quoted or escaped.
        typed = typed.strip().strip("'\"").replace("\\ ", " ")
        parent, slash, name = typed.rpartition("/")
        whole, folder = (Path(os.path.expanduser(path)).absolute() for path in (typed, parent + slash))  # noqa: PTH111
        try:
            inside = sorted(entry.name for entry in os.scandir(folder) if entry.is_dir() and entry.name[0] != ".")
            exact = [whole] if whole.exists() else []
        except OSError:
            inside, exact = [], []
        paths = dict.fromkeys([*exact, *(folder / each for each in best_matches(name, inside))])
        return [Choice(str(path), short_path(path)) for path in paths]

    def action_enter_folder(self) -> None:
        if (item := self.list.current) and self.field.value == item.choice.label.rstrip("/") + "/":
            # It is inside that one already.
            self.list.choose(self.list.index + 1)
        elif item:
            self.field.value = visible(item.choice.label.rstrip("/")) + "/"
            self.field.cursor_position = len(self.field.value)

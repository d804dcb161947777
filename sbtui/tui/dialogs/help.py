"""F1: the keys and the commands, from their tables."""

from collections.abc import Iterable, Sequence

from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.screen import ModalScreen

from sbtui.tui.actions import ACTIONS, Keymap
from sbtui.tui.drawing.rows import ACCENT, BOLD, MUTED
from sbtui.tui.widgets.blockview import BlockView, View
from sbtui.tui.widgets.choices import Choice


class Help(ModalScreen[None]):
    BINDINGS = [("escape,f1,q,enter,ctrl+c", "dismiss")]

    def __init__(self, keymap: Keymap, commands: Sequence[Choice]) -> None:
        super().__init__()
        self._sections = {
            scope: [(keymap.label(each.id, every=True), each.help, each.id) for each in actions if each.help]
            for scope, actions in ACTIONS.items()
        }
        self._sections["Commands"] = [(command.label, command.detail, "") for command in commands]

    def compose(self) -> ComposeResult:
        view = BlockView("help")
        view.add_class("dialog")
        view.border_title, view.border_subtitle = "Keys and commands", "↑↓ scroll · Esc close"
        views = [View(_section(name, rows), margin=1) for name, rows in self._sections.items()]
        view.show([*views, View(Text("The name at the right moves a key: sb config set keys.find ctrl+b", MUTED), 1)])
        yield view


def _section(name: str, rows: Iterable[tuple[str, str, str]]) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(style=ACCENT, width=18, overflow="fold")
    table.add_column(ratio=1)
    table.add_column(style=MUTED, justify="right")
    table.add_column()
    table.add_row(Text(name, BOLD + Style(color="magenta")))
    for cells in rows:
        table.add_row(*map(Text, cells))
    table.add_row()
    return table

"""F1: the keys and the commands, from their tables."""

from collections.abc import Iterable, Sequence

from rich.style import Style
from rich.table import Table
from rich.text import Text

from sbtui.tui.actions import ACTIONS, Keymap
from sbtui.tui.dialogs.dialog import Sheet
from sbtui.tui.drawing.rows import ACCENT, BOLD, MUTED
from sbtui.tui.widgets.choices import Choice


class Help(Sheet):
    BINDINGS = [("f1", "dismiss")]

    def __init__(self, keymap: Keymap, commands: Sequence[Choice], here: Sequence[str]) -> None:
        """`here` are the scopes whose keys work now, which come first."""
        sections = {
            scope: [(keymap.label(each.id, every=True), each.help, each.id) for each in ACTIONS[scope] if each.help]
            for scope in [*here, *ACTIONS]
        }
        sections["Commands"] = [(command.label, command.detail, "") for command in commands]
        moving = Text("The name at the right moves a key: sb config set keys.find ctrl+b", MUTED)
        super().__init__("Keys and commands", *(_section(name, rows) for name, rows in sections.items()), moving)


def _section(name: str, rows: Iterable[tuple[str, str, str]]) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(style=ACCENT, width=19, overflow="fold")
    table.add_column(ratio=1)
    table.add_column(style=MUTED, justify="right")
    table.add_column()
    table.add_row(Text(name, BOLD + Style(color="magenta")))
    for cells in rows:
        table.add_row(*map(Text, cells))
    table.add_row()
    return table

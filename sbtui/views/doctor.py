"""The result of `sb doctor`."""

from rich.table import Table
from rich.text import Text

from sbtui.core.checkup import Checkup
from sbtui.core.text import visible

MARKS = {"ok": ("✓", "green"), "warning": ("▲", "yellow"), "fault": ("×", "red")}


def checkup(result: Checkup) -> Table:
    table = Table.grid(padding=(0, 1))
    for check in result.checks:
        detail = Text.assemble(visible(check.detail), (f"\n→ {visible(check.fix)}" if check.fix else "", "bold"))
        table.add_row(Text(*MARKS[check.status]), Text(check.name, "dim"), detail)
    return table

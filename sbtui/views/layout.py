"""Columns and stacks of `Lines`. Like those, they need Rich only to be drawn: importing it is a tenth of a command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len

from sbtui.views.lines import Line, Lines, as_rich_text

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.table import Table


def styled(text: str, style: str = "") -> Line:
    return ((text, style),)


class Columns:
    """Rows of cells. On a narrow screen the cells of the `wrapping` columns wrap; by default, those of the last."""

    def __init__(self, rows: Sequence[Sequence[Line]], gap: int = 2, wrapping: Sequence[int] = ()) -> None:
        self._rows, self._gap = rows, gap
        self._count = max(map(len, rows), default=0)
        self._wrapping = wrapping or [self._count - 1]

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def plain(self) -> str:
        rows = [[" ".join(Lines([cell]).plain.splitlines()) for cell in row] for row in self._rows]
        widths = [max(cell_len(row[at]) for row in rows if at < len(row)) + self._gap for at in range(self._count)]
        padded = ((cell + " " * (widths[at] - cell_len(cell)) for at, cell in enumerate(row)) for row in rows)
        return "\n".join(map("".join, padded))

    def __rich__(self) -> Table:
        from rich.table import Table

        table = Table.grid(padding=(0, self._gap))
        for at in range(self._count):
            table.add_column(overflow="fold", no_wrap=at not in self._wrapping)
        for row in self._rows:
            table.add_row(*map(as_rich_text, row))
        return table


class Stack:
    """Views, one below another. Empty ones take no line."""

    def __init__(self, *parts: Lines | Columns | Stack, indent: int = 0) -> None:
        self._parts = [part for part in parts if part]
        self._indent = indent

    def __len__(self) -> int:
        return len(self._parts)

    @property
    def plain(self) -> str:
        lines = (line for part in self._parts for line in part.plain.split("\n"))
        return "\n".join(" " * self._indent + line for line in lines)

    def __rich__(self) -> RenderableType:
        from rich.console import Group
        from rich.padding import Padding

        return Padding.indent(Group(*self._parts), self._indent)

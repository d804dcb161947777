"""A list of thousands of lines. As one Rich `Text` it would take a second to build, divide and wrap."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sbtui.core.text import visible

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult
    from rich.text import Text

Line = tuple[tuple[str, str], ...]
"""Pieces of text, each with its style."""


@dataclass(frozen=True)
class Lines:
    lines: list[Line]

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def plain(self) -> str:
        return "\n".join(line if line.isprintable() else visible(line) for line in self._unstyled())

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        from rich.cells import cell_len
        from rich.segment import Segment

        styles = {name: console.get_style(name) for name in {name for line in self.lines for _, name in line} if name}
        for line, unstyled in zip(self.lines, self._unstyled(), strict=True):
            if unstyled.isprintable() and cell_len(unstyled) <= options.max_width:
                yield from (Segment(text, styles.get(style)) for text, style in line)
                yield Segment.line()
            else:
                yield as_rich_text(line)

    def _unstyled(self) -> Iterator[str]:
        return ("".join([text for text, _ in line]) for line in self.lines)


def as_rich_text(line: Line) -> Text:
    from rich.text import Text

    return Text.assemble(*((visible(text), style) for text, style in line))

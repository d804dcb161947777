"""A column chart in block characters, which needs no colour to be read."""

from collections.abc import Callable, Sequence
from math import ceil

from rich.segment import Segment

from sbtui.tui.drawing.rows import ACCENT, FAINT, MUTED, Row
from sbtui.tui.widgets.blockview import Block

EIGHTHS = " ▁▂▃▄▅▆▇█"
WIDEST_COLUMN = 6


class Chart(Block):
    """The last of `points` that fit, each a label and a value. It is as tall as its view."""

    def __init__(self, points: Sequence[tuple[str, float]], amount: Callable[[float], str]) -> None:
        self._points, self._amount = points, amount

    def draw(self, width: int) -> list[Row]:
        tall = max(self.room - 1, 1)
        margin = max(len(self._amount(value)) for _, value in self._points) + 1
        room = max(width - margin - 2, 1)
        points = self._points[-room:]
        each, top = min(room // len(points), WIDEST_COLUMN), max(value for _, value in points)
        heights = [ceil(8 * tall * value / top) if top else 0 for _, value in points]
        rows: list[Row] = []
        for level in reversed(range(tall)):
            cells = (EIGHTHS[min(max(height - 8 * level, 0), 8)] for height in heights)
            columns = "".join((cell * max(each - 1, 1)).ljust(each) for cell in cells)
            label = self._amount(top) if level == tall - 1 else ""
            rows.append([Segment(f"{label:>{margin}} ", MUTED), Segment("│", FAINT), Segment(columns, ACCENT)])
        first, last = f" {points[0][0]} ", f" {points[-1][0]} " * (len(points) > 1)
        between = "─" * (each * len(points) - len(first) - len(last))
        axis = [Segment(" " * (margin + 1) + "╰", FAINT), Segment(first, MUTED), Segment(between, FAINT)]
        return [*rows, [*axis, Segment(last, MUTED)]]

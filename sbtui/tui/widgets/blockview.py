"""A scrolling list of blocks that draws only those in sight, so its speed does not depend on its length."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from textwrap import dedent

from rich.cells import cell_len
from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from sbtui.core.text import visible
from sbtui.tui.drawing.rows import ACCENT, BOLD, MARK, MUTED, SHADE, Row, plain, prefixed, row, view_rows, wrap

NARROWEST = 16
EMPTY_WIDTH = 64
LEAD_IN = 2
"""Rows kept in sight above where reading begins: enough for a short question."""


class Block:
    """Something to show. A new kind needs only `draw`."""

    height = 4
    """A guess until the block is first drawn."""
    start_row: int | None = None
    """Once drawn, the row where reading begins, which a view that follows this block does not scroll past."""
    streamed_rows = 0
    """How many rows from there were watched as they came. If they fill the view, it goes on with them."""
    room = 0
    """The height of the view, which only its first block is told."""
    _rows: list[Row]
    _width = 0

    def draw(self, width: int) -> list[Row]:
        raise NotImplementedError

    @property
    def text(self) -> str:
        """What is searched and copied."""
        return "\n".join(plain(line).rstrip() for line in self.rows(self._width or 100)).strip("\n")

    def rows(self, width: int) -> list[Row]:
        if width != self._width:
            self._rows, self._width = self.draw(width), width
        return self._rows

    def changed(self) -> None:
        self._width = 0

    def fit(self, room: int) -> None:
        if room != self.room:
            self.room = room
            self.changed()


class View(Block):
    """Any Rich view."""

    def __init__(self, view: RenderableType, margin: int = 0) -> None:
        self.view, self.margin = view, margin

    def draw(self, width: int) -> list[Row]:
        return prefixed(view_rows(self.view, width - self.margin), Segment(" " * self.margin))


class Empty(Block):
    """Stands in the middle of a view with nothing to show. `text` is a heading, then maybe `. Advice: an example`."""

    def __init__(self, text: str) -> None:
        self._text = visible(text)

    def draw(self, width: int) -> list[Row]:
        heading, _, advice = self._text.partition(". ")
        advice, colon, example = advice.partition(": ")
        parts = [(heading.removesuffix("."), BOLD + MUTED), (advice + colon.strip(), MUTED), (example, ACCENT)]
        rows = [line for text, style in parts if text for line in wrap(Text(text, style), min(width - 2, EMPTY_WIDTH))]
        centred = [[Segment(" " * ((width - cell_len(plain(line).rstrip())) // 2)), *line] for line in rows]
        return [[]] * ((self.room - len(rows)) // 2) + centred


class BlockView(ScrollView):
    COMPONENT_CLASSES = {"blocks--shade", "blocks--mark"}
    ALLOW_SELECT = True
    FOCUS_ON_CLICK = False
    MARGINS = 0
    """Columns that a subclass keeps from its blocks."""
    FOLLOWS = False
    """Whether to keep the end in sight until the user scrolls away."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.blocks: list[Block] = []
        self.following = self.FOLLOWS
        self.row_width = NARROWEST
        self.found: re.Pattern[str] | None = None
        self._starts = [0]
        self._place = (0, 0)  # the block at the top of the view, and the row in it
        self._scrolled_in: Block | None = None  # the last block when the user last chose the place
        self._settling = self._painting = False
        self._paints: dict[Style | None, Style] = {}

    def show(self, blocks: Iterable[Block], place: tuple[int, int] = (0, 0)) -> None:
        self.blocks, self._place, self.following = list(blocks), place, self.FOLLOWS
        self.settle()

    def replace(self, blocks: Iterable[Block]) -> None:
        """Shows a newer version of the same thing, without losing the reader's place."""
        self.show(blocks, self._place)

    def prepend(self, blocks: list[Block]) -> None:
        self.blocks[:0] = blocks
        self._place = (self._place[0] + len(blocks), self._place[1])
        self.settle()

    def reveal(self, index: int, line: int = 0, lines: int = 1) -> None:
        """Scrolls no further than it takes to show those rows of a block."""
        self.settle()
        if not self.size:
            return
        self._measure(index, 0)
        top = self._starts[index] + line
        if top < self.scroll_y or lines >= self.size.height:
            self._place, self.following = (index, line), False
        elif top + lines > self.scroll_y + self.size.height:
            self._place, self.following = (index, line + lines - self.size.height), False
        self.settle()

    def page(self, by: int) -> None:
        self.scroll_to(y=self.scroll_y + by * max(self.size.height - 2, 1), animate=False)

    def settle(self) -> None:
        """Draws what is in sight, and keeps the reader's place while guessed heights turn into real ones."""
        if self._settling:
            return
        if not self.size:
            # A view that is as tall as its content needs a guess to be laid out by.
            self.virtual_size = Size(0, sum(block.height for block in self.blocks))
            return
        self._settling = True
        self.row_width = max(self.size.width - self.styles.scrollbar_size_vertical - self.MARGINS, NARROWEST)
        if self.blocks and not self.styles.is_auto_height:
            self.blocks[0].fit(self.size.height)
        index, line = (len(self.blocks), -self.size.height) if self.following else self._place
        index = min(index, len(self.blocks))
        self._measure(index, line)
        self._set_height(self._starts[-1])
        top = self._starts[index] + line
        self.scroll_to(y=min(top, self._furthest()) if self.following else top, animate=False, force=True)
        if self.following:
            self._place = self.locate(round(self.scroll_y))
        else:
            self._note_place()
        self._settling = False
        self.refresh()

    def _furthest(self) -> int:
        """How far following may scroll, so that a long answer is read from its first line."""
        last = self.blocks[-1] if self.blocks else None
        if not last or last.start_row is None or last is self._scrolled_in:
            return self._starts[-1]
        if last.streamed_rows + LEAD_IN > self.size.height:
            return self._starts[-1]
        return self._starts[-2] + last.start_row - LEAD_IN

    def _set_height(self, height: int) -> None:
        if self.styles.is_auto_height:
            self.virtual_size = Size(0, height)
        elif height != self.virtual_size.height:
            # A plain assignment lays out and paints the whole screen again, for each new row of a reply.
            self.set_reactive(ScrollView.virtual_size, Size(0, height))
            self._scroll_update(self.virtual_size)

    def _measure(self, index: int, line: int) -> None:
        """Draws the blocks within a screen of that row."""
        reach, width = self.size.height, self.row_width
        for indexes, wanted in ((range(index, len(self.blocks)), line + reach), (range(index)[::-1], reach - line)):
            for block in map(self.blocks.__getitem__, indexes):
                if wanted <= 0:
                    break
                block.height = len(block.rows(width))
                wanted -= block.height
        self._starts = [0, *accumulate(block.height for block in self.blocks)]

    def _note_place(self) -> None:
        self._place = self.locate(round(self.scroll_y))
        self.following = self.FOLLOWS and self.scroll_y >= self.max_scroll_y
        self._scrolled_in = self.blocks[-1] if self.blocks else None

    def locate(self, y: int) -> tuple[int, int]:
        """The block at row `y` of the whole, and the row in it."""
        index = bisect_right(self._starts, y) - 1
        return index, y - self._starts[index]

    def extent(self, index: int) -> tuple[int, int]:
        """The block's first row in the whole, and the one after its last."""
        return self._starts[index], self._starts[index + 1]

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if not self._settling:
            self._note_place()
            self.settle()

    def on_resize(self) -> None:
        self.settle()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._paints.clear()

    def row_at(self, y: int) -> Row:
        index, line = self.locate(y)
        rows = self.blocks[index].rows(self.row_width) if index < len(self.blocks) else []
        return rows[line] if line < len(rows) else []

    def render_lines(self, crop: Region) -> list[Strip]:
        self._painting = True
        try:
            return super().render_lines(crop)
        finally:
            self._painting = False

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        line = self._highlighted(self.row_at(y), y)
        strip = Strip([Segment(text, self._paint(style)) for text, style, _ in line])
        # Offsets triple the cost of a row, and only the mouse reads them, by calling this method directly.
        return strip if self._painting else strip.apply_offsets(0, y)

    def _paint(self, style: Style | None) -> Style:
        if style not in self._paints:
            paint = self.rich_style + style
            for stand_in, component in ((SHADE, "blocks--shade"), (MARK, "blocks--mark")):
                if paint.bgcolor == stand_in.bgcolor:
                    paint += Style(bgcolor=self.get_component_rich_style(component).bgcolor)
            self._paints[style] = paint
        return self._paints[style]

    def _highlighted(self, line: Row, y: int) -> Row:
        spans = [match.span() for match in self.found.finditer(plain(line))] if self.found else []
        if self.text_selection and (selected := self.text_selection.get_span(y)):
            spans.append((selected[0], len(plain(line)) if selected[1] == -1 else selected[1]))
        if not spans:
            return line
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.spans.extend(Span(start, min(end, len(text)), "reverse") for start, end in spans if start < len(text))
        return row(text)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        first = selection.start.y if selection.start else 0
        last = selection.end.y if selection.end else self._starts[-1]
        lines = []
        for y in range(first, last + 1):
            start, end = selection.get_span(y) or (0, 0)
            lines.append(plain(self.row_at(y))[start : None if end == -1 else end].rstrip())
        # A selection that starts inside a row has no margin there to measure the others by.
        head = lines[:1] if selection.start and selection.start.x else []
        return "\n".join([*head, dedent("\n".join(lines[len(head) :]))]).strip("\n"), "\n"

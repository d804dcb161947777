"""A list with a cursor, and the line of typing that narrows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets import Input

from sbtui.core.text import visible
from sbtui.tui.drawing.rows import ACCENT, MARK, MUTED, STRONG, Row, filled, one_line, row
from sbtui.tui.widgets.blockview import Block, BlockView, View


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    detail: str = ""
    key: str = ""
    """Shown at the right edge."""


class Item(Block):
    """A line of a `Choices` list."""

    height = 1
    chosen = False

    def __init__(self, choice: Choice, column: int = 0) -> None:
        self.choice, self.column = choice, column

    def lines(self, width: int) -> list[Text]:
        label, detail, key = (one_line(part) for part in (self.choice.label, self.choice.detail, self.choice.key))
        text = Text.assemble((label, STRONG if self.chosen else ""), " " * (self.column - cell_len(label)))
        text.append(f"  {detail}" if detail else "", MUTED)
        text.truncate(width - cell_len(key) - bool(key), overflow="ellipsis", pad=True)
        return [text.append(f" {key}", ACCENT)]

    def draw(self, width: int) -> list[Row]:
        rows = [row(Text.assemble(("▌" if self.chosen else " ", ACCENT), line)) for line in self.lines(width - 2)]
        return filled(rows, width, MARK) if self.chosen else rows


class Choices(BlockView, can_focus=False):
    """A list with a cursor. The keys stay with whatever is being typed in."""

    ALLOW_SELECT = False
    index = 0

    class Moved(Message):
        pass

    class Clicked(Message):
        pass

    @property
    def current(self) -> Item | None:
        item = self.blocks[self.index] if self.index < len(self.blocks) else None
        return item if isinstance(item, Item) else None

    def offer(self, choices: Sequence[Choice], index: int = 0) -> None:
        column = min(max((cell_len(choice.label) for choice in choices if choice.detail), default=0), 44)
        self.fill([Item(choice, column) for choice in choices], "Nothing matches.", index)

    def fill(self, items: Sequence[Item], if_empty: str, index: int = 0, in_place: bool = False) -> None:
        self.index = 0
        self.show(items or [View(Text(visible(if_empty), MUTED), margin=1)], self._place if in_place else (0, 0))
        self.choose(min(index, len(self.blocks) - 1))

    def choose(self, index: int) -> None:
        before, self.index = self.current, index % len(self.blocks)
        for item in filter(None, (before, self.current)):
            item.chosen = item is self.current
            item.changed()
        self.reveal(self.index, 0, self.blocks[self.index].height)
        self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            index, _ = self.locate(offset.y + self.scroll_offset.y)
            if index < len(self.blocks):
                self.choose(index)
                self.post_message(self.Clicked())


class Field(Input):
    """One line of typing."""

    def on_mount(self) -> None:
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = visible(" ".join(event.text.split()))

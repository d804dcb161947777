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
from sbtui.tui.widgets.blockview import Block, BlockView, Empty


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
        gap = min(self.column, width // 3) - cell_len(label)
        text = Text.assemble((label, STRONG if self.chosen else ""), " " * gap)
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

    @dataclass
    class Clicked(Message):
        choices: "Choices"
        twice: bool

    @property
    def current(self) -> Item | None:
        item = self.blocks[self.index] if self.index < len(self.blocks) else None
        return item if isinstance(item, Item) else None

    def offer(self, choices: Sequence[Choice], index: int = 0) -> None:
        column = max((cell_len(choice.label) for choice in choices if choice.detail), default=0)
        self.fill([Item(choice, column) for choice in choices], "Nothing matches.", index)

    def fill(self, items: Sequence[Item], if_empty: str, index: int = 0, in_place: bool = False) -> None:
        self.index = 0
        self.show(items or [Empty(if_empty)], self._place if in_place else (0, 0))
        self.choose(min(index, len(self.blocks) - 1))

    def choose(self, index: int) -> None:
        before, self.index = self.current, index % len(self.blocks)
        for item in filter(None, (before, self.current)):
            item.chosen = item is self.current
            item.changed()
        self.reveal(self.index, 0, self.blocks[self.index].height)
        self.post_message(self.Moved())

    def on_resize(self) -> None:
        if self.current:
            self.reveal(self.index, 0, self.current.height)

    def move(self, by: int) -> None:
        """One step goes round the ends, and a longer one stops at them."""
        if self.blocks:
            self.choose(self.index + by if abs(by) == 1 else min(max(self.index + by, 0), len(self.blocks) - 1))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            index, _ = self.locate(offset.y + self.scroll_offset.y)
            if index < len(self.blocks):
                self.choose(index)
                self.post_message(self.Clicked(self, twice=event.chain == 2))


class Field(Input):
    """One line of typing."""

    def on_mount(self) -> None:
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = visible(" ".join(event.text.split()))

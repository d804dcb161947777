"""Choosing one of many by typing: the palette, every picker, and the list that completes a message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Input

from sbtui.core.text import shorten, visible
from sbtui.tui.blockview import Block, BlockView, View
from sbtui.tui.matching import best_matches
from sbtui.tui.rows import ACCENT, MARK, MUTED, STRONG, Row, filled, row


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


def one_line(text: str) -> str:
    return visible(shorten(text, 400))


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


class Picker(ModalScreen[str | None]):
    """Gives the value of the choice made, or None. `choices` may be a function of what is typed."""

    BINDINGS = [
        ("escape,ctrl+c", "dismiss"),
        ("up", "move(-1)"),
        ("down", "move(1)"),
        ("pageup", "move(-10)"),
        ("pagedown", "move(10)"),
    ]
    PLACEHOLDER = "Type to narrow the list"

    def __init__(
        self, title: str, choices: Sequence[Choice], current: str = "", preview: Callable[[str], None] | None = None
    ) -> None:
        super().__init__()
        self._title, self._all, self._current, self._preview = title, choices, current, preview
        self.field, self.list = Field(placeholder=self.PLACEHOLDER, select_on_focus=False), Choices()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Text(one_line(self._title))
            dialog.border_subtitle = "↑↓ move · Enter choose · Esc close"
            yield self.field
            yield self.list

    def on_mount(self) -> None:
        values = [choice.value for choice in self._all]
        self.list.offer(self.matching(self.field.value), values.index(self._current) if self._current in values else 0)

    def matching(self, typed: str) -> Sequence[Choice]:
        by_label = best_matches(typed, self._all, lambda choice: choice.label)
        words = typed.casefold()
        # The palette has a command's name as its key, and that is the surest thing to have typed.
        by_key = [each for each in self._all if words and each.key.casefold().startswith(f"/{words.lstrip('/')}")]
        by_detail = [each for each in self._all if words in f"{each.detail} {each.key}".casefold()]
        return list(dict.fromkeys(by_key + by_label + by_detail))

    def on_input_changed(self, event: Input.Changed) -> None:
        self.list.offer(self.matching(event.value))

    def action_move(self, by: int) -> None:
        self.list.choose(self.list.index + by)

    def on_choices_moved(self) -> None:
        if self._preview and self.list.current:
            self._preview(self.list.current.choice.value)

    def on_input_submitted(self) -> None:
        if self.list.current and self.is_current:
            self.dismiss(self.list.current.choice.value)

    def on_choices_clicked(self) -> None:
        self.on_input_submitted()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss()

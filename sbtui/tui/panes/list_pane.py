"""A pane of a few lists, with the details of the row under the cursor beside them."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from rich.table import Column, Table
from rich.text import Text
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from sbtui.core.evidence import Passage
from sbtui.core.text import counted, visible
from sbtui.notes.terms import fold
from sbtui.tui.drawing.rows import ACCENT, BOLD, MUTED, one_line
from sbtui.tui.panes.pane import Pane, Refresher
from sbtui.tui.widgets.bar import Bar, hints, tabs
from sbtui.tui.widgets.blockview import Block
from sbtui.tui.widgets.choices import Choice, Choices, Field, Item
from sbtui.tui.widgets.source import SourceView

TYPING_PAUSE_S = 0.01
"""Enough for keys that come at once. Those typed while a list is read are joined anyway."""
SLOW_S = 0.08
Kind = TypeVar("Kind")


class Listed(Item):
    """A record in a line or two. The cursor stays with its `key` when the list is read again."""

    def __init__(self, key: str, record: Any, *lines: Text) -> None:
        super().__init__(Choice(key, lines[0].plain))
        self.key, self.record, self._lines, self.height = key, record, lines, len(lines)

    def lines(self, width: int) -> list[Text]:
        lines = [line.copy() for line in self._lines]
        lines[0].stylize(BOLD if self.chosen else "")
        for line in lines:
            line.truncate(width, overflow="ellipsis")
        return lines


@dataclass(frozen=True)
class Detail:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Listing:
    """One list of a pane. Both of its functions are called in a thread."""

    name: str
    noun: str
    find: Callable[[str], Sequence[Listed]]
    """The rows for what is typed."""
    describe: Callable[[Any], Detail | Passage]
    """Of a row's record. A passage is shown in its note."""
    if_empty: str
    keys: Sequence[str] = ()
    """The actions that the footer shows."""
    prompt: str = ""
    """With none, the list has no line to type in, and letters can be keys."""
    plural: str = ""


def facts(values: Mapping[str, str]) -> Table:
    """Names and their values, less those that are empty."""
    table = Table.grid(Column(style=MUTED, no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for name, value in values.items():
        if value:
            table.add_row(Text(name), Text(visible(value)))
    return table


def has_words(query: str, *texts: str) -> bool:
    text = fold(" ".join(texts))
    return all(word in text for word in fold(query).split())


class ListPane(Pane, can_focus=True):
    def __init__(self, *listings: Listing) -> None:
        super().__init__()
        self.listings, self.listing = listings, listings[0]
        self.field, self.results, self.detail = Field(select_on_focus=False), Choices(), SourceView()
        self.finder = Vertical(classes="box finder")
        self.refill = Refresher(self, self._fill)
        self._describe = Refresher(self, self._fill_detail)
        self._names = Bar(classes="lists")
        self._asked_for: tuple[Listing, str] | None = None
        self._filled_for: tuple[Listing, str] | None = None
        self._described = ""
        self.sought = ""
        """The key of the row that the cursor goes to when the list is next read."""

    @property
    def scopes(self) -> Sequence[str]:
        return self.SCOPE, "Lists"

    def compose(self) -> ComposeResult:
        with Container(classes="list-body"):
            with self.finder:
                yield from (self._names, self.field, self.results)
            yield self.detail

    def enter(self) -> None:
        self.action_show_list(self.listings.index(self.listing))

    def store_changed(self) -> None:
        self.refill()

    def hints(self) -> Text:
        return hints(self.brain.keymap, *self.scopes, only=[*self.hinted(), "next_list"])

    def hinted(self) -> Sequence[str]:
        return self.listing.keys if self.record is not None else ()

    def tally(self, found: Sequence[Listed], query: str) -> str:
        return counted(len(found), self.listing.noun, self.listing.plural)

    @property
    def record(self) -> Any:
        """That of the row under the cursor, or None."""
        item = self.results.current
        return item.record if isinstance(item, Listed) else None

    def chosen(self, kind: type[Kind]) -> Kind:
        """The record under the cursor. If it is not of that kind, the key goes on to its next action."""
        if not isinstance(record := self.record, kind):
            raise SkipAction
        return record

    def action_list(self, by: int) -> None:
        self.action_show_list((self.listings.index(self.listing) + by) % len(self.listings))

    def action_show_list(self, index: int) -> None:
        if self.listings[index] is not self.listing:
            self.listing = self.listings[index]
            self.field.clear()
            # No key may act on a row of the list before.
            self.results.fill([], "")
        labels = [(each.name, f"{self.id}.show_list({n})") for n, each in enumerate(self.listings)]
        self._names.update([tabs(labels, index), tabs(labels, index, gap="")])
        self.field.placeholder, self.field.display = self.listing.prompt, bool(self.listing.prompt)
        self.screen.set_focus(self.field if self.listing.prompt else self)
        self.refill()
        self.brain.window.show_bars()

    def go_to(self, index: int, key: str) -> None:
        """Shows that list, with the cursor on that row if it is there."""
        self.field.clear()
        self.action_show_list(index)
        self.sought = key

    def on_focus(self) -> None:
        if self.listing.prompt:
            self.screen.set_focus(self.field)

    def on_input_changed(self) -> None:
        # Turning to another list clears the line, and has read that list already.
        if (self.listing, self.field.value) != self._asked_for:
            self.refill(TYPING_PAUSE_S)

    async def _fill(self) -> None:
        listing, query = wanted = self._asked_for = self.listing, self.field.value
        key, index, self.sought = self.sought, 0, ""
        reading = asyncio.create_task(asyncio.to_thread(listing.find, query))
        await asyncio.wait([reading], timeout=SLOW_S)
        if wanted != self._filled_for and not reading.done():
            self.finder.border_subtitle = Text("looking…", ACCENT)
        found = await reading
        if listing is not self.listing:
            return
        if wanted == self._filled_for and isinstance(before := self.results.current, Listed):
            key, index = key or before.key, self.results.index
        index = next((n for n, item in enumerate(found) if item.key == key), index)
        if_empty = "Nothing matches. Try fewer words." if query else listing.if_empty
        self.results.fill(found, if_empty, index, in_place=wanted == self._filled_for)
        self._filled_for = wanted
        self.finder.border_subtitle = Text(one_line(self.tally(found, query)))

    def on_choices_moved(self) -> None:
        self._describe()
        self.brain.window.show_bars()

    async def on_choices_clicked(self, event: Choices.Clicked) -> None:
        if event.twice and event.choices is self.results:
            await self.brain.press("enter", self.SCOPE, self)

    async def _fill_detail(self) -> None:
        if not isinstance(item := self.results.current, Listed):
            self._described = ""
            self.detail.clear(f"No {self.listing.noun} to show.", "Details")
            return
        shown = await asyncio.to_thread(self.listing.describe, item.record)
        if not isinstance(now := self.results.current, Listed) or now.key != item.key:
            return
        if isinstance(shown, Passage):
            self.detail.load(shown)
        else:
            self.detail.put(shown.title, shown.blocks, in_place=item.key == self._described)
        self._described = item.key

    def action_move(self, by: int) -> None:
        self.results.move(by)

    def action_page(self, by: int) -> None:
        self.detail.page(by)

    def act(self, operation: Callable[[], str]) -> None:
        """Runs `operation` in a thread, shows what it says, and reads the list again."""

        async def run() -> None:
            try:
                if said := await asyncio.to_thread(operation):
                    self.notify(one_line(said), markup=False)
            finally:
                self.refill()

        self.brain.attempt(run())

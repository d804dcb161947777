"""The conversation: its turns, a page of history at a time, and the cursor that walks through them."""

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.message import Message

from sbtui.core import events as ev
from sbtui.core.evidence import Passage
from sbtui.tui.actions import Keyed
from sbtui.tui.chat.messages import Entry, Prompt, Reply, breakdown, stored_turns
from sbtui.tui.drawing.rows import ACCENT, Row, plain
from sbtui.tui.widgets.bar import hint
from sbtui.tui.widgets.blockview import Block, BlockView

FIRST_PAGE, PAGE, SEARCH_PAGE = 10, 40, 200
History = Callable[[int | None, int], Sequence[ev.Event]]
"""Gives the events of so many turns before an event id, oldest first."""


class Transcript(Keyed, BlockView):
    SCOPE = "Messages"
    FOLLOWS = True
    MARGINS = 2

    class Looked(Message):
        """The reply of interest is another one: the cursor moved, or history came in."""

    @dataclass
    class Cited(Message):
        passage: Passage

    def __init__(self) -> None:
        super().__init__()
        self.cursor: Entry | None = None
        self.latest: Reply | None = None
        self._history: History | None = None
        self._oldest: int | None = None
        self._paging = asyncio.Lock()
        self._match: tuple[Block, int] | None = None
        self._pointed: Block | None = None
        self._hidden = False, False

    @property
    def reply(self) -> Reply | None:
        """The reply that the side panes and the keys are about."""
        return self.cursor if isinstance(self.cursor, Reply) else self.latest

    def row_at(self, y: int) -> Row:
        index, line = self.locate(y)
        on_cursor = self.cursor and self.blocks[index : index + 1] == [self.cursor] and line < self.cursor.height - 1
        return [Segment("▌" if on_cursor else " ", ACCENT), *super().row_at(y)]

    def begin(self, history: History | None, blocks: Sequence[Block] = ()) -> None:
        """Starts on another session."""
        self._history, self._oldest = history, None
        self.cursor = self.latest = self._match = None
        self.show(blocks)

    def add(self, *blocks: Block) -> None:
        self.blocks += blocks
        self.settle()

    def start_turn(self, start: ev.TurnStart) -> Reply:
        if self.latest:
            self.latest.latest = False
            self.latest.changed()
        self.latest = Reply(start, self.brain.keymap)
        self.add(Prompt(start.text, start.id), self.latest)
        return self.latest

    async def load_earlier(self, turns: int = FIRST_PAGE) -> None:
        async with self._paging:
            if not (history := self._history):
                return
            stored = await asyncio.to_thread(history, self._oldest, turns)
            if history is not self._history:
                return
            blocks = stored_turns(stored, self.brain.keymap)
            if len(blocks) < 2 * turns:
                self._history = None
            if blocks:
                self._oldest = stored[0].id
                if not self.latest and isinstance(last := blocks[-1], Reply):
                    self.latest, last.latest = last, True
                self.prepend(blocks)
                self.post_message(self.Looked())

    def catch_up(self, stored: Sequence[ev.Event]) -> None:
        """Shows what another process has added to the session."""
        for event in stored:
            if isinstance(event, ev.TurnStart):
                self.start_turn(event)
            elif self.latest:
                self.latest.add(event)

    def settle(self) -> None:
        super().settle()
        if self.size:
            self._show_what_is_hidden()
        near_top = self.size and self.scroll_y < self.size.height
        if near_top and self._history and self._oldest and not self._paging.locked():
            self.brain.attempt(self.load_earlier(PAGE))

    def _show_what_is_hidden(self) -> None:
        """The border says which end of what was said last is out of sight, and how to get there."""
        last = len(self.blocks) - 1
        is_reply = self.latest is not None and self.blocks[last:] == [self.latest]
        above = is_reply and self.extent(last)[0] < self.scroll_y and not self.cursor
        # The last row is only the gap below a message.
        below = self.scroll_y < self.max_scroll_y - 1 and not self.brain.window.chat_pane.has_class("-source")
        if (above, below) != self._hidden:
            self._hidden, label = (above, below), self.brain.keymap.label
            self.border_title = hint(f"↑ {label('complete')}", "to its start", "chat.walk") if above else None
            self.border_subtitle = hint(f"↓ {label('page_down')}", "more", "chat.page(1)") if below else None

    def point_at(self, entry: Entry | None) -> None:
        if isinstance(self.cursor, Reply) and self.cursor is not entry:
            self.cursor.cited = None
            self.cursor.changed()
        self.cursor = entry
        if entry:
            self.reveal(self.blocks.index(entry), 0, len(entry.rows(self.row_width)))
        self.settle()
        self.post_message(self.Looked())

    def on_focus(self) -> None:
        if not self.cursor:
            in_sight = self.blocks[: self.locate(round(self.scroll_y) + self.size.height - 1)[0] + 1]
            self.point_at(next((block for block in reversed(in_sight) if isinstance(block, Entry)), None))

    def action_walk(self, by: int) -> None:
        """Moves to the next message, by way of any part of this one that is out of sight."""
        entries = [block for block in self.blocks if isinstance(block, Entry)]
        if self.cursor not in entries:
            self.scroll_relative(y=by, animate=False, immediate=True)
            return
        top, bottom = self.extent(self.blocks.index(self.cursor))
        hidden = self.scroll_y - top if by < 0 else bottom - 1 - self.scroll_y - self.size.height
        index = entries.index(self.cursor) + by
        if hidden > 0:
            self.scroll_relative(y=by * min(hidden, self.size.height // 2), animate=False, immediate=True)
        elif 0 <= index < len(entries):
            self.point_at(entries[index])

    def action_step(self, by: int) -> None:
        reply = self.reply
        if not reply or not reply.citations:
            return
        index = reply.citations.index(reply.cited) + by if reply.cited else min(by, 0)
        reply.cited = reply.citations[index % len(reply.citations)]
        reply.changed()
        self.cursor = reply
        self.show_cited()
        self.post_message(self.Cited(reply.cited.passage))

    def show_cited(self) -> None:
        if isinstance(self.cursor, Reply) and self.cursor.cited:
            self.cursor.rows(self.row_width)
            self.reveal(self.blocks.index(self.cursor), self.cursor.cited_rows.start, len(self.cursor.cited_rows))

    def on_resize(self) -> None:
        self.call_next(self.show_cited)

    def action_copy(self) -> None:
        if self.cursor:
            self.brain.copy(self.cursor.text)

    def action_unfold(self) -> None:
        if self.cursor:
            self.cursor.unfold()
            self._show_end(self.cursor)

    def action_cost(self) -> None:
        if self.reply:
            self._toggle_cost(self.reply)

    def _toggle_cost(self, reply: Reply) -> None:
        reply.costed = not reply.costed
        reply.changed()
        self._show_end(reply)

    def _show_end(self, entry: Entry) -> None:
        self.reveal(self.blocks.index(entry), len(entry.rows(self.row_width)) - 1)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._note_pointer(event)
        on_cost = event.style.meta.get("@click") == "cost_clicked"
        reply = self._pointed
        self.tooltip = Text(breakdown(reply.end)) if on_cost and isinstance(reply, Reply) and reply.end else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._note_pointer(event)

    def on_click(self) -> None:
        # While writing, a click leaves the keys with the composer, or the next letter would be a command.
        if self.has_focus and isinstance(self._pointed, Entry) and self._pointed is not self.cursor:
            self.point_at(self._pointed)

    def _note_pointer(self, event: events.MouseEvent) -> None:
        index, _ = self.locate(max(event.get_content_offset_capture(self).y, 0) + self.scroll_offset.y)
        self._pointed = self.blocks[index] if index < len(self.blocks) else None

    def action_unfold_clicked(self) -> None:
        if isinstance(self._pointed, Entry):
            self._pointed.unfold()
            self.settle()

    def action_cost_clicked(self) -> None:
        if isinstance(self._pointed, Reply):
            self._toggle_cost(self._pointed)

    def action_cite(self, number: int) -> None:
        if isinstance(reply := self._pointed, Reply):
            known = reply.passages | {citation.passage.n: citation.passage for citation in reply.citations}
            if number in known:
                self.post_message(self.Cited(known[number]))

    async def find(self, words: str, by: int = 0) -> str:
        """Goes to the next match, or with no direction to the last. Says where that is among them all."""
        self.found = re.compile(re.escape(words), re.IGNORECASE) if words else None
        self.refresh()
        if not (pattern := self.found):
            return ""
        while self._history:
            await self.load_earlier(SEARCH_PAGE)
        matches = [(block, n) for block in self.blocks for n, _ in enumerate(pattern.finditer(block.text))]
        if not matches:
            return "no match"
        index = (matches.index(self._match) + by if by and self._match in matches else -1) % len(matches)
        block, nth = self._match = matches[index]
        if isinstance(block, Prompt) and not block.unfolded:
            block.unfold()
        lines = [y for y, line in enumerate(block.rows(self.row_width)) for _ in pattern.finditer(plain(line))]
        self.reveal(self.blocks.index(block), lines[min(nth, len(lines) - 1)] if lines else 0, 2)
        return f"{index + 1} of {len(matches)}"

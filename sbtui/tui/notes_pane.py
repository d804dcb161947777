"""The Notes pane: search as you type, open loops and decisions, each with its note beside it."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.text import Text
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from sbtui.core.evidence import OWNER, Passage
from sbtui.core.text import counted, visible
from sbtui.notes.decisions import decisions
from sbtui.notes.listing import find_notes
from sbtui.notes.loops import Loop, open_loops
from sbtui.notes.search import search
from sbtui.notes.terms import fold, terms
from sbtui.tui.bar import Bar, hints, tabs
from sbtui.tui.composer import mention
from sbtui.tui.loop_edits import LoopEdits
from sbtui.tui.pane import Pane
from sbtui.tui.picker import Choice, Choices, Field, Item, one_line
from sbtui.tui.rows import ACCENT, BAD, BOLD, GOOD, MUTED, WARN
from sbtui.tui.source import SourceView

TYPING_PAUSE_S = 0.06
MOST_RESULTS = 40
LEAD_IN = 12


class Found(Item):
    """A result in two lines: what it says, and where."""

    height = 2

    def __init__(self, passage: Passage, head: Text, under: Text, loop: Loop | None = None) -> None:
        super().__init__(Choice(passage.anchor, head.plain))
        self.passage, self.head, self.under, self.loop = passage, head, under, loop

    def lines(self, width: int) -> list[Text]:
        lines = [self.head.copy(), self.under.copy()]
        lines[0].stylize(BOLD if self.chosen else "")
        for line in lines:
            line.truncate(width, overflow="ellipsis")
        return lines


def _whole_note(path: str, title: str, file: str, line: int = 0) -> Passage:
    return Passage(path=path, anchor=path, title=title, file=file, line=line, end_line=line, text="")


def searched(query: str) -> list[Found]:
    """Notes named like the query, then the passages that search finds."""
    passages = search(query, OWNER, top_k=MOST_RESULTS, fresh=False, typing=True).results if query.strip() else []
    best = {passage.path for passage in passages[:3]}
    named = [note for note in find_notes(query, limit=3 if passages else MOST_RESULTS) if note.path not in best]
    found = [
        Found(
            _whole_note(note.path, note.title, note.file),
            Text(one_line(note.title)),
            Text(f"  {one_line(note.path)}", MUTED),
        )
        for note in named
    ]
    words = terms(query)
    for passage in passages:
        head = Text.assemble(one_line(passage.title), (f"  {one_line(passage.anchor.rpartition('/')[2])}", ACCENT))
        found.append(Found(passage, head, Text("  ").append(_excerpt(passage.text, words))))
    return found


def _excerpt(text: str, words: list[str]) -> Text:
    """The line with most of the words, from just before the first of them."""
    lines = [line for line in text.split("\n") if line.strip()] or [""]
    best = max(lines, key=lambda line: (not line.startswith("#"), sum(word in fold(line) for word in words)))
    first = min((at for word in words if (at := best.lower().find(word)) >= 0), default=0)
    start = best.rfind(" ", 0, max(first - LEAD_IN, 0)) + 1
    excerpt = Text("…" * bool(start) + one_line(best[start:]), MUTED)
    if words:
        excerpt.highlight_words(words, "not dim yellow", case_sensitive=False)
    return excerpt


def loops(query: str) -> list[Found]:
    found = []
    for loop in open_loops(OWNER).open_loops:
        if _has_words(query, loop.text, loop.path):
            reasons = " · ".join(filter(None, ["stale" * loop.stale, *loop.reasons]))
            pressing = not loop.stale and ("overdue" in reasons or "due today" in reasons)
            under = Text.assemble(
                "  ", (reasons and f"{reasons}  ", BAD if pressing else WARN), (one_line(loop.place), MUTED)
            )
            head = Text(
                f"{'◐' if loop.status == 'in_progress' else '☐'} {one_line(loop.text)}", MUTED if loop.stale else ""
            )
            found.append(Found(_whole_note(loop.path, loop.title, loop.file, loop.line), head, under, loop))
    return found


def decided(query: str) -> list[Found]:
    return [
        Found(
            _whole_note(item.path, item.title, item.file, item.line),
            Text(one_line(item.title), "" if item.current else MUTED),
            Text.assemble(
                (f"  {visible(item.status)}", GOOD if item.current else WARN),
                (f"  {item.date or 'undated'}  {one_line(item.path)}", MUTED),
            ),
        )
        for item in decisions(OWNER).decisions
        if _has_words(query, item.title, item.path, item.status)
    ]


def _has_words(query: str, *texts: str) -> bool:
    text = fold(" ".join(texts))
    return all(word in text for word in fold(query).split())


@dataclass(frozen=True)
class Listing:
    name: str
    noun: str
    find: Callable[[str], Sequence[Found]]
    prompt: str
    if_empty: str


LISTINGS = [
    Listing("Search", "result", searched, "Search your notes…", "No notes yet. {key} adds a folder of them."),
    Listing("Open loops", "open loop", loops, "Narrow the list…", "No open loops. Write one in a note: - [ ] call Ana"),
    Listing(
        "Decisions", "decision", decided, "Narrow the list…", "No decisions. Start a line of a note with “Decision:”."
    ),
]


class NotesPane(Pane):
    SCOPE = "Notes"

    def __init__(self) -> None:
        super().__init__()
        self.field, self.results, self.source = Field(select_on_focus=False), Choices(), SourceView()
        self._lists = Bar("lists")
        self._edits = LoopEdits(self.brain, self._refill)
        self._listing = 0
        self._stale = self._filling = False

    def compose(self) -> ComposeResult:
        with Container(id="notes-body"):
            with Vertical(id="finder", classes="box"):
                yield self._lists
                yield self.field
                yield self.results
            yield self.source

    def enter(self) -> None:
        self.screen.set_focus(self.field)
        self.action_show_list(self._listing)

    def notes_changed(self) -> None:
        if self.display:
            self._refill()

    def hints(self) -> Text:
        off = () if LISTINGS[self._listing].find is loops else ("complete_loop", "move_loop")
        return hints(self.brain.keymap, self.SCOPE, off)

    def action_list(self, by: int) -> None:
        self.field.clear()
        self.action_show_list((self._listing + by) % len(LISTINGS))

    def action_show_list(self, index: int) -> None:
        if index != self._listing:
            self.results.index = 0
        self._listing = index
        self._lists.update([tabs([(each.name, f"notes.show_list({n})") for n, each in enumerate(LISTINGS)], index)])
        self.field.placeholder = LISTINGS[index].prompt
        self._refill()
        self.brain.window.show_bars()

    def on_input_changed(self) -> None:
        self.results.index = 0
        self._refill(TYPING_PAUSE_S)

    def _refill(self, pause: float = 0) -> None:
        # A thread cannot be cancelled, so one search runs at a time and the next takes the latest query.
        self._stale = True
        if not self._filling:
            self._filling = True
            self.brain.attempt(self._fill(pause))

    async def _fill(self, pause: float) -> None:
        try:
            await asyncio.sleep(pause)
            while self._stale:
                self._stale = False
                listing, query = LISTINGS[self._listing], self.field.value
                found = await asyncio.to_thread(listing.find, query)
                if_empty = listing.if_empty.format(key=self.brain.keymap.label("add_folder"))
                self.results.fill(found, "Nothing matches. Try fewer words." if query else if_empty, self.results.index)
                recent = listing.find is searched and not query
                self.query_one("#finder").border_subtitle = (
                    "changed lately" if recent else counted(len(found), listing.noun)
                )
        finally:
            self._filling = False

    def on_choices_moved(self) -> None:
        if isinstance(item := self.results.current, Found):
            self.source.load(item.passage, f"{self.brain.keymap.label('edit_note')} edit")
        else:
            self.source.clear("The note under the cursor shows here.")

    def action_move(self, by: int) -> None:
        if self.results.blocks:
            self.results.choose(self.results.index + by)

    def action_page(self, by: int) -> None:
        self.source.page(by)

    def _loop(self) -> Loop:
        if not (isinstance(item := self.results.current, Found) and item.loop):
            raise SkipAction
        return item.loop

    async def action_complete_loop(self) -> None:
        await self._edits.change(self._loop())

    def action_move_loop(self) -> None:
        self._edits.ask_for_day(self._loop())

    async def action_undo_loop(self) -> None:
        await self._edits.take_back()

    def action_edit_note(self) -> None:
        self.source.open_outside()
        self._refill()

    def action_obsidian_note(self) -> None:
        self.source.open_outside(in_obsidian=True)

    async def action_ask_note(self) -> None:
        if passage := self.source.passage:
            await self.brain.window.action_pane("chat")
            self.brain.window.chat_pane.composer.insert(visible(mention(passage.path)) + " ")

"""The Notes pane: search as you type, open loops and decisions, each with its note beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from rich.text import Text
from textual.actions import SkipAction

from sbtui.core.evidence import OWNER, Passage
from sbtui.core.text import visible
from sbtui.notes.decisions import decisions
from sbtui.notes.listing import find_notes
from sbtui.notes.loops import Loop, ranked_loops
from sbtui.notes.refresh import last_known, refresh
from sbtui.notes.search import search
from sbtui.notes.terms import fold, terms
from sbtui.tui.chat.composer import mention
from sbtui.tui.drawing.rows import ACCENT, BAD, GOOD, MUTED, WARN, one_line
from sbtui.tui.panes.list_pane import Listed, Listing, ListPane, has_words
from sbtui.tui.panes.loop_edits import LoopEdits

MOST_RESULTS, MOST_LOOPS = 40, 200
FIRST_FEW = 3
LEAD_IN = 12


@dataclass(frozen=True)
class Place:
    passage: Passage
    loop: Loop | None = None


def _row(passage: Passage, head: Text, under: Text, loop: Loop | None = None) -> Listed:
    """A result in two lines: what it says, and where."""
    return Listed(f"{passage.anchor} {head.plain} {passage.line}", Place(passage, loop), head, under)


def _whole_note(path: str, title: str, file: str, line: int = 0) -> Passage:
    return Passage(path=path, anchor=path, title=title, file=file, line=line, end_line=line, text="")


def searched(query: str) -> list[Listed]:
    """The passages that search finds, behind the notes named like the query if it put none of them first."""
    passages = search(query, OWNER, top_k=MOST_RESULTS, fresh=False, typing=True).results if query.strip() else []
    named = find_notes(query, limit=FIRST_FEW if passages else MOST_RESULTS)
    if {note.path for note in named} & {passage.path for passage in passages[:FIRST_FEW]}:
        named = []
    found = [
        _row(
            _whole_note(note.path, note.title, note.file),
            Text(one_line(note.title)),
            Text(f"  {one_line(note.path)}", MUTED),
        )
        for note in named
    ]
    words = terms(query)
    for passage in passages:
        section, folder = passage.anchor.removeprefix(passage.path), passage.path.rpartition("/")[0]
        head = Text.assemble(
            one_line(passage.title), (section and f" {one_line(section)}", ACCENT), (f"  {one_line(folder)}", MUTED)
        )
        found.append(_row(passage, head, Text("  ").append(_excerpt(passage.text, words))))
    return found


def _excerpt(text: str, words: list[str]) -> Text:
    """The line with most of the words, from just before the first of them."""
    lines = [line for line in text.split("\n") if any(map(str.isalnum, line))] or [""]
    best = max(lines, key=lambda line: (not line.startswith("#"), sum(word in fold(line) for word in words)))
    first = min((at for word in words if (at := best.lower().find(word)) >= 0), default=0)
    start = best.rfind(" ", 0, max(first - LEAD_IN, 0)) + 1
    excerpt = Text("…" * bool(start) + one_line(best[start:]), MUTED)
    if words:
        excerpt.highlight_words(words, "not dim yellow", case_sensitive=False)
    return excerpt


def _loop_row(loop: Loop) -> Listed:
    reasons = " · ".join(["stale", *loop.reasons] if loop.stale else loop.reasons)
    pressing = not loop.stale and ("overdue" in reasons or "due today" in reasons)
    under = Text.assemble("  ", (reasons and f"{reasons}  ", BAD if pressing else WARN), (one_line(loop.place), MUTED))
    box = "◐" if loop.status == "in_progress" else "☐"
    head = Text(f"{box} {one_line(loop.text)}", MUTED if loop.stale else "")
    return _row(_whole_note(loop.path, loop.title, loop.file, loop.line), head, under, loop)


def decided(query: str) -> list[Listed]:
    return [
        _row(
            _whole_note(item.path, item.title, item.file, item.line),
            Text(one_line(item.title), "" if item.current else MUTED),
            Text.assemble(
                (f"  {visible(item.status)}", GOOD if item.current else WARN),
                (f"  {item.date or 'undated'}  {one_line(item.path)}", MUTED),
            ),
        )
        for item in decisions(OWNER, fresh=False).decisions
        if has_words(query, item.title, item.path, item.status)
    ]


def _passage(place: Place) -> Passage:
    return place.passage


class NotesPane(ListPane):
    SCOPE = "Notes"

    def __init__(self) -> None:
        keys, narrow = ["edit_note", "ask_note"], "Narrow the list…"
        no_notes = f"No notes yet. {self.brain.keymap.label('add_folder')} adds a folder of them."
        no_loops = "No open loops. Write one in a note: - [ ] call Ana"
        no_decisions = "No decisions. Start a line of a note with “Decision:”."
        self._edited = False
        """Whether a note was changed from here, which the watcher may not have seen yet."""
        loop_keys = [*keys, "complete_loop", "move_loop"]
        super().__init__(
            Listing("Search", "result", searched, _passage, no_notes, keys, "Search your notes…"),
            Listing("Open loops", "open loop", self._open_loops, _passage, no_loops, loop_keys, narrow),
            Listing("Decisions", "decision", decided, _passage, no_decisions, keys, narrow),
        )
        self._edits = LoopEdits(self.brain, self._note_edited)

    def _open_loops(self, query: str) -> list[Listed]:
        edited, self._edited = self._edited, False
        ranked = ranked_loops(refresh() if edited else last_known(), words=query)
        return [_loop_row(loop) for loop in islice(ranked, MOST_LOOPS)]

    def _note_edited(self, restored: Loop | None = None) -> None:
        if restored:
            self.sought = _loop_row(restored).key
        self._edited = True
        self.refill()

    def notes_changed(self) -> None:
        if self.display:
            self.refill()

    def store_changed(self) -> None:
        """These lists come from the index."""

    def tally(self, found: Sequence[Listed], query: str) -> str:
        if self.listing.find is searched and not query:
            return "changed lately"
        if self.listing.find == self._open_loops and len(found) == MOST_LOOPS:
            return f"the {MOST_LOOPS} most urgent · type to find others"
        return super().tally(found, query)

    def _loop(self) -> Loop:
        if not (loop := self.chosen(Place).loop):
            raise SkipAction
        return loop

    async def action_complete_loop(self) -> None:
        await self._edits.change(self._loop())

    def action_move_loop(self) -> None:
        self._edits.ask_for_day(self._loop())

    async def action_undo_loop(self) -> None:
        await self._edits.take_back()

    def action_edit_note(self) -> None:
        self.detail.open_outside()
        self._note_edited()

    def action_obsidian_note(self) -> None:
        self.detail.open_outside(in_obsidian=True)

    async def action_ask_note(self) -> None:
        if passage := self.detail.passage:
            await self.brain.window.action_pane("chat")
            self.brain.window.chat_pane.composer.insert(visible(mention(passage.path)) + " ")

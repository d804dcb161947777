"""A note with one passage highlighted, and the ways to open it outside."""

import asyncio
import subprocess
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from rich.segment import Segment
from rich.text import Text
from textual.app import SuspendNotSupported

from sbtui.core.errors import SbError
from sbtui.core.evidence import Passage
from sbtui.core.text import visible
from sbtui.tui import outside
from sbtui.tui.actions import Part
from sbtui.tui.drawing.rows import ACCENT, FAINT, MARK, STRONG, WARN, Row, filled, one_line, prefixed, wrap
from sbtui.tui.widgets.blockview import LEAD_IN, Block, BlockView, Empty, View

LINES_A_BLOCK = 40
LONGEST_LINE = 20_000


class Lines(Block):
    """A stretch of a note, numbered from `first`."""

    def __init__(self, lines: list[str], first: int, digits: int, marked: bool) -> None:
        self.lines, self.first, self.digits, self.marked = lines, first, digits, marked
        self.height = len(lines)

    def draw(self, width: int) -> list[Row]:
        bar, style = ("▌", ACCENT) if self.marked else (" ", FAINT)
        rows: list[Row] = []
        for number, line in enumerate(self.lines, self.first):
            line = visible(line[:LONGEST_LINE] + "…" * (len(line) > LONGEST_LINE))
            text = Text(line, STRONG if line.startswith("#") and line.lstrip("#").startswith(" ") else "")
            gutter = Segment(f"{bar}{number:>{self.digits}} ", style), Segment(bar.ljust(self.digits + 2), style)
            rows += prefixed(wrap(text, width - self.digits - 2), *gutter)
        return filled(rows, width, MARK) if self.marked else rows


def locate(passage: Passage, lines: list[str]) -> tuple[int, int] | None:
    """The lines that hold the passage now, counted from 0; the note may have been edited since it was cited."""
    start, end = max(passage.line - 1, 0), max(passage.end_line, passage.line)
    if not (wanted := passage.text.strip()):
        return min(start, len(lines)), end
    if wanted in "\n".join(lines[start:end]) and start < len(lines):
        return start, end
    whole = "\n".join(lines)
    if (offset := whole.find(wanted)) < 0:
        return None
    start = whole.count("\n", 0, offset)
    return start, start + wanted.count("\n") + 1


def note_blocks(passage: Passage) -> tuple[list[Block], int, int]:
    """The blocks of the passage's note, which of them it starts at, and on what line."""
    from sbtui.notes.readers import read_text

    def as_cited(why: str) -> tuple[list[Block], int, int]:
        notice = [View(Text(visible(why) + "\n", WARN), margin=1)] if why else []
        return [*notice, View(Text(visible(passage.text)), margin=1)], 0, passage.line

    if not passage.file:
        return as_cited("")
    try:
        lines = read_text(Path(passage.file)).removesuffix("\n").split("\n")
    except SbError as error:
        return as_cited(f"The note is not shown: {error} This is the passage as it was.")
    if not (found := locate(passage, lines)):
        return as_cited("The note has changed since. This is the passage as it was.")
    start, end = found
    edges = sorted({*range(0, len(lines), LINES_A_BLOCK), start, min(end, len(lines)), len(lines)})
    digits = len(str(len(lines)))
    blocks = [Lines(lines[a:b], a + 1, digits, start <= a < end) for a, b in pairwise(edges)]
    return list(blocks), edges.index(start), start + 1


class SourceView(Part, BlockView, can_focus=False):
    passage: Passage | None = None
    _line = 1
    _marked = 0  # the block at which the passage starts

    def clear(self, hint: str, title: str = "Source") -> None:
        self.put(title, [Empty(hint)])

    def put(self, title: str, blocks: Sequence[Block], in_place: bool = False) -> None:
        """Shows something other than a note."""
        self.passage, self.border_title, self.border_subtitle = None, Text(one_line(title)), None
        self.show(blocks, self._place if in_place else (0, 0))

    def load(self, passage: Passage) -> None:
        self.passage, self._line = passage, passage.line
        self.brain.attempt(self._load(passage))

    async def _load(self, passage: Passage) -> None:
        blocks, first, line = await asyncio.to_thread(note_blocks, passage)
        if passage is not self.passage:
            return
        self._line, self._marked = line, first
        number = f"[{passage.n}] " if passage.n else ""
        self.border_title = Text(one_line(number + (passage.path.rpartition("/")[2] or passage.title)))
        self.show(blocks, self._passage_place())

    def _passage_place(self) -> tuple[int, int]:
        return self._marked, -LEAD_IN if self.size.height > 8 else 0

    def on_resize(self) -> None:
        # Lines wrap anew and the view may be shorter, so the passage would slip out of sight.
        if self.passage:
            self._place = self._passage_place()

    def open_outside(self, in_obsidian: bool = False) -> None:
        from sbtui.notes.readers import EXTRACTED

        passage = self.passage
        if not passage or not passage.file:
            if passage and passage.path.startswith(("http://", "https://")):
                outside.launch(passage.path)
            return
        file = Path(passage.file)
        if not file.exists():
            raise SbError(f"{passage.path} has been moved or deleted. Search for it in the Notes pane.")
        if in_obsidian:
            outside.launch(outside.obsidian_address(file))
        elif file.suffix.lower() in EXTRACTED:
            outside.launch(str(file))
        else:
            self._edit(outside.editor_command(file, max(self._line, 1)))
            self.load(passage)

    def _edit(self, command: list[str]) -> None:
        try:
            with self.app.suspend():
                subprocess.run(command, check=False)
        except SuspendNotSupported:
            raise SbError("An editor needs a real terminal. Open the note yourself.") from None

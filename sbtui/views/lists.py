"""Open loops, decisions and backlinks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.text import Span, Text

from sbtui.core.text import counted, shorten, visible
from sbtui.notes.urgency import OPEN

if TYPE_CHECKING:
    from sbtui.notes.backlinks import Backlinks
    from sbtui.notes.decisions import Decision, Decisions
    from sbtui.notes.loops import Loop, Loops

Piece = tuple[str, str]
"""Text and its style."""


def loops(result: Loops) -> Text:
    if not result.open_loops:
        return Text("No open loops.")
    closed = sum(task.status not in OPEN for task in result.open_loops)
    stale = sum(task.stale for task in result.open_loops)
    total = counted(result.count - closed, "open loop")
    total += f" ({stale:,} stale)" * bool(stale) + f", {closed:,} closed" * bool(closed)
    pieces = [piece for task in result.open_loops for piece in _loop_pieces(task, "\n")]
    return _joined([*pieces, (f"\n{total}", "dim")])


def loop(task: Loop) -> Text:
    return _joined(list(_loop_pieces(task, "")))


def _loop_pieces(task: Loop, end: str) -> Iterator[Piece]:
    closed = task.status not in OPEN
    quiet = closed or task.stale
    yield f"[{task.place}]", "dim cyan" if quiet else "cyan"
    yield f" {task.text}", "dim" if quiet else ""
    if quiet:
        yield " · " + " · ".join([task.status if closed else "stale", *task.reasons]), "dim"
    else:
        for reason in task.reasons:
            yield " · ", "dim"
            yield reason, "red" if reason.startswith(("overdue", "due today")) else "dim"
    yield end, ""


def _joined(pieces: list[Piece]) -> Text:
    """As `Text.assemble`, which takes nearly twice as long over thousands of tasks."""
    texts, spans, start = [], [], 0
    for text, style in pieces:
        shown = text if text.isprintable() else visible(text)
        texts.append(shown)
        if style:
            spans.append(Span(start, start + len(shown), style))
        start += len(shown)
    return Text("".join(texts), spans=spans)


def decisions(result: Decisions) -> Text:
    if not result.decisions:
        return Text("No decisions. Keep them in a decisions folder, or start a line with “Decision:”.")
    width = max(len(item.status) for item in result.decisions)
    current = sum(item.current for item in result.decisions)
    total = f"{counted(result.count, 'decision')}, {current:,} current"
    return _listing([decision(item, width) for item in result.decisions], total)


def decision(item: Decision, status_width: int = 0) -> Text:
    lead = f"{item.date or 'undated'!s:<10}  "
    under = "\n" + " " * (len(lead) + max(status_width, len(item.status)) + 2)
    line = Text.assemble(
        (lead, "dim"),
        (f"{item.status:<{status_width}}  ", "green" if item.current else "yellow"),
        (visible(item.title), "" if item.current else "dim"),
        (f"{under}{visible(item.path)}:{item.line}", "cyan"),
    )
    for note in item.superseded_by:
        line.append(f"{under}superseded by {visible(note.title)}", "dim")
    return line


def backlinks(result: Backlinks) -> Text:
    path = visible(result.note.path)
    if not result.backlinks:
        return Text(f"No note links to {path}.")
    lines = [
        Text.assemble((f"[{visible(link.path)}:{link.line}]", "cyan"), " ", visible(shorten(link.text, 400)))
        for link in result.backlinks
    ]
    notes = len({link.path for link in result.backlinks})
    return _listing(lines, f"{counted(result.count, 'link')} to {path} from {counted(notes, 'note')}")


def _listing(lines: list[Text], total: str) -> Text:
    return Text("\n").join([*lines, Text(), Text(total, "dim")])

"""Open loops, decisions and backlinks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from sbtui.core.text import counted, shorten, visible
from sbtui.notes.urgency import OPEN
from sbtui.views.lines import Line, Lines, as_rich_text

if TYPE_CHECKING:
    from sbtui.notes.backlinks import Backlinks
    from sbtui.notes.decisions import Decision, Decisions
    from sbtui.notes.loops import Loop, Loops


def loops(result: Loops) -> Lines:
    if not result.open_loops:
        return Lines([(("No open loops.", ""),)])
    closed = sum(task.status not in OPEN for task in result.open_loops)
    stale = sum(task.stale for task in result.open_loops)
    total = counted(result.count - closed, "open loop")
    total += f" ({stale:,} stale)" * bool(stale) + f", {closed:,} closed" * bool(closed)
    return Lines([*map(_loop_line, result.open_loops), (), ((total, "dim"),)])


def loop(task: Loop) -> Text:
    return as_rich_text(_loop_line(task))


def _loop_line(task: Loop) -> Line:
    closed = task.status not in OPEN
    if closed or task.stale:
        said = " · ".join([task.text, task.status if closed else "stale", *task.reasons])
        return (f"[{task.place}]", "dim cyan"), (f" {said}", "dim")
    line: Line = (f"[{task.place}]", "cyan"), (f" {task.text}", "")
    for reason in task.reasons:
        line += (" · ", "dim"), (reason, "red" if reason.startswith(("overdue", "due today")) else "dim")
    return line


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

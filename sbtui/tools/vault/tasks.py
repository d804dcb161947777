"""Completing and rescheduling tasks: `complete_task` for a model, and the same operations for the user."""

import os
import re
from collections.abc import Callable
from datetime import date
from pathlib import Path

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.model import Strict
from sbtui.core.text import shorten
from sbtui.notes import readers
from sbtui.notes.readers.parsed import ParsedTask
from sbtui.notes.vaults import Vaults, obsidian_settings
from sbtui.store.sessions import Session
from sbtui.tools.base import Prepared, Tool, ToolContext
from sbtui.tools.files.editing import rewrite
from sbtui.tools.files.text import TextFile
from sbtui.tools.files.undo import Changes, by_user
from sbtui.tools.files.writing import Change, on_disk
from sbtui.tools.paths import locate, name_of

TASKS_PLUGIN = "plugins/obsidian-tasks-plugin"
LABEL_WIDTH = 60


class CompleteTask(Strict):
    path: str
    text: str = Field("", description="The task's words, or enough of them to tell it from the others")
    line: int | None = Field(None, ge=1)


def complete(file: Path, line: int, text: str, session: Session | None = None) -> Changes:
    """`text` is the task as it was listed. It finds the task again if the lines have moved."""
    label = f"Completed “{shorten(text, LABEL_WIDTH)}”"
    return _changed(file, session, label, lambda note: _completed(file, note, line, text))


def reschedule(file: Path, line: int, text: str, day: date, session: Session | None = None) -> Changes:
    from sbtui.tools.vault.task_lines import rescheduled

    def change(note: str) -> str:
        index = _find(file, note, line, text).line - 1
        return "\n".join(rescheduled(note.split("\n"), index, day, org=file.suffix.lower() == ".org"))

    return _changed(file, session, f"Moved “{shorten(text, LABEL_WIDTH)}” to {day}", change)


def _changed(file: Path, session: Session | None, label: str, change: Callable[[str], str]) -> Changes:
    real = Path(os.path.realpath(file))
    if (before := on_disk(real)) is None:
        raise SbError(f"{name_of(real)} is no longer there.")
    note = TextFile(before, name_of(real))
    return by_user(label, [Change(real, before, note.holding(change(note.text)))], session)


def _completed(file: Path, note: str, line: int | None, text: str) -> str:
    from sbtui.tools.vault.task_lines import completed

    index = _find(file, note, line, text).line - 1
    vault = next((folder for folder in file.parents if (folder / ".obsidian" / TASKS_PLUGIN).is_dir()), None)
    dates_tasks = bool(vault and obsidian_settings(vault, f"{TASKS_PLUGIN}/data.json").get("setDoneDate", True))
    return "\n".join(completed(note.split("\n"), index, date.today(), dates_tasks))


def _find(file: Path, note: str, line: int | None, text: str) -> ParsedTask:
    name = name_of(file)
    if file.suffix.lower() in readers.EXTRACTED:
        raise SbError(f"The tasks in {name} can be changed only in its own app.")
    tasks = readers.parse_note(file, data=note.encode()).tasks
    task_filter, lines = Vaults().of(str(file)).task_filter, note.split("\n")

    def words(written: str) -> str:
        return " ".join(written.replace(task_filter, "").casefold().split())

    named = [task for task in tasks if words(text) in words(task.text) or words(text) in words(lines[task.line - 1])]
    # A repeating task has closed namesakes, and a short one may be part of a longer one.
    waiting = [task for task in named if task.status in ("open", "in_progress")]
    exact = [task for task in waiting if words(task.text) == words(text)]
    at_line = [task for task in named if task.line == line]
    if at_line and (at_line[0] in exact or not exact or at_line[0] not in waiting):
        found = at_line
    else:
        found = (exact or waiting or named[:1]) if text.strip() else []
    if not found:
        where = f"“{shorten(text, LABEL_WIDTH)}”" if text.strip() else f"at line {line}"
        raise SbError(f"There is no task {where} in {name}. List the tasks again.")
    if len(found) > 1:
        numbers = ", ".join(str(task.line) for task in found[:10])
        raise SbError(f"Several tasks in {name} match, at lines {numbers}. Say which line.")
    if found[0] not in waiting:
        raise SbError(f"That task is already {found[0].status}.")
    return found[0]


def _prepare(given: CompleteTask, context: ToolContext) -> Prepared:
    # Lists of tasks give their place as `path:line`.
    listed = re.fullmatch(r"(.+):(\d{1,9})", given.path)
    path, line = (listed[1], given.line or int(listed[2])) if listed else (given.path, given.line)
    if not line and not given.text.strip():
        raise SbError("Say which task: give its text, its line, or both.")
    place = locate(path, context)
    return rewrite(
        f"Complete a task in {place.name}",
        f"Completed a task in {place.name}",
        place,
        context,
        lambda note: _completed(place.file, note, line, given.text),
        adds_words=False,
    )


complete_task = Tool(
    "complete_task", "Mark a task as done. One that repeats gets its next date.", CompleteTask, _prepare, "edits"
)

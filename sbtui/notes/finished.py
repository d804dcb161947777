"""The tasks that were ticked off, and when."""

from datetime import date

from sbtui.core.evidence import Filters, Scope
from sbtui.core.model import Record
from sbtui.notes.loops import Loop, open_loops
from sbtui.store.knowledge import knowledge, self_repairing


class FinishedTask(Loop):
    finished: date | None
    """The day written on the task, or else the date of its note, as in a journal."""


class Finished(Record):
    tasks: list[FinishedTask]
    withheld: int
    notices: list[str]


@self_repairing
def finished_tasks(scope: Scope, filters: Filters | None, since: date | None, until: date | None) -> Finished:
    """Latest first. A period leaves out those with no day."""
    found = open_loops(scope, filters, include_closed=True)
    rows = knowledge.rows(
        "SELECT path, line, coalesce(finished, iif(dated, date, NULL))"
        " FROM tasks JOIN notes ON id = note_id WHERE status = 'done'"
    )
    days = {(path, line): day and date.fromisoformat(day) for path, line, day in rows}
    if since or until:
        days = {place: day for place, day in days.items() if day and (since or day) <= day <= (until or day)}
    done = [
        FinishedTask(**dict(task), finished=days[task.path, task.line])
        for task in found.open_loops
        if (task.path, task.line) in days
    ]
    done.sort(key=lambda task: task.finished or date.min, reverse=True)
    return Finished(tasks=done, withheld=found.withheld, notices=found.notices)

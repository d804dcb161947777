"""Open loops: the tasks in the notes, most urgent first."""

import re
from datetime import date

from sbtui.core.config import load_settings
from sbtui.core.evidence import Filters, Scope
from sbtui.core.model import Record
from sbtui.core.text import counted
from sbtui.notes.membership import apart
from sbtui.notes.privacy import withheld_from
from sbtui.notes.readers import anchor
from sbtui.notes.readers.parsed import ParsedTask, Priority, TaskStatus
from sbtui.notes.refresh import last_known, refresh
from sbtui.notes.selection import condition
from sbtui.notes.sources import list_sources
from sbtui.notes.vaults import Vault, Vaults
from sbtui.policy.patterns import Patterns
from sbtui.store.knowledge import knowledge, self_repairing

STALE_OVERDUE_DAYS = 60
STALE_UNTOUCHED_DAYS = 90
_OPEN = ("open", "in_progress")
_PRIORITY_URGENCY = {"highest": 9.0, "high": 6.0, "medium": 3.9, "none": 1.95, "low": 0.0, "lowest": -1.8}


class Loop(Record):
    path: str
    line: int
    text: str
    status: TaskStatus
    due: date | None
    priority: Priority
    urgency: float
    stale: bool
    scheduled: date | None
    start: date | None
    reasons: list[str]
    """Why it ranks where it does, such as `overdue 3 days`."""
    anchor: str
    title: str
    """The note's."""
    file: str
    place: str
    """`path:line`, without the source's name if there is only one source."""

    def as_text(self) -> str:
        return f"[{self.place}] {self.text}"


class Loops(Record):
    count: int
    open_loops: list[Loop]
    withheld: int = 0
    """Private notes with tasks that were left out. For the user, never for a model."""
    notices: list[str] = []


@self_repairing
def open_loops(
    scope: Scope,
    filters: Filters | None = None,
    *,
    include_closed: bool = False,
    due: date | None = None,
    today: date | None = None,
    fresh: bool = True,
) -> Loops:
    """Live tasks by urgency, then stale ones, then closed ones. `due` keeps those due on or before that day.

    `fresh=False` is for a caller that has just looked at the files.
    """
    today = today or date.today()
    freshness = refresh() if fresh else last_known()
    filters, project = apart(filters, freshness)
    where, parameters = condition(filters, freshness)
    rows = knowledge.rows(
        "SELECT notes.path, notes.file, notes.title, notes.mtime,"
        " line, fragment, text, status, priority, checkbox, due, scheduled, start"
        f" FROM tasks JOIN notes ON notes.id = note_id WHERE ({where})"
        " AND (? OR status IN ('open', 'in_progress')) AND (? IS NULL OR due <= ?)"
        " ORDER BY notes.date DESC, notes.path, line",
        *parameters,
        include_closed,
        *[due and due.isoformat()] * 2,
    )
    sources, vaults = list_sources(), Vaults()
    excluded = _excluded({row[0]: row[1] for row in rows}, vaults)
    loops = []
    for path, file, title, mtime, line, fragment, text, status, priority, checkbox, *days in rows:
        if path in excluded or (checkbox and not (text := _filtered(text, vaults.of(file)))):
            continue
        task = ParsedTask(line, fragment, text, status, priority)
        task.due, task.scheduled, task.start = (day and date.fromisoformat(day) for day in days)
        staleness = _staleness(task, today, (today - date.fromtimestamp(mtime)).days) if status in _OPEN else ""
        loops.append(
            Loop(
                path=path,
                line=line,
                text=text,
                status=status,
                due=task.due,
                priority=priority,
                urgency=urgency(task, today),
                stale=bool(staleness),
                scheduled=task.scheduled,
                start=task.start,
                reasons=list(dict.fromkeys(filter(None, [*_reasons(task, today), staleness]))),
                anchor=anchor(path, fragment),
                title=title,
                file=file,
                place=f"{path.partition('/')[2] if len(sources) == 1 else path}:{line}",
            )
        )
    if project:
        loops = [loop for loop in loops if project.of_item(loop, loop.text)]
    withheld = withheld_from(scope, {loop.file for loop in loops})
    loops = sorted((loop for loop in loops if loop.file not in withheld), key=_rank)
    return Loops(count=len(loops), open_loops=loops, withheld=len(withheld), notices=freshness.notices)


def urgency(task: ParsedTask, today: date) -> float:
    """The score of Obsidian's Tasks plugin, so that both put tasks in the same order."""
    score = _PRIORITY_URGENCY[task.priority]
    if task.due:
        overdue = max(-14, min(7, (today - task.due).days))
        score += 12 * (0.2 + 0.8 * (overdue + 14) / 21)
    if task.scheduled and task.scheduled <= today:
        score += 5
    if task.start and task.start > today:
        score -= 3
    return round(score, 2)


def _rank(loop: Loop) -> tuple[bool, bool, float, bool, date]:
    return loop.status not in _OPEN, loop.stale, -loop.urgency, loop.status != "in_progress", loop.due or date.max


def _excluded(files: dict[str, str], vaults: Vaults) -> set[str]:
    """Of these notes' paths, the templates and those that `loops.exclude` names."""
    excluded = {path for path, file in files.items() if vaults.of(file).is_template(path, file)}
    if lines := load_settings().loops.exclude:
        patterns = {name: Patterns(lines, name) for name in {path.partition("/")[0] for path in files}}
        parts = (path.partition("/") for path in files)
        excluded |= {f"{name}/{inside}" for name, _, inside in parts if patterns[name].match(inside)}
    return excluded


def _filtered(text: str, vault: Vault) -> str:
    """A checkbox's text as the Tasks plugin shows it; empty if its global filter says that it is no task."""
    if vault.task_filter not in text:
        return ""
    if vault.task_filter and vault.hide_task_filter:
        return re.sub(rf"(?<!\S){re.escape(vault.task_filter)}(?: |$)", "", text).strip()
    return text


def _staleness(task: ParsedTask, today: date, untouched_days: int) -> str:
    """Why the task looks dead; empty if it does not."""
    if task.due:
        return _due(task.due, today) if (today - task.due).days > STALE_OVERDUE_DAYS else ""
    if task.scheduled:
        return f"scheduled {_when(task.scheduled, today)}" if (today - task.scheduled).days > STALE_OVERDUE_DAYS else ""
    idle_days = min(untouched_days, (today - task.start).days) if task.start else untouched_days
    return f"note untouched for {untouched_days:,} days" if idle_days >= STALE_UNTOUCHED_DAYS else ""


def _reasons(task: ParsedTask, today: date) -> list[str]:
    if task.status not in _OPEN:
        return []
    return [
        _due(task.due, today) if task.due else "",
        f"{task.priority} priority" if task.priority != "none" else "",
        "in progress" if task.status == "in_progress" else "",
        f"scheduled {_when(task.scheduled, today)}" if task.scheduled else "",
        f"starts {_when(task.start, today)}" if task.start and task.start > today else "",
    ]


def _due(day: date, today: date) -> str:
    return f"overdue {counted((today - day).days, 'day')}" if day < today else f"due {_when(day, today)}"


def _when(day: date, today: date) -> str:
    days = (day - today).days
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}
    return near.get(days) or (f"in {days:,} days" if days > 0 else f"{-days:,} days ago")

"""How pressing a task is, and why."""

from datetime import date
from typing import Literal, NamedTuple

from sbtui.core.text import counted

TaskStatus = Literal["open", "in_progress", "done", "cancelled"]
Priority = Literal["highest", "high", "medium", "none", "low", "lowest"]
OPEN = ("open", "in_progress")
STALE_OVERDUE_DAYS = 60
STALE_UNTOUCHED_DAYS = 90
_PRIORITY_URGENCY = {"highest": 9.0, "high": 6.0, "medium": 3.9, "none": 1.95, "low": 0.0, "lowest": -1.8}


class Timing(NamedTuple):
    """All that a task's place in the list depends on."""

    status: TaskStatus
    priority: Priority
    due: date | None
    scheduled: date | None
    start: date | None
    touched: date
    """When its note last changed."""


def urgency(task: Timing, today: date) -> float:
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


def is_stale(task: Timing, today: date) -> bool:
    if task.status not in OPEN:
        return False
    if day := task.due or task.scheduled:
        return (today - day).days > STALE_OVERDUE_DAYS
    return (today - max(task.touched, task.start or date.min)).days >= STALE_UNTOUCHED_DAYS


def reasons(task: Timing, today: date) -> list[str]:
    if task.status not in OPEN:
        return []
    found = []
    if task.due and task.due < today:
        found.append(f"overdue {counted((today - task.due).days, 'day')}")
    elif task.due:
        found.append(f"due {_when(task.due, today)}")
    if task.priority != "none":
        found.append(f"{task.priority} priority")
    if task.status == "in_progress":
        found.append("in progress")
    if task.scheduled:
        found.append(f"scheduled {_when(task.scheduled, today)}")
    if task.start and task.start > today:
        found.append(f"starts {_when(task.start, today)}")
    if not (task.due or task.scheduled) and is_stale(task, today):
        found.append(f"note untouched for {(today - task.touched).days:,} days")
    return found


def _when(day: date, today: date) -> str:
    days = (day - today).days
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}
    return near.get(days) or (f"in {days:,} days" if days > 0 else f"{-days:,} days ago")

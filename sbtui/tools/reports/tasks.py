"""How the reports that read tasks weigh and word them."""

from datetime import date

from sbtui.core.findings import Finding
from sbtui.notes.loops import Loop
from sbtui.tools.reports.notebook import task_evidence, task_key
from sbtui.tools.reports.wording import capital, days_since, listing, said, when

PRIORITY_RANK = {"highest": 12, "high": 8, "medium": 3, "none": 0, "low": -15, "lowest": -25}


def is_overdue(task: Loop) -> bool:
    """Late, and not so late that it looks dead."""
    return bool(task.due and task.due < date.today() and not task.stale)


def due_within(task: Loop, days: int) -> bool:
    return bool(task.due and -days <= days_since(task.due) <= 0)


def lasting_order(task: Loop) -> tuple[int, int, str, str]:
    """By priority, then the latest due first. Unlike urgency, it is the same tomorrow."""
    return -PRIORITY_RANK[task.priority], -(task.due or date.min).toordinal(), task.path, task.text


def task_finding(kind: str, task: Loop, title: str, rank: float, project_id: str = "", detail: str = "") -> Finding:
    return Finding(
        key=task_key(task),
        kind=kind,
        title=title,
        detail=detail or described(task),
        action=capital(said(task.text, 200)),
        rank=min(max(rank + PRIORITY_RANK[task.priority], 0), 99),
        project_id=project_id,
        evidence=[task_evidence(task)],
        facts={"due": str(task.due)} if task.due else {},
    )


def described(task: Loop) -> str:
    facts = [
        task.due and f"{'was' if task.due < date.today() else 'is'} due {when(task.due)} ({task.due})",
        task.priority != "none" and f"has {task.priority} priority",
        task.status == "in_progress" and "is in progress",
    ]
    told = listing(fact for fact in facts if isinstance(fact, str)) or "has no due date"
    return f"This task in “{task.title}” {told}."

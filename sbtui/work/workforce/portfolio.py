"""The portfolio's pages. They hold no checkbox and no labelled line, so that even a copy yields no task or finding."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from sbtui.core.findings import Finding, ReportScope
from sbtui.core.text import shorten
from sbtui.notes.decisions import Decision, decisions
from sbtui.notes.loops import Loop
from sbtui.notes.readers.prose import plain
from sbtui.store.knowledge import self_repairing
from sbtui.store.projects import Project
from sbtui.tools.reports.notebook import Notebook
from sbtui.tools.reports.portfolio import Standing, standings
from sbtui.tools.reports.statements import statements_of
from sbtui.tools.reports.tasks import is_overdue
from sbtui.tools.reports.wording import said
from sbtui.work.workforce.pages import PUBLIC, inline

FIRST = 10
MOST_ROWS = 200


@dataclass
class _Project:
    standing: Standing
    changed: date | None
    findings: list[Finding]
    decisions: list[Decision] = field(default_factory=list)

    @property
    def name(self) -> str:
        return inline(self.standing.project.name)

    @property
    def status(self) -> str:
        return self.standing.status or self.standing.project.status

    @property
    def labels(self) -> set[str]:
        files = [self.standing.project.origin, *(file for finding in self.findings for file in finding.labels)]
        files += [note.file for note in self.standing.notes] + [task.file for task in self.standing.tasks]
        return {*files, *(decision.file for decision in self.decisions)} - {""}

    @property
    def proposals(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.category == "proposal"]


@self_repairing
def pages(projects: list[Project], findings: list[Finding]) -> tuple[dict[str, str], dict[str, set[str]]]:
    """Each page by its path, and the notes behind each project's pages. `findings` are public, weightiest first."""
    notebook = Notebook(PUBLIC, ReportScope(projects=[project.id for project in projects]), with_tasks=True)
    found = defaultdict(list)
    for finding in findings:
        found[finding.project_id].append(finding)
    every = {
        one.project.id: _Project(one, max(map(notebook.touched, one.notes), default=None), found[one.project.id])
        for one in standings(notebook)
    }
    for decision in decisions(PUBLIC).decisions if every else ():
        for project_id in filter(every.__contains__, notebook.membership.of_item(decision, decision.title)):
            every[project_id].decisions.append(decision)
    texts = {"portfolio-dashboard.md": _dashboard(every, findings), "lessons-learned.md": _lessons(every, findings)}
    for project_id, project in every.items():
        for name, page in (("evergreen", _evergreen), ("task-registry", _registry), ("flow", _flow)):
            texts[f"projects/{project_id}/{name}.md"] = page(project)
    return texts, {project_id: project.labels for project_id, project in every.items()}


def _dashboard(every: dict[str, _Project], findings: list[Finding]) -> str:
    ranked = sorted(every.values(), key=lambda project: -max((one.rank for one in project.proposals), default=0))
    rows = [
        (
            one.standing.project.name,
            one.status,
            len(one.standing.tasks),
            sum(map(is_overdue, one.standing.tasks)),
            one.changed,
            len(one.proposals),
            f"projects/{one.standing.project.id}/",
        )
        for one in ranked
    ]
    columns = ("Project", "Status", "Open tasks", "Overdue", "Last changed", "Proposals", "Pages")
    first = [finding for finding in findings if finding.category == "proposal"][:FIRST]
    sections = {"Needs you first": _findings(first), "Projects": _table(columns, rows, most=len(rows))}
    return _page("Portfolio", sections, "There are no projects yet, and nothing needs you.")


def _lessons(every: dict[str, _Project], findings: list[Finding]) -> str:
    groups = defaultdict(list)
    for lesson in (finding for finding in findings if finding.category == "lesson"):
        project = every.get(lesson.project_id)
        groups[f"From {project.name}" if project else "From other notes"].append(lesson)
    sections = {name: _findings(lessons) for name, lessons in sorted(groups.items())}
    return _page("What the notes have taught", sections, "No note records a lesson yet.")


def _evergreen(project: _Project) -> str:
    """What stays true of it."""
    main = project.standing.main
    opening = next((one.text for one in statements_of(main.outline()) if not one.item), "") if main else ""
    about = project.standing.project.description or shorten(plain(opening), 500)
    owner = main.properties.get("owner", []) if main else []
    facts = [f"Status: {project.status}.", f"Owner: {', '.join(owner)}." if owner else ""]
    current = [(one.title, one.date, f"{one.path}:{one.line}") for one in project.decisions if one.current]
    sections = {
        "About": "\n\n".join(filter(None, [inline(about), inline(" ".join(facts))])),
        "In force": _table(("Decided", "On", "Where"), current),
        "To watch": _findings(one for one in project.findings if one.kind == "risk"),
        "To remember": _findings(one for one in project.findings if one.category == "lesson"),
        "Notes": _table(("Title", "Where"), [(note.title, note.path) for note in project.standing.notes]),
    }
    return _page(project.name, sections)


def _registry(project: _Project) -> str:
    """Every open task, most urgent first."""
    tasks = project.standing.tasks
    sections = {
        "Open": _tasks(task for task in tasks if not task.stale),
        "Look dead": _tasks(task for task in tasks if task.stale),
    }
    return _page(f"{project.name}: tasks", sections, "It has no open task.")


def _flow(project: _Project) -> str:
    """What is moving, what is stuck and what comes next."""
    live = [task for task in project.standing.tasks if not task.stale]
    undecided = [(one.title, f"{one.path}:{one.line}") for one in project.decisions if one.status == "proposed"]
    sections = {
        "Needs you": _findings(one for one in project.proposals if one.kind != "risk"),
        "In progress": _tasks(task for task in live if task.status == "in_progress"),
        "Next": _tasks([task for task in live if task.status != "in_progress"][:3]),
        "To decide": _table(("Proposed", "Where"), undecided),
        "Last change": f"Its notes last changed on {project.changed}." if project.changed else "",
    }
    return _page(f"{project.name}: flow", sections, "It has no notes yet.")


def _page(title: str, sections: dict[str, str], if_empty: str = "") -> str:
    parts = [f"## {heading}\n\n{text}" for heading, text in sections.items() if text]
    return "\n\n".join([f"# {title}", *(parts or [if_empty])]) + "\n"


def _findings(findings: Iterable[Finding]) -> str:
    return "\n".join(f"- {inline(one.title)} ({inline(one.evidence[0].place)})" for one in findings)


def _tasks(tasks: Iterable[Loop]) -> str:
    rows = [
        (said(task.text, 200), task.due, task.priority.replace("none", ""), f"{task.path}:{task.line}")
        for task in tasks
    ]
    return _table(("Task", "Due", "Priority", "Where"), rows)


def _table(columns: Sequence[str], rows: Sequence[Sequence[object]], most: int = MOST_ROWS) -> str:
    def line(cells: Sequence[object]) -> str:
        texts = (inline(shorten("" if cell is None else str(cell), 300)).replace("|", "\\|") for cell in cells)
        return f"| {' | '.join(texts)} |"

    more = [f"\n…and {len(rows) - most:,} more."] if len(rows) > most else []
    return "\n".join([line(columns), "|---" * len(columns) + "|", *map(line, rows[:most]), *more]) if rows else ""

"""How the projects stand: what is blocked, late, idle or at risk."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePosixPath

from sbtui.core.findings import Evidence, Finding
from sbtui.core.text import counted
from sbtui.notes.loops import Loop
from sbtui.store.projects import Project
from sbtui.tools.findings import Report
from sbtui.tools.reports.customers import Customers, customer_notes
from sbtui.tools.reports.lessons import lessons_in, notes_with_lessons
from sbtui.tools.reports.notebook import UPDATED, Note, Notebook, notes_report, task_evidence
from sbtui.tools.reports.statements import RISK
from sbtui.tools.reports.tasks import is_overdue, lasting_order, task_finding
from sbtui.tools.reports.wording import (
    capital,
    days_since,
    distinct,
    fold_up,
    key,
    record,
    said,
    span,
    split_off,
    together,
    when,
)

IDLE_DAYS = 30
ABANDONED_DAYS = 365
MOST_IN_A_PROJECT = 3
MOST_ELSEWHERE = 5
_TROUBLE = re.compile(r"blocked|stuck|at[ -]risk|off[ -]track|delayed|behind|red|阻塞")
_RESTING = re.compile(r"paused|on[ -]hold|someday|backlog|planned|idea|暂停")
_WHY_STUCK = re.compile(r"\b(?:blocked|stuck|waiting (?:for|on)|delayed|at risk)\b|阻塞", re.IGNORECASE)
_SETTLED = re.compile(
    r"[(\[](?:resolved|closed|mitigated|retired)\b|^(?:resolved|closed|mitigated)\b|✅", re.IGNORECASE
)


@dataclass
class Standing:
    project: Project
    notes: list[Note] = field(default_factory=list)
    tasks: list[Loop] = field(default_factory=list)

    @property
    def main(self) -> Note | None:
        """The note that speaks for the project. A `status` in any other is that note's own."""
        names = {
            "readme",
            "index",
            "overview",
            self.project.name.lower(),
            PurePosixPath(self.project.origin).stem.lower(),
        }
        fronts = (
            note
            for note in self.notes
            if len(self.notes) == 1
            or note.value("type") == "project"
            or not names.isdisjoint([note.title.lower(), PurePosixPath(note.path).stem.lower()])
        )
        return min(fronts, key=lambda note: note.path.count("/"), default=None)

    @property
    def status(self) -> str:
        return main.value("status") if (main := self.main) else ""

    @property
    def is_live(self) -> bool:
        return not (main := self.main) or not (main.is_over or _RESTING.fullmatch(self.status))


def standings(notebook: Notebook) -> list[Standing]:
    found = {project_id: Standing(project) for project_id, project in notebook.projects.items()}
    if found:
        for note in notebook.at_paths(notebook.membership.notes).values():
            for project_id in filter(found.__contains__, notebook.holders(note)):
                found[project_id].notes.append(note)
        for task in notebook.tasks:
            for project_id in filter(found.__contains__, notebook.holders(task)):
                found[project_id].tasks.append(task)
    return list(found.values())


@notes_report("The state of each project, and those that are blocked, past their deadline or adrift.", with_tasks=True)
def project_state(notebook: Notebook) -> Report:
    every = standings(notebook)
    findings = [finding for standing in every if standing.is_live for finding in _troubles(standing, notebook)]
    report = notebook.report(findings, f"Checked {counted(len(every), 'project')}.")
    report.context = [_state(standing, notebook) for standing in every]
    report.notes = [standing.project.origin for standing in every if standing.project.origin and standing.notes]
    report.notes += [main.file for standing in every if (main := standing.main)]
    return report


def _state(standing: Standing, notebook: Notebook) -> Evidence:
    touched = max(map(notebook.touched, standing.notes), default=None)
    facts = [
        standing.status or standing.project.status,
        counted(len(standing.tasks), "open task"),
        f"{sum(map(is_overdue, standing.tasks))} overdue",
        f"last changed {touched}" if touched else "no notes",
    ]
    return record("project", standing.project.id, standing.project.name, f"{standing.project.name}: {', '.join(facts)}")


def _troubles(standing: Standing, notebook: Notebook) -> Iterator[Finding]:
    if not (main := standing.main):
        return
    project, idle = standing.project, days_since(max(map(notebook.touched, standing.notes)))

    def finding(kind: str, title: str, detail: str, action: str, rank: float, *evidence: Evidence) -> Finding:
        told = {"title": f"{project.name} {title}", "detail": detail, "action": action, "evidence": list(evidence)}
        rank = rank if idle < ABANDONED_DAYS else 20
        return Finding(key=key(kind, project.id), kind=kind, rank=rank, project_id=project.id, **told)

    if marked := next((name for name in ("status", "health") if _TROUBLE.fullmatch(main.value(name))), ""):
        why = [at for _, at in notebook.statements([main]) if _WHY_STUCK.search(at.text)][:1]
        state = "marked red" if main.value(marked) == "red" else main.value(marked)
        detail = f"{said(why[0].text, 400)}." if why else "Its note does not say why."
        action = f"Clear what is in the way of {project.name}, or change its plan"
        yield finding(
            "project_blocked", f"is {state}", detail, action, 76, *map(main.quote, why), main.at_property(marked)
        )
    if (deadline := main.day_of("deadline", "due")) and deadline < date.today():
        detail = f"It was due on {deadline}, and is not marked done."
        action = f"Give {project.name} a new deadline, or mark it done"
        title = f"passed its deadline {when(deadline)}"
        yield finding("project_late", title, detail, action, 72, main.at_property("deadline", "due"))
    # Someone with no task in any note keeps them elsewhere.
    if standing.status == "active" and notebook.tasks and not standing.tasks and idle < IDLE_DAYS:
        detail, action = "It is marked active, and has no open task.", f"Write down the next step for {project.name}"
        yield finding("project_adrift", "has no next step", detail, action, 40, main.at_property("status"))


def _by_project(notebook: Notebook, tasks: list[Loop]) -> dict[str, list[Loop]]:
    """Those of no project are under "". What is in an archive or in a project that was not asked for is left out."""
    notes, customers = notebook.at_paths(task.path for task in tasks), Customers(notebook)
    found = defaultdict(list)
    for task in sorted(tasks, key=lasting_order):
        if project_id := notebook.project_of(task):
            found[project_id].append(task)
        elif (note := notes.get(task.path)) and not (note.is_over or notebook.holders(task) or customers.claims(task)):
            found[""].append(task)
    return found


@notes_report("Tasks that are past their due date and still alive, by project.", with_tasks=True)
def overdue_work(notebook: Notebook) -> Report:
    findings = []
    for project_id, tasks in _by_project(notebook, list(filter(is_overdue, notebook.tasks))).items():
        findings += _overdue(tasks, notebook.projects.get(project_id))
    return notebook.report(findings, f"Checked {counted(len(notebook.tasks), 'open task')}.")


def _overdue(tasks: list[Loop], project: Project | None) -> list[Finding]:
    findings, project_id = [], project.id if project else ""
    for task in tasks:
        late = days_since(task.due or date.today())
        title = f"{f'{project.name}: ' if project else ''}“{said(task.text, 90)}” is {span(late)} overdue"
        # What slipped last week can still be saved; what slipped two months ago has mostly been given up.
        rank = (74 if project else 66) - max(0, late - 14) / 2
        findings.append(task_finding("overdue_task", task, title, rank, project_id))
    where = f"in {project.name}" if project else "outside your projects"
    return fold_up(
        distinct(findings),
        MOST_IN_A_PROJECT if project else MOST_ELSEWHERE,
        project_id,
        lambda count: f"{count:,} more tasks are overdue {where}",
        f"Reschedule or drop the overdue tasks {where}",
    )


@notes_report("Projects that nobody has touched for a month, and tasks that look dead.", with_tasks=True)
def stale_work(notebook: Notebook) -> Report:
    every = standings(notebook)
    idle = [found for standing in every if standing.is_live and (found := _idle(standing, notebook))]
    told = {finding.project_id for finding in idle} | {one.project.id for one in every if not one.is_live}
    known, abandoned = split_off([finding for finding in idle if finding.rank < 30], 0)
    if len(abandoned) > MOST_IN_A_PROJECT and not notebook.wanted.only:
        title = f"{len(abandoned):,} projects have not been touched for over a year"
        whole = together(abandoned, key("stale_projects"), title, "Archive the projects that have been given up")
        idle = [*(finding for finding in idle if finding.rank >= 30), *known, whole]
    dead = []
    for project_id, tasks in _by_project(notebook, [task for task in notebook.tasks if task.stale]).items():
        # Elsewhere, an old checkbox with no date is as likely a packing list as a task.
        tasks = [task for task in tasks if project_id or task.due]
        if tasks and project_id not in told:
            where = f"in {notebook.projects[project_id].name}" if project_id else "outside your projects"
            each = [task_finding("dead_tasks", task, "", 0, project_id) for task in tasks]
            title = f"{counted(len(tasks), 'task')} {where} {'looks' if len(tasks) == 1 else 'look'} dead"
            whole = together(each, key("dead_tasks", project_id), title, f"Drop or reschedule the old tasks {where}")
            whole.detail = f"Months overdue, or in a note that nobody has touched for months. {whole.detail}".strip()
            whole.rank = 26 if project_id else 18
            dead.append(whole)
    return notebook.report([*idle, *dead], f"Checked {counted(len(every), 'project')} for activity.")


def _idle(standing: Standing, notebook: Notebook) -> Finding | None:
    latest = max(standing.notes, key=notebook.touched, default=None)
    if not latest or (idle := days_since(notebook.touched(latest))) < IDLE_DAYS:
        return None
    name, left = standing.project.name, counted(len(standing.tasks), "open task")
    changed = latest.at_property(*UPDATED)
    changed.text = changed.text or f"Last changed {notebook.touched(latest)}"
    return Finding(
        key=key("stale_project", standing.project.id),
        kind="stale_project",
        title=f"{name} has not been touched for {span(idle)}",
        detail=f"It last changed on {notebook.touched(latest)}, and still counts as active, with {left}.",
        action=f"Decide whether to restart, pause or close {name}",
        rank=24 if idle >= ABANDONED_DAYS else 58 if standing.tasks else 42,
        project_id=standing.project.id,
        evidence=[changed, *map(task_evidence, standing.tasks[:MOST_IN_A_PROJECT])],
    )


@notes_report("The risks and blockers that the notes of live projects name.")
def project_risks(notebook: Notebook) -> Report:
    live = {standing.project.id for standing in standings(notebook) if standing.is_live}
    notes = [note for note in notebook.saying(RISK.words, RISK.hint) if notebook.project_of(note) in live]
    by_project = defaultdict(list)
    for note, statement in notebook.statements(note for note in notes if not note.is_over and not note.is_clipping):
        if (risk := RISK.read(statement)) and not _SETTLED.search(risk):
            project = notebook.projects[notebook.project_of(note)]
            blocks = "blocker" in f"{statement.heading} {statement.text[:12]}".lower()
            fresh = days_since(notebook.touched(note)) < 3 * IDLE_DAYS
            by_project[project.id].append(
                Finding(
                    key=key("risk", project.id, said(risk, 500)),
                    kind="risk",
                    title=f"{'Blocker' if blocks else 'Risk'} in {project.name}: {said(risk)}",
                    detail=f"{capital(said(risk, 500))}.",
                    action=f"Decide how to handle this in {project.name}: {said(risk)}",
                    rank=(66 if blocks else 48) if fresh else 25,
                    project_id=project.id,
                    evidence=[note.quote(statement)],
                )
            )
    findings = [
        found for project_id, risks in by_project.items() for found in _few(risks, notebook.projects[project_id])
    ]
    return notebook.report(findings, f"Checked the notes of {counted(len(live), 'live project')} for risks.")


def _few(risks: list[Finding], project: Project) -> list[Finding]:
    return fold_up(
        sorted(distinct(risks), key=lambda risk: -risk.rank),
        MOST_IN_A_PROJECT,
        project.id,
        lambda count: f"{project.name} has {count:,} more risks",
        f"Go through the risks of {project.name}",
    )


@notes_report("Lessons written in the notes, but for those about customers.")
def project_lessons(notebook: Notebook) -> Report:
    theirs = customer_notes(notebook)
    notes = [note for note in notes_with_lessons(notebook) if note.path not in theirs]
    return notebook.report(lessons_in(notebook, notes, "lesson"), f"Found lessons in {counted(len(notes), 'note')}.")

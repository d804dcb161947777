"""The week of someone who does every job: what to find out, write, keep running and fix."""

import re
from collections.abc import Callable
from datetime import date

from sbtui.core.findings import Finding
from sbtui.core.text import counted, shorten
from sbtui.notes.decisions import decisions
from sbtui.notes.loops import Loop
from sbtui.tools.findings import Report
from sbtui.tools.reports.notebook import Note, Notebook, notes_report, task_evidence
from sbtui.tools.reports.statements import Label
from sbtui.tools.reports.tasks import due_within, is_overdue, lasting_order, task_finding
from sbtui.tools.reports.wording import MOST_EVIDENCE, capital, days_since, distinct, fold_up, key, listing, said, when

MOST = 3
CURRENT_DAYS = 60
INBOX_DAYS = 14
QUESTION = Label("question OR 问题", "open question|待解决问题", "(?:open|unanswered|research) questions?|待解决问题")
IDEA = Label(
    "idea OR topic OR 选题",
    "(?:post|blog|content|article|video|talk) idea|选题",
    "(?:post|blog|content|article|video|talk) (?:ideas?|topics?)|选题",
)
ANY_IDEA = Label("idea", "idea", "ideas?")
_RESEARCH = re.compile(
    r"^(?:research|investigate|find out|look into|compare|evaluate|interview|survey|check whether|调研)"
    r"|#research\b",
    re.IGNORECASE,
)
_CONTENT = re.compile(
    r"#(?:content|blog|writing)\b|^(?:write|draft|publish|record)\b.{0,60}\b(?:post|article|newsletter|video|podcast)\b",
    re.IGNORECASE,
)
_BUG = re.compile(r"(?i:#bug\b|^(?:fix|debug|reproduce)\b.*\b(?:bug|crash|error|regression|test|build)s?\b)")
_TICKET = re.compile(r"\b(?!(?:ISO|UTF|SHA|RFC|GPT|COVID|ADR)-)[A-Z]{2,8}-\d{2,6}\b(?!-)")
_INBOX = re.compile(r"/[\d\W_]{0,8}?(?:inbox|收件箱)/", re.IGNORECASE)


def _is_current(note: Note, notebook: Notebook) -> bool:
    written = date.fromisoformat(note.day) if note.dated and not note.value("updated") else notebook.touched(note)
    return days_since(written) < CURRENT_DAYS and not note.is_over and not note.is_clipping


def _tasks(notebook: Notebook, wanted: Callable[[Loop], object], kind: str, start: str, rank: float) -> list[Finding]:
    """The live tasks of one sort that are not for later."""
    tasks = [task for task in notebook.tasks if not task.stale and wanted(task)]
    notes, findings = notebook.at_paths(task.path for task in tasks), []
    for task in sorted(tasks, key=lasting_order):
        pressing = is_overdue(task) or due_within(task, 14)
        if (note := notes.get(task.path)) and (pressing or (not task.due and _is_current(note, notebook))):
            title = f"{start}: {said(task.text)}"
            findings.append(task_finding(kind, task, title, rank + 10 * pressing, notebook.project_of(task)))
    return findings


def _labelled(notebook: Notebook, label: Label, notes: list[Note], kind: str, start: str, verb: str) -> list[Finding]:
    current = sorted(
        (note for note in notes if _is_current(note, notebook) and notebook.covers(note)),
        key=notebook.touched,
        reverse=True,
    )
    return [
        Finding(
            key=key(kind, text),
            kind=kind,
            title=f"{start}: {shorten(text, 120)}",
            detail=f"You noted this in “{note.title}”.",
            action=f"{verb}: {text}",
            rank=34,
            project_id=notebook.project_of(note),
            evidence=[note.quote(statement)],
        )
        for note, statement in notebook.statements(current[:100])
        if (text := capital(said(label.read(statement), 300)))
    ]


def _few(notebook: Notebook, findings: list[Finding], rest: str, checked: str) -> Report:
    ranked = sorted(distinct(findings), key=lambda finding: -finding.rank)
    few = fold_up(ranked, MOST, rest, lambda count: f"{count:,} more {rest}", "Pick one for this week")
    return notebook.report(few, checked)


@notes_report("Decisions that are still only proposed, open questions, and tasks of finding out.", with_tasks=True)
def research_agenda(notebook: Notebook) -> Report:
    undecided = [
        one for one in decisions(notebook.scope).decisions if one.status in ("proposed", "pending", "undecided")
    ]
    notes = notebook.at_paths(one.path for one in undecided)
    findings = [
        Finding(
            key=key("undecided", one.decision_id),
            kind="undecided",
            title=f"A decision is still open: {shorten(one.title, 100)}",
            detail=f"It was proposed{f' {when(one.date)}' if one.date else ''}. {said(one.rationale, 300)}".strip(),
            action=f"Accept or reject “{shorten(one.title, 100)}”",
            rank=54 if days_since(notebook.touched(note)) < CURRENT_DAYS else 28,
            project_id=notebook.project_of(note),
            evidence=[note.at(one.line, f"{one.title} ({one.status})", one.anchor.removeprefix(one.path)[1:])],
        )
        for one in undecided
        if (note := notes.get(one.path))
    ]
    asking = notebook.saying(QUESTION.words, QUESTION.hint)
    findings += _labelled(notebook, QUESTION, asking, "open_question", "Open question", "Find out")
    findings += _tasks(notebook, lambda task: _RESEARCH.search(task.text), "research", "Research", 36)
    return _few(notebook, findings, "things to find out", "Checked the decisions, open questions and tasks.")


@notes_report("Pieces that are under way, and ideas for more.", with_tasks=True)
def content_ideas(notebook: Notebook) -> Report:
    findings = _tasks(notebook, lambda task: _CONTENT.search(task.text), "content", "Writing", 36)
    plans = notebook.marked("content", "writing", "blog", "newsletter")
    for label, notes in ((IDEA, notebook.saying(IDEA.words, IDEA.hint)), (ANY_IDEA, plans)):
        findings += _labelled(notebook, label, notes, "content_idea", "An idea for a post", "Draft a post")
    return _few(notebook, findings, "things to write", "Checked the tasks and the notes on writing.")


@notes_report("The deadlines of the coming week, and what has lain in the inbox.", with_tasks=True)
def operations_week(notebook: Notebook) -> Report:
    findings = []
    due = sorted((task for task in notebook.tasks if due_within(task, 6)), key=lambda task: task.due or date.max)
    if due:
        weighty = sorted(due, key=lambda task: lasting_order(task)[0])
        findings.append(
            Finding(
                # The week is the cause: next week's list is a new one.
                key=key("week_ahead", *date.today().isocalendar()[:2]),
                kind="week_ahead",
                title=f"{counted(len(due), 'deadline')} in the next seven days",
                detail=" ".join(f"{task.due:%A}: {said(task.text, 80)}." for task in due if task in weighty[:6]),
                action="Set aside time for this week's deadlines",
                rank=60,
                evidence=[task_evidence(task) for task in weighty[:MOST_EVIDENCE]],
            )
        )
    inbox = [
        note for note in notebook.select("path LIKE '%inbox/%' OR path LIKE '%收件箱/%'") if _INBOX.search(note.path)
    ]
    if lying := [note for note in inbox if days_since(notebook.touched(note)) >= INBOX_DAYS]:
        findings.append(
            Finding(
                key=key("inbox"),
                kind="inbox",
                title=f"{counted(len(lying), 'note has', 'notes have')} lain in the inbox for over two weeks",
                detail=f"{listing(f'“{shorten(note.title, 60)}”' for note in lying[:MOST_EVIDENCE])}.",
                action="File or delete what is in the inbox",
                rank=30,
                evidence=[note.at(1, f"Last changed {notebook.touched(note)}") for note in lying[:MOST_EVIDENCE]],
            )
        )
    return notebook.report(findings, f"Checked {counted(len(notebook.tasks), 'open task')} and the inbox.")


@notes_report("Bugs and tickets that are open in the notes.", with_tasks=True)
def developer_support(notebook: Notebook) -> Report:
    findings = _tasks(notebook, lambda task: _BUG.search(task.text) or _TICKET.search(task.text), "bug", "Open bug", 42)
    tracked = {ticket for task in notebook.tasks for ticket in _TICKET.findall(task.text)}
    for note in notebook.marked("bug", "incident"):
        is_open = note.value("status") in ("open", "new", "in progress", "investigating") and not note.is_over
        names = " ".join([note.title, *note.properties.get("aliases", ())])
        if is_open and not notebook.tasks_by_path.get(note.path) and tracked.isdisjoint(_TICKET.findall(names)):
            findings.append(
                Finding(
                    key=key("open_bug", note.path),
                    kind="open_bug",
                    title=f"The bug “{shorten(note.title, 80)}” is open, with no next step",
                    detail=f"Its note last changed {when(notebook.touched(note))}, and has no open task.",
                    action=f"Plan the fix for “{shorten(note.title, 80)}”, or close it",
                    rank=50 if _is_current(note, notebook) else 24,
                    project_id=notebook.project_of(note),
                    evidence=[note.at_property("status")],
                )
            )
    return _few(notebook, findings, "things to fix", "Checked the tasks and the notes on bugs.")

"""What waits for the user today."""

import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from sbtui.core.findings import Finding
from sbtui.core.text import counted, shorten
from sbtui.notes.loops import Loop
from sbtui.notes.privacy import in_private_place
from sbtui.store import approvals, background, workforces
from sbtui.store.automations import all_automations
from sbtui.store.background import DAY_S, Job
from sbtui.store.sessions import get_session
from sbtui.tools.findings import Report
from sbtui.tools.reports.notebook import Notebook, notes_report
from sbtui.tools.reports.records import Records, records_report
from sbtui.tools.reports.tasks import due_within, is_overdue, lasting_order, task_finding
from sbtui.tools.reports.wording import days_since, distinct, fold_up, key, listing, record, said, span, when

MOST = 5
MOST_READ = 500
CAN_WAIT = 30
FAILED_DAYS = 7
WEEKEND_DAYS = 3
"""So that Monday's briefing has what ended, or was planned, on Friday."""
SILENT_S = 15 * 60
URGENT_NOTICE_DAYS = 4


@records_report("Approvals and health gates that a session is waiting on.")
def waiting_approvals(records: Records) -> Report:
    findings = []
    for approval in reversed(approvals.list_approvals("pending", MOST_READ)):
        written = [Path(file) for action in approval.actions for file in action.writes]
        notes = records.files_behind(approval.session_id)
        notes += [str(file) for file in written if file.exists() or in_private_place(file)]
        job = background.get_job(approval.session_id)
        notes += job.request.notes if job else []
        if not records.may_read(notes) or (job and job.expires_at and job.expires_at <= time.time()):
            continue
        what = listing(shorten(action.summary or action.tool, 90) for action in approval.actions)
        start = "A session is paused at its health gate" if approval.kind == "health" else "An approval is waiting"
        lapses = f" It lapses {when(date.fromtimestamp(job.expires_at))}." if job and job.expires_at else ""
        session = get_session(approval.session_id)
        findings.append(
            Finding(
                key=key("approval", approval.id),
                kind="approval",
                title=f"{start}: {what}",
                detail=f"The session has waited since {date.fromtimestamp(approval.created_at)}.{lapses}",
                action=f"Answer with `sb approvals approve {approval.id}` or `sb approvals deny {approval.id}`",
                rank=95,
                project_id=str((session and session.choices.get("project")) or ""),
                evidence=[
                    record("approval", approval.id, what, approval.actions[0].summary if approval.actions else ""),
                    record("session", approval.session_id, "The session that asks"),
                ],
                notes=notes,
            )
        )
    few = fold_up(findings, MOST, "", lambda count: f"{count:,} more approvals wait", "Go through `sb approvals list`")
    return records.report(few, "Checked the approvals inbox.")


@records_report("Background sessions that failed, stalled or have a result to read, and automations that cannot start.")
def background_sessions(records: Records) -> Report:
    latest: dict[tuple[str, str], Job] = {}
    for job in background.latest_jobs(MOST_READ, routine=False):
        # Of the sessions with one goal, only the last says how things stand.
        if job.kind != "workforce":
            latest.setdefault((job.request.goal, job.request.folder), job)
    findings = []
    for job in latest.values():
        if not (told := _outcome(job, job.id in records.cited)):
            continue
        notes = [*job.request.notes, *records.files_behind(job.id)]
        if records.may_read(notes):
            kind, state, action, rank = told
            # A goal as typed may name a private note, which only a provider on the device would have been given.
            name = shorten(job.request.title or job.request.goal, 80) if records.scope.private else job.id
            findings.append(
                Finding(
                    key=key(kind, job.id),
                    kind=kind,
                    title=f"The background session “{name}” {state}",
                    detail=job.reason,
                    action=action,
                    rank=rank,
                    project_id=job.request.project_id,
                    evidence=[record("session", job.id, name, job.reason or job.status)],
                    notes=notes,
                )
            )
    findings.sort(key=lambda finding: -finding.rank)
    few = fold_up(findings, MOST, "", lambda count: f"{count:,} more sessions need a look", "Go through the sessions")
    return records.report([*few, *_automations(records)], f"Checked {counted(len(latest), 'background session')}.")


def _outcome(job: Job, is_proposed: bool) -> tuple[str, str, str, float] | None:
    age = time.time() - (job.finished_at or job.heartbeat_at or job.created_at)
    if job.status in ("failed", "expired") and (is_proposed or age < FAILED_DAYS * DAY_S):
        state = "failed" if job.status == "failed" else "expired while it waited for you"
        return "session_failed", state, f"See why with `sb sessions logs {job.id}`, then `sb sessions retry` it", 80
    if job.status == "completed" and age < WEEKEND_DAYS * DAY_S:
        return "session_finished", "has finished", f"Read its result with `sb sessions show {job.id}`", 50
    if job.status == "running" and age > SILENT_S:
        return "session_stalled", "has gone silent", "Check the worker with `sb worker status`", 78
    return None


def _automations(records: Records) -> Iterator[Finding]:
    for one in all_automations():
        notes = one.request.notes if one.request else []
        if one.status == "active" and one.problem and records.may_read(notes):
            name = shorten(one.name, 80) if records.scope.private else one.id
            yield Finding(
                key=key("automation_failed", one.id),
                kind="automation_failed",
                title=f"The automation “{name}” could not start",
                detail=one.problem,
                action=f"Mend the cause, or `sb sessions automations pause {one.id}`",
                rank=76,
                evidence=[record("automation", one.id, name, one.problem)],
                notes=notes,
            )


@notes_report("Tasks that are overdue, due today or tomorrow, planned for today, or urgent this week.", with_tasks=True)
def todays_priorities(notebook: Notebook) -> Report:
    due, late = list[Finding](), list[Finding]()
    pressing = [(task, told) for task in sorted(notebook.tasks, key=lasting_order) if (told := _pressure(task))]
    notes = notebook.at_paths(task.path for task, _ in pressing)
    for task, (state, rank) in pressing:
        if task.path in notes and not notes[task.path].is_over:
            finding = task_finding("priority", task, f"{state}: {said(task.text)}", rank, notebook.project_of(task))
            (late if is_overdue(task) else due).append(finding)
    due.sort(key=lambda finding: -finding.rank)
    findings = [
        *fold_up(distinct(due), MOST, "due", lambda count: f"{count:,} more tasks are due soon", "Plan the week"),
        *fold_up(
            distinct(late), 3, "late", lambda count: f"{count:,} more tasks are overdue", "Reschedule or drop them"
        ),
    ]
    return notebook.report(findings, f"Checked {counted(len(notebook.tasks), 'open task')}.")


def _pressure(task: Loop) -> tuple[str, float] | None:
    if task.due and is_overdue(task):
        return f"{span(days_since(task.due))} overdue", 74 - max(0, days_since(task.due) - 14) / 2
    if task.due and due_within(task, URGENT_NOTICE_DAYS if task.priority in ("high", "highest") else 1):
        return f"Due {when(task.due)}", 82 if task.due == date.today() else 70 + days_since(task.due)
    if task.scheduled and 0 <= days_since(task.scheduled) <= WEEKEND_DAYS and not task.stale:
        return f"Planned for {when(task.scheduled)}", 64
    return None


@records_report("For each other workforce, the proposals that still await review.")
def pending_proposals(records: Records) -> Report:
    waiting = defaultdict(list)
    for item in workforces.list_items("proposal", status="proposed", limit=MOST_READ):
        if item.source not in _BRIEFING and records.may_read(item.labels):
            waiting[item.workforce_id].append(item)
    findings = [
        Finding(
            key=key("pending_proposals", workforce_id),
            kind="pending_proposals",
            title=f"{workforce_id} has {counted(len(items), 'proposal')} for you to review",
            detail=f"The weightiest: {items[0].title}",
            action=f"Go through `sb workforce proposals list --workforce {workforce_id}`",
            # Below what it points to, which stands in the same lists.
            rank=items[0].rank / 2,
            evidence=[record("proposal", item.id, item.title, item.detail) for item in items[:MOST]],
            notes=[file for item in items[:MOST] for file in item.labels],
        )
        for workforce_id, items in waiting.items()
        if items[0].rank >= CAN_WAIT
    ]
    return records.report(findings, "Checked the proposals of the other workforces.")


_BRIEFING = {tool.name for tool in (waiting_approvals, background_sessions, todays_priorities, pending_proposals)}

"""Background sessions."""

import json
import shlex
import time
from datetime import datetime

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from sbtui.core import events as ev
from sbtui.core.text import counted, shorten, visible
from sbtui.store.background import Checkpoint, Job
from sbtui.views import reply, sessions
from sbtui.work.sessions import JobReport, Jobs, Logs

STYLES = {"running": "cyan", "waiting": "yellow", "completed": "green", "failed": "red", "expired": "red"}
NO_WORKER = "The worker is not running. Start it with `sb worker run`."
LINE_WIDTH = 160


def status(job: Job) -> Text:
    return Text("cancelling" if job.cancelling else job.status, STYLES.get(job.status, "dim"))


def next_step(job: Job) -> str:
    name = shlex.quote(job.id)
    match job.status:
        case "waiting":
            return f"Read it with `sb approvals list`, then: sb approvals approve {job.approval_ids[-1]}"
        case "queued" | "running":
            return f"To watch it: sb sessions logs {name} --follow"
        case "completed":
            return ""
    return f"To take it up again: sb sessions retry {name}"


def changed(job: Job) -> Text:
    return Text.assemble((visible(job.id), "bold"), " ", status(job), (visible(f"\n{next_step(job)}"), "dim"))


def jobs(found: Jobs) -> RenderableType:
    if not found.sessions:
        return Text("There are no background sessions yet. Start one with `sb sessions start GOAL`.")
    columns = (
        Column("id", overflow="fold", min_width=16),
        Column("status", no_wrap=True),
        Column("created", no_wrap=True, style="dim"),
        Column("goal", overflow="fold"),
    )
    table = Table(*columns, box=None, pad_edge=False, header_style="dim")
    for job in found.sessions:
        title = shorten(job.request.title or job.request.goal, 60)
        table.add_row(Text(visible(job.id)), status(job), sessions.when(job.created_at), Text(visible(title)))
    stuck = not found.worker_running and any(job.status in ("queued", "running") for job in found.sessions)
    notes = ["There are more: see --limit." if found.more else "", NO_WORKER if stuck else ""]
    return Group(table, *(Text(note, "dim") for note in notes if note))


def job(found: JobReport) -> RenderableType:
    choices, running = found.request.choices, found.status == "running"
    facts: dict[str, str | Text] = {
        "status": Text.assemble(status(found), visible(f"  {found.reason}".rstrip())),
        "engine": f"{found.engine} ({found.runner_kind})",
        "modes": f"{choices.get('permission_mode')}, {choices.get('approval_mode')}, web {choices.get('web')}",
        "folder": found.request.folder,
        "project": found.request.project_id,
        "parent": f"{found.parent_session_id} ⑂{found.branch}" if found.parent_session_id else "",
        "started": sessions.when(found.started_at) if found.started_at else "",
        "finished": sessions.when(found.finished_at) if found.finished_at else "",
        "heartbeat": f"{time.time() - found.heartbeat_at:,.0f} s ago" if running and found.heartbeat_at else "",
        "expires": sessions.when(found.expires_at) if found.expires_at else "",
        "retries": str(found.retries or ""),
        "approvals": ", ".join(found.approval_ids),
        "files": "\n".join(one.content for one in found.artifacts if one.kind == "claimed_file"),
    }
    table = Table.grid(Column(style="dim"), Column(overflow="fold"), padding=(0, 2))
    for name, value in facts.items():
        if value:
            table.add_row(name, Text(visible(value)) if isinstance(value, str) else value)
    stuck = found.status in ("queued", "running") and not found.worker_running
    hint = NO_WORKER if stuck else next_step(found)
    return Group(sessions.transcript(found.transcript), "", table, *([Text(visible(f"\n{hint}"))] if hint else []))


def reply_of(found: JobReport) -> Text:
    """Only the reply, as `sb ask` prints one."""
    ends = [message.end for message in found.transcript.messages if message.end]
    return Text(visible(reply.with_citations(ends[-1])) if ends else "")


def logs(found: Logs) -> RenderableType:
    return Group(*filter(None, map(log_line, found.entries)))


def log_line(entry: ev.Event | Checkpoint) -> Text | None:
    """None for an event that tells the user nothing."""
    label: str
    if isinstance(entry, Checkpoint):
        at, (label, text), style = entry.created_at, (entry.status, entry.reason), STYLES.get(entry.status, "")
    elif described := _described(entry):
        at, (label, text), style = entry.at, described, "dim"
    else:
        return None
    moment = f"{datetime.fromtimestamp(at):%m-%d %H:%M:%S}  "
    return Text.assemble((moment, "dim"), (f"{label:<10} ", style), visible(shorten(text, LINE_WIDTH)))


def _described(event: ev.Event) -> tuple[str, str] | None:
    match event:
        case ev.TurnStart():
            return "goal", event.text
        case ev.LlmCall():
            return "model", f"{event.provider}/{event.model}"
        case ev.LlmResult() if event.text:
            return "reply" if event.finished else "cut off", event.text
        case ev.ToolCall():
            return "call", f"{event.name} {json.dumps(event.arguments, ensure_ascii=False)}"
        case ev.ToolResult():
            return event.status, f"{event.name}: {event.summary}".removesuffix(": ")
        case ev.ToolDecision():
            return "approved" if event.approved else "denied", f"{event.approval_id} {event.reason}"
        case ev.Notice() | ev.Error():
            return event.type, event.text
        case ev.TurnEnd():
            return "spent", f"{counted(event.steps, 'step')} · {reply.cost_line(event.usage, event.model)}"
    return None

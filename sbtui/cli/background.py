"""`sb sessions start|logs|cancel|retry`."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from sbtui.cli.flags import agent_flags, choices_from, model_flags, options
from sbtui.cli.output import as_text, json_option, notice, report, show
from sbtui.core.errors import NEEDS_APPROVAL

if TYPE_CHECKING:
    from sbtui.store.background import Job, SessionRequest

request_flags: Callable[[Any], Any] = options(
    click.option("--engine", type=click.Choice(["native", "codex"]), default="native", help="sb's own, or Codex."),
    click.option("--expires-in", default="24h", metavar="TIME", help="How long an approval may wait.  [default: 24h]"),
    model_flags,
    agent_flags,
)
wait_option = click.option("--wait", is_flag=True, help="Stay until it is over, and print the reply.")


def request_from(goal: tuple[str, ...], flags: dict[str, Any]) -> "SessionRequest":
    from sbtui.cli.chat import read_prompt
    from sbtui.work.request import make_request
    from sbtui.work.schedule import parse_duration

    engine, patience_s = flags.pop("engine"), parse_duration(flags.pop("expires_in"))
    text = read_prompt(" ".join(goal), with_stdin=False, required=False)
    return make_request(text, choices_from(flags), engine=engine, patience_s=patience_s)


@click.command()
@click.argument("goal", nargs=-1, required=True)
@click.option("--session-id", metavar="ID", help="Its id. Of a session that exists, it becomes a branch.")
@wait_option
@request_flags
@json_option
def start(goal: tuple[str, ...], session_id: str | None, wait: bool, as_json: bool, **flags: Any) -> int:
    """Work on GOAL in the background, in this folder. With -, the goal is read from standard input."""
    from sbtui.work.sessions import start_session

    return _follow_up(start_session(request_from(goal, flags), session_id), wait, as_json)


@click.command()
@click.argument("session_id", metavar="ID")
@click.option("--follow", "-f", is_flag=True, help="Keep printing until it is over.")
@json_option
def logs(session_id: str, follow: bool, as_json: bool) -> None:
    """Print each step that a background session has taken."""
    from sbtui.work.sessions import follow_logs, session_logs

    if not follow:
        report(session_logs(session_id), "background.logs", as_json)
        return
    from sbtui.views.background import log_line

    for entry in follow_logs(session_id):
        if as_json:
            print(entry.model_dump_json(), flush=True)
        elif line := log_line(entry):
            show(line)


@click.command()
@click.argument("session_id", metavar="ID")
@json_option
def cancel(session_id: str, as_json: bool) -> None:
    """Stop a background session, keeping what it has done."""
    from sbtui.work.sessions import cancel_session

    report(cancel_session(session_id), "background.changed", as_json)


@click.command()
@click.argument("session_id", metavar="ID")
@wait_option
@json_option
def retry(session_id: str, wait: bool, as_json: bool) -> int:
    """Take up a background session that failed, expired or was cancelled."""
    from sbtui.work.sessions import retry_session

    return _follow_up(retry_session(session_id), wait, as_json)


def _follow_up(job: "Job", wait: bool, as_json: bool) -> int:
    from sbtui.work.sessions import show_session, wait_for

    if not wait:
        report(job, "background.changed", as_json)
        return 0
    try:
        while (job := wait_for(job.id)).status == "waiting" and sys.stdin.isatty():
            _ask(job.approval_ids[-1])
    except (KeyboardInterrupt, click.Abort):
        notice(f"\n{job.id} goes on in the background. To stop it: sb sessions cancel {job.id}")
        raise
    from sbtui.views.background import next_step

    result = show_session(job.id, last=1)
    if as_json or any(artifact.kind == "final_output" for artifact in result.artifacts):
        report(result, "background.reply_of", as_json)
    if job.status != "completed":
        notice(f"sb: {job.id} {job.status}. {job.reason}\n{next_step(job)}")
    return {"completed": 0, "waiting": NEEDS_APPROVAL, "expired": NEEDS_APPROVAL}.get(job.status, 1)


def _ask(approval_id: str) -> None:
    from sbtui.agent.approvals import decide
    from sbtui.core.errors import SbError
    from sbtui.store.approvals import get_approval
    from sbtui.views import approvals

    if approval := get_approval(approval_id):
        notice(as_text(approvals.approval(approval)))
        approved = click.confirm("Approve it?", default=None, err=True)
        try:
            decide(approval_id, approved)
        except SbError as error:
            # It was answered elsewhere meanwhile, or has expired.
            notice(str(error))

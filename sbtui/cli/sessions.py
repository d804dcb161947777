"""`sb sessions`: what is on record."""

import sys

import click

from sbtui.agent import sessions as operations
from sbtui.cli import background
from sbtui.cli.automations import automations
from sbtui.cli.output import json_option, report
from sbtui.core.errors import UsageError
from sbtui.core.text import counted, shorten, visible

COUNT = click.IntRange(1, 10**9)
limit_option = click.option("--limit", "-n", type=COUNT, default=20, metavar="N", help="At most N.  [default: 20]")


@click.group(commands=[background.start, background.logs, background.cancel, background.retry, automations])
def sessions() -> None:
    """List, read, search and delete your sessions, and run them in the background."""


@sessions.command("list")
@click.option("--background", "only_jobs", is_flag=True, help="Only background sessions, with every role and run.")
@limit_option
@json_option
def list_sessions(only_jobs: bool, limit: int, as_json: bool) -> None:
    """List the latest sessions."""
    if only_jobs:
        from sbtui.work.sessions import list_jobs

        report(list_jobs(limit), "background.jobs", as_json)
    else:
        report(operations.list_sessions(limit, with_background=True), "sessions.sessions", as_json)


@sessions.command()
@click.argument("session_id", metavar="ID")
@click.option("--last", type=COUNT, metavar="N", help="Only the last N messages.")
@json_option
def show(session_id: str, last: int | None, as_json: bool) -> None:
    """Print a session's messages, numbered as /fork counts them, and a background session's state."""
    if (session := operations.existing_session(session_id)).origin == "background":
        from sbtui.work.sessions import show_session

        report(show_session(session_id, last), "background.job", as_json)
    else:
        report(operations.transcript(session, last), "sessions.transcript", as_json)


@sessions.command()
@click.argument("words", nargs=-1, required=True)
@limit_option
@json_option
def search(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Find the sessions that have all WORDS in their title or in one message."""
    report(operations.search_sessions(" ".join(words), limit), "sessions.sessions", as_json)


@sessions.command()
@click.argument("session_ids", metavar="ID...", nargs=-1, required=True)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@json_option
def delete(session_ids: tuple[str, ...], yes: bool, as_json: bool) -> None:
    """Delete sessions for good. Their branches keep the history that they share."""
    named = [operations.existing_session(session_id) for session_id in session_ids]
    if not yes:
        if not sys.stdin.isatty():
            raise UsageError("A deleted session cannot be brought back. Add --yes to go ahead.")
        names = (f"“{shorten(one.title or one.id, 40)}” ({counted(one.message_count, 'message')})" for one in named)
        if not click.confirm(visible(f"Delete {', '.join(names)} for good?"), err=True):
            raise click.exceptions.Exit(1)
    report(operations.delete_sessions(list(session_ids)), "sessions.deleted", as_json)

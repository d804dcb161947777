"""`sb quota`."""

import click

from sbtui.cli.output import json_option, report


@click.group()
def quota() -> None:
    """What sessions have used, against their budgets."""


@quota.command()
@click.option("--session", "session_id", metavar="ID", help="By default, the latest.")
@json_option
def status(session_id: str | None, as_json: bool) -> None:
    """Show a session's tokens, cost and context use, its sub-agents and compaction included."""
    from sbtui.agent import health
    from sbtui.agent.sessions import existing_session, nth_latest_session

    session = existing_session(session_id) if session_id else nth_latest_session(1, with_scripts=True)
    report(health.report(session, health.budgets_of(session)), "health.quota", as_json)

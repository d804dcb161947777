"""`sb sessions automations`."""

from typing import Any

import click

from sbtui.cli.background import request_flags, request_from
from sbtui.cli.output import json_option, report

id_argument = click.argument("automation_id", metavar="ID")


@click.group()
def automations() -> None:
    """Run a background session on a schedule."""


@automations.command("list")
@json_option
def list_all(as_json: bool) -> None:
    """Show each automation, and when it runs next."""
    from sbtui.work.automations import list_automations

    report(list_automations(), "automations.automations", as_json)


@automations.command()
@click.argument("goal", nargs=-1, required=True)
@click.option("--schedule", required=True, metavar="WHEN", help="'cron:0 9 * * 1-5' or interval:30m.")
@click.option("--name", default="", help="The title of its runs.  [default: the goal]")
@click.option("--timezone", metavar="ZONE", help="Such as Europe/Lisbon.  [default: yours]")
@request_flags
@json_option
def create(goal: tuple[str, ...], schedule: str, name: str, timezone: str | None, as_json: bool, **flags: Any) -> None:
    """Work on GOAL, in this folder, each time the schedule is due."""
    from sbtui.work.automations import create_automation

    made = create_automation(schedule, name=name, request=request_from(goal, flags), timezone=timezone)
    report(made, "automations.automation", as_json)


@automations.command()
@id_argument
@json_option
def pause(automation_id: str, as_json: bool) -> None:
    """Start no more runs. One that has begun goes on."""
    from sbtui.work.automations import pause_automation

    report(pause_automation(automation_id), "automations.automation", as_json)


@automations.command()
@id_argument
@json_option
def resume(automation_id: str, as_json: bool) -> None:
    """Run again from the next scheduled time."""
    from sbtui.work.automations import resume_automation

    report(resume_automation(automation_id), "automations.automation", as_json)


@automations.command()
@id_argument
@json_option
def run(automation_id: str, as_json: bool) -> None:
    """Start one run now."""
    from sbtui.work.automations import run_automation

    report(run_automation(automation_id), "automations.started", as_json)


@automations.command()
@id_argument
@json_option
def delete(automation_id: str, as_json: bool) -> None:
    """Delete an automation. Its runs stay on record."""
    from sbtui.work.automations import delete_automation

    report(delete_automation(automation_id), "automations.deleted", as_json)

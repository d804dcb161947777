"""Automations."""

from datetime import datetime
from zoneinfo import ZoneInfo

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from sbtui.core.text import visible
from sbtui.store.automations import Automation
from sbtui.work.automations import Automations


def next_run(one: Automation) -> str:
    if one.next_run_at is None:
        return "paused"
    return f"{datetime.fromtimestamp(one.next_run_at, ZoneInfo(one.timezone)):%a %Y-%m-%d %H:%M %Z}"


def automations(found: Automations) -> RenderableType:
    if not found.automations:
        return Text("There are no automations. Make one: sb sessions automations create GOAL --schedule interval:1d")
    columns = (
        Column("id", no_wrap=True),
        Column("schedule"),
        Column("next run"),
        Column("runs", justify="right", style="dim"),
        Column("name", overflow="fold"),
    )
    table = Table(*columns, box=None, pad_edge=False, header_style="dim")
    for one in found.automations:
        name = Text.assemble(visible(one.name), (visible(f"\n{one.problem}") if one.problem else "", "red"))
        table.add_row(Text(visible(one.id)), Text(visible(one.schedule)), next_run(one), f"{one.runs:,}", name)
    if found.worker_running or all(one.status == "paused" for one in found.automations):
        return table
    return Group(table, Text("The worker is not running. `sb worker install` starts it, now and at login.", "yellow"))


def automation(one: Automation) -> Text:
    state = "is paused" if one.status == "paused" else f"runs next on {next_run(one)}"
    return Text.assemble((visible(one.id), "bold"), visible(f" ({one.name}) {state}."))


def started(one: Automation) -> Text:
    where = f"sb sessions show {one.last_run_id}" if one.request else "sb sessions list --background"
    return Text.assemble(visible(f"Started {one.last_run_id}."), (visible(f"\nTo see it: {where}"), "dim"))


def deleted(one: Automation) -> Text:
    return Text(visible(f"Deleted {one.id} ({one.name}). Its runs stay on record."))

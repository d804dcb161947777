"""`sb loops`, `sb decisions` and `sb backlinks`."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

import click

from sbtui.cli.filters import Day, filter_options
from sbtui.cli.output import json_option, notice, report
from sbtui.core.evidence import OWNER, Filters

if TYPE_CHECKING:
    from sbtui.notes.backlinks import Backlinks
    from sbtui.notes.decisions import Decisions
    from sbtui.notes.loops import Loops


@click.command()
@click.option("--all", "include_closed", is_flag=True, help="Add done and cancelled tasks.")
@click.option("--due", type=Day(end=True), help="Only tasks due on or before this day.")
@filter_options
@json_option
def loops(include_closed: bool, due: date | None, filters: Filters, as_json: bool) -> None:
    """List every open task, most urgent first."""
    from sbtui.notes.loops import open_loops

    _report(open_loops(OWNER, filters, include_closed=include_closed, due=due), "lists.loops", as_json)


@click.command()
@filter_options
@json_option
def decisions(filters: Filters, as_json: bool) -> None:
    """List decisions, current ones first."""
    from sbtui.notes.decisions import decisions

    _report(decisions(OWNER, filters), "lists.decisions", as_json)


@click.command()
@click.argument("note")
@filter_options
@json_option
def backlinks(note: str, filters: Filters, as_json: bool) -> None:
    """List the lines that link to NOTE: a path, file name, title or alias."""
    from sbtui.notes.backlinks import backlinks

    _report(backlinks(note, OWNER, filters), "lists.backlinks", as_json)


def _report(result: Loops | Decisions | Backlinks, view: str, as_json: bool) -> None:
    for text in result.notices:
        notice(text)
    report(result, view, as_json)

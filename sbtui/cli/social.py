"""`sb social x drafts`."""

from pathlib import Path
from typing import Literal, get_args

import click

from sbtui.cli.output import json_option, report
from sbtui.store.drafts import DraftStatus
from sbtui.work import drafts as operations

draft_argument = click.argument("draft_id", metavar="ID")


@click.group()
def social() -> None:
    """Review draft posts. Nothing is published."""


@social.group()
def x() -> None:
    """Posts for X."""


@x.group()
def drafts() -> None:
    """The local review queue."""


@drafts.command()
@click.option("--text-file", required=True, type=click.Path(dir_okay=False, path_type=Path), help="Holds the post.")
@click.option("--pillar", default="general", show_default=True, help="The theme that it belongs to.")
@click.option("--format", "form", default="post", show_default=True, help="With `thread`, --- stands between posts.")
@json_option
def create(text_file: Path, pillar: str, form: str, as_json: bool) -> None:
    """Add a draft."""
    report(operations.create_draft(operations.read_post(text_file), pillar, form), "drafts.draft", as_json)


@drafts.command("list")
@click.option("--status", type=click.Choice(get_args(DraftStatus)))
@json_option
def list_drafts(status: str | None, as_json: bool) -> None:
    """Show the drafts, newest first."""
    report(operations.list_drafts(status), "drafts.drafts", as_json)


@drafts.command()
@draft_argument
@json_option
def show(draft_id: str, as_json: bool) -> None:
    """Show a draft, its length and its sources."""
    report(operations.find_draft(draft_id), "drafts.draft", as_json)


@drafts.command()
@draft_argument
@click.option("--decision", required=True, type=click.Choice(["approve", "reject"]))
@click.option("--notes", default="", help="Kept in its history.")
@json_option
def review(draft_id: str, decision: Literal["approve", "reject"], notes: str, as_json: bool) -> None:
    """Approve or reject a draft."""
    report(operations.review_draft(draft_id, decision, notes), "drafts.draft", as_json)


@drafts.command("queue-publish")
@draft_argument
@json_option
def queue_publish(draft_id: str, as_json: bool) -> None:
    """Mark an approved draft as ready for you to post."""
    report(operations.queue_draft(draft_id), "drafts.draft", as_json)


@drafts.command()
@draft_argument
@json_option
def history(draft_id: str, as_json: bool) -> None:
    """Show each step of a draft's review."""
    report(operations.draft_history(draft_id), "drafts.history", as_json)

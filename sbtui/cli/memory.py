"""`sb memory`."""

import click

from sbtui.cli.output import json_option, report
from sbtui.context import memory as operations


@click.group()
def memory() -> None:
    """Preferences and facts that last across sessions."""


@memory.command("list")
@click.option(
    "--status", type=click.Choice(["proposed", "approved"]), help="Only those that await review, or the rest."
)
@json_option
def list_memories(status: str | None, as_json: bool) -> None:
    """Show what is remembered, and what a model has proposed."""
    report(operations.list_memories(status), "memory.memories", as_json)


@memory.command()
@click.argument("text", nargs=-1, required=True)
@json_option
def add(text: tuple[str, ...], as_json: bool) -> None:
    """Remember TEXT."""
    report(operations.add_memory(" ".join(text)), "memory.remembered", as_json)


@memory.command()
@click.argument("memory_id", metavar="ID")
@json_option
def approve(memory_id: str, as_json: bool) -> None:
    """Keep what a model proposed."""
    report(operations.approve_memory(memory_id), "memory.remembered", as_json)


@memory.command()
@click.argument("memory_id", metavar="ID")
@json_option
def forget(memory_id: str, as_json: bool) -> None:
    """Delete a memory."""
    report(operations.forget_memory(memory_id), "memory.forgotten", as_json)

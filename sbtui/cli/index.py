"""`sb ingest`, `sb sources` and `sb context`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from sbtui.cli.output import json_option, notice, report

no_embed_option = click.option("--no-embed", is_flag=True, help="Stop once keyword search works.")


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("--full", is_flag=True, help="Read every file again, changed or not.")
@no_embed_option
@json_option
def ingest(paths: tuple[str, ...], full: bool, no_embed: bool, as_json: bool) -> None:
    """Add folders or files of notes, and index them. With no path, refresh all."""
    _ingest(paths, full, no_embed, as_json)


@click.group(invoke_without_command=True)
@click.pass_context
def sources(call: click.Context) -> None:
    """List or remove the folders that are indexed."""
    if not call.invoked_subcommand:
        call.invoke(list_sources)


@sources.command("list")
@json_option
def list_sources(as_json: bool) -> None:
    """List the sources."""
    from sbtui.notes.status import source_list

    result = source_list()
    report(result, "index.sources", as_json)
    _notices(result.notices)


@sources.command()
@click.argument("source")
@json_option
def remove(source: str, as_json: bool) -> None:
    """Take a source, by name or path, out of the index. Its files are not touched."""
    from sbtui.notes.ingest import remove_source

    result = remove_source(source)
    notice(f"Removed {source} from the index.")
    report(result, "index.sources", as_json)
    _notices(result.notices)


@click.group()
def context() -> None:
    """Report on the index, or rebuild it."""


@context.command()
@no_embed_option
@json_option
def index(no_embed: bool, as_json: bool) -> None:
    """Check the index, and rebuild it from the notes."""
    _ingest((), True, no_embed, as_json)


@context.command("status")
@json_option
def show_status(as_json: bool) -> None:
    """Show what the index holds, and what it could not read."""
    from sbtui.notes.status import status

    result = status()
    report(result, "index.status", as_json)
    _notices(result.notices)


def _ingest(paths: tuple[str, ...], full: bool, no_embed: bool, as_json: bool) -> None:
    from sbtui.notes.ingest import ingest

    with _progress_bar() as progress:
        result = ingest(paths, full=full, embed=not no_embed, progress=progress)
    report(result, "index.ingested", as_json)
    _notices(result.notices)


def _notices(notices: list[str]) -> None:
    for text in notices:
        notice(text)


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeRemainingColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(compact=True))
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:

        def show(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                for earlier in tasks.values():
                    bar.remove_task(earlier)
                tasks.clear()
                tasks[stage] = bar.add_task(stage, total=total or None)
                if stage.startswith("Embedding") and total > 500:
                    bar.console.print(
                        "Keyword search works already. After Ctrl+C the rest follows by itself.", style="dim"
                    )
            bar.update(tasks[stage], completed=done, total=total or None)

        yield show

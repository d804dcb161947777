"""`sb backup` and `sb restore`."""

from pathlib import Path

import click

from sbtui.cli.output import json_option, report
from sbtui.store import backup as operations


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--yes", "-y", is_flag=True, help="Replace FILE if it exists.")
@json_option
def backup(file: Path, yes: bool, as_json: bool) -> None:
    """Save settings, sessions and the index as one .tar.gz, even while sb runs. Your notes are not in it."""
    report(operations.back_up(file, replace=yes), "sessions.backed_up", as_json)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def restore(file: Path, as_json: bool) -> None:
    """Put a backup in place of home, which is kept beside it."""
    report(operations.restore(file), "sessions.restored", as_json)

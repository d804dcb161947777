"""`sb host`."""

import click

from sbtui.cli.output import json_option, report
from sbtui.providers.host import host_status, stop_host


@click.group()
def host() -> None:
    """Show or end the helper process that keeps models loaded."""


@host.command()
@json_option
def status(as_json: bool) -> None:
    """Say whether the model host is running."""
    report(host_status(), "providers.host", as_json)


@host.command()
@json_option
def stop(as_json: bool) -> None:
    """End the model host. It starts again when it is needed."""
    report(stop_host(), "providers.host", as_json)

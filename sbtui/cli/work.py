"""`sb work`."""

import click

from sbtui.cli.output import json_option, report


@click.group()
def work() -> None:
    """See how your projects, tasks, decisions and sessions hang together."""


@work.command()
@click.option("--project", metavar="ID", help="Only what is linked to this project.")
@json_option
def graph(project: str | None, as_json: bool) -> None:
    """Link projects, loops, decisions, sessions, approvals, proposals and artifacts, as the records stand."""
    from sbtui.context.work_graph import work_graph
    from sbtui.core.evidence import OWNER

    report(work_graph(OWNER, project), "work.graph", as_json)

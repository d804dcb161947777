"""`sb work`."""

import click

from sbtui.cli.output import json_option, notice, report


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

    found = work_graph(OWNER, project, "all" if as_json else "linked")
    for text in found.notices:
        notice(text)
    report(found, "work.graph", as_json)

"""`sb trust`."""

from pathlib import Path

import click

from sbtui.cli.output import json_option, report


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), default=".")
@click.option("--list", "listing", is_flag=True, help="Show the trusted folders.")
@click.option("--revoke", is_flag=True, help="Take the trust back.")
@json_option
def trust(folder: Path, listing: bool, revoke: bool, as_json: bool) -> None:
    """Trust a folder's skills, AGENTS.md and MCP servers. FOLDER is the working folder unless named."""
    from sbtui.tools.guidance.trust import list_trusted, revoke_trust, trust_folder

    if listing and revoke:
        raise click.UsageError("Give --list or --revoke, not both.")
    if listing:
        report(list_trusted(), "outside.trusted", as_json)
    else:
        report(revoke_trust(folder) if revoke else trust_folder(folder), "outside.trust", as_json)

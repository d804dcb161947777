"""`sb doctor`."""

import click

from sbtui.cli.output import json_option, report


@click.command()
@json_option
def doctor(as_json: bool) -> int:
    """Check the set-up, and give the fix for each fault."""
    from sbtui.commands.doctor import checkup

    result = checkup()
    report(result, "doctor.checkup", as_json)
    return int(not result.ok)

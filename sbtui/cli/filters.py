"""The options that narrow a search, for every command that takes them."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

import click


class Day(click.ParamType[date]):
    """A date, or date words. Of a period such as `March` it gives the first day, or with `end` the last."""

    name = "date"

    def __init__(self, end: bool = False) -> None:
        self.end = end

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        from sbtui.notes.dates import parse_day

        return value if isinstance(value, date) else parse_day(value, self.end)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options, and hands `command` their values as one argument, `filters`."""

    @click.option("--tag", multiple=True, help="Only notes with this tag or a sub-tag of it. Repeatable.")
    @click.option("--path", multiple=True, metavar="GLOB", help="Only notes in this folder or glob. Repeatable.")
    @click.option("--where", multiple=True, metavar="KEY=VALUE", help="Only notes with this property. Repeatable.")
    @click.option("--since", type=Day(), help="Only notes of this date or later: 2027-05-14, 'last week', 7d.")
    @click.option("--until", type=Day(end=True), help="Only notes of this date or earlier.")
    @click.option("--project", metavar="ID", help="Only what is of this project: its id or name.")
    @wraps(command)
    def run(*arguments: Any, **options: Any) -> Any:
        from sbtui.core.evidence import Filters

        where: dict[str, str] = {}
        for test in options.pop("where"):
            key, equals, value = test.partition("=")
            if not (key and equals):
                raise click.UsageError(f"--where takes KEY=VALUE, such as status=active, not {test!r}.")
            if where.setdefault(key, value) != value:
                raise click.UsageError(f"--where names {key} twice. Give each property once.")
        since, until = options.pop("since"), options.pop("until")
        if since and until and since > until:
            raise click.UsageError(f"--since ({since}) is after --until ({until}). Swap them.")
        filters = Filters(tags=options.pop("tag"), paths=options.pop("path"), where=where, since=since, until=until)
        if (project := options.pop("project")) is not None:
            from sbtui.notes.projects import find_project

            filters.project = find_project(project).id
        return command(*arguments, filters=filters, **options)

    return run

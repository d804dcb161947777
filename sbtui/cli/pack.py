"""`sb pack`."""

import click

from sbtui.cli.filters import filter_options
from sbtui.cli.output import json_option, notice, report
from sbtui.core.evidence import Filters, Scope

DEFAULT_BUDGET = 4000


@click.command()
@click.argument("intent", nargs=-1, required=True)
@click.option("--budget", type=click.IntRange(1), default=DEFAULT_BUDGET, show_default=True, help="The most tokens.")
@click.option("--top-k", type=click.IntRange(1, 200), help="The most passages.")
@click.option("--include-private", is_flag=True, help="Draw on private notes too.")
@filter_options
@json_option
def pack(
    intent: tuple[str, ...], budget: int, top_k: int | None, include_private: bool, filters: Filters, as_json: bool
) -> None:
    """Gather the notes, decisions and tasks that bear on INTENT, to paste elsewhere."""
    from sbtui.context.pack import build_pack
    from sbtui.core.config import load_settings
    from sbtui.core.text import counted

    settings = load_settings()
    settings = settings.model_copy(update={"top_k": top_k or settings.top_k})
    result = build_pack(" ".join(intent), Scope(private=include_private), settings, budget, filters)
    for text in result.notices:
        notice(text)
    if result.withheld:
        notice(f"Left out {counted(result.withheld, 'private note')} that matched. --include-private adds them.")
    report(result, "pack.pack", as_json)

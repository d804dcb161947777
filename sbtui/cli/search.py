"""`sb search`."""

import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from sbtui.cli.filters import filter_options
from sbtui.cli.output import json_option, notice, report

if TYPE_CHECKING:
    from sbtui.core.evidence import Filters
    from sbtui.notes.search import Mode


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--top-k", type=click.IntRange(1, 1000), metavar="N", help="How many passages.  [default: 8]")
@click.option("--mode", type=click.Choice(["hybrid", "keyword", "vector"]), default="hybrid", show_default=True)
@filter_options
@click.option("--explain", "note", metavar="PATH", help="Say why that note was or was not found.")
@json_option
def search(
    query: tuple[str, ...], top_k: int | None, mode: "Mode", filters: "Filters", note: str | None, as_json: bool
) -> None:
    """Find passages by their words and their meaning. The QUERY - reads one a line, and prints one object a line."""
    from sbtui.core.config import load_settings
    from sbtui.core.evidence import OWNER
    from sbtui.notes.search import search

    top_k, batch = top_k or load_settings().top_k, query == ("-",)
    told = set[str]()
    for text, fresh in _piped_queries() if batch else [(" ".join(query), True)]:
        if note:
            from sbtui.notes.explain import explain

            report(explain(text, note, top_k=top_k, mode=mode, filters=filters), "search.explanation", as_json or batch)
            continue
        found = search(text, OWNER, top_k=top_k, mode=mode, filters=filters, fresh=fresh)
        report(found, "search.results", as_json or batch)
        for message in found.notices:
            if message not in told:
                told.add(message)
                notice(message)


def _piped_queries() -> Iterator[tuple[str, bool]]:
    """Each line, and whether it needs a look at the files. Those that were waiting together share one."""
    unfinished = b""
    while data := os.read(sys.stdin.fileno(), 65_536):
        *lines, unfinished = (unfinished + data).split(b"\n")
        for number, line in enumerate(lines):
            yield line.decode("utf-8-sig", "replace").strip(), number == 0
    if unfinished:
        yield unfinished.decode("utf-8-sig", "replace").strip(), True

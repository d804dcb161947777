"""Standard output is data; everything else goes to standard error."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

import click

from sbtui.core.text import visible

if TYPE_CHECKING:
    from pydantic import BaseModel
    from rich.console import Console, RenderableType

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def notice(text: str) -> None:
    print(visible(text), file=sys.stderr, flush=True)


def report(result: BaseModel, view: str, as_json: bool) -> None:
    """Prints `result` as JSON, or through `view`: `"search.results"` is that function of `sbtui.views`.

    The view goes by name so that JSON output never imports Rich.
    """
    if as_json:
        print(result.model_dump_json(), flush=True)
        return
    module, function = view.split(".")
    draw: Callable[[BaseModel], RenderableType] = getattr(import_module(f"sbtui.views.{module}"), function)
    show(draw(result))


def show(view: RenderableType) -> None:
    if sys.stdout.isatty():
        _console().print(view)
    else:
        print(as_text(view), flush=True)


def as_text(view: RenderableType) -> str:
    """`view` without colour. A line of it is a line of text, however long."""
    if isinstance(plain := getattr(view, "plain", None), str):
        return "\n".join(line.rstrip() for line in plain.expandtabs().split("\n"))
    lines = _console(width=100_000).render_lines(view, pad=False)
    return "\n".join("".join(segment.text for segment in line).rstrip() for line in lines)


def _console(width: int | None = None) -> Console:
    from rich.console import Console

    return Console(width=width, markup=False, highlight=False, emoji=False)

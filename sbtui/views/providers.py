"""Providers, their models and the model host."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sbtui.core.text import counted, visible
from sbtui.providers.capabilities import ABILITIES, Capabilities

if TYPE_CHECKING:
    from sbtui.providers.host import HostStatus
    from sbtui.providers.overview import ModelList, ProviderList

SHORT_NAMES = {"streaming": "stream", "structured_output": "json", "reasoning": "think"}


def host(status: HostStatus) -> Text:
    if status.running:
        return Text(f"The model host is running (pid {status.pid}).")
    return Text("The model host is not running. It starts when it is needed.")


def matrix(result: ProviderList) -> RenderableType:
    """What each provider can do, then the step that would make each of the others ready."""
    if not result.providers:
        return Text("No provider matches. Try a name, or an ability such as tools or reasoning.")
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim")
    table.add_column("provider", no_wrap=True)
    table.add_column("model", overflow="fold")
    table.add_column("runs", no_wrap=True)
    for name in ABILITIES:
        table.add_column(SHORT_NAMES.get(name, name), justify="center", no_wrap=True)
    for record in result.providers:
        place = Text("device", "green") if record.on_device else Text("hosted")
        marks = [Text("✓", "green") if getattr(record, name) else Text("·", "dim") for name in ABILITIES]
        table.add_row(_name(record), *([Text(visible(record.model)), place, *marks] if record.model else []))
    waiting = [record for record in result.providers if not record.ready]
    return Group(table, Text(), _readiness(waiting)) if waiting else table


def health(result: ProviderList) -> Table:
    return _readiness(result.providers)


def _readiness(records: list[Capabilities]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for record in records:
        table.add_row(_name(record), Text(visible(f"ready ({record.model})" if record.ready else record.setup)))
    return table


def models(result: ModelList) -> Text:
    source = "discovered" if result.source == "discovered" else "the fallback list"
    text = Text.assemble((visible(f"{result.provider}: {counted(len(result.models), 'model')}, {source}"), "bold"))
    if result.reason:
        text.append(f"\n{visible(result.reason)}", "yellow")
    return text.append("".join(f"\n  {visible(model)}" for model in result.models))


def _name(record: Capabilities) -> Text:
    return Text.assemble(("✓ ", "green") if record.ready else ("○ ", "yellow"), (visible(record.provider), "bold"))

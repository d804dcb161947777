"""Providers, their models and the model host."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sbtui.core.text import counted
from sbtui.providers.capabilities import ABILITIES, Capabilities
from sbtui.views.layout import Columns, Stack, styled
from sbtui.views.lines import Line, Lines

if TYPE_CHECKING:
    from sbtui.providers.host import HostStatus
    from sbtui.providers.overview import ModelList, ProviderList

SHORT_NAMES = {"streaming": "stream", "structured_output": "json", "reasoning": "think"}


def host(status: HostStatus) -> Lines:
    if status.running:
        return Lines([styled(f"The model host is running (pid {status.pid}).")])
    return Lines([styled("The model host is not running. It starts when it is needed.")])


def matrix(result: ProviderList) -> Lines | Columns | Stack:
    """What each provider can do, then the step that would make each of the others ready."""
    if not result.providers:
        return Lines([styled("No provider matches. Try a name, or an ability such as tools or reasoning.")])
    abilities = {name: SHORT_NAMES.get(name, name) for name in ABILITIES}
    rows = [[styled(heading, "dim") for heading in ("provider", "model", "runs", *abilities.values())]]
    for record in result.providers:
        place = styled("device", "green") if record.on_device else styled("hosted")
        marks = [_mark(getattr(record, name), len(heading)) for name, heading in abilities.items()]
        rows.append([_name(record), *([styled(record.model), place, *marks] if record.model else [])])
    table = Columns(rows, gap=1, wrapping=[1])
    waiting = [record for record in result.providers if not record.ready]
    return Stack(table, Lines([()]), _readiness(waiting)) if waiting else table


def health(result: ProviderList) -> Columns:
    return _readiness(result.providers)


def _readiness(records: list[Capabilities]) -> Columns:
    return Columns([(_name(one), styled(f"ready ({one.model})" if one.ready else one.setup)) for one in records])


def models(result: ModelList) -> Lines:
    source = "discovered" if result.source == "discovered" else "the fallback list"
    heading = styled(f"{result.provider}: {counted(len(result.models), 'model')}, {source}", "bold")
    reason = [styled(result.reason, "yellow")] if result.reason else []
    return Lines([heading, *reason, *(styled(f"  {model}") for model in result.models)])


def _mark(has: bool, width: int) -> Line:
    return ((" " * ((width - 1) // 2), ""), ("✓", "green") if has else ("·", "dim"))


def _name(record: Capabilities) -> Line:
    return (("✓ ", "green") if record.ready else ("○ ", "yellow"), (record.provider, "bold"))

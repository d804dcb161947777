"""Draft posts."""

from datetime import datetime

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from sbtui.core.text import shorten, visible
from sbtui.store.drafts import Draft
from sbtui.work.drafts import LIMIT, Drafts, History


def drafts(found: Drafts) -> RenderableType:
    if not found.drafts:
        return Text("No drafts. Add one with `sb social x drafts create`, or run x_agent_engineering_publisher.")
    table = Table("id", "status", "pillar", "length", "post", box=None, pad_edge=False, header_style="dim")
    table.columns[0].no_wrap = True
    for one in found.drafts:
        cells = (one.id, one.status, one.pillar, str(one.length), shorten(one.text, 60))
        table.add_row(*(Text(visible(cell)) for cell in cells))
    return table


def draft(one: Draft) -> Text:
    from sbtui.notes.privacy import private_among

    facts = visible(f"  {one.status} · {one.pillar} · {one.format} · ")
    length = (f"{one.length}/{LIMIT}", "red" if one.length > LIMIT else "")
    lines = [Text.assemble((one.id, "bold"), facts, length), Text(), Text(visible(one.text))]
    lines += [Text(visible(f"↳ {each.place}"), "dim") for each in one.evidence]
    if one.notes and private_among(one.notes):
        lines.append(Text("⚠ It drew on a note that is private, or gone.", "yellow"))
    if one.status == "queued":
        lines.append(Text("Queued for you to post. sb publishes nothing.", "dim"))
    return Text("\n").join(lines)


def history(found: History) -> Text:
    return Text("\n").join(
        Text.assemble((f"{datetime.fromtimestamp(step.at):%Y-%m-%d %H:%M}", "dim"), f"  {step.status}  ")
        + visible(step.notes)
        for step in found.history
    )

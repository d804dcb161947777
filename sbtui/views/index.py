"""The index and its sources."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sbtui.core.text import counted, visible

if TYPE_CHECKING:
    from sbtui.notes.ingest import IngestReport
    from sbtui.notes.status import IndexStatus, Skipped, SourceList


def ingested(report: IngestReport) -> RenderableType:
    counts = {"added": report.added, "updated": report.updated, "removed": report.removed}
    changes = ", ".join(f"{count:,} {verb}" for verb, count in counts.items() if count) or "nothing changed"
    line = Text.assemble(("✓ ", "green"), (counted(report.notes, "note"), "bold"), f" indexed: {changes}")
    details = [counted(report.passages, "passage")]
    details += [f"{report.embedded:,} embedded now"] if report.embedded else []
    details += [f"{report.unembedded:,} not embedded yet"] if report.unembedded else []
    line.append(f" · {', '.join(details)} · {report.seconds:.1f} s", "dim")
    return Group(*_skipped(report.skipped), line)


def sources(listed: SourceList) -> RenderableType:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Source", style="bold", overflow="fold")
    table.add_column("Notes", justify="right")
    table.add_column("State")
    table.add_column("Path", overflow="fold")
    for source in listed.sources:
        state = Text("✓ sample" if source.sample else "✓ ready", "green")
        if source.problem:
            state = Text(f"× {source.problem.removeprefix('is ')}", "red")
        table.add_row(Text(visible(source.name)), f"{source.notes:,}", state, Text(visible(source.path)))
    return table


def status(index: IndexStatus) -> RenderableType:
    facts = {
        "Notes": f"{index.notes:,}",
        "Passages": f"{index.passages:,}",
        "Embedded": f"{index.embedded:,} of {index.passages:,} ({index.model})",
        "Pending": counted(index.pending, "change") + (", indexing now" if index.indexing else ""),
        "Last ingest": f"{index.last_ingest:%Y-%m-%d %H:%M}" if index.last_ingest else "never",
    }
    lines = [Text.assemble((f"{name + ':':<13}", "dim"), visible(value)) for name, value in facts.items()]
    return Group(*lines, Text(), sources(index), *([Text()] if index.skipped else []), *_skipped(index.skipped))


def _skipped(files: list[Skipped]) -> list[Text]:
    return [Text.assemble(("! Skipped ", "yellow"), visible(f"{file.path}: {file.reason}")) for file in files]

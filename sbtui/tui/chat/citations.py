"""The list under a reply: each citation with its check, and what the checks found wrong."""

from rich.segment import Segment
from rich.text import Text

from sbtui.core.events import TurnEnd
from sbtui.core.evidence import Citation
from sbtui.core.text import shorten, visible
from sbtui.tui.drawing.rows import (
    ACCENT,
    BAD,
    BOLD,
    GOOD,
    MARK,
    MUTED,
    WARN,
    Row,
    filled,
    marked,
    on_click,
    prefixed,
    wrap,
)
from sbtui.views.reply import HEADINGS, MARKS, source_name

FOLDED_CITATIONS = 8
COLOURS = {"ok": GOOD, "mismatch": WARN, "unknown": BAD}


def citation_rows(end: TurnEnd, cited: Citation | None, unfolded: bool, width: int) -> tuple[list[Row], range]:
    """The rows, and which of them show `cited`, the one that the keyboard is on."""
    whole = unfolded or cited or len(end.citations) <= FOLDED_CITATIONS + 1
    shown = end.citations if whole else end.citations[:FOLDED_CITATIONS]
    marker_width = max((len(f"[{citation.passage.n}]") for citation in shown), default=0)
    # Two sentences can have the same fault.
    warnings = list({(each.marker, each.reason): each for each in end.warnings}.values())
    rows: list[Row] = []
    cited_rows = range(0)
    for kind, heading in HEADINGS.items():
        group = [citation for citation in shown if citation.passage.kind == kind]
        if group:
            rows.append([Segment(heading, MUTED)])
        for citation in group:
            lines = _citation(citation, marker_width, width, in_full=unfolded or citation is cited)
            if citation is cited:
                cited_rows, lines = range(len(rows), len(rows) + len(lines)), filled(lines, width, MARK + BOLD)
            rows += lines
            for warning in [each for each in warnings if each.marker == f"[{citation.passage.n}]"]:
                warnings.remove(warning)
                rows += marked(" " * (marker_width + 3), COLOURS[warning.status], warning.reason, width)
    if hidden := len(end.citations) - len(shown):
        rows.append([Segment(f"▸ {hidden:,} more", MUTED + on_click("unfold_clicked"))])
    for warning in warnings:
        marker = f"{shorten(warning.marker, 40):<{marker_width}} {MARKS[warning.status]} "
        rows += marked(visible(marker), COLOURS[warning.status], warning.reason, width)
    return rows, cited_rows


def _citation(citation: Citation, marker_width: int, width: int, in_full: bool) -> list[Row]:
    passage, indent = citation.passage, marker_width + 3
    click = on_click(f"cite({passage.n})")
    marker = Segment(f"[{passage.n}]".ljust(marker_width + 1), ACCENT + click)
    check = Segment(f"{MARKS[citation.status]} ", COLOURS[citation.status])
    name = Text(visible(source_name(citation)), click)
    if passage.kind == "note" and not in_full:
        name = _in_one_row(name, width - indent)
    first, *rest = wrap(name, width - indent)
    return [[marker, check, *first], *prefixed(rest, Segment(" " * indent))]


def _in_one_row(path: Text, width: int) -> Text:
    """Gives up the outer folders first, and then the end."""
    while path.cell_len > width and (slash := path.plain.partition("#")[0].find("/", 2)) >= 0:
        path = Text(f"…{path.plain[slash:]}", path.style)
    path.truncate(width, overflow="ellipsis")
    return path

"""A reply, its citations and its cost as plain text. Headless turns print these, so Rich is not imported."""

from sbtui.core.events import TurnEnd
from sbtui.core.evidence import Citation
from sbtui.core.text import counted
from sbtui.core.usage import Usage

HEADINGS = {"note": "Local citations:", "web": "Web citations:", "total": "Counted:"}
MARKS = {"ok": "✓", "mismatch": "⚠", "unknown": "×"}


def tokens(count: int) -> str:
    if count < 10_000:
        return f"{count:,} tok"
    return f"{count / 1e3:.1f}k tok" if count < 999_950 else f"{count / 1e6:.2f}M tok"


def dollars(cost: float | None) -> str:
    if cost is None:
        return "cost unknown"
    if 0 < cost < 0.00005:
        return "<$0.0001"
    return f"${cost:.{4 if 0 < cost < 0.01 else 3 if 0 < cost < 1 else 2}f}"


def cost_line(usage: Usage, model: str) -> str:
    return f"{'~' if usage.estimated else '+'}{tokens(usage.tokens)} · {dollars(usage.cost_usd)} · {model}"


def source_name(citation: Citation) -> str:
    passage = citation.passage
    return {"note": passage.anchor, "web": f"{passage.title}: {passage.path}", "total": passage.text}[passage.kind]


def citation_list(end: TurnEnd) -> str:
    blocks = []
    for kind, heading in HEADINGS.items():
        cited = [citation for citation in end.citations if citation.passage.kind == kind]
        blocks.append([heading, *(f"[{c.passage.n}] {MARKS[c.status]} {source_name(c)}" for c in cited)])
    blocks.append(["Citation warnings:", *(f"{w.marker} {w.status}: {w.reason}" for w in end.warnings)])
    return "\n\n".join("\n".join(block) for block in blocks if len(block) > 1)


def with_citations(end: TurnEnd) -> str:
    text = end.text
    if end.warnings:
        from sbtui.context.markers import flag_warnings

        text = flag_warnings(text, end.warnings)
    return "\n\n".join(filter(None, [text.strip(), citation_list(end)]))


def withheld_notice(end: TurnEnd) -> str:
    verb = "was" if end.withheld == 1 else "were"
    return f"{counted(end.withheld, 'private note')} matched and {verb} withheld from {end.provider}."

"""A session's health and its budgets."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sbtui.agent.health import WARN_AT, Health
from sbtui.core.health import SIGNALS, Reading
from sbtui.core.text import counted, visible
from sbtui.views.reply import dollars

BAR_WIDTH = 20
MARKS = {
    "healthy": ("●", "green"),
    "near a limit": ("▲", "yellow"),
    "over a limit": ("▲", "red"),
    "paused": ("■", "red"),
}


def status(health: Health) -> Text:
    mark, colour = MARKS[health.status]
    return Text(f"{mark} {health.status}", colour)


def snapshot(health: Health) -> RenderableType:
    lines = [Text.assemble("Health: ", status(health), (f"  policy {health.policy}", "dim")), used(health)]
    pending = f"Pending approval: {health.approval_id}" if health.approval_id else ""
    return Group(*lines, bars(health.readings), *(Text(line) for line in (pending, health.hint) if line))


def quota(health: Health) -> RenderableType:
    return Group(Text(f"Session: {visible(health.session_id)}"), snapshot(health))


def used(health: Health) -> Text:
    usage = health.usage
    parts = [
        f"{usage.prompt_tokens:,} prompt ({usage.cached_tokens:,} cached)",
        f"{usage.completion_tokens:,} completion",
        counted(usage.calls, "call"),
        dollars(usage.cost_usd) + (", partly estimated" if usage.estimated else ""),
    ]
    return Text(f"Used: {' · '.join(parts)}")


def risks(health: Health) -> Text:
    lines = [Text(f"▲ {risk.as_text()} ({flag(risk)})", "red") for risk in health.risks]
    return Text("\n").join(lines) if lines else Text("No risks: every signal is under its threshold.")


def policy(health: Health) -> Text:
    budgets = [f"{flag(reading)} {reading.limit:.10g}" for reading in health.readings]
    return Text("\n".join([f"Policy: {health.policy}", *budgets]))


def flag(reading: Reading) -> str:
    return f"--health-max-{reading.signal.replace('_', '-')}"


def bars(readings: list[Reading], width: int = BAR_WIDTH) -> Table:
    table = Table.grid(padding=(0, 2))
    for reading in readings:
        filled = min(width, round(reading.share * width))
        colour = "red" if reading.share >= 1 else "yellow" if reading.share >= WARN_AT else "green"
        bar = Text.assemble(("━" * filled, colour), ("─" * (width - filled), "dim"))
        table.add_row(Text(SIGNALS[reading.signal]), bar, Text(reading.amounts(), "dim", no_wrap=True))
    return table

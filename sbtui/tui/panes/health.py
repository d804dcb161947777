"""The Health pane: the gate and its keys, a bar for each budget, and what was spent over time."""

import asyncio

from rich.console import Group, RenderableType
from rich.segment import Segment
from rich.text import Text
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.containers import Horizontal

from sbtui.agent import health
from sbtui.agent.health import Health, Spending
from sbtui.core.health import Reading
from sbtui.tui.drawing import times
from sbtui.tui.drawing.charts import Chart
from sbtui.tui.drawing.rows import MUTED, Row
from sbtui.tui.panes.pane import Pane, Refresher
from sbtui.tui.widgets.bar import hint, hints
from sbtui.tui.widgets.blockview import Block, BlockView, Empty, View
from sbtui.views import health as views
from sbtui.views.reply import dollars, tokens

CALLS_CHARTED = 120
SPACED_FROM = 40
"""The rows from which there is a blank one under each bar."""
WAYS_ON = {"approve_gate": "one more budget", "resume_gate": "one more turn", "observe_gate": "stop enforcing"}
POLICIES = {
    "approval": "a spent budget pauses the session and asks you",
    "pause": "a spent budget pauses the session",
    "observe": "budgets are shown, not enforced",
}


class Bars(Block):
    def __init__(self, readings: list[Reading], spaced: bool) -> None:
        self._readings, self._spaced = readings, spaced
        self.height = len(readings) * (1 + spaced)

    def draw(self, width: int) -> list[Row]:
        words = View(views.bars(self._readings, 0)).draw(200)
        room = width - max(map(Segment.get_line_length, words)) - 2
        rows = View(views.bars(self._readings, max(room, 5)), margin=1).draw(width)
        return [each for line in rows for each in (line, [])] if self._spaced else rows


class Panel(BlockView, can_focus=False):
    def __init__(self, id: str, title: str) -> None:
        super().__init__(id)
        self.border_title = title


class HealthPane(Pane, can_focus=True):
    SCOPE = "Health"

    def __init__(self) -> None:
        super().__init__()
        self._budgets = Panel("budgets", "Budgets")
        self._by_day, self._by_call = Panel("by-day", "By day, all sessions"), Panel("by-call", "By call, this session")
        self._read = Refresher(self, self._fill)
        self._report: Health | None = None

    def compose(self) -> ComposeResult:
        yield self._budgets
        yield Horizontal(self._by_day, self._by_call, id="spending")

    def enter(self) -> None:
        self.screen.set_focus(self)
        self._read()

    def store_changed(self) -> None:
        self._read()

    def on_resize(self) -> None:
        self._read()

    def hints(self) -> Text:
        return hints(self.brain.keymap, self.SCOPE) if self._budgets.max_scroll_y else Text()

    async def _fill(self) -> None:
        chat = self.brain.chat
        report, spent = await asyncio.to_thread(
            lambda: (health.report(chat.session, chat.settings.health), health.spending(chat.session, CALLS_CHARTED))
        )
        self._report = report
        head = Text.assemble(views.status(report), (f"  policy {report.policy}: {POLICIES[report.policy]}", MUTED))
        top: list[RenderableType] = [head, *([views.risks(report)] if report.risks else [])]
        if report.status == "paused":
            label = self.brain.keymap.label
            top.append(
                Text("   ").join(hint(label(key), words, f"screen.perform('{key}')") for key, words in WAYS_ON.items())
            )
        gap = [View(Text())] * self.screen.has_class("-tall")
        bars = Bars(report.readings, spaced=self.size.height >= SPACED_FROM)
        self._budgets.replace([*gap, View(Group(*top), margin=1), *gap, bars])
        self._budgets.border_subtitle = views.used(report)
        self._show_charts(spent)

    def _show_charts(self, spent: Spending) -> None:
        total = sum(spent.by_day.values())
        days = [(f"{day:%d %b}", cost) for day, cost in spent.by_day.items()]
        self._by_day.show([Chart(days, dollars) if total else Empty("Nothing is spent yet. Each day adds a column.")])
        self._by_day.border_subtitle = Text(f"{dollars(total)} in {len(days)} days")
        calls: Block = Empty("No tokens are used yet. Each call to a model adds a column.")
        if any(cost for _, _, cost in spent.by_call):
            calls = Chart([(times.clock(at), cost) for at, _, cost in spent.by_call], dollars)
        elif any(count for _, count, _ in spent.by_call):
            calls = Chart([(times.clock(at), count) for at, count, _ in spent.by_call], lambda n: tokens(int(n)))
        self._by_call.show([calls])

    async def action_open_gate(self, decision: str) -> None:
        if not self._report or self._report.status != "paused":
            raise SkipAction
        await self.brain.window.action_command(f"/health {decision}")

    def action_scroll_health(self, by: int) -> None:
        self._budgets.page(by)

"""The Health pane: the gate and its keys, a bar for each budget, and what was spent over time."""

import asyncio
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.containers import Container

from sbtui.agent import health
from sbtui.agent.health import Health, Spending
from sbtui.core.health import Reading
from sbtui.tui.drawing import times
from sbtui.tui.drawing.charts import Chart
from sbtui.tui.drawing.rows import BOLD, MUTED, Row
from sbtui.tui.panes.pane import Pane, Refresher
from sbtui.tui.widgets.bar import hint, hints
from sbtui.tui.widgets.blockview import Block, BlockView, View
from sbtui.views import health as views
from sbtui.views.reply import dollars, tokens

CALLS_CHARTED = 120
WAYS_ON = {"approve_gate": "one more budget", "resume_gate": "one more turn", "observe_gate": "stop enforcing"}
POLICIES = {
    "approval": "a spent budget pauses the session and asks you",
    "pause": "a spent budget pauses the session",
    "observe": "budgets are shown, not enforced",
}


class Bars(Block):
    def __init__(self, readings: list[Reading]) -> None:
        self._readings, self.height = readings, len(readings)

    def draw(self, width: int) -> list[Row]:
        words = View(views.bars(self._readings, 0)).draw(200)
        room = width - max(sum(segment.cell_length for segment in line) for line in words) - 2
        return View(views.bars(self._readings, min(max(room, 5), 48)), margin=1).draw(width)


class Panel(BlockView, can_focus=False):
    def put(self, blocks: Sequence[Block]) -> None:
        self.show(blocks, self._place)


class HealthPane(Pane, can_focus=True):
    SCOPE = "Health"

    def __init__(self) -> None:
        super().__init__()
        self._budgets, self._spending = Panel("budgets"), Panel("spending")
        self._budgets.border_title, self._spending.border_title = "Budgets", "Spending"
        self._read = Refresher(self, self._fill)
        self._report: Health | None = None

    def compose(self) -> ComposeResult:
        with Container(classes="list-body"):
            yield from (self._budgets, self._spending)

    def enter(self) -> None:
        self.screen.set_focus(self)
        self._read()

    def store_changed(self) -> None:
        self._read()

    def on_resize(self) -> None:
        self._read()

    def hints(self) -> Text:
        return hints(self.brain.keymap, self.SCOPE)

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
            top.append(Text("   ").join(hint(label(key), words, f"health.{key}") for key, words in WAYS_ON.items()))
        used = views.used(report)
        used.stylize(MUTED)
        gap = [View(Text())] * self.screen.has_class("-tall")
        self._budgets.put([View(Group(*top), margin=1), *gap, Bars(report.readings)])
        self._spending.put([*self._charts(spent), View(Text()), View(used, margin=1)])

    def _charts(self, spent: Spending) -> list[Block]:
        wide = self.screen.has_class("-wide")
        tall = max((self.size.height - 11) // 2 if wide else (self.size.height - 24) // 2, 2)
        blocks: list[Block] = []
        if total := sum(spent.by_day.values()):
            days = [(f"{day:%d %b}", cost) for day, cost in spent.by_day.items()]
            blocks += [
                _heading("By day", f"all sessions · {dollars(total)} in {len(days)} days"),
                Chart(days, dollars, tall),
            ]
        if any(cost for _, _, cost in spent.by_call):
            calls = Chart([(times.clock(at), cost) for at, _, cost in spent.by_call], dollars, tall)
        elif any(count for _, count, _ in spent.by_call):
            calls = Chart([(times.clock(at), n) for at, n, _ in spent.by_call], lambda n: tokens(int(n)), tall)
        else:
            return blocks or [View(Text("Nothing is spent yet. Each call to a model adds a column here.", MUTED), 1)]
        return [*blocks, *[View(Text())] * bool(blocks), _heading("By call", "this session"), calls]

    def _paused(self) -> None:
        if not self._report or self._report.status != "paused":
            raise SkipAction

    async def action_approve_gate(self) -> None:
        self._paused()
        await self.brain.window.action_command("/health approve")

    async def action_resume_gate(self) -> None:
        self._paused()
        await self.brain.window.action_command("/health resume")

    async def action_observe_gate(self) -> None:
        self._paused()
        await self.brain.window.action_command("/health observe")

    def action_scroll_health(self, by: int) -> None:
        for panel in (self._budgets, self._spending):
            panel.page(by)


def _heading(name: str, about: str) -> Block:
    return View(Text.assemble((name, BOLD), (f"  {about}", MUTED)), margin=1)

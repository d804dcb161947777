"""The parts of a reply that are not prose: a remark, a plan and its steps."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sbtui.core import events as ev
from sbtui.core.plan import Step
from sbtui.core.text import visible
from sbtui.tui.drawing.rows import ACCENT, BOLD, GOOD, MUTED, STRONG, Row, bulleted, prefixed, wrap
from sbtui.tui.widgets.blockview import Block

MARKS = {"pending": ("☐", MUTED, Style()), "in_progress": ("◐", ACCENT, BOLD), "completed": ("✓", GOOD, MUTED)}
EDGE = Segment("┃ ", ACCENT)


class Remark(Block):
    def __init__(self, mark: tuple[str, Style], text: str) -> None:
        self._mark, self._text = mark, text

    def draw(self, width: int) -> list[Row]:
        return bulleted(f"{self._mark[0]} ", self._mark[1], Text(visible(self._text), MUTED), width)


def _steps(steps: Sequence[Step], width: int) -> list[Row]:
    rows: list[Row] = []
    for number, step in enumerate(steps, 1):
        mark, colour, style = MARKS[step.status]
        rows += bulleted(f"{mark} {number}. ", colour, Text(visible(step.title), style), width)
    return rows


class PlanCard(Block):
    def __init__(self, plan: ev.PlanArtifact) -> None:
        self.plan = plan

    def draw(self, width: int) -> list[Row]:
        plan, width = self.plan, width - EDGE.cell_length
        rows = wrap(Text.assemble(("Plan  ", STRONG), (visible(plan.goal), BOLD)), width)
        rows += wrap(Text(visible(plan.summary)), width) if plan.summary else []
        rows += _steps(plan.steps, width)
        for heading, items in plan.sections().items():
            rows.append([Segment(heading, MUTED)])
            rows += [line for item in items for line in bulleted("· ", MUTED, Text(visible(item)), width)]
        return prefixed(rows, EDGE, EDGE)


class Progress(Block):
    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps

    def draw(self, width: int) -> list[Row]:
        done = sum(step.status == "completed" for step in self._steps)
        head = [Segment("Steps  ", STRONG), Segment(f"{done} of {len(self._steps)} done", MUTED)]
        return prefixed([head, *_steps(self._steps, width - EDGE.cell_length)], EDGE, EDGE)

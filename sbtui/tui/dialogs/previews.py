"""Exactly what an approval is for, as the dialog and the Approvals pane show it."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.text import Text

from sbtui.core.action import Action
from sbtui.core.text import counted, shorten, visible
from sbtui.tui.drawing.code import code_rows
from sbtui.tui.drawing.diffs import diff_blocks
from sbtui.tui.drawing.rows import BOLD, WARN, Row, prefixed
from sbtui.tui.widgets.blockview import Block, View


class Code(Block):
    def __init__(self, code: str, language: str) -> None:
        # A carriage return changes what a command does, so it may not vanish as it does from prose.
        self._code, self._language = visible(code.replace("\r", "␍")), language
        self.height = code.count("\n") + 1

    def draw(self, width: int) -> list[Row]:
        return prefixed(code_rows(self._code, self._language, width - 2, growing=False), Segment(" "))


def headline(actions: Sequence[Action]) -> str:
    more = f" and {counted(len(actions) - 1, 'more change')}" if len(actions) > 1 else ""
    return "".join(action.summary for action in actions[:1]) + more


def action_blocks(actions: Sequence[Action]) -> list[Block]:
    blocks: list[Block] = []
    for action in actions:
        summary = action.summary
        if action.syntax == "bash":
            # The whole command follows.
            summary = summary.replace(f"Run {shorten(action.detail, 80)}", "Run this command", 1)
        blocks.append(View(Text("\n" * bool(blocks) + visible(summary), BOLD), margin=1))
        if action.detail and action.syntax == "diff":
            blocks += diff_blocks(action.detail, summary)
        elif action.detail:
            blocks.append(Code(action.detail, action.syntax))
    return blocks


def cautions(actions: Sequence[Action]) -> list[Text]:
    said = []
    for one in actions:
        said += [one.warning, one.always_asks and f"This always asks: {one.always_asks}."]
    return [Text(f"⚠ {visible(caution)}", WARN) for caution in dict.fromkeys(said) if caution]

"""The blocks of the transcript. A live turn and a stored one are the same fold over the same events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.segment import Segment
from rich.text import Text

from sbtui.context.markers import flag_warnings
from sbtui.core import events as ev
from sbtui.core.evidence import Citation, Passage
from sbtui.core.text import counted, shorten, visible
from sbtui.core.usage import Usage
from sbtui.tui.actions import Keymap
from sbtui.tui.chat.cards import PlanCard, Progress, Remark
from sbtui.tui.chat.citations import citation_rows
from sbtui.tui.chat.thinking import Deed, Thinking
from sbtui.tui.drawing import times
from sbtui.tui.drawing.rows import (
    ACCENT,
    BAD,
    BOLD,
    MUTED,
    SHADE,
    STRONG,
    WARN,
    Row,
    bulleted,
    filled,
    marked,
    on_click,
    prefixed,
    row,
    view_rows,
    wrap,
)
from sbtui.tui.widgets.bar import hint
from sbtui.tui.widgets.blockview import Block
from sbtui.views.reply import cost_line, dollars, withheld_notice

if TYPE_CHECKING:
    from sbtui.tui.drawing.markdown import Markdown

PROSE_WIDTH = 110
FOLDED_LINES, FOLDED_CHARS = 12, 1500
SHORT_PREAMBLE = 4
"""An answer that starts within so many rows is shown with all that is above it."""
INDENT = Segment("  ")


class Entry(Block):
    """One thing said, which the keyboard can stop on. Its last row is the gap below it."""

    unfolded = False
    event_id = 0
    """The stored message that it shows, if it is one."""
    question = ""
    """What the user wrote to bring it about."""
    question_id = 0

    def unfold(self) -> None:
        self.unfolded = not self.unfolded
        self.changed()


class Prompt(Entry):
    height = 2

    def __init__(self, text: str, event_id: int = 0) -> None:
        self.question, self.event_id, self.question_id = text, event_id, event_id

    @property
    def text(self) -> str:
        return self.question

    def draw(self, width: int) -> list[Row]:
        shown = self.text if self.unfolded else "\n".join(self.text[:FOLDED_CHARS].split("\n")[:FOLDED_LINES])
        text = Text.assemble((visible(shown), BOLD))
        if hidden := len(self.text) - len(shown):
            text.append(f"\n▸ {counted(hidden, 'more character')}", MUTED + on_click("unfold_clicked"))
        return [*filled(bulleted("› ", STRONG, text, min(width, PROSE_WIDTH)), width, SHADE), []]


class Output(Entry):
    """What a slash command showed, or a word from the screen itself."""

    start_row = 0

    def __init__(self, view: RenderableType) -> None:
        self.view = view

    def draw(self, width: int) -> list[Row]:
        return [*prefixed(view_rows(self.view, width - 2), INDENT), []]


class Offer(Block):
    """A next step that one key takes, until something else is sent."""

    def __init__(self, command: str, label: str, keymap: Keymap) -> None:
        self.command = command
        self._shown = [[INDENT, *row(hint(keymap.label("continue"), visible(label), "chat.continue"))], []]

    def withdraw(self) -> None:
        self._shown = []
        self.changed()

    def draw(self, width: int) -> list[Row]:
        return self._shown


class Problem(Output):
    def __init__(self, text: str) -> None:
        super().__init__(Text(visible(text), BAD))


@dataclass
class Prose:
    """What one model call said."""

    text: str = ""
    growing: bool = True
    flagged: str = ""
    markdown: "Markdown | None" = field(default=None, repr=False)

    def rows(self, width: int) -> list[Row]:
        # The parser and the highlighter are not needed for the first paint.
        from sbtui.tui.drawing.markdown import Markdown

        self.markdown = self.markdown or Markdown()
        return self.markdown.rows(self.flagged or self.text, width, self.growing)


class Reply(Entry):
    height = 12

    def __init__(self, start: ev.TurnStart, keymap: Keymap) -> None:
        self.question, self.question_id, self._keymap = start.text, start.id, keymap
        self.applying, self.last_id = start.plan_id, start.id
        self.unanswered: dict[str, ev.ToolConfirm] = {}
        self.plan: ev.PlanArtifact | None = None
        self.changed_files: dict[str, None] = {}
        self._gate: ev.HealthGate | None = None
        self._afterwards: list[Block] = []
        self.thinking = Thinking()
        self.parts: list[Prose | Block] = []
        self.passages: dict[int, Passage] = {}
        """Those supplied in this turn, by number."""
        self.end: ev.TurnEnd | None = None
        self.cited: Citation | None = None
        """The citation that the keyboard is on."""
        self.live = self.costed = False
        self.streams = False
        """Whether it is written bit by bit. Counting its pieces cannot tell: those that come at once are joined."""
        self.latest = True
        self.cited_rows = range(0)
        self._prose = Prose(growing=False)

    @property
    def text(self) -> str:
        return "\n\n".join(part.text for part in self.parts if isinstance(part, Prose))

    @property
    def citations(self) -> list[Citation]:
        return self.end.citations if self.end else []

    @property
    def can_continue(self) -> bool:
        return self.end is not None and self.end.status in ("max_steps", "timeout", "failed", "interrupted")

    @property
    def _answer(self) -> Prose | None:
        """What is there to be read. Not so while the turn acts, if its end asks for something, or in history."""
        if self.end:
            return self._prose if self.live and self.end.status == "done" else None
        return self._prose if self.parts and self.parts[-1] is self._prose else None

    def add(self, event: ev.Event) -> None:
        self.last_id = max(self.last_id, event.id)
        # What was done, and not just read, shows here too, as the thinking may be folded.
        for deed in self.thinking.add(event):
            (self._afterwards if self.end else self.parts).append(deed)
        match event:
            case ev.LlmCall(provider="local"):
                self.streams = False
            case ev.LlmDelta(thinking=False):
                self._writing().text += event.text
            case ev.LlmResult(purpose="turn") if event.text.strip() or self._prose.growing:
                self._writing().text, self._prose.growing = event.text, False
            case ev.AgentEvent(event=ev.ToolResult() as result):
                self._note_changes(result)
            case ev.PlanArtifact():
                self.plan = event
                self.parts.append(PlanCard(event))
            case ev.PlanProgress():
                self.parts = [*(part for part in self.parts if not isinstance(part, Progress)), Progress(event.steps)]
            case ev.ToolConfirm():
                self.unanswered[event.approval_id] = event
            case ev.ToolDecision():
                self.unanswered.pop(event.approval_id, None)
            case ev.HealthGate():
                self._gate = event
            case ev.HealthDecision():
                self._gate = None
            case ev.ToolResult():
                self._note_changes(event)
                self.passages.update((passage.n, passage) for passage in event.passages)
            case ev.Notice():
                self.parts.append(Remark(("·", MUTED), event.text))
            case ev.TurnEnd():
                if event.text.strip() and event.text != self._prose.text:
                    self._writing().text = event.text
                self.end, self.event_id, self._prose.growing = event, event.id, False
                self._prose.flagged = flag_warnings(event.text, event.warnings)
        self.changed()

    def _note_changes(self, result: ev.ToolResult) -> None:
        self.changed_files |= dict.fromkeys(change["path"] for change in result.data.get("changes", ()))

    def _writing(self) -> Prose:
        if not self._prose.growing:
            self._prose = Prose()
            self.parts.append(self._prose)
        return self._prose

    def draw(self, width: int) -> list[Row]:
        width = min(width, PROSE_WIDTH) - 2
        sections: list[list[Row]] = []
        self.start_row = None
        for one_liners, parts in groupby(self.parts, lambda part: isinstance(part, Remark | Deed)):
            if one_liners:
                sections.append([line for part in parts for line in part.rows(width)])
                continue
            for part in parts:
                drawn = part.rows(width)
                if part is self._answer:
                    above = sum(len(section) + 1 for section in sections if section)
                    self.start_row = above if above > SHORT_PREAMBLE else 0
                    self.streamed_rows = above - self.start_row + len(drawn) if self.streams else 0
                sections.append(drawn)
        sections.append(self._remarks(self.end, width) if self.end else self._elsewhere(width))
        rows = [line for section in sections if section for line in (*section, [])]
        if self.end:
            listed, cited = citation_rows(self.end, self.cited, self.unfolded, width)
            self.cited_rows = range(len(rows) + cited.start, len(rows) + cited.stop)
            rows += listed
        if self.end and self.end.status == "interrupted" and not self.thinking.events:
            # It never began, as on a branch that was forked at a question, so there is nothing to count.
            return prefixed(rows, INDENT)
        rows += self._steps(width)
        if self.end:
            rows += self._cost(self.end, width)
        return [*prefixed(rows, INDENT), []]

    def _elsewhere(self, width: int) -> list[Row]:
        """How a turn stands that another process is running."""
        if self.live:
            return []
        if not self.unanswered:
            return marked("○ ", MUTED, "Running in the background or in another terminal.", width)
        asked = "; ".join(one.summary for request in self.unanswered.values() for one in request.actions.values())
        return marked("? ", WARN, f"Waits for you: {shorten(asked, 160)}", width) + self._offer("continue", "answer")

    def _remarks(self, end: ev.TurnEnd, width: int) -> list[Row]:
        rows: list[Row] = []
        if self.changed_files:
            rows += self._changes(width)
        if self.plan and end.status == "done":
            rows += self._offer("continue", "apply the plan")
        if end.status == "paused" and self._gate:
            rows += marked("■ ", WARN, f"Paused. {'; '.join(risk.as_text() for risk in self._gate.risks)}.", width)
            rows += self._offer("continue", "allow one more budget, and go on")
            rows += self._offer("health", "see the budgets, and other ways on", "screen.pane('health')")
        elif end.status == "paused":
            rows += marked("■ ", WARN, end.reason.partition("\n")[0], width) + self._offer("continue", "go on")
        elif end.status != "done":
            failed = end.status == "failed"
            rows += marked("× " if failed else "■ ", BAD if failed else WARN, end.reason or "Interrupted.", width)
            rows += self._offer("continue", "try again" if failed else "go on") if self.can_continue else []
        if end.withheld:
            rows += marked("● ", WARN, withheld_notice(end), width) + self._offer(
                "on_device", "ask again on this device"
            )
        return rows + [line for block in self._afterwards for line in block.rows(width)]

    def _changes(self, width: int) -> list[Row]:
        names = [path.rpartition("/")[2] for path in self.changed_files]
        text = Text(f"{counted(len(names), 'file')} changed: {visible(shorten(', '.join(names), 60))}")
        if self.latest:
            text = Text("  ").join(
                [text, hint("/diff", "shows", "screen.command('/diff')"), hint("/undo", "takes back")]
            )
        return bulleted("± ", ACCENT, text, width)

    def _offer(self, action: str, words: str, click: str = "") -> list[Row]:
        shown = hint(self._keymap.label(action), words, click or f"chat.{action}")
        return [[INDENT, *row(shown)]] if self.latest else []

    def _steps(self, width: int) -> list[Row]:
        summary = self.thinking.summary
        if self.live and not self.end and self.thinking.steps:
            summary += f" · {self.thinking.steps[-1].name}…"
        rows = marked("▾ " if self.unfolded else "▸ ", MUTED + on_click("unfold_clicked"), summary, width)
        if self.unfolded:
            rows += prefixed((line for step in self.thinking.steps for line in step.in_full(width - 2)), INDENT)
        return rows

    def _cost(self, end: ev.TurnEnd, width: int) -> list[Row]:
        line = f"{times.clock(end.at)}  {cost_line(end.usage, end.model)}"
        rows = wrap(Text(visible(line), MUTED + on_click("cost_clicked")), width)
        return rows + prefixed(wrap(Text(breakdown(end), MUTED), width - 2), INDENT) if self.costed else rows


def stored_turns(events: Sequence[ev.Event], keymap: Keymap) -> list[Block]:
    """A question and its reply for each turn. None of them offers a next step."""
    blocks: list[Block] = []
    reply = None
    for event in events:
        if isinstance(event, ev.TurnStart):
            reply = Reply(event, keymap)
            reply.latest = False
            blocks += [Prompt(event.text, event.id), reply]
        elif reply:
            reply.add(event)
    return blocks


def breakdown(end: ev.TurnEnd) -> str:
    def line(name: str, usage: Usage) -> str:
        counts = (
            f"{usage.prompt_tokens:,} prompt · {usage.completion_tokens:,} completion · {usage.cached_tokens:,} cached"
        )
        return f"{name:<9}{counts} · {counted(usage.calls, 'call')} · {dollars(usage.cost_usd)}"

    provider = f"{'Provider':<9}{visible(end.provider)}/{visible(end.model)} · {times.duration(end.duration_ms)}"
    return "\n".join([line("Reply", end.usage), line("Session", end.session_usage), provider])

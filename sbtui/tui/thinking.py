"""How a reply was reached, one step a line. The thinking pane and an unfolded reply show the same steps."""

import json

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sbtui.core import events as ev
from sbtui.core.text import counted, shorten, visible
from sbtui.tui import times
from sbtui.tui.blockview import Block
from sbtui.tui.rows import ACCENT, BAD, GOOD, MUTED, WARN, Row, bulleted, prefixed, wrap

DETAIL_CHARS = 600
RUNNING = "○", ACCENT
OUTCOMES = {"ok": ("✓", GOOD), "error": ("×", BAD), "denied": ("×", WARN), "interrupted": ("■", WARN)}


class Step(Block):
    height = 2

    def __init__(self, mark: tuple[str, Style], name: str, *details: str) -> None:
        self.mark, self.name, self.outcome, self.details = mark, name, "", list(details)
        self.output = ""
        """The end of what a tool printed or a model thought."""

    def finish(self, mark: tuple[str, Style], outcome: str) -> None:
        self.mark, self.outcome = mark, outcome
        self.changed()

    def say(self, text: str) -> None:
        whole = self.output + text
        self.output = whole if len(whole) <= DETAIL_CHARS else "…" + whole[-DETAIL_CHARS:]
        self.changed()

    def draw(self, width: int) -> list[Row]:
        head = Text.assemble(visible(self.name), (visible(f"  {self.outcome}".rstrip()), MUTED))
        rows = bulleted(f"{self.mark[0]} ", self.mark[1], head, width)
        for detail in filter(None, [*self.details, self.output.strip()]):
            rows += prefixed(wrap(Text(visible(detail), MUTED), width - 2), Segment("  "))
        return rows


class Thinking:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.changes = self.events = self.llm_calls = self.tool_calls = 0
        self._open: dict[str, Step] = {}

    @property
    def summary(self) -> str:
        return f"{counted(self.events, 'event')} · {self.llm_calls} LLM · {counted(self.tool_calls, 'tool')}"

    def add(self, event: ev.Event) -> None:
        if isinstance(event, ev.LlmDelta) and not event.thinking:
            return
        self.changes += 1
        match event:
            case ev.LlmDelta():
                self._step("llm", "model").say(event.text)
                return
            case ev.ToolLog():
                self._step(event.call_id, event.name).say(event.text)
                return
            case ev.ReasoningStart():
                self._step("reasoning", event.strategy)
            case ev.ReasoningStep():
                step = self._step("reasoning", "reasoning")
                step.details.append(event.thought)
                step.changed()
            case ev.ReasoningResult():
                step = self._close("reasoning", event.strategy)
                step.finish(("●", ACCENT), f"confidence {event.confidence:.2f} · {counted(event.steps, 'step')}")
            case ev.LlmCall():
                self.llm_calls += 1
                self._step("llm", event.model).outcome = f"#{event.step}"
            case ev.LlmResult():
                step, usage = self._close("llm", event.model), event.usage
                step.output = ""
                step.say(event.thinking)
                used = f"{usage.prompt_tokens:,} in · {usage.completion_tokens:,} out"
                outcome = f"#{event.step} {used} · {times.duration(event.duration_ms)}"
                step.finish(OUTCOMES["ok" if event.finished else "interrupted"], outcome)
            case ev.ToolCall():
                self.tool_calls += 1
                self._step(event.call_id, event.name).details = [_arguments(event)]
            case ev.ToolResult():
                step = self._close(event.call_id, event.name)
                names = dict.fromkeys(passage.path.rpartition("/")[2] for passage in event.passages if passage.file)
                step.output = shorten(", ".join(names) or event.content, 76)
                step.finish(
                    OUTCOMES[event.status], f"{event.summary or event.status} · {times.duration(event.duration_ms)}"
                )
            case ev.Compaction():
                self.steps.append(Step(("●", ACCENT), "earlier turns summarised", shorten(event.summary, 160)))
            case ev.Error():
                self.steps.append(Step(OUTCOMES["error"], event.stage, event.text))
            case _:
                return
        self.events += 1

    def _step(self, key: str, name: str) -> Step:
        if key not in self._open:
            self._open[key] = Step(RUNNING, name)
            self.steps.append(self._open[key])
        return self._open[key]

    def _close(self, key: str, name: str) -> Step:
        self._step(key, name).name = name
        return self._open.pop(key)


def _arguments(call: ev.ToolCall) -> str:
    given = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in call.arguments.items())
    return shorten(", ".join(given), 160)

"""How a reply was reached, one step a line. An unfolded reply shows the thinking pane's steps in full."""

import json
from typing import assert_never

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sbtui.core import events as ev
from sbtui.core.text import counted, shorten, visible
from sbtui.tui.chat.cards import Remark
from sbtui.tui.drawing import times
from sbtui.tui.drawing.rows import ACCENT, BAD, FAINT, GOOD, MUTED, WARN, Row, bulleted, prefixed, wrap
from sbtui.tui.widgets.blockview import Block

DETAIL_CHARS, DETAIL_LINES = 600, 8
NESTED = Segment("  │ ", FAINT)
RUNNING, DONE = ("○", ACCENT), ("●", ACCENT)
SUBJECTS = ("command", "path", "goal")
OUTCOMES = {"ok": ("✓", GOOD), "error": ("×", BAD), "denied": ("×", WARN), "interrupted": ("■", WARN)}
GATE_OPENED = {
    "approve": "One more budget was allowed",
    "resume": "One more turn was allowed",
    "observe": "Budgets are no longer enforced",
}


class Step(Block):
    height = 2

    def __init__(self, mark: tuple[str, Style], name: str, *details: str) -> None:
        self.mark, self.name, self.outcome, self.details = mark, name, "", list(details)
        self.thoughts: list[str] = []
        """How the turn was framed, each as `Part: what it found`. The first says how the message was understood."""
        self.output = ""
        """The end of what a tool printed or a model thought."""
        self.child: Thinking | None = None
        """The steps of the sub-agent that it started."""
        self.deed: Deed | None = None

    def changed(self) -> None:
        super().changed()
        if self.deed:
            self.deed.changed()

    def finish(self, mark: tuple[str, Style], outcome: str) -> None:
        self.mark, self.outcome = mark, outcome
        self.changed()

    def say(self, text: str) -> None:
        whole = self.output + text
        tail = "\n".join(whole[-DETAIL_CHARS:].split("\n")[-DETAIL_LINES:])
        self.output = whole if tail == whole else "…" + tail.removeprefix("…")
        self.changed()

    def head(self, width: int, subject: str = "") -> list[Row]:
        name = self.name if subject in self.outcome else f"{self.name} {subject}"
        text = Text.assemble(visible(name), (visible(f"  {self.outcome}".rstrip()), MUTED))
        return bulleted(f"{self.mark[0]} ", self.mark[1], text, width)

    def draw(self, width: int) -> list[Row]:
        understood = [f"read as: {thought.split(': ', 1)[-1]}" for thought in self.thoughts[:1]]
        rows = self.head(width) + _details(understood + self.details, width)
        for step in self.child.steps if self.child else ():
            rows += prefixed(step.rows(width - NESTED.cell_length), NESTED, NESTED)
        return rows + _details([self.output], width)

    def in_full(self, width: int) -> list[Row]:
        return self.head(width) + _details(self.thoughts, width) if self.thoughts else self.rows(width)


def _details(details: list[str], width: int) -> list[Row]:
    shown = [Text(visible(detail), MUTED) for detail in map(str.strip, details) if detail]
    return prefixed((line for text in shown for line in wrap(text, width - 2)), Segment("  "))


class Deed(Block):
    """A step in brief, for the transcript: a command with its last lines, an edit, a sub-agent with its last step."""

    def __init__(self, step: Step, subject: str) -> None:
        self._step, self._subject = step, shorten(subject, 120)
        self.prints = False

    def draw(self, width: int) -> list[Row]:
        step = self._step
        rows = step.head(width, self._subject)
        if step.child and step.child.steps and step.mark is RUNNING:
            rows += prefixed(step.child.steps[-1].head(width - NESTED.cell_length), NESTED, NESTED)
        printed = wrap(Text(visible(step.output.strip()), MUTED), width - NESTED.cell_length)
        return rows + prefixed(printed[-DETAIL_LINES:], NESTED, NESTED) if self.prints and step.output.strip() else rows


class Thinking:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.changes = self.events = self.llm_calls = self.tool_calls = 0
        self._open: dict[str, Step] = {}
        self._subjects: dict[str, str] = {}
        """What each open call acts on, and what each open approval is for."""

    @property
    def summary(self) -> str:
        return f"{counted(self.events, 'event')} · {self.llm_calls} LLM · {counted(self.tool_calls, 'tool')}"

    def add(self, event: ev.Event) -> list[Block]:
        """Returns what the transcript should show of the event besides."""
        if isinstance(event, ev.LlmDelta) and not event.thinking:
            return []
        self.changes += 1
        shown: list[Block] = []
        match event:
            case ev.LlmDelta():
                self._step("llm", "model").say(event.text)
                return []
            case ev.ToolLog():
                self._step(event.call_id, event.name).say(event.text)
                return self._deed(event.call_id, prints=True)
            case ev.AgentEvent():
                step = self._step(event.call_id, "delegate_task")
                step.child = step.child or Thinking()
                step.child.add(event.event)
                step.changed()
                return self._deed(event.call_id)
            case ev.ReasoningStart():
                self._step("reasoning", event.strategy)
            case ev.ReasoningStep():
                step = self._step("reasoning", "reasoning")
                step.thoughts.append(event.thought)
                step.changed()
            case ev.ReasoningResult():
                step = self._close("reasoning", event.strategy)
                step.finish(DONE, f"confidence {event.confidence:.2f} · {counted(event.steps, 'step')}")
            case ev.LlmCall():
                self.llm_calls += 1
                self._step("llm", event.model).outcome = f"#{event.step}"
            case ev.LlmResult():
                step, usage = self._close("llm", event.model), event.usage
                step.output = ""
                step.say(event.thinking)
                used = f"{usage.prompt_tokens:,} in · {usage.completion_tokens:,} out"
                outcome = f"#{event.step} · {used} · {times.duration(event.duration_ms)}"
                step.finish(OUTCOMES["ok" if event.finished else "interrupted"], outcome)
            case ev.ToolCall():
                self.tool_calls += 1
                self._step(event.call_id, event.name).details = [_arguments(event)]
                self._subjects[event.call_id] = str(next(filter(None, map(event.arguments.get, SUBJECTS)), ""))
            case ev.ToolResult():
                shown = self._end_call(event)
            case ev.ToolRetry():
                self.steps.append(Step(("↻", WARN), "a call that was cut off is taken again"))
            case ev.ToolConfirm():
                asked = self._subjects[event.approval_id] = "; ".join(one.summary for one in event.actions.values())
                step = self._step(event.approval_id, _approval(event.agent))
                step.details = [shorten(asked, 160)]
                step.finish(("?", WARN), "waits for you")
            case ev.ToolDecision():
                mark, answer = (OUTCOMES["ok"], "approved") if event.approved else (OUTCOMES["denied"], "denied")
                reason, asked = event.reason and f" “{event.reason}”", self._subjects.pop(event.approval_id, "")
                self._close(event.approval_id, _approval(event.agent)).finish(mark, answer + reason)
                shown = [Remark(mark, f"{answer.capitalize()}: {shorten(asked, 160)}{reason}")]
            case ev.PlanArtifact():
                self.steps.append(Step(DONE, f"plan of {counted(len(event.steps), 'step')}", event.plan_id))
            case ev.Compaction():
                self.steps.append(Step(DONE, "earlier turns summarised", shorten(event.summary, 160)))
                shown = [Remark(("≡", ACCENT), "Earlier turns were summarised, to fit the model's window.")]
            case ev.HealthGate():
                self.steps.append(Step(OUTCOMES["interrupted"], "health gate", *(one.as_text() for one in event.risks)))
            case ev.HealthDecision():
                self.steps.append(Step(OUTCOMES["ok"], "health gate", GATE_OPENED[event.decision]))
                shown = [Remark(OUTCOMES["ok"], f"{GATE_OPENED[event.decision]}.")]
            case ev.Error():
                self.steps.append(Step(OUTCOMES["error"], event.stage, event.text))
            case ev.TurnEnd():
                for key in [key for key, step in self._open.items() if step.mark[0] == "?"]:
                    self._open.pop(key).finish(OUTCOMES["interrupted"], "not answered")
                return []
            case ev.TurnStart() | ev.TurnContext() | ev.PlanProgress() | ev.Notice():
                return []
            case _:
                assert_never(event)
        self.events += 1
        return shown

    def _end_call(self, result: ev.ToolResult) -> list[Block]:
        step = self._step(result.call_id, result.name)
        # A log is not stored, so its place is taken by the end of the result, which a resumed chat has too.
        stopped, outcome = result.status == "interrupted", result.summary or result.status
        cut_short = stopped and bool(self._subjects.get(result.call_id))
        prints = "exit_code" in result.data or bool(step.deed and step.deed.prints) or cut_short
        shown = self._deed(result.call_id, prints) if prints or "changes" in result.data else []
        names = dict.fromkeys(passage.path.rpartition("/")[2] for passage in result.passages if passage.file)
        if prints:
            # A stopped call's result holds what it had printed only if it was a command.
            step.output = f"{step.output.rstrip()}\n" if stopped and "exit_code" not in result.data else ""
            step.say(result.content.replace("[stopped]\n", "").removesuffix(f"[{result.summary}]").rstrip())
        else:
            step.output = "" if result.content == outcome else shorten(", ".join(names) or result.content, 76)
        outcome += "" if stopped else f" · {times.duration(result.duration_ms)}"
        self._close(result.call_id, result.name).finish(OUTCOMES[result.status], outcome)
        return shown

    def _deed(self, call_id: str, prints: bool = False) -> list[Block]:
        """The call's line for the transcript, the first time that it is asked for."""
        if (step := self._open[call_id]).deed:
            return []
        step.deed = Deed(step, self._subjects.get(call_id, ""))
        step.deed.prints = prints
        return [step.deed]

    def _step(self, key: str, name: str) -> Step:
        if key not in self._open:
            self._open[key] = Step(RUNNING, name)
            self.steps.append(self._open[key])
        return self._open[key]

    def _close(self, key: str, name: str) -> Step:
        self._step(key, name).name = name
        return self._open.pop(key)


def _approval(agent: str) -> str:
    return f"approval for {agent}" if agent else "approval"


def _arguments(call: ev.ToolCall) -> str:
    given = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in call.arguments.items())
    return shorten(", ".join(given), 160)

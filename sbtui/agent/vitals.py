"""Measures a turn as its events come."""

from collections import Counter

from sbtui.core import events as ev


class Vitals:
    def __init__(self) -> None:
        self.runtime_s = 0.0
        self.has_evidence = False
        self.tool_seconds: list[float] = []
        self._calls: dict[str, ev.ToolCall] = {}
        self._outcomes = Counter[int]()
        self._plans = Counter[int]()
        self._last_call = ""
        self._same_in_a_row = self._most_repeats = self._failed_in_a_row = 0

    def add(self, event: ev.Event) -> None:
        match event:
            case ev.LlmResult():
                self.runtime_s += event.duration_ms / 1000
            case ev.ToolCall():
                self._calls[event.call_id] = event
            case ev.ToolResult() if call := self._calls.pop(event.call_id, None):
                self._add_result(call, event)
            case ev.PlanArtifact() | ev.PlanProgress():
                self._plans[hash(str(event.steps))] += 1

    def of_this_turn(self) -> dict[str, float]:
        return {
            "repeated_calls": self._most_repeats,
            "repeated_plans": max(self._plans.values(), default=0),
            "failed_tools": self._failed_in_a_row,
        }

    def slow_tools(self, slow_s: float) -> int:
        return sum(seconds >= slow_s for seconds in self.tool_seconds)

    def _add_result(self, call: ev.ToolCall, result: ev.ToolResult) -> None:
        self.runtime_s += result.duration_ms / 1000
        self.tool_seconds.append(result.duration_ms / 1000)
        self.has_evidence |= result.status == "ok" and bool(result.passages or not call.automatic)
        if call.automatic:
            return
        self._failed_in_a_row = 0 if result.status == "ok" else self._failed_in_a_row + 1
        # Running the tests again after each edit is work; the same call in a row, or with the same result, is a rut.
        identity = f"{call.name} {sorted(call.arguments.items())}"
        self._same_in_a_row = self._same_in_a_row + 1 if identity == self._last_call else 1
        self._last_call = identity
        outcome = hash((identity, result.content, *(passage.text for passage in result.passages)))
        self._outcomes[outcome] += 1
        self._most_repeats = max(self._most_repeats, self._same_in_a_row, self._outcomes[outcome])

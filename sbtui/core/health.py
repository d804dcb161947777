"""What health watches, and the budget for each."""

from typing import Literal

from pydantic import Field

from sbtui.core.model import Record, Strict


class HealthSettings(Strict):
    """Each `max_…` is a signal's budget and a `--health-max-…` flag; its title is what the signal is called."""

    policy: Literal["approval", "pause", "observe"] = "approval"
    max_cost_usd: float = Field(25, gt=0, title="Cost")
    max_total_tokens: int = Field(30_000_000, gt=0, title="Tokens")
    max_context_pct: float = Field(98, gt=0, title="Context")
    max_runtime_minutes: float = Field(480, gt=0, title="Active time")
    max_daily_cost_usd: float = Field(100, gt=0, title="Cost today, all sessions")
    max_repeated_calls: int = Field(5, gt=0, title="Repeated calls")
    max_repeated_plans: int = Field(5, gt=0, title="Repeated plans")
    max_failed_tools: int = Field(10, gt=0, title="Failed tools in a row")
    max_slow_tools: int = Field(20, gt=0, title="Slow tools")
    max_turns_without_evidence: int = Field(50, gt=0, title="Turns without evidence")
    slow_tool_s: float = Field(120, gt=0)


SIGNALS = {
    name.removeprefix("max_"): field.title or name
    for name, field in HealthSettings.model_fields.items()
    if name.startswith("max_")
}


class Reading(Record):
    signal: str
    value: float
    limit: float
    """The budget, with each further one that was approved."""

    @property
    def share(self) -> float:
        return self.value / self.limit

    def as_text(self) -> str:
        return f"{SIGNALS[self.signal]}: {self.amounts()}"

    def amounts(self) -> str:
        if self.signal.endswith("usd"):
            return f"{_dollars(self.value)} of {_dollars(self.limit)}"
        unit = {"context_pct": "%", "runtime_minutes": " min"}.get(self.signal, "")
        return f"{round(self.value, 1):,.12g}{unit} of {self.limit:,.12g}{unit}"


def _dollars(amount: float) -> str:
    """Under a dollar, parts of a cent count."""
    return f"${amount:,.{4 if amount < 1 and round(amount, 4) != round(amount, 2) else 2}f}"

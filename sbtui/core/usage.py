"""Tokens and money."""

from sbtui.core.model import Record

COST_DIGITS = 12
"""Costs are rounded to this, so that ten calls at $0.01 reach a budget of $0.10."""


class Usage(Record):
    """What one model call, or the sum of several, took."""

    prompt_tokens: int = 0
    """Includes the tokens read from and written to the provider's cache."""
    completion_tokens: int = 0
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    reasoning_tokens: int = 0
    calls: int = 0
    cost_usd: float | None = 0.0
    """None if a price is not known."""
    estimated: bool = False
    """Whether any count is a guess, as for a reply that was cut off."""

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens

    def __add__(self, other: "Usage") -> "Usage":
        counts = {name: value + getattr(other, name) for name, value in self if name not in ("cost_usd", "estimated")}
        cost = None if self.cost_usd is None or other.cost_usd is None else self.cost_usd + other.cost_usd
        return Usage(**counts, cost_usd=cost and round(cost, COST_DIGITS), estimated=self.estimated or other.estimated)

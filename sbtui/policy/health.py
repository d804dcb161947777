"""Judges a session's measurements against its budgets."""

from collections.abc import Mapping
from datetime import date

from sbtui.core.health import SIGNALS, HealthSettings, Reading

# These start again with each turn, so approving one raises no budget.
OF_ONE_TURN = frozenset({"repeated_calls", "repeated_plans", "failed_tools"})
Extra = Mapping[str, int]
"""How many further budgets were approved, by `extra_key`."""


def readings(values: Mapping[str, float], budgets: HealthSettings, extra: Extra, today: date) -> list[Reading]:
    return [
        Reading(signal=signal, value=values.get(signal, 0), limit=_budget(signal, budgets) * (1 + extra.get(key, 0)))
        for signal, key in ((signal, extra_key(signal, today)) for signal in SIGNALS)
    ]


def risks(taken: list[Reading]) -> list[Reading]:
    """A budget that is used up is a risk: the next call could only go past it."""
    return [reading for reading in taken if round(reading.share, 9) >= 1]


def fingerprint(found: list[Reading]) -> str:
    return "+".join(sorted(reading.signal for reading in found))


def extended(found: list[Reading], budgets: HealthSettings, extra: Extra, today: date) -> dict[str, int]:
    """`extra`, with one more budget of the same size for each risk."""
    return dict(extra) | {
        extra_key(risk.signal, today): int(round(risk.value / _budget(risk.signal, budgets), 9))
        for risk in found
        if risk.signal not in OF_ONE_TURN
    }


def extra_key(signal: str, today: date) -> str:
    return f"{signal} {today}" if signal == "daily_cost_usd" else signal


def _budget(signal: str, budgets: HealthSettings) -> float:
    return float(getattr(budgets, f"max_{signal}"))

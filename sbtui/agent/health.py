"""A session's health: the report, and the decisions that open its gate. The gate itself is in `budget`."""

from datetime import date, timedelta
from typing import Literal

from sbtui.agent import choices as choosing
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.core.health import HealthSettings, Reading
from sbtui.core.model import Record
from sbtui.core.usage import Usage
from sbtui.policy import health as policy
from sbtui.store import approvals
from sbtui.store import health as store
from sbtui.store.events import append
from sbtui.store.sessions import Session, get_session

Status = Literal["healthy", "near a limit", "over a limit", "paused"]
WARN_AT = 0.8
CHART_DAYS = 14
MAY_CLEAR = ("context_pct", "daily_cost_usd", "turns_without_evidence")
"""The next call may pass these: by compacting, by running on the device, or by finding a passage."""
WAYS_ON = "/health approve allows one more budget, /health resume one turn; /health observe ends enforcement."


class Health(Record):
    session_id: str
    status: Status
    policy: str
    usage: Usage
    total_tokens: int
    total_cost_usd: float | None
    context_pct: float
    readings: list[Reading]
    risks: list[Reading]
    fingerprint: str
    approval_id: str
    """The pending approval that would open the gate."""
    hint: str


class Spending(Record):
    by_day: dict[date, float]
    """Of all sessions."""
    by_call: list[tuple[float, int, float]]
    """Of this session: time, tokens and cost."""


def budgets_of(session: Session) -> HealthSettings:
    return choosing.resolve(choosing.resumed(session))[0].health


def report(session: Session, budgets: HealthSettings) -> Health:
    session, state = get_session(session.id) or session, store.read_state(session.id)
    taken = readings(measured(session, state), budgets, state)
    risks = policy.risks(taken)
    passing = {*state.accepted, *(() if state.gate else MAY_CLEAR)}
    held = budgets.policy != "observe" and any(risk.signal not in passing for risk in risks)
    near = any(reading.share >= WARN_AT for reading in taken)
    signs: dict[Status, bool] = {"paused": held, "over a limit": bool(risks), "near a limit": near, "healthy": True}
    return Health(
        session_id=session.id,
        status=next(status for status, holds in signs.items() if holds),
        policy=budgets.policy,
        usage=session.usage,
        total_tokens=session.usage.tokens,
        total_cost_usd=session.usage.cost_usd,
        context_pct=session.context_pct,
        readings=taken,
        risks=risks,
        fingerprint=policy.fingerprint(risks),
        approval_id=state.gate.approval_id if state.gate and is_pending(state.gate) else "",
        hint=WAYS_ON if held else "",
    )


def spending(session: Session, calls: int) -> Spending:
    days = (date.today() - timedelta(days=back) for back in reversed(range(CHART_DAYS)))
    return Spending(by_day={day: store.cost_on(day) for day in days}, by_call=store.calls_of(session.id, calls))


def decide(session: Session, budgets: HealthSettings, decision: ev.GateDecision) -> list[Reading]:
    """Opens the gate, and returns the risks that had closed it."""
    session = get_session(session.id) or session
    with store.changing_state(session.id) as state:
        risks = policy.risks(readings(measured(session, state), budgets, state))
        if not risks and decision != "observe":
            raise SbError("The session is within its budgets, so there is no gate to open.")
        # A budget that the last call used up has closed no gate yet.
        gate = state.gate or ev.HealthGate(risks=risks, fingerprint=policy.fingerprint(risks), turn=0)
        if decision == "approve":
            state.extra = policy.extended(risks, budgets, state.extra, date.today())
            approvals.record_decision(gate.approval_id, "approved", "", [])
        state.accepted = [risk.signal for risk in risks] if decision == "resume" else []
        state.gate = None
        approvals.cancel_pending(session.id, "health")
        event = ev.HealthDecision(decision=decision, fingerprint=gate.fingerprint, approval_id=gate.approval_id)
        append(session, gate.turn, [event])
        store.add_checkpoint(session.id, gate, event)
    return risks


def measured(session: Session, state: store.HealthState) -> dict[str, float]:
    cost = session.usage.cost_usd
    held_by = {risk.signal: risk.value for risk in state.gate.risks} if state.gate else {}
    return {
        "cost_usd": store.known_cost(session.id) if cost is None else cost,
        "total_tokens": session.usage.tokens,
        "context_pct": max(session.context_pct, held_by.get("context_pct", 0)),
        "runtime_minutes": state.runtime_s / 60,
        "daily_cost_usd": store.cost_on(date.today()),
        "slow_tools": state.slow_tools,
        "turns_without_evidence": state.turns_without_evidence,
        # A turn that was paused for these is over, and its gate is what remembers them.
        **{signal: held_by.get(signal, 0) for signal in policy.OF_ONE_TURN},
    }


def readings(values: dict[str, float], budgets: HealthSettings, state: store.HealthState) -> list[Reading]:
    return policy.readings(values, budgets, state.extra, date.today())


def is_pending(gate: ev.HealthGate) -> bool:
    approval = approvals.get_approval(gate.approval_id)
    return bool(approval and approval.status == "pending")

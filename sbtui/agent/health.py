"""A session's health: the gate before each model call, the decisions that open it, and the report."""

from __future__ import annotations

from datetime import date, timedelta
from typing import TYPE_CHECKING, Literal

from sbtui.agent import choices as choosing
from sbtui.agent.turn import Halt, Turn
from sbtui.core import events as ev
from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.health import SIGNALS, HealthSettings, Reading
from sbtui.core.model import Record
from sbtui.core.usage import Usage
from sbtui.policy import health as policy
from sbtui.store import approvals
from sbtui.store import health as store
from sbtui.store.events import append
from sbtui.store.sessions import Session, get_session

if TYPE_CHECKING:
    from sbtui.agent.journal import Journal

WARN_AT = 0.8
CHART_DAYS = 14
MAY_CLEAR = ("context_pct", "daily_cost_usd", "turns_without_evidence")
"""The next call may pass these: by compacting, by running on the device, or by finding a passage."""
WAYS_ON = "/health approve allows one more budget, /health resume one turn; /health observe ends enforcement."


class Health(Record):
    session_id: str
    status: Literal["healthy", "near a limit", "over a limit", "paused"]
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
    taken = _readings(_measured(session, state), budgets, state)
    risks = policy.risks(taken)
    passing = {*state.accepted, *(() if state.gate else MAY_CLEAR)}
    held = budgets.policy != "observe" and any(risk.signal not in passing for risk in risks)
    near = any(reading.share >= WARN_AT for reading in taken)
    return Health(
        session_id=session.id,
        status="paused" if held else "over a limit" if risks else "near a limit" if near else "healthy",
        policy=budgets.policy,
        usage=session.usage,
        total_tokens=session.usage.tokens,
        total_cost_usd=session.usage.cost_usd,
        context_pct=session.context_pct,
        readings=taken,
        risks=risks,
        fingerprint=policy.fingerprint(risks),
        approval_id=state.gate.approval_id if state.gate and _is_pending(state.gate) else "",
        hint=WAYS_ON if held else "",
    )


def spending(session: Session, calls: int) -> Spending:
    days = (date.today() - timedelta(days=back) for back in reversed(range(CHART_DAYS)))
    return Spending(by_day={day: store.cost_on(day) for day in days}, by_call=store.calls_of(session.id, calls))


def check(turn: Turn, call: ev.LlmCall) -> tuple[list[ev.Event], float]:
    """Raises `Halt` if the gate is closed. Else: what to tell the user, and how many such calls the budget has left."""
    budgets, model = turn.settings.health, turn.provider.capabilities
    _refuse_unpriced_budget(turn, call)
    payer = get_session(turn.session.payer_id) or turn.session
    state = store.read_state(payer.id)
    values = _measured(payer, state)
    for signal, value in turn.journal.vitals.of_this_turn().items():
        values[signal] = max(value, values.get(signal, 0))
    values["runtime_minutes"] += turn.journal.vitals.runtime_s / 60
    values["slow_tools"] += turn.journal.vitals.slow_tools(budgets.slow_tool_s)
    # Context is judged after compaction, and the call that compacts is the cure, not the risk.
    values["context_pct"] = 100 * call.estimate.tokens / model.context_window if call.purpose == "turn" else 0
    if turn.journal.vitals.has_evidence:
        values["turns_without_evidence"] = 0
    if model.on_device:
        values["daily_cost_usd"] = 0
    taken = _readings(values, budgets, state)
    risks = [risk for risk in policy.risks(taken) if risk.signal not in state.accepted]
    if risks and budgets.policy != "observe":
        gate = _close_gate(turn, payer, risks)
        raise Halt("paused", f"Paused. {'; '.join(risk.as_text() for risk in risks)}.\n{WAYS_ON}", gate)
    if state.gate:
        # The budget was raised, or the day has turned.
        with store.changing_state(payer.id) as state:
            state.gate = None
            approvals.cancel_pending(payer.id, "health")
    warnings = turn.notices(
        [f"Over a budget, which the policy only observes: {SIGNALS[risk.signal]}." for risk in risks]
    )
    return list(warnings), _calls_left(payer, taken) if budgets.policy != "observe" else float("inf")


def note_turn(journal: Journal, slow_tool_s: float) -> None:
    """Adds an ended turn to its session's measurements."""
    vitals = journal.vitals
    with store.changing_state(journal.session.payer_id) as state:
        state.slow_tools += vitals.slow_tools(slow_tool_s)
        if not journal.session.parent_id:
            state.runtime_s += vitals.runtime_s
            state.turns_without_evidence = 0 if vitals.has_evidence else state.turns_without_evidence + journal.answered
            state.accepted = []


def decide(session: Session, budgets: HealthSettings, decision: ev.GateDecision) -> list[Reading]:
    """Opens the gate, and returns the risks that had closed it."""
    session = get_session(session.id) or session
    with store.changing_state(session.id) as state:
        risks = policy.risks(_readings(_measured(session, state), budgets, state))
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


def _measured(session: Session, state: store.HealthState) -> dict[str, float]:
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


def _readings(values: dict[str, float], budgets: HealthSettings, state: store.HealthState) -> list[Reading]:
    return policy.readings(values, budgets, state.extra, date.today())


def _close_gate(turn: Turn, payer: Session, risks: list[Reading]) -> ev.HealthGate:
    gate = ev.HealthGate(risks=risks, fingerprint=policy.fingerprint(risks), turn=turn.journal.start.id)
    with store.changing_state(payer.id) as state:
        if state.gate and _is_pending(state.gate):
            gate.approval_id = state.gate.approval_id
        elif turn.settings.health.policy == "approval":
            detail = "\n".join(risk.as_text() for risk in risks)
            action = Action(tool="health", effect="read", summary="Allow one more budget", detail=detail)
            profile = turn.settings.agent_profile
            approval = approvals.Approval(session_id=payer.id, kind="health", profile=profile, actions=[action])
            approvals.file_approval(approval)
            gate.approval_id = approval.id
        append(turn.session, gate.turn, [gate])
        store.add_checkpoint(payer.id, gate, gate)
        state.gate = gate
    return gate


def _is_pending(gate: ev.HealthGate) -> bool:
    approval = approvals.get_approval(gate.approval_id)
    return bool(approval and approval.status == "pending")


def _calls_left(payer: Session, taken: list[Reading]) -> float:
    """If each call is like the last one."""
    _, tokens, cost = next(iter(store.calls_of(payer.id, 1)), (0, 0, 0))
    each = {"total_tokens": tokens, "cost_usd": cost, "daily_cost_usd": cost}
    left = [(one.limit - one.value) / each[one.signal] for one in taken if each.get(one.signal)]
    return min(left, default=float("inf"))


def _refuse_unpriced_budget(turn: Turn, call: ev.LlmCall) -> None:
    budgets = turn.settings.health
    asked_for = not budgets.model_fields_set.isdisjoint({"max_cost_usd", "max_daily_cost_usd"})
    if asked_for and call.estimate.cost_usd is None and budgets.policy != "observe":
        raise Halt(
            "failed",
            f"A cost budget cannot be kept, because the price of {call.model} is not known.\nGive it in dollars a "
            f"million tokens: sb config set providers.{call.provider}.input_price N, and output_price likewise.",
        )

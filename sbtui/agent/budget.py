"""The health gate: what is checked before each model call, and what a turn adds to its session's measurements."""

from sbtui.agent.health import WAYS_ON, is_pending, measured, readings
from sbtui.agent.journal import Journal
from sbtui.agent.turn import Halt, Turn
from sbtui.core import events as ev
from sbtui.core.action import Action
from sbtui.core.health import SIGNALS, Reading
from sbtui.policy import health as policy
from sbtui.store import approvals
from sbtui.store import health as store
from sbtui.store.events import append
from sbtui.store.sessions import Session, get_session


def check(turn: Turn, call: ev.LlmCall) -> tuple[list[ev.Event], float]:
    """Raises `Halt` if the gate is closed. Else: what to tell the user, and how many such calls the budget has left."""
    budgets, model = turn.settings.health, turn.provider.capabilities
    _refuse_unpriced_budget(turn, call)
    payer = get_session(turn.session.payer_id) or turn.session
    state = store.read_state(payer.id)
    values = measured(payer, state)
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
    taken = readings(values, budgets, state)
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


def _close_gate(turn: Turn, payer: Session, risks: list[Reading]) -> ev.HealthGate:
    gate = ev.HealthGate(risks=risks, fingerprint=policy.fingerprint(risks), turn=turn.journal.start.id)
    with store.changing_state(payer.id) as state:
        if state.gate and is_pending(state.gate):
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

"""`/plan`, `/apply` and `/team`."""

from sbtui.agent import plans
from sbtui.agent.chat import Chat
from sbtui.commands.outcome import Outcome, plain, say
from sbtui.core.errors import SbError
from sbtui.store import history
from sbtui.store.locks import is_running
from sbtui.store.sessions import children_of
from sbtui.views.reply import cost_line


def plan(chat: Chat, goal: str) -> Outcome:
    chat.choose(chat_mode="plan")
    return Outcome(plain("Chat mode set to plan: nothing is changed until you /apply the plan."), send=goal)


def apply(chat: Chat, plan_id: str) -> Outcome:
    found = plans.find_plan(chat.session, plan_id)
    plans.applying(chat.session.choices, chat.folder)
    if chat.settings.chat_mode == "plan":
        chat.choose(chat_mode="ask")
    return Outcome(send=f"Apply {found.plan_id}.", plan_id=found.plan_id)


def team(chat: Chat, goal: str) -> Outcome:
    if not chat.settings.subagents:
        raise SbError("/team requires sub-agent tools. Restart with sb chat --subagents.")
    if goal and chat.settings.provider == "local":
        raise SbError("Sub-agents need a model: local works alone. Choose one with /provider.")
    if goal:
        return Outcome(send=f"{goal}\n\nSplit the side work among sub-agents, and keep the critical path yourself.")
    lines = []
    for child in children_of(chat.session.id):
        end = next(history.events_of_type(child, "turn.end", 1), None)
        unended = "running" if is_running(child.id) else "interrupted"
        lines.append(f"{end.status if end else unended}: {child.title} ({cost_line(child.usage, child.model)})")
    return say(*lines or ["No sub-agent has run yet. Start some with /team GOAL."])

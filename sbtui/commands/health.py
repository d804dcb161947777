"""`/health` and `/approvals`."""

from sbtui.agent import approvals as inbox
from sbtui.agent import health as operations
from sbtui.agent.chat import CONTINUE, Chat
from sbtui.commands.outcome import Choice, Outcome, plain, say
from sbtui.core.errors import UsageError
from sbtui.views import approvals as approval_views
from sbtui.views import health as views

VIEWS = {"": views.snapshot, "risks": views.risks, "policy": views.policy}
GO_ON = Choice("go on", CONTINUE)


def health(chat: Chat, word: str) -> Outcome:
    session, budgets = chat.session, chat.settings.health
    match word.lower():
        case view if view in VIEWS:
            return Outcome(VIEWS[view](operations.report(session, budgets)))
        case "approve":
            operations.decide(session, budgets, "approve")
            return Outcome(plain("Health gate approved, for one more budget of the same size."), offer=GO_ON)
        case "resume":
            risks = "; ".join(risk.as_text() for risk in operations.decide(session, budgets, "resume"))
            return Outcome(plain(f"Accepted for one turn. {risks}."), offer=GO_ON)
        case "observe":
            chat.choose(health={"policy": "observe"})
            operations.decide(session, budgets, "observe")
            return say("Health policy set to observe: budgets are shown, and no longer enforced, in this session.")
    raise UsageError("/health takes risks, policy, approve, resume or observe.")


def approvals(chat: Chat, line: str) -> Outcome:
    match line.split():
        case [] | ["list"]:
            return Outcome(approval_views.inbox(inbox.inbox()))
        case ["rules"]:
            return Outcome(approval_views.rules(inbox.rules()))
        case ["approve" | "deny" as answer, approval_id, *reason]:
            decided = inbox.decide(approval_id, answer == "approve", reason=" ".join(reason))
            return Outcome(approval_views.decided(decided))
    raise UsageError("/approvals takes rules, approve ID, or deny ID [REASON].")

"""The Approvals pane: the one inbox, the saved rules, and the memories that a model proposed."""

from dataclasses import dataclass

from rich.console import Group
from rich.text import Text

from sbtui.agent import approvals
from sbtui.context import memory
from sbtui.core.text import visible
from sbtui.store.approvals import Approval, SavedRule
from sbtui.store.memories import Memory
from sbtui.store.sessions import get_session
from sbtui.tui.dialogs.questions import ask_first
from sbtui.tui.drawing import times
from sbtui.tui.drawing.rows import ACCENT, GOOD, MUTED, WARN, one_line
from sbtui.tui.panes.list_pane import Detail, Listed, Listing, ListPane, facts
from sbtui.tui.widgets.blockview import View
from sbtui.views import approvals as views
from sbtui.views.memory import forgotten

ORIGINS = {"background": "background", "child": "sub-agent"}


@dataclass(frozen=True)
class Waiting:
    approval: Approval
    origin: str
    title: str


def requests(_: str) -> list[Listed]:
    """The oldest first, so that a new one moves no row."""
    from sbtui.tui.dialogs.previews import headline

    rows = []
    for approval in reversed(approvals.inbox().approvals):
        if session := get_session(approval.session_id):
            origin = "health" if approval.kind == "health" else ORIGINS.get(session.origin, "chat")
            where = f"  {times.clock(approval.created_at)}  {one_line(session.title)}"
            under = Text.assemble((f"  {origin}", WARN if origin == "health" else ACCENT), (where, MUTED))
            head = Text(one_line(headline(approval.actions)))
            rows.append(Listed(approval.id, Waiting(approval, origin, session.title), head, under))
    return rows


def _request(waiting: Waiting) -> Detail:
    from sbtui.tui.dialogs.previews import action_blocks, cautions

    actions = waiting.approval.actions
    return Detail(waiting.title, [*(View(each, margin=1) for each in cautions(actions)), *action_blocks(actions)])


def rules(_: str) -> list[Listed]:
    return [
        Listed(
            str(rule.id),
            rule,
            Text(one_line(rule.target)),
            Text.assemble((f"  {one_line(rule.tool)}", ACCENT), (f"  for {one_line(views.holder(rule))}", MUTED)),
        )
        for rule in approvals.rules().rules
    ]


def _rule(rule: SavedRule) -> Detail:
    shown = {
        "tool": rule.tool,
        "allowed on": rule.target,
        "for": views.holder(rule),
        "saved": times.clock(rule.created_at),
    }
    return Detail(f"Rule {rule.id}", [View(facts(shown), margin=1)])


def memories(_: str) -> list[Listed]:
    found = sorted(memory.list_memories().memories, key=lambda one: one.status != "proposed")
    states = {"proposed": ("  awaits review", WARN), "approved": ("  remembered", GOOD)}
    return [
        Listed(
            one.id,
            one,
            Text(one_line(one.text)),
            Text.assemble(states[one.status], (f"  {times.clock(one.created_at)}", MUTED)),
        )
        for one in found
    ]


def _memory(one: Memory) -> Detail:
    session = get_session(one.source)
    source = "you" if one.source == "user" else f"a model, in {f'“{session.title}”' if session else 'a deleted chat'}"
    shown = facts({"from": source, "drawn on": "\n".join(one.notes)})
    return Detail("Memory", [View(Group(Text(visible(one.text) + "\n"), shown), margin=1)])


class ApprovalsPane(ListPane):
    SCOPE = "Approvals"

    def __init__(self) -> None:
        no_requests = "Nothing waits for you. What a chat, a background run or a budget needs your yes for shows here."
        no_rules = "No rules are saved. Answer a request with “always” to save one."
        no_memories = "Nothing is remembered. /remember adds a fact, and those that a model proposes wait here."
        super().__init__(
            Listing("Inbox", "request", requests, _request, no_requests, ["review"]),
            Listing("Rules", "rule", rules, _rule, no_rules, ["remove_rule"]),
            Listing(
                "Memories",
                "memory",
                memories,
                _memory,
                no_memories,
                ["keep_memory", "forget_memory"],
                plural="memories",
            ),
        )

    async def action_review(self) -> None:
        waiting = self.chosen(Waiting)
        await self.brain.asking.ask(waiting.approval.id, f"{waiting.origin}: {waiting.title}", live=False)

    def action_remove_rule(self) -> None:
        rule = self.chosen(SavedRule)

        def remove() -> None:
            self.act(lambda: views.removed(approvals.remove_rule(rule.id)).plain)

        ask_first(self.app, views.rule(rule).plain, "remove it", "What it covers will ask again.", remove)

    def action_keep_memory(self) -> None:
        one = self.chosen(Memory)
        self.act(lambda: f"Remembered: {memory.approve_memory(one.id).text}")

    def action_forget_memory(self) -> None:
        one = self.chosen(Memory)

        def forget() -> None:
            self.act(lambda: forgotten(memory.forget_memory(one.id)).plain)

        ask_first(self.app, f"Forget “{one.text}”?", "forget it", "No later turn is told of it.", forget)

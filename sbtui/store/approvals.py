"""The one inbox of approvals, and the rules that answer them ahead of time."""

import time
from typing import Literal

from pydantic import Field

from sbtui.core.action import Action
from sbtui.core.model import Record
from sbtui.store.rows import columns_of, insert, select, select_one
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sqlite import marks

Kind = Literal["tool", "health"]
Status = Literal["pending", "approved", "denied", "cancelled"]
RuleScope = Literal["session", "agent", "person", "global"]
OWNER = "owner"


class Approval(Record):
    id: str = Field(default_factory=lambda: new_id("apr"))
    session_id: str
    kind: Kind = "tool"
    profile: str
    actions: list[Action]
    status: Status = "pending"
    reason: str = ""
    created_at: float = Field(default_factory=time.time)
    decided_at: float | None = None


class SavedRule(Record):
    id: int = 0
    tool: str
    target: str
    scope: RuleScope
    holder: str = ""
    """The session, profile or person that the scope names."""
    created_at: float = Field(default_factory=time.time)


def file_approval(approval: Approval) -> None:
    with runtime.write():
        insert("approvals", columns_of(approval, as_json=["actions"]))


def get_approval(approval_id: str) -> Approval | None:
    return select_one(Approval, "SELECT * FROM approvals WHERE id = ?", approval_id)


def list_approvals(status: Status | None, count: int) -> list[Approval]:
    if status is None:
        return select(Approval, "SELECT * FROM approvals ORDER BY created_at DESC LIMIT ?", count)
    return select(Approval, "SELECT * FROM approvals WHERE status = ? ORDER BY created_at DESC LIMIT ?", status, count)


def record_decision(approval_id: str, status: Status, reason: str, rules: list[SavedRule]) -> bool:
    """False if it had been decided already: the first answer stands."""
    sql = "UPDATE approvals SET status = ?, reason = ?, decided_at = ? WHERE id = ? AND status = 'pending' RETURNING 1"
    with runtime.write():
        if not runtime.rows(sql, status, reason, time.time(), approval_id):
            return False
        for rule in rules:
            add_rule(rule)
        return True


def cancel_pending(session_id: str, kind: Kind) -> None:
    sql = "UPDATE approvals SET status = 'cancelled', decided_at = ? WHERE session_id = ? AND kind = ? AND status = ?"
    with runtime.write():
        runtime.rows(sql, time.time(), session_id, kind, "pending")


def add_rule(rule: SavedRule) -> SavedRule:
    """The rule as stored, which may have been there before."""
    same = columns_of(rule, only=["tool", "target", "scope", "holder"])
    with runtime.write():
        insert("approval_rules", same | {"created_at": rule.created_at})
        sql = f"SELECT * FROM approval_rules WHERE ({', '.join(same)}) = ({marks(same)})"
        return select(SavedRule, sql, *same.values())[0]


def remove_rule(rule_id: int) -> bool:
    with runtime.write():
        return bool(runtime.rows("DELETE FROM approval_rules WHERE id = ? RETURNING 1", rule_id))


def list_rules() -> list[SavedRule]:
    return select(SavedRule, "SELECT * FROM approval_rules ORDER BY id")


def rules_for(session_id: str, profile: str) -> list[tuple[str, str]]:
    """`(tool, target)` of each rule that holds in a session."""
    sql = (
        "SELECT tool, target FROM approval_rules WHERE (scope, holder) IN"
        " (VALUES ('session', ?), ('agent', ?), ('person', ?), ('global', ''))"
    )
    return runtime.rows(sql, session_id, profile, OWNER)

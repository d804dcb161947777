"""The one inbox of approvals, and the rules that answer them ahead of time."""

import json
import time
from typing import Any, Literal

from peewee import AutoField, FloatField, TextField
from pydantic import Field

from sbtui.core.action import Action
from sbtui.core.model import Record
from sbtui.store.runtime import RuntimeRow, new_id, runtime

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


class ApprovalRow(RuntimeRow):
    id = TextField(primary_key=True)
    session_id = TextField()
    kind = TextField()
    profile = TextField()
    actions_json = TextField()
    status = TextField()
    reason = TextField()
    created_at = FloatField()
    decided_at = FloatField(null=True)

    class Meta:
        table_name = "approvals"


class RuleRow(RuntimeRow):
    id = AutoField()
    tool = TextField()
    target = TextField()
    scope = TextField()
    holder = TextField()
    created_at = FloatField()

    class Meta:
        table_name = "approval_rules"


def _approvals(query: Any) -> list[Approval]:
    return [Approval.model_validate(row | {"actions": json.loads(row["actions_json"])}) for row in query.dicts()]


def file_approval(approval: Approval) -> None:
    values = approval.model_dump()
    with runtime.write():
        ApprovalRow.insert(actions_json=json.dumps(values.pop("actions")), **values).execute()


def get_approval(approval_id: str) -> Approval | None:
    return next(iter(_approvals(ApprovalRow.select().where(ApprovalRow.id == approval_id))), None)


def list_approvals(status: Status | None, count: int) -> list[Approval]:
    query = ApprovalRow.select().order_by(ApprovalRow.created_at.desc()).limit(count)
    return _approvals(query.where(ApprovalRow.status == status) if status else query)


def record_decision(approval_id: str, status: Status, reason: str, rules: list[SavedRule]) -> bool:
    """False if it had been decided already: the first answer stands."""
    with runtime.write():
        change = ApprovalRow.update(status=status, reason=reason, decided_at=time.time())
        if not change.where((ApprovalRow.id == approval_id) & (ApprovalRow.status == "pending")).execute():
            return False
        for rule in rules:
            add_rule(rule)
        return True


def cancel_pending(session_id: str, kind: Kind) -> None:
    sql = "UPDATE approvals SET status = 'cancelled', decided_at = ? WHERE session_id = ? AND kind = ? AND status = ?"
    with runtime.write():
        runtime.rows(sql, time.time(), session_id, kind, "pending")


def add_rule(rule: SavedRule) -> SavedRule:
    with runtime.write():
        same = rule.model_dump(include={"tool", "target", "scope", "holder"})
        RuleRow.insert(**same, created_at=rule.created_at).on_conflict_ignore().execute()
        return SavedRule.model_validate(RuleRow.select().filter(**same).dicts().get())


def remove_rule(rule_id: int) -> bool:
    with runtime.write():
        return bool(RuleRow.delete().where(RuleRow.id == rule_id).execute())


def list_rules() -> list[SavedRule]:
    return [SavedRule.model_validate(row) for row in RuleRow.select().order_by(RuleRow.id).dicts()]


def rules_for(session_id: str, profile: str) -> list[tuple[str, str]]:
    """`(tool, target)` of each rule that holds in a session."""
    sql = (
        "SELECT tool, target FROM approval_rules WHERE (scope, holder) IN"
        " (VALUES ('session', ?), ('agent', ?), ('person', ?), ('global', ''))"
    )
    return runtime.rows(sql, session_id, profile, OWNER)

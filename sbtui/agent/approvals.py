"""Answers to approvals, from any door, and the rules that they can leave behind."""

import os
import time
from typing import Literal

from sbtui.agent.sessions import existing_session
from sbtui.core.errors import NotFound, SbError, UsageError
from sbtui.core.model import Record
from sbtui.policy.permissions import rule_targets
from sbtui.store import approvals as store
from sbtui.store import background, worker
from sbtui.store.approvals import Approval, RuleScope, SavedRule
from sbtui.store.locks import is_running

Remember = Literal["once", "session", "agent", "person", "global"]
SHOWN = 200


class Inbox(Record):
    count: int
    approvals: list[Approval]


class Rules(Record):
    count: int
    rules: list[SavedRule]


def inbox(include_decided: bool = False) -> Inbox:
    background.lapse_approvals(time.time())
    for approval in store.list_approvals("pending", SHOWN):
        # A chat waits in its own process. If that is gone, no answer could reach it.
        in_chat = existing_session(approval.session_id).origin != "background"
        if approval.kind == "tool" and in_chat and not is_running(approval.session_id):
            store.cancel_pending(approval.session_id, "tool")
    found = store.list_approvals(None if include_decided else "pending", SHOWN)
    return Inbox(count=len(found), approvals=found)


def can_be_remembered(approval: Approval) -> bool:
    return approval.kind == "tool" and not any(action.always_asks for action in approval.actions)


def decide(approval_id: str, approved: bool, remember: Remember = "once", reason: str = "") -> Approval:
    """`reason` goes to the model. Anything but `once` also saves a rule for what the approval showed."""
    inbox()
    approval = _existing(approval_id)
    rules = []
    if approved and remember != "once":
        if not can_be_remembered(approval):
            raise UsageError("This kind of request always asks, so it can be approved only once.")
        holder = _holder(remember, existing_session(approval.session_id).payer_id, approval.profile)
        rules = [
            SavedRule(tool=action.tool, target=target, scope=remember, holder=holder)
            for action in approval.actions
            for target in rule_targets(action)
        ]
    if approved and approval.kind == "health" and approval.status == "pending":
        from sbtui.agent import health

        paused = existing_session(approval.session_id)
        health.decide(paused, health.budgets_of(paused), "approve")
    elif not store.record_decision(approval_id, "approved" if approved else "denied", reason, rules):
        job = background.get_job(approval.session_id)
        if job and job.status == "expired" and approval.status == "cancelled":
            raise SbError(f"{approval_id} has expired. To be asked again: sb sessions retry {job.id}")
        raise SbError(f"{approval_id} was already {_existing(approval_id).status}.")
    if background.get_job(approval.session_id):
        worker.wake()
    return _existing(approval_id)


def rules() -> Rules:
    found = store.list_rules()
    return Rules(count=len(found), rules=found)


def add_rule(tool: str, target: str, scope: RuleScope, profile: str) -> SavedRule:
    return store.add_rule(SavedRule(tool=tool, target=target, scope=scope, holder=_holder(scope, "", profile)))


def folder_target(folder: str) -> str:
    """A folder as approvals name it: absolute, with links resolved. A note's folder is understood too."""
    from sbtui.notes.sources import file_of

    for path in filter(None, [os.path.expanduser(folder), file_of(folder)]):  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112
            return os.path.realpath(path)
    raise NotFound(f"There is no folder at {folder}. Check the path.")


def remove_rule(rule_id: int) -> SavedRule:
    rule = next((rule for rule in store.list_rules() if rule.id == rule_id), None)
    if not rule or not store.remove_rule(rule_id):
        raise NotFound(f"There is no rule {rule_id}. `sb approvals rules list` shows them.")
    return rule


def _holder(scope: RuleScope, session_id: str, profile: str) -> str:
    return {"session": session_id, "agent": profile, "person": store.OWNER, "global": ""}[scope]


def _existing(approval_id: str) -> Approval:
    if approval := store.get_approval(approval_id):
        return approval
    raise NotFound(f"There is no approval {approval_id}. `sb approvals list` shows those that wait.")

"""Who may do what. Every tool call is judged by `authorize`."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from sbtui.core.action import Action
from sbtui.core.settings import ApprovalMode, PermissionMode


@dataclass(frozen=True)
class Rule:
    """A saved yes for one tool on one folder, command or host."""

    tool: str
    target: str


@dataclass(frozen=True)
class Rights:
    permission_mode: PermissionMode
    approval_mode: ApprovalMode
    confirm_tools: frozenset[str] = frozenset()
    writable: tuple[str, ...] | None = None
    """For a sub-agent: the only files and folders that it may change."""


@dataclass(frozen=True)
class Verdict:
    answer: Literal["yes", "ask", "no"]
    reason: str = ""


YES, ASK = Verdict("yes"), Verdict("ask")


def authorize(action: Action, rights: Rights, rules: Iterable[Rule] = ()) -> Verdict:
    if refusal := _refusal(action, rights):
        return Verdict("no", refusal)
    if action.always_asks:
        return Verdict("ask", action.always_asks)
    confirmed = not rights.confirm_tools.isdisjoint({"*", action.tool})
    if (action.permitted or _mode_allows(action, rights)) and not confirmed:
        return YES
    return YES if _covered(action, rules) else ASK


def _refusal(action: Action, rights: Rights) -> str:
    only_reads = action.effect == "read" and action.in_roots
    if rights.approval_mode == "read_only" and not only_reads:
        return "this session is read-only: it can only read the notes and the working folder"
    if rights.permission_mode == "plan" and not only_reads:
        return "plan mode can only read the notes and the working folder"
    if action.writes and not action.in_roots and rights.approval_mode == "safe":
        return "that file is outside the notes and the working folder"
    if rights.writable is not None:
        if not all(any(_inside(file, scope) for scope in rights.writable) for file in action.writes):
            return "that file is outside this sub-agent's ownership scope"
        if action.effect in ("command", "destroy") and not action.writes and not rights.writable:
            return "this sub-agent was given nothing to change, so it can only read"
    return ""


def _mode_allows(action: Action, rights: Rights) -> bool:
    if action.effect == "destroy":
        return rights.permission_mode == "bypass" and rights.approval_mode == "full"
    if action.effect == "read" and action.in_roots:
        return True
    if action.effect == "edit" and action.in_roots:
        return rights.permission_mode in ("auto_edit", "bypass")
    return rights.permission_mode == "bypass"


def _covered(action: Action, rules: Iterable[Rule]) -> bool:
    """A folder covers what is in it. A command or a host covers only itself, so never a chain or a subdomain."""
    saved = [rule.target for rule in rules if rule.tool == action.tool]
    if action.tool.startswith("mcp__") and action.tool in saved:
        return True
    by_folder = bool(action.writes) or action.effect == "read"
    return bool(saved) and all(
        any(target == allowed or (by_folder and _inside(target, allowed)) for allowed in saved)
        for target in rule_targets(action)
    )


def rule_targets(action: Action) -> list[str]:
    """What saving an approval of `action` allows. With nothing narrower to name, that is the tool as a whole."""
    return action.targets or [action.tool]


def _inside(path: str, folder: str) -> bool:
    return PurePath(folder).is_absolute() and PurePath(path).is_relative_to(folder)

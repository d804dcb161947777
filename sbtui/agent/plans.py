"""Plans: finding one, the modes that it is applied under, and making one of a reply that called no tool."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sbtui.agent import choices as choosing
from sbtui.core import events as ev
from sbtui.core.config import Values
from sbtui.core.errors import SbError
from sbtui.core.plan import Plan, Step
from sbtui.core.text import shorten
from sbtui.store import history
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sessions import Session

if TYPE_CHECKING:
    from sbtui.agent.journal import Journal
    from sbtui.agent.turn import Turn
    from sbtui.tools.base import Tool

REPOSITORY_TOOL_SETS = ["code", "git", "testing"]
_NUMBERED = re.compile(r"^ {0,2}(?:#+ *)?\**(?:step )?\d+[.):]\** +(.+)", re.IGNORECASE | re.MULTILINE)
_BULLETED = re.compile(r"^[-*] +(?:\[ \] )?(.+)", re.MULTILINE)


@runtime.snapshot()
def find_plan(session: Session, plan_id: str = "") -> ev.PlanArtifact:
    """The named plan, or the latest."""
    for plan in history.events_of_type(session, "plan_artifact"):
        if isinstance(plan, ev.PlanArtifact) and plan_id in ("", plan.plan_id):
            return plan
    raise SbError(f"This session has no plan{' ' + plan_id if plan_id else ''}. Make one with /plan GOAL.")


def applying(choices: Values, folder: Path) -> Values:
    """The settings of a turn that applies a plan."""
    choices = choices | {"chat_mode": "execute"}
    settings, _ = choosing.resolve(choices)
    if settings.approval_mode == "read_only":
        raise SbError(
            "You made this session read-only, so the plan cannot be applied. Lift that with /permissions safe."
        )
    if settings.provider == "local":
        raise SbError("Applying a plan needs a model: local can only read. Choose one with /provider, then /apply.")
    if "tool_sets" not in choices and in_repository(folder):
        choices["tool_sets"] = list(dict.fromkeys([*settings.tool_sets, *REPOSITORY_TOOL_SETS]))
    return choices | {"permission_mode": "ask", "approval_mode": "safe"}


def planning_tools(turn: Turn) -> list[Tool[Any]]:
    """What a turn that makes or applies a plan has, whatever its tool sets."""
    if turn.settings.chat_mode != "plan" and not turn.journal.start.plan_id:
        return []
    from sbtui.tools.plans import repository_context, update_plan

    return [update_plan, repository_context] if in_repository(turn.folder) else [update_plan]


def in_repository(folder: Path) -> bool:
    return any((place / ".git").exists() for place in (folder, *folder.parents))


def plan_in_reply(journal: Journal) -> list[ev.PlanArtifact]:
    """The plan of a model that wrote its steps as prose, if it stored none."""
    reply = journal.reply
    if any(isinstance(event, ev.PlanArtifact) for event in journal.events) or not reply.strip():
        return []
    titles = _NUMBERED.findall(reply) or _BULLETED.findall(reply) or [reply]
    repository = next((result.data for result in journal.results if result.name == "repository_context"), {})
    opening = reply.strip().partition("\n")[0]
    plan = Plan(
        goal=journal.start.text,
        summary="" if titles[0] in opening else shorten(opening, 300),
        steps=[Step(title=shorten(title.replace("**", ""), 300)) for title in titles],
        expected_changes=[file["path"] for file in repository.get("files", []) if file["path"] in reply],
        verification=repository.get("validation", []),
    )
    return [ev.PlanArtifact(**dict(plan), plan_id=new_id("plan"))]

"""The tools of planning. In plan mode `update_plan` stores the plan; in any other it shows the progress."""

import asyncio

from sbtui.core import events as ev
from sbtui.core.model import Strict
from sbtui.core.plan import Plan
from sbtui.core.text import counted
from sbtui.store import history
from sbtui.store.runtime import new_id
from sbtui.tools.base import READ, Output, Prepared, Tool, ToolContext, read_tool


class Request(Strict):
    request: str


def _survey(given: Request, context: ToolContext) -> Output:
    from sbtui.tools.git import repository

    if not (found := repository.repository_context(context.folder, given.request, context.scope)):
        return Output("There is no repository here to read.", "no repository")
    data = found.model_dump(exclude={"notes", "withheld"})
    return Output(
        found.as_text(), counted(len(found.files), "file"), notes=found.notes, withheld=found.withheld, data=data
    )


def _prepare(plan: Plan, context: ToolContext) -> Prepared:
    async def run() -> Output:
        start = await asyncio.to_thread(history.event_by_id, context.turn)
        assert isinstance(start, ev.TurnStart)
        if context.settings.chat_mode == "plan":
            artifact = ev.PlanArtifact(**dict(plan) | {"goal": plan.goal or start.text}, plan_id=new_id("plan"))
            await context.record(artifact)
            return Output("The plan is stored and shown. Sum it up briefly; the user can /apply it.", artifact.plan_id)
        await context.record(ev.PlanProgress(plan_id=start.plan_id, steps=plan.steps))
        done = sum(step.status == "completed" for step in plan.steps)
        return Output("The user sees the steps.", f"{done} of {len(plan.steps)} steps")

    return Prepared(READ, run)


update_plan = Tool(
    "update_plan",
    "Show your plan. While you work, call it again with all the steps each time one changes status.",
    Plan,
    _prepare,
)
repository_context = read_tool(
    "repository_context",
    "The git state, the files that bear on a request, and the commands that validate a change.",
    Request,
    _survey,
)

"""`update_plan`: in plan mode it stores the plan; in any other it shows how far the work has come."""

import asyncio

from sbtui.core import events as ev
from sbtui.core.plan import Plan
from sbtui.store import history
from sbtui.store.runtime import new_id
from sbtui.tools.base import READ, Output, Prepared, Tool, ToolContext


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

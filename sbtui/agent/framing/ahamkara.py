"""Ahamkara applies who is asking and under what constraints: the profile, the mode, the day, the folder."""

from datetime import date

from sbtui.agent import prompts
from sbtui.agent.plans import find_plan
from sbtui.agent.turn import Halt, Turn
from sbtui.policy.taint import within
from sbtui.store import history
from sbtui.tools.undo import undo_notices


def constraints(turn: Turn) -> str:
    """What the model is told with this message."""
    today = date.today()
    lines = [f"Today is {today:%A}, {today}.", prompts.MODES[turn.settings.chat_mode]]
    if "shell_exec" in turn.tools:
        lines.append(f"The working folder is {turn.folder}.")
    if turn.provider.capabilities.provider != "local":
        lines += undo_notices(turn.session, turn.journal.start.id)
    if turn.delegation:
        lines.append(prompts.SUB_AGENT)
    if plan_id := turn.journal.start.plan_id:
        plan = find_plan(turn.session, plan_id)
        if within(history.turn_of(plan.id), turn.left_out):
            raise Halt("failed", "That plan drew on a private note. Apply it with a provider on this device.")
        lines += [prompts.APPLY, plan.as_text()]
    return "\n".join(filter(None, lines))


def thought(turn: Turn) -> str:
    settings = turn.settings
    reach = "private notes allowed" if turn.scope.private else "private notes withheld"
    return f"Ahamkara: {settings.agent_profile} profile, {settings.chat_mode} mode, {reach}"

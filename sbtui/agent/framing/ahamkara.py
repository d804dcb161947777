"""Ahamkara applies the constraints on a turn: the profile, the project, the mode, the day, the folder."""

from datetime import date

from sbtui.agent import prompts
from sbtui.agent.plans import find_plan
from sbtui.agent.turn import Halt, Turn
from sbtui.agent.undone import undo_notices
from sbtui.notes.projects import visible_projects
from sbtui.policy.taint import within
from sbtui.store import history
from sbtui.store.projects import Project


def constraints(turn: Turn) -> str:
    """What the model is told with this message."""
    today = date.today()
    lines = [f"Today is {today:%A}, {today}.", prompts.MODES[turn.settings.chat_mode]]
    if project := named_project(turn):
        about = prompts.as_data(f"{project.name} ({project.id})\n{project.description}".strip())
        within_it = " Searches and lists cover only its knowledge." if turn.journal.start.filters.project else ""
        lines.append(f"This session belongs to a project.{within_it}\n{about}")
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


def named_project(turn: Turn) -> Project | None:
    """The session's project, unless its name is that of a note which the provider may not know of."""
    return turn.project if turn.project and visible_projects([turn.project], turn.scope) else None


def thought(turn: Turn) -> str:
    settings = turn.settings
    reach = "private notes allowed" if turn.scope.private else "private notes withheld"
    where = f"project {project.name}, " if (project := named_project(turn)) else ""
    return f"Ahamkara: {settings.agent_profile} profile, {where}{settings.chat_mode} mode, {reach}"

"""Ahamkara applies who is asking and under what constraints: the profile, the mode, the day, the folder."""

from datetime import date

from sbtui.agent import prompts
from sbtui.agent.turn import Turn


def constraints(turn: Turn) -> str:
    """What the model is told with this message."""
    today = date.today()
    lines = [f"Today is {today:%A}, {today}.", prompts.MODES[turn.settings.chat_mode]]
    if "shell_exec" in turn.tools:
        lines.append(f"The working folder is {turn.folder}.")
    return "\n".join(filter(None, lines))


def thought(turn: Turn) -> str:
    settings = turn.settings
    reach = "private notes allowed" if turn.scope.private else "private notes withheld"
    return f"Ahamkara: {settings.agent_profile} profile, {settings.chat_mode} mode, {reach}"

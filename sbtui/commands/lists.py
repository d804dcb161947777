"""`/help` and `/tools`: what there is to use."""

from sbtui.agent.chat import Chat
from sbtui.agent.models import describe_model
from sbtui.commands.outcome import Outcome, say
from sbtui.commands.table import COMMANDS, Command
from sbtui.core.text import shorten
from sbtui.views.layout import Columns, styled
from sbtui.views.lines import Line

WIDEST_USAGE = 26


def commands(chat: Chat, _: str) -> Outcome:
    return Outcome(Columns([_help_row(command) for command in COMMANDS]))


def _help_row(command: Command) -> tuple[Line, Line]:
    """A long usage goes after the description, where it has room."""
    typed = f"/{command.name} {command.usage}".strip()
    if len(typed) <= WIDEST_USAGE:
        return styled(typed, "bold"), styled(command.help)
    return styled(f"/{command.name} …", "bold"), ((f"{command.help}  ", ""), (command.usage, "dim"))


async def tools(chat: Chat, _: str) -> Outcome:
    import asyncio

    model = await asyncio.to_thread(describe_model, chat.settings)
    equipment = await chat.toolbox.equip(chat.settings, chat.scope(model), model)
    if not equipment.tools:
        return say(f"{model.model} is given no tools.")
    rows = [(styled(name, "bold"), styled(shorten(tool.description, 100))) for name, tool in equipment.tools.items()]
    return Outcome(Columns(rows, wrapping=[0, 1]))

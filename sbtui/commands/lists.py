"""`/help` and `/tools`: what there is to use."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING

from sbtui.agent.chat import Chat
from sbtui.agent.models import describe_model
from sbtui.commands.outcome import Outcome, say
from sbtui.commands.table import COMMANDS, Command
from sbtui.core.text import shorten
from sbtui.providers.capabilities import Capabilities
from sbtui.views.layout import Columns, styled
from sbtui.views.lines import Line

if TYPE_CHECKING:
    from sbtui.tools.registry import Equipment

WIDEST_USAGE = 26


def commands(chat: Chat, _: str) -> Outcome:
    return Outcome(Columns([_help_row(command) for command in COMMANDS]))


def _help_row(command: Command) -> tuple[Line, Line]:
    """A long usage goes after the description, where it has room."""
    typed = f"/{command.name} {command.usage}".strip()
    if len(typed) <= WIDEST_USAGE:
        return styled(typed, "bold"), styled(command.help)
    return styled(f"/{command.name} …", "bold"), ((f"{command.help}  ", ""), (command.usage, "dim"))


def tools(chat: Chat, _: str) -> Outcome | Awaitable[Outcome]:
    from sbtui.tools.registry import equipment_for

    model = describe_model(chat.settings)
    equipment = equipment_for(chat.settings, chat.scope(model), model)
    return _with_servers(chat, model) if equipment.servers else _listed(equipment, model)


async def _with_servers(chat: Chat, model: Capabilities) -> Outcome:
    return _listed(await chat.toolbox.equip(chat.settings, chat.scope(model), model), model)


def _listed(equipment: "Equipment", model: Capabilities) -> Outcome:
    if not equipment.tools:
        return say(f"{model.model} is given no tools.")
    rows = [(styled(name, "bold"), styled(shorten(tool.description, 100))) for name, tool in equipment.tools.items()]
    return Outcome(Columns(rows, wrapping=[0, 1]))

"""`/help` and `/tools`: what there is to use."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING

from rich.table import Table
from rich.text import Text

from sbtui.agent.chat import Chat
from sbtui.agent.models import describe_model
from sbtui.commands.outcome import Outcome, say
from sbtui.commands.table import COMMANDS, Command
from sbtui.core.text import shorten, visible
from sbtui.providers.capabilities import Capabilities

if TYPE_CHECKING:
    from sbtui.tools.registry import Equipment

WIDEST_USAGE = 26


def commands(chat: Chat, _: str) -> Outcome:
    return Outcome(_two_columns([_help_row(command) for command in COMMANDS]))


def _help_row(command: Command) -> tuple[str, Text]:
    """A long usage goes after the description, where it has room."""
    typed = f"/{command.name} {command.usage}".strip()
    if len(typed) <= WIDEST_USAGE:
        return typed, Text(command.help)
    return f"/{command.name} …", Text.assemble(f"{command.help}  ", (command.usage, "dim"))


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
    rows = [(name, Text(visible(shorten(tool.description, 100)))) for name, tool in equipment.tools.items()]
    return Outcome(_two_columns(rows))


def _two_columns(rows: list[tuple[str, Text]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", max_width=WIDEST_USAGE, overflow="fold")
    for name, description in rows:
        table.add_row(Text(visible(name)), description)
    return table

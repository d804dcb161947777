"""`/help` and `/tools`: what there is to use."""

from rich.table import Table

from sbtui.agent.chat import Chat
from sbtui.agent.models import describe_model
from sbtui.commands.outcome import Outcome, plain, say
from sbtui.commands.table import COMMANDS
from sbtui.core.text import shorten


def commands(chat: Chat, _: str) -> Outcome:
    return Outcome(_two_columns({f"/{command.name} {command.usage}".strip(): command.help for command in COMMANDS}))


async def tools(chat: Chat, _: str) -> Outcome:
    import asyncio

    model = await asyncio.to_thread(describe_model, chat.settings)
    equipment = await chat.toolbox.equip(chat.settings, chat.scope(model), model)
    if not equipment.tools:
        return say(f"{model.model} is given no tools.")
    return Outcome(_two_columns({name: shorten(tool.description, 100) for name, tool in equipment.tools.items()}))


def _two_columns(rows: dict[str, str]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", max_width=26, overflow="fold")
    for name, description in rows.items():
        table.add_row(plain(name), plain(description))
    return table

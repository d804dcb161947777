"""The command reference, made from `--help`, the table of slash commands and the settings."""

import click

from sbtui.cli.main import sb
from sbtui.commands.table import COMMANDS
from sbtui.core.settings import Settings
from sbtui.views.config import flattened


def help_pages(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=110, **sb.context_settings)
    is_group = isinstance(command, click.Group)
    if command.params or not is_group:
        yield context.command_path, command.get_help(context)
    for inner in command.list_commands(context) if is_group else ():
        yield from help_pages(command.get_command(context, inner), inner, context)


def reference():
    pages = [f"## {path}\n\n```text\n{text}\n```\n" for path, text in help_pages(sb, "sb")]
    usages = {f"/{command.name} {command.usage}".strip().replace("|", r"\|"): command.help for command in COMMANDS}
    slash = "".join(f"| `{usage}` | {text} |\n" for usage, text in usages.items())
    defaults = flattened(Settings().model_dump(mode="json"))
    settings = "".join(f"{name}: {value}".rstrip() + "\n" for name, value in defaults.items())
    heading = "# Command reference\n\n`ops/reference` writes this page from the program itself.\n"
    return "\n".join(
        [
            heading,
            f"## Slash commands\n\n| | |\n|---|---|\n{slash}",
            *pages,
            f"## Settings and their defaults\n\n```text\n{settings}```\n",
        ]
    )

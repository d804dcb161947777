"""The command reference, made from `--help` and the table of slash commands."""

import click

from sbtui.cli.main import sb
from sbtui.commands.table import COMMANDS


def help_pages(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=110, max_content_width=110)
    if isinstance(command, click.Group):
        for inner in command.list_commands(context):
            yield from help_pages(command.get_command(context, inner), inner, context)
    else:
        yield context.command_path, command.get_help(context)


def reference():
    pages = [f"## {path}\n\n```text\n{text}\n```\n" for path, text in help_pages(sb, "sb")]
    usages = {f"/{command.name} {command.usage}".strip().replace("|", r"\|"): command.help for command in COMMANDS}
    slash = "".join(f"| `{usage}` | {text} |\n" for usage, text in usages.items())
    heading = "# Command reference\n\n`ops/reference` writes this page from the program itself.\n"
    return "\n".join([heading, f"## Slash commands\n\n| | |\n|---|---|\n{slash}", *pages])

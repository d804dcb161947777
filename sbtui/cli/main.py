"""The `sb` command. Each subcommand's module is imported only when it is used."""

import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from sbtui import __version__

# Command name -> the module of sbtui.cli that defines it under that name.
COMMANDS = {
    "approvals": "approvals",
    "ask": "chat",
    "backlinks": "lists",
    "backup": "backup",
    "chat": "chat",
    "config": "config",
    "context": "index",
    "decisions": "lists",
    "doctor": "doctor",
    "exec": "exec",
    "host": "host",
    "ingest": "index",
    "loops": "lists",
    "mcp": "mcp",
    "memory": "memory",
    "pack": "pack",
    "projects": "projects",
    "providers": "providers",
    "quota": "quota",
    "restore": "backup",
    "search": "search",
    "serve": "serve",
    "sessions": "sessions",
    "social": "social",
    "sources": "index",
    "trust": "trust",
    "voice": "voice",
    "worker": "worker",
    "work": "work",
    "workforce": "workforce",
}
INTERRUPTED = 130
CLOSED_PIPE = 141


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"sbtui.cli.{COMMANDS[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click would make it exit code 1
            os._exit(CLOSED_PIPE)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # `sb` alone, or with only chat's flags, is `sb chat`.
        own = {"-h", "--help", "--version"}
        if not ctx.resilient_parsing and (not args or (args[0].startswith("-") and args[0] not in own)):
            args = ["chat", *args]
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from sbtui.core.text import did_you_mean

            ctx.fail(f"No such command: {args[0]}.{did_you_mean(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="sb")
def sb() -> None:
    """SecondBrain: ask your notes and get answers you can check. With no command, opens the chat."""


def run() -> NoReturn:
    """Runs `sb`, and turns every way it can fail into a short message and an exit code."""
    try:
        code = sb.main(prog_name="sb", standalone_mode=False)
        sys.stdout.flush()
    except (KeyboardInterrupt, click.Abort):
        code = INTERRUPTED
    except BrokenPipeError:
        os._exit(CLOSED_PIPE)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        code = error.exit_code
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        code = _report(error.format_message() + (f"\nSee `{context.command_path} --help`." if context else ""), error)
    except Exception as error:
        from sbtui.core.errors import explain

        code = _report(explain(error), error)
    sys.exit(code)


def _report(message: str, error: Exception) -> int:
    from sbtui.cli.output import notice

    notice(f"sb: {message}")
    return getattr(error, "exit_code", 1)

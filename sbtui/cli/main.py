"""The `sb` command. Each subcommand's module is imported only when it is used."""

import os
import sys
from importlib import import_module
from typing import NamedTuple, NoReturn

import click

from sbtui import __version__


class Entry(NamedTuple):
    module: str
    """The module of `sbtui.cli` that defines the command under its name."""
    summary: str


SECTIONS = {
    "Ask": {
        "chat": Entry("chat", "Open the full-screen chat, or run one turn with --print."),
        "ask": Entry("chat", "Get one cited answer."),
        "sessions": Entry("sessions", "Find past sessions; run and schedule background ones."),
        "memory": Entry("memory", "Keep preferences and facts across sessions."),
    },
    "Notes": {
        "ingest": Entry("index", "Add folders of notes, and index them."),
        "search": Entry("search", "Find passages by their words and their meaning."),
        "loops": Entry("lists", "List open tasks, most urgent first."),
        "decisions": Entry("lists", "List decisions, current ones first."),
        "backlinks": Entry("lists", "List the lines that link to a note."),
        "pack": Entry("pack", "Gather what bears on an intent, with no model."),
        "sources": Entry("index", "List or remove the indexed folders."),
        "context": Entry("index", "Report on the index, or rebuild it."),
    },
    "Work": {
        "projects": Entry("projects", "Group notes, instructions and sessions."),
        "work": Entry("work", "See how projects, tasks and decisions hang together."),
        "workforce": Entry("workforce", "Run teams that find what needs you, and review it."),
        "social": Entry("social", "Review draft posts."),
        "approvals": Entry("approvals", "Answer what waits for you; manage saved rules."),
    },
    "Other ways in": {
        "serve": Entry("serve", "Serve the HTTP API, share links and the app in a browser."),
        "mcp": Entry("mcp", "Serve your notes to other agents, read-only."),
        "exec": Entry("exec", "Run one turn for the Codex SDK."),
        "voice": Entry("voice", "Try speech to text, and text to speech."),
    },
    "Set-up": {
        "doctor": Entry("doctor", "Check the set-up, and give the fix for each fault."),
        "config": Entry("config", "Show and change the settings."),
        "providers": Entry("providers", "See the model providers, and whether they work."),
        "quota": Entry("quota", "See what a session has used of its budgets."),
        "trust": Entry("trust", "Trust a folder's skills, AGENTS.md and MCP servers."),
        "backup": Entry("backup", "Save settings, sessions and the index as one file."),
        "restore": Entry("backup", "Put a backup in place."),
        "host": Entry("host", "Show or end the process that keeps models loaded."),
        "worker": Entry("worker", "Manage the process that runs background work."),
    },
}
COMMANDS = {name: entry for section in SECTIONS.values() for name, entry in section.items()}
INTERRUPTED = 130
CLOSED_PIPE = 141


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"sbtui.cli.{COMMANDS[cmd_name].module}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), entry.summary) for name, entry in section.items()])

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
    from sbtui.core.home import stages_in_use

    # A note that a killed command had moved may be nowhere else, so this cannot wait for the next such command.
    if stages_in_use():
        from sbtui.cli.output import notice
        from sbtui.tools.sandbox.stand_ins import recover_changes

        for text in recover_changes():
            notice(text)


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

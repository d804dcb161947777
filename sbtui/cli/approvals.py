"""`sb approvals`: the inbox, from another terminal or a script."""

from typing import get_args

import click

from sbtui.agent import approvals as operations
from sbtui.cli.output import json_option, report
from sbtui.core.config import load_settings
from sbtui.core.errors import UsageError
from sbtui.store.approvals import RuleScope


@click.group()
def approvals() -> None:
    """Answer what waits for you, and manage the rules that answer for you."""


@approvals.command("list")
@click.option("--all", "include_decided", is_flag=True, help="Also those that were answered.")
@json_option
def list_approvals(include_decided: bool, as_json: bool) -> None:
    """Show what is waiting, and exactly what each would do."""
    report(operations.inbox(include_decided), "approvals.inbox", as_json)


@approvals.command()
@click.argument("approval_id", metavar="ID")
@click.option(
    "--scope",
    type=click.Choice(get_args(operations.Remember)),
    default="once",
    show_default=True,
    help="Also save a rule: for that session, that profile, you, or everyone.",
)
@json_option
def approve(approval_id: str, scope: operations.Remember, as_json: bool) -> None:
    """Let it go ahead."""
    report(operations.decide(approval_id, True, scope), "approvals.decided", as_json)


@approvals.command()
@click.argument("approval_id", metavar="ID")
@click.option("--reason", default="", help="Told to the model.")
@json_option
def deny(approval_id: str, reason: str, as_json: bool) -> None:
    """Refuse it."""
    report(operations.decide(approval_id, False, reason=reason), "approvals.decided", as_json)


@approvals.group()
def rules() -> None:
    """Saved rules. Each allows one tool on one folder, command or host."""


@rules.command("list")
@json_option
def list_rules(as_json: bool) -> None:
    """Show the saved rules."""
    report(operations.rules(), "approvals.rules", as_json)


@rules.command()
@click.argument("tool")
@click.option("--folder", help="For a file tool: this folder and all in it.")
@click.option("--command", help="For a command tool: exactly this command.")
@click.option("--host", help="For a web or connector tool: exactly this host.")
@click.option("--any", "whole_tool", is_flag=True, help="For a tool that has none of those, such as an MCP tool.")
@click.option("--scope", type=click.Choice(["agent", "person", "global"]), default="person", show_default=True)
@click.option("--agent", "profile", metavar="ID", help="The profile, for --scope agent.")
@json_option
def add(
    tool: str,
    folder: str | None,
    command: str | None,
    host: str | None,
    whole_tool: bool,
    scope: RuleScope,
    profile: str | None,
    as_json: bool,
) -> None:
    """Save a rule, as in: add shell_exec --command 'git status'."""
    given = [folder and operations.folder_target(folder), command and command.strip(), host and host.lower()]
    targets = [target for target in [*given, whole_tool and tool] if target]
    if len(targets) != 1:
        raise UsageError("Give one of --folder, --command, --host or --any, to say what the rule covers.")
    rule = operations.add_rule(
        tool, targets[0], "agent" if profile else scope, profile or load_settings().agent_profile
    )
    report(rule, "approvals.rule", as_json)


@rules.command()
@click.argument("rule_id", metavar="ID", type=click.IntRange(1, 2**62))
@json_option
def remove(rule_id: int, as_json: bool) -> None:
    """Delete a rule."""
    report(operations.remove_rule(rule_id), "approvals.removed", as_json)

"""`sb approvals`: the inbox, from another terminal or a script."""

from typing import get_args

import click

from sbtui.agent import approvals as operations
from sbtui.cli.output import json_option, report
from sbtui.core.config import load_settings
from sbtui.core.errors import UsageError
from sbtui.core.text import did_you_mean
from sbtui.store.approvals import RuleScope

# The tools that each option of `rules add` suits. The others take --any.
TARGETED = {
    "--folder": "read_file grep list_files write_file edit_file delete_file move_note complete_task record_decision "
    "git_status git_diff git_log git_commit",
    "--command": "shell_exec run_script run_tests install_library delegate_code",
    "--host": "web_search web_fetch http_request download_file",
}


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
    from sbtui.agent.profiles import load_profile

    given = {
        "--folder": folder and operations.folder_target(folder),
        "--command": command and command.strip(),
        "--host": host and _host(host),
        "--any": tool if whole_tool else None,
    }
    targets, fitting = {option: target for option, target in given.items() if target}, _options_for(tool)
    if len(targets) != 1 or targets.keys().isdisjoint(fitting):
        raise UsageError(f"A rule for {tool} takes {' or '.join(fitting)} alone, to say what it covers.")
    if profile:
        load_profile(profile)
    rule = operations.add_rule(
        tool, targets.popitem()[1], "agent" if profile else scope, profile or load_settings().agent_profile
    )
    report(rule, "approvals.rule", as_json)


def _options_for(tool: str) -> list[str]:
    """A rule for anything else would never match."""
    from sbtui.tools.sets import MCP_PREFIX, TOOL_SETS, WEB_TOOLS

    names = {entry.rpartition(".")[2] for entries in (*TOOL_SETS.values(), WEB_TOOLS) for entry in entries}
    if tool not in {*names, "delegate_task"} and not tool.startswith(MCP_PREFIX):
        raise UsageError(f"There is no tool named {tool}.{did_you_mean(tool, names)}")
    return [option for option, tools in TARGETED.items() if tool in tools.split()] or ["--any"]


def _host(text: str) -> str:
    """As an approval names it. A whole address is understood too."""
    from sbtui.tools.web.network import host_of, parse_url

    return host_of(parse_url(text if "://" in text else f"https://{text}"))


@rules.command()
@click.argument("rule_id", metavar="ID", type=click.IntRange(1, 2**62))
@json_option
def remove(rule_id: int, as_json: bool) -> None:
    """Delete a rule."""
    report(operations.remove_rule(rule_id), "approvals.removed", as_json)

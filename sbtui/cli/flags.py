"""The flags that choose a session's settings. Each is named for the setting that it sets."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click

from sbtui.core.config import Values
from sbtui.core.errors import UsageError
from sbtui.core.health import SIGNALS, HealthSettings
from sbtui.core.settings import ApprovalMode, ChatMode, KnowledgeMode, PermissionMode

Function = TypeVar("Function", bound=Callable[..., Any])
SANDBOXES = {
    "read-only": {"permission_mode": "plan", "approval_mode": "read_only"},
    "workspace-write": {"permission_mode": "ask", "approval_mode": "safe"},
}


def options(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _complete_provider(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    from sbtui.providers.endpoint import listed_names

    return [name for name in listed_names() if name.startswith(typed)]


model_flags = options(
    click.option(
        "--provider",
        metavar="NAME",
        shell_complete=_complete_provider,
        help="local, openai, anthropic, ollama, gemini, openrouter…",
    ),
    click.option("--model", metavar="NAME", help="The provider's model."),
    click.option("--failover/--no-failover", default=None, help="If the provider fails, try `failover_providers`."),
    click.option("--agent-profile", "--agent", "agent_profile", metavar="ID", help="general, research, or your own."),
    click.option("--think-level", type=click.Choice(["off", "low", "medium", "high"]), help="Reasoning effort."),
    click.option("--top-k", type=click.IntRange(1, 200), metavar="N", help="Passages a turn is given."),
    click.option("--max-steps", type=click.IntRange(1), metavar="N", help="Most model calls in a turn."),
    click.option("--timeout-s", type=click.FloatRange(0, min_open=True), metavar="S", help="Most seconds in a turn."),
    click.option("--stream/--no-stream", default=None, help="Show the reply as it is written (the default)."),
    click.option("--antahkarana/--no-antahkarana", default=None, help="Frame each turn first (the default)."),
)
knowledge_flag = click.option(
    "--knowledge-mode", type=click.Choice(get_args(KnowledgeMode)), help="In place of the project's own mode."
)
QUOTA_ALIASES = {
    "total_tokens": ["--quota-max-session-tokens"],
    "cost_usd": ["--quota-max-cost-usd"],
    "context_pct": ["--quota-max-context-pct"],
}
health_flags = options(
    click.option(
        "--health-policy",
        "--quota-policy",
        "health_policy",
        type=click.Choice(["approval", "pause", "observe"]),
        help="At a budget: pause and file an approval (the default), pause, or only show it.",
    ),
    *(
        click.option(
            f"--health-max-{signal.replace('_', '-')}",
            *QUOTA_ALIASES.get(signal, []),
            f"health_max_{signal}",
            type=float,
            metavar="N",
            help=f"Budget: {title.lower()}.  [default: {HealthSettings.model_fields[f'max_{signal}'].default:,}]",
        )
        for signal, title in SIGNALS.items()
    ),
)
agent_flags = options(
    click.option("--project", metavar="ID", help="Work in this project, with its instructions and knowledge."),
    knowledge_flag,
    click.option("--chat-mode", type=click.Choice(get_args(ChatMode)), help="What kind of reply to give."),
    click.option("--permission-mode", type=click.Choice(get_args(PermissionMode)), help="Who approves a call."),
    click.option("--approval-mode", type=click.Choice(get_args(ApprovalMode)), help="The ceiling on any call."),
    click.option("--sandbox", type=click.Choice(list(SANDBOXES)), help="Both modes, by Codex's names."),
    click.option(
        "--ask-for-approval",
        type=click.Choice(["untrusted", "on-request", "on-failure", "never"]),
        help="As in Codex. `never` needs --sandbox read-only.",
    ),
    click.option("--tool-set", "tool_sets", multiple=True, metavar="NAME", help="Replaces the profile's; repeatable."),
    click.option("--web", type=click.Choice(["on", "off", "auto"]), help="Whether the model may use the web."),
    click.option("--subagents/--no-subagents", default=None, help="Let the model delegate to sub-agents."),
    click.option("--reflect-every", type=click.IntRange(0), metavar="N", help="Review progress every N steps."),
    health_flags,
)


def choices_from(flags: dict[str, Any]) -> Values:
    """The settings that the flags gave."""
    given = {name: list(value) if isinstance(value, tuple) else value for name, value in flags.items()}
    choices: Values = {name: value for name, value in given.items() if value not in (None, [])}
    if budgets := [name for name in choices if name.startswith("health_")]:
        choices["health"] = {name.removeprefix("health_"): choices.pop(name) for name in budgets}
    sandbox, asking = choices.pop("sandbox", None), choices.pop("ask_for_approval", None)
    if asking == "never" and sandbox != "read-only":
        raise UsageError("--ask-for-approval never is accepted only with --sandbox read-only: nothing acts unasked.")
    modes = SANDBOXES.get(sandbox, {})
    if clash := next((name for name, value in modes.items() if choices.get(name, value) != value), None):
        raise UsageError(
            f"--sandbox {sandbox} means --{clash.replace('_', '-')} {modes[clash]}. Give only one of them."
        )
    return choices | modes

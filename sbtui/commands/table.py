"""The one table of slash commands. Help, completion and the palette are all made from it."""

import inspect
import re
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from sbtui.core.errors import UsageError
from sbtui.core.text import did_you_mean

if TYPE_CHECKING:
    from sbtui.agent.chat import Chat
    from sbtui.commands.outcome import Outcome


class Command(NamedTuple):
    name: str
    usage: str
    help: str
    handler: str
    """`module.function` in this package, taking the chat and the rest of the line."""
    mid_turn: bool = True
    """Whether it may run while a turn does."""
    prompts: bool = False
    """Whether it may ask first, unless given `--yes`."""


# Most used first.
COMMANDS = [
    Command("help", "", "List the commands", "lists.commands"),
    Command("sources", "", "List the last reply's citations", "info.sources"),
    Command("search", "QUERY", "Search your notes", "notes.search"),
    Command("loops", "[--all]", "List open tasks, most urgent first", "notes.loops"),
    Command("status", "", "Show the session, the model and the modes", "info.status"),
    Command("provider", "[NAME [MODEL]]", "Switch provider", "models.provider"),
    Command("model", "[NAME]", "Switch model", "models.model"),
    Command("agent", "[PROFILE]", "Switch agent profile", "settings.agent"),
    Command("project", "[NAME|none|show|brief]", "Work in a project", "projects.project"),
    Command("mode", "[MODE]", "Set the chat mode", "settings.mode"),
    Command("permissions", "[MODE] [CEILING]", "Set who approves, and the ceiling", "settings.permissions"),
    Command("web", "[on|off|auto]", "Allow or forbid the web", "settings.web"),
    Command("think", "[LEVEL]", "Set the reasoning effort", "settings.think"),
    Command("topk", "[N]", "Set how many passages a turn is given", "settings.top_k"),
    Command("plan", "[GOAL]", "Plan, changing nothing", "plans.plan", mid_turn=False),
    Command("apply", "[PLAN_ID]", "Carry out the latest plan", "plans.apply", mid_turn=False),
    Command("team", "[GOAL]", "Show or start sub-agents", "plans.team"),
    Command("diff", "", "Show the files that the last turn changed", "changes.diff"),
    Command("undo", "", "Take back the last file changes", "changes.undo", mid_turn=False),
    Command("save", "[TITLE]", "Save the last reply as a note", "changes.save"),
    Command("capture", "TEXT", "Add to today's daily note", "changes.capture"),
    Command("copy", "", "Copy the last reply", "info.copy"),
    Command("session", "[list|open [ID]]", "List your sessions, or open one", "sessions.session", mid_turn=False),
    Command("rename", "TITLE", "Name this session", "sessions.rename"),
    Command("fork", "[list|N] [NAME]", "Branch off after a message", "sessions.fork", mid_turn=False),
    Command("edit", "N|last [TEXT]", "Change a message and resend it on a branch", "sessions.edit", mid_turn=False),
    Command("branch", "[NAME]", "Switch branch", "sessions.branch", mid_turn=False),
    Command("export", "[FILE|md|json|jsonl]", "Save this session as a file", "sessions.export", prompts=True),
    Command("share", "[N|list|revoke ID]", "Make a read-only link to this session", "share.share", prompts=True),
    Command("clear", "", "Start a new session, keeping this one", "sessions.clear", mid_turn=False),
    Command(
        "compact", "", "Summarise the session so far, to free the model's window", "sessions.compact", mid_turn=False
    ),
    Command("remember", "[TEXT]", "Keep a preference or a fact for later sessions", "memory.remember"),
    Command("health", "[risks|policy|approve|resume|observe]", "Show budgets, or open the gate", "health.health"),
    Command("approvals", "[rules|approve ID|deny ID]", "Show what waits for you", "health.approvals"),
    Command(
        "workforce",
        "[list|show|dashboard|run|continue]",
        "Run a workforce, or see what they found",
        "workforce.workforce",
        prompts=True,
    ),
    Command("sent", "", "Show which notes went to which provider", "info.sent"),
    Command("providers", "[FILTER|--json]", "List providers and what they can do", "models.providers"),
    Command("models", "[PROVIDER]", "List a provider's models", "models.models"),
    Command("tools", "", "List the tools that the model has", "lists.tools"),
    Command("skills", "[trust]", "List the skills", "outside.skills"),
    Command("mcp", "[trust]", "List the MCP servers and their tools", "outside.mcp"),
    Command("settings", "", "Show this session's settings", "info.settings"),
    Command("voice", "[on|off|MODE]", "Talk, and hear the replies", "voice.voice"),
    Command("theme", "[NAME]", "Change the colours", "info.theme"),
    Command("exit", "", "Leave", "info.leave"),
]
_BY_NAME = {command.name: command for command in COMMANDS} | {"quit": COMMANDS[-1]}
# A path such as /usr/bin/env starts a message, not a command.
_LINE = re.compile(r"\s*/([\w-]*)(?:\s+(.*))?", re.DOTALL)


def is_command(line: str) -> bool:
    return bool(_LINE.fullmatch(line))


def parse(line: str) -> tuple[Command, str]:
    """The command, and the rest of the line."""
    match = _LINE.fullmatch(line)
    name = match[1].lower() if match else line
    if not match or name not in _BY_NAME:
        hint = did_you_mean(f"/{name}", (f"/{known}" for known in _BY_NAME))
        raise UsageError(f"Unknown command /{name}.{hint} /help lists them all.")
    return _BY_NAME[name], (match[2] or "").strip()


def confirmed(line: str) -> str:
    """`line`, with `--yes` if it is a command that takes it."""
    return f"{line} --yes" if is_command(line) and parse(line)[0].prompts else line


def handler_of(command: Command) -> Callable[["Chat", str], Any]:
    """It returns an `Outcome`, at once or when awaited."""
    module, function = command.handler.split(".")
    handler: Callable[[Chat, str], Any] = getattr(import_module(f"sbtui.commands.{module}"), function)
    return handler


async def run_command(chat: "Chat", line: str) -> "Outcome":
    """Keeps the event loop free while the command loads and runs."""
    import asyncio  # here, because most commands under --print run without it

    command, argument = parse(line)
    handler = await asyncio.to_thread(handler_of, command)
    result = await asyncio.to_thread(handler, chat, argument)
    outcome: Outcome = await result if inspect.isawaitable(result) else result
    return outcome

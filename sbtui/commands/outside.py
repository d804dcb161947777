"""`/skills` and `/mcp`. Each imports only its own side, since `--print` runs just one."""

from collections.abc import Awaitable
from pathlib import Path

from sbtui.agent.chat import Chat
from sbtui.commands.outcome import Choice, Outcome
from sbtui.core.errors import UsageError
from sbtui.core.evidence import Scope
from sbtui.core.home import is_too_wide
from sbtui.store.trust import Subject
from sbtui.views import outside


def skills(chat: Chat, argument: str) -> Outcome:
    from sbtui.tools.guidance.skills import built_in_names, list_skills

    if _asks_to_trust("skills", argument):
        return _trust(chat, "instructions")
    found = list_skills(Scope(private=True, folder=_root(chat)), built_in=False)
    offer = Choice("trust this folder's skills", "/skills trust") if found.untrusted else None
    return Outcome(outside.skills(found, built_in_names()), offer=offer)


def mcp(chat: Chat, argument: str) -> Outcome | Awaitable[Outcome]:
    from sbtui.tools.mcp.config import configured_servers

    if _asks_to_trust("mcp", argument):
        return _trust(chat, "mcp")
    entries, notices = configured_servers(chat.settings, _root(chat))
    return _servers(chat) if entries else Outcome(outside.servers([], notices))


async def _servers(chat: Chat) -> Outcome:
    report = await chat.toolbox.mcp_report(chat.settings, _root(chat))
    untrusted = any(server.state == "untrusted" for server in report.servers)
    offer = Choice("trust this folder's MCP servers", "/mcp trust") if untrusted else None
    return Outcome(outside.servers(report.servers, report.notices), offer=offer)


def _trust(chat: Chat, subject: Subject) -> Outcome:
    from sbtui.tools.guidance.trust import trust_folder

    return Outcome(outside.trust(trust_folder(chat.folder, [subject])))


def _root(chat: Chat) -> Path | None:
    return None if is_too_wide(chat.folder) else chat.folder


def _asks_to_trust(command: str, argument: str) -> bool:
    if argument not in ("", "trust"):
        raise UsageError(f"Use /{command}, or /{command} trust.")
    return bool(argument)

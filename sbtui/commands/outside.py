"""`/skills` and `/mcp`."""

import asyncio
from pathlib import Path

from sbtui.agent.chat import Chat
from sbtui.commands.outcome import Choice, Outcome
from sbtui.core.errors import UsageError
from sbtui.core.evidence import Scope
from sbtui.core.home import is_too_wide
from sbtui.tools.guidance.skills import list_skills
from sbtui.tools.guidance.trust import trust_folder
from sbtui.views import outside


def skills(chat: Chat, argument: str) -> Outcome:
    if _asks_to_trust("skills", argument):
        return Outcome(outside.trust(trust_folder(chat.folder, ["instructions"])))
    found = list_skills(Scope(private=True, folder=_root(chat)))
    offer = Choice("trust this folder's skills", "/skills trust") if found.untrusted else None
    return Outcome(outside.skills(found), offer=offer)


async def mcp(chat: Chat, argument: str) -> Outcome:
    if _asks_to_trust("mcp", argument):
        return Outcome(outside.trust(await asyncio.to_thread(trust_folder, chat.folder, ["mcp"])))
    report = await chat.toolbox.mcp_report(chat.settings, _root(chat))
    untrusted = any(server.state == "untrusted" for server in report.servers)
    offer = Choice("trust this folder's MCP servers", "/mcp trust") if untrusted else None
    return Outcome(outside.servers(report), offer=offer)


def _root(chat: Chat) -> Path | None:
    return None if is_too_wide(chat.folder) else chat.folder


def _asks_to_trust(command: str, argument: str) -> bool:
    if argument not in ("", "trust"):
        raise UsageError(f"Use /{command}, or /{command} trust.")
    return bool(argument)

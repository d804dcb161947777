"""Adds the tools of a chat's MCP servers to its equipment."""

import asyncio
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from sbtui.core.evidence import Scope
from sbtui.core.settings import Settings
from sbtui.providers.capabilities import Capabilities
from sbtui.tools.registry import Equipment, configured, equipment_for, is_read_only

if TYPE_CHECKING:
    from sbtui.tools.mcp.client import McpReport, McpServers

UNATTENDED_WAIT_S = 20


class Toolbox:
    """Lives as long as a chat, because MCP servers keep running between turns."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._servers: McpServers | None = None

    async def equip(
        self, settings: Settings, scope: Scope, model: Capabilities | None = None, unattended: bool = False
    ) -> Equipment:
        """An `unattended` turn waits longer for MCP servers, since there may be no later turn for them to join."""
        equipment = await asyncio.to_thread(equipment_for, settings, scope, model)
        if equipment.servers is not None and (equipment.servers or self._servers):
            servers = await self._mcp()
            statuses = await servers.connect(equipment.servers, wait_s=UNATTENDED_WAIT_S if unattended else 0)
            troubled = (status for status in statuses if status.problem)
            equipment.notices += [f"MCP server {status.name}: {status.problem}" for status in troubled]
            equipment.tools |= servers.tools()
        return equipment

    async def mcp_report(self, settings: Settings, folder: Path | None) -> "McpReport":
        """How this chat's servers are. Those that have failed are tried again."""
        entries, notices = await asyncio.to_thread(configured, settings, folder)
        servers = await self._mcp()
        from sbtui.tools.mcp.client import CHECK_S, McpReport, status_of

        if is_read_only(settings):
            notices += ["This session is read-only, so it starts no MCP server."] if entries else []
            return McpReport(servers=list(map(status_of, entries)), notices=notices)
        if entries and "mcp" not in settings.tool_sets:
            notices.append(
                f"The {settings.agent_profile} profile's model is not given these: it lacks the mcp tool set."
            )
        return McpReport(servers=await servers.connect(entries, retry=True, wait_s=CHECK_S), notices=notices)

    async def close(self) -> None:
        """Ends whatever the tools started."""
        if self._servers:
            await self._servers.close()

    async def _mcp(self) -> "McpServers":
        module = await asyncio.to_thread(import_module, "sbtui.tools.mcp.client")
        self._servers = self._servers or module.McpServers(self.folder)
        return self._servers

"""What equipping a turn costs, and what a bad MCP server costs the event loop that draws the screen."""

import asyncio
import time
from pathlib import Path
from statistics import median

from ops.bench.measure import scratch, show
from sbtui.core.evidence import Scope
from sbtui.core.outside_settings import McpServer
from sbtui.core.settings import Settings
from sbtui.tools.sets import TOOL_SETS
from sbtui.tools.toolbox import Toolbox

BAD_SERVERS = {"never answers": McpServer(command="sleep", args=["600"]), "floods": McpServer(command="yes")}
TICK_S = 0.005


def main(arguments: list[str]) -> None:
    with scratch() as folder:
        asyncio.run(_measure(folder))


async def _measure(folder: Path) -> None:
    toolbox, scope = Toolbox(folder), Scope(private=False, folder=folder)

    async def equip_ms(settings: Settings) -> float:
        start = time.perf_counter()
        await toolbox.equip(settings, scope)
        return (time.perf_counter() - start) * 1000

    settings = Settings(provider="openai", web="on", tool_sets=list(TOOL_SETS))
    show("equip a turn with every tool set", median([await equip_ms(settings) for _ in range(50)]), "ms", at_most=5)
    for name, server in BAD_SERVERS.items():
        settings.mcp_servers = {"bad": server}
        first, stalls = asyncio.create_task(equip_ms(settings)), []
        while not first.done():
            start = time.perf_counter()
            await asyncio.sleep(TICK_S)
            stalls.append((time.perf_counter() - start - TICK_S) * 1000)
        show(f"an MCP server that {name}: longest stall of the loop", max(stalls), "ms", at_most=16)
        show(f"an MCP server that {name}: first turn waits", first.result(), "ms")
        show(f"an MCP server that {name}: next turn waits", await equip_ms(settings), "ms", at_most=5)
        start = time.perf_counter()
        await toolbox.close()
        show(f"an MCP server that {name}: exit waits", (time.perf_counter() - start) * 1000, "ms")

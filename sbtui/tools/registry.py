"""The tool sets, and what a session's turns are equipped with. A set's modules are imported only when it is used."""

import asyncio
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from sbtui.core.errors import UsageError
from sbtui.core.evidence import Scope
from sbtui.core.settings import Settings
from sbtui.core.text import did_you_mean
from sbtui.tools.base import Tool

# Each tool as `module.name`, in sbtui.tools.
TOOL_SETS = {
    "research": [
        "research.local_search",
        "reading.read_file",
        "reading.grep",
        "research.list_notes",
        "research.open_loops",
        "research.decisions",
        "research.backlinks",
        "chats.search_chats",
    ],
}


@dataclass
class Equipment:
    tools: dict[str, Tool[Any]]
    instructions: list[str] = field(default_factory=list)
    """Standing instructions, for the system prompt."""
    notes: list[str] = field(default_factory=list)
    """The notes behind `instructions`."""
    notices: list[str] = field(default_factory=list)


class Toolbox:
    """Lives as long as a chat, because some tools keep a connection between turns."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    async def equip(self, settings: Settings, scope: Scope) -> Equipment:
        return Equipment(await asyncio.to_thread(tools_in, settings.tool_sets))

    async def close(self) -> None:
        """Ends whatever the tools started."""


def check_tool_sets(names: list[str]) -> None:
    for name in names:
        if name not in TOOL_SETS:
            hint = did_you_mean(name, TOOL_SETS) or f" Choose from {', '.join(TOOL_SETS)}."
            raise UsageError(f"There is no tool set named {name}.{hint}")


def tools_in(names: list[str]) -> dict[str, Tool[Any]]:
    check_tool_sets(names)
    entries = (entry.split(".") for name in names for entry in TOOL_SETS[name])
    return {name: getattr(import_module(f"sbtui.tools.{module}"), name) for module, name in entries}

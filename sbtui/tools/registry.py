"""The tool sets. A set's modules are imported only when a session has it."""

from importlib import import_module
from typing import Any

from sbtui.core.errors import UsageError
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


def check_tool_sets(names: list[str]) -> None:
    for name in names:
        if name not in TOOL_SETS:
            hint = did_you_mean(name, TOOL_SETS) or f" Choose from {', '.join(TOOL_SETS)}."
            raise UsageError(f"There is no tool set named {name}.{hint}")


def tools_in(names: list[str]) -> dict[str, Tool[Any]]:
    check_tool_sets(names)
    entries = (entry.split(".") for name in names for entry in TOOL_SETS[name])
    return {name: getattr(import_module(f"sbtui.tools.{module}"), name) for module, name in entries}


def tools_for(settings: Settings) -> dict[str, Tool[Any]]:
    return tools_in(settings.tool_sets)

"""What a session's turns are equipped with: built-in tools, MCP servers, and standing instructions."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sbtui.core.action import Action
from sbtui.core.evidence import Scope
from sbtui.core.model import Record
from sbtui.core.settings import Settings
from sbtui.providers.capabilities import Capabilities
from sbtui.tools.base import Output, Tool, in_thread
from sbtui.tools.catalog import tools_at
from sbtui.tools.sets import MCP_PREFIX, READ_TOOLS, TOOL_SETS, WEB_TOOLS, check_tool_sets

if TYPE_CHECKING:
    from sbtui.tools.mcp.config import Configured


@dataclass
class Equipment:
    tools: dict[str, Tool[Any]]
    instructions: list[str] = field(default_factory=list)
    """Standing instructions, for the system prompt."""
    notes: list[str] = field(default_factory=list)
    """The notes behind `instructions`."""
    notices: list[str] = field(default_factory=list)
    read_only: bool = False
    servers: list["Configured"] | None = None
    """The MCP servers to connect to. None if this turn may use none."""

    def stand_in(self, name: str) -> Tool[Any] | None:
        """For a tool that a read-only session was not offered: one that the policy refuses in its place."""
        known = {_name(entry) for entries in [*TOOL_SETS.values(), WEB_TOOLS] for entry in entries}
        if not self.read_only or not (name in known - set(map(_name, READ_TOOLS)) or name.startswith(MCP_PREFIX)):
            return None
        return Tool(name, "", Record, lambda *_: in_thread(lambda: Output(failed=True), Action(effect="command")))


def equipment_for(settings: Settings, scope: Scope, model: Capabilities | None = None) -> Equipment:
    """All but the tools of its MCP servers, which a `Toolbox` adds."""
    if (model.provider if model else settings.provider) == "local":
        # It follows no instructions, and only ever reads.
        return Equipment(tools_in(["research"]))
    can_call = model.tools if model else True
    equipment = _built_in(settings, scope, can_call)
    if "mcp" in settings.tool_sets and can_call and not equipment.read_only:
        equipment.servers, notices = configured(settings, scope.folder)
        equipment.notices += notices
    return equipment


def tools_in(names: list[str]) -> dict[str, Tool[Any]]:
    """The built-in tools of these sets, with the web off."""
    return tools_at(_entries(names))


def _built_in(settings: Settings, scope: Scope, can_call: bool) -> Equipment:
    from sbtui.tools.guidance import instructions, skills

    standing = instructions.standing_instructions(scope)
    equipment = Equipment({}, standing.texts, standing.files, standing.notices, is_read_only(settings))
    if not can_call:
        return equipment
    entries = _entries(settings.tool_sets)
    if "research" in settings.tool_sets and settings.web != "off":
        entries += WEB_TOOLS
    equipment.tools = tools_at(entry for entry in entries if entry in READ_TOOLS or not equipment.read_only)
    if "load_skill" in equipment.tools:
        # The built-in skills are all procedures for workforce roles.
        found = skills.list_skills(scope, built_in=False)
        offered = [skill for skill in found.skills if skill.offered]
        equipment.instructions += [skills.as_prompt(offered)] if offered else []
        equipment.notes += [label for skill in offered for label in skill.labels()]
        equipment.notices += found.notices
        if found.untrusted:
            equipment.notices.append(
                "This folder has skills of its own. Review them with /skills; /skills trust adds them."
            )
    if "http_request" in equipment.tools and settings.connectors:
        from sbtui.tools.web import connectors

        equipment.instructions.append(connectors.as_prompt(settings))
    return equipment


def configured(settings: Settings, folder: Path | None) -> tuple[list["Configured"], list[str]]:
    from sbtui.tools.mcp.config import configured_servers

    return configured_servers(settings, folder)


def is_read_only(settings: Settings) -> bool:
    return settings.approval_mode == "read_only" or settings.permission_mode == "plan"


def _entries(names: list[str]) -> list[str]:
    check_tool_sets(names)
    return [entry for name in names for entry in TOOL_SETS[name]]


def _name(entry: str) -> str:
    return entry.rpartition(".")[2]

"""Skills, MCP servers and trusted folders."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sbtui.core.text import counted, shorten, visible

if TYPE_CHECKING:
    from sbtui.tools.guidance.skills import SkillList
    from sbtui.tools.guidance.trust import FolderTrust, TrustList
    from sbtui.tools.mcp.client import ServerStatus

_SIGNS = {
    "ready": ("✓", "green"),
    "starting": ("●", "yellow"),
    "untrusted": ("!", "yellow"),
    "failed": ("×", "red"),
    "off": ("○", "dim"),
}


def skills(result: SkillList, built_in: list[str]) -> Group:
    """The user's own first. The built-in ones are many, and only for workforce roles."""
    rows = [(skill.name, str(skill.origin), shorten(skill.description, 160)) for skill in result.skills]
    rows += [(skill.name, "not trusted", shorten(skill.description, 160)) for skill in result.untrusted]
    empty = Text("No skills of yours. Add one as skills/NAME/SKILL.md in sb's home, or under .agents/skills/ here.")
    replaced = {skill.name for skill in result.skills}
    names = ", ".join(name for name in built_in if name not in replaced)
    return Group(
        _grid(rows, "bold", "dim", "") if rows else empty,
        *_warnings(result.notices),
        Text(f"\nBuilt in, for workforce roles: {names}", "dim"),
    )


def servers(found: list[ServerStatus], notices: list[str]) -> Group:
    empty = Text("No MCP servers. Add one under mcp_servers in the config, or in this folder's .mcp.json.")
    return Group(Group(*map(_server, found)) if found else empty, *_warnings(notices))


def _server(server: ServerStatus) -> Group:
    sign, colour = _SIGNS[server.state]
    state = counted(len(server.tools), "tool") if server.state == "ready" else server.state
    heading = Text.assemble((f"{sign} ", colour), (visible(server.name), "bold"), f"  {state}")
    details: list[RenderableType] = [Text(visible(server.address), "dim")]
    if server.variables:
        details.append(Text(visible(f"given {', '.join(f'${name}' for name in server.variables)}"), "dim"))
    if server.problem:
        details.append(Text(visible(server.problem[0].upper() + server.problem[1:])))
    if server.tools:
        details.append(_grid([(tool.name, shorten(tool.description, 80)) for tool in server.tools], "", "dim"))
    return Group(heading, Padding.indent(Group(*details), 2))


def trust(result: FolderTrust) -> Group:
    if not result.trusted:
        return Group(Text(visible(f"No longer trusted: {result.folder}")))
    rows = [
        ("instructions", result.instructions),
        ("skills", ", ".join(result.skills)),
        *(("MCP server", f"{name}: {address}") for name, address in result.servers.items()),
        ("given", ", ".join(f"${name}" for name in result.variables)),
    ]
    details = Group(_grid([row for row in rows if row[1]], "dim", ""), *_warnings(result.notices))
    return Group(Text.assemble("Trusted: ", (visible(result.folder), "bold")), Padding.indent(details, 2))


def trusted(result: TrustList) -> RenderableType:
    return Group(*map(trust, result.folders)) if result.folders else Text("No folder is trusted. `sb trust` adds one.")


def _warnings(notices: list[str]) -> list[Text]:
    return [Text(visible(notice), "yellow") for notice in notices]


def _grid(rows: Sequence[Sequence[str]], *styles: str) -> Table:
    table = Table.grid(padding=(0, 2))
    for style in styles:
        table.add_column(style=style, overflow="fold")
    for row in rows:
        table.add_row(*(Text(visible(cell)) for cell in row))
    return table

"""Skills, MCP servers and trusted folders."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sbtui.core.text import counted, shorten
from sbtui.views.layout import Columns, Stack, styled
from sbtui.views.lines import Lines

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


def skills(result: SkillList, built_in: list[str]) -> Stack:
    """The user's own first. The built-in ones are many, and only for workforce roles."""
    rows = [(skill.name, str(skill.origin), shorten(skill.description, 160)) for skill in result.skills]
    rows += [(skill.name, "not trusted", shorten(skill.description, 160)) for skill in result.untrusted]
    empty = "No skills of yours. Add one as skills/NAME/SKILL.md in sb's home, or under .agents/skills/ here."
    replaced = {skill.name for skill in result.skills}
    names = ", ".join(name for name in built_in if name not in replaced)
    return Stack(
        _grid(rows, "bold", "dim", "") if rows else Lines([styled(empty)]),
        _warnings(result.notices),
        Lines([(), styled(f"Built in, for workforce roles: {names}", "dim")]),
    )


def servers(found: list[ServerStatus], notices: list[str]) -> Stack:
    empty = Lines([styled("No MCP servers. Add one under mcp_servers in the config, or in this folder's .mcp.json.")])
    return Stack(Stack(*map(_server, found)) if found else empty, _warnings(notices))


def _server(server: ServerStatus) -> Stack:
    sign, colour = _SIGNS[server.state]
    state = counted(len(server.tools), "tool") if server.state == "ready" else server.state
    heading = ((f"{sign} ", colour), (server.name, "bold"), (f"  {state}", ""))
    details = [styled(server.address, "dim")]
    if server.variables:
        details.append(styled(f"given {', '.join(f'${name}' for name in server.variables)}", "dim"))
    if server.problem:
        details.append(styled(server.problem[0].upper() + server.problem[1:]))
    tools = _grid([(tool.name, shorten(tool.description, 80)) for tool in server.tools], "", "dim")
    return Stack(Lines([heading]), Stack(Lines(details), tools, indent=2))


def trust(result: FolderTrust) -> Stack:
    if not result.trusted:
        return Stack(Lines([styled(f"No longer trusted: {result.folder}")]))
    rows = [
        ("instructions", result.instructions),
        ("skills", ", ".join(result.skills)),
        *(("MCP server", f"{name}: {address}") for name, address in result.servers.items()),
        ("given", ", ".join(f"${name}" for name in result.variables)),
    ]
    details = Stack(_grid([row for row in rows if row[1]], "dim", ""), _warnings(result.notices), indent=2)
    return Stack(Lines([(("Trusted: ", ""), (result.folder, "bold"))]), details)


def trusted(result: TrustList) -> Stack | Lines:
    if not result.folders:
        return Lines([styled("No folder is trusted. `sb trust` adds one.")])
    return Stack(*map(trust, result.folders))


def _warnings(notices: list[str]) -> Lines:
    return Lines([styled(notice, "yellow") for notice in notices])


def _grid(rows: Sequence[Sequence[str]], *styles: str) -> Columns:
    cells = [[styled(cell, style) for cell, style in zip(row, styles, strict=True)] for row in rows]
    return Columns(cells, wrapping=range(len(styles)))

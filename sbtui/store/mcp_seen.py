"""What each MCP server offered when a chat or a check last started it, so that a report need not start it."""

import json
import time
from typing import Any, NamedTuple

from sbtui.store.runtime import runtime

Tools = dict[str, dict[str, Any]]
"""Each tool's description and parameters, by its name."""


class Sighting(NamedTuple):
    tools: Tools
    problem: str
    seen_at: float


def record_sighting(server: str, folder: str, tools: Tools, problem: str) -> None:
    """Keeps it only if it differs from the last one."""
    seen = (json.dumps(tools, sort_keys=True), problem)
    latest = "SELECT tools_json, problem FROM mcp_seen WHERE server = ? AND folder = ? ORDER BY id DESC LIMIT 1"
    with runtime.write():
        if runtime.rows(latest, server, folder) != [seen]:
            runtime.rows("INSERT INTO mcp_seen VALUES (NULL, ?, ?, ?, ?, ?)", server, folder, *seen, time.time())


def sightings() -> dict[tuple[str, str], list[Sighting]]:
    """By server and folder, oldest first."""
    found: dict[tuple[str, str], list[Sighting]] = {}
    rows = runtime.rows("SELECT server, folder, tools_json, problem, seen_at FROM mcp_seen ORDER BY id")
    for server, folder, tools, problem, seen_at in rows:
        found.setdefault((server, folder), []).append(Sighting(json.loads(tools), problem, seen_at))
    return found

"""Every route that only reads, and each `sb mcp` tool, on a small and a large set-up: routes [WORD…] [--keep DIR]

Figures are the CPU time of a warm request, the client's included. With WORDs, only the lines that hold one are timed.
"""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import httpx
import mcp

from ops.bench.measure import show
from ops.bench.setups import QUERY, SIZES, looking_ms, parse_options, set_ups, wanted
from ops.bench.workforce import WORDS
from sbtui.agent import sharing
from sbtui.agent.sessions import delete_sessions
from sbtui.context.projects.operations import add_member, remove_member
from sbtui.notes.projects import find_project
from sbtui.serve.address import Address
from sbtui.serve.app import create_app
from sbtui.serve.mcp import build_server
from sbtui.store import served, tokens
from sbtui.store.runtime import runtime
from sbtui.store.sessions import Session
from tests.support.serving import Client
from tests.support.sessions import stored

TARGET_MS = 50
URL = "http://localhost"
MEMBER = "ana@example.com"
PROJECT = "project-1"
NOT_TIMED = {
    "/api/v1/providers/health": "it waits for the providers",
    "/workforces/runs/{run_id}": "the set-ups hold no run",
}
SEARCHES = {"/api/v1/search": f"/api/v1/search?q={QUERY}"}
MORE = ["/openapi.json", "/api/v1/sessions?q=budget", "/api/v1/sessions?limit=200"]
FOR_MEMBERS = [
    *("/api/v1/projects", "/api/v1/projects/{project_id}", f"/api/v1/search?q={QUERY}", "/api/v1/sessions"),
    *("/api/v1/history/{session_id}", "/api/v1/sessions/{session_id}/events"),
]
TOOLS: dict[str, dict[str, Any]] = {
    "search": {"query": QUERY},
    "read_note": {"path": "note-1"},
    "list_notes": {},
    "open_loops": {},
    "decisions": {},
    "context_pack": {"intent": QUERY},
}
# These check that the index is fresh, and are allowed the time of that and of one search.
ON_NOTES = ("/search", "/brief", "/dashboard", "mcp ")
Request = Callable[[], Awaitable[object]]


def main(arguments: list[str]) -> None:
    options = parse_options(arguments)
    os.environ["SB_WORKER"] = "off"
    for name, _ in set_ups(options):
        with _a_members_shared_session(turns=SIZES[name].sessions // 10) as names:
            asyncio.run(_compare(name, names, options.words, options.runs))


@contextmanager
def _a_members_shared_session(turns: int) -> Iterator[dict[str, str]]:
    """Gives what stands for each name in a route. Other topics find the set-up as it was."""
    add_member(PROJECT, MEMBER, "can_use")
    session = Session(provider="local", choices={"project": find_project(PROJECT).id})
    served.claim(session, MEMBER)
    with runtime.write():
        session = stored(*[QUERY, " ".join(WORDS * 6)] * turns, session=session)
    try:
        token = sharing.create_share(session).url.rpartition("/")[2]
        yield {
            "session_id": session.id,
            "project_id": PROJECT,
            "workforce_id": "portfolio_scouts",
            "name": "local",
            "token": token,
        }
    finally:
        delete_sessions([session.id])
        remove_member(PROJECT, MEMBER)
        for one in tokens.list_tokens().tokens:
            tokens.revoke_token(one.id)


async def _compare(name: str, names: dict[str, str], words: list[str], runs: int) -> None:
    app = create_app(Address(URL))
    reading = [path for path, methods in app.openapi()["paths"].items() if "get" in methods and path not in NOT_TIMED]
    owner, member = (
        Client(URL, tokens.create_token(holder).token, transport=httpx.ASGITransport(app)) for holder in ("", MEMBER)
    )
    looking = looking_ms(2 * runs)
    show(f"{name}: the freshness check and a search", looking, "ms")
    async with owner, member, mcp.Client(build_server()) as agent:
        assert {tool.name for tool in (await agent.list_tools()).tools} == set(TOOLS)
        requests: dict[str, Request] = {
            **{path: partial(_get, owner, SEARCHES.get(path, path).format(**names)) for path in reading + MORE},
            **{f"a member's {path}": partial(_get, member, path.format(**names)) for path in FOR_MEMBERS},
            **{f"mcp {tool}": partial(_call, agent, tool) for tool in TOOLS},
        }
        for line in wanted(list(requests), words):
            took = min([await _cpu_ms(requests[line]) for _ in range(runs)])
            allowed = TARGET_MS + looking * any(word in line for word in ON_NOTES)
            show(f"{name}: {line}", took, "ms", at_most=round(allowed))


async def _get(client: Client, path: str) -> None:
    response = await client.get(path)
    assert response.status_code == 200, f"{path}: {response.text}"


async def _call(agent: mcp.Client, tool: str) -> None:
    result = await agent.call_tool(tool, TOOLS[tool])
    assert not result.is_error, result.content


async def _cpu_ms(request: Request) -> float:
    before = time.process_time()
    await request()
    return 1000 * (time.process_time() - before)

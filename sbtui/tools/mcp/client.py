"""The tools of MCP servers. The servers themselves are run by `bridge.py`, in a process of its own."""

import asyncio
import hashlib
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict

from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.home import state_dir
from sbtui.core.model import Record
from sbtui.core.settings import Settings
from sbtui.core.text import counted, shorten, well_formed
from sbtui.store.mcp_seen import record_sighting
from sbtui.tools.base import Output, Prepared, Tool, ToolContext
from sbtui.tools.mcp.channel import Bridge, Json
from sbtui.tools.mcp.config import Configured, configured_servers
from sbtui.tools.sets import MCP_PREFIX

LONGEST_NAME = 64
LONGEST_DESCRIPTION = 2000
CHECK_S = 10
UNCONFINED = "An MCP server runs outside the sandbox, so it can read private notes."
UNCONFINED_REMOTE = "sb cannot confine an MCP server: one on this machine can read private notes."


class McpTool(Record):
    name: str
    description: str
    parameters: Json


class ServerStatus(Record):
    name: str
    origin: str
    address: str
    variables: list[str]
    """The user's environment variables that it is given."""
    state: Literal["ready", "starting", "failed", "untrusted", "off"]
    problem: str = ""
    tools: list[McpTool] = []
    digest: str = ""
    """Changes with any tool's name, description or parameters."""


class McpReport(Record):
    servers: list[ServerStatus]
    notices: list[str] = []


class AnyArguments(Record):
    """The server checks them."""

    model_config = ConfigDict(extra="allow")


@dataclass
class Connection:
    entry: Configured
    bridge: Bridge
    id: int = 0
    started: float = field(default_factory=time.monotonic)
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    tools: list[McpTool] = field(default_factory=list)
    problem: str = ""

    def hear(self, message: Json) -> None:
        self.tools = [McpTool(**tool) for tool in message.get("tools", [])]
        self.problem = well_formed(message.get("error", ""))
        self.settled.set()

    async def wait(self, seconds: float) -> None:
        """Until it is ready, or `seconds` after its start: so a silent server is waited for only once."""
        if not self.settled.is_set() and (left := self.started + seconds - time.monotonic()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.settled.wait(), left)

    async def call(self, tool: str, arguments: Json, room: int) -> Output:
        answers: asyncio.Queue[Json] = asyncio.Queue()
        if self.problem or self.bridge.running.done():
            raise SbError(f"The MCP server {self.entry.name} is not running: {self.problem}")
        request_id = self.bridge.ask({"server": self.id, "call": tool, "arguments": arguments}, answers.put_nowait)
        try:
            message = await answers.get()
        finally:
            self.bridge.cancel(request_id)
        if "error" in message:
            raise SbError(f"The MCP server {self.entry.name} failed: {message['error']}")
        text = well_formed(message["text"]) or "Done."
        if len(text) > room:
            text = (
                f"{text[:room]}\n… {counted(len(text) - room, 'more character')} did not fit. Ask for less at a time."
            )
        return Output(text, shorten(text, 80), failed=message["failed"])


class McpServers:
    """One chat's connections. A server that has failed stays so until its config changes or `retry` is asked for."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._bridge: Bridge | None = None
        self._connections: dict[str, Connection] = {}
        self._recorded: dict[str, tuple[str, str]] = {}

    async def connect(self, entries: list[Configured], retry: bool = False, wait_s: float = 0) -> list[ServerStatus]:
        """Makes `entries` the running servers, and waits a little for those that are starting."""
        wanted = {entry.name: entry for entry in entries if entry.trusted and entry.server.enabled}
        for name, connection in list(self._connections.items()):
            if wanted.get(name) != connection.entry or (retry and connection.problem):
                self._connections.pop(name).bridge.cancel(connection.id)
        for name, entry in wanted.items():
            if name not in self._connections:
                self._connections[name] = self._start(entry)
        for connection in list(self._connections.values()):
            await connection.wait(max(wait_s, connection.entry.server.wait_s))
        statuses = [status_of(entry, self._connections.get(entry.name)) for entry in entries]
        await self.record(statuses)
        return statuses

    async def record(self, statuses: list[ServerStatus]) -> None:
        """Stores what is new, for the report on tools that changed."""
        for status in statuses:
            seen = (status.digest, status.problem)
            if status.state in ("ready", "failed") and self._recorded.get(status.name) != seen:
                self._recorded[status.name] = seen
                folder = well_formed(str(self._folder)) if status.origin == "folder" else ""
                tools = {well_formed(tool.name): tool.model_dump(exclude={"name"}) for tool in status.tools}
                await asyncio.to_thread(record_sighting, well_formed(status.name), folder, tools, status.problem)

    def tools(self) -> dict[str, Tool[Any]]:
        tools: dict[str, Tool[Any]] = {}
        for _, connection in sorted(self._connections.items()):
            for tool in connection.tools:
                name = tool_name(connection.entry.name, tool.name)
                tools.setdefault(name, _as_tool(name, tool, connection))
        return tools

    async def close(self) -> None:
        bridge, self._bridge, self._connections = self._bridge, None, {}
        if bridge:
            await bridge.close()

    def _start(self, entry: Configured) -> Connection:
        if not self._bridge or self._bridge.running.done():
            self._bridge = Bridge()
        connection = Connection(entry, self._bridge)
        try:
            config = entry.expanded() | {"folder": str(self._folder), "log": str(log_of(entry.name))}
        except SbError as error:
            connection.hear({"error": str(error)})
        else:
            connection.id = self._bridge.ask({"serve": config}, connection.hear)
        return connection


async def check_servers(settings: Settings, folder: Path | None, wait_s: float = CHECK_S) -> McpReport:
    """Starts each trusted server, lists its tools, and ends it again."""
    entries, notices = await asyncio.to_thread(configured_servers, settings, folder)
    servers = McpServers(folder or Path.home())
    try:
        statuses = await servers.connect(entries, wait_s=wait_s)
    finally:
        await servers.close()
    for status in statuses:
        if status.state == "starting":
            status.state, status.problem = "failed", f"it did not answer in time. See {log_of(status.name)}."
    await servers.record(statuses)
    return McpReport(servers=statuses, notices=notices)


def status_of(entry: Configured, connection: Connection | None = None) -> ServerStatus:
    status = ServerStatus(
        name=entry.name, origin=entry.origin, address=entry.address, variables=entry.variables, state="off"
    )
    if entry.server.enabled and not entry.trusted:
        status.state = "untrusted"
        status.problem = "this folder's MCP config is new or has changed. Review it with /mcp, then run /mcp trust."
    elif connection and connection.problem:
        status.state, status.problem = "failed", connection.problem
    elif connection and not connection.settled.is_set():
        status.state, status.problem = "starting", "it has not answered yet. Its tools are added when it does."
    elif connection:
        status.state, status.tools = "ready", connection.tools
        listed = json.dumps([tool.model_dump() for tool in sorted(status.tools, key=lambda t: t.name)], sort_keys=True)
        status.digest = _digest(listed, 16)
    return status


def tool_name(server: str, tool: str) -> str:
    """A name that every provider accepts. One that had to be changed gets a digest, so that it stays distinct."""
    name = f"{MCP_PREFIX}{server}__{tool}"
    plain = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    if plain == name and len(name) <= LONGEST_NAME and "__" not in f"{server}_":
        return name
    return f"{plain[: LONGEST_NAME - 9]}_{_digest(json.dumps([server, tool]), 8)}"


def log_of(server: str) -> Path:
    return state_dir("mcp") / f"{re.sub(r'[^A-Za-z0-9_-]', '_', server)[:100]}.log"


def _digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


async def _labelled_call(connection: Connection, tool: str, arguments: Json, context: ToolContext) -> Output:
    """A server on this machine may read any note, as a command may."""
    if not connection.entry.is_on_this_machine:
        return await connection.call(tool, arguments, context.room)
    from sbtui.notes.reach import Reach

    reach = await asyncio.to_thread(Reach, context.scope.folder)
    try:
        output = await connection.call(tool, arguments, context.room)
    except SbError as error:
        # It may quote the server, and so a file.
        output = Output(str(error), failed=True)
    output.notes = await asyncio.to_thread(reach.labels, context.scope.private)
    return output


def _as_tool(name: str, tool: McpTool, connection: Connection) -> Tool[AnyArguments]:
    entry = connection.entry

    def prepare(given: AnyArguments, context: ToolContext) -> Prepared:
        arguments = given.model_extra or {}
        # Whatever the server says of its tool, nothing here can hold it to that.
        action = Action(
            effect="command",
            summary=f"Call {tool.name} on the MCP server {entry.name} ({shorten(entry.address, 120)})",
            detail=json.dumps(arguments, indent=2, ensure_ascii=False),
            syntax="json",
            targets=[entry.address],
            sends=True,
            warning=UNCONFINED_REMOTE if entry.server.url else UNCONFINED,
        )
        return Prepared(action, lambda: _labelled_call(connection, tool.name, arguments, context))

    # Some providers refuse an object schema without `properties`.
    schema = {"type": "object", "properties": {}} | tool.parameters
    return Tool(
        name, well_formed(tool.description[:LONGEST_DESCRIPTION]) or tool.name, AnyArguments, prepare, schema=schema
    )

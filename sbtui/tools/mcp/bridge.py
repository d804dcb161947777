"""The process that talks to MCP servers for `client.py`.

Apart from `sb`, neither the library's slow import nor a server that floods its pipe can hold up the screen. And when
`sb` ends, however it does, this process finds its input closed and ends every server.

Both ways, a message is a line of JSON with an `id`. A request holds `serve`, `call` or `cancel`. A server's answers are
its `tools`, whenever they change, and at last an `error`; a call has one answer, with `text` or `error`.
"""

import json
import logging
import os
import re
import shutil
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

import anyio
import httpx2
from mcp import Client, StdioServerParameters, types
from mcp.client import stdio
from mcp.client.streamable_http import streamable_http_client

from sbtui import __version__
from sbtui.core.errors import SbError
from sbtui.core.outside_settings import shown_address
from sbtui.core.text import shorten
from sbtui.tools.outside_text import without_secrets

Json = dict[str, Any]
MOST_TOOLS = 1000
LOG_CHARS = 1_000_000
SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASS|AUTH|CREDENTIAL", re.IGNORECASE)
# The shell leads the server's process group, and ends what the server leaves behind.
LAUNCHER = '"$@"; kill -KILL 0'


def answer(request_id: int, **fields: Any) -> None:
    with suppress(BrokenPipeError):
        print(json.dumps({"id": request_id, **fields}), flush=True)


class Server:
    def __init__(self, config: Json) -> None:
        self.config = config
        self.client: Client | None = None
        self.ended = False
        self.changed = anyio.Event()
        self.last_words = ""
        self.logger: threading.Thread | None = None
        headers = [part for value in config["headers"].values() for part in (value, value.rpartition(" ")[2])]
        given = [*config["env"].items(), *config["variables"].items()]
        self.values = [*headers, *(value for _, value in given), config["url"]]
        # A tool's result may well name a folder or a time zone that the server was given.
        named = [value for name, value in given if SECRET_NAME.search(name) or shown_address(value) != value]
        self.secrets = [*headers, *named]

    async def serve(self, request_id: int) -> None:
        try:
            async with AsyncExitStack() as stack:
                client = Client(
                    self._over_http() if self.config["url"] else self._over_stdio(),
                    read_timeout_seconds=self.config["timeout_s"],
                    message_handler=self._hear,
                    client_info=types.Implementation(name="secondbrain", version=__version__),
                    cache=None,
                )
                self.client = await stack.enter_async_context(client)
                while not self.ended:
                    answer(request_id, tools=await self._tools(client))
                    await self.changed.wait()
                    self.changed = anyio.Event()
            problem = "it stopped."
        except Exception as error:
            problem = "it stopped." if self.ended and "clos" in self._describe(error) else self._describe(error)
        if self.logger:
            await anyio.to_thread.run_sync(self.logger.join, 0.2)
        answer(request_id, error=f"{problem} Its last words: {self.last_words}" if self.last_words else problem)

    async def call(self, request_id: int, tool: str, arguments: Json) -> None:
        assert self.client
        try:
            result = await self.client.call_tool(tool, arguments)
        except Exception as error:
            answer(request_id, error=self._describe(error))
            return
        text = "\n".join(map(_as_text, result.content))
        if not text and result.structured_content is not None:
            text = json.dumps(result.structured_content, ensure_ascii=False)
        answer(request_id, text=without_secrets(text, self.secrets), failed=bool(result.is_error))

    async def _tools(self, client: Client) -> list[Json]:
        tools: list[types.Tool] = []
        cursor = None
        while client.server_capabilities.tools is not None:
            page = await client.list_tools(cursor=cursor)
            tools += page.tools
            if not (cursor := page.next_cursor) or not page.tools or len(tools) >= MOST_TOOLS:
                break
        return [
            {
                "name": tool.name,
                "description": without_secrets(tool.description or "", self.secrets),
                "parameters": tool.input_schema,
            }
            for tool in tools[:MOST_TOOLS]
        ]

    async def _hear(self, message: object) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self.changed.set()

    @asynccontextmanager
    async def _over_http(self) -> AsyncIterator[Any]:
        async def refuse(response: httpx2.Response) -> None:
            if response.status_code in (401, 403):
                self.last_words = f"{response.status_code} {response.reason_phrase}. Check its `headers`."

        timeout = httpx2.Timeout(None, connect=10)
        async with (
            httpx2.AsyncClient(
                headers=self.config["headers"], timeout=timeout, event_hooks={"response": [refuse]}
            ) as http,
            streamable_http_client(self.config["url"], http_client=http) as streams,
        ):
            yield streams

    @asynccontextmanager
    async def _over_stdio(self) -> AsyncIterator[Any]:
        config = self.config
        command = os.path.expanduser(config["command"])  # noqa: PTH111
        if not shutil.which(
            Path(config["folder"], command) if "/" in command else command, path=config["env"].get("PATH")
        ):
            raise SbError(f"there is no program {command}. Install it, or correct `command`.")
        arguments = ["-c", LAUNCHER, "sh", command, *config["args"]]
        parameters = StdioServerParameters(command="/bin/sh", args=arguments, env=config["env"], cwd=config["folder"])
        forward, forwarded = anyio.create_memory_object_stream[Any]()

        async def notice_end(messages: Any) -> None:
            with forward, suppress(anyio.BrokenResourceError):
                async for message in messages:
                    await forward.send(message)
                self.ended = True
                self.changed.set()

        with self._log_pipe() as errors:
            async with stdio.stdio_client(parameters, errors) as (read, write), anyio.create_task_group() as group:
                group.start_soon(notice_end, read)
                yield forwarded, write
                group.cancel_scope.cancel()

    def _log_pipe(self) -> TextIO:
        """Where the server's standard error goes: to its log, without the values that it was given."""
        reading, writing = os.pipe()

        def copy() -> None:
            room = LOG_CHARS
            with os.fdopen(reading, errors="replace") as lines, Path(self.config["log"]).open("w", buffering=1) as log:
                while line := without_secrets(lines.readline(LOG_CHARS), self.values):
                    self.last_words = shorten(line, 200) or self.last_words
                    room -= log.write(line[: max(room, 0)])

        self.logger = threading.Thread(target=copy, daemon=True)
        self.logger.start()
        return os.fdopen(writing, "w")

    def _describe(self, error: BaseException) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        return shorten(without_secrets(str(error), self.values), 300).rstrip(".") + "." if str(error) else repr(error)


def _as_text(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text) | types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink():
            return f"{block.name}: {block.uri}"
        case _:
            return f"({block.type} content, which cannot be shown)"


async def main() -> None:
    servers: dict[int, Server] = {}
    running: dict[int, anyio.CancelScope] = {}

    async def take(request: Json, scope: anyio.CancelScope) -> None:
        with scope:
            if "serve" in request:
                servers[request["id"]] = Server(request["serve"])
                await servers[request["id"]].serve(request["id"])
            else:
                await servers[request["server"]].call(request["id"], request["call"], request["arguments"])
        del running[request["id"]]

    async with anyio.create_task_group() as group:
        while (line := await anyio.to_thread.run_sync(sys.stdin.readline)).endswith("\n"):
            request = json.loads(line)
            if "cancel" not in request:
                running[request["id"]] = anyio.CancelScope()
                group.start_soon(take, request, running[request["id"]])
            elif request["id"] in running:
                running[request["id"]].cancel()
        group.cancel_scope.cancel()


if __name__ == "__main__":
    logging.disable()  # the library's messages quote what servers send
    stdio.PROCESS_TERMINATION_TIMEOUT = stdio.FORCE_KILL_TIMEOUT = 0.5  # `sb` waits for these as it exits
    anyio.run(main)
    os._exit(0)  # and it need not wait for the interpreter to take itself apart

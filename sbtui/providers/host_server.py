"""The model host's own process. `host.py` starts it and describes what they say to each other."""

import asyncio
import gc
import json
import os
import socket
import sys
from base64 import b64encode
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any

from sbtui.core.errors import explain
from sbtui.providers import host, loading, web_search

IDLE_SECONDS = 15 * 60
LONGEST_REQUEST = 1 << 30
Answers = AsyncGenerator[dict[str, Any], None]


async def embed(model: str, texts: list[str], query: bool) -> Answers:
    vectors = await asyncio.to_thread(lambda: loading.embedder(model).embed(texts, query))
    yield {"vectors": [b64encode(vector).decode() for vector in vectors]}


async def rerank(model: str, query: str, texts: list[str]) -> Answers:
    yield {"scores": await asyncio.to_thread(lambda: loading.reranker(model).score(query, texts))}


OPERATIONS: dict[str, Callable[..., Answers]] = {
    "complete": loading.complete,
    "embed": embed,
    "rerank": rerank,
    "search": web_search.search,
}


class Server:
    def __init__(self) -> None:
        self.open_connections = 0
        self.used = asyncio.Event()

    async def run(self, listener: socket.socket, idle_seconds: float) -> None:
        path = Path(listener.getsockname())
        path.with_suffix(".pid").write_text(str(os.getpid()))
        # Requests that wait for a load each hold a thread, and must leave some for queries.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(128))
        server = await asyncio.start_unix_server(self.serve, sock=listener, limit=LONGEST_REQUEST)
        while True:
            self.used.clear()
            try:
                await asyncio.wait_for(self.used.wait(), idle_seconds)
            except TimeoutError:
                if not self.open_connections:
                    break
        # A client that connects at this moment gets no answer, so it starts a new host and asks again.
        with host.starting_lock():
            host.remove_files(path)
            server.close()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.open_connections += 1
        try:
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                request = json.loads(await reader.readuntil())
                operation = request.pop("operation")
                if operation == "warm":
                    loading.warm(**request)
                else:
                    await self.answer_until_closed(OPERATIONS[operation](**request), reader, writer)
                self.used.set()
        finally:
            self.open_connections -= 1
            writer.close()

    async def answer_until_closed(
        self, answers: Answers, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        answering = asyncio.create_task(self.answer(answers, writer))
        beating = asyncio.create_task(self.beat(writer))
        # The client says no more after its request, so this ends when either side closes.
        with suppress(ConnectionError):
            await reader.read()
        beating.cancel()
        answering.cancel()
        await asyncio.wait([answering])

    async def beat(self, writer: asyncio.StreamWriter) -> None:
        while not writer.is_closing():
            writer.write(b"\n")
            await asyncio.sleep(host.HEARTBEAT_S)

    async def answer(self, answers: Answers, writer: asyncio.StreamWriter) -> None:
        try:
            async with aclosing(answers):
                async for answer in answers:
                    if writer.is_closing():
                        break
                    writer.write(host.encode(answer))
        except Exception as error:
            writer.write(host.encode({"error": explain(error)}))
        writer.close()


def main() -> None:
    gc.set_threshold(50_000)
    # A thread that imports gives up the interpreter only this often, and a query needs it several times.
    sys.setswitchinterval(0.001)
    asyncio.run(Server().run(socket.socket(fileno=int(sys.argv[1])), IDLE_SECONDS))


if __name__ == "__main__":
    main()

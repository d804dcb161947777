"""A real server on a loopback port of its own: in the test's event loop, or as an `sb serve` process."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from sbtui.serve.address import listen
from sbtui.serve.running import Server
from sbtui.store.tokens import create_token

SB = str(Path(sys.executable).with_name("sb"))


class Client(httpx.AsyncClient):
    def __init__(self, url, token="", **options):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Plain HTTP needs no certificates, which are slow to load.
        super().__init__(base_url=url, headers=headers, trust_env=False, verify=False, timeout=60, **options)
        self.token = token

    async def call(self, method, path, body=None, status=200, **options):
        response = await self.request(method, path, json=body, **options)
        assert response.status_code == status, response.text
        return response.json()

    async def chat(self, text="When does Alpha ship?", status=200, **fields):
        return await self.call("POST", "/api/v1/chat", {"text": text, **fields}, status)

    @asynccontextmanager
    async def streaming(self, text="go on", **fields):
        async with self.stream("POST", "/api/v1/chat/stream", json={"text": text, **fields}) as response:
            assert response.status_code == 200, await response.aread()
            yield events_of(response)

    async def turn(self, text="go on", **fields):
        async with self.streaming(text, **fields) as events:
            return [event async for event in events]

    async def replay(self, session_id, after=0):
        path = f"/api/v1/sessions/{session_id}/events"
        async with self.stream("GET", path, headers={"Last-Event-ID": str(after)}) as response:
            assert response.status_code == 200
            return [event async for event in events_of(response)]


async def events_of(response):
    """Each event's data, once its `id:` and `event:` lines are seen to agree. A comment is a `heartbeat`."""
    unread = ""
    async for text in response.aiter_text():
        *frames, unread = (unread + text).split("\n\n")
        for frame in frames:
            fields = dict(line.split(": ", 1) for line in frame.split("\n"))
            event = json.loads(fields.get("data", '{"type": "heartbeat"}'))
            assert (fields.get("event", "heartbeat"), int(fields.get("id", 0))) == (event["type"], event.get("id", 0))
            yield event


async def until(events, kind):
    """Reads up to the first event of that type, and returns it."""
    async for event in events:
        if event["type"] == kind:
            return event
    raise AssertionError(f"the stream ended with no {kind}")


class Site:
    def __init__(self, server, url):
        self.app, self.url, self.clients = server.app, url, []
        self.stranger, self.owner = self.holding(""), self.holding(create_token().token)

    def holding(self, token):
        self.clients.append(Client(self.url, token))
        return self.clients[-1]

    def member(self, email):
        return self.holding(create_token(email).token)


@pytest.fixture
async def site(home):
    listener, address = listen("127.0.0.1", 0)
    server = Server(address)
    # Not `serve`, which takes over the signals.
    server.config.load()
    server.lifespan = server.config.lifespan_class(server.config)
    await server.startup([listener])
    yield (made := Site(server, address.url))
    await asyncio.gather(*(client.aclose() for client in made.clients))
    await server.shutdown([listener])


@pytest.fixture
def hosted(model_server, monkeypatch):
    monkeypatch.setenv("SB_PROVIDER", "openai")
    monkeypatch.setenv("SB_MODEL", "gpt-4o")
    return model_server


@dataclass
class Started:
    process: subprocess.Popen
    url: str
    token: str
    greeting: str


@contextmanager
def serve_process(*arguments):
    with subprocess.Popen([SB, "serve", "--port", "0", *arguments], stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = "".join(process.stderr.readline() for _ in range(3))
            url = re.search(r"http://[\d.]+:\d+", greeting)
            assert url, greeting
            yield Started(process, url[0], "".join(re.findall(r"once: (\S+)", greeting)), greeting)
        finally:
            process.terminate()
            process.wait(30)

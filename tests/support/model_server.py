"""A scripted model on loopback that speaks OpenAI chat, OpenAI Responses, Anthropic Messages and Ollama."""

import json
import select
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice

import pytest

from tests.support.model_wire import WIRES, OllamaChat

KEY = "sk-scripted-0123456789abcdef"


@dataclass
class Reply:
    text: str = ""
    """With a `status` that is not 200, the error's message."""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments: a dict, or a string that is sent as it is."""
    thinking: str = ""
    prompt_tokens: int = 120
    completion_tokens: int = 30
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    reasoning_tokens: int = 0
    report_usage: bool = True
    finish: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    piece: int = 16
    """Characters in a chunk."""
    delay: float = 0
    """Seconds before the reply starts."""
    pause: float = 0
    """Seconds after each chunk."""
    cut_after: int | None = None
    """The connection is dropped after this many chunks."""


@dataclass
class Received:
    path: str
    headers: dict
    raw: str

    @property
    def body(self):
        return json.loads(self.raw)


class ModelServer:
    def __init__(self):
        self.requests: list[Received] = []
        """Every request for a reply, refused ones too."""
        self.refusals: list[str] = []
        self.hung_up = threading.Event()
        """Set when a client leaves before its reply has ended."""
        self.context_window = 1_000_000
        self.models = ["gpt-4o", "scripted"]
        self.ollama_models = {"scripted:latest": {"capabilities": ["completion", "tools", "thinking"]}}
        self.script("Done.")
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self.variables = {
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": KEY,
            "ANTHROPIC_BASE_URL": self.url,
            "ANTHROPIC_API_KEY": KEY,
            "OLLAMA_HOST": self.url,
        }
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()

    def script(self, *replies):
        """The replies to give in turn; the last one repeats. Each is a `Reply`, its text, or a function of the body."""
        self._replies = list(replies)

    def next_reply(self, body):
        reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        reply = reply(body) if callable(reply) else reply
        return Reply(reply) if isinstance(reply, str) else reply

    @property
    def bodies(self):
        return [request.body for request in self.requests]

    @property
    def everything_received(self):
        """All that was sent, with JSON's escapes undone, to search for what must not leave."""
        return "\n".join(json.dumps(body, ensure_ascii=False) for body in self.bodies)

    def stop(self):
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        self.owner = self.server.owner
        try:
            super().handle()
        except ConnectionError:
            self.owner.hung_up.set()

    def do_GET(self):
        if self.path == "/api/tags":
            models = self.owner.ollama_models.items()
            self.send_json({"models": [{"name": name, "model": name, **details} for name, details in models]})
        elif fault := self.key_fault():
            self.send_json({"error": {"message": fault}}, 401)
        elif self.path.startswith("/v1/models"):
            self.send_json({"object": "list", "data": [{"id": name, "object": "model"} for name in self.owner.models]})
        else:
            self.send_json({"error": "not found"}, 404)

    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"])).decode()
        body, path = json.loads(raw), self.path.partition("?")[0]
        if path == "/api/show":
            return self.show(body.get("model") or body["name"])
        if path not in WIRES:
            return self.send_json({"error": {"message": "Not found"}}, 404)
        self.owner.requests.append(Received(path, {name.lower(): value for name, value in self.headers.items()}, raw))
        wire = WIRES[path](body, len(self.owner.requests))
        status, fault = self.judge(wire, tokens=len(raw) // 4)
        if fault:
            self.owner.refusals.append(fault)
            return self.send_json(wire.error(fault), status)
        return self.send_reply(wire, self.owner.next_reply(body))

    def ollama_model(self, name):
        return self.owner.ollama_models.get(name if ":" in name else f"{name}:latest")

    def show(self, name):
        if (details := self.ollama_model(name)) is None:
            return self.send_json({"error": f"model '{name}' not found"}, 404)
        info = {"general.architecture": "llama", "llama.context_length": self.owner.context_window}
        return self.send_json({"model_info": info, **details})

    def key_fault(self):
        key = self.headers.get("x-api-key") or self.headers.get("Authorization", "").removeprefix("Bearer ")
        return None if key == KEY else f"Incorrect API key provided: {key}."

    def judge(self, wire, tokens):
        body, window = wire.body, self.owner.context_window
        if isinstance(wire, OllamaChat):
            if (details := self.ollama_model(body["model"])) is None:
                return 404, f"model '{body['model']}' not found"
            for name, ability in (("tools", "tools"), ("think", "thinking")):
                if body.get(name) and ability not in details["capabilities"]:
                    return 400, f"{body['model']} does not support {ability}"
            window = min(window, body.get("options", {}).get("num_ctx", 4096))
        elif fault := self.key_fault():
            return 401, fault
        return 400, wire.fault() or (wire.overlong(tokens, window) if tokens > window else None)

    def send_reply(self, wire, reply):
        self.wait(reply.delay)
        if reply.status != 200:
            return self.send_json(wire.error(reply.text), reply.status, reply.headers)
        if not wire.body.get("stream"):
            return self.send_json(wire.whole(reply))
        self.send_response(200)
        self.send_header("Content-Type", wire.content_type)
        self.end_headers()
        for event in islice(wire.events(reply), reply.cut_after):
            self.wfile.write(wire.frame(event))
            self.wait(reply.pause)
        return self.wfile.write(wire.last_line if reply.cut_after is None else b"")

    def wait(self, seconds):
        # The client has nothing more to send, so a readable socket is a closed one.
        if seconds and select.select([self.connection], [], [], seconds)[0]:
            raise ConnectionResetError

    def send_json(self, payload, status=200, headers=None):
        data = json.dumps(payload).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


@pytest.fixture
def model_server(home, monkeypatch):
    """A running server, with the providers `openai`, `anthropic` and `ollama` pointed at it."""
    server = ModelServer()
    for name, value in server.variables.items():
        monkeypatch.setenv(name, value)
    yield server
    server.stop()

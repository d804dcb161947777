"""A speech provider on loopback, over OpenAI's audio API. It is configured as the provider `studio`."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sbtui.voice.audio import HEARING_RATE, as_wav
from tests.support.voice import speech


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        server, raw = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        server.requests.append((self.headers["Authorization"], raw))
        if server.status != 200:
            kind, body = "application/json", json.dumps({"error": {"message": "No such voice"}}).encode()
        elif self.path == "/v1/audio/transcriptions":
            kind, body = "application/json", json.dumps({"text": server.transcripts.pop(0)}).encode()
        else:
            server.spoken.append(json.loads(raw)["input"])
            kind, body = "audio/wav", as_wav(speech(server.spoken[-1]), HEARING_RATE)
        self.send_response(server.status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def speech_server(home, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.transcripts, server.spoken, server.status = [], [], [], 200
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        monkeypatch.setenv("SB_PROVIDERS__STUDIO__BASE_URL", server.url)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()

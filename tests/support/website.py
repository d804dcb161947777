"""A web site on loopback that answers as a test tells it to."""

import json
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest


class Website:
    def __init__(self, tls=None):
        self.pages = {}
        self.requests = []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                sent = self.rfile.read(int(self.headers.get("content-length", 0)))
                site.requests.append(
                    SimpleNamespace(method=self.command, path=self.path, headers=self.headers, body=sent)
                )
                status, headers, body = site.pages.get(self.path.partition("?")[0], (404, {}, b"not here"))
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            do_GET = do_POST = do_DELETE = answer

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        self.port = self.server.server_port
        self.host = f"127.0.0.1:{self.port}"
        self.url = f"http://{self.host}"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def page(self, path, body, kind="text/html; charset=utf-8", status=200, **headers):
        if isinstance(body, dict):
            body, kind = json.dumps(body), "application/json"
        headers = {"content-type": kind} | {name.replace("_", "-"): value for name, value in headers.items()}
        self.pages[path] = (status, headers, body if isinstance(body, bytes) else body.encode())
        return self.url + path

    def redirect(self, path, to, status=302):
        return self.page(path, "", status=status, location=to)

    def close(self):
        self.server.shutdown()
        self.server.server_close()


def _website():
    with closing(Website()) as site:
        yield site


site = pytest.fixture(_website, name="site")
other_site = pytest.fixture(_website, name="other_site")

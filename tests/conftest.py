"""Every test gets its own home, no provider keys, and the model host's work done in its own process."""

import json
import os
import signal
import socket
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from sbtui.providers.host import stop_host
from sbtui.store.sqlite import Database
from tests.support.chats import notes  # noqa: F401
from tests.support.model_server import model_server  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A run that was started in the background, or under nohup, would hand these on to its children as ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)

SB = str(Path(sys.executable).with_name("sb"))
PROVIDER_VARIABLES = ("SB_", "OPENAI_", "ANTHROPIC_", "GEMINI_", "OPENROUTER_", "OLLAMA_", "NO_COLOR")


@pytest.fixture(scope="session")
def dead_address():
    """A port that is ours, and that nothing listens on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, dead_address):
    for name in [name for name in os.environ if name.startswith(PROVIDER_VARIABLES) or name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SB_HOST", "off")
    monkeypatch.setenv("SB_WORKER", "off")
    monkeypatch.setenv("OLLAMA_HOST", dead_address)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    yield tmp_path / "home"
    for database in Database.opened:
        database.close_all()


@pytest.fixture
def write_notes(tmp_path):
    """Writes `{relative path: text or bytes}` into a folder, `notes` unless named, and returns the folder."""

    def write(files, folder="notes"):
        for name, content in files.items():
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / folder

    return write


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def sb():
    """Runs the installed command as a user would, and checks its exit code."""

    def run(*arguments, stdin="", code=0):
        done = subprocess.run([SB, *map(str, arguments)], input=stdin, capture_output=True, text=True, timeout=100)
        assert done.returncode == code, done.stderr
        return Ran(done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture
def own_host(home, monkeypatch):
    """A real model host, so that the commands of one test load litellm once between them."""
    monkeypatch.delenv("SB_HOST")
    yield
    stop_host()

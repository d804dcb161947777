"""Finds, starts, calls and stops the model host: the one helper process that keeps slow libraries loaded.

A request is one connection. The client sends a line of JSON, the host answers with such lines, and closing cancels.
While it works it sends blank lines, so that a client can tell a slow answer from a frozen host, which it ends.
This module is on the path of every search, so it imports little.
"""

import hashlib
import json
import os
import re
import signal
import socket
import stat
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from sbtui import __version__
from sbtui.core.errors import SbError
from sbtui.core.home import home_dir, state_dir
from sbtui.core.locks import lock
from sbtui.core.model import Record

# The variables that litellm, the model hub and their HTTP clients read.
SHAPING_VARIABLES = re.compile(
    r"_API_|_PROXY$|_CA_BUNDLE$|_CACHE_HOME$"
    r"|^(ANTHROPIC|AWS|AZURE|CUDA|GEMINI|GOOGLE|HF|LITELLM|OLLAMA|OPENAI|OPENROUTER|SSL|VERTEXAI)_",
    re.IGNORECASE,
)
LONGEST_RUNTIME_BASE = 60  # a socket's whole path may have about 100 bytes
HEARTBEAT_S = 2.0
FROZEN_AFTER_S = 30.0


class HostStatus(Record):
    running: bool
    pid: int | None = None


class HostDied(SbError):
    def __init__(self) -> None:
        log = state_dir() / "host.log"
        super().__init__(f"The model host stopped. Try again: it restarts by itself.\nIf this repeats, see {log}.")


def in_process() -> bool:
    return os.environ.get("SB_HOST", "").lower() in ("off", "0", "false", "no")


def runtime_dir() -> Path:
    """The folder of this user's sockets, which nobody else can enter."""
    base = os.environ.get("XDG_RUNTIME_DIR", "")
    if not (len(os.fsencode(base)) <= LONGEST_RUNTIME_BASE and os.access(base, os.W_OK)):
        base = "/tmp"
    path = Path(base, f"sb-{os.getuid()}")
    path.mkdir(mode=0o700, exist_ok=True)
    found = path.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise SbError(f"{path} is not a folder that only you can open. Remove it, or set XDG_RUNTIME_DIR.")
    return path


def socket_path() -> Path:
    """Each home and environment has its own host. So has each version of this code, in a checkout too."""
    variables = sorted(item for item in os.environ.items() if SHAPING_VARIABLES.search(item[0]))
    edited = max(path.stat().st_mtime_ns for path in Path(__file__).parent.glob("*.py"))
    return runtime_dir() / f"{_digest(home_dir())}-{_digest((__version__, edited, sys.prefix, variables))}.sock"


def connect() -> socket.socket:
    """A connection to the host, which is started if it is not running."""
    path = socket_path()
    if connection := _dial(path):
        return connection
    with starting_lock():
        return _dial(path) or _start(path)


def call(operation: str, **arguments: Any) -> dict[str, Any]:
    """The host's one answer to a request that is safe to repeat."""
    for _ in range(2):
        with connect() as connection, connection.makefile("rb") as lines, suppress(ConnectionError):
            connection.settimeout(FROZEN_AFTER_S)
            try:
                connection.sendall(encode({"operation": operation, **arguments}))
                line = next((line for line in lines if line != b"\n"), b"")
            except TimeoutError:
                end_frozen(connection)
                continue
            if line.endswith(b"\n"):
                answer: dict[str, Any] = json.loads(line)
                return answer
    raise HostDied


def tell(operation: str, **arguments: Any) -> None:
    """Sends a request and waits for nothing, not even for the host to start."""
    with connect() as connection, suppress(ConnectionError):
        connection.sendall(encode({"operation": operation, **arguments}))


def encode(message: dict[str, Any]) -> bytes:
    return json.dumps(message).encode() + b"\n"


def host_status() -> HostStatus:
    """The host of this environment, or else any other that serves this home."""
    with starting_lock():
        for path in [socket_path(), *_sockets_of_home()]:
            if connection := _dial(path):
                connection.close()
                return HostStatus(running=True, pid=_pid(path))
    return HostStatus(running=False)


def stop_host() -> HostStatus:
    """Ends every host of this home, and waits until they are gone."""
    with starting_lock():
        for path in _sockets_of_home():
            _end(path)
    return HostStatus(running=False)


def end_frozen(connection: socket.socket) -> None:
    """Ends the host that has gone silent on `connection`, so that the next request starts another."""
    with starting_lock():
        _end(Path(connection.getpeername()))


def starting_lock() -> IO[str]:
    """Held to make or remove a host's files."""
    return lock(runtime_dir() / "starting.lock")


def remove_files(path: Path) -> None:
    path.unlink(missing_ok=True)
    path.with_suffix(".pid").unlink(missing_ok=True)


def _start(path: Path) -> socket.socket:
    """Listens first and hands the socket over, so that requests queue up while the host starts and nobody polls."""
    import subprocess

    remove_files(path)
    connection = socket.socket(socket.AF_UNIX)
    with socket.socket(socket.AF_UNIX) as listener, (state_dir() / "host.log").open("ab") as log:
        listener.bind(str(path))
        path.chmod(0o600)
        listener.listen(socket.SOMAXCONN)
        connection.connect(str(path))
        process = subprocess.Popen(
            [sys.executable, "-m", "sbtui.providers.host_server", str(listener.fileno())],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log,
            pass_fds=[listener.fileno()],
            cwd="/",
            # Each of malloc's per-thread arenas would keep what its thread has freed.
            env=os.environ | {"SB_HOME": str(home_dir()), "MALLOC_ARENA_MAX": "2"},
            start_new_session=True,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie
    return connection


def _end(path: Path) -> None:
    # Only the live host holds the socket, so an answer proves that the stored process id is still its own.
    if connection := _dial(path):
        with connection, suppress(ConnectionError, ProcessLookupError):
            os.kill(_pid(path), signal.SIGKILL)  # it has nothing to save, and may be stuck
            connection.recv(1)
    remove_files(path)


def _dial(path: Path) -> socket.socket | None:
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.connect(str(path))
    except (FileNotFoundError, ConnectionError):
        connection.close()
        return None
    return connection


def _sockets_of_home() -> list[Path]:
    return list(runtime_dir().glob(f"{_digest(home_dir())}-*.sock"))


def _pid(path: Path) -> int:
    """The host writes it as it starts, since whoever started it may be killed at any moment."""
    for _ in range(500):
        with suppress(FileNotFoundError, ValueError):
            return int(path.with_suffix(".pid").read_text())
        time.sleep(0.02)
    raise HostDied


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:10]

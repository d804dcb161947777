"""Looking after the worker from outside: its status, stopping it, and starting it at login."""

import hashlib
import os
import plistlib
import shlex
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from sbtui.core.errors import SbError, explain
from sbtui.core.files import write_atomically
from sbtui.core.home import home_dir, state_dir
from sbtui.core.model import Record
from sbtui.core.text import shorten
from sbtui.store import automations, background
from sbtui.store.worker import has_crashed, worker_command, worker_pid

STOP_WAIT_S = 15
UNIT = """\
[Unit]
Description=SecondBrain worker

[Service]
ExecStart={command}
Environment={variables}
Restart=on-failure
RestartSec=10
# The worker is told first, so that it can set its turns aside before their commands end.
KillMode=mixed

[Install]
WantedBy=default.target
"""


class WorkerStatus(Record):
    running: bool
    pid: int | None
    crashed: bool
    """Whether the last one ended without being stopped."""
    installed: bool
    queued: int
    in_progress: int
    waiting: int
    automations: int
    """Those that are active."""
    next_run_at: float | None
    log: str


class Service(Record):
    file: str
    installed: bool
    problem: str = ""
    """Why the service manager did not take it."""
    commands: list[str]


def worker_status() -> WorkerStatus:
    pid, due = worker_pid(), [one.next_run_at for one in automations.all_automations() if one.next_run_at]
    counts = Counter(job.status for job in background.open_jobs(time.time()))
    return WorkerStatus(
        running=pid is not None,
        pid=pid,
        crashed=has_crashed(),
        installed=_service_file().exists(),
        queued=counts["queued"],
        in_progress=counts["running"],
        waiting=counts["waiting"],
        automations=len(due),
        next_run_at=min(due, default=None),
        log=str(state_dir() / "worker.log"),
    )


def stop_worker() -> WorkerStatus:
    """Its turns go on from their last step when a worker next starts."""
    if pid := worker_pid():
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGTERM)
        deadline = time.monotonic() + STOP_WAIT_S
        while worker_pid() == pid:
            if time.monotonic() > deadline:
                raise SbError(f"The worker has not stopped after {STOP_WAIT_S} s. It is safe to run: kill -9 {pid}")
            time.sleep(0.02)
    return worker_status()


def install_service() -> Service:
    """Writes a systemd or launchd user unit, and starts it. No key goes into the file."""
    file = _service_file()
    command = [*worker_command(), "--stay"]
    kept = {name: os.environ[name] for name in ("PATH", "TZ", "XDG_CACHE_HOME", "HF_HOME") if name in os.environ}
    variables = {"SB_HOME": str(home_dir()), **kept}
    if sys.platform == "darwin":
        agent = {"Label": file.stem, "ProgramArguments": command, "EnvironmentVariables": variables}
        data = plistlib.dumps(agent | {"RunAtLoad": True, "KeepAlive": {"SuccessfulExit": False}})
        commands = [["launchctl", "load", "-w", str(file)]]
    else:
        data = UNIT.format(
            command=" ".join(map(_quoted, command)),
            variables=" ".join(_quoted(f"{name}={value}") for name, value in variables.items()),
        ).encode(errors="surrogateescape")
        commands = [["systemctl", "--user", "daemon-reload"], ["systemctl", "--user", "enable", "--now", file.name]]
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, data)
    return _managed(file, commands, installed=True)


def remove_service() -> Service:
    if not (file := _service_file()).exists():
        raise SbError("The worker is not installed, so there is nothing to remove.")
    launchd = sys.platform == "darwin"
    command = ["launchctl", "unload", str(file)] if launchd else ["systemctl", "--user", "disable", "--now", file.name]
    removed = _managed(file, [command], installed=False)
    file.unlink()
    return removed


def _service_file() -> Path:
    """Each home has its own."""
    name = f"secondbrain-worker-{hashlib.blake2b(bytes(home_dir()), digest_size=4).hexdigest()}"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{name}.plist"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "systemd", "user", f"{name}.service")


def _quoted(word: str) -> str:
    """As a unit file needs it, where `%` starts a specifier."""
    return '"' + word.translate(str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%"})) + '"'


def _managed(file: Path, commands: list[list[str]], installed: bool) -> Service:
    service = Service(file=str(file), installed=installed, commands=list(map(shlex.join, commands)))
    try:
        for command in commands:
            subprocess.run(command, capture_output=True, text=True, errors="replace", check=True)
    except subprocess.CalledProcessError as error:
        service.problem = shorten(error.stderr or str(error), 200)
    except OSError as error:
        service.problem = explain(error)
    return service

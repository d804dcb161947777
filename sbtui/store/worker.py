"""The worker's lock, and starting a worker. Whoever adds work commits it first, and then calls `wake`."""

import os
import sys
import threading
import time
from pathlib import Path
from typing import IO

from sbtui.core.home import home_dir, state_dir
from sbtui.core.locks import GLANCE_S, claim, is_locked
from sbtui.store.runtime import runtime


def take_lock() -> IO[str] | None:
    """The lock, held until the file is closed; None if a worker has it."""
    if held := claim(lock_file()):
        held.truncate(0)
    return held


def sign(lock: IO[str], pid: int) -> None:
    lock.truncate(0)
    print(pid, file=lock, flush=True)


def worker_pid() -> int | None:
    """None if no worker is running."""
    while is_locked(lock_file()):
        if signed := lock_file().read_text():
            return int(signed)
        time.sleep(GLANCE_S)
    return None


def has_crashed() -> bool:
    """A worker that ends in good order takes its id off the lock."""
    return worker_pid() is None and lock_file().stat().st_size > 0


def starts_itself() -> bool:
    return os.environ.get("SB_WORKER", "").lower() not in ("off", "0", "false", "no")


def wake() -> None:
    """Starts a worker apart from this process's terminal and pipes, unless there is one."""
    if not starts_itself() or not (lock := take_lock()):
        return
    import subprocess

    # The child is handed the lock, so it counts as running from now on, and no second one starts while it loads.
    with lock, (state_dir() / "worker.log").open("w") as log:
        child = subprocess.Popen(
            [*worker_command(), "--lock-fd", str(lock.fileno())],
            env=os.environ | {"SB_HOME": str(home_dir())},
            cwd="/",
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[lock.fileno()],
            start_new_session=True,
        )
        sign(lock, child.pid)
    threading.Thread(target=child.wait, daemon=True).start()


def worker_command() -> list[str]:
    return [sys.executable, "-P", "-m", "sbtui", "worker", "run"]


def has_work() -> bool:
    jobs, automations = "background_agent_sessions WHERE NOT closed", "automations WHERE status = 'active'"
    return bool(runtime.rows(f"SELECT EXISTS (SELECT 1 FROM {jobs}) OR EXISTS (SELECT 1 FROM {automations})")[0][0])


def wake_if_needed() -> None:
    if has_work():
        wake()


def lock_file() -> Path:
    return state_dir() / "worker.lock"

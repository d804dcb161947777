"""The worker: the one process that runs the whole queue and fires the automations."""

import asyncio
import os
import signal
import sys
import time
from pathlib import Path
from typing import IO

from cysqlite import OperationalError

from sbtui.store import worker as store
from sbtui.work.runner import AFTER_A_FAULT_S, QueueRunner

TAKE_OVER_POLL_S = 1


def run_worker(stay: bool = False, lock_fd: int | None = None) -> bool:
    """Until nothing is left to wait for or, with `stay`, until it is stopped. False if another worker is running."""
    lock = store.take_lock() if lock_fd is None else os.fdopen(lock_fd, "a+")
    while stay and not lock:
        time.sleep(TAKE_OVER_POLL_S)
        lock = store.take_lock()
    if not lock:
        return False
    while lock:
        with lock:
            os.set_inheritable(lock.fileno(), False)
            if lock_fd is None:
                store.sign(lock, os.getpid())
            ran_out = asyncio.run(_serve(lock, stay))
            lock.truncate(0)
        # Whoever added work a moment ago found the lock held, and started no worker.
        lock = store.take_lock() if ran_out and store.has_work() else None
        lock_fd = None
    return True


async def _serve(lock: IO[str], stay: bool) -> bool:
    """True if it ended for want of work."""
    runner, stopping, path = QueueRunner(), asyncio.Event(), store.lock_file()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    try:
        while not stopping.is_set():
            if not _is_in_place(lock, path):
                await runner.abandon()
                break
            try:
                if not (await runner.tick() or runner.is_busy or stay or await asyncio.to_thread(store.has_work)):
                    return True
            except OperationalError as error:
                # A full disk or a long-held lock passes, and the automations must still run afterwards.
                print(f"The database cannot be used just now: {error}", file=sys.stderr, flush=True)
                await asyncio.sleep(AFTER_A_FAULT_S)
            await runner.rest()
    finally:
        await runner.set_aside()
    return False


def _is_in_place(lock: IO[str], path: Path) -> bool:
    """False once home has been deleted or replaced."""
    try:
        return os.path.samestat(path.stat(), os.fstat(lock.fileno()))
    except OSError:
        return False

"""Locks between processes. Each is held until its file is closed, or its process dies, however it dies."""

import fcntl
import time
from pathlib import Path
from typing import IO

GLANCE_S = 0.002


def lock(path: Path, *, shared: bool = False) -> IO[str]:
    """Waits for the lock."""
    file = path.open("a+")
    try:
        fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
    except BaseException:
        file.close()
        raise
    return file


def try_lock(path: Path, *, shared: bool = False) -> IO[str] | None:
    """None if someone else is in the way, even one who is only looking."""
    file = path.open("a+")
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file


def is_locked(path: Path) -> bool:
    """Whether someone holds the lock alone. It looks by sharing the lock for a moment."""
    if file := try_lock(path, shared=True):
        file.close()
    return file is None


def claim(path: Path) -> IO[str] | None:
    """The lock, unless someone else holds it alone. It outwaits those who are only looking."""
    while not (file := try_lock(path)):
        if is_locked(path):
            return None
        time.sleep(GLANCE_S)
    return file

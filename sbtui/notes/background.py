"""Bulk indexing is one `sb ingest` at a time. Other commands start it as a child and do not wait for it."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sbtui.core.home import home_dir, state_dir
from sbtui.core.locks import is_locked, lock

_children: set[str] = set()
"""Homes for which this process has a child running, which may not hold the lock yet."""


@contextmanager
def ingest_lock(stage: str, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    """Reading files and embedding have a lock each, so a new source is searchable while an old one is embedded."""
    if on_wait and is_running(stage):
        on_wait()
    with lock(state_dir() / f"{stage}.lock"):
        yield


def is_running(stage: str) -> bool:
    return is_locked(state_dir() / f"{stage}.lock")


def is_indexing() -> bool:
    return str(home_dir()) in _children or is_running("reading") or is_running("embedding")


def start_ingest(*, embed: bool = True) -> None:
    """Starts `sb ingest` apart from this process's terminal and pipes, unless one is at that work already."""
    import subprocess

    home = str(home_dir())
    if is_running("reading"):
        return
    arguments = ["--no-embed"] if not embed or is_running("embedding") else []
    if home in _children and not arguments:
        return
    _children.add(home)
    child = subprocess.Popen(
        # -P: a folder named like a module, where the user happens to stand, is not code.
        [sys.executable, "-P", "-m", "sbtui", "ingest", *arguments],
        env=os.environ | {"SB_HOME": home},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    os.setpriority(os.PRIO_PROCESS, child.pid, max(10, os.getpriority(os.PRIO_PROCESS, 0)))

    def reap() -> None:
        child.wait()
        _children.discard(home)

    threading.Thread(target=reap, daemon=True).start()

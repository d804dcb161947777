"""A running turn holds its session's lock. The system frees it when the process dies, however it dies."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from sbtui.core.errors import SbError
from sbtui.core.home import state_dir

# Long enough to outlast a process that is only looking at the lock.
GLANCE_S = 0.05


class SessionBusy(SbError):
    pass


@contextmanager
def session_lock(session_id: str) -> Iterator[None]:
    from filelock import FileLock, Timeout

    name = hashlib.blake2b(session_id.encode(), digest_size=10).hexdigest()
    lock = FileLock(state_dir("locks") / f"{name}.lock", thread_local=False)
    try:
        lock.acquire(timeout=GLANCE_S, poll_interval=GLANCE_S / 10)
    except Timeout:
        raise SessionBusy(f"Session {session_id} is in the middle of a turn. Wait for it, or use another.") from None
    try:
        yield
    finally:
        lock.release()


def is_running(session_id: str) -> bool:
    try:
        with session_lock(session_id):
            return False
    except SessionBusy:
        return True

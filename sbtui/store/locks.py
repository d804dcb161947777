"""A running turn holds its session's lock. The system frees it when the process dies, however it dies."""

import hashlib
from pathlib import Path
from typing import IO

from sbtui.core.errors import SbError
from sbtui.core.home import state_dir
from sbtui.core.locks import claim, is_locked


class SessionBusy(SbError):
    pass


def session_lock(session_id: str) -> IO[str]:
    if held := claim(_lock_file(session_id)):
        return held
    raise SessionBusy(f"Session {session_id} is in the middle of a turn. Wait for it, or use another.")


def is_running(session_id: str) -> bool:
    return is_locked(_lock_file(session_id))


def _lock_file(session_id: str) -> Path:
    return state_dir("locks") / f"{hashlib.blake2b(session_id.encode(), digest_size=10).hexdigest()}.lock"

"""Finding the session that the user means."""

import re

from sbtui.core.errors import SbError, UsageError
from sbtui.core.text import counted
from sbtui.store.sessions import Origin, Session, get_session, latest_sessions

_VALID_ID = re.compile(r"[\w][\w .:@+-]{0,127}")


def named_session(session_id: str, origin: Origin) -> Session:
    """That session, or a new one by that name."""
    if not _VALID_ID.fullmatch(session_id):
        raise UsageError(
            "A session id is up to 128 letters, digits, spaces and . _ - : @ +, and starts with a letter or digit."
        )
    return get_session(session_id) or Session(id=session_id, origin=origin)


def existing_session(session_id: str) -> Session:
    if session := get_session(session_id):
        return session
    raise SbError(f"There is no session {session_id}. `sb sessions list` shows them.")


def nth_latest_session(index: int, with_scripts: bool) -> Session:
    """`index` counts from 1."""
    sessions = latest_sessions(["chat", "script"] if with_scripts else ["chat"], index)
    if not sessions:
        raise SbError("There is no chat to resume yet. Start one with `sb chat`.")
    if len(sessions) < index:
        raise SbError(f"You have only {counted(len(sessions), 'chat')}. Give a lower --resume-index.")
    return sessions[-1]

"""The list of sessions that the command line shows. It stands apart so that listing imports no provider."""

from sbtui.agent.sessions import Listed, SessionList, list_sessions
from sbtui.store import background
from sbtui.store.sessions import get_session


def list_with_chats(limit: int = 20) -> SessionList:
    """The user's own sessions, and the background ones that are not routine. The latest first."""
    own = list_sessions(limit)
    jobs = ((get_session(job.id), job.status) for job in background.latest_jobs(limit + 1, routine=False))
    found = [*own.sessions, *(Listed(**dict(session), status=status) for session, status in jobs if session)]
    found.sort(key=lambda session: session.updated_at, reverse=True)
    return SessionList(sessions=found[:limit], more=own.more or len(found) > limit)

"""Finding, showing, naming and deleting sessions."""

import re
from contextlib import ExitStack

from sbtui.core import events as ev
from sbtui.core.errors import NotFound, SbError, UsageError
from sbtui.core.model import Record
from sbtui.core.text import counted, shorten, well_formed
from sbtui.store import deleting, history, search
from sbtui.store.runtime import runtime
from sbtui.store.sessions import OWNERS, Origin, Session, family_of, get_session, latest_sessions

VALID_ID = re.compile(r"[\w][\w .:@+-]{0,127}")
LONGEST_TITLE = 200
EXCERPT_WIDTH = 160
MOST_WORDS = 50


class Listed(Session):
    excerpt: str = ""
    """In a search, the part of a message that matched."""
    status: str = ""
    """Of a background session."""


class SessionList(Record):
    sessions: list[Listed]
    query: str = ""
    more: bool = False
    """Whether the limit left some out."""


class Message(Record):
    number: int
    event_id: int
    role: str
    text: str
    created_at: float
    end: ev.TurnEnd | None = None
    """Of a reply: its status, citations and cost."""


class Transcript(Session):
    branches: list[str]
    messages: list[Message]
    unfinished: str = ""
    """Why the last message has no reply."""


class Deleted(Record):
    deleted: list[str]
    kept_branches: list[str]
    """Branches that keep the history which they shared with those."""
    wiped: bool
    """False if a long read in another process kept old pages in the database's log."""


def check_id(session_id: str) -> None:
    if not VALID_ID.fullmatch(session_id):
        raise UsageError(
            "A session id is up to 128 letters, digits, spaces and . _ - : @ +, and starts with a letter or digit."
        )


def named_session(session_id: str, origin: Origin) -> Session:
    """That session, or a new one by that name."""
    check_id(session_id)
    return get_session(session_id) or Session(id=session_id, origin=origin)


def existing_session(session_id: str) -> Session:
    if session := get_session(session_id):
        return session
    raise NotFound(f"There is no session {session_id}. `sb sessions list` shows them.")


def nth_latest_session(index: int, with_scripts: bool) -> Session:
    """`index` counts from 1."""
    sessions = latest_sessions(OWNERS if with_scripts else ["chat"], index)
    if not sessions:
        raise NotFound("There is no chat to resume yet. Start one with `sb chat`.")
    if len(sessions) < index:
        raise SbError(f"You have only {counted(len(sessions), 'chat')}. Give a lower --resume-index.")
    return sessions[-1]


def list_sessions(
    limit: int = 20, with_scripts: bool = True, skip: int = 0, with_background: bool = False
) -> SessionList:
    """The latest first."""
    origins: list[Origin] = OWNERS if with_scripts else ["chat"]
    found = latest_sessions([*origins, "background"] if with_background else origins, limit + 1, skip)
    listed = [Listed(**dict(session), status=_status(session)) for session in found[:limit]]
    return SessionList(sessions=listed, more=len(found) > limit)


def _status(session: Session) -> str:
    if session.origin != "background":
        return ""
    from sbtui.store.background import get_job

    return job.status if (job := get_job(session.id)) else ""


def search_sessions(query: str, limit: int = 20, prefix: bool = False) -> SessionList:
    """The sessions with every word in their title or in one message. With `prefix`, the last may be unfinished."""
    query = well_formed(query)
    words = [quoted or word for quoted, word in re.findall(r'"([^"]*)"|([^\s"]+)', query)]
    words = [word for word in words if any(map(str.isalnum, word))][:MOST_WORDS]
    found = search.sessions_with(words, limit + 1, prefix) if words else {}
    sessions = [
        Listed(**dict(session), excerpt=_excerpt(found[session.id], words))
        for session in filter(None, map(get_session, list(found)[:limit]))
    ]
    return SessionList(sessions=sessions, query=query, more=len(found) > limit)


def _excerpt(text: str, words: list[str]) -> str:
    # The index matches by stem, so the start of a word is looked for.
    match = re.search("|".join(re.escape(word[: max(4, len(word) - 3)]) for word in words), text, re.IGNORECASE)
    lead = match.start() - EXCERPT_WIDTH // 4 if match else 0
    return shorten(text if lead <= 0 else "…" + text[lead:], EXCERPT_WIDTH)


@runtime.snapshot()
def transcript(session: Session, last: int | None = None) -> Transcript:
    """Its messages, or the `last` few."""
    from sbtui.store.locks import is_running

    unfinished = ""
    if history.open_turn(session):
        unfinished = "A turn is running." if is_running(session.id) else "The last turn was interrupted."
    first = max(1, history.count_messages(session) - last + 1) if last else 1
    rows = history.messages(session, first)
    ends = history.turn_ends(session, rows)
    messages = [Message(**row._asdict(), end=ends.get(row.event_id)) for row in rows]
    if not unfinished and messages and messages[-1].role == "user":
        unfinished = next(history.events_of_type(session, "turn.end", 1)).reason
    branches = [branch.branch for branch in family_of(session)]
    return Transcript(**dict(session), branches=branches, messages=messages, unfinished=unfinished)


def rename_session(session: Session, title: str) -> Session:
    if not (title := " ".join(well_formed(title).split())):
        raise UsageError("Give the new title, as in /rename Launch review.")
    if len(title) > LONGEST_TITLE:
        raise UsageError(f"A title is at most {LONGEST_TITLE} characters. Shorten it.")
    session.title = title
    search.save_title(session)
    return session


def delete_sessions(session_ids: list[str]) -> Deleted:
    """Deletes all of them or, if one is unknown or in the middle of a turn, none."""
    from sbtui.store.locks import session_lock

    sessions = {session_id: existing_session(session_id) for session_id in session_ids}
    for session in sessions.values():
        if (status := _status(session)) in ("queued", "running", "waiting"):
            raise SbError(
                f"{session.id} is still {status} in the background. First run: sb sessions cancel {session.id}"
            )
    kept = {branch.id for session in sessions.values() for branch in deleting.sharers_of(session)} - {*sessions}
    with ExitStack() as locks:
        for session_id in [*sessions, *kept]:
            locks.enter_context(session_lock(session_id))
        deleting.delete(list(sessions))
    return Deleted(deleted=list(sessions), kept_branches=sorted(kept), wiped=deleting.wipe())

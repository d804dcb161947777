"""Sessions, their messages and their branches."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from sbtui.agent import branches, health, sessions
from sbtui.agent.chat import Chat
from sbtui.agent.result import Result
from sbtui.core.errors import NotFound
from sbtui.core.model import Record
from sbtui.serve.routing import OWNER_ONLY, Asker, Body, ServersTurns, TheirSession, threaded
from sbtui.store import history, served
from sbtui.store.runtime import runtime
from sbtui.store.sessions import NO_LIMIT, Session

router = APIRouter(prefix="/api/v1", tags=["sessions"])


class Served(sessions.Listed):
    member: str
    """Whose it is; empty for the machine's owner."""
    user_id: str


class Sessions(Record):
    sessions: list[Served]
    more: bool


class Entry(Record):
    id: int
    role: str
    text: str
    created_at: float
    result: Result | None = None
    """Of a reply: its status, citations and cost."""


class History(Record):
    session_id: str
    entries: list[Entry]


class Fork(Body):
    upto_entry_id: int = Field(ge=1, lt=NO_LIMIT)
    agent_id: str | None = None


class Forked(Record):
    session_id: str


class Title(Body):
    title: str = Field(pattern=r"\S", max_length=sessions.LONGEST_TITLE)


def _served(session: Session) -> Served:
    member, user_id = served.begun_by(session.id)
    return Served(**dict(session), member=member, user_id=user_id)


@router.get("/sessions")
@threaded
def list_sessions(
    person: Asker,
    q: Annotated[str, Query(description="Words to find in titles and messages. For the machine's owner.")] = "",
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
    skip: Annotated[int, Query(ge=0, le=1_000_000)] = 0,
) -> Sessions:
    """Your own, the latest first."""
    if q:
        person.must_be_owner("search past chats")
        found = sessions.search_sessions(q, skip + limit)
        return Sessions(sessions=list(map(_served, found.sessions[skip:])), more=found.more)
    if person.is_owner:
        found = sessions.list_sessions(limit, skip=skip, with_background=True)
        return Sessions(sessions=list(map(_served, found.sessions)), more=found.more)
    theirs = served.sessions_of(person.member, [project.id for project in person.projects()], limit + 1, skip)
    return Sessions(sessions=list(map(_served, theirs[:limit])), more=len(theirs) > limit)


@router.get("/sessions/{session_id}")
@threaded
def show_session(session: TheirSession) -> Served:
    return _served(session)


@router.patch("/sessions/{session_id}")
@threaded
def rename_session(session: TheirSession, given: Title) -> Served:
    return _served(sessions.rename_session(session, given.title))


@router.delete("/sessions/{session_id}")
@threaded
def delete_session(session: TheirSession, person: Asker) -> sessions.Deleted:
    """Its share links go with it."""
    deleted = sessions.delete_sessions([session.id])
    # The owner may have forked a member's session.
    return deleted if person.is_owner else deleted.model_copy(update={"kept_branches": []})


@router.get("/sessions/{session_id}/health", dependencies=OWNER_ONLY)
@threaded
@runtime.snapshot()
def session_health(session: TheirSession) -> health.Health:
    """Its budgets, and what it has used of them."""
    return health.report(session, health.budgets_of(session))


@router.get("/history/{session_id}")
@threaded
@runtime.snapshot()
def read_history(session: TheirSession, person: Asker) -> History:
    session = person.session(session.id)  # it may have been deleted since
    is_shown, messages = person.turn_filter(session), history.messages(session)
    results = {at: person.result(session.id, end) for at, end in history.turn_ends(session, messages).items()}
    entries = [
        Entry(
            id=message.event_id,
            role=message.role,
            text=message.text,
            created_at=message.created_at,
            result=results.get(message.event_id),
        )
        for message in messages
        if is_shown(message.event_id)
    ]
    return History(session_id=session.id, entries=entries)


@router.post("/history/{session_id}/fork")
@threaded
def fork_history(session: TheirSession, given: Fork, person: Asker, turns: ServersTurns) -> Forked:
    """A new session whose history ends with that entry."""
    person.must_be_allowed_profile(given.agent_id)
    # One transaction, so that a wrong profile leaves no branch, and a member's is never the owner's for a moment.
    with runtime.write():
        if given.upto_entry_id not in [message.event_id for message in history.messages(session)]:
            raise NotFound(f"There is no entry {given.upto_entry_id} here. GET /api/v1/history/{session.id} has all.")
        branch = branches.fork(session, given.upto_entry_id)
        served.claim(branch, person.member, served.begun_by(session.id)[1])
        if given.agent_id:
            Chat(branch, {"agent_profile": given.agent_id}, False, turns.folder).save()
    return Forked(session_id=branch.id)

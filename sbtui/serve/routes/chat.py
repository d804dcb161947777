"""Turns, and the answers to their confirmations."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Header, HTTPException, Query, Request
from pydantic import Field

from sbtui.agent.approvals import decide
from sbtui.agent.chat import Chat
from sbtui.agent.plans import find_plan
from sbtui.agent.result import Result
from sbtui.agent.sessions import VALID_ID, named_session
from sbtui.core import events as ev
from sbtui.core.config import Values
from sbtui.core.errors import NotFound, UsageError
from sbtui.core.model import Record
from sbtui.core.settings import ChatMode
from sbtui.serve import streams
from sbtui.serve.people import DEFAULT_PROFILE, Forbidden, Person
from sbtui.serve.routing import OWNER_ONLY, Asker, Body, ServersTurns, TheirSession, is_still_let_in, threaded
from sbtui.serve.streams import EventStream
from sbtui.serve.turns import Running, Turns
from sbtui.store import served
from sbtui.store.approvals import Approval
from sbtui.store.sessions import NO_LIMIT, Session, get_session

router = APIRouter(tags=["chat"])


class Message(Body):
    text: str = Field(pattern=r"\S")
    agent_id: str | None = Field(None, description=f"A profile. A new session's is `{DEFAULT_PROFILE}`.")
    user_id: str | None = Field(None, max_length=200, description="A label for a new session. It grants nothing.")
    session_id: str | None = Field(None, pattern=f"^{VALID_ID.pattern}$")
    conversation_mode: ChatMode | None = None
    apply_plan_id: str | None = None
    project_id: str | None = Field(None, description="A member of several projects must name one for a new session.")


class Confirmation(Body):
    call_id: str
    approved: bool = Field(strict=True)
    session_id: str | None = Field(None, description="Needed only if two sessions wait on one call id.")
    reason: str = Field("", max_length=2000, description="What the model is told of a denial.")


class Stopping(Record):
    status: Literal["stopping", "not running here"]


def _open_chat(message: Message, person: Person, turns: Turns, can_ask: bool) -> Chat:
    person.must_be_allowed_profile(message.agent_id)
    if message.apply_plan_id or message.conversation_mode == "execute":
        person.must_be_owner("have a plan carried out")
    if message.session_id is None:
        session = Session(origin="script" if person.is_owner else "member")
    else:
        session = named_session(message.session_id, "script") if person.is_owner else person.session(message.session_id)
    is_new = get_session(session.id) is None
    choices: Values = {
        "agent_profile": message.agent_id or (DEFAULT_PROFILE if is_new else None),
        "chat_mode": message.conversation_mode,
        "project": _project_id(message, person, session),
    }
    chat = Chat(session, {name: value for name, value in choices.items() if value}, can_ask, turns.folder)
    if message.apply_plan_id:
        find_plan(session, message.apply_plan_id)
    if is_new and (person.member or message.user_id):
        served.claim(session, person.member, message.user_id or "")
    return chat


def _project_id(message: Message, person: Person, session: Session) -> str | None:
    named = person.project(message.project_id).id if message.project_id else None
    if person.is_owner:
        return named
    if current := session.choices.get("project"):
        if named not in (None, current):
            raise UsageError("A session stays in its project. Leave out session_id to start another.")
        return None
    if named:
        return named
    match [project.id for project in person.projects() if project.status == "active"]:
        case []:
            raise Forbidden("You are in no active project. Ask the machine's owner to add you to one.")
        case [only]:
            return only
        case _:
            raise UsageError("You are in several projects, so give project_id. GET /api/v1/projects lists them.")


async def _start(message: Message, person: Person, turns: Turns, request: Request, can_ask: bool) -> Running:
    chat = await asyncio.to_thread(_open_chat, message, person, turns, can_ask)
    request.state.session_id = chat.session.id
    return turns.start(chat, message.text, message.apply_plan_id or "")


@router.post("/api/v1/chat")
async def chat(message: Message, person: Asker, turns: ServersTurns, request: Request) -> Result:
    """Runs one turn. A call that needs approval is denied, and listed in `permission_denials`."""
    running = await _start(message, person, turns, request, can_ask=False)
    while not isinstance(event := await running.next_event(), ev.TurnEnd):
        pass
    return person.result(running.chat.session.id, event)


@router.post("/api/v1/chat/stream", response_class=EventStream, responses=streams.DESCRIBED)
async def chat_stream(message: Message, person: Asker, turns: ServersTurns, request: Request) -> EventStream:
    """Runs one turn, sending its events and then the result object. It pauses on `tool_confirm`."""
    running = await _start(message, person, turns, request, can_ask=True)
    first = await running.next_event()
    return streams.respond(streams.live(turns, running, first, person), running.chat.session.id)


@router.post("/api/v1/chat/confirm", dependencies=OWNER_ONLY)
async def confirm(answer: Confirmation, turns: ServersTurns) -> Approval:
    """Answers a `tool_confirm`. Only the machine's owner can, also in a member's turn."""
    asked = turns.confirmations(answer.call_id, answer.session_id)
    if not asked:
        raise NotFound("There is no such call waiting. It may have been answered already.")
    if len(asked) > 1:
        raise HTTPException(409, "Several turns wait on that call id. Add session_id, or answer by approval id.")
    return await asyncio.to_thread(decide, asked[0].approval_id, answer.approved, reason=answer.reason)


@router.get("/api/v1/sessions/{session_id}/events", response_class=EventStream, responses=streams.DESCRIBED)
async def session_events(
    session: TheirSession,
    person: Asker,
    turns: ServersTurns,
    request: Request,
    last_event_id: Annotated[int, Header(ge=0, lt=NO_LIMIT)] = 0,
    follow: Annotated[bool, Query(description="Stay open for later turns.")] = False,
) -> EventStream:
    """Sends the events after `Last-Event-ID`, and goes on until no turn is running."""
    frames = streams.stored(turns, session, last_event_id, person, follow, lambda: is_still_let_in(request))
    return streams.respond(frames, session.id)


@router.post("/api/v1/sessions/{session_id}/stop")
async def stop_turn(session: TheirSession, turns: ServersTurns) -> Stopping:
    """Ends the turn that this server is running, keeping what has come."""
    if running := turns.running.get(session.id):
        running.chat.stop()
    return Stopping(status="stopping" if running else "not running here")


@router.get("/stream-events")
@threaded
def stream_events() -> streams.EventTypes:
    """Every type of event that a stream can carry."""
    return streams.event_types()

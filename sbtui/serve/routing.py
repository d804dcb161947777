"""What the routes share."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps
from typing import Annotated, ParamSpec, TypeVar

from fastapi import Depends
from pydantic import ConfigDict
from starlette.requests import HTTPConnection

from sbtui.core import limits
from sbtui.core.model import Strict
from sbtui.serve.people import Person
from sbtui.serve.turns import Turns
from sbtui.store.sessions import Session
from sbtui.store.tokens import holder_of

Given = ParamSpec("Given")
Answer = TypeVar("Answer")
# Apart from the threads that turns use, so that slow searches cannot hold up a chat. FastAPI's own would not do:
# they come and go, and each thread opens a database connection that lasts.
_threads = ThreadPoolExecutor(16, "route")


class Body(Strict):
    # With a limit set, pydantic also refuses the lone surrogates that JSON can spell and SQLite cannot store.
    # Built at once: FastAPI silences a warning about its own aliases only while it sets a route up.
    model_config = ConfigDict(str_max_length=limits.PROMPT_BYTES, defer_build=False)


def threaded(route: Callable[Given, Answer]) -> Callable[Given, Awaitable[Answer]]:
    @wraps(route)
    async def run(*arguments: Given.args, **named: Given.kwargs) -> Answer:
        return await asyncio.get_running_loop().run_in_executor(_threads, partial(route, *arguments, **named))

    return run


async def _person(request: HTTPConnection) -> Person:
    person: Person = request.state.person
    return person


Asker = Annotated[Person, Depends(_person)]


async def _owner_only(person: Asker) -> None:
    person.must_be_owner()


async def _session(session_id: str, person: Asker, request: HTTPConnection) -> Session:
    session = await asyncio.to_thread(person.session, session_id)
    request.state.session_id = session.id
    return session


async def _turns(request: HTTPConnection) -> Turns:
    turns: Turns = request.app.state.turns
    return turns


def is_still_let_in(request: HTTPConnection) -> bool:
    """For a connection that may outlast its token."""
    return holder_of(request.state.secret) is not None


OWNER_ONLY = [Depends(_owner_only)]
ServersTurns = Annotated[Turns, Depends(_turns)]
TheirSession = Annotated[Session, Depends(_session)]

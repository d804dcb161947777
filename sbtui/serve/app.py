"""The FastAPI app: its routes, who may call them, and how an error becomes a status."""

import asyncio
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response

from sbtui import __version__
from sbtui.core.config import load_settings
from sbtui.core.errors import NotFound, SbError
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.serve import browser, sharing
from sbtui.serve.address import Address
from sbtui.serve.guard import Guard, refusal
from sbtui.serve.people import Forbidden
from sbtui.serve.routes import chat, general, projects, sessions, workforces
from sbtui.serve.turns import Turns
from sbtui.store.locks import SessionBusy
from sbtui.work.workforce.deploying import NeedsConfirmation

REFUSALS = {
    400: "The operation was refused",
    401: "No valid token",
    403: "Not for this person, Host or Origin",
    404: "It does not exist, or not for this person",
    409: "The session is busy, or a confirmation is needed",
    413: "The body is too large",
    503: "The server's config is wrong, which only its owner is told more of",
}
WRONG_CONFIG = "The server's config has a mistake. Its owner can find it with `sb doctor`."
NOT_JSON = "Send the body as JSON, with `Content-Type: application/json` (curl's --json does that)"


class Refusal(Record):
    detail: str


class _Bearer(HTTPBearer):
    """Tells OpenAPI of the token. The guard checks it, before any body is read."""

    async def __call__(self, request: HTTPConnection) -> None:
        return None


def create_app(address: Address) -> FastAPI:
    responses: dict[int | str, dict[str, Any]] = {
        status: {"description": text, "content": {"application/json": {"schema": Refusal.model_json_schema()}}}
        for status, text in REFUSALS.items()
    }
    app = FastAPI(
        title="SecondBrain",
        version=__version__,
        # FastAPI's pages of documentation load their scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
        responses=responses,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={SbError: _refused, RequestValidationError: _malformed},
    )
    app.state.address, app.state.turns, app.state.tickets = address, Turns(), {}
    app.add_middleware(Guard, address=address)
    app.include_router(sharing.public)
    for module in (chat, sessions, general, projects, workforces, sharing, browser):
        app.include_router(module.router, dependencies=[Depends(_Bearer(scheme_name="token"))])
    return app


async def _refused(request: HTTPConnection, error: Exception) -> Response:
    person = getattr(request.state, "person", None)
    if not (person and person.is_owner):
        # Any operation may have failed on this, in words that quote the owner's config.
        try:
            await asyncio.to_thread(load_settings)
        except SbError:
            return refusal(503, WRONG_CONFIG)
    remedy = ' To agree, send "confirmed": true.' if isinstance(error, NeedsConfirmation) else ""
    return refusal(_status_of(error), well_formed(str(error)) + remedy)


def _status_of(error: Exception) -> int:
    if isinstance(error, Forbidden):
        return 403
    if isinstance(error, SessionBusy | NeedsConfirmation):
        return 409
    return 404 if isinstance(error, NotFound) else 400


async def _malformed(_: HTTPConnection, error: RequestValidationError) -> Response:
    """FastAPI's own answer repeats the input, which may be huge or not text."""
    faults = [
        {
            "loc": [well_formed(part) if isinstance(part, str) else part for part in fault["loc"]],
            "msg": NOT_JSON if isinstance(fault.get("input"), bytes) else well_formed(fault["msg"]),
            "type": fault["type"],
        }
        for fault in error.errors()[:20]
    ]
    return JSONResponse({"detail": faults}, 422)

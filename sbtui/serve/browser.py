"""`/ui`: the app in a browser, one process for each tab, run by textual-serve.

A browser cannot put a token on a script or a websocket, and a cookie would go to every other port of this machine. So
the page trades the token for a short-lived ticket, and puts that in their paths.
"""

import asyncio
import secrets
import shlex
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Query, Request, WebSocket, WebSocketDisconnect
from pydantic import Field
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, HTMLResponse

from sbtui.core.errors import NotFound
from sbtui.core.model import Record
from sbtui.serve import rendering
from sbtui.serve.routing import OWNER_ONLY, Body, is_still_let_in
from sbtui.store.tokens import digest

if TYPE_CHECKING:
    from textual_serve.app_service import AppService

TICKET_S = 60
RECHECK_S = 1
MOST_CELLS = 2000
PAGES = ("/ui", "/ui/", "/ui/workforces", "/workforces")
ASSETS = {
    "textual.js": "js/textual.js",
    "xterm.css": "css/xterm.css",
    "mono.ttf": "fonts/RobotoMono-VariableFont_wght.ttf",
}
Cells = Annotated[int, Query(ge=1, le=MOST_CELLS)]
router = APIRouter(prefix="/ui", tags=["ui"], dependencies=OWNER_ONLY)


class Opening(Body):
    """With neither, the app opens on the chat."""

    id: str | None = Field(None, pattern=r"^[a-z][a-z0-9_-]*$", max_length=100, description="A workforce.")
    tab: Literal["overview", "runs", "proposals", "lessons", "spec"] | None = None


class Issued(Record):
    ticket: str


@dataclass(frozen=True)
class Ticket:
    secret: str
    opening: Opening
    expires_at: float


def page(status: int = 200) -> HTMLResponse:
    """It holds nothing but the form that asks for the token, so it is also what a browser gets with a 401."""
    return rendering.page("ui", status, assets=True)


def is_opened_by_browser(request: HTTPConnection) -> bool:
    return request.scope["path"] in PAGES and "text/html" in request.headers.get("accept", "")


def secret_behind_ticket(request: HTTPConnection) -> str:
    match request.scope["path"].split("/"):
        case ["", "ui", "tickets", ticket, _] if found := _tickets(request).get(digest(ticket)):
            return found.secret
    return ""


def _tickets(request: HTTPConnection) -> dict[str, Ticket]:
    """Those that still hold, by digest."""
    state = request.app.state
    live = {key: ticket for key, ticket in state.tickets.items() if ticket.expires_at > time.monotonic()}
    state.tickets = live
    return live


@router.get("", response_class=HTMLResponse)
@router.get("/workforces", response_class=HTMLResponse, name="ui_workforces")
async def ui() -> HTMLResponse:
    return page()


@router.post("/tickets", status_code=201)
async def issue_ticket(opening: Opening, request: Request) -> Issued:
    ticket = secrets.token_urlsafe(24)
    _tickets(request)[digest(ticket)] = Ticket(request.state.secret, opening, time.monotonic() + TICKET_S)
    return Issued(ticket=ticket)


@router.get("/tickets/{ticket}/{name}", include_in_schema=False)
async def asset(name: str) -> FileResponse:
    package = find_spec("textual_serve")
    if name not in ASSETS or not package or not package.origin:
        raise NotFound("There is no such file.")
    return FileResponse(Path(package.origin).with_name("static") / ASSETS[name])


@router.websocket("/tickets/{ticket}/socket")
async def socket(ticket: str, websocket: WebSocket, width: Cells = 80, height: Cells = 24) -> None:
    from textual_serve.app_service import AppService
    from textual_serve.download_manager import DownloadManager

    # A ticket opens one app.
    used = _tickets(websocket).pop(digest(ticket), None)
    await websocket.accept()

    async def send(data: bytes | str) -> None:
        # The app's last words may come after the tab has closed, and it cannot end until they are read.
        with suppress(WebSocketDisconnect, RuntimeError):
            await (websocket.send_text(data) if isinstance(data, str) else websocket.send_bytes(data))

    async def close() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await websocket.close()

    command = _command(used.opening if used else Opening())
    app = AppService(command, write_bytes=send, write_str=send, close=close, download_manager=DownloadManager())
    await app.start(width, height)

    async def close_once_revoked() -> None:
        while await asyncio.to_thread(is_still_let_in, websocket):
            await asyncio.sleep(RECHECK_S)
        await close()

    watching = asyncio.create_task(close_once_revoked())
    try:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await _pass_on(await websocket.receive_json(), app, websocket)
    finally:
        watching.cancel()
        await app.stop()


def _command(opening: Opening) -> str:
    link = ["--workforce", opening.id or "", opening.tab or "overview"] if opening.id or opening.tab else []
    return shlex.join(["exec", sys.executable, "-P", "-m", "sbtui", "serve", "screen", *link])


async def _pass_on(message: object, app: "AppService", websocket: WebSocket) -> None:
    match message:
        case ["stdin", str(keys)]:
            await app.send_bytes(keys.encode(errors="replace"))
        case ["resize", {"width": int(width), "height": int(height)}] if min(width, height) > 0:
            await app.set_terminal_size(min(width, MOST_CELLS), min(height, MOST_CELLS))
        case ["ping", stamp]:
            await websocket.send_json(["pong", stamp])
        case ["blur" | "focus" as change, *_]:
            await (app.blur() if change == "blur" else app.focus())

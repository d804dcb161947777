"""What every request passes before any route: its Host and Origin, its token and its size. Then it is recorded."""

import asyncio
import time
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sbtui.core import limits
from sbtui.core.errors import SbError, explain
from sbtui.serve import browser, sharing
from sbtui.serve.address import Address
from sbtui.serve.people import Person
from sbtui.store.envelopes import record_envelope
from sbtui.store.tokens import holder_of

HEADERS = [
    (b"cache-control", b"no-store"),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
]
NO_TOKEN = "Send a token as `Authorization: Bearer TOKEN`. `sb serve tokens create` makes one."
WRONG_TOKEN = "This token is wrong or has been revoked. The machine's owner makes one with `sb serve tokens create`."


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        started_at, status = time.time(), 0

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"].endswith("http.response.start"):
                status, message["headers"] = message["status"], [*message.get("headers", []), *HEADERS]
            elif message["type"] == "websocket.accept":
                status = 101
            await send(message)

        try:
            await self._serve(HTTPConnection(scope), receive, sending)
        except Exception as error:
            # It names files of this machine, so it goes to the log, which `sb doctor` and the owner can read.
            explain(error)
            if not status:
                await refusal(500, "The server failed. Its owner can see why in state/sb.log.")(scope, receive, sending)
        finally:
            name = f"{scope.get('method', 'WS')} {scope['route'].path}" if "route" in scope else "unrouted"
            session_id = scope.get("state", {}).get("session_id")
            await asyncio.to_thread(record_envelope, "request", name, str(status or "gone"), started_at, session_id)

    async def _serve(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        answer = await self._turned_away(request)
        if not answer and request.scope["type"] == "http":
            try:
                receive = await _with_body_read(request, receive)
            except SbError as error:
                answer = refusal(413, str(error))
        await (answer or self._app)(request.scope, receive, send)

    async def _turned_away(self, request: HTTPConnection) -> Response | None:
        if not self._address.accepts(request.headers.get("host", ""), request.headers.get("origin")):
            return refusal(403, "This Host or Origin is not the server's. To reach it by a name, give --public-url.")
        if sharing.is_public(request.scope["path"]):
            return None
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        secret = secret.strip() if scheme.lower() == "bearer" else browser.secret_behind_ticket(request)
        if secret and (holder := await asyncio.to_thread(holder_of, secret)) is not None:
            request.state.person, request.state.secret = Person(holder), secret
            return None
        why = WRONG_TOKEN if secret else NO_TOKEN
        answer = browser.page(401) if browser.is_opened_by_browser(request) else refusal(401, why)
        answer.headers["WWW-Authenticate"] = "Bearer"
        return answer


def refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)


async def _with_body_read(request: HTTPConnection, receive: Receive) -> Receive:
    """A body may come in chunks with no stated length, so it is counted as well."""
    with suppress(ValueError):
        limits.check_size("The request", int(request.headers.get("content-length", "0")), limits.BODY_BYTES)
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        limits.check_size("The request", len(body), limits.BODY_BYTES)
        if not message.get("more_body"):
            message = {"type": "http.request", "body": bytes(body)}
            break
    unread = [message]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay

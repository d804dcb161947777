"""Share links: the page that anyone with a link may read, and the owner's routes to make and end them."""

from html import escape

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import HTMLResponse

from sbtui.agent import sharing
from sbtui.core.model import Record
from sbtui.serve import rendering
from sbtui.serve.routing import OWNER_ONLY, Body, TheirSession, threaded
from sbtui.store.sessions import NO_LIMIT
from sbtui.store.shares import Share

public = APIRouter(tags=["shares"])
router = APIRouter(prefix="/api/v1", tags=["shares"], dependencies=OWNER_ONLY)


class Rendered(Record):
    role: str
    text: str
    html: str


class Conversation(Record):
    title: str
    created_at: float
    messages: list[Rendered]


class Extent(Body):
    messages: int = Field(ge=1, lt=NO_LIMIT, description="How many to share: those that the preview showed, or fewer.")


def is_public(path: str) -> bool:
    return path == "/" or path.rpartition("/")[0] == "/share"


@public.get("/", response_class=HTMLResponse)
async def share_page() -> HTMLResponse:
    """It takes the token from its own address, `/#share/TOKEN`."""
    return rendering.page("share")


@public.get("/share/{token}")
@threaded
def read_share(token: str) -> Conversation:
    snapshot = sharing.open_share(token)
    messages = [
        # A question was typed as plain text.
        Rendered(**dict(one), html=escape(one.text) if one.role == "user" else rendering.from_markdown(one.text))
        for one in snapshot.messages
    ]
    return Conversation(title=snapshot.title, created_at=snapshot.created_at, messages=messages)


@router.get("/sessions/{session_id}/share")
@threaded
def preview_share(session: TheirSession) -> sharing.Preview:
    """What a link would hold."""
    return sharing.preview(session)


@router.post("/sessions/{session_id}/share", status_code=201)
@threaded
def create_share(session: TheirSession, extent: Extent, request: Request) -> sharing.Link:
    return sharing.create_share(session, extent.messages, request.app.state.address.url)


@router.get("/shares")
@threaded
def list_shares() -> sharing.Shares:
    return sharing.list_shares()


@router.delete("/shares/{share_id}")
@threaded
def revoke_share(share_id: str) -> Share:
    return sharing.revoke_share(share_id)

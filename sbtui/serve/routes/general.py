"""Search, approvals, providers and health."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from sbtui import __version__
from sbtui.agent import approvals
from sbtui.agent.members import without_file
from sbtui.core.evidence import Filters
from sbtui.core.model import Record
from sbtui.notes.relevance import Relevance
from sbtui.notes.search import Mode, SearchResult, search
from sbtui.notes.status import status
from sbtui.providers import overview
from sbtui.serve.routing import OWNER_ONLY, Asker, Body, threaded
from sbtui.store.approvals import Approval
from sbtui.store.worker import worker_pid

router = APIRouter(prefix="/api/v1")


class Search(Body):
    q: str
    top_k: int = Field(8, ge=1, le=200)
    mode: Mode = "hybrid"
    project_id: str | None = None
    tag: list[str] = Field([], max_length=50)
    path: list[str] = Field([], max_length=50)
    since: date | None = None
    until: date | None = None


class Decision(Body):
    approved: bool = Field(strict=True)
    remember: approvals.Remember = "once"
    reason: str = Field("", max_length=2000)


class ServerHealth(Record):
    status: Literal["ok"] = "ok"
    version: str = __version__
    worker_running: bool | None = None
    notes: int | None = None
    indexing: bool | None = None
    notices: list[str] = []


@router.get("/search", tags=["notes"])
@threaded
def search_notes(given: Annotated[Search, Query()], person: Asker) -> SearchResult:
    """A member searches the knowledge of their projects."""
    named = [person.project(given.project_id)] if given.project_id else []
    project = named[0].id if named else ""
    filters = Filters(tags=given.tag, paths=given.path, since=given.since, until=given.until, project=project)
    scope = person.scope(named or person.projects())
    found = search(given.q, scope, top_k=given.top_k, mode=given.mode, filters=filters)
    if person.is_owner:
        return found
    # The rest is measured over all the notes.
    relevance = Relevance(confidence=found.relevance.confidence)
    results = list(map(without_file, found.results))
    return SearchResult(query=found.query, results=results, mode=found.mode, relevance=relevance)


@router.get("/approvals", tags=["approvals"], dependencies=OWNER_ONLY)
@threaded
def list_approvals(include_decided: bool = False) -> approvals.Inbox:
    """The one inbox: of the terminal's chats, the server's and the worker's."""
    return approvals.inbox(include_decided)


@router.post("/approvals/{approval_id}", tags=["approvals"], dependencies=OWNER_ONLY)
@threaded
def decide_approval(approval_id: str, given: Decision) -> Approval:
    return approvals.decide(approval_id, given.approved, given.remember, given.reason)


@router.get("/providers", tags=["providers"], dependencies=OWNER_ONLY)
@threaded
def list_providers() -> overview.ProviderList:
    return overview.list_providers()


@router.get("/providers/health", tags=["providers"], dependencies=OWNER_ONLY)
@threaded
def provider_health() -> overview.ProviderList:
    """Asks each provider that is set up whether it answers."""
    return overview.provider_health()


@router.get("/providers/{name}/models", tags=["providers"], dependencies=OWNER_ONLY)
@threaded
def list_models(name: str) -> overview.ModelList:
    return overview.list_models(name)


@router.get("/health", tags=["health"])
@threaded
def server_health(person: Asker) -> ServerHealth:
    """The machine's owner is also told of the worker and the index."""
    if person.is_owner:
        index = status(fresh=False).model_dump(include={"notes", "indexing", "notices"})
        return ServerHealth(worker_running=worker_pid() is not None, **index)
    return ServerHealth()

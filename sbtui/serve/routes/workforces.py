"""Workforces, their runs and what they found."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from pydantic import Field, model_validator
from starlette.responses import Response

from sbtui.agent.chat import Chat
from sbtui.commands.workforce import check_may_run
from sbtui.serve import browser
from sbtui.serve.routing import OWNER_ONLY, Body, ServersTurns, threaded
from sbtui.store.sessions import Session
from sbtui.store.workforces import Item, ItemStatus
from sbtui.work.workforce import authoring, catalog, deploying, review, runs
from sbtui.work.workforce.catalog import Lint, Workforce, Workforces
from sbtui.work.workforce.dashboard import Dashboard, dashboard

router = APIRouter(prefix="/workforces", tags=["workforces"], dependencies=OWNER_ONLY)


class Draft(Body):
    yaml: str | None = Field(None, description="The spec's text, which is saved with its comments.")
    spec: dict[str, Any] | None = Field(None, description="Or the same as an object.")

    @model_validator(mode="before")
    @classmethod
    def _has_one(cls, given: object) -> object:
        """First, so that a bare spec is told this, not that each of its keys is unknown."""
        if isinstance(given, dict) and (given.get("yaml") is None) == (given.get("spec") is None):
            raise ValueError('send either {"yaml": "…"} or {"spec": {…}}')
        return given

    def as_text(self) -> str:
        # JSON is YAML, so both are checked by the one checker, in the same words.
        return json.dumps(self.spec, indent=2, ensure_ascii=False) if self.yaml is None else self.yaml


class Run(Body):
    projects: list[str] = Field([], max_length=1000)
    provider: str | None = None
    model: str | None = None
    dry_run: bool = False


class Deploy(Body):
    provider: str | None = None
    model: str | None = None
    confirmed: bool = Field(False, description="Needed to have a hosted provider sent your notes on a schedule.")


class Wanted(Body):
    workforce_id: str | None = None
    status: ItemStatus | None = None
    kind: str | None = None
    project_id: str | None = None
    limit: int = Field(100, ge=1, le=10_000)


def _check_may_run(turns: ServersTurns) -> None:
    check_may_run(Chat(Session(), {}, False, turns.folder))


async def _valid(draft: Draft) -> str:
    checked = await threaded(authoring.check_text)(draft.as_text())
    if checked.problems:
        field = "spec" if draft.yaml is None else "yaml"
        raise HTTPException(
            422, [{"loc": ["body", field], "msg": str(one), "type": "spec"} for one in checked.problems]
        )
    return draft.as_text()


SoundText = Annotated[str, Depends(_valid)]


@router.get("", response_model=Workforces)
@threaded
def list_workforces(request: Request) -> Workforces | Response:
    """In a browser, with `?id=ID&tab=TAB`, this opens the app on that tab."""
    return browser.page() if browser.is_opened_by_browser(request) else catalog.list_workforces()


@router.post("", status_code=201)
@threaded
def create_workforce(text: SoundText) -> Workforce:
    return authoring.create_workforce(text)


@router.get("/capabilities")
@threaded
def workforce_capabilities() -> authoring.Capabilities:
    return authoring.capabilities()


@router.get("/templates")
@threaded
def workforce_templates() -> authoring.Templates:
    return authoring.templates()


@router.get("/dashboard")
@threaded
def workforce_dashboard(workforce_id: str | None = None) -> Dashboard:
    return dashboard(workforce_id)


@router.get("/lessons")
@threaded
def list_lessons(wanted: Annotated[Wanted, Query()]) -> review.Items:
    return review.list_items("lesson", **dict(wanted))


@router.get("/proposals")
@threaded
def list_proposals(wanted: Annotated[Wanted, Query()]) -> review.Items:
    return review.list_items("proposal", **dict(wanted))


@router.post("/validate")
@threaded
def validate_workforce(draft: Draft) -> Lint:
    """Saves nothing."""
    problems = authoring.check_text(draft.as_text()).problems
    return Lint(ok=not problems, checked=1, problems=problems)


@router.get("/runs/{run_id}")
@threaded
def show_run(run_id: str) -> runs.RunState:
    return runs.show_run(run_id)


@router.post("/runs/{run_id}/continue")
@threaded
def continue_run(run_id: str, turns: ServersTurns) -> runs.RunState:
    _check_may_run(turns)
    return runs.continue_run(run_id)


@router.post("/lessons/{lesson_id}/promote")
@threaded
def promote_lesson(lesson_id: str) -> Item:
    return review.promote(lesson_id)


@router.post("/proposals/{proposal_id}/review")
@threaded
def review_proposal(proposal_id: str) -> Item:
    return review.judge(proposal_id, "reviewed", "proposal")


@router.post("/proposals/{proposal_id}/reject")
@threaded
def reject_proposal(proposal_id: str) -> Item:
    return review.judge(proposal_id, "rejected", "proposal")


@router.get("/{workforce_id}")
@threaded
def show_workforce(workforce_id: str) -> Workforce:
    return catalog.find_workforce(workforce_id)


@router.put("/{workforce_id}")
@threaded
def update_workforce(workforce_id: str, text: SoundText) -> Workforce:
    return authoring.update_workforce(workforce_id, text)


@router.post("/{workforce_id}/enable")
@threaded
def enable_workforce(workforce_id: str) -> Workforce:
    return deploying.set_enabled(workforce_id, True)


@router.post("/{workforce_id}/disable")
@threaded
def disable_workforce(workforce_id: str) -> Workforce:
    return deploying.set_enabled(workforce_id, False)


@router.post("/{workforce_id}/run")
@threaded
def run_workforce(workforce_id: str, turns: ServersTurns, given: Run | None = None) -> runs.RunState:
    """Returns once the first roles are queued. The worker runs them."""
    given = given or Run()
    if not given.dry_run:
        _check_may_run(turns)
    begin = runs.dry_run if given.dry_run else runs.start_run
    return begin(workforce_id, given.projects, given.provider, given.model, turns.folder)


@router.post("/{workforce_id}/deploy")
@threaded
def deploy_workforce(workforce_id: str, turns: ServersTurns, given: Deploy | None = None) -> deploying.Deployment:
    """Puts it on its schedule."""
    _check_may_run(turns)
    return deploying.deploy(workforce_id, **dict(given or Deploy()), folder=turns.folder)

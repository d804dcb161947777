"""The workforce routes."""

import pytest

from sbtui.context.memory import list_memories
from sbtui.work.workforce import runs
from tests.support.workforces import SCOUT, late_notes, skill  # noqa: F401

LEARNER = {"id": "learner", "goal": "Find lessons.", "skills": ["lessons"]}
SPEC = {"id": "team", "title": "The team", "schedule": "manual", "roles": [SCOUT]}


@pytest.mark.filterwarnings("error::pydantic.warnings.UnsupportedFieldAttributeWarning")
async def test_a_workforce_is_written_run_reviewed_and_deployed(site, late_notes, model_server, monkeypatch):  # noqa: F811
    call, wrong = site.owner.call, {"spec": SPEC | {"schedule": "now and then"}}
    skill("lessons", "project_lessons")
    assert not (await call("POST", "/workforces/validate", wrong))["ok"]
    assert (await call("POST", "/workforces", wrong, 422))["detail"][0]["loc"] == ["body", "spec"]
    assert '{"spec":' in (await call("POST", "/workforces", SPEC, 422))["detail"][0]["msg"]
    await call("POST", "/workforces", {"spec": SPEC}, 201)
    await call("PUT", "/workforces/team", {"spec": SPEC | {"schedule": "cron:0 7 * * *", "roles": [SCOUT, LEARNER]}})
    assert "team" in [one["id"] for one in (await call("GET", "/workforces"))["workforces"]]
    assert "late-work" in [one["name"] for one in (await call("GET", "/workforces/capabilities"))["skills"]]
    template = (await call("GET", "/workforces/templates"))["templates"][0]
    assert (await call("POST", "/workforces/validate", {"yaml": template["text"]}))["ok"]

    await call("POST", "/workforces/team/disable")
    await call("POST", "/workforces/team/run", status=400)
    await call("POST", "/workforces/team/enable")
    run = await call("POST", "/workforces/team/run")
    assert (await call("GET", f"/workforces/runs/{run['id']}"))["status"] == "running"
    await runs.finish_run(run["id"])
    assert (await call("POST", f"/workforces/runs/{run['id']}/continue"))["status"] == "completed"
    first, second, *_ = (await call("GET", "/workforces/proposals?workforce_id=team"))["items"]
    assert (await call("POST", f"/workforces/proposals/{first['id']}/review"))["status"] == "reviewed"
    assert (await call("POST", f"/workforces/proposals/{second['id']}/reject"))["status"] == "rejected"
    [lesson] = (await call("GET", "/workforces/lessons"))["items"]
    await call("POST", f"/workforces/lessons/{lesson['id']}/promote")
    assert "shelves" in list_memories("approved").memories[0].text
    assert (await call("GET", "/workforces/dashboard"))["recent_runs"][0]["id"] == run["id"]

    await call("GET", "/workforces/lessons?status=pending", status=422)
    assert '"confirmed"' in (await call("POST", "/workforces/team/deploy", {"provider": "openai"}, 409))["detail"]
    await call("POST", "/workforces/team/deploy")
    assert (await call("GET", "/workforces/team"))["deployed"]
    await call("GET", "/workforces/nobody", status=404)
    monkeypatch.setenv("SB_PERMISSION_MODE", "plan")
    assert "Plan mode" in (await call("POST", "/workforces/team/run", status=400))["detail"]
    assert (await call("POST", "/workforces/team/run", {"dry_run": True}))["dry_run"]

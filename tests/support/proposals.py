"""Stores a run and what it found, at a fixed time, without running anything."""

from datetime import datetime

from sbtui.core.findings import Evidence, Finding, ReportScope
from sbtui.store import workforces as store
from sbtui.store.background import SessionRequest
from sbtui.store.runtime import runtime

MONDAY = datetime(2024, 3, 4, 9).timestamp()


def finding(title, kind="overdue_task", evidence=None, **fields):
    evidence = evidence or [Evidence(title="The settings", record="setting", record_id="web")]
    return Finding(key=f"{kind}:{title}", kind=kind, title=title, evidence=evidence, **fields)


def found_by(workforce_id, findings=(), minutes=0, title="The team", waves=({"scout": {}},), status="completed"):
    """Each wave maps a role's id to its fields. The first role found it all."""
    at = MONDAY + 60 * minutes
    run = store.Run(workforce_id=workforce_id, title=title, scope=ReportScope(), folder="/", created_at=at)
    run.status, run.finished_at = status, None if status == "running" else at + 2
    common = {"run_id": run.id, "request": SessionRequest(goal="Look.", folder="/", choices={"provider": "local"})}
    roles = [
        store.RoleRun(role_id=name, wave=number, **common, **{"status": "completed"} | fields)
        for number, wave in enumerate(waves, 1)
        for name, fields in wave.items()
    ]
    with runtime.write():
        store.add_run(run, roles)
        roles[0].found = roles[0].new = store.keep_findings(run, roles[0], "report", list(findings), False, at)
        store.save_role(roles[0], [each.key for each in findings])
    return run

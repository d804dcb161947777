"""Runs a workforce in waves. Each step is one transaction, so any process may take it, and only one does."""

import time
from collections.abc import Sequence
from pathlib import Path

from sbtui.core.errors import NotFound, SbError, explain
from sbtui.core.files import working_folder
from sbtui.core.text import shorten
from sbtui.store import workforces as store
from sbtui.store.background import enqueue, get_job
from sbtui.store.runtime import runtime
from sbtui.store.worker import wake
from sbtui.store.workforces import Item, RoleRun, Run

KIND = "workforce"
SHOWN_FIRST = 10


class RunState(Run):
    dry_run: bool = False
    roles: list[RoleRun]
    top: list[Item] = []
    """The weightiest of its findings that await review."""
    awaiting: int = 0


def dry_run(
    workforce_id: str,
    projects: Sequence[str] = (),
    provider: str | None = None,
    model: str | None = None,
    folder: Path | None = None,
) -> RunState:
    from sbtui.work.workforce.pages import planned_files

    run, roles = _planned(workforce_id, projects, provider, model, folder)
    run.files = planned_files(run)
    return RunState(**dict(run), roles=roles, dry_run=True)


def start_run(
    workforce_id: str,
    projects: Sequence[str] = (),
    provider: str | None = None,
    model: str | None = None,
    folder: Path | None = None,
    detach: bool = True,
    run_id: str | None = None,
) -> RunState:
    """Launches the first wave and stores the rest as pending. Unless detached, `finish_run` is to follow."""
    run, roles = _planned(workforce_id, projects, provider, model, folder, run_id)
    with runtime.write():
        if not store.get_run(run.id):
            store.add_run(run, roles)
            _launch_next_wave(run)
    if detach:
        wake()
    return show_run(run.id)


def start_idle(workforce_id: str, projects: Sequence[str], folder: Path) -> list[RunState]:
    """Starts that workforce, or else each that has a schedule and can run. One that is running is left to finish."""
    from sbtui.work.workforce.catalog import list_workforces

    ids = [workforce_id]
    if not workforce_id:
        sound = (one for one in list_workforces().workforces if one.enabled and not one.problems)
        ids = [one.id for one in sound if one.spec and one.spec.schedule != "manual"]
    idle = [each for each in ids if not _is_running(each)]
    if not idle:
        raise SbError("It is running already. Runs shows how far it is." if ids else "No workforce has a schedule.")
    return [start_run(each, projects, folder=folder) for each in idle]


def _is_running(workforce_id: str) -> bool:
    return any(run.status == "running" for run in store.latest_runs(workforce_id, 1))


async def finish_run(run_id: str) -> RunState:
    """Runs its roles in this process. If that is stopped, the worker goes on with them."""
    import asyncio

    from sbtui.work.runner import run_here

    try:
        await run_here(run_id)
    except BaseException:
        wake()
        raise
    return await asyncio.to_thread(continue_run, run_id)


def continue_run(run_id: str) -> RunState:
    advance(run_id)
    if (state := show_run(run_id)).status == "running":
        wake()
    return state


def advance(run_id: str) -> None:
    """Takes in the roles that have ended, then launches the next wave or finalizes the run."""
    run = _existing(run_id)
    for role in store.roles_of(run.id):
        _take_in(run, role)
    with runtime.write():
        run = _existing(run_id)
        under_way = run.status != "running" or _launch_next_wave(run)
    if not under_way:
        _finalize(run)


def show_run(run_id: str) -> RunState:
    run, roles = _existing(run_id), store.roles_of(run_id)
    for role in roles:
        if role.status == "running" and (job := get_job(role.session_id)) and job.status == "waiting":
            role.reason = f"It waits for you in `sb approvals list`. {job.reason}"
    awaiting = store.found_by(run, [role.role_id for role in roles], ["proposed"])
    return RunState(**dict(run), roles=roles, top=awaiting[:SHOWN_FIRST], awaiting=len(awaiting))


def _planned(
    workforce_id: str,
    projects: Sequence[str],
    provider: str | None,
    model: str | None,
    folder: Path | None,
    run_id: str | None = None,
) -> tuple[Run, list[RoleRun]]:
    from sbtui.work.workforce.briefs import new_run, role_runs
    from sbtui.work.workforce.catalog import runnable_spec

    spec = runnable_spec(workforce_id)
    run = new_run(spec, projects, working_folder(folder))
    run.id = run_id or run.id
    return run, role_runs(spec, run, provider, model)


def _existing(run_id: str) -> Run:
    if run := store.get_run(run_id):
        return run
    raise NotFound(f"There is no run {shorten(run_id, 100)}. `sb workforce dashboard` shows the latest.")


def _take_in(run: Run, role: RoleRun) -> None:
    """Stores what the role found, if its session has ended since it was last looked at."""
    if role.status in ("pending", "completed"):
        return
    job = get_job(role.session_id)
    retried = job and job.finished_at != role.ended_at
    if (job and not job.is_over) or (role.status == "failed" and not retried):
        return
    from sbtui.work.workforce.harvest import harvest, keep

    found = harvest(role, job)
    with runtime.write():
        if store.role_in(role.session_id) != role:
            return
        if role.status == "failed":
            _reopen(run)
        role.ended_at = (job and job.finished_at) or time.time()
        keep(run, role, found)


def _reopen(run: Run) -> None:
    """After `sb sessions retry` of a failed role, those that failed with it are judged again."""
    store.save_run(run.model_copy(update={"status": "running", "finished_at": None}))
    for role in store.roles_of(run.id):
        if role.status == "failed" and role.ended_at is None:
            store.save_role(role.model_copy(update={"status": "pending", "reason": ""}))


def _launch_next_wave(run: Run) -> bool:
    """Whether any role is under way afterwards. The caller holds the transaction."""
    roles = {role.role_id: role for role in store.roles_of(run.id)}
    for role in roles.values():
        failed = next((roles[name] for name in role.depends_on if roles[name].status == "failed"), None)
        if failed and role.status == "pending":
            role.status, role.reason = "failed", f"It depends on {failed.role_id}, which failed: {failed.reason}"
            store.save_role(role)
    if any(role.status == "running" for role in roles.values()):
        return True
    pending = [role for role in roles.values() if role.status == "pending"]
    next_wave = [role for role in pending if role.wave == pending[0].wave]
    for role in next_wave:
        role.status = "running"
        store.save_role(role)
        enqueue(role.request, role.session_id, kind=KIND, group_id=run.id)
    return bool(pending)


def _finalize(run: Run) -> None:
    from sbtui.notes.generated import check_all_pages
    from sbtui.work.workforce.pages import refill_emptied, write_pages

    try:
        run.files, run.problem = write_pages(run), ""
        check_all_pages()
        refill_emptied()
    except Exception as error:
        run.problem = f"Its files could not be written: {explain(error)}"
    with runtime.write():
        statuses = {role.status for role in store.roles_of(run.id)}
        if _existing(run.id).status == "running" and statuses <= {"completed", "failed"}:
            run.status = "failed" if run.problem or "failed" in statuses else "completed"
            run.finished_at = time.time()
            store.save_run(run)

"""Puts a workforce on its schedule, and switches it on and off."""

from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.core.model import Record
from sbtui.providers import catalog as providers
from sbtui.store import workforces as store
from sbtui.store.automations import Automation, get_automation
from sbtui.work import automations
from sbtui.work.workforce.catalog import Workforce, automation_id, file_of, find_workforce, runnable_spec, spec_files
from sbtui.work.workforce.runs import KIND, dry_run


class NeedsConfirmation(SbError):
    """The message says what the user would be agreeing to."""


class Deployment(Record):
    workforce_id: str
    automation: Automation
    worker_installed: bool
    """If not, the schedule stops at a restart until sb is next used."""


class Choices(Record):
    provider: str | None = None
    model: str | None = None
    folder: Path | None = None


def deployed_with(workforce_id: str) -> Choices:
    """What was chosen when it was deployed, if it was."""
    payload = automation.payload if (automation := get_automation(automation_id(workforce_id))) else {}
    return Choices(**{name: payload.get(name) for name in Choices.model_fields})


def redeploy(workforce_id: str, folder: Path) -> Deployment:
    """Keeps the choices of an earlier deployment, which were confirmed then. `folder` is for a first one."""
    before = deployed_with(workforce_id)
    return deploy(workforce_id, before.provider, before.model, confirmed=True, folder=before.folder or folder)


def deploy(
    workforce_id: str,
    provider: str | None = None,
    model: str | None = None,
    confirmed: bool = False,
    folder: Path | None = None,
) -> Deployment:
    """Creates or updates the workforce's one automation."""
    from sbtui.work.service import worker_status

    spec = runnable_spec(workforce_id)
    if spec.schedule == "manual":
        raise SbError(f"{spec.id} has no schedule. Run it by hand, or clone it and give the copy a `schedule:`.")
    planned = dry_run(workforce_id, (), provider, model, folder)
    if provider and not confirmed and not providers.capabilities(provider, model).on_device:
        raise NeedsConfirmation(f"Each run will send your notes, but not private ones, to {provider}, at your cost.")
    payload = {"workforce_id": spec.id, "provider": provider, "model": model, "folder": planned.folder}
    automation = automations.create_automation(
        spec.schedule, name=spec.title, kind=KIND, payload=payload, automation_id=automation_id(spec.id)
    )
    return Deployment(workforce_id=spec.id, automation=automation, worker_installed=worker_status().installed)


def set_enabled(workforce_id: str, enabled: bool) -> Workforce:
    file_of(workforce_id)  # refuses a mistyped id
    store.set_enabled(workforce_id, enabled)
    if automation := get_automation(automation_id(workforce_id)):
        switch = automations.resume_automation if enabled else automations.pause_automation
        switch(automation.id)
    return find_workforce(workforce_id)


def follow_spec(workforce_id: str) -> None:
    """Brings a deployed workforce's automation in line with its file, which may have been edited or deleted."""
    if not (automation := get_automation(automation_id(workforce_id))):
        return
    schedule = "manual"
    if workforce_id in spec_files():
        workforce = find_workforce(workforce_id)
        # A broken one keeps its schedule, and says why it cannot start when it is due.
        schedule = workforce.spec.schedule if workforce.spec and not workforce.problems else automation.schedule
    if schedule == "manual":
        automations.delete_automation(automation.id)
    else:
        automations.reschedule(automation.id, schedule)

"""The worker."""

from rich.text import Text

from sbtui.core.text import counted, visible
from sbtui.views.sessions import when
from sbtui.work.service import Service, WorkerStatus


def status(found: WorkerStatus) -> Text:
    counts = {"running": found.in_progress, "queued": found.queued, "waiting for approval": found.waiting}
    lines = [
        f"The worker is running (process {found.pid})." if found.running else "The worker is not running.",
        f"The last one died; see {found.log}." if found.crashed else "",
        f"Sessions: {', '.join(f'{count:,} {name}' for name, count in counts.items() if count) or 'none open'}.",
        f"{counted(found.automations, 'active automation')}; next at {when(found.next_run_at)}."
        if found.next_run_at
        else "",
        "It starts at login." if found.installed else "It starts by itself when there is new work.",
    ]
    return Text(visible("\n".join(filter(None, lines))))


def service(result: Service) -> Text:
    if not result.installed:
        return Text(visible(f"Removed {result.file}. {result.problem}".strip()))
    if result.problem:
        failure = f"Wrote {result.file}, but could not start it: {result.problem}"
        return Text(visible(f"{failure}\nTo finish, run: {' && '.join(result.commands)}"))
    keys = "It has none of your shell's API keys: for a hosted model, set providers.NAME.key_command."
    return Text(visible(f"Installed {result.file}. The worker now starts at login.\n{keys}"))

"""`sb worker`."""

import click

from sbtui.cli.output import json_option, notice, report


@click.group()
def worker() -> None:
    """Manage the process that runs background sessions and automations."""


@worker.command()
@click.option("--stay", is_flag=True, help="Keep running when there is nothing to wait for.")
@click.option("--lock-fd", type=int, hidden=True)
def run(stay: bool, lock_fd: int | None) -> None:
    """Be the worker, in this terminal, until there is nothing to wait for. Usually it starts by itself."""
    from sbtui.work.worker import run_worker

    ran = run_worker(stay, lock_fd)
    notice("The worker has ended." if ran else "A worker is running already. `sb worker status` shows it.")


@worker.command()
@json_option
def status(as_json: bool) -> None:
    """Say whether the worker is running, and what waits for it."""
    from sbtui.work.service import worker_status

    report(worker_status(), "worker.status", as_json)


@worker.command()
@json_option
def stop(as_json: bool) -> None:
    """End the worker. Its sessions go on from their last step when it next starts."""
    from sbtui.work.service import stop_worker

    report(stop_worker(), "worker.status", as_json)


@worker.command()
@click.option("--remove", is_flag=True, help="Take the unit away again.")
@json_option
def install(remove: bool, as_json: bool) -> int:
    """Start the worker at login, as a systemd or launchd user unit."""
    from sbtui.work.service import install_service, remove_service

    service = remove_service() if remove else install_service()
    report(service, "worker.service", as_json)
    return int(service.installed and bool(service.problem))

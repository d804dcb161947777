"""`sb workforce`."""

import sys
from pathlib import Path
from typing import get_args

import click

from sbtui.cli.output import json_option, notice, report
from sbtui.core.errors import NEEDS_APPROVAL, UsageError
from sbtui.core.findings import Category
from sbtui.core.text import visible
from sbtui.store.workforces import ItemStatus

LISTED = 20
id_argument = click.argument("workforce_id", metavar="ID")
item_argument = click.argument("item_id", metavar="ID")
file_option = click.option("--file", required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
provider_option = click.option("--provider", help="In place of the spec's, for every role. It may be hosted.")
model_option = click.option("--model", help="That provider's model.")
workforce_option = click.option("--workforce", "workforce_id", metavar="ID", help="Only this workforce's.")


@click.group()
def workforce() -> None:
    """Teams of background roles that find what needs you, and only propose."""


@workforce.command("list")
@json_option
def list_workforces(as_json: bool) -> None:
    """Show the built-in workforces and your own."""
    from sbtui.work.workforce import catalog

    report(catalog.list_workforces(), "workforces.workforces", as_json)


@workforce.command()
@id_argument
@click.option("--yaml", "as_yaml", is_flag=True, help="Print its file, to start one of your own from.")
@json_option
def show(workforce_id: str, as_yaml: bool, as_json: bool) -> None:
    """Show a workforce's roles, wave by wave."""
    from sbtui.work.workforce import catalog

    report(catalog.find_workforce(workforce_id), "workforces.source" if as_yaml else "workforces.workforce", as_json)


@workforce.command()
@json_option
def lint(as_json: bool) -> int:
    """Check every spec."""
    from sbtui.work.workforce import catalog

    found = catalog.lint()
    report(found, "workforces.lint", as_json)
    return 0 if found.ok else 1


@workforce.command()
@file_option
@json_option
def validate(file: Path, as_json: bool) -> int:
    """Check a spec without adding it."""
    from sbtui.work.workforce import catalog

    found = catalog.validate(file)
    report(found, "workforces.lint", as_json)
    return 0 if found.ok else 1


@workforce.command()
@json_option
def capabilities(as_json: bool) -> None:
    """Show the providers, skills, tool sets and engines that a spec may use."""
    from sbtui.work.workforce import authoring

    report(authoring.capabilities(), "workforces.capabilities", as_json)


@workforce.command()
@click.argument("name", required=False)
@json_option
def templates(name: str | None, as_json: bool) -> None:
    """Print the starter specs, or only NAME."""
    from sbtui.work.workforce import authoring

    report(authoring.templates(name), "workforces.templates", as_json)


@workforce.command()
@file_option
@json_option
def create(file: Path, as_json: bool) -> None:
    """Add a workforce of your own."""
    from sbtui.work.workforce import authoring

    report(authoring.create_workforce(file), "workforces.workforce", as_json)


@workforce.command()
@id_argument
@click.argument("new_id")
@json_option
def clone(workforce_id: str, new_id: str, as_json: bool) -> None:
    """Copy a workforce to NEW_ID, with the schedule off."""
    from sbtui.work.workforce import authoring

    report(authoring.clone_workforce(workforce_id, new_id), "workforces.workforce", as_json)


@workforce.command()
@id_argument
@json_option
def enable(workforce_id: str, as_json: bool) -> None:
    """Let it run again, and resume its schedule."""
    from sbtui.work.workforce import deploying

    report(deploying.set_enabled(workforce_id, True), "workforces.switched", as_json)


@workforce.command()
@id_argument
@json_option
def disable(workforce_id: str, as_json: bool) -> None:
    """Pause its schedule, and refuse runs."""
    from sbtui.work.workforce import deploying

    report(deploying.set_enabled(workforce_id, False), "workforces.switched", as_json)


@workforce.command()
@id_argument
@click.option("--project", "projects", multiple=True, metavar="ID", help="Only this project. May be repeated.")
@provider_option
@model_option
@click.option("--detach/--no-detach", default=True, help="With --no-detach, wait for the run to end.")
@click.option("--dry-run", is_flag=True, help="Show each role's request and the files, and change nothing.")
@json_option
def run(
    workforce_id: str,
    projects: tuple[str, ...],
    provider: str | None,
    model: str | None,
    detach: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Run a workforce once."""
    from sbtui.work.workforce import runs

    if dry_run:
        state = runs.dry_run(workforce_id, projects, provider, model)
    else:
        state = runs.start_run(workforce_id, projects, provider, model, detach=detach)
    waits = not (dry_run or detach)
    if waits:
        import asyncio

        state = asyncio.run(runs.finish_run(state.id))
    report(state, "workforce_runs.run", as_json)
    if waits and state.status != "completed":
        raise click.exceptions.Exit(1 if state.status == "failed" else NEEDS_APPROVAL)


@workforce.command("continue")
@click.argument("run_id")
@json_option
def continue_run(run_id: str, as_json: bool) -> None:
    """Bring a run up to date, and launch its next wave if that is due."""
    from sbtui.work.workforce import runs

    report(runs.continue_run(run_id), "workforce_runs.run", as_json)


@workforce.command()
@id_argument
@provider_option
@model_option
@click.option("--yes", "-y", is_flag=True, help="Agree to a hosted provider.")
@json_option
def deploy(workforce_id: str, provider: str | None, model: str | None, yes: bool, as_json: bool) -> None:
    """Run a workforce on its schedule."""
    from sbtui.work.workforce import deploying

    try:
        deployed = deploying.deploy(workforce_id, provider, model, confirmed=yes)
    except deploying.NeedsConfirmation as question:
        if not sys.stdin.isatty():
            raise UsageError(f"{question}\nAdd --yes to go ahead.") from None
        if not click.confirm(visible(f"{question} Go ahead?"), err=True):
            raise click.exceptions.Exit(1) from None
        deployed = deploying.deploy(workforce_id, provider, model, confirmed=True)
    report(deployed, "workforces.deployed", as_json)
    if deployed.worker_installed:
        return
    notice("To keep the schedule going after a restart, run `sb worker install`.")
    if sys.stdin.isatty() and not (yes or as_json) and click.confirm("Do that now?", err=True):
        from sbtui.cli.worker import install

        raise click.exceptions.Exit(click.get_current_context().invoke(install))


@workforce.command()
@workforce_option
@json_option
def dashboard(workforce_id: str | None, as_json: bool) -> None:
    """Show what awaits review, the recent runs and the state of each project."""
    from sbtui.work.workforce import dashboard as operations

    report(operations.dashboard(workforce_id), "workforce_runs.dashboard", as_json)


@workforce.group()
def proposals() -> None:
    """What workforces think needs you."""


@workforce.group()
def lessons() -> None:
    """What workforces think is worth remembering."""


def _add_review_commands(group: click.Group, category: Category) -> None:
    @group.command("list")
    @workforce_option
    @click.option("--status", type=click.Choice(get_args(ItemStatus)))
    @click.option("--kind", help="Such as overdue_task.")
    @click.option("--limit", type=click.IntRange(0, 2**62), help=f"0 for all. By default {LISTED}, or all with --json.")
    @json_option
    def list_items(
        workforce_id: str | None, status: str | None, kind: str | None, limit: int | None, as_json: bool
    ) -> None:
        """Show them, those that await review first, by weight."""
        from sbtui.work.workforce import review

        limit = LISTED if limit is None and not as_json else limit
        report(review.list_items(category, workforce_id, status, kind, limit=limit), "workforce_runs.items", as_json)

    @group.command("show")
    @item_argument
    @json_option
    def show_item(item_id: str, as_json: bool) -> None:
        """Show one with all its evidence."""
        from sbtui.work.workforce import review

        report(review.find_item(item_id, category), "workforce_runs.item", as_json)

    @group.command("review")
    @item_argument
    @json_option
    def review_item(item_id: str, as_json: bool) -> None:
        """Mark one as seen."""
        from sbtui.work.workforce import review

        report(review.judge(item_id, "reviewed", category), "workforce_runs.judged", as_json)

    @group.command()
    @item_argument
    @json_option
    def reject(item_id: str, as_json: bool) -> None:
        """Dismiss one for good."""
        from sbtui.work.workforce import review

        report(review.judge(item_id, "rejected", category), "workforce_runs.judged", as_json)


_add_review_commands(proposals, "proposal")
_add_review_commands(lessons, "lesson")


@lessons.command()
@item_argument
@json_option
def promote(item_id: str, as_json: bool) -> None:
    """Make one a memory that later turns use."""
    from sbtui.work.workforce import review

    report(review.promote(item_id), "workforce_runs.judged", as_json)

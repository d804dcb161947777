"""`sb projects`."""

from typing import IO, TYPE_CHECKING, Any, get_args

import click

from sbtui.cli.flags import options
from sbtui.cli.output import json_option, notice, report
from sbtui.context.projects import operations
from sbtui.core.evidence import OWNER
from sbtui.core.settings import KnowledgeMode
from sbtui.store.projects import Role

if TYPE_CHECKING:
    from sbtui.context.projects.importing import Imported
    from sbtui.context.projects.knowledge import KnowledgeList

project_id = click.argument("which", metavar="ID")
details = options(
    click.option("--instructions", metavar="TEXT", help="How you want its sessions to work and to answer."),
    click.option("--instructions-file", type=click.File("rb"), help="Take them from a file; - is standard input."),
    click.option("--description", metavar="TEXT", help="What it is for."),
    click.option(
        "--knowledge-mode",
        type=click.Choice(get_args(KnowledgeMode)),
        help="Search its knowledge for each question (the default), or also show the start of each note.",
    ),
)


@click.group()
def projects() -> None:
    """Group notes, instructions and sessions. ID is a project's id, or a name that only it has."""


@projects.command()
@click.argument("name", nargs=-1, required=True)
@details
@json_option
def create(name: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Make a project."""
    stood_in = operations.list_projects().suggested
    report(operations.create_project(" ".join(name), **_details(**given)), "projects.created", as_json)
    if stood_in:
        notice("The projects that your notes imply no longer stand in. `sb projects import` keeps them.")


@projects.command("list")
@click.option("--all", "archived", is_flag=True, help="Add the archived ones.")
@json_option
def list_projects(archived: bool, as_json: bool) -> None:
    """List the projects or, if there are none, those that an import would make."""
    report(operations.list_projects(archived), "projects.projects", as_json)


@projects.command()
@project_id
@json_option
def show(which: str, as_json: bool) -> None:
    """Show a project's instructions, knowledge, members and sessions."""
    from sbtui.context.projects.details import show_project

    report(show_project(which), "projects.details", as_json)


@projects.command()
@project_id
@click.option("--name", help="A new name.")
@details
@click.option("--status", type=click.Choice(["active", "archived"]), help="`active` brings an archived one back.")
@click.option("--accept-instructions", is_flag=True, help="Follow the instructions as a member left them.")
@json_option
def update(which: str, as_json: bool, **given: Any) -> None:
    """Change a project. What is not named stays as it is."""
    report(operations.update_project(which, **_details(**given)), "projects.updated", as_json)


@projects.command()
@project_id
@json_option
def archive(which: str, as_json: bool) -> None:
    """Put a project away. Nothing is deleted."""
    report(operations.archive_project(which), "projects.archived", as_json)


@projects.command("import")
@click.argument("folder", default="")
@json_option
def import_projects(folder: str, as_json: bool) -> None:
    """Make a project of each note or subfolder of FOLDER, by default your projects folder. Safe to run again."""
    from sbtui.context.projects.importing import import_projects

    _report(import_projects(folder), "projects.imported", as_json)


@projects.command("context-audit")
@project_id
@json_option
def context_audit(which: str, as_json: bool) -> None:
    """Check the five layers of a project's context, and say what to add. Changes nothing."""
    from sbtui.context.projects.audit import audit

    report(audit(which, OWNER), "work.audit", as_json)


@projects.command()
@project_id
@json_option
def brief(which: str, as_json: bool) -> None:
    """Show where a project stands: its context, last sessions, actions, decisions and artifacts."""
    from sbtui.context.projects.brief import brief

    report(brief(which, OWNER), "work.brief", as_json)


@projects.group()
def knowledge() -> None:
    """The notes and folders that a project's sessions draw on."""


@knowledge.command("add")
@project_id
@click.argument("path")
@click.option("--title", default="", help="What to call it.")
@json_option
def add_knowledge(which: str, path: str, title: str, as_json: bool) -> None:
    """Add a file, a folder or a note by its name. One that is in no source becomes a source."""
    from sbtui.context.projects.knowledge import add_knowledge

    _report(add_knowledge(which, path, title), "projects.knowledge", as_json)


@knowledge.command("list")
@project_id
@json_option
def list_knowledge(which: str, as_json: bool) -> None:
    """List a project's knowledge, and say what is missing."""
    from sbtui.context.projects.knowledge import list_knowledge

    report(list_knowledge(which), "projects.knowledge", as_json)


@knowledge.command("remove")
@project_id
@click.argument("name", metavar="KNOWLEDGE")
@json_option
def remove_knowledge(which: str, name: str, as_json: bool) -> None:
    """Take KNOWLEDGE, an id, path or title, out of the project. The file stays."""
    from sbtui.context.projects.knowledge import remove_knowledge

    report(remove_knowledge(which, name), "projects.knowledge", as_json)


@projects.group()
def members() -> None:
    """Who else may use a project, through `sb serve`."""


@members.command("add")
@project_id
@click.argument("email")
@click.option("--role", type=click.Choice(get_args(Role)), default="can_use", show_default=True)
@json_option
def add_member(which: str, email: str, role: Role, as_json: bool) -> None:
    """Add a member, or change one's role."""
    report(operations.add_member(which, email, role), "projects.members", as_json)


@members.command("list")
@project_id
@json_option
def list_members(which: str, as_json: bool) -> None:
    """List a project's members."""
    report(operations.list_members(which), "projects.members", as_json)


@members.command("remove")
@project_id
@click.argument("email")
@json_option
def remove_member(which: str, email: str, as_json: bool) -> None:
    """Remove a member."""
    report(operations.remove_member(which, email), "projects.members", as_json)


def _details(instructions_file: IO[bytes] | None, **given: Any) -> dict[str, Any]:
    if instructions_file:
        from sbtui.core import limits
        from sbtui.core.decoding import decode

        if given["instructions"] is not None:
            raise click.UsageError("Give --instructions or --instructions-file, not both.")
        data = instructions_file.read(limits.PROMPT_BYTES + 1)
        limits.check_size("The instructions file", len(data), limits.PROMPT_BYTES)
        given["instructions"] = decode(data)
    return {name: value for name, value in given.items() if value is not None}


def _report(result: "Imported | KnowledgeList", view: str, as_json: bool) -> None:
    for text in dict.fromkeys(result.notices):
        notice(text)
    report(result, view, as_json)

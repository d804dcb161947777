"""Projects, their knowledge and their members."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from sbtui.core.text import counted, shorten, visible

if TYPE_CHECKING:
    from sbtui.context.projects.details import Details
    from sbtui.context.projects.importing import Imported
    from sbtui.context.projects.knowledge import KnowledgeList, KnowledgeStatus
    from sbtui.context.projects.operations import Members, Projects
    from sbtui.store.projects import Member, Project

SESSIONS_SHOWN = 10


def projects(found: Projects) -> Text:
    archived = f", {found.archived:,} archived (--all shows them)" if found.archived else ""
    if found.suggested:
        lead = Text("No projects yet, but your notes have these. They work with --project as they are:")
        return lines([lead, *_rows(found.suggested), Text(), Text("`sb projects import` keeps them.", "dim")])
    if not found.projects:
        return Text(f"No projects{archived}. Make one with `sb projects create NAME` or `sb projects import FOLDER`.")
    return lines([*_rows(found.projects), Text(), Text(counted(found.count, "project") + archived, "dim")])


def created(project: Project) -> Text:
    advice = f"Give it notes with `sb projects knowledge add {project.id} PATH`."
    return lines([Text.assemble("Created ", heading(project)), Text(advice, "dim")])


def updated(project: Project) -> Text:
    return Text.assemble("Updated ", heading(project))


def archived(project: Project) -> Text:
    advice = f"`sb projects update {project.id} --status active` brings it back."
    return lines([Text.assemble("Archived ", (visible(project.name), "bold")), Text(advice, "dim")])


def imported(result: Imported) -> Text:
    total = f"{counted(len(result.created), 'project')} created"
    if result.linked:
        total += f", {len(result.linked):,} linked to their notes"
    if result.unchanged:
        total += f", {len(result.unchanged):,} there already"
    rows = _rows([*result.created, *result.linked])
    return lines([*rows, Text(), Text(total)]) if rows else Text(total)


def details(project: Details) -> Text:
    unaccepted = f" (changed by {project.edited_by}, not accepted)" if project.edited_by else ""
    sessions = [
        Text.assemble((f"{each.id}  {date.fromtimestamp(each.updated_at)}  ", "dim"), visible(shorten(each.title, 80)))
        for each in project.sessions
    ]
    return lines(
        [
            heading(project),
            *plain_lines(project.description),
            *section(f"Instructions{unaccepted}", plain_lines(project.instructions)),
            *section(f"Knowledge ({project.knowledge_mode})", map(_knowledge, project.knowledge)),
            *section("Members", map(_member, project.members)),
            *section("Sessions", sessions[:SESSIONS_SHOWN], len(sessions)),
        ]
    )


def knowledge(found: KnowledgeList) -> Text:
    advice = f"No knowledge. Add some with `sb projects knowledge add {found.project_id} PATH`."
    return lines(map(_knowledge, found.knowledge)) or Text(advice)


def members(found: Members) -> Text:
    return lines(map(_member, found.members)) or Text("No members: only you can use this project.")


def heading(project: Project) -> Text:
    return Text.assemble((visible(project.name), "bold"), (f"  {project.id}", "dim"), (_standing(project), "yellow"))


def section(title: str, items: Iterable[Text], total: int = 0) -> list[Text]:
    """A heading and its indented lines. `total` is how many there are, if not all are given."""
    rows = list(items) or [Text("none", "dim")]
    rows += and_more(total - len(rows))
    return [Text(), Text(visible(title), "bold"), *(Text.assemble("  ", row) for row in rows)]


def and_more(count: int, indent: int = 0) -> list[Text]:
    return [Text(f"{'':<{indent}}and {count:,} more", "dim")] if count > 0 else []


def plain_lines(text: str) -> list[Text]:
    return [Text(line) for line in visible(text).splitlines()]


def lines(rows: Iterable[Text]) -> Text:
    return Text("\n").join(rows)


def _rows(listed: Sequence[Project]) -> list[Text]:
    width = min(40, max((cell_len(project.name) for project in listed), default=0))
    return [
        Text.assemble(
            (f"{project.id}  ", "dim"),
            visible(project.name) + " " * (width - cell_len(project.name)),
            (f"  {counted(len(project.own_knowledge), 'knowledge source')}", "dim"),
            (f", {counted(len(project.members), 'member')}" if project.members else "", "dim"),
            ("  archived" if project.status == "archived" else "", "yellow"),
        )
        for project in listed
    ]


def _standing(project: Project) -> str:
    archived = "  archived" if project.status == "archived" else ""
    return archived if project.stored else f"{archived}  not imported"


def _knowledge(item: KnowledgeStatus) -> Text:
    state = ("" if item.state == "ok" else f"  {item.state}", "dim" if item.state == "generated" else "red")
    return Text.assemble((f"{item.id}  ", "dim"), visible(item.title), (f"  {visible(item.path)}", "cyan"), state)


def _member(member: Member) -> Text:
    return Text.assemble((f"{member.role:<10}", "dim"), visible(member.email))
